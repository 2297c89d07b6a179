"""Tests and intervals: the ANOVA table, standard errors, and predictions."""

from fractions import Fraction

from exactfit.algebra.tree import (
    Call,
    Chain,
    Expr,
    Gap,
    Group,
    Name,
    Ref,
    Sym,
    Transpose,
    equation,
    expr,
    relation,
)
from exactfit.algebra.values import plain
from exactfit.document import Table, Text
from exactfit.exact.real import sign
from exactfit.fitting.quantities.base import b
from exactfit.fitting.quantities.inference import df, f, model_df, mse, msr, s
from exactfit.fitting.quantities.regression import sse, ssr, sst
from exactfit.lessons.prose import listed, named, text
from exactfit.lessons.solution.working import BLANK, Working

# With more coefficients than this, the table alone gives their tests.
WORKED_TESTS = 3
ASSUMPTIONS = "The tests and intervals assume that the model is right and that its errors are independent and normal, {}."


def _cell(w: Working, tree: Expr) -> Text:
    if not w.fit.has(tree):
        return "undefined"
    kind, form = w.stated(tree)[-1]
    return BLANK if w.blank else form if kind == "=" else Chain((Gap(""), form), ("≈",))


def _hypotheses(w: Working, null: Text, alternative: Text) -> None:
    w.say("Test {}: {} against {}: {}.", Sym("H")[0], null, Sym("H")[1], alternative)


def _decision(w: Working, p: Ref, finding: Text) -> None:
    alpha = 1 - w.fit.problem.level / 100
    rejected = w.value(p) < alpha
    comparison = Chain(
        (Sym("p"), plain(alpha)), w.checked(relation(p, "<" if rejected else "≥", plain(alpha))).relations
    )
    verdict = (
        "reject {} at the {}% level: there is"
        if rejected
        else "do not reject {} at the {}% level: there is not enough"
    )
    w.conclude(
        f"As {{}}, {verdict} evidence that {{}}.", comparison, Sym("H")[0], plain(alpha * 100), finding
    )


def _assumptions(w: Working) -> None:
    if Ref("assumptions") not in w.shown:
        w.shown.add(Ref("assumptions"))
        weighted = w.setting.weighting == "weights"
        w.say(ASSUMPTIONS, "with variances inverse to the weights" if weighted else "with one variance")


def anova(w: Working) -> None:
    w.section("Analysis of variance")
    if not (w.fit.has(mse) and w.fit.has(msr)):
        w.conclude("The mean squares are undefined: {}.", w.why_undefined(msr if w.fit.has(mse) else mse))
        return
    explained = model_df(w.setting)
    rows = (
        ("Regression", _cell(w, explained), _cell(w, ssr), _cell(w, msr), _cell(w, f)),
        ("Residual", _cell(w, df), _cell(w, sse), _cell(w, mse), ""),
    )
    whole = (
        "Total" if w.model.intercept else "Total (uncentred)",
        _cell(w, explained + df),
        _cell(w, sst),
        "",
        "",
    )
    w.blocks.append(Table(("Source", "df", "Sum of squares", "Mean square", Sym("F")), rows, (whole,)))
    w.shown.add(df)
    w.work(msr, "Divide each sum of squares by its degrees of freedom", result=False)
    w.work(mse, "", sse / w.setting.df, result=False)
    if w.fit.has(Ref("adj_r2")):
        w.work(
            Ref("adj_r2"),
            text("Adjusted R² allows for the number of coefficients"),
            w.fit.quantity(Ref("adj_r2")).formulas[1],
        )
    w.section("The F test")
    if not w.fit.has(f):
        w.conclude("F is undefined: {}.", w.why_undefined(f))
        return
    _assumptions(w)
    slopes: list[Expr] = [
        w.setting.notation.parameter(j, w.setting.numbered) for j in range(1, len(w.model.terms) + 1)
    ]
    slopes = slopes if len(slopes) <= 3 else [slopes[0], Gap("⋯"), slopes[-1]]
    single = len(slopes) == 1
    _hypotheses(
        w, equation(*slopes, 0), relation(slopes[0], "≠", 0) if single else "at least one is not zero"
    )
    w.work(f, "The test statistic", msr / mse)
    law = Sym("F", Group((explained, expr(w.df))))
    w.work(Ref("p_f"), text("The p-value is the area of {} beyond it", law), name=Sym("p"))
    _decision(w, Ref("p_f"), text("the model explains some of the variation in {}", named(w.model.response)))


def tests(w: Working) -> None:
    w.section("Standard errors")
    if not w.fit.has(s):
        w.conclude("The standard errors are undefined: {}.", w.why_undefined(s))
        return
    known = [j for j in w.model.indices if w.fit.has(Ref(f"se_b{j}"))]
    worked = known if len(w.model.indices) <= WORKED_TESTS else []
    w.work(s, "The typical size of an error", w.fit.quantity(s).formulas[0], result=False)
    if w.setting.numbered:
        X, j = Sym("X", bold=True), Sym("j")
        estimate = w.setting.estimate(0)[j]
        inverse = (Transpose(X) * Sym("W", bold=True) * X if w.setting.weighting else Transpose(X) * X) ** -1
        formula = equation(Sym("se")(estimate), Sym("s") * Call("sqrt", Sym("c", Sym("jj"))))
        kind = (
            "an inverse of the independent columns, in place of " if len(known) < len(w.model.indices) else ""
        )
        w.say(
            f"Each is {{}}, where {{}} is on the diagonal of {kind}{{}}.",
            formula,
            Sym("c", Sym("jj")),
            inverse,
        )
    for j in reversed(worked) if w.model.is_line else worked:
        if w.setting.numbered:
            w.work(Ref(f"c_b{j}"), text("For {}", w.symbols(b(j))), result=False)
        w.work(
            Ref(f"se_b{j}"),
            "" if w.setting.numbered else None,
            w.fit.quantity(Ref(f"se_b{j}")).formulas[0],
            result=False,
        )
    if not known:
        w.conclude(
            "Those of the coefficients are undefined: {}.", w.why_undefined(Ref(f"se_b{w.model.indices[-1]}"))
        )
        return
    if sign(w.value(s)) == 0:
        w.conclude("The fit is perfect, so there is no error to test the coefficients against.")
        return
    for j in worked:
        if j:
            _t_test(w, j)
    _coefficient_table(w, known)


