"""Fights as values: turns, conditions, counted attacks, parts, combining and the log."""

from decimal import Decimal
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from armies import army
from games import GAMES
from sheetapp.dice import Roller
from sheetapp.engine import FighterId, GameCharacter, Outcome, Ruleset
from sheetapp.engine.cell_locations import cell_locations
from sheetapp.engine.fights.carrying_out import carry_out, counterpart
from sheetapp.engine.fights.fight import Fight
from sheetapp.engine.fights.log import MOST_ENTRIES, LogEntry, log_as_text, with_entry
from sheetapp.engine.fights.party import Party, PartyMember
from sheetapp.engine.model.records import declared_fields, get
from sheetapp.engine.play.performing import journalled
from sheetapp.errors import InputError
from sheetapp.storage import party as party_file
from sheetapp.systems.anarcha_australis.actions import Heal, TakeDamage
from sheetapp.systems.anarcha_australis.experience import AwardExperience
from sheetapp.systems.anarcha_australis.fight import WeaponAttack
from sheetapp.systems.anarcha_australis.rolls import SkillRoll
from sheetapp.systems.anarea.learning import GainExperience
from sheetapp.systems.animouch.combining import Combine
from sheets import dice, sheet_of

HIT, MISS = (10, 10, 1, 1), (1, 1, 10, 10)
DOWN = {"end": 10, "str": 10}
KNIFE = {"id": "1", "name": "Knife", "damage": "d10"}


def survivor(name, **character):
    return sheet_of("anarcha-australis", name=name, weapons=[KNIFE], **character)


def figure(name, **character):
    return sheet_of("animouch", name=name, wounds=4, healing=1, **character)


def fight_of(*sheets):
    """In its first round. Each member's id is its name."""
    named = {sheet.character.name: sheet for sheet in sheets}
    members = (PartyMember(GameCharacter(s.ruleset, s.character), id=n) for n, s in named.items())
    return Fight(Party(tuple(members)), named).turn_passed(1)


def do(fight, names, move, *faces):
    who = [FighterId(name) for name in names.split()]
    return carry_out(fight, who, fight.prepared(who[0].key, move), dice(*faces))


def stab(target):
    return WeaponAttack(attack="1", targets=(FighterId(target),))


def turns(fight, count):
    seen = []
    for _ in range(count):
        fight = fight.turn_passed(1)
        seen.append(f"{fight.party.round} {fight.party.acting}")
    return seen


def test_those_who_are_out_are_passed_over_and_cannot_attack():
    fight = fight_of(survivor("Ann", damage=DOWN), survivor("Bob"), survivor("Cy"))
    assert [fight.party.acting, *turns(fight, 3)] == ["Bob", "1 Cy", "2 Bob", "2 Cy"]
    assert fight.with_initiative(dice()).party.acting == "Bob"
    with pytest.raises(InputError, match="Ann cannot attack: unconscious"):
        do(fight, "Ann", stab("Bob"))


@pytest.mark.parametrize("order", list(permutations(["Ann", "Bob", "Cy"])), ids=" ".join)
def test_the_highest_goes_first_in_whatever_order_initiatives_are_typed(order):
    fight = fight_of(survivor("Ann"), survivor("Bob", damage=DOWN), survivor("Cy"))
    for name in order:
        at = [member.id for member in fight.party.members].index(name)
        number = Decimal({"Ann": 3, "Bob": 9, "Cy": 12}[name])
        fight = fight.with_party(fight.party.with_initiative(at, number))
    assert [fight.party.acting, *turns(fight, 2)] == ["Cy", "1 Ann", "2 Cy"]


def test_one_who_comes_round_still_gets_the_rounds_turn():
    fight = fight_of(survivor("Ann", damage=DOWN), survivor("Bob"), survivor("Cy"))
    assert turns(do(fight, "Ann", Heal(amount=5)).fight, 3) == ["1 Ann", "1 Cy", "2 Ann"]


