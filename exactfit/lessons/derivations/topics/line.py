"""The least squares line, by way of the centre of mass."""

from dataclasses import replace

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.kernel.words import i, n
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Apply, Derivative, Num, Sum, equation
from exactfit.lessons.derivations.fitted import line_script
from exactfit.lessons.derivations.linear import (
    MINUS_HALF,
    ONE,
    differentiate,
    in_order,
    places,
    state_criterion,
    straight_line,
    vanishing,
)
from exactfit.lessons.derivations.script import Script
from exactfit.lessons.derivations.symbols import (
    SS,
    Sxx,
    Sxy,
    assume_spread,
    cov_xy,
    define_centred_sums,
    define_means,
    divisor_of,
    dx,
    dy,
    kept,
    point,
    var_x,
    x_bar,
    x_i,
    y_bar,
    y_hat,
    y_i,
)


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    script, model = line_script("The least squares line", notation), straight_line(notation)
    a, b = notation.parameter(0), notation.parameter(1)
    a_hat, b_hat = notation.estimate(0), notation.estimate(1)
    first, _ = places(notation)

    script.stage("criterion", "The least squares criterion")
    error = y_i - notation.line(a, b * x_i)
    script.say("Any line misses point ", i, " by the vertical error ", error, ".")
    state_criterion(script, model)
    script.say("The least squares line is the one that makes this sum as small as it can be.")

    script.stage("derivative", "The derivative for the intercept")
    derivative = differentiate(script, model, first)
    zero = script.put("At the minimum the derivative is zero", vanishing(script, model, first, derivative))

    script.stage("centre", "The centre of mass")
    define_means(script)
    split = script.show(
        ("Divide ", zero, " by ", -Num(2), " and split the sum"),
        Sum(y_i),
        notation.line(n * a_hat, b_hat * Sum(x_i)),
        by={zero: MINUS_HALF},
    )
    centre = script.show(("Divide by ", n), y_bar, notation.line(a_hat, b_hat * x_bar), by={split: 1 / n})
    script.say("So the line passes through the centre of mass ", point(x_bar, y_bar), ", whatever its slope.")

    script.stage("centred", "The best intercept for each slope")
    in_means = -Num(2) * n * (y_bar - b * x_bar - a)
    script.show(("For any slope ", b, ", write the derivative in means"), model.slope(first), in_means)
    script.say(
        "It is zero where the intercept is ", y_bar - b * x_bar, ". That leaves the slope to be found."
    )
    script.section("The centred criterion")
    centred = Apply(replace(SS, accent="tilde"), (b,))
    script.define(
        "The criterion at the best intercept", centred, SS(*in_order(notation, y_bar - b * x_bar, b))
    )
    script.then("Write it out", Sum(model.miss(in_order(notation, kept(y_bar - b * x_bar), b)) ** 2))
    script.then("Group the deviations from the means", Sum((kept(dy) - b * dx) ** 2))

    script.stage("slope", "The derivative for the slope")
    slope = Derivative(centred, (b,), partial=False)
    derivative = script.show("By the chain rule", slope, -Num(2) * Sum(dx * (kept(dy) - b * dx)))
    there = equation(-Num(2) * Sum(dx * (kept(dy) - b_hat * dx)), 0)
    zero = script.proof.stationary(there, derivative, {b: b_hat})
    script.put("At the minimum the derivative is zero", zero)
    split = script.show(
        ("Divide by ", -Num(2), " and split the sum"), b_hat * Sum(dx**2), Sum(dx * dy), by={zero: ONE / 2}
    )
    script.section("Solving for the slope")
    define_centred_sums(script)
    assume_spread(script)
    ratio = script.show(("Divide ", split, " by ", Sxx), b_hat, Sxy / Sxx, by={split: 1 / Sxx})

    script.stage("covariance", "Variance and covariance")
    count = divisor_of(script, divisor)
    script.define("The variance and the covariance", var_x, (1 / count) * Sum(dx**2))
    script.define("The variance and the covariance", cov_xy, (1 / count) * Sum(dx * dy))
    script.say("The divisor is the same in both, so it cancels in their ratio.")

    script.stage("solution", "The slope and the intercept")
    scaled = ("In ", ratio, ", divide above and below by ", count)
    found = script.show(scaled, b_hat, cov_xy / var_x, by={ratio: 1}, result=True)
    solve = ("Solve ", centre, " for the intercept")
    intercept = script.show(solve, a_hat, y_bar - b_hat * x_bar, by={centre: -1}, result=True)
    script.proof.confirm(model.function, in_order(notation, intercept, found))
    script.define("The fitted line", y_hat, notation.line(a_hat, b_hat * x_i))
    script.then("In point-slope form", y_bar + b_hat * dx, by={intercept: 1})
    return script, model.criterion(script)
