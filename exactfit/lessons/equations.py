"""A fitted equation in the user's own names, or an interval, exact or rounded."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from exactfit.algebra.tree import Chain, Expr, Group, Name, Relation, expr, relation, rewrite
from exactfit.algebra.values import alike, exact, is_handy, linear, plain
from exactfit.exact.matrix import dot
from exactfit.exact.real import Number, approximate
from exactfit.exact.rounding import Precision
from exactfit.fitting.fit import Equation, Fit


def hatted(tree: Expr) -> Expr:
    return rewrite(tree, lambda node: Name(node.text, "hat") if isinstance(node, Name) else None)


def exact_equation(equation: Equation, only_handy: bool = False) -> Chain | None:
    values = [value for value, _ in equation.terms]
    if all(map(is_handy, values)):
        forms = alike(values)
    else:
        forms = [] if only_handy else [form for value in values if (form := exact(value))]
    if len(forms) < len(values):
        return None
    terms = [term for _, term in equation.terms]
    return relation(hatted(equation.left), "=", linear(zip(forms, terms, strict=True)))


def rounded_number(value: Number, precision: Precision, extra: int = 0) -> Expr:
    """The value as a decimal, with no trailing zeros where nothing was lost."""
    rounded = precision.round(value, extra)
    return plain(value) if isinstance(value, Fraction) and rounded == value else expr(rounded)


def stated_interval(ends: Sequence[Number], precision: Precision) -> tuple[Relation, Expr]:
    kind: Relation = "=" if all(precision.round(end) == end for end in ends) else "≈"
    return kind, Group(tuple(rounded_number(end, precision) for end in ends))


def rounded_equation(equation: Equation, precision: Precision, extra: int = 0) -> Chain:
    sign: Relation = "=" if all(precision.round(v, extra) == v for v, _ in equation.terms) else "≈"
    pairs = [(rounded_number(value, precision, extra), term) for value, term in equation.terms]
    return relation(hatted(equation.left), sign, linear(pairs))


def equation_forms(equation: Equation, precision: Precision, extra: int = 0) -> list[Chain]:
    """The exact equation where it reads well, and the rounded one where that adds anything."""
    rounded, exactly = rounded_equation(equation, precision, extra), exact_equation(equation, only_handy=True)
    if exactly is None or rounded.relations == ("=",):
        return [rounded]
    return [exactly, rounded]


def _slip(value: Number, rounded: Decimal) -> Fraction:
    """The error of rounding, from few more bits than it kept: more can mean another pass over the data."""
    return Fraction(rounded) - approximate(value, 4 * len(rounded.as_tuple().digits) + 20)


def digits_to_trace(fit: Fit) -> int:
    """The extra digits with which rounded coefficients stay within 1% of y's spread of the true fit.

    In a cubic in years the terms cancel, and four digits of each give nonsense.
    """
    if not fit.sample:
        return 0
    normal, gram = fit.sample.normal, fit.sample.moments.gram
    spread = approximate(gram[-1][-1] - gram[0][-1] ** 2 / gram[0][0])
    for extra in range(60 if spread else 0):
        slips = [_slip(b, fit.precision.round(b, extra)) for b in normal.particular]
        # Σ(change in ŷ)² = δ′X′Xδ
        if approximate(dot(slips, [dot(row, slips) for row in normal.xtx]), 8) * 100**2 <= spread:
            return extra
    return 0


def default_extra(fit: Fit) -> int:
    """Extra digits are only ever added where the user has not said how many."""
    return digits_to_trace(fit) if fit.precision == Precision() else 0
