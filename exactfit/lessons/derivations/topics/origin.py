"""The line through the origin."""

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Sum, Sym, equation
from exactfit.lessons.derivations.linear import Linear, differentiate, set_to_zero, state_criterion
from exactfit.lessons.derivations.script import Remark, Script
from exactfit.lessons.derivations.symbols import THE_DATA, e_i, x, x_i, y_hat, y_i


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    b, b_hat = notation.parameter(1), notation.estimate(1)
    setting = Remark(
        (THE_DATA, "The line ", b_hat * x, " has no intercept, and least squares chooses its slope.")
    )
    script, model = Script("The line through the origin", setting), Linear((x_i,), (b,), (b_hat,))
    script.proof.rows(x_i, y_i)
    squares = Sum(x_i**2)

    script.stage("criterion", "The criterion and its derivative")
    state_criterion(script, model)
    derivative = differentiate(script, model, 0)

    script.stage("slope", "Solving for the slope")
    (normal,) = set_to_zero(script, model, [derivative])
    script.assume(("Assume that the ", x_i, " are not all zero"), squares, ">", 0)
    slope = script.show(
        ("Solve ", normal), b_hat, Sum(x_i * y_i) / squares, by={normal: 1 / squares}, result=True
    )
    script.proof.confirm(model.function, [slope])

    script.stage("minimum", "It is a minimum")
    script.show("Differentiate again", equation(model.slope(0, 0), 2 * squares).then(">", 0))
    script.say("So the sum of squares is a parabola that opens upwards, and the slope is at its vertex.")

    script.stage("residuals", "The residuals need not sum to zero")
    script.define("The fitted values and the residuals", y_hat, b_hat * x_i)
    script.define("The fitted values and the residuals", e_i, y_i - y_hat)
    orthogonal = ("By ", normal, " they are orthogonal to ", x)
    crossed = script.show(orthogonal, Sum(x_i * e_i), Sum(x_i * y_i) - b_hat * squares, 0, by={normal: -1})
    script.show("But nothing makes their sum zero", Sum(e_i), Sum(y_i) - b_hat * Sum(x_i))

    script.stage("decomposition", "The uncentred decomposition")
    expanded = Sum(y_hat**2) + 2 * b_hat * Sum(x_i * e_i) + Sum(e_i**2)
    script.show("Each observation is fit plus residual; square and sum", Sum(y_i**2), expanded)
    script.then(
        ("The middle term is zero by ", crossed), Sum(y_hat**2) + Sum(e_i**2), by={crossed: 2 * b_hat}
    )
    script.say(
        (
            "These squares are measured from zero, not from the mean. So is the ",
            Sym("R") ** 2,
            " of this fit, ",
        ),
        "which cannot be compared with that of a line with an intercept.",
    )
    return script, model.criterion(script)
