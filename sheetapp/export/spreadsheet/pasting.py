"""Lines from a spreadsheet as new rows of a table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from ...engine import AnyScope, Character, GameSheet, Link, Row, Rows, Table, Tracker
from ...engine.model.character import FormulaText
from ...engine.model.edits import catalogue_entry, put_rows
from ...engine.model.entry_links import taken_from
from ...engine.model.fields import LONGEST_LINE, Field
from ...engine.model.library import NO_LIBRARY, Library
from ...engine.model.names import identifier
from ...engine.model.records import Address, declared_fields, get, put, table_at
from ...engine.typed_text import read_value
from ...errors import InputError, quoted
from ...numbers import counted
from .columns import HOUSE_RULES, Column, Headings, inner_tables
from .house_rules import with_rules_text
from .text import Lines, read_pasted
from .values import can_be_empty, cell_text, is_number, read_text

_MOST_TITLE_LINES = 10
_TOTAL = re.compile(r"\s*(grand |sub)?(totals?|sum):?\s*", re.IGNORECASE)
# In a sentence a space follows these, and in a number digits surround them.
_SEMICOLON = re.compile(r";\S|;\s*[0-9.,]+\s*(;|$)")
_COMMA = re.compile(r"\D,\S|,[^\d\s]")
_FIGURES = re.compile(r" +[0-9]+(\.[0-9]+)? *")

Words = dict[Column, str]


class Pasted(NamedTuple):
    character: Character
    left_out: Sequence[str]
    """A sentence on each thing that did not fit. The player decides whether to go on."""


class _Line(NamedTuple):
    number: int
    words: Words


def split_into_columns(sheet: GameSheet, scope: AnyScope, table: Table, text: str) -> Lines:
    """Text with no tabs may have semicolons or commas between its columns."""
    lines = read_pasted(text)
    if "\t" in text:
        return lines
    headings, written = Headings(sheet, scope, table), [w for (w,) in lines if w.strip()]
    listed = [_has_figures_in_place(headings, line) for line in written if "," in line]
    for separator, usual in (
        (";", any(map(_SEMICOLON.search, written))),
        (",", all(map(_COMMA.search, written)) or (any(listed) and all(listed))),
    ):
        tops = (line.split(separator) for line in written[:_MOST_TITLE_LINES])
        if usual or any(headings.count(top) > 1 for top in tops):
            return read_pasted(text, separator)
    return lines


def _has_figures_in_place(headings: Headings, line: str) -> bool:
    """Whether commas put a bare number in each column of numbers: `Arrows, 20`, not `Rope, 5 m`."""
    fields = [column.field for column in headings.columns if not column.inner]
    pairs = list(zip(fields, line.split(","), strict=False))[1:]
    words = [word for f, word in pairs if f and (f.numeric or isinstance(f, FormulaText))]
    return bool(words) and all(map(_FIGURES.fullmatch, words)) and not re.search(r"\d,\d", line)


def paste_rows(
    sheet: GameSheet,
    scope: AnyScope,
    table: Table,
    lines: Lines,
    after: str | None = None,
    library: Library = NO_LIBRARY,
) -> Pasted:
    """Add the lines as rows, by their headings if they have any. The book's own rows are updated.

    Worked-out columns are skipped. Raises `InputError`, and then nothing is pasted.
    """
    field, row_type = table.declaration(scope)
    address, headings = (*scope.address, table.key), Headings(sheet, scope, table)
    numbered = [(n, line) for n, line in enumerate(lines, start=1) if "".join(line).strip()]
    left_out: list[str] = []
    top = _index_of_headings(headings, [line for _, line in numbered[:_MOST_TITLE_LINES]])
    order, body = _order_and_body(headings, numbered, top, field, left_out)
    given = {column.key for column in order if column and not column.inner}
    fields = {column.key for column in headings.columns if column.field and not column.inner}
    reader = _RowReader(sheet, library, left_out, whole=top is not None and fields <= given)
    book = {identifier(row.name): row.id for row in field.standard.values()}
    rows: list[tuple[_Line, Row]] = []
    for line in _without_total(body, left_out):
        with at_line(line.number):
            if own := _part(line.words, ""):
                field.check_count(len(rows) + 1)
                if row_id := book.pop(identifier(_name(own)), None):
                    free = {c: word for c, word in own.items() if c.key not in field.locked}
                    row = reader.filled(get(sheet.character, (*address, row_id)), free)
                else:
                    row = reader.new_row(table.key, field, row_type, own)
                rows.append((line, row))
            for key in inner_tables(row_type):
                if inner := _part(line.words, key):
                    if not rows:
                        raise InputError(f"No {field.noun} comes before it.")
                    rows[-1] = rows[-1][0], reader.with_inner_row(rows[-1][1], key, inner)
    if not rows:
        raise InputError("There are no rows under the headings.")

    character, ids = put_rows(sheet.character, address, [row for _, row in rows], after)
    lines_by_id = {row_id: line for row_id, (line, _) in zip(ids, rows, strict=True)}
    pasted = sheet.recalculated(character)
    for added, line in _pasted_rows(pasted, address, lines_by_id):
        if text := line.words.get(HOUSE_RULES, "").strip():
            with at_line(line.number):
                character = with_rules_text(character, added, text)
    if character.overrides != pasted.character.overrides:
        pasted = sheet.recalculated(character)
    character = _with_pools(pasted, address, lines_by_id, left_out)
    return Pasted(character, list(dict.fromkeys(left_out)))


def missing_link_message(sheet: GameSheet, link: Link, name: str) -> str:
    """What to say of a link to a row that the character lacks."""
    noun = table_at(sheet.character, (link.table,))[0].noun
    return f"This character has no {noun} {quoted(name)}, so {quoted(link.label)} is not set."


class _RowReader:
    """`whole` says that every field has a column, so an empty cell clears the book's value."""

    def __init__(
        self, sheet: GameSheet, library: Library, left_out: list[str], *, whole: bool
    ) -> None:
        self._library = library
        self._sheet, self._left_out, self._whole = sheet, left_out, whole

    def new_row(self, key: str, table: Rows, row_type: type[Row], words: Words) -> Row:
        row = row_type()
        if entry := self._library.named(key, _name(words)):
            row = replace(taken_from(entry, self._sheet.character), id="")
        elif entry := catalogue_entry(table, _name(words)):
            attributes = (declared.attribute for declared in declared_fields(row_type).values())
            row = replace(row, **{name: getattr(entry, name) for name in attributes})
        return self.filled(row, words)

    def with_inner_row(self, row: Row, key: str, words: Words) -> Row:
        (table, row_type), old = table_at(row, (key,)), get(row, (key,))
        table.check_count(len(old) + 1)
        return put(row, key, (*old, self.new_row(key, table, row_type, words)))

    def filled(self, row: Row, words: Words) -> Row:
        for column, word in words.items():
            if (field := column.field) and (word.strip() or (self._whole and can_be_empty(field))):
                row = put(row, column.key, self._value(field, word))
        return row

    def _value(self, field: Field, word: str) -> object:
        try:
            return read_text(self._sheet, field, word)
        except InputError:
            if not isinstance(field, Link):
                raise
            self._left_out.append(missing_link_message(self._sheet, field, word))
            return ""


