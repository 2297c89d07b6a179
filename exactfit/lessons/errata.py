"""The errata report: a count, then the mistakes, each with the right value and its likely cause."""

from collections import Counter
from collections.abc import Iterator, Sequence

from exactfit.algebra.tree import expr
from exactfit.checking.findings import Checked, Finding, Line, Part
from exactfit.checking.printed import RIGHT, VERDICTS, Verdict
from exactfit.document import Block, Document, Paragraph, Section, Step, Steps, Strong, Table, Text
from exactfit.lessons.prose import counted, listed

WORDS: dict[Verdict, str] = {
    "exact": "exact",
    "rounded": "correctly rounded",
    "truncated": "truncated",
    "early-rounding": "rounded too early",
    "wrong": "wrong",
    "unreadable": "unreadable",
}
GROUPS: dict[str, tuple[Verdict, ...]] = {
    "Wrong": ("wrong",),
    "Not checked": ("unreadable",),
    "Rounding": ("early-rounding", "truncated"),
    "Right": RIGHT,
}
# A longer claim is abridged, and does not go into a table.
LONGEST_CLAIM = 200


def errata(problems: Sequence[Checked]) -> Document:
    several = len(problems) > 1
    findings = [finding for problem in problems for finding in problem.findings]
    blocks: list[Block] = [Paragraph(_count(findings, problems))]
    if several:
        blocks.append(_overview(problems))
    blocks += [
        Paragraph((Strong(f"{problem.source}: "), note) if several else note)
        for problem in problems
        for note in problem.notes
    ]
    for heading, verdicts in GROUPS.items():
        for problem in problems:
            entries = list(_entries(problem, verdicts, several))
            if entries and several:
                blocks.append(Section(f"{heading}: {problem.title or problem.source}"))
            elif entries and len(findings) > 1:
                blocks.append(Section(heading))
            blocks += entries
    name = problems[0].title or problems[0].source if len(problems) == 1 else "data"
    return Document("Answers checked" + ("" if name == "data" else f": {name}"), tuple(blocks))


def _count(findings: Sequence[Finding], problems: Sequence[Checked]) -> Text:
    counts = Counter(finding.verdict for finding in findings)
    kinds = [f"{counts[verdict]} {WORDS[verdict]}" for verdict in reversed(VERDICTS) if counts[verdict]]
    kinds.sort(key=lambda kind: not kind.endswith("wrong"))
    where = f" in {counted(len(problems), 'problem')}" * (len(problems) > 1)
    unused = sum(problem.error is not None for problem in problems)
    following = sum(map(_follows, findings))
    return (
        Strong(counted(len(findings), "answer") + where + (":" if findings else ".")),
        (" ", listed(kinds), ".") if findings else "",
        f" Of the wrong ones, {following} only follow{'s' * (following == 1)} from another."
        * (following > 0),
        f" {counted(unused, 'file')} could not be used." * (unused > 0),
    )


def _overview(problems: Sequence[Checked]) -> Table:
    counts = [
        [sum(finding.verdict in verdicts for finding in problem.findings) for verdicts in GROUPS.values()]
        for problem in problems
    ]
    shown = [k for k, column in enumerate(zip(*counts, strict=True)) if any(column)]
    rows = [
        (problem.source, *("–" if problem.error else expr(row[k]) for k in shown))
        for problem, row in sorted(zip(problems, counts, strict=True), key=lambda pair: -pair[1][0])
    ]
    footer: tuple[Text, ...] = ("total", *(expr(sum(row[k] for row in counts)) for k in shown))
    return Table(("problem", *(list(GROUPS)[k].lower() for k in shown)), tuple(rows), (footer,))


def _follows(finding: Finding) -> bool:
    wrong = [part for part in finding.parts if part.verdict == "wrong"]
    return bool(wrong) and all(part.causes and part.causes[0].kind == "follows" for part in wrong)


def _entries(problem: Checked, verdicts: tuple[Verdict, ...], in_brief: bool) -> Iterator[Block]:
    findings = [finding for finding in problem.findings if finding.verdict in verdicts]
    if problem.error and "unreadable" in verdicts:
        yield Paragraph(problem.error)
    if verdicts == RIGHT and in_brief:
        return  # the overview has their number
    if verdicts == RIGHT and len(findings) > 1:
        rows = ((_claim(f), WORDS[f.verdict], _values(f)) for f in findings)
        yield Table(("answer", "verdict", "true value"), tuple(rows))
        return
    # The first mistake stands out if those that follow from it come after it.
    for finding in sorted(findings, key=_follows):
        yield from _entry(finding)


def _claim(finding: Finding) -> str:
    claim = " ".join(finding.claim.split())
    return claim if len(claim) <= LONGEST_CLAIM else claim[: LONGEST_CLAIM - 1] + "…"


def _values(finding: Finding) -> Text:
    if finding.verdict == "exact":
        return ""
    return tuple(("; " * (k > 0), part.right) for k, part in enumerate(finding.parts))


def _entry(finding: Finding) -> Iterator[Block]:
    head: Text = (Strong(_claim(finding)), f" is {WORDS[finding.verdict]}. ")
    if finding.verdict == "exact" or not finding.parts:
        yield Paragraph((head, finding.remark))
        return
    parts = [part for part in finding.parts if finding.is_right or part.verdict not in RIGHT]
    waiting: list[Text] = [head]
    shown: set[Line] = set()
    for part in parts:
        waiting.append(_statement(part, named=len(finding.parts) > 1))
        accounts = [part.account] if part.account else part.causes
        for k, account in enumerate(accounts):
            opening = "The printed value comes " if part.account else "Or: " if k else "Likely cause: "
            waiting.append((opening, account.words, ": " if account.lines else ". "))
            if steps := [_step(line) for line in account.lines if line not in shown]:
                yield Paragraph(tuple(waiting))
                yield Steps(tuple(steps))
                waiting = []
                shown.update(account.lines[:-1])
    if waiting:
        yield Paragraph(tuple(waiting))


def _statement(part: Part, named: bool) -> Text:
    value: Text = ("" if part.is_stated_exactly else "about ", part.right)
    name = part.name if named else "value"
    if part.verdict == "wrong":
        unexplained = "No known mistake gives these digits. " * (not part.causes)
        return (f"The right {name} is ", value, ". ", unexplained)
    cut = f", which was cut off at {part.precision}" * (part.verdict == "truncated")
    return (f"The true {name} is ", value, cut, ". ")


def _step(line: Line) -> Step:
    return Step(line.numbers, (line.symbol, " as ", line.formula) if line.symbol else line.formula)
