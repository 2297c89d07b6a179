import random
from fractions import Fraction

import numpy as np
import pytest

from exactfit.exact.logarithm import logarithms
from exactfit.exact.real import ln


@pytest.mark.parametrize("top", [2, 12, 32, 33, 54, 63])
@pytest.mark.parametrize(("bits", "base", "denominator"), [(84, None, 1000), (256, 10, 10**40)])
def test_every_logarithm_is_within_the_bound(top, bits, base, denominator):
    rng = random.Random(top)
    values = [rng.randrange(1, 2 ** rng.randint(1, top)) for _ in range(100)]
    values += [2**k - step for k in range(1, top + 1) for step in (1, 2 ** (k - 1))]
    column, error = logarithms(np.array(values), denominator, bits, base)
    assert error < Fraction(2) ** (8 - bits)
    for value, found in zip(values, column, strict=True):
        assert abs(ln(Fraction(value, denominator)) / (ln(base) if base else 1) - found) < error
