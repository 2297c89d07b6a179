"""Printers of the maths tree.

`layout` turns a tree into marks, and makes every decision about brackets, signs and spaces. Each
format is then a set of templates for those marks, imported when it is first used.
"""

from exactfit.algebra.printing.as_unicode import to_unicode
from exactfit.algebra.printing.layout import Layout
from exactfit.algebra.tree import Expr


def unicode(tree: Expr, decimal_mark: str = ".") -> str:
    """One line of plain text."""
    return to_unicode(Layout(decimal_mark, "flat").of(tree))


def latex(tree: Expr, decimal_mark: str = ".") -> str:
    """LaTeX for maths mode, with amsmath."""
    from exactfit.algebra.printing.as_latex import to_latex

    return to_latex(Layout(decimal_mark).of(tree))
