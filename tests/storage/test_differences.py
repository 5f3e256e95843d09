from random import Random

from lantern import Delver, Knack
from sheetapp.dice import Roller
from sheetapp.engine import put
from sheetapp.storage.differences import differences

LORE, CLIMBING = Knack(id="1", name="Lore", rank=2), Knack(id="2", name="Climbing")
ADA = Delver(name="Ada", knacks=(LORE, CLIMBING))


def after(address, value, start=ADA):
    return [str(each) for each in differences(start, put(start, address, value))]


def test_a_field_is_named_by_its_label():
    assert after("stats.grit", 5) == ["Grit: 3 → 5"]
    assert after("calling", "Miner") == ["Calling: — → Miner"]
    assert after("portrait", b"\xff") == ["Portrait: — → A picture"]
    assert after("overrides", {"light": "4"}) == ["House rules › light: — → 4"]


def test_rows_are_followed_by_their_ids():
    assert after("knacks.1.rank", 3) == ["Knacks › Lore › Rank: 2 → 3"]
    assert after("knacks", (CLIMBING,)) == ["Knacks: Lore → —"]
    assert after("knacks", (Knack(id="3"), LORE, CLIMBING)) == ["Knacks: — → Unnamed knack"]
    assert after("knacks", (CLIMBING, LORE)) == ["Knacks › Order: Lore, Climbing → Climbing, Lore"]


def test_many_new_rows_are_counted():
    lines = after("knacks", tuple(Knack(id=str(n), name="K") for n in range(100)), Delver())
    assert len(lines) == 13 and lines[-1] == "Knacks: — → 88 more"


def test_long_text_is_shown_where_it_differs():
    story = "Once upon a time.\n" * 500
    (line,) = after("notes", f"{story}A dragon.{story}", Delver(notes=f"{story}A mouse.{story}"))
    assert "A mouse" in line and "A dragon" in line and len(line) < 200 and "\n" not in line


def test_any_two_characters_of_a_game_can_be_compared(game):
    first, second = (game.random_character(Roller(Random(seed))) for seed in (1, 2))
    assert not differences(first, first)
    for other in (second, game.blank()):
        found = differences(other, first)
        assert found and all(each.what and each.old and each.new for each in found)
