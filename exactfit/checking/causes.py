"""The likely causes of a wrong answer. Each is a mistake that, made on purpose, gives the printed digits."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from exactfit.algebra.tree import Expr, Ref
from exactfit.checking.chance import convincing
from exactfit.checking.digits import evident_slips, misprints, noise
from exactfit.checking.findings import Account
from exactfit.checking.printed import Printed
from exactfit.checking.refits import Refits, miscopied_rows, other_models, other_rows
from exactfit.checking.rows import hand_rows
from exactfit.checking.showing import lines
from exactfit.checking.slips import SPREADS, WithSlips, mix_ups
from exactfit.checking.working import Book, Search, Work
from exactfit.document import listed
from exactfit.exact.real import Number, sign

MAX_CAUSES = 2


class Causes:
    def __init__(self, book: Book, refits: Refits) -> None:
        self.book, self.fit, self.refits = book, book.fit, refits
        self.with_slips = WithSlips(book)

    def accounts(self, target: Expr, printed: Printed, truth: Number, own: Search) -> tuple[Account, ...]:
        """`own` offers the source's printed values, on which a wrong formula may have been used."""
        found = list(evident_slips(printed, truth))
        if not found and (noisy := tuple(noise(printed, truth))):
            return noisy
        found += (account() for account in convincing(self.of_method(target, printed, own), printed, truth))
        if not sign(printed.value):  # anything small enough rounds to nothing
            found = [account for account in found if "intercept" in account.kind]
        elif not found and printed.digits > 1:
            found = [*islice(convincing(self.of_rows(target), printed, truth), 1), *misprints(printed, truth)]
        first = {account.kind: account for account in reversed(found)}
        return tuple(account for account in found if first[account.kind] is account)[:MAX_CAUSES]

    def of_method(
        self, target: Expr, printed: Printed, own: Search
    ) -> Iterator[tuple[Number, Callable[[], Account]]]:
        if isinstance(target, Ref):
            for work in self.with_slips.slips(target, own):
                yield work.value, partial(self.slipped, work, printed)
            for (kind, words), other in mix_ups(target, self.fit):
                if self.fit.has(other):
                    yield self.fit.number(other), partial(Account, kind, words)
        for value, refit in self.refits.values(target, other_models):
            yield value, partial(Account, refit.kind, refit.words)
        # A mistake far back in the working is named only on the evidence of four digits.
        for work in self.with_slips.results(target, 2 if printed.digits > 3 else 0):
            yield work.value, partial(self.slipped, work, printed)

    def slipped(self, work: Work, printed: Printed) -> Account:
        blames = [blame for blame in work.blames if blame.kind != "follows"]
        kind, words = blames[0]
        spreads = [isinstance(target, Ref) and target.name in SPREADS for target in work.steps]
        if kind == "divisor" and any(spreads) and not spreads[-1]:
            kind, words = "mixed-divisors", ("mixed divisors: ", listed([blame.words for blame in blames]))
        return Account(kind, words, lines(work, printed, self.book))

    def of_rows(self, target: Expr) -> Iterator[tuple[Number, Account]]:
        if isinstance(target, Ref) and target.name in ("residual", "fitted", "fitted_at"):
            for row in hand_rows(self.fit):
                value, name = (
                    (row.residual, "residual") if target.name == "residual" else (row.fitted, "fitted value")
                )
                yield value, Account("other-row", f"this is the {name} of row {row.number}")
        for source in (other_rows, miscopied_rows):
            for value, refit in self.refits.values(target, source):
                yield value, Account(refit.kind, refit.words)
