"""Summaries in place of data: all that follows from them, and whether any data could have them."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from flint import arb

from exactfit.algebra.evaluate import evaluate
from exactfit.algebra.printing import unicode
from exactfit.algebra.tree import Expr, Ref, expr, walk
from exactfit.algebra.values import exact, is_handy, plain_text
from exactfit.errors import InputError, Undefined
from exactfit.exact.real import Number, Real, approximate, ball, sign, square
from exactfit.exact.rounding import places_of
from exactfit.fitting.quantities import quantities
from exactfit.fitting.quantities.base import Setting, n

# Closest to the data first: of two summaries that say the same thing, the earlier has lost less to rounding.
SUMMARIES = tuple(
    map(
        Ref,
        [
            "n",
            "sum_x",
            "sum_y",
            "sum_xx",
            "sum_xy",
            "sum_yy",
            "mean_x",
            "mean_y",
            "sxx",
            "sxy",
            "syy",
            "var_x",
            "var_y",
            "cov",
            "sd_x",
            "sd_y",
            "r",
        ],
    )
)
_SPREADS = tuple(map(Ref, ["sxx", "syy", "var_x", "var_y", "sd_x", "sd_y", "sum_xx", "sum_yy"]))


@dataclass(frozen=True)
class Summary:
    """`given` are the summaries used; `routes` has the formula for each other one, in the order found."""

    given: tuple[Ref, ...]
    values: Mapping[Ref, Number]
    routes: Mapping[Ref, Expr]
    notes: tuple[str, ...]


def complete(summaries: Mapping[str, Decimal | Fraction], setting: Setting) -> Summary:
    typed = {ref: summaries[ref.name] for ref in SUMMARIES if ref.name in summaries}
    used: dict[Ref, Number] = {}
    values: dict[Ref, Number] = {}
    routes: dict[Ref, Expr] = {}
    notes = []
    for ref, written in typed.items():
        if ref not in values:
            used[ref] = Fraction(written)
            values, routes = _propagate(used, setting)
            _refuse_impossible(values, _spread(typed, routes), routes, setting)
        elif sign(values[ref] - Fraction(written)):
            claimed, found = f"{ref.name} = {unicode(expr(written))}", plain_text(values[ref])
            if not _within_rounding(ref, written).overlaps(_spread(typed, routes).get(ref, arb("nan"))):
                raise InputError(
                    f"The summaries contradict each other: {claimed}, but {_sources(ref, routes)} "
                    f"give {found}. Correct one of them, or leave it out."
                )
            notes.append(f"{claimed} is taken as rounded: the other summaries give {found}, which is used.")
    return Summary(tuple(used), values, routes, tuple(notes))


def _inputs(formula: Expr) -> list[Ref]:
    return [node for node in walk(formula) if isinstance(node, Ref)]


def _propagate(given: Mapping[Ref, Number], setting: Setting) -> tuple[dict[Ref, Number], dict[Ref, Expr]]:
    """Everything that the given summaries determine, each by the shortest route."""
    values: dict[Ref, Number] = dict(given)
    routes: dict[Ref, Expr] = {}
    while True:
        found: dict[Ref, Number] = {}
        for ref in SUMMARIES:
            definition = quantities(setting)(ref)
            for formula in (*definition.formulas, *definition.inverses):
                if (
                    ref not in values
                    and ref not in found
                    and all(name in values for name in _inputs(formula))
                ):
                    try:
                        value = evaluate(formula, values.__getitem__)  # type: ignore[arg-type]
                    except (ZeroDivisionError, Undefined):
                        continue
                    # A quotient of rounded summaries is no count.
                    if ref != n or (isinstance(value, Fraction) and value.denominator == 1) or value < 1:
                        found[ref], routes[ref] = value, formula
        if not found:
            return values, routes
        values |= found


def _within_rounding(ref: Ref, written: Decimal | Fraction) -> arb:
    rounded = isinstance(written, Decimal) and ref != n
    half_unit = Fraction(10) ** -places_of(written) / 2 if rounded else 0  # type: ignore[arg-type]
    return ball(Fraction(written), 256) + arb(0, ball(half_unit, 256).upper())


def _spread(typed: Mapping[Ref, Decimal | Fraction], routes: Mapping[Ref, Expr]) -> dict[Ref, arb]:
    """Balls that hold each summary, however the typed ones were rounded."""
    balls = {ref: _within_rounding(ref, written) for ref, written in typed.items()}
    for ref, formula in routes.items():
        try:
            balls[ref] = ball(evaluate(formula, lambda name: Real(lambda _: balls[name])), 256)  # type: ignore[index]
        except (ZeroDivisionError, Undefined):
            balls[ref] = arb("nan")  # overlaps everything
    return balls


def _sources(ref: Ref, routes: Mapping[Ref, Expr]) -> str:
    def leaves(name: Ref) -> set[Ref]:
        return set().union(*map(leaves, _inputs(routes[name]))) if name in routes else {name}

    return ", ".join(name.name for name in SUMMARIES if name in leaves(ref))


def _refuse_impossible(
    values: Mapping[Ref, Number], spread: Mapping[Ref, arb], routes: Mapping[Ref, Expr], setting: Setting
) -> None:
    def refusal(ref: Ref, rule: str, squared: bool = False) -> InputError:
        value, symbol = values[ref], quantities(setting)(ref).symbol
        value, symbol = (square(value), symbol**2) if squared else (value, symbol)
        form = exact(value) if ref in routes and is_handy(value) else None
        shown = unicode(form) if form else plain_text(value)
        origin = f" (from {_sources(ref, routes)})" if ref in routes else ""
        return InputError(f"No data have these summaries: {unicode(symbol)} = {shown}{origin}, but {rule}.")

    count, r = values.get(n), Ref("r")
    if count is not None and (count < 1 or approximate(count).denominator != 1):
        raise refusal(n, "n is a whole number, 1 or more")
    for ref in _SPREADS:
        if values.get(ref, 0) < 0:
            raise refusal(ref, "it cannot be negative")
    if square(values.get(r, 0)) > 1:
        raise refusal(r, "it cannot exceed 1", squared=True)
    if count == 2 and r in values and not abs(spread[r]).overlaps(arb(1)):
        raise refusal(r, "two points always lie on a line", squared=True)
    flat = any(values.get(ref) == 0 for ref in _SPREADS)
    for ref in (Ref("sxy"), Ref("cov"), r):
        if flat and values.get(ref, 0) != 0:
            raise refusal(ref, "one of the variables does not vary")
    for ref in _SPREADS[:6]:
        if count == 1 and values.get(ref, 0) != 0:
            raise refusal(ref, "a single point has no spread")
