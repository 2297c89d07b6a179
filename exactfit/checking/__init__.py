"""Verdicts on printed answers: right, rounded too early, or wrong, and why."""

from collections.abc import Sequence
from itertools import islice

from exactfit.checking.claims import read_claim
from exactfit.checking.findings import Checked, Finding, Part
from exactfit.checking.judge import Judge
from exactfit.checking.printed import Reading
from exactfit.errors import InputError, Undefined
from exactfit.fitting.fit import Fit, NotDetermined

__all__ = ["Checked", "Finding", "Part", "check_claims"]


def check_claims(fit: Fit, claims: Sequence[str]) -> tuple[Finding, ...]:
    """A finding for each claim, in order. They are judged together, since one may follow from another."""
    readings = [_read(claim, fit) for claim in claims]
    parts = iter(Judge(fit, [found for found in readings if isinstance(found, tuple)]).judged())
    return tuple(
        found if isinstance(found, Finding) else Finding.of(claim, tuple(islice(parts, len(found))))
        for claim, found in zip(claims, readings, strict=True)
    )


def _read(claim: str, fit: Fit) -> Reading | Finding:
    """What a claim asserts, or at once its finding where there is nothing to compare."""
    try:
        reading = read_claim(claim, fit)
        for assertion in reading:
            fit.number(assertion.target)
    except InputError as error:
        return Finding(claim, "unreadable", remark=str(error))
    except ArithmeticError as reason:
        # Summaries and dependent columns leave a value open, and then the book may be right.
        dependent = fit.sample and fit.sample.normal.null_space and not fit.model.is_line
        if isinstance(reason, Undefined) and not (isinstance(reason, NotDetermined) or dependent):
            return Finding(claim, "wrong", remark=f"It has no value: {reason}.")
        return Finding(claim, "unreadable", remark=f"It cannot be checked: {reason}.")
    return reading
