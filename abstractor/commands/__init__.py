"""The command line's commands. Each imports what it needs when it runs, so that none pays for another's libraries."""

import argparse
from typing import TypeAlias

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_overwrite(command: argparse.ArgumentParser) -> None:
    meaning = "replace a file that Abstractor did not write, or that has been changed since"
    command.add_argument("--overwrite", action="store_true", help=meaning)
