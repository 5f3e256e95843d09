"""Conditions: putting them on, taking them off, and running them down as time passes."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from ...errors import InputError
from ...numbers import half_up, to_decimal
from ..model.character import C, Character, Condition, Countdown, title_of
from ..model.durations import MINUTE, Duration, DurationText, read_duration
from ..model.edits import add_rows, catalogue_entry, remove_rows
from ..model.entry_links import taken_from
from ..model.fields import Pick, Text
from ..model.library import NO_LIBRARY, Library
from ..model.modifier_lists import ModifierList
from ..model.names import identifier, name_key, unique
from ..model.records import Record, Row, declared_fields, get, per_type, put, table_at
from ..rules.sheet import Sheet
from .moves import Action, Outcome, Play

EVERYTHING = "*all*"


@per_type
def _table_key(character_type: type[Record]) -> str:
    """A game may keep its conditions under a key of its own."""
    fields = declared_fields(character_type).values()
    return next(each.key for each in fields if each.attribute == "conditions")


def _named(character: Character, name: str) -> Condition | None:
    return next((row for row in character.conditions if name_key(row.name) == name_key(name)), None)


def known_condition(character: Character, name: str, library: Library) -> Condition | None:
    """The character's own row of that name, or else the library's, or the book's."""
    table, _ = table_at(character, (key := _table_key(type(character)),))
    entry = library.named(key, name)
    taken = replace(taken_from(entry, character), id="") if entry else None
    found = _named(character, name) or taken or catalogue_entry(table, name)
    return found if isinstance(found, Condition) else None


def with_condition(
    character: C,
    name: str,
    library: Library = NO_LIBRARY,
    /,
    *,
    rounds: int = 0,
    seconds: int = 0,
    **fields: object,
) -> tuple[C, str]:
    """The character with the condition on, and its row's id. With no time, it has no end.

    A condition of that name, if one is known, gives whatever `fields` leave out. One
    that is on already starts again, and does not count twice.
    """
    table = (_table_key(type(character)),)
    row = known_condition(character, name, library) or table_at(character, table)[1](name=name)
    assert isinstance(row, Condition)
    row = replace(row.begun(), time_left=str(Duration(rounds, seconds)), **fields)
    if not row.id:
        # A numbered id would pass to the next new row, which `without_condition` would then end.
        taken = {each.id: each for each in character.conditions}
        row = replace(row, id=unique(identifier(name), taken, {}))
        character = add_rows(character, table, [row])
        return put(character, (*table, character.conditions[-1].id), row), row.id
    return put(character, (*table, row.id), row), row.id


def without_condition(character: C, row_id: str) -> C:
    """The character with that condition ended; unchanged if it has ended already."""
    table = (_table_key(type(character)),)
    row = next((row for row in character.conditions if row.id == row_id), None)
    if kept := row and row.ended():
        return put(character, (*table, row_id), kept)
    return remove_rows(character, table, [row_id]) if row else character


class Running(NamedTuple):
    """A condition that is on, or something else that wears off."""

    name: str
    left: Duration | None
    source: Condition | Countdown

    def __str__(self) -> str:
        return f"{self.name} ({self.left.roughly()})" if self.left else self.name

    def ended(self, character: C) -> C:
        if isinstance(self.source, Condition):
            return without_condition(character, self.source.id)
        for address, value in {self.source.minutes: Decimal(0), **self.source.at_end}.items():
            character = put(character, address, value)
        return character

    def shortened(self, character: C, left: Duration) -> C:
        if isinstance(self.source, Condition):
            address = _table_key(type(character)), self.source.id, "time_left"
            return put(character, address, str(left))
        assert self.left
        # The field holds the minutes without any modifier on them.
        seconds = round(get(character, self.source.minutes) * MINUTE)
        seconds = max(seconds - self.left.seconds + left.seconds, 0)
        return put(character, self.source.minutes, to_decimal(Fraction(seconds, MINUTE), 4))


def running(sheet: Sheet[Any]) -> Iterator[Running]:
    character: Character = sheet.character
    for row in character.conditions:
        if row.is_on:
            yield Running(title_of(row), read_duration(row.time_left) or None, row)
    for countdown in character.countdowns():
        seconds = half_up(sheet.ledger.entered[countdown.minutes].number * MINUTE)
        yield Running(countdown.name, Duration(seconds=max(seconds, 0)), countdown)


