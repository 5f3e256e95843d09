from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetapp import numbers
from sheetapp.errors import InputError
from sheetapp.numbers import read_number

GAP = "\N{NO-BREAK SPACE}"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (" 7 ", "7"),
        ("+3", "3"),
        ("−2", "-2"),
        ("– 2", "-2"),
        ("１２", "12"),
        ('12"', "12"),
        ("12″", "12"),
        (f"35{GAP}%", "35"),
        ("1,5", "1.5"),
        (",5", "0.5"),
        ("0,125", "0.125"),
        ("1.250", "1.25"),
        ("1 250", "1250"),
        ("1\N{NARROW NO-BREAK SPACE}250,5", "1250.5"),
        ("1,250.5", "1250.5"),
        ("1.250,5", "1250.5"),
        ("1,250,000", "1250000"),
        ("1.250.000", "1250000"),
        ("\N{LEFT-TO-RIGHT MARK}7\N{ZERO WIDTH SPACE}", "7"),
        ("½", "0.5"),
        ("1½", "1.5"),
        ("-2 3/4", "-2.75"),
    ],
)
def test_numbers_as_people_type_them(text, number):
    assert read_number(text) == Decimal(number)


def test_a_number_may_carry_its_unit():
    assert read_number("2,5 KG", unit="kg") == Decimal("2.5")
    with pytest.raises(InputError, match="not a number"):
        read_number("2.5 lb", unit="kg")


@pytest.mark.parametrize(
    "text",
    ["", "-", "x", "1 2", "1234 567", "1e3", "nan", "1_0", "10²", "5'6\"", "10/2", "1/0", "9" * 16],
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        read_number(text)


def test_thousands_or_decimals_is_never_guessed():
    assert read_number("1,250", whole=True) == 1250
    for text, whole in [("1,250", False), ("1.250", True)]:
        with pytest.raises(InputError, match=r"could be 1250 or 1\.25"):
            read_number(text, whole=whole)


@given(st.decimals(-(10**9), 10**9, places=4))
def test_what_is_shown_reads_back(number):
    assert read_number(numbers.signed(numbers.exact(number))) == number


@given(st.text('0123456789+-−.,/ %"½²e') | st.text(), st.booleans())
def test_any_text_is_a_finite_number_or_a_message(text, whole):
    with suppress(InputError):
        assert read_number(text, whole=whole).is_finite()


@pytest.mark.parametrize(("halves", "nearest"), [(1, 1), (5, 3), (-1, 0), (-3, -1), (4, 2)])
def test_a_half_rounds_up(halves, nearest):
    assert numbers.half_up(Fraction(halves, 2)) == nearest


def test_numbers_are_shown_plainly():
    shown = map(numbers.plain, [-3, Fraction(2, 3), Fraction(-1, 10**6), Fraction(100)])
    assert list(shown) == ["−3", "0.6667", "0", "100"]
    assert [numbers.signed(n) for n in (2, 0, -2)] == ["+2", "0", "−2"]
    assert numbers.percent(Fraction(1, 8)) == f"12.5{GAP}%"
    assert numbers.with_unit("kg")(3) == f"3{GAP}kg"
    assert numbers.with_unit('"')(3) == '3"'


@pytest.mark.parametrize(
    ("thousandths", "shown"), [(0, "0"), (1, "<1"), (125, "13"), (999, ">99"), (1000, "100")]
)
def test_a_chance_is_never_rounded_to_a_certainty(thousandths, shown):
    assert numbers.odds_percent(Fraction(thousandths, 1000)) == f"{shown}{GAP}%"
