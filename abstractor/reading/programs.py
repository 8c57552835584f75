"""Running the optional programs, Tesseract and Poppler."""

import os
import subprocess

_SECONDS = 60
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # or on Windows a console flashes up

# Or Windows looks in the current folder first, which may be that of a study from someone else.
os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"


def run_program(command: list[str], given: bytes = b"") -> bytes:
    """Returns its output. Raises OSError if it is missing, and SubprocessError if it fails or hangs."""
    return subprocess.run(
        command, input=given, capture_output=True, timeout=_SECONDS, check=True, creationflags=_NO_WINDOW
    ).stdout
