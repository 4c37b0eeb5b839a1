"""What the prover answers."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..relations.display import counted
from ..relations.inputs import first_true
from ..relations.relation import Relation
from ..relations.templates import render
from .checker import CHASE, CUT_LEMMA, INDUCTION, PIGEONHOLE, check
from .claims import Claim, Inclusion
from .narration import Link, Narrator, listed, narrate
from .proofs import Proof
from .refuter import Counterexample
from .statements import Question

LINES_SHOWN = 30
SEARCH = "a search of every case by sympy"


class Answer:
    """A `statement` and the `argument` for it, shown as text or in a notebook."""

    statement: str
    argument: list[str]

    def _lines(self) -> list[str]:
        return self.argument

    def __repr__(self) -> str:
        return "\n".join([self.statement, *self._lines()])

    def _repr_html_(self) -> str:
        return render("symbolic/result.html", statement=self.statement, lines=self._lines())


def this_uses(uses: list[str]) -> str:
    """The last line of an argument."""
    return f"This uses {listed(uses)}."


def in_order(uses: set[str]) -> list[str]:
    """The rules, then lemmas, then theorems by number."""
    rules = [rule for rule in (CUT_LEMMA, CHASE, INDUCTION, PIGEONHOLE) if rule in uses]
    return rules + sorted(uses - {*rules}, key=lambda name: (name[0] == "T", len(name), name))


@dataclass(eq=False, repr=False)
class Result(Answer):
    """True or false in an ``if``, with the `statement` established and the `argument` for it.

    A true one has checked `proofs`, and lists what it `uses`. A false one has a `counterexample`,
    which breaks the inclusion `failed` at `pair` when the naturals have these `numbers`.
    """

    question: Question
    argument: list[str] = field(default_factory=list)
    proofs: list[Proof] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    counterexample: dict[str, Relation] | None = None
    failed: Inclusion | None = None
    pair: tuple[Hashable, Hashable] | None = None
    numbers: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.counterexample is None

    @property
    def claim(self) -> Claim:
        return self.question.claim

    @property
    def statement(self) -> str:  # type: ignore[override]
        """One sentence that says exactly what was established."""
        verdict = f"Proved for {self.question.scope}" if self else "False"
        return f"{verdict}: {self.question}."

    @property
    def links(self) -> list[Link]:
        """The chased points and the links between them, in the proof's longest case."""
        narrators = [Narrator(proof, {}) for proof in self.proofs]
        for narrator in narrators:
            narrator.lines()
        return max((narrator.links for narrator in narrators), key=len, default=[])

    def _lines(self) -> list[str]:
        lines = self.argument
        if len(lines) > LINES_SHOWN:
            rest = len(lines) - LINES_SHOWN + 1
            lines = [*lines[: LINES_SHOWN - 1], f"… and {rest:,} more lines, in .argument."]
        return [*lines, this_uses(self.uses)] if self.uses else lines


def proved(question: Question, proofs: list[Proof], searched: Sequence[Inclusion]) -> Result:
    """The result of some proofs, once checked, and of inclusions that were searched completely."""
    uses = set().union(*map(check, proofs))
    argument = narrate(proofs)
    for smaller, larger in searched:
        uses |= {CUT_LEMMA, SEARCH}
        argument.append(
            f"sympy searched every case, and found no pair in {smaller} but not in {larger}."
        )
    if searched and any(x.ops & {"closure", "up_to"} for x in question.statements()):
        uses.add("T7")
    return Result(question, argument, proofs, in_order(uses))


def refuted(question: Question, found: Counterexample) -> Result:
    smaller, larger = found.statement.goal
    left, right = smaller.evaluate(found.relations), larger.evaluate(found.relations)
    names = sorted({name for pair in question.claim.inclusions for x in pair for name in x.names})
    relations = dict.fromkeys(names, Relation(np.zeros(np.shape(left)))) | found.relations
    i, j = first_true(np.asarray(left) > np.asarray(right))
    x, y = left.labels[i], left.labels[j]
    numbers = {str(k): value for k, value in found.numbers.items()}

    setting = listed(f"{k} = {value}" for k, value in numbers.items())
    objects = counted(len(left), "object", "objects")
    links = "; ".join(f"{name} = {_pairs(R)}" for name, R in relations.items())
    if all(np.isin(R, (0, 1)).all() for R in relations.values()):
        choice, fault = f"the crisp {links}", f"is in {smaller} but not in {larger}"
    else:
        choice = links
        fault = f"has degree {left[x, y]:g} in {smaller} but {right[x, y]:g} in {larger}"
    where = f"With {setting}, on {objects}" if numbers else f"On {objects}"
    then = "The hypotheses hold, and" if question.given else "Then"
    argument = [f"{where}, take {choice}.", f"{then} ({x}, {y}) {fault}."]
    if question.n is None and numbers.get("n", len(left)) != len(left):
        argument.append("If n is meant to be the number of objects, say n=n.")
    return Result(question, argument, [], [], relations, (smaller, larger), (x, y), numbers)


def _pairs(R: Relation) -> str:
    pairs = [(R.labels[i], R.labels[j]) for i, j in np.argwhere(np.asarray(R))]
    written = (f"({x}, {y})" + ("" if R[x, y] == 1 else f": {R[x, y]:g}") for x, y in pairs)
    return "{" + ", ".join(written) + "}"


@dataclass(eq=False, repr=False)
class ChainResult:
    """One result for each of the `links`. True if all are; `broken` is the first that is not."""

    links: list[Result]

    @property
    def broken(self) -> Result | None:
        return next((link for link in self.links if not link), None)

    def __bool__(self) -> bool:
        return self.broken is None

    def __repr__(self) -> str:
        lines = []
        for number, link in enumerate(self.links, start=1):
            lines.append(f"Link {number}. {link.statement}")
            if not link:
                lines += [f"  {line}" for line in link.argument]
        return "\n".join(lines)
