"""Rolls, actions, attacks and creation, as a game's file declares them."""

from fractions import Fraction
from random import Random

import pytest

from attacking import attack, by_brute_force, odds, strikes
from games import FROM_FILES, GAMES, game_of
from sheetapp.dice import Roller
from sheetapp.engine import Action, Ruleset, put
from sheetapp.errors import InputError
from sheetapp.export.text import as_text
from sheetapp.storage.reader import read_record
from sheets import act, after, dice, sheet_of, verdict

HEALTH = {"key": "health", "kind": "pool", "formula": "10"}


def made(game, **entered):
    return Ruleset(game).sheet(read_record(game.blank(), entered, "character"))


def move(sheet, title, **form):
    found = next(each for each in sheet.game.moves if each.title == title)()
    for key, value in form.items():
        found = put(found, key, value)
    return found


def test_a_game_of_one_field_has_no_damage_and_still_shows():
    game = game_of(fields=[{"label": "Luck"}])
    assert (game.damage, game.healing, game.initiative, game.moves) == (None, None, None, [])
    sheet = made(game, luck=4)
    assert "Luck 4" in as_text(sheet) and not game.combat.out(sheet, "")
    assert game.random_character(dice()).name


def test_outcomes_go_by_bands():
    bands = [{"label": "Miss"}, {"label": "Cost", "from": 7, "success": True}]
    bands += [{"label": "Hit", "from": "5 + 5", "success": True}]
    roll = {"key": "go", "dice": "2d6 + edge", "outcomes": bands}
    sheet = made(game_of(fields=[{"key": "edge"}], rolls=[roll]), edge=1)
    said = [verdict(sheet, move(sheet, "Go"), 1, die).text for die in (4, 5)]
    assert [*said, verdict(sheet, move(sheet, "Go"), 4, 5).text] == ["Miss", "Cost", "Hit"]
    assert sheet["go.chance"].number == Fraction(26, 36)
    assert move(sheet, "Go").check(sheet).needs == "7 or over"


def test_a_rolls_inputs_count():
    sheet = sheet_of("barrow-road", brawn=16, skills=[{"name": "Climb", "trained": True}])
    assert sheet["skills.climb.check.chance"].number == Fraction(13, 20)  # +4 against 12
    harder = move(sheet, "Check", row="=climb", input_difficulty=20, input_modifier=1)
    assert harder.check(sheet).chance() == Fraction(6, 20)


def test_a_roll_follows_a_modifier_on_its_chance():
    lucky = [{"target": "keep_calm.chance", "amount": "+15"}]
    sheet = sheet_of("fog-harbour", will=40, modifiers=lucky)
    assert move(sheet, "Keep calm").check(sheet).chance() == Fraction(55, 100)


def test_plain_damage_and_healing_stay_within_the_pool():
    sheet = sheet_of("fog-harbour")
    hurt = after(sheet, move(sheet, "Take damage", input__amount=99, input__pool="Nerve"))
    assert (hurt["nerve.current"].number, hurt["health.current"].number) == (0, 10)
    assert sheet.game.combat.out(hurt, "") == "Fled"
    healed = act(hurt, move(sheet, "Heal", input__amount=3, input__pool="Nerve"))
    assert healed.text == "Heal. Nerve 0 → 3."
    assert act(sheet, move(sheet, "Heal")).character == sheet.character


def test_an_action_spends_and_heals_an_ally():
    healer, friend = sheet_of("barrow-road"), sheet_of("barrow-road", name="Bo", hit_points=9)
    done = act(healer, move(healer, "Mend", ally="bo"), 4, others={"bo": friend})
    assert done.text == "Mend on Bo. Rolled 5. Knacks 1 → 0. Hit points 1 → 6."
    assert healer.recalculated(done.others["bo"])["hit_points.current"].number == 6
    with pytest.raises(InputError, match="Mend needs Knacks left 0 ≥ 1"):
        act(healer.recalculated(done.character), move(healer, "Mend"))


