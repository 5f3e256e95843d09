"""Attacks on targets, in the real window."""

from decimal import Decimal
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from armies import army
from driving import press, type_text, undo_all
from fighting import CTRL, GUN, HIT, Key, character, select_rows, survivor, throw
from parties import names, select, shown
from sheetapp.engine import Ruleset
from sheetapp.storage import party as party_file
from sheetapp.systems.anarcha_australis.rolls import SkillRoll
from sheetapp.systems.anarea.poison import TakePoison

pytestmark = [
    pytest.mark.qt_log_level_fail("WARNING"),
    pytest.mark.qt_log_ignore("This plugin does not support"),
]


def entries(party):
    return [(entry.who, entry.text.partition(":")[0]) for entry in party.subject.party.log]


def test_an_attack_takes_three_keys_and_one_to_repeat_it(window, party):
    press(Key.Key_1, CTRL)
    press(Key.Key_2)
    press(Key.Key_Return)
    press(Key.Key_F5)
    assert entries(party) == [("Ann", "Cy"), ("Ann", "Cy")]
    assert shown(party, "Ann", "Conditions and supplies") == "Gun 18/20"
    assert QApplication.focusWidget() is party.table
    press(Key.Key_1, CTRL)
    runner = window.play_panel.runner
    assert (runner.targets.highlighted.name, runner.filled_in.earlier) == ("Cy", 2)


def test_the_odds_follow_the_modifiers_and_no_die_is_shown(window, party):
    party.attacks.buttons[0].click()
    runner = window.play_panel.runner
    # Equal skills hit 46.65 % of the time. With no dodge, 2d10 at or under 4 is 6 %.
    assert runner.tiles.chances == {"Hit": "47\xa0%", "Harm": "47\xa0%", "Down": "0\xa0%"}
    runner.form.inputs["unopposed"].click()
    assert runner.targets.chances == ["6\xa0%", "6\xa0%", ""]
    assert runner.preview.text() == "Attack 4, not dodged"
    assert runner.thrown.text() == "First: Attack d10"


def test_typed_dice_are_asked_for_one_by_one_and_the_attack_undoes_whole(window, party):
    before = [each.content for each in (party.subject, *party.documents())]
    party.attacks.start(0)
    window.play_panel.runner.faces.setText(HIT)
    window.play_panel.runner.refresh()
    assert window.play_panel.runner.thrown.text() == "Next: Damage d10"
    throw(window, " 7")
    assert shown(party, "Bob", "END") == "3/10"
    assert [len(each.character.journal) for each in party.documents()] == [1, 1, 0]
    window.undo()
    assert [each.content for each in (party.subject, *party.documents())] == before


def test_clicking_a_row_aims_at_it(window, party):
    party.attacks.start(0)
    select_rows(party, 2)
    throw(window, f"{HIT} 7")
    assert (shown(party, "Cy", "END"), party.document.title) == ("3/10", "Ann")


def test_a_burst_takes_the_targets_that_are_ticked(window, fight):
    gunner = survivor("Ann", weapons=[GUN | {"rate": 4, "burst": True}])
    party = fight(gunner, survivor("Bob"), survivor("Cy"), survivor("Dee"))
    party.attacks.start(0)
    for key in (Key.Key_Space, Key.Key_3, Key.Key_Space, Key.Key_Return):
        press(key)
    lines = [line.text.partition(":")[0] for line in window.play_panel.result.result.lines]
    assert lines == ["Bob · Shot 1", "Bob · Shot 3", "Bob", "Dee · Shot 2", "Dee · Shot 4", "Dee"]


def test_repeating_on_a_fallen_target_asks_for_another(window, fight):
    party = fight(survivor("Ann"), survivor("Bob", damage={"end": 10, "str": 9}), survivor("Cy"))
    party.attacks.start(0)
    throw(window, f"{HIT} 1")
    assert shown(party, "Bob", "Conditions and supplies").startswith("Unconscious")
    window.play_panel.repeat()
    assert window.play_panel.runner.targets.highlighted.name == "Cy" and len(entries(party)) == 1


def test_a_shield_makes_the_attack_again_and_is_offered_only_until_the_next_step(window, fight):
    party = fight(survivor("Ann"), survivor("Bob", skills=[{"name": "Shield", "points": 6}]))
    party.attacks.start(0)
    throw(window, f"{HIT} 7")
    result = window.play_panel.result
    result.faces.setText("11")
    window.play_panel.take_first_offer()
    assert "cannot show 11" in window.toast.text and shown(party, "Bob", "END") == "3/10"
    result.faces.setText("4 4")
    window.play_panel.take_first_offer()
    assert shown(party, "Bob", "END") == "7/10"  # 8 succeeds by 3, and so stops 4.
    assert (len(entries(party)), party.documents()[0].character.weapons[0].fired) == (1, 1)
    party.attacks.start(0)
    throw(window, f"{HIT} 1")
    party.pass_turn(1)
    assert not window.play_panel.first_offer


