from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetapp.dice import Roller
from sheetapp.engine.play.conditions import TakeOff
from sheetapp.errors import InputError
from sheetapp.systems.anarchy_realms import GAME, actions
from sheetapp.systems.anarchy_realms.chain import DICE, Totals, chance_to_reach, dice_for
from sheetapp.systems.anarchy_realms.rolls import CoreRoll
from sheetapp.systems.anarchy_realms.tables import STYLES
from sheets import act, after, dice, sheet_of, verdict

SKILL = "skill:1"


def solver(**character):
    """Level 8, so +2, with one skill that adds no dice."""
    plain = {"level": 8, "skills": [{"name": "Lore"}]}
    return sheet_of("anarchy-realms", **plain | character)


def written(sheet, **form):
    return str(CoreRoll(**{"subject": SKILL} | form).check(sheet).dice)


def test_the_books_first_example():
    sheet = solver(
        attributes={"blood": 2, "body": 3},
        skills=[
            {
                "name": "Melee",
                "attribute": "blood",
                "second_attribute": "body",
                "rank": "journeyman",
            }
        ],
        equipment=[{"name": "Common weapon", "circumstance": 1, "skills": "Melee"}],
        effects=[{"name": "Weakened", "target": "body", "amount": -1}],
    )
    roll = CoreRoll(subject=SKILL, target_level=11, skill=-1, circumstance=-3, their_conditions=1)
    check = roll.check(sheet)
    assert str(check.dice) == "d20 + highest of (d6, d4) − d4 − 1"
    assert check.dice.roll(dice(12, 2, 4, 3)) == 12 + 4 - 3 - 1


def test_the_books_second_example():
    sheet = solver(
        attributes={"blood": 3}, skills=[{"name": "Disarm", "attribute": "blood", "rank": "expert"}]
    )
    check = CoreRoll(subject=SKILL, target_level=4, circumstance=-2, helped=True).check(sheet)
    assert str(check.dice) == "highest of 2d20 + highest of 2d8 − d6 + 6"
    assert check.dice.roll(dice(5, 14, 7, 2, 6)) == 14 + 7 - 6 + 6


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"target_level": 1}, "d20 + 6"),
        ({"target_level": 12}, "d20 − 2"),
        ({"target_level": 30}, "d20 − 2"),
        ({"target_level": 1, "flat": 5}, "d20 + 10"),
        ({"flat": -20}, "d20 − 10"),
        ({"flanking": True, "unseen": True}, "d20 + d6 + 2"),
        ({"advantage": "base", "helped": True}, "highest of 2d20 + 2"),
        ({"advantage": "base", "helped": True, "disadvantage": "base"}, "d20 + 2"),
        ({"disadvantage": "base"}, "lowest of 2d20 + 2"),
        ({"advantage": "skill"}, "d20 + 2"),
        ({"advantage": "skill", "skill": 1}, "d20 + highest of 2d4 + 2"),
        ({"advantage": "skill", "skill": -1}, "d20 − lowest of 2d4 + 2"),
        ({"subject": "mind"}, "d20 + 2"),
        ({"subject": "mind", "untrained": True}, "d20 − d4 + 2"),
    ],
)
def test_the_situation(form, expected):
    assert written(solver(), **form) == expected


def test_the_oppositions_modifiers_are_summed_before_anything_is_held():
    sheet = solver(equipment=[{"circumstance": 7, "flat_bonus": 11, "skills": "Lore"}])
    assert written(sheet) == "d20 + d12 + 10"
    assert written(sheet, circumstance=-3, flat=-4) == "d20 + d10 + 9"


def test_a_skills_own_advantage_does_not_stack():
    sheet = solver(skills=[{"advantage": True}])
    assert written(sheet) == written(sheet, helped=True) == "highest of 2d20 + 2"


steps, some_dice = st.integers(-7, 7), st.frozensets(st.sampled_from(list(DICE)))


@given(st.builds(Totals, steps, steps, steps, st.integers(-12, 12), some_dice, some_dice))
def test_odds_against_icepool(totals):
    def lucky(die, name):
        if (name in totals.advantage) == (name in totals.disadvantage):
            return die
        return (icepool.highest if name in totals.advantage else icepool.lowest)(die, die)

    signed = [icepool.Die([0])]
    for name, step in zip(("attribute", "skill", "circumstance"), totals, strict=False):
        if step:
            die = icepool.d(2 + 2 * min(abs(step), 5))
            signed.append(lucky(die if step > 0 else -die, name))
    best = icepool.highest(0, *(die for die in signed if die.max_outcome() >= 0))
    worst = icepool.lowest(0, *(die for die in signed if die.max_outcome() <= 0))
    expected = lucky(icepool.d20, "base") + best + worst + max(-10, min(totals.flat, 10))
    for target in (1, 10, 15, 25):
        assert chance_to_reach(dice_for(totals), target) == expected.probability(">=", target)


def test_a_roll_that_ties_succeeds():
    roll = CoreRoll(target=15)
    assert verdict(solver(), roll, 13).success is True
    assert verdict(solver(), roll, 12).success is False
    assert verdict(solver(), CoreRoll(), 12).success is None
    assert CoreRoll(subject=SKILL, target=15).check(solver()).chance() == Fraction(8, 20)


