"""Telling whether the program that left a file behind is still running."""

import socket
import zlib
from contextlib import suppress

import psutil


def this_process() -> str:
    """Fit for a file's name."""
    return f"{_computer()}-{psutil.Process().pid}"


def has_ended(process: str, seen_at: float) -> bool:
    """Only one of this computer's can be known to have. A number goes to another process after a restart."""
    computer, _, number = process.partition("-")
    if computer != _computer() or not number.isdecimal() or len(number) > 9:
        return False
    try:
        running = psutil.Process(int(number))
        with suppress(psutil.AccessDenied):
            return running.status() == psutil.STATUS_ZOMBIE or running.create_time() > seen_at + 60
    except psutil.NoSuchProcess:
        return True
    return False


def _computer() -> str:
    return f"{zlib.crc32(socket.gethostname().encode()):08x}"
