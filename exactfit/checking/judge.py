"""Verdicts: each printed number against the truth, the source's other numbers, and the known mistakes."""

from collections.abc import Sequence
from dataclasses import replace

from exactfit.algebra.tree import Expr, Ref
from exactfit.checking.causes import Causes
from exactfit.checking.chance import convincing
from exactfit.checking.early import NEAR, Roundings, rounding_account
from exactfit.checking.findings import Account, Part
from exactfit.checking.printed import Assertion, Printed
from exactfit.checking.refits import Refits
from exactfit.checking.rounding import FromPrinted
from exactfit.checking.showing import called, lines
from exactfit.checking.working import Blame, Book, Work, stage
from exactfit.document import listed
from exactfit.exact.rounding import magnitude
from exactfit.fitting.fit import Fit

# Of many printed values for one quantity, the latest few are tried.
MAX_PRINTED = 3


class Judge:
    """Holds what one problem's claims share: the values printed so far, and the searches."""

    def __init__(self, fit: Fit) -> None:
        self.fit, self.book, refits = fit, Book(fit), Refits(fit)
        self.printed: dict[Expr, list[Work]] = {}
        self.roundings = Roundings(self.book, refits, self.printed)
        self.causes = Causes(self.book, refits)

    def parts(self, assertions: Sequence[Assertion]) -> list[Part]:
        """Doubtful numbers are taken in the order of a solution, since each may build on earlier ones."""
        parts = [self.first_look(assertion) for assertion in assertions]
        targets = [self.book.same(assertion.target) for assertion in assertions]
        doubtful = [part.verdict == "wrong" and not part.printed.bound for part in parts]
        for k in sorted(range(len(parts)), key=lambda k: (doubtful[k], stage(targets[k]))):
            if doubtful[k]:
                parts[k] = self.explained(targets[k], parts[k])
            self.remember(targets[k], parts[k])
        return parts

    def first_look(self, assertion: Assertion) -> Part:
        target, printed = assertion.target, assertion.printed
        value = self.fit.number(target)
        name = assertion.label or (self.fit.quantity(target).label if isinstance(target, Ref) else "value")
        verdict = printed.verdict(value)
        account = Account(verdict, "from the rounded numbers in it") if verdict == "early-rounding" else None
        return Part(name, printed, value, verdict, account, decimal_mark=self.fit.problem.decimal_mark or ".")

    def remember(self, target: Expr, part: Part) -> None:
        # Nobody works on with a value that is out by a dozen powers of ten.
        absurd = abs(magnitude(part.printed.value) - magnitude(part.value)) > 12
        if isinstance(target, Ref) and not (part.printed.bound or absurd):
            blame = Blame("follows", called(target, self.fit)) if part.verdict == "wrong" else None
            work = Work(target, part.printed.value, part.printed.tree, "as printed", blame=blame)
            work = self.book.exact(target) if part.verdict == "exact" else work
            self.printed[target] = [work, *self.printed.get(target, [])][:MAX_PRINTED]

    def explained(self, target: Expr, part: Part) -> Part:
        printed, truth = part.printed, part.value
        own = FromPrinted(self.book, self.printed, printed.places)
        work = _simplest(list(own.results(target, 3)), part)
        if work and not work.blames:
            return replace(part, verdict="early-rounding", account=rounding_account(work, printed, self.book))
        # A mistake that moves the answer no further than rounding does is not blamed for it.
        far = printed.units_from(truth) > NEAR
        if not (work and far) and (account := self.roundings.account(target, printed, truth)):
            return replace(part, verdict="early-rounding", account=account)
        if work:
            return replace(part, causes=(self.following(work, printed),))
        return replace(part, causes=self.causes.accounts(target, printed, truth, own))

    def following(self, work: Work, printed: Printed) -> Account:
        cut = not printed.gives(work.value)
        wrong = listed([blame.words for blame in work.blames])
        plural = "s" * (len(work.blames) > 1)
        words = (f"it follows from the mistake{plural} in ", wrong, ", and is then cut off" * cut)
        return Account("follows", words, lines(work, printed, self.book))


def _simplest(works: Sequence[Work], part: Part) -> Work | None:
    """The shortest working that gives the digits. Only the result of a single line may have been cut off."""

    def length(work: Work) -> int:
        return sum(step.formula is not None for step in work.steps.values())

    printed = part.printed
    hits = list(convincing(((work.value, work) for work in works), printed, part.value, NEAR))
    if not hits and printed.digits > 2:
        hits = [work for work in works if length(work) == 1 and printed.cuts(work.value)]
    return min(hits, key=lambda work: (bool(work.blames), length(work)), default=None)
