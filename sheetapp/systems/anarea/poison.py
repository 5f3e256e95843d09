"""Poison: what it calls for, taking it, the Co check against it, and neutralising it."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from ...engine import Action, Amount, Choice, Offer, Outcome, Play, Sheet, because
from ...errors import InputError
from ...numbers import exact, plain, to_decimal
from .actions import POTION_MINUTES
from .character import CONDITIONS, MOST_POISON, Person
from .rolls import CharCheck, Modifier

PoisonLevels = Annotated[Decimal, Amount("Poison Levels")]


def poison(sheet: Sheet[Person]) -> None:
    taken, level = sheet.entered("poison"), sheet["saving_level"]
    checked = sheet.entered("poison_checked")
    fainting = sheet.define("poison_limits.unconsciousness", "Co check over PL", level / 2)
    dying = sheet.define("poison_limits.death", "Unconscious over PL", level)
    person, risk = sheet.character, _check_due(sheet)
    if person.unliving:
        effect, shown, why = "No effect", "None", because("Immune to poison.")
    elif person.condition == "dead":
        effect, shown, why = "Dead", "Dead", because("A Co check against death was failed.")
    elif risk == "death":
        effect, shown = "Unconscious, and a Co check against death", "Unconscious"
        why = because("{} calls for a Co check against death: {}.", taken, dying)
    elif person.condition == "unconscious":
        effect = shown = "Unconscious"
        why = because("Until you come round, or change Condition.")
    elif _over_limit(sheet, "death"):
        effect = shown = "Unconscious"
        why = because("{} is too much to stay conscious: {}.", taken, dying)
    elif risk:
        effect, shown = "A Co check against unconsciousness", "Co check"
        why = because("{} calls for a check to stay conscious: {}.", taken, fainting)
    elif taken.number <= 0:
        effect, shown, why = "No effect", "None", because("No poison is taken.")
    elif _over_limit(sheet, "unconsciousness"):
        effect, shown = "No effect", f"Resisted {taken.text} PL"
        why = because("The Co check for {} has been made: {}.", taken, checked)
    else:
        effect, shown = "No effect", f"Safe at {taken.text} PL"
        why = because("{} calls for nothing yet: {}.", taken, fainting)
    play = PoisonCheck() if risk else ComeRound() if _can_come_round(sheet) else None
    sheet.state("poison_effect", "Poison", effect, why, shown=shown, play=play)


def is_knocked_out(sheet: Sheet[Person]) -> bool:
    """Whether there is too much poison to stay conscious, whatever a Co check comes to."""
    return _over_limit(sheet, "death")


def _over_limit(sheet: Sheet[Person], limit: str) -> bool:
    over = sheet["poison"].number > max(sheet[f"poison_limits.{limit}"].number, 0)
    return over and not sheet.character.unliving


def _check_due(sheet: Sheet[Person]) -> str:
    """What a Co check is still to be made against, if anything."""
    checked = sheet["poison"].number <= sheet["poison_checked"].number
    if checked or sheet.character.condition == "dead":
        return ""
    return next((limit for limit in ("death", "unconsciousness") if _over_limit(sheet, limit)), "")


def _can_come_round(sheet: Sheet[Person]) -> bool:
    return sheet.character.condition == "unconscious" and not _over_limit(sheet, "death")


def _total_poison(sheet: Sheet[Person]) -> Decimal:
    """The poison with its modifiers, rounded up to what a field can hold."""
    levels = min(max(sheet["poison"].number, 0), MOST_POISON)
    return to_decimal(Fraction(math.ceil(levels * 10_000), 10_000))


def _pl(levels: Decimal) -> str:
    return f"{plain(exact(levels))} PL"


class TakePoison(Action, frozen=True, kw_only=True):
    title = "Take poison"
    help = "A monster's poison is usually of its own Level."

    levels: PoisonLevels = Decimal(1)

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        person = sheet.character
        if person.unliving:
            return Outcome(person, "Poison has no effect.")
        stopped = min(to_decimal(max(sheet["antidote"].number, 0), 4), self.levels)
        taken = self.levels - stopped
        if taken and _check_due(sheet):
            raise InputError("Each dose has a Co check of its own. Make the one that is due first.")
        person = replace(
            person,
            poison=person.poison + taken,
            poison_checked=min(person.poison_checked, _total_poison(sheet)),
            antidote=max(person.antidote - stopped, Decimal(0)),
        )
        after = sheet.recalculated(person)
        text = f"Took {_pl(taken)}" + (f" (an antidote stopped {_pl(stopped)})" if stopped else "")
        text += f": {after['poison'].text} PL in all."
        if not (taken and _check_due(after)):
            return Outcome(person, text)
        offer = Offer("Co check", PoisonCheck())
        return Outcome(person, f"{text} {after['poison_effect'].result}.", offers=(offer,))


class PoisonCheck(Action, frozen=True, kw_only=True):
    title = "Co check against poison"
    help = "Each dose past half your Saving Level calls for one. Roll Co or under on d20 RUD."

    modifier: Modifier = 0

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        if not (risk := _check_due(sheet)):
            raise InputError("No poison calls for a check now.")
        check = CharCheck(char="co", modifier=self.modifier).check(sheet)
        roll = check.dice.roll(play.dice)
        passed = check.judge(roll).success
        if risk == "death":
            condition = "unconscious" if passed else "dead"
        else:
            condition = sheet.character.condition if passed else "unconscious"
        person = replace(sheet.character, condition=condition, poison_checked=_total_poison(sheet))
        made = f"{'Passed' if passed else 'Failed'} a Co check against {risk} by poison"
        rolled = f"rolled {plain(roll)}, needing {check.needs}"
        state = CONDITIONS[condition] if condition else "Still conscious"
        return Outcome(person, f"{made} ({rolled}). {state}.")


class NeutralisePoison(Action, frozen=True, kw_only=True):
    title = "Neutralise poison"
    help = "What is left of an antidote protects for 9 + d6 minutes. A spell does not."

    levels: PoisonLevels = Decimal(1)
    by: Annotated[str, Choice("By", {"antidote": "Antidote", "spell": "Spell"})] = "antidote"

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        cured = min(sheet.character.poison, self.levels)
        person = replace(sheet.character, poison=sheet.character.poison - cured)
        after = sheet.recalculated(person)
        person = replace(person, poison_checked=min(person.poison_checked, _total_poison(after)))
        text = f"Neutralised {_pl(cured)}: {after['poison'].text} PL left."
        if self.by == "antidote" and (spare := self.levels - cured) > person.antidote:
            minutes = int(POTION_MINUTES.roll(play.dice, "Minutes"))
            person = replace(person, antidote=spare, antidote_minutes=Decimal(minutes))
            text += f" Protected against {_pl(spare)} for {minutes} minutes."
        offers = (Offer(ComeRound.title, ComeRound()),) if _can_come_round(after) else ()
        return Outcome(person, text, offers=offers)


class ComeRound(Action, frozen=True, kw_only=True):
    title = "Come round"
    help = "Our copy of the rules does not say how long unconsciousness lasts: ask your referee."

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        if not _can_come_round(sheet):
            raise InputError(
                "To come round, you must be unconscious with no more poison than your SL."
            )
        return Outcome(replace(sheet.character, condition=""), "Came round.")
