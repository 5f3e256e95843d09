"""Everything that a game declares."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal

from msgspec import Struct

from ..dice import Roller
from ..numbers import Number
from .combat import Combat
from .layout.blocks import Block, Fields, HouseRuleList, Pools, Show, Table, Tracker, Writing
from .layout.pages import Card, Page
from .model.character import C
from .model.move import Move
from .model.records import Record, identified
from .play.conditions import PassTime, PutOn, TakeOff
from .play.giving import Give, Loot
from .play.moves import Action
from .play.performing import FreeRoll
from .rules.sheet import Sheet

NAME = Fields("name")

CONDITIONS = Card(
    "Conditions", Table("conditions", "name", "modifiers", "time_left"), span=2, lines=1
)
"""Every game puts this on its first page, unless it has a card of its own for them."""
NOTES = Card("Notes", Writing("notes"), span=2)
PRIVATE_NOTES = Card("Private notes", Writing("private_notes"), span=2, printed=False)
"""Every game puts these two cards on one of its pages."""

HOUSE_RULES = Card("House rules", HouseRuleList(), span=2)
_ASKED = HouseRuleList(asked=True)
_LEFT = Tracker("current", "Left", full="max", lost="used")
_TOLD_FORMULA = Show("formula", paper="implied")
_OWN_TRACKERS = Card("Own trackers", Table("trackers", "name", "formula", _LEFT), span=2)
_TRACKERS_LEFT = Card(
    "", Table("trackers", Show("name", "Tracker"), _LEFT, details=[_TOLD_FORMULA])
)
_COMMON_PAGES = (
    Page(
        "House rules",
        Card("Modifiers", Table("modifiers", "name", "target", "amount", "active"), span=2),
        HOUSE_RULES,
        Card("Formulas that the book lacks", _ASKED, span=2, when=_ASKED.lists_any, printed=False),
        Card("Own values", Table("own_values", "name", "formula", Show("value", "Value")), span=2),
        _OWN_TRACKERS,
    ),
    Page(
        "Journal",
        Card("Journal", Table("journal", "date", "name"), span=3, printed=False),
        opens_at_end=True,
    ),
)


class GameTheme(Struct, frozen=True):
    """How a game looks, on screen and on paper."""

    accent: str
    """A colour, `#rrggbb`, with contrast of 5.5:1 or more against white."""
    heading: Literal["stencil", "slanted", "ruled", "classic"]


class Step(Struct, frozen=True):
    """One step of guided creation: a form that rolls or sets things, or cards to fill in.

    What the player types is kept when the action runs again. The action may change or remove only
    rows from earlier steps. Give each row that it adds a fixed id, so that what is typed in that
    row stays with it.
    """

    title: str
    text: str
    action: type[Action] | None = None
    cards: Sequence[Card] = ()
    asks_for_name: bool = False
    """Whether the cursor starts in a name that is still empty, as it does in the first step."""


class Game(Struct, Generic[C], frozen=True, eq=False, kw_only=True, weakref=True):
    key: str
    """Its name in files and on the command line."""
    title: str
    author: str
    blurb: str
    theme: GameTheme
    character: type[C]
    rules: Callable[[Sheet[C]], None]
    subtitle: Callable[[C], str]
    """A few words to go under the name: “Level 3 Martial”."""
    pools: Pools
    vitals: Fields
    """With the pools, what stays in view on every page."""
    own_pages: Sequence[Page]
    fight: Page | None = None
    """Those of the pages' cards that a fight needs, to print first. By default, the first page."""
    summary: Sequence[Block | Card]
    """What a referee's stat card holds, besides the pools and vitals. A card adds its title."""
    key_values: Fields
    """What follows the pools in the party table. Six at most fit a small screen."""
    creation: Sequence[Step]
    random: Callable[[Roller], C]
    moves: Sequence[type[Move]]
    """Every roll and action, the commonest first."""
    damage: type[Action] | None = None
    healing: type[Action] | None = None
    initiative: Callable[[Sheet[C], Roller], Number] | None = None
    """The highest goes first. None if the game has no rule, and the referee types the order."""
    combat: Combat = Combat()
    put_on: type[Action] = PutOn
    take_off: type[Action] = TakeOff
    definition: Record | None = None
    """What it was made from, if it came from a `.game` file."""
    options: Sequence[str] = ()
    """The keys of the fields that choose among the book's rules, which a campaign can set."""
    budgets: Sequence[str] = ()
    """The paths of the values that a new character has to spend, which a campaign can set."""
    spend_budget: Callable[[Sheet[C], Roller], C] | None = None
    """A random character made over, to spend a budget that is not the book's."""

    @property
    def pages(self) -> Sequence[Page]:
        return (*self.own_pages, *_COMMON_PAGES)

    @property
    def cards(self) -> list[Card]:
        """The cards of all the pages, whether or not a character has them."""
        return [card for page in self.pages for card in page.cards]

    @property
    def give(self) -> type[Action] | None:
        return Give if self.character.belongings else None

    @property
    def loot(self) -> type[Action] | None:
        return Loot if self.character.belongings else None

    @property
    def fight_page(self) -> Page:
        """The game's own cards for a fight, and those that every game has."""
        own = self.fight or self.own_pages[0]
        return Page(own.title, *own.cards, _OWN_TRACKERS, leads=own.leads)

    @property
    def summary_page(self) -> Page:
        """A stat card's contents. A block by itself becomes a card with no title."""
        cards = (each if isinstance(each, Card) else Card("", each) for each in self.summary)
        conditions = [CONDITIONS] if CONDITIONS in self.cards else []
        return Page("", _TRACKERS_LEFT, *conditions, *cards, leads=self.fight_page.leads)

    @property
    def all_moves(self) -> list[type[Move]]:
        common: list[type[Move] | None] = [
            self.put_on,
            self.take_off,
            PassTime,
            self.give,
            self.loot,
            FreeRoll,
        ]
        return list(dict.fromkeys([*self.moves, *filter(None, common)]))

    def title_beside(self, other: "Game[Any]") -> str:
        """Its title, for a message that says that it is not that other game."""
        return f"another version of {self.title}" if self.title == other.title else self.title

    def blank(self) -> C:
        return identified(self.character())

    def random_character(self, dice: Roller) -> C:
        return identified(self.random(dice))


AnyGame = Game[Any]
