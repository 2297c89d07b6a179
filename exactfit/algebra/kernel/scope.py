"""What each name stands for, and so the normal form of a tree.

Definitions are unfolded, and each Σ is expanded by linearity into moments: n, Σx, Σxy and so on.
These are atoms, so an identity between normal forms holds for every n and all data.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from operator import mul

from exactfit.algebra.kernel.field import Field, Ratio, Rejected
from exactfit.algebra.kernel.values import Letter, Rows, Shape, Term, Value, Word, collected, scalar
from exactfit.algebra.kernel.words import COV, EXPECTATION, IDENTITY, VAR, ZERO, E, n
from exactfit.algebra.printing import unicode
from exactfit.algebra.tree import (
    Add,
    Apply,
    Call,
    Div,
    Expr,
    Group,
    Mul,
    Neg,
    Num,
    Pow,
    Sum,
    Transpose,
    substitute,
    walk,
)


class Scope:
    """An atom of its field is a free name, or the `Rows` of a moment."""

    def __init__(self, room: int) -> None:
        self.field = Field(room)
        self.free: dict[Expr, Value] = {}
        self.definitions: dict[Expr, Expr] = {}
        self.functions: dict[Expr, Apply] = {}  # each head, as it was defined
        self.rows: list[Expr] = []
        self.fixed: set[Expr] = {n}  # the names that are known not to be random
        self.error: tuple[int, Expr] | None = None  # its row variable, and its variance
        self.invertible: set[Word] = set()
        self.positive_rows: set[Expr] = set()
        self._one = self.field.number(1)
        self._values: dict[Expr, Value] = {ZERO: Value({}), IDENTITY: Value({Term(): self._one}, ("n", "n"))}
        self.add_scalar(n)
        self.field.declare_positive(self.field.atom(n))

    def add_scalar(self, name: Expr) -> None:
        self.free[name] = self._bind(name, scalar(self.field.atom(name)))

    def add_row(self, name: Expr) -> None:
        self.free[name] = self._bind(name, Value({Term(rows=(len(self.rows),)): self._one}))
        self.rows.append(name)

    def add_matrix(self, name: Expr, shape: Shape) -> None:
        self.free[name] = self._bind(name, Value({Term(word=(Letter(len(self.free)),)): self._one}, shape))

    def define(self, name: Expr, body: Expr) -> None:
        """A name such as SS(α, β), whose arguments are free, is a function of them."""
        self._bind(name, self.value(body))
        self.definitions[name] = body
        if isinstance(name, Apply) and all(argument in self.free for argument in name.arguments):
            self.functions[name.head] = name

    def _bind(self, name: Expr, value: Value) -> Value:
        taken = (*self.functions, EXPECTATION, VAR, COV)
        if name in self._values or (isinstance(name, Apply) and name.head in taken):
            raise Rejected(f"{unicode(name)} has a meaning already")
        self._values[name] = value
        return value

    def unfolded(self, tree: Expr) -> Expr | None:
        """What a defined name, or a function at some arguments, is short for."""
        match tree:
            case Apply(head, (a,)) if head == VAR:
                return COV(a, a)
            case Apply(head, (a, b)) if head == COV:
                return E(Mul((a - E(a), b - E(b))))
            case Apply(head, arguments) if head in self.functions:
                name = self.functions[head]
                return substitute(self.definitions[name], dict(zip(name.arguments, arguments, strict=True)))
        return self.definitions.get(tree)

    def reach(self, tree: Expr) -> set[Expr]:
        """Every node of a tree, and of the definitions behind it."""
        found = set(walk(tree))
        return found.union(*(self.reach(body) for node in found if (body := self.unfolded(node))))

    def value(self, tree: Expr) -> Value:
        if (found := self._values.get(tree)) is None:
            found = self._values[tree] = self._worked(tree)
        return found

    def _worked(self, tree: Expr) -> Value:
        match tree:
            case Num(number):
                return scalar(self.field.number(Fraction(number)))
            case Group((inner,)):
                return self.value(inner)
            case Neg(inner):
                return -self.value(inner)
            case Add(terms, signs):
                values = zip(map(self.value, terms), signs, strict=True)
                return sum((value if sign > 0 else -value for value, sign in values), Value({}))
            case Mul(factors):
                return reduce(mul, map(self.value, factors))
            case Div(top, bottom):
                return self.value(top) * scalar(self.field.reciprocal(self.ratio(bottom)))
            case Pow(base, Num(int(power))) if power:
                return reduce(mul, [self.value(base)] * power)
            case Pow(base, Neg(Num(1))) if self.word(base) in self.invertible:
                inverse = Term(word=(Letter(inverts=self.word(base)),))
                return Value({inverse: self._one}, self.value(base).shape)
            case Call("sqrt", radicand):
                return scalar(self.field.root(self.ratio(radicand)))
            case Transpose(inner):
                return self.value(inner).transposed()
            case Sum(body) if not self.value(body).shape:
                return collected(self._summed(self.value(body)))
            case Apply(head, (variable,)) if head == EXPECTATION and not self.value(variable).shape:
                return collected(self._expected(self.value(variable)))
        if (meant := self.unfolded(tree)) is None:
            raise Rejected(f"{unicode(tree)} has no meaning here")
        return self.value(meant)

    def ratio(self, tree: Expr) -> Ratio:
        if (found := self.value(tree).ratio) is None:
            raise Rejected(
                f"{unicode(tree)} is not a number that differs from zero and is the same at every row"
            )
        return found

    def word(self, tree: Expr) -> Word:
        """The letters of a plain product of matrices that is square."""
        value = self.value(tree)
        match list(value.terms.items()), value.shape:
            case [(Term((), (), word), ratio)], (down, across) if ratio == self._one and down == across:
                return word
        raise Rejected(f"{unicode(tree)} is not a square product of matrices")

    def _moment(self, rows: Rows) -> Ratio:
        return self.field.atom(rows or n)

    def _summed(self, value: Value) -> Iterator[tuple[Term, Ratio]]:
        for term, ratio in value.terms.items():
            if self.error and self.error[0] in term.rows:
                yield Term(noise=tuple(sorted((*term.noise, term.rows)))), ratio
            else:
                yield Term(noise=term.noise), ratio * self._moment(term.rows)

    def _expected(self, value: Value) -> Iterator[tuple[Term, Ratio]]:
        """Linear over the fixed names, with E[εᵢ] = 0, E[εᵢ²] = σ², and E[εᵢεⱼ] = 0 for i ≠ j."""
        if self.error is None:
            raise Rejected("nothing is known about the errors")
        error, variance = self.error
        for term, ratio in value.terms.items():
            every = sum(term.noise, term.rows)
            own = tuple(k for k in term.rows if k != error)
            summed = tuple(sorted(k for rows in term.noise for k in rows if k != error))
            for atom in (own, summed, *self.field.atoms(ratio)):
                names = [self.rows[k] for k in atom] if isinstance(atom, tuple) else [atom]
                if not self.fixed.issuperset(names):
                    raise Rejected("an expectation holds something that is not known to be fixed")
            match every.count(error):
                case 0:
                    yield term, ratio
                case 1:
                    pass
                case 2 if error in term.rows:  # of each sum, only row i is left
                    yield Term(tuple(sorted(own + summed))), ratio * self.ratio(variance)
                case 2:  # of a double sum, only i = j is left
                    yield Term(own), ratio * self.ratio(variance) * self._moment(summed)
                case _:
                    raise Rejected("nothing is known about higher moments of the errors")

    def vanishes(self, value: Value) -> bool:
        return all(map(self.field.vanishes, value.terms.values()))

    def above_zero(self, tree: Expr, strictly: bool) -> bool:
        """Whether its form shows it: sums, products and quotients of squares and declared positives."""
        value = self.value(tree)
        if tree in self.positive_rows or (value.ratio and self.field.is_positive(value.ratio)):
            return True
        match tree:
            case _ if not value.is_number:
                return False
            case Num(0) | Pow(_, Num(2)):
                return not strictly
            case Mul((Transpose(left), right)) if left == right:
                return not strictly
            case Group(parts) | Mul(parts):
                return all(self.above_zero(part, strictly) for part in parts)
            case Add(parts, signs):
                return min(signs) > 0 and all(self.above_zero(part, strictly) for part in parts)
            case Div(top, bottom):
                return self.above_zero(top, strictly) and self.above_zero(bottom, strictly=True)
            case Sum(inner):
                return self.above_zero(inner, strictly)
        return tree in self.definitions and self.above_zero(self.definitions[tree], strictly)
