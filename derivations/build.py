"""Rebuild this folder: python derivations/build.py"""

from collections.abc import Iterator
from pathlib import Path

import exactfit
from exactfit.lessons.derivations import TOPICS

FOLDER = Path(__file__).parent

INDEX = """\
# Derivations and worked examples

Each page is here as Markdown, to read, and as a LaTeX article, to compile. All of them are generated:
`python derivations/build.py` rebuilds the folder, and a test fails when it is out of date.
For slides, another notation or a single stage, run `exactfit derive` yourself; see
[what "checked" means](../docs/checked.md).

| Page | LaTeX | Content |
|---|---|---|
"""


def pages() -> Iterator[tuple[str, str, exactfit.Printable]]:
    for topic, summary in TOPICS.items():
        yield topic, summary, exactfit.derive(topic)
    yield "quadratic", "The normal equations of the model `y ~ x + x^2`", exactfit.derive(model="y ~ x + x^2")
    six_points = exactfit.solve(x=[0, 1, 2, 3, 4, 5], y=[7, 5, 5, 4, 2, 1], show="all", title="Six points")
    yield "six-points", "A worked example, with everything shown", six_points
    trees = {
        "age": [118, 484, 664, 1004, 1231, 1372, 1582],
        "circumference": [30, 58, 87, 115, 120, 142, 145],
    }
    orange_trees = exactfit.solve(trees, notation="ax+b", divisor="n", title="Orange trees")
    yield "orange-trees", "A worked example in the notation `ax+b`, with divisor n", orange_trees


def files() -> dict[str, str]:
    found = {"README.md": INDEX}
    for name, summary, page in pages():
        found[f"{name}.md"] = page.to_markdown()
        found[f"{name}.tex"] = page.to_latex(layout="article")
        cell = summary.replace("|", r"\|")
        found["README.md"] += f"| [{name}]({name}.md) | [{name}.tex]({name}.tex) | {cell} |\n"
    return found


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
