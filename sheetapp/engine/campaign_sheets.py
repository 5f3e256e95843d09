"""A campaign's parts as sheets, so that the cards and tables that edit a character edit it too."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import Annotated, Any, cast

from msgspec import defstruct
from msgspec.structs import replace

from ..dice import Roller
from .campaign import Campaign, share_options
from .game import AnyGame
from .layout.blocks import Cells, Fields, HouseRuleList, Pools, Show, Table, Writing
from .layout.cells import field_of
from .layout.pages import Card, Page
from .model.campaign_rules import RULE_TABLES
from .model.character import Character, FormulaText
from .model.fields import Field, Flag, Pick, Prose, Text
from .model.library import library_tables, with_lasting_ids
from .model.names import find_named, identifier
from .model.records import Row, Rows, dotted_fields, get, put
from .rules.sheet import AnyScope, AnySheet
from .ruleset import GameSheet, Ruleset

ENTRIES = "entries"
"""The key of a library's table on its sheet."""
_MOST_COLUMNS = 7


class SampleRuleset(Ruleset, frozen=True):
    """A rule may be about a row that the sample lacks, and that other characters have."""

    def sheet(self, character: Character) -> GameSheet:
        sheet = super().sheet(character)
        targets = {("overrides", path): path for path in character.overrides}
        targets |= cast(Any, {("modifiers", r.id, "target"): r.target for r in character.modifiers})
        for address, path in targets.items():
            if sheet.lacks_row_of(path):
                sheet.ledger.warnings.pop(address, None)
        return sheet


class _LibraryRuleset(Ruleset, frozen=True):
    """What an entry's formulas name is on the sheet that takes it, so nothing is amiss here."""

    def sheet(self, character: Character) -> GameSheet:
        sheet = super().sheet(character)
        sheet.ledger.warnings.clear()
        return sheet


@lru_cache(maxsize=16)
def _sample(game: AnyGame) -> Character:
    character: Character = game.random_character(Roller(Random(1)))
    return character


def as_sample(campaign: Campaign) -> Character:
    """A character whose own rules, name and notes are the campaign's."""
    rules, sample = campaign.rules, _sample(campaign.game)
    for key, value in rules.options.items():
        sample = put(sample, key, value)
    tables = {key: getattr(rules, key) for key in RULE_TABLES}
    notes = {"notes": campaign.notes, "private_notes": campaign.private_notes}
    return replace(sample, name=rules.name, overrides=dict(rules.overrides), **tables, **notes)


def from_sample(campaign: Campaign, sample: Character) -> Campaign:
    tables = {k: with_lasting_ids(get(sample, k), getattr(campaign.rules, k)) for k in RULE_TABLES}
    tables["trackers"] = tuple(replace(row, used=0) for row in tables["trackers"])
    rules = replace(campaign.rules, name=sample.name, overrides=sample.overrides, **tables)
    changed = replace(campaign, rules=rules, notes=sample.notes, private_notes=sample.private_notes)
    return share_options(changed, sample, campaign.game.options)


class _CampaignRules(HouseRuleList):
    def column_fields(self, scope: AnyScope) -> list[Field | None]:
        """Formulas are typed here, so their column keeps room for long ones."""
        return [None, FormulaText("Formula", width=60), None]


class _RuleList(_CampaignRules):
    """A line for each of some values, whether or not it has a rule yet."""

    def __init__(self, paths: Sequence[str]) -> None:
        super().__init__()
        self._paths = paths

    def _rules(self, scope: AnyScope) -> Iterator[tuple[str, str, bool]]:
        return ((path, get(scope.record, ("overrides", path)), False) for path in self._paths)


class _OtherRules(_CampaignRules):
    def __init__(self, listed: Collection[str]) -> None:
        super().__init__()
        self._listed = listed
        self.empty = "Add one above, or make it on a sheet and choose Use for the whole campaign."

    def _rules(self, scope: AnyScope) -> Iterator[tuple[str, str, bool]]:
        rules = get(scope.record, "overrides").items()
        return ((path, formula, False) for path, formula in rules if path not in self._listed)


@lru_cache(maxsize=16)
def rules_page(game: AnyGame) -> Page:
    values = Ruleset(game).sheet(game.blank()).values.values()
    lacking = [v.path for v in values if v.origin == "asked" and not v.pending]
    lacking.sort(key=lambda path: path not in game.pools.keys)
    cards = [
        Card("Formulas that the book lacks", _RuleList(lacking), span=3) if lacking else None,
        Card("House rules", _OtherRules({*lacking, *game.budgets}), span=3),
        Card("Starting budget", _RuleList(game.budgets), span=2) if game.budgets else None,
        Card("Options", Fields(*game.options)) if game.options else None,
        Card("Modifiers", Table("modifiers", "name", "target", "amount", "active"), span=3),
        Card("Values", Table("own_values", "name", "formula", Show("value", "Result")), span=3),
        Card("Trackers", Table("trackers", "name", "formula", Show("max", "Result")), span=3),
    ]
    return Page("Rules", *filter(None, cards))


