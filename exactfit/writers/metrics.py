"""How large TeX will set a mark, in ems, without running it.

The figures are those of Computer Modern, roman or sans, rounded up, and the rules are those of
Appendix G of The TeXbook, simplified on the safe side.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from exactfit.algebra.printing.marks import NOTHING, Mark, clusters, holds, is_nested, is_tall
from exactfit.algebra.printing.matrices import columns_of
from exactfit.algebra.printing.tex_text import FOREIGN, escape
from exactfit.writers.breaking import Medium
from exactfit.writers.style import Style

DISPLAY, TEXT, SCRIPT = 0, 1, 2
BASELINE, AXIS = 1.25, 0.25
STRUT_HEIGHT, STRUT_DEPTH = 0.87, 0.38
SCRIPT_WIDTH, SCRIPT_HEIGHT = 0.81, 0.74  # small type is wide for its size
CODE_POINT = 1.45  # the box that stands for a character that the font lacks


def _widths(groups: dict[float, str]) -> dict[str, float]:
    return {c: width for width, characters in groups.items() for c in characters}


UPRIGHT = _widths({
    0.28: "il.,:;|[]′", 0.34: " jf-!'’", 0.4: "()trsI", 0.45: "cez", 0.5: "0123456789ago/*–",
    0.56: "bdhknpquvxyJS", 0.62: "∂√^", 0.73: "wBCEFLPTZ", 0.79: "ADGHKNOQRUVXY", 0.84: "m", 0.92: "M",
    1.2: "W…⋯⋱—@‰←→↔⇒⇔∞™©®",
})  # fmt: skip
ITALIC = _widths({
    0.38: "ilt", 0.49: "bcegjorsqε", 0.58: "adkpuvxyzρ", 0.65: "fhnαβσμ", 0.76: "wSELIJ",
    0.88: "m", 1.1: "MW",
})  # fmt: skip


class Size(NamedTuple):
    width: float
    height: float = 0.75
    depth: float = 0.25


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    def width(cluster: str) -> float:
        if cluster.isascii():
            return UPRIGHT.get(cluster, 0.84)
        return CODE_POINT * escape(cluster).count(FOREIGN) or UPRIGHT.get(cluster, 0.9)

    return sum(map(width, clusters(text)))


def _beside(sizes: Iterable[Size]) -> Size:
    width = height = depth = 0.0
    for found in sizes:
        width, height, depth = width + found.width, max(height, found.height), max(depth, found.depth)
    return Size(width, height, depth)


def _smaller(mark: Mark, style: int) -> Size:
    """A script, or a part of a fraction outside a display."""
    width, height, depth = size(mark, SCRIPT)
    return Size(
        width * (SCRIPT_WIDTH if style < SCRIPT else 0.9), height * SCRIPT_HEIGHT, depth * SCRIPT_HEIGHT
    )


def _fraction(mark: Mark, style: int) -> Size:
    top, bottom = (size(part, TEXT) if style == DISPLAY else _smaller(part, style) for part in mark.parts)
    up, down, clear = (0.68, 0.69, 0.14) if style == DISPLAY else (0.4, 0.35, 0.06)
    return Size(
        max(top.width, bottom.width) + 0.24,
        max(up, AXIS + clear + top.depth) + top.height,
        max(down, bottom.height + clear - AXIS) + bottom.depth,
    )


def _scripts(mark: Mark, style: int) -> Size:
    base, below, above = size(mark.parts[0], style), *(_smaller(part, style) for part in mark.parts[1:])
    height = above.height + max(0.42, base.height - 0.25) if mark.parts[2] != NOTHING else 0
    depth = below.depth + max(0.25 if height else 0.15, base.depth - 0.1) if mark.parts[1] != NOTHING else 0
    width = base.width + max(below.width, above.width) + 0.06
    return Size(width, max(height, base.height), max(depth, base.depth))


def _grown(inside: Size) -> Size:
    """A bracket that grows round something. Its sizes come in steps of 0.6 em."""
    reach = max(inside.height - AXIS, inside.depth + AXIS)
    half = 0.3 * -(-max(0.901 * reach, reach - 0.25, 0.6) // 0.3)
    return Size(min(0.9, 0.3 + 0.32 * half) + 0.17, AXIS + half, half - AXIS)


def _matrix(mark: Mark) -> Size:
    columns = columns_of(mark)
    width = sum(max(size(cell, TEXT).width for cell in column) for column in columns) + len(columns) - 0.6
    spread = 0.35 * holds(mark, "fraction", "sum")
    rows = [size(line, TEXT) for line in mark.parts]
    total = (
        sum(max(found.height, STRUT_HEIGHT) + max(found.depth, STRUT_DEPTH + spread) for found in rows)
        - spread
    )
    return Size(width, total / 2 + AXIS, total / 2 - AXIS)


def _sum(mark: Mark, style: int) -> Size:
    if style == DISPLAY:
        return Size(1.79, 1.66, 1.29) if mark.parts else Size(1.79, 1.05, 0.55)
    return Size(2.9, 0.82, 0.32) if mark.parts else Size(1.4)


def _token(mark: Mark, style: int) -> Size:
    kind, text = mark.kind, mark.text
    if kind in ("number", "pad"):
        return Size(text_width(text), 0.67, 0.2 * ("," in text))
    if kind == "letter":
        return Size(sum(ITALIC.get(c, 0.93) for c in text), 0.7, 0.2)
    if kind in ("operator", "relation"):
        spacing = 0 if style == SCRIPT else 0.45 if kind == "operator" else 0.56
        return Size(spacing + {"·": 0.28, "/": 0.5, "←": 1, "↔": 1}.get(text, 0.78), 0.6, 0.1)
    if kind == "bold":
        return Size(1.2 * text_width(text), 0.7, 0.2)
    if kind == "strong":
        return Size(1.17 * text_width(text))
    return FIXED.get(kind) or Size(text_width(text), 1.5 if text in ("⋮", "⋱") else 0.75)


FIXED = {
    "sign": Size(0.78, 0.6, 0.1),
    "comma": Size(0.62, 0.5, 0.2),
    "space": Size(0.17, 0, 0),
    "quad": Size(2, 0, 0),
    "gap": Size(0.34),
    "blank": Size(3.5, 1.3, 0.2),
    "big-bracket": Size(0.6, 1.15, 0.65),
}


@lru_cache(maxsize=16384)
def size(mark: Mark, style: int) -> Size:
    match mark.kind:
        case "row":
            return _beside(size(part, style) for part in mark.parts)
        case "fraction":
            return _fraction(mark, style)
        case "scripts":
            return _scripts(mark, style)
        case "matrix":
            return _matrix(mark)
        case "sum":
            return _sum(mark, style)
    if not mark.parts:
        return _token(mark, style)
    width, height, depth = inside = size(mark.parts[0], style)
    match mark.kind:
        case "fence":
            bracket = (
                _grown(inside) if is_tall(mark) else Size(0.46, 0.85, 0.35) if is_nested(mark) else Size(0.39)
            )
            return _beside((bracket, inside, bracket))
        case "root":
            spare = (-(height + depth + 0.19) % 0.6) / 2
            return Size(width + 1.06, height + 0.23 + spare, depth + spare)
        case "accent":
            rise = 0.2 if mark.text == "bar" else 0.3 if width < 1.5 else 0.45
            return Size(max(width, 0.56), height + rise, depth)
        case "box":
            return Size(width + 0.7, height + 0.34, depth + 0.34)
    return Size(max(width, SCRIPT_WIDTH * text_width(mark.text)), height, depth + 0.95)  # a note


def strutted(mark: Mark, style: int) -> float:
    """The whole height of a row of a table or of an alignment."""
    _, height, depth = size(mark, style)
    return max(height, STRUT_HEIGHT) + max(depth, STRUT_DEPTH)


def screen(style: Style) -> Medium:
    """Displayed maths in a browser, whose fonts are near enough to TeX's and whose page has no foot."""
    return Medium(lambda mark: size(mark, DISPLAY).width, 40, style.decimal_mark)
