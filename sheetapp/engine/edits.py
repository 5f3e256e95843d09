"""The player's edits, as pure functions from a character to a character."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from ..errors import InputError
from ..numbers import ascii_signs, plain, read_number
from .cells import Cell
from .character import (
    MOST_HOUSE_RULES,
    MOST_ROWS,
    TOO_MANY_ROWS,
    Character,
    FormulaText,
    Overrides,
    ValueName,
)
from .fields import Counter, Field, Link
from .names import identifier, respell, row_of, row_paths, tidy_path
from .records import Address, Row, Rows, get, identified, members, put, rewrite, table_at, with_ids
from .sheet import C, Sheet

_BARE_NUMBER = re.compile(r"[\s=]*[0-9]+([.,][0-9]+)?\s*")


def read_typed(sheet: Sheet[Any], cell: Cell, text: str) -> object:
    """What typing this in the cell would store. Raises `InputError`."""
    assert cell.field
    if cell.field is Overrides.entry and cell.text.endswith("%") and _BARE_NUMBER.fullmatch(text):
        text += "%"
    if not (cell.gauge or isinstance(cell.field, Counter)) or not text.strip():
        return cell.field.bound(sheet).parse(text)
    number = read_number(text.partition("/")[0] if cell.gauge else text, whole=True)
    relative = ascii_signs(text).lstrip()[0] in "+-"
    if not cell.gauge:
        return cell.field.read(cell.stored + number if relative else number)
    full = max(math.ceil(cell.gauge[1]), 0)
    if relative:
        return cell.field.read(min(max(min(cell.stored, full) - number, 0), full))
    if number > full:
        raise InputError(f"{cell.label} holds {plain(full)} at most.")
    return cell.field.read(full - number)


def set_value(character: C, address: Address, value: object) -> C:
    changed = put(character, address, value)
    if len(changed.overrides) > MOST_HOUSE_RULES:
        raise InputError(f"A character holds {MOST_HOUSE_RULES} house rules at most.")
    if address[-1] != "name" or len(address) < 3:
        return changed
    table, _ = table_at(character, address[:-2])
    row = _filled_from_catalogue(table, get(character, address[:-1]), get(changed, address[:-1]))
    return follow_rows(character, put(changed, address[:-1], row))


def catalogue_entry(table: Rows, name: str) -> Row | None:
    wanted = identifier(name)
    return next((entry for entry in table.catalogue() if identifier(entry.name) == wanted), None)


def _filled_from_catalogue(table: Rows, before: Row, row: Row) -> Row:
    """The row with its entry's numbers, except where the player has put in their own."""
    entry = catalogue_entry(table, row.name)
    if entry is None:
        return row
    untouched = catalogue_entry(table, before.name) or type(row)()
    filled = {
        member.attribute: getattr(entry, member.attribute)
        for member in members(type(row)).values()
        if getattr(row, member.attribute) == getattr(untouched, member.attribute)
    }
    return replace(row, **filled | {"name": entry.name})


def add_rows(character: C, table: Address, rows: Iterable[Row], after: str | None = None) -> C:
    """Add rows, with new ids, after the row of that id or at the end."""
    field, _ = table_at(character, table)
    old: tuple[Row, ...] = get(character, table)
    new = with_ids([*old, *(identified(replace(row, id="")) for row in rows)])[len(old) :]
    if len(old) + len(new) > field.most:
        raise InputError(f"{field.label} holds {field.most:,} rows at most.")
    at = len(old) if after is None else [row.id for row in old].index(after) + 1
    at = max(at, len(field.standard))
    grown = put(character, table, (*old[:at], *new, *old[at:]))
    if sum(1 for _ in _named_rows(grown)) > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    return follow_rows(character, grown)


def remove_rows(character: C, table: Address, row_ids: Collection[str]) -> C:
    field, _ = table_at(character, table)
    kept = tuple(row for row in get(character, table) if row.id not in row_ids)
    if field.standard.keys() & row_ids:
        raise InputError(f"The book's own {field.label.lower()} cannot be deleted.")
    if len(kept) < field.least:
        raise InputError(f"The last {field.noun} cannot be deleted.")

    def unlink(link: Field, value: Any) -> Any:
        return (
            "" if isinstance(link, Link) and (link.table,) == table and value in row_ids else value
        )

    return follow_rows(character, rewrite(put(character, table, kept), unlink))


def swap_rows(character: C, table: Address, first: str, second: str) -> C:
    field, _ = table_at(character, table)
    if field.standard.keys() & {first, second}:
        raise InputError(f"The book's own {field.label.lower()} keep their order.")
    rows = {row.id: row for row in get(character, table)}
    other = {first: second, second: first}
    return follow_rows(character, put(character, table, tuple(rows[other.get(i, i)] for i in rows)))


def _named_rows(character: Character) -> Iterator[tuple[Address, str]]:
    """The rows that formulas can name: all but the journal's, which can be very many."""
    return row_paths(replace(character, journal=()))


def follow_rows(before: C, after: C) -> C:
    """Keep house rules with their rows when rows are renamed, moved or deleted."""
    if not (after.overrides or after.modifiers or after.own_values or after.trackers):
        return after
    now = dict(_named_rows(after))
    fates = {path: now.get(address) for address, path in _named_rows(before)}
    if all(old == new for old, new in fates.items()):
        return after
    # What named a deleted row must not pass to the namesake that now has its path.
    taken = set(now.values())
    renamed = {
        old: new or (f"{old}_deleted" if old in taken else old) for old, new in fates.items()
    }

    def survives(path: str) -> bool:
        row = row_of(path, fates)
        return row is None or fates[row] is not None

    def follow(field: Field, value: Any) -> Any:
        if isinstance(field, Overrides):
            kept = filter(survives, value)
            return {respell(path, renamed): follow(field.entry, value[path]) for path in kept}
        if not value or not isinstance(field, FormulaText | ValueName):
            return value
        old = tidy_path(value) if isinstance(field, ValueName) else value
        new = respell(old, renamed)
        # Reading it refuses a formula that has grown too long for its file to open again.
        return value if new == old else field.read(new)

    return rewrite(after, follow)
