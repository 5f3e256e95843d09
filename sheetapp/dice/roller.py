"""Where the faces of dice come from: the table first, then a random source."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from ..errors import InputError, quoted

if TYPE_CHECKING:
    from random import Random


class Throw(Struct, frozen=True):
    sides: int
    face: int
    purpose: str = ""


class Roller:
    """Gives the `typed` faces in order, then random ones, and keeps a record in `thrown`."""

    def __init__(self, random: "Random", typed: Iterable[int] = ()) -> None:
        self.random = random
        self.thrown: list[Throw] = []
        self._typed = list(typed)

    def die(self, sides: int, purpose: str = "") -> int:
        position = len(self.thrown)
        face = self.random.randint(1, sides)  # drawn regardless, so typing a die moves no other
        if position < len(self._typed):
            face = self._typed[position]
            if face == 0 and sides in (10, 100):
                face = sides
            if not 1 <= face <= sides:
                raise InputError(f"Die {position + 1} is a d{sides}, which cannot show {face}.")
        self.thrown.append(Throw(sides, face, purpose))
        return face

    def finish(self) -> None:
        """Refuse typed faces that no die took, since they were meant to count."""
        if len(self._typed) > len(self.thrown):
            raise InputError(f"Too many dice: {len(self._typed)} typed, {len(self.thrown)} needed.")


def read_faces(text: str) -> list[int]:
    """Faces typed as they lie on the table: `4 7`, `4, 7` or `4+7`."""
    words = re.findall(r"[^\s,;+]+", text)
    for word in words:
        if not word.isdecimal() or len(word) > 4:
            raise InputError(f"{quoted(word)} is not the face of a die.")
    return [int(word) for word in words]
