"""Open characters follow their campaign, and stand alone without it."""

import json
import shutil
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication
from sheetapp.ui.documents.recovery import read_work, reopen
from sheetapp.ui.features.campaign import members, sharing
from sheetapp.ui.features.campaign.tab import CampaignTab
from sheetapp.ui.features.party.tab import show_party

from campaign_pages import hit_points, type_rule
from campaigns import SANITY, write_campaign
from driving import enter, reading, undo
from games import GAMES
from sheetapp.engine import put
from sheetapp.engine.model.character import OwnTracker
from sheetapp.storage import campaign, charsheet
from sheetapp.storage.exact_json import parse_json


def test_a_change_reaches_sheets_and_parties_at_once_and_so_does_its_undo(window, maren, greywater):
    party = show_party(window.tab_area)
    party.members.add_new([maren.content])
    type_rule(window, greywater, "30")
    assert [hit_points(each) for each in (maren, *party.documents())] == [30, 30]
    window.tab_area.show_document(maren)
    assert reading(window, "hit_points.current") == "30/30"
    undo(maren.campaign)
    assert reading(window, "hit_points.current") == "20/20" and not maren.modified


def test_undoing_a_characters_own_edit_keeps_the_campaigns_later_rule(window, maren, greywater):
    enter(window, "level", "5")
    type_rule(window, greywater, "level")
    undo(maren)
    assert hit_points(maren) == 1
    undo(maren, redo=True)
    assert hit_points(maren) == 5


def test_a_character_that_opens_later_says_what_changed(window, file_of, greywater, qtbot):
    path = file_of("Bram")
    write_campaign(greywater, "anarchy-realms", overrides={"hit_points.max": 9}, trackers=[SANITY])
    window.tab_area.open([path])
    qtbot.waitUntil(lambda: window.toast.text == "Greywater has changed. Hit Points: 20 → 9.")
    assert hit_points(window.tab_area.document) == 9


def test_another_programs_change_is_followed_with_no_tab_for_the_campaign(window, maren, greywater):
    write_campaign(greywater, "anarchy-realms", overrides={"hit_points.max": 9})
    for _ in range(2):
        window.background.watcher.check()
    QApplication.processEvents()
    assert hit_points(maren) == 9 and len(window.tab_area.tabs) == 1


def test_a_reloaded_character_keeps_following(window, maren, greywater):
    type_rule(window, greywater, "30")
    window.workspace.reload(maren, maren.path, maren.read_file(maren.path))
    assert hit_points(maren) == 30 and maren.campaign.path == greywater


def test_discarding_a_campaigns_changes_takes_them_off_the_sheets(window, maren, greywater, user):
    type_rule(window, greywater, "30")
    user.answers.append("Don’t Save")
    window.close_tab()
    QApplication.processEvents()
    assert hit_points(maren) == 20 and len(window.tab_area.tabs) == 1


def test_save_as_keeps_the_link_from_either_end(window, maren, greywater, user, tmp_path):
    (folder := tmp_path / "far").mkdir()
    user.files += [folder / "Maren.charsheet", folder / "New.campaign"]
    window.save(choose_file=True)
    assert json.loads(maren.path.read_bytes())["campaign"]["file"] == "../Greywater.campaign"
    window.tab_area.open([greywater])
    window.save(choose_file=True)
    assert maren.ruleset.campaign.path == folder / "New.campaign" and maren.modified


def test_recovery_brings_back_the_campaign_and_who_follows_it(window, maren, greywater, user):
    enter(window, "level", "5")
    type_rule(window, greywater, "level * 2")
    window.background.autosave.write_now()
    work, _ = read_work(window.workspace, [window.background.autosave.folder])
    user.answers += ["Don’t Save"] * 2
    for _ in range(2):
        window.close_tab()
    recovered = list(reopen(window.workspace, work).values())
    window.tab_area.add_tabs(list(map(window.tab_area.tab_of, recovered)))
    assert hit_points(recovered[1]) == 10 and recovered[1].campaign is recovered[0]


def test_recovering_into_open_tabs_and_undoing_tell_of_no_change_of_rules(window, maren, greywater):
    enter(window, "level", "5")
    type_rule(window, greywater, "level * 2")
    window.background.autosave.write_now()
    folder = shutil.copytree(window.background.autosave.folder, greywater.with_name("crashed"))
    undo(maren.campaign)
    undo(maren)
    notices = []
    window.workspace.notice.connect(notices.append)
    assert maren in reopen(window.workspace, read_work(window.workspace, [folder])[0]).values()
    assert hit_points(maren) == 10
    undo(maren)
    QApplication.processEvents()
    assert (hit_points(maren), notices) == (2, [])


def test_a_recovered_character_undoes_its_steps_under_the_campaigns_latest_rule(
    window, maren, greywater, user
):
    enter(window, "level", "5")
    window.background.autosave.write_now()
    type_rule(window, greywater, "level * 2")
    window.save()
    window.tab_area.show_document(maren)
    enter(window, "level", "6")
    window.background.autosave.write_now()
    folder = shutil.copytree(window.background.autosave.folder, greywater.with_name("crashed"))
    user.answers.append("Don’t Save")
    window.close_tab()
    (recovered,) = reopen(window.workspace, read_work(window.workspace, [folder])[0]).values()
    window.tab_area.show_document(recovered)
    for level in (6, 5, 1):
        assert hit_points(recovered) == level * 2
        undo(recovered)


