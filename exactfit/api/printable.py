"""What every result can do: print itself in each format, save itself, and show itself in Jupyter."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from exactfit.api.files import PathLike, refuse_input, write_file
from exactfit.document import Document, Paragraph, Steps
from exactfit.errors import InputError

FORMATS = ("text", "latex", "markdown", "html", "json")
LAYOUTS = ("fragment", "article", "frames", "beamer")
DECKS = ("4:3", "16:9")
ENDINGS = {
    ".txt": "text",
    ".tex": "latex",
    ".pdf": "latex",
    ".md": "markdown",
    ".html": "html",
    ".json": "json",
}


def format_of(path: Path, format: str | None) -> str:
    implied = ENDINGS.get(path.suffix.lower())
    if path.suffix.lower() in (".docx", ".doc", ".odt"):
        raise InputError(f"For Word, write Markdown and convert it: pandoc {path.stem}.md -o {path.name}")
    if implied is None and format is None:
        raise InputError(
            f"The ending of '{path}' names no format. Use one of {' '.join(ENDINGS)}, or give --format."
        )
    if path.suffix.lower() == ".pdf" and format not in (None, "latex"):
        raise InputError(f"'{path}' is a PDF, which is made from LaTeX and not from {format}.")
    return format or str(implied)


class Printable(ABC):
    decimal_mark: str | None = None
    inputs: Sequence[PathLike] = ()  # the files that `save` must not overwrite
    asides: Sequence[str] = ()  # for the author, and so only in plain text: no audience should see them

    @property
    @abstractmethod
    def document(self) -> Document: ...

    def to_dict(self) -> dict[str, Any]:
        """What `to_json` writes: here each displayed step, as text and as LaTeX."""
        from exactfit.algebra.printing import latex, unicode

        steps = [step for block in self.document.blocks if isinstance(block, Steps) for step in block.steps]
        return {"steps": [{"text": unicode(step.math), "latex": latex(step.math)} for step in steps]}

    def render(
        self,
        format: str = "text",
        layout: str = "fragment",
        reveal: bool = False,
        width: int = 80,
        deck: str | None = None,
    ) -> str:
        from exactfit.writers import Style, write

        for kind, given, choices in (("format", format, (*FORMATS, "notebook")), ("layout", layout, LAYOUTS)):
            if given not in choices:
                raise InputError(f"There is no {kind} '{given}'. Choose from {', '.join(choices[:5])}.")
        if deck is not None and (deck not in DECKS or layout != "frames"):
            raise InputError(f"--deck takes {' or '.join(DECKS)}, and goes with --layout frames.")
        if format == "json":
            import json

            return json.dumps(self.to_dict(), indent=2, ensure_ascii=False) + "\n"
        document = self.document
        if format == "text":
            document = replace(document, blocks=(*map(Paragraph, self.asides), *document.blocks))
        return write(document, format, Style(layout, self.decimal_mark or ".", reveal, width, deck))  # type: ignore[arg-type]

    def to_text(self, width: int = 80) -> str:
        return self.render("text", width=width)

    def to_latex(self, layout: str = "fragment", reveal: bool = False, deck: str | None = None) -> str:
        return self.render("latex", layout, reveal, deck=deck)

    def to_markdown(self) -> str:
        return self.render("markdown")

    def to_html(self) -> str:
        return self.render("html")

    def to_json(self) -> str:
        return self.render("json")

    def to_pdf(self, layout: str = "article", reveal: bool = False) -> bytes:
        from exactfit.writers.pdf import compile_pdf

        if layout in ("fragment", "frames"):
            raise InputError(f"--layout {layout} goes into your own file. For a PDF, use article or beamer.")
        return compile_pdf(self.to_latex(layout, reveal))

    def save(
        self,
        path: PathLike,
        layout: str = "article",
        reveal: bool = False,
        format: str | None = None,
        deck: str | None = None,
    ) -> None:
        """Write the format that the ending implies: .tex, .pdf, .md, .html, .json or .txt."""
        target = Path(os.path.expanduser(path))
        format = format_of(target, format)
        refuse_input(target, self.inputs)
        if target.suffix.lower() == ".pdf":
            write_file(target, self.to_pdf(layout, reveal))
        else:
            write_file(target, self.render(format, layout, reveal, deck=deck).encode(errors="replace"))

    def __str__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return self.render("notebook")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
