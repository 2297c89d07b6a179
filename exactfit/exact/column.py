"""A column of rationals, held as integers over one denominator."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A list holds integers of any size and spares a textbook problem the import of numpy.
Integers: TypeAlias = "list[int] | NDArray[np.int64]"


@dataclass(frozen=True, eq=False)
class Column:
    numerators: Integers
    denominator: int = 1

    @classmethod
    def of(cls, values: Iterable[Fraction | int]) -> Column:
        ratios = [value.as_integer_ratio() for value in values]
        denominator = lcm(*{bottom for _, bottom in ratios})
        return cls([top * (denominator // bottom) for top, bottom in ratios], denominator)

    def integers(self) -> list[int]:
        """The numerators as Python integers, which cannot overflow."""
        return self.numerators if isinstance(self.numerators, list) else list(self.numerators.tolist())

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(int(self.numerators[row]), self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(top, self.denominator) for top in self.integers())
