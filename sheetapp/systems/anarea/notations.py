"""Fields for the game's own ways of writing things."""

import re

from ...engine import Field
from ...errors import InputError, quoted
from ...numbers import ascii_signs, signed
from .tables import LOCATION_DIGITS, ROLLED_CHARS

AMBIDEXTROUS = "Amb"


class Handedness(Field):
    """`L-3`, `R-1`, `B-4` or `Amb`: the good hand (or both), and the other hand's minus."""

    width = 5
    _NOTATION = re.compile(r"(l|left|r|right|b|both)(?:-?handed)?-?([1-9][0-9]?)")

    def parse(self, text: str) -> str:
        written = "".join(ascii_signs(text).casefold().split()).rstrip(".")
        if not written:
            return ""
        if "ambidextrous".startswith(written):
            return AMBIDEXTROUS
        if match := self._NOTATION.fullmatch(written):
            return f"{match[1][0].upper()}-{match[2]}"
        raise InputError(f"{self.label} is written like R-3, L-1, B-4 or Amb; not {quoted(text)}.")

    def suggestions(self) -> list[str]:
        return [*(f"{side}-{minus}" for side in "RLB" for minus in range(1, 6)), AMBIDEXTROUS]


class Protection(Field):
    """Ten numbers as text, one for each last digit of the hit location: 1 to 9, then 0."""

    width = 19

    def parse(self, text: str) -> str:
        digits = len(LOCATION_DIGITS)
        numbers = re.findall(r"[^\s,;/]+", ascii_signs(text)) or ["0"]
        if len(numbers) == 1:
            numbers = list(numbers[0]) if len(numbers[0]) == digits else numbers * digits
        if len(numbers) != digits or not all(re.fullmatch("[0-9]{1,2}", n) for n in numbers):
            raise InputError(
                f"{self.label} takes ten numbers up to 99, or one for all; not {quoted(text)}."
            )
        return " ".join(str(int(number)) for number in numbers)


class CharModifiers(Field):
    """`St +2, Dx(Ph) −1`, as a `tuple` of each Char's key and its modifier."""

    width = 20
    _KEYS = {re.sub(r"[()]", "", label).casefold(): key for key, label in ROLLED_CHARS.items()}
    _MODIFIER = re.compile(r"([a-z]+)([+-][0-9]{1,2})")

    def parse(self, text: str) -> tuple[tuple[str, int], ...]:
        written = re.sub(r"[\s(),;_]", "", ascii_signs(text[:500]).casefold())
        found = self._MODIFIER.findall(written)
        if self._MODIFIER.sub("", written) or any(name not in self._KEYS for name, _ in found):
            raise InputError(f"{self.label} are written like St +2, Dx(Ph) −1; not {quoted(text)}.")
        return tuple((self._KEYS[name], int(amount)) for name, amount in found)

    def format(self, value: tuple[tuple[str, int], ...]) -> str:
        written = (f"{ROLLED_CHARS[key]} {signed(n) if n else '+0'}" for key, n in value)
        return ", ".join(written)
