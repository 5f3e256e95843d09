"""What the window does between the first key and Enter, in every game."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from sheetapp.ui.features.sheet.cells.line_editor import LineEditor
from sheetapp.ui.features.sheet.cells.painting import cell_width
from sheetapp.ui.features.sheet.grid import GridView

from driving import enter, go_to, on_screen, press, steps_of, type_text, undo_all
from games import GAMES
from sheetapp.engine import Choice, Flag, GameCharacter, Pick, Prose, Ruleset, Table, get
from sheetapp.engine.cell_locations import cell_locations
from sheetapp.engine.model.character import Overrides
from sheetapp.engine.model.fields import Numeric
from sheets import filled, samples, sheet_of
from varied import tables, varied

Key = Qt.Key


def show(window, game, character):
    return window.tab_area.show_new(GameCharacter(Ruleset(game), character), unsaved=False)


def show_sheet(window, key, **character):
    sheet = sheet_of(key, **{"name": "Pim"} | character)
    return show(window, sheet.game, sheet.character)


def typed_places(sheet):
    """One place for each field in each block."""
    found = {}
    for place in cell_locations(sheet):
        field = place.cell.field
        if field and field is not Overrides.entry and not isinstance(field, Flag | Choice | Pick):
            found.setdefault((id(place.block), id(field)), place)
    return list(found.values())


def start_typing(window, place):
    """Open the place's editor with all its text selected."""
    window.activateWindow()
    window.tab_area.current.reveal(place)
    QApplication.processEvents()
    press(Key.Key_F2)
    QApplication.focusWidget().selectAll()
    return QApplication.focusWidget()


def give_up(document):
    if popup := QApplication.activePopupWidget():
        popup.hide()
    if isinstance(QApplication.focusWidget(), LineEditor):
        press(Key.Key_Escape)
    document.discard_draft()


def layout(window, editor):
    """Where everything is. The editor may spread over its neighbours, and the name may grow."""
    view = window.tab_area.current
    widgets = [w for w in view.findChildren(QWidget) if w.isVisible() and w.window() is window]
    grids = [widget for widget in widgets if isinstance(widget, GridView)]
    growing = editor, view.header.name, view.warnings, view.tabs
    return (
        {w: (w.mapTo(window, QPoint()), w.size()) for w in widgets if w not in growing},
        [[grid.columnWidth(n) for n in range(grid.model().columnCount())] for grid in grids],
    )


@pytest.mark.parametrize("make", [varied, lambda game: game.blank()], ids=["varied", "blank"])
def test_typing_marks_the_tab_at_once_and_moves_nothing(window, game, make):
    document = show(window, game, make(game))
    for place in typed_places(document.sheet):
        cell, editor = place.cell, start_typing(window, place)
        before = layout(window, editor)
        text = str(cell.field.high) if isinstance(cell.field, Numeric) else "25"
        if not cell.field.numeric and not isinstance(cell.field, Prose):
            text = "1d6+1111111111111111111111"
        type_text("-1" if cell.gauge else text)
        QApplication.processEvents()
        if not isinstance(cell.field, Prose) or len(cell.text) < 50:
            assert layout(window, editor) == before, place.title
        changed = document.shown.character != document.character
        assert window.tab_area.strip.accessibleTabName(0).endswith("not saved") == changed, (
            place.title
        )
        assert window.isWindowModified() == changed
        give_up(document)
        assert not window.tab_area.strip.accessibleTabName(0).endswith("not saved")


def test_a_boosted_value_gets_its_room_once_it_is_entered(window):
    show_sheet(window, "animouch", boosters=[{"name": "Jets", "fly": 999}])
    editor = go_to(window, "forms.1.movement.fly")
    before, block = layout(window, editor), editor.parent()
    room = max(block.widths.values())
    type_text("250")
    assert layout(window, editor) == before and editor.cell.reading == '250"→1249"'
    press(Key.Key_Return)
    assert max(block.widths.values()) > room and editor.width() >= cell_width(editor.cell)


