"""Values as LaTeX macros, so that a user's prose follows the data."""

import re
from collections.abc import Mapping

from exactfit.algebra.printing import latex
from exactfit.algebra.printing.marks import printable
from exactfit.algebra.tree import Expr
from exactfit.errors import InputError
from exactfit.writers.latex.preamble import fragment
from exactfit.writers.style import Style

# The name of a macro has only letters.
DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
SPELLED = {
    **{str(digit): word for digit, word in enumerate(DIGITS)},
    "-": "Minus",
    "−": "Minus",
    ".": "Point",
    "/": "Over",
    ",": "And",
    ";": "And",
}


def macro_name(key: str, prefix: str) -> str:
    """`ci_slope(95)` gives fitCiSlopeNineFive. The capital keeps it apart from the writer's own macros."""
    words = re.findall(r"[A-Za-z]+|.", key)
    spelled = (SPELLED.get(w) or (w[0].upper() + w[1:] if w.isascii() and w.isalpha() else "") for w in words)
    return prefix + ("".join(spelled) or "Value")


def macros(values: Mapping[str, Expr], style: Style, prefix: str = "fit") -> str:
    if not (prefix.isascii() and prefix.isalpha()):
        raise InputError(f"A prefix has only the letters a to z, unlike '{prefix}'.")
    lines: dict[str, str] = {}
    for key, value in values.items():
        name = macro_name(key, prefix)
        while name in lines:
            name += "X"
        body = latex(value, style.decimal_mark).strip()
        lines[name] = rf"\newcommand{{\{name}}}{{\ensuremath{{{body}}}}} % {printable(key)}"
    return fragment("\n".join(lines.values()))
