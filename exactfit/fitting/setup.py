"""From a problem to a fit: find the data, choose the model, take the moments."""

from dataclasses import replace
from typing import Any

from exactfit.algebra.model import Model
from exactfit.algebra.notation import LINEAR_ALGEBRA, notation_named
from exactfit.algebra.tree import Name, substitute
from exactfit.errors import InputError, suggestion
from exactfit.fitting.fit import Fit
from exactfit.fitting.moments import Data, Moments, Weighting
from exactfit.fitting.quantities.base import Setting
from exactfit.fitting.sample import Sample
from exactfit.reading.problem import Problem
from exactfit.reading.sources import read_matrix, read_table
from exactfit.reading.table import Table

PRESENTATION = {"title", "claims", "method", "show", "predict", "level"}
PRESENTATION |= {"notation", "divisor", "decimal_mark", "digits", "places"}


def fit_problem(problem: Problem) -> Fit:
    notation = notation_named(problem.notation)
    given = {"data": problem.data, "--summary": problem.summary, "--matrix": problem.matrix}
    if len(sources := [name for name, value in given.items() if value is not None]) > 1:
        raise InputError(f"Give {sources[0]} or {sources[1]}, not both.")
    if problem.summary is not None:
        from exactfit.fitting.summary import complete

        model = _summary_model(problem)
        setting = Setting(model, notation, len(model.indices), "", problem.divisor)
        summary = complete(problem.summary, setting)
        return Fit(problem, setting, summary, summary.notes)
    notes: list[str] = []
    if isinstance(problem.data, Moments):
        shaping = (problem.x, problem.y, problem.model, problem.degree, problem.weights, problem.counts)
        if problem.no_intercept or any(option is not None for option in shaping):
            raise InputError("Moments already hold their model and weights. Give those to moments().")
        sample = Sample(problem.data)
    else:
        data = data_of(problem)
        sample = Sample(data.moments(), data)
        notes += data.table.notes
    moments = sample.moments
    if moments.weighting == "weights" and moments.n < moments.rows:
        notes.append(f"Rows of weight zero do not count in n: {moments.rows - moments.n} of {moments.rows}.")
    setting = Setting(moments.model, notation, len(sample.normal.pivots), moments.weighting, problem.divisor)
    if problem.matrix is not None and problem.notation is None and setting.numbered:
        setting = replace(setting, notation=LINEAR_ALGEBRA, response_letter="b")
    return Fit(problem, setting, sample, tuple(notes))


def restyled(fit: Fit, changes: dict[str, Any]) -> Fit:
    """The same fit under other options of presentation, without reading the data again."""
    if refused := [key for key in changes if key not in PRESENTATION]:
        raise InputError(f"'{refused[0]}' changes the fit itself. Give it to fit(), with the data.")
    problem = replace(fit.problem, **changes)
    if fit.sample is None:
        return fit_problem(problem)
    notation = notation_named(problem.notation) if "notation" in changes else fit.setting.notation
    setting = replace(fit.setting, notation=notation, divisor=problem.divisor)
    return Fit(problem, setting, fit.sample, fit.notes)


def data_of(problem: Problem) -> Data:
    if problem.weights is not None and problem.counts is not None:
        raise InputError("Give --weights or --counts, not both.")
    weighting: Weighting = (
        "counts" if problem.counts is not None else "" if problem.weights is None else "weights"
    )
    weights = problem.counts if weighting == "counts" else problem.weights
    if problem.matrix is not None or problem.vector is not None:
        if problem.matrix is None or problem.vector is None or weighting or problem.model or problem.degree:
            raise InputError("Give --matrix and --vector together, with no model and no weights.")
        table = read_matrix(problem.matrix, problem.vector, problem.decimal_mark)
        return Data(table, Model(Name(table.names[-1]), tuple(map(Name, table.names[:-1])), intercept=False))
    source, x, y = problem.data, problem.x, problem.y
    if source is None:
        source = _typed_columns(x, y) | ({"w": weights} if weighting else {})
        x, y, weights = None, None, "w"
        if "x" not in source and problem.model is None:
            problem = replace(problem, model="y ~ .")
    table = read_table(
        source, decimal_mark=problem.decimal_mark, sheet=problem.sheet, drop_missing=problem.drop_missing
    )
    weight_column = _column(table, weights, f"--{weighting}") if weighting else ""
    numeric = [name for name in table.numeric if not weighting or name != weight_column]
    return Data(table, _model(problem, table, numeric, x, y), weighting, weight_column)


