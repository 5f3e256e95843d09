"""Rolls and actions through the play panel."""

from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox
from sheetapp.ui.app.go_to import GoTo, matching, targets_in
from sheetapp.ui.widgets.paragraphs import Paragraph

from driving import go_to, on_screen, press, type_text
from games import GAMES
from ryobi import ryobi
from sheetapp.engine import GameCharacter, Ruleset
from sheetapp.systems.anarcha_australis.rolls import SkillRoll
from sheetapp.systems.animouch.combining import Combine
from sheets import samples, sheet_of

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def document(window):
    return window.tab_area.show_new(samples(GAMES.named("lantern"))[0], unsaved=False)


def test_damage_is_a_shortcut_a_number_and_enter(window, document):
    full, field = document.sheet["health.max"].number, go_to(window, "stats.grit")
    press(Key.Key_D, CTRL)
    type_text("2")
    assert window.play_panel.runner.changes.text().split() == [
        "Health",
        str(full),
        "→",
        str(full - 2),
    ]
    assert not document.modified
    press(Key.Key_Return)
    assert on_screen(window, "health.current") == f"{full - 2}/{full}" and field.hasFocus()
    assert [entry.name for entry in document.character.journal] == ["Took 2 harm."]
    press(Key.Key_Z, CTRL)
    assert not document.modified


def test_an_action_shows_no_die_before_it_is_thrown(window, document):
    window.start_move(document.game.damage(amount=50), False)
    window.play_panel.runner.run()
    press(Key.Key_L, CTRL)
    runner = window.play_panel.runner
    assert runner.preview.text() == "Enter throws the dice, starting with Healing d6."
    assert not runner.changes.text() and not runner.thrown.text()
    runner.faces.setFocus()
    type_text("4")
    assert runner.preview.text() == "Healed 4."
    press(Key.Key_Return)
    assert document.character.journal[-1].name == "Healed 4."


def test_a_click_on_a_die_rolls_and_dice_can_be_typed(window, document):
    grid = go_to(window, "knacks.lore.chance")
    die = grid.visualRect(grid.currentIndex()).topRight() + QPoint(-8, 10)
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=die)
    panel = window.play_panel
    assert panel.result.result.title == "Lore" and 2 <= int(panel.result.result.total) <= 12
    panel.runner.faces.setFocus()
    type_text("6 6")
    press(Key.Key_Return)
    result = panel.result.result
    assert (result.total, result.success, result.dice) == ("12", False, "d6: 6, 6")
    press(Key.Key_F, CTRL)
    press(Key.Key_Return)
    assert document.character.harm == 1


def test_a_failed_affect_stat_keeps_its_penalty_after_the_backlash(window):
    sheet, panel = ryobi(), window.play_panel
    document = window.tab_area.show_new(GameCharacter(sheet.ruleset, sheet.character))
    window.start_move(SkillRoll(skill="affect_stat", helps="shield"), False)
    panel.runner.faces.setText("8 8")
    panel.runner.run()
    window.commands["follow"].trigger()
    panel.runner.run()
    assert document.character.damage.end == 3 and len(panel.result.offers) == 2
    window.commands["follow"].trigger()
    assert panel.runner.filled_in == SkillRoll(skill="shield", modifier=-3)
    panel.result.offers[-1].click()
    panel.runner.run()
    assert document.sheet["skills.affect_stat.experience"].number == 1
    window.start_move(document.game.damage(), False)
    panel.runner.run()
    assert panel.result.offers == []


def test_the_odds_follow_the_modifiers(window, document):
    go_to(window, "knacks.2.rank")
    press(Key.Key_R, CTRL | Qt.KeyboardModifier.ShiftModifier)
    runner = window.play_panel.runner
    assert window.play_panel.result is None
    runner.form.inputs["modifier"].setFocus(Qt.FocusReason.TabFocusReason)
    type_text(str(7 - document.sheet["knacks.lore.target"].number))
    assert runner.preview.text().split() == ["2d6,", "7", "or", "under:", "58", "%"]


def test_a_face_that_the_die_lacks_is_refused(window, document):
    press(Key.Key_J, CTRL)
    type_text("2d6+1")
    window.play_panel.runner.faces.setFocus()
    type_text("7")
    press(Key.Key_Return)
    assert "cannot show 7" in window.play_panel.runner.preview.text()
    assert window.play_panel.result is None


@pytest.mark.parametrize("blank", [False, True])
def test_every_move_opens_and_runs_or_says_why_not(window, game, blank):
    window.tab_area.show_new(
        GameCharacter(Ruleset(game), game.blank()) if blank else samples(game)[0]
    )
    for move in game.all_moves:
        window.start_move(move(), False)
        runner, before = window.play_panel.runner, window.play_panel.result
        possible, said = runner.button.isEnabled(), runner.preview.text()
        runner.run()
        QApplication.processEvents()
        went_on = window.play_panel.result is not before or window.play_panel.runner is not runner
        assert said and went_on == possible


