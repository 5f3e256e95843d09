"""What a character holds on each card, and what is left of the character without it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..engine import Card, Character, Grid, Report, Scope, Sheet, Show, Table, Tiles, Tracker
from ..engine.cells import field_of
from ..engine.edits import remove_rows
from ..engine.layout import Block, Fields, HouseRuleList
from ..engine.records import Address, get, put, table_at

Placed = tuple[Card, Scope[Any]]


class Held(NamedTuple):
    """What a field or a row holds, and what it would on a blank sheet."""

    value: object
    blank: object

    @property
    def filled(self) -> bool:
        return self.value != self.blank


Holdings = dict[Address, Held]
_NO_ROW = object()


def shown_with(sheet: Sheet[Any], printed: Iterable[Placed]) -> Holdings:
    return held_on(sheet, [(Card("", sheet.game.pools, sheet.game.vitals), sheet), *printed])


def held_on(sheet: Sheet[Any], placed: Iterable[Placed]) -> Holdings:
    holdings: Holdings = {}
    for card, scope in placed:
        for block in card.blocks:
            if isinstance(block, HouseRuleList):
                holdings |= house_rules_at(
                    sheet, (row[1].address[1] for row in block.cells(sheet, scope))
                )
                continue
            for holder in block.rows(scope) if isinstance(block, Report) else [scope]:
                holdings |= _held_in(sheet, holder, _items(block))
        holdings |= _held_in(sheet, scope, [Show("name")] if card.each else [])
    return holdings


def _held_in(sheet: Sheet[Any], scope: Scope[Any], items: Iterable[Show]) -> Holdings:
    holdings: Holdings = {}
    standard = None
    if scope.address:
        table, _ = table_at(sheet.character, scope.address[:-1])
        standard = table.standard.get(scope.address[-1])
        holdings[scope.address] = Held(scope.record, standard or _NO_ROW)
    blank = standard or type(scope.record)()
    for key in (key for item in items for key in _keys(item)):
        if field_of(type(blank), key):
            steps = tuple(key.split("."))
            holdings[scope.address + steps] = Held(get(scope.record, steps), get(blank, steps))
        else:
            holdings |= house_rules_at(sheet, [scope.path + key])
    return holdings


def _keys(item: Show) -> tuple[str, ...]:
    return (item.key, item.full, item.lost) if isinstance(item, Tracker) else (item.key,)


def _items(block: Block) -> Sequence[Show]:
    if isinstance(block, Table):
        return (*block.columns, *block.details.items)
    if isinstance(block, Report):
        return block.columns
    if isinstance(block, Tiles):
        return [item for tile in block.tiles for item in tile]
    if isinstance(block, Grid):
        return [item for row in block.rows.values() for item in row]
    return block.items if isinstance(block, Fields) else ()


def house_rules_at(sheet: Sheet[Any], paths: Iterable[str]) -> Holdings:
    rules = sheet.character.overrides
    return {("overrides", path): Held(rules.get(path, ""), "") for path in paths}


def without(sheet: Sheet[Any], hidden: Holdings) -> Character:
    character: Character = sheet.character
    rows = {address for address, held in hidden.items() if held.blank is _NO_ROW}
    gone: dict[Address, list[str]] = defaultdict(list)
    for address, held in hidden.items():
        if any(address[:length] in rows for length in range(2, len(address), 2)):
            continue
        if address in rows:
            gone[address[:-1]].append(address[-1])
        elif held.filled:
            character = put(character, address, held.blank)
    for table, row_ids in gone.items():
        field, row_type = table_at(character, table)
        must_stay = max(field.least - len(get(character, table)) + len(row_ids), 0)
        for row_id in row_ids[:must_stay]:
            fresh = get(sheet.game.blank(), table[:1])[0] if len(table) == 1 else row_type()
            character = put(character, (*table, row_id), replace(fresh, id=row_id))
        character = remove_rows(character, table, set(row_ids[must_stay:]))
    return character


def with_bare_results(sheet: Sheet[Any], character: Character) -> Character:
    """House rules whose results print, though their formulas do not, go as those numbers."""
    results = {
        path: formula if value.origin == "asked" else str(value.house_rule.number)
        for path, formula in character.overrides.items()
        if (value := sheet.ledger.names.get(path)) and value.house_rule
    }
    return replace(character, overrides=results)
