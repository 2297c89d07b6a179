"""Setting up the normal equations: from sums, or as X′Xb = X′y."""

from fractions import Fraction

from exactfit.algebra.tree import (
    Expr,
    Ref,
    Sum,
    Sym,
    Transpose,
    equation,
    total,
)
from exactfit.algebra.values import handy, is_handy
from exactfit.document import Step
from exactfit.exact.matrix import dot
from exactfit.exact.real import Number
from exactfit.fitting.quantities.base import b
from exactfit.lessons.prose import counted, text
from exactfit.lessons.solution.elimination import eliminate, written_system
from exactfit.lessons.solution.matrices import stated_matrix, vector
from exactfit.lessons.solution.tables import Field, data_fields, row_table
from exactfit.lessons.solution.verify import FalseStep, agree
from exactfit.lessons.solution.working import Working

X, W = Sym("X", bold=True), Sym("W", bold=True)
# Larger systems are shown as matrices, whatever the method.
MOST_EQUATIONS = 4
DESIGN_ROWS = 10


def gram_entry(j: int, k: int, w: Working) -> Ref:
    """Σ w·uⱼ·uₖ over u = (1, the terms, the response), by its usual name where it has one."""
    j, k = sorted((j, k))
    if k == 0:
        return w.setting.total
    if not w.setting.numbered:
        return Ref("sum_" + " xy"[j].strip() + " xy"[k])
    return Ref("moment", (Fraction(j), Fraction(k)))


def augmented(w: Working) -> list[list[Ref]]:
    """[X′X | X′y]."""
    return [
        [gram_entry(j, k, w) for k in (*w.model.indices, len(w.model.terms) + 1)] for j in w.model.indices
    ]


def by_normal_equations(w: Working) -> None:
    entries = augmented(w)
    sums = [ref for ref in dict.fromkeys(entry for row in entries for entry in row) if ref != w.setting.total]
    by_symbol = {w.symbols(ref): ref for ref in sums}  # Σx·x³ and Σx²·x² are one sum
    w.section("The sums")
    if w.rows:
        fields = data_fields(w, sums=True)
        summed = [
            Field(d.body, ref)
            for ref in by_symbol.values()
            if isinstance(d := w.fit.quantity(ref).definition, Sum)
        ]
        totals = {field.formula: field for field in summed}
        fields = [totals.pop(field.formula, field) for field in fields]
        row_table(w, [*fields, *totals.values()])
    else:
        for ref in (w.setting.total, *by_symbol.values()):
            w.work(ref, result=False)
    w.shown.update(sums)
    w.section("The normal equations")
    reason = text("Set each partial derivative of the sum of squares to zero")
    for k, row in enumerate(entries):
        left = total(_product(entry, b(j)) for entry, j in zip(row, w.model.indices, strict=False))
        w.add(Step(w.checked(equation(left, row[-1])), "" if k else reason))
    written_system(w, [[w.value(entry) for entry in row] for row in entries])


def _product(entry: Ref, coefficient: Ref) -> Expr:
    return entry * coefficient if entry == Ref("n") else coefficient * entry


def _weighted(w: Working, right: Expr) -> Expr:
    return Transpose(X) * W * right if w.setting.weighting else Transpose(X) * right


def by_matrices(w: Working) -> None:
    y, unknown = Sym(w.setting.letter("y"), bold=True), coefficient_vector(w)
    if w.rows:
        _design(w, y)
    system = [[w.value(entry) for entry in row] for row in augmented(w)]
    w.section("The normal equations")
    w.add(Step(equation(_weighted(w, X) * unknown, _weighted(w, y)), "The least squares coefficients solve"))
    abridged = stated_matrix(
        w, _weighted(w, X), [row[:-1] for row in system], "Each entry is a sum of products of two columns"
    )
    stated_matrix(w, _weighted(w, y), [row[-1:] for row in system])
    if abridged:
        w.say(f"The dots abridge it: {{}} has {len(system)} rows and columns.", _weighted(w, X))
    w.shown.update(entry for row in augmented(w) for entry in row if w.setting.numbered)
    eliminate(w, system)


def coefficient_vector(w: Working) -> Sym:
    notation = w.setting.notation
    return Sym(notation.family, accent="hat" if notation.hats else "", bold=True)


def _design(w: Working, y: Expr) -> None:
    assert w.fit.sample
    w.section("The design matrix")
    ones = "a column of ones for the intercept and " * w.model.intercept
    weights = " The diagonal matrix {} holds the weights." if w.setting.weighting else "{}"
    w.say(
        f"{{}} has a row for each observation, with {ones}a column for each term.{weights}",
        X,
        W if w.setting.weighting else "",
    )
    rows = w.rows if w.has_all_rows and len(w.rows) <= DESIGN_ROWS else [*w.rows[:4], *w.rows[-2:]]
    gap = 4 if len(rows) < w.rows[-1].number else None
    abridged = stated_matrix(w, X, [w.fit.sample.design_row(row.terms) for row in rows], gap=gap)
    stated_matrix(w, y, [[row.y] for row in rows], gap=gap)
    if abridged:
        w.say(
            f"The dots abridge it: {{}} has {w.rows[-1].number} rows and {counted(len(w.model.indices), 'column')}.",
            X,
        )


def orthogonality(w: Working) -> None:
    """X′e = X′y − X′Xb = 0, on the exact coefficients."""
    assert w.fit.sample
    normal = w.fit.sample.normal
    products: list[Number] = [
        right - dot(row, normal.particular) for row, right in zip(normal.xtx, normal.xty, strict=True)
    ]
    if w.has_all_rows:
        columns = zip(*(w.fit.sample.design_row(row.terms) for row in w.rows), strict=True)
        products += [dot(values, [row.weight * row.residual for row in w.rows]) for values in columns]
    if not all(agree(product, Fraction(0)) for product in products):
        raise FalseStep("X′e = 0")
    y, e = Sym(w.setting.letter("y"), bold=True), Sym("e", bold=True)
    w.section("Check")
    line = equation(_weighted(w, e), _weighted(w, y) - _weighted(w, X) * coefficient_vector(w))
    if len(normal.xty) <= MOST_EQUATIONS and all(is_handy(v) for v in normal.xty) and not w.blank:
        fitted = [dot(row, normal.particular) for row in normal.xtx]
        if all(isinstance(value, Fraction) for value in fitted):
            line = line.then("=", vector(map(handy, normal.xty)) - vector(map(handy, fitted)))
    w.add(
        Step(
            line.then("=", Sym("0", bold=True)), text("The residuals are orthogonal to every column of {}", X)
        )
    )
