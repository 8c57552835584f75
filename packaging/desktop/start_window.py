"""The desktop build's windowed program."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    # Windows gives a windowed program no streams, and libraries write to them regardless.
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: PTH123, SIM115
    multiprocessing.freeze_support()  # an OCR worker is this same program, and goes no further
    from abstractor.cli import main
    from abstractor.ui.shell.without_console import run_without_console

    sys.exit(run_without_console(main))
