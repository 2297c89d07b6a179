"""A long text file, read in chunks so that memory stays flat.

Arrow takes a chunk only where it holds nothing but plain rows of plain numbers. Every other chunk
goes to the reader of short files, so the length of a file never changes how it is read.
"""

import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO, Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from exactfit.exact.column import Column
from exactfit.reading.arrays import plain_decimals, short_decimals, to_numpy
from exactfit.reading.cells import CellReader
from exactfit.reading.files import Opener, decode, progress
from exactfit.reading.grid import Grid
from exactfit.reading.labels import SUSPECT, is_summary
from exactfit.reading.splitting import GAPS, HEAD_LINES, WORDS, Row, split_rows
from exactfit.reading.table import Block

CHUNK_BYTES = 1 << 20
PIECE_BYTES = 1 << 15  # a chunk that Arrow cannot take is tried again in pieces
_WORKERS = min(4, os.cpu_count() or 1)


def _whole_rows(stream: IO[bytes], start: bytes) -> bytes:
    """The bytes read so far and the rest of their last row, which a quoted cell may carry over lines."""
    chunk = start if start.endswith(b"\n") else start + stream.readline()
    if b'"' in chunk and chunk.count(b'"') % 2:
        for _ in range(100):
            chunk += (line := stream.readline())
            if line.count(b'"') % 2:
                break
    return chunk


def _chunks(stream: IO[bytes], size: int) -> Iterator[bytes]:
    while start := stream.read(size):
        yield _whole_rows(stream, start)


def _line_count(chunk: bytes) -> int:
    return chunk.count(b"\n") + chunk.count(b"\r") - chunk.count(b"\r\n")


