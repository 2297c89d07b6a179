"""What the normal equations say about the residuals."""

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.kernel.words import n
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Sum
from exactfit.lessons.derivations.fitted import define_residuals, line_script
from exactfit.lessons.derivations.linear import (
    MINUS_HALF,
    derivative,
    places,
    state_criterion,
    straight_line,
    vanishing,
)
from exactfit.lessons.derivations.script import Script
from exactfit.lessons.derivations.symbols import dx, e_i, x, x_bar, x_i, y_hat, y_i


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    script, model = line_script("The residuals of a least squares line", notation), straight_line(notation)
    a_hat, b_hat = notation.estimate(0), notation.estimate(1)

    script.stage("conditions", "The criterion and its derivatives")
    state_criterion(script, model)
    derivatives = {k: script.put("By the chain rule", derivative(script, model, k)) for k in places(notation)}
    script.section("The conditions for a minimum")
    level, tilt = (
        script.put("At the minimum both derivatives are zero", vanishing(script, model, k, slope))
        for k, slope in derivatives.items()
    )

    script.stage("definition", "Data, fit and residual")
    define_residuals(script, notation)
    script.show("Each observation is its fit plus its residual", y_i, y_hat + e_i)

    script.stage("sum", "The residuals sum to zero")
    miss = model.miss(model.estimates)
    script.show("Write out the residuals", Sum(e_i), Sum(miss))
    plain = script.show(("By ", level), Sum(e_i), 0, by={level: MINUS_HALF}, result=True)
    script.show("So the fitted values have the same total as the data", Sum(y_hat), Sum(y_i), by={plain: -1})
    script.say("Both facts come from the intercept. They can fail for a line forced through the origin.")

    script.stage("orthogonal", ("The residuals are orthogonal to ", x))
    script.show("Write out the residuals", Sum(x_i * e_i), Sum(x_i * miss))
    crossed = script.show(("By ", tilt), Sum(x_i * e_i), 0, by={tilt: MINUS_HALF}, result=True)

    script.stage("uncorrelated", "No linear trend is left")
    script.define("The mean", x_bar, (1 / n) * Sum(x_i))
    both = ("Both sums are zero, by ", plain, " and ", crossed)
    script.show(both, Sum(dx * e_i), Sum(x_i * e_i) - x_bar * Sum(e_i), 0, by={crossed: 1, plain: -x_bar})
    parts = notation.line(a_hat * Sum(e_i), b_hat * Sum(x_i * e_i))
    script.show(
        "Likewise for the fitted values", Sum(y_hat * e_i), parts, 0, by={plain: a_hat, crossed: b_hat}
    )
    script.say(
        ("The residuals have no covariance with ", x, " or with the fitted values. "),
        "A residual plot can still show a curve or a changing spread, but never a linear trend.",
    )
    return script, model.criterion(script)
