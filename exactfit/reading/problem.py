"""A problem: the data and every option that can stand in a problem file."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any


@dataclass(frozen=True)
class Problem:
    """`data` is whatever `read_table` takes. With it `x` and `y` are column names; without, values."""

    data: Any = None
    x: Any = None
    y: Any = None
    matrix: Any = None
    vector: Any = None
    summary: Mapping[str, Decimal | Fraction] | None = None  # a Decimal may have been rounded
    model: str | None = None
    degree: int | None = None
    no_intercept: bool = False
    weights: Any = None
    counts: Any = None
    divisor: str = "n-1"
    decimal_mark: str | None = None
    drop_missing: bool = False
    sheet: str | int | None = None
    title: str | None = None
    claims: tuple[str, ...] = ()
    method: str | None = None
    show: tuple[str, ...] = ()
    predict: tuple[tuple[Fraction, ...], ...] = ()  # each has a value for every predictor
    level: Fraction = Fraction(95)
    notation: str | None = None
    digits: int | None = None
    places: int | None = None
    source: str | None = None  # the name of the file, for messages and reports
