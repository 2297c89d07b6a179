"""Weighted least squares for a line."""

from dataclasses import replace

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.kernel.words import i
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Sum, Sym, relation
from exactfit.lessons.derivations.fitted import define_residuals
from exactfit.lessons.derivations.linear import (
    differentiate,
    in_order,
    places,
    set_to_zero,
    state_criterion,
    straight_line,
)
from exactfit.lessons.derivations.script import Remark, Script
from exactfit.lessons.derivations.symbols import (
    assume_spread,
    e_i,
    line_setting,
    point,
    x,
    x_bar,
    x_i,
    y_bar,
    y_i,
)

w_i = Sym("w")[i]
x_w, y_w = x_bar[Sym("w")], y_bar[Sym("w")]


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    a_hat, b_hat = notation.estimate(0), notation.estimate(1)
    weights = Remark(("Point ", i, " has a weight ", w_i, ", often the reciprocal of its error variance."))
    script = Script("Weighted least squares", line_setting(notation), weights)
    model = replace(straight_line(notation), weight=w_i)
    script.proof.rows(w_i, x_i, y_i)

    script.stage("criterion", "The weighted criterion")
    script.assume("Assume that the weights are positive", w_i, ">", 0)
    script.show("Then so is their total", relation(Sum(w_i), ">", 0))
    state_criterion(script, model, "The weighted sum of squared errors")

    script.stage("derivatives", "The two partial derivatives")
    derivatives = [differentiate(script, model, k) for k in (0, 1)]

    script.stage("normal-equations", "The weighted normal equations")
    equations = set_to_zero(script, model, derivatives)
    level, tilt = (equations[k] for k in places(notation))

    script.stage("intercept", "The weighted centre of mass")
    script.define("The weighted means", x_w, Sum(w_i * x_i) / Sum(w_i))
    script.define("The weighted means", y_w, Sum(w_i * y_i) / Sum(w_i))
    intercept = script.show(
        ("Divide ", level, " by ", Sum(w_i)), a_hat, y_w - b_hat * x_w, by={level: 1 / Sum(w_i)}, result=True
    )
    script.say("So the line passes through ", point(x_w, y_w), ".")

    script.stage("slope", "Eliminating the intercept")
    alone = script.show(
        ("Subtract ", x_w, " times ", level, " from ", tilt),
        b_hat * (Sum(w_i * x_i**2) - x_w * Sum(w_i * x_i)),
        Sum(w_i * x_i * y_i) - x_w * Sum(w_i * y_i),
        by={tilt: 1, level: -x_w},
    )
    squares, products = Sum(w_i * (x_i - x_w) ** 2), Sum(w_i * (x_i - x_w) * (y_i - y_w))
    centred = script.show(
        "Each side is a centred sum, multiplied out", b_hat * squares, products, by={alone: 1}
    )
    script.section("The slope")
    assume_spread(script, x, squares)
    slope = script.show(
        ("Solve ", centred), b_hat, products / squares, by={centred: 1 / squares}, result=True
    )
    script.proof.confirm(model.function, in_order(notation, intercept, slope))
    script.say("Equal weights cancel, and leave the ordinary least squares line.")

    script.stage("residuals", "The weighted residuals")
    define_residuals(script, notation)
    both = ("Written with residuals, ", level, " and ", tilt, " say")
    script.show(both, Sum(w_i * e_i), 0, by={level: -1})
    script.show(both, Sum(w_i * x_i * e_i), 0, by={tilt: -1})
    script.say("The plain sum of the residuals need not be zero.")
    return script, model.criterion(script)
