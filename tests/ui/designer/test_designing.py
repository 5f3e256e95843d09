"""Making and changing a game in the designer."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from sheetapp.ui.documents.scene import Scene
from sheetapp.ui.features.designer.starting import NewGameDialog
from sheetapp.ui.features.help.manual import Manual
from sheetapp.ui.features.sheet.table import TableView

from designing import (
    TIDE,
    definition_of,
    design,
    go_to_cell,
    held,
    on_sample,
    press,
    set_cell,
    settle,
    type_text,
)
from sheetapp.engine.cell_locations import cell_locations
from sheetapp.storage.game import load_definition
from sheetapp.systems import starters

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def tab(window):
    return design(window, definition_of())


def new_game(window, title, start=0):
    window.commands["new_game"].trigger()
    dialog = window.findChild(NewGameDialog)
    dialog.title.setText(title)
    dialog.start.setCurrentIndex(start)
    dialog.create_button.click()
    window.activateWindow()
    settle()
    return window.tab_area.current


@pytest.mark.parametrize("field", ["title", "start"])
def test_enter_makes_one_new_game_from_either_field(window, field):
    window.commands["new_game"].trigger()
    QTest.keyClick(getattr(window.findChild(NewGameDialog), field), Qt.Key.Key_Return)
    assert [each.title for each in window.workspace.game_documents()] == ["My game"]


def paste(tab, text, table=0):
    QApplication.clipboard().setText(text)
    tables = [each for each in tab.definition.page.findChildren(TableView) if each.isVisible()]
    tables[table].paste()
    settle()


def shown_on_sample(tab):
    cards = tab.preview.sheet.page.cards.values()
    lines = (line for card in cards for block in card.blocks for line in block.model.cells)
    return {cell.label: cell.text for line in lines for cell in line}


def test_a_sheet_is_made_from_nothing_by_keys_alone(window):
    tab = new_game(window, "Tide")
    press(Key.Key_Return)
    for label, setting in (("Raw Grit", "4"), ("Might", "=raw_grit*2"), ("Kin", "Elf, Orc")):
        type_text(label)
        press(Key.Key_Tab)
        press(Key.Key_Tab)
        type_text(setting)
        press(Key.Key_Return, CTRL)
    settle()
    assert [(f.word, f.kind) for f in held(tab, "fields")[:3]] == [
        ("raw_grit", "number"),
        ("might", "value"),
        ("kin", "choice"),
    ]
    assert {"Raw Grit": "4", "Might": "8", "Kin": "Elf"}.items() <= shown_on_sample(tab).items()
    assert not tab.subject.faults


def test_two_new_games_of_one_title_are_not_taken_for_each_other(window):
    assert len({new_game(window, "Ours", 1).subject.game.key for _ in range(2)}) == 2


@pytest.mark.parametrize("number", range(len(starters())))
def test_a_starter_is_copied_under_the_new_title_and_every_page_opens(window, number):
    tab = new_game(window, "Ours", number + 1)
    starter = load_definition(starters()[number])
    assert (tab.subject.game.key[:5], tab.path, held(tab, "fields")) == (
        "ours-",
        None,
        starter.fields,
    )
    for _ in range(tab.definition.tabs.count()):
        window.turn_page(1)
        settle()
    assert not tab.modified() and not tab.subject.faults


@pytest.mark.parametrize("title", ["Anarea", "???", "", "9"])
def test_any_title_gives_a_game_without_faults(window, title):
    assert not new_game(window, title).subject.faults


def test_the_sample_follows_while_a_formula_is_typed(tab, qtbot):
    go_to_cell(tab, "fields.3.setting")
    type_text("=grit*5")
    qtbot.waitUntil(lambda: shown_on_sample(tab)["Might"] == "15")
    type_text("+")
    qtbot.wait(80)
    assert shown_on_sample(tab)["Might"] == "15"
    press(Key.Key_Escape)
    qtbot.waitUntil(lambda: shown_on_sample(tab)["Might"] == "6")


def test_a_fault_shows_at_its_cell_and_the_rest_works(tab, window):
    set_cell(tab, "fields.3.setting", "=grot+1")
    assert "grit" in QApplication.focusWidget().cells.cells[2][2].warning
    assert tab.definition.faults.label == "1 fault" and "grot" in tab.definition.hint.text()
    set_cell(tab, "fields.1.setting", "5")
    assert on_sample(tab, "health.max") == 12
    tab.make_character()
    assert window.tab_area.current is tab and "Mend" in window.toast.text
    assert tab.definition.cell.address == ("fields", "3", "setting")


def test_a_new_label_carries_the_formulas_and_the_sample_along(tab, window):
    tab.document.enter(
        next(p.cell for p in cell_locations(tab.document.sheet) if p.cell.key == "grit"), "6"
    )
    set_cell(tab, "fields.1.label", "Hard Bark")
    assert held(tab, "fields.3.formula") == "hard_bark * 2"
    assert held(tab, "rolls.1.succeeds") == "roll <= hard_bark"
    assert on_sample(tab, "might") == 12
    window.undo()
    assert tab.subject.state == definition_of()


def test_a_key_follows_its_label_until_it_is_changed_itself(tab, window, user, tmp_path):
    user.files.append(tmp_path / "Tide.game")
    window.save()
    set_cell(tab, "fields.1.label", "Bark")
    set_cell(tab, "title", "Ebb")
    assert (held(tab, "fields.3.formula"), tab.subject.game.key) == ("bark * 2", "tide")
    set_cell(tab, "fields.1.key", "hide")
    set_cell(tab, "fields.1.label", "Skin")
    assert held(tab, "fields.3.formula") == "hide * 2" and not tab.subject.faults
    assert held(tab, "fields.1.first_key") == "grit"


def test_a_number_that_starts_with_decimals_takes_them(tab):
    set_cell(tab, "fields.1.setting", "1.5")
    assert on_sample(tab, "might") == 3 and not tab.subject.faults


def test_catalogues_open_on_the_table_in_hand_and_a_new_row_takes_the_marked_option(window):
    grip = {"label": "Grip", "kind": "choice", "options": ["Light", "Heavy"]}
    arms = {"label": "Arms", "fields": [grip], "catalogue": [{"name": "Axe"}]}
    tab = design(window, definition_of(tables=[{"label": "Gear"}, arms]))
    go_to_cell(tab, "tables.2.label")
    tab.turn_page(1)
    assert tab.definition.page.table.currentText() == "Arms"
    go_to_cell(tab, "tables.2.catalogue.1.name")
    press(Qt.Key.Key_Tab)
    type_text("he")
    press(Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert held(tab, "tables.2.catalogue.1.values") == {"grip": "Heavy"}
    assert len(held(tab, "tables.2.catalogue")) == 2


def test_the_sample_is_rolled_on_and_its_form_ends_with_the_game(tab, window):
    roll = tab.document.game.moves[0]
    assert not window.side.isVisible()
    window.start_move(roll(), True)
    assert window.side.isVisible() and 2 <= int(window.play_panel.result.result.total) <= 12
    set_cell(tab, "rolls.1.dice", "d4")
    assert window.play_panel.is_idle and not window.side.isVisible()
    assert on_sample(tab, "test.chance") == 0.75


def test_an_attack_is_tried_on_a_practice_target_and_on_no_player(window):
    tab = design(window, definition_of(attacks=[{"label": "Hit", "damage": "3"}]))
    set_cell(tab, "attacks.1.damage", "4")
    tab.make_character()
    player = window.tab_area.document
    assert list(Scene(player, window.workspace.documents).characters.values()) == [player]
    window.tab_area.show_tab(tab)
    window.start_move(tab.document.game.moves[0]())
    window.play_panel.runner.run()
    left = [each.sheet.values["health.current"].number for each in (*tab.subject.parts, player)]
    assert left == [10, 6, 10]


def test_the_samples_example_row_follows_the_catalogue(tab):
    for weight in ("3", "5"):
        gear = {"label": "Gear", "fields": [{"label": "Weight"}]}
        gear["catalogue"] = [{"name": "Rope", "values": {"weight": weight}}]
        tab.subject.apply("Change", definition_of(tables=[gear]))
        settle()
        assert on_sample(tab, "gear.rope.weight") == int(weight)
    assert "Kept" not in str([card.title for card in tab.preview.sheet.page.cards.values()])


def test_fields_are_pasted_from_a_spreadsheet(window):
    tab = new_game(window, "Tide")
    paste(tab, "Name\tType\tFormula\tDefault\nGrit\t\t\t3\nHealth\tpool\t=grit*3\t")
    paste(tab, "Wits\nLuck")
    paste(tab, "Label\tFormula\nSpeed\tgrit+1")
    paste(tab, "Reach\t\t=wits+2\tCombat")
    assert [f.word for f in held(tab, "fields")] == [
        "grit",
        "health",
        "wits",
        "luck",
        "speed",
        "reach",
    ]
    assert on_sample(tab, "speed") == 4
    assert (on_sample(tab, "health.max"), on_sample(tab, "reach")) == (9, 2)


def test_a_catalogue_has_its_tables_columns(tab, window):
    tab.definition.tabs.setCurrentIndex(2)
    settle()
    paste(tab, "Name\tWeight\nRope\t3\nAnvil\theavy")
    assert [(e.name, e.values) for e in held(tab, "tables.1.catalogue")] == [
        ("Rope", {"weight": "3"}),
        ("Anvil", {"weight": "heavy"}),
    ]
    assert tab.definition.page.findChild(TableView).model.cells[1][1].warning
    set_cell(tab, "tables.1.fields.1.label", "Bulk")
    assert held(tab, "tables.1.catalogue.1.values") == {"bulk": "3"}
    tab.definition.faults.click()
    assert tab.definition.cell.text == "heavy"


def test_a_formula_is_completed_with_the_names_of_its_place(tab):
    go_to_cell(tab, "rolls.1.succeeds")
    type_text("rol")
    assert "roll" in tab.definition.editor.suggestions(tab.definition.cell)
    press(Key.Key_Escape)
    go_to_cell(tab, "fields.3.setting")
    offered = tab.definition.editor.suggestions(tab.definition.cell)
    assert {"grit", "gear.weight", "sum("} <= offered.keys() and not {"roll", "might"} & {*offered}


def test_help_opens_at_the_tutorial(tab, window):
    tab.definition.help.click()
    assert window.findChild(Manual).contents.currentItem().text() == "Your own game"


def test_the_printed_page_follows(tab, qtbot):
    tab.preview.tabs.setCurrentIndex(1)
    qtbot.waitUntil(lambda: tab.preview.printed.pages > 0)
    before = tab.preview.printed.data
    set_cell(tab, "fields.1.label", "Bark")
    qtbot.waitUntil(lambda: tab.preview.printed.data != before)


@pytest.mark.parametrize(
    ("address", "text"),
    [("fields.1.label", "Bark"), ("fields.3.setting", "=9"), ("tables.1.noun", "item"),
     ("fields.2.card", "Mind"), ("tables.1.fields.1.label", "Bulk"), ("title", "Ebb")],
)  # fmt: skip
def test_a_sheet_that_has_followed_is_as_one_made_afresh(tab, window, address, text):
    def looks(each):
        cards = each.preview.sheet.page.cards.values()
        return [(card.title, card.grab().toImage()) for card in cards]

    set_cell(tab, address, text)
    for card in tab.preview.sheet.page.cards.values():
        for block in card.blocks:
            block.model._stop_flashing()
    assert looks(tab) == looks(design(window, tab.subject.state))


@pytest.mark.parametrize("page", range(8))
def test_tab_reaches_every_control_and_each_has_a_name(window, page):
    tab = design(window, load_definition(starters()[0]))
    tab.definition.tabs.setCurrentIndex(page)
    tab.definition.tabs.setFocus()
    reached = set()
    for _ in range(250):
        press(Key.Key_Tab)
        reached.add(QApplication.focusWidget())
        if tab.definition.tabs.hasFocus():
            break
    controls = {
        each
        for each in tab.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    assert tab.definition.tabs.hasFocus() and not controls - reached
    assert all(each.accessibleName() or getattr(each, "label", "") for each in controls)


def test_a_page_comes_back_at_the_table_that_was_selected(window):
    tab = design(window, load_definition(starters()[0]))
    go_to_cell(tab, "tables.2.label")
    for step in (1, 1, -1, -1):
        tab.turn_page(step)
    assert QApplication.focusWidget().currentIndex().row() == 1
    assert tab.definition.page.page.selected == {"tables": "2"}


def test_a_choice_of_stats_follows_a_stats_label(window):
    columns = [{"label": "Stat", "kind": "choice", "options": ["Grit", "Wits"]}]
    columns.append({"label": "Total", "kind": "value", "formula": "0"})
    skills = {"label": "Skills", "fields": columns}
    skills["catalogue"] = [{"name": "Sail", "values": {"stat": "Wits"}, "always": True}]
    mood = {"label": "Mood", "kind": "choice", "options": ["Wits", "Glum"]}
    tab = design(window, definition_of(tables=[skills], fields=[*TIDE["fields"], mood]))
    set_cell(tab, "tables.1.fields.2.setting", "= stat + 1")
    set_cell(tab, "fields.2.label", "Cool")
    assert held(tab, "tables.1.fields.1.options") == ("Grit", "Cool")
    assert held(tab, "fields.5.options") == ("Wits", "Glum")
    assert on_sample(tab, "skills.sail.total") == 2 + 1 and not tab.subject.faults
    set_cell(tab, "fields.2.label", 'Cool "head"')
    assert on_sample(tab, "skills.sail.total") == 2 + 1 and not tab.subject.faults
