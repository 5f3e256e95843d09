"""Joining and leaving a campaign, and choosing one for a new character."""

import pytest
from sheetapp.ui.features.campaign import members
from sheetapp.ui.features.creation.campaigns import Other
from sheetapp.ui.features.party.tab import show_party
from sheetapp.ui.settings import note_campaign
from sheetapp.ui.widgets import prompts

from campaign_pages import hit_points
from campaigns import write_campaign
from games import GAMES
from sheetapp.engine import GameCharacter
from sheetapp.storage import charsheet
from sheetapp.storage.starters import starter_ruleset
from sheets import sheet_of


def test_several_members_join_and_leave_as_one_step(window, greywater, user, monkeypatch):
    party = show_party(window.tab_area)
    blank = sheet_of("anarchy-realms")
    party.members.add_new([GameCharacter(blank.ruleset, blank.character)] * 2)
    party.table.selectAll()
    monkeypatch.setattr(prompts, "files_to_open", lambda *_: [greywater])
    window.commands["join_campaign"].trigger()
    assert list(map(hit_points, party.documents())) == [20, 20]
    for answer, left_with in (("Keep the Rules", 20), ("Drop Them", None)):
        user.answers.append(answer)
        party.table.selectAll()
        window.commands["leave_campaign"].trigger()
        assert [(hit_points(d), d.campaign) for d in party.documents()] == [(left_with, None)] * 2
        window.undo()
        assert all(each.campaign.path == greywater for each in party.documents())


def test_files_join_without_being_opened(window, greywater, example, user, monkeypatch):
    paths = [example("Maren"), example("Ryobi")]
    monkeypatch.setattr(prompts, "files_to_open", lambda *_: paths)
    window.tab_area.open([greywater])
    user.answers.append("Keep Them")
    window.tab_area.current.add_characters.click()
    joined = charsheet.load(paths[0], GAMES)
    assert joined.ruleset.campaign.path == greywater
    assert joined.sheet()["hit_points.max"].number == 10 + 3 * 3 + 8 * 2  # Her own rule wins.
    assert user.complaints == ["Ryobi was skipped: it is a character for Anarcha Australis."]


@pytest.mark.parametrize("way", ["guided", "blank", "random"])
def test_new_offers_the_campaign_last_used(window, greywater, way):
    window.tab_area.open([greywater])
    window.tab_area.current.new_character.click()
    card = next(c for c in window.tab_area.current.cards if c.game.key == "anarchy-realms")
    getattr(card, way).click()
    assert hit_points(window.tab_area.document) == 20 and window.tab_area.document.campaign


def test_the_start_page_makes_a_campaign(window, user, tmp_path):
    choice = window.tab_area.current.cards[0].campaign
    user.files.append(path := tmp_path / "Ours.campaign")
    choice.setCurrentIndex(choice.findText(Other.NEW.value))
    choice.activated.emit(choice.currentIndex())
    assert window.tab_area.current.title() == "Ours" and path.exists()


@pytest.mark.parametrize("key", ["anarchy-realms", "anarea"])
def test_a_new_player_gets_the_starter_and_guided_creation_offers_it_too(window, key):
    card = next(card for card in window.tab_area.current.cards if card.game.key == key)
    assert "our own" in card.campaign.currentText()
    card.campaign.setCurrentIndex(card.campaign.findText(Other.NONE.value))
    card.guided.click()
    guide = window.tab_area.current
    for _ in range(4):
        assert guide.starter.isHidden()
        guide.next.click()
    assert guide.starter_note.isHidden()
    guide.starter.click()
    assert guide.starter_note.isVisible()
    assert guide.header.pools.model.cells[0][0].gauge and guide.starter.isHidden()


@pytest.mark.parametrize(("answer", "result"), [("Keep Them", (99, 3)), ("Drop Them", (20, 9))])
def test_joining_names_the_rules_that_would_win(window, maren, user, answer, result):
    tracker = {"name": "Sanity", "formula": "4", "used": 1}
    rules = {"hit_points.max": "99", "energy": "5"}
    own = sheet_of("anarchy-realms", name="Ada", overrides=rules, trackers=[tracker])
    ada = window.tab_area.show_new(GameCharacter(own.ruleset, own.character))
    user.answers.append(answer)
    members.join(window.tab_area, [ada, maren], maren.campaign)
    assert "Hit Points: 99" in user.questions[0] and "Energy" not in user.questions[0]
    assert (hit_points(ada), ada.sheet["trackers.sanity.current"].number) == result
    assert ada.sheet["energy"].number == 5
    assert window.toast.text == "Ada joined Greywater. Already in Greywater: Maren."


def test_join_offers_a_campaign_by_its_name(window, greywater, user):
    write_campaign(greywater, "anarchy-realms", name="The Fens")
    note_campaign("anarchy-realms", greywater)
    own = sheet_of("anarchy-realms")
    document = window.tab_area.show_new(GameCharacter(own.ruleset, own.character))
    user.answers.append("“The Fens”")
    members.join(window.tab_area, [document])
    assert document.campaign.path == greywater


def test_joining_says_which_formula_of_the_starter_is_lost(window, tmp_path):
    starter = starter_ruleset(GAMES.named("anarchy-realms"))
    document = window.tab_area.show_new(GameCharacter(starter, starter.game.blank()))
    window.tab_area.open([write_campaign(tmp_path / "Bare.campaign", "anarchy-realms")])
    members.join(window.tab_area, [document], window.tab_area.subject)
    assert "Hit Points" in window.toast.text.partition("has no formula yet for")[2]


def test_a_campaigns_new_character_starts_at_its_game(window, greywater):
    window.tab_area.open([greywater])
    window.tab_area.current.new_character.click()
    card = window.tab_area.current.cards[0]
    assert card.game.key == "anarchy-realms" and window.focusWidget() is card.guided
