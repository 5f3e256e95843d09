"""A campaign's library: rows of its own making, for any table of its game."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple, cast

from msgspec import Struct, defstruct
from msgspec.structs import replace

from ...errors import InputError
from .character import MOST_ROWS, C, Character
from .entry_links import link_id, link_to, updated, with_linked_names
from .entry_mentions import RowName, refers_to, with_row_renamed
from .fields import Field, Flag, Link, Mention, Pick
from .names import identifier
from .records import (
    Record,
    Row,
    Rows,
    RowT,
    declared_fields,
    per_type,
    rewrite,
)

MOST_ENTRIES = MOST_ROWS
TOO_MANY_ENTRIES = f"A library holds {MOST_ENTRIES:,} rows in all."
_NO_ENTRIES = "journal", "leftovers"
"""Tables that only record what has happened to one character."""
SECRET = Flag("Secret", help="Share with Players leaves it out.")


class LibraryTable(NamedTuple):
    field: Rows
    row_type: type[Row]
    entry_type: type[Row]
    """The row's type, with a `secret` flag, and names in place of links."""

    def entry_from(self, row: Row, character: Character, **own: Any) -> Row:
        """One of the character's rows, without what means something only there."""
        row = _forgetting_entries(with_linked_names(row, character))
        return self.entry_type(**_fields_of(row, self.row_type) | own)


@per_type
def library_tables(record_type: type[Record]) -> Mapping[str, LibraryTable]:
    """Every table of a character, however deep, by its own key. The game's own come first."""
    found: dict[str, LibraryTable] = {}
    common = declared_fields(Character)
    for key, declared in sorted(declared_fields(record_type).items(), key=lambda p: p[0] in common):
        if isinstance(declared.field, Rows) and declared.inner and key not in _NO_ENTRIES:
            label, noun, book = declared.field.label, declared.field.noun, declared.field.catalogue
            own = Rows(label, noun, catalogue=book, most=MOST_ENTRIES)
            found.setdefault(key, LibraryTable(own, declared.inner, _entry_type(declared.inner)))
        if declared.inner:
            found |= {k: t for k, t in library_tables(declared.inner).items() if k not in found}
    return found


@per_type
def _entry_type(row_type: type[Row]) -> type[Row]:
    flag = "secret", Annotated[bool, SECRET], False
    names = [
        (each.attribute, cast(Any, Annotated)[str, RowName(field)], "")
        for each in declared_fields(row_type).values()
        if (isinstance(field := each.field, Link) and not field.personal)
        or (isinstance(field, Mention) and isinstance(field, Pick))
    ]
    made = defstruct(
        f"{row_type.__name__}Entry",
        [cast(Any, flag), *names],
        bases=(row_type,),
        module=row_type.__module__,
        frozen=True,
        kw_only=True,
    )
    return cast(type[Row], made)


def is_secret(entry: Row) -> bool:
    return bool(getattr(entry, "secret", False))


def as_row(entry: Row) -> Row:
    """An entry as the type of row that a character holds. Its links are still names."""
    row_type: type[Row] = type(entry).__bases__[0]
    return row_type(**_fields_of(entry, row_type))


def _fields_of(row: Row, row_type: type[Row]) -> dict[str, Any]:
    """The row may be of a subclass that has more."""
    return {key: getattr(row, key) for key in row_type.__struct_fields__}


def new_id() -> str:
    """Characters that are not open keep such an id, so it must never come to mean another row."""
    return os.urandom(8).hex()


def with_lasting_ids(rows: Sequence[RowT], earlier: Sequence[Row]) -> tuple[RowT, ...]:
    known = {row.id for row in earlier}
    return tuple(row if row.id in known else replace(row, id=new_id()) for row in rows)


