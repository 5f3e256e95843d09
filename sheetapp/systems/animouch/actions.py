"""Being hurt, healing and changing form."""

from collections.abc import Iterable
from typing import Annotated

from ...engine.model.fields import Ally, Choice, Flag, Pick, Whole
from ...engine.model.records import put
from ...engine.play.moves import Action, Offer, Offers, Outcome, Play, row_options
from ...engine.play.patient import Patient
from ...engine.rules.sheet import Sheet
from ...errors import InputError
from ...numbers import counted, plain
from .character import Figure
from .defences import reflected, reflects, toughness_of, would_wound
from .powers import (
    Body,
    active_form,
    amount_dice,
    body_of,
    is_out,
    is_spent,
    part_id,
)
from .rolls import ReflectRoll
from .spending import PART, OnPart, SpendUse, healed, take_wounds, wounds_left, wounds_lost
from .tables import ATTACK_FORMS
from .uses import if_limited, limited_sources, with_uses_spent

_WOUNDS = Whole(
    "Wounds",
    optional=True,
    help="Empty for our ruling: damage that reaches the toughness does one wound.",
)
_LIMITED = Flag("Spend a use of limited toughness")


class TakeHit(OnPart, Action, frozen=True, kw_only=True):
    title = "Take a hit"
    help = "Damage below your toughness does nothing."

    damage: Annotated[int, Whole("Damage", 0, 999_999)] = 0
    form: Annotated[str, Choice("Form", ATTACK_FORMS)] = "physical"
    part: Annotated[str, PART] = ""
    wounds: Annotated[int | None, _WOUNDS] = None
    unhealable: Annotated[bool, Flag("Unhealable")] = False
    limited: Annotated[bool, _LIMITED] = True

    def asks(self, key: str, sheet: Sheet[Figure]) -> bool:
        if key == "limited":
            return bool(toughness_of(sheet, body_of(sheet, self.part), self.form).limited)
        return super().asks(key, sheet)

    def apply(self, sheet: Sheet[Figure], play: Play) -> Outcome:
        figure, text = self.resolve(sheet, play)
        return Outcome(figure, text, offers=self._reflection(sheet))

    def resolve(
        self, sheet: Sheet[Figure], play: Play, also_used: Iterable[str] = ()
    ) -> tuple[Figure, str]:
        body = body_of(sheet, self.part)
        defence = toughness_of(sheet, body, self.form, limited=self.limited and self.damage > 0)
        toughness = defence.dice.roll(play.dice, "Toughness")
        figure = with_uses_spent(sheet, [*defence.limited, *also_used])

        proposed = int(would_wound(self.damage, toughness))
        wounds = proposed if self.wounds is None else self.wounds
        where = "" if body is sheet else f" to {body.name}"
        text = f"{self.damage} {self.form} damage{where} against toughness {plain(toughness)}"
        if not wounds:
            return figure, f"{text}: no wound."
        figure, lost = take_wounds(sheet, figure, body, wounds, unhealable=self.unhealable)
        return figure, f"{text}: {lost}"

    def _reflection(self, sheet: Sheet[Figure]) -> Offers:
        if self.part or not self.damage or not reflects(sheet, self.form):
            return ()
        half = reflected(self.damage)
        label = f"Reflect {half} damage"
        offers = (Offer(label, ReflectRoll(damage=half)),)
        for power in if_limited(sheet, "reflective_uses"):
            offers = (Offer(label, SpendUse(power=power, then=offers)),)
        return offers


class Fall(Action, frozen=True, kw_only=True):
    title = "Fall"
    help = "The damage is the distance fallen, less your leap."

    distance: Annotated[int, Whole("Distance", 0, 9999, unit='"')] = 0
    wounds: Annotated[int | None, _WOUNDS] = None
    limited: Annotated[bool, _LIMITED] = True

    def asks(self, key: str, sheet: Sheet[Figure]) -> bool:
        return TakeHit().asks(key, sheet)

    def apply(self, sheet: Sheet[Figure], play: Play) -> Outcome:
        form, key = active_form(sheet), "movement.leap"
        leap = max(int(amount_dice(form, key).roll(play.dice, "Leap")), 0)
        used = limited_sources(sheet, form, key) if self.distance else {}
        hit = TakeHit(damage=max(self.distance - leap, 0), wounds=self.wounds, limited=self.limited)
        figure, text = hit.resolve(sheet, play, used)
        return Outcome(figure, f'Fell {self.distance}" with leap {leap}". {text}')


