"""Combining several characters into a new one."""

import pytest

from games import GAMES
from sheetapp.engine import GameCharacter, Ruleset
from sheetapp.engine.play.conditions import PutOn
from sheetapp.errors import InputError
from sheetapp.storage.charsheet import decode, encode
from sheetapp.systems.animouch import GAME
from sheetapp.systems.animouch.combining import Combine
from sheetapp.systems.animouch.purchases import Purchase
from sheets import act, after, sheet_of


def declared(name, toughness=0, wounds=1, healing=1, combining=True, **form):
    return sheet_of(
        "animouch",
        name=name,
        toughness=toughness if isinstance(toughness, dict) else {"all": toughness},
        wounds=wounds,
        healing=healing,
        abilities={"combining": combining},
        forms=[form],
    )


def beam(name, impact, accuracy, reach, diameter):
    stats = {"impact": impact, "accuracy": accuracy, "range": reach, "diameter": diameter}
    return {"name": name, "form": "energy"} | stats


def combine(first, *rest):
    others = {sheet.character.name: sheet for sheet in rest}
    return act(first, Combine(allies=tuple(others), name="PowerLord"), others=others)


def test_powerlord():
    tark = declared(
        "Tark", 10, 4, 2, avoidance={"all": 3}, movement={"leap": 6, "run": 8},
        attacks=[beam("Beam", 6, 2, 12, 2)],
    )  # fmt: skip
    lika = declared(
        "Lika", 8, 2, 3, initiative=4, movement={"fly": 18}, attacks=[beam("Beam", 4, 3, 4, 3)]
    )
    kick = {"name": "Kick", "impact": 2}
    kayleen = declared("Kayleen", 12, 3, 2, movement={"run": 12, "swim": 10}, attacks=[kick])
    outcome = combine(tark, lika, kayleen)
    lord = outcome.created
    (form,) = lord.forms
    # The book prints 5 wounds, against its own formula.
    assert (lord.name, lord.toughness.all, lord.healing, lord.wounds) == ("PowerLord", 21, 5, 7)
    assert (form.initiative, form.avoidance.all) == (4, 3)
    moves = form.movement
    assert (moves.run, moves.fly, moves.swim, moves.leap) == (12, 18, 10, 6)
    stats = [(a.name, a.impact, a.accuracy, a.range, a.diameter) for a in form.attacks]
    assert stats == [("Beam", 10, 3, 12, 3), ("Kick", 2, 0, 0, 0)]
    assert Ruleset(GAME).sheet(lord).warnings == []
    assert decode(encode(GameCharacter(Ruleset(GAME), lord)), GAMES).character == lord
    assert outcome.character == tark.character
    assert outcome.text.endswith("into PowerLord: wounds 7, toughness 21, healing 5.")


def test_guards_are_merged_against_each_form():
    first = declared("A", {"all": 10}, avoidance={"all": 2})
    second = declared("B", {"physical": 16}, avoidance={"physical": 3})
    sheet = Ruleset(GAME).sheet(combine(first, second).created)
    assert [sheet[f"against.{f}.toughness"].number for f in ("physical", "energy")] == [21, 10]
    assert [sheet[f"against.{f}.avoidance"].number for f in ("physical", "energy")] == [3, 2]


def test_one_members_own_attacks_do_not_add_up():
    first = declared("A", attacks=[beam("Weak", 1, 0, 9, 1), beam("Strong", 5, 0, 9, 1)])
    second = declared(
        "B", attacks=[beam("Ray", 2, 0, 9, 1), beam("Once", 9, 0, 9, 1) | {"uses": 1}]
    )
    attacks = combine(first, second).created.forms[0].attacks
    assert {a.name: a.impact for a in attacks} == {"Strong + Ray": 7, "Weak": 1, "Once": 9}


def test_random_dice_are_pooled_like_points():
    lord = combine(declared("A", "10+2d6"), declared("B", "4+2d6")).created
    assert lord.toughness.all == Purchase(points=12, dice=3)


def test_a_timed_condition_does_not_become_part_of_the_total():
    blessed = after(declared("A"), PutOn(name="Blessed", lasts="2", modifiers="toughness +4"))
    assert blessed["toughness.all"].number == 4
    assert combine(blessed, declared("B")).created.toughness.all == 0


def test_the_members_give_their_places_unless_one_is_out():
    assert combine(declared("A"), declared("B"), declared("C")).merged == ("B", "C")
    with pytest.raises(InputError, match="B cannot combine"):
        combine(declared("A"), declared("B", wounds=0))


def test_everyone_needs_the_ability_and_a_use_of_it():
    with pytest.raises(InputError, match="B has not bought"):
        combine(declared("A"), declared("B", combining=False))
    with pytest.raises(InputError, match="A has not bought"):
        combine(declared("A", combining=False))
    spent = Ruleset(GAME).sheet(
        combine(declared("A"), declared("B", combining={"uses": 1})).others["B"]
    )
    with pytest.raises(InputError, match="no uses left"):
        combine(declared("A"), spent)
