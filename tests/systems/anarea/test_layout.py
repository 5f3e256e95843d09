import pytest

from sheetapp.systems.anarea import layout
from sheets import sheet_of


def shown(block, **character):
    sheet = sheet_of("anarea", **character)
    return {cell.label: cell.text for (cell,) in block.cells(sheet, sheet)}


@pytest.mark.parametrize("overrides", [{}, {"carrying_capacity": "5"}])
def test_the_capacity_box_stays_while_it_is_typed_in(overrides):
    load = shown(layout.MOVEMENT.blocks[0], overrides=overrides)
    assert "Capacity" in load
    assert ("Movement" in load) == bool(overrides)


def test_the_header_counts_damage_until_there_are_hit_points():
    assert shown(layout.VITALS, damage=5)["Damage"] == "5"
    assert "Damage" not in shown(layout.VITALS, damage=5, overrides={"hit_points": "20"})