class Collide(OnPart, Action, frozen=True, kw_only=True):
    title = "Hit an obstacle"
    help = "Knocked into something, you take the knockback rolled less the distance travelled."

    knockback: Annotated[int, Whole("Knockback rolled", 0, 9999, unit='"')] = 0
    travelled: Annotated[int, Whole("Distance travelled", 0, 9999, unit='"')] = 0
    part: Annotated[str, PART] = ""
    wounds: Annotated[int | None, _WOUNDS] = None
    limited: Annotated[bool, _LIMITED] = True

    def asks(self, key: str, sheet: Sheet[Figure]) -> bool:
        return TakeHit(part=self.part).asks(key, sheet)

    def apply(self, sheet: Sheet[Figure], play: Play) -> Outcome:
        damage = max(self.knockback - self.travelled, 0)
        hit = TakeHit(damage=damage, part=self.part, wounds=self.wounds, limited=self.limited)
        figure, text = hit.resolve(sheet, play)
        return Outcome(figure, f"Knocked into an obstacle. {text}")


class Heal(OnPart, Action, frozen=True, kw_only=True):
    title = "Heal"
    help = "A hero may heal for a turn, in place of moving and attacking."

    given: Annotated[
        int | None,
        Whole("Healing given", optional=True, help="By an attack. Empty for your own healing."),
    ] = None
    patient: Annotated[str, Ally("Who")] = ""
    part: Annotated[str, PART] = ""

    def asks(self, key: str, sheet: Sheet[Figure]) -> bool:
        return key != "part" or bool(sheet.character.parts and not self.patient)

    def apply(self, sheet: Sheet[Figure], play: Play) -> Outcome:
        patient = Patient(sheet, play, self.patient)
        if patient.is_ally and self.given is None:
            raise InputError("Your own healing mends only you. Type the healing that is given.")
        body = patient.sheet if patient.is_ally else body_of(sheet, self.part)
        lost = wounds_lost(body)
        if not lost:
            raise InputError("There are no wounds to heal.")
        if lost <= body.record.wounds_unhealable:
            raise InputError("The wounds that remain are unhealable.")
        figure, healing = patient.sheet.character, self.given
        if healing is None:
            figure, healing = _own_healing(sheet, body, play)
        figure, mended = healed(figure, body, healing)
        where = "" if body is patient.sheet else f" on {body.name}"
        whose = f" of {patient.name}" if patient.is_ally else ""
        left = wounds_left(patient.sheet, figure, part_id(body))
        return patient.outcome(figure, f"Healed {counted(mended, 'wound')}{where}{whose}: {left}.")


def _own_healing(sheet: Sheet[Figure], body: Body, play: Play) -> tuple[Figure, int]:
    """The character after any limited uses are spent, and the wounds that it can heal."""
    if sheet.character.type != "hero":
        raise InputError("Only heroes heal themselves. Type any healing that is given.")
    if body is not sheet and is_out(sheet, sheet):
        raise InputError(f"{body.name} is useless while the main body is out.")
    if is_spent(body, "healing") and body["healing"].number <= 0:
        raise InputError("Healing has no uses left.")
    figure = with_uses_spent(sheet, limited_sources(sheet, body, "healing"))
    return figure, int(amount_dice(body, "healing").roll(play.dice, "Healing"))


def _other_forms(sheet: Sheet[Figure]) -> dict[str, str]:
    active = active_form(sheet)
    return row_options(form for form in sheet.rows("forms") if form is not active)


class ChangeForm(Action, frozen=True, kw_only=True):
    title = "Change form"
    help = "You cannot attack this turn, and move as the old form does. Wounds are kept."

    form: Annotated[str, Pick("New form", _other_forms)] = ""

    def apply(self, sheet: Sheet[Figure], play: Play) -> Outcome:
        if (name := _other_forms(sheet).get(self.form)) is None:
            raise InputError("There is no other form. Add one on the Build page.")
        figure = put(sheet.character, "active_form", self.form)
        return Outcome(figure, f"Changed from {active_form(sheet).name} to {name}.")
