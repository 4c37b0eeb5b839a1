"""One branch of a chase: the facts found so far, each with the step that gave it."""

from collections import defaultdict
from copy import copy
from typing import Any, NamedTuple

import sympy

from .arithmetic import Conditions
from .clauses import Budget
from .proofs import Fact, Step, X, Y
from .terms import Term, identity

PROMISE_POINTS = {"composition", "power", "closure", "up_to"}  # A pair in these has points between.
Pair = tuple[int, int]
Reasons = dict[Pair, tuple[Fact, ...]]  # For each pair in some term, facts that put it there.


class Rule(NamedTuple):
    """An inclusion to chase along, with the checker's rule for it and its first `arguments`.

    `asks` are the conditions that it needs. If it `opens`, what it gives may be taken apart.
    """

    smaller: Term
    larger: Term
    name: str
    arguments: tuple[Any, ...]
    asks: Conditions = ()
    opens: bool = True


class Entry(NamedTuple):
    """A step, with the points and naturals that it `names`, and the conditions that it `asks`."""

    step: Step
    names: tuple[Any, ...] = ()
    asks: Conditions = ()


def pushed(term: Term) -> Term:
    """The term with a complement at its top moved inwards, by De Morgan's laws."""
    if term.op != "complement":
        return term
    match term.parts[0].op, term.parts[0].parts:
        case "complement", (R,):
            return pushed(R)
        case "transpose", (R,):
            return (~R).T
        case "union", (Q, R):
            return ~Q & ~R
        case "intersection", (Q, R):
            return ~Q | ~R
    return term


def pieces(term: Term, p: int, q: int, mirrored: bool) -> list[Fact]:
    """The simplest facts that together say that (p, q) is in the term."""
    term = pushed(term)
    match term.op, term.parts:
        case "transpose", (R,):
            return pieces(R, q, p, mirrored)
        case "intersection", (Q, R):
            return pieces(Q, p, q, mirrored) + pieces(R, p, q, mirrored)
        case "identity", _:
            return [Fact(term, min(p, q), max(p, q))] if p != q else []
    return [Fact(term, p, q, mirrored)]


