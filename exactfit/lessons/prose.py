"""Sentences with maths in them."""

import re

from exactfit.algebra.tree import Expr, Name, Sym
from exactfit.document import Text

_LETTER = re.compile(r"(?<![\w′'-])([xyuztnFXA]|R²)(?![\w′'])(?<!^A)(?<!\. A)")


def text(template: str, *pieces: Text) -> Text:
    """Each {} takes the next piece, and a lone variable letter becomes maths.

    The template is our own wording. Whatever a user wrote goes in as a piece, and stays as it is.
    """
    found: list[Text] = []
    for words, piece in zip(template.split("{}"), (*pieces, ""), strict=True):
        for k, part in enumerate(_LETTER.split(words)):
            found.append(part if k % 2 == 0 else Sym("R") ** 2 if part == "R²" else Sym(part))
        found.append(piece)
    return tuple(part for part in found if part != "")


def sentence(label: str) -> str:
    return label if label[1:2] in " -" else label[0].upper() + label[1:]


def is_symbol(name: str) -> bool:
    """Whether a column's name reads as a variable: t, or x2."""
    return re.fullmatch(r"[A-Za-z][0-9]{0,3}", name) is not None


def named(tree: Expr) -> Text:
    """A column in a sentence: its name as plain words, unless that is a symbol."""
    return tree.text if isinstance(tree, Name) and not is_symbol(tree.text) else tree
