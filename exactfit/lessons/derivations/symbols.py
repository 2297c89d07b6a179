"""The symbols that the topics share, and the moves that define them."""

from dataclasses import replace

from exactfit.algebra.kernel.words import i, n
from exactfit.algebra.notation import Notation
from exactfit.algebra.tree import Call, Expr, Group, Sum, Sym
from exactfit.lessons.derivations.script import Remark, Script

x, y = Sym("x"), Sym("y")
x_i, y_i, e_i = x[i], y[i], Sym("e")[i]
x_bar, y_bar, y_hat = Sym("x", accent="bar"), Sym("y", accent="bar"), Sym("y", i, "hat")
dx, dy = x_i - x_bar, y_i - y_bar
Sxx, Sxy, Syy = (Sym("S", Sym(pair)) for pair in ("xx", "xy", "yy"))
SS, SST, SSR, SSE = map(Sym, ("SS", "SST", "SSR", "SSE"))
var_x, var_y, cov_xy = Sym("var")(x), Sym("var")(y), Sym("cov")(x, y)


def kept(tree: Expr) -> Expr:
    return Group((tree,))


def point(across: Expr, up: Expr) -> Expr:
    return Group((across, up))


THE_DATA = ("The data are ", n, " points ", point(x_i, y_i), ". ")


def trial(estimate: Sym, notation: Notation) -> Sym:
    """Any value of a coefficient, where it must be told from the best one."""
    return replace(estimate, accent="" if notation.hats else "tilde")


def line_setting(notation: Notation) -> Remark:
    intercept, slope = notation.estimate(0), notation.estimate(1)
    best = ("The least squares line ", notation.line(intercept, slope * x), " has intercept ", intercept)
    return Remark((THE_DATA, best, " and slope ", slope, "."))


def define_means(script: Script) -> None:
    script.define("The means", x_bar, (1 / n) * Sum(x_i))
    script.define("The means", y_bar, (1 / n) * Sum(y_i))


def define_centred_sums(script: Script) -> None:
    script.define("The centred sums", Sxx, Sum(dx**2))
    script.define("The centred sums", Sxy, Sum(dx * dy))


def assume_spread(script: Script, variable: Sym = x, spread: Expr = Sxx) -> None:
    script.assume(("Assume that the ", variable[i], " are not all equal"), spread, ">", 0)


def divisor_of(script: Script, divisor: str) -> Expr:
    if divisor == "n":
        return n
    script.assume("Assume at least two points", n, ">", 1)
    return n - 1


def define_correlation(script: Script, r: Sym, divisor: str) -> None:
    """It needs the centred sums of both variables, and both of them to vary."""
    count = divisor_of(script, divisor)
    script.define("The centred sums, each over the same divisor", var_x, Sxx / count)
    script.define("The centred sums, each over the same divisor", var_y, Syy / count)
    script.define("The centred sums, each over the same divisor", cov_xy, Sxy / count)
    script.section("The correlation coefficient")
    script.define("The covariance over the two standard deviations", r, cov_xy / Call("sqrt", var_x * var_y))
    script.then(("The divisor ", count, " cancels"), Sxy / Call("sqrt", Sxx * Syy))
