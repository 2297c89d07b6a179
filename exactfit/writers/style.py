"""The choices that a user has about how a document is written."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Style:
    """`layout`, `reveal` and `deck` are for LaTeX, and `width` is the terminal's."""

    layout: Literal["fragment", "article", "frames", "beamer"] = "fragment"
    decimal_mark: str = "."
    reveal: bool = False
    width: int = 80
    deck: str | None = None  # the shape of a plain deck that `frames` go into, if it is known
