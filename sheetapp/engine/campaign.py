"""A campaign, and what passes between it and its characters. All are pure functions."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..errors import InputError
from .formulas import read_formula
from .game import AnyGame
from .layout.cells import house_rule_address
from .model.campaign_rules import (
    NO_RULES,
    RULE_TABLES,
    CampaignRules,
    id_in_character,
    is_campaign_row,
    subject_of,
    with_rows_as_own,
)
from .model.character import MOST_HOUSE_RULES, Character
from .model.entry_links import link_to
from .model.library import (
    NO_LIBRARY,
    Library,
    is_secret,
    new_id,
    without_entries,
)
from .model.names import identifiers, with_renamed_rows
from .model.records import Address, Row, get, put, table_at
from .model.wildcards import EVERY, is_pattern
from .ruleset import GameCharacter, Ruleset

MOST_KEPT = 500
TOO_MANY_KEPT = f"A campaign keeps {MOST_KEPT} characters at most."


class KeptCharacter(Struct, frozen=True):
    """An enemy, or a character for new ones to start from."""

    id: str
    character: Character
    is_enemy: bool = True
    secret: bool = True


class Campaign(Struct, frozen=True):
    game: AnyGame
    rules: CampaignRules = NO_RULES
    """They hold its name, and never a path: a file does not name itself."""
    library: Library = NO_LIBRARY
    characters: tuple[KeptCharacter, ...] = ()
    """The enemies come first."""
    notes: str = ""
    private_notes: str = ""
    game_file: Path | None = None
    is_players_copy: bool = False

    def ruleset(self, path: Path | None) -> Ruleset:
        """That of its characters, if it is kept in that file."""
        return Ruleset(self.game, self.rules.kept_in(path), self.game_file)

    def with_rules(self, **changes: Any) -> "Campaign":
        return replace(self, rules=replace(self.rules, **changes))

    def with_characters(self, characters: Sequence[KeptCharacter]) -> "Campaign":
        """Raises `InputError`."""
        if len(characters) > MOST_KEPT:
            raise InputError(TOO_MANY_KEPT)
        applied = (replace(k, character=self.rules.applied_to(k.character)) for k in characters)
        return replace(self, characters=tuple(sorted(applied, key=lambda k: not k.is_enemy)))

    def keeping(self, content: GameCharacter, *, is_enemy: bool) -> "Campaign":
        """With a copy of the character added. An enemy is secret until that is changed."""
        character = joined(content, self.ruleset(None)).character
        character = replace(character, journal=()) if is_enemy else as_new(character)
        kept = KeptCharacter(new_id(), character, is_enemy, secret=is_enemy)
        return self.with_characters([*self.characters, kept])

    def for_players(self) -> "Campaign":
        """Without whatever is secret."""
        shown = (
            replace(kept, character=without_entries(as_new(kept.character)))
            for kept in self.characters
            if not kept.secret
        )
        return replace(
            self,
            library=self.library.without_secrets(),
            characters=tuple(shown),
            private_notes="",
            is_players_copy=True,
        )

    @property
    def has_secrets(self) -> bool:
        entries = (entry for table in self.library.tables.values() for entry in table)
        hidden = (kept.secret or kept.character.private_notes for kept in self.characters)
        return bool(self.private_notes) or any(hidden) or any(map(is_secret, entries))


def as_new(character: Character) -> Character:
    """A new character has no past of its own yet, and none of another's secrets."""
    return replace(character, journal=(), private_notes="")


def joined(content: GameCharacter, ruleset: Ruleset) -> GameCharacter:
    """The character in a campaign. Its own rules that are the same now follow the campaign's."""
    rules, character = ruleset.campaign or NO_RULES, content.character
    own = {p: rule for p, rule in character.overrides.items() if rules.overrides.get(p) != rule}
    character = replace(character, overrides=own)
    for key in RULE_TABLES:
        shared = {_as_rule(row): id_in_character(row) for row in getattr(rules, key)}
        held = getattr(character, key)
        # Of two alike, the one that stayed its own would replace the campaign's.
        uses = Counter(map(subject_of, held))
        for row in (row for row in held if not row.name or uses[subject_of(row)] == 1):
            row_id = shared.pop(_as_rule(row), row.id)
            character = put(character, (key, row.id), replace(row, id=row_id))
    return GameCharacter(ruleset, character)


def ids_once_joined(
    before: Character, after: Character, table: Address, row_ids: Sequence[str]
) -> list[str]:
    """A row that was the same as one of the campaign's has become that one."""
    rows: tuple[Row, ...] = get(after, table)
    kept, by_rule = {row.id for row in rows}, {_as_rule(row): row.id for row in rows}
    return [i if i in kept else by_rule[_as_rule(get(before, (*table, i)))] for i in row_ids]


def standalone(content: GameCharacter) -> GameCharacter:
    """The same sheet with no campaign: the rules that it uses become the character's own."""
    character = without_entries(content.character)
    if campaign := content.ruleset.campaign:
        sheet = content.sheet()
        used = {rule.address[1] for rule in sheet.house_rules.values() if rule.campaign}
        shared = {p: f for p, f in campaign.overrides.items() if p in used or is_pattern(p)}
        # Of two patterns that match a value the first applies, so its own come first.
        overrides = character.overrides | shared | character.overrides
        idle = [
            r for r in character.modifiers if is_campaign_row(r.id) and sheet.lacks_row_of(r.target)
        ]
        modifiers = tuple(row for row in character.modifiers if row not in idle)
        character = replace(character, overrides=overrides, modifiers=modifiers)
        character = with_rows_as_own(character)
    return GameCharacter(replace(content.ruleset, campaign=None), character)


