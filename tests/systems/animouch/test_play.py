"""Rolls and actions, with fixed dice."""

from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from sheetapp.engine import Ruleset
from sheetapp.engine.play.performing import with_valid_picks
from sheetapp.errors import InputError
from sheetapp.systems.animouch import GAME
from sheetapp.systems.animouch.actions import ChangeForm, Collide, Fall, Heal, TakeHit
from sheetapp.systems.animouch.attack_rolls import AttackRoll, DamageRoll, KnockbackRoll
from sheetapp.systems.animouch.powers import limited_powers
from sheetapp.systems.animouch.rolls import AwarenessRoll, SkillRoll
from sheetapp.systems.animouch.spending import AwardPoints, NewGame, SpendLuck, SpendUse
from sheets import act, after, dice, sheet_of, verdict

GUN = {"name": "Gun", "impact": 3, "knockback": 1, "range": 12, "accuracy": 2, "diameter": 2}
SWORD = {"name": "Sword", "impact": 3}


def hero(attack=GUN, form=None, **character):
    forms = [{"name": "Main", "attacks": [attack]} | (form or {})]
    usual = {"healing": 2, "wounds": 10, "toughness": {"all": 12}, "forms": forms}
    return sheet_of("animouch", **usual | character)


def check(sheet, roll):
    return with_valid_picks(roll, sheet).check(sheet)


@pytest.mark.parametrize(
    ("situation", "target"),
    [
        ({}, 9),
        ({"avoidance": 3}, 6),
        ({"avoidance": 3, "behind": True}, 9),
        ({"avoidance": 3, "unready": True}, 9),
        ({"distance": Decimal(3)}, 10),
        ({"distance": Decimal("3.1")}, 9),
        ({"distance": Decimal(6)}, 9),
        ({"distance": Decimal("6.1")}, 8),
        ({"distance": Decimal(12)}, 8),
        ({"distance": Decimal(13)}, 6),
        ({"distance": Decimal(24)}, 6),
        ({"repeated": True, "ground_zero": True}, 11),
        ({"cover": True, "flying": True, "moving": True}, 5),
    ],
)
def test_the_target_number(situation, target):
    assert check(hero(), AttackRoll(**situation)).needs == f"{target} or under"


def test_nothing_is_hit_beyond_twice_the_range():
    with pytest.raises(InputError, match="beyond"):
        check(hero(), AttackRoll(distance=Decimal(25)))


def test_ranged_modifiers_leave_a_sword_alone_but_wounds_do_not():
    roll = AttackRoll(avoidance=1, behind=True, flying=True, ground_zero=True, distance=Decimal(50))
    assert check(hero(SWORD, wounds_lost=5), roll).needs == "5 or under"


def test_a_willing_target_helps_with_its_avoidance():
    gift = {"effect": "characteristic", "gives": {"characteristic": "fly", "amount": 20}}
    assert check(hero(gift), AttackRoll(avoidance=2, willing=True)).needs == "9 or under"


@pytest.mark.parametrize("random", [0, 1])
def test_the_chance_to_hit_matches_brute_force(random):
    sheet = hero(SWORD | {"accuracy": {"dice": random}})
    throws = list(product(range(1, 7), repeat=2 + random))
    for avoidance in range(-8, 14):
        hits = [
            a + b == 2 or (a + b < 12 and a + b <= 7 + sum(extra) - avoidance)
            for a, b, *extra in throws
        ]
        chance = Fraction(sum(hits), len(throws))
        assert check(sheet, AttackRoll(avoidance=avoidance)).chance() == chance
        if not avoidance:
            assert sheet["forms.main.attacks.sword.chance"].number == chance


@pytest.mark.parametrize(
    ("attack", "adjustments", "damage"),
    [
        (GUN, {}, 9),
        (GUN, {"glancing": True}, 5),
        (GUN, {"glancing": True, "extreme": True}, 2),
        (GUN, {"skill_shot": True}, 12),
        (GUN, {"flying": True, "charged": True, "drained": 1}, 9),
        (SWORD, {"flying": True}, 6),
        (SWORD, {"charged": True, "skill_shot": True}, 15),
        (SWORD | {"draining": True}, {"drained": 3}, 72),
    ],
)
def test_damage(attack, adjustments, damage):
    text = verdict(hero(attack), DamageRoll(**adjustments), 2, 3, 4).text
    assert text == f"{damage} physical damage"


def test_random_impact_rolls_for_its_dice():
    sheet = hero({"impact": "1+1d6"})
    assert verdict(sheet, DamageRoll(), 2, 6, 6, 6).text == "18 physical damage"
    assert check(sheet, DamageRoll()).dice.odds().mean() == Fraction(9, 2) * Fraction(7, 2)


def test_a_hit_leads_to_damage_and_knockback():
    sheet = hero()
    (damage,) = verdict(sheet, AttackRoll(distance=Decimal(20)), 1, 2).offers
    result = verdict(sheet, damage.move, 2, 2, 2)
    assert result.text == "3 physical damage"
    assert "you choose" in verdict(sheet, result.offers[0].move, 4).text
    assert "you choose" not in verdict(sheet, result.offers[0].move, 3).text
    assert verdict(sheet, KnockbackRoll(skill_shot=True), 3).text == 'Knocked back 4"'


