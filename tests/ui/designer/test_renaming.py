"""What characters and campaigns hold follows a changed game, whether they are open or closed."""

from random import Random

import pytest
from msgspec.structs import replace

from designing import definition_of, design, set_cell, settle
from sheetapp import cli
from sheetapp.dice import Roller
from sheetapp.engine import GameCharacter, Ruleset, get, put
from sheetapp.engine.campaign import Campaign, add_to_library
from sheetapp.storage import campaign as campaign_format
from sheetapp.storage.campaign_rules import read_rules
from sheetapp.storage.charsheet import CHARACTER
from sheetapp.storage.following import load_campaign, load_current
from sheetapp.storage.following_games import character_under
from sheetapp.storage.game import GAME, load_definition, load_for_play
from sheetapp.storage.reader import read_record
from sheetapp.systems import BUILT_IN, starters
from sheetapp.systems.custom.building import playable
from sheetapp.systems.custom.definition import FieldDefinition, keyed_rows
from sheetapp.systems.custom.form.keys import with_keys

ROLES = ["Cook", "Gunner", "Bosun"]
RATS = {
    "title": "Salt Rats",
    "fields": [
        {"label": "Brawn", "default": 2},
        {"label": "Sea Legs", "default": 3},
        {"label": "Role", "kind": "choice", "options": ROLES},
        {"label": "Coins", "default": "2.5", "decimals": True},
        {"label": "Aim", "kind": "value", "formula": 'if(role = "gunner", 2, 0)'},
        {"label": "Pay", "kind": "value", "formula": "lookup(wages, role)"},
        {"label": "Dream", "kind": "choice", "options": ROLES},
        {"label": "Hope", "kind": "value", "formula": '(dream = "Gunner") + ("Gunner" = role)'},
        {"label": "Punch", "kind": "dice"},
    ],
    "tables": [{"label": "Gear", "fields": [{"label": "Weight"}, {"label": "Bulk"}]}],
    "lookups": [{"label": "Wages", "rows": [{"from": r, "value": len(r)} for r in ROLES]}],
}
ANN = {
    "name": "Ann",
    "brawn": 4,
    "sea_legs": 5,
    "role": "Gunner",
    "dream": "Gunner",
    "punch": "d4 + brawn",
    "gear": [{"name": "Rope", "weight": 3}],
    "overrides": {"gear.rope.bulk": "weight + brawn"},
    "modifiers": [{"name": "Rum", "target": "brawn", "amount": "sea_legs"}],
    "conditions": [{"name": "Sick", "modifiers": "brawn -1"}],
    "own_values": [{"name": "Sum", "formula": 'brawn + sum(gear.weight) + (role = "Gunner")'}],
}
RULES = {"name": "Ours", "own_values": [{"name": "Heave", "formula": "brawn * 2"}]}


@pytest.fixture(params=["alone", "in a campaign", "without its campaign's file"])
def changed(request, window, tmp_path):
    """Makes edits in the designer, and gives Ann's sheet, which is the same open and closed."""
    GAME.save(path := tmp_path / "Rats.game", definition_of(RATS))
    game = load_for_play(path)
    ruleset, ann = Ruleset(game, None, path), read_record(game.blank(), ANN, "")
    if request.param != "alone":
        ours = Campaign(game, read_rules(RULES, game, ""), game_file=path)
        ours, ann = add_to_library(ours, ann, ("gear",), ["1"])
        ruleset = ours.ruleset(tmp_path / "Ours.campaign")
        if request.param == "in a campaign":
            campaign_format.save(tmp_path / "Ours.campaign", ours)
    CHARACTER.save(file := tmp_path / "Ann.charsheet", GameCharacter(ruleset, ann))
    window.tab_area.open([file])
    opened = window.tab_area.document
    window.tab_area.open([path])
    tab = window.tab_area.current

    def changed(*edits):
        for edit in edits:
            if callable(edit):
                before = tab.subject.state
                tab.subject.apply("Edit", with_keys(before, edit(before), tab.subject.settled))
            else:
                set_cell(tab, *edit)
            settle()
        assert not tab.subject.faults
        window.save()
        closed = load_current(file, BUILT_IN)
        assert closed.game is opened.game is tab.subject.game
        assert closed.character == opened.character
        assert closed.sheet().warnings == opened.sheet.warnings
        return opened.sheet

    return changed


def numbers(sheet, *paths):
    return [sheet.values[path].number for path in paths]


def without(key):
    return lambda game: replace(game, fields=tuple(f for f in game.fields if f.word != key))


def adding(**keys):
    return lambda game: replace(game, fields=(*game.fields, FieldDefinition(id="99", **keys)))


def setting(address, value):
    return lambda game: put(game, address, value)


