from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns import campaign_of
from games import GAMES
from sheetapp.engine import (
    FighterId,
    Modifier,
    ModifierList,
    Ruleset,
    Table,
    with_condition,
    without_condition,
)
from sheetapp.engine.fights.carrying_out import carry_out
from sheetapp.engine.fights.conditions import conditions_of, round_passed
from sheetapp.engine.fights.fight import Fight
from sheetapp.engine.fights.party import Party
from sheetapp.engine.layout.cells import cell_at
from sheetapp.engine.model.character import Condition
from sheetapp.engine.model.durations import DurationText
from sheetapp.engine.model.edits import set_value
from sheetapp.engine.model.library import library_tables
from sheetapp.engine.play.conditions import EVERYTHING, PassTime, PutOn, TakeOff
from sheetapp.engine.ruleset import GameCharacter
from sheetapp.engine.typed_text import read_typed
from sheetapp.errors import InputError
from sheetapp.storage.charsheet import decode, encode
from sheetapp.systems.anarcha_australis.actions import Sleep
from sheetapp.systems.anarchy_realms.actions import PutOnEffect
from sheetapp.systems.anarea.actions import TakePotion
from sheetapp.systems.animouch.spending import NewGame
from sheets import act, after, dice, filled, kinds_of_number, samples, sheet_of

AUSTRALIS = "anarcha-australis"


def rounds_later(sheet, rounds):
    for _ in range(rounds):
        sheet = sheet.recalculated(round_passed(sheet).character)
    return sheet


def numbers(sheet):
    return {path: value.result for path, value in sheet.values.items()}


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("", ""),
        ("3", "3 rd"),
        (" 3 Rounds ", "3 rd"),
        ("2 turns", "2 rd"),
        ("10m", "10 min"),
        ("90 minutes", "1 h 30 min"),
        ("1,5 h", "1 h 30 min"),
        ("1 hr, 5 mins.", "1 h 5 min"),
        ("30 s", "30 s"),
        ("2 days", "2 d"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, stored):
    field = DurationText("Time")
    assert field.parse(typed) == stored == field.parse(stored)


@pytest.mark.parametrize("typed", ["0", "-1", "1.5", "soon", "1 rd 2 min", "10000", "1d6", "."])
def test_what_is_not_a_time_is_refused(typed):
    with pytest.raises(InputError):
        DurationText("Time").parse(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Dodge -2, REF +1",
        "dodge−2;ref+1,",
        "-2 Dodge, +1 to REF",
        "Dodge: -2, REF 1",
        "Dodge -2,REF +1",
    ],
)
def test_modifiers_are_read_as_people_type_them(typed):
    field = ModifierList("Modifiers").bound(sheet_of(AUSTRALIS))
    assert field.parse(typed) == "dodge -2, stats.ref +1"
    assert field.format(field.parse(typed)) == "Dodge −2, REF +1"


@pytest.mark.parametrize("typed", ["Dodge", "-2", "Dodge +d6", "Dodge -(", "a +1, " * 21])
def test_what_is_not_a_list_of_modifiers_is_refused(typed):
    with pytest.raises(InputError):
        ModifierList("Modifiers").parse(typed)


@given(st.text("ab1 +-−,;():.%", max_size=14))
def test_a_list_that_is_accepted_reads_back_the_same(text):
    field = ModifierList("Modifiers")
    try:
        stored = field.parse(text)
    except InputError:
        return
    assert field.read(stored) == stored


def test_every_label_can_be_shown_and_typed_again(game):
    character = filled(game)
    for table in (block for card in game.cards if not card.each for block in card.tables):
        last = Ruleset(game).sheet(character).rows(table.key)[-1]
        character = set_value(character, (*last.address, "name"), "Odd, (one -2")
    sheet = Ruleset(game).sheet(character)
    field = ModifierList("Modifiers").bound(sheet)
    for value in (value for value in sheet.values.values() if value.is_number):
        stored = f"{value.path} -1, {value.path} +max(1, 2)"
        assert field.parse(field.format(stored)) == stored


