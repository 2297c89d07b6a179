"""The exact Gram matrix of columns: every Σ w·a·b at once."""

from collections.abc import Sequence
from itertools import accumulate

from flint import fmpq_mat, fmpz_mat

from exactfit.exact.column import Column

# Below this many cells, FLINT alone is done before numpy would have been imported or called.
FEW_CELLS = 20_000
# The work of the limbs grows as their number squared, so FLINT takes over again for very long integers.
MOST_LIMBS = 1600
# Cells converted at a time, so that their limbs stay in the processor's cache.
CHUNK_CELLS = 1 << 16
# Limb products of this many rows sum to at most 2^62.
INT64_ROWS = 1 << 20


def gram(columns: Sequence[Column], weights: Column | None = None) -> fmpq_mat:
    """The Gram matrix of [1, *columns]."""
    rows = len(columns[0])
    few = rows * len(columns) < FEW_CELLS and (rows < 200 or isinstance(columns[0].numerators, list))
    if few or sum(map(_limbs_at_most, columns)) > MOST_LIMBS:
        whole = _by_flint(columns, weights)
    else:
        whole = _by_limbs(columns, weights, 0)
        for start in range(INT64_ROWS, rows, INT64_ROWS):
            whole += _by_limbs(columns, weights, start)
    scale = fmpq_mat(len(columns) + 1, len(columns) + 1)
    for j, denominator in enumerate([1, *(column.denominator for column in columns)]):
        scale[j, j] = denominator
        scale[j, j] = 1 / scale[j, j]
    return scale * whole * scale / (weights.denominator if weights else 1)


def _limbs_at_most(column: Column) -> int:
    held = column.numerators
    if isinstance(held, list):
        return max(max(held), -min(held)).bit_length() // 21 + 1
    return len(held) if held.ndim == 2 else 3


def _by_flint(columns: Sequence[Column], weights: Column | None) -> fmpz_mat:
    full = [Column([1] * len(columns[0])), *columns]
    right = fmpz_mat([column.integers() for column in full])
    left = fmpz_mat([(column * weights).integers() for column in full]) if weights else right
    return left * right.transpose()


def _by_limbs(columns: Sequence[Column], weights: Column | None, start: int) -> fmpz_mat:
    import numpy as np

    from exactfit.exact.limbs import BITS, EXACT_ROWS, Array, multiply, products, split

    step = EXACT_ROWS * max(1, CHUNK_CELLS // (EXACT_ROWS * (len(columns) + 1)))
    stop = min(start + INT64_ROWS, len(columns[0]))
    ones = np.ones((1, step), np.int64)
    # Chunks may need different numbers of limbs; those that agree are summed together.
    sums: dict[tuple[tuple[int, ...], tuple[int, ...]], Array] = {}
    for first in range(start, stop, step):
        last = min(first + step, stop)
        right = [ones[:, : last - first], *(split(column.part(first, last).numerators) for column in columns)]
        left = right
        if weights:
            weight = split(weights.part(first, last).numerators)
            left = [weight, *(multiply(weight, limbs) for limbs in right[1:])]
        widths = tuple(map(len, left)), tuple(map(len, right))
        sums[widths] = sums.get(widths, 0) + products(left, right)

    def place_values(widths: tuple[int, ...]) -> fmpz_mat:
        values = fmpz_mat(len(widths), sum(widths))
        for j, (offset, width) in enumerate(zip(accumulate(widths, initial=0), widths, strict=False)):
            for k in range(width):
                values[j, offset + k] = 1 << (BITS * k)
        return values

    whole = fmpz_mat(len(columns) + 1, len(columns) + 1)
    for (down, across), found in sums.items():
        whole += place_values(down) * fmpz_mat(found.tolist()) * place_values(across).transpose()
    return whole
