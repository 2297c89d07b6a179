"""Matrices of numbers: exact where they read well, and abridged where they are large."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from exactfit.algebra.tree import Div, Expr, Gap, Matrix, Num, relation
from exactfit.algebra.values import handy, unsigned
from exactfit.document import Step, Text
from exactfit.exact.matrix import Rows
from exactfit.exact.real import Real
from exactfit.lessons.solution.numerals import GUARD_DIGITS, decimal_form
from exactfit.lessons.solution.working import BLANK, Working

# In characters: about what a slide holds.
MOST_WIDTH = 62
MOST_COLUMNS = 9


def vector(entries: Iterable[Expr]) -> Matrix:
    return Matrix(tuple((entry,) for entry in entries))


def _width(entry: Expr) -> int:
    match unsigned(entry):
        case Div(top, bottom):
            return max(_width(top), _width(bottom))
        case Num(value):
            return len(Decimal(value).as_tuple().digits) + 1
    return 8


def width(rows: Sequence[Sequence[Expr]]) -> int:
    return sum(max(map(_width, column)) + 2 for column in zip(*rows, strict=True))


def exact_entries(rows: Rows) -> list[list[Expr]] | None:
    if any(isinstance(value, Real) for row in rows for value in row):
        return None
    return [[handy(value) for value in row] for row in rows]


def _corner(size: int, kept: int) -> list[int | None]:
    """The first few places and the last; None stands for those left out."""
    return list(range(size)) if size <= kept + 1 else [*range(kept - 1), None, size - 1]


def _written(w: Working, rows: Rows, gap: int | None) -> tuple[Matrix, bool, bool]:
    """The matrix, whether it is exact, and whether it is abridged."""
    square = len(rows) == len(rows[0]) and gap is None
    for kept in range(MOST_COLUMNS - 1, 1, -1):
        across = _corner(len(rows[0]), kept)
        down = across if square else _corner(len(rows), MOST_COLUMNS + 1)
        if gap is not None:
            down.insert(gap, None)
        values = [[rows[i][j] for j in across if j is not None] for i in down if i is not None]
        cells = exact_entries(values)
        exact = cells is not None and all(_width(cell) <= 24 for row in cells for cell in row)
        if cells is None or not exact:
            cells = [[decimal_form(v, w.fit.precision, GUARD_DIGITS) for v in row] for row in values]
        if width(cells) <= MOST_WIDTH:
            break
    found = (BLANK if w.blank else cell for row in cells for cell in row)
    grid = tuple(
        tuple(
            next(found)
            if None not in (i, j)
            else Gap("⋯" if i is not None else "⋮" if j is not None else "⋱")
            for j in across
        )
        for i in down
    )
    return Matrix(grid), exact, None in (*down, *across)


def stated_matrix(w: Working, name: Expr, rows: Rows, reason: Text = "", gap: int | None = None) -> bool:
    """Show name = matrix, and say whether it was abridged. Rows are missing before `gap`."""
    matrix, exact, abridged = _written(w, rows, gap)
    w.add(Step(relation(name, "=" if exact else "≈", matrix), reason))
    return abridged
