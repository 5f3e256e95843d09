"""What the games share in play: rolling under a target, and healing."""

from fractions import Fraction

import pytest

from sheetapp.dice import d
from sheetapp.engine import Ally, FreeRoll, Offer, Ruleset, chance_under, roll_under, worked
from sheetapp.engine.model.records import declared_fields
from sheetapp.engine.play.results import describe_odds
from sheetapp.errors import InputError
from sheetapp.systems import BUILT_IN
from sheets import act, sheet_of

WITH_ALLIES = [
    game
    for game in BUILT_IN
    if any(isinstance(each.field, Ally) for each in declared_fields(game.healing).values())
]


@pytest.mark.parametrize(
    ("roll", "success", "text"),
    [(5, True, "Success by 2"), (7, True, "Success, exactly"), (8, False, "Failure by 1")],
)
def test_a_roll_succeeds_at_or_under_its_target(roll, success, text):
    verdict = roll_under("Climb", d(6, 2), 7).judge(roll)
    assert (verdict.success, verdict.text) == (success, text)


@pytest.mark.parametrize(("target", "ways"), [(1, 0), (7, 21), (Fraction(15, 2), 21), (12, 36)])
def test_the_sheet_gives_the_same_chance_as_the_roll(target, ways):
    on_the_sheet = chance_under(d(6, 2), worked(target, "the target")).number
    assert on_the_sheet == roll_under("Climb", d(6, 2), target).chance() == Fraction(ways, 36)


def test_a_failure_has_offers_of_its_own():
    onward, again = (Offer("Go on", FreeRoll()),), (Offer("Try again", FreeRoll()),)
    check = roll_under("Climb", d(6, 2), 7).offering(onward, again)
    assert (check.judge(7).offers, check.judge(8).offers) == (onward, again)


@pytest.mark.parametrize("healing_game", WITH_ALLIES, ids=lambda game: game.key)
def test_healing_for_an_ally_who_is_gone_is_refused(healing_game):
    fields = declared_fields(healing_game.healing).values()
    form = {each.attribute: "gone" for each in fields if isinstance(each.field, Ally)}
    with pytest.raises(InputError, match="no longer open"):
        act(Ruleset(healing_game).sheet(healing_game.blank()), healing_game.healing(**form))


def test_an_average_has_one_decimal_at_most():
    for dice, average in (("2d6", "7"), ("d20", "10.5"), ("2d20kh1", "13.8")):
        check = FreeRoll(dice=dice).check(sheet_of("anarea"))
        assert describe_odds(check, check.dice.odds()).endswith(f": {average} on average")