def test_a_limited_draining_attack_is_paid_for_before_its_damage():
    sheet = hero(SWORD | {"uses": 1, "draining": True})
    (offer,) = verdict(sheet, AttackRoll(drained=2), 1, 2).offers
    for _ in ("use", "drain"):
        outcome = act(sheet, offer.move)
        sheet, (offer,) = Ruleset(GAME).sheet(outcome.character), outcome.offers
    assert sheet["wounds.current"].number == 8
    assert verdict(sheet, offer.move, 1, 1, 1).text == "12 physical damage"
    with pytest.raises(InputError, match="no uses left"):
        check(sheet, AttackRoll())


def test_luck_rerolls_a_miss_even_with_the_last_use_gone():
    sheet = hero(SWORD | {"uses": 1}, luck=1)
    (offer,) = verdict(sheet, AttackRoll(), 6, 6).offers
    for _ in ("use", "luck"):
        outcome = act(sheet, offer.move)
        sheet, (offer,) = Ruleset(GAME).sheet(outcome.character), outcome.offers
    assert verdict(sheet, offer.move, 1, 1).success
    with pytest.raises(InputError, match="no luck"):
        act(sheet, SpendLuck())


@pytest.mark.parametrize(
    ("action", "left"),
    [
        (TakeHit(damage=11), 10),
        (TakeHit(damage=12), 9),
        (TakeHit(damage=12, form="energy"), 10),
        (TakeHit(damage=40, wounds=3), 7),
        (TakeHit(damage=40, wounds=30), 0),
        (Fall(distance=15), 10),
        (Fall(distance=16), 9),
        (Collide(knockback=14, travelled=3), 10),
        (Collide(knockback=14, travelled=2), 9),
    ],
)
def test_damage_that_reaches_the_toughness_wounds(action, left):
    sheet = hero(form={"movement": {"leap": 4}}, toughness={"all": 12, "energy": 1})
    assert after(sheet, action)["wounds.current"].number == left


def test_an_obstacle_hurts_the_joined_part_that_hits_it():
    turret = {"id": "1", "name": "Turret", "wounds": 2, "toughness": {"all": 4}}
    sheet = hero(toughness={"all": 12}, parts=[turret])
    sheet = after(sheet, Collide(knockback=12, travelled=3).on_part("1"))
    assert [sheet[f"{body}wounds.current"].number for body in ("", "parts.turret.")] == [10, 1]


def test_random_toughness_is_rolled_for_each_hit():
    sheet = hero(toughness={"all": "8+1d6"})
    assert [after(sheet, TakeHit(damage=11), n).character.wounds_lost for n in (3, 4)] == [1, 0]


def test_limited_toughness_lasts_as_long_as_its_uses():
    sheet = hero(toughness={"all": 2, "physical": "12 1S"})
    saved = after(sheet, TakeHit(damage=5, limited=False))
    assert (saved.character.wounds_lost, saved["uses_left.toughness.physical"].number) == (1, 1)
    spent = after(sheet, TakeHit(damage=5))
    assert (spent.character.wounds_lost, spent["against.physical.toughness"].number) == (0, 2)
    assert after(spent, TakeHit(damage=5)).character.wounds_lost == 1


def test_a_hit_is_reflected_at_half_strength():
    sheet = hero(abilities={"reflective": "mental"})
    assert act(sheet, TakeHit(damage=9)).offers == ()
    (offer,) = act(sheet, TakeHit(damage=9, form="mental")).offers
    assert verdict(sheet, offer.move, 3, 4).text == "Hit for 5 damage"


def test_unhealable_wounds_do_not_heal():
    sheet = after(hero(wounds_lost=3), TakeHit(damage=20, wounds=2, unhealable=True))
    for left in (7, 8):
        sheet = after(sheet, Heal())
        assert sheet["wounds.current"].number == left
    with pytest.raises(InputError, match="unhealable"):
        act(sheet, Heal())


def test_only_heroes_heal_themselves():
    assert after(hero(healing="1d6", wounds_lost=6), Heal(), 5).character.wounds_lost == 1
    toughie = hero(type="toughie", wounds_lost=3)
    with pytest.raises(InputError, match="Only heroes"):
        act(toughie, Heal())
    assert after(toughie, Heal(given=2)).character.wounds_lost == 1


def test_a_joined_part_is_hit_on_its_own_and_falls_with_the_main_body():
    sheet = hero(parts=[{"name": "Turret", "wounds": 2, "attacks": [SWORD]}])
    sheet = after(sheet, TakeHit(damage=3, part="1"))
    assert (sheet["wounds.current"].number, sheet["parts.turret.wounds.current"].number) == (10, 1)
    roll = sheet["parts.turret.attacks.sword.target"].play
    assert check(sheet, roll).needs == "6 or under"
    with pytest.raises(InputError, match="cannot attack"):
        check(after(sheet, TakeHit(wounds=10)), roll)


