"""The choices that a user has about how a document is written."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Style:
    """`layout` and `reveal` are for LaTeX, and `width` is the terminal's."""

    layout: Literal["fragment", "article", "frames", "beamer"] = "fragment"
    decimal_mark: str = "."
    reveal: bool = False
    width: int = 80
