from decimal import Decimal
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
from sheetapp.systems.anarea import GAME
from sheetapp.systems.anarea.actions import Bomb, TakeDamage
from sheetapp.systems.anarea.attacks import BombAttack, SpellAttack, WeaponAttack
from sheetapp.systems.anarea.fight import RandomEnemies
from sheetapp.systems.anarea.tables import DISCIPLINES
from sheets import act, dice, sheet_of

RULES = Ruleset(GAME)
MACE, BOLT, BOMB = WeaponAttack(attack="1"), SpellAttack(attack="1"), BombAttack(attack="1")
PLATE = [{"name": "Platemail", "protection": "5 4 3 2 2 2 2 3 4 5", "weight": 500}]
BOLT_ROW = {"name": "Bolt", "discipline": "Elementalist", "level": 3, "char": "co", "cost": 3}


def person(**character):
    """With BTS 60 on Co, the book's example: a save on 40.3157."""
    usual = {
        "name": "Edda",
        "chars": {"co": 15},
        "levels": [{"name": "Fighter", "level": 4.6843}],
        "weapons": [{"name": "Mace", "damage": "2d4"}],
        "spells": [BOLT_ROW | {"damage": "2d6"}],
        "gear": [{"name": "Fire bomb", "bomb": 3, "quantity": 2}],
        "overrides": {"hp": "10", "sp": "5"},
    }
    return sheet_of("anarea", **usual | character)


def damage(outcome):
    return [each.damage for each in outcome.others.values()]


@pytest.mark.parametrize(("location", "taken"), [(41, 2), (35, 5), (0, 2), (99, 3)])
def test_a_blow_is_a_location_and_damage_less_armour_as_it_is_by_hand(location, taken):
    sheet, foe = person(), person(armour=PLATE)
    outcome = attack(sheet, replace(MACE, bonus=1), [foe], location, 2, 4)
    assert damage(outcome) == [taken]
    rolled = replace(MACE, bonus=1).without_target(sheet).check(sheet).dice.roll(dice(2, 4))
    assert outcome.others["1"] == act(foe, TakeDamage(amount=rolled, location=location)).character


def test_a_blow_says_what_armour_stopped_and_what_is_left():
    foe = person(name="Joram", armour=PLATE, damage=7)
    said = [attack(person(), MACE, [foe], *faces).text for faces in ((35, 4, 1), (41, 1, 2))]
    assert said == [
        "Mace at Joram: hit for 3 after armour 2. Now 0 HP. Down.",
        "Mace at Joram: hit for 0 after armour 5.",
    ]


def test_a_miss_rolls_nothing():
    outcome = attack(person(), replace(MACE, lands=False), [person()])
    assert (damage(outcome), outcome.hit, outcome.dice) == ([0], (), "")


def test_attacks_are_counted_against_the_fighters_table():
    sheet = person(chars={"st": 12, "dx_ph": 12})
    assert MACE.after_attacks(1).attacks_made(sheet) == 2
    assert attack(sheet, MACE.after_attacks(1), [person()]).hit
    with pytest.raises(InputError, match="Edda has 2 attacks a round, and has made 2"):
        attack(sheet, MACE.after_attacks(2), [person()])
    assert attack(person(chars={"st": 30, "dx_ph": 30}), MACE.after_attacks(9), [person()]).hit


def test_damage_dice_are_asked_once_and_damage_is_counted_with_no_hit_points():
    sheet, foe = person(weapons=[]), person(overrides={})
    move = GAME.combat.attacks(sheet, "")[0].move
    assert move.asks("damage", sheet)
    with pytest.raises(InputError, match="damage dice of Unarmed"):
        attack(sheet, move, [foe])
    outcome = attack(sheet, replace(move, damage="d4"), [foe], 50, 3)
    assert outcome.text.endswith("3 damage in all.")
    sheet = RULES.sheet(outcome.character)
    assert not move.asks("damage", sheet) and not sheet.warnings
    assert odds(sheet, move, foe).down is None


