"""The matrix method: X, X′Xb = X′y, and the check X′e = 0."""

from fractions import Fraction

from exactfit.algebra.tree import Expr, Sym, Transpose, equation
from exactfit.algebra.values import alike, is_handy
from exactfit.document import Step
from exactfit.errors import counted
from exactfit.exact.matrix import dot
from exactfit.exact.real import agree
from exactfit.lessons.prose import text
from exactfit.lessons.solution.elimination import eliminate
from exactfit.lessons.solution.matrices import vector, written_matrix
from exactfit.lessons.solution.system import MOST_EQUATIONS, augmented
from exactfit.lessons.solution.verify import FalseStep
from exactfit.lessons.solution.working import Working

DESIGN_ROWS = 10
W = Sym("W", bold=True)


def design(w: Working) -> Sym:
    return Sym("A" if w.setting.is_bare_system else "X", bold=True)


def crossed(w: Working, right: Expr) -> Expr:
    """X′ times something, with the weights between."""
    return Transpose(design(w)) * W * right if w.setting.weighting else Transpose(design(w)) * right


def _vectors(w: Working) -> tuple[Sym, Sym]:
    """The coefficients and the response."""
    notation = w.setting.notation
    unknown = Sym(notation.family, accent="hat" if notation.hats else "", bold=True)
    return unknown, Sym(w.setting.letter("y"), bold=True)


def by_matrices(w: Working) -> None:
    unknown, y = _vectors(w)
    xtx, xty = crossed(w, design(w)), crossed(w, y)
    if w.rows:
        design_matrix(w)
    system = [[w.value(entry) for entry in row] for row in augmented(w)]
    w.section("The normal equations")
    w.add(Step(equation(xtx * unknown, xty), "The least squares coefficients solve"))
    left, abridged = written_matrix(w, xtx, [row[:-1] for row in system])
    size = f", in {len(system)} rows and columns that the dots abridge" * abridged
    w.add(Step(left, f"Each entry is a sum of products of two columns{size}"))
    w.add(Step(written_matrix(w, xty, [row[-1:] for row in system])[0]))
    eliminate(w, system)


def design_matrix(w: Working) -> None:
    assert w.fit.sample
    _, y = _vectors(w)
    X, posed = design(w), w.setting.is_bare_system
    if not posed:
        w.section("The design matrix")
        ones = "a column of ones for the intercept and " * w.model.intercept
        w.say(f"{{}} has a row for each observation, with {ones}a column for each term.", X)
    if w.setting.weighting:
        w.say(f"The diagonal matrix {{}} holds the {w.setting.weighting}.", W)
    rows = w.rows if w.has_all_rows and len(w.rows) <= DESIGN_ROWS else [*w.rows[:4], *w.rows[-2:]]
    gap = 4 if len(rows) < w.rows[-1].number else None
    matrix, abridged = written_matrix(w, X, [w.fit.sample.design_row(row.terms) for row in rows], gap, posed)
    w.add(Step(matrix))
    w.add(Step(written_matrix(w, y, [[row.y] for row in rows], gap, posed)[0]))
    if abridged:
        size = f"{w.rows[-1].number} rows and {counted(len(w.model.indices), 'column')}"
        w.say(f"The dots abridge it: {{}} has {size}.", X)


def orthogonality(w: Working) -> None:
    """X′e = X′y − X′Xb = 0, on the exact coefficients."""
    assert w.fit.sample
    normal = w.fit.sample.normal
    fitted = [dot(row, normal.particular) for row in normal.xtx]
    products = [right - left for left, right in zip(fitted, normal.xty, strict=True)]
    if w.has_all_rows:
        columns = zip(*(w.fit.sample.design_row(row.terms) for row in w.rows), strict=True)
        products += [dot(values, [row.weight * row.residual for row in w.rows]) for values in columns]
    if not all(agree(product, Fraction(0)) for product in products):
        raise FalseStep("X′e = 0")
    unknown, y = _vectors(w)
    line = equation(crossed(w, Sym("e", bold=True)), crossed(w, y) - crossed(w, design(w)) * unknown)
    if len(fitted) <= MOST_EQUATIONS and all(map(is_handy, fitted)) and not w.blank:
        line = line.then("=", vector(alike(normal.xty)) - vector(alike(fitted)))
        w.section("Check")
    reason = text("As a check, the residuals are orthogonal to every column of {}", design(w))
    w.add(Step(line.then("=", Sym("0", bold=True)), reason))