def after_time(sheet: Sheet[C], passed: Duration) -> tuple[C, list[str]]:
    """The character once that time has passed, and the names of what has ended."""
    character, ended = sheet.character, []
    for each in running(sheet):
        if each.left is None:
            continue
        if left := each.left.less(passed, character.round_seconds):
            character = each.shortened(character, left)
        else:
            character = each.ended(character)
            ended.append(each.name)
    return character, ended


def worn_off(names: list[str]) -> str:
    """A sentence to follow another, or nothing."""
    return f" Worn off: {', '.join(names)}." if names else ""


class ConditionName(Text):
    """Offers the conditions on the sheet, in the library and in the book."""

    def entries(self, sheet: Sheet[Any]) -> list[Row]:
        table, _ = table_at(sheet.character, (key := _table_key(type(sheet.character)),))
        return [*sheet.character.conditions, *sheet.library.offered(key), *table.catalogue()]

    def bound(self, sheet: Any) -> Text:
        names = (row.name for row in self.entries(sheet))
        return Text(self.label, suggest=dict.fromkeys(filter(None, names)), help=self.help)


_LASTS = DurationText(
    "Lasts", help="3 for three rounds, 10 min or 2 h. Empty for its usual time, if it has one."
)


def _usual_time(sheet: Sheet[Any], name: str) -> str:
    """How long the library, or else the game, says that a condition lasts."""
    table, _ = table_at(sheet.character, (key := _table_key(type(sheet.character)),))
    entry = sheet.library.named(key, name) or catalogue_entry(table, name)
    return entry.time_left if isinstance(entry, Condition) else ""


class PutOn(Action, frozen=True, kw_only=True):
    title = "Put on a condition"
    help = "It lasts some rounds (3), a time (10 min), or else its usual time, if it has one."

    name: Annotated[str, ConditionName("Condition")] = ""
    lasts: Annotated[str, _LASTS] = ""
    modifiers: Annotated[str, ModifierList("Modifiers")] = ""

    def apply(self, sheet: Sheet[Any], play: Play) -> Outcome:
        if not self.name:
            raise InputError("Type the condition’s name.")
        fields = self.row_fields(sheet)
        lasts = read_duration(self.lasts or _usual_time(sheet, self.name))
        character, row_id = with_condition(
            sheet.character, self.name, sheet.library, **lasts._asdict(), **fields
        )
        after = sheet.recalculated(character)
        address = _table_key(type(character)), row_id
        if self.modifiers and (fault := after.ledger.warnings.get((*address, "modifiers"))):
            raise InputError(fault[1])
        row: Condition = get(character, address)
        changes = [row.own_effect, ModifierList("").bound(after).format(row.modifiers)]
        begins = f"{row.name} for {lasts}" if lasts else f"{row.name} begins"
        return Outcome(character, f"{begins}: {', '.join(filter(None, changes))}".strip(": ") + ".")

    def row_fields(self, sheet: Sheet[Any]) -> dict[str, Any]:
        """What the form sets on the row, besides its name and time."""
        if not self.modifiers:
            return {}
        return {"modifiers": ModifierList("Modifiers").bound(sheet).parse(self.modifiers)}


def _removable(sheet: Sheet[Any]) -> dict[str, str]:
    """By name, so that one form serves several characters."""
    return {name_key(each.name): each.name for each in running(sheet)} | {EVERYTHING: "All of them"}


class TakeOff(Action, frozen=True, kw_only=True):
    title = "Take off a condition"

    condition: Annotated[str, Pick("Condition", _removable)] = ""

    def apply(self, sheet: Sheet[Any], play: Play) -> Outcome:
        character, names = sheet.character, []
        for each in running(sheet):
            if self.condition in (EVERYTHING, name_key(each.name)):
                character = each.ended(character)
                names.append(each.name)
        if not names:
            which = "no" if self.condition == EVERYTHING else "no such"
            raise InputError(f"{title_of(character)} has {which} condition.")
        return Outcome(character, f"{', '.join(names)} {'end' if names[1:] else 'ends'}.")


class PassTime(Action, frozen=True, kw_only=True):
    title = "Let time pass"
    help = "Whatever has a time left runs down. In a party’s fight, each round does this itself."

    time: Annotated[str, DurationText("Time", help="10 min, 2 h, or 3 for three rounds.")] = "1 min"

    def apply(self, sheet: Sheet[Any], play: Play) -> Outcome:
        if not (passed := read_duration(self.time)):
            raise InputError("Type the time that passes, such as 10 min.")
        character, ended = after_time(sheet, passed)
        return Outcome(character, f"{passed} passed.{worn_off(ended)}")
