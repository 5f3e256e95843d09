"""The entry point: a subcommand, or else the window."""

import gc
import sys

COLLECT_AFTER = 100_000
"""New objects between collections. Starting up, and each key, makes thousands and few cycles."""

_COMMAND_LINE = ("new", "show", "export", "-h", "--help", "--version")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and arguments[0] in _COMMAND_LINE:
        from sheetapp.cli import run

        return run(arguments)
    gc.set_threshold(COLLECT_AFTER)
    from .application import run_window

    return run_window(arguments)
