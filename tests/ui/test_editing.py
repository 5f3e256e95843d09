"""Typing, refusing, undoing and explaining, in the tests' own small game."""

import gc

import pytest
from PySide6.QtCore import QEvent, QLocale, QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog
from sheetapp.ui.features.sheet.cells.model import CellModel
from sheetapp.ui.features.sheet.portrait import Portrait
from sheetapp.ui.features.sheet.table import TableView

from driving import enter, go_to, on_screen, press, reading, steps_of, type_text, undo_all
from games import GAMES
from sheetapp.engine import GameCharacter
from sheetapp.engine.layout.cells import Kind
from sheetapp.storage.charsheet import encode, load
from sheets import samples, sheet_of

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
CTRL_SHIFT = CTRL | Qt.KeyboardModifier.ShiftModifier


def open_delver(window, **character):
    knacks = [{"name": "Digging", "rank": 1}, {"name": "Singing", "rank": 2}]
    sheet = sheet_of("lantern", **{"name": "Pim", "knacks": knacks} | character)
    return window.tab_area.show_new(GameCharacter(sheet.ruleset, sheet.character), unsaved=False)


@pytest.fixture
def document(window):
    return open_delver(window)


def knacks(document):
    return [(knack.name, knack.rank) for knack in document.character.knacks]


def why(window):
    return window.why.text.text()


@pytest.mark.parametrize(
    ("field", "value", "before", "after"),
    [("stats.grit", "health.max", "8", "12"), ("knacks.1.rank", "knacks.digging.target", "4", "8")],
)
def test_typing_previews_escape_reverts_and_enter_commits(
    window, document, field, value, before, after
):
    go_to(window, field)
    type_text("5")
    assert on_screen(window, value) == after and len(steps_of(document)) == 0
    press(Key.Key_Escape)
    assert on_screen(window, value) == before and not document.modified
    type_text("5")
    press(Key.Key_Return)
    assert on_screen(window, value) == after and len(steps_of(document)) == 1
    press(Key.Key_Z, CTRL)
    assert on_screen(window, value) == before


@pytest.mark.parametrize("field", ["stats.grit", "knacks.1.rank", "notes"])
def test_leaving_a_field_commits_it_as_one_step(window, document, field):
    go_to(window, field)
    type_text("05")
    press(Key.Key_Tab)
    assert len(steps_of(document)) == 1 and document.draft is None


@pytest.mark.parametrize("field", ["stats.grit", "knacks.1.rank", "notes"])
def test_saving_takes_in_what_is_being_typed(window, document, user, tmp_path, field):
    go_to(window, field)
    type_text("5")
    user.files.append(tmp_path / "Pim.charsheet")
    press(Key.Key_S, CTRL)
    assert len(steps_of(document)) == 1 and not document.modified
    assert load(tmp_path / "Pim.charsheet", GAMES) == document.content


@pytest.mark.parametrize("field", ["stats.grit", "knacks.1.rank"])
def test_an_unreadable_value_is_refused_in_place(window, document, field):
    enter(window, field, "4x")
    editor = QApplication.focusWidget()
    assert editor.text() == "4x" and "“4x” is not a number" in editor.problem
    assert "“4x” is not a number" in why(window)
    press(Key.Key_Tab)
    assert not document.modified and "The old value stays" in window.toast.text


def test_a_broken_rule_warns_by_the_field_and_blocks_nothing(window, document):
    enter(window, "stats.grit", "9")
    assert document.character.stats.grit == 9
    assert "Grit goes from 1 to 6" in QApplication.focusWidget().toolTip()
    assert window.tab_area.current.warnings.label == "1 warning"


def test_selecting_a_value_explains_it_with_its_numbers(window, document):
    go_to(window, "health.max")
    assert "Health 8 = Grit 3 × 2 + (Wits 3 / 2, rounded up)" in why(window)
    go_to(window, "knacks.2.rank")
    press(Key.Key_Right)
    assert "Target 5 = Wits 3 + Rank 2" in why(window)


def test_a_house_rule_is_typed_over_a_value_and_put_back(window, document):
    enter(window, "health.max", "=grit * 5")
    assert on_screen(window, "health.current") == "15/15"
    assert QApplication.focusWidget().cell.kind is Kind.OVERRIDDEN
    window.why.put_back.click()
    assert on_screen(window, "health.current") == "8/8" and not document.modified


def test_names_are_completed_in_a_formula(window, document):
    go_to(window, "light")
    type_text("2 * health.m")
    popup = QApplication.activePopupWidget()
    QTest.keyClick(popup, Key.Key_Down)
    QTest.keyClick(popup, Key.Key_Return)
    press(Key.Key_Return)
    assert document.character.overrides == {"light": "2 * health.max"}
    assert on_screen(window, "light") == "16"


