from contextlib import suppress

import pytest
from msgspec.structs import replace

from campaigns import campaign_of, top_tables
from games import GAMES
from sheetapp.engine import GameCharacter, get, put
from sheetapp.engine.campaign import add_to_library
from sheetapp.engine.campaign_sheets import ENTRIES, library_ruleset, matching, with_shown_entries
from sheetapp.engine.cell_locations import cell_locations
from sheetapp.engine.model.edits import add_rows, named_rows, set_value, updated_from_library
from sheetapp.engine.model.entry_links import taken_from, updated, with_linked_names
from sheetapp.engine.model.library import library_tables
from sheetapp.engine.typed_text import read_typed
from sheetapp.errors import InputError
from sheetapp.storage import campaign, charsheet
from sheetapp.storage.exact_json import parse_json
from sheets import sheet_of
from varied import links_of, varied, without_ids

LANTERN = {"name": "Ember lantern", "circumstance": 1, "notes": "Warm"}


def with_lantern(**changes):
    return campaign_of("anarchy-realms", library={"equipment": [LANTERN | changes]})


def typed(held, table, name):
    character = add_rows(held.game.blank(), (table,), [top_tables(held.game)[table].row_type()])
    row = table, get(character, table)[-1].id
    return set_value(character, (*row, "name"), name, held.library), row


def test_any_row_goes_into_the_library_survives_its_file_and_fills_a_new_row(game):
    character, held = varied(game), campaign_of(game.key)
    last_set = {at[:-1]: get(character, at[:-1])[-2] for at in named_rows(character)}
    for table, row in ((at, row) for at, row in last_set.items() if at != ("leftovers",)):
        held, _ = add_to_library(held, character, table, [row.id])
        held = campaign.from_json(parse_json(campaign.CAMPAIGN.encode(held)), GAMES)
        grown = add_rows(character, table, [type(row)()])
        new = *table, get(grown, table)[-1].id
        filled = get(set_value(grown, (*new, "name"), row.name.upper(), held.library), new)
        unlinked = replace(row, **{key: "" for key, link in links_of(row).items() if link.personal})
        assert without_ids(replace(filled, library_entry=None)) == without_ids(unlinked), table


@pytest.mark.parametrize("skill", ["Blade Weapons", "Whip"])
def test_a_weapon_keeps_its_skill_in_a_character_whose_rows_have_other_ids(skill):
    def survivor(*others, **more):
        skills = [*({"name": name} for name in others), {"name": skill, "points": 6, "stat": "dex"}]
        return sheet_of("anarcha-australis", stats={"dex": 6}, skills=skills, **more)

    used = next(row.id for row in survivor().character.skills if row.name == skill)
    owner = survivor(weapons=[{"id": "1", "name": "Katana", "skill": used}]).character
    held, _ = add_to_library(campaign_of("anarcha-australis"), owner, ("weapons",), ["1"])
    other = survivor("Juggling", weapons=[{"id": "1"}])
    ways = (
        set_value(other.character, ("weapons", "1", "name"), "Katana", held.library),
        put(
            other.character,
            "weapons",
            (taken_from(held.library.named("weapons", "Katana"), other.character),),
        ),
    )
    for character in ways:
        assert other.recalculated(character)["weapons.katana.attack"].number == 6 + 6


def test_the_library_comes_before_the_book():
    held = campaign_of("anarchy-realms", library={"skills": [{"name": "Melee", "rank": "master"}]})
    assert get(*typed(held, "skills", "melee")).rank == "master"


def test_a_row_knows_of_a_change_but_not_of_the_players_own_and_updates_only_that():
    character, at = typed(old := with_lantern(), "equipment", "Ember lantern")
    character = set_value(put(character, (*at, "notes"), "Mine"), (*at, "name"), "Lamp")
    saved = charsheet.encode(GameCharacter(old.ruleset(None), character))
    row = get(charsheet.decode(saved, GAMES).character, at)
    assert old.library.newer_entry("equipment", row, character) is None
    assert with_lantern(secret=True).library.newer_entry("equipment", row, character) is None
    newer = with_lantern(circumstance=2).library
    row = updated(row, newer.newer_entry("equipment", row, character), character)
    assert (row.name, row.circumstance, row.notes) == ("Lamp", 2, "Mine")
    assert newer.newer_entry("equipment", row, character) is None


def test_a_change_that_the_row_has_already_is_no_news():
    """As when a game's option is renamed, in the entry and in the row alike."""
    character, at = typed(with_lantern(), "equipment", "Ember lantern")
    row = replace(get(character, at), circumstance=2)
    assert not with_lantern(circumstance=2).library.newer_entry("equipment", row, character)


