"""The command line's commands. Each imports what it needs when it runs, so that none pays for another's libraries."""

import argparse
from typing import TypeAlias

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