def test_with_no_target_the_roll_takes_typed_numbers(window, party):
    party.attacks.start(0)
    press(Key.Key_End)
    press(Key.Key_Return)
    assert window.play_panel.runner.form.inputs["dodge"].isVisible()


def test_passing_the_turn_closes_an_attack_that_is_being_aimed(window, party):
    party.attacks.start(0)
    party.pass_turn(1)
    assert window.play_panel.runner is None and party.attacks.actor.document.title == "Bob"


def test_an_attack_does_not_start_on_the_friend_who_was_last_healed(window, fight):
    attacks = [{"name": "Kiss", "effect": "characteristic"}, {"name": "Gun", "impact": 1}]
    ann, bob, cy = (character("animouch", n, forms=[{"attacks": attacks}]) for n in "ABC")
    party = fight(ann, bob)
    party.members.add_new([cy])
    for key in (Key.Key_1, Key.Key_2):
        select(party, "A")
        press(key, CTRL)
        press(Key.Key_Return)
    assert entries(party) == [("A", "C"), ("A", "B")]


def test_sides_decide_who_is_offered_first(window, party):
    select(party, "Bob")
    party.set_side("blue")
    select(party, "Ann")
    party.attacks.start(0)
    assert [each.name for each in window.play_panel.runner.targets.candidates[:2]] == ["Cy", "Bob"]


def test_why_gives_its_room_to_an_attack_and_takes_it_back(window, party):
    share = window.why.height()
    party.attacks.start(0)
    assert window.why.height() == 0
    window.play_panel.close_move()
    assert window.why.height() == share > 0


def test_a_random_fight_undoes_and_redoes_exactly(window, party_of, game, tmp_path):
    party, random, panel = party_of(), Random(7), window.play_panel
    party.members.add_new(army(game, 2))
    party.members.add_new(army(game, 3, seed=1, taken=names(party)), "red")
    party.pass_turn(1)
    history, states = window.workspace.history, {}

    def state():
        return party.subject.content, party.log.text.toPlainText(), names(party)

    for _ in range(40):
        states[len(history.done)] = state()
        if (choice := random.random()) < 0.5 and party.attacks.attacks:
            party.attacks.start(random.randrange(len(party.attacks.attacks)))
            panel.runner.targets.setCurrentRow(random.randrange(3))
            panel.runner.run()
        elif choice < 0.6:
            panel.take_first_offer()
        elif choice < 0.7:
            select_rows(party, *random.sample(range(5), 2))
            window.start_move(game.put_on(name="Dazed", lasts="2 rounds"))
            panel.runner.run()
        else:
            party.pass_turn(random.choice([1, 1, 1, -1]))
        panel.close_move()
    last = states[len(history.done)] = state()
    assert any(entry.dice for entry in last[0].log) or not party.attacks.attacks
    party_file.save(path := tmp_path / "Fight.party", last[0])
    assert party_file.load(path, window.workspace.games) == last[0]
    while len(history.done) > min(states):
        window.undo()
        assert state() == states[len(history.done)]
    undo_all(party.subject, redo=True)
    assert state() == last


def test_enter_goes_to_each_answer_that_an_attack_lacks(window, fight):
    party = fight(character("anarchy-realms", "Ann"), character("anarchy-realms", "Bob"))
    press(Key.Key_1, CTRL)
    for key, answer in (("number", "-20"), ("damage", "3")):
        press(Key.Key_Return)
        assert QApplication.focusWidget() is window.play_panel.runner.form.inputs[key]
        type_text(answer)
    press(Key.Key_Return)
    assert party.model.rows[1].document.sheet.character.lost.hit_points == 3


def test_select_all_ticks_the_targets_side(window, fight):
    gunner = survivor("Ann", weapons=[GUN | {"rate": 2, "burst": True}])
    party = fight(gunner, *map(survivor, ["Bob", "Cy", "Dee"]))
    party.attacks.start(0)
    window.commands["select_all"].trigger()
    assert [each.key for each in window.play_panel.runner.targets.chosen()] == [
        member.id for member in party.subject.party.members[1:3]
    ]


def test_affect_stat_leads_on_to_an_attack_on_a_target(window, party):
    window.start_move(SkillRoll(skill="affect_stat"))
    throw(window, "1 2")  # 3 succeeds by 1, which gives +2.
    window.play_panel.take_first_offer()
    assert window.play_panel.runner.preview.text() == "Attack 6 against dodge 4"


