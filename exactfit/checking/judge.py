"""Verdicts: each printed number against the truth, the source's other numbers, and the known mistakes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, tee
from typing import TypeVar

from exactfit.algebra.tree import Expr, Ref
from exactfit.checking import digits, refits
from exactfit.checking.findings import Account, Part
from exactfit.checking.printed import Assertion, Printed
from exactfit.checking.refits import Refit
from exactfit.checking.rounding import ByHabit, FromPrinted, Habit, habits, twice_rounded, unevenly
from exactfit.checking.rows import ByRows, hand_rows
from exactfit.checking.showing import called, joined, lines, sources
from exactfit.checking.slips import SPREADS, WithSlips, mix_ups
from exactfit.checking.working import Blame, Book, Work, stage
from exactfit.exact.real import Number, approximate
from exactfit.fitting.fit import Fit

Candidate = TypeVar("Candidate")

MAX_CAUSES = 2
# So close to the truth, in units of the last place, rounding is far likelier than a mistake.
NEAR = 4
# Of many printed values for one quantity, the latest few are tried.
MAX_PRINTED = 3


def convincing(
    candidates: Iterable[tuple[Number, Candidate]], printed: Printed, truth: Number, near: int = 0
) -> Iterator[Candidate]:
    """The candidates that give the printed digits, until so many have missed that a hit could be luck.

    A number that is d units off in its last place is one of some 3d that are about as far off. Each
    different result among those uses up one of them. Within `near` units, any hit counts.
    """
    distance = printed.units_from(truth)
    centre = approximate(truth / printed.unit, 64 + 4 * printed.digits)
    rivals: set[int] = set()
    for value, candidate in candidates:
        if printed.gives(value):
            yield candidate
        elif (
            distance > near
            and distance / 2
            <= abs((units := round(approximate(value / printed.unit, 64 + 4 * printed.digits))) - centre)
            <= 2 * distance
        ):
            rivals.add(units)
            if len(rivals) > 1 + distance / 10:
                return


class Judge:
    """Holds what one problem's claims share: the values printed so far, and the searches."""

    def __init__(self, fit: Fit) -> None:
        self.fit, self.book = fit, Book(fit)
        self.printed: dict[Expr, list[Work]] = {}
        self.slips = WithSlips(self.book)
        self.by_habit = cache(lambda habit: ByHabit(self.book, habit))
        self._refits: dict[object, Iterator[Refit]] = {}

    def parts(self, assertions: Sequence[Assertion]) -> list[Part]:
        """Numbers are judged in the order of a solution, so that each can build on those before it."""
        parts = [self.first_look(assertion) for assertion in assertions]
        pending = []
        for k, (assertion, part) in enumerate(zip(assertions, parts, strict=True)):
            if part.verdict == "wrong":
                pending.append(k)
            else:
                self.remember(assertion, part)
        for k in sorted(pending, key=lambda k: stage(self.book.same(assertions[k].target))):
            parts[k] = self.explained(self.book.same(assertions[k].target), parts[k])
            self.remember(assertions[k], parts[k])
        return parts

    def first_look(self, assertion: Assertion) -> Part:
        target, printed = assertion.target, assertion.printed
        value = self.fit.number(target)
        name = assertion.label or (self.fit.quantity(target).label if isinstance(target, Ref) else "value")
        part = Part(
            name, printed, value, printed.verdict(value), decimal_mark=self.fit.problem.decimal_mark or "."
        )
        if part.verdict == "early-rounding":
            return replace(part, account=Account("early-rounding", "from the rounded numbers in it"))
        return part

    def remember(self, assertion: Assertion, part: Part) -> None:
        target = self.book.same(assertion.target)
        if isinstance(target, Ref) and not part.printed.bound:
            blame = Blame("follows", called(target, self.fit)) if part.verdict == "wrong" else None
            work = Work(target, part.printed.value, part.printed.tree, "as printed", blame=blame)
            work = self.book.exact(target) if part.verdict == "exact" else work
            self.printed[target] = [work, *self.printed.get(target, [])][:MAX_PRINTED]

    def explained(self, target: Expr, part: Part) -> Part:
        printed = part.printed
        if printed.bound:
            return part
        own = FromPrinted(self.book, self.printed, printed.places)
        worked = list(own.results(target, 3))
        hits = sorted(convincing(((w.value, w) for w in worked), printed, part.value, NEAR), key=_simplicity)
        hits = hits or sorted(
            (
                w
                for w in worked
                if printed.digits > 2 and printed.cuts(w.value) and len(w.steps) <= len(w.inputs) + 1
            ),
            key=_simplicity,
        )
        follows = bool(hits and hits[0].blames)
        account = self.rounding(hits[0], printed) if hits and not follows else None
        if not account and not (follows and printed.units_from(part.value) > NEAR):
            account = self.early(target, part)
        if account:
            return replace(part, verdict="early-rounding", account=account)
        if follows:
            return replace(part, causes=(self.following(hits[0], printed),))
        return replace(part, causes=tuple(self.causes(target, part, own)))

    def rounding(self, work: Work, printed: Printed) -> Account:
        if work.formula is None:
            return Account("early-rounding", ("from rounding twice, first to ", work.written or ""))
        cut = not printed.gives(work.value)
        words = ("from ", sources(work, self.fit), ", and then cut off" * cut)
        return Account("early-rounding", words, lines(work, printed, self.book, cut))

    def following(self, work: Work, printed: Printed) -> Account:
        cut = not printed.gives(work.value)
        wrong = joined([blame.words for blame in work.blames])
        words = (
            f"it follows from the mistake{'s' * (len(work.blames) > 1)} in ",
            wrong,
            ", and is then cut off" * cut,
        )
        return Account("follows", words, lines(work, printed, self.book, cut))

    def early(self, target: Expr, part: Part) -> Account | None:
        found = next(convincing(self.roundings(target, part.printed), part.printed, part.value, NEAR), None)
        if isinstance(found, Refit):
            return Account("early-rounding", ("from a fit with ", found.words))
        return self.rounding(found, part.printed) if found else None

    def roundings(self, target: Expr, printed: Printed) -> Iterator[tuple[Number, Work | Refit]]:
        """Calculations from rounded values, the simplest and commonest first."""
        usual = habits(printed)
        places = [habit for habit in usual if not (habit.significant or habit.cuts)][:3]
        right = {
            ref: kept for ref, works in self.printed.items() if (kept := [w for w in works if not w.blame])
        }

        def works(found: Iterable[Work]) -> Iterator[tuple[Number, Work]]:
            return ((work.value, work) for work in found)

        for habit in usual:
            yield from works(self.by_habit(habit).results(target, 0))
        yield from works(twice_rounded(self.book, target, printed))
        for habit in dict.fromkeys([*places, Habit(4)]):
            yield from self.refitted(target, refits.rounded_transforms, habit)
        for habit in places:
            yield from works(self.by_habit(habit).results(target, 2))
        for habit in dict.fromkeys([*places[:2], Habit(1)]):
            yield from works(ByRows(self.book, habit, right).results(target, 2))
        yield from works(unevenly(self.book, target))

    def refitted(
        self, target: Expr, source: Callable[..., Iterator[Refit]], *options: object
    ) -> Iterator[tuple[Number, Refit]]:
        """The target in other fits. Each is made once, when it is first needed."""
        key = (source, *options)
        self._refits[key], again = tee(self._refits.get(key) or source(self.fit, *options))
        point = _at_point(target, self.fit)
        for refit in again:
            try:
                yield refit.fit.number(point), refit
            except ArithmeticError:
                continue

    def causes(self, target: Expr, part: Part, own: FromPrinted) -> list[Account]:
        printed, truth = part.printed, part.value
        found = [*digits.evident_slips(printed, truth)]
        if not found and (noise := [*digits.noise(printed, truth)]):
            return noise
        found += convincing(self.methods(target, printed, own), printed, truth)
        found = found or [*islice(convincing(self.rows(target), printed, truth), 1)]
        accounts = [cause() if callable(cause) else cause for cause in found]
        by_kind = {account.kind: account for account in reversed(accounts)}
        accounts = [account for account in accounts if by_kind[account.kind] is account]
        if not accounts or accounts[0].kind == "row":
            accounts += digits.misprints(printed, truth)
        return accounts[:MAX_CAUSES]

    def methods(
        self, target: Expr, printed: Printed, own: FromPrinted
    ) -> Iterator[tuple[Number, Callable[[], Account] | Account]]:
        def slipped(work: Work) -> tuple[Number, Callable[[], Account]]:
            def account() -> Account:
                blames = [blame for blame in work.blames if blame.kind != "follows"]
                kind, words = blames[0]
                spread = any(isinstance(ref, Ref) and ref.name in SPREADS for ref in work.steps)
                if kind == "divisor" and spread and not (isinstance(target, Ref) and target.name in SPREADS):
                    kind, words = (
                        "mixed-divisors",
                        ("the divisors were mixed: ", joined([b.words for b in blames])),
                    )
                return Account(kind, words, lines(work, printed, self.book))

            return work.value, account

        if isinstance(target, Ref):
            yield from map(slipped, self.slips.slips(target, own))
            for (kind, words), other in mix_ups(target, self.fit):
                if self.fit.has(other):
                    yield self.fit.number(other), Account(kind, words)
        yield from (
            (value, Account(refit.kind, refit.words))
            for value, refit in self.refitted(target, refits.other_models)
        )
        yield from map(slipped, self.slips.results(target, 2 if printed.digits > 3 else 0))

    def rows(self, target: Expr) -> Iterator[tuple[Number, Account]]:
        if isinstance(target, Ref) and target.name in ("fitted", "residual", "fitted_at", "predict"):
            name = "residual" if target.name == "residual" else "fitted"
            for row in hand_rows(self.fit):
                value = row.residual if name == "residual" else row.fitted
                yield (
                    value,
                    Account(
                        "other-row", f"this is the {name}{' value' * (name == 'fitted')} of row {row.number}"
                    ),
                )
        for source in (refits.other_rows, refits.miscopied_rows):
            yield from (
                (value, Account(refit.kind, refit.words)) for value, refit in self.refitted(target, source)
            )


def _simplicity(work: Work) -> tuple[bool, int]:
    return bool(work.blames), sum(step.formula is not None for step in work.steps.values())


def _at_point(target: Expr, fit: Fit) -> Expr:
    """Other fits have no table of rows, so a row's quantity is asked for by the row's own values."""
    if isinstance(target, Ref) and target.name in ("fitted", "residual", "observed", "term") and fit.sample:
        (row,) = fit.sample.rows([int(target.arguments[0])])
        values = tuple(row.values[name] for name in fit.model.predictors)
        if target.name == "fitted":
            return Ref("fitted_at", values)
        if target.name == "residual":
            return Ref("residual_at", (*values, row.values[fit.model.columns[-1]]))
    return target
