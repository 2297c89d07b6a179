"""The fitted equation, and the closing summary."""

from exactfit.algebra.invert import invert
from exactfit.algebra.tree import Call, Name, Ref, equation, relation, substitute
from exactfit.algebra.values import digit_count, exact, is_handy
from exactfit.document import Step, Text
from exactfit.errors import Undefined
from exactfit.fitting.fit import Equation
from exactfit.fitting.quantities.base import b
from exactfit.lessons.equations import default_extra, digits_to_trace, equation_forms, hatted, rounded_number
from exactfit.lessons.solution.working import BLANK, Working

# An unwieldy coefficient is given exactly once, if it has at most this many digits.
EXACT_DIGITS = 60
LINE = Ref("line")


def show_equation(w: Working, ref: Ref, reason: Text, boxed: bool = True) -> None:
    found = w.fit.value(ref)
    assert isinstance(found, Equation)
    if w.blank:
        w.add(Step(equation(hatted(found.left), BLANK), reason))
        return
    first, *rest = equation_forms(found, w.fit.precision, default_extra(w.fit) if ref == LINE else 0)
    line = first.then(rest[0].relations[0], rest[0].parts[1]) if rest else first
    w.add(Step(line, reason, result=boxed))


def fitted_equation(w: Working) -> None:
    if not w.fit.has(LINE):
        for j in w.model.indices:
            try:
                w.fit.value(b(j))
            except Undefined as reason:
                w.say(f"The {w.fit.quantity(b(j)).label} is undefined: {{}}.", str(reason))
        return
    show_equation(w, LINE, "The least squares line" if w.model.is_line else "The fitted equation")
    values = {j: w.value(b(j)) for j in w.model.indices}
    unwieldy = {
        j: form
        for j, v in values.items()
        if not is_handy(v) and (form := exact(v)) and digit_count(v) <= EXACT_DIGITS
    }
    if unwieldy and len(values) <= 8 and not w.blank:
        w.section("The exact coefficients")
        for j, form in unwieldy.items():
            w.add(Step(w.checked(equation(b(j), form))))
    if digits_to_trace(w.fit) and not w.blank:
        if default_extra(w.fit):
            w.say("The equation carries extra digits, because its terms nearly cancel on these data.")
        else:
            w.say("At this precision the rounded equation strays from the fit; predict from more digits.")
    if w.fit.sample and w.model.is_line and w.fit.sample.moments.rows == 2:
        w.conclude("A line passes through any two points, so the perfect fit is no evidence of a relation.")
    elif w.model.is_line and w.fit.has(Ref("syy")) and w.value(Ref("syy")) == 0:
        w.conclude("Every y is the same, so the line is horizontal and passes through every point.")
    _original_scale(w)


def _original_scale(w: Working) -> None:
    response, prefactor, base = w.model.response, Ref("prefactor"), Ref("base")
    if isinstance(response, Name):
        return
    y, found = Name(w.model.columns[-1], "hat"), w.fit.value(LINE)
    assert isinstance(found, Equation)
    right = equation_forms(found, w.fit.precision, default_extra(w.fit))[-1]
    try:
        undone = invert(response, right.parts[1])
    except Undefined:
        return
    w.section("Back to the original scale")
    if w.model.is_line and w.fit.has(prefactor):
        (x,) = w.model.terms
        power = isinstance(x, Call) and isinstance(response, Call) and x.function == response.function
        w.work(prefactor, "Undo the logarithm")
        if not power:
            w.work(base, "")
        form = prefactor * (x.argument ** b(1) if isinstance(x, Call) and power else base**x)
        numbers = {
            ref: rounded_number(w.value(ref), w.fit.precision) for ref in (prefactor, b(1) if power else base)
        }
        symbols = {ref: w.symbols(ref) for ref in numbers}
        line = equation(y, substitute(form, symbols)).then(
            "≈", BLANK if w.blank else substitute(form, numbers)
        )
        w.add(Step(line, "A power law" if power else "An exponential curve", result=not w.blank))
    else:
        w.add(
            Step(
                relation(y, right.relations[0], BLANK if w.blank else undone),
                "Undo the transformation",
                result=not w.blank,
            )
        )