class Knowledge:
    """`depth` says for each fact through how many promises of new points it has come."""

    def __init__(self, conditions: Conditions, numbers: set[sympy.Symbol], budget: Budget) -> None:
        self.conditions = conditions
        self.numbers = frozenset(numbers)
        self.budget = budget
        self.points = [X, Y]
        self.depth: dict[Fact, int] = {}
        self.unopened: list[Fact] = []
        self.log: list[Entry] = []
        self._by_term: dict[tuple[str, bool], Reasons] = defaultdict(dict)
        self._found: dict[tuple[str, bool], Reasons] = {}

    def branch(self) -> "Knowledge":
        self.budget.spend(20 + len(self.depth))
        other = copy(self)
        other.points, other.unopened, other.log = [*self.points], [*self.unopened], []
        other.depth, other._found = dict(self.depth), {}
        other._by_term = defaultdict(dict, {key: dict(x) for key, x in self._by_term.items()})
        return other

    def suppose(self, facts: list[Fact], depth: int, opens: bool = True) -> None:
        for fact in facts:
            if fact not in self.depth:
                self.depth[fact] = depth
                self._by_term[fact.term.text, fact.mirrored][fact.p, fact.q] = (fact,)
                if opens:
                    self.unopened.append(fact)

    def add(self, entry: Entry, deeper: bool = False, opens: bool = True) -> None:
        step = entry.step
        self.budget.spend(10)
        self.log.append(entry)
        depth = max((self.depth[fact] for fact in step.premises), default=0)
        self.suppose(list(step.conclusions), depth + deeper, opens)

    def new_point(self) -> int:
        self.points.append(len(self.points))
        return self.points[-1]

    def forget(self) -> None:
        """Make `pairs` take account of the latest facts."""
        self._found = {}

    def pairs(self, term: Term, mirrored: bool = False) -> Reasons:
        """The pairs that are known to be in a term."""
        key = term.text, mirrored
        if key not in self._found:
            self._found[key] = self._work_out(pushed(term), mirrored)
            self.budget.spend(3 + len(self._found[key]))
        return self._found[key]

    def _work_out(self, term: Term, mirrored: bool) -> Reasons:
        known = self._by_term[term.text, mirrored]
        match term.op, term.parts:
            case "transpose", (R,):
                return {(q, p): why for (p, q), why in self.pairs(R, mirrored).items()}
            case "union", (Q, R):
                return self.pairs(R, mirrored) | self.pairs(Q, mirrored) | known
            case "intersection", (Q, R):
                second = self.pairs(R, mirrored)
                return {
                    x: why + second[x] for x, why in self.pairs(Q, mirrored).items() if x in second
                }
            case "identity", _:
                same = self._by_term[identity.text, False]
                both_ways = same | {(q, p): why for (p, q), why in same.items()}
                return both_ways | {(p, p): () for p in self.points}
            case "complement", (R,) if R.op == "empty":
                return {(p, q): () for p in self.points for q in self.points}
            case "composition", _:
                for (p, q), (z, why) in self.routes(term, mirrored).items():
                    if (p, q) not in known:
                        whole = Fact(term, p, q, mirrored)
                        self.add(Entry(Step("route", (whole, z), why, (whole,))), opens=False)
        return dict(known)

    def routes(self, term: Term, mirrored: bool) -> dict[Pair, tuple[int, tuple[Fact, ...]]]:
        """For each pair that some known point puts in a composition: that point, and why."""
        onward = defaultdict(list)
        for (z, q), why in self.pairs(term.parts[1], mirrored).items():
            onward[z].append((q, why))
        found: dict[Pair, tuple[int, tuple[Fact, ...]]] = {}
        firsts = self.pairs(term.parts[0], mirrored)
        for p, z in sorted(firsts, key=lambda pair: pair[1]):  # The earliest point that will do.
            self.budget.spend(1 + len(onward[z]) // 3)
            for q, second in onward[z]:
                found.setdefault((p, q), (z, firsts[p, z] + second))
        return found

    def follow(self, rule: Rule, mirrored: bool) -> None:
        """Put every pair of the rule's smaller side in its larger."""
        smaller = self.pairs(rule.smaller, mirrored)
        there = self.pairs(rule.larger, mirrored) if smaller else {}
        promises = rule.opens and bool(rule.larger.ops & PROMISE_POINTS)
        for (p, q), why in smaller.items():
            if (p, q) in there:
                continue
            if new := self._new_facts(rule.larger, p, q, mirrored):
                step = Step(rule.name, (*rule.arguments, p, q, mirrored), why, new)
                self.add(Entry(step, asks=rule.asks), promises, rule.opens)

    def rename(self) -> None:
        """Where two points are one object, say of each whatever is known of the other."""
        for (old, new), same in self.pairs(identity).items():
            if old == new:
                continue
            for fact in [*self.depth]:
                if fact.p == old:
                    self._restate(fact, new, fact.q, same)
                if fact.q == old:
                    self._restate(fact, fact.p, new, same)
                self.budget.spend(1)

    def _restate(self, fact: Fact, p: int, q: int, same: tuple[Fact, ...]) -> None:
        """Say a fact of (p, q), which is its own pair under the names that are the `same`."""
        if new := self._new_facts(fact.term, p, q, fact.mirrored):
            self.add(Entry(Step("sameness", (fact, p, q), (*same, fact), new)), opens=False)

    def _new_facts(self, term: Term, p: int, q: int, mirrored: bool) -> tuple[Fact, ...]:
        """Those pieces of "(p, q) is in the term" that are not known yet."""
        return tuple(fact for fact in pieces(term, p, q, mirrored) if fact not in self.depth)
