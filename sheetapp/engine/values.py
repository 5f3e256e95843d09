"""One value of a sheet, and the explanation that comes with it."""

import math
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from ..numbers import Number, Style, plain, signed
from .terms import Named, Term

if TYPE_CHECKING:
    from .moves import Move

Origin = Literal["entered", "derived", "assumed", "asked"]


class Adjustment(Struct, frozen=True):
    """A house rule (with no name) or a named modifier, as it was applied."""

    name: str
    formula: str
    number: Number


class Value(Named):
    """A number, or with `fact` set, words or nothing. Most values leave the rest at its default."""

    __slots__ = ("__dict__", "origin", "play", "working")

    origin: Origin
    play: "Move | None"
    fact: tuple[str | None, str] | None = None
    """What JSON gives and what the sheet shows, when this is not a number."""
    ruling = ""
    house_rule: Adjustment | None = None
    modifiers: tuple[Adjustment, ...] = ()

    def __init__(self, path: str, label: str, owner: str, working: Term, style: Style) -> None:
        self.path = path
        self.label = label
        self.owner = owner
        self.working = working
        self.style = style
        self.number = working.number
        self.origin, self.play = "derived", None

    @property
    def text(self) -> str:
        return self.fact[1] if self.fact else self.style(self.number)

    @property
    def result(self) -> Number | str | None:
        return self.fact[0] if self.fact else self.number

    @property
    def title(self) -> str:
        """The label, with the row that the value is in."""
        return f"{self.owner}: {self.label}" if self.owner else self.label

    @property
    def count(self) -> int:
        """As a number of things, whatever a house rule has made of it: rounded up, 0 at least."""
        return max(math.ceil(self.number), 0)

    def adjust(self, name: str, number: Number, formula: str = "") -> None:
        """Add a named modifier, before anything is worked out from the value."""
        self.modifiers += (Adjustment(name, formula, number),)
        self.number += number

    def explain(self) -> list[str]:
        """How this was worked out, a step a line: “END 13 = CON 7 + CHN 6”."""
        working = self.working.words(self._mention)
        if self.fact:
            return [f"{self.label}: {self.text or 'none'}", working]
        if not self.house_rule and not self.modifiers:
            link = "," if self.origin == "entered" else " ="
            return [f"{self.label} {self.text}{link} {working}"]
        steps = [f"{self.label} {self.text}"]
        if self.house_rule:
            rule = self.house_rule
            formula = "" if rule.formula == plain(rule.number) else f" = {rule.formula}"
            source = "Yours" if self.origin == "asked" else "House rule"
            steps.append(f"{source}: {self.style(rule.number)}{formula}")
        if self.origin == "entered":
            steps.append(f"Entered: {self.style(self.working.number)}")
        elif self.origin != "asked":
            steps.append(f"By the book: {self.style(self.working.number)} = {working}")
        return steps + [f"{signed(m.number)} from {m.name}" for m in self.modifiers]

    def _mention(self, other: Named) -> str:
        # A value of this row, or of one around it, needs no more than its label.
        near = not other.owner or other.owner == self.owner
        name = other.label if near else f"{other.owner} {other.label}"
        return f"{name} {other.text}".strip()
