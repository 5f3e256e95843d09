"""The subcommands: `new`, `show` and `export`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from . import __version__
from .dice import Roller
from .errors import FileError, InputError
from .storage import charsheet
from .systems import PACKAGES, game_named
from .views import as_json, as_text


def run(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        status: int = options.command(options)
    except (FileError, InputError) as error:
        _complain(error)
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sheetapp",
        description="Character sheets. With no command, opens the window on any files given.",
    )
    parser.add_argument("--version", action="version", version=f"Sheetapp {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    new = commands.add_parser("new", help="write a blank or random character")
    new.add_argument("system", metavar="SYSTEM", help=", ".join(PACKAGES))
    new.add_argument("file", metavar="FILE", type=Path)
    new.add_argument("--random", action="store_true", help="roll the character up")
    new.add_argument("--seed", type=int, metavar="N", help="roll the same character every time")
    new.set_defaults(command=_new)

    show = commands.add_parser("show", help="print a character's values")
    show.add_argument("file", metavar="FILE", type=Path)
    show.add_argument("--json", action="store_true", help="as JSON, for other programs")
    show.set_defaults(command=_show)
    return parser


def _new(options: argparse.Namespace) -> int:
    from random import Random

    game = game_named(options.system)
    if options.file.exists():
        raise FileError(options.file, "The file already exists.")
    if options.random or options.seed is not None:
        character = game.random_character(Roller(Random(options.seed)))
    else:
        character = game.blank()
    charsheet.save(options.file, charsheet.Saved(game, character))
    return 0


def _show(options: argparse.Namespace) -> int:
    sheet = charsheet.load(options.file).sheet()
    data = charsheet.pretty_json(as_json(sheet)) if options.json else as_text(sheet).encode()
    sys.stdout.buffer.write(data)
    return 0


def _complain(problem: object) -> None:
    print(f"sheetapp: {problem}", file=sys.stderr)
