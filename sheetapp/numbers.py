"""Exact numbers: reading them as people type them, and writing them as sheets show them."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from .errors import InputError, quoted

Number = int | Fraction
Style = Callable[[Number], str]

MINUS = "−"
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"[+-]?([0-9]{1,15}([.,][0-9]{0,15})?|[.,][0-9]{1,15})")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3}){1,4}(\.[0-9]{1,15})?")
_POINT_OR_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def exact(number: Number | Decimal) -> Number:
    """The same number, as an `int` if it is whole."""
    if isinstance(number, int):
        return number
    numerator, denominator = number.as_integer_ratio()
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def half_up(number: Number) -> int:
    """The nearest whole number, a half going up. Python's `round` goes to the even one."""
    return (2 * number + 1) // 2


def to_decimal(number: Number, places: int = 10) -> Decimal:
    digits = half_up(number * 10**places)
    while places and digits % 10 == 0:
        digits, places = digits // 10, places - 1
    return Decimal(f"{digits}e-{places}")


def plain(number: Number) -> str:
    text = str(number) if isinstance(number, int) else f"{to_decimal(number, 4):f}"
    return text.replace("-", MINUS)


def signed(number: Number) -> str:
    return f"+{plain(number)}" if number > 0 else plain(number)


def percent(share: Number) -> str:
    """A share from 0 to 1."""
    return f"{plain(exact(share * 100))}\N{NO-BREAK SPACE}%"


def odds_percent(chance: Number) -> str:
    """A chance to the nearest whole percent, never rounded to a certainty."""
    whole = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if chance.denominator == 1 or whole not in (0, 100):
        return f"{plain(whole)}\N{NO-BREAK SPACE}%"
    return f"{'<1' if whole == 0 else '>99'}\N{NO-BREAK SPACE}%"


def with_unit(unit: str) -> Style:
    gap = "\N{NO-BREAK SPACE}" if unit[0].isalpha() else ""
    return lambda number: f"{plain(number)}{gap}{unit}"


def ascii_signs(text: str) -> str:
    """Text with its dashes, wide digits and odd spaces made plain."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def read_number(text: str, *, unit: str = "", whole: bool = False) -> Decimal:
    """A number as typed: `+3`, `−2`, `1,5`, `1 250`, `12"`, `35%`."""
    bare = ascii_signs(text).casefold().strip().removesuffix(unit.casefold()).rstrip("\"'”′% ")
    bare = re.sub(r"(?<=[+-])\s+|(?<=[0-9])\s(?=[0-9]{3}\b)", "", bare)
    # 1,250 is plain where only whole numbers go, and 1.250 where fractions do; the rest is a guess.
    if _POINT_OR_THOUSANDS.fullmatch(bare) and ("." if whole else ",") in bare:
        point = bare.replace(",", ".")
        small = plain(exact(Decimal(point)))
        raise InputError(
            f"{quoted(text)} could be {point.replace('.', '')} or {small}: type which."
        )
    if _GROUPED.fullmatch(bare):
        bare = bare.replace(",", "")
    if not _NUMBER.fullmatch(bare):
        raise InputError(f"{quoted(text)} is not a number.")
    return Decimal(bare.replace(",", "."))
