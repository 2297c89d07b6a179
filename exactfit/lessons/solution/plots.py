"""The scatter plot with its fit and residual segments, and the residual plot."""

from fractions import Fraction

from exactfit.algebra.tree import Name, Ref
from exactfit.document import Figure, Point, Text
from exactfit.errors import Undefined
from exactfit.exact.real import Number, approximate
from exactfit.fitting.sample import Row
from exactfit.lessons.prose import named, text
from exactfit.lessons.solution.working import Working

MOST_POINTS = 400
MOST_SEGMENTS = 60
CURVE_POINTS = 80


def _point(x: Number, y: Number) -> Point:
    return approximate(x), approximate(y)


def _predicted(w: Working, x: Fraction) -> Point | None:
    try:
        return _point(x, w.fit.number(Ref("predict", (x,))))
    except Undefined:
        return None


def _curve(w: Working, points: list[Point]) -> tuple[Point, ...]:
    (low, high), (bottom, top) = ((min(values), max(values)) for values in zip(*points, strict=True))
    straight = all(isinstance(tree, Name) for tree in (*w.model.terms, w.model.response))
    steps = 1 if straight else CURVE_POINTS
    found = [_predicted(w, low + (high - low) * Fraction(k, steps)) for k in range(steps + 1)]
    # Near a pole the curve would dwarf the data.
    reach = 3 * (top - bottom)
    return tuple(p for p in found if p and (straight or not reach or bottom - reach <= p[1] <= top + reach))


def plots(w: Working) -> None:
    assert w.fit.sample
    count = w.fit.sample.moments.rows
    numbers = sorted({1 + k * count // MOST_POINTS for k in range(MOST_POINTS)})
    rows: list[Row] = [row for row in w.fit.sample.rows(numbers) if row.weight]
    thinned = f" Shown are {len(rows)} evenly spaced rows of the {count}." if count > MOST_POINTS else ""
    y = Name(w.model.columns[-1])
    if len(w.model.predictors) == 1:
        (name,) = w.model.predictors
        across: Text = named(Name(name))
        up, xs = named(y), [row.values[name] for row in rows]
        points = [_point(x, row.values[y.text]) for x, row in zip(xs, rows, strict=True)]
        curve, ends = _curve(w, points), [_predicted(w, x) for x in xs[: MOST_SEGMENTS + 1]]
        caption = f"The data and the fitted {'line' if len(curve) == 2 else 'curve'}."
    else:
        across, up = text("fitted {}", named(w.model.response)), named(w.model.response)
        points = [_point(row.fitted, row.y) for row in rows]
        xs = [x for x, _ in points]
        curve, ends = tuple((x, x) for x in (min(xs), max(xs))), [(x, x) for x in xs]
        caption = "The data against their fitted values; on the diagonal the two agree."
    w.section("The data and the fit")
    if w.blank:
        w.blocks.append(Figure("The data. Draw the fit." + thinned, across, up, tuple(points)))
        return
    segments = [(p, end) for p, end in zip(points, ends, strict=False) if end and len(rows) <= MOST_SEGMENTS]
    caption += (
        " The vertical segments are the residuals." if segments and isinstance(w.model.response, Name) else ""
    )
    w.blocks.append(Figure(caption + thinned, across, up, tuple(points), curve, tuple(segments)))
    w.section("The residual plot")
    errors = tuple(_point(x, row.residual) for x, row in zip(xs, rows, strict=True))
    axis = tuple((x, Fraction(0)) for x in (min(xs), max(xs)))
    caption = "A curve here would speak against the model, and a fan against a constant variance."
    w.blocks.append(Figure(caption + thinned, across, "residual", errors, axis))
