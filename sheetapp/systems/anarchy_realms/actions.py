"""What changes a character in play."""

import math
from typing import Annotated, Self

from msgspec.structs import replace

from ...engine.model.fields import Ally, Choice, Link, Whole, titled
from ...engine.model.records import add_to, get, put
from ...engine.play.conditions import PutOn, known_condition
from ...engine.play.moves import Action, Offers, Outcome, Play
from ...engine.play.patient import Patient
from ...engine.rules.remainders import most_lost
from ...engine.rules.sheet import Sheet
from ...errors import InputError
from ...numbers import counted
from .character import AFFECTS, AMOUNT, MOST_LOST, Effect, Solver
from .tables import MANA, POOLS


def changed_pool(
    sheet: Sheet[Solver], solver: Solver, pool: str, change: int
) -> tuple[Solver, int, str]:
    """The character, by how much the pool changed, and what is left. It stays from empty to full.

    Damage is counted even while there are no Hit Points, and what is left is then empty.
    """
    unknown = sheet[f"{pool}.max"].fact
    if unknown and pool != "hit_points":
        raise InputError(f"First give {POOLS[pool]} a number or a formula, on the Derived page.")
    full = MOST_LOST if unknown else most_lost(sheet, f"{pool}.current", f"{pool}.max")
    before = min(get(solver.lost, pool), full)
    lost = min(max(before - change, 0), full)
    solver = put(solver, ("lost", pool), lost)
    left = "" if unknown else sheet.recalculated(solver)[f"{pool}.current"].text
    return solver, abs(lost - before), left


def damage_in_all(solver: Solver) -> str:
    return f"{solver.lost.hit_points} damage in all"


def _pool_outcome(sheet: Sheet[Solver], pool: str, change: int) -> tuple[Solver, str]:
    """The character, and what happened in words."""
    solver, amount, left = changed_pool(sheet, sheet.character, pool, change)
    of_asked = "" if amount == abs(change) else f" of {abs(change)}"
    verb = "Lost" if change < 0 else "Regained"
    now = f"{left} left" if left else damage_in_all(solver)
    noun = POOLS[pool].removesuffix("s") if abs(change) == 1 else POOLS[pool]
    return solver, f"{verb} {amount}{of_asked} {noun}: {now}."


def hero_points_to_spend(sheet: Sheet[Solver]) -> int:
    return max(math.floor(sheet["hero_points"].number), 0)


def with_hero_points(sheet: Sheet[Solver], change: int) -> tuple[Solver, str]:
    """The character with that many more or fewer, and how many the sheet then shows."""
    price = counted(-change, "Hero Point")
    if -change > hero_points_to_spend(sheet):
        raise InputError(f"That costs {price}, and you have {sheet['hero_points'].text}.")
    if -change > sheet.character.hero_points:
        raise InputError(
            f"That costs {price}, and only {sheet.character.hero_points} can be crossed off. "
            "The rest come from the House rules page: lower them there."
        )
    character = add_to(sheet.character, "hero_points", change)
    return character, sheet.recalculated(character)["hero_points"].text


class TakeDamage(Action, frozen=True, kw_only=True):
    title = "Take damage"

    amount: Annotated[int, Whole("Damage", 1, 9999)] = 1
    pool: Annotated[str, Choice("From", POOLS)] = "hit_points"

    def apply(self, sheet: Sheet[Solver], play: Play) -> Outcome:
        return Outcome(*_pool_outcome(sheet, self.pool, -self.amount))


class SpendMana(Action, frozen=True, kw_only=True):
    title = "Spend mana"

    amount: Annotated[int, Whole("Mana", 1, 9999)] = 1
    pool: Annotated[str, Choice("From", titled(*reversed(MANA)))] = "mana_pools"

    def apply(self, sheet: Sheet[Solver], play: Play) -> Outcome:
        left = sheet[f"{self.pool}.current"]
        if not left.fact and self.amount > math.ceil(left.number):
            raise InputError(f"You have only {left.text} in your {POOLS[self.pool]}.")
        return Outcome(*_pool_outcome(sheet, self.pool, -self.amount))