def test_turns_still_pass_when_everyone_is_out():
    fight = fight_of(survivor("Ann", damage=DOWN), survivor("Bob", damage=DOWN))
    assert turns(fight, 2) == ["1 Bob", "2 Ann"]


def test_the_rounds_three_attacks_are_counted_and_a_skill_takes_the_place_of_one():
    fight, counted = fight_of(survivor("Ann"), survivor("Bob")), []
    for move in (stab("Bob"), SkillRoll(skill="shield"), SkillRoll(skill="car"), stab("Bob")):
        counted.append(fight.prepared("Ann", move).earlier)
        fight = do(fight, "Ann", move).fight
    assert counted == [0, 0, 1, 2]
    with pytest.raises(InputError, match="three attacks are used"):
        do(fight, "Ann", stab("Bob"))
    assert do(fight, "Bob", SkillRoll(skill="car")).fight.prepared("Bob", stab("Ann")).earlier == 0
    assert fight.turn_passed(1).turn_passed(1).prepared("Ann", stab("Bob")).earlier == 0


def test_an_attackers_journal_is_the_same_however_much_its_target_has_left(game):
    def journals(attacker, target, seed):
        named = {"A": attacker, "B": target}
        members = (
            PartyMember(GameCharacter(s.ruleset, s.character), id=n) for n, s in named.items()
        )
        fight = Fight(Party(tuple(members)), named).turn_passed(1)
        move = replace(game.combat.attacks(attacker, "")[0].move, targets=(FighterId("B"),))
        done = carry_out(fight, [FighterId("A")], fight.prepared("A", move), Roller(Random(seed)))
        return [done.fight.changed[name].journal[-1].name for name in named]

    attacker, target = (each.sheet() for each in army(game, 2))
    if not game.combat.attacks(attacker, ""):
        pytest.skip("The game has no attacks")
    full = [pool.full for pool in game.pools.items]
    tough, tougher = (
        target.recalculated(
            replace(
                target.character,
                overrides={**target.character.overrides, **dict.fromkeys(full, most)},
            )
        )
        for most in ("500", "700")
    )
    pairs = [(journals(attacker, tough, n), journals(attacker, tougher, n)) for n in range(12)]
    assert all(first[0] == second[0] for first, second in pairs)
    assert any(first[1] != second[1] for first, second in pairs)


def test_an_attack_writes_both_journals_and_the_log():
    fight = do(fight_of(survivor("Ann"), survivor("Bob")), "Ann", stab("Bob"), *HIT, 4).fight
    said = "Bob: hit for 5. END 5, STR 10, LIF 10."  # A BOD of 5 adds 1.
    assert [fight.changed[name].journal[-1].name for name in ("Ann", "Bob")] == [
        "Knife at Bob: hit, doing 5 damage.",
        f"Ann: Knife at {said}",
    ]
    assert log_as_text(fight.party.logged("", "", "Bob flees").log).splitlines() == [
        "Round 1",
        f"Ann · Knife: {said}",
        "  (Attack 4 against dodge 4 · Attack d10: 10, 10 · Dodge d10: 1, 1 · Damage d10: 4)",
        "Note: Bob flees",
    ]


def test_a_full_log_keeps_its_notes():
    note, entry, last = LogEntry(text="Mind the dog"), LogEntry(who="Ann"), LogEntry(who="Bob")
    log = with_entry((note, *[entry] * (MOST_ENTRIES - 1)), last)
    assert (len(log), log[0], log[-1]) == (MOST_ENTRIES, note, last)


def test_a_condition_runs_down_once_a_round_however_the_turn_goes_back():
    slowed = {"name": "Slowed", "modifiers": "dodge -2", "time_left": "2 rounds"}
    fight, dodges = fight_of(survivor("Ann", conditions=[slowed]), survivor("Bob")), []
    for step in (1, 1, -1, 1, -1, 1, 1, 1):
        fight = fight.turn_passed(step)
        dodges.append((fight.party.round, fight.sheet("Ann")["dodge"].number))
    assert dodges[-2:] == [(2, 4 - 2), (3, 4)]
    assert "Slowed" in fight.party.log[-1].text


