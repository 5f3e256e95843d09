"""Dice as people write them: `2d10-1`, `2 D10 −1`, `d6+d4`, `½d10`, `4d6kh3`, `3d6 RUD`, `d%`."""

import re
from functools import lru_cache

from ..errors import InputError, quoted
from ..numbers import ascii_signs
from .expressions import Constant, Dice, Divided, Keep, Rud, d

MOST_DICE = 100
MOST_SIDES = 100
MOST_KEPT_FROM = 10
MOST_TERMS = 10
HIGHEST_TOTAL = 1000

_TERM = re.compile(
    r"""\s*(?P<sign>[+-]?)\s*(?:
        (?:(?P<half>1[/⁄]2)|(?P<count>[0-9]{1,6}))?\s*d\s*(?P<sides>[0-9]{1,6}|%)
        \s*(?:k(?P<end>[hl]?)\s*(?P<kept>[0-9]{0,6})|(?P<rud>rud))?
        \s*(?:(?P<operator>[/*x×])\s*(?P<by>[1-9][0-9]?))?
        |(?P<number>[0-9]{1,6}))\s*""",
    re.VERBOSE,
)


@lru_cache(maxsize=512)
def read_dice(text: str) -> Dice:
    written = " ".join(ascii_signs(text).casefold().split())
    dice: Dice = Constant(0)
    position = highest = 0
    for _ in range(MOST_TERMS):
        term = _TERM.match(written, position)
        if not term or (position and not term["sign"]):
            raise InputError(f"{quoted(text)} is not dice. Write them like 2d6+1.")
        part, reach = _read_term(term)
        highest += reach
        if highest > HIGHEST_TOTAL:
            raise InputError(f"The dice of one roll can total {HIGHEST_TOTAL} at most.")
        dice = dice - part if term["sign"] == "-" else dice + part
        position = term.end()
        if position == len(written):
            return dice
    raise InputError(f"A roll has {MOST_TERMS} parts at most.")


def _read_term(term: re.Match[str]) -> tuple[Dice, int]:
    """One part of a roll, and a bound on how far it spreads the totals."""
    if term["number"]:
        return Constant(int(term["number"])), 0
    pool = d(100 if term["sides"] in ("%", "00") else int(term["sides"]), int(term["count"] or 1))
    if not (1 <= pool.count <= MOST_DICE and 2 <= pool.sides <= MOST_SIDES):
        raise InputError(f"Roll 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.")
    dice: Dice = pool
    reach = pool.count * pool.sides
    if term["rud"]:
        dice, reach = Rud(pool), reach + 2 * Rud.LONGEST_RUN
    elif term["end"] is not None:
        kept = int(term["kept"] or 1)
        if not 1 <= kept <= pool.count <= MOST_KEPT_FROM:
            raise InputError(f"Keep some of the dice rolled, from {MOST_KEPT_FROM} dice at most.")
        dice = Keep(pool, kept, highest=term["end"] != "l")
    if term["half"]:
        dice = Divided(dice, 2)
    if term["operator"] == "/":
        return Divided(dice, int(term["by"])), reach
    factor = int(term["by"] or 1)
    return dice * factor, reach * factor