class _SecretNotes(Writing):
    _FIELD = Prose("Secret notes", help="Share with Players leaves them out.")

    def cells(self, sheet: AnySheet, scope: AnyScope) -> Cells:
        ((cell,),) = super().cells(sheet, scope)
        return [[replace(cell, field=self._FIELD, label=self._FIELD.label)]]


NOTES_PAGE = Page(
    "Notes",
    Card("Notes for everyone", Writing("notes"), span=3),
    Card("Secret notes", _SecretNotes("private_notes"), span=3),
)


@lru_cache(maxsize=128)
def library_ruleset(game: AnyGame, key: str) -> Ruleset:
    """Its characters hold one table of a library, as `ENTRIES`, and its one page shows that."""
    table = library_tables(game.character)[key]

    @cache
    def book() -> list[Row]:
        blank = game.blank()
        return [table.entry_from(row, blank) for row in table.field.catalogue()]

    rows = Rows(table.field.label, table.field.noun, catalogue=book, most=table.field.most)
    annotation = cast(Any, Annotated)[cast(Any, tuple)[table.entry_type, ...], rows]
    holder = defstruct(
        "Library", [(ENTRIES, annotation, ())], bases=(game.character,), frozen=True, kw_only=True
    )
    shown = _columns(game, key)
    columns, details = [*shown[:_MOST_COLUMNS], Show("secret")], shown[_MOST_COLUMNS:]
    hint = "Add rows here, paste them from a spreadsheet, or choose Add to the Library on a sheet."
    block = Table(ENTRIES, *columns, details=details, empty=hint)
    page = Page("Library", Card(table.field.label, block, span=5))
    # With no rules it has no values, so nothing of the game's own may be on show.
    bare = replace(game, own_pages=[page], pools=Pools(), vitals=Fields())
    return _LibraryRuleset(replace(bare, character=holder, rules=lambda _: None))


def _columns(game: AnyGame, key: str) -> list[Show]:
    """Every field that means the same in any character, in the order of the game's own table."""
    fields = {
        name: each.field
        for name, each in dotted_fields(library_tables(game.character)[key].entry_type).items()
        if each.field and not each.inner and not isinstance(each.field, Pick) and name != "secret"
    }
    tables = (table for card in game.cards for table in card.tables if table.key == key)
    on_sheet = (item.key for table in tables for item in table.items if item.key in fields)
    shown: dict[str, Show] = {}
    for name in dict.fromkeys(["name", *on_sheet, *fields]):
        label = fields[name].label
        if label in shown:
            label = name.replace(".", " ").replace("_", " ").capitalize()
        shown[label] = Show(name, label)
    return list(shown.values())


def matching(entries: Sequence[Row], search: str) -> list[Row]:
    """The entries that have every word of the search in their name or other text."""
    if not (words := [identifier(word).strip("_") for word in search.split()]) or not entries:
        return list(entries)
    fields = dotted_fields(type(entries[0])).items()
    keys = [key for key, each in fields if isinstance(each.field, Text) and "." not in key]
    texts = (
        (row, "_".join(identifier(t) for k in keys if (t := get(row, (k,))))) for row in entries
    )
    return [row for row, text in texts if all(word in text for word in words)]


def summary(sheet: GameSheet, key: str, entry: Row) -> str:
    """What is particular to an entry, besides its name, in the sheet's own labels."""
    game = sheet.game
    entry_type, phrases = library_tables(game.character)[key].entry_type, []
    fields, blank = dotted_fields(entry_type), entry_type()
    for show in _columns(game, key)[1:]:
        value, field = get(entry, show.key), fields[show.key].field
        if field and value != get(blank, show.key):
            ticked = isinstance(field, Flag) and value
            phrases.append(
                show.label if ticked else f"{show.label} {field.bound(sheet).format(value)}"
            )
    return ", ".join(phrases)


def with_shown_entries(
    campaign: Campaign, key: str, shown: Sequence[Row], edited: Sequence[Row]
) -> Campaign:
    """With the `shown` part of a library's table as it has been edited. Raises `InputError`."""
    ids, new = {row.id for row in shown}, with_lasting_ids(edited, shown)
    if any(row.name and row.id not in ids for row in new):
        # A paste takes the place of an empty row that was added for it.
        new = tuple(row for row in new if row != type(row)(id=row.id))
    staying = {row.id for row in new}
    waiting, entries = iter(new), []
    for entry in campaign.library.entries(key):
        if entry.id not in ids:
            entries.append(entry)
        elif entry.id in staying:
            entries.append(next(waiting))
    library = campaign.library.with_entries(key, [*entries, *waiting])
    names = {row.id: row.name for row in shown}
    for row in (row for row in new if names.get(row.id, row.name) != row.name):
        if not _is_in_the_book(campaign.game, key, names[row.id]):
            library = library.with_mentions_renamed(key, names[row.id], row.name)
    return replace(campaign, library=library)


def _is_in_the_book(game: AnyGame, key: str, name: str) -> bool:
    own = field_of(game.character, key)
    standard = own.standard.values() if isinstance(own, Rows) else ()
    catalogue = library_tables(game.character)[key].field.catalogue()
    return find_named([*standard, *catalogue], name) is not None
