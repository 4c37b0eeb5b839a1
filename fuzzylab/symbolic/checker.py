"""Check a proof. To trust a proof, trust this file, arithmetic.py and sympy: not the search.

If an inclusion fails at some pair, a level λ lies strictly between its two sides there. So it is
enough to chase a pair through the strict cuts at λ. A proof names finitely many entries, so λ can
be nudged to equal none of them, nor 1 minus any. Then Rᶜ > λ just where R > 1 - λ is false.

Each method of `Scope` whose name starts with ``by_`` is a rule. It gives what a step `needs` and
what it `gives`, as formulas. sympy then confirms that the step's premises imply the first, and that
its conclusions follow from the second.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import sympy
from sympy import And, Implies, Not, Or

from ..relations.tnorms import MINIMUM
from .arithmetic import Conditions, equal, follows, impossible, natural
from .proofs import Citation, Fact, Inclusion, Proof, Step, X, Y, texts, worded
from .terms import Term, identity

CUT_LEMMA, CHASE = "the cut lemma", "the chase"
INDUCTION, PIGEONHOLE = "induction", "the pigeonhole principle"


class Rejected(ValueError):
    """A step of a proof does not follow."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Rejected(f"This proof is wrong: {fault}.")


def truth(term: Term, p: int, q: int, mirrored: bool = False) -> Any:
    """The cut lemma: "(p, q) is in the cut of the term", as a formula about its parts."""
    match term.op, term.parts:
        case "union", (Q, R):
            return Or(truth(Q, p, q, mirrored), truth(R, p, q, mirrored))
        case "intersection", (Q, R):
            return And(truth(Q, p, q, mirrored), truth(R, p, q, mirrored))
        case "transpose", (R,):
            return truth(R, q, p, mirrored)
        case "complement", (R,):
            return Not(truth(R, p, q, not mirrored))
        case "empty", _:
            return sympy.false
        case "identity", _:
            return sympy.true if p == q else sympy.Symbol(f"{min(p, q)} = {max(p, q)}")
    return sympy.Symbol(f"{term.text} {p} {q} {mirrored}")


def all_of(facts: tuple[Fact, ...]) -> Any:
    return And(*(truth(fact.term, fact.p, fact.q, fact.mirrored) for fact in facts))


class Licence(NamedTuple):
    """What a rule allows. It may name new `points` and `numbers`, with `conditions` on these."""

    needs: Any = sympy.true
    gives: Any = sympy.true
    points: tuple[int, ...] = ()
    numbers: tuple[sympy.Symbol, ...] = ()
    conditions: Conditions = ()


