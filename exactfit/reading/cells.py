"""One cell: whether it is empty, a number or a word, and its value under the table's decimal mark."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Rational
from typing import Any, TypeAlias

from exactfit.errors import InputError
from exactfit.exact.column import Column
from exactfit.reading.numbers import MAX_EXPONENT, Number, ambiguity, parse_number, quoted, readings

Value: TypeAlias = int | Number

_EMPTY = {"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "<na>", "nat", "?", ".", "..", "..."}
_EMPTY |= {"-", "--", "---", "–", "—"}
_MARKS = {".": "point", ",": "comma"}


def is_empty(cell: object) -> bool:
    """Nothing, or one of the usual ways to write that a value is missing: NA, NaN, None, a dash."""
    if isinstance(cell, str):
        return cell.strip().lower() in _EMPTY
    return not isinstance(cell, int | Rational) and str(cell).lower() in _EMPTY


def is_number(cell: object) -> bool:
    try:
        if isinstance(cell, str):
            return parse_number(cell, ".") is not None or parse_number(cell, ",") is not None
        return _exact(cell) is not None
    except InputError:  # past a limit, but a number
        return True


def _exact(cell: Any) -> Value | None:
    """The value of anything but text. A float of any width prints as its shortest decimal."""
    if type(cell) in (int, Fraction):
        return cell  # type: ignore[no-any-return]
    if isinstance(cell, Decimal) and cell.is_finite() and abs(cell.adjusted()) <= MAX_EXPONENT:
        return cell
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Rational):
        return Fraction(int(cell.numerator), int(cell.denominator))
    return parse_number(str(cell), ".")


def column_of(values: Iterable[Value]) -> Column:
    return Column.of(values)  # type: ignore[arg-type]


def shown_mark(cell: object) -> str | None:
    """The decimal mark that a cell gives away: 2,5 does, and 2,500 does not."""
    if not isinstance(cell, str) or ("." not in cell and "," not in cell):
        return None
    try:
        found = readings(cell)
    except InputError:
        return None
    return next(iter(found)) if len(found) == 1 else None


class CellReader:
    """Reads cells with one decimal mark: that of the first cell to show one, else the one given.

    `evidence` yields the cells, and is called only once a mark matters. `doubtful` says that 1.234
    may well be a whole number, as it is in many files with semicolons.
    """

    def __init__(
        self, evidence: Callable[[], Iterable[object]], given: str | None, doubtful: bool = False
    ) -> None:
        self._evidence, self._given, self._doubtful = evidence, given, doubtful
        self.notes: list[str] = []

    @cached_property
    def _witness(self) -> str | None:
        return next((str(cell) for cell in self._evidence() if shown_mark(cell)), None)

    @cached_property
    def mark(self) -> str | None:
        """None where nothing decides it and a point is not a safe guess."""
        shown = shown_mark(self._witness)
        if shown and self._given and shown != self._given:
            self.notes.append(f"The data have a decimal {_MARKS[shown]}, and were read with it.")
        return shown or self._given or (None if self._doubtful else ".")

    def value(self, cell: object) -> Value | None:
        """None for an empty cell. The caller adds the place to an error."""
        value = self._text(cell) if isinstance(cell, str) else _exact(cell)
        if value is not None or is_empty(cell):
            return value
        if hasattr(cell, "isoformat"):
            raise InputError(f"{quoted(str(cell))} is a date or a time. Give a number, such as the year.")
        kind = "a rational number" if hasattr(cell, "is_number") else "a number"
        raise InputError(f"{quoted(str(cell))} is not {kind}. Write it like 12, -0.5, 3/4 or 1.2e-3.")

    def _text(self, text: str) -> Value | None:
        if "." not in text and "," not in text:
            return parse_number(text, ".")
        mark = self.mark
        if mark == "." and "," not in text and "€" not in text:
            value = parse_number(text, mark)
        elif not (self._witness or self._given):
            values = set(readings(text).values())
            if len(values) > 1:
                raise InputError(ambiguity(text))
            return values.pop() if values else None
        elif self._given and self._given != mark and self._given in text and is_number(text):
            raise InputError(
                f"{quoted(text)} and {quoted(self._witness or '')} cannot both be read with "
                f"--decimal-mark {self._given} Correct the one, or leave the option out."
            )
        else:
            value = parse_number(text, mark or ".")
        if value is None and is_number(text):
            raise InputError(
                f"{quoted(text)} does not go with the decimal {_MARKS[mark or '.']} of "
                f"{quoted(self._witness or '')}. Use one decimal mark throughout."
            )
        return value
