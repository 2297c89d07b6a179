"""The rules by which a line is accepted. The author gives a certificate, and the proof verifies it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from exactfit.algebra.kernel.calculus import Calculus
from exactfit.algebra.kernel.field import Rejected
from exactfit.algebra.kernel.meaning import Sympy, exporter
from exactfit.algebra.kernel.scope import Scope
from exactfit.algebra.kernel.values import Shape, Value
from exactfit.algebra.kernel.words import COV, DET, VAR, E, i, j
from exactfit.algebra.printing import unicode
from exactfit.algebra.tree import (
    Apply,
    Call,
    Chain,
    Derivative,
    Expr,
    Like,
    Matrix,
    Mul,
    Num,
    Pow,
    Sym,
    equation,
    expr,
    relation,
    substitute,
    total,
)

Kind: TypeAlias = Literal["definition", "assumption", "checked"]
Multipliers: TypeAlias = Mapping["Line", Like]


@dataclass(frozen=True, eq=False)
class Line:
    """It holds wherever the lines that it `cites` and the inequalities in `hypotheses` do."""

    math: Chain
    kind: Kind
    cites: tuple["Line", ...] = field(repr=False)
    hypotheses: tuple["Line", ...] = field(repr=False)
    _meaning: Callable[[Expr], Sympy] = field(repr=False)

    def to_sympy(self) -> Sympy:
        """A relation, or an And of relations, with every definition unfolded."""
        return self._meaning(self.math)


class Proof:
    """Each method that returns a line raises Rejected unless the line is right."""

    def __init__(self, room: int = 96) -> None:
        self.scope = Scope(room)
        self.calculus = Calculus(self.scope)
        self.meaning = exporter(self.scope)
        self.lines: list[Line] = []
        self._hypotheses: tuple[Line, ...] = ()

    def scalars(self, *names: Expr, fixed: bool = False) -> None:
        """Names for any real numbers. Only those that are `fixed` pass through an expectation."""
        for name in names:
            self.scope.add_scalar(name)
        self.scope.fixed.update(names if fixed else ())

    def rows(self, *names: Expr, fixed: bool = False) -> None:
        """Names with a value at each row. A whole tree such as ln xᵢ may be one; it is not looked into."""
        for name in names:
            self.scope.add_row(name)
        self.scope.fixed.update(names if fixed else ())

    def matrices(self, shapes: Mapping[Expr, Shape]) -> None:
        for name, shape in shapes.items():
            self.scope.add_matrix(name, shape)

    def define(self, name: Expr, body: Expr) -> Line:
        self.scope.define(name, body)
        return self._made(equation(name, body), "definition")

    def assume(self, claim: Chain) -> Line:
        """An equation, which serves only where it is cited; or a > b or det A ≠ 0, from here on."""
        match claim.parts, claim.relations:
            case (left, right), ("=",):
                self._value(left - right)
                return self._made(claim, "assumption")
            case (left, Num(0)), (">",) if left in self.scope.rows:
                self.scope.positive_rows.add(left)
            case (left, right), (">",):
                self.scope.field.declare_positive(self.scope.ratio(left - right))
            case (Apply(head, (matrix,)), Num(0)), ("≠",) if head == DET:
                self.scope.invertible.add(self.scope.word(matrix))
            case _:
                raise Rejected(f"{unicode(claim)} cannot be assumed")
        line = self._made(claim, "assumption")
        self._hypotheses += (line,)
        return line

    def errors(self, error: Sym, deviation: Sym) -> tuple[Line, Line, Line]:
        """Assume errors with mean zero, one variance and no correlation. Expectations rest on these."""
        if self.scope.error:
            raise Rejected("the errors are declared already")
        self.scalars(deviation, fixed=True)
        self.rows(error[i])
        self.scope.error = (self.scope.rows.index(error[i]), deviation**2)
        mean = self._made(equation(E(error[i]), 0), "assumption")
        spread = self._made(equation(VAR(error[i]), deviation**2), "assumption")
        apart = self._made(equation(COV(error[i], error[j]), 0), "assumption")
        self._hypotheses += (mean, spread, apart)
        return mean, spread, apart

    def check(self, claim: Chain, by: Multipliers | None = None, slack: Sequence[Expr] = ()) -> Line:
        """Each link is an identity, or its two sides differ by the combination `by` of earlier lines.

        In an inequality the greater side exceeds the other by one of the `slack` as well, or by
        itself where the other is 0, and the form of that excess shows its sign.
        """
        links = zip(claim.parts, claim.relations, claim.parts[1:], strict=False)
        unproved = [link for link in links if not self._holds(*link, Value({}), slack)]
        if by and not unproved:
            raise Rejected("the line holds without the lines that it cites, so it solves nothing")
        cited = sum(
            (self._value(expr(k)) * self._difference(line) for line, k in (by or {}).items()), Value({})
        )
        for link in unproved:
            if not self._holds(*link, cited, slack):
                raise Rejected(f"{unicode(relation(*link))} does not follow")
        if (
            not by
            and claim == relation(claim.parts[0], ">", 0)
            and (size := self._value(claim.parts[0]).ratio)
        ):
            self.scope.field.declare_positive(size)  # from here on it may divide
        return self._made(claim, "checked", tuple(by or ()))

    def _holds(self, left: Expr, kind: str, right: Expr, cited: Value, slack: Sequence[Expr]) -> bool:
        match left, kind, right:  # sides that cannot be negative are compared by their squares
            case Call("abs", inner), "=", Call("sqrt", radicand):
                left, right = Pow(inner, Num(2)), radicand
            case Call("abs", inner), "≤", Num():
                left, right = Pow(inner, Num(2)), right**2
        rest = self._value(left) - self._value(right) - cited
        if kind == "=":
            return self.scope.vanishes(rest)
        if kind not in ("<", "≤", ">", "≥") or not rest.is_number:
            return False
        greater, excess = (left, rest) if kind in ">≥" else (right, -rest)
        return any(
            self.scope.above_zero(gap, strictly=kind in "<>")
            and self.scope.vanishes(excess - self._value(gap))
            for gap in (*slack, self.calculus.differentiated(greater))
        )

    def stationary(self, claim: Chain, derivative: Line, at: Mapping[Expr, Expr]) -> Line:
        """The condition on the estimates: the claim is that this derivative is zero `at` them."""
        slope = self._own(derivative).math.parts[0]
        if not isinstance(slope, Derivative) or len(slope.variables) > 1 or claim.relations != ("=",):
            raise Rejected("a minimum says only that a first derivative is zero")
        self.calculus.hold_fixed(slope.body, at)
        there = self._value(substitute(self.calculus.differentiated(slope), at))
        if self.scope.vanishes(there):
            raise Rejected("the derivative vanishes by definition, so it says nothing of the estimates")
        if not self.scope.vanishes(self._value(claim.parts[0]) - self._value(claim.parts[1]) - there):
            raise Rejected(f"{unicode(claim)} is not the derivative at the estimates")
        return self._made(claim, "checked", (derivative,))

    def system(self, claim: Chain, lines: Sequence[Line]) -> Line:
        """A matrix times a column equals a column, where each row is one of the `lines`."""
        match claim:
            case Chain((Mul((Matrix(rows), Matrix(column))), Matrix(sides)), ("=",)) if {
                *map(len, column + sides)
            } == {1} and {*map(len, (*rows, rows, column, sides))} == {len(lines)}:
                for row, (side,), line in zip(rows, sides, lines, strict=True):
                    left = total(Mul((entry, *unknown)) for entry, unknown in zip(row, column, strict=True))
                    if not self.scope.vanishes(self.scope.value(left - side) - self._difference(line)):
                        raise Rejected(f"{unicode(left)} is not from the equation that it cites")
                return self._made(claim, "checked", tuple(lines))
        raise Rejected(f"{unicode(claim)} is not a square system")

    def confirm(self, objective: Apply, closed_forms: Sequence[Line]) -> None:
        """Each line runs from an estimate to its formula, in the order of the objective's arguments.

        The formulas, put into one another, must be what sympy finds from the objective alone.
        """
        formulas = {self._own(line).math.parts[0]: line.math.parts[-1] for line in closed_forms}
        for formula, found in zip(formulas.values(), self.calculus.solved(objective), strict=True):
            if not self.scope.vanishes(self._value(substitute(formula, formulas)) - self._value(found)):
                raise Rejected(f"{unicode(formula)} is not the solution that sympy finds")

    def _value(self, tree: Expr) -> Value:
        return self.scope.value(self.calculus.differentiated(tree))

    def _own(self, line: Line) -> Line:
        if line not in self.lines:
            raise Rejected("a cited line is not of this proof")
        return line

    def _difference(self, line: Line) -> Value:
        if set(self._own(line).math.relations) != {"="}:
            raise Rejected("only an equation can be cited")
        return self._value(line.math.parts[0]) - self._value(line.math.parts[-1])

    def _made(self, claim: Chain, kind: Kind, cites: tuple[Line, ...] = ()) -> Line:
        self.lines.append(Line(claim, kind, cites, self._hypotheses, self.meaning))
        return self.lines[-1]
