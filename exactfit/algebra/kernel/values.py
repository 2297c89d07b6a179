"""The normal form in which two sides are compared: a sum of terms with rational coefficients."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from exactfit.algebra.kernel.field import Ratio, Rejected

Shape: TypeAlias = tuple[str, str]
Word: TypeAlias = tuple["Letter", ...]
Rows: TypeAlias = tuple[int, ...]  # a product of row variables, each by its number, in order


class Letter(NamedTuple):
    """A matrix by its number, or the inverse of the product `inverts`."""

    number: int = -1
    transposed: bool = False
    inverts: Word = ()


class Term(NamedTuple):
    """A product of variables at row i, of sums over rows that hold the random error, and of matrices."""

    rows: Rows = ()
    noise: tuple[Rows, ...] = ()
    word: Word = ()


def _transposed(word: Word) -> Word:
    return tuple(
        Letter(inverts=_transposed(letter.inverts))
        if letter.inverts
        else Letter(letter.number, not letter.transposed)
        for letter in reversed(word)
    )


def _cancelled(word: Word) -> Word:
    """The word with no inverse left beside the product that it inverts."""
    for k, letter in enumerate(word):
        if size := len(letter.inverts):
            if word[k + 1 : k + 1 + size] == letter.inverts:
                return _cancelled(word[:k] + word[k + 1 + size :])
            if word[:k][-size:] == letter.inverts:
                return _cancelled(word[: k - size] + word[k + 1 :])
    return word


@dataclass(frozen=True)
class Value:
    """A scalar has no shape. In a matrix, the empty word is the identity."""

    terms: dict[Term, Ratio]
    shape: Shape | None = None

    def __add__(self, other: Value) -> Value:
        if self.shape != other.shape and self.terms and other.terms:
            raise Rejected("the shapes of a sum differ")
        return collected([*self.terms.items(), *other.terms.items()], self.shape or other.shape)

    def __neg__(self) -> Value:
        return Value({term: -ratio for term, ratio in self.terms.items()}, self.shape)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __mul__(self, other: Value) -> Value:
        shape = self.shape or other.shape
        if self.shape and other.shape:
            if self.shape[1] != other.shape[0]:
                raise Rejected("the shapes of a product do not match")
            shape = (self.shape[0], other.shape[1])
        products = (
            (Term(tuple(sorted(a.rows + b.rows)), tuple(sorted(a.noise + b.noise)), a.word + b.word), p * q)
            for a, p in self.terms.items()
            for b, q in other.terms.items()
        )
        return collected(products, shape)

    def transposed(self) -> Value:
        terms = ((term._replace(word=_transposed(term.word)), ratio) for term, ratio in self.terms.items())
        return collected(terms, self.shape and (self.shape[1], self.shape[0]))

    @property
    def is_number(self) -> bool:
        return self.shape in (None, ("1", "1"))

    @property
    def ratio(self) -> Ratio | None:
        """The value as one rational function, unless it is zero, random, a matrix or of a row."""
        return self.terms.get(Term()) if len(self.terms) == 1 and not self.shape else None


def collected(terms: Iterable[tuple[Term, Ratio]], shape: Shape | None = None) -> Value:
    found: dict[Term, Ratio] = {}
    for term, ratio in terms:
        if term.word:
            word = _cancelled(term.word)
            # A 1 × 1 matrix is its own transpose.
            term = term._replace(word=min(word, _transposed(word)) if shape == ("1", "1") else word)
        found[term] = found[term] + ratio if term in found else ratio
    return Value({term: ratio for term, ratio in found.items() if not ratio.top.is_zero()}, shape)


def scalar(ratio: Ratio) -> Value:
    return collected([(Term(), ratio)])
