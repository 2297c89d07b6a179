"""Trees as ordinary sympy, and back again. No text is ever parsed."""

import unicodedata
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, reduce
from operator import mul
from typing import Any, TypeAlias

import sympy

from exactfit.algebra.kernel.field import Rejected
from exactfit.algebra.kernel.scope import Scope
from exactfit.algebra.kernel.values import Shape
from exactfit.algebra.kernel.words import DET, EXPECTATION, IDENTITY, ZERO, i, j
from exactfit.algebra.tree import (
    Add,
    Apply,
    Call,
    Chain,
    Derivative,
    Div,
    Expr,
    Group,
    Matrix,
    Mul,
    Neg,
    Num,
    Pow,
    Sum,
    Sym,
    Transpose,
    expr,
    total,
    walk,
)

Sympy: TypeAlias = Any

INDEX, COUNT = sympy.Symbol("i"), sympy.Symbol("n")
_FUNCTIONS = {
    "sqrt": sympy.sqrt,
    "ln": sympy.log,
    "log10": lambda argument: sympy.log(argument, 10),
    "exp": sympy.exp,
    "abs": sympy.Abs,
}
_RELATIONS = {"=": sympy.Eq, "≠": sympy.Ne, "<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge}


def translator(leaf: Callable[[Expr], Sympy | None]) -> Callable[[Expr], Sympy]:
    """From trees to sympy. `leaf` is asked about each node first, and answers for the names."""

    @cache
    def meaning(tree: Expr) -> Sympy:
        if (found := leaf(tree)) is not None:
            return found
        match tree:
            case Num(number):
                return sympy.Rational(*Fraction(number).as_integer_ratio())
            case Group((inner,)):
                return meaning(inner)
            case Neg(inner):
                return -meaning(inner)
            case Add(terms, signs):
                return sympy.Add(*(sign * meaning(term) for term, sign in zip(terms, signs, strict=True)))
            case Mul(factors):
                return reduce(mul, map(meaning, factors))
            case Div(top, bottom):
                return meaning(top) / meaning(bottom)
            case Pow(base, exponent):
                return meaning(base) ** meaning(exponent)
            case Call(function, argument):
                return _FUNCTIONS[function](meaning(argument))
            case Transpose(inner):
                return sympy.Transpose(meaning(inner))
            case Sum(body):
                return sympy.Sum(meaning(body), (INDEX, 1, COUNT))
            case Derivative(body, variables):
                return sympy.diff(meaning(body), *map(meaning, variables), evaluate=False)
            case Matrix(rows):
                return sympy.ImmutableMatrix([[meaning(entry) for entry in row] for row in rows])
            case Apply(head, (argument,)) if head in (DET, EXPECTATION):
                return (sympy.Determinant if head == DET else sympy.Function("E"))(meaning(argument))
            case Chain(parts, relations):
                sides = [meaning(part) for part in parts]
                return sympy.And(*map(related, sides, relations, sides[1:]))
        raise Rejected(f"{tree} has no meaning in sympy")

    return meaning


def related(left: Sympy, kind: str, right: Sympy) -> Sympy:
    """A relation that does not collapse to a boolean. Matrices are ordered only if they are 1 × 1."""
    if kind != "=":
        left, right = (sympy.Trace(side) if side.is_Matrix else side for side in (left, right))
    elif left.is_Matrix and right == 0:
        right = sympy.ZeroMatrix(*left.shape)
    return _RELATIONS[kind](left, right, evaluate=False)


def matrix_symbol(name: str, shape: Shape) -> Sympy:
    return sympy.MatrixSymbol(name, *(1 if size == "1" else sympy.Symbol(size) for size in shape))


def symbol(scope: Scope, name: Sym) -> Sympy:
    """β̂₁ is Symbol("betahat_1"), which sympy prints with its hat; x₂ᵢ is IndexedBase("x2")[i]."""
    letter = name.letter if name.letter.isascii() else unicodedata.name(name.letter).split()[-1].lower()
    marks = [node for node in walk(name.sub) if isinstance(node, Num | Sym) and node not in (i, j)]
    mark = "".join(str(node.value) if isinstance(node, Num) else node.letter for node in marks)
    for index in {i, j}.intersection(walk(name.sub)):
        return sympy.IndexedBase(letter + name.accent + mark)[sympy.Symbol(index.letter)]
    spelled = letter + name.accent + (mark and f"_{mark}")
    shape = scope.value(name).shape
    return matrix_symbol(spelled, shape) if shape else sympy.Symbol(spelled)


def exporter(scope: Scope) -> Callable[[Expr], Sympy]:
    """From trees to the sympy that users get, with every definition unfolded."""

    def leaf(tree: Expr) -> Sympy | None:
        if tree in (ZERO, IDENTITY):
            return sympy.S.Zero if tree == ZERO else sympy.Identity(COUNT)
        if body := scope.unfolded(tree):
            return meaning(body)
        return symbol(scope, tree) if isinstance(tree, Sym) else None

    meaning = translator(leaf)
    return meaning


def tree_of(found: Sympy, names: Mapping[Sympy, Expr]) -> Expr:
    """The tree of a rational function, a sum or a product of matrices that sympy has worked out."""
    if found in names:
        return names[found]
    if found.is_Rational:
        return expr(Fraction(int(found.p), int(found.q)))
    if isinstance(found, sympy.Sum) and found.limits == ((INDEX, 1, COUNT),):
        return Sum(tree_of(found.function, names))
    if isinstance(found, sympy.Transpose):
        return Transpose(tree_of(found.arg, names))
    if found.is_Pow and found.exp.is_Integer:
        power = tree_of(found.base, names) ** abs(int(found.exp))
        return power if found.exp > 0 else 1 / power
    if isinstance(found, sympy.Add | sympy.Mul):
        parts = tuple(tree_of(part, names) for part in found.args)
        return total(parts) if isinstance(found, sympy.Add) else Mul(parts)
    raise Rejected(f"sympy gave {found}, which cannot be checked")
