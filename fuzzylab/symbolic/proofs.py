"""What a proof is made of. Nothing here is trusted: checker.py says whether a proof is right."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import sympy

from .arithmetic import Conditions
from .terms import Term

X, Y = 0, 1  # Points are numbered. These two are the pair that is chased.
Inclusion = tuple[Term, Term]


@dataclass(frozen=True, eq=False)
class Statement:
    """`goal` holds for all relations that meet the `hypotheses`, on `size` objects or on any.

    That is said for all values of the naturals that meet the `conditions`.
    """

    goal: Inclusion
    hypotheses: tuple[Inclusion, ...] = ()
    conditions: Conditions = ()
    size: sympy.Expr | None = None

    @property
    def terms(self) -> list[Term]:
        return [term for inclusion in (self.goal, *self.hypotheses) for term in inclusion]

    @property
    def names(self) -> list[str]:
        return sorted({name for term in self.terms for name in term.names})

    @property
    def ops(self) -> set[str]:
        return {op for term in self.terms for op in term.ops}

    @property
    def symbols(self) -> set[sympy.Symbol]:
        symbols = set() if self.size is None else set(self.size.free_symbols)
        for condition in self.conditions:
            symbols |= condition.free_symbols
        for term in self.terms:
            symbols |= term.symbols
        return symbols

    def substitute(self, values: Mapping[Any, Any]) -> "Statement":
        """With terms in place of some names, and numbers in place of some naturals."""
        numbers = {k: sympy.sympify(v) for k, v in values.items() if isinstance(k, sympy.Symbol)}
        goal, *hypotheses = [
            (smaller.substitute(values), larger.substitute(values))
            for smaller, larger in (self.goal, *self.hypotheses)
        ]
        conditions = tuple(sympy.expand(c.xreplace(numbers)) for c in self.conditions)
        size = None if self.size is None else self.size.xreplace(numbers)
        return Statement(goal, tuple(hypotheses), conditions, size)


def texts(inclusion: Inclusion) -> tuple[str, str]:
    """Equal for equal inclusions. The terms themselves give a Claim for ==."""
    return inclusion[0].text, inclusion[1].text


def worded(inclusion: Inclusion) -> str:
    """An inclusion as it is printed: Q ⊆ R."""
    smaller, larger = inclusion
    return f"{smaller} ⊆ {larger}"


class Fact:
    """The pair (p, q) is in the strict cut of `term` at λ, or at 1 - λ if it is `mirrored`."""

    def __init__(self, term: Term, p: int, q: int, mirrored: bool = False) -> None:
        self.term, self.p, self.q, self.mirrored = term, p, q, mirrored
        self.key = term.text, p, q, mirrored

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fact) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


@dataclass(frozen=True, eq=False)
class Citation:
    """A case of what another `proof` shows, or with None of the inductive hypothesis.

    `support` shows those of its hypotheses that are not among our own.
    """

    proof: "Proof | None"
    values: tuple[tuple[Any, Any], ...] = ()
    support: tuple["Citation", ...] = ()


@dataclass(frozen=True, eq=False)
class Case:
    """What is supposed in one of several cases, and the steps that finish it."""

    facts: tuple[Fact, ...]
    conditions: Conditions
    steps: tuple["Step", ...]


@dataclass(frozen=True, eq=False)
class Step:
    """From the `premises`, by one `rule` of the checker with these `arguments`, to `conclusions`.

    The last step of a chase has none. It leads to some `cases`, or else to the goal.
    """

    rule: str
    arguments: tuple[Any, ...] = ()
    premises: tuple[Fact, ...] = ()
    conclusions: tuple[Fact, ...] = ()
    cases: tuple[Case, ...] = ()


@dataclass(frozen=True, eq=False)
class Proof:
    """A chase of the pair (x, y) from the goal's left side to its right, perhaps by `induction`."""

    statement: Statement
    steps: tuple[Step, ...]
    induction: sympy.Symbol | None = None
    name: str = ""


def every_step(steps: tuple[Step, ...]) -> Iterator[Step]:
    for step in steps:
        yield step
        for case in step.cases:
            yield from every_step(case.steps)