def test_values_and_formulas_follow_new_labels_and_keys(changed, tmp_path):
    sheet = changed(
        ("fields.2.label", "Agility"),
        ("fields.2.key", "agility"),
        setting("fields.1.key", "might"),
        setting("tables.1.fields.1.key", "kg"),
        setting("tables.1.key", "kit"),
    )
    assert numbers(sheet, "agility", "might", "kit.rope.bulk", "own_values.sum.value") == [
        5,
        8,
        11,
        12,
    ]
    assert get(sheet.character, "punch") == "d4 + might"
    assert not (sheet.warnings or get(sheet.character, "leftovers"))
    if sheet.ruleset.campaign:
        assert numbers(sheet, "own_values.heave.value") == [16]
    if (path := tmp_path / "Ours.campaign").exists():
        library, (rope,) = load_campaign(path, BUILT_IN).library, get(sheet.character, "kit")
        assert library.entry_of("kit", rope)
        assert not library.newer_entry("kit", rope, sheet.character)


def test_a_key_that_passes_to_another_field_takes_no_value_along(changed):
    sheet = changed(setting("fields.1.key", "might"), adding(name="Brawn", key="brawn"))
    assert numbers(sheet, "might", "brawn") == [8, 0]
    sheet = changed(without("coins"), setting("fields.99.key", "coins"))
    assert numbers(sheet, "might", "coins") == [8, 0]


def test_a_label_that_passes_to_another_field_takes_its_name_in_formulas_along(changed):
    sheet = changed(("fields.1.label", "Might"), ("fields.2.label", "Brawn"))
    assert numbers(sheet, "might", "brawn") == [8, 5]
    assert get(sheet.character, "punch") == "d4 + might"


def test_a_renamed_option_is_followed_through_a_new_order(changed):
    sheet = changed(
        ("fields.3.setting", "Cook, Cannoneer, Bosun"),
        setting("fields.3.options", ("Cannoneer", "Mate", "Cook", "Bosun", "Gunner")),
    )
    assert (get(sheet.character, "role"), get(sheet.character, "dream")) == ("Cannoneer", "Gunner")
    assert numbers(sheet, "aim", "pay", "hope", "own_values.sum.value") == [2, 6, 2, 12]


def test_an_option_that_is_added_later_is_not_the_one_that_was_deleted(changed):
    options = ("Cook", "Bosun"), ("Cook", "Mate", "Bosun")
    sheet = changed(without("hope"), *(setting("fields.7.options", each) for each in options))
    assert [(row.name, row.value) for row in get(sheet.character, "leftovers")] == [
        ("Dream", "Gunner")
    ]


def test_the_sample_keeps_a_renamed_option(window):
    tab = design(window, definition_of(RATS))
    tab.document.apply("Choose", put(tab.document.character, "role", "Gunner"))
    set_cell(tab, "fields.3.setting", "Cook, Cannoneer, Bosun")
    assert get(tab.document.character, "role") == "Cannoneer"


def test_a_sheet_says_that_its_option_has_gone(changed):
    sheet = changed(without("hope"), setting("fields.7.options", ("Cook", "Bosun")))
    assert sheet.warnings == ["Dream was “Gunner”, which it can no longer be."]


def test_a_starting_value_is_kept_in_plain_words_and_comes_back(changed, tmp_path, capsys):
    sheet = changed(without("coins"))
    CHARACTER.save(
        file := tmp_path / "Bob.charsheet", GameCharacter(sheet.ruleset, sheet.character)
    )
    assert cli.run(["show", str(file)]) == 0
    shown = capsys.readouterr().out
    assert "Coins 2.5" in " ".join(shown.split()) and "{" not in shown
    assert numbers(changed(adding(name="Coins", decimals=True)), "coins") == [2.5]
    assert numbers(load_current(file, BUILT_IN).sheet(), "coins") == [2.5]


@pytest.mark.parametrize("starter", starters(), ids=lambda path: path.stem)
def test_a_starter_gives_the_same_numbers_with_every_key_and_option_renamed(starter):
    before = after = load_definition(starter)
    for n, (at, row) in enumerate(keyed_rows(before)):
        after = with_keys(after, put(after, (*at, "label"), f"Label {n}"), [before])
        after = with_keys(after, put(after, (*at, "key"), f"key_{n}"), [before])
        options = tuple(f"New {each}" for each in getattr(row, "options", ()))
        if options:
            after = with_keys(after, put(after, (*at, "options"), options), [before])
    old, new = playable(before), playable(after)
    for seed in range(5):
        content = Ruleset(old).random_character(Roller(Random(seed)))
        carried = character_under(content, new)
        was, now = (
            [str(value.number) for value in each.sheet().values.values()]
            for each in (content, carried)
        )
        assert sorted(was) == sorted(now) and character_under(carried, old) == content
