from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetapp.dice import Constant, Divided, Highest, Keep, Rud, Then, d
from sheets import dice as roller


def chances(dice):
    odds = dice.odds()
    return {total: Fraction(ways, odds.all_ways) for total, ways in odds.ways.items()}


def icepool_chances(die):
    return {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (d(10, 2) - 1, 2 @ icepool.d10 - 1),
        (d(6, 30), 30 @ icepool.d6),
        (d(6) - d(4) * 3, icepool.d6 - icepool.d4 * 3),
        (Keep(d(6, 4), 3), icepool.d6.highest(4, 3)),
        (Keep(d(20, 10), 4, highest=False), icepool.d20.lowest(10, 4)),
        (Keep(d(8, 3), 3), 3 @ icepool.d8),
        (Highest((d(6), d(4), d(12))), icepool.highest(icepool.d6, icepool.d4, icepool.d12)),
        (Divided(d(10), 2), icepool.d(5)),
        (Then(d(4), lambda n: d(6, n), "d4 d6s"), icepool.d4 @ icepool.d6),
    ],
    ids=lambda dice: "" if isinstance(dice, icepool.Die) else str(dice),
)
def test_odds_against_icepool(ours, theirs):
    assert chances(ours) == icepool_chances(theirs)
    assert ours.odds().mean() == theirs.mean()


pools = st.builds(d, st.integers(2, 4), st.integers(1, 2))
kept = st.builds(Keep, st.just(d(3, 3)), st.integers(1, 3), st.booleans())
single = pools | kept | st.builds(Divided, pools, st.integers(2, 3))
pairs = st.tuples(single, single)


@given(
    pairs.map(Highest)
    | st.builds(lambda a, b, n: a + n - b * 2, single, single, st.integers(-3, 3))
)
def test_the_odds_are_those_of_every_way_that_the_roll_can_fall(dice):
    trial = roller()
    dice.roll(trial)
    falls = list(product(*(range(1, throw.sides + 1) for throw in trial.thrown)))
    totals = Counter(dice.roll(roller(*faces)) for faces in falls)
    assert chances(dice) == {total: Fraction(n, len(falls)) for total, n in totals.items()}


def test_rud_halves_the_chance_of_each_further_step():
    odds = chances(Rud(d(6, 3)))
    assert sum(odds.values()) == 1
    assert odds[17] == Fraction(3, 216)
    for steps in range(5):
        assert odds[18 + steps] == odds[3 - steps] == Fraction(1, 216 * 2 ** (steps + 1))


@pytest.mark.parametrize(
    ("faces", "total"), [((6, 6, 2, 2, 1), 14), ((1, 1, 2, 1), 1), ((6, 6, 1), 12), ((6, 5), 11)]
)
def test_rud_rolls_on_only_from_the_ends(faces, total):
    source = roller(*faces)
    assert Rud(d(6, 2)).roll(source) == total
    assert len(source.thrown) == len(faces)


def test_numbers_are_gathered_as_dice_are_built():
    assert str(d(6) + 2 - 5) == "d6 − 3"
    assert d(6) + 2 - 2 == d(6) == Constant(0) + d(6)
    assert str(d(20) - (d(4) + 1)) == "d20 − (d4 + 1)"