KEEP, SPEND_IT, SPEND = (
    "Keep the Hero Point",
    "Spend it to succeed",
    "Spend a Hero Point to succeed",
)


@pytest.mark.parametrize(
    ("character", "short_by", "offers"),
    [
        ({}, 3, [KEEP, SPEND_IT]),
        ({}, 4, []),
        ({"hero_points": 1}, 4, [SPEND]),
        ({"hero_points": 1}, 5, []),
        ({"hero_point_adds_once": True}, 2, [KEEP, SPEND_IT]),
        ({"hero_point_adds_once": True, "hero_points": 1}, 3, [KEEP]),
    ],
)
def test_hero_points_go_by_twice_the_base_bonus(character, short_by, offers):
    # Against level 4 the roll is d20 + 6, but the base bonus is still 2.
    result = verdict(solver(**character), CoreRoll(target=16, target_level=4), 10 - short_by)
    assert [offer.label for offer in result.offers] == offers


def test_only_a_skill_roll_earns_a_hero_point():
    assert verdict(solver(), CoreRoll(subject="mind", target=13), 10).offers == ()


def test_a_point_just_earned_is_kept_or_spent():
    sheet = solver(hero_points=1)
    keep, spend = verdict(sheet, CoreRoll(target=13), 10).offers
    assert act(sheet, keep.move).character.hero_points == 2
    assert act(sheet, spend.move).character.hero_points == 1
    assert act(sheet, actions.SpendHeroPoint()).character.hero_points == 0


def test_a_stunt_costs_hero_points():
    sheet = after(solver(hero_points=3, stunts=[{"name": "Leap", "cost": 2}]), actions.UseStunt())
    assert sheet.character.hero_points == 1
    with pytest.raises(InputError, match="costs 2 Hero Points, and you have 1"):
        act(sheet, actions.UseStunt())


def test_hit_points_stay_between_nothing_and_full():
    sheet = solver(overrides={"hit_points.max": "20"})
    hurt = after(sheet, actions.TakeDamage(amount=7))
    assert hurt["hit_points.current"].number == 13
    assert act(hurt, actions.TakeDamage(amount=50)).text == "Lost 13 of 50 Hit Points: 0 left."
    assert act(hurt, actions.TakeDamage(amount=1)).text == "Lost 1 Hit Point: 12 left."
    assert after(hurt, actions.Regain(amount=50))["hit_points.current"].number == 20


def test_healing_an_ally_changes_only_the_ally():
    hurt = {"overrides": {"hit_points.max": "20"}, "lost": {"hit_points": 9}}
    healing = actions.Regain(amount=4, ally="fenn")
    outcome = act(solver(**hurt), healing, others={"fenn": solver(name="Fenn", **hurt)})
    assert (outcome.character.lost.hit_points, outcome.others["fenn"].lost.hit_points) == (9, 5)
    assert outcome.text == "Helped Fenn. Regained 4 Hit Points: 15 left."


def test_a_rolls_working_names_the_better_attribute_and_the_equipment():
    sheet = solver(
        attributes={"mind": 1, "soul": 3},
        skills=[{"name": "Lore", "second_attribute": "soul"}],
        equipment=[{"name": "Old map", "circumstance": 1, "skills": "Lore"}],
    )
    working = " ".join(sheet["skills.lore.roll"].explain())
    assert "Soul now 3" in working
    assert "Old map +1" in working


def test_the_button_by_the_level_goes_up_one():
    sheet = solver()
    assert after(sheet, sheet["level"].play)["flat_bonus"].number == 3


def test_a_formula_that_leaves_less_than_nothing_is_warned_of():
    def warnings(body):
        return solver(attributes={"body": body}, overrides={"hit_points.max": "body * 5"}).warnings

    assert (len(warnings(-1)), len(warnings(0))) == (1, 0)


def test_mana_needs_its_pool_to_be_given():
    with pytest.raises(InputError, match="First give Mana Pools"):
        act(solver(), actions.SpendMana())


def test_mana_cannot_be_overspent():
    sheet = after(solver(overrides={"mana_pools.max": "5"}), actions.SpendMana(amount=4))
    with pytest.raises(InputError, match="only 1 in your Mana Pools"):
        act(sheet, actions.SpendMana(amount=2))
    assert after(sheet, actions.Regain(pool="mana_pools"))["mana_pools.current"].number == 2


def test_switching_a_condition():
    prone = after(
        solver(effects=[{"name": "Prone", "active": False}]), actions.PutOnEffect(name="prone")
    )
    assert written(prone) == "d20 − d4 + 2"
    assert written(after(prone, TakeOff())) == "d20 + 2"


def test_going_up_a_level():
    assert act(solver(level=7), actions.LevelUp()).text == "Reached level 8."
    assert act(solver(), actions.LevelUp()).text.endswith("9. The Flat Level Bonus is now +3.")


@pytest.mark.parametrize("seed", range(12))
def test_a_random_character_has_its_best_scores_on_its_style(seed):
    character = GAME.random_character(Roller(Random(seed)))
    scores = {
        key: getattr(character.attributes, key) for key in character.attributes.__struct_fields__
    }
    assert sorted(scores.values()) == [0, 1, 1, 2, 2, 3]
    assert sorted(scores[key] for key in STYLES[character.style]) == [2, 2, 3]
    assert "assumed" in character.notes
