"""The page of a solution: its letters, the rows that it shows, and the check on each line."""

from __future__ import annotations

from functools import cached_property

from exactfit.algebra.evaluate import evaluate
from exactfit.algebra.tree import (
    Chain,
    Expr,
    Gap,
    Name,
    Ref,
    Sum,
    Sym,
    expr,
    rewrite,
    substitute,
    walk,
)
from exactfit.algebra.values import chain
from exactfit.document import Block, Paragraph, Section, Step, Steps, Text
from exactfit.errors import Undefined
from exactfit.exact.real import Number
from exactfit.fitting.fit import Fit
from exactfit.fitting.quantities.base import FITTED_I, RESIDUAL_I, ROW, W_I, X_I, Y_I, b
from exactfit.fitting.sample import Row
from exactfit.lessons.prose import is_symbol, text
from exactfit.lessons.solution.verify import FalseStep, verify

BLANK = Gap("_")
# A longer table shows its first and last rows only.
MOST_ROWS, FIRST_ROWS, LAST_ROWS = 40, 8, 4


def inputs(formula: Expr) -> list[Ref]:
    return list(dict.fromkeys(node for node in walk(formula) if isinstance(node, Ref) and node not in ROW))


class Page:
    """A `blank` page leaves its tables and results to be filled in."""

    def __init__(self, fit: Fit, blank: bool = False) -> None:
        self.fit, self.model, self.setting, self.blank = fit, fit.model, fit.setting, blank
        self.blocks: list[Block] = []

    @cached_property
    def rows(self) -> list[Row]:
        """The rows that tables show; none without data."""
        sample = self.fit.sample
        if not sample or not sample.data:
            return []
        last = sample.moments.rows
        ends = [*range(1, FIRST_ROWS + 1), *range(last - LAST_ROWS + 1, last + 1)]
        return sample.rows(None if last <= MOST_ROWS else ends)

    @property
    def has_all_rows(self) -> bool:
        return bool(self.rows) and self.rows[-1].number == len(self.rows)

    @cached_property
    def letters(self) -> dict[Name, Expr]:
        """The letter that stands for each column in formulas."""
        predictors = self.model.predictors
        found: dict[Name, Expr] = {Name(self.model.columns[-1]): Sym(self.setting.response_letter)}
        if len(predictors) == 1:
            return found | {Name(predictors[0]): Sym("x")}
        if all(is_symbol(name) and name[0] not in ("y", self.setting.notation.family) for name in predictors):
            return found | {Name(name): Name(name) for name in predictors}
        return found | {Name(name): Sym("x")[j] for j, name in enumerate(predictors, 1)}

    def symbols(self, tree: Expr) -> Expr:
        """A formula as it is printed."""
        row_symbols = self.setting.row_symbols()

        def symbol(node: Expr) -> Expr | None:
            if not isinstance(node, Ref):
                return self.letters.get(node) if isinstance(node, Name) else None
            if node in row_symbols:
                return row_symbols[node]
            found = self.fit.quantity(node).symbol  # that of t_crit holds the degrees of freedom
            found = substitute(found, {self.setting.df: expr(self.df)}) if inputs(found) else found
            return substitute(found, self.letters)

        return rewrite(tree, symbol)

    @property
    def df(self) -> int:
        return round(float(self.fit.number(Ref("df"))))

    def value(self, tree: Expr, row: Row | None = None) -> Number:
        def leaf(node: Expr) -> Number:
            if isinstance(node, Sum):
                return sum(
                    (self.value(node.body, each) for each in self.rows[1:]),
                    self.value(node.body, self.rows[0]),
                )
            if row and isinstance(node, Name):
                return row.values[node.text]
            if row and node in ROW:
                if node == X_I:
                    return row.terms[self.setting.x_index - 1]
                return {Y_I: row.y, W_I: row.weight, FITTED_I: row.fitted, RESIDUAL_I: row.residual}[node]
            if node in self._one_solution:
                return self._one_solution[node]
            return self.fit.number(node)

        return evaluate(tree, leaf)

    @cached_property
    def _one_solution(self) -> dict[Expr, Number]:
        """Equations in the coefficients are checked on this, which exists with dependent columns too."""
        sample = self.fit.sample
        return dict(zip(map(b, self.model.indices), sample.normal.particular, strict=True)) if sample else {}

    def why_undefined(self, ref: Ref) -> str:
        try:
            self.fit.value(ref)
        except Undefined as reason:
            return str(reason)
        raise FalseStep(f"{ref} is undefined")

    def section(self, title: str, *pieces: Text) -> None:
        self.blocks.append(Section(text(title, *pieces)))

    def say(self, template: str, *pieces: Text) -> None:
        self.blocks.append(Paragraph(text(template, *pieces)))

    def conclude(self, template: str, *pieces: Text) -> None:
        """Say something that would give the answer away on a blank handout."""
        if not self.blank:
            self.say(template, *pieces)

    def add(self, step: Step) -> None:
        if self.blocks and isinstance(last := self.blocks[-1], Steps):
            self.blocks[-1] = Steps((*last.steps, step))
        else:
            self.blocks.append(Steps((step,)))

    def checked(self, line: Chain) -> Chain:
        """A line over quantities and numbers, in symbols, once it is known to be true.

        A Σ is added up afresh where the page shows every row; elsewhere it is the definition of a moment.
        """
        if self.has_all_rows:
            verify(line, self.value)
        else:
            kept = [k for k, part in enumerate(line.parts) if not any(isinstance(n, Sum) for n in walk(part))]
            relations = tuple(line.relations[k - 1] for k in kept[1:])
            verify(Chain(tuple(line.parts[k] for k in kept), relations), self.value)
        shown = [self.symbols(part) for part in line.parts]
        return chain(shown[0], zip(line.relations, shown[1:], strict=True))
