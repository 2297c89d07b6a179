"""The page on which a solution is worked: it remembers what has been shown, and checks each line."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from exactfit.algebra.evaluate import evaluate
from exactfit.algebra.tree import (
    Chain,
    Expr,
    Gap,
    Group,
    Name,
    PlusMinus,
    Ref,
    Relation,
    Sum,
    Sym,
    expr,
    rewrite,
    substitute,
    walk,
)
from exactfit.algebra.values import chain, is_handy, stated
from exactfit.document import Block, Paragraph, Section, Step, Steps, Text
from exactfit.errors import Undefined
from exactfit.exact.real import Number
from exactfit.exact.rounding import Precision
from exactfit.fitting.fit import Fit
from exactfit.fitting.quantities.base import FITTED_I, RESIDUAL_I, ROW, W_I, X_I, Y_I, b
from exactfit.fitting.sample import Row
from exactfit.lessons.equations import rounded_number
from exactfit.lessons.prose import is_symbol, sentence, text
from exactfit.lessons.solution.numerals import GUARD_DIGITS, exact_inputs, rounded_inputs
from exactfit.lessons.solution.verify import FalseStep, entries, verify

BLANK = Gap("_")
# A longer table shows its first and last rows only.
MOST_ROWS, FIRST_ROWS, LAST_ROWS = 40, 8, 4


def inputs(formula: Expr) -> list[Ref]:
    return list(dict.fromkeys(node for node in walk(formula) if isinstance(node, Ref) and node not in ROW))


class Working:
    """`carried` has the extra digits that later lines need of an intermediate value."""

    def __init__(self, fit: Fit, blank: bool = False, carried: Mapping[Ref, int] | None = None) -> None:
        self.fit, self.model, self.setting, self.blank = fit, fit.model, fit.setting, blank
        self.carried = dict(carried or {})
        self.blocks: list[Block] = []
        self.shown: set[Ref] = set()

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
        found: dict[Name, Expr] = {Name(self.model.columns[-1]): Sym("y")}
        if len(predictors) == 1:
            return found | {Name(predictors[0]): Sym("x")}
        if all(is_symbol(name) and name != "y" for name in predictors):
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

    def stated(self, tree: Expr, result: bool = True) -> list[tuple[Relation, Expr]]:
        """The end of a line. `--digits` governs a result; an intermediate has what its later use needs."""
        precision = self.fit.precision
        if isinstance(tree, PlusMinus):
            ends = [self.value(end) for end in entries(tree)]
            relation: Relation = "=" if all(precision.round(end) == end for end in ends) else "≈"
            return [(relation, Group(tuple(rounded_number(end, precision) for end in ends)))]
        value = self.value(tree)
        if result:
            return stated(value, precision)
        extra = self.carried.get(tree, GUARD_DIGITS) if isinstance(tree, Ref) else GUARD_DIGITS
        return stated(value, Precision() if is_handy(value) else precision, extra)

    def brief(self, tree: Expr) -> Chain:
        """R² ≈ 0.9524, for a sentence."""
        return self.checked(chain(tree, self.stated(tree)[-1:]))

    def compute(
        self,
        *forms: Expr,
        reason: Text = "",
        result: bool = True,
        name: Expr | None = None,
        via: Expr | None = None,
    ) -> None:
        """Formula, substitution, result. The forms are equal, and the numbers go into the last.

        `name` replaces the symbol on the left, and `via` is some arithmetic on the way.
        """
        formula = forms[-1]
        for ref in inputs(formula):
            if ref != forms[0]:
                self.work(ref, result=False)
        ending = self.stated(formula if isinstance(formula, PlusMinus) else forms[0], result)
        links: list[tuple[Relation, Expr]] = [("=", form) for form in forms[1:]]
        links += [("=", via)] if via else []
        if not isinstance(formula, Ref | Sum):
            links += self._substitution(formula, ending)
        line = self.checked(chain(forms[0], links + ending))
        if self.blank:
            line = chain(self.symbols(forms[0]), [("=", self.symbols(form)) for form in forms[1:]])
            line = line.then(ending[0][0], BLANK)
        self.add(Step(replace(line, parts=(name, *line.parts[1:])) if name else line, reason))

    def _substitution(
        self, formula: Expr, ending: list[tuple[Relation, Expr]]
    ) -> list[tuple[Relation, Expr]]:
        values = {ref: self.fit.number(ref) for ref in inputs(formula)}
        ends_exactly = ending[0][0] == "="
        if (forms := exact_inputs(values, needed=ends_exactly)) is not None:
            return [("=", substitute(formula, forms))]
        found = (
            None
            if ends_exactly
            else rounded_inputs(formula, values, ending[-1][1], self.fit.precision, self.value)
        )
        if found is None:
            return []
        filled, extra = found
        if extra > GUARD_DIGITS:
            self.carried |= {ref: max(extra, self.carried.get(ref, 0)) for ref in values}
        return [("≈", filled)]

    def work(
        self,
        ref: Ref,
        reason: Text | None = None,
        formula: Expr | None = None,
        result: bool = True,
        name: Expr | None = None,
    ) -> None:
        """Show a quantity, after whatever it needs that has not been shown."""
        if ref in self.shown:
            return
        self.shown.add(ref)
        quantity = self.fit.quantity(ref)
        reason = text(sentence(quantity.label)) if reason is None else reason
        formula = formula or self._formula(ref)
        if isinstance(formula, PlusMinus):  # the margin is written out: β̂ ± t·se(β̂)
            assert isinstance(formula.margin, Ref)
            formula = replace(formula, margin=self.fit.quantity(formula.margin).formulas[0])
            self.compute(formula, reason=reason)
            return
        for argument in quantity.lookup.arguments if quantity.lookup else ():
            for needed in inputs(argument):
                self.work(needed)
        self.compute(*((ref, formula) if formula else (ref,)), reason=reason, result=result, name=name)

    def _formula(self, ref: Ref) -> Expr | None:
        """One whose inputs are on the page; else the one by which the fit found the value, if any."""
        self.fit.value(ref)
        formulas = self.fit.quantity(ref).formulas
        for formula in formulas:
            if isinstance(formula, PlusMinus) or (
                set(inputs(formula)) <= self.shown - {ref} and self.fit.has(formula)
            ):
                return formula
        return self.fit.routes.get(ref)
