from decimal import Decimal
from functools import partial

import pytest
from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.systems.anarea.actions import (
    Bomb,
    CastSpell,
    GainExperience,
    Heal,
    NeutralisePoison,
    PassTime,
    RegainSpellPoints,
    Study,
    TakeDamage,
    TakePoison,
    TakePotion,
)
from sheets import act, after, dice, sheet_of, verdict

person = partial(sheet_of, "anarea", chars={"co": 15}, levels=[{"name": "Thief", "level": 4.6843}])
VALDREAN = {"name": "Valdrean", "know": 1, "fluent": 3, "read": 4}


@pytest.mark.parametrize(
    ("amount", "location", "taken"), [(7, None, 7), (7, 41, 2), (7, 35, 5), (7, 100, 2), (3, 1, 0)]
)
def test_armour_counts_by_the_locations_last_digit(amount, location, taken):
    sheet = person(armour=[{"protection": "5 4 3 2 2 2 2 3 4 5"}], overrides={"hp": "20"})
    outcome = act(sheet, TakeDamage(amount=amount, location=location))
    assert outcome.character.damage == taken
    assert f"{20 - taken} HP left" in outcome.text


def test_burns_heal_but_do_not_regenerate():
    sheet = after(person(damage=3), TakeDamage(amount=4, burning=True))
    assert act(sheet, Heal(amount=9, regeneration=True)).character.damage == 4
    healed = act(sheet, Heal(amount=5)).character
    assert (healed.damage, healed.burns) == (2, 2)


def test_healing_an_ally():
    outcome = act(person(damage=1), Heal(amount=9, patient="a"), others={"a": person(damage=4)})
    assert (outcome.character.damage, outcome.others["a"].damage) == (1, 0)


@pytest.mark.parametrize(
    ("saves", "taken"),
    [((40,), 15), ((41, 32, 57, 5), 7), ((90, 90, 41, 32, 56), 3), ((90, 90, 90, 90), 0)],
)
def test_each_save_halves_a_bomb_and_allows_another(saves, taken):
    hurt = act(person(), Bomb(size=3), 4, 5, 6, *saves).character
    assert (hurt.damage, hurt.burns) == (taken, taken)
    assert act(person(), Bomb(size=3, rolled=15), *saves).character == hurt


def test_poison_adds_up_and_each_dose_past_a_limit_calls_for_a_check():
    sheet, called_for = person(), []
    for _ in range(6):
        outcome = act(sheet, TakePoison())
        called_for += [offer.move.against for offer in outcome.offers] or [None]
        sheet = sheet.game.sheet(outcome.character)
    assert called_for == [None, None, "unconsciousness", "unconsciousness", "death", "death"]
    assert act(person(unliving=True), TakePoison()).character.poison == 0


def test_an_antidote_cures_then_protects_for_a_while():
    sheet = after(person(poison=1), NeutralisePoison(levels=Decimal(4)), 2)
    cured = sheet.character
    assert (cured.poison, cured.antidote, cured.antidote_minutes) == (0, 3, 11)
    assert (
        act(after(sheet, PassTime(minutes=10)), TakePoison(levels=Decimal(5))).character.poison == 2
    )
    assert (
        act(after(sheet, PassTime(minutes=11)), TakePoison(levels=Decimal(5))).character.poison == 5
    )
    assert act(person(), NeutralisePoison(levels=Decimal(4), by="spell")).character.antidote == 0


def test_potions_are_used_up_mix_and_wear_off():
    potions = [{"name": "Speed"}, {"name": "Flight"}, {"name": "Ether", "oil": True}]
    sheet = after(
        after(person(potions=potions), TakePotion(potion="1"), 6), TakePotion(potion="3"), 1
    )
    state = [(row.quantity, row.taken, row.minutes) for row in sheet.character.potions]
    assert state == [(0, "inside", 15), (1, "", 0), (0, "outside", 10)]
    assert "unpredictable" in act(sheet, TakePotion(potion="2")).text
    assert act(sheet, PassTime(minutes=10)).text.endswith("Worn off: Ether.")
    with pytest.raises(InputError, match="no Speed left"):
        act(sheet, TakePotion(potion="1"))


def test_spells_spend_spell_points():
    sheet = after(person(spells=[{"cost": 3}], overrides={"spell_points": "5"}), CastSpell())
    assert sheet["spell_points_left"].number == 2
    with pytest.raises(InputError, match="only 2 left"):
        act(sheet, CastSpell())
    assert after(sheet, RegainSpellPoints(points=1))["spell_points_left"].number == 3
    assert after(sheet, RegainSpellPoints())["spell_points_left"].number == 5


def test_experience_is_exact():
    assert after(person(), GainExperience(amount=Decimal("0.3157")))["saving_level"].number == 5


@pytest.mark.parametrize(("modifier", "gained"), [(0, "0.3"), (-20, "0.36"), (25, "0.225")])
def test_days_of_study(modifier, gained):
    sheet = person(languages=[VALDREAN], language_points=0)
    studied = act(sheet, Study(days=30, ult_modifier=modifier)).character
    assert studied.languages[0].spoken_lp == studied.language_points == Decimal(gained)


def test_learning_to_read():
    sheet = after(person(languages=[VALDREAN | {"spoken_lp": 1}]), Study(days=500, reading=True))
    assert sheet["languages.valdrean.read_lp"].number == 1
    with pytest.raises(InputError, match="ahead of speaking"):
        act(sheet, Study(reading=True))
    sheet = person(literate=False, languages=[VALDREAN | {"spoken_lp": 4}])
    assert not act(sheet, Study(days=799, reading=True)).character.literate
    assert act(sheet, Study(days=800, reading=True)).character.literate


def test_healing_says_how_the_patient_stands():
    ally = person(name="Edda", damage=9, overrides={"hp": "20"})
    outcome = act(person(), Heal(amount=4, patient="a"), others={"a": ally})
    assert outcome.text == "Healed 4 HP of Edda: 15 HP left."


def test_healing_that_can_do_nothing_says_why():
    with pytest.raises(InputError, match="no damage"):
        act(person(), Heal())
    with pytest.raises(InputError, match="acid or fire"):
        act(person(damage=3, burns=3), Heal(regeneration=True))


def test_a_failed_poison_check_names_what_follows():
    sheet = person()
    (offer,) = act(sheet, TakePoison(levels=Decimal(5))).offers
    assert verdict(sheet, offer.move, 17).text == "Failure by 2: death"
    assert verdict(sheet, offer.move, 15).text == "Success by 0"


def test_weapon_damage_takes_a_bonus():
    sheet = person(weapons=[{"name": "Taper Axe", "damage": "2d4+1"}])
    roll = replace(sheet["weapons.taper_axe.damage"].play, bonus=2)
    assert roll.check(sheet).dice.roll(dice(3, 4)) == 10