def test_a_condition_changes_any_number_as_the_table_of_modifiers_does(game):
    sheet = samples(game)[0].sheet()
    for value in kinds_of_number(sheet):
        character, row_id = with_condition(sheet.character, "Hex", modifiers=f"{value.path} +2")
        plain, _ = with_condition(sheet.character, "Hex")
        target = plain.current_values.get(value.path, value.path)
        row = Modifier(id="hex", name="Hex", target=target, amount="+2")
        listed = sheet.recalculated(set_value(plain, ("modifiers",), (*plain.modifiers, row)))
        carried = sheet.recalculated(character)
        assert numbers(carried) == numbers(listed)
        assert carried.values[target].explain() == listed.values[target].explain()
    ended = sheet.recalculated(without_condition(character, row_id))
    assert numbers(sheet).items() <= numbers(ended).items()


def test_the_first_page_has_one_table_of_conditions(game):
    sheet = Ruleset(game).sheet(with_condition(game.blank(), "Hex", rounds=3)[0])

    def shows_it(card):
        tables = (block for block in card.blocks if isinstance(block, Table) and not card.each)
        return any("time_left" in table.keys and table.rows(sheet) for table in tables)

    (card,) = filter(shows_it, game.cards)
    assert card in game.pages[0].cards


def test_rounds_run_down_and_the_condition_ends(game):
    sheet = Ruleset(game).sheet(game.blank())
    assert round_passed(sheet) is None
    sheet = after(after(sheet, game.put_on(name="Prone")), game.put_on(name="Blessed", lasts="2"))
    assert conditions_of(sheet) == ["Prone", "Blessed (2 rd)"]
    saved = GameCharacter(sheet.ruleset, sheet.character)
    assert decode(encode(saved), GAMES) == saved
    assert round_passed(sheet).text == ""
    sheet = rounds_later(sheet, 1)
    assert conditions_of(sheet) == ["Prone", "Blessed (1 rd)"]
    assert round_passed(sheet).text == "Worn off: Blessed."
    assert conditions_of(rounds_later(sheet, 1)) == ["Prone"]
    assert round_passed(rounds_later(sheet, 1)) is None


def test_putting_one_on_again_starts_it_again(game):
    sheet = after(Ruleset(game).sheet(game.blank()), game.put_on(name="Blessed", lasts="2"))
    assert conditions_of(after(sheet, game.put_on(name="blessed", lasts="5"))) == ["Blessed (5 rd)"]


@pytest.mark.parametrize(("typed", "shown"), [("", "10 min"), ("3", "3 rd")])
def test_one_from_the_library_lasts_as_long_as_that_says_unless_a_time_is_typed(game, typed, shown):
    tables = library_tables(game.character)
    key = next(key for key in tables if issubclass(tables[key].row_type, Condition))
    sheet = Ruleset(game).sheet(game.blank())
    entries = [{"name": "Sunstroke", "time_left": "10 min"}]
    sheet.library = campaign_of(game.key, library={key: entries}).library
    for _ in range(2):
        sheet = sheet.recalculated(act(sheet, game.put_on(name="sunstroke", lasts=typed)).character)
        assert conditions_of(sheet) == [f"Sunstroke ({shown})"]


def test_one_of_a_games_own_lasts_as_long_as_the_game_says():
    assert conditions_of(after(sheet_of("fog-harbour"), PutOn(name="Dazed"))) == ["Dazed (2 rd)"]


def test_one_or_all_are_taken_off(game):
    sheet = Ruleset(game).sheet(game.blank())
    with pytest.raises(InputError, match="has no condition"):
        act(sheet, game.take_off())
    for name in ("Prone", "Hex", "Wet"):
        sheet = after(sheet, game.put_on(name=name))
    assert conditions_of(after(sheet, game.take_off(condition="hex"))) == ["Prone", "Wet"]
    assert conditions_of(after(sheet, game.take_off(condition=EVERYTHING))) == []


