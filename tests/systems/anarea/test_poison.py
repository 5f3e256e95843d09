from decimal import Decimal
from functools import partial

import pytest

from sheetapp.engine import put
from sheetapp.engine.play.conditions import PassTime
from sheetapp.engine.play.performing import journalled
from sheetapp.errors import InputError
from sheetapp.systems.anarea.poison import ComeRound, NeutralisePoison, PoisonCheck, TakePoison
from sheets import act, after, sheet_of

person = partial(sheet_of, "anarea", chars={"co": 15}, levels=[{"name": "Thief", "level": 4}])
FAINTING, DYING = "A Co check against unconsciousness", "Unconscious, and a Co check against death"


@pytest.mark.parametrize(
    ("poison", "effect"), [(2, "No effect"), (2.01, FAINTING), (4, FAINTING), (4.01, DYING)]
)
def test_what_poison_calls_for(poison, effect):
    assert person(poison=poison)["poison_effect"].result == effect
    assert person(poison=poison, unliving=True)["poison_effect"].play is None


def test_poison_adds_up_and_each_dose_past_a_limit_calls_for_a_check():
    sheet, called_for = person(), []
    for _ in range(6):
        outcome = act(sheet, TakePoison())
        sheet = sheet.ruleset.sheet(outcome.character)
        called_for.append(sheet["poison_effect"].result)
        for offer in outcome.offers:
            sheet = after(sheet, offer.move, 15)
        assert sheet["poison_effect"].play is None
    assert called_for == ["No effect", "No effect", FAINTING, FAINTING, DYING, DYING]
    assert act(person(unliving=True), TakePoison()).character.poison == 0


@pytest.mark.parametrize(
    ("poison", "roll", "effect", "entry"),
    [
        (3, 15, "No effect", "Still conscious."),
        (3, 16, "Unconscious", "Unconscious."),
        (5, 15, "Unconscious", "Unconscious."),
        (5, 16, "Dead", "Dead."),
    ],
)
def test_a_check_reaches_the_sheet_and_the_journal(poison, roll, effect, entry):
    sheet = person(poison=poison)
    character = journalled(act(sheet, sheet["poison_effect"].play, roll)).character
    assert sheet.ruleset.sheet(character)["poison_effect"].result == effect
    assert character.journal[-1].name.endswith(f"(rolled {roll}, needing 15 or under). {entry}")


def test_a_dose_waits_for_the_check_of_the_last():
    with pytest.raises(InputError, match="Make the one that is due first"):
        act(after(person(), TakePoison(levels=Decimal(3))), TakePoison())


def test_typed_poison_calls_for_a_fresh_check_as_a_dose_does():
    resisted = after(person(poison=3), PoisonCheck(), 2)
    with pytest.raises(InputError, match="No poison calls"):
        act(resisted, PoisonCheck())
    assert put(resisted.character, "poison", 4) == act(resisted, TakePoison()).character
    cured = after(resisted, NeutralisePoison(levels=Decimal(3), by="spell"))
    assert after(cured, TakePoison(levels=Decimal(3)))["poison_effect"].result == FAINTING


def test_neutralising_lets_the_unconscious_come_round_but_not_the_dead():
    cure = NeutralisePoison(levels=Decimal(5), by="spell")
    alive, dead = (after(person(poison=5), PoisonCheck(), roll) for roll in (15, 16))
    with pytest.raises(InputError, match="no more poison"):
        act(alive, ComeRound())
    (offer,) = act(alive, cure).offers
    assert after(after(alive, cure), offer.move)["poison_effect"].result == "No effect"
    assert after(dead, cure)["poison_effect"].result == "Dead"
    assert act(dead, cure).offers == act(dead, TakePoison()).offers == ()


def test_modifiers_on_poison_and_antidotes_count():
    sheet = person(modifiers=[{"target": "poison", "amount": "10/3"}])
    assert sheet["poison_effect"].result == FAINTING
    assert after(sheet, PoisonCheck(), 2)["poison_effect"].result == "No effect"
    warded = person(modifiers=[{"target": "antidote", "amount": "2"}])
    assert act(warded, TakePoison(levels=Decimal(5))).character.poison == 3


def test_an_antidote_cures_then_protects_for_a_while():
    sheet = after(person(poison=1), NeutralisePoison(levels=Decimal(4)), 2)
    cured = sheet.character
    assert (cured.poison, cured.antidote, cured.antidote_minutes) == (0, 3, 11)
    assert (
        act(after(sheet, PassTime(time="10 min")), TakePoison(levels=Decimal(5))).character.poison
        == 2
    )
    assert (
        act(after(sheet, PassTime(time="11 min")), TakePoison(levels=Decimal(5))).character.poison
        == 5
    )
    assert act(person(), NeutralisePoison(levels=Decimal(4), by="spell")).character.antidote == 0
