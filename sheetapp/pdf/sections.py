"""Which sections of a sheet print, and what is left of the character without the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ..engine import Card, Character, Grid, Report, Scope, Sheet, Show, Table, Tiles, Tracker
from ..engine.cells import field_of
from ..engine.edits import remove_rows
from ..engine.layout import Block, Fields, HouseRuleList, Writing
from ..engine.records import Address, get, members, put, table_at
from .options import Options

PORTRAIT = "Portrait"

Placed = tuple[Card, Scope[Any]]
Places = dict[Address, Any]
"""The addresses of fields and rows, each with what a blank sheet holds there."""
_NO_ROW = object()


class Section(Struct, frozen=True):
    title: str
    printed: bool
    """Whether it prints by default."""


def sections_of(sheet: Sheet[Any], *, cards: bool = False, blank: bool = False) -> list[Section]:
    """What can be put in or left out of a sheet; of a stat card; or of a blank sheet."""
    placed = placed_cards(sheet)
    printed = {card.title: card.printed for card, _ in placed}
    # A game's options are not worth paper until they are changed; then the numbers rest on them.
    shown = _shown(sheet, [(card, scope) for card, scope in placed if card.printed])
    for card, scope in placed:
        if not card.printed:
            places = _places(sheet, [(card, scope)])
            printed[card.title] |= any(
                address[0] not in members(Character) and address not in shown
                for address in (places if blank else _filled(sheet, places))
            )
            # The rows of a blank sheet's table are yet to be written.
            tables = (block.key for block in card.blocks if isinstance(block, Table))
            printed[card.title] |= blank and any(key not in members(Character) for key in tables)
        if cards and is_prose(card):
            printed[card.title] = False
    portrait = [Section(PORTRAIT, True)] if sheet.character.portrait else []
    return portrait + [Section(*section) for section in printed.items()]


def placed_cards(sheet: Sheet[Any]) -> list[Placed]:
    return [placed for page in sheet.game.pages for placed in page.placed(sheet)]


def is_prose(card: Card) -> bool:
    return all(isinstance(block, Writing) for block in card.blocks)


class Selection:
    """One character under an export's choice of sections."""

    def __init__(self, sheet: Sheet[Any], options: Options, *, blank: bool = False) -> None:
        usual = sections_of(sheet, cards=options.cards, blank=blank)
        out = options.left_out | {s.title for s in usual if not s.printed} - options.put_in
        self.cards = [placed for placed in placed_cards(sheet) if placed[0].title not in out]
        # A card that does not apply at present can still hold something.
        unprinted = [
            (card, scope)
            for page in sheet.game.pages
            for card in page.cards
            if card.title in out
            for scope in (sheet.rows(card.each) if card.each else [sheet])
        ]
        shown = _shown(sheet, self.cards)
        self.hidden: Places = {}
        self.left_out: list[str] = []
        """The titles of the unprinted sections that held something."""
        for card, scope in unprinted:
            places = _places(sheet, [(card, scope)])
            hidden = {address: empty for address, empty in places.items() if address not in shown}
            self.hidden |= hidden
            lists_rules = isinstance(card.blocks[0], HouseRuleList) and places
            if (lists_rules or any(_filled(sheet, hidden))) and card.title not in self.left_out:
                self.left_out.append(card.title)
        self.carried: Character = _without(sheet, self.hidden)
        """The character less everything that does not print."""
        if any(isinstance(card.blocks[0], HouseRuleList) for card, _ in unprinted):
            self.carried = _with_bare_results(sheet, self.carried)
        # A house rule on a row that is left out goes with it.
        gone = sheet.character.overrides.keys() - self.carried.overrides.keys()
        self.hidden |= {("overrides", path): "" for path in gone}
        if PORTRAIT in out and self.carried.portrait:
            self.carried = replace(self.carried, portrait=b"")
            self.left_out.insert(0, PORTRAIT)


def _shown(sheet: Sheet[Any], printed: Iterable[Placed]) -> Places:
    return _places(sheet, [(Card("", sheet.game.pools, sheet.game.vitals), sheet), *printed])


def _places(sheet: Sheet[Any], placed: Iterable[Placed]) -> Places:
    places: Places = {}
    for card, scope in placed:
        for block in card.blocks:
            if isinstance(block, HouseRuleList):
                places |= {("overrides", path): "" for path in sheet.character.overrides}
                continue
            for holder in block.rows(scope) if isinstance(block, Report) else [scope]:
                places |= _places_in(sheet, holder, _items(block))
        places |= _places_in(sheet, scope, [Show("name")] if card.each else [])
    return places


def _places_in(sheet: Sheet[Any], scope: Scope[Any], items: Iterable[Show]) -> Places:
    places: Places = {}
    standard = None
    if scope.address:
        table, _ = table_at(sheet.character, scope.address[:-1])
        standard = table.standard.get(scope.address[-1])
        places[scope.address] = standard or _NO_ROW
    blank = standard or type(scope.record)()
    for item in items:
        key = item.lost if isinstance(item, Tracker) else item.key
        if field_of(type(blank), key):
            steps = tuple(key.split("."))
            places[scope.address + steps] = get(blank, steps)
        else:
            places["overrides", scope.path + key] = ""
    return places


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


def _filled(sheet: Sheet[Any], places: Places) -> Iterator[Address]:
    """The places that hold something other than a blank sheet's value."""
    return (address for address, blank in places.items() if get(sheet.character, address) != blank)


def _without(sheet: Sheet[Any], hidden: Places) -> Character:
    character: Character = sheet.character
    rows = {address for address, blank in hidden.items() if blank is _NO_ROW}
    gone: dict[Address, list[str]] = defaultdict(list)
    for address, blank in hidden.items():
        if any(address[:length] in rows for length in range(2, len(address), 2)):
            continue
        if address in rows:
            gone[address[:-1]].append(address[-1])
        elif get(character, address) != blank:
            character = put(character, address, blank)
    for table, row_ids in gone.items():
        field, row_type = table_at(character, table)
        must_stay = max(field.least - len(get(character, table)) + len(row_ids), 0)
        for row_id in row_ids[:must_stay]:
            fresh = get(sheet.game.blank(), table[:1])[0] if len(table) == 1 else row_type()
            character = put(character, (*table, row_id), replace(fresh, id=row_id))
        character = remove_rows(character, table, cast(Sequence[str], set(row_ids[must_stay:])))
    return character


def _with_bare_results(sheet: Sheet[Any], character: Character) -> Character:
    """House rules whose results print, though their formulas do not, go as those numbers."""
    results = {
        path: str(value.house_rule.number)
        for path in character.overrides
        if (value := sheet.ledger.names.get(path)) and value.house_rule
    }
    return replace(character, overrides=results)
