"""The fitted equation, and the closing summary."""

from exactfit.algebra.invert import invert
from exactfit.algebra.tree import Chain, Expr, Name, Ref, Sym, equation, relation, substitute
from exactfit.algebra.values import alike, digit_count, exact, is_handy
from exactfit.document import Step, Text
from exactfit.errors import Undefined
from exactfit.exact.real import sign
from exactfit.fitting.fit import Equation
from exactfit.fitting.quantities.base import b, n
from exactfit.fitting.quantities.descriptive import syy
from exactfit.fitting.quantities.regression import is_power_law
from exactfit.lessons.equations import default_extra, digits_to_trace, equation_forms, hatted, rounded_number
from exactfit.lessons.prose import listed, sentence, text
from exactfit.lessons.solution.matrices import vector
from exactfit.lessons.solution.page import BLANK
from exactfit.lessons.solution.working import Working

# An unwieldy coefficient is given exactly once, if it has at most this many digits.
EXACT_DIGITS = 60
LINE, PREFACTOR, BASE = map(Ref, ("line", "prefactor", "base"))


def show_equation(w: Working, ref: Ref, reason: Text) -> None:
    found = w.fit.value(ref)
    assert isinstance(found, Equation)
    if w.blank:
        w.add(Step(equation(hatted(found.left), BLANK), reason))
        return
    first, *rest = equation_forms(found, w.fit.precision, default_extra(w.fit) if ref == LINE else 0)
    w.add(Step(first.then("≈", rest[0].parts[1]) if rest else first, reason, result=True))


def exact_once(w: Working, j: int) -> Expr | None:
    """The exact form of a coefficient that is elsewhere shown as a decimal."""
    value = w.value(b(j))
    form = None if is_handy(value) or len(w.model.indices) > 8 else exact(value)
    return form if form and digit_count(value) <= EXACT_DIGITS else None


def _solution(w: Working) -> None:
    if not w.setting.is_bare_system:
        show_equation(w, LINE, "The least squares line" if w.model.is_line else "The fitted equation")
        return
    values = [w.value(b(j)) for j in w.model.indices]
    line = Chain((Sym("x", accent="hat", bold=True),), ())
    if w.blank or all(map(is_handy, values)):
        line = line.then("=", vector([BLANK] * len(values) if w.blank else alike(values)))
    else:
        line = line.then("≈", vector(rounded_number(value, w.fit.precision) for value in values))
    w.add(Step(line, "The least squares solution", result=not w.blank))


def fitted_equation(w: Working, with_exact: bool) -> None:
    if not w.fit.has(LINE):
        for j in w.model.indices:
            if not w.fit.has(b(j)):
                w.say(f"The {w.fit.quantity(b(j)).label} is undefined: {{}}.", w.why_undefined(b(j)))
        return
    _solution(w)
    unwieldy = [w.checked(equation(b(j), form)) for j in w.model.indices if (form := exact_once(w, j))]
    if unwieldy and with_exact:
        w.conclude("Exactly, {}.", listed(unwieldy))
    if default_extra(w.fit):
        w.conclude("The equation carries extra digits, because its terms nearly cancel on these data.")
    elif digits_to_trace(w.fit):
        w.conclude("At this precision the rounded equation strays from the fit; predict from more digits.")
    if w.model.is_line and w.fit.has(n) and w.value(n) == 2:
        w.conclude("A line passes through any two points, so the perfect fit is no evidence of a relation.")
    elif w.model.is_line and w.fit.has(syy) and sign(w.value(syy)) == 0:
        w.conclude("Every y is the same, so the line is horizontal and passes through every point.")
    if step := _untransformed(w):
        w.section("Back to the original scale")
        for k, ref in enumerate(_factors(w)):
            w.work(ref, "" if k else "Undo the logarithm")
        w.add(step)


def summary(w: Working) -> None:
    """The answers once more, at the end, where a reader looks for them."""
    if w.blank or not w.fit.has(LINE):
        return
    w.section("Answer")
    _solution(w)
    if step := _untransformed(w):
        w.add(step)
    for ref in (Ref("r"), Ref("r2"), *map(w.fit.prediction, w.fit.problem.predict)):
        if ref in w.shown:
            w.compute(ref, reason=text(sentence(w.fit.quantity(ref).label)))


def _factors(w: Working) -> tuple[Ref, ...]:
    """The two constants of y = A·xᵇ or of y = A·Bˣ, for a line in logarithms."""
    if not (w.model.is_line and w.fit.has(PREFACTOR) and w.fit.has(BASE)):
        return ()
    return PREFACTOR, b(1) if is_power_law(w.model) else BASE


def _untransformed(w: Working) -> Step | None:
    """The fitted equation solved for the original y, if the response was transformed."""
    if not w.setting.transformed:
        return None
    y, extra, found = Name(w.model.columns[-1], "hat"), default_extra(w.fit), w.fit.value(LINE)
    assert isinstance(found, Equation)
    if factors := _factors(w):
        power = is_power_law(w.model)
        form = PREFACTOR * (Name(w.model.predictors[0]) ** b(1) if power else BASE ** w.model.terms[0])
        numbers = {ref: rounded_number(w.value(ref), w.fit.precision, extra) for ref in factors}
        line = equation(y, substitute(form, {ref: w.symbols(ref) for ref in factors}))
        line = line.then("≈", BLANK if w.blank else substitute(form, numbers))
        return Step(line, "A power law" if power else "An exponential curve", result=not w.blank)
    on_scale = equation_forms(found, w.fit.precision, extra)[-1]
    try:
        undone = invert(w.model.response, on_scale.parts[1])
    except Undefined:
        return None
    line = relation(y, on_scale.relations[0], BLANK if w.blank else undone)
    return Step(line, "On the original scale", result=not w.blank)