@dataclass(frozen=True)
class Scope:
    """What is known at one place in a proof. `uses` collects what the proof rests on."""

    proof: Proof
    facts: frozenset[Fact]
    conditions: Conditions
    points: frozenset[int]
    numbers: frozenset[sympy.Symbol]
    uses: set[str]

    # The chase

    def by_logic(self) -> Licence:
        return Licence()

    def by_route(self, whole: Fact, z: int) -> Licence:
        """Q(p, z) and R(z, q) put (p, q) in Q ∘ R."""
        return Licence(_route(whole, z), all_of((whole,)))

    def by_witness(self, whole: Fact, z: int) -> Licence:
        """A pair in Q ∘ R has some point between. Call it z."""
        return Licence(all_of((whole,)), _route(whole, z), points=(z,))

    def by_sameness(self, fact: Fact, p: int, q: int) -> Licence:
        """What holds of an object holds of it under another name."""
        same = And(truth(identity, fact.p, p), truth(identity, fact.q, q))
        return Licence(And(all_of((fact,)), same), truth(fact.term, p, q, fact.mirrored))

    def by_half(self, one: Fact, other: Fact) -> Licence:
        """Either λ is the lower of λ and 1 - λ, or it is the higher."""
        a = [truth(one.term, one.p, one.q, mirrored) for mirrored in (False, True)]
        b = [truth(other.term, other.p, other.q, mirrored) for mirrored in (False, True)]
        return Licence(gives=Or(Implies(a[0], a[1]), Implies(b[1], b[0])))

    def by_hypothesis(self, inclusion: Inclusion, p: int, q: int, mirrored: bool) -> Licence:
        assumed = map(texts, self.proof.statement.hypotheses)
        require(texts(inclusion) in assumed, f"{worded(inclusion)} is no hypothesis")
        return _within(inclusion, p, q, mirrored)

    def by_citation(self, citation: Citation, p: int, q: int, mirrored: bool) -> Licence:
        return _within(self._cited(citation), p, q, mirrored)

    # The definitions of powers and of their union

    def by_definition(self, inclusion: Inclusion, R: Term, e: Any, f: Any, *pair: Any) -> Licence:
        """Rᵉ = Rᶠ if e = f, and Rᵉ⁺¹ = Rᵉ ∘ R. A union of powers contains each of them."""
        self._require(e, f)
        known = []
        if equal(e, f, self.conditions):
            known.append((R**e, R**f))
        if equal(e + 1, f, self.conditions):
            known += [(R**e @ R, R**f), (R**f, R**e @ R)]
        if follows(e - 1, self.conditions):
            known.append((R**e, R.closure()))
            if follows(f - e, self.conditions):
                known.append((R**e, R.up_to(f)))
        require(texts(inclusion) in map(texts, known), f"{worded(inclusion)} is no definition")
        return _within(inclusion, *pair)

    def by_some_power(self, whole: Fact, k: sympy.Symbol) -> Licence:
        """A pair in a union of powers is in one of them. Call it the k-th."""
        union = whole.term
        require(union.op in ("closure", "up_to"), f"{union} is no union of powers")
        limits = (k - 1,) if union.op == "closure" else (k - 1, union.exponent - k)
        in_one = truth(union.parts[0] ** k, whole.p, whole.q, whole.mirrored)
        return Licence(all_of((whole,)), in_one, numbers=(k,), conditions=limits)

    # Numbers

    def by_arithmetic(self) -> Licence:
        require(impossible(self.conditions), "the conditions of this case can be met")
        return Licence(gives=sympy.false)

    def by_pigeonhole(
        self, path: Fact, R: Term, k: Any, skip: int, z: int, a: Any, b: Any
    ) -> Licence:
        """Among n objects, a path that has n links after its first `skip` visits some z twice.

        It gets there in a ≥ `skip` links, and comes back in b ≥ 1 more.
        """
        n: Any = self.proof.statement.size
        require(n is not None and skip in (0, 1), "the number of objects is not known")
        require(path.term.text == (R**k).text, f"{path.term} is not that power")
        self._require(k - skip - n, n - 1)
        self.uses.add(PIGEONHOLE)
        legs = [(R**a, path.p, z), (R**b, z, z), (R ** (k - a - b), z, path.q)]
        parts = And(*(truth(*leg, path.mirrored) for leg in legs))
        return Licence(all_of((path,)), parts, (z,), (a, b), (a - skip, b - 1, k - a - b))

    def _require(self, *numbers: Any) -> None:
        for number in numbers:
            is_whole = sympy.sympify(number).is_integer
            require(is_whole and follows(number, self.conditions), f"{number} may be negative")

    def _cited(self, citation: Citation) -> Inclusion:
        """The inclusion that a citation gives here, once all that it asks for has been shown."""
        ours, values = self.proof.statement, dict(citation.values)
        if citation.proof is None:
            k = self.proof.induction
            require(k in values, "there is no inductive hypothesis here")
            self._require(k - values[k] - 1)  # Only for a smaller k.
            self.uses.add(INDUCTION)
        else:
            self.uses.update(check(citation.proof))
            if citation.proof.name:
                self.uses.add(citation.proof.name)
        theirs = (citation.proof or self.proof).statement.substitute(values)
        self._require(*(v for key, v in values.items() if not isinstance(key, str)))
        self._require(*theirs.conditions)
        require(theirs.size in (None, ours.size), "what is cited is about another size")
        shown = [*ours.hypotheses, *map(self._cited, citation.support)]
        for needed in theirs.hypotheses:
            require(texts(needed) in map(texts, shown), f"{worded(needed)} has not been shown")
        return theirs.goal

    # Following the steps

    def finish(self, steps: tuple[Step, ...]) -> None:
        require(steps, "a case is left open")
        scope = self
        for step in steps[:-1]:
            scope = scope._take(step, all_of(step.conclusions))._with(step.conclusions, ())
        last = steps[-1]
        if not last.cases:
            scope._take(last, truth(self.proof.statement.goal[1], X, Y))
            return
        scope = scope._take(last, Or(*(all_of(case.facts) for case in last.cases)))
        if supposed := [c for case in last.cases for c in case.conditions]:
            # One case has c ≥ 0 and the other c ≤ -1, and they suppose nothing else.
            shapes = [(len(case.conditions), len(case.facts)) for case in last.cases]
            are_all = shapes == [(1, 0)] * 2 and sum(supposed) == -1 and supposed[0].is_integer
            require(are_all, "the cases leave some numbers out")
        for case in last.cases:
            scope._with(case.facts, case.conditions).finish(case.steps)

    def _take(self, step: Step, outcome: Any) -> "Scope":
        require(self.facts.issuperset(step.premises), "a premise has not been shown")
        require(hasattr(self, f"by_{step.rule}"), f"there is no rule {step.rule!r}")
        licence = getattr(self, f"by_{step.rule}")(*step.arguments)
        valid = And(licence.needs, Implies(licence.gives, outcome))
        is_valid = not sympy.satisfiable(And(all_of(step.premises), Not(valid)))
        require(is_valid, f"a step by {step.rule} does not follow from its premises")

        # A new name must be new to the scope, and to whatever it is named for.
        new = [*licence.points, *licence.numbers]
        self._with(tuple(x for x in step.arguments if isinstance(x, Fact)), ())
        require(len({*new} - self.points - self.numbers) == len(new), "a new name is in use")
        require(all(k == natural(k.name) for k in licence.numbers), "an exponent is no natural")
        points, numbers = self.points | {*licence.points}, self.numbers | {*licence.numbers}
        return replace(self, points=points, numbers=numbers)._with((), licence.conditions)

    def _with(self, facts: tuple[Fact, ...], conditions: Conditions) -> "Scope":
        named = [{fact.p, fact.q, *fact.term.symbols} for fact in facts]
        named += [condition.free_symbols for condition in conditions]
        require(set().union(*named) <= self.points | self.numbers, "something has not been named")
        return replace(self, facts=self.facts | {*facts}, conditions=self.conditions + conditions)


def _route(whole: Fact, z: int) -> Any:
    require(whole.term.op == "composition" and whole.term.tnorm is MINIMUM, "that is not max–min")
    Q, R = whole.term.parts
    return And(truth(Q, whole.p, z, whole.mirrored), truth(R, z, whole.q, whole.mirrored))


def _within(inclusion: Inclusion, p: int, q: int, mirrored: bool) -> Licence:
    smaller, larger = inclusion
    return Licence(truth(smaller, p, q, mirrored), truth(larger, p, q, mirrored))


@lru_cache(maxsize=500)
def check(proof: Proof) -> frozenset[str]:
    """What a proof rests on, with the theorems that it cites. A wrong one is `Rejected`."""
    statement = proof.statement
    require(proof.induction in (None, *statement.symbols), "the induction is on no natural here")
    start = frozenset([Fact(statement.goal[0], X, Y)])
    uses = {CUT_LEMMA, CHASE}
    numbers = frozenset(statement.symbols)
    Scope(proof, start, statement.conditions, frozenset([X, Y]), numbers, uses).finish(proof.steps)
    return frozenset(uses)
