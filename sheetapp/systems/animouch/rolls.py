"""Rolling under a target number, and the rolls for skills, awareness and initiative."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any

from ...dice import Constant, Dice, Roller, Then, d
from ...engine import Check, Flag, Link, Offer, Roll, Scope, Sheet, Verdict, Whole
from ...engine.names import identifier
from ...numbers import Number, half_up, plain
from .character import Figure
from .powers import active_form, d6s, is_spent, key_of
from .purchases import purchase_at
from .spending import PART, SpendLuck, SpendUse
from .tables import BASE_TARGET

TWO_DICE = d(6, 2)
MODIFIER = Whole("Other modifier", -20, 20, help="Added to the target number.")


def to_hit(target: Number, random: int = 0) -> tuple[Dice, Callable[[Number], bool]]:
    """The dice of an attack, and which totals hit. A natural 2 always does, and a 12 never."""
    if not random:
        return TWO_DICE, lambda total: total == 2 or (total != 12 and total <= target)

    def less_accuracy(natural: Number) -> Dice:
        certain = {2: min(2, target), 12: max(12, target + 1)}.get(int(natural))
        return Constant(natural) - d(6, random) if certain is None else Constant(certain)

    return Then(TWO_DICE, less_accuracy, f"2d6 − {random}d6"), lambda total: total <= target


@lru_cache(maxsize=256)
def hit_chance(target: Number, random: int) -> Fraction:
    dice, hits = to_hit(target, random)
    return dice.odds().chance(hits)


@lru_cache(maxsize=256)
def skill_chance(target: Number, random: int) -> Fraction:
    return (TWO_DICE - d6s(random)).odds().chance(lambda total: total <= target)


def luck_offer(sheet: Sheet[Figure], roll: Roll) -> tuple[Offer, ...]:
    lucky = sheet["luck.current"].number >= 1
    return (Offer("Spend luck to reroll", SpendLuck(reroll=roll)),) if lucky else ()


def _use(scope: Scope[Any], key: str) -> tuple[Offer, ...]:
    live = purchase_at(scope.record, key).uses and not is_spent(scope, key)
    return (Offer("Spend the use", SpendUse(power=key_of(scope, key))),) if live else ()


def _under(
    title: str, target: Number, random: int, always: tuple[Offer, ...], luck: tuple[Offer, ...]
) -> Check:
    def judge(total: Number) -> Verdict:
        if total <= target:
            return Verdict(True, f"Success by {plain(target - total)}", always)
        return Verdict(False, f"Failure by {plain(total - target)}", always + luck)

    return Check(title, TWO_DICE - d6s(random), judge, needs=f"{plain(target)} or under")


def _noticing(sheet: Sheet[Figure], target: Number, roll: Roll) -> Check:
    key = "abilities.sensitivity"
    random = 0 if is_spent(sheet, key) else purchase_at(sheet.character, key).dice
    return _under("Awareness", target, random, _use(sheet, key), luck_offer(sheet, roll))


class SkillRoll(Roll, frozen=True, kw_only=True):
    title = "Use a skill"
    help = "2d6 at or under 7 + level. Our copy of the rules lacks this, so it is assumed."

    skill: Annotated[str, Link("Skill", "skills", none="Untrained")] = ""
    modifier: Annotated[int, MODIFIER] = 0
    related: Annotated[bool, Flag("A related speciality (half the level)")] = False

    def asks(self, key: str, sheet: Sheet[Figure]) -> bool:
        skill = sheet.row("skills", self.skill)
        return key != "related" or bool(skill and skill.record.speciality)

    def check(self, sheet: Sheet[Figure]) -> Check:
        skill = sheet.row("skills", self.skill)
        modifier: Number = self.modifier
        if skill and self.related and self.asks("related", sheet):
            level = skill["level"].number
            modifier += half_up(Fraction(level, 2)) - level
        target = (skill["target"].number if skill else BASE_TARGET) + modifier
        if skill and identifier(skill.name) == "awareness":
            return _noticing(sheet, target, self)
        return _under(skill.name if skill else "Untrained", target, 0, (), luck_offer(sheet, self))


class AwarenessRoll(Roll, frozen=True, kw_only=True):
    title = "Awareness"
    help = "2d6 at or under 7 + sensitivity + the Awareness skill."

    modifier: Annotated[int, MODIFIER] = 0

    def check(self, sheet: Sheet[Figure]) -> Check:
        return _noticing(sheet, sheet["senses.awareness"].number + self.modifier, self)


class InitiativeRoll(Roll, frozen=True, kw_only=True):
    title = "Initiative"
    help = "1d6 + initiative. The highest goes first."

    part: Annotated[str, PART] = ""

    def asks(self, key: str, sheet: Sheet[Figure]) -> bool:
        return bool(sheet.character.parts)

    def check(self, sheet: Sheet[Figure]) -> Check:
        part = sheet.row("parts", self.part)
        holder = part or active_form(sheet)
        spent = is_spent(holder, "initiative")
        random = 0 if spent else purchase_at(holder.record, "initiative").dice
        bonus = 0 if spent and part else (part or sheet)["initiative"].number
        dice = d(6, 1 + random) + bonus
        offers = _use(holder, "initiative") + luck_offer(sheet, self)
        title = f"{part.name} initiative" if part else "Initiative"
        return Check(title, dice, lambda total: Verdict(None, "", offers))


class ReflectRoll(Roll, frozen=True, kw_only=True):
    title = "Reflect a hit"
    help = "Half the damage bounces back, and must hit with no bonuses."

    avoidance: Annotated[int, Whole("Their avoidance", -99, 99)] = 0
    damage: Annotated[int, Whole("Damage reflected", 0, 999_999)] = 0

    def check(self, sheet: Sheet[Figure]) -> Check:
        target = BASE_TARGET + sheet["wounds.to_hit"].number - self.avoidance
        dice, hits = to_hit(target)
        hit = Verdict(True, f"Hit for {self.damage} damage")
        miss = Verdict(False, "Miss", luck_offer(sheet, self))
        needs = f"{plain(target)} or under"
        return Check("Reflection", dice, lambda total: hit if hits(total) else miss, needs=needs)


def initiative(sheet: Sheet[Figure], dice: Roller) -> Number:
    return InitiativeRoll().check(sheet).dice.roll(dice, "Initiative")
