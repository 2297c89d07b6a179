"""The fitted line, for the topics that start from it."""

from dataclasses import replace

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.kernel.proof import Line
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Sum
from exactfit.document import Text
from exactfit.lessons.derivations.linear import Linear, places, straight_line
from exactfit.lessons.derivations.script import Script
from exactfit.lessons.derivations.symbols import (
    Sxx,
    Sxy,
    assume_spread,
    define_centred_sums,
    define_means,
    e_i,
    line_setting,
    trial,
    x_bar,
    x_i,
    y_bar,
    y_hat,
    y_i,
)


def line_script(title: Text, notation: Notation) -> Script:
    script = Script(title, line_setting(notation))
    script.proof.rows(x_i, y_i)
    return script


def define_residuals(script: Script, notation: Notation) -> None:
    intercept, slope = notation.estimate(0), notation.estimate(1)
    script.define("The fitted values and the residuals", y_hat, notation.line(intercept, slope * x_i))
    script.define("The fitted values and the residuals", e_i, y_i - y_hat)


def define_estimates(script: Script, notation: Notation) -> tuple[Line, Line]:
    """The stage `estimates`. It returns the definitions of the intercept and the slope."""
    intercept, slope = notation.estimate(0), notation.estimate(1)
    script.stage("estimates", "Means and centred sums")
    define_means(script)
    define_centred_sums(script)
    script.section("The fitted line")
    assume_spread(script)
    second = script.define("The least squares estimates", slope, Sxy / Sxx)
    first = script.define("The least squares estimates", intercept, y_bar - slope * x_bar)
    define_residuals(script, notation)
    return first, second


def with_trials(model: Linear, notation: Notation) -> Linear:
    return replace(model, parameters=tuple(trial(estimate, notation) for estimate in model.estimates))


def confirm_estimates(script: Script, model: Linear, notation: Notation, formulas: tuple[Line, Line]) -> Line:
    """Have sympy minimise the model's sum of squares, whose definition is returned, and compare."""
    script.proof.scalars(*model.parameters)
    definition = script.proof.define(model.function, Sum(model.miss(model.parameters) ** 2, limits=True))
    script.proof.confirm(model.function, [formulas[k] for k in places(notation)])
    return definition


def fitted_line(title: Text, notation: Notation) -> tuple[Script, Criterion]:
    """A script that has recalled the estimates, and has found them to be those of least squares."""
    script = line_script(title, notation)
    model = with_trials(straight_line(notation), notation)
    formulas = define_estimates(script, notation)
    confirm_estimates(script, model, notation, formulas)
    return script, model.criterion(script)