def within_limits(character: Character, source: GameCharacter) -> GameCharacter:
    """What is left of `standalone(source)`, as a file can hold it.

    Of each kind that it has too many of, the campaign's go back into a copy of the campaign.
    """
    own, moved = source.character, dict[str, Any]()
    if len(rules := character.overrides) > MOST_HOUSE_RULES:
        moved["overrides"] = {p: f for p, f in rules.items() if p not in own.overrides}
        character = replace(
            character, overrides={p: f for p, f in rules.items() if p in own.overrides}
        )
    for key in RULE_TABLES:
        if len(rows := get(character, key)) > MOST_HOUSE_RULES:
            ids = {row.id for row in get(own, key)}
            moved[key] = tuple(replace(_as_rule(r), id=r.id) for r in rows if r.id not in ids)
            rows = (r if r.id in ids else replace(r, id=id_in_character(r)) for r in rows)
            character = put(character, key, tuple(rows))
    copy = CampaignRules(name=(source.ruleset.campaign or NO_RULES).name, **moved)
    return GameCharacter(Ruleset(source.game, copy if moved else None), character)


def share_house_rule(
    campaign: Campaign, character: Character, path: str, pattern: str = ""
) -> tuple[Campaign, Character]:
    """Move a house rule to the campaign: with `pattern`, for every row. Raises `InputError`."""
    formula = character.overrides[path]
    overrides = dict(campaign.rules.overrides)
    if pattern:
        formula = with_renamed_rows(formula, _rows_as_wildcards(path, pattern))
        overrides.pop(path, None)
    overrides[pattern or path] = formula
    if len(overrides) > MOST_HOUSE_RULES:
        raise InputError(f"A campaign holds {MOST_HOUSE_RULES} house rules at most.")
    changed = campaign.with_rules(overrides=overrides)
    return _with_rows_named(changed, put(character, house_rule_address(path), ""), [formula])


def share_rows(
    campaign: Campaign, character: Character, key: str, row_ids: Sequence[str]
) -> tuple[Campaign, Character]:
    """Move rows of one of `RULE_TABLES` to the campaign, each in place of any counterpart."""
    shared: dict[str, Row] = {row.id: row for row in getattr(campaign.rules, key)}
    counterparts = {subject_of(row): row.id for row in shared.values() if row.name}
    rows = [get(character, (key, each)) for each in row_ids if not is_campaign_row(each)]
    for row in rows:
        rule = replace(_as_rule(row), id=counterparts.pop(subject_of(row), None) or new_id())
        shared[rule.id] = rule
        character = put(character, (key, row.id), replace(row, id=id_in_character(rule)))
    table_at(character, (key,))[0].check_count(len(shared))
    changed = campaign.with_rules(**{key: tuple(shared.values())})
    formulas = [row.amount if key == "modifiers" else row.formula for row in rows]
    return _with_rows_named(changed, character, formulas)


def _with_rows_named(
    campaign: Campaign, character: Character, formulas: Sequence[str]
) -> tuple[Campaign, Character]:
    """The own values and trackers that shared formulas name go too: others would lack them."""
    named: set[tuple[str, ...]] = set()
    for formula in formulas:
        with suppress(InputError):
            named |= {tuple(name.split(".")[:2]) for name in read_formula(formula).names}
    for key in ("own_values", "trackers"):
        rows = identifiers(getattr(character, key)).items()
        if ids := [r.id for word, r in rows if (key, word) in named and not is_campaign_row(r.id)]:
            campaign, character = share_rows(campaign, character, key, ids)
    return campaign, character


def share_all_rules(campaign: Campaign, character: Character) -> tuple[Campaign, Character]:
    """Every house rule and option. Modifiers, values and trackers are more often personal."""
    for path in character.overrides:
        campaign, character = share_house_rule(campaign, character, path)
    return share_options(campaign, character, campaign.game.options), character


def share_options(campaign: Campaign, character: Character, keys: Sequence[str]) -> Campaign:
    """With those options as the character has them."""
    blank = campaign.game.character()
    chosen = {**campaign.rules.options, **{key: get(character, key) for key in keys}}
    options = {key: value for key, value in chosen.items() if value != get(blank, key)}
    return campaign.with_rules(options=options)


def add_to_library(
    campaign: Campaign, character: Character, table: Address, row_ids: Sequence[str]
) -> tuple[Campaign, Character]:
    """The rows then know their entries. Raises `InputError`."""
    key, rows = table[-1], [get(character, (*table, row_id)) for row_id in row_ids]
    library = campaign.library.with_rows(key, rows, character)
    for row in rows:
        entry = library.named(key, row.name)
        assert entry
        linked = replace(row, library_entry=link_to(entry))
        character = put(character, (*table, row.id), linked)
    return replace(campaign, library=library), character


def _as_rule(row: Row) -> Row:
    """What a campaign would hold of the row."""
    state = {"used": 0} if hasattr(row, "used") else {}
    return replace(row, id="", library_entry=None, **state)


def _rows_as_wildcards(path: str, pattern: str) -> dict[str, str]:
    """Each row that the path lies in, as the pattern has it: `skills.*` for `skills.bow`."""
    actual, general = path.split("."), pattern.split(".")
    ends = (end for end, step in enumerate(general, start=1) if step == EVERY)
    return {".".join(actual[:end]): ".".join(general[:end]) for end in ends}
