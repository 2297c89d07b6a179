"""The terminal: its width, its encoding, and a progress bar for long reads."""

import codecs
import io
import os
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from exactfit.reading.files import progress

PATIENCE = 0.5  # seconds

_SPELLED = {
    **dict(zip("−–—×·⋅⁄′‘’“”⎡⎢⎣⎤⎥⎦•●▸≈∂", "---***/'''\"\"||||||**>~d", strict=True)),
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "±": "+/-",
    "√": "sqrt",
    "Σ": "Sum ",
    "←": "<-",
    "↔": "<->",
    "⋯": "...",
    "⋮": ":",
    "⋱": ".",
    "\u0302": "_hat",
    "\u0304": "_bar",
    "\u0303": "_tilde",
}


def _spelled(character: str) -> str:
    if character in _SPELLED or character.isascii():
        return _SPELLED.get(character, character)
    name = unicodedata.name(character, "")
    if name.startswith("GREEK") and " LETTER " in name:
        return name.split(" LETTER ")[1].split()[0].lower()
    if name.startswith("BOX DRAWINGS"):
        return "-" if name.endswith("HORIZONTAL") else "|" if name.endswith("VERTICAL") else "+"
    parts = unicodedata.normalize("NFKD", character)
    if parts == character:
        return "" if unicodedata.combining(character) else "?"
    return "".join(map(_spelled, parts))


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """Maths for a terminal that is not UTF-8: α̂ ≈ 10⁻³ becomes alpha_hat ~ 10^-3."""
    assert isinstance(error, UnicodeEncodeError)
    pieces = []
    for k in range(error.start, error.end):
        raised = [unicodedata.decomposition(c).startswith("<super>") for c in f" {error.object}"[k : k + 2]]
        pieces.append("^" * (raised == [False, True]) + _spelled(error.object[k]))
    return "".join(pieces), error.end


def prepare_streams() -> None:
    codecs.register_error("spelled", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelled")


def show(text: str, plain: bool = True) -> None:
    """Plain text follows the terminal's encoding. The other formats are always UTF-8."""
    if not plain and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.write(text)


def terminal_width() -> int:
    return max(40, min(os.get_terminal_size().columns or 80, 110)) if sys.stdout.isatty() else 80


@contextmanager
def progress_bar() -> Iterator[None]:
    """On a terminal, a read that outlasts a moment shows how far it has come."""
    bars: list[Any] = []
    start = time.monotonic()

    def close() -> None:
        while bars:
            bars.pop().stop()

    def advance(done: int, total: int) -> None:
        if done >= total:
            close()
        elif bars:
            bars[0].update(bars[0].task_ids[0], completed=done, total=total)
        elif time.monotonic() - start > PATIENCE:
            from rich.console import Console
            from rich.progress import Progress

            bars.append(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
            bars[0].add_task("Reading", completed=done, total=total)
            bars[0].start()

    token = progress.set(advance) if sys.stderr.isatty() else None
    try:
        yield
    finally:
        close()
        if token:
            progress.reset(token)
