"""Why the estimates give the one and only minimum."""

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.kernel.words import i, n
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Sum, Sym, equation, relation
from exactfit.lessons.derivations.fitted import confirm_estimates, define_estimates, line_script, with_trials
from exactfit.lessons.derivations.linear import places, straight_line
from exactfit.lessons.derivations.script import Script
from exactfit.lessons.derivations.symbols import SS, Sxx, Sxy, dx, dy, e_i, kept, trial, x, x_bar, x_i


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    script = line_script("Why least squares gives the minimum", notation)
    a_hat, b_hat = notation.estimate(0), notation.estimate(1)
    a, b = trial(a_hat, notation), trial(b_hat, notation)
    model, d_i = with_trials(straight_line(notation), notation), Sym("d")[i]
    least = SS(*model.estimates)
    definition = confirm_estimates(script, model, notation, define_estimates(script, notation))

    script.stage("residuals", "Two facts about the residuals")
    script.show("Substitute the intercept", e_i, kept(dy) - b_hat * dx)
    plain = script.show("Deviations from a mean sum to zero", Sum(e_i), Sum(dy) - b_hat * Sum(dx), 0)
    script.show(("By ", plain, ", the mean of ", x, " may be taken off"), Sum(x_i * e_i), Sum(dx * e_i))
    crossed = script.show("Multiply out, then substitute the slope", Sum(x_i * e_i), Sxy - b_hat * Sxx, 0)

    script.stage("comparison", "Any other line")
    script.put(("The sum of squared errors of any line ", notation.line(a, b * x)), definition)
    gap = notation.line(kept(a_hat - a), (b_hat - b) * x_i)
    script.define(("The gap between the two lines at ", x_i), d_i, gap)
    script.show("Each error is a residual plus a gap", model.miss(model.parameters), e_i + d_i)
    parts = notation.line((a_hat - a) * Sum(e_i), (b_hat - b) * Sum(x_i * e_i))
    cross = script.show(("By ", plain, " and ", crossed), Sum(e_i * d_i), parts, 0)
    script.section("No line does better")
    script.show("Square and sum", model.function, Sum(e_i**2) + 2 * Sum(e_i * d_i) + Sum(d_i**2))
    script.then(("The middle term is zero by ", cross), least + Sum(d_i**2))
    no_less = relation(model.function, "≥", least)
    script.show("A sum of squares is never negative", no_less, slack=[Sum(d_i**2)], result=True)

    script.stage("uniqueness", "No other line does as well")
    d_bar = Sym("d", accent="bar")
    script.define(("The gap at ", x_bar), d_bar, notation.line(kept(a_hat - a), (b_hat - b) * x_bar))
    script.show("Measure each gap from there", d_i, d_bar + (b_hat - b) * dx)
    excess = n * d_bar**2 + (b_hat - b) ** 2 * Sxx
    script.show("Square and sum; the deviations sum to zero", model.function - least, Sum(d_i**2), excess)
    script.say(
        "For a tie, both squares must vanish. The second gives the two lines the same slope, "
        "and the first then gives them the same intercept."
    )

    script.stage("second-derivatives", "The second-derivative test")
    reason = "The second derivatives are the same for every line"
    second = {pair: model.slope(*pair) for pair in ((0, 0), (0, 1), (1, 1))}
    for pair, derivative in second.items():
        script.show(reason, derivative, 2 * model.gram(*pair))
    script.section("The Hessian is positive definite")
    first, _ = places(notation)
    script.show("One diagonal entry is positive", equation(second[first, first], 2 * n).then(">", 0))
    script.define("The determinant", Sym("D"), (2 * n) * kept(2 * Sum(x_i**2)) - (2 * Sum(x_i)) ** 2)
    script.show("It is positive too", equation(Sym("D"), 4 * n * Sxx).then(">", 0))
    script.say("So the sum of squares is strictly convex, and its one stationary point is its minimum.")
    return script, model.criterion(script)
