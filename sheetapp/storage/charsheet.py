"""The `.charsheet` format: a character as indented UTF-8 JSON in a stable order."""

import json
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ..engine import AnyGame, Character, Record, Row, Rows, Sheet, Text, Whole
from ..engine.character import MOST_ROWS, TOO_MANY_ROWS
from ..engine.records import members
from ..errors import InputError, about_file, quoted
from ..systems import game_named
from .files import read_bytes, write_atomically
from .reader import read_field, read_record

SUFFIX = ".charsheet"
FORMAT = 1
LARGEST_FILE = 4_000_000

_ENCODER = msgspec.json.Encoder(decimal_format="number")


class Saved(NamedTuple):
    """A character, with the game that it belongs to."""

    game: AnyGame
    character: Character

    def sheet(self) -> Sheet[Any]:
        return self.game.sheet(self.character)


def load(path: Path) -> Saved:
    with about_file(path):
        return decode(read_bytes(path, LARGEST_FILE))


def save(path: Path, saved: Saved) -> None:
    with about_file(path):
        write_atomically(path, encode(saved))


def encode(saved: Saved) -> bytes:
    content = to_json(saved)
    _limit_rows(content)
    data = pretty_json(content)
    if len(data) > LARGEST_FILE:
        raise InputError(f"The character is larger than the limit of {LARGEST_FILE:,} bytes.")
    return data


def decode(data: bytes) -> Saved:
    return from_json(parse_json(data))


def pretty_json(content: object) -> bytes:
    return msgspec.json.format(_ENCODER.encode(content), indent=2) + b"\n"


def parse_json(data: bytes) -> Any:
    """JSON with its numbers exact. Python's own parser, as it can tell of a repeated key."""
    try:
        text = data.decode("utf-8-sig")
        if not text.strip():
            raise InputError("The file is empty.")
        return json.loads(
            text, parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_without_repeats
        )
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cut_off = error.reason == "unexpected end of data"
        cause = "The file is cut off" if cut_off else "This is not UTF-8 text. Save it as UTF-8"
        raise InputError(f"line {line}: {cause}.") from None
    except json.JSONDecodeError as error:
        cause = "The file is cut off" if _is_cut_off(error) else f"This is not JSON ({error.msg})"
        raise InputError(f"line {error.lineno}, column {error.colno}: {cause}.") from None
    except RecursionError:
        raise InputError("The file is nested too deeply.") from None
    except (ValueError, ArithmeticError):
        raise InputError("The file holds a number that is too large.") from None


def to_json(saved: Saved) -> dict[str, object]:
    character = _record_json(saved.character, saved.game.character())
    # The game's own fields come before the long ones that every game has.
    for key in members(Character):
        if key != "name" and key in character:
            character[key] = character.pop(key)
    return {"format": FORMAT, "system": saved.game.key, "character": character}


def from_json(content: object) -> Saved:
    if not isinstance(content, dict) or "format" not in content:
        raise InputError("This is not a character: it has no “format” key.")
    version = read_field(Whole("The format", 1, 9999), content["format"], "format")
    if version > FORMAT:
        raise InputError(f"A newer Sheetapp saved this (format {version}). Update to open it.")
    if unknown := content.keys() - {"format", "system", "character"}:
        raise InputError(f"{quoted(min(unknown))} is not a known key.")
    if missing := {"system", "character"} - content.keys():
        raise InputError(f"The {quoted(max(missing))} key is missing.")
    game = game_named(read_field(Text("The game"), content["system"], "system").lower())
    _limit_rows(content)
    return Saved(game, read_record(game.blank(), content["character"], "character"))


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    begun = error.doc.lstrip().startswith("{") and error.msg != "Extra data"
    return begun and ("}" not in error.doc[error.pos :] or error.msg.startswith("Unterminated"))


def _limit_rows(content: dict[str, Any]) -> None:
    """Each table has its own limit, but tables inside tables would multiply those."""
    rows, waiting = 0, [content]
    while waiting:
        for value in (v for key, v in waiting.pop().items() if key != "journal"):
            items = value if isinstance(value, list) else [value]
            rows += len(items) if items is value else 0
            if rows > MOST_ROWS:
                raise InputError(TOO_MANY_ROWS)
            waiting += (item for item in items if isinstance(item, dict))


def _record_json(record: Record, blank: Record) -> dict[str, object]:
    """Every field that holds something, or that would not be empty if it were left out."""
    content: dict[str, object] = {"id": record.id} if isinstance(record, Row) else {}
    for key, member in members(type(record)).items():
        value, default = getattr(record, member.attribute), getattr(blank, member.attribute)
        if not value and value == default:
            continue
        if member.field is None:
            value = _record_json(value, default)
        elif isinstance(member.field, Rows):
            standard = member.field.standard
            value = [
                _record_json(row, standard.get(row.id) or type(row)())
                for row in value
                if row != standard.get(row.id)
            ]
        if value not in ({}, []) or (isinstance(member.field, Rows) and not member.field.standard):
            content[key] = value
    return content


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    content: dict[str, object] = {}
    for key, value in pairs:
        if key in content:
            raise InputError(f"The key {quoted(key)} appears twice in one object.")
        content[key] = value
    return content
