"""Dividing the material of a section among frames, evenly and at its natural joints."""

from collections.abc import Callable
from itertools import groupby
from math import inf
from typing import NamedTuple, TypeAlias

# Wraps some LaTeX so that it shows with what came before it, or, if the flag is set, on the next click.
Cover: TypeAlias = Callable[[str, bool], str]

# A further frame costs FRAME, and a wholly empty one would cost EMPTY more.
FRAME, EMPTY = 8.0, 8.0


class Slice(NamedTuple):
    """A line or a row, and the cost of starting a frame with it."""

    height: float
    cost: float


class Flow(NamedTuple):
    """Material that can be cut between its slices. Every cut piece takes `overhead` more height.

    `source` gives the LaTeX of some slices, and is told how much height the frame has to spare.
    """

    slices: list[Slice]
    overhead: float
    source: Callable[[range, Cover, float], str]


class Frame(NamedTuple):
    pieces: list[tuple[Flow, range]]
    spare: float


def divided(flows: list[Flow], room: float) -> list[Frame]:
    """The cheapest division. Empty space costs by its square, which evens the frames out."""
    places = [(f, i) for f, flow in enumerate(flows) for i in range(len(flow.slices))]
    best = [(0.0, 0, 0.0)]  # for the first k slices: the cost, and the start and spare of the last frame
    for stop in range(1, len(places) + 1):
        options, used = [(inf, 0, 0.0)], 0.0
        for start in reversed(range(stop)):
            f, i = places[start]
            last_of_piece = start == stop - 1 or places[start + 1][0] != f
            used += flows[f].slices[i].height + flows[f].overhead * last_of_piece
            if used > room and start < stop - 1:
                break
            cut = flows[f].slices[i].cost if start else 0
            options.append(
                (best[start][0] + cut + FRAME + EMPTY * (1 - used / room) ** 2, start, room - used)
            )
        best.append(min(options))
    frames, stop = [], len(places)
    while stop:
        _, start, spare = best[stop]
        runs = ((f, [i for _, i in run]) for f, run in groupby(places[start:stop], lambda place: place[0]))
        frames.append(Frame([(flows[f], range(run[0], run[-1] + 1)) for f, run in runs], spare))
        stop = start
    return frames[::-1]


def uncovered(source: str, click: bool) -> str:
    return source


def revealing() -> Cover:
    """A cover for one frame."""
    clicks = 0

    def cover(source: str, click: bool) -> str:
        nonlocal clicks
        clicks += click
        return rf"\uncover<{clicks}->{{{source}}}" if clicks > 1 and source else source

    return cover