class Regain(Action, frozen=True, kw_only=True):
    title = "Regain"
    help = "Heal yourself or an ally, or get back mana or anything else that runs down."

    amount: Annotated[int, Whole("Amount", 1, 9999)] = 1
    pool: Annotated[str, Choice("Of", POOLS)] = "hit_points"
    ally: Annotated[str, Ally("For")] = ""

    def apply(self, sheet: Sheet[Solver], play: Play) -> Outcome:
        patient = Patient(sheet, play, self.ally)
        healed, text = _pool_outcome(patient.sheet, self.pool, self.amount)
        helped = f"Helped {patient.name}. " if patient.is_ally else ""
        return patient.outcome(healed, helped + text)


class GainHeroPoints(Action, frozen=True, kw_only=True):
    title = "Gain Hero Points"

    amount: Annotated[int, Whole("Hero Points", 1, 99)] = 1

    def apply(self, sheet: Sheet[Solver], play: Play) -> Outcome:
        gained, now = with_hero_points(sheet, self.amount)
        return Outcome(gained, f"Gained {counted(self.amount, 'Hero Point')}: now {now}.")


class SpendHeroPoint(Action, frozen=True, kw_only=True):
    title = "Spend a Hero Point"
    help = "Raises the total of a roll that you have just made."

    short_by: int = 0
    just_earned: bool = False
    then: Offers = ()

    def apply(self, sheet: Sheet[Solver], play: Play) -> Outcome:
        character, left = with_hero_points(sheet, 0 if self.just_earned else -1)
        which = "the Hero Point just earned" if self.just_earned else "a Hero Point"
        if self.short_by:
            use = f"turn a failure by {self.short_by} into a success"
        else:
            use = f"add up to {sheet['hero_point.adds'].text} to a roll"
        return Outcome(character, f"Spent {which} to {use}: {left} left.", offers=self.then)


class UseStunt(Action, frozen=True, kw_only=True):
    title = "Use a stunt"

    stunt: Annotated[str, Link("Stunt or ability", "stunts")] = ""

    def apply(self, sheet: Sheet[Solver], play: Play) -> Outcome:
        stunt = sheet.chosen("stunts", self.stunt)
        cost = stunt["cost"].count
        character, left = with_hero_points(sheet, -cost)
        price = f" for {counted(cost, 'Hero Point')}: {left} left" if cost else ""
        return Outcome(character, f"Used {stunt.name}{price}.")


class PutOnEffect(PutOn, frozen=True, kw_only=True):
    """Asks what a condition or boon does, if neither the book nor the sheet has it."""

    title = "Put on a condition or boon"

    target: Annotated[str, AFFECTS] = "circumstance"
    amount: Annotated[int, AMOUNT] = -1

    def asks(self, key: str, sheet: Sheet[Solver]) -> bool:
        return key not in ("target", "amount") or self._is_new(sheet)

    def for_others(self, sheet: Sheet[Solver]) -> Self:
        known = known_condition(sheet.character, self.name, sheet.library)
        if not isinstance(known, Effect):
            return self
        return replace(self, target=known.target, amount=known.amount)

    def row_fields(self, sheet: Sheet[Solver]) -> dict[str, object]:
        own = {"target": self.target, "amount": self.amount} if self._is_new(sheet) else {}
        return super().row_fields(sheet) | own

    def _is_new(self, sheet: Sheet[Solver]) -> bool:
        return bool(self.name) and not known_condition(sheet.character, self.name, sheet.library)


class LevelUp(Action, frozen=True, kw_only=True):
    title = "Go up a level"

    def apply(self, sheet: Sheet[Solver], play: Play) -> Outcome:
        character = add_to(sheet.character, "level", 1)
        after = sheet.recalculated(character)
        bonus = after["flat_bonus"]
        risen = bonus.number != sheet["flat_bonus"].number
        news = f" The Flat Level Bonus is now {bonus.text}." if risen else ""
        return Outcome(character, f"Reached level {after['level'].text}.{news}")
