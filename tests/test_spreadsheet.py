import pytest

from lantern import KNACKS
from sheetapp.engine import Table
from sheetapp.errors import InputError
from sheetapp.spreadsheet import copied_rows, paste_rows, read_pasted
from sheets import sheet_of

TABLE = KNACKS.blocks[0]


def pasted(text):
    sheet = sheet_of("lantern")
    return [(k.name, k.rank) for k in paste_rows(sheet, sheet, TABLE, read_pasted(text)).knacks]


@pytest.mark.parametrize(
    "text",
    [
        "Digging\t2\nSinging\t4",
        "\ufeffName\tRank\r\nDigging\t2\r\n\t\r\nSinging\t4\r\n",
        'RANK\t name \n+2\t"Digging"\n4.0\t Singing ',
        "Name\tRank\tTarget\tChance\nDigging\t2\t99\t1 %\nSinging\t4\t\t",
    ],
)
def test_rows_paste_with_or_without_headings(text):
    assert pasted(text) == [("Digging", 2), ("Singing", 4)]


def test_a_name_alone_takes_the_catalogues_numbers():
    assert pasted("Lore\t") == [("Lore", 3)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Digging\t2\nSinging\tlots", "Line 2: “lots” is not a number"),
        ("Name\tRank\tColour\nDigging\t2\tRed", "Line 2 has a column that Knacks lacks"),
        ("Digging\t1\n" * 1001, "1,000 rows at most"),
        ("x" * 1_000_001, "1,000,000 characters at most"),
    ],
    ids=["value", "column", "rows", "size"],
)
def test_a_bad_paste_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        pasted(text)


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-x", "@home", "'quoted", '=A1&"b"'])
def test_text_is_no_formula_in_a_spreadsheet_and_comes_back_whole(name):
    sheet = sheet_of("lantern", knacks=[{"name": name, "rank": 2}])
    text = copied_rows(sheet, sheet, TABLE, [0])
    assert text.splitlines()[1].lstrip('"').startswith("'")
    assert pasted(text) == [(name, 2)]


def test_the_books_own_rows_are_updated_not_repeated():
    sheet = sheet_of("anarcha-australis")
    lines = read_pasted("pistol\t4")
    character = paste_rows(sheet, sheet, Table("skills", "name", "points"), lines)
    assert len(character.skills) == 52
    assert [(skill.name, skill.points) for skill in character.skills if skill.points] == [
        ("Pistol", 4)
    ]
