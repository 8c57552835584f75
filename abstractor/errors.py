"""The base of every error that a user can cause or mend, and what is said of any other."""

import traceback
from pathlib import PurePath


class AbstractorError(Exception):
    """Its message names the cause and the remedy, and is shown as it is."""


def describe_fault(error: BaseException) -> str:
    """Says where it happened. The error's own message is left out, because it could quote a report."""
    frames = traceback.extract_tb(error.__traceback__)
    places = "; ".join(f"{PurePath(frame.filename).name}, line {frame.lineno}" for frame in frames[-3:])
    return (
        "That did not work, because of a fault in Abstractor. Everything that you decided before it is saved.\n\n"
        f"To report it, quote: {type(error).__name__} in {places}"
    )
