"""Words for what a roll or an action came to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby

from ...dice import Odds, Roller, Throw
from ...dice.roller import Sides
from ...numbers import odds_percent, plain
from .moves import Check

MOST_FACES_SHOWN = 200


def dice_thrown(thrown: Sequence[Throw]) -> str:
    """Each die: “Armour d100: 42 · d10: 3, 9”."""
    groups = groupby(thrown[:MOST_FACES_SHOWN], lambda throw: (throw.purpose, throw.sides))
    said = [
        f"{purpose} d{sides}: {', '.join(plain(throw.face) for throw in group)}".strip()
        for (purpose, sides), group in groups
    ]
    return " · ".join(said) + "…" * (len(thrown) > MOST_FACES_SHOWN)


def with_total(total: str, verdict: str) -> str:
    """“12. Success”; but “17 damage”, which begins with its total."""
    said = not total or verdict.startswith(f"{total} ")
    return verdict if said else f"{total}. {verdict}".strip()


def next_die(dice: Roller) -> str:
    """The first die that was not typed: “Dodge d10”. Empty if all were."""
    waiting = dice.thrown[len(dice.typed) :]
    return f"{waiting[0].purpose} d{waiting[0].sides}".strip() if waiting else ""


class _NotTypedError(Exception):
    pass


class _TypedOnly(Roller):
    def die(self, sides: Sides, purpose: str = "") -> int:
        face = super().die(sides, purpose)
        if len(self.thrown) > len(self.typed):
            raise _NotTypedError
        return face


def next_die_of(throw: Callable[[Roller], object], dice: Roller) -> str:
    """`next_die` for something that is run only as far as that die. Raises `InputError`."""
    dice = _TypedOnly(dice.random, dice.typed)
    with suppress(_NotTypedError):
        throw(dice)
        dice.finish()
    return next_die(dice)


def describe_odds(check: Check, odds: Odds) -> str:
    """The dice, the target and the chance; or the average, where there is nothing to beat."""
    dice = ", ".join(filter(None, [str(check.dice), check.needs]))
    if check.judge(next(iter(odds.ways))).success is None:
        return f"{dice}: {plain(round(Fraction(odds.mean()), 1))} on average"
    return f"{dice}: {odds_percent(check.chance(odds))}"
