"""The start page, guided creation and templates."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from sheetapp.ui.features.creation.guide import CreationGuide
from sheetapp.ui.features.sheet.cells.line_editor import LineEditor
from sheetapp.ui.features.sheet.view import SheetView

from driving import enter, press, type_text, undo
from games import GAMES


def card_of(window, key):
    window.show_start()
    return next(card for card in window.tab_area.current.cards if card.game.key == key)


def guide_for(window, key):
    card_of(window, key).guided.click()
    assert isinstance(window.tab_area.current, CreationGuide)
    return window.tab_area.current


def test_the_start_page_offers_every_game_and_gives_way(window):
    assert [card.game.key for card in window.tab_area.current.cards] == list(GAMES.loaders)
    card_of(window, "animouch").examples[-1].click()
    assert [tab.title() for tab in window.tab_area.tabs] == ["Wanderer"]
    assert window.tab_area.document.path is None


def test_recent_files_are_offered(window, example):
    window.tab_area.open([example("Ryobi")])
    window.close_tab()
    window.tab_area.current.recent[0].button.click()
    assert window.tab_area.document.title == "Ryobi"


def test_a_random_character_is_unsaved_work(window, game):
    card_of(window, game.key).random.click()
    assert window.tab_area.document.modified and window.tab_area.document.sheet.warnings == []


def test_each_step_starts_where_there_is_something_to_type(window, game):
    guide = guide_for(window, game.key)
    for step in game.creation:
        focus = window.focusWidget()
        if "beside the portrait" in step.text:
            assert focus.cell.address == ("name",), step.title
        assert not isinstance(focus, LineEditor) or focus.takes_entry, step.title
        guide.next.click()


def test_guided_creation_ends_in_a_sheet(window, game):
    guide = guide_for(window, game.key)
    document = guide.document
    for _ in game.creation:
        assert guide.next.isEnabled()
        guide.next.click()
    (view,) = window.tab_area.tabs
    assert isinstance(view, SheetView) and view.document is document


def test_dice_from_the_table_are_typed_and_placed(window):
    guide = guide_for(window, "anarcha-australis")
    guide.runner.faces.setFocus()
    type_text("1 2 3 4 5 6 7 8 0")
    stats = guide.document.character.stats
    assert (stats.con, stats.bod, stats.cha) == (10, 8, 1)
    press(Qt.Key.Key_Down, Qt.KeyboardModifier.ControlModifier)
    stats = guide.document.character.stats
    assert (stats.con, stats.bod, stats.cha) == (8, 10, 1)


def test_tab_goes_from_the_last_field_of_a_step_with_no_form_to_its_buttons(window):
    guide = guide_for(window, "anarchy-realms")
    guide.next.click()
    for score in "130221":
        type_text(score)
        press(Qt.Key.Key_Tab)
    assert guide.back.hasFocus() and guide.document.character.attributes.bone == 1


def test_redoing_a_step_keeps_the_work_of_later_ones(window):
    guide = guide_for(window, "lantern")
    guide.next.click()
    next(iter(guide.page.cards.values())).blocks[0].add_button.click()
    type_text("Digging")
    guide.back.click()
    guide.runner.faces.setFocus()
    type_text("6 1")
    character = guide.document.character
    assert (character.stats.grit, [knack.name for knack in character.knacks]) == (6, ["Digging"])


def type_strength(guide, text):
    physical = next(iter(guide.page.cards.values())).blocks[0]
    guide.document.enter(physical.model.cells[0][1], text)


def choose(guide, key, option):
    chooser = guide.runner.form.inputs[key]
    chooser.setCurrentIndex(chooser.findText(option))
    chooser.activated.emit(chooser.currentIndex())


def guide_with_strength_12(window):
    guide = guide_for(window, "anarea")
    guide.runner.faces.setFocus()
    type_text("3 3 3 3 3")
    assert guide.document.character.chars.st == 12
    return guide


@pytest.mark.parametrize("typed", [17, 12])
def test_a_typed_score_stands_over_the_roll_until_it_is_given_up(window, typed):
    guide = guide_with_strength_12(window)
    type_strength(guide, str(typed))
    choose(guide, "sex", "Female")
    chars = guide.document.character.chars
    assert (chars.st, chars.sz) == (typed, 9 - 1)
    guide.revert.click()
    assert guide.document.character.chars.st == 12 - 3 and guide.revert.isHidden()


def test_a_score_that_is_undone_follows_the_roll_again(window):
    guide = guide_with_strength_12(window)
    type_strength(guide, "17")
    undo(guide.document)
    choose(guide, "sex", "Female")
    assert guide.document.character.chars.st == 12 - 3


def test_text_still_being_typed_survives_rolling_again(window):
    guide = guide_for(window, "anarea")
    guide.header.name.reveal(0, 0)
    type_text("Edda")
    guide.again.click()
    assert guide.document.character.name == "Edda"


def test_going_through_a_step_twice_does_it_once(window):
    guide = guide_for(window, "anarea")
    guide.next.click()
    guide.next.click()
    trained = guide.document.character
    guide.back.click()
    guide.next.click()
    assert guide.document.character == trained and len(trained.levels) == 1


def test_a_starting_character_passes_on_its_house_rules(window, user, tmp_path):
    card_of(window, "lantern").blank.click()
    enter(window, "health.max", "grit * 5")
    user.files.append(tmp_path / "Gritty.campaign")
    window.commands["keep_starting"].trigger()
    card = card_of(window, "lantern")
    QApplication.processEvents()
    card.template.setCurrentIndex(1)
    card.blank.click()
    assert window.tab_area.document.game is GAMES.named("lantern")
    assert window.tab_area.document.sheet["health.max"].number == 15
    assert window.tab_area.document.path is None


def test_going_back_takes_back_what_a_step_did(window):
    guide = guide_for(window, "anarea")
    guide.next.click()
    untrained = guide.document.character
    guide.next.click()
    guide.back.click()
    assert guide.document.character == untrained


def test_the_page_keys_step_through_guided_creation(window):
    guide = guide_for(window, "anarea")
    for command in ("next_page", "next_page", "previous_page"):
        window.commands[command].trigger()
    assert guide.page.page.title == GAMES.named("anarea").creation[1].title


def test_saving_during_guided_creation_clears_the_mark(window, user, tmp_path):
    guide_for(window, "anarea")
    assert window.isWindowModified()
    user.files.append(tmp_path / "Half.charsheet")
    window.save()
    assert not window.isWindowModified()


def test_a_template_of_another_game_is_refused(window, user, home, example):
    (folder := home / "templates" / "anarea").mkdir(parents=True)
    example("Ryobi").rename(folder / "Stray.charsheet")
    card = card_of(window, "anarea")
    card.template.setCurrentIndex(1)
    card.blank.click()
    assert "for Anarcha Australis" in user.complaints[0] and not window.workspace.characters()
