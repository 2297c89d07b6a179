"""Each option of a problem, from what the command line, Python or TOML gives to what `Problem` holds."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from exactfit.errors import InputError, suggestion
from exactfit.reading.cells import CellReader, is_number
from exactfit.reading.numbers import Number, quoted
from exactfit.reading.typed import split_values

SUMMARY_KEYS = tuple(
    "n sum_x sum_y sum_xx sum_xy sum_yy mean_x mean_y sxx sxy syy var_x var_y sd_x sd_y cov r".split()  # noqa: SIM905
)


def _shown(value: object) -> str:
    return quoted(str(Decimal(value) if type(value) is int else value))


def _wrong(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} takes {wanted}, not {_shown(value)}.")


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise _wrong(name, "text in quotes", value)
    if re.search(
        r"[\b\f][a-z]|\t(imes|ext|heta)|\right", value
    ):  # \beta, \frac or \times, taken for an escape
        raise InputError(
            f"{name}: {quoted(value)} has lost a backslash. Use 'single quotes' in TOML, r'...' in Python."
        )
    return value


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong(name, "true or false", value)
    return value


def _whole(name: str, value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*-?\d{1,18}\s*", value):
        return int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or abs(int(value)) > 10**18:
        raise _wrong(name, "a whole number", value)
    return int(value)


def _choice(spellings: Mapping[str, str], wanted: str) -> Callable[[str, object], str]:
    def read(name: str, value: object) -> str:
        typed = value.replace(" ", "").replace("−", "-").lower() if isinstance(value, str) else ""
        if typed not in spellings:
            raise _wrong(name, wanted, value)
        return spellings[typed]

    return read


def _texts(name: str, value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        return (value,)
    if not isinstance(value, Iterable) or isinstance(value, Mapping):
        raise _wrong(name, "a list of texts in quotes", value)
    return tuple(_text(name, item) for item in value)


def _words(name: str, value: object) -> tuple[str, ...]:
    return tuple(word for text in _texts(name, value) for word in text.replace(",", " ").split())


def _sheet(name: str, value: object) -> str | int:
    return value if isinstance(value, str) else _whole(name, value)


def _numbers(named: list[tuple[str, Any]], mark: str | None) -> list[Number]:
    """Numbers that share a decimal mark, each with the name to blame."""
    reader = CellReader(lambda: [cell for _, cell in named], mark)
    values = []
    for name, cell in named:
        try:
            value = None if isinstance(cell, bool) else reader.value(cell)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if value is None:
            raise _wrong(name, "a number", cell)
        values.append(Decimal(value) if isinstance(value, int) else value)
    return values


def number_of(value: object, decimal_mark: str | None = None) -> Number:
    """One value from Python: an int, a float, text, a Fraction, or a number of numpy or sympy."""
    return _numbers([("The value", value)], decimal_mark)[0]


def _summary(name: str, value: object, mark: str | None) -> dict[str, Number]:
    if isinstance(value, str):
        before, *rest = re.split(r"(?<!\w)([^\W\d]\w*)\s*[=:]", value)
        if before.strip() or not rest:
            raise _wrong(name, 'pairs such as "n=6 sum_x=15"', value)
        pairs = [(key, text.strip(" \t\n,;")) for key, text in zip(rest[::2], rest[1::2], strict=True)]
    elif isinstance(value, Mapping):
        pairs = [(str(key), cell) for key, cell in value.items()]
    else:
        raise _wrong(name, "names with their values", value)
    spellings = {key.replace("_", ""): key for key in SUMMARY_KEYS}
    keys: list[str] = []
    for typed, _ in pairs:
        key = spellings.get(typed.lower().replace("_", ""))
        if key is None:
            advice = suggestion(typed, SUMMARY_KEYS) or f" The names are {', '.join(SUMMARY_KEYS)}."
            raise InputError(f"{quoted(typed)} is not the name of a summary.{advice}")
        if key in keys:
            raise InputError(f"The summary gives {key} twice. Give it once.")
        keys.append(key)
    return dict(zip(keys, _numbers(pairs, mark), strict=True))


def _point(name: str, value: Any, mark: str | None) -> tuple[Fraction, ...]:
    if isinstance(value, str):
        # 2,5 is two values, unless the comma is the decimal mark or plainly separates thousands.
        single = is_number(value) and (mark == "," or re.search(r"[$£€]|,0\d\d|^[^.]*,\d{3}\.", value))
        cells = [value] if single else split_values(value, mark)
    else:
        cells = list(value) if isinstance(value, Iterable) else [value]
    if not cells:
        raise _wrong(name, "a value for each predictor", value)
    return tuple(Fraction(number) for number in _numbers([(name, cell) for cell in cells], mark))


def _predict(name: str, value: Any, mark: str | None) -> tuple[tuple[Fraction, ...], ...]:
    several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    return tuple(_point(name, point, mark) for point in (value if several else [value]))


def _level(name: str, value: object, mark: str | None) -> Fraction:
    """A percentage. Nobody wants an interval of 0.95%, so a bare 0.95 is 95%."""
    percent = isinstance(value, str) and "%" in value
    level = Fraction(_numbers([(name, value)], mark)[0])
    level *= 100 if percent or Fraction(1, 2) <= level < 1 else 1
    if not 1 < level < 100:
        raise _wrong(name, "a percentage between 1 and 100, such as 95", value)
    return level


_PLAIN: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(("model", "title", "method", "notation", "source"), _text),
    **dict.fromkeys(("degree", "digits", "places"), _whole),
    **dict.fromkeys(("no_intercept", "drop_missing"), _flag),
    **dict.fromkeys(("x", "y", "matrix", "vector", "weights", "counts"), lambda name, value: value),
    "divisor": _choice({"n": "n", "n-1": "n-1"}, "n-1 or n"),
    "decimal_mark": _choice({".": ".", ",": ",", "point": ".", "comma": ","}, "'.' or ','"),
    "sheet": _sheet,
    "claims": _texts,
    "show": _words,
}
_NUMERIC: dict[str, Callable[[str, Any, str | None], Any]] = {
    "summary": _summary,
    "predict": _predict,
    "level": _level,
}
OPTIONS = (*_PLAIN, *_NUMERIC)


def read_options(given: Mapping[str, Any], decimal_mark: str | None = None) -> dict[str, Any]:
    """The options, checked and in their normal form. `decimal_mark` applies unless they give one."""
    for name in given:
        if name not in OPTIONS:
            advice = suggestion(name, [*OPTIONS, "data", "file"]) or " Columns of values go under [data]."
            raise InputError(f"{quoted(name)} is not an option of a problem.{advice}")
    found = {name: _PLAIN[name](name, value) for name, value in given.items() if name in _PLAIN}
    mark = found.get("decimal_mark", decimal_mark)
    return found | {
        name: _NUMERIC[name](name, value, mark) for name, value in given.items() if name in _NUMERIC
    }