def test_an_ended_condition_s_id_does_not_pass_to_another(game):
    character, held = with_condition(game.blank(), "Held")
    character, _ = with_condition(without_condition(character, held), "Prone")
    assert conditions_of(Ruleset(game).sheet(without_condition(character, held))) == ["Prone"]


@pytest.mark.parametrize(("system", "rounds"), [(AUSTRALIS, 20), ("anarea", 10)])
def test_a_minute_is_the_book_s_number_of_rounds(system, rounds):
    sheet = sheet_of(system, conditions=[{"name": "Lit", "time_left": "1 min"}])
    assert conditions_of(rounds_later(sheet, rounds - 1)) == [f"Lit ({60 // rounds} s)"]
    assert conditions_of(rounds_later(sheet, rounds)) == []
    sheet = sheet_of(system, conditions=[{"name": "Lit", "time_left": rounds + 1}])
    assert conditions_of(after(sheet, PassTime(time="1 min"))) == ["Lit (1 rd)"]


def test_where_a_round_has_no_length_it_takes_no_time():
    rows = [{"name": "Lit", "time_left": "2 min"}, {"name": "Slow", "time_left": "99"}]
    sheet = sheet_of("animouch", conditions=rows)
    assert conditions_of(rounds_later(sheet, 3)) == ["Lit (2 min)", "Slow (96 rd)"]
    assert conditions_of(after(sheet, PassTime(time="1 min"))) == ["Lit (1 min)"]


def test_a_new_game_ends_what_has_a_time_left():
    sheet = sheet_of("animouch", conditions=[{"name": "Lit", "time_left": "9 h"}, {"name": "Wet"}])
    assert conditions_of(after(sheet, NewGame())) == ["Wet"]


def test_sleep_heals_by_a_condition_only_while_it_lasts():
    drug = {"name": "Drug", "modifiers": "CHN +4", "time_left": "2 h"}
    curse = {"name": "Curse", "time_left": "1 d"}
    stats = {"con": 10, "chn": 4}
    sheet = sheet_of(AUSTRALIS, stats=stats, damage={"end": 12}, conditions=[drug, curse])
    outcome = act(sheet, Sleep(hours=Decimal(8)))
    assert outcome.character.damage.end == 12 - (8 * 2 + 4 * 6) // 8
    assert outcome.text.endswith("Worn off: Drug.")
    assert conditions_of(sheet.recalculated(outcome.character)) == ["Curse (16 h)"]


def test_a_modifier_follows_a_renamed_row():
    rows = [{"name": "Rust", "modifiers": "armour.vest.hits -armour.vest.coverage / 10"}]
    sheet = sheet_of(AUSTRALIS, armour=[{"id": "1", "name": "Vest"}], conditions=rows)
    renamed = sheet.recalculated(set_value(sheet.character, ("armour", "1", "name"), "Coat"))
    assert renamed["armour.coat.hits"].number == 45 and not renamed.warnings


def test_a_fault_shows_at_the_cell_and_the_other_modifiers_count():
    sheet = sheet_of(AUSTRALIS, conditions=[{"name": "Hex", "modifiers": "Dodje -2, DEX +1"}])
    cell = cell_at(sheet, sheet.rows("conditions")[0], "modifiers")
    assert "Dodje" in cell.warning and sheet["current.dex"].number == 6
    assert read_typed(sheet, cell, "Dodge -2") == "dodge -2"
    with pytest.raises(InputError, match="Dodje"):
        act(sheet_of(AUSTRALIS), PutOn(name="Hex", modifiers="Dodje -2"))


