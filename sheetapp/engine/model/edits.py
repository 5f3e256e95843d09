"""The player's edits, as pure functions from a character to a character."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from ...errors import InputError
from ..formulas.comparisons import QUOTES
from .campaign_rules import is_campaign_row
from .character import (
    MOST_HOUSE_RULES,
    MOST_ROWS,
    TOO_MANY_ROWS,
    C,
    Character,
    FormulaText,
    Overrides,
    ValueName,
)
from .entry_links import taken_from, updated
from .fields import DiceText, Field, Mention
from .library import NO_LIBRARY, Library
from .mentions import RenamedRow
from .modifier_lists import ModifierList, as_text, pairs_in
from .names import find_named, paths_in, row_of, row_paths, tidy_path, with_renamed_rows
from .records import (
    Address,
    Record,
    Row,
    Rows,
    declared_fields,
    dotted_tables,
    fields_holding,
    get,
    identified,
    put,
    relink,
    rewrite,
    table_at,
    tables_named,
    with_ids,
)


def set_value(character: C, address: Address, value: object, library: Library = NO_LIBRARY) -> C:
    """A row that is named as an entry of the library, or else of the book, is filled in."""
    changed = _within_limit(put(character, address, value).after_edit(character))
    if address[-1] != "name" or len(address) < 3:
        return changed
    before, row = get(character, address[:-1]), get(changed, address[:-1])
    row = _filled_from_entry(character, address[:-2], before, row, library)
    changed = _update_mentions(character, put(changed, address[:-1], row), address[:-1])
    return follow_rows(character, changed)


def updated_from_library(character: C, table: Address, newer: Iterable[tuple[Row, Row]]) -> C:
    """Each row of the table with what has changed in its entry, a new name included."""
    for row, entry in newer:
        at = *table, row.id
        changed = put(character, at, updated(get(character, at), entry, character))
        character = follow_rows(character, _update_mentions(character, changed, at))
    return character


def _within_limit(character: C) -> C:
    if len(character.overrides) > MOST_HOUSE_RULES:
        raise InputError(f"A character holds {MOST_HOUSE_RULES} house rules at most.")
    return character


def _update_mentions(before: C, after: C, row: Address) -> C:
    """Each `Mention` and text in quotes follows a renamed row, unless another has the old name."""
    key, old, new = row[-2], get(before, row).name, get(after, row).name
    if old == new or not (old and new):
        return after
    is_mentioned = (key,) in tables_named(type(before), Mention)
    if not (is_mentioned or after.overrides or _holds_formula(after, QUOTES)):
        return after
    tables = {at[:-1] for at in named_rows(before)}
    if any(each.name == old for at in tables if at[-1] == key for each in get(after, at)):
        return after
    return RenamedRow(row, old, new, {at[-1] for at in tables}).followed_in(after)


def catalogue_entry(table: Rows, name: str) -> Row | None:
    return find_named(table.catalogue(), name)


def _filled_from_entry(
    character: Character, address: Address, before: Row, row: Row, library: Library
) -> Row:
    """The row of the table there, filled in from the entry of its name. What was typed is kept."""
    (table, _), key = table_at(character, address), address[-1]

    def taken(in_library: Row | None, name: str) -> Row | None:
        return taken_from(in_library, character) if in_library else catalogue_entry(table, name)

    entry = taken(library.named(key, row.name), row.name)
    if entry is None or (before.library_entry and before.name == entry.name):
        return row
    untouched = taken(library.entry_of(key, before), before.name) or type(row)()
    filled = {
        declared.attribute: getattr(entry, declared.attribute)
        for declared in declared_fields(type(row)).values()
        if getattr(row, declared.attribute) == getattr(untouched, declared.attribute)
    }
    return replace(row, **filled | {"name": entry.name, "library_entry": entry.library_entry})


def add_rows(character: C, table: Address, rows: Iterable[Row], after: str | None = None) -> C:
    """Add rows, with new ids, after the row of that id or at the end."""
    field, _ = table_at(character, table)
    old: tuple[Row, ...] = get(character, table)
    new = with_ids([*old, *(identified(replace(row, id="")) for row in rows)])[len(old) :]
    field.check_count(len(old) + len(new))
    at = len(old) if after is None else [row.id for row in old].index(after) + 1
    at = max(at, len(field.standard))
    grown = put(character, table, (*old[:at], *new, *old[at:]))
    if _row_count(grown) - len(grown.journal) > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    # A row can take another's name in formulas only by coming before it.
    return follow_rows(character, grown) if at < len(old) else grown


def _row_count(record: Record) -> int:
    count = 0
    for key in dotted_tables(type(record)):
        rows = get(record, key)
        count += len(rows)
        if rows and dotted_tables(type(rows[0])):
            count += sum(map(_row_count, rows))
    return count


def put_rows(
    character: C, table: Address, rows: Sequence[Row], after: str | None
) -> tuple[C, list[str]]:
    """The character with the rows in it, and their ids. Standard rows are replaced."""
    standard, changed = table_at(character, table)[0].standard, character
    for row in (row for row in rows if row.id in standard):
        changed = put(changed, (*table, row.id), row)
    new = [row for row in rows if row.id not in standard]
    changed = add_rows(follow_rows(character, changed), table, new, after)
    old_ids = {row.id for row in get(character, table)}
    new_ids = (row.id for row in get(changed, table) if row.id not in old_ids)
    return changed, [row.id if row.id in standard else next(new_ids) for row in rows]


def put_copies(
    character: C, table: Address, rows: Mapping[str, Row], rules: dict[str, str], after: str | None
) -> C:
    """Put in rows, given by the paths that they had, with those of `rules` that were on them.

    A formula in a copy that named a copied row names its copy.
    """
    changed, ids = put_rows(character, table, list(rows.values()), after)
    was, now = paths_in(character, table), paths_in(changed, table)
    copies = {path: now[row_id] for path, row_id in zip(rows, ids, strict=True)}
    renamed = {path: now[row_id] for row_id, path in was.items()} | copies
    originals = dict(zip(ids, rows.values(), strict=True))
    follow = partial(_following, renamed)
    placed = (
        replace(rewrite(identified(originals[row.id]), follow), id=row.id)
        if row.id in originals
        else row
        for row in get(changed, table)
    )
    replaced = dict.fromkeys(copies.values())
    kept = {path: rule for path, rule in changed.overrides.items() if not row_of(path, replaced)}
    added = follow(Overrides(""), {p: rule for p, rule in rules.items() if row_of(p, rows)})
    return _within_limit(replace(put(changed, table, tuple(placed)), overrides=kept | added))


def with_house_rules(character: C, rules: dict[str, str], renamed: Mapping[str, str]) -> C:
    """Add house rules that were written for rows with other paths."""
    added = _following(renamed, Overrides(""), rules)
    return _within_limit(replace(character, overrides=character.overrides | added))


def remove_rows(character: C, table: Address, row_ids: Collection[str]) -> C:
    field, _ = table_at(character, table)
    kept = tuple(row for row in get(character, table) if row.id not in row_ids)
    if field.standard.keys() & row_ids:
        raise InputError(f"The book's own {field.label.lower()} cannot be deleted.")
    _refuse_campaign_rows(row_ids)
    if len(kept) < field.least:
        raise InputError(f"The last {field.noun} cannot be deleted.")
    unlinked = relink(put(character, table, kept), table, dict.fromkeys(row_ids, ""))
    return follow_rows(character, unlinked)


def swap_rows(character: C, table: Address, first: str, second: str) -> C:
    field, _ = table_at(character, table)
    if field.standard.keys() & {first, second}:
        raise InputError(f"The book's own {field.label.lower()} keep their order.")
    _refuse_campaign_rows([first, second])
    rows = {row.id: row for row in get(character, table)}
    other = {first: second, second: first}
    order = [other.get(row_id, row_id) for row_id in rows]
    if order[0] != (was_first := next(iter(rows))):
        # An empty link stands for the first row, and must go on meaning the same one.
        character = relink(character, table, {"": was_first})
    swapped = put(character, table, tuple(rows[row_id] for row_id in order))
    return follow_rows(character, swapped)


def _refuse_campaign_rows(row_ids: Iterable[str]) -> None:
    if any(map(is_campaign_row, row_ids)):
        raise InputError("That row is the campaign's. Duplicate it to have your own in its place.")


def named_rows(character: Character) -> dict[Address, str]:
    """The rows that formulas can name: all but the journal's, which can be very many."""
    return dict(row_paths(replace(character, journal=())))


