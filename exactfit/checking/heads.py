"""What stands before the value in a claim: the name of a quantity, with its arguments."""

import re
import unicodedata
from typing import NamedTuple

from exactfit.algebra.tree import Call, Expr, Num, Ref
from exactfit.checking.spellings import key, meanings
from exactfit.errors import InputError, suggestion
from exactfit.fitting.fit import Fit
from exactfit.fitting.quantities import TABLE, family
from exactfit.reading.expression import FONT
from exactfit.reading.scanner import SPACE, SPELLINGS

BOUND = r"(?P<le><=|≤|⩽|\\leq?\b)|(?P<ge>>=|≥|⩾|\\geq?\b)|(?P<lt><|\\lt\b)|(?P<gt>>|\\gt\b)"
MAX_NAME = 300


class Head(NamedTuple):
    """`end` is where the value starts. After a colon, the head cannot be the left side of an equation."""

    text: str
    end: int
    colon: bool = False
    equals: bool = False


def head_of(claim: str, start: int = 0) -> Head:
    """The text up to the next colon or relation outside brackets."""
    depth = 0
    marks = r"(?P<open>[(\[{])|(?P<close>[)\]}])|"
    marks += rf"(?P<equals>:?{SPELLINGS['=']})|(?P<colon>(?<!\\)[:：])|{BOUND}"
    for found in re.compile(marks).finditer(claim, start):
        depth += {"open": 1, "close": -1}.get(found.lastgroup or "", 0)
        if depth == 0 and found.lastgroup != "close":
            colon, equals = found.lastgroup == "colon", found.lastgroup == "equals"
            text = claim[start : found.start()].strip().strip("$").strip()
            return Head(text, found.end() if colon or equals else found.start(), colon, equals)
    return Head("", start)


def targets(head: str, fit: Fit) -> list[Expr]:
    """The quantities that a head can mean. Raises InputError where there are none."""
    name, arguments = _call(head[:MAX_NAME])
    found: list[Expr] = []
    refusals = []
    for meaning in meanings(name, fit):
        try:
            found.append(_ref(meaning, arguments, fit))
        except InputError as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0] if refusals else InputError(unknown(name))
    if found == [Ref("b0")] and not fit.model.intercept:
        return [Num(0)]
    first = found[0].name if isinstance(found[0], Ref) else ""
    if first in ("sd_x", "sd_y", "var_x", "var_y") and key(name).startswith("σ"):
        # A calculator's σ divides by n, whatever the problem's divisor.
        variance = Ref("s" + 2 * first[-1]) / Ref("n")
        found.append(Call("sqrt", variance) if first.startswith("sd") else variance)
    return found


def unknown(name: str) -> str:
    if not name:
        return "write a claim as QUANTITY = VALUE, such as slope = -1.14, or as an equation."
    if key(name) in ("a", "b"):
        return f"books differ on what '{name}' is. Write slope or intercept, or give --notation."
    names = [known.replace("#", alias) for known in TABLE for alias in ("slope", "intercept")]
    return f"there is no quantity '{name[:40]}'.{suggestion(name, names)}"


def _call(head: str) -> tuple[str, list[str]]:
    """The name, and the texts of its arguments: a level written in the name is one of its own."""
    name, arguments = re.sub(SPACE, " ", head).strip(), []
    if re.fullmatch(r"[Ftr]\(\d+(?:[,;] ?\d+)?\)", name):
        return name[0], []  # F(1, 4) and t(4) only give their degrees of freedom
    if call := re.fullmatch(r"(.*?)\s*\(([^()]*)\)", name, re.DOTALL):
        inside = re.sub(r"\w+\s*=", "", call[2])
        if re.search(r"\d", inside) and not re.search(r"[^\W\d_eE]", re.sub(r"\\[dt]?frac", "", inside)):
            name, arguments = call[1], [inside]
    name = re.sub(rf"{FONT}\{{([CP]I)\}}", r"\1", name)
    level = re.fullmatch(r"()([\d.,]+) ?\\?% ?(.*)", name) or re.fullmatch(
        r"([CP]I)_?\{?([\d.₀-₉]+)\}?(.*)", name
    )
    if level:
        name = level[1] + level[3]
        name = "ci_mean" if key(name) == "ci" and arguments else name
        arguments.append(unicodedata.normalize("NFKC", level[2]))
    return name, arguments


def _ref(name: str, arguments: list[str], fit: Fit) -> Ref:
    if not arguments and "(" not in name and TABLE[family(name)[0]].takes == "L":
        arguments = [str(fit.problem.level)]
    commas = fit.problem.decimal_mark == ","
    inside = (";" if commas or ";" in "".join(arguments) else ",").join(arguments)
    try:
        return fit.ref(f"{name}({inside})" if inside else name)
    except InputError:
        ungrouped = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", inside)  # predict(12,500)
        if commas or ungrouped == inside:
            raise
        return fit.ref(f"{name}({ungrouped})")
