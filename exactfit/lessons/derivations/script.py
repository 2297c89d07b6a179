"""A derivation as its author writes it: stages of headings, remarks, and lines from the checker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from exactfit.algebra.kernel.proof import Line, Multipliers, Proof
from exactfit.algebra.tree import Chain, Expr, Gap, Like, Relation, equation, relation
from exactfit.document import Section, Strong, Table, Text

# In prose, a line stands for its number.
Prose: TypeAlias = "str | Strong | Expr | Line | tuple[Prose, ...]"


@dataclass(frozen=True)
class Remark:
    prose: Prose


@dataclass(frozen=True)
class Shown:
    """A line on the page. One that `continues` the line above leaves out their common left side."""

    line: Line
    reason: Prose
    result: bool = False
    continues: bool = False

    @property
    def math(self) -> Chain:
        math = self.line.math
        return Chain((Gap(""), *math.parts[1:]), math.relations) if self.continues else math


Entry: TypeAlias = Section | Remark | Shown | Table


class Script:
    """The `setting` says what the letters mean. It opens the whole, and any stage that is shown alone.

    The reason for a definition or an assumption must make sense out of its place, since a later
    stage may recall it. Lines in a row that share a reason show it once.
    """

    def __init__(self, title: Text, *setting: Remark | Table, proof: Proof | None = None) -> None:
        self.title, self.setting, self.proof = title, setting, proof or Proof()
        self.stages: dict[str, list[Entry]] = {}
        self.shorten: Callable[[Expr], Expr] = lambda math: math
        self._entries: list[Entry] = []
        self._last: Line | None = None

    def stage(self, name: str, title: Text) -> None:
        self._entries = self.stages[name] = [Section(title)]

    def section(self, title: Text) -> None:
        self._entries.append(Section(title))

    def say(self, *prose: Prose) -> None:
        self._entries.append(Remark(prose))

    def put(self, reason: Prose, line: Line, result: bool = False, continues: bool = False) -> Line:
        self._entries.append(Shown(line, reason, result, continues))
        self._last = line
        return line

    def define(self, reason: Prose, name: Expr, body: Expr) -> Line:
        return self.put(reason, self.proof.define(name, body))

    def assume(self, reason: Prose, left: Expr, kind: Relation, right: Like) -> Line:
        return self.put(reason, self.proof.assume(relation(left, kind, right)))

    def show(
        self,
        reason: Prose,
        *sides: Like,
        by: Multipliers | None = None,
        slack: Sequence[Expr] = (),
        result: bool = False,
    ) -> Line:
        """Check and show that the `sides` are equal, or else one ready chain."""
        claim = sides[0] if isinstance(sides[0], Chain) else equation(*sides)
        return self.put(reason, self.proof.check(claim, by, slack), result)

    def then(self, reason: Prose, side: Like, by: Multipliers | None = None) -> Line:
        """Carry on the equation above. Its left side is checked against this new right side."""
        above = self._last
        assert above and set(above.math.relations) == {"="}
        cited: Multipliers = {**({above: 1} if above.cites else {}), **(by or {})}
        line = self.proof.check(equation(above.math.parts[0], side), cited)
        return self.put(reason, line, continues=True)