def test_a_players_file_opens_alone_and_can_make_the_campaign_again(
    window, file_of, greywater, user
):
    path = file_of("Bram")
    greywater.unlink()
    window.tab_area.open([path])
    view = window.tab_area.current
    assert (hit_points(view.document), view.campaign.label) == (20, "Greywater (copy)")
    assert not view.modified() and not user.complaints
    user.answers.append("Make One from the Copy…")
    user.files.append(greywater)
    view.campaign.click()
    assert isinstance(window.tab_area.current, CampaignTab)
    assert campaign.load(greywater, GAMES).rules.overrides == {"hit_points.max": "20"}


def test_a_campaign_that_vanishes_is_not_written_back_by_saving_a_character(
    window, maren, greywater
):
    greywater.unlink()
    for _ in range(2):
        window.background.watcher.check()
    window.save()
    assert hit_points(maren) == 20 and not greywater.exists()


def test_the_characters_panel_follows_the_campaign_and_changes_several_files(
    window, file_of, greywater, user, qtbot
):
    paths = [file_of("Ada"), file_of("Bram")]
    panel = window.roster.fill()
    panel.set_folder(greywater.parent)

    def listed():
        return [e.summary and [p.text for p in e.summary.pools] for e in panel.files.entries]

    qtbot.waitUntil(lambda: listed() == [["20"], ["20"]])
    type_rule(window, greywater, "30")
    window.save()
    qtbot.waitUntil(lambda: listed() == [["30"], ["30"]])
    panel.list.selectAll()
    user.answers.append("Keep the Rules")
    panel.leave_campaign()
    for content in (charsheet.load(path, GAMES) for path in paths):
        assert not content.ruleset.campaign
        assert content.character.overrides == {"hit_points.max": "30"}


@pytest.mark.parametrize("seed", range(4))
def test_any_steps_undone_give_the_start_and_redone_give_the_end(
    window, maren, greywater, file_of, user, seed
):
    window.tab_area.open([file_of("Bram"), greywater])
    shared, both = window.tab_area.subject, window.workspace.characters()
    pick, history = Random(seed), window.workspace.history

    def edit(document, address, value):
        document.apply("Edit", put(document.character, address, value))

    def change_rules(**changes):
        shared.apply("Rule", replace(shared.campaign, rules=replace(shared.state.rules, **changes)))

    def use_a_tracker(document, n):
        for row in document.character.trackers[:1]:
            edit(document, ("trackers", row.id, "used"), n)

    def leave(document, n):
        user.answers[:] = ["Keep the Rules" if n % 2 else "Drop Them"]
        members.leave(window.tab_area, [document])

    def join(document, n):
        user.answers[:] = ["Keep Them" if n % 2 else "Drop Them"]
        members.join(window.tab_area, [document], shared)

    steps = [
        lambda d, n: edit(d, "level", n),
        lambda d, n: edit(d, ("overrides", "energy"), str(n)),
        lambda d, n: edit(d, "hero_point_adds_once", bool(n % 2)),
        lambda d, n: d.campaign and sharing.share_all(window.tab_area, d),
        lambda d, n: change_rules(overrides={"hit_points.max": f"level + {n}"}),
        lambda d, n: change_rules(options={"hero_point_adds_once": True} if n % 2 else {}),
        lambda d, n: change_rules(trackers=(OwnTracker(id=str(n % 2), name="Luck", formula="9"),)),
        join,
        use_a_tracker,
        leave,
    ]

    def everything():
        return [each.content for each in (shared, *both)]

    start = everything()
    for _ in range(25):
        pick.choice(steps)(pick.choice(both), pick.randint(1, 9))
        for each in both:
            assert each.ruleset.campaign in (None, shared.ruleset.campaign)
            assert (
                charsheet.from_json(
                    parse_json(charsheet.encode(each.content, each.path)), GAMES, greywater.parent
                )
                == each.content
            )
    end = everything()
    history.run(history.done[::-1])
    assert everything() == start
    history.run(history.undone[::-1])
    assert everything() == end


@pytest.mark.parametrize("is_open", [False, True])
def test_an_unrelated_campaign_in_the_same_file_is_not_followed(
    window, file_of, greywater, qtbot, is_open
):
    path = file_of("Bram")
    window.tab_area.open([path] * is_open)
    write_campaign(greywater, "anarchy-realms", id="other", name="Fen")
    for _ in range(2):
        window.background.watcher.check()
    window.tab_area.open([path])
    qtbot.waitUntil(lambda: "another campaign, Fen" in window.toast.text)
    view = window.tab_area.current
    assert (hit_points(view.document), view.campaign.label) == (20, "Greywater (copy)")


def test_notices_that_come_together_are_all_shown(window):
    for text in ("Dust has changed.", "", "Neo has changed.", "Dust has changed."):
        window.workspace.notify_soon(text)
    QApplication.processEvents()
    assert window.toast.text == "Dust has changed.\nNeo has changed."
