"""The `.campaign` format: a table's rules, library, characters and notes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..engine import AnyGame, Character, Flag, GameCharacter, GameRegistry, Row
from ..engine.campaign import MOST_KEPT, TOO_MANY_KEPT, Campaign, KeptCharacter
from ..engine.model.library import MOST_ENTRIES, SECRET, TOO_MANY_ENTRIES, Library, library_tables
from ..engine.model.records import with_ids
from ..errors import InputError
from . import campaign_rules
from .campaign_rules import read_rules, rule_differences, rules_json, with_ids_by_name
from .carried_game import carried_json
from .charsheet import CHARACTER, character_json, count_rows, read_character, rules_and_body
from .differences import NOTHING, Difference, differences, table_differences
from .kinds import FileKind, Json
from .reader import object_of, read_field, read_record, read_row_id, read_rows, versioned
from .writer import record_json

SUFFIX = ".campaign"
FORMAT = 2
LARGEST_FILE = 8_000_000
MOST_KEPT_ROWS = 20_000

LISTS = {"enemies": True, "starting_characters": False}
"""The key of each list of characters, and whether they are enemies."""
NOTES = "notes", "private_notes"
PLAYERS_COPY = "players_copy"
_PLAYERS_COPY = Flag("Players’ copy")


def to_json(campaign: Campaign, folder: Path | None = None) -> Json:
    body: Json = rules_json(campaign.rules)
    tables = library_tables(campaign.game.character)
    body["library"] = {
        key: [record_json(entry, type(entry)()) for entry in entries]
        for key in tables
        if (entries := campaign.library.entries(key))
    }
    for key, is_enemy in LISTS.items():
        body[key] = [_kept_json(k, campaign) for k in campaign.characters if k.is_enemy == is_enemy]
    body |= {key: getattr(campaign, key) for key in NOTES}
    body[PLAYERS_COPY] = campaign.is_players_copy
    _check_size(body)
    held = {key: value for key, value in body.items() if value}
    carried = carried_json(campaign.game, campaign.game_file, folder)
    return {"format": FORMAT, "system": campaign.game.key, "campaign": held} | carried


def _kept_json(kept: KeptCharacter, campaign: Campaign) -> Json:
    content = GameCharacter(campaign.ruleset(None), kept.character)
    return {"id": kept.id, "secret": kept.secret, "character": character_json(content)}


def from_json(raw: object, games: GameRegistry, folder: Path | None = None) -> Campaign:
    played, body = rules_and_body(versioned(raw, "campaign", FORMAT), "campaign", games, folder)
    game = played.game
    known = *campaign_rules.KEYS, "library", *LISTS, *NOTES, PLAYERS_COPY
    given = {k: v for k, v in object_of(body, known, "campaign").items() if v is not None}
    _check_size(given)
    notes = read_record(Character(), {k: given[k] for k in NOTES if k in given}, "campaign")
    marked = given.get(PLAYERS_COPY, False)
    campaign = Campaign(
        game,
        read_rules(given, game, "campaign"),
        _read_library(given, game),
        notes=notes.notes,
        private_notes=notes.private_notes,
        game_file=played.game_file,
        is_players_copy=read_field(_PLAYERS_COPY, marked, f"campaign.{PLAYERS_COPY}"),
    )
    kept = [each for key in LISTS for each in _read_kept(given.get(key, []), key, campaign)]
    rows = with_ids([Row(id=each.id) for each in kept])
    return campaign.with_characters([replace(k, id=r.id) for k, r in zip(kept, rows, strict=True)])


def _check_size(body: Json) -> None:
    lists = [body[key] for key in LISTS if isinstance(body.get(key), list)]
    if sum(map(len, lists)) > MOST_KEPT:
        raise InputError(TOO_MANY_KEPT)
    if count_rows({"library": body.get("library")}, MOST_ENTRIES) > MOST_ENTRIES:
        raise InputError(TOO_MANY_ENTRIES)
    if count_rows({key: body.get(key) for key in LISTS}, MOST_KEPT_ROWS) > MOST_KEPT_ROWS:
        raise InputError(f"A campaign's characters hold {MOST_KEPT_ROWS:,} rows in all.")


def _read_library(given: Json, game: AnyGame) -> Library:
    tables, read = library_tables(game.character), {}
    for key, rows in object_of(given.get("library", {}), tables, "campaign.library").items():
        table, place = tables[key], f"campaign.library.{key}"
        if rows is not None:
            read[key] = read_rows(table.field, table.entry_type, with_ids_by_name(rows), place)
    return Library({key: entries for key, entries in read.items() if entries})


def _read_kept(listed: object, key: str, campaign: Campaign) -> Iterator[KeptCharacter]:
    if not isinstance(listed, list):
        raise InputError(f"campaign.{key}: This should be a list, in [ ].")
    ruleset, is_enemy = campaign.ruleset(None), LISTS[key]
    for number, raw in enumerate(listed, start=1):
        place = f"campaign.{key}[{number}]"
        given: dict[str, Any] = object_of(raw, ("id", "secret", "character"), place)
        character = read_character(ruleset, given.get("character"), f"{place}.character")
        marked = is_enemy if given.get("secret") is None else given["secret"]
        secret = read_field(SECRET, marked, f"{place}.secret")
        yield KeptCharacter(read_row_id(given, place), character, is_enemy, secret)


def _differences(old: Campaign, new: Campaign) -> Iterator[Difference]:
    if old.game is not new.game:
        yield Difference(("Game",), old.game.title, new.game.title)
        return
    for what, *texts in rule_differences(old.game, old.rules, new.rules):
        yield Difference(what[1:], *texts)
    blank = old.game.character()
    for key, table in library_tables(old.game.character).items():
        entries = old.library.entries(key), new.library.entries(key)
        yield from table_differences(table.field, ("Library", table.field.label), *entries, blank)
    before, after = ({kept.id: kept for kept in each.characters} for each in (old, new))
    for was, now in ((before.get(key), after.get(key)) for key in before | after):
        names = [_name(each, old) if each else NOTHING for each in (was, now)]
        if not (was and now):
            yield Difference(("Characters",), *names)
            continue
        if was.secret != now.secret:
            flags = map(SECRET.format, (was.secret, now.secret))
            yield Difference((names[1], SECRET.label), *flags)
        for what, *texts in differences(was.character, now.character):
            yield Difference((names[1], *what), *texts)
    notes = (Character(notes=each.notes, private_notes=each.private_notes) for each in (old, new))
    yield from differences(*notes)


def _name(kept: KeptCharacter, campaign: Campaign) -> str:
    return CHARACTER.describe(GameCharacter(campaign.ruleset(None), kept.character))


CAMPAIGN: FileKind[Campaign] = FileKind(
    noun="campaign",
    plural="Campaigns",
    suffix=SUFFIX,
    largest=LARGEST_FILE,
    recovery_key="campaign",
    to_json=to_json,
    from_json=lambda raw, folder, games: from_json(raw, games, folder),
    describe=lambda campaign: campaign.rules.name or "A campaign",
    differences=lambda old, new: list(_differences(old, new)),
)
load, save = CAMPAIGN.load, CAMPAIGN.save