def test_growing_notes_stay_where_they_are_and_cover_no_card(window, game):
    show(window, game, game.blank())
    editor, page = go_to(window, "notes"), window.tab_area.current.page
    corner, columns = editor.mapTo(page.widget(), QPoint()), [c.x() for c in page.cards.values()]
    for _ in range(40):
        press(Key.Key_Return)
        areas = [card.geometry() for card in page.cards.values()]
        assert editor.mapTo(page.widget(), QPoint()) == corner
        assert [area.x() for area in areas] == columns
        assert not any(a.intersects(b) for n, a in enumerate(areas) for b in areas[:n])
    QApplication.processEvents()
    assert editor.height() >= editor.document().size().height() - 1
    assert page.rect().contains(editor.mapTo(page, editor.cursorRect().center()))


def test_typing_in_a_clicked_field_at_the_edge_does_not_scroll(window):
    show_sheet(window, "lantern", knacks=[{"name": f"K{n}"} for n in range(60)])
    go_to(window, "knacks.30.rank")
    press(Key.Key_F2)
    bar = window.tab_area.current.page.verticalScrollBar()
    bar.setValue(scrolled := bar.value() - 25)
    type_text("2")
    assert bar.value() == scrolled


def test_a_change_shows_what_it_comes_to_and_is_applied_once(window, game):
    document, tried = show(window, game, varied(game)), 0
    for place in typed_places(document.sheet):
        cell, field = place.cell, place.cell.field
        if not isinstance(field, Numeric) or cell.stored is None or cell.stored >= field.high:
            continue
        if cell.gauge and cell.gauge[0] < 1:
            continue
        editor = start_typing(window, place)
        # The digit is typed twice, so that a change to the preview would count twice.
        type_text("-1" if cell.gauge else "+1")
        press(Key.Key_Backspace)
        type_text("1")
        if cell.gauge:
            assert editor.result == f"→ {cell.gauge[0] - 1}", place.title
        else:
            wanted = f"→ {field.format(cell.stored + 1)}" if field.takes_changes else ""
            assert editor.result == wanted, place.title
        press(Key.Key_Return)
        assert get(document.character, cell.address) == (
            cell.stored + 1 if cell.gauge or field.takes_changes else 1
        )
        assert not getattr(QApplication.focusWidget(), "result", "")
        undo_all(document)
        tried += 1
    assert tried


@pytest.mark.parametrize(
    ("field", "typed", "result"),
    [("chars.st", "+1", "→ 8"), ("levels.1.level", "+0.25", "→ 1.9343"), ("chars.st", "8", "")],
)
def test_the_result_is_beside_the_change(window, field, typed, result):
    show_sheet(window, "anarea", chars={"st": 7}, levels=[{"name": "Fighter", "level": 1.6843}])
    go_to(window, field)
    type_text(typed)
    assert QApplication.focusWidget().result == result


def test_enter_closes_a_widened_editor_and_f2_opens_it(window, game):
    document = show(window, game, samples(game)[0].character)
    formula = " + ".join(["1"] * 15)
    for place in cell_locations(document.sheet):
        if place.card and place.cell.takes_house_rule and not place.block.headings(place.scope):
            editor = go_to(window, place.cell.path)
            enter(window, place.cell.path, formula)
            closed = editor.geometry()
            editor.clearFocus()
            assert editor.geometry() == closed, place.title
            enter(window, place.cell.path, formula)
            press(Key.Key_F2)
            assert editor.text() == formula and editor.width() >= closed.width()
            undo_all(document)
            break


def test_a_change_to_a_formula_previews_its_number(window):
    show_sheet(window, "anarea", chars={"st": 7}, overrides={"carrying_capacity": "chars.st * 10"})
    editor = go_to(window, "carrying_capacity")
    type_text("+10")
    assert editor.result.split()[:2] == ["→", "80"]
    wide = editor.width()
    press(Key.Key_Return)
    assert editor.width() <= wide and not editor._writing


