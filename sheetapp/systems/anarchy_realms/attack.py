"""An attack on a target: the game's one roll against a defence, and then damage."""

import math
from collections.abc import Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from ...dice import Dice
from ...engine.model.character import title_of
from ...engine.model.fields import Choice, DiceText, Pick, Whole
from ...engine.model.records import put, with_row
from ...engine.play.attacks import Effect, Impact, Reaction, Strike, TargetedAttack
from ...engine.play.chances import TableThrower, Thrower
from ...engine.play.moves import Fighter, Line, Outcome
from ...engine.play.performing import FreeRoll
from ...engine.rules.sheet import Sheet
from ...errors import UnansweredError
from ...numbers import Number, plain
from .actions import changed_pool, damage_in_all, with_hero_points
from .chain import DICE
from .character import Item, Solver, bonus_field
from .rolls import CoreRoll, NearMiss, near_miss
from .tables import DEFENCES, HIGHEST_TARGET
from .weapons import chosen_weapon, weapon_options, weapon_roll

_DAMAGE = "damage"
_ANY_DIE = {"": "None", **DICE, _DAMAGE: "Damage"}
_TO_HIT = ""
"""The roll to hit has no name, which would be repeated for each of its kinds of die."""


class WeaponStrike(Strike[Impact]):
    """With `hero_point`, the attacker spends one if that turns a miss into a hit."""

    def __init__(
        self,
        attacker: Sheet[Solver],
        target: Fighter,
        roll: CoreRoll,
        defence: str,
        damage: Dice,
        *,
        hero_point: bool,
    ) -> None:
        super().__init__(target)
        self._attacker, self._check, self._number = attacker, roll.check(attacker), roll.target or 0
        self._defence, self._damage, self._hero_point = defence, damage, hero_point
        left = target.sheet["hit_points.current"]
        self.can_down = not (left.fact or left.house_rule)
        self._left = left.number if self.can_down else math.inf

    def describe(self) -> str:
        return f"{self._check.dice} against {DEFENCES[self._defence]} {plain(self._number)}"

    def hits(self, dice: Thrower) -> bool:
        return dice.decide(self._check.dice, _TO_HIT, self._is_hit)

    def resolve(self, dice: Thrower) -> Impact:
        if not self.hits(dice):
            return Impact()
        damage = max(math.ceil(dice.total(self._damage, "Damage")), 0)
        harms = damage > 0 and self._left > 0
        return Impact(True, damage, harms, harms and damage >= self._left)

    def apply(self, impact: Impact, character: Solver, dice: TableThrower) -> Effect:
        if self.target.sheet[self._defence].fact:
            character = put(character, ("overrides", self._defence), str(self._number))
        total = dice.total_of(_TO_HIT)
        helped = " and a Hero Point" * (impact.hit and not self._check.judge(total).success)
        rolled = f"({plain(total)}{helped} vs {plain(self._number)})"
        if not impact.hit:
            return Effect(character, f"miss {rolled}.")
        character, _, left = changed_pool(
            self.target.sheet, character, "hit_points", -impact.damage
        )
        health = f"{left} HP" if left else damage_in_all(character)
        state = "Down" if impact.downs else f"Now {health}"
        return Effect(character, f"hit for {impact.damage} {rolled}. {state}.")

    def near_miss(self, total: Number) -> NearMiss:
        return near_miss(self._attacker, math.ceil(self._number - total), is_skill=True)

    def _is_hit(self, total: Number) -> bool:
        if self._check.judge(total).success:
            return True
        return self._hero_point and self.near_miss(total).can_spend