def test_an_action_on_several_reaches_all_who_can_take_it():
    dead = survivor("Cy", damage=DOWN | {"lif": 10})
    fight = fight_of(survivor("Ann", damage={"end": 5}), dead, survivor("Bob", damage={"end": 1}))
    done = do(fight, "Ann Cy Bob", Heal(amount=3))
    assert {name: each.damage.end for name, each in done.fight.changed.items()} == {
        "Ann": 2,
        "Bob": 0,
    }
    assert "Cy is dead" in done.lines[1].text


def test_each_of_several_rolls_its_own_dice_and_a_bad_face_stops_them_all():
    fight = fight_of(survivor("Ann"), survivor("Bob"))
    done = do(fight, "Ann Bob", SkillRoll(skill="car"), 1, 2, 9, 9)
    assert [line.text for line in done.lines] == ["Ann: 3. Success by 1", "Bob: 18. Failure by 14"]
    for faces, cause in (((1, 2, 11), "cannot show 11"), ((1, 2, 3, 4, 5), "Too many dice")):
        with pytest.raises(InputError, match=cause):
            do(fight, "Ann Bob", SkillRoll(skill="car"), *faces)


def test_a_pick_goes_to_the_row_of_the_same_name_on_each_sheet():
    juggling, singing = {"name": "Juggling"}, {"name": "Singing"}
    ann, bob = survivor("Ann", skills=[juggling]), survivor("Bob", skills=[singing, juggling])
    award = AwardExperience(amount=4, skill=ann.character.skills[-1].id)
    done = do(fight_of(ann, bob, survivor("Cy", skills=[singing])), "Ann Bob Cy", award)
    assert [each.experience for each in done.fight.changed["Bob"].skills[-2:]] == [0, 4]
    assert done.lines[2].text == "Cy: Has no “Juggling”." and "Cy" not in done.fight.changed


def test_damage_goes_on_to_any_other_game_with_its_number(game):
    theirs = counterpart(TakeDamage(amount=7), GAMES.named("anarcha-australis"), game)
    assert type(theirs) is game.damage
    assert get(theirs, next(iter(declared_fields(type(theirs))))) == 7


TANK = {"parts": [{"id": "t", "name": "Turret", "initiative": 2}]}


def test_a_joined_part_has_its_own_initiative_and_turn():
    fight = fight_of(figure("Tank", **TANK), figure("Bob")).with_initiative(dice(1, 4, 3))
    order = [(each.id, each.initiative) for each in fight.party.members]
    assert order == [("Tank/t", 4 + 2), ("Bob", 3), ("Tank", 1)]
    assert turns(fight, 3) == ["1 Bob", "1 Tank", "2 Tank/t"]
    assert [each.id for each in fight.without([2]).party.members] == ["Bob"]


def test_a_part_is_out_with_its_main_body():
    fight = fight_of(figure("Bob"), figure("Tank", wounds_lost=4, **TANK))
    assert turns(fight, 1) == ["2 Bob"]


@pytest.mark.parametrize("typed", [False, True])
def test_a_grapple_holds_until_the_attacker_is_wounded(typed):
    net = {"name": "Net", "impact": 1, "effect": "grapple"}
    fight = fight_of(figure("Ann", forms=[{"name": "Main", "attacks": [net]}]), figure("Bob"))
    sheet = fight.sheets["Ann"]
    grapple = replace(sheet.game.combat.attacks(sheet, "")[0].move, targets=(FighterId("Bob"),))
    fight = do(fight, "Ann", grapple, 1, 1, 6).fight
    fight = do(fight, "Ann", sheet.game.damage(damage=0)).fight
    assert len(fight.changed["Bob"].conditions) == 1
    if typed:
        wounded = replace(fight.changed["Ann"], wounds_lost=1)
        fight = replace(fight, changed={**fight.changed, "Ann": wounded}).turn_passed(1)
    else:
        fight = do(fight, "Ann", sheet.game.damage(damage=9)).fight
    assert (fight.changed["Bob"].conditions, fight.party.holds) == ((), ())


