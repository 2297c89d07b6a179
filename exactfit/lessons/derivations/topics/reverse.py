"""The regression of x on y."""

from dataclasses import replace

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Call, Sum, Sym
from exactfit.lessons.derivations.fitted import confirm_estimates, fitted_line, with_trials
from exactfit.lessons.derivations.linear import ONE, in_order, straight_line
from exactfit.lessons.derivations.script import Script
from exactfit.lessons.derivations.symbols import (
    SS,
    Sxx,
    Sxy,
    Syy,
    assume_spread,
    define_correlation,
    dx,
    dy,
    x,
    x_bar,
    x_i,
    y,
    y_bar,
    y_hat,
    y_i,
)


def _reversed(notation: Notation) -> Notation:
    """The same letters, marked with the y that now predicts."""

    def marked(index: int) -> Sym:
        letter = notation.parameter(index)
        return letter[Sym(f"{index}y") if letter.sub else y]

    return replace(notation, intercept=marked(0), slope=marked(1))


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    script, _ = fitted_line(("The regression of ", x, " on ", y), notation)
    other, b_hat, r = _reversed(notation), notation.estimate(1), notation.correlation
    c_hat, d_hat = other.estimate(0), other.estimate(1)
    model = with_trials(straight_line(other), other)
    model = replace(model, terms=in_order(other, ONE, y_i), response=x_i, head=SS[x])

    script.stage("reverse-line", "Exchanging the roles")
    predicts = ("To predict ", x, " from ", y, " by a line ", other.line(c_hat, d_hat * y))
    script.say(
        predicts, ", make the horizontal errors small. The formulas are the same, with the letters exchanged."
    )
    script.define(("The centred sum for ", y), Syy, Sum(dy**2))
    assume_spread(script, y, Syy)
    slope = script.define("The reverse line", d_hat, Sxy / Syy)
    intercept = script.define("The reverse line", c_hat, x_bar - d_hat * y_bar)
    confirm_estimates(script, model, other, (intercept, slope))

    script.stage("correlation", "Variances and covariance")
    define_correlation(script, r, divisor)

    script.stage("product", "The product of the slopes")
    script.show("Substitute both slopes", b_hat * d_hat, (Sxy / Sxx) * (Sxy / Syy), Sxy**2 / (Sxx * Syy))
    product = script.show(("That is the square of ", r), b_hat * d_hat, r**2, result=True)
    script.show("Take the root", Call("abs", r), Call("sqrt", b_hat * d_hat))
    script.say("The root gives only the size of ", r, ". Its sign is the sign that both slopes share.")

    script.stage("comparison", "Two different lines")
    forward = notation.line(notation.estimate(0), b_hat * x_bar)
    script.show("Both pass through the centre of mass", forward, y_bar)
    script.show("Both pass through the centre of mass", other.line(c_hat, d_hat * y_bar), x_bar)
    there_and_back = ("Predict ", y, " from ", x_i, ", then ", x, " from that prediction")
    script.show(there_and_back, other.line(c_hat, d_hat * y_hat), x_bar + b_hat * d_hat * dx)
    script.then(("By ", product), x_bar + r**2 * dx)
    script.say("This leads back to every ", x_i, " only if ", r**2, " is 1. Otherwise the two lines differ.")
    return script, model.criterion(script)
