"""Time exactfit and its peers side by side, check that they agree, and print the ratios.

uv run --group peers python benchmarks/run.py [WORD ...]

Given words, it runs only the cases whose description holds one of them.
"""

import compileall
import platform
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy
from cases import cases

import exactfit

SECONDS_A_CASE = 3


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def measure(ours, peer):
    """Median times of runs that take turns, so that a busy spell slows both alike."""
    (first, found), (second, expected) = timed(ours), timed(peer)
    if expected is not None:
        found = [float(value) for value in found][: len(expected)]
        numpy.testing.assert_allclose(found, [float(value) for value in expected], rtol=1e-6, atol=1e-9)
    rounds = max(3, min(25, int(SECONDS_A_CASE / (first + second))))
    times = [(timed(ours)[0], timed(peer)[0]) for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def main(words):
    compileall.compile_dir(Path(exactfit.__file__).parent, quiet=1)
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| work | peer | exactfit | the peer | ratio | target |\n|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for work, peer, target, prepare in cases(Path(folder)):
            if words and not any(word in work for word in words):
                continue
            ours, theirs, *note = prepare()
            a, b = measure(ours, theirs)
            goal = "" if target is None else f"{target}{'' if a / b <= target else ', missed'}"
            detail = "".join(f", {each()}" for each in note)
            print(
                f"| {work}{detail} | {peer} | {a * 1000:.1f} ms | {b * 1000:.1f} ms | {a / b:.3f} | {goal} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
