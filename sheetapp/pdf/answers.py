"""Putting what was typed into a PDF's fields into its character, as if typed in the window."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_lowercase
from typing import Any

from ..engine import Counter, Pick, Scope, Sheet
from ..engine.cells import Cell, cell_at, field_of
from ..engine.edits import add_rows, read_typed, set_value
from ..engine.places import places
from ..engine.records import Address, Record, Row, Rows, get, member_at
from ..errors import InputError, quoted
from ..numbers import ascii_signs, read_number
from ..storage.charsheet import Saved
from .manifest import NEW_ROW, Slot

Answer = tuple[Slot, str]

_NOWHERE = "The sheet has no such place."


def answered(saved: Saved, answers: Sequence[Answer]) -> tuple[Saved, list[str]]:
    """The character with the answers in it, and a notice for each that could not be used."""
    form = _Form(saved)
    # A name comes first, as a catalogue fills in its row; then what needs the rest of the sheet.
    later = []
    for slot, text in sorted(answers, key=lambda answer: answer[0].key != "name"):
        with form.reading(slot, text):
            if (text.strip() or slot.printed) and not form.enter(slot, text):
                later.append((slot, text))
    for slot, text in sorted(later, key=lambda answer: form.turn(answer[0])):
        with form.reading(slot, text):
            form.enter_on_sheet(slot, text)
    return Saved(saved.game, form.character), form.notices


class _Form:
    def __init__(self, saved: Saved) -> None:
        self.game, self.character = saved
        self.notices: list[str] = []
        self._new_rows: dict[Address, Address] = {}
        self._sheet: Sheet[Any] | None = None

    @contextmanager
    def reading(self, slot: Slot, text: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.notices.append(f"{quoted(text)} in {quoted(slot.label)} was not read. {error}")

    def enter(self, slot: Slot, text: str) -> bool:
        """Store a value that can be read without the sheet. False if this is not one."""
        row = self._row(slot.row)
        field = field_of(type(self._record(row)), slot.key)
        if slot.role in ("left", "worked") or field is None or isinstance(field, Pick):
            return False
        if isinstance(field, Counter) and slot.printed:
            return False
        address = (*row, *slot.key.split("."))
        if slot.role == "more":
            text = "\n".join(filter(None, [str(get(self.character, address)), text]))
        if isinstance(field, Rows) or address in (("overrides",), ("portrait",)):
            raise InputError(_NOWHERE)
        self.character = set_value(self.character, address, field.parse(text))
        return True

    def turn(self, slot: Slot) -> int:
        """A pool's size comes before what is left of it, and sums are checked last of all."""
        if slot.role != "worked":
            return int(slot.role == "left")
        scope = self._derived().scope_at(self._row(slot.row))
        value = scope.find(slot.key) if scope else None
        return 0 if value and value.origin == "asked" else 2

    def enter_on_sheet(self, slot: Slot, text: str) -> None:
        sheet, scope = self._derived(), self._scope(self._row(slot.row))
        cell = cell_at(sheet, scope, slot.key)
        if slot.role == "left":
            cell = _tracker(sheet, cell.address)
        if self.turn(slot) == 2:
            if not _agrees(text, cell):
                found = f"the rules make it {cell.text or 'nothing'}"
                self.notices.append(f"{quoted(slot.label)} was given as {quoted(text)}; {found}.")
        elif cell.field:
            self.character = set_value(self.character, cell.address, read_typed(sheet, cell, text))
        else:
            raise InputError(_NOWHERE)

    def _derived(self) -> Sheet[Any]:
        if self._sheet is None or self._sheet.character is not self.character:
            self._sheet = self.game.sheet(self.character)
        return self._sheet

    def _record(self, row: Address) -> Record:
        try:
            record = get(self.character, row)
        except (KeyError, TypeError):
            record = None
        if not isinstance(record, Row if row else Record):
            raise InputError(_NOWHERE)
        return record

    def _scope(self, row: Address) -> Scope[Any]:
        if len(row) % 2 or not (scope := self._derived().scope_at(row)):
            raise InputError(_NOWHERE)
        return scope

    def _row(self, row: Address) -> Address:
        """The row's address. A spare row is added when it is first written in."""
        if len(row) < 2 or not row[-1].startswith(NEW_ROW):
            return row
        if row not in self._new_rows:
            member = member_at(type(self._record(row[:-2])), row[-2])
            if not (member and member.inner and isinstance(member.field, Rows)):
                raise InputError(_NOWHERE)
            self.character = add_rows(self.character, row[:-1], [member.inner()])
            self._new_rows[row] = (*row[:-1], get(self.character, row[:-1])[-1].id)
        return self._new_rows[row]


def _tracker(sheet: Sheet[Any], address: Address) -> Cell:
    for place in places(sheet):
        if place.cell.gauge and place.cell.address == address:
            return place.cell
    raise InputError("It has no maximum to count down from.")


def _agrees(text: str, cell: Cell) -> bool:
    """Whether a player's own sum is the sheet's, however it is spelt."""
    typed, shown = ("".join(ascii_signs(t).casefold().split()) for t in (text, cell.text))
    try:
        return read_number(typed) == read_number(shown.rstrip(ascii_lowercase))
    except InputError:
        return typed == shown
