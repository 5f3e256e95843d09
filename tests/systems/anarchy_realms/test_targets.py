from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from attacking import aimed, attack, by_brute_force, odds, strikes
from games import GAMES
from sheetapp.dice import Roller
from sheetapp.engine import Ruleset, TableThrower
from sheetapp.engine.model.records import identified
from sheetapp.engine.play.performing import perform
from sheetapp.errors import InputError
from sheetapp.storage.charsheet import load
from sheetapp.systems import examples_of
from sheetapp.systems.anarchy_realms import GAME
from sheetapp.systems.anarchy_realms.actions import Regain, TakeDamage
from sheetapp.systems.anarchy_realms.attack import Attack
from sheetapp.systems.anarchy_realms.fight import RandomEnemies
from sheetapp.systems.anarchy_realms.rolls import CoreRoll
from sheets import act, after, dice, sheet_of, verdict

SWORD = Attack(attack="1")
RULES = Ruleset(GAME)


def solver(**character):
    """Level 8, so d20 + 2, with a d8 sword."""
    armed = {"skills": [{"name": "Melee"}], "equipment": [{"name": "Sword", "damage": "d8"}]}
    return sheet_of("anarchy-realms", **{"name": "Ansa", "level": 8} | armed | character)


def foe(**character):
    values = {"hit_points.max": "10", "reflex": "15", "willpower": "8"}
    return solver(**{"name": "Bram", "overrides": values} | character)


def lost(outcome):
    return outcome.others["1"].lost.hit_points


def test_the_books_first_example_is_read_from_the_two_sheets():
    melee = {"name": "Melee", "attribute": "blood", "second_attribute": "body"}
    attacker = solver(
        attributes={"blood": 2, "body": 3},
        skills=[melee | {"rank": "journeyman"}],
        equipment=[{"name": "Common weapon", "circumstance": 1, "skills": "Melee", "damage": "d8"}],
        effects=[{"name": "Weakened", "target": "any_attribute"}],
    )
    enemy = foe(
        level=11,
        skills=[{"name": "Heavy Armour", "rank": "trained"}],
        equipment=[{"name": "Dwarven heavy armour", "attackers": -3}],
        effects=[{"name": "Dazed"}],
    )
    (strike,) = strikes(attacker, SWORD, enemy)
    assert strike.describe() == "d20 + highest of (d6, d4) − d4 − 1 against Reflex 15"
    outcome = attack(attacker, SWORD, [enemy], 15, 2, 4, 3, 7)
    assert outcome.text == "Common weapon at Bram: hit for 7 (15 vs 15). Now 3 HP."
    assert not attack(attacker, SWORD, [enemy], 14, 2, 4, 3).hit


def test_the_books_second_example_has_help_and_a_lower_target():
    attacker = solver(
        attributes={"blood": 3}, skills=[{"name": "Melee", "attribute": "blood", "rank": "expert"}]
    )
    (strike,) = strikes(attacker, replace(SWORD, circumstance=-2, advantage="base"), foe(level=4))
    assert strike.describe() == "highest of 2d20 + highest of 2d8 − d6 + 6 against Reflex 15"


@pytest.mark.parametrize(
    ("rank", "in_use", "steps"),
    [("expert", True, -3), ("untrained", True, 1), ("expert", False, 0)],
)
def test_skill_with_the_armour_that_is_worn_counts_against_attackers(rank, in_use, steps):
    skills = [{"name": "Plate", "rank": rank}, {"name": "Late", "rank": "master"}]
    sheet = foe(skills=skills, equipment=[{"name": "Plate", "attackers": -3, "in_use": in_use}])
    assert sheet["attackers_skill"].number == steps


def test_the_defence_is_the_weapons_unless_another_is_chosen():
    caster = solver(equipment=[{"name": "Dread", "damage": "d8", "defence": "willpower"}])
    assert odds(caster, SWORD, foe()).hit == Fraction(15, 20)
    assert odds(caster, replace(SWORD, defence="reflex"), foe()).hit == Fraction(8, 20)


