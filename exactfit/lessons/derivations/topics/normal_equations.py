"""The line from both partial derivatives at once."""

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.kernel.words import n
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Sum
from exactfit.lessons.derivations.fitted import line_script
from exactfit.lessons.derivations.linear import (
    differentiate,
    in_order,
    places,
    set_to_zero,
    solve_pair,
    state_criterion,
    straight_line,
)
from exactfit.lessons.derivations.script import Script
from exactfit.lessons.derivations.symbols import (
    Sxx,
    Sxy,
    define_centred_sums,
    define_means,
    x_bar,
    x_i,
    y_bar,
    y_i,
)


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    script, model = line_script("The normal equations of a line", notation), straight_line(notation)
    a_hat, b_hat = notation.estimate(0), notation.estimate(1)
    first, second = places(notation)

    script.stage("criterion", "The least squares criterion")
    state_criterion(script, model)
    script.say("Where this sum is smallest, both of its partial derivatives are zero.")

    script.stage("derivatives", "The two partial derivatives")
    derivatives = [differentiate(script, model, k) for k in (0, 1)]

    script.stage("normal-equations", "The normal equations")
    equations = set_to_zero(script, model, derivatives)

    condition = ("Assume that the ", x_i, " are not all equal")
    slope = solve_pair(script, model, equations, condition)[second]

    script.stage("centred", "The same solution from deviations")
    define_means(script)
    define_centred_sums(script)
    script.section("Raw sums and centred sums")
    script.show("Multiply out the brackets", Sxx, Sum(x_i**2) - Sum(x_i) ** 2 / n)
    script.show("Multiply out the brackets", Sxy, Sum(x_i * y_i) - Sum(x_i) * Sum(y_i) / n)
    found = script.show(
        ("In ", slope, ", divide above and below by ", n), b_hat, Sxy / Sxx, by={slope: 1}, result=True
    )
    intercept = script.show(
        ("Divide ", equations[first], " by ", n),
        a_hat,
        y_bar - b_hat * x_bar,
        by={equations[first]: 1 / n},
        result=True,
    )
    script.proof.confirm(model.function, in_order(notation, intercept, found))
    return script, model.criterion(script)