def _has_long_number(chunk: bytes, mark: str) -> bool:
    """Whether a cell may have over 15 digits: a run of 16 covers three aligned words of 4 bytes."""
    data = np.frombuffer(chunk, np.uint8, len(chunk) // 4 * 4)
    low = ord(mark)
    full = (data - np.uint8(low) <= ord("9") - low).view(np.uint32) == 0x01010101
    return bool((full[:-2] & full[1:-1] & full[2:]).any())


class LongGrid(Grid):
    def __init__(
        self,
        file: Opener,
        encoding: str,
        source: str,
        separator: str,
        decimal_mark: str | None,
        drop_missing: bool,
    ) -> None:
        self._file, self._encoding, self._separator = file, encoding, separator
        with file() as raw:
            head = self._head(self._as_bytes(raw))
        self._first_line = _line_count(head) + 1
        super().__init__(
            list(split_rows(decode(head)[0], separator)), source, separator, decimal_mark, drop_missing
        )

    def _as_bytes(self, raw: IO[bytes]) -> IO[bytes]:
        """The file in an encoding whose line ends are single bytes."""
        if not self._encoding.startswith(("utf-16", "utf-32")):
            return raw
        text = pa.transcoding_input_stream(pa.PythonFile(_Unclosed(raw), "r"), self._encoding, "utf-8")
        return io.BufferedReader(text)

    @staticmethod
    def _head(stream: IO[bytes]) -> bytes:
        return _whole_rows(stream, b"".join(stream.readline() for _ in range(HEAD_LINES)))

    def _body(self) -> Iterator[bytes]:
        with self._file() as raw:
            total = raw.seek(0, os.SEEK_END)
            raw.seek(0)
            stream = self._as_bytes(raw)
            self._head(stream)
            for chunk in _chunks(stream, CHUNK_BYTES):
                yield chunk
                progress.get()(raw.tell(), total)

    def _rows(self, chunk: bytes, line: int) -> Iterator[Row]:
        return split_rows(decode(chunk)[0], self._separator, line)

    def later_rows(self) -> Iterator[Row]:
        import pyarrow.compute as pc

        yield from super().later_rows()
        line = self._first_line
        for chunk in self._body():
            mark = "[.]" if self._separator == "," and b'"' not in chunk else "[.,]"
            # Any use of a mark but that of 1,234 or 1.234, which shows nothing.
            telling = (
                rf"{mark}(\d{{0,2}}(\D|$)|\d{{4}}|\d{{3}}{mark})|(^|\D)(0\d*)?{mark}|\d{{4}}{mark}|[$\xa3]"
            )
            telling += rf"|[^\d\n\t;|]\d{{3}}{mark}" if self._separator != "," else ""
            whole = pa.Array.from_buffers(
                pa.binary(), 1, [None, pa.py_buffer(np.array([0, len(chunk)], np.int32)), pa.py_buffer(chunk)]
            )
            if pc.match_substring_regex(whole, telling)[0].as_py():
                yield from self._rows(chunk, line)
            line += _line_count(chunk)

    def parts(self, columns: Sequence[int], cells: CellReader) -> Iterator[Iterable[Row] | Block]:
        yield self.rows
        line = self._first_line
        for chunk, found in self._attempts(columns, cells):
            if found is None:
                yield self._rows(chunk, line)
                line += _line_count(chunk)
            else:
                named = {self.names[j]: column for j, column in zip(columns, found, strict=True)}
                yield Block(named, lambda i, first=line: f"line {first + i}")  # type: ignore[misc]
                line += len(found[0])

    def _attempts(
        self, columns: Sequence[int], cells: CellReader
    ) -> Iterator[tuple[bytes, list[Column] | None]]:
        """Each chunk in order, with its columns if Arrow could read them. A few are parsed ahead."""
        waiting: deque[tuple[bytes, str | None, Future[list[Column] | None]]] = deque()

        def oldest() -> Iterator[tuple[bytes, list[Column] | None]]:
            chunk, mark, attempt = waiting.popleft()
            if (found := attempt.result()) is not None:
                yield chunk, found
            else:
                for piece in _chunks(io.BytesIO(chunk), PIECE_BYTES):
                    yield piece, self._plain_columns(piece, columns, mark)

        with ThreadPoolExecutor(_WORKERS) as pool:
            for chunk in self._body():
                marked = b"." in chunk or (self._separator != "," and b"," in chunk)
                mark = cells.mark if marked else "."
                waiting.append((chunk, mark, pool.submit(self._plain_columns, chunk, columns, mark)))
                if len(waiting) > 2 * _WORKERS:
                    yield from oldest()
            while waiting:
                yield from oldest()

    def _parse(self, chunk: bytes, kind: Any, mark: str) -> Any:
        names = [str(j) for j in range(len(self.names))]
        try:
            return csv.read_csv(
                pa.BufferReader(chunk),
                csv.ReadOptions(column_names=names, use_threads=False, block_size=len(chunk) + 1),
                csv.ParseOptions(
                    delimiter="\t" if self._separator in GAPS else self._separator, ignore_empty_lines=False
                ),
                csv.ConvertOptions(
                    column_types=dict.fromkeys(names, kind), null_values=[], decimal_point=mark
                ),
            )
        except pa.ArrowInvalid:
            return None

    def _plain_columns(self, chunk: bytes, columns: Sequence[int], mark: str | None) -> list[Column] | None:
        if mark is None or self._separator == WORDS:
            return None
        if self._separator in GAPS:
            lines = b"\n".join(line.strip(b" \t") for line in chunk.split(b"\n"))
            chunk = re.sub(GAPS[self._separator].encode(), b"\t", lines)
        if not chunk or (self._separator in (*GAPS, "|") and re.search(rb'["\\(\[]', chunk)):
            return None
        return self._through_floats(chunk, columns, mark) or self._through_text(chunk, columns, mark)

    def _through_floats(self, chunk: bytes, columns: Sequence[int], mark: str) -> list[Column] | None:
        """Doubles are the quickest to parse, and lose nothing of a number with 15 digits and no exponent."""
        if b"e" in chunk or b"E" in chunk or b'"' in chunk or _has_long_number(chunk, mark):
            return None
        if mark == "," and (b",\n" in chunk or b",\r" in chunk or f",{self._separator}".encode() in chunk):
            return None
        table = self._parse(chunk, pa.float64(), mark)
        return None if table is None else _all([short_decimals(to_numpy(table[j].chunk(0))) for j in columns])

    def _through_text(self, chunk: bytes, columns: Sequence[int], mark: str) -> list[Column] | None:
        import pyarrow.compute as pc

        table = self._parse(chunk if chunk.isascii() else decode(chunk)[0].encode(), pa.string(), ".")
        if table is None or (b'"' in chunk and len(table) != _line_count(chunk)):
            return None
        for j in set(range(len(self.names))) - set(columns):
            # A weak label such as Max counts after a summary, and an empty one may end in a total.
            edges = (table[j][0].as_py(), table[j][-1].as_py())
            if j in self.layout.labels and (is_summary(edges[0], True) or not edges[1].strip()):
                return None
            odd = SUSPECT + (r"|^\s*[#%/]|[a-z] ?:" if j == 0 else "")
            if pc.any(pc.match_substring_regex(table[j], odd)).as_py():
                return None
        return _all([plain_decimals(table[j], mark) for j in columns])


def _all(columns: list[Column | None]) -> list[Column] | None:
    found = [column for column in columns if column is not None]
    return found if len(found) == len(columns) else None


class _Unclosed(io.RawIOBase):
    """Lends a file to Arrow, which closes what it is given."""

    def __init__(self, file: IO[bytes]) -> None:
        self.read = file.read  # type: ignore[method-assign]

    def readable(self) -> bool:
        return True
