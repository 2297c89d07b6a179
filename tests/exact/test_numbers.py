from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactfit.errors import InputError, Undefined
from exactfit.exact.real import Real, Root, exact_text, exp, ln, log10, power, sign, sqrt
from exactfit.exact.rounding import Precision, round_digits, round_places, terminating, truncate_places
from exactfit.exact.student import f_tail, t_critical, t_tails

NONZERO = st.fractions(max_denominator=10**6).filter(bool)


@given(NONZERO, st.integers(1, 30))
def test_rationals_round_as_decimal_does_with_halves_away_from_zero(value, digits):
    found = round_digits(value, digits)
    assert found == Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator)
    assert len(found.as_tuple().digits) == digits


@given(NONZERO.map(abs), st.integers(1, 40))
def test_roots_and_logs_have_the_right_digits(value, digits):
    wide, narrow = Context(150), Context(digits, ROUND_HALF_UP)
    decimal = wide.divide(value.numerator, value.denominator)
    assert round_digits(sqrt(value), digits) == narrow.plus(wide.sqrt(decimal))
    assert round_digits(ln(value), digits) == narrow.plus(wide.ln(decimal))


@pytest.mark.parametrize(
    ("value", "places", "expected"),
    [
        (F(5, 2), 0, "3"),
        (F(-5, 2), 0, "-3"),
        (F(1, 8), 2, "0.13"),
        (F(-1, 1000), 2, "0.00"),
        (F(1650), -2, "1.7E+3"),
    ],
)
def test_places(value, places, expected):
    assert str(round_places(value, places)) == expected


def test_a_carry_keeps_the_number_of_digits():
    assert str(round_digits(F(99996, 10000), 4)) == "10.00"


def test_truncation_goes_towards_zero():
    assert truncate_places(-sqrt(F(3)), 3) == Decimal("-1.732")
    assert truncate_places(F(-2, 3), 2) == Decimal("-0.66")


def test_values_that_never_settle():
    zero = 2 * ln(2) - ln(4)
    assert (sign(zero), round_digits(zero, 5)) == (0, 0)
    assert round_places(zero + F(5, 2), 0) == 3
    assert str(round_digits(exp(ln(1000)), 3)) == "1.00E+3"


def test_results_are_of_the_simplest_kind():
    assert sqrt(F(2)) * sqrt(F(8)) == 4
    assert sqrt(F(2)) + sqrt(F(8)) == sqrt(F(18))
    assert sqrt(F(2)) - sqrt(F(2)) == 0
    assert (log10(F(1, 100)), power(F(8, 27), F(2, 3)), power(-sqrt(F(2)), 3)) == (-2, F(4, 9), -sqrt(F(8)))
    assert isinstance(sqrt(F(2)) / 3, Root)
    assert isinstance(sqrt(F(2)) + 1, Real)


@pytest.mark.parametrize("attempt", [lambda: ln(0), lambda: sqrt(F(-1)), lambda: power(F(-8), F(1, 2))])
def test_outside_the_domain(attempt):
    with pytest.raises(Undefined):
        attempt()


def test_thousands_of_digits():
    assert exact_text(F(10**5000, 3)) == "1" + "0" * 5000 + "/3"
    assert len(round_digits(sqrt(F(2)), 6000).as_tuple().digits) == 6000


@given(st.integers(-(10**9), 10**9), st.integers(0, 40), st.integers(0, 40))
def test_terminating(top, twos, fives):
    value = F(top, 2**twos * 5**fives)
    assert terminating(value) == value
    assert terminating(value + F(1, 3)) is None


def test_precision():
    assert str(Precision().round(F(581644, 10))) == "58164"
    assert str(Precision(digits=4).round(F(581644, 10))) == "5.816E+4"
    assert str(Precision(places=2).round(F(1, 3000))) == "0.00033"
    with pytest.raises(InputError, match="10000"):
        Precision(digits=10**6)


@pytest.mark.parametrize("df", [1, 2, 7, 30, 10**6])
@pytest.mark.parametrize("level", [F(1, 2), F(95, 100), 1 - F(1, 10**9)])
def test_the_critical_value_has_the_tail_area_asked_for(df, level):
    t = F(round_digits(t_critical(level, F(df)), 45))
    assert round_digits(t_tails(t, F(df)), 35) == 1 - level


def test_tails_agree_with_mpmath():
    with mpmath.workdps(60):
        expected = mpmath.betainc(4.5, 1.5, 0, mpmath.mpf(9) / 24, regularized=True)
        assert str(round_digits(f_tail(F(5), F(3), F(9)), 40)) == mpmath.nstr(expected, 40, strip_zeros=False)


def test_a_p_value_with_a_million_zeros():
    assert round_digits(t_tails(F(10**4), F(10**6)), 4).adjusted() == -1002164


def test_the_tails_of_a_tiny_t():
    assert round_digits(1 - t_tails(F(1, 10**150), F(2)), 5) == Decimal("7.0711E-151")