def test_each_target_makes_the_books_save_and_the_damage_is_rolled_once():
    saves, fails, fails_badly = (41, 32, 57), (41, 32, 56), (1,)
    outcome = attack(person(), BOLT, [person(armour=PLATE)] * 3, *saves, *fails, 3, 4, *fails_badly)
    assert damage(outcome) == [0, 7, 7]
    assert outcome.character == act(person(), BOLT.without_target(person())).character
    assert outcome.character.spell_points_used == 3
    assert strikes(person(), BOLT, person())[0].hit_chance() == Fraction(403156, 10**6)


def test_a_spell_needs_its_points():
    with pytest.raises(InputError, match="takes 3 SP, with only 2 left"):
        strikes(person(spell_points_used=3), BOLT, person())


def test_what_a_spell_lacks_is_asked_once_and_kept():
    sheet = person(spells=[{"name": "Hex", "discipline": "Binder"}])
    with pytest.raises(InputError, match="Choose the Char"):
        attack(sheet, BOLT, [person()])
    with pytest.raises(InputError, match="Type the BTS"):
        attack(sheet, replace(BOLT, char="wp"), [person()])
    filled = replace(BOLT, char="wp", bts=70, damage="d6", burning=True)
    sheet = RULES.sheet(attack(sheet, filled, [person()]).character)
    assert not any(BOLT.asks(key, sheet) for key in ("char", "bts", "damage", "burning"))
    assert strikes(sheet, BOLT, person())[0].describe() == "Saves on 55.3157 or over [Wp]"
    assert attack(sheet, BOLT, [person()], 55, 4).others["1"].burns == 4


def test_a_spell_may_allow_no_save():
    sheet = person(spells=[{"name": "Dart", "char": "no_save", "damage": "d4"}])
    assert damage(attack(sheet, BOLT, [person()], 3)) == [3]


def test_a_spell_with_no_damage_stays_on_those_who_fail():
    outcome = attack(person(spells=[BOLT_ROW]), replace(BOLT, lasts="3"), [person()] * 2, 90, 10)
    conditions = [[(c.name, c.time_left) for c in p.conditions] for p in outcome.others.values()]
    assert conditions == [[], [("Bolt", "3 rd")]]


@pytest.mark.parametrize(("saves", "taken"), [((40,), 15), ((90, 1), 7), ((99, 99, 99, 99), 0)])
def test_a_bomb_does_to_each_target_what_it_does_by_hand(saves, taken):
    foe = person(armour=PLATE)
    outcome = attack(person(), BOMB, [foe, foe], 4, 5, 6, *saves, 1)
    assert damage(outcome) == [taken, 15]
    assert outcome.others["1"] == act(foe, Bomb(size=3), 4, 5, 6, *saves).character
    assert outcome.character == act(person(), BOMB.without_target(person())).character
    assert GAME.combat.supplies(RULES.sheet(outcome.character), "") == ["Fire bomb ×1"]


def test_bombs_run_out_but_any_other_can_be_thrown():
    sheet = person(gear=[{"name": "Acid", "bomb": 1, "quantity": 0}])
    with pytest.raises(InputError, match="There is no Acid left"):
        strikes(sheet, BOMB, person())
    assert "Acid" not in [each.name for each in GAME.combat.attacks(sheet, "")]
    outcome = attack(sheet, BombAttack(attack="other", size=2), [person()], 3, 4, 1)
    assert (damage(outcome), outcome.character) == ([7], sheet.character)


