"""Documents that use every block and every node, at ordinary and at absurd sizes."""

from decimal import Decimal
from fractions import Fraction

from exactfit.algebra.tree import (
    Apply,
    Call,
    Chain,
    Derivative,
    Gap,
    Group,
    Matrix,
    Name,
    Num,
    PlusMinus,
    Sum,
    Sym,
    Transpose,
    equation,
    expr,
    relation,
    total,
)
from exactfit.document import Document, Figure, Paragraph, Section, Step, Steps, Strong, Table

i, n = Sym("i"), Sym("n")
x, y, alpha, beta = Sym("x"), Sym("y"), Sym("α"), Sym("β")
x_bar, y_bar = Sym("x", accent="bar"), Sym("y", accent="bar")
alpha_hat, beta_hat = Sym("α", accent="hat"), Sym("β", accent="hat")
sxx, sxy = Sym("S", Sym("xx")), Sym("S", Sym("xy"))
X = Sym("X", bold=True)

AWKWARD = [
    "R&D_cost_$ #1 {50%}",
    "a~b^c\\d <e> f|g *h* [i](j)",
    "\"q\" 'r' `s` -- t + -u",
    "Größe é ñ ł ą «Δθ» m² € °C µg",
    "身高 рост",
]


def number(top, bottom=1):
    return expr(Fraction(top, bottom))


def matrix(rows, augmented=0):
    return Matrix(tuple(tuple(map(expr, cells)) for cells in rows), augmented)


def steps(*items):
    return Steps(tuple(item if isinstance(item, Step) else Step(item) for item in items))


def plot(xs, ys, x_label=x, y_label=y):
    points = tuple((Fraction(a), Fraction(b)) for a, b in zip(xs, ys, strict=True))
    level = sum(b for _, b in points) / len(points)
    curve = ((min(points)[0], level), (max(points)[0], level))
    segments = tuple((point, (point[0], level)) for point in points)
    return Figure("The data and their mean.", x_label, y_label, points, curve, segments)


def ordinary():
    squares = Sum((y[i] - alpha - beta * x[i]) ** 2, limits=True)
    intercept = equation(alpha_hat, y_bar - beta_hat * x_bar, 4 - number(-8, 7) * number(5, 2), number(48, 7))
    expectation = Apply(Sym("E"), (Sym("β", accent="hat", bold=True),), square=True)
    critical = Sym("t", Group((expr(Decimal("0.025")), Num(4))))
    rows = tuple((Num(k), Num(k * k), expr(Decimal(k - 3) / 4), number(k, 7), "fine") for k in range(1, 7))
    return Document("Six points", (
        Section(("The intercept ", alpha_hat)),
        Paragraph(("The line passes through ", Group((x_bar, y_bar)), ", the ", Strong("centre"), ".")),
        steps(
            Step(equation(Sym("SS")(alpha, beta), squares), "Add the squares", "1"),
            Step(equation(Derivative(Sym("SS"), (alpha,)), Derivative(squares, (alpha,))), "Differentiate"),
            equation(Gap(""), -2 * Sum(y[i] - alpha - beta * x[i])),
            Step(intercept.then("≈", expr(Decimal("6.857"))), "Substitute", result=True),
            equation(Sym("r"), sxy / Call("sqrt", sxx * Sym("S", Sym("yy"))), -Call("sqrt", number(20, 21))),
            Step(equation(Name("unit price", "hat"), 7 - number(8, 7) * Name("age")), result=True),
            equation(expectation, (Transpose(X) * X) ** -1 * Gap("_")),
            PlusMinus(Call("exp", beta * x), critical * Call("abs", x)),
        ),
        Section("A table and a matrix", level=2),
        Table(
            (i, x[i], x[i] - x_bar, Name("price"), "remark"),
            rows,
            (("Sum", Num(91), expr(Decimal("0.75")), Num(3), ""),),
        ),
        steps(Step(
            matrix([[6, 15, 24], [0, Fraction(35, 2), -20]], 1),
            relation(Sym("R")[2], "←", Sym("R")[2] - number(5, 2) * Sym("R")[1]),
        )),
        plot(range(6), (7, 5, 5, 4, 2, 1)),
    ))  # fmt: skip


def named(name):
    return Document(name, (
        Section(name),
        Paragraph(("Before ", name, " and ", Strong(name), " after.")),
        steps(Step(equation(Name(name, "hat"), 2 * Name(name) ** 2), name)),
        Table((name, Name(name)), ((name, Num(1)), (name, Num(2)))),
        plot((1, 2), (3, 4), name, Name(name)),
    ))  # fmt: skip


def oversized():
    long, word = 7**700, "Donaudampfschifffahrt" * 7
    huge = number(long, long + 1)
    terms = total(number(k * 7919, 104729) * x**k for k in range(1, 60))
    fractions = [[Fraction(3**60 + j, 2**95 + 2 * k + 1) for j in range(5)] for k in range(8)]
    return Document("A long title, " * 30, (
        Section(("A long heading " * 20, terms)),
        Paragraph(("Many words. " * 300, word, " ", huge, " and ", terms)),
        steps(
            Step(equation(Sym("y", accent="hat"), terms), "Why " * 400, "12", result=True),
            Step(equation(Sym("r"), -Call("sqrt", huge)).then("≈", expr(Decimal(f"0.{long}"))), result=True),
            equation(terms / (1 + terms), Call("exp", terms), (1 + terms) ** 2, x ** Num(long)),
            equation(Name(word, "hat"), Sym("b", Name(word)) * Name(word) ** 2),
            Chain((Gap(""), Group((huge, huge))), ("≤",)),
        ),
        Section("Matrices"),
        steps(
            equation(X, matrix(fractions, 1)),
            equation(Transpose(matrix([[1, k, k * k] for k in range(70)])) * X, matrix([[long, 1], [2, 3]])),
            equation(matrix([range(1000, 1030)] * 3) ** -1, X),
        ),
        Section("Tables", level=0),
        Table(
            tuple(Name(f"column number {j}") for j in range(12)),
            tuple(tuple(number(j * 12345 - k, 97) for j in range(12)) for k in range(60)),
            ((Strong("Sum"), *[Gap("_")] * 11),),
            over=("DATA",) * 12,
        ),
        Table((word, "value", "why"), ((word, huge, "because " * 200), ("short", Num(1), terms))),
        plot([10**300 * k for k in range(4)], [Fraction(k * k, 10**30) for k in range(4)], word, word * 3),
        plot([10**15 + k for k in range(4)], [-5] * 4),
        plot([2020] * 3, [-123456, 0, 10**5]),
    ))  # fmt: skip
