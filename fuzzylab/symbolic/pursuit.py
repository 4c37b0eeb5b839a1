"""Chase a pair from the left side of an inclusion to its right, and keep only the steps needed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, product
from typing import Any

import sympy

from .arithmetic import Conditions, follows, impossible, natural
from .bridges import Bridges, Schema
from .clauses import Budget
from .knowledge import Entry, Knowledge, Rule, pieces, pushed
from .proofs import Case, Citation, Fact, Inclusion, Proof, Statement, Step, X, Y
from .terms import Term
from .tidying import Found, sunk, trimmed

ITERATED = {"power", "closure", "up_to"}
MOST_CONDITIONS = 9
Alternative = tuple[list[Fact], Conditions]
Split = tuple[Step, list[Alternative]]  # A step that leads to cases, and what each supposes.


def parts_of(term: Term) -> Iterator[Term]:
    """A term and all that is inside it."""
    yield term
    for part in pushed(term).parts:
        yield from parts_of(part)


@dataclass
class Pursuit:
    """One try at a statement.

    A promise of new points is taken up only `depth` deep. With `skip`, long paths are cut by the
    pigeonhole principle.
    """

    statement: Statement
    budget: Budget
    lemma: Callable[[str], Proof | None]
    show: Callable[[Inclusion], Citation | None]
    depth: int = 1
    schema: Schema | None = None
    skip: int | None = None
    _made: dict[Any, tuple[list[Rule], list[sympy.Expr]]] = field(default_factory=dict)

    def run(self) -> tuple[Step, ...] | None:
        statement = self.statement
        ops = statement.ops
        self.layers = (False, True) if "complement" in ops else (False,)
        self.has_numbers = bool(ops & ITERATED) or statement.size is not None
        self.hypotheses = [Rule(*x, "hypothesis", (x,)) for x in statement.hypotheses]
        known = Knowledge(statement.conditions, statement.symbols, self.budget)
        whole = Fact(statement.goal[0], X, Y)
        start = pieces(whole.term, X, Y, False)
        known.suppose([whole], 0, opens=start == [whole])
        if start != [whole]:
            known.add(Entry(Step("logic", (), (whole,), tuple(start))))
        found = self._chase(known)
        return sunk(found.steps) if found else None

    def _chase(self, known: Knowledge) -> Found | None:
        while True:
            if impossible(known.conditions):
                return trimmed(known, Found((Step("arithmetic"),), {*known.numbers}, {sympy.S(-1)}))
            rules, doubts = self._rules(known)
            count_before = len(known.depth)
            known.forget()
            if (premises := self._ending(known)) is not None:
                return trimmed(known, Found((Step("logic", (), premises),), {*premises}, set()))
            for rule, mirrored in product(rules, self.layers):
                known.follow(rule, mirrored)
            known.rename()
            if len(known.depth) > count_before:
                continue
            if self._name_points(known):
                continue
            if split := self._by_union(known):
                return self._split(known, *split)
            if self._name_cycle(known, doubts):
                continue
            if doubts and len(known.conditions) < MOST_CONDITIONS:
                doubt = doubts[0]
                return self._split(known, Step("logic"), [([], (-doubt - 1,)), ([], (doubt,))])
            if self._name_exponent(known):
                continue
            if split := self._by_complement(known, rules):
                return self._split(known, *split)
            return None

    def _ending(self, known: Knowledge) -> tuple[Fact, ...] | None:
        """Facts that put the pair in the right side, or that contradict each other."""
        if (reasons := known.pairs(self.statement.goal[1]).get((X, Y))) is not None:
            return reasons
        for fact in [*known.depth]:
            if fact.term.op == "empty":
                return (fact,)
            if fact.term.op == "complement" and pushed(fact.term) is fact.term:
                against = known.pairs(fact.term.parts[0], not fact.mirrored).get((fact.p, fact.q))
                if against is not None:
                    return (*against, fact)
        return None

    def _rules(self, known: Knowledge) -> tuple[list[Rule], list[sympy.Expr]]:
        """The inclusions to chase along, and conditions that would allow more."""
        if not self.has_numbers:
            return self.hypotheses, []
        depths: dict[str, tuple[Term, int]] = {}
        for fact in known.unopened:
            if fact.term.as_power or fact.term.op == "closure":
                depths.setdefault(fact.term.text, (fact.term, known.depth[fact]))
        for fact in known.depth:
            if fact.term.op == "closure":
                depths.setdefault(fact.term.text, (fact.term, self.depth))
        have = [term for term, _ in depths.values()]
        fresh = [term for term, depth in depths.values() if depth < self.depth]
        key = tuple(depths), len(fresh), known.conditions
        if key not in self._made:
            bridges = Bridges(self.statement, known.conditions, self.budget, self.lemma, self.show)
            rules = [*self.hypotheses]
            if self.schema:
                rules += bridges.cases_of(self.schema, have)
            rules += bridges.rules(have, fresh, self._wanted(rules))
            if self.depth > 1:
                rules += bridges.last_resorts(have)
            self._made[key] = rules, bridges.doubts
        rules, doubts = self._made[key]
        return rules, [*doubts]

    def _wanted(self, rules: list[Rule]) -> list[Term]:
        """The terms in which it would help to find a pair."""
        tops = [self.statement.goal[1], *(rule.smaller for rule in rules)]
        denied = [x for top in self.statement.terms for x in parts_of(top) if x.op == "complement"]
        return list({x.text: x for top in tops + denied for x in parts_of(top)}.values())

    def _to_open(self, known: Knowledge, *ops: str) -> list[Fact]:
        facts = [fact for fact in known.unopened if fact.term.op in ops]
        return [fact for fact in facts if known.depth[fact] <= self.depth]

    # Naming what must exist

    def _name_points(self, known: Knowledge) -> bool:
        """For each pair in a composition, a point between, unless one is known."""

        def name(whole: Fact) -> None:
            Q, R = whole.term.parts
            z = known.new_point()
            legs = pieces(Q, whole.p, z, whole.mirrored) + pieces(R, z, whole.q, whole.mirrored)
            known.add(Entry(Step("witness", (whole, z), (whole,), tuple(legs)), names=(z,)))
            for leg in legs:
                if leg.term.op == "composition":
                    name(leg)

        waiting, routes = [], {}
        for fact in self._to_open(known, "composition"):
            key = fact.term.text, fact.mirrored
            if key not in routes:
                routes[key] = known.routes(fact.term, fact.mirrored)
            if (fact.p, fact.q) not in routes[key]:
                waiting.append(fact)
        for fact in waiting:
            name(fact)
        return bool(waiting)

    def _new_numbers(self, known: Knowledge, letters: str, how_many: int) -> list[sympy.Symbol]:
        names = (f"{letter}{k or ''}" for k in count() for letter in letters)
        unused = (x for x in map(natural, names) if x not in known.numbers)
        numbers = [next(unused) for _ in range(how_many)]
        known.numbers |= {*numbers}
        return numbers

    def _name_exponent(self, known: Knowledge) -> bool:
        """For a pair in a union of powers, the power that it is in."""
        unions = self._to_open(known, "up_to") + self._to_open(known, "closure")
        if not unions or len(known.conditions) >= MOST_CONDITIONS:
            return False
        whole = unions[0]
        known.unopened.remove(whole)
        (k,) = self._new_numbers(known, "kjil", 1)
        known.conditions += (k - 1,)
        if whole.term.op == "up_to":
            known.conditions += (whole.term.exponent - k,)
        power = Fact(whole.term.parts[0] ** k, whole.p, whole.q, whole.mirrored)
        known.add(Entry(Step("some_power", (whole, k), (whole,), (power,)), names=(k,)))
        return True

    def _name_cycle(self, known: Knowledge, doubts: list[sympy.Expr]) -> bool:
        """For the path that we started with, if it is long, the place where it meets itself."""
        path = Fact(self.statement.goal[0], X, Y)
        if self.skip is None or not path.term.as_power or natural("b") in known.numbers:
            return False
        R, k = path.term.as_power
        spare = k - self.skip - self.statement.size
        if not follows(spare, known.conditions):
            if not follows(-spare - 1, known.conditions):
                doubts.insert(0, spare)
            return False
        a, b = self._new_numbers(known, "ab", 2)
        z = known.new_point()
        known.conditions += (a - self.skip, b - 1, k - a - b)
        legs = (Fact(R**a, X, z), Fact(R**b, z, z), Fact(R ** (k - a - b), z, Y))
        step = Step("pigeonhole", (path, R, k, self.skip, z, a, b), (path,), legs)
        known.add(Entry(step, (z, a, b), (spare,)), deeper=True)
        return True

    # Cases

    def _by_union(self, known: Knowledge) -> Split | None:
        """A pair in a union is in one of its branches, unless we know which already."""

        def branches(term: Term) -> list[Term]:
            term = pushed(term)
            if term.op != "union":
                return [term]
            return [x for part in term.parts for x in branches(part)]

        for fact in self._to_open(known, "union"):
            terms = branches(fact.term)
            known.unopened.remove(fact)
            if not any((fact.p, fact.q) in known.pairs(term, fact.mirrored) for term in terms):
                ways = [(pieces(term, fact.p, fact.q, fact.mirrored), ()) for term in terms]
                return Step("logic", (), (fact,)), list(ways)
        return None

    def _by_complement(self, known: Knowledge, rules: list[Rule]) -> Split | None:
        """A pair is in Rᶜ or it is not. Failing that, λ is below ½ or above it."""
        if len(self.layers) == 1:
            return None
        tops = [self.statement.goal[1], *(rule.smaller for rule in rules)]
        tops += [fact.term.parts[0] for fact in known.depth if fact.term.op == "complement"]
        inside = {x.text: pushed(x) for top in tops for x in parts_of(top)}
        denials = [x for x in inside.values() if x.op == "complement"]
        pairs = sorted(product(known.points, repeat=2), key=lambda x: (x != (X, Y), max(x)))
        for mirrored, (p, q), term in product(self.layers, pairs, denials):
            ways = [(term, mirrored), (term.parts[0], not mirrored)]
            is_near = "composition" not in term.ops or max(p, q) < 2 + 2 * self.depth
            if is_near and not any((p, q) in known.pairs(*way) for way in ways):
                return Step("logic"), [(pieces(x, p, q, layer), ()) for x, layer in ways]
        plain = [x for x in known.depth if x.term.op == "name"]
        lone = [x for x in plain if Fact(x.term, x.p, x.q, not x.mirrored) not in known.depth]
        for one, other in product(lone, lone):
            if other.mirrored and not one.mirrored:
                flipped = [Fact(x.term, x.p, x.q, not x.mirrored) for x in (one, other)]
                return Step("half", (one, other), (one, other)), [([x], ()) for x in flipped]
        return None

    def _split(self, known: Knowledge, step: Step, alternatives: list[Alternative]) -> Found | None:
        """Finish every case. If one does not use what it supposes, it will do for all."""
        depth = max((known.depth[fact] for fact in step.premises), default=0)
        needs: set[Any] = {*step.premises}
        cases, asks = [], set()
        for facts, conditions in alternatives:
            branch = known.branch()
            branch.conditions += conditions
            new = {fact for fact in facts if fact not in known.depth}
            branch.suppose(facts, depth)
            if not (found := self._chase(branch)):
                return None
            is_general = not conditions or all(follows(x, known.conditions) for x in found.asks)
            if is_general and not found.needs & new:
                return trimmed(known, found)
            cases.append(Case(tuple(facts), conditions, found.steps))
            needs |= found.needs - new | {name for fact in facts for name in (fact.p, fact.q)}
            needs |= {k for condition in conditions for k in condition.free_symbols}
            asks |= found.asks
        if asks and any(conditions for _, conditions in alternatives):
            asks.add(sympy.S(-1))
        return trimmed(known, Found((replace(step, cases=tuple(cases)),), needs, asks))
