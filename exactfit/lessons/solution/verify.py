"""The check that every line of a worked solution passes before it is shown."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import pairwise

from exactfit.algebra.evaluate import evaluate
from exactfit.algebra.tree import Chain, Expr, Group, Matrix, Num, PlusMinus
from exactfit.algebra.values import unsigned
from exactfit.exact.real import Number, agree, sign
from exactfit.exact.rounding import places_of, round_places

Leaf = Callable[[Expr], Number]

_ORDERS = {"<": {-1}, "≤": {-1, 0}, ">": {1}, "≥": {0, 1}, "≠": {-1, 1}}


class FalseStep(AssertionError):
    """A lesson tried to show something untrue: a fault in exactfit, never in the input."""


def entries(tree: Expr) -> Sequence[Expr]:
    """The numbers that make up an interval or a matrix, or else the tree itself."""
    match tree:
        case PlusMinus(centre, margin):
            return centre - margin, centre + margin
        case Group(items):
            return items
        case Matrix(rows):
            return [entry for row in rows for entry in row]
    return (tree,)


def rounds_to(tree: Expr, rounded: Expr, leaf: Leaf) -> bool:
    for entry, shown in zip(entries(tree), entries(rounded), strict=True):
        numeral = unsigned(shown)
        if not isinstance(numeral, Num):
            return False
        size = Decimal(numeral.value)
        if round_places(evaluate(entry, leaf), places_of(size)) != (
            size if shown is numeral else size.copy_negate()
        ):
            return False
    return True


def verify(line: Chain, leaf: Leaf) -> None:
    """`=` and `<` hold exactly. Where there is a `≈`, every part rounds to the last."""
    for (left, right), relation in zip(pairwise(line.parts), line.relations, strict=True):
        if relation == "≈":
            holds = rounds_to(left, line.parts[-1], leaf)
        else:
            pairs = [
                (evaluate(a, leaf), evaluate(b, leaf))
                for a, b in zip(entries(left), entries(right), strict=True)
            ]
            holds = all(
                agree(a, b) if relation == "=" else sign(a - b) in _ORDERS[relation] for a, b in pairs
            )
        if not holds:
            raise FalseStep(f"{left} {relation} {right}")
