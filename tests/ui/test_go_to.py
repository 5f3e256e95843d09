"""Go To: what it offers, in what order, and where each entry leads."""

from collections import Counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from sheetapp.ui.app.go_to import matching, targets_in
from sheetapp.ui.features.creation.guide import CreationGuide

from driving import go_to, press, type_text
from games import GAMES
from sheetapp.engine import GameCharacter, Roll, Ruleset, put
from sheetapp.engine.cell_locations import cell_locations
from sheetapp.engine.model.character import OwnValue
from sheets import samples


def targets(window):
    return targets_in(window.tab_area.current, window.commands.values())


def go(window, query):
    window.go_to()
    dialog = QApplication.activeModalWidget()
    dialog.query.setText(query)
    dialog.query.returnPressed.emit()


@pytest.fixture
def guide(window, game):
    blank = GameCharacter(Ruleset(game), game.character())
    guide = CreationGuide(window.workspace.new_character(blank), window.tab_area)
    window.tab_area.show_tab(guide)
    return guide


def test_no_two_entries_have_one_title(window, game):
    for sample in samples(game):
        twin = OwnValue(id="a", name="Twin")
        character = put(sample.character, "own_values", (twin, replace(twin, id="b")))
        window.tab_area.show_new(sample.changed_to(character), unsaved=False)
        titles = Counter(target.title for target in targets(window))
        assert [title for title, times in titles.items() if times > 1] == []


def test_a_weapons_rolls_are_told_apart_by_what_they_do(window, example):
    window.tab_area.open([example("Ryobi")])
    found = [target.title for target in matching(targets(window), "roll katana")]
    assert found == ["Roll: Katana (Attack)", "Roll: Katana (Roll damage)"]


def test_a_row_that_is_named_after_its_field_says_so_once(window, example):
    window.tab_area.open([example("Jengar")])
    assert "Combining (50)" in [target.title for target in matching(targets(window), "combining")]


def test_a_field_comes_before_the_roll_of_its_name(window, game):
    document = window.tab_area.show_new(samples(game)[0], unsaved=False)
    offered = targets(window)
    played = ((at.title, at.cell.play) for at in cell_locations(document.sheet) if at.cell.play)
    # An action's own button is no field.
    rolled = {title for title, move in played if isinstance(move, Roll) or title != move.title}
    names = rolled & {target.title.partition(" (")[0] for target in offered}
    assert names
    for name in names:
        first = matching(offered, name)[0]
        assert not first.title.startswith("Roll: ") and first.detail != "Play", name


def test_guided_creation_offers_each_step(window, guide):
    steps = [target for target in targets(window) if target.detail.startswith("Step ")]
    assert len(steps) == len(guide.document.game.creation)
    for number in (len(steps) - 1, 0):
        steps[number].go()
        assert guide.page.page.title == guide.document.game.creation[number].title


@pytest.mark.parametrize("game", [GAMES.named("anarcha-australis")], ids=["anarcha-australis"])
def test_guided_creation_goes_to_a_field_of_a_later_step(window, guide):
    go(window, "climbing points")
    grid = window.focusWidget()
    index = grid.currentIndex()
    assert grid.cells.cells[index.row()][index.column()].address[:2] == ("skills", "climbing")
    go(window, "name")
    assert window.focusWidget().cell.address == ("name",)


def test_the_focus_comes_back_after_a_move_that_go_to_started(window, example):
    window.tab_area.open([example("Ryobi")])
    dodge = go_to(window, "dodge")
    window.go_to()
    QApplication.processEvents()
    dialog = QApplication.activeModalWidget()
    dialog.query.setText("take damage")
    dialog.query.returnPressed.emit()
    window.activateWindow()
    QApplication.processEvents()
    type_text("1")
    press(Qt.Key.Key_Return)
    assert QApplication.focusWidget() is dodge


def test_it_reaches_the_other_tabs(window, example):
    window.tab_area.open([example("Ryobi"), example("Maren")])
    go(window, "ryobi")
    QApplication.processEvents()
    assert window.tab_area.document.character.name == "Ryobi"


def test_the_list_follows_a_character_that_changes_while_it_is_open(window, game):
    sample = samples(game)[0]
    document = window.tab_area.show_new(sample, unsaved=False)
    first, second, third = (OwnValue(id=n, name=f"Zebra {n}", formula="1") for n in "abc")

    def change_to(*rows):
        character = put(sample.character, "own_values", rows)
        document.replace_content("Change", sample.changed_to(character))

    change_to(first, second, third)
    window.go_to()
    dialog = QApplication.activeModalWidget()
    dialog.query.setText("zebra")
    dialog.list.setCurrentIndex(dialog.list.model().index(len(dialog.found) - 1))
    chosen = dialog.list.currentIndex().data()
    assert any("Zebra a" in target.title for target in dialog.found)
    change_to(second, third)
    assert not any("Zebra a" in target.title for target in dialog.found)
    assert dialog.list.currentIndex().data() == chosen
    dialog.reject()


def test_the_list_of_warnings_closes_when_the_character_changes(window, game):
    sample = samples(game)[0]
    faulty = put(sample.character, "own_values", (OwnValue(id="a", name="Zebra", formula="1 +"),))
    document = window.tab_area.show_new(sample.changed_to(faulty), unsaved=False)
    window.tab_area.current.warnings.click()
    assert QApplication.activePopupWidget()
    document.replace_content("Change", sample)
    assert QApplication.activePopupWidget() is None


def test_a_listed_warning_leads_to_its_page(window, game):
    sample = samples(game)[0]
    faulty = put(sample.character, "own_values", (OwnValue(id="a", name="Zebra", formula="1 +"),))
    window.tab_area.show_new(sample.changed_to(faulty), unsaved=False)
    view = window.tab_area.current
    view.warnings.click()
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if "Zebra" in each.text())
    menu.close()
    action.trigger()
    assert "own_values" in {table.key for card in view.page.page.cards for table in card.tables}