class Attack(TargetedAttack, frozen=True, kw_only=True):
    help = "The target's level, armour, conditions and defence are already counted."

    attack: Annotated[str, Pick("Weapon", weapon_options)] = ""
    number: Annotated[
        int | None,
        Whole(
            "Target number",
            -HIGHEST_TARGET,
            HIGHEST_TARGET,
            optional=True,
            help="For a target whose sheet lacks this defence. It is kept there.",
        ),
    ] = None
    damage: Annotated[str, DiceText("Damage", help="Such as d8 + 2. It is kept.")] = ""
    defence: Annotated[str, Choice("Against", {"": "The usual defence", **DEFENCES})] = ""
    circumstance: Annotated[
        int, bonus_field("Circumstance", "Flanking is +1, and so is attacking from stealth.")
    ] = 0
    advantage: Annotated[str, Choice("Advantage", _ANY_DIE, help="An ally's help: d20.")] = ""
    disadvantage: Annotated[str, Choice("Disadvantage", _ANY_DIE)] = ""
    flat: Annotated[int, bonus_field("Flat bonus", "Any that is not on your sheet.")] = 0
    hero_point: bool = False
    """Set by the reaction to a near miss. It counts only with that miss's roll `kept`."""

    def asks(self, key: str, sheet: Sheet[Solver]) -> bool:
        row = sheet.row("equipment", self.attack)
        return key != "damage" or not (row and row.record.damage)

    def asks_against(self, key: str, sheet: Sheet[Solver], targets: Sequence[Fighter]) -> bool:
        if key != "number" or not targets:
            return self.asks(key, sheet)
        return any(target.sheet[self._defence(sheet)].fact for target in targets)

    def name(self, sheet: Sheet[Solver]) -> str:
        return title_of(self._weapon(sheet))

    def single(self, sheet: Sheet[Solver]) -> Self:
        return replace(self, circumstance=0, flat=0, advantage="", disadvantage="")

    def without_target(self, sheet: Sheet[Solver]) -> CoreRoll:
        return replace(
            weapon_roll(sheet, self._weapon(sheet)),
            target=self.number,
            circumstance=self.circumstance,
            flat=self.flat,
            advantage=self.advantage if self.advantage in DICE else "",
            disadvantage=self.disadvantage if self.disadvantage in DICE else "",
            damage=self._damage_roll(sheet),
        )

    def strikes(self, sheet: Sheet[Solver], targets: Sequence[Fighter]) -> list[WeaponStrike]:
        roll, defence = self.without_target(sheet), self._defence(sheet)
        rolls = [_against(roll, target, defence) for target in targets]
        if not roll.damage:
            raise UnansweredError(
                "damage", f"Type the damage dice of {self.name(sheet)}. They are kept."
            )
        damage, reacting = roll.damage.check(sheet).dice, self.hero_point and bool(self.kept)
        return [
            WeaponStrike(sheet, target, each, defence, damage, hero_point=reacting)
            for target, each in zip(targets, rolls, strict=True)
        ]

    def conclude(
        self,
        sheet: Sheet[Solver],
        outcome: Outcome,
        impacts: Sequence[tuple[WeaponStrike, Impact]],
        dice: TableThrower,
    ) -> Outcome:
        ((strike, impact),) = impacts
        miss = strike.near_miss(dice.against(strike.target.id).total_of(_TO_HIT))
        spent = impact.hit and miss.can_spend
        solver = sheet.character
        if miss.earned or spent:
            solver, now = with_hero_points(sheet, miss.earned - spent)
            said = (
                f"Spent a Hero Point: {now} left." if spent else f"Earned a Hero Point: now {now}."
            )
            lines = (*outcome.lines, Line(said))
            outcome = replace(outcome, text=f"{outcome.text} {said}", lines=lines)
        if miss.can_spend and not spent:
            reaction = Reaction("Spend a Hero Point to hit", replace(self, hero_point=True))
            outcome = replace(outcome, offers=(reaction,))
        return replace(outcome, character=with_row(solver, "equipment", self._weapon(sheet)))

    def _weapon(self, sheet: Sheet[Solver]) -> Item:
        """With the form's damage dice, if it has none of its own."""
        weapon = chosen_weapon(sheet, self.attack)
        return replace(weapon, damage=weapon.damage or self.damage)

    def _defence(self, sheet: Sheet[Solver]) -> str:
        return self.defence or self._weapon(sheet).defence

    def _damage_roll(self, sheet: Sheet[Solver]) -> FreeRoll | None:
        if not (dice := self._weapon(sheet).damage.partition("#")[0].strip()):
            return None
        if (self.advantage == _DAMAGE) != (self.disadvantage == _DAMAGE):
            dice = f"{'max' if self.advantage == _DAMAGE else 'min'}({dice}, {dice})"
        return FreeRoll(dice=dice, purpose=f"{self.name(sheet)} damage")


def _against(roll: CoreRoll, target: Fighter, defence: str) -> CoreRoll:
    """The roll with all that a player would type in from the target's sheet."""

    def theirs(key: str) -> int:
        return math.ceil(target.sheet[key].number)

    number = roll.target if target.sheet[defence].fact else theirs(defence)
    if number is None:
        lack = f"{target.name} has no {DEFENCES[defence]} yet."
        raise UnansweredError("number", f"{lack} Give a target number, or put it on their sheet.")
    return replace(
        roll,
        target=number,
        target_level=theirs("level"),
        skill=theirs("attackers_skill"),
        circumstance=roll.circumstance + theirs("circumstance.attackers"),
    )