def test_only_the_attacking_weapons_own_bonus_counts():
    equipment = [
        {"name": "Sword", "damage": "d8", "skills": "Melee", "circumstance": 1},
        {"name": "Axe", "damage": "d6", "skills": "Melee", "circumstance": 3, "in_use": False},
        {"name": "Gloves", "skills": "Melee", "flat_bonus": 1},
    ]
    sheet = solver(equipment=equipment)
    rolls = [Attack(attack=weapon).without_target(sheet).check(sheet).dice for weapon in "12"]
    assert list(map(str, rolls)) == ["d20 + d4 + 3", "d20 + d8 + 3"]


def test_what_the_sheets_lack_is_asked_once_and_kept():
    unarmed, stranger = solver(skills=[], equipment=[]), solver(name="Bram")
    (ready,) = GAME.combat.attacks(unarmed, "")
    move, play = aimed(ready.move, unarmed, [stranger])
    assert all(
        move.asks_against(k, unarmed, [*play.fighters.values()]) for k in ("number", "damage")
    )
    with pytest.raises(InputError, match="Bram has no Reflex yet"):
        attack(unarmed, move, [stranger])
    with pytest.raises(InputError, match="damage dice of Unarmed"):
        attack(unarmed, replace(move, number=12), [stranger])
    outcome = attack(unarmed, replace(move, number=12, damage="d4"), [stranger], 11, 1, 3)
    assert outcome.text == "Unarmed at Bram: hit for 3 (12 vs 12). Now 3 damage in all."

    unarmed, stranger = RULES.sheet(outcome.character), RULES.sheet(outcome.others["1"])
    move, play = aimed(ready.move, unarmed, [stranger])
    assert not any(
        move.asks_against(key, unarmed, [*play.fighters.values()]) for key in ("number", "damage")
    )
    again = attack(unarmed, replace(move, number=99), [stranger], 11, 1, 4)
    assert (lost(again), again.character) == (7, unarmed.character)
    assert odds(unarmed, move, stranger).down is None and not unarmed.warnings


def test_damage_is_counted_until_there_are_hit_points():
    sheet = after(after(solver(), TakeDamage(amount=9)), Regain(amount=2))
    assert GAME.combat.supplies(sheet, "") == ["7 damage"] and not GAME.combat.out(sheet, "")
    given = RULES.sheet(replace(sheet.character, overrides={"hit_points.max": "7"}))
    assert GAME.combat.out(given, "") == "Down" and not GAME.combat.supplies(given, "")


@pytest.mark.parametrize(
    ("face", "held", "after_miss", "after_spending"),
    [(12, 0, 1, 0), (10, 2, 3, 2), (9, 2, 2, 1), (9, 0, 0, None), (8, 2, 2, None)],
)
def test_a_near_miss_earns_a_hero_point_and_one_makes_it_a_hit(
    face, held, after_miss, after_spending
):
    sheet = solver(hero_points=held)
    miss = attack(sheet, SWORD, [foe()], face)
    assert (miss.character.hero_points, lost(miss)) == (after_miss, 0)
    assert bool(miss.offers) == (after_spending is not None)
    for reaction in miss.offers:
        hit = attack(sheet, reaction.move, [foe()], 6)
        assert (hit.character.hero_points, lost(hit), hit.offers) == (after_spending, 6, ())
        assert " and a Hero Point vs " in hit.text


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "faces", "taken"),
    [("damage", "", (2, 7), 7), ("", "damage", (7, 2), 2), ("damage", "damage", (5,), 5)],
)
def test_damage_dice_take_advantage(advantage, disadvantage, faces, taken):
    move = replace(SWORD, advantage=advantage, disadvantage=disadvantage)
    assert lost(attack(solver(), move, [foe()], 20, *faces)) == taken


