"""What the program may leave outside a study: no report's words in a log or traceback, and no file for others."""

import logging
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from abstractor.errors import describe_fault


@contextmanager
def discreetly() -> Iterator[None]:
    """Libraries quote their input when they warn or log, and a desktop keeps standard error in its own log."""
    before = os.umask(0o077), threading.excepthook, sys.unraisablehook
    threading.excepthook = lambda fault: tell_fault(fault.exc_value)
    sys.unraisablehook = lambda fault: tell_fault(fault.exc_value)
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
        mask, threading.excepthook, sys.unraisablehook = before
        os.umask(mask)


def tell_fault(error: BaseException | None) -> None:
    if error:
        print(describe_fault(error), file=sys.stderr)
