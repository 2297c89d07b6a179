"""The two ways in which a question to exactfit can fail, and words for saying so."""

from collections.abc import Iterable


class InputError(ValueError):
    """The input cannot be used. The message quotes it and says what to do."""


class Undefined(ArithmeticError):
    """The data do not determine a quantity. The message is the reason."""


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest of the choices, or nothing where none is near."""
    from difflib import get_close_matches

    by_case = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(typed.casefold(), by_case, n=1, cutoff=0.5)
    return f" Did you mean '{by_case[near[0]]}'?" if near else ""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
