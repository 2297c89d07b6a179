"""A piece of working as lines that a reader can redo from the numbers shown."""

from collections.abc import Sequence
from fractions import Fraction

from exactfit.algebra.evaluate import evaluate
from exactfit.algebra.tree import (
    Add,
    Apply,
    Chain,
    Expr,
    Gap,
    Mul,
    Neg,
    Ref,
    Sum,
    equation,
    expr,
    rewrite,
    substitute,
    total,
)
from exactfit.algebra.values import exact, handy, is_handy, short_decimal
from exactfit.checking.findings import Line
from exactfit.checking.printed import Printed
from exactfit.checking.working import Book, Work
from exactfit.document import Text
from exactfit.exact.real import Number
from exactfit.exact.rounding import round_digits
from exactfit.fitting.fit import Fit
from exactfit.fitting.quantities import family

# A longer sum over the rows is shown by its first terms and its last.
MAX_SUMMANDS = 8


def symbols(tree: Expr, fit: Fit) -> Expr:
    rows = fit.setting.row_symbols()

    def symbol(node: Expr) -> Expr | None:
        return rows.get(node) or symbols(fit.quantity(node).symbol, fit) if isinstance(node, Ref) else None

    return rewrite(tree, symbol)


def called(target: Expr, fit: Fit) -> Text:
    """A quantity in a sentence: a coefficient by its name, and anything else by its symbol."""
    if isinstance(target, Ref) and target.name in ("prefactor", "base", *["b0", "b1"] * fit.model.is_line):
        return f"the {fit.quantity(target).label}"
    if isinstance(target, Ref) and target.name.startswith(("margin_", "t_crit")):
        return "the margin" if target.name != "t_crit" else "t"
    return symbols(target, fit)


def joined(items: Sequence[Text]) -> Text:
    joints = [", "] * (len(items) - 2) + [" and ", ""]
    return tuple(zip(items, joints[-len(items) :], strict=True))


def sources(work: Work, fit: Fit) -> Text:
    """What was rounded on the way: "the coefficients at 2 places and t from a table"."""
    by_how: dict[str, list[Expr]] = {}
    for step in work.steps.values():
        if step.how and not step.blame:
            by_how.setdefault(step.how, []).extend([] if step.rows else [step.target])
    phrases = []
    for how, targets in by_how.items():
        coefficients = [t for t in targets if isinstance(t, Ref) and family(t.name)[0] == "#"]
        together = len(coefficients) == len(fit.model.indices) > 1
        names = [called(target, fit) for target in targets if not (together and target in coefficients)]
        names = ["the coefficients", *names] if together else names
        phrases.append((joined(names), " ", how) if names else how)
    return joined(phrases) if phrases else ""


def _number(value: Number, digits: int | None) -> Expr:
    """A value that was carried in full: exactly if that is short or `digits` is None."""
    if is_handy(value) and (digits is None or isinstance(value, Fraction)):
        return handy(value)
    if digits is None:
        return exact(value) or expr(round_digits(value, 40))
    return expr(short_decimal(value, digits) or round_digits(value, digits))


def _signed(node: Expr) -> Expr | None:
    """6.86 − 1.14 × 3 for 6.86 + (−1.14)(3)."""
    if not isinstance(node, Add):
        return None
    terms, signs = [rewrite(term, _signed) for term in node.terms], list(node.signs)
    for k, term in enumerate(terms):
        first, *rest = term.factors if isinstance(term, Mul) else (term,)
        if k and signs[k] > 0 and isinstance(first, Neg):
            terms[k], signs[k] = Mul((first.operand, *rest)) if rest else first.operand, -1
    return Add(tuple(terms), tuple(signs))


def _line(book: Book, step: Work, numbers: dict[Expr, Expr], result: Expr) -> tuple[Line, Number]:
    assert step.formula is not None
    filled = substitute(step.formula, numbers)
    if isinstance(step.formula, Sum):
        entries = ({name: _number(entry, 40) for name, entry in row.items()} for row in step.rows)
        filled = total(substitute(step.formula.body, numbers | row) for row in entries)
    value = book.run(step.target, filled, {})
    if isinstance(filled, Add) and isinstance(step.formula, Sum) and len(filled.terms) > MAX_SUMMANDS:
        filled = total([*filled.terms[:3], Gap("⋯"), filled.terms[-1]])
    if isinstance(filled, Apply) and isinstance(step.formula, Apply):
        named = (
            equation(symbols(a, book.fit), v) if isinstance(a, Ref) else v
            for a, v in zip(step.formula.arguments, filled.arguments, strict=True)
        )
        filled = Apply(filled.head, tuple(named))
    chain = Chain((rewrite(filled, _signed), result), ("=" if value == evaluate(result) else "≈",))
    chain = chain if filled != result else Chain((result,), ())
    symbol = symbols(step.target, book.fit) if isinstance(step.target, Ref) else None
    return Line(symbol, symbols(step.formula, book.fit), chain), value


def lines(work: Work, printed: Printed, book: Book, cut: bool = False) -> tuple[Line, ...]:
    """Values that were carried in full are shown to as many digits as the last line needs."""
    for digits in (*(max(printed.digits, 3) + extra for extra in (1, 2, 3, 4, 6, 9, 14, 22)), None):
        numbers: dict[Expr, Expr] = {}
        found, true = [], True
        for step in work.steps.values():
            shown = printed.tree if step is work else step.written or _number(step.value, digits)
            if step.formula is not None and not isinstance(step.formula, Ref):
                line, value = _line(book, step, numbers, shown)
                if step is work and cut:
                    longer = _number(value, printed.digits + 2)
                    line = Line(
                        line.symbol,
                        line.formula,
                        Chain((line.numbers.parts[0], longer), ("=" if value == evaluate(longer) else "≈",)),
                    )
                elif step is not work and step.written is None and not Printed(shown).gives(value):
                    shown = _number(value, digits)
                    line, _ = _line(book, step, numbers, shown)
                found.append(line)
                true &= printed.cuts(value) if step is work and cut else Printed(shown).gives(value)
            numbers[step.target] = shown
        if true:
            break
    return tuple(found)
