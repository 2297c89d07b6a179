"""A least squares problem as ordinary sympy objects, each worked out when it is first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from exactfit.algebra.kernel.meaning import Sympy, related, symbol
from exactfit.algebra.kernel.proof import Line, Proof
from exactfit.algebra.kernel.words import DET
from exactfit.algebra.tree import Apply, Expr, Matrix, Mul, Num, Sym

# sympy's solution in moment symbols has about k! terms for k unknowns.
MOST_SOLVED = 4


@dataclass(frozen=True)
class Criterion:
    """`estimates` follow the arguments of the `function` that they minimise.

    A problem that is not solved in moment symbols has a checked line in `posed`: the solution for
    a vector of estimates, or a system with more than MOST_SOLVED unknowns.
    """

    proof: Proof
    function: Apply
    estimates: tuple[Sym, ...]
    posed: Line | None = None

    @cached_property
    def objective(self) -> Sympy:
        return self.proof.meaning(self.function)

    @cached_property
    def _symbols(self) -> Mapping[Sympy, Sympy]:
        """Each parameter, with its estimate."""
        hats = (symbol(self.proof.scope, estimate) for estimate in self.estimates)
        return dict(zip(map(self.proof.meaning, self.function.arguments), hats, strict=True))

    @cached_property
    def normal_equations(self) -> tuple[Sympy, ...]:
        slopes = (self.objective.diff(parameter).xreplace(self._symbols) for parameter in self._symbols)
        return tuple(related(slope, "=", self.proof.meaning(Num(0))) for slope in slopes)

    @cached_property
    def solution(self) -> dict[Sympy, Sympy]:
        return dict(zip(self._symbols.values(), map(self.proof.meaning, self._formulas()), strict=True))

    def _formulas(self) -> list[Expr]:
        match self.posed and self.posed.math.parts:
            case (Sym(), formula):
                return [formula]
            case (Mul((Matrix(rows), _)), Matrix(sides)) if len(rows) > MOST_SOLVED:  # Cramer's rule
                pairs = list(zip(rows, sides, strict=True))
                return [
                    DET(Matrix(tuple(row[:k] + side + row[k + 1 :] for row, side in pairs)))
                    / DET(Matrix(rows))
                    for k in range(len(rows))
                ]
        return self.proof.calculus.solved(self.function)
