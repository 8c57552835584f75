"""What to tell someone who lacks an optional part. The desktop build holds none, and has no pip to add one."""

import sys


def is_desktop_build() -> bool:
    return hasattr(sys, "frozen")


def lacking(feature: str, library: str, extra: str) -> str:
    command = f'pip install ".[{extra}]"'
    if is_desktop_build():
        return f"{feature} is not in this build. It needs Python, and in Abstractor's source folder: {command}"
    return f"{library} is not installed. In Abstractor's source folder, run: {command}"
