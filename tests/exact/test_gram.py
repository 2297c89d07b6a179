import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactfit.exact import limbs
from exactfit.exact.column import Column
from exactfit.exact.gram import INT64_ROWS, gram
from exactfit.exact.matrix import fractions

EDGES = [
    sign * 2**bits + step for bits in (20, 21, 22, 41, 42, 43, 62) for sign in (1, -1) for step in (-1, 0, 1)
]
EDGES += [2**63 - 1, -(2**63)]


def by_python(columns, weights=None):
    full = [[1] * len(columns[0]), *columns]
    weights = weights or full[0]
    return [[sum(w * p * q for w, p, q in zip(weights, a, b, strict=True)) for b in full] for a in full]


def array(values):
    return Column(np.array(values, dtype=np.int64))


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("rows", [2047, 2048, 2049])
def test_a_column_full_of_an_edge_value_is_exact(edge, rows):
    columns = [[edge] * rows, [edge] * (rows - 1) + [1]]
    assert fractions(gram([array(column) for column in columns])) == by_python(columns)


def test_sums_do_not_overflow_int64_on_many_rows():
    rows, edge = 2 * INT64_ROWS + 5, -(2**21)
    assert fractions(gram([Column(np.full(rows, edge))])) == [
        [rows, rows * edge],
        [rows * edge, rows * edge**2],
    ]


@pytest.mark.parametrize("bits", [5, 21, 40, 63, 64, 130])
def test_weights_and_wide_values_in_lists_and_arrays(bits):
    rng = random.Random(bits)
    columns = [[rng.randrange(-(2**bits), 2**bits) for _ in range(11_000)] for _ in range(2)]
    weights = [rng.randrange(2**bits) for _ in columns[0]]
    expected = by_python(columns, weights)
    assert fractions(gram([Column(column) for column in columns], Column(weights))) == expected
    assert fractions(gram([Column(limbs.split(column)) for column in columns], Column(weights))) == expected


def test_chunks_that_need_different_numbers_of_limbs():
    column = [3] * 70_000 + [2**62]
    assert fractions(gram([array(column)])) == by_python([column])


def test_denominators():
    x, w = [Fraction(1, 3), Fraction(-5, 2)], [Fraction(1, 7), Fraction(2)]
    assert fractions(gram([Column.of(x)], Column.of(w))) == by_python([x], w)


WIDE = st.one_of(st.sampled_from(EDGES), st.integers(-(2**200), 2**200))


@given(st.lists(st.tuples(WIDE, WIDE), min_size=1, max_size=8))
def test_limb_arithmetic_equals_python_integers(pairs):
    a, b = (limbs.split(list(values)) for values in zip(*pairs, strict=True))
    for found, expected in (
        (limbs.multiply(a, b), [p * q for p, q in pairs]),
        (limbs.add(a, b), [p + q for p, q in pairs]),
    ):
        assert limbs.join(found) == expected
        assert limbs.bit_length(found) <= limbs.BITS
