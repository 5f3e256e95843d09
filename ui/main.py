"""The entry point: a subcommand, or else the window."""

import gc
import sys

_COMMAND_LINE = ("new", "show", "export", "-h", "--help", "--version")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and arguments[0] in _COMMAND_LINE:
        from sheetapp.cli import run

        return run(arguments)
    gc.disable()  # Starting up makes little garbage, and the window collects its own.
    from .application import run_window

    return run_window(arguments)