def test_entries_written_by_hand_are_not_known_by_their_place():
    character, at = typed(with_lantern(), "equipment", "Ember lantern")
    row = get(character, at)
    moved = campaign_of("anarchy-realms", library={"equipment": [{"name": "Rope"}, LANTERN]})
    gone = campaign_of("anarchy-realms", library={"equipment": [{"name": "Rope"}]})
    assert not any(each.library.newer_entry("equipment", row, character) for each in (moved, gone))


def test_adding_a_row_again_replaces_its_entry_which_stays_secret():
    character, at = typed(held := with_lantern(secret=True), "equipment", "Ember lantern")
    held, _ = add_to_library(held, put(character, (*at, "flat_bonus"), 2), at[:1], at[1:])
    assert [(e.flat_bonus, e.secret) for e in held.library.entries("equipment")] == [(2, True)]


def test_a_row_with_no_name_is_refused():
    character, at = typed(held := with_lantern(), "equipment", "")
    with pytest.raises(InputError, match="Name the item first"):
        add_to_library(held, character, at[:1], at[1:])


@pytest.mark.parametrize(("search", "found"), [("", 1), ("LANT emb", 1), ("warm", 1), ("cold", 0)])
def test_a_search_looks_in_names_and_other_text(search, found):
    assert len(matching(with_lantern().library.entries("equipment"), search)) == found


def test_every_table_of_the_library_shows_as_a_sheet(game):
    for key, table in library_tables(game.character).items():
        ruleset = library_ruleset(game, key)
        sheet = ruleset.sheet(put(ruleset.game.blank(), ENTRIES, (table.entry_type(id="1"),)))
        ((_, cells),) = ruleset.game.pages[0].cards[0].blocks[0].named_lines(sheet, sheet)
        assert all(cell.field for cell in cells) and "secret" in [cell.key for cell in cells]


@pytest.mark.parametrize("text", ["Hit Points", "Dodge: Total -2", "2"])
def test_any_cell_of_the_library_takes_text_or_says_why_not(game, text):
    for key, table in library_tables(game.character).items():
        ruleset = library_ruleset(game, key)
        sheet = ruleset.sheet(put(ruleset.game.blank(), ENTRIES, (table.entry_type(id="1"),)))
        for cell in (at.cell for at in cell_locations(sheet) if at.cell.row[:1] == (ENTRIES,)):
            with suppress(InputError):
                value = read_typed(sheet, cell, text)
                assert get(put(sheet.character, cell.address, value), cell.address) == value


def test_a_disguised_row_holds_nothing_of_its_secret_entry_even_once_updated():
    held = with_lantern(id="e17e17", secret=True, notes="Cursed")
    character, at = typed(held, "equipment", "Ember lantern")
    character = set_value(put(character, (*at, "notes"), "Dull"), (*at, "name"), "Lamp")
    newer = with_lantern(id="e17e17", secret=True, notes="Cursed", circumstance=0).library
    row = get(character, at)
    row = updated(row, newer.newer_entry("equipment", row, character), character)
    assert row.circumstance == 0
    for each in (character, put(character, at, row)):
        saved = charsheet.encode(GameCharacter(held.ruleset(None), each))
        assert not any(word in saved for word in (b"Ember", b"Cursed", b"e17e17"))


def test_an_untouched_row_becomes_its_changed_entry_inner_rows_and_all(game):
    character = varied(game)
    for table in {at[:-1] for at in named_rows(character)}:
        full = with_linked_names(replace(get(character, table)[-2], id="entry"), character)
        bare = type(full)(id="entry", name="Bare")
        for old, new in ((bare, full), (full, bare)):
            row = updated(taken_from(old, character), new, character)
            assert row == taken_from(new, character), table


def test_an_entry_that_is_made_again_is_known_by_its_name():
    character, at = typed(with_lantern(id="old"), "equipment", "Ember lantern")
    row = get(character, at)
    assert not with_lantern(id="new").library.newer_entry("equipment", row, character)
    assert with_lantern(id="new", circumstance=2).library.newer_entry("equipment", row, character)


def edited(held, key, row_id, field, value):
    """As on the Library page."""
    shown = held.library.entries(key)
    form = put(library_ruleset(held.game, key).game.blank(), ENTRIES, shown)
    form = set_value(form, (ENTRIES, row_id, field), value)
    return with_shown_entries(held, key, shown, get(form, ENTRIES))


def test_an_entry_with_a_books_name_gives_what_the_book_does(game):
    for key, table in top_tables(game).items():
        for book in table.field.catalogue()[:3]:
            plain = campaign_of(game.key)
            held = campaign_of(game.key, library={key: [{"id": "new"}]})
            held = edited(held, key, "new", "name", book.name)
            own = replace(get(*typed(held, key, book.name)), library_entry=None)
            assert own == get(*typed(plain, key, book.name)), (key, book.name)


