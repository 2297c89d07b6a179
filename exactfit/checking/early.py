"""Early rounding: the search for a calculation from rounded values that gives the printed digits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product

from exactfit.algebra.tree import Expr
from exactfit.checking.chance import convincing
from exactfit.checking.findings import Account
from exactfit.checking.printed import Printed
from exactfit.checking.refits import Refit, Refits, rounded_transforms
from exactfit.checking.rounding import (
    SCHOOLS,
    ByHabit,
    Habit,
    Throughout,
    habits,
    rounded_inverse,
    twice_rounded,
    unevenly,
)
from exactfit.checking.rows import ByRows
from exactfit.checking.showing import lines, sources
from exactfit.checking.working import Book, Work
from exactfit.exact.real import Number

# So close to the truth, in units of the last place, rounding is far likelier than a mistake.
NEAR = 4


def rounding_account(work: Work, printed: Printed, book: Book) -> Account:
    if work.formula is None:
        return Account("early-rounding", ("from rounding twice, first to ", work.written or ""))
    words = ("from ", sources(work, book.fit), ", and then cut off" * (not printed.gives(work.value)))
    return Account("early-rounding", words, lines(work, printed, book))


def _valued(works: Iterable[Work]) -> Iterator[tuple[Number, Work]]:
    return ((work.value, work) for work in works)


class Roundings:
    """The searches are kept, since a problem's answers share their intermediate values."""

    def __init__(self, book: Book, refits: Refits, printed: Mapping[Expr, Sequence[Work]]) -> None:
        self.book, self.refits = book, refits
        self.by_habit = cache(partial(ByHabit, book))
        self.throughout = cache(partial(Throughout, book))
        self.by_rows = cache(partial(ByRows, book, printed))

    def account(self, target: Expr, printed: Printed, truth: Number) -> Account | None:
        found = next(convincing(self.candidates(target, printed, truth), printed, truth, NEAR), None)
        if isinstance(found, Refit):
            return Account("early-rounding", ("from a fit with ", found.words))
        return rounding_account(found, printed, self.book) if found else None

    def candidates(
        self, target: Expr, printed: Printed, truth: Number
    ) -> Iterator[tuple[Number, Work | Refit]]:
        """The simplest and commonest calculations come first."""
        usual = habits(printed)
        places = [habit for habit in usual if not (habit.significant or habit.cuts)][:3]
        yield from _valued(twice_rounded(self.book, target, printed))
        # Rounding the entries of a table never moves a result far.
        tabled = [*places[:2], Habit(1)] if 10 * abs(printed.value - truth) < abs(printed.value) else []
        for habit in usual:
            yield from _valued(self.by_habit(habit).results(target, 0))
            if habit in tabled:
                yield from _valued(self.by_rows(habit).results(target, 1))
        for habit in dict.fromkeys([*places, Habit(4)]):
            yield from self.refits.values(target, rounded_transforms, habit)
        for habit, school in product(places, SCHOOLS):
            yield from _valued(self.throughout(habit, school).results(target, 0))
        for habit in places:
            yield from _valued(self.by_habit(habit).results(target, 1))

        yield from _valued(unevenly(self.book, target))
        yield from _valued(rounded_inverse(self.book, target))
