"""The desktop build's program for the command line."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # an OCR worker is this same program, and goes no further
    from abstractor.cli import main

    sys.exit(main())
