"""Random problems, worked through the Python interface."""

import random
from decimal import Decimal

import exactfit
from exactfit.algebra.notation import NOTATIONS
from exactfit.document import Section
from tests.writers.samples import AWKWARD

NAMES = ["x", "t", "x2", "age", "Distance from the nearest railway station (km)", "MWMWMWMW", *AWKWARD[::3]]
MODELS = ["{y} ~ {x}"] * 4 + [
    "{y} ~ 0 + {x}",
    "{y} ~ {x} + {x}^2",
    "{y} ~ {x} + {x}^2 + {x}^3",
    "{y} ~ {x} + u",
    "{y} ~ {x} * u",
    "ln({y}) ~ {x}",
    "ln({y}) ~ ln({x})",
    "{y} ~ sqrt({x}) + I(1/u)",
]


def _column(rng, count, positive):
    size, places = rng.choice(
        [(9, 0), (9, 0), (99, 1), (9999, 2), (10**7, 0), (10**12, 9), (999, 30), (99, -20)]
    )
    offset = rng.choice([0, 0, 2000])
    least = 1 if positive else rng.choice([0, -size])
    return [Decimal(rng.randint(least, size) + offset).scaleb(-places) for _ in range(count)]


def random_solution(seed):
    rng = random.Random(seed)
    count = rng.choice([5, 5, 6, 8, 13, 27, 60])
    x, y = rng.choice(NAMES), rng.choice(["y", "y", "price", "growth_%", "Yield of the second harvest"])
    model = rng.choice(MODELS)
    data = {name: _column(rng, count, "(" in model) for name in (x, y, "u")}
    line = model == MODELS[0]
    return exactfit.solve(
        data=data,
        model=model.format(x=f"`{x}`", y=f"`{y}`"),
        notation=rng.choice(list(NOTATIONS)),
        method=rng.choice(["deviations", "sums", "normal-equations", "matrix"]) if line else None,
        divisor=rng.choice(["n", "n-1"]),
        digits=rng.choice([None, None, None, 2, 12, 90]),
        show=["all"],
        blank=rng.random() < 0.15,
    )


def blocks_of(*documents):
    """The blocks of several documents, to be compiled as one."""
    return tuple(block for each in documents for block in (Section(each.title, level=0), *each.blocks))
