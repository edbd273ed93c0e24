from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from housepoker.errors import MoneyError
from housepoker.money import MAX_CENTS, display_amount, format_amount, parse_amount, to_decimal


@pytest.mark.parametrize(
    ("value", "cents"),
    [
        (25, 2500),
        ("5.10", 510),
        (" 5.1\n", 510),
        (".5", 50),
        ("7.", 700),
        ("+3", 300),
        ("1e3", 100_000),
        ("1_000", 100_000),
        ("0.010", 1),
        (5.1, 510),
        (0.29, 29),
        (1e12, MAX_CENTS),
        (Decimal("19.9900"), 1999),
        (np.int64(7), 700),
        (np.float64(1.15), 115),
    ],
)
def test_amounts_are_read_exactly(value, cents):
    assert parse_amount(value) == cents


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (-1, "negative"),
        ("-0.01", "negative"),
        (0, "more than zero"),
        ("0.00", "more than zero"),
        (float("nan"), "finite"),
        (float("inf"), "finite"),
        (Decimal("sNaN"), "finite"),
        ("inf", "a number"),
        ("0.001", "finer than a cent"),
        (0.1 + 0.2, "finer than a cent"),
        (Decimal("1e-999999999"), "finer than a cent"),
        ("1,000", "ambiguous"),
        ("5,10", "ambiguous"),
        ("25.000", "write 25000 or 25.00"),
        (10**12 + 1, "limit is 1,000,000,000,000"),
        pytest.param(1 << 10**7, "too large", id="huge"),
        (Decimal("1e999999999"), "too large"),
        pytest.param("9" * 10**6, "too long", id="long"),
        (True, "not True"),
        (None, "not None"),
        (Fraction(1, 2), "Fraction"),
        (np.array([1, 2]), "a number"),
        ("", "a number"),
        ("$5", "a number"),
        ("1 000", "a number"),
    ],
)
def test_bad_amounts_name_the_cause(value, cause):
    with pytest.raises(MoneyError, match=f"^ante .*{cause}"):
        parse_amount(value, "ante")


@pytest.mark.parametrize("zero", [0, "0", -0.0, Decimal("0e-9")])
def test_zero_can_be_allowed(zero):
    assert parse_amount(zero, allow_zero=True) == 0


def test_the_callers_decimal_context_rounds_nothing():
    with localcontext(prec=2):
        assert parse_amount("12345.67") == 1_234_567
        assert str(to_decimal(1_234_567)) == "12345.67"


@given(st.integers(1, MAX_CENTS))
def test_every_form_reads_back(cents):
    forms = [format_amount(cents), to_decimal(cents), cents / 100]
    assert [parse_amount(form) for form in forms] == [cents] * 3


def test_formats():
    assert [format_amount(c) for c in (665, -5, 0, 100_000)] == ["6.65", "-0.05", "0.00", "1000.00"]
    assert display_amount(2_500_000) == "25,000.00"
    assert [display_amount(c, sign=True) for c in (5, 0, -5)] == ["+0.05", "0.00", "-0.05"]
    assert [display_amount(c, trim=True) for c in (100_000, 510)] == ["1,000", "5.10"]
