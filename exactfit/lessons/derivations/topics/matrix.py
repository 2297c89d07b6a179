"""Least squares in matrices, and the hat matrix."""

from dataclasses import replace

from exactfit.algebra.kernel.criterion import Criterion
from exactfit.algebra.kernel.words import DET, IDENTITY, ZERO, n
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Apply, Derivative, Num, Sym, Transpose, equation, relation
from exactfit.lessons.derivations.linear import ONE
from exactfit.lessons.derivations.script import Remark, Script
from exactfit.lessons.derivations.symbols import SS, kept, trial

X, H, Y, e, d = (Sym(letter, bold=True) for letter in "XHyed")
T, Y_hat, p = Transpose, replace(Y, accent="hat"), Sym("p")
gram = T(X) * X
inverse = gram**-ONE


def write(notation: Notation, divisor: str) -> tuple[Script, Criterion]:
    b_hat = Sym(notation.family, accent=notation.estimate(1).accent, bold=True)
    b = trial(b_hat, notation)
    design = ("The matrix ", X, " has a row for each of ", n, " observations and a column for each of ", p)
    vectors = (" terms; an intercept is a column of ones. The vector ", Y, " holds the responses, ")
    best = (
        b_hat,
        " the least squares coefficients, and ",
        b,
        " any coefficients. A prime marks a transpose.",
    )
    script = Script("Least squares in matrices", Remark((design, vectors, best)))
    script.proof.matrices({X: ("n", "p"), Y: ("n", "1"), b: ("p", "1"), b_hat: ("p", "1")})
    function, miss = Apply(SS, (b,)), Y - X * b

    script.stage("criterion", "The least squares criterion")
    script.define("The sum of squared errors", function, T(miss) * miss)
    script.then("Multiply out", T(Y) * Y - T(Y) * X * b - T(b) * T(X) * Y + T(b) * T(X) * X * b)
    script.then("A number is its own transpose", T(Y) * Y - 2 * T(b) * T(X) * Y + T(b) * T(X) * X * b)

    script.stage("gradient", "The gradient")
    termwise = ("Differentiate term by term; ", gram, " is symmetric")
    gradient = script.show(termwise, Derivative(function, (b,)), -Num(2) * T(X) * Y + 2 * T(X) * X * b)
    there = equation(-Num(2) * T(X) * Y + 2 * T(X) * X * b_hat, ZERO)
    zero = script.put(
        "At the minimum the gradient is zero", script.proof.stationary(there, gradient, {b: b_hat})
    )

    script.stage("normal-equations", "The normal equations")
    normal = script.show(("Halve ", zero, " and rearrange"), gram * b_hat, T(X) * Y, by={zero: ONE / 2})
    script.assume(("Assume that the columns of ", X, " are linearly independent"), DET(gram), "≠", 0)
    solution = script.show(
        "Multiply on the left by the inverse", b_hat, inverse * T(X) * Y, by={normal: inverse}, result=True
    )

    script.stage("hat-matrix", "The hat matrix")
    script.define(("A matrix that depends on ", X, " alone"), H, X * inverse * T(X))
    script.define("The fitted values and the residuals", Y_hat, X * b_hat)
    script.define("The fitted values and the residuals", e, Y - Y_hat)
    fitted = script.show(("By ", solution, ", ", H, " puts the hat on ", Y), Y_hat, H * Y, by={solution: X})
    script.show("What is left over", e, (IDENTITY - H) * Y, by={fitted: -1})

    script.stage("projection", "The hat matrix is a projection")
    script.show(("It is symmetric, as ", gram, " is"), T(H), X * T(inverse) * T(X), H)
    script.show("Applying it twice changes nothing", H**2, X * inverse * kept(gram) * inverse * T(X), H)
    script.show(("It leaves the columns of ", X, " as they are"), H * X, X * inverse * kept(gram), X)
    script.say("So ", H, " is the orthogonal projection onto the space that the columns of ", X, " span.")

    script.stage("orthogonality", "The residuals are orthogonal to the fit")
    orthogonal = script.show(("By ", normal), T(X) * e, T(X) * Y - gram * b_hat, ZERO, by={normal: -1})
    crossed = script.show(
        "So too for the fitted values", T(Y_hat) * e, T(b_hat) * T(X) * e, 0, by={orthogonal: T(b_hat)}
    )
    script.show(
        "Pythagoras’ theorem follows", T(Y) * Y, T(Y_hat) * Y_hat + T(e) * e, by={crossed: 2}, result=True
    )

    script.stage("minimum", "Any other coefficients")
    script.define("The gap between the two fits", d, X * (b_hat - b))
    script.show("Each error is a residual plus a gap", function, T(e + d) * (e + d))
    parts = script.then("Multiply out", T(e) * e + 2 * T(b_hat - b) * T(X) * e + T(d) * d)
    script.section("No other coefficients do as well")
    middle = ("The middle term of ", parts, " is zero by ", orthogonal)
    more = script.show(middle, function, SS(b_hat) + T(d) * d, by={orthogonal: 2 * T(b_hat - b)})
    no_less = relation(function, "≥", SS(b_hat))
    script.show("A sum of squares is never negative", no_less, by={more: 1}, slack=[T(d) * d], result=True)
    script.say("A tie needs a gap of zero, which for independent columns means the same coefficients.")
    return script, Criterion(script.proof, function, (b_hat,), solution)
