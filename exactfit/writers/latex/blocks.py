"""Paragraphs, steps and tables as LaTeX, each with the heights of its lines."""

from itertools import groupby
from typing import NamedTuple

from exactfit.algebra.printing.as_latex import to_latex
from exactfit.algebra.printing.marks import Mark, row
from exactfit.algebra.printing.tex_text import escape
from exactfit.document import Paragraph, Steps, Table
from exactfit.writers.breaking import wrapped
from exactfit.writers.latex.frames import Cover, Flow, Slice
from exactfit.writers.latex.metrics import DISPLAY, TEXT, size
from exactfit.writers.latex.page import Page, line, line_height, maths, paragraph
from exactfit.writers.steps import Line, SetStep, arranged
from exactfit.writers.tables import Piece, fitted

# What it costs to start a frame at each kind of place; a further frame costs about 8.
BETWEEN_STEPS, IN_CALCULATION, IN_STEP, IN_PARAGRAPH, NEVER = 0.0, 2.5, 10.0, 10.0, 40.0
IN_LONG_TABLE, IN_SHORT_TABLE = 1.0, 14.0

# Heights in ems.
STRUT_HEIGHT, STRUT_DEPTH, JOT = 0.87, 0.38, 0.38
BLOCK_SKIP, DISPLAY_SKIPS, RULE, COLUMN_GAP = 0.6, 0.7, 0.55, 1.2
LONGEST_UNBROKEN = 18


def paragraph_flow(block: Paragraph, page: Page) -> list[Flow]:
    lines = wrapped(block.text, page.text)

    def source(part: range, cover: Cover, spare: float) -> str:
        return r"\noindent " + cover(paragraph(lines[part.start : part.stop]), True)

    slices = [Slice(line_height(mark), IN_PARAGRAPH if i else 1) for i, mark in enumerate(lines)]
    return [Flow(slices, BLOCK_SKIP, source)] if lines else []


class Item(NamedTuple):
    """A line of a reason or of maths. It is `tied` to the next if no page should end between them."""

    content: Mark | Line
    label: str = ""
    tied: bool = False


