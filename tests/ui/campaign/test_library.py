"""A campaign's library, in its tab and on a sheet."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from sheetapp.ui.features.campaign import sharing
from sheetapp.ui.features.campaign.browser import MOST_LISTED, LibraryBrowser
from sheetapp.ui.features.sheet.cells.suggestions import (
    ASIDE,
    suggestions_for,
    suggestions_for_field,
)
from sheetapp.ui.widgets.requests import CampaignRequest

from campaign_pages import LANTERN, campaign_page, equipment, table_of
from campaigns import a_number, member_of, write_campaign
from driving import press, type_text
from games import GAMES
from sheetapp.engine import put
from sheetapp.engine.model.character import Condition
from sheetapp.engine.model.library import library_tables
from sheetapp.engine.play.conditions import ConditionName, PutOn
from sheetapp.engine.play.moves import Play
from sheetapp.storage import campaign
from sheets import dice


def test_the_library_is_offered_as_you_type_and_a_row_updates_when_asked(
    window, maren, greywater, user
):
    table = equipment(window)
    table.add()
    type_text("embe")
    press(Qt.Key.Key_Return)
    assert maren.character.equipment[-1].circumstance == 1
    entries = table_of(campaign_page(window, greywater, 1).view.page, "entries")
    entries.model.setData(entries.model.index(0, entries.model.headings.index("Circumstance")), "3")
    window.tab_area.show_document(maren)
    assert maren.character.equipment[-1].circumstance == 1
    (update,) = [stop for stop in table.tab_stops() if "1 changed" in getattr(stop, "label", "")]
    user.answers.append("Update")
    update.click()
    assert "+1 → +3" in user.questions[0]
    assert maren.character.equipment[-1].circumstance == 3 and update.isHidden()


def test_a_row_goes_to_the_library_and_comes_back_through_the_browser(window, maren):
    table = equipment(window)
    name = maren.character.equipment[0].name
    press(Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    next(s for s in table.tab_stops() if getattr(s, "label", "") == "Library…").click()
    browser = window.findChild(LibraryBrowser)
    browser.search.setText(name[:4])
    browser.add.click()
    assert [row.name for row in maren.character.equipment] == [name, name]


def test_the_library_takes_a_large_paste_and_an_edit_lands_on_the_row_found(window, greywater):
    library = campaign_page(window, greywater, 1)
    table = table_of(library.view.page, "entries")
    rows = "".join(f"Sword {n}\t2\tyes\n" for n in range(300))
    QApplication.clipboard().setText(f"Name\tFlat bonus\tSecret\n{rows}")
    table.paste()
    assert len(table.model.cells) == MOST_LISTED
    library.search.setText("sword 299")
    table.model.setData(table.model.index(0, 0), "Axe")
    entries = window.tab_area.subject.campaign.library.entries("equipment")
    assert [(e.name, e.flat_bonus, e.secret) for e in entries[-2:]] == [
        ("Sword 298", 2, True),
        ("Axe", 2, True),
    ]
    assert len(entries) == 302 and table.model.cells[0][0].text == "Axe"


@pytest.mark.parametrize(("answer", "notes"), [("Cancel", "Cursed"), ("Replace", "")])
def test_a_secret_entry_is_marked_and_replaced_only_when_asked(
    window, file_of, greywater, user, answer, notes
):
    entry = LANTERN | {"secret": True, "notes": "Cursed"}
    write_campaign(greywater, "anarchy-realms", library={"equipment": [entry, {}]})
    window.tab_area.open([file_of("Ada")])
    ada, table = window.tab_area.document, equipment(window)
    assert f"Ember lantern{ASIDE}secret" in suggestions_for(table.model.cells[0][0], ada)
    listed = LibraryBrowser(window, ada, ("equipment",)).list.model().stringList()
    assert [line.splitlines()[0] for line in listed] == ["Ember lantern (secret)"]
    ada.apply("Edit", put(ada.character, ("equipment", "1", "name"), "Ember lantern"))
    user.answers.append(answer)
    sharing.answer(window.tab_area, ada, CampaignRequest("add_to_library", ("equipment",), ["1"]))
    assert "Cursed" in user.questions[0]
    assert ada.library.entries("equipment")[0].notes == notes
    assert not ada.campaign.content.for_players().library.tables


def test_a_paste_takes_the_place_of_an_empty_entry(window, greywater):
    table = table_of(campaign_page(window, greywater, 1).view.page, "entries")
    table.add()
    press(Qt.Key.Key_Escape)
    QApplication.clipboard().setText("Axe\nBow\n")
    table.paste()
    entries = window.tab_area.subject.campaign.library.entries("equipment")
    assert [entry.name for entry in entries] == ["Ember lantern", "Rope", "Axe", "Bow"]


def test_pasted_names_are_filled_in_from_the_library(window, maren):
    table = equipment(window)
    QApplication.clipboard().setText("ember lantern\nRope\n")
    table.paste()
    (row,) = [row for row in maren.character.equipment if row.name.lower() == "ember lantern"]
    assert row.circumstance == 1 and row.library_entry


def test_a_condition_of_the_library_is_offered_and_put_on(window, game, tmp_path):
    key = next(
        k for k, t in library_tables(game.character).items() if issubclass(t.row_type, Condition)
    )
    entry = {"name": "Fen fever", "modifiers": f"{a_number(game)} +2", "secret": True}
    path = write_campaign(tmp_path / "Ours.campaign", game.key, library={key: [entry]})
    document = window.tab_area.show_new(member_of(campaign.load(path, GAMES), path))
    document.apply("Edit", put(document.character, "name", "Ada"))
    assert f"Fen fever{ASIDE}secret" in suggestions_for_field(ConditionName(""), document.sheet)
    row = PutOn(name="fen fever").apply(document.sheet, Play(dice())).character.conditions[-1]
    assert row.name == "Fen fever" and row.modifiers


@pytest.mark.parametrize(("typed", "skill"), [("blad", "Blade Weapons"), ("whi", "Whip")])
def test_an_entry_is_given_its_skill_by_name(window, tmp_path, typed, skill):
    library = {"weapons": [{"name": "Katana"}], "skills": [{"name": "Whip"}]}
    path = write_campaign(tmp_path / "Waste.campaign", "anarcha-australis", library=library)
    (page := campaign_page(window, path, 1)).tables.setCurrentRow(1)
    entries = table_of(page.view.page, "entries")
    entries.grid.go_to(0, entries.model.headings.index("Skill"))
    type_text(typed)
    press(Qt.Key.Key_Return)
    (entry,) = window.tab_area.subject.campaign.library.entries("weapons")
    assert entry.skill == skill