def test_duplicate_keeps_a_rows_house_rules(window):
    rule = {"weapons.katana.attack": "15"}
    document = show_sheet(window, "anarcha-australis", weapons=[{"name": "Katana"}], overrides=rule)
    go_to(window, "weapons.katana.attack").parent().duplicate()
    assert document.character.overrides == rule | {"weapons.katana_2.attack": "15"}


def test_opening_a_pool_below_zero_and_pressing_enter_changes_nothing(window):
    document = window.tab_area.show_new(samples(GAMES.named("anarea"))[0])
    pool = document.game.pools.cells(document.sheet, document.sheet)[0][0]
    enter(window, name := ".".join(pool.address), f"-{pool.gauge[0] + 5}")
    assert on_screen(window, pool.path).startswith("−5/")
    go_to(window, name)
    for key in (Key.Key_F2, Key.Key_Return, Key.Key_End, Key.Key_1, Key.Key_Backspace):
        press(key)
    press(Key.Key_Return)
    assert on_screen(window, pool.path).startswith("−5/") and len(steps_of(document)) == 1


def test_a_field_reached_from_a_dialog_is_typed_over(window, qtbot):
    document = show_sheet(window, "lantern")
    place = next(p for p in cell_locations(document.sheet) if p.cell.address == ("stats", "wits"))
    dialog = QDialog(window)
    with qtbot.waitActive(dialog):
        dialog.show()
    window.tab_area.current.reveal(place)
    dialog.close()
    with qtbot.waitActive(window):
        window.activateWindow()
    type_text("5")
    assert document.shown.character.stats.wits == 5


def marked():
    return QApplication.activePopupWidget().currentIndex().data()


def press_in_list(key):
    QTest.keyClick(QApplication.activePopupWidget(), key)


def test_enter_takes_the_one_entry_that_is_meant_or_the_name_as_typed(window, game):
    document = show(window, game, filled(game))
    view, start = window.tab_area.current, document.character
    for page, card, scope, table in list(tables(document.sheet)):
        names = [entry.name for entry in table.declaration(scope)[0].catalogue()]
        beginnings = ((name, name[:-1].strip()) for name in names if name.isascii())
        name, typed = next(
            (each for each in beginnings if sum(each[1].lower() in n.lower() for n in names) == 1),
            (None, None),
        )
        if not (name and table.adds):
            continue
        for keys, wanted in (((), name), ((Key.Key_Up,), typed), ((Key.Key_Escape,), typed)):
            window.activateWindow()
            QApplication.processEvents()
            view.turn_to(page, card, scope.address, table).add()
            type_text(typed)
            assert marked() == name
            for key in keys:
                press_in_list(key)
            press(Key.Key_Return)
            assert get(document.character, (*scope.address, table.key))[-1].name == wanted
            undo_all(document)
            assert document.character == start


@pytest.fixture
def weapons(window):
    document = show_sheet(window, "anarcha-australis")
    view = window.tab_area.current
    page, card, table = next(
        (page, card, block)
        for page in document.game.pages
        for card in page.cards
        for block in card.blocks
        if isinstance(block, Table) and block.key == "weapons" and block.adds
    )
    view.turn_to(page, card, (), table).add()
    return lambda: document.character.weapons


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Tab])
def test_the_beginning_of_a_name_gives_the_books_weapon(weapons, key):
    type_text("Pis")
    press_in_list(key)
    assert [(weapon.name, weapon.type) for weapon in weapons()] == [("Pistol", "gun")]


@pytest.mark.parametrize(("typed", "deleted"), [("Pist", 1), ("isto", 0), ("S", 0), ("Cannon", 0)])
def test_text_stays_as_typed_after_a_deletion_or_where_no_one_entry_is_meant(
    weapons, typed, deleted
):
    type_text(typed)
    for _ in range(deleted):
        press_in_list(Key.Key_Backspace)
    name = typed[: len(typed) - deleted]
    assert marked().startswith(name) and marked().endswith("as typed")
    press_in_list(Key.Key_Return)
    assert [weapon.name for weapon in weapons()] == [name]