def test_another_attacks_key_works_while_aiming(window, fight):
    fight(survivor("Ann", weapons=[GUN, {"name": "Club", "damage": "d10"}]), survivor("Bob"))
    press(Key.Key_1, CTRL)
    press(Key.Key_2, CTRL)
    assert window.play_panel.runner.form.inputs["attack"].currentText() == "Club"


def test_a_friend_is_never_the_target_by_default(window, fight):
    party = fight(survivor("Ann"), survivor("Bob", damage={"end": 10, "str": 10}))
    party.members.add_new([survivor("Cy")])
    select(party, "Ann")
    party.attacks.start(0)
    assert window.play_panel.runner.targets.highlighted.name == "Bob"


@pytest.fixture
def gunfight(fight):
    gunner = survivor("Ann", weapons=[GUN | {"rate": 4, "burst": True}])
    party = fight(gunner, survivor("Bob"), survivor("Cy"), survivor("Dee"))
    party.members.add_new([survivor("Eve"), survivor("Flo")])
    return party


def target_names(window):
    targets = window.play_panel.runner.targets
    return [each.name for each in targets.candidates if each.id in targets.chosen()]


def test_only_selected_enemies_start_as_targets_and_a_number_replaces_them(window, gunfight):
    select_rows(gunfight, 4, 5)
    gunfight.attacks.start(0)
    assert target_names(window) == ["Bob"]
    window.play_panel.close_move()
    select_rows(gunfight, 2, 3, 4)
    gunfight.attacks.start(0)
    assert target_names(window) == ["Cy", "Dee"]
    press(Key.Key_1)
    assert target_names(window) == ["Bob"]


def test_a_click_in_the_table_then_typed_dice_need_no_further_click(window, party):
    party.attacks.start(0)
    select_rows(party, 2)
    type_text(f"={HIT} 7")
    press(Key.Key_Return)
    assert shown(party, "Cy", "END") == "3/10"


def test_a_follow_up_counts_the_attacks_already_made(window, party):
    party.attacks.start(0)
    throw(window, "1 1 9 9")
    window.start_move(SkillRoll(skill="affect_stat", helps="car"))
    throw(window, "1 2")
    window.play_panel.take_first_offer()
    assert (
        window.play_panel.runner.filled_in.skill,
        window.play_panel.runner.filled_in.earlier,
    ) == ("car", 1)
    party.attacks.start(0)
    assert window.play_panel.runner.filled_in.earlier == 2


@pytest.mark.parametrize(("spare", "load"), [(5, "Gun 5/20"), (0, "Gun 0/20")])
def test_the_form_of_an_empty_gun_leads_to_reloading_it(fight, spare, load):
    party = fight(survivor("Ann", weapons=[GUN | {"fired": 20, "spare": spare}]), survivor("Bob"))
    party.attacks.start(0)
    press(Key.Key_Return)
    assert shown(party, "Ann", "Conditions and supplies") == load


def test_a_step_makes_one_sheet_for_each_member_that_it_hurts(window, party, monkeypatch):
    made, make = [], Ruleset.sheet
    monkeypatch.setattr(Ruleset, "sheet", lambda *both: made.append(both[1].name) or make(*both))
    party.attacks.start(0)
    assert not made
    throw(window, f"{HIT} 4")
    assert sorted(made) == ["Ann", "Bob"]


@pytest.mark.parametrize("field", ["attack", "unopposed", "modifier"])
def test_equals_goes_to_the_dice_from_anywhere_in_the_form(window, party, field):
    party.attacks.start(0)
    runner = window.play_panel.runner
    runner.form.inputs[field].setFocus()
    type_text("=4 7")
    assert runner.faces.text() == "4 7"


def test_shift_with_the_follow_ups_key_types_its_dice(window, fight):
    party = fight(character("anarea", "Sigrun", levels=[{"name": "Fighter", "level": 2}]))
    window.start_move(TakePoison(levels=Decimal(3)))
    window.play_panel.runner.run()
    party.table.setFocus()
    press(Key.Key_F, CTRL | Qt.KeyboardModifier.ShiftModifier)
    type_text("17")
    press(Key.Key_Return)
    assert party.document.character.condition == "dead"  # Co is 10.


def test_a_latecomer_rolls_alone_and_the_rest_keep_their_order(window, fight):
    party = fight(*(survivor(name, stats={"ref": ref}) for name, ref in (("Ann", 8), ("Bob", 4))))
    party.roll()
    party.pass_turn(1)
    party.subject.apply("Move", party.subject.party.moved(1, 0))
    party.members.add_new([survivor("Cy", stats={"ref": 9})])
    assert names(party) == ["Cy", "Bob", "Ann"] and party.model.turn.title == "Bob"
    assert shown(party, "Cy", "Goes at") == "9"
    party.members.add_new([character("anarea", "Dee")])
    assert (party.table.current.title, party.table.currentIndex().column()) == ("Dee", 0)