BOOMERANG = {
    "skills": [{"id": "s", "name": "Boomerang"}],
    "weapons": [{"name": "War boomerang", "skill": "Boomerang"}],
}


def test_a_weapon_that_is_taken_before_its_skill_is_offered_it_later():
    held = campaign_of("anarcha-australis", library=BOOMERANG)
    character, at = typed(held, "weapons", "War boomerang")
    character = put(character, (*at, "skill"), "bow")
    assert not held.library.newer_entry("weapons", get(character, at), character)
    character = add_rows(character, ("skills",), [held.library.named("skills", "Boomerang")])
    newer = held.library.newer_entry("weapons", row := get(character, at), character)
    character = updated_from_library(character, ("weapons",), [(row, newer)])
    assert get(character, at).skill == character.skills[-1].id
    character = set_value(character, ("skills", character.skills[-1].id, "name"), "Kylie")
    assert updated(get(character, at), newer, character).skill == character.skills[-1].id


def test_a_weapon_keeps_its_skill_until_the_character_has_the_new_one():
    held = campaign_of("anarcha-australis", library=BOOMERANG)
    character, _ = typed(held, "skills", "Boomerang")
    entry = held.library.named("weapons", "War boomerang")
    row = taken_from(entry, character)
    assert row.skill == character.skills[-1].id
    newer = edited(held, "skills", "s", "name", "Kylie").library.named("weapons", entry.name)
    assert newer.skill == "Kylie" and updated(row, newer, character).skill == row.skill


def test_a_weapon_keeps_a_skill_of_the_book_whose_entry_is_renamed():
    library = {"skills": [{"id": "s", "name": "Bow"}], "weapons": [{"name": "Yew", "skill": "Bow"}]}
    held = edited(campaign_of("anarcha-australis", library=library), "skills", "s", "name", "Sling")
    assert held.library.named("weapons", "Yew").skill == "Bow"


def test_a_form_stays_from_players_when_its_secret_attack_is_renamed():
    library = {"attacks": [{"id": "a", "name": "Hush", "secret": True}]}
    library["forms"] = [{"name": "Tiger", "attacks": [{"name": "Hush"}]}]
    held = edited(campaign_of("animouch", library=library), "attacks", "a", "name", "Hush ray")
    assert not held.for_players().library.tables


def test_a_renamed_skill_is_followed_in_the_library_and_on_a_sheet():
    whip = {"name": "Thorn whip", "circumstance": 1, "skills": "Whips, Melee"}
    library = {"skills": [{"id": "s", "name": "Whips"}], "equipment": [whip]}
    character, at = typed(held := campaign_of("anarchy-realms", library=library), "skills", "Whips")
    character = add_rows(character, ("equipment",), [held.library.named("equipment", "Thorn whip")])
    library = edited(held, "skills", "s", "name", "Lashes").library
    newer = library.newer_entry("skills", row := get(character, at), character)
    character = updated_from_library(character, ("skills",), [(row, newer)])
    for item in (character.equipment[0], library.entries("equipment")[0]):
        assert item.skills == "Lashes, Melee"


@pytest.mark.parametrize(
    ("system", "secret", "table", "telling"),
    [
        ("anarcha-australis", "skills", "weapons", {"skill": "hush"}),
        ("anarchy-realms", "skills", "equipment", {"skills": "Melee, Hush"}),
        ("anarcha-australis", "skills", "weapons", {"skill": "HUSH!"}),
        ("anarcha-australis", "skills", "conditions", {"modifiers": "skills.hush.total +2"}),
        ("anarcha-australis", "skills", "modifiers", {"target": "Hush: Total"}),
        ("anarea", "mounts", "gear", {"mount": "Hush"}),
        ("animouch", "attacks", "boosters", {"attack": "Hush"}),
        ("animouch", "attacks", "forms", {"attacks": [{"name": "Hush"}]}),
    ],
)
def test_players_get_no_entry_that_holds_or_names_a_secret_one(system, secret, table, telling):
    library = {secret: [{"name": "Hush", "secret": True}], table: [{"name": "Plain"}]}
    library[table].append({"name": "Telling"} | telling)
    shared = campaign_of(system, library=library).for_players()
    assert [entry.name for entry in shared.library.entries(table)] == ["Plain"]
    assert b"hush" not in campaign.CAMPAIGN.encode(shared).lower()


def test_a_row_does_not_show_how_much_of_its_entry_is_filled_in():
    links = (
        get(*typed(with_lantern(**more), "equipment", "Ember lantern")).library_entry
        for more in ({}, {"flat_bonus": -2, "modifiers": "level -1"})
    )
    assert len({len(link.digest) for link in links}) == 1