def _order_and_body(
    headings: Headings,
    lines: Sequence[tuple[int, list[str]]],
    top: int | None,
    table: Rows,
    left_out: list[str],
) -> tuple[Sequence[Column | None], list[_Line]]:
    """The column that each position in a line stands for, and the lines that are rows."""
    order: Sequence[Column | None] = [c for c in headings.columns if not c.inner]
    titles: list[str] = []
    if above := _count_titles(lines) if top is None else top:
        left_out.append(f"What is above the table ({counted(above, 'line')}) is left out.")
        lines = lines[above:]
    if top is not None:
        titles, lines = lines[0][1], lines[1:]
        order = headings.match(titles)
    elif all(len(line) == 1 for _, line in lines):
        order = [c for c in order if c and c.key == "name"] or order[:1]

    body = []
    for number, line in lines:
        body.append(_Line(number, {c: word for c, word in zip(order, line, strict=False) if c}))
        for index, word in enumerate(line):
            if not word.strip() or (index < len(order) and order[index]):
                continue
            if index >= len(titles) or not titles[index].strip():
                raise InputError(f"Line {number}: {table.label} has no column for {quoted(word)}.")
            left_out.append(f"{table.label} has no column {quoted(titles[index].strip())}.")
    return order, body


def _index_of_headings(headings: Headings, lines: Lines) -> int | None:
    """The first line, unless a later one names more columns and is under titles."""
    named = [headings.count(line) * headings.is_heading_line(line) for line in lines]
    if max(named, default=0) > 1:
        return named.index(max(named))
    return 0 if named and named[0] else None


