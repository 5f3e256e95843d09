"""JSON with exact numbers, written to be read by people and refused with the place of a fault."""

import json
from decimal import Decimal
from typing import Any

import msgspec

from ..errors import InputError, quoted

_ENCODER = msgspec.json.Encoder(decimal_format="number")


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


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    begun = error.doc.lstrip().startswith("{") and error.msg != "Extra data"
    return begun and ("}" not in error.doc[error.pos :] or error.msg.startswith("Unterminated"))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    content: dict[str, object] = {}
    for key, value in pairs:
        if key in content:
            raise InputError(f"The key {quoted(key)} appears twice in one object.")
        content[key] = value
    return content