def _typed_columns(x: Any, y: Any) -> dict[str, Any]:
    if x is None and y is None:
        raise InputError(
            "There are no data. Give a file, or the values as --x=0,1,2 --y=7,5,5, or --summary."
        )
    if x is None or y is None:
        raise InputError(
            f"--{'x' if x is None else 'y'} is missing. Without a file, give the values of both."
        )
    if getattr(x, "ndim", 1) == 2:  # a column for each predictor
        if hasattr(x, "columns"):
            return {**{str(name): x[name] for name in x.columns}, "y": y}
        return {**{f"x{j + 1}": x[:, j] for j in range(x.shape[1])}, "y": y}
    return {"x": x, "y": y}


def _column(table: Table, typed: Any, option: str) -> str:
    if not isinstance(typed, str):
        raise InputError(
            f"With a table, {option} takes the name of a column. The columns are {_listed(table.names)}."
        )
    matches = [typed] if typed in table.names else _any_case(table.names, typed.strip())
    if len(matches) != 1:
        raise InputError(
            f"{option}: there is no column '{typed}'.{suggestion(typed, table.names)} "
            f"The columns are {_listed(table.names)}."
        )
    return matches[0]


def _any_case(names: tuple[str, ...] | list[str], wanted: str) -> list[str]:
    return [name for name in names if name.casefold() == wanted.casefold()]


def _listed(names: tuple[str, ...] | list[str]) -> str:
    return ", ".join(f"'{name}'" for name in names[:20]) + (", ..." if len(names) > 20 else "")


def _variables(table: Table, numeric: list[str], x: Any, y: Any) -> tuple[str, str]:
    """The columns that were named; else those called x and y; else the only two with numbers."""
    chosen = {v: _column(table, typed, f"--{v}") for v, typed in (("x", x), ("y", y)) if typed is not None}
    for v in "xy":
        called = [name for name in _any_case(table.names, v) if name not in chosen.values()]
        if v not in chosen and (len(called) == 1 or v in called):
            chosen[v] = v if v in called else called[0]
    rest = [name for name in numeric if name not in chosen.values()]
    lacking = [v for v in "xy" if v not in chosen]
    if lacking and len(rest) != len(lacking):
        if len(numeric) < 2:
            raise InputError(f"A fit needs two columns of numbers. The columns are {_listed(table.names)}.")
        raise InputError(
            f"Say which columns to use, with --x and --y or --model. The columns are {_listed(numeric)}."
        )
    chosen |= dict(zip(lacking, rest, strict=False))
    return chosen["x"], chosen["y"]


def _model(problem: Problem, table: Table, numeric: list[str], x: Any, y: Any) -> Model:
    if problem.model is None:
        x, y = _variables(table, numeric, x, y)
        return _shaped(problem, Model(Name(y), (Name(x),)))
    from exactfit.reading.formula import read_model

    def in_x_and_y() -> Model:
        """`--model "ln(y) ~ x"` with `--x dose --y count`."""
        names = dict(zip(map(Name, "xy"), map(Name, _variables(table, numeric, x, y)), strict=True))
        general = read_model(str(problem.model), ("x", "y"), ("x", "y"))
        terms = tuple(substitute(term, names) for term in general.terms)
        return Model(substitute(general.response, names), terms, general.intercept)

    if x is not None or y is not None:
        return _shaped(problem, in_x_and_y())
    return _shaped(problem, read_model(problem.model, table.names, numeric))


def _shaped(problem: Problem, model: Model) -> Model:
    """The model under --degree and --no-intercept."""
    if problem.degree is not None:
        from exactfit.reading.formula import MAX_DEGREE

        if not 1 <= problem.degree <= MAX_DEGREE:
            raise InputError(f"--degree takes a whole number from 1 to {MAX_DEGREE}, not {problem.degree}.")
        if len(model.terms) != 1:
            raise InputError("--degree needs a single predictor. Write the powers in --model: y ~ x + x^2.")
        (x,) = model.terms
        model = replace(model, terms=(x, *(x**k for k in range(2, problem.degree + 1))))
    return replace(model, intercept=False) if problem.no_intercept else model


def _summary_model(problem: Problem) -> Model:
    if any(option is not None for option in (problem.x, problem.y, problem.weights, problem.counts)):
        raise InputError("--summary stands in place of data: leave out --x, --y, --weights and --counts.")
    model = Model(Name("y"), (Name("x"),))
    if problem.model is not None:
        from exactfit.reading.formula import read_model

        model = read_model(problem.model)
    model = _shaped(problem, model)
    if len(model.terms) != 1:
        raise InputError("Summaries determine only a model with one term. Give the data for this model.")
    return model