def test_changes_see_those_before_them_and_store_no_modifier():
    fields = [{"key": "gold", "max": 20}, {"key": "rich", "kind": "flag"}]
    fields += [{"key": "rank", "kind": "choice", "options": ["Serf", "Lord"]}]
    changes = [{"set": "gold", "to": "gold + 5.5"}, {"set": "rich", "to": "gold > 9"}]
    changes += [{"set": "rank", "to": '"lord"', "when": "rich"}]
    game = game_of(fields=fields, actions=[{"key": "earn", "changes": changes}])
    sheet = made(game, gold=3, modifiers=[{"target": "gold", "amount": "2"}])
    done = act(sheet, move(sheet, "Earn"))
    assert done.text == "Earn. Gold 5 → 10. Rich No → Yes. Rank Serf → Lord."
    assert after(made(game, gold=19), move(sheet, "Earn"))["gold"].number == 20


def test_an_action_in_a_row_changes_that_row():
    wands = {"key": "wands", "fields": [{"key": "uses", "kind": "pool", "formula": "3"}]}
    zap = {"key": "zap", "table": "wands", "changes": [{"set": "uses", "to": "uses - 1"}]}
    sheet = made(game_of(tables=[wands], actions=[zap]), wands=[{"name": "Oak"}, {"name": "Ash"}])
    used = after(sheet, sheet["wands.ash.zap.dice"].play)
    assert [used[f"wands.{row}.uses.current"].number for row in ("oak", "ash")] == [3, 2]


def test_an_attack_reads_its_target():
    sword = [{"name": "Sword", "damage": "d8"}]
    attacker = sheet_of("barrow-road", brawn=13, weapons=sword)
    target = sheet_of(
        "barrow-road", name="Bo", hit_points=4, gear=[{"name": "Mail", "protects": 3}]
    )
    blow = move(attacker, "Attack", attack="1")
    found = odds(attacker, blow, target)  # d20 + 3 against 13, and d8 + 1 against 6 left
    assert (found.hit, found.down) == (Fraction(11, 20), Fraction(11, 20) * Fraction(4, 8))
    assert attack(attacker, blow, [target], 9).text == "Sword at Bo: missed (12)."
    needs = "d20 + 3, 13 or over"
    assert attack(attacker, blow, [target], 9).dice.startswith(needs)
    assert attack(attacker, blow, [target], 10, 5).text.endswith(
        "hit for 6 (13). Hit points 0. Down."
    )


def test_an_attack_at_someone_with_no_sheet_is_a_roll_of_its_dice():
    sheet = sheet_of("barrow-road", weapons=[{"name": "Knife"}, {"name": "Maul"}])
    check = move(sheet, "Attack", attack="2", input_modifier=3).without_target(sheet).check(sheet)
    assert (check.title, str(check.dice)) == ("Attack: Maul", "d20 + 5")


@pytest.mark.parametrize("key", FROM_FILES)
def test_the_odds_of_an_attack_are_those_of_its_dice(key):
    game = GAMES.named(key)
    first, second = (Ruleset(game).random_character(Roller(Random(n))).sheet() for n in (1, 2))
    if key == "spark-runners":  # Few enough dice to throw every way.
        first = sheet_of(key, force=1, weapons=[{"name": "Wrench"}])
        second = sheet_of(key, finesse=1, grit=3)
    (strike,) = strikes(first, game.combat.attacks(first, "")[0].move, second)
    found = strike.odds()
    assert (found.hit, found.harm, found.down) == by_brute_force(strike) and 0 < found.hit < 1


def test_the_odds_of_a_d100_against_a_d100():
    hits = "roll <= skill and target.roll > target.skill"
    opposed = {"key": "zap", "dice": "d100", "defence": "d100", "hits": hits, "damage": "d6"}
    game = game_of(fields=[HEALTH, {"key": "skill"}], attacks=[opposed])
    sheet = made(game, skill=60)
    assert odds(sheet, move(sheet, "Zap"), made(game, skill=25)).hit == Fraction(45, 100)


