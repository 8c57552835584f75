"""Its commands."""

from abstractor.ui.desk import Desk


def bind(desk: Desk) -> None:
    pass
