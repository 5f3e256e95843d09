"""Which sections of a sheet print, and what is left of the character without the others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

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


class Held(NamedTuple):
    """What a field or a row holds, and what it would on a blank sheet."""

    value: object
    blank: object

    @property
    def filled(self) -> bool:
        return self.value != self.blank


Places = dict[Address, Held]
_NO_ROW = object()


class Section(Struct, frozen=True):
    title: str
    printed: bool
    """Whether it prints by default."""


def sections_of(sheet: Sheet[Any], *, cards: bool = False, blank: bool = False) -> list[Section]:
    """What can be put in or left out of a sheet; of a stat card; or of a blank sheet."""
    placed = placed_cards(sheet)
    shown = _shown(sheet, [(card, scope) for card, scope in placed if card.printed])
    printed = dict.fromkeys((card.title for card, _ in placed), False)
    for card, scope in placed:
        if not (cards and is_prose(card)):
            printed[card.title] |= card.printed or _is_needed(sheet, card, scope, shown, blank)
    portrait = [Section(PORTRAIT, True)] if sheet.character.portrait else []
    return portrait + [Section(*section) for section in printed.items()]


def _is_needed(
    sheet: Sheet[Any], card: Card, scope: Scope[Any], shown: Places, blank: bool
) -> bool:
    """Whether a card of options or bookkeeping has something of the game's that shows nowhere else.

    The sheet's numbers rest on that, and what does not print is not carried.
    """
    personal = members(Character)
    tables = {block.key for block in card.blocks if isinstance(block, Table)}
    if tables and (blank or tables <= personal.keys()):
        return not tables <= personal.keys()
    return any(
        (blank or held.filled) and address[0] not in personal and address not in shown
        for address, held in _places(sheet, [(card, scope)]).items()
    )


def placed_cards(sheet: Sheet[Any]) -> list[Placed]:
    return [placed for page in sheet.game.pages for placed in page.placed(sheet)]


def is_prose(card: Card) -> bool:
    return all(isinstance(block, Writing) for block in card.blocks)


class Selection:
    """One character under an export's choice of sections."""

    def __init__(self, sheet: Sheet[Any], options: Options, *, blank: bool = False) -> None:
        self.sections = sections_of(sheet, cards=options.cards, blank=blank)
        unasked = {section.title for section in self.sections if not section.printed}
        out = options.left_out | (unasked - options.put_in)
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
            hidden = {address: held for address, held in places.items() if address not in shown}
            self.hidden |= hidden
            lost = places if isinstance(card.blocks[0], HouseRuleList) else hidden
            if any(held.filled for held in lost.values()) and card.title not in self.left_out:
                self.left_out.append(card.title)
        self.carried: Character = _without(sheet, self.hidden)
        """The character less everything that does not print."""
        if any(isinstance(card.blocks[0], HouseRuleList) for card, _ in unprinted):
            self.carried = _with_bare_results(sheet, self.carried)
        # A house rule on a row that is left out goes with it.
        gone = sheet.character.overrides.keys() - self.carried.overrides.keys()
        self.hidden |= _house_rules(sheet, gone)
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
                places |= _house_rules(
                    sheet, (row[1].address[1] for row in block.cells(sheet, scope))
                )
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
        places[scope.address] = Held(scope.record, standard or _NO_ROW)
    blank = standard or type(scope.record)()
    for key in (key for item in items for key in _keys(item)):
        if field_of(type(blank), key):
            steps = tuple(key.split("."))
            places[scope.address + steps] = Held(get(scope.record, steps), get(blank, steps))
        else:
            places |= _house_rules(sheet, [scope.path + key])
    return places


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


def _house_rules(sheet: Sheet[Any], paths: Iterable[str]) -> Places:
    rules = sheet.character.overrides
    return {("overrides", path): Held(rules.get(path, ""), "") for path in paths}


def _without(sheet: Sheet[Any], hidden: Places) -> Character:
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
        character = remove_rows(character, table, cast(Sequence[str], set(row_ids[must_stay:])))
    return character


def _with_bare_results(sheet: Sheet[Any], character: Character) -> Character:
    """House rules whose results print, though their formulas do not, go as those numbers."""
    results = {
        path: formula if value.origin == "asked" else str(value.house_rule.number)
        for path, formula in character.overrides.items()
        if (value := sheet.ledger.names.get(path)) and value.house_rule
    }
    return replace(character, overrides=results)
