"""Where the table is in its first rows: the header, the columns of numbers, and which way it runs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from exactfit.errors import InputError
from exactfit.reading.cells import is_empty, is_number
from exactfit.reading.labels import are_row_numbers, is_remark, is_summary, is_unit
from exactfit.reading.splitting import ALIGNED, Row

_RULE = set("-=_+:|`~ –—─━═┼├┤┌┐└┘┬┴")


class Layout(NamedTuple):
    names: tuple[str, ...]
    header: Sequence[Any]  # as written, to know it when it is repeated
    numeric: tuple[int, ...]  # the columns that can be variables
    labels: tuple[int, ...]  # the columns that name or number the rows
    start: int  # the index of the first row after the header
    above: tuple[int, ...]  # the lines of titles and units
    remarks: bool  # whether a row that starts with # is a comment
    notes: tuple[str, ...]


def is_blank(cells: Sequence[Any]) -> bool:
    """An empty row, a rule or a code fence."""
    return all(isinstance(cell, str) and (set(cell) <= _RULE or cell.startswith("```")) for cell in cells)


def is_word(cell: object) -> bool:
    return not is_number(cell) and not is_empty(cell)


def _at(cells: Sequence[Any], column: int) -> Any:
    return cells[column] if column < len(cells) else ""


def _has_names_x_and_y(cells: Sequence[Any]) -> bool:
    return {"x", "y"} <= {str(cell).lower() for cell in cells}


def _is_year_header(cells: Sequence[Any], below: list[Sequence[Any]], columns: list[int]) -> bool:
    """Years over columns that hold nothing like a year, or the ,0,1 that pandas writes."""
    texts = [str(cells[j]) for j in columns if is_number(_at(cells, j))]
    if not texts or not all(re.fullmatch(r"\d{1,4}", text) for text in texts):
        return False
    years = [int(text) for text in texts]
    if cells[0] == "" and years == list(range(len(years))) and all(str(row[0]).isdigit() for row in below):
        return len(years) > 1
    words = [cell for j in columns if is_word(cell := _at(cells, j))]
    return (
        (len(years) > 1 or bool(words))
        and all(str(word)[0].isalpha() for word in words)
        and 1900 <= min(years) <= max(years) <= min(2100, min(years) + 20 * (len(years) - 1))
        and len(set(years)) == len(years)
        and not any(
            re.match(r"[12][,. ]?\d{3}(?!\d)", str(row[j]))
            for row in below
            for j in columns
            if j < len(row) and is_number(_at(cells, j))
        )
    )


def transposed(rows: list[Row], separator: str | None) -> tuple[list[Row], list[int], list[int]] | None:
    """Data laid out in rows, turned: the new rows, the line of each new column, and the other lines."""
    filled = [row for row in rows if not is_blank(row[1])]
    counts = [0 if is_remark(cells[0]) else sum(map(is_number, cells)) for _, cells in filled]
    longest = max(counts, default=0)
    series = [i for i, count in enumerate(counts) if count > 1 or (count and longest < 2)]
    if len(series) < 2 or longest < len(series):
        return None
    first, last = series[0], series[-1]
    labels = [next(cell for cell in filled[i][1] if cell != "") for i in series]
    named = _has_names_x_and_y(labels)
    above = filled[first - 1][1] if first else ()
    headed = sum(map(is_word, above)) >= longest - 1 > 0 and sum(map(is_word, above)) > 1
    headed = headed and (separator not in ALIGNED or len(above) - len(filled[first][1]) in (0, -1))
    if headed and not (named or (len(series) == 2 < longest and is_word(labels[0]))):
        return None
    if longest == len(series) and not named:
        return None
    kept = filled[first - (headed and len(above) == len(filled[first][1])) : last + 1]
    for line, cells in kept:
        if separator in ALIGNED and len(cells) != len(kept[0][1]):
            raise InputError(
                f"Line {line} has {len(cells)} cells, but line {kept[0][0]} has {len(kept[0][1])}. "
                "Give each row as many values."
            )
    lines = [line for line, _ in kept]
    turned = zip_longest(*(cells for _, cells in kept), fillvalue="")
    return list(enumerate(turned, 1)), lines, [line for line, _ in filled if line not in lines]


def _find_header(
    rows: list[Row], first: int, columns: list[int], width: int, aligned: bool
) -> tuple[int | None, int]:
    """The index of the header, and that of the row where the data start. Row `first` is surely data."""

    def could_be(cells: Sequence[Any]) -> bool:
        words = sum(map(is_word, cells))
        if aligned and len(cells) > width:
            return False
        enough = words >= min(2, len(columns)) and any(is_word(_at(cells, j)) for j in columns)
        return enough and not any(is_number(_at(cells, j)) for j in columns)

    filled = [i for i in range(first) if not is_blank(rows[i][1])]
    candidates = [i for i in filled if could_be(_uncommented(rows[i][1]))]
    # A comment is the header only if it is all that there is, as numpy writes it.
    proper = [i for i in candidates if not is_remark(rows[i][1][0]) or (rows[i][1][0] == "#" and not aligned)]
    candidates = proper or [i for i in candidates[-1:] if len(_uncommented(rows[i][1])) == width]
    if not candidates:
        # A first row with a bad cell is data, to be refused. A title has a cell or two, or words to spare.
        start = first
        for i in reversed(filled):
            cells = rows[i][1]
            if (len(cells) != width and is_word(cells[0])) or not any(
                is_number(_at(cells, j)) for j in columns
            ):
                break
            start = i
        return None, start
    header = last = candidates[-1]
    if len(candidates) > 1 and filled.index(candidates[-2]) == filled.index(last) - 1:
        upper, lower = rows[candidates[-2]][1], [str(cell) for cell in rows[last][1]]
        words = [cell for cell in lower if is_word(cell)]
        if any(word[0].isdigit() and not is_unit(word) for word in words):
            return candidates[-2], last
        if not _has_names_x_and_y(lower) and (_has_names_x_and_y(upper) or all(map(is_unit, words))):
            header = candidates[-2]
    for i in filled[filled.index(last) + 1 :][:1]:  # a unit for one column only
        if all(is_empty(cell) or is_unit(str(cell)) for cell in rows[i][1]) and any(map(is_word, rows[i][1])):
            last = last if any(map(is_number, rows[i][1])) else i
    return header, last + 1


def _uncommented(cells: Sequence[Any]) -> Sequence[Any]:
    if not str(cells[0]).startswith(("#", "%")) or len(cells) < 2:
        return cells
    return [cells[0].lstrip("#% "), *cells[1:]]


def _number_columns(body: list[Sequence[Any]], width: int) -> list[int]:
    """The columns with no more words than numbers. 2019/20 is a season and 01/2020 a month."""
    found = []
    for j in range(width):
        cells = [cell for row in body if not is_empty(cell := _at(row, j))]
        if cells and 2 * sum(map(is_number, cells)) >= len(cells) and not is_period(cells):
            found.append(j)
    return found


def is_period(cells: Sequence[Any]) -> bool:
    period = r"(19|20)\d\d/(\d\d|(19|20)\d\d)|\d\d?/(19|20)\d\d"
    if not all(isinstance(cell, str) and "/" in cell for cell in cells):
        return False
    if all(re.fullmatch(period, cell) for cell in cells):
        return len({cell.partition("/")[2] for cell in cells}) > 1 or any(cell[0] == "0" for cell in cells)
    return any(re.fullmatch(r"0\d/\d+|\d+/0\d", cell) for cell in cells)


def default_names(width: int, numeric: Sequence[int]) -> list[str]:
    """The last column of numbers is y, and the others are x, or x1, x2, ..."""
    predictors = ["x"] if len(numeric) == 2 else [f"x{i}" for i in range(1, len(numeric))]
    given = dict(zip(numeric, [*predictors, "y"], strict=False))
    return [given.get(j, f"column {j + 1}") for j in range(width)]


def no_header(names: Sequence[str]) -> str:
    return f"There is no header, so the columns of numbers are named {', '.join(names)}."


def _check_pairs(rows: list[Row], start: int, body: list[Sequence[Any]]) -> None:
    """Lines such as 0,5 are two columns, unless a lone name or a 1,05 says that they may be one."""
    if not all(len(cells) == 2 and str(cells[1]).isdecimal() and "." not in cells[0] for cells in body):
        return
    above = rows[start - 1][1] if start else ()
    named = len(above) == 1 and re.fullmatch(r"\w+( ?\(.*\))?", above[0])
    if named or any(len(cells[1]) > 1 and cells[1][0] == "0" for cells in body):
        raise InputError(
            f"Line {rows[start][0]}, '{','.join(rows[start][1])}', could be one number with a decimal comma. "
            "If there are two columns, put the line x,y above them."
        )


def find_layout(rows: list[Row], separator: str | None) -> Layout | None:
    """None where the rows hold no numbers."""
    numbered = [i for i, (_, cells) in enumerate(rows) if any(map(is_number, cells))]
    uncommented = [i for i in numbered if not is_remark(rows[i][1][0])]
    # Where all rows start with #, it is part of their labels.
    remarks = bool(uncommented) or not all(re.fullmatch(r"#\w+", str(rows[i][1][0])) for i in numbered)
    numbered = uncommented if remarks else numbered
    if not numbered:
        return None
    aligned = separator in ALIGNED
    patterns = {i: tuple(j for j, cell in enumerate(rows[i][1]) if is_number(cell)) for i in numbered}
    votes = Counter(patterns.values())
    usual = max(votes, key=lambda pattern: (len(pattern) > 1, votes[pattern], len(pattern)))
    first = next(i for i in numbered if set(patterns[i]) >= set(usual))
    width = Counter(len(rows[i][1]) for i in numbered if patterns[i] == usual).most_common(1)[0][0]
    columns = list(usual)

    header: int | None
    header, start = _find_header(rows, first, columns, width, aligned)
    if header is None or start < first:
        opening = next(i for i in numbered if i >= start)
        below = [rows[i][1] for i in numbered if i > opening]
        if header is None and len(below) > 1 and _is_year_header(rows[opening][1], below, columns):
            header, start = opening, opening + 1
    body = [rows[i][1] for i in numbered if i >= start]
    body = [
        cells for cells in body if not any(is_word(c) and is_summary(c) for c in cells[: columns[-1]])
    ] or body

    written = [] if header is None else [" ".join(str(cell).split()) for cell in rows[header][1]]
    if written and written[0].startswith(("#", "%")) and (aligned or len(written[0]) > 1):
        written = written[1:] if len(written[0]) == 1 and len(written) > width else written
        written[0] = written[0].lstrip("#% ") if len(written[0]) > 1 else written[0]
    if written and len(written) == width - 1 and separator != "," and _has_row_names(body):
        written.insert(0, "")
    if written and (aligned or len(written) <= columns[-1]):
        width = len(written)
    width = max(width, len(written))

    numeric = _number_columns(body, width)
    filled = [sum(not is_empty(_at(cells, j)) for cells in body) for j in range(width)]
    names = written + [""] * (width - len(written))
    gap = next((j for j in range(columns[-1], width) if not filled[j] and not names[j]), width)
    # Jottings beside the table are no part of it.
    numeric = [j for j in numeric if 2 * filled[j] > len(body) or (j < gap and (names[j] or not written))]
    if len(numeric) > 2:
        counting = [_at(cells, numeric[0]) for cells in body if not is_empty(_at(cells, numeric[0]))]
        dotted = all(str(cell).endswith(".") for cell in counting)
        if (written or dotted) and are_row_numbers(names[numeric[0]], counting):
            numeric = numeric[1:]
    labels = [j for j in range(gap) if j not in numeric and filled[j] >= max(1, len(body) - 1)]

    notes: tuple[str, ...] = ()
    if header is None:
        if separator == ",":
            _check_pairs(rows, start, body)
        names = default_names(width, numeric)
        notes = (no_header([names[j] for j in numeric]),)
    names = [name or f"column {j + 1}" for j, name in enumerate(names)]
    above = [line for i, (line, cells) in enumerate(rows[:start]) if i != header and not is_blank(cells)]
    repeated = () if header is None else rows[header][1]
    return Layout(tuple(names), repeated, tuple(numeric), tuple(labels), start, tuple(above), remarks, notes)


def _has_row_names(body: list[Sequence[Any]]) -> bool:
    """R and pandas print no name over the row names. But 1 200 and 1 1/2 are also one cell too many."""
    split = all(re.fullmatch(r"\d{3}([.,]\d+)?|\d+/\d+", str(cells[-1])) for cells in body)
    firsts = [cells[0] for cells in body]
    return all(map(is_word, firsts)) or (not split and are_row_numbers("row", firsts))
