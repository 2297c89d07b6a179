"""The guard against explaining everything: with enough tries, some calculation gives any digits."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from exactfit.checking.printed import Printed
from exactfit.errors import Undefined
from exactfit.exact.real import Number, approximate

Candidate = TypeVar("Candidate")


def convincing(
    candidates: Iterable[tuple[Number, Candidate]], printed: Printed, truth: Number, near: int = 0
) -> Iterator[Candidate]:
    """The candidates that give the printed digits, until so many have missed that a hit could be luck.

    A number that is d units off in its last place is one of some 3d that are about as far off. Each
    different result among those uses up one of them. Within `near` units, any hit counts.
    """

    def in_units(value: Number) -> int:
        return approximate(value, 20 + 4 * printed.digits) // printed.unit

    mark, centre = in_units(printed.value), in_units(truth)
    distance = abs(mark - centre)
    rivals: set[int] = set()
    for value, candidate in candidates:
        try:
            units = in_units(value)
        except Undefined:
            continue
        if (printed.written is None or abs(units - mark) <= 1) and printed.gives(value):
            yield candidate
        elif distance > near and distance <= 2 * abs(units - centre) <= 4 * distance:
            rivals.add(units)
            if len(rivals) > 1 + distance // 10:
                return