class Library(Struct, frozen=True, dict=True):
    tables: Mapping[str, tuple[Row, ...]] = {}
    """The entries by their table's key. No table is empty."""

    def entries(self, key: str) -> tuple[Row, ...]:
        return self.tables.get(key, ())

    def named(self, key: str, name: str) -> Row | None:
        """The first entry of that name as a row, whatever its capitals and punctuation."""
        entry = self._by_name.get((key, identifier(name))) if name else None
        return entry and as_row(entry)

    def offered(self, key: str) -> list[Row]:
        """The entries that have been given a name."""
        return [entry for entry in self.entries(key) if entry.name]

    def entry_of(self, key: str, row: Row) -> Row | None:
        """The entry that the row was taken from, as it now is."""
        entry = row.library_entry and self._by_link.get((key, row.library_entry.id))
        return as_row(entry) if entry else None

    def newer_entry(self, key: str, row: Row, character: Character) -> Row | None:
        """The row's entry, or if that has gone one of its name, if it would change the row."""
        entry = row.library_entry and (self.entry_of(key, row) or self.named(key, row.name))
        if not entry or link_to(entry) == row.library_entry:
            return None
        changed = updated(row, entry, character)
        return entry if _forgetting_entries(changed) != _forgetting_entries(row) else None

    def with_entries(self, key: str, entries: Sequence[Row]) -> "Library":
        """Raises `InputError`."""
        tables = {k: rows for k, rows in {**self.tables, key: tuple(entries)}.items() if rows}
        if sum(1 for rows in tables.values() for row in rows for _ in _rows_in(row)) > MOST_ENTRIES:
            raise InputError(TOO_MANY_ENTRIES)
        return Library(tables)

    def with_rows(self, key: str, rows: Sequence[Row], character: Character) -> "Library":
        """With the character's rows added, each in place of any entry of its name."""
        table = library_tables(type(character))[key]
        entries = {entry.id: entry for entry in self.entries(key)}
        known = {identifier(entry.name): entry for entry in reversed(entries.values())}
        for row in rows:
            if not row.name:
                raise InputError(f"Name the {table.field.noun} first.")
            old = known.get(identifier(row.name))
            entry_id, secret = (old.id, is_secret(old)) if old else (new_id(), False)
            entry = table.entry_from(row, character, id=entry_id, secret=secret)
            known[identifier(row.name)] = entry
            entries[entry.id] = entry
        return self.with_entries(key, list(entries.values()))

    def with_mentions_renamed(self, key: str, old: str, new: str) -> "Library":
        """Entries that name or hold a renamed one follow it, unless another has the old name."""
        if not (old and new) or self.named(key, old):
            return self
        return Library(
            {
                table: tuple(with_row_renamed(entry, key, old, new) for entry in entries)
                for table, entries in self.tables.items()
            }
        )

    def giving_secrets_away(self) -> list[Row]:
        """The entries that are not marked secret, but hold or name one that is."""
        secrets = {
            key: [entry.name for entry in self.offered(key) if is_secret(entry)]
            for key in self.tables
        }
        public = (
            entry for key in self.tables for entry in self.offered(key) if not is_secret(entry)
        )
        return [entry for entry in public if refers_to(entry, secrets)]

    def without_secrets(self) -> "Library":
        telling = set(self.giving_secrets_away())
        tables = (
            (key, tuple(e for e in self.offered(key) if not (is_secret(e) or e in telling)))
            for key in self.tables
        )
        return Library({key: entries for key, entries in tables if entries})

    @cached_property
    def _by_link(self) -> dict[tuple[str, str], Row]:
        return {(key, link_id(e)): e for key, rows in self.tables.items() for e in rows}

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Row]:
        tables = self.tables.items()
        return {(key, identifier(e.name)): e for key, rows in tables for e in reversed(rows)}


NO_LIBRARY = Library()


def without_entries(character: C) -> C:
    """Its rows forget the library."""
    return rewrite(character, _forgetting)


def _forgetting(field: Field, value: Any) -> Any:
    if isinstance(field, Rows):
        return tuple(replace(r, library_entry=None) if r.library_entry else r for r in value)
    return value


def _forgetting_entries(row: Row) -> Row:
    return replace(rewrite(row, _forgetting), library_entry=None)


def _rows_in(row: Row) -> Iterator[Row]:
    yield row
    for attribute in _inner_tables(type(row)):
        for inner in getattr(row, attribute):
            yield from _rows_in(inner)


@per_type
def _inner_tables(row_type: type[Row]) -> list[str]:
    return [d.attribute for d in declared_fields(row_type).values() if isinstance(d.field, Rows)]
