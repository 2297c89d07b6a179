"""Solving the normal equations by hand: two by elimination, more by row operations."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactfit.algebra.tree import Chain, Expr, Matrix, Num, Sym, equation, relation
from exactfit.algebra.values import handy, is_handy, linear
from exactfit.document import Step, Text
from exactfit.exact.matrix import Rows, dot
from exactfit.exact.real import Number, sign
from exactfit.fitting.quantities.base import b
from exactfit.lessons.prose import listed, text
from exactfit.lessons.solution.matrices import MOST_WIDTH, exact_entries, width
from exactfit.lessons.solution.numerals import GUARD_DIGITS, decimal_form
from exactfit.lessons.solution.verify import FalseStep, agree
from exactfit.lessons.solution.working import BLANK, Working

# Row operations are shown for up to this many unknowns, and while a matrix is at most this wide.
MOST_UNKNOWNS = 6
MOST_WORKING_WIDTH = 3 * MOST_WIDTH // 2


def _equation(w: Working, row: Sequence[Number]) -> Chain:
    """One line of an augmented matrix as an equation in the coefficients."""
    unknowns = [b(j) for j in w.model.indices]
    if w.blank:
        return equation(w.symbols(linear((BLANK, unknown) for unknown in unknowns)), BLANK)
    if (cells := exact_entries([row])) and width(cells) <= MOST_WORKING_WIDTH:
        return w.checked(equation(linear(zip(cells[0], unknowns, strict=False)), cells[0][-1]))
    rounded = [decimal_form(value, w.fit.precision, 2 * GUARD_DIGITS) for value in row]
    return relation(w.symbols(linear(zip(rounded, unknowns, strict=False))), "≈", rounded[-1])


def written_system(w: Working, system: Rows) -> None:
    for k, row in enumerate(system):
        w.add(Step(_equation(w, row), "" if k else "With the sums put in", label=str(k + 1)))
    unique = all(w.fit.has(b(j)) for j in w.model.indices)
    if len(system) == 2 and unique and all(is_handy(value) for row in system for value in row):
        _two_unknowns(w, system)
    else:
        eliminate(w, system)


def _two_unknowns(w: Working, system: Rows) -> None:
    (p, q, s), (_, r, t) = system
    first, second = (b(j) for j in w.model.indices)
    w.section("Solving the two equations")
    reduced = [Fraction(0), p * r - q * q, p * t - q * s] if q else system[1]
    if w.blank:
        w.add(Step(equation(w.symbols(BLANK * second), BLANK), text("Eliminate {}", w.symbols(first))))
    elif q:
        reason = text(
            "Eliminate {}: take {} times (2) less {} times (1)", w.symbols(first), handy(p), handy(q)
        )
        w.add(Step(_equation(w, reduced), reason))
    w.shown.update((first, second))
    w.compute(second, reason="Divide", via=handy(reduced[2]) / handy(reduced[1]))
    formula = (handy(s) - handy(q) * second) / handy(p) if q and not w.blank else None
    w.compute(*((first, formula) if formula else (first,)), reason="Put this into (1)")


def _gauss_jordan(system: Rows) -> Iterator[tuple[list[Chain], Rows]]:
    """Each pivot's operations and their result. In X′X a zero on the diagonal means a row of zeros."""
    rows = [list(row) for row in system]
    names = [Sym("R")[k + 1] for k in range(len(rows))]
    for k, name in enumerate(names):
        if sign(pivot := rows[k][k]) == 0:
            continue
        rows[k] = [value / pivot for value in rows[k]]
        operations = [relation(name, "←", linear([(handy(1 / pivot), name)]))] * (pivot != 1)
        for i, row in enumerate(rows):
            if i != k and sign(factor := row[k]):
                rows[i] = [a - factor * c for a, c in zip(row, rows[k], strict=True)]
                combination = linear([(Num(1), names[i]), (handy(-factor), name)])
                operations.append(relation(names[i], "←", combination))
        if operations:
            yield operations, [list(row) for row in rows]


def eliminate(w: Working, system: Rows) -> None:
    stages: list[tuple[Text, list[list[Expr]]]] = []
    small = len(system) <= MOST_UNKNOWNS and all(isinstance(v, Fraction) for row in system for v in row)
    if small and len(system) > 1 and not w.blank:
        solution = [w.value(b(j)) for j in w.model.indices]
        for operations, rows in [([], system), *_gauss_jordan(system)]:
            if not all(agree(dot(row[:-1], solution), row[-1]) for row in rows):
                raise FalseStep(f"the row operations {operations}")
            stages.append((listed(operations) or "The augmented matrix", exact_entries(rows) or []))
    if stages and all(width(cells) <= MOST_WORKING_WIDTH for _, cells in stages):
        w.section("Row operations")
        for reason, cells in stages:
            w.add(Step(Matrix(tuple(map(tuple, cells)), augmented=1), reason))
        how = "Read off the last column"
    else:
        how = "Solve the system"
    if not all(w.fit.has(b(j)) for j in w.model.indices):
        return
    w.section("The coefficients")
    if how == "Solve the system" and len(system) > 1 and not w.blank:
        w.say("The elimination is too long to show. Its result, on the unrounded sums, is:")
        how = ""
    for k, j in enumerate(w.model.indices):
        w.shown.add(b(j))
        w.compute(b(j), reason="" if k else how)
