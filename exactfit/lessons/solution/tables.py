"""Tables with a line for each row of the data."""

from collections.abc import Sequence
from typing import NamedTuple

from exactfit.algebra.tree import Chain, Expr, Gap, Name, Ref, Sum, Sym, equation, expr
from exactfit.document import Table, Text
from exactfit.fitting.quantities.base import W_I, X_I, Y_I
from exactfit.lessons.solution.numerals import column
from exactfit.lessons.solution.working import BLANK, FIRST_ROWS, Working

# Data up to this many rows are laid out across the page.
ROWS_ACROSS = 10


class Field(NamedTuple):
    """A column: a formula in the values of one row, and the quantity that is its sum, if that is shown."""

    formula: Expr
    total: Expr | None = None
    over: str = ""


def data_fields(w: Working, sums: bool = False) -> list[Field]:
    """The data as they came and, for one term, as they are fitted."""
    fields = [Field(Name(name)) for name in w.model.columns]
    if not w.setting.numbered:
        added = sums and not w.setting.weighting
        fields = [field for field in fields if field.formula not in (*w.model.terms, w.model.response)]
        fields += [Field(X_I, Ref("sum_x") if added else None), Field(Y_I, Ref("sum_y") if added else None)]
    elif not isinstance(w.model.response, Name):
        fields.append(Field(Y_I))
    return fields + [Field(W_I, w.setting.total if sums else None)] * bool(w.setting.weighting)


def _is_typed(w: Working, formula: Expr) -> bool:
    meant = {X_I: w.model.terms[0] if w.model.terms else X_I, Y_I: w.model.response}.get(formula, formula)  # type: ignore[call-overload]
    return isinstance(meant, Name) or meant == W_I


def _cells(w: Working, field: Field) -> tuple[Text, list[Text], Text, bool]:
    """The heading, the cells, the sum, and whether any of them is rounded."""
    values = [w.value(field.formula, row) for row in w.rows]
    if field.total is not None:
        w.checked(equation(Sum(field.formula), field.total))
        values.append(w.value(field.total))
    typed = _is_typed(w, field.formula)
    forms, exact = column(values, w.fit.precision, typed)
    cells: list[Text] = [BLANK if w.blank and not typed else form for form in forms]
    total = "" if field.total is None else BLANK if w.blank else cells[-1]
    heading = w.symbols(field.formula)
    return heading if exact else Chain((heading, Gap("")), ("≈",)), cells[: len(w.rows)], total, not exact


def row_table(w: Working, fields: Sequence[Field]) -> None:
    headings, columns, totals, rounded = zip(*(_cells(w, field) for field in fields), strict=True)
    rows: list[tuple[Text, ...]] = list(zip((expr(row.number) for row in w.rows), *columns, strict=True))
    if not w.has_all_rows:
        rows.insert(FIRST_ROWS, (Gap("⋮"),) * len(rows[0]))
    footer = (("Sum", *totals),) if any(totals) else ()
    over = ("", *(field.over for field in fields)) if any(field.over for field in fields) else ()
    w.blocks.append(Table((Sym("i"), *headings), tuple(rows), footer, over))
    w.shown.update(field.total for field in fields if isinstance(field.total, Ref))
    notes = []
    if not w.has_all_rows:
        over_all = "; the sums are over all of them" if footer else ""
        notes.append(f"The table shows {len(w.rows)} of the {w.rows[-1].number} rows{over_all}.")
    if any(rounded) and not w.blank:
        notes.append(
            f"Columns marked ≈ are rounded{'; their sums are taken before rounding' if footer else ''}."
        )
    if notes:
        w.say(" ".join(notes))


def data_table(w: Working) -> None:
    fields = data_fields(w)
    if len(w.rows) > ROWS_ACROSS or len(fields) > 5:
        row_table(w, fields)
        return
    lines = [(heading, *cells) for heading, cells, _, _ in (_cells(w, field) for field in fields)]
    w.blocks.append(Table((Sym("i"), *(expr(row.number) for row in w.rows)), tuple(lines)))
