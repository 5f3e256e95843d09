"""The copy of a campaign that players get."""

import pytest
from PySide6.QtWidgets import QWidget
from sheetapp.ui.settings import settings
from sheetapp.ui.widgets import prompts

from campaign_pages import campaign_page, hit_points, type_rule
from campaigns import member_of, write_campaign
from games import GAMES
from screens import finish_previews, front_window
from sheetapp.storage import campaign, charsheet


def test_sharing_never_replaces_the_campaign_itself(window, greywater, user, tmp_path):
    window.tab_area.open([greywater])
    user.files += [greywater, shared := tmp_path / "Players.campaign"]
    for _ in range(2):
        window.commands["share_campaign"].trigger()
    assert "secrets would be lost" in user.complaints[0] and b"Goblin" in greywater.read_bytes()
    assert b"Goblin" not in shared.read_bytes()
    assert campaign.load(shared, GAMES).rules.name == "Greywater"


def test_secret_notes_say_who_is_not_shown_them(window, greywater):
    *_, card = campaign_page(window, greywater, 4).cards.values()
    boxes = card.blocks[0].findChildren(QWidget)
    hints = [box.placeholderText() for box in boxes if hasattr(box, "placeholderText")]
    assert hints == ["Share with Players leaves them out."]


@pytest.fixture
def shared(window, greywater, user):
    """The players' copy, from a campaign whose tab is still open."""
    window.tab_area.open([greywater])
    user.files.append(path := greywater.with_name("Players.campaign"))
    window.commands["share_campaign"].trigger()
    return path


def test_sharing_never_replaces_another_file_that_has_secrets(window, shared, greywater, user):
    window.close_tab()
    window.tab_area.open([shared])
    assert "the players’ copy" in window.tab_area.current.about.text()
    user.files.append(greywater)
    window.commands["share_campaign"].trigger()
    assert "has secrets" in user.complaints[0] and b"Goblin" in greywater.read_bytes()


@pytest.mark.parametrize("is_known", [True, False])
def test_a_character_that_comes_back_from_its_player_follows_the_referees_file(
    window, shared, greywater, is_known
):
    window.close_tab()
    if not is_known:
        settings().clear()
    path = shared.with_name("Bram.charsheet")
    charsheet.save(path, member_of(campaign.load(shared, GAMES), shared))
    window.tab_area.open([path])
    bram = window.tab_area.document
    assert bram.campaign.path == (greywater if is_known else shared) and not bram.modified
    type_rule(window, greywater, "30")
    assert hit_points(bram) == 30
    window.tab_area.show_document(bram)
    window.commands["keep_enemy"].trigger()
    window.save()
    assert len(campaign.load(greywater, GAMES).characters) == 2
    assert not campaign.load(shared, GAMES).characters
    assert charsheet.load(path, GAMES).ruleset.campaign.path == shared and not bram.modified


def test_a_players_file_exports_as_it_opens(window, shared, greywater, user, monkeypatch):
    path, out = shared.with_name("Bram.charsheet"), shared.with_name("Bram.pdf")
    charsheet.save(path, member_of(campaign.load(shared, GAMES), shared))
    type_rule(window, greywater, "30")
    window.save()
    monkeypatch.setattr(prompts, "files_to_open", lambda *_: [path])
    user.files.append(out)
    window.commands["blank_sheets"].trigger()
    dialog = front_window(window)
    for button in (dialog.choices.files, dialog.export_button):
        finish_previews(dialog)
        button.click()
    finish_previews(window)
    for file in (path, out):
        window.tab_area.open([file])
        assert hit_points(window.tab_area.document) == 30


def test_a_player_who_has_both_files_has_the_library(window, shared, greywater, file_of):
    window.close_tab()
    path = file_of("Bram")
    greywater.unlink()
    window.tab_area.open([path])
    view = window.tab_area.current
    assert view.campaign.label == "Greywater" and not view.modified()
    assert view.document.library.named("equipment", "Rope")


@pytest.mark.parametrize("use", ["share", "edit"])
def test_two_campaigns_of_one_name_that_were_written_by_hand_are_told_apart(
    window, user, tmp_path, use
):
    rules = []
    for name in ("A", "B"):
        path = write_campaign(tmp_path / f"{name}.campaign", "anarchy-realms", name="Fen")
        by_name = campaign.load(path, GAMES).rules
        window.tab_area.open([path])
        if use == "share":
            user.files.append(path := tmp_path / f"{name} for players.campaign")
            window.commands["share_campaign"].trigger()
        else:
            type_rule(window, path, "30")
            window.save()
        rules.append(campaign.load(path, GAMES).rules)
        assert rules[-1].is_same_campaign(by_name)
    assert not rules[0].is_same_campaign(rules[1])
