"""A table read from rows of cells, as text files and workbooks hold them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from exactfit.errors import InputError
from exactfit.reading.cells import CellReader, Value, column_of, is_number
from exactfit.reading.labels import is_remark, is_summary
from exactfit.reading.layout import Layout, find_layout, is_blank, is_period, is_word, transposed
from exactfit.reading.numbers import quoted
from exactfit.reading.omissions import MISSING, SUMMARY, TEXT, Omissions, empty_cell
from exactfit.reading.splitting import ALIGNED, HEAD_LINES, Row
from exactfit.reading.table import Block, Table, positions
from exactfit.reading.totals import Totals

BLOCK_ROWS = 20_000
_MAX_SERIES = 50  # rows of a table that is laid out in rows


class NoRows(InputError):
    """There are no numbers at all."""


class Grid(Table):
    """`separator` is None for a sheet, whose places are rows and lettered columns."""

    def __init__(
        self,
        rows: list[Row],
        source: str,
        separator: str | None,
        decimal_mark: str | None,
        drop_missing: bool,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.source, self.separator = source, separator
        self.decimal_mark, self.drop_missing = decimal_mark, drop_missing
        self._line = self.unit = "row" if separator is None else "line"
        self._lines: list[int] = []  # of each column, where the data are laid out in rows
        few = sum(any(cell != "" for cell in cells) for _, cells in rows[:HEAD_LINES]) <= _MAX_SERIES
        if few and (turned := transposed(rows, separator)):
            rows, self._lines, others = turned
            self.unit = "column"
            beside = Omissions(self._line)
            for line in others:
                beside.add(TEXT, line)
            notes += ("The data are laid out in rows.", *beside.notes())
        head = [row for row in rows[: HEAD_LINES + 1] if row[0] < rows[0][0] + HEAD_LINES]
        layout = find_layout(head, "" if self._lines else separator)
        if layout is None:
            raise NoRows(
                f"There are no rows of numbers in {source}. Give a table with a column for x and for y."
            )
        self.layout: Layout = layout
        self.rows, self.head = rows[layout.start :], head[layout.start :]
        self.names = layout.names
        self.numeric = tuple(layout.names[j] for j in layout.numeric)
        self._notes = self._first_notes = notes + layout.notes

    @property
    def notes(self) -> tuple[str, ...]:
        return self._notes

    def place(self, number: int, column: int | None = None) -> str:
        if column is None:
            return f"{self.source}, {self.unit} {number}"
        line, across = (self._lines[column], number) if self._lines else (number, column + 1)
        label = _letters(across) if self.separator is None else across
        return f"{self.source}, {self._line} {line}, column {label} ({self.names[column]})"

    def later_rows(self) -> Iterable[Row]:
        """The rows past the head that may show a decimal mark."""
        return self.rows[len(self.head) :]

    def parts(self, columns: Sequence[int], cells: CellReader) -> Iterable[Iterable[Row] | Block]:
        """The rows in order. A run of plain rows may come as a finished block."""
        return [self.rows]

    def _evidence(self, columns: Sequence[int]) -> Iterator[object]:
        """The cells that may settle the decimal mark, those of the columns in use first."""

        def cells(rows: Iterable[Row], among: Sequence[int]) -> Iterator[Any]:
            data = (row for _, row in rows if row and not (self.layout.remarks and is_remark(row[0])))
            return (row[j] for row in data for j in among if j < len(row))

        yield from cells(self.head, columns)
        if not self.decimal_mark:
            columns = [*columns, *self.layout.numeric]
            yield from cells(self.head, self.layout.numeric)
            if self.separator == "," and any("." in cell for cell in cells(self.head, columns)):
                return  # Between commas a point is a decimal point.
        yield from cells(self.later_rows(), columns)

    def blocks(self, names: Sequence[str]) -> Iterator[Block]:
        columns = positions(names, self.names)
        for j in columns:
            if j not in self.layout.numeric:
                filled = [(line, row[j]) for line, row in self.head if j < len(row) and is_number(row[j])]
                if filled and is_period([cell for _, cell in filled]):
                    line, cell = filled[0]
                    raise InputError(
                        f"{self.place(line, j)}: {quoted(cell)} looks like a date. Give a number."
                    )
        cells = CellReader(lambda: self._evidence(columns), self.decimal_mark, self.separator == ";")
        reading = _Pass(self, columns, cells)
        yield from reading.blocks()
        self._notes = (*self._first_notes, *reading.omissions.notes(), *cells.notes)


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


class _Pass:
    """One pass over a grid, which tells data from comments, totals and footnotes."""

    def __init__(self, grid: Grid, columns: Sequence[int], cells: CellReader) -> None:
        self.grid, self.layout, self.columns, self.cells = grid, grid.layout, columns, cells
        self.omissions = Omissions(grid.unit)
        for line in self.layout.above:
            self.omissions.add(TEXT, line)
        self.width = len(grid.names)
        # A label that every row has, such as the "Total" of a column of sexes, marks no summary.
        self.watched = [
            j
            for j in (*self.layout.labels, *self.layout.numeric)
            if not all(is_summary(row[j]) for _, row in grid.head if j < len(row) and row[j] != "")
        ]
        self.prose: list[Row] = []  # footnotes, unless data follow
        self.after_summary = False
        self.last: Sequence[Any] | None = None  # the last row of data, unless it came in a block

    def blocks(self) -> Iterator[Block]:
        """Each block waits for the next, since the last row of all may be a total with no label."""
        totals, held = Totals(), None
        for block in self._all_blocks():
            if held:
                yield held
            totals.add(block)
            held = block
        for line, _ in self.prose:
            self.omissions.add(TEXT, line)
        if held is None:
            raise InputError(
                f"There are no rows left in {self.grid.source} with a number in each column used."
            )
        size = len(next(iter(held.columns.values())))
        last, labels = self.last, self.layout.labels
        if last and labels and all(j >= len(last) or last[j] == "" for j in labels):
            written = [self.cells.value(last[j]) for j in self.columns]
            if totals.ends_in_summary(written):
                self.omissions.add(SUMMARY, int(held.place(size - 1).split()[-1]))
                if size > 1:
                    yield Block({name: c.part(0, size - 1) for name, c in held.columns.items()}, held.place)
                return
        if totals.ends_in_sum():
            raise InputError(
                f"{self.grid.source}, {held.place(size - 1)}: this is the sum of the rows above. "
                "If it is a total, delete it or start it with Total. If it is data, move it up."
            )
        yield held

    def _all_blocks(self) -> Iterator[Block]:
        for part in self.grid.parts(self.columns, self.cells):
            if isinstance(part, Block):
                self._end_prose()
                self.last, self.after_summary = None, False
                yield part
                continue
            lines: list[int] = []
            values: list[list[Value]] = []
            for line, row in part:
                if (found := self._read(line, row)) is not None:
                    lines.append(line)
                    values.append(found)
                if len(lines) == BLOCK_ROWS:
                    yield self._block(lines, values)
                    lines, values = [], []
            if lines:
                yield self._block(lines, values)

    def _block(self, lines: list[int], values: list[list[Value]]) -> Block:
        names = (self.grid.names[j] for j in self.columns)
        columns = dict(zip(names, map(column_of, zip(*values, strict=True)), strict=True))
        return Block(columns, lambda i: f"{self.grid.unit} {lines[i]}")

    def _read(self, line: int, row: Sequence[Any]) -> list[Value] | None:
        """The values of a row of data, or None for any other row."""
        words = [j for j, cell in enumerate(row) if not _is_plain(cell)]
        if (words or not row) and self._is_aside(line, row, words):
            return None
        if row == self.layout.header:
            self.omissions.add(TEXT, line)
            return None
        self._end_prose()
        self.after_summary = False
        values = self._values(line, row)
        if values is not None:
            self.last = row
        return values

    def _is_aside(self, line: int, row: Sequence[Any], words: list[int]) -> bool:
        if is_blank(row):
            return True
        if self.layout.remarks and is_remark(row[0]) and row != self.layout.header:
            self.omissions.add(TEXT, line)
            return True
        if any(j in self.watched and is_summary(row[j], self.after_summary) for j in words) or (
            row[0] != "" and 0 not in self.layout.labels and is_summary(row[0], self.after_summary)
        ):
            self.omissions.add(SUMMARY, line)
            self.after_summary = True
            return True
        if row != self.layout.header and self._is_prose(row):
            self.prose.append((line, row))
            return True
        return False

    def _is_prose(self, row: Sequence[Any]) -> bool:
        cells = [row[j] for j in self.layout.numeric if j < len(row)]
        numbers = sum(map(is_number, cells))
        if numbers and (len(row) == self.width or numbers > sum(map(is_word, cells))):
            return False
        if len(row) == self.width and sum(map(is_word, cells)) > 1:
            return False
        if self.layout.labels and len(row) == self.width and any(cell != "" for cell in cells):
            return False
        text = next(cell for cell in row if cell != "")
        return is_word(text) and bool(re.search(r"[^\W\d]{2}|^\*", " ".join(map(str, row))))

    def _end_prose(self) -> None:
        """Words between rows of data are no footnote: they stop the pass, or go as missing values."""
        for line, row in self.prose:
            self._values(line, row)
        self.prose.clear()

    def _values(self, line: int, row: Sequence[Any]) -> list[Value] | None:
        grid = self.grid
        if len(row) != self.width:
            extra = next((cell for cell in row[self.width :] if cell != ""), None)
            short = len(row) < self.width and grid.separator in ALIGNED
            if short and grid.drop_missing:
                self.omissions.add(MISSING, line)
                return None
            if short or (extra is not None and not is_remark(extra)):
                gap = grid.separator if grid.separator in (",", ";") else " "
                advice = (
                    "Write NA for a missing value."
                    if short
                    else "Put quotation marks around a number or label that has the separator in it."
                )
                raise InputError(
                    f"{grid.place(line)}: {quoted(gap.join(map(str, row)))} "
                    f"has {len(row)} cell{'s' * (len(row) > 1)}, but the table has {self.width} columns. "
                    + advice
                )
            row = [*row, *[""] * (self.width - len(row))]
        values, empty = [], None
        for j in self.columns:
            try:
                value = self.cells.value(row[j])
            except InputError as error:
                raise InputError(f"{grid.place(line, j)}: {error}") from None
            if value is not None:
                values.append(value)
            elif empty is None:
                empty = j
        if empty is None:
            return values
        if not grid.drop_missing:
            raise InputError(f"{grid.place(line, empty)}: {empty_cell(row[empty], grid.separator is None)}")
        self.omissions.add(MISSING, line)
        return None


def _is_plain(cell: object) -> bool:
    """A quick test that passes most numbers and nothing else."""
    return not isinstance(cell, str) or cell.lstrip("-").replace(".", "").replace(",", "").isdecimal()
