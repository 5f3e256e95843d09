"""Finding a sheet's powers: the form in use, its attacks, and whatever has limited uses."""

from collections.abc import Iterable
from typing import Any

from ...dice import Constant, Dice, d
from ...dice.notation import MOST_DICE
from ...engine import Scope, Sheet, Value
from ...errors import InputError
from ...numbers import Number, half_up
from .character import Attack, Figure, Form
from .purchases import purchase_at


def active_form(sheet: Sheet[Figure]) -> Scope[Form]:
    return sheet.row("forms", sheet.character.active_form) or sheet.rows("forms", Form)[0]


def key_of(scope: Scope[Any], key: str = "") -> str:
    """How a move's form names a row, or one of its purchases."""
    return "/".join((*scope.address, *key.split(".")) if key else scope.address)


def body_of(sheet: Sheet[Figure], part: str) -> Scope[Any]:
    """A joined part, or else the character."""
    return sheet.row("parts", part) or sheet


def attacks_in_use(sheet: Sheet[Figure]) -> dict[str, tuple[Scope[Any], Scope[Attack]]]:
    """The attacks that can be made now, each with the body that makes it."""
    found: dict[str, tuple[Scope[Any], Scope[Attack]]] = {
        key_of(attack): (sheet, attack) for attack in active_form(sheet).rows("attacks")
    }
    for part in sheet.rows("parts"):
        found |= {key_of(attack): (part, attack) for attack in part.rows("attacks")}
    return found


def attack_names(sheet: Sheet[Figure]) -> dict[str, str]:
    return {
        key: f"{body.name}: {attack.name}" if body.name else attack.name
        for key, (body, attack) in attacks_in_use(sheet).items()
    }


def limited_powers(sheet: Sheet[Figure]) -> dict[str, Scope[Any]]:
    """Everything with limited uses. Each has `uses`, `used` and `uses_left`."""
    holders = sheet.rows("forms") + sheet.rows("parts")
    rows = [attack for holder in holders for attack in holder.rows("attacks")]
    rows += sheet.rows("boosters") + sheet.rows("limited")
    return {key_of(row): row for row in rows if row.record.uses}


def is_spent(sheet: Sheet[Figure], scope: Scope[Any], key: str) -> bool:
    """Whether a purchase is limited and has no use left."""
    if not purchase_at(scope.record, key).uses:
        return False
    wanted = (*scope.address, *key.split("."))
    rows = sheet.rows("limited")
    return any(row.address == wanted and row["uses_left"].number < 1 for row in rows)


def usable(sheet: Sheet[Figure], scope: Scope[Any], keys: Iterable[str]) -> list[str]:
    return [key for key in keys if not is_spent(sheet, scope, key)]


def strength(value: Value, dice: int) -> Dice:
    """A characteristic as it is when used: its points and any random dice."""
    points = half_up(value.number)
    return d(6, dice) + points if dice else Constant(points)


def d6s(count: Number, each: int = 0) -> Dice:
    """That many dice, with something added to each."""
    whole = max(half_up(count), 0)
    if whole > MOST_DICE:
        raise InputError(f"A roll has {MOST_DICE} dice at most.")
    return d(6, whole) + each * whole if whole else Constant(0)