def test_a_potion_counts_from_when_it_is_taken_until_its_minutes_are_gone():
    potion = {"name": "Might", "quantity": 2, "modifiers": "chars.st +5"}
    sheet = sheet_of("anarea", potions=[potion])
    assert sheet["chars.st"].number == 10
    sheet = rounds_later(after(sheet, TakePotion(), 1), 99)  # 9 + 1 minutes are 100 rounds.
    assert (sheet["chars.st"].number, conditions_of(sheet)) == (15, ["Might (6 s)"])
    for ended in (rounds_later(sheet, 1), after(sheet, TakeOff())):
        assert (ended["chars.st"].number, ended.character.potions[0].quantity) == (10, 1)


def test_an_antidote_runs_down_in_a_fight():
    sheet = sheet_of("anarea", antidote=3, antidote_minutes=1)
    assert rounds_later(sheet, 9).character.antidote == 3
    assert rounds_later(sheet, 10).character.antidote == 0


@pytest.mark.parametrize(
    ("system", "table", "target", "on", "off"),
    [
        ("anarea", "rings", "chars.st", {"hand": "left"}, {"hand": ""}),
        ("anarea", "armour", "chars.st", {"worn": True}, {"worn": False}),
        (AUSTRALIS, "armour", "current.ref", {"worn": True}, {"worn": False}),
        ("anarchy-realms", "equipment", "initiative", {"in_use": True}, {"in_use": False}),
    ],
)
def test_equipment_counts_only_while_it_is_used(system, table, target, on, off):
    used, unused = (
        sheet_of(system, **{table: [{"modifiers": f"{target} +2"} | state]}) for state in (on, off)
    )
    assert used[target].number - 2 == unused[target].number == sheet_of(system)[target].number


def test_a_boon_of_one_s_own_keeps_the_book_s_stacking_rule_and_waits_for_next_time():
    sheet = sheet_of("anarchy-realms", effects=[{"name": "Ale", "target": "body", "amount": 1}])
    sheet = after(sheet, PutOnEffect(name="Might", target="body", amount=2, lasts="1"))
    assert sheet["attributes.body.current"].number == 2
    sheet = rounds_later(sheet, 1)
    assert sheet["attributes.body.current"].number == 1
    assert after(sheet, PutOnEffect(name="Might"))["attributes.body.current"].number == 2
    assert after(sheet, PutOnEffect(name="weakened 2"))["attributes.mind.current"].number == -2


@pytest.mark.parametrize(
    ("system", "modifiers"), [(AUSTRALIS, "REF -3, LOG -1"), ("anarchy-realms", "Body -3")]
)
def test_a_lowered_stat_puts_no_skill_in_the_wrong(system, modifiers):
    game = GAMES.named(system)
    sheet = samples(game)[0].sheet()
    assert after(sheet, game.put_on(name="Hex", modifiers=modifiers)).warnings == []


def after_each(move, *sheets):
    by_key = dict(zip("abc", sheets, strict=False))
    fight = carry_out(Fight(Party(), by_key), list(map(FighterId, by_key)), move, dice()).fight
    return list(map(fight.sheet, by_key))


def test_a_group_loses_a_condition_whatever_each_has_left():
    lists = [{"name": "Hex", "time_left": 1}], [{"name": "Wet"}, {"name": "Hex", "time_left": 2}]
    sheets = [sheet_of("anarea", conditions=rows) for rows in (*lists, [{"name": "Wet"}])]
    left = after_each(TakeOff(condition="hex"), *sheets)
    assert list(map(conditions_of, left)) == [[], ["Wet"], ["Wet"]]


def test_a_group_gets_the_boon_that_the_first_of_them_has():
    boon = {"name": "Inspired", "active": False, "target": "heart", "amount": 2}
    sheets = sheet_of("anarchy-realms", effects=[boon]), sheet_of("anarchy-realms")
    inspired = after_each(PutOnEffect(name="Inspired"), *sheets)
    assert [sheet["attributes.heart.current"].number for sheet in inspired] == [2, 2]
