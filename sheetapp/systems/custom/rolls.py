"""A game's rolls: dice, a test of success, and bands of outcomes."""

from collections.abc import Callable
from typing import Any, ClassVar

from ...dice import Dice
from ...engine import Check, Roll, Sheet, Term, Verdict, worked
from ...engine.formulas import read_formula
from ...engine.formulas.operands import Column, Meaning
from ...engine.play.chances import odds_of
from ...errors import InputError
from ...numbers import Number, plain
from .definition import Band, RollDefinition
from .effort import MOST_STEPS, steps_for_odds
from .moves import DeclaredMove
from .names import ROLL
from .working import Context

_MOST_REMEMBERED = 2000
_WORDS = {True: "Success", False: "Failure", None: ""}


class GameRoll(DeclaredMove, Roll, frozen=True, kw_only=True):
    declared: ClassVar[RollDefinition]

    row: str = ""

    def check(self, sheet: Sheet[Any]) -> Check:
        context = self.context(sheet)
        judge = _Judge(self.declared, context)
        dice = context.dice(self.declared.dice)
        check = Check(self.title_in(context), dice, judge.verdict, judge.needs(dice))
        return check.shifted(context.scope.shift_of(f"{self.declared.word}.chance"))

    def chance(self, context: Context, dice: Dice) -> Term:
        """Of success. Raises `InputError`."""
        judge, test = _Judge(self.declared, context), self.declared.succeeds
        names = [n for n in read_formula(test).names if n != ROLL] if test else []
        named = [context.meaning(name) for name in names]
        # A sheet is worked out again at every key, and most of its chances stay as they were.
        known = context.rulebook.chances
        key = type(self), dice, *map(_state, named), *(start.number for start, _ in judge.bands)
        if (steps := steps_for_odds(dice)) > MOST_STEPS // 2:
            raise InputError("These dice are too much work for the sheet to show their chance.")
        context.effort.spend(steps, once_for=dice)
        before = context.effort.steps
        if key not in known:
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            odds = odds_of(dice)
            context.effort.spend(len(odds.ways) * len(judge.bands))
            known[key] = odds.chance(judge.succeeds), context.effort.steps - before
        chance, steps = known[key]
        # It counts the same whether or not it was remembered.
        context.effort.spend(steps - (context.effort.steps - before), once_for=key)
        if not test:
            good = [band.name for _, band in judge.bands if band.success]
            starts = [start for start, band in judge.bands if band.start]
            template = "{} giving {}" + ", from {}" * bool(starts) + ", {}" * (len(starts) - 1)
            return worked(chance, template, dice, " or ".join(good), *starts)
        return worked(chance, "{} giving {}", dice, context.cited(test))


def can_succeed(roll: RollDefinition) -> bool:
    return bool(roll.succeeds) or any(band.success for band in roll.outcomes)


def _state(meaning: Meaning | None) -> object:
    if isinstance(meaning, Column):
        return *meaning.names, *map(_state, meaning.cells)
    return (meaning.number, meaning.as_text) if isinstance(meaning, Term) else None


class _Judge:
    def __init__(self, roll: RollDefinition, context: Context) -> None:
        self._roll, self._context = roll, context
        self.bands = [(context.number(b.start or "0"), b) for b in roll.outcomes if b.name]

    def band(self, total: Number) -> Band | None:
        """The last that starts at or under the total."""
        reached = (b for start, b in reversed(self.bands) if not b.start or start.number <= total)
        return next(reached, None)

    def succeeds(self, total: Number) -> bool | None:
        if self._roll.succeeds:
            return self._context.with_total(ROLL, total).holds(self._roll.succeeds)
        band = self.band(total)
        return bool(band and band.success) if can_succeed(self._roll) else None

    def verdict(self, total: Number) -> Verdict:
        success, band = self.succeeds(total), self.band(total)
        return Verdict(success, band.name if band else _WORDS[success])

    def needs(self, dice: Dice) -> str:
        return totals_needed(dice, self.succeeds) if can_succeed(self._roll) else ""


def totals_needed(dice: Dice, succeeds: Callable[[Number], object]) -> str:
    """The totals that succeed, where they are all at one end."""
    try:
        totals = list(odds_of(dice).ways)
    except InputError:  # Dice with too many totals for odds can still be thrown.
        return ""
    good = [total for total in totals if succeeds(total)]
    if not good or good == totals:
        return ""
    if good == totals[: len(good)]:
        return f"{plain(good[-1])} or under"
    return f"{plain(good[0])} or over" if good == totals[-len(good) :] else ""