def _holds_formula(record: Record, signs: str = ".") -> bool:
    """Whether any formula or dice in the record or its rows has a sign that could name a row."""
    for declared in fields_holding(type(record), FormulaText | DiceText | ModifierList):
        value = getattr(record, declared.attribute)
        inner = value if isinstance(declared.field, Rows) else [value]
        if declared.inner and any(_holds_formula(each, signs) for each in inner):
            return True
        if not declared.inner and any(sign in value for sign in signs):
            return True
    return False


def _same_rows(before: Record, after: Record) -> bool:
    """Whether every table, however deep, has the same rows in order, under the same names."""
    for key in dotted_tables(type(after)) if before is not after else ():
        old, new = get(before, key), get(after, key)
        if old is not new and not (
            [(row.id, row.name) for row in old] == [(row.id, row.name) for row in new]
            and all(map(_same_rows, old, new))
        ):
            return False
    return True


def follow_rows(before: C, after: C) -> C:
    """Update the paths in house rules and formulas after rows are renamed, moved or deleted."""
    if _same_rows(before, after) or not (
        after.overrides or after.modifiers or _holds_formula(after)
    ):
        return after
    now = named_rows(after)
    new_paths = {path: now.get(address) for address, path in named_rows(before).items()}
    if all(old == new for old, new in new_paths.items()):
        return after
    # A formula that named a deleted row must not start to read another row of the same name.
    taken = set(now.values())
    renamed = {
        old: new or (f"{old}_deleted" if old in taken else old) for old, new in new_paths.items()
    }

    rows = ((path, row_of(path, new_paths)) for path in after.overrides)
    kept = {path: after.overrides[path] for path, row in rows if not row or new_paths[row]}
    return rewrite(replace(after, overrides=kept), partial(_following, renamed))


def _following(renamed: Mapping[str, str], field: Field, value: Any) -> Any:
    """A field's value, with the new paths of renamed rows in place of the old."""
    if isinstance(field, Overrides):
        return {
            with_renamed_rows(path, renamed): _following(renamed, field.entry, rule)
            for path, rule in value.items()
        }
    if value and isinstance(field, ModifierList):
        target, amount = partial(_following, renamed, ValueName("")), Overrides.entry
        pairs = ((target(to), _following(renamed, amount, by)) for to, by in pairs_in(value))
        return field.read(as_text(pairs))
    if not value or not isinstance(field, FormulaText | ValueName | DiceText):
        return value
    old = tidy_path(value) if isinstance(field, ValueName) else value
    new = with_renamed_rows(old, renamed)
    # Reading it refuses a formula that has grown too long for its file to open again.
    return value if new == old else field.read(new)