def _t_test(w: Working, j: int) -> None:
    parameter, level = w.setting.notation.parameter(j, w.setting.numbered), w.fit.problem.level
    what = text("the coefficient of {}", named(w.model.terms[j - 1])) if w.setting.numbered else "the slope"
    w.section("Testing {}", what)
    _assumptions(w)
    _hypotheses(w, equation(parameter, 0), relation(parameter, "≠", 0))
    w.work(Ref(f"t_b{j}"), "The test statistic", name=Sym("t"))
    w.shown.add(df)
    freedom = w.checked(equation(w.setting.df, w.df))
    w.work(Ref(f"p_b{j}"), text("The two-sided p-value, with {} degrees of freedom", freedom), name=Sym("p"))
    _decision(w, Ref(f"p_b{j}"), (what, " is not zero"))
    w.section("A confidence interval for {}", what)
    w.work(Ref("t_crit", (level,)), "The critical value", result=False)
    w.work(Ref(f"ci_b{j}", (level,)), text("With {}% confidence, {} lies in", plain(level), parameter))


def _coefficient_table(w: Working, known: list[int]) -> None:
    level = w.fit.problem.level
    w.section("The coefficients at a glance")
    _assumptions(w)
    rows = []
    for j in known:
        estimate, margin = b(j), Ref(f"margin_b{j}", (level,))
        cells = [
            estimate,
            *(Ref(f"{kind}_b{j}") for kind in ("se", "t", "p")),
            estimate - margin,
            estimate + margin,
        ]
        rows.append((named(w.model.terms[j - 1]) if j else "Intercept", *(_cell(w, cell) for cell in cells)))
    header = ("Term", "Estimate", Sym("se"), Sym("t"), Sym("p"), (plain(level), "% from"), "to")
    w.blocks.append(Table(header, tuple(rows)))
    if len(w.model.indices) > WORKED_TESTS:
        alpha = 1 - level / 100
        found = [named(w.model.terms[j - 1]) for j in known if j and w.value(Ref(f"p_b{j}")) < alpha]
        w.conclude(
            f"Each t is the estimate over its standard error, and tests whether that coefficient is zero, "
            f"given the others, on {w.df} degrees of freedom. At the {{}}% level this is rejected for {{}}.",
            *(plain(alpha * 100), listed(found) or "none of the terms"),
        )


def prediction(w: Working, point: tuple[Fraction, ...], intervals: bool) -> None:
    ref = w.fit.prediction(point)
    where = [
        equation(Name(name), plain(value)) for name, value in zip(w.model.predictors, point, strict=True)
    ]
    w.section("Prediction at {}", listed(where) if len(where) <= 2 else Group(tuple(map(plain, point))))
    if not w.fit.has(ref):
        w.conclude("It is undefined: {}.", w.why_undefined(ref))
        return
    on_scale = Ref("fitted_at", point)
    if not w.fit.has(Ref("line")):
        w.work(ref, "Every solution gives")
    elif isinstance(w.model.response, Name):
        w.work(ref, "Put the value into the equation", w.fit.quantity(ref).formulas[0])
    else:
        w.work(
            on_scale, "Put the value into the equation", w.fit.quantity(on_scale).formulas[0], result=False
        )
        w.work(ref, "Undo the transformation", w.fit.quantity(ref).formulas[0])
    for name, value in zip(w.model.predictors, point, strict=True) if w.rows and w.fit.sample else ():
        low, high = w.fit.sample.ranges[name]  # type: ignore[union-attr]
        if not low <= value <= high:
            w.say(
                "This is an extrapolation: in the data {} runs from {} to {}, and the fit may not hold outside.",
                *(named(Name(name)), plain(low), plain(high)),
            )
    level = w.fit.problem.level
    if intervals and w.fit.has(Ref("pi", (*point, level))):
        w.section("Intervals at {}", listed(where) if len(where) <= 2 else Group(tuple(map(plain, point))))
        w.shown.update((df, on_scale))
        w.work(Ref("t_crit", (level,)), "The critical value", result=False)
        for name, kind, words in (
            ("ci_mean", "mean", "confidence interval for the mean of"),
            ("pi", "new", "prediction interval for one new value of"),
        ):
            w.shown.discard(Ref(f"se_{kind}", point))
            w.work(
                Ref(f"se_{kind}", point),
                None,
                w.fit.quantity(Ref(f"se_{kind}", point)).formulas[0],
                result=False,
            )
            w.work(
                Ref(name, (*point, level)),
                text(f"The {{}}% {words} {{}}", plain(level), named(w.model.response)),
            )
