"""Rows as a spreadsheet copies and pastes them: tab-separated text."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from .engine import Character, Row, Scope, Sheet, Show, Table, Tracker
from .engine.cells import Cell, field_of
from .engine.edits import add_rows, catalogue_entry, follow_rows
from .engine.names import identifier
from .engine.records import get, put
from .errors import InputError

LONGEST_PASTE = 1_000_000

_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_READ_AS_FORMULA = ("=", "+", "-", "@", "'")


def copied(lines: Sequence[Sequence[Cell]], headings: Sequence[str] = ()) -> str:
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerows([headings] if headings else [])
    writer.writerows([_guarded(cell.text) for cell in line] for line in lines)
    return text.getvalue()


def copied_rows(sheet: Sheet[Any], scope: Scope[Any], table: Table, rows: Sequence[int]) -> str:
    """Whole rows, their details too, under a line of headings."""
    columns, scopes = _columns(table), table.rows(scope)
    headings = [column.heading(table.declaration(scope)[1]) for column in columns]
    lines = [[column.cell(sheet, scopes[row]) for column in columns] for row in rows]
    return copied(lines, headings)


def read_pasted(text: str) -> list[list[str]]:
    if len(text) > LONGEST_PASTE:
        raise InputError(f"A paste holds {LONGEST_PASTE:,} characters at most.")
    try:
        lines = list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), "excel-tab"))
    except csv.Error as error:
        raise InputError(f"The pasted text is not a table: {error}.") from None
    return [[_unguarded(word) for word in line] for line in lines if "".join(line).strip()]


def paste_rows(
    sheet: Sheet[Any], scope: Scope[Any], table: Table, lines: list[list[str]]
) -> Character:
    """Add the lines as rows, by their headings if they have any. The book's own rows are updated.

    Worked-out columns are passed over. Raises `InputError`, and then nothing is pasted.
    """
    field, row_type = table.declaration(scope)
    address = (*scope.address, table.key)
    columns, first_line = _columns(table), 1
    by_heading = {identifier(column.key): column for column in columns}
    by_heading |= {identifier(column.heading(row_type)): column for column in reversed(columns)}
    named = [by_heading.get(identifier(word)) for word in lines[0]]
    order: Sequence[Show | None] = columns
    if 2 * sum(map(bool, named)) > sum(map(bool, lines[0])):
        order, lines, first_line = named, lines[1:], 2
    field.check_count(len(lines))

    character, added = sheet.character, []
    standard = {identifier(row.name): row.id for row in field.standard.values()}
    for number, line in enumerate(lines, start=first_line):
        if any(word.strip() and (n >= len(order) or not order[n]) for n, word in enumerate(line)):
            raise InputError(f"Line {number} has a column that {field.label} lacks.")
        pairs = zip(order, line, strict=False)
        words = {c.key: word for c, word in pairs if c and not isinstance(c, Tracker)}
        name = words.get("name", "")
        if row_id := standard.get(identifier(name)):
            words = {key: word for key, word in words.items() if key not in field.locked}
            row = _filled(sheet, get(character, (*address, row_id)), words, number)
            character = put(character, (*address, row_id), row)
        else:
            added.append(_filled(sheet, catalogue_entry(field, name) or row_type(), words, number))
    pasted: Character = add_rows(follow_rows(sheet.character, character), address, added)
    return pasted


def _filled(sheet: Sheet[Any], row: Row, words: dict[str, str], line_number: int) -> Row:
    for key, word in words.items():
        if word.strip() and (field := field_of(type(row), key)):
            try:
                row = put(row, key, field.bound(sheet).parse(word))
            except InputError as error:
                raise InputError(f"Line {line_number}: {error}") from None
    return row


def _columns(table: Table) -> list[Show]:
    return [*table.columns, *table.details.items]


def _guarded(text: str) -> str:
    """Numbers as a spreadsheet reads them, and text that it will not take for a formula."""
    plain = text.replace("−", "-").replace("\N{NO-BREAK SPACE}", " ")
    if _NUMBER.fullmatch(plain):
        return plain.removeprefix("+")
    return f"'{text}" if text.lstrip().startswith(_READ_AS_FORMULA) else text


def _unguarded(word: str) -> str:
    return word[1:] if word[:1] == "'" and word[1:].lstrip().startswith(_READ_AS_FORMULA) else word