def test_a_pool_can_fall_below_zero_and_being_out_can_rest_on_that():
    game = game_of(
        fields=[HEALTH | {"below_zero": True}],
        attacks=[{"key": "zap", "damage": "d20"}],
        out=[{"when": "health <= -5", "text": "Dead"}],
    )
    sheet = made(game)
    assert odds(sheet, move(sheet, "Zap"), sheet).down == Fraction(6, 20)


def test_creation_rolls_in_order_and_initiative_names_values():
    fields = [{"key": "age", "random": "d6 + 10"}, {"key": "coins", "random": "d4 + age"}]
    sheet = made(game := game_of(fields=fields, initiative="d6 + age"))
    assert act(sheet, game.creation[0].action(), 5, 2).text == "Age 15, Coins 17."
    assert game.initiative(made(game, age=3), dice(4)) == 7


def test_a_value_that_cannot_be_worked_out_says_so_once_and_can_be_replaced():
    share = {"key": "share", "kind": "value", "formula": "10 / size"}
    game = game_of(fields=[HEALTH | {"formula": "share * 2"}, share, {"key": "size"}])
    sheet = made(game)
    assert sheet.warnings == ["Share: The formula divides by zero."]
    assert sheet["health.max"].result is None
    assert made(game, overrides={"share": "4"})["health.max"].number == 8


@pytest.mark.parametrize(("catalogue", "name"), [([{"name": "Axe"}], "Axe"), ([], "Strike")])
def test_a_random_character_can_attack(catalogue, name):
    game = game_of(
        fields=[HEALTH],
        tables=[{"label": "Weapons", "catalogue": catalogue}],
        attacks=[{"label": "Strike", "table": "weapons", "damage": "d6"}],
    )
    sheet = Ruleset(game).random_character(Roller(Random(1))).sheet()
    assert [each.name for each in game.combat.attacks(sheet, "")] == [name]


def test_random_dice_see_all_that_was_rolled_before_them():
    rows = [{"name": name, "always": True} for name in "ABC"]
    columns = [{"key": "cost", "random": "min(left, 4)"}, {"key": "twice", "random": "cost * 2"}]
    game = game_of(
        fields=[
            {"key": "purse", "random": "10"},
            {"key": "left", "kind": "value", "formula": "purse - sum(gear.cost)"},
        ],
        tables=[{"key": "gear", "fields": columns, "catalogue": rows}],
    )
    sheet = Ruleset(game).random_character(Roller(Random(1))).sheet()
    rolled = [(row["cost"].number, row["twice"].number) for row in sheet.rows("gear")]
    assert rolled == [(4, 8), (4, 8), (2, 4)]


def test_an_attack_looks_up_its_weapons_skill():
    skill = {"key": "skill", "kind": "choice", "options": ["Blades", "Bows"]}
    strike = {"label": "Strike", "table": "arms", "damage": "d6 + lookup(skills.rank, skill)"}
    game = game_of(
        fields=[HEALTH],
        tables=[{"key": "skills", "fields": [{"key": "rank"}]}, {"key": "arms", "fields": [skill]}],
        attacks=[strike],
    )
    arms = [{"name": "Yew", "skill": "Bows"}]
    sheet = made(game, skills=[{"name": "Bows", "rank": 3}], arms=arms)
    assert sheet["arms.yew.strike.dice"].text == "d6 + 3"


def test_no_button_repeats_its_label():
    sheets = (Ruleset(load()).random_character(dice()).sheet() for load in FROM_FILES.values())
    buttons = [each for sheet in sheets for each in sheet.values.values() if each.play]
    assert "Start" in [each.text for each in buttons if isinstance(each.play, Action)]
    assert not [each.label for each in buttons if each.text == each.label]
