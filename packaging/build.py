"""Builds the self-contained folder for this system in dist/, tests it, and packs it. Needs only Python."""

import argparse
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_SYSTEMS = {"win32": "windows", "darwin": "macos", "linux": "linux"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=_HERE.parent / "build" / "desktop", help="for its own files")
    parser.add_argument("--dist", type=Path, default=_HERE.parent / "dist", help="for the folder and its archive")
    options = parser.parse_args()
    work, folder = options.work.resolve(), options.dist.resolve() / "Abstractor"
    python = _install(work / "venv")
    _freeze(python, work, folder)
    _run(python, _HERE / "desktop" / "smoke_test.py", folder)
    print(f"Built {folder} and {_pack(folder)}")


def _install(environment: Path) -> Path:
    """Afresh each time, so that nothing else on this machine gets into the build."""
    venv.create(environment, clear=True, with_pip=True, symlinks=sys.platform != "win32")
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    shutil.rmtree(_HERE.parent / "build" / "lib", ignore_errors=True)  # where setuptools keeps modules since deleted
    wanted = f"{_HERE.parent}[desktop]"
    _run(python, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary", ":all:", wanted)
    return python


def _freeze(python: Path, work: Path, folder: Path) -> None:
    frozen = work / "frozen"
    for earlier in (frozen, folder):
        if earlier.exists():
            shutil.rmtree(earlier)
    places = "--workpath", work / "analysis", "--distpath", frozen
    # -P keeps the current folder off the path, or the source would be taken for the installed package.
    _run(
        python, "-P", "-m", "PyInstaller", "--clean", "--log-level=WARN", *places, _HERE / "desktop" / "abstractor.spec"
    )
    folder.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "darwin":
        folder.mkdir()
        shutil.move(frozen / "Abstractor.app", folder)
    else:
        shutil.move(frozen / "Abstractor", folder)
    shutil.move(frozen / "Licences", folder)
    shutil.copytree(_HERE.parent / "docs", folder / "Manual")


def _pack(folder: Path) -> str:
    """Python's zip files lose the links that Linux and macOS need."""
    name = folder.with_name(f"Abstractor-{_SYSTEMS[sys.platform]}-{platform.machine().lower()}")
    return shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "gztar", folder.parent, folder.name)


def _run(*command: str | Path) -> None:
    if status := subprocess.run(command).returncode:
        sys.exit(status)


if __name__ == "__main__":
    main()
