"""The ways in which a pair (x, y) can be in a term, with a name for each point on the way."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from ..relations.display import subscript
from .terms import Term

Fact = tuple[str, Any, Any]  # ("R", p, q) says that R holds from point p to point q.


class Case(NamedTuple):
    """Facts about the points 0 … size - 1, numbered along the way from x, which is 0, to `y`."""

    facts: tuple[Fact, ...]
    y: int
    size: int

    def merged(self, p: int, q: int) -> "Case":
        """The case in which p and q are one object."""
        return _case([*self.facts, ("I", p, q)], 0, self.y)

    def cut_short(self, p: int, q: int) -> "Case":
        """The same, forgetting the detour from p to q. If this closes, so does the whole case."""
        rest = [fact for fact in self.facts if not p <= min(fact[1:]) <= max(fact[1:]) <= q]
        return _case([*rest, ("I", p, q)], 0, self.y)

    def names(self) -> list[str]:
        """What the points are called: x, z₁, z₂, …, y."""
        between = (f"z{subscript(k)}" for k in count(1))
        return ["x" if p == 0 else "y" if p == self.y else next(between) for p in range(self.size)]

    def __str__(self) -> str:
        names = self.names()
        facts = [f"{name}({names[p]}, {names[q]})" for name, p, q in self.facts]
        return ", ".join(["y = x"] * (self.y == 0) + facts) or "any x and y"


def _case(facts: Iterable[Fact], x: Any, y: Any) -> Case:
    """Make one point of any two that I relates, and number the points in order."""
    facts = list(facts)
    earlier: dict[Any, Any] = {}

    def first(p: Any) -> Any:
        while p in earlier:
            p = earlier[p]
        return p

    for name, p, q in facts:
        if name == "I" and first(p) != first(q):
            low, high = sorted((first(p), first(q)))
            earlier[high] = low
    facts = [(name, first(p), first(q)) for name, p, q in facts if name != "I"]
    points = sorted({first(x), first(y), *(p for fact in facts for p in fact[1:])})
    number = {p: k for k, p in enumerate(points)}
    numbered = {(name, number[p], number[q]) for name, p, q in facts}
    return Case(tuple(sorted(numbered, key=lambda f: (f[1:], f[0]))), number[first(y)], len(points))


def cases(term: Term) -> Iterator[Case]:
    """One case for each choice of branch in the term's unions.

    >>> from fuzzylab.symbolic import identity, relations
    >>> Q, R = relations("Q R")
    >>> [str(case) for case in cases(Q @ (R.T | identity))]
    ['Q(x, z₁), R(y, z₁)', 'Q(x, y)']
    """
    # A point is (its place from 0 to 1 along the way, a serial number that keeps it distinct).
    x, y = (0.0, 0), (1.0, 0)
    return (_case(facts, x, y) for facts in _ways(term, x, y, count(1).__next__))


def _ways(term: Term, p: Any, q: Any, serial: Callable[[], int]) -> Iterator[list[Fact]]:
    if not term.parts:
        yield [(term.text, p, q)]
    elif term.op == "transpose":
        yield from _ways(term.parts[0], q, p, serial)
    elif term.op == "union":
        for part in term.parts:
            yield from _ways(part, p, q, serial)
    else:
        z = ((p[0] + q[0]) / 2, serial())
        end, start = (q, p) if term.op == "intersection" else (z, z)
        for first in _ways(term.parts[0], p, end, serial):
            for second in _ways(term.parts[1], start, q, serial):
                yield first + second