def test_changing_form_changes_initiative_and_attacks_but_keeps_wounds():
    forms = [{"name": "Bike", "attacks": [GUN]}, {"initiative": 2, "attacks": [SWORD]}]
    bike = hero(forms=forms, wounds_lost=1)
    robot = after(bike, ChangeForm())
    assert [GAME.initiative(sheet, dice(3)) for sheet in (bike, robot)] == [3, 5]
    assert [check(sheet, AttackRoll()).title for sheet in (bike, robot)] == ["Gun", "Sword"]
    assert robot["wounds.current"].number == 9


def test_every_kind_of_use_is_spent_and_comes_back_with_a_new_game():
    fresh = sheet = hero(
        GUN | {"uses": 1},
        {"movement": {"fly": "9 1S"}},
        luck=1,
        wounds_lost=2,
        abilities={"scanner": {"uses": 1}},
        boosters=[{"run": 3, "uses": 1}],
    )
    assert len(limited_powers(sheet)) == 4
    for key in limited_powers(sheet):
        sheet = after(sheet, SpendUse(power=key))
        with pytest.raises(InputError, match="no uses left"):
            act(sheet, SpendUse(power=key))
    sheet = after(sheet, SpendLuck())
    assert after(sheet, NewGame()).character == fresh.character
    assert after(sheet, NewGame(heal=True)).character.wounds_lost == 0


def test_random_luck_is_rolled_for_each_game():
    assert after(hero(luck="1+1d6"), NewGame(), 4)["luck.current"].number == 5


def test_skill_and_awareness_rolls():
    driving = {"name": "Driving", "speciality": "Bikes", "level": 3}
    sheet = hero(skills=[driving], abilities={"sensitivity": 3})
    rolls = SkillRoll(), SkillRoll(skill="1"), SkillRoll(skill="1", related=True), AwarenessRoll()
    assert [check(sheet, roll).chance() * 36 for roll in rolls] == [21, 33, 30, 33]


def test_an_award_adds_to_the_budget():
    assert after(hero(), AwardPoints(points=15)).character.budget == 315


KISS = {"name": "Kiss", "effect": "characteristic", "gives": {"amount": 3}}


def test_a_healing_attack_offers_to_heal_an_ally():
    nurse, friend = hero(KISS, wounds_lost=1), hero(name="Lika", wounds_lost=4)
    (offer,) = verdict(nurse, AttackRoll(), 3, 4).offers
    outcome = act(nurse, replace(offer.move, patient="a"), others={"a": friend})
    assert (outcome.character.wounds_lost, outcome.others["a"].wounds_lost) == (1, 1)
    assert outcome.text == "Healed 3 wounds of Lika: 9 of 10 left."


def test_a_heros_own_healing_mends_no_one_else():
    with pytest.raises(InputError, match="only you"):
        act(hero(), Heal(patient="a"), others={"a": hero(wounds_lost=4)})


def test_awareness_chosen_as_a_skill_has_its_random_and_limited_sensitivity():
    keen = sheet_of(
        "animouch",
        abilities={"sensitivity": "1d6, 2 uses"},
        skills=[{"name": "Awareness", "level": 1}],
    )
    result = verdict(keen, SkillRoll(skill="1"), 6, 5, 4)  # 11 less the 4, against 7 + 1
    assert (result.text, [offer.label for offer in result.offers]) == (
        "Success by 1",
        ["Spend a use of Sensitivity"],
    )


def test_a_joined_part_is_out_when_the_whole_is():
    sheet = hero(parts=[{"name": "Turret", "wounds": 9, "wounds_lost": 1, "healing": 1}])
    assert sheet["parts.turret.condition"].text == "Hurt"
    out = after(sheet, TakeHit(wounds=10))
    assert out["parts.turret.condition"].text == "Out"
    with pytest.raises(InputError, match="main body is out"):
        act(out, Heal(part="1"))
    assert after(out, Heal())["parts.turret.condition"].text == "Hurt"


def test_a_reroll_has_the_target_of_the_first_try_though_its_wounds_are_drained():
    sheet = hero(SWORD | {"draining": True}, luck=1)
    (offer,) = verdict(sheet, AttackRoll(drained=5), 6, 6).offers
    for _ in ("drain", "luck"):
        outcome = act(sheet, offer.move)
        sheet, (offer,) = Ruleset(GAME).sheet(outcome.character), outcome.offers
    assert (sheet["wounds.to_hit"].number, check(sheet, offer.move).needs) == (-1, "7 or under")


def test_play_goes_by_a_modified_gift_and_a_house_ruled_awareness_skill():
    more = {"target": "forms.main.attacks.kiss.gives.amount", "amount": "2"}
    assert verdict(hero(KISS, modifiers=[more]), AttackRoll(), 3, 4).offers[0].move.given == 5
    sheet = hero(skills=[{"name": "Awareness"}], overrides={"skills.awareness.target": "4"})
    assert check(sheet, sheet["skills.awareness.target"].play).chance() == Fraction(6, 36)
    assert sheet["skills.awareness.chance"].number == Fraction(6, 36)
