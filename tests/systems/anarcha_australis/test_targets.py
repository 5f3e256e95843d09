"""Attacks on targets. Expected values are worked out from the book's rules."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from attacking import attack, by_brute_force, odds, strikes
from sheetapp.engine import Reaction, Strike
from sheetapp.engine.play.attacks import chances_text
from sheetapp.errors import InputError
from sheetapp.systems.anarcha_australis.actions import TakeDamage
from sheetapp.systems.anarcha_australis.attack_rolls import Attack
from sheetapp.systems.anarcha_australis.fight import WeaponAttack
from sheets import act, sheet_of

HIT, MISS = (10, 10, 1, 1), (1, 1, 10, 10)
KEVLAR = {"name": "Kevlar", "coverage": 40, "hits_per_percent": 1.5, "stopping_power": 6}


def survivor(name="Bob", **character):
    """Every stat is 5: each pool is 10, and an unskilled attack or dodge is 4."""
    return sheet_of("anarcha-australis", name=name, **character)


def armed(damage="2d10", **weapon):
    gun = {"id": "1", "name": "Gun", "type": "gun", "damage": damage, "shots": 20} | weapon
    return survivor("Ann", weapons=[gun])


def lost(character):
    return character.damage.end, character.damage.str_, character.damage.lif


def test_one_step_hits_wounds_wears_armour_and_spends_the_shot():
    outcome = attack(armed(), WeaponAttack(), [survivor(armour=[KEVLAR])], *HIT, 40, 9, 10)
    bob = outcome.others["1"]
    assert (lost(bob), bob.armour[0].damage) == ((10, 3, 0), 6)
    assert outcome.character.weapons[0].fired == 1
    assert [line.text for line in outcome.lines] == [
        "Bob: hit for 19, Kevlar stopped 6. END 0, STR 7, LIF 10; wound level 1 (−1)."
    ]


def test_a_tie_goes_to_the_defender_whose_wounds_lower_the_dodge():
    assert not attack(armed(), WeaponAttack(), [survivor()], 5, 5, 5, 5).hit
    assert attack(armed(), WeaponAttack(), [survivor(damage={"str": 1})], 5, 5, 5, 5).hit


def test_the_unconscious_throw_no_dice_to_dodge():
    # At −8 for cover the attack is −4, and wounds leave a dodge of 0: 2d10 must make 5.
    found = odds(armed(), WeaponAttack(cover=-8), survivor(damage={"end": 10, "str": 10}))
    assert (found.hit, found.down) == (Fraction(94, 100), 1)


@pytest.mark.parametrize(("roll", "taken"), [((10, 5), 9 + 3), ((10, 2), 9), ((5, 5), 9 - 2)])
def test_the_books_shield_of_11_after_a_hit(roll, taken):
    """A roll of 15 costs 3 damage and one of 12 none. A 10 succeeds by 1, and so stops 2."""
    ryobi = survivor("Ryobi", skills=[{"name": "Shield", "points": 6}])
    shield = attack(armed(), WeaponAttack(), [ryobi], *HIT, 4, 5).offers[0]
    assert isinstance(shield, Reaction)
    outcome = attack(armed(), shield.move, [ryobi], *roll)
    assert sum(lost(outcome.others["1"])) == taken and "; Shield 11" in outcome.dice
    assert outcome.dice.endswith("1, 1 · Damage d10: 4, 5 · Shield d10: {}, {}".format(*roll))
    assert not any(isinstance(offer, Reaction) for offer in outcome.offers)


def test_a_burst_is_shared_out_at_minus_2_for_each_further_target():
    ann, targets = armed(rate=5, burst=True), [survivor("Bob"), survivor("Cy")]
    level, ahead = (6, 6, 5, 5), (7, 6, 5, 5)
    faces = *ahead, 1, 2, *level, *HIT, 3, 3, *MISS, *ahead, 2, 2
    outcome = attack(ann, WeaponAttack(), targets, *faces)
    assert [line.text.partition(".")[0] for line in outcome.lines] == [
        "Bob · Shot 1: hit for 3",
        "Bob · Shot 3: miss",
        "Bob · Shot 5: hit for 6",
        "Bob: 2 of 3 hit, 9 through",
        "Cy · Shot 2: miss",
        "Cy · Shot 4: hit for 4",
        "Cy: 1 of 2 hit, 4 through",
    ]
    assert outcome.character.weapons[0].fired == 5


def test_armour_wears_out_within_a_burst():
    bob = survivor(armour=[KEVLAR | {"damage": 52}])  # 8 of its 60 hits are left.
    outcome = attack(armed(rate=3), WeaponAttack(), [bob], *[*HIT, 1, 5, 5] * 3)
    assert (sum(lost(outcome.others["1"])), outcome.others["1"].armour[0].damage) == (22, 60)


@pytest.mark.parametrize(
    ("weapon", "form", "targets", "cause"),
    [
        ({"fired": 20}, {}, 1, "empty"),
        ({}, {"earlier": 3}, 1, "three attacks are used"),
        ({"attacks": 3}, {"earlier": 1}, 1, "takes 3 attacks"),
        ({"rate": 2}, {}, 2, "1 target at most"),
        ({"rate": 5, "burst": True, "fired": 18}, {}, 3, "2 targets at most"),
        ({"damage": ""}, {}, 1, "damage dice"),
    ],
)
def test_what_cannot_be_done_says_why(weapon, form, targets, cause):
    with pytest.raises(InputError, match=cause):
        attack(armed(**weapon), WeaponAttack(**form), [survivor()] * targets)


@given(st.integers(1, 100), st.integers(1, 10), st.integers(1, 10))
def test_an_attack_does_what_typing_its_damage_does(coverage, first, second):
    bob = survivor(armour=[KEVLAR, KEVLAR | {"name": "Coat", "coverage": 80, "damage": 117}])
    shot = attack(armed(), WeaponAttack(), [bob], *HIT, coverage, first, second)
    assert shot.others["1"] == act(bob, TakeDamage(amount=first + second), coverage).character


def test_the_chance_to_hit_is_that_of_the_roll_against_a_typed_dodge():
    form, ann = WeaponAttack(attack="1", cover=-2, earlier=1), armed()
    typed = Attack(weapon="1", dodge=4, cover=-2, earlier=1)
    assert odds(ann, form, survivor()).hit == typed.check(ann).chance()


def test_the_odds_of_a_shot_are_those_of_throwing_every_die():
    bob = survivor(damage={"end": 10, "str": 8}, armour=[KEVLAR | {"stopping_power": 2}])
    (strike,) = strikes(armed("d4"), WeaponAttack(unopposed=True, modifier=1), bob)
    found = strike.odds()
    assert (found.hit, found.harm, found.down) == by_brute_force(strike)
    assert found.down == Fraction(10, 100) * (Fraction(40, 100) / 4 + Fraction(60, 100) * 3 / 4)


class EveryPath(Strike):
    """The same strike, with its odds not folded."""

    def __init__(self, strike):
        super().__init__(strike.target)
        self.resolve = strike.resolve


PIECES = st.builds(
    lambda coverage, hits, power: (
        KEVLAR
        | {"coverage": coverage, "stopping_power": power}
        | {"hits_per_percent": 1, "damage": max(coverage - hits, 0)}
    ),
    st.integers(5, 90),
    st.integers(0, 9),
    st.integers(1, 4),
)


@given(st.lists(PIECES, max_size=3), st.integers(1, 3), st.integers(0, 9), st.booleans())
def test_folding_a_burst_gives_the_odds_of_its_every_path(armour, shots, hurt, shield):
    bob = survivor(armour=armour, damage={"end": 10, "str": hurt, "lif": 7})
    ann = armed("d3+1" if shots < 3 else "d2*3", rate=min(shots, 3 - shield))
    (strike,) = strikes(ann, replace(WeaponAttack(), shield=shield), bob)
    assert strike.odds() == EveryPath(strike).odds()
    assert strike.hit_chance() == strike.odds().hit


def in_layers(*layers):
    """Bob, in pieces that each cover 70 %, with so many hits left and such stopping power."""
    piece = KEVLAR | {"coverage": 70, "hits_per_percent": 1}
    return survivor(armour=[piece | {"damage": 70 - n, "stopping_power": sp} for n, sp in layers])


@pytest.mark.parametrize("form", [{}, {"shield": True}, {"modifier": -15}])
def test_an_estimate_is_near_the_exact_odds(form):
    (strike,) = strikes(armed(rate=6), WeaponAttack(**form), in_layers((8, 5), (9, 6)))
    exact = strike.odds()
    strike.impact_chances = strike.estimated_chances
    tried = strike.odds()
    assert tried.hit == exact.hit and sum(tried.damage.values()) == 1 and not exact.is_estimate
    assert max(abs(tried.harm - exact.harm), abs(tried.down - exact.down)) <= exact.hit / 50


def test_a_burst_with_too_many_cases_has_an_estimate_that_says_so():
    (strike,) = strikes(armed(rate=10), WeaponAttack(), in_layers((20, 5), (25, 6), (30, 8)))
    found = strike.odds()
    assert found.is_estimate and found.hit == strike.hit_chance()
    assert [text.startswith("≈") for text in chances_text(found).values()] == [False, True, True]