def test_a_number_typed_over_a_percentage_is_a_percentage(window, document):
    enter(window, "knacks.digging.chance", "40")
    assert on_screen(window, "knacks.digging.chance").split() == ["40", "%"]


def test_a_bad_formula_says_so_at_its_field(window, document):
    enter(window, "health.max", "1 / 0")
    assert "divides by zero" in QApplication.focusWidget().cell.warning
    assert on_screen(window, "health.current") == "8/8"


def test_a_tracker_takes_changes_numbers_and_clicks(window, document):
    for typed, left in (("-3", "5/8"), ("+1", "6/8"), ("2", "2/8"), ("+99", "8/8")):
        enter(window, "harm", typed)
        assert on_screen(window, "health.current") == left
    pools = window.tab_area.current.header.pools
    QTest.mouseClick(
        pools, Qt.MouseButton.LeftButton, pos=pools.areas[0].bottomLeft() + QPoint(4, -5)
    )
    assert on_screen(window, "health.current") == "1/8"


def test_rows_are_added_from_the_catalogue_duplicated_moved_and_deleted(window, document):
    go_to(window, "knacks.1.rank")
    press(Key.Key_Return, CTRL)
    type_text("lore")
    press(Key.Key_Return)
    assert knacks(document) == [("Digging", 1), ("Singing", 2), ("Lore", 3)]
    press(Key.Key_Up, CTRL_SHIFT)
    press(Key.Key_D, CTRL_SHIFT)
    assert knacks(document) == [("Digging", 1), ("Lore", 3), ("Lore", 3), ("Singing", 2)]
    press(Key.Key_Right)
    type_text("0")
    press(Key.Key_Return)
    press(Key.Key_Up)
    press(Key.Key_Delete, CTRL)
    assert knacks(document) == [("Digging", 1), ("Lore", 0), ("Singing", 2)]
    steps = [step.name for step in steps_of(document)]
    assert steps[0] == "Add knack" and steps[2:4] == ["Move Lore", "Duplicate Lore"]


def test_rows_copy_and_paste_as_one_step(window, document):
    go_to(window, "knacks.1.rank")
    press(Key.Key_A, CTRL)
    press(Key.Key_C, CTRL_SHIFT)
    assert (
        QGuiApplication.clipboard().text().startswith("Name\tRank\tTarget\tChance\nDigging\t1\t4")
    )
    press(Key.Key_V, CTRL)
    assert knacks(document) == [("Digging", 1), ("Singing", 2)] * 2
    assert len(steps_of(document)) == 1


def test_a_column_pastes_into_the_cells_below(window, document):
    go_to(window, "knacks.1.rank")
    QGuiApplication.clipboard().setText("4\r\n0\r\n")
    press(Key.Key_V, CTRL)
    assert knacks(document) == [("Digging", 4), ("Singing", 0)]


def test_an_empty_table_takes_a_paste_on_its_add_button(window):
    document = open_delver(window, knacks=[])
    window.findChild(TableView).add_button.setFocus()
    QGuiApplication.clipboard().setText("Digging\t2")
    press(Key.Key_V, CTRL)
    assert knacks(document) == [("Digging", 2)]


def test_edit_and_undo_touch_only_the_active_sheet(window, document):
    enter(window, "stats.grit", "5")
    second = open_delver(window)
    enter(window, "stats.grit", "6")
    press(Key.Key_Z, CTRL)
    press(Key.Key_Z, CTRL)
    assert (document.character.stats.grit, second.character.stats.grit) == (5, 3)


def test_an_edit_signals_only_the_cells_that_changed_and_moves_nothing(window):
    open_delver(window, knacks=[{"name": f"K{n}", "rank": 0} for n in range(60)])
    view, signalled = window.tab_area.current, []
    grid = go_to(window, "knacks.50.rank")
    grid.model().dataChanged.connect(lambda a, b: signalled.append((a.row(), b.row())))
    scrolled = view.page.verticalScrollBar().value()
    enter(window, "knacks.50.rank", "1")
    assert set(signalled) == {(49, 49)} and (49, 2) in grid.model().flashing
    assert grid.hasFocus() and grid.currentIndex().row() == 49
    assert view.page.verticalScrollBar().value() == scrolled > 0


