"""Writers turn a document into text, LaTeX, Markdown or HTML. They know no statistics."""

from importlib import import_module

from exactfit.document import Document
from exactfit.errors import InputError
from exactfit.writers.style import Style

__all__ = ["FORMATS", "Style", "write"]

# The module and the function of each format. Only the one that is asked for is imported.
FORMATS = {
    "text": ("text", "write"),
    "latex": ("latex", "write"),
    "markdown": ("markdown", "write"),
    "html": ("html", "page"),
    "notebook": ("html", "fragment"),
}


def write(document: Document, format: str, style: Style = Style()) -> str:  # noqa: B008
    if format not in FORMATS:
        raise InputError(f"There is no format '{format}'. Choose from {', '.join(FORMATS)}.")
    module, function = FORMATS[format]
    written: str = getattr(import_module(f"{__name__}.{module}"), function)(document, style)
    return written
