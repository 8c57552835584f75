"""`train`."""

from abstractor.commands import Subparsers


def add_commands(commands: Subparsers) -> None:
    pass