def test_a_decimal_comma_saves_the_same_bytes_under_german_settings(window, example):
    saved = []
    for name, text in (("en_GB", "1.5"), ("de_DE", "1,5")):
        QLocale.setDefault(QLocale(name))
        document = window.tab_area.show_new(load(example("Sigrun"), GAMES), unsaved=False)
        enter(window, "levels.1.level", text)
        saved.append(encode(document.content))
    QLocale.setDefault(QLocale.system())
    assert saved[0] == saved[1] and b'"level": 1.5\n' in saved[0]


def test_markup_and_ampersands_stay_text(window):
    open_delver(window, name="<b>R&D</b>", knacks=[{"name": "<img src=x>"}])
    assert window.tab_area.strip.tabText(0) == "<b>R&&D</b>"
    enter(window, "knacks.1.rank", "2")
    assert "<img src=x>: Rank" in why(window)
    assert window.commands["undo"].text() == "&Undo Change Rank of <img src=x>"


def test_notes_grow_with_their_text(window):
    open_delver(window, notes="A long line of notes. " * 200)
    editor = go_to(window, "notes")
    assert editor.height() >= editor.document().size().height() > 200


def test_a_portrait_is_dropped_scaled_kept_and_undone(window, document, tmp_path):
    picture = QImage(3000, 1500, QImage.Format.Format_RGB32)
    picture.fill(QColor("teal"))
    picture.save(str(tmp_path / "big.png"))
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / "big.png")])
    portrait = window.tab_area.current.header.portrait
    portrait.take_from(dropped)
    assert QImage.fromData(document.character.portrait).size().toTuple() == (512, 256)
    QGuiApplication.clipboard().setImage(picture.copy(0, 0, 20, 30))
    portrait.paste()
    assert QImage.fromData(document.character.portrait).size().toTuple() == (20, 30)
    undo_all(document)
    assert document.character.portrait == b""


def test_many_edits_and_page_turns_leave_no_widgets_or_models_behind(window, document):
    def exercise(times):
        for number in range(times):
            enter(window, "knacks.1.rank", str(number % 4))
            reading(window, "light")
            window.turn_page(1)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        return len(QApplication.allWidgets()), len(window.findChildren(CellModel))

    assert exercise(4) == exercise(60)


def test_tab_after_typing_passes_what_is_worked_out(window, document):
    go_to(window, "stats.grit")
    for text in ("4", "5", "Z", "7", "Dig", "2", "Sing", "3"):
        type_text(text)
        press(Key.Key_Tab)
    character = document.character
    assert (character.stats.grit, character.stats.wits, character.calling) == (4, 5, "Z")
    assert character.overrides == {"light": "7"} and knacks(document) == [("Dig", 2), ("Sing", 3)]


@pytest.mark.parametrize("value", ["health.max", "knacks.digging.target"])
def test_a_house_rule_starts_with_an_equals_sign_and_never_by_accident(window, document, value):
    go_to(window, value)
    type_text("9")
    assert document.draft is None and "type = first" in window.toast.text
    type_text("=9")
    press(Key.Key_Return)
    assert document.character.overrides == {value: "9"}


def test_a_modifier_is_typed_straight_across_its_row(window, document):
    window.tab_area.current.tabs.setCurrentIndex(2)
    next(t for t in window.findChildren(TableView) if t.address == ("modifiers",)).add()
    type_text("Ale")
    press(Key.Key_Tab)
    type_text("gri")
    QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Tab)
    go_to(window, "modifiers.1.amount")
    type_text("2")
    press(Key.Key_Tab)
    assert reading(window, "stats.grit") == "3→5"
    go_to(window, "modifiers.1.active")
    type_text("n")
    assert reading(window, "stats.grit") == "3"


def test_the_windows_shortcuts_work_from_inside_a_field(window, document):
    go_to(window, "stats.grit")
    fired = []
    window.commands["export"].triggered.disconnect()
    window.commands["export"].triggered.connect(lambda: fired.append(True))
    press(Key.Key_E, CTRL)
    assert fired


def test_the_portrait_dialog_offers_what_phones_take(window, document, monkeypatch):
    filters = []
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *given: (filters.append(given[3]), "")
    )
    window.findChild(Portrait).choose()
    assert all(f"*.{suffix}" in filters[0] for suffix in ("jpg", "png", "heic", "avif"))


def test_a_header_leaves_half_of_a_small_window_to_the_page(window, game):
    window.tab_area.show_new(samples(game)[-1], unsaved=False)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(640, 360)
    QApplication.processEvents()
    view = window.tab_area.current
    assert view.height() < 360 and view.page.height() > view.height() * 0.4
    vitals = view.header.vitals
    vitals.reveal(len(vitals.model.cells) - 1, 0)
    assert not QApplication.focusWidget().visibleRegion().isEmpty()