@pytest.mark.parametrize("face", range(1, 21))
def test_an_attack_agrees_with_the_same_steps_made_by_hand(face):
    sheet, enemy = solver(), foe(level=9, effects=[{"name": "Prone"}])
    roll = replace(SWORD.without_target(sheet), target=15, target_level=9, their_conditions=1)
    typed = CoreRoll(subject="skill:1", target=15, target_level=9, their_conditions=1)
    by_hand = verdict(sheet, roll, face, 2)
    assert by_hand.text == verdict(sheet, typed, face, 2).text
    outcome = attack(sheet, SWORD, [enemy], face, 2, *[6] * by_hand.success)
    if by_hand.success:
        damage = by_hand.offers[0].move.check(sheet).dice.roll(dice(6))
        assert outcome.others["1"] == act(enemy, TakeDamage(amount=damage)).character
    elif by_hand.offers:
        keep, spend = (act(sheet, offer.move) for offer in by_hand.offers)
        assert outcome.character == keep.character and spend.offers[0].label == "Roll damage"
    else:
        assert (outcome.character, outcome.others["1"]) == (sheet.character, enemy.character)


@pytest.mark.parametrize("form", [{}, {"circumstance": -1}, {"advantage": "damage", "flat": 3}])
def test_the_odds_match_brute_force(form):
    sheet = solver(equipment=[{"name": "Knife", "damage": "d4-1"}])
    (strike,) = strikes(sheet, replace(SWORD, **form), foe(lost={"hit_points": 8}))
    found = strike.odds()
    assert (found.hit, found.harm, found.down) == by_brute_force(strike)
    assert strike.hit_chance() == found.hit and sum(found.damage.values()) == 1


def test_impacts_say_what_the_sheets_then_show():
    random, sheet = Random(1), solver(equipment=[{"name": "Flail", "damage": "d12-2"}])
    for seed in range(150):
        enemy = foe(
            overrides={"hit_points.max": random.choice(["9", "19/2", "4"]), "reflex": "6"},
            lost={"hit_points": random.randrange(9)},
            modifiers=[{"target": "hit_points", "amount": random.choice(["0", "3", "-2"])}],
        )
        move, play = aimed(SWORD, sheet, [enemy])
        impact = move.strikes_in(sheet, play)[0].resolve(TableThrower(Roller(Random(seed))))
        outcome = perform(move, sheet, replace(play, dice=Roller(Random(seed))))
        now = RULES.sheet(outcome.others["1"])
        left = [each["hit_points.current"].number for each in (enemy, now)]
        assert impact.harms == (left[1] < left[0])
        assert impact.downs == (GAME.combat.out(now, "") != GAME.combat.out(enemy, ""))


@pytest.mark.parametrize("style", ["", "martial", "caster", "generalist"])
def test_enemies_can_fight_at_once(style):
    blank = RULES.sheet(GAME.blank())
    for seed in range(8):
        form = RandomEnemies(level=1 + 3 * seed, style=style, armoured=bool(seed % 2))
        sheet = RULES.sheet(identified(form.make(blank, Roller(Random(seed)))))
        assert not sheet.warnings and sheet.character.level == form.level
        assert sheet["circumstance.attackers"].number == -3 * form.armoured
        assert odds(sheet, GAME.combat.attacks(sheet, "")[0].move, sheet).down is not None


def test_enemies_keep_the_values_that_their_campaign_gives():
    given = solver(overrides={"hit_points.max": "30", "reflex": "12"})
    form = RandomEnemies()
    assert not form.asks("hit_points", given) and form.asks("defences", given)
    assert set(form.make(given, dice()).overrides) == {"fortitude", "willpower"}


def test_examples_and_random_characters_are_armed():
    examples = [load(path, GAMES).sheet() for path in examples_of(GAME.key)]
    rolled = [RULES.sheet(GAME.random_character(Roller(Random(n)))) for n in range(10)]
    for sheet in examples + rolled:
        assert odds(sheet, GAME.combat.attacks(sheet, "")[0].move, foe()).harm