def _row(item: Item, content: Line, cover: Cover, click: bool) -> str:
    left = to_latex(content.left).strip()
    right = to_latex(content.right).strip() if left or not content.indent else maths(content.right)
    covered = cover(left, click)
    # A covered cell is a group, which would take the space from before a relation.
    if cover(right, False) != right:
        right = cover(maths(content.right), False)
    label = rf" \tag*{{{cover(f'({escape(item.label)})', False)}}}" if item.label else ""
    indent = r"\qquad " * (content.indent // 2) + r"\quad " * (content.indent % 2)
    return f"  {covered} &{indent}{right}{label}"


def _alignment(items: list[Item], cover: Cover) -> str:
    """Reasons between lines of maths go in \\intertext, so that the alignment carries on past them."""
    written: list[str] = []
    runs = [list(run) for _, run in groupby(items, lambda item: isinstance(item.content, Line))]
    inside = explained = False
    for run in runs:
        if words := [item.content for item in run if isinstance(item.content, Mark)]:
            reason, explained = cover(paragraph(words), True), True
            if inside and len(words) <= 3 and run is not runs[-1]:
                written.append(rf"\intertext{{{reason}}}")
                continue
            written += [r"\end{align*}"] * inside + [rf"\noindent {reason}"]
            inside = False
            continue
        if not inside:
            written.append(r"\begin{align*}" if explained else r"\noindent\begin{align*}")
        for item in run:
            assert isinstance(item.content, Line)
            ending = "" if item is run[-1] else r" \\*" if item.tied else r" \\"
            written.append(_row(item, item.content, cover, not explained) + ending)
            inside, explained = True, False
    return "\n".join(written + [r"\end{align*}"] * inside)


def _run_flow(run: list[SetStep], page: Page) -> Flow:
    items: list[Item] = []
    slices: list[Slice] = []
    for step, lines in run:
        reason = wrapped(step.reason, page.text)
        continued = lines[0].right.parts[:1] != () and not lines[0].left.parts and not lines[0].left.text
        cost = IN_CALCULATION if continued or not reason else BETWEEN_STEPS
        for i, mark in enumerate(reason):
            items.append(Item(mark))
            skips = DISPLAY_SKIPS + JOT if not i and slices else 0
            slices.append(Slice(line_height(mark) + skips, IN_PARAGRAPH if i else cost))
        sizes = [size(row(found.left, found.right), DISPLAY) for found in lines]
        heights = [max(s.height, STRUT_HEIGHT) + max(s.depth, STRUT_DEPTH) + JOT for s in sizes]
        for i, found in enumerate(lines):
            last = i == len(lines) - 1
            items.append(Item(found, step.label * last, not last and sum(heights) < LONGEST_UNBROKEN))
            inner = IN_STEP if sum(heights) < page.height - 3 else IN_CALCULATION
            slices.append(Slice(heights[i], inner if i else NEVER if reason else cost))
    return Flow(
        slices,
        DISPLAY_SKIPS + BLOCK_SKIP,
        lambda part, cover, spare: _alignment(items[part.start : part.stop], cover),
    )


def steps_flow(block: Steps, page: Page) -> list[Flow]:
    return [_run_flow(run, page) for run in arranged(block, page.display)]


def _cells(marks: tuple[Mark, ...]) -> str:
    return "  " + " & ".join(map(line, marks)) + r" \\"


def _row_height(marks: tuple[Mark, ...]) -> float:
    _, height, depth = size(row(*marks), TEXT)
    return max(height, STRUT_HEIGHT) + max(depth, STRUT_DEPTH)


def _piece_flow(piece: Piece, page: Page) -> Flow:
    top = [r"\toprule", *map(_cells, piece.header), *[r"\midrule"] * bool(piece.header)]
    overhead = sum(map(_row_height, piece.header)) + 2 * RULE + BLOCK_SKIP + 0.3
    every = piece.rows + piece.footer
    spaced = any(len(lines) > 1 for lines in every)
    total = (
        overhead + sum(_row_height(marks) for lines in every for marks in lines) + 0.5 * spaced * len(every)
    )
    between = IN_SHORT_TABLE if total + RULE <= page.height else IN_LONG_TABLE
    rows: list[tuple[str, str]] = []  # what comes before a line, unless it is the first, and the line
    slices: list[Slice] = []
    for k, lines in enumerate(every):
        for i, marks in enumerate(lines):
            ruled, apart = k == len(piece.rows) and not i, spaced and not i
            rows.append(("\\midrule\n" if ruled else "\\addlinespace\n" if apart else "", _cells(marks)))
            stranded = k == 1 or k >= len(piece.rows) - 1
            cost = IN_SHORT_TABLE + 4 if i else between + 6 * stranded if k else 0
            slices.append(Slice(_row_height(marks) + RULE * (ruled or apart), cost))
    columns = "@{}" + "".join("l" if left else "r" for left in piece.left) + "@{}"

    def source(part: range, cover: Cover, spare: float) -> str:
        body = [before * (i > part.start) + cells for i, (before, cells) in enumerate(rows) if i in part]
        if not page.framed and total > LONGEST_UNBROKEN:
            ends = [r"\endhead", r"\bottomrule", r"\endfoot"]
            return "\n".join([rf"\begin{{longtable}}{{{columns}}}", *top, *ends, *body, r"\end{longtable}"])
        table = "\n".join([rf"\begin{{tabular}}{{{columns}}}", *top, *body, r"\bottomrule", r"\end{tabular}"])
        return centred(cover(table, True), page)

    return Flow(slices or [Slice(0, 0)], overhead, source)


def centred(source: str, page: Page) -> str:
    return (
        f"{{\\centering\n{source}\\par}}" if page.framed else f"\\begin{{center}}\n{source}\n\\end{{center}}"
    )


def table_flow(block: Table, page: Page) -> list[Flow]:
    return [_piece_flow(piece, page) for piece in fitted(block, page.text, COLUMN_GAP)]