def _count_titles(lines: Sequence[tuple[int, list[str]]]) -> int:
    """With no headings, titles are lone cells over full rows, set off by a gap or by a #."""
    lone = [not "".join(line[1:]).strip() for _, line in lines]
    count = sum(lone)
    if not 0 < count < len(lines) or any(lone[count:]):
        return 0
    gap = lines[count][0] > lines[count - 1][0] + 1
    return count if gap or all(line[0].startswith("#") for _, line in lines[:count]) else 0


def _without_total(lines: list[_Line], left_out: list[str]) -> list[_Line]:
    if len(lines) > 1 and _TOTAL.fullmatch(name := _name(last := lines[-1].words)):
        figures = [word for word in last.values() if word.strip() and word != name]
        if figures and all(map(is_number, figures)):
            left_out.append(f"Line {lines[-1].number} is a total, and is left out.")
            return lines[:-1]
    return lines


def _pasted_rows(
    sheet: GameSheet, table: Address, lines: Mapping[str, _Line]
) -> list[tuple[AnyScope, _Line]]:
    holder = sheet.scope_at(table[:-1])
    rows = holder.rows(table[-1]) if holder else ()
    return [(row, lines[row.record.id]) for row in rows if row.record.id in lines]


def _with_pools(
    sheet: GameSheet, table: Address, lines: Mapping[str, _Line], left_out: list[str]
) -> Character:
    """Set what is left of each pool, now that the rules have worked out how much it holds."""
    character: Character = sheet.character
    for row, line in _pasted_rows(sheet, table, lines):
        fields = {column.key for column in line.words}
        for column, word in line.words.items():
            if not (isinstance(column.show, Tracker) and word.strip()):
                continue
            cell = column.show.cell(sheet, row)
            if column.show.lost in fields:
                # How much is used holds for any character; what is left depends on this one.
                if word.strip() != cell_text(cell):
                    left_out.append(
                        f"{quoted(column.heading)} of {quoted(row.name)} comes to "
                        f"{cell.text or 'nothing'} from its other columns, not {quoted(word)}."
                    )
            elif cell.gauge:
                with at_line(line.number):
                    character = put(character, cell.address, read_value(sheet, cell, word))
            else:
                left_out.append(f"{quoted(column.heading)} does not apply to {quoted(row.name)}.")
    return character


def _part(words: Words, inner: str) -> Words:
    """The words for the row itself or for a row inside it, if the line has any."""
    part = {column: word for column, word in words.items() if column.inner == inner}
    return part if "".join(part.values()).strip() else {}


def _name(words: Words) -> str:
    """The row's name, cut to the limit: looking up a far longer one is slow."""
    names = (word[:LONGEST_LINE] for column, word in words.items() if column.key == "name")
    return next(names, "")


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Put the line's number in any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Line {number}: {error}") from None
