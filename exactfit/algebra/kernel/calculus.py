"""What sympy finds for the checker: derivatives, and the solution of the normal equations."""

from collections.abc import Iterable

import sympy

from exactfit.algebra.kernel.field import Polynomial, Rejected
from exactfit.algebra.kernel.meaning import INDEX, Sympy, matrix_symbol, translator, tree_of
from exactfit.algebra.kernel.scope import Scope
from exactfit.algebra.kernel.values import Rows
from exactfit.algebra.printing import unicode
from exactfit.algebra.tree import Apply, Derivative, Expr, Mul, Sum, rewrite, walk


class Calculus:
    """sympy sees each name as a numbered symbol, so that no two names can be confused."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._names: dict[Sympy, Expr] = {}
        self._meaning = translator(self._stand_in)
        self._derivatives: dict[Derivative, Expr] = {}

    def _is_function(self, tree: Expr) -> bool:
        return isinstance(tree, Apply) and tree.head in self._scope.functions

    def _stand_in(self, tree: Expr) -> Sympy | None:
        if self._is_function(tree):
            return self._meaning(self._scope.unfolded(tree) or tree)
        if tree not in self._scope.free and tree not in self._scope.definitions:
            return None
        value, label = self._scope.value(tree), f"v{len(self._names)}"
        if value.shape:
            found = matrix_symbol(label, value.shape)
        elif any(term.rows for term in value.terms):
            found = sympy.IndexedBase(label)[INDEX]
        else:
            found = sympy.Symbol(label)
        self._names[found] = tree
        return found

    def hold_fixed(self, tree: Expr, variables: Iterable[Expr]) -> None:
        """sympy takes each name for a constant, so none may be defined in terms of a variable."""
        variables = set(variables)
        if not variables <= self._scope.free.keys() - set(self._scope.rows):
            raise Rejected("only a free parameter can vary")
        for node in set(walk(tree)):
            if (body := node if node in self._scope.rows else self._scope.unfolded(node)) is None:
                continue
            if self._is_function(node):
                self.hold_fixed(body, variables)
            elif variables & self._scope.reach(body):
                raise Rejected(f"{unicode(node)} is held fixed, but its definition holds a variable")

    def differentiated(self, tree: Expr) -> Expr:
        """The tree with sympy's result in the place of each derivative."""
        return rewrite(tree, lambda node: self._derivative(node) if isinstance(node, Derivative) else None)

    def _derivative(self, node: Derivative) -> Expr:
        if node not in self._derivatives:
            self._scope.value(node.body)  # sympy would cancel an undeclared divisor
            self.hold_fixed(node.body, node.variables)
            found = self._meaning(node.body).diff(*map(self._meaning, node.variables))
            self._derivatives[node] = tree_of(found, self._names)
        return self._derivatives[node]

    def solved(self, objective: Apply) -> list[Expr]:
        """The arguments at which every derivative is zero. sympy solves for them in moment symbols."""
        slopes = [self._derivative(Derivative(objective, (variable,))) for variable in objective.arguments]
        equations = [self._in_moments(self._scope.ratio(slope).top) for slope in slopes]
        unknowns = [self._meaning(variable) for variable in objective.arguments]
        for solution in sympy.linsolve(equations, unknowns):
            if not solution.has(*unknowns):
                return [tree_of(found, self._names) for found in solution]
        raise Rejected("the normal equations have no single solution")

    def _in_moments(self, polynomial: Polynomial) -> Sympy:
        terms = (
            sympy.Mul(sympy.Rational(number), *(self._atom(key) ** power for key, power in atoms.items()))
            for number, atoms in self._scope.field.monomials(polynomial)
        )
        return sympy.Add(*terms)

    def _atom(self, key: Expr | Rows) -> Sympy:
        if isinstance(key, Expr):
            return self._meaning(key)
        moment = sympy.Symbol(f"sum{key}")
        self._names[moment] = Sum(Mul(tuple(self._scope.rows[k] for k in key)))
        return moment