@pytest.mark.parametrize("move", [MACE, BOLT, BOMB])
def test_the_odds_match_brute_force(move):
    small = person(spells=[BOLT_ROW | {"damage": "d4-1"}], gear=[{"name": "Acid", "bomb": 1}])
    # Only a roll of 100 saves, which keeps a bomb's runs of saves few enough to throw.
    foe = person(armour=PLATE, damage=7, levels=[], magic_on_sl=-65 if move is BOMB else 0)
    (strike,) = strikes(small, move, foe)
    found = strike.odds()
    assert (found.hit, found.harm, found.down) == by_brute_force(strike)
    assert strike.hit_chance() == found.hit and sum(found.damage.values()) == 1


def test_a_bombs_odds_follow_from_the_books_chance_to_save():
    saved = Fraction(596844, 10**6)
    found = odds(person(), BOMB, person())
    # 18 is rolled in one way and 17 in three, and a first save that fails leaves them whole.
    assert [found.damage[n] for n in (18, 17)] == [(1 - saved) * Fraction(n, 216) for n in (1, 3)]
    # Nine is rolled in 25 ways and kept whole, or is half of 18.
    assert found.damage[9] == (1 - saved) * (25 + saved) / 216
    # Totals of 3, 4 to 7, 8 to 15 and 16 to 18 take two, three, four and five saves to reach 0.
    assert found.damage[0] == (saved**2 + 34 * saved**3 + 171 * saved**4 + 10 * saved**5) / 216


@pytest.mark.parametrize("move", [MACE, BOLT, BOMB])
def test_impacts_say_what_the_sheets_then_show(move):
    random, sheet = Random(1), person()
    for seed in range(40):
        foe = person(
            overrides={"hp": random.choice(["9", "19/2", "3"])},
            damage=random.randrange(9),
            armour=PLATE * random.randrange(2),
        )
        move, play = aimed(move, sheet, [foe])
        impact = move.strikes_in(sheet, play)[0].resolve(TableThrower(Roller(Random(seed))))
        now = RULES.sheet(
            perform(move, sheet, replace(play, dice=Roller(Random(seed)))).others["1"]
        )
        assert impact.damage == foe["hit_points_left"].number - now["hit_points_left"].number
        assert impact.harms == (impact.damage > 0)
        assert impact.downs == (GAME.combat.out(now, "") != GAME.combat.out(foe, ""))


@pytest.mark.parametrize(
    ("state", "out"),
    [
        ({"damage": 9, "poison": 4}, ""),
        ({"damage": 10}, "Down"),
        ({"damage": 99, "overrides": {}}, ""),
        ({"poison": 5}, "Unconscious"),
        ({"poison": 5, "unliving": True}, ""),
        ({"condition": "dead", "damage": 10}, "Dead"),
    ],
)
def test_who_is_out(state, out):
    assert GAME.combat.out(person(**state), "") == out


@pytest.mark.parametrize("discipline", DISCIPLINES)
def test_enemies_can_fight_at_once(discipline):
    blank = RULES.sheet(GAME.blank())
    for level in (1, 7, 30):
        form = RandomEnemies(level=Decimal(level), discipline=discipline, armour="Scale")
        sheet = RULES.sheet(identified(form.make(blank, Roller(Random(level)))))
        assert not sheet.warnings and sheet["saving_level"].number == level
        assert sheet["protection.digit_1"].number == 3
        ready = GAME.combat.attacks(sheet, "")
        assert len(ready) == 1 + (discipline in ("Cleric", "Druid", "Elementalist"))
        assert all(odds(sheet, each.move, sheet).down is not None for each in ready)


def test_enemies_keep_the_hit_points_that_their_campaign_gives():
    assert not RandomEnemies().asks("hit_points", person())
    assert not RandomEnemies().make(person(), dice()).overrides


def test_examples_and_random_characters_are_armed():
    examples = [load(path, GAMES).sheet() for path in examples_of(GAME.key)]
    rolled = [RULES.sheet(GAME.random_character(Roller(Random(n)))) for n in range(10)]
    for sheet in examples + rolled:
        assert all(odds(sheet, each.move, person()).harm for each in GAME.combat.attacks(sheet, ""))
