"""Which sections of a sheet print, and so what the PDF carries of the character."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..engine import Card, Character, Scope, Sheet, Table
from ..engine.layout import HouseRuleList, Writing
from ..engine.records import members
from .holdings import (
    Holdings,
    Placed,
    held_on,
    house_rules_at,
    shown_with,
    with_bare_results,
    without,
)
from .options import Options

PORTRAIT = "Portrait"


class Section(Struct, frozen=True):
    title: str
    printed: bool
    """Whether it prints by default."""


def sections_of(sheet: Sheet[Any], *, cards: bool = False, blank: bool = False) -> list[Section]:
    """What can be put in or left out of a sheet; of a stat card; or of a blank sheet."""
    placed = placed_cards(sheet)
    shown = shown_with(sheet, [(card, scope) for card, scope in placed if card.printed])
    printed = dict.fromkeys((card.title for card, _ in placed), False)
    for card, scope in placed:
        if not (cards and is_prose(card)):
            printed[card.title] |= card.printed or _is_needed(sheet, card, scope, shown, blank)
    portrait = [Section(PORTRAIT, True)] if sheet.character.portrait else []
    return portrait + [Section(*section) for section in printed.items()]


def _is_needed(
    sheet: Sheet[Any], card: Card, scope: Scope[Any], shown: Holdings, blank: bool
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
        for address, held in held_on(sheet, [(card, scope)]).items()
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
        shown = shown_with(sheet, self.cards)
        self.hidden: Holdings = {}
        self.left_out: list[str] = []
        """The titles of the unprinted sections that held something."""
        for card, scope in unprinted:
            holdings = held_on(sheet, [(card, scope)])
            hidden = {address: held for address, held in holdings.items() if address not in shown}
            self.hidden |= hidden
            lost = holdings if isinstance(card.blocks[0], HouseRuleList) else hidden
            if any(held.filled for held in lost.values()) and card.title not in self.left_out:
                self.left_out.append(card.title)
        self.carried: Character = without(sheet, self.hidden)
        """The character less everything that does not print."""
        if any(isinstance(card.blocks[0], HouseRuleList) for card, _ in unprinted):
            self.carried = with_bare_results(sheet, self.carried)
        # A house rule on a row that is left out goes with it.
        gone = sheet.character.overrides.keys() - self.carried.overrides.keys()
        self.hidden |= house_rules_at(sheet, gone)
        if PORTRAIT in out and self.carried.portrait:
            self.carried = replace(self.carried, portrait=b"")
            self.left_out.insert(0, PORTRAIT)
