"""Games in the rest of the window."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from sheetapp.ui.features.campaign.choosing import new_campaign
from sheetapp.ui.features.campaign.members import join
from sheetapp.ui.features.party import enemies
from sheetapp.ui.features.party.tab import show_party
from sheetapp.ui.features.play.runner import MoveRunner
from sheetapp.ui.features.printing.dialog import PrintDialog
from sheetapp.ui.features.roster.model import FolderModel
from sheetapp.ui.features.sheet.view import SheetView
from sheetapp.ui.widgets import prompts

from designing import definition_of, design, set_cell, settle
from driving import enter, reading, undo, undo_all
from parties import shown
from sheetapp.dice import Roller
from sheetapp.engine import GameCharacter, Ruleset, get, put
from sheetapp.storage.charsheet import CHARACTER
from sheetapp.storage.game import GAME, load_definition, load_for_play
from sheetapp.systems import starters
from sheetapp.systems.custom.building import playable


@pytest.fixture
def path(tmp_path):
    GAME.save(path := tmp_path / "Tide.game", definition_of())
    return path


@pytest.fixture
def tab(window, path):
    window.tab_area.open([path])
    return window.tab_area.current


@pytest.fixture
def odo(window, tab):
    tab.preview.make.click()
    enter(window, "name", "Odo")
    enter(window, "wits", "5")
    return window.tab_area.document


@pytest.fixture
def odos_file(window, odo, user, tmp_path):
    """Of a character that is closed, as its game is."""
    user.files.append(file := tmp_path / "Odo.charsheet")
    window.save()
    for each in list(window.tab_area.tabs):
        window.tab_area.close_tab(each)
    return file


def without_wits(tab):
    fields = tuple(field for field in tab.subject.state.fields if field.word != "wits")
    tab.subject.apply("Delete Wits", replace(tab.subject.state, fields=fields))


def cards_on(window, document):
    window.tab_area.show_document(document)
    view, titles = window.tab_area.current, []
    for _ in range(view.tabs.count()):
        view.turn_page(1)
        titles += [card.title for card in view.page.cards.values()]
    return titles


def test_an_open_character_and_its_party_row_follow(window, tab, odo):
    party = show_party(window.tab_area)
    party.members.add([odo])
    set_cell(tab, "fields.4.setting", "=wits*4")
    assert shown(party, "Odo", "Health") == "20/20"
    set_cell(tab, "fields.4.label", "Vigour")
    assert shown(party, "Odo", "Vigour") == "20/20"
    window.tab_area.show_document(odo)
    assert reading(window, "vigour.current").startswith("20")


@pytest.mark.parametrize("retyped", [False, True])
def test_a_lost_value_is_shown_and_comes_back_and_undo_goes_on(window, tab, odo, retyped):
    if retyped:
        tab.subject.apply("Retype", put(tab.subject.state, "fields.2.kind", "text"))
    else:
        without_wits(tab)
    assert "Kept from earlier rules" in cards_on(window, odo)
    enter(window, "grit", "9")
    undo(tab.subject)
    assert (get(odo.character, "wits"), get(odo.character, "grit")) == (5, 9)
    assert "Kept from earlier rules" not in cards_on(window, odo)
    undo(odo)
    undo(odo)
    assert (get(odo.character, "wits"), get(odo.character, "grit")) == (2, 3)


def test_a_value_goes_with_a_new_label_and_then_a_new_key(tab, odo):
    set_cell(tab, "fields.2.label", "Cunning")
    set_cell(tab, "fields.2.key", "cunning")
    assert get(odo.character, "cunning") == 5


def test_characters_wait_while_the_game_has_a_fault(tab, odo):
    set_cell(tab, "fields.3.setting", "=nothing")
    set_cell(tab, "fields.4.setting", "20")
    assert (odo.sheet.values["might"].number, odo.sheet.values["health.max"].number) == (6, 10)
    set_cell(tab, "fields.3.setting", "=wits")
    assert (odo.sheet.values["might"].number, odo.sheet.values["health.max"].number) == (5, 20)


def test_changes_that_are_not_saved_leave_the_characters_too(window, tab, odo, user):
    without_wits(tab)
    user.answers.append("Don’t Save")
    window.tab_area.close_tab(tab)
    assert get(odo.character, "wits") == 5


def test_a_game_with_no_file_is_followed_and_outlived(window, user, tmp_path):
    tab = design(window, definition_of())
    tab.make_character()
    character = window.tab_area.document
    set_cell(tab, "fields.3.setting", "=40")
    user.answers.append("Don’t Save")
    window.tab_area.close_tab(tab)
    assert character.sheet.values["might"].number == 40 and not character.game_source


def test_a_closed_character_follows_when_it_opens(window, path, odos_file, qtbot):
    GAME.save(path, definition_of(fields=[{"label": "Grit"}], rolls=[]))
    window.tab_area.open([odos_file])
    qtbot.waitUntil(lambda: "Tide has changed" in window.toast.text)
    assert "Wits" in window.toast.text


def test_an_outside_change_reaches_a_character_whose_game_has_no_tab(
    window, path, odos_file, qtbot
):
    window.tab_area.open([odos_file])
    assert not window.tab_area.document.modified
    window.background.watcher.timer.start()
    GAME.save(path, put(definition_of(), "fields.3.formula", "wits * 10"))
    qtbot.waitUntil(lambda: window.tab_area.document.sheet.values["might"].number == 50)


def test_without_its_file_a_character_plays_and_saves_its_game(window, path, odos_file, user):
    path.unlink()
    window.tab_area.open([odos_file])
    view, character = window.tab_area.current, window.tab_area.document
    window.start_move(character.game.moves[0](), True)
    assert window.play_panel.result and not user.complaints
    assert view.game.label == "Find game…"
    user.answers.append("Save the Copy…")
    user.files.append(again := path.with_stem("Again"))
    view.game.click()
    assert load_definition(again) == definition_of()
    set_cell(window.tab_area.current, "fields.3.setting", "=1")
    assert character.sheet.values["might"].number == 1 and character.game_file.name == again.name


@pytest.mark.parametrize("name", ["Tide.game", "Renamed.game"])
def test_characters_of_two_versions_follow_a_moved_game(window, path, user, monkeypatch, name):
    files = []
    for who, health in (("Bob", "9"), ("Ann", "12")):
        definition = definition_of(attacks=[{"label": "Hit", "damage": "1"}])
        GAME.save(path, put(definition, "fields.4.formula", health))
        ruleset = Ruleset(game := load_for_play(path), None, path)
        files.append(path.with_name(f"{who}.charsheet"))
        CHARACTER.save(files[-1], GameCharacter(ruleset, put(game.blank(), "name", who)))
    (folder := path.with_name("Games")).mkdir()
    moved = path.rename(folder / name)
    window.tab_area.open(files)
    bob, ann = window.workspace.characters()
    window.start_move(ann.game.moves[0](), False, ann)
    assert "another version of Tide: Bob" in window.findChild(MoveRunner).absent.text()
    window.tab_area.open([moved])
    if name != path.name:
        assert bob.game is not ann.game
        window.tab_area.show_document(bob)
        GAME.save(other := path.with_stem("Other"), definition_of(title="Other"))
        for chosen in (other, moved):
            monkeypatch.setattr(prompts, "files_to_open", lambda *_, chosen=chosen: [chosen])
            user.answers.append("Find the File…")
            window.tab_area.current.game.click()
        assert "another key" in user.complaints.pop()
        assert window.tab_area.current.game.label == "Edit game"
    assert bob.game is ann.game and bob.sheet.values["health.max"].number == 12
    window.tab_area.show_document(bob)
    window.save()
    assert CHARACTER.load(files[0], window.workspace.games).ruleset.game_file == moved.resolve()


def test_a_campaign_and_its_characters_follow(window, tab, odo, user, tmp_path):
    user.files.append(tmp_path / "Ours.campaign")
    campaign = new_campaign(window.tab_area, odo.game)
    join(window.tab_area, [odo], campaign)
    window.tab_area.show_document(campaign)
    without_wits(tab)
    settle()
    assert odo.game is campaign.game is tab.subject.game and odo.campaign is campaign
    assert window.tab_area.current.subject is campaign and window.tab_area.current.isEnabled()
    undo(tab.subject)
    settle()
    assert get(odo.character, "wits") == 5


def test_a_campaign_with_no_tab_follows_after_losing_an_enemy(window, tab, odo, user, tmp_path):
    user.files.append(tmp_path / "Crew.campaign")
    window.commands["keep_enemy"].trigger()
    crew = odo.campaign
    window.tab_area.show_document(crew)
    crew.document_of(crew.campaign.characters[0].id)
    crew.apply("Remove Odo", crew.campaign.with_characters([]))
    window.save()
    window.close_tab()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    set_cell(tab, "fields.3.setting", "= wits * 3")
    assert odo.sheet["might"].number == 15


def test_guided_creation_ends_in_the_game_that_it_began_in(window, tab):
    window.show_start()
    window.tab_area.current.cards[0].guided.click()
    guide, character = window.tab_area.current, window.tab_area.document
    without_wits(tab)
    assert character.game is not tab.subject.game
    while guide in window.tab_area.tabs:
        guide.next.click()
    assert character.game is tab.subject.game


def test_two_games_of_one_key_are_offered_apart(window, tab, path, monkeypatch):
    GAME.save(other := path.with_stem("Harsh"), put(definition_of(), "fields.4.formula", "1"))
    window.tab_area.open([other])
    for each in list(window.tab_area.tabs):
        window.tab_area.close_tab(each)
    harsh, usual = window.tab_area.current.cards[:2]
    assert harsh.blank.accessibleName() == "Blank Tide · Harsh character"
    assert usual.blank.accessibleName() == "Blank Tide character"
    harsh.random.click()
    assert window.tab_area.document.sheet.values["health.max"].number == 1

    window.commands["blank_sheets"].trigger()
    what = (dialog := window.findChild(PrintDialog)).choices.what
    assert {"Blank: Tide", "Blank: Tide · Harsh"} <= set(map(what.itemText, range(what.count())))
    dialog.reject()

    def add_usual(dialog):
        dialog.game.setCurrentIndex(dialog.game.findText("Tide"))
        dialog.game.activated.emit(0)
        dialog.form.submitted.emit()

    monkeypatch.setattr(enemies.EnemiesDialog, "exec", add_usual)
    party = show_party(window.tab_area)
    party.members.add_enemies()
    assert {each.game_file.name for each in party.subject.parts} == {"Tide.game"}


def test_the_start_page_keeps_a_faulty_game_until_it_is_taken_off(window, tab, path):
    set_cell(tab, "fields.3.setting", "=nothing")
    window.show_start()
    card = window.tab_area.current.cards[0]
    assert card.edit.label == "Mend its 1 fault" and not card.blank.isEnabled()
    undo(tab.subject)
    window.tab_area.close_tab(tab)
    window.tab_area.current.cards[0].forget.click()
    assert "Tide" not in [card.game.title for card in window.tab_area.current.cards]


def test_guided_creation_finishes_in_a_game_with_nothing_to_fill_in(window):
    design(window, definition_of({"title": "Bare"}))
    window.show_start()
    window.tab_area.current.cards[0].guided.click()
    window.tab_area.current.next.click()
    assert isinstance(window.tab_area.current, SheetView)
    assert window.tab_area.document.game.title == "Bare"


def test_the_characters_panel_tells_two_games_apart(window, path, odos_file, qtbot):
    GAME.save(other := path.with_stem("Harsh"), put(definition_of(), "fields.4.formula", "1"))
    game = load_for_play(other)
    content = GameCharacter(Ruleset(game, None, other), game.blank())
    CHARACTER.save(path.with_name("Una.charsheet"), content)
    model = FolderModel(window.workspace, window)
    model.set_folder(path.parent)
    qtbot.waitUntil(lambda: not model.unread)
    assert [entry.summary.byline for entry in model.entries] == ["Tide", "Tide · Harsh"]


def test_a_file_of_another_version_is_reloaded_and_undone(window, path, odos_file, qtbot):
    window.tab_area.open([odos_file])
    odo = window.tab_area.document
    older = playable(definition_of(fields=[{"label": "Grit"}], rolls=[]))
    theirs = GameCharacter(Ruleset(older, None, path), put(older.blank(), "grit", 8))
    window.background.watcher.timer.start()
    CHARACTER.save(odos_file, theirs)
    qtbot.waitUntil(lambda: get(odo.character, "grit") == 8)
    assert odo.game is load_for_play(path) and reading(window, "might") == "16"
    window.undo()
    assert (get(odo.character, "grit"), get(odo.character, "wits")) == (3, 5)


def test_a_saved_partys_own_members_follow_when_it_opens(window, tab, path, user, tmp_path):
    party = show_party(window.tab_area)
    ruleset = tab.subject.ruleset
    party.members.add_new([GameCharacter(ruleset, put(ruleset.game.blank(), "name", "Rat"))])
    user.files.append(file := tmp_path / "Rats.party")
    window.save()
    for each in list(window.tab_area.tabs):
        window.tab_area.close_tab(each)
    GAME.save(path, put(definition_of(), "fields.4.formula", "4"))
    window.tab_area.open([file])
    assert shown(window.tab_area.current, "Rat", "Health") == "4/4"


def changed_at_random(definition, random):
    table = random.choice([("fields",), *(("tables", t.id, "fields") for t in definition.tables)])
    table = random.choice([table, table, ("tables",), ("rolls",), ("attacks",)])
    if not (rows := get(definition, table)):
        return definition
    row = random.choice(rows)
    if table[-1] == "fields" and not row.is_derived and random.random() < 0.5:
        retyped = replace(
            row, kind=random.choice(["text", "flag", "number"]), default="", random=""
        )
        return put(definition, (*table, row.id), replace(retyped, options=(), under=""))
    return put(definition, table, tuple(each for each in rows if each is not row))


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_SEEDS", 3))))
def test_every_tab_outlives_changes_to_its_game_made_at_random(window, user, tmp_path, seed):
    random, tabs = Random(seed), window.tab_area
    tabs.open([Path(shutil.copy(starters()[seed % 3], tmp_path))])
    game = tabs.subject
    one, other = (tabs.show_new(game.ruleset.random_character(Roller(random))) for _ in "ab")
    user.files.append(tmp_path / "Ours.campaign")
    join(tabs, [other], campaign := new_campaign(tabs, one.game))
    tabs.show_document(campaign)
    show_party(tabs).members.add([one, other])
    began_as = one.content, other.content
    for _ in range(25):
        if not game.faults_of(changed := changed_at_random(game.state, random)):
            game.context.history.apply("Change", {game: changed}, game)
        settle()
        tabs.show_tab(tab := random.choice(tabs.tabs))
        tab.turn_page(1)
        if tab.document:
            window.start_move(random.choice(tab.document.game.all_moves)())
        settle()
        assert one.game is other.game is campaign.game is game.game
    undo_all(game)
    assert (one.content, other.content) == began_as
