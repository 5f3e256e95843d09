"""A game's attacks, and what the party table needs to know of its fights."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from ...dice import Dice
from ...engine import (
    Character,
    Combat,
    Effect,
    Fighter,
    Impact,
    ReadyAttack,
    Sheet,
    Strike,
    TableThrower,
    TargetedAttack,
    Term,
    Thrower,
    because,
)
from ...engine.model.records import declared_fields, get, put
from ...errors import InputError
from ...numbers import Number, plain
from .definition import AttackDefinition, MoveDefinition, RollDefinition
from .effort import MOST_STEPS_IN_PLAY, Effort
from .moves import DeclaredMove, brief, move_type
from .names import ROLL, TARGET, TARGET_ROLL
from .pools import with_loss
from .rolls import GameRoll, totals_needed
from .working import Context, Rulebook, read_dice_formula


class GameAttack(DeclaredMove, TargetedAttack, frozen=True, kw_only=True):
    declared: ClassVar[AttackDefinition]
    row_key: ClassVar[str] = "attack"
    plain_roll: ClassVar[type[GameRoll] | None]

    def name(self, sheet: Sheet[Any]) -> str:
        row = self.context(sheet).row
        return row.name if row else self.declared.title

    def strikes(self, sheet: Sheet[Any], targets: Sequence[Fighter]) -> list["GameStrike"]:
        return [GameStrike(self.declared, self.context(sheet, t.sheet), t) for t in targets]

    def without_target(self, sheet: Sheet[Any]) -> GameRoll | None:
        if not self.plain_roll:
            return None
        roll = self.plain_roll(row=self.attack)
        for key in declared_fields(type(roll)).keys() - {"row"}:
            roll = put(roll, key, get(self, key))
        return roll

    def detail(self, context: Context) -> tuple[str, Term]:
        """Its damage, or else its dice, if they can be told without a target; and the working."""
        for formula in filter(None, (self.declared.damage, self.declared.dice)):
            with suppress(InputError):
                return brief(context.dice(formula)), context.cited(formula)
        return "", because("It depends on the target.")


def attack_type(attack: AttackDefinition, rulebook: Rulebook) -> type[GameAttack]:
    """At someone with no sheet it is a plain roll of its dice, if they need no target."""
    dice, roll = attack.dice or attack.damage, None
    symbols = rulebook.names.of_move(attack)
    if not any(symbols[n].of_target or n == TARGET_ROLL for n in read_dice_formula(dice).names):
        same = {key: getattr(attack, key) for key in MoveDefinition.__struct_fields__}
        roll = move_type(GameRoll, replace(RollDefinition(**same), dice=dice), rulebook)
    return move_type(GameAttack, attack, rulebook, plain_roll=roll)


class GameStrike(Strike[Impact]):
    def __init__(self, attack: AttackDefinition, context: Context, target: Fighter) -> None:
        super().__init__(target)
        self._attack = attack
        self._context = replace(context, effort=Effort(MOST_STEPS_IN_PLAY))
        pools = context.rulebook.definition.pools
        self._pool = next(pool for pool in pools if attack.pool in ("", pool.word))
        self._left = context.number(f"{TARGET}.{self._pool.word}.current").number
        self._dice = context.dice(attack.dice) if attack.dice else None
        self._defence = context.dice(attack.defence) if attack.defence else None
        self._damage: dict[tuple[Number, Number], Dice | None] = {}
        self._downs: dict[int, bool] = {}
        rolled = {ROLL, TARGET_ROLL}.intersection(read_dice_formula(attack.damage).names)
        self._fixed_damage = None if rolled else context.dice(attack.damage)

    def hits(self, dice: Thrower) -> bool:
        return self._damage_dice(dice) is not None

    def resolve(self, dice: Thrower) -> Impact:
        if (damage := self._damage_dice(dice)) is None:
            return Impact()
        amount = dice.decide(damage, "Damage", lambda total: max(math.floor(total), 0))
        harms = amount > 0 and (self._left > 0 or self._pool.below_zero)
        return Impact(True, amount, harms, self._is_out_after(amount))

    def apply(self, impact: Impact, character: Character, dice: TableThrower) -> Effect:
        made = {"To hit": self._dice, "Defence": self._defence}
        totals = " vs ".join(plain(dice.total_of(name)) for name in made if made[name])
        rolled = f" ({totals})" * bool(self._dice)
        if not impact.hit:
            return Effect(character, f"missed{rolled}.")
        sheet = self._hurt(self.target.sheet.recalculated(character), impact.damage)
        left = sheet[f"{self._pool.word}.current"]
        out = out_of_the_fight(self._context.rulebook, sheet)
        text = f"hit for {impact.damage}{rolled}. {self._pool.title} {left.text}."
        return Effect(sheet.character, f"{text} {out}." if out else text)

    def describe(self) -> str:
        dice = " against ".join(str(each) for each in (self._dice, self._defence) if each)
        with suppress(InputError):  # Then the attack itself says why.
            return ", ".join(filter(None, [dice, self._needs()]))
        return dice

    def _needs(self) -> str:
        """The totals that hit; or failing that the test, with the values that it names."""
        test, context = self._attack.hits, replace(self._context, effort=Effort(MOST_STEPS_IN_PLAY))

        def hits(total: Number) -> bool:
            return context.with_total(ROLL, total).holds(test)

        if self._dice and not self._defence and (totals := totals_needed(self._dice, hits)):
            return totals
        return test and "if " + context.cited(test).words(lambda v: f"{v.label} {v.text}")

    def _damage_dice(self, dice: Thrower) -> Dice | None:
        """Rolls to hit. None for a miss."""
        defence = dice.total(self._defence, "Defence") if self._defence else 0
        if not self._dice:
            return self._damage_after(defence, 0)
        return dice.decide(self._dice, "To hit", partial(self._damage_after, defence))

    def _damage_after(self, defence: Number, roll: Number) -> Dice | None:
        if (defence, roll) not in self._damage:
            context = self._context.with_total(TARGET_ROLL, defence).with_total(ROLL, roll)
            damage = None
            if context.holds(self._attack.hits):
                damage = self._fixed_damage or context.dice(self._attack.damage)
            self._damage[defence, roll] = damage
        return self._damage[defence, roll]

    def _hurt(self, sheet: Sheet[Any], amount: int) -> Sheet[Any]:
        hurt = with_loss(sheet.character, sheet, self._pool, amount)
        return self._context.rulebook.recalculated(sheet, hurt, self._context.effort)

    def _is_out_after(self, amount: int) -> bool:
        """Being out can depend on any value, so this makes a sheet, once for each amount."""
        if not self._pool.below_zero:
            amount = min(amount, math.ceil(self._left))
        if amount not in self._downs:
            hurt = self._hurt(self.target.sheet, amount)
            self._downs[amount] = bool(out_of_the_fight(self._context.rulebook, hurt))
        return self._downs[amount]


def out_of_the_fight(rulebook: Rulebook, sheet: Sheet[Any]) -> str:
    """Why, in a word. Empty while it is in."""
    game = rulebook.definition
    states = [(each.when, each.name) for each in game.out]
    for test, state in states or [(f"{pool.word} <= 0", "Down") for pool in game.pools[:1]]:
        with suppress(InputError):
            if rulebook.on(sheet).holds(test):
                return state
    return ""


class GameCombat(Combat):
    def __init__(self, rulebook: Rulebook, attacks: Sequence[type[GameAttack]]) -> None:
        self._rulebook, self._attacks = rulebook, attacks

    def attacks(self, sheet: Sheet[Any], part: str) -> list[ReadyAttack]:
        moves = [
            attack(attack=row_id)
            for attack in self._attacks
            for table in [attack.declared.table]
            for row_id in (sheet.row_names(table) if table else [""])
        ]
        return [ReadyAttack(m.name(sheet), m.detail(m.context(sheet))[0], m) for m in moves]

    def out(self, sheet: Sheet[Any], part: str) -> str:
        return out_of_the_fight(self._rulebook, sheet)
