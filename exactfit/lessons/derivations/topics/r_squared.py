"""The decomposition of the sum of squares, and the correlation coefficient."""

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Call, Sum, Sym, equation, relation
from exactfit.lessons.derivations.fitted import fitted_line
from exactfit.lessons.derivations.script import Script
from exactfit.lessons.derivations.symbols import (
    SSE,
    SSR,
    SST,
    Sxx,
    Sxy,
    Syy,
    assume_spread,
    define_correlation,
    dx,
    dy,
    e_i,
    kept,
    y,
    y_bar,
    y_hat,
)

R2 = Sym("R") ** 2


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    script, criterion = fitted_line("Explained variation and correlation", notation)
    b_hat, r, explained = notation.estimate(1), notation.correlation, y_hat - y_bar

    script.stage("sums-of-squares", "Three sums of squares")
    script.define("The total sum of squares, of the data about their mean", SST, Sum(dy**2))
    script.define("The explained sum of squares, of the fitted values about the mean", SSR, Sum(explained**2))
    script.define("The residual sum of squares, of the data about the line", SSE, Sum(e_i**2))

    script.stage("decomposition", "The cross term is zero")
    centred = script.show("Substitute the intercept", explained, b_hat * dx)
    script.show("Substitute the intercept", e_i, kept(dy) - b_hat * dx)
    script.show("Multiply and sum", Sum(explained * e_i), b_hat * (Sxy - b_hat * Sxx))
    cross = script.then("Substitute the slope", 0)
    script.section("The decomposition")
    script.show("Split each deviation in two", SST, Sum((kept(explained) + e_i) ** 2))
    script.then("Expand the square", Sum(explained**2) + 2 * Sum(explained * e_i) + Sum(e_i**2))
    parts = script.show(("The middle term is zero by ", cross), SST, SSR + SSE, result=True)

    script.stage("determination", "The coefficient of determination")
    assume_spread(script, y, SST)
    script.define("The share of the total that the line explains", R2, SSR / SST)
    script.then(("By ", parts), 1 - SSE / SST)
    between = relation(0, "≤", R2).then("≤", 1)
    script.show("No sum of squares is negative", between, slack=[SSE / SST], result=True)

    script.stage("correlation", "Variances and covariance")
    script.define(("The centred sum for ", y), Syy, Sum(dy**2))
    define_correlation(script, r, divisor)

    script.stage("square", "Determination is correlation squared")
    script.show(
        ("Square ", centred, " and sum, then substitute the slope"), SSR, b_hat**2 * Sxx, Sxy**2 / Sxx
    )
    script.show(("Divide by ", SST, ", which is ", Syy), R2, Sxy**2 / (Sxx * Syy))
    script.show(("That is the square of ", r), R2, r**2, result=True)
    script.say("The square hides the direction: ", r, " has the sign of the slope.")

    script.stage("bounds", "The Cauchy–Schwarz inequality")
    script.show(("By ", parts), SSE, Syy - SSR, Syy - Sxy**2 / Sxx)
    cauchy = equation(Sxx * Syy - Sxy**2, Sxx * SSE).then("≥", 0)
    cited = script.show(("Multiply by ", Sxx), cauchy)
    script.section("The bounds on the correlation")
    script.show(("Divide ", cited, " by ", Sxx * Syy), relation(r**2, "≤", 1), slack=[SSE / Syy])
    script.show("Take the root", relation(Call("abs", r), "≤", 1), slack=[SSE / Syy], result=True)
    script.say("The bound is reached only if every residual is zero, with all the points on the line.")
    return script, criterion