def test_healing_an_ally_changes_both_journals(window, example):
    window.tab_area.open([example("Ryobi")])
    patient = window.tab_area.document
    window.start_move(patient.game.damage(amount=30, armour="none"), False)
    window.play_panel.runner.run()
    left = patient.sheet["lif.current"].number
    healer = window.tab_area.show_new(samples(patient.game)[-1])
    press(Key.Key_L, CTRL)
    type_text("1")
    runner = window.play_panel.runner
    chooser = next(w for w in runner.form.inputs.values() if w.accessibleName() == "Patient")
    chooser.setCurrentIndex(1)
    runner.run()
    assert patient.sheet["lif.current"].number == left + 1
    assert len(healer.character.journal) == 1 and healer.title in patient.character.journal[-1].name


@pytest.mark.parametrize(("query", "label"), [("wit", "Wits"), ("priv", "Private notes")])
def test_go_to_reaches_a_field(window, qtbot, document, query, label):
    press(Key.Key_K, CTRL)
    dialog = window.findChild(GoTo)
    QTest.keyClicks(dialog.query, query)
    QTest.keyClick(dialog.query, Key.Key_Return)
    assert window.focusWidget().cell.label == label


def test_go_to_rolls(window, document):
    press(Key.Key_K, CTRL)
    dialog = window.findChild(GoTo)
    QTest.keyClicks(dialog.query, "roll clim")
    QTest.keyClick(dialog.query, Key.Key_Return)
    assert window.play_panel.result.result.title == "Climbing"


def test_a_character_copies_as_text(window, document):
    window.commands["copy_text"].trigger()
    assert QGuiApplication.clipboard().text().startswith("Delver\nLantern\nHealth ")


def test_a_roll_comes_again_with_its_modifiers_after_what_followed(window, document):
    go_to(window, "knacks.2.rank")
    press(Key.Key_R, CTRL | Qt.KeyboardModifier.ShiftModifier)
    window.play_panel.runner.form.inputs["modifier"].setFocus(Qt.FocusReason.TabFocusReason)
    type_text("-9")
    window.play_panel.runner.faces.setText("6 6")
    for key, modifier in ((Key.Key_Return, None), (Key.Key_F, CTRL), (Key.Key_Return, None)):
        press(key, modifier or Qt.KeyboardModifier.NoModifier)
    press(Key.Key_F5)
    assert document.character.harm == 1 and window.play_panel.runner.filled_in.modifier == -9


def test_the_journal_opens_at_its_latest_entry_and_dates_a_new_one(window, document):
    for _ in range(40):
        window.start_move(document.game.damage(), False)
        window.play_panel.runner.run()
    window.turn_page(-1)
    page = window.tab_area.current.page
    assert page.verticalScrollBar().value() == page.verticalScrollBar().maximum() > 0
    next(iter(page.cards.values())).blocks[0].add()
    assert document.character.journal[-1].date.startswith(str(date.today().year))


def test_earlier_results_say_a_total_once(window, example):
    window.tab_area.open([example("Ryobi")])
    targets = targets_in(window.tab_area.current, ())
    matching(targets, "roll katana damage")[0].go()
    QApplication.processEvents()
    window.play_panel.runner.faces.setText("8 8")
    window.play_panel.runner.run()
    assert window.play_panel._earlier[0].endswith(": 17 damage")  # 2d10+1


@pytest.mark.parametrize(("robots", "form_fits"), [(8, True), (22, False)])
def test_the_box_being_typed_in_stays_in_view_as_the_preview_grows(window, robots, form_fits):
    for number in range(robots):
        robot = {"name": f"Robot {number}", "abilities": {"combining": True}}
        sheet = sheet_of("animouch", **robot)
        window.tab_area.show_new(GameCharacter(sheet.ruleset, sheet.character), unsaved=False)
    window.start_move(Combine())
    runner = window.play_panel.runner
    for ally in runner.form.inputs["allies"].findChildren(QCheckBox):
        ally.click()
    QTest.qWait(10)
    (box := runner.form.inputs["name"]).setFocus()
    runner.scroller.verticalScrollBar().setValue(runner.scroller.verticalScrollBar().maximum())
    box.insert("The great and terrible " * 5)
    for _ in range(5):  # Each level of layout takes a turn of the event loop.
        QApplication.processEvents()
    assert "terrible" in runner.preview.text()
    assert box.visibleRegion().boundingRect() == box.rect()
    assert (runner.scroller.verticalScrollBar().maximum() == 0) == form_fits


def test_a_long_explanation_scrolls(window, document):
    go_to(window, "stats.grit")
    window.why.text.show_paragraphs([Paragraph("A long reason.")] * 200, document.game.theme)
    QTest.qWait(10)
    text = window.why.text
    assert text.height() >= text.heightForWidth(text.width()) > window.why.height()
