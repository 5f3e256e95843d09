"""A campaign's tab and its pages."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget
from sheetapp.ui.features.party.tab import show_party

from campaign_pages import campaign_page, table_of
from campaigns import write_campaign
from driving import press
from games import GAMES
from sheetapp.storage import campaign


def test_every_page_of_a_campaign_opens(window, game, tmp_path):
    path = write_campaign(tmp_path / "Ours.campaign", game.key)
    for number in range(5):
        assert campaign_page(window, path, number).isVisible()
    library = campaign_page(window, path, 1)
    for number in range(library.tables.count()):
        library.tables.setCurrentRow(number)
        table_of(library.view.page, "entries").add()
        press(Qt.Key.Key_Escape)
    window.save()
    assert len(campaign.load(path, GAMES).library.tables) == library.tables.count()


@pytest.mark.parametrize("number", range(5))
def test_tab_reaches_every_control_of_a_page_and_each_has_a_name(window, greywater, number):
    page = campaign_page(window, greywater, number)
    window.tab_area.current.tabs.setFocus()
    reached = set()
    for _ in range(80):
        press(Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    controls = {
        each
        for each in page.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        if not each.focusProxy()
    }
    assert controls and controls <= reached
    assert all(each.accessibleName() or each.text() for each in controls)


def test_a_party_and_a_campaign_of_one_name_are_told_apart(window, greywater, user):
    window.tab_area.open([greywater])
    show_party(window.tab_area)
    user.files.append(greywater.with_suffix(".party"))
    window.save()
    assert [*window.tab_area.labels.values()] == ["Greywater · campaign", "Greywater · party"]


def test_the_shortest_name_shows_beside_a_sheets_pages(window, maren):
    window.resize(1280, 720)
    QApplication.processEvents()
    held = maren.campaign
    held.apply("Rename", held.campaign.with_rules(name="Oz"))
    button = window.tab_area.current.campaign
    assert button.label == "Oz" and button.isVisible()
