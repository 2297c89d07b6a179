"""From a script to a document: the whole of it, or one stage together with what that stage needs."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from exactfit.algebra.kernel.proof import Line
from exactfit.algebra.tree import Apply, Expr, walk
from exactfit.document import Block, Document, Paragraph, Section, Step, Steps, Text
from exactfit.lessons.derivations.script import Entry, Prose, Remark, Script, Shown


def lines(script: Script, stage: str | None) -> tuple[Line, ...]:
    return tuple(entry.line for entry in _entries(script, stage) if isinstance(entry, Shown))


def document(script: Script, stage: str | None) -> Document:
    entries = _entries(script, stage)
    cited = {piece for piece in _pieces(entries) if isinstance(piece, Line)}
    numbered = [entry.line for entry in entries if isinstance(entry, Shown) and entry.line in cited]
    labels = {line: str(k) for k, line in enumerate(numbered, 1)}
    blocks: list[Block] = []
    for _, run in groupby(entries, type):
        steps: list[Step] = []
        said: Prose = ""
        for entry in run:
            if isinstance(entry, Shown):
                reason, said = "" if entry.reason == said else _text(entry.reason, labels), entry.reason
                steps.append(
                    Step(script.shorten(entry.math), reason, labels.get(entry.line, ""), entry.result)
                )
            else:
                blocks.append(Paragraph(_text(entry.prose, labels)) if isinstance(entry, Remark) else entry)
        blocks += [Steps(tuple(steps))] if steps else []
    return Document(script.title, tuple(blocks))


def _entries(script: Script, stage: str | None) -> list[Entry]:
    every = [entry for entries in script.stages.values() for entry in entries]
    own = every if stage is None else script.stages[stage]
    if recalled := _recalled(script, every[: every.index(own[0])], own):
        return [Section("Starting point"), *script.setting, *recalled, *own]
    return [own[0], *script.setting, *own[1:]]


def _recalled(script: Script, earlier: list[Entry], own: list[Entry]) -> list[Shown]:
    """The earlier lines that a stage cites, its hypotheses, and the definitions of the names in all these."""
    mine = [entry.line for entry in own if isinstance(entry, Shown)]
    pieces = list(_pieces(own))
    needed = {piece for piece in pieces if isinstance(piece, Line)}
    needed.update(other for line in mine for other in (*line.cites, *line.hypotheses))
    names = _names((*(line.math for line in (*mine, *needed)), *pieces))
    found = []
    for entry in reversed(earlier):
        if not isinstance(entry, Shown):
            continue
        line = entry.line
        if line in needed or (line.kind == "definition" and _name(line.math.parts[0]) in names):
            names |= _names((line.math,))
            found.append(Shown(line, "Shown earlier" if line.kind == "checked" else entry.reason))
    return found[::-1]


def _name(node: Expr) -> Expr:
    """SS(α, β) and SS(α̂, β̂) have one definition."""
    return node.head if isinstance(node, Apply) else node


def _names(trees: tuple[object, ...]) -> set[Expr]:
    return set(map(_name, walk(trees)))


def _pieces(entries: Iterable[Entry]) -> Iterator[Prose]:
    def flat(prose: Prose) -> Iterator[Prose]:
        if isinstance(prose, tuple):
            for piece in prose:
                yield from flat(piece)
        else:
            yield prose

    for entry in entries:
        if isinstance(entry, Remark | Shown):
            yield from flat(entry.prose if isinstance(entry, Remark) else entry.reason)


def _text(prose: Prose, labels: Mapping[Line, str]) -> Text:
    if isinstance(prose, tuple):
        return tuple(_text(piece, labels) for piece in prose)
    return f"({labels[prose]})" if isinstance(prose, Line) else prose
