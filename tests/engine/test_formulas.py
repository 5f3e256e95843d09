from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetapp.engine.formulas import LARGEST, read_formula
from sheetapp.engine.names import identifier, identifiers, respell, tidy_path
from sheetapp.engine.records import Row
from sheetapp.errors import InputError

VALUES = {"body": 3, "level": 8, "skills.épée.total": 5}


def result(text):
    return read_formula(text).evaluate(VALUES.__getitem__)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("body * 5 + level", 23),
        ("= BODY × 2 − level ÷ 4", 4),
        ("skills.Épée.total + 10", 15),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("1 / 3 * 3", 1),
        ("level // body", 2),
        ("floor(-5 / 2) + ceil(5 / 2) + abs(-1)", 1),
        ("round(2.5) + round(0.5)", 4),
        ("max(1, body, 2) - min(level; 1)", 2),
        ("max(1,5)", 5),
        ("max(1,5; 1)", Fraction(3, 2)),
        ("10 if 1 < body <= 3 else 1 / 0", 10),
        ("(level > 4) + 1", 2),
        ("1,5", Fraction(3, 2)),
        ("+ 3", 3),
        ('12"', 12),
        ("35%", Fraction(7, 20)),
        ("level / 50 %", 16),
        ("1½", Fraction(3, 2)),
        ("level * 1½", 12),
        ("level / ½", 16),
        ("body + 07", 10),
    ],
)
def test_formulas_are_exact(text, number):
    assert result(text) == number
    assert type(result(text)) is type(number)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("body +", "neither a number nor a formula"),
        ("body²", "neither a number nor a formula"),
        ("body #2", "neither a number nor a formula"),
        ("10² + 1", "neither a number nor a formula"),
        ("body * 1,5", "decimals with a point"),
        ("max(body, 1,000)", "without commas"),
        ("floor(1, 2)", "wrong number of values"),
        ("max()", "wrong number of values"),
        ("1 / (body - 3)", "divides by zero"),
        ("1 // 0", "divides by zero"),
        ("99999 * 99999", "too large"),
        ("1" + "/999999937" * 8, "too fine a fraction"),
        ("1e999 + 1", "not a number"),
        ("-" * 400 + "body", "too long"),
        ("(" * 240 + "1" + ")" * 240, "neither a number nor a formula"),
    ],
)
def test_a_bad_formula_gives_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        result(text)


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "body.bit_length()",
        "(1).real",
        "9 ** 9 ** 9",
        "1 << 999999999",
        "'a' * 999999999",
        "[1 for x in body]",
        "(lambda: 1)()",
        "(x := 1)",
        "f'{body}'",
        "max(*body)",
        "max(1, key=abs)",
        "body[0]",
        "body is body",
        "1j + 1",
        "1\x00",
    ],
)
def test_python_that_is_not_arithmetic_is_refused_before_anything_is_worked_out(text):
    with pytest.raises(InputError):
        read_formula(text)


PIECES = [*"019+-*/(),;.% <=½é\\\ud800", "body", "max(", "floor(", " if ", " else ", "1e", "0x"]


@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text())
def test_any_text_gives_a_bounded_exact_number_or_a_message(text):
    try:
        number = read_formula(text).evaluate(lambda name: 3)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert type(number) in (int, Fraction) and abs(number) <= LARGEST


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Martial Arts", "martial_arts"),
        ("Thief’s tools (fine)", "thiefs_tools_fine"),
        ("10' pole", "_10_pole"),
        ("Pass", "pass_"),
        ("🐉", "unnamed"),
        ("Меч", "меч"),
    ],
)
def test_a_rows_name_in_formulas(name, word):
    assert identifier(name) == word


def test_namesakes_are_numbered():
    rows = [Row(name=name) for name in ("Axe", "axe", "Axe 2", "AXE")]
    assert list(identifiers(rows)) == ["axe", "axe_2", "axe_2_2", "axe_3"]


def test_long_names_are_cut_short_and_stay_apart():
    words = list(identifiers([Row(name="x" * 499 + end) for end in "ab"]))
    assert words == ["x" * 60, "x" * 60 + "_2"] == list(map(tidy_path, words))


@given(st.text(max_size=80) | st.sampled_from(["तलवार", "ดาบสั้น", "ǰ", "col·lecció", "½ pint"]))
def test_a_row_of_any_name_can_be_named_in_a_formula_and_then_renamed(name):
    row = f"gear.{identifier(name)}"
    assert tidy_path(row) == row
    assert read_formula(f"2*{row}.cost").names == [f"{row}.cost"]
    assert respell(f"2×{row}.cost−1.5", {row: "gear.new"}) == "2×gear.new.cost−1.5"
