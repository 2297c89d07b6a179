"""Which of a book's own letters stands for which column."""

import re
from collections.abc import Iterator
from itertools import permutations

from exactfit.algebra.model import Model, names_in
from exactfit.algebra.tree import Call, Expr, Group, Mul, Name, rewrite, walk
from exactfit.errors import InputError

# Unknown letters are tried in every order up to this many, and beyond it taken as they come.
MAX_UNKNOWN = 4


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold() or name


def function_side(side: Expr, other: Expr) -> tuple[Name, list[str]] | None:
    """The f and the x of f(x), where f is not among the variables."""
    match side:
        case Mul((Name() as head, Group(items))) if head.accent or head.text not in names_in(other):
            if all(isinstance(item, Name) for item in items):
                return head, list(names_in(*items))
    return None


def _lone(side: Expr) -> str | None:
    inner = side.argument if isinstance(side, Call) else side
    inner = inner.items[0] if isinstance(inner, Group) else inner
    return inner.text if isinstance(inner, Name) else None


def _response(left: Expr, right: Expr, model: Model) -> str:
    letters = names_in(left, right)
    hatted = [node.text for node in walk((left, right)) if isinstance(node, Name) and node.accent == "hat"]
    predictors = set(map(_plain, model.predictors))
    on_left, on_right = _lone(left), _lone(right)
    candidates = [
        *hatted,
        *(name for name in letters if name in names_in(model.response)),
        on_left if on_left and _plain(on_left) not in predictors else None,
        *(name for name in letters if _plain(name) in (_plain(model.columns[-1]), "y")),
        on_left,
        on_right,
        *(name for name in letters if _plain(name) not in predictors | {"x"}),
    ]
    # In z = 1 + 2x + 3y the y is a predictor, though a column is called y.
    if on_left and len(letters) > len(model.predictors) > 1 and _plain(on_left) not in predictors:
        candidates.insert(len(hatted), on_left)
    if found := next(filter(None, candidates), None):
        return found
    raise InputError(f"the equation has no response. Write it as {model.columns[-1]} = ...")


def _assignments(letters: list[str], model: Model) -> Iterator[dict[str, Expr]]:
    predictors = model.predictors
    known: dict[str, Expr] = {}
    by_spelling = {f"x{j}": name for j, name in enumerate(predictors, 1)} | {_plain(p): p for p in predictors}
    for letter in letters:
        if letter in predictors or _plain(letter) in by_spelling:
            known[letter] = Name(letter if letter in predictors else by_spelling[_plain(letter)])
        elif len(predictors) == 1 < len(model.terms) and (
            flat := re.fullmatch(r"[a-z]([2-9])", _plain(letter))
        ):
            known[letter] = Name(predictors[0]) ** int(flat[1])  # x2, copied from x²
    unknown = [letter for letter in letters if letter not in known]
    taken = {column.text for column in known.values() if isinstance(column, Name)}
    free = [Name(name) for name in predictors if name not in taken]
    if len(unknown) > len(free):
        raise InputError(
            f"'{unknown[-1]}' is no variable of the model, whose predictors are {', '.join(predictors)}."
        )
    orders = permutations(free, len(unknown)) if len(free) <= MAX_UNKNOWN else [tuple(free)]
    for order in orders:
        yield known | dict(zip(unknown, order, strict=False))


def in_columns(left: Expr | None, right: Expr, model: Model) -> Iterator[tuple[Expr, Expr]]:
    """The two sides in the names of the columns, in each way that the letters allow."""
    y = Name(model.columns[-1])
    if left is not None and not function_side(left, right) and function_side(right, left):
        left, right = right, left
    function = None if left is None else function_side(left, right)
    if function and len(function[1]) == len(model.predictors) and set(names_in(right)) <= set(function[1]):
        yield y, _renamed(right, dict(zip(function[1], map(Name, model.predictors), strict=True)))
    elif left is None or function:
        for columns in _assignments(list(names_in(right)), model):
            yield y, _renamed(right, columns)
    else:
        response = _response(left, right, model)
        for columns in _assignments([name for name in names_in(left, right) if name != response], model):
            yield _renamed(left, columns | {response: y}), _renamed(right, columns | {response: y})


def _renamed(tree: Expr, columns: dict[str, Expr]) -> Expr:
    return rewrite(tree, lambda node: columns[node.text] if isinstance(node, Name) else None)