def lettered(letters):
    return Party(tuple(PartyMember(Path(each).absolute(), id=each) for each in letters))


@given(st.lists(st.tuples(st.sampled_from("nnncsmr"), st.integers(0, 9), st.integers(0, 9))))
def test_combining_and_splitting_lose_nobody_and_give_nobody_two_turns(steps):
    def inside(member):
        return [each for part in member.combined for each in inside(part)] or [member.id]

    party, gone, left = lettered("abcde").turn_passed(1), set(), set("abcde")
    for number, (kind, first, second) in enumerate(steps):
        at, other = first % len(party.members), second % len(party.members)
        member = party.members[at]
        if kind == "n":
            was, acting = party.round, inside(party.members[party.turn])
            assert gone.isdisjoint(acting)
            gone, party = gone | set(acting), party.turn_passed(1)
            gone = gone if party.round == was else set()
        elif kind == "c" and at != other:
            ids = [member.id, party.members[other].id]
            party = party.combined(ids, PartyMember(Path(f"{number}").absolute(), id=f"{number}"))
            # Those who had gone lend their bodies to the turn of the one who had not.
            gone -= set(inside(party.members[party.turn]))
        elif kind == "s" and member.combined:
            party = party.split(at)
        elif kind == "m":
            party = party.moved(at, other)
        elif kind == "r" and len(party.members) > 1 and at != party.turn:
            party, left = party.removed([at]), left - set(inside(member))
        assert sorted(each for member in party.members for each in inside(member)) == sorted(left)
        assert party_file.from_json(party_file.to_json(party, Path()), Path(), GAMES) == party


def test_a_fight_is_saved_whole():
    fight = fight_of(survivor("Ann"), survivor("Bob"), figure("Tank", **TANK))
    fight = do(fight, "Ann", stab("Bob"), *HIT, 4).fight
    party = fight.party.with_side([3], "red").logged("", "", "A note")
    assert [each.side for each in party.members] == ["blue", "blue", "red", "red"]
    assert party_file.from_json(party_file.to_json(party, Path()), Path(), GAMES) == party


def test_each_of_a_group_gains_experience_in_its_own_discipline():
    def person(name, *levels):
        return sheet_of("anarea", name=name, levels=[{"name": n, "level": at} for n, at in levels])

    fight = fight_of(person("Ann", ("Thief", 1), ("Fighter", 3)), person("Bob", ("Cleric", 2)))
    changed = do(fight, "Ann Bob", GainExperience(amount=Decimal("0.25"))).fight.changed
    assert [row.level for name in ("Ann", "Bob") for row in changed[name].levels] == [1, 3.25, 2.25]


def test_combining_gives_back_no_spent_luck():
    robots = [figure(n, luck=2, luck_spent=1, abilities={"combining": True}) for n in "AB"]
    whole = do(fight_of(*robots), "A", Combine(allies=("B",))).outcome.created
    assert robots[0].recalculated(whole)["luck.current"].number == 1


def test_initiative_is_logged_with_its_dice():
    entry = fight_of(figure("Ann"), figure("Bob")).with_initiative(dice(2, 5)).party.log[-1]
    assert (entry.text, entry.dice) == ("Bob: 5, Ann: 2", "Bob d6: 5 · Ann d6: 2")


def test_a_sheet_that_is_used_again_is_as_one_made_afresh(game):
    sheet = Ruleset(game).random_character(dice()).sheet()
    renamed = replace(sheet.character, name="Other")
    noted = journalled(Outcome(renamed, "Noted")).character
    first = sheet.recalculated(renamed)
    before = first.rows("journal")
    again = sheet.recalculated(noted)
    assert again.ledger is first.ledger and again.character == noted
    assert first.rows("journal") == before and again.rows("journal")[-1].name == "Noted"
    cells = [
        [at.cell.text for at in cell_locations(s)] for s in (again, Ruleset(game).sheet(noted))
    ]
    assert cells[0] == cells[1]
