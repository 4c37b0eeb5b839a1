"""Inclusions that may carry a pair from the powers and closures it is in to those that we want.

Each is a case of a definition, of an earlier theorem, or of the inductive hypothesis. A poor choice
here can only make a search fail, since the checker looks at whatever is found.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

import sympy

from .arithmetic import Conditions, equal, follows, natural
from .clauses import Budget
from .knowledge import Rule
from .proofs import Citation, Inclusion, Proof, Statement, texts
from .terms import Term

J, K, M, N = map(natural, "jkmn")  # As theorems.py names them.
ZERO, ONE = sympy.Integer(0), sympy.Integer(1)


class Schema(NamedTuple):
    """A statement to use for other values of `k`. With no `proof`, it is our own, by induction."""

    statement: Statement
    k: sympy.Symbol
    proof: Proof | None = None


@dataclass
class Bridges:
    """`lemma` gives an earlier theorem if it may be used, and `show` tries to prove a hypothesis.

    `doubts` collects conditions that would allow more, and are worth splitting into cases.
    """

    statement: Statement
    conditions: Conditions
    budget: Budget
    lemma: Callable[[str], Proof | None]
    show: Callable[[Inclusion], Citation | None]
    doubts: list[sympy.Expr] = field(default_factory=list)

    def holds(self, *numbers: sympy.Expr) -> bool:
        self.budget.spend(15 * len(numbers))
        return all(follows(number, self.conditions) for number in numbers)

    def ask(self, number: sympy.Expr) -> bool:
        if not self.holds(number) and not self.holds(-number - 1):
            self.doubts.append(number)
        return self.holds(number)

    def cite(
        self, proof: Proof | None, values: dict[Any, Any], opens: bool = False
    ) -> Iterator[Rule]:
        """A case of a proof's statement, or of our own, provided that all it needs can be shown."""
        numbers = {key: value for key, value in values.items() if not isinstance(key, str)}
        general = proof.statement if proof else self.statement
        asks = (*numbers.values(), *(c.xreplace(numbers) for c in general.conditions))
        if not self.holds(*asks):
            return
        case = general.substitute(values)
        self.budget.spend(100 + 10 * sum(term.size for term in case.terms))
        ours = {*map(texts, self.statement.hypotheses)}
        support = []
        for needed in case.hypotheses:
            if texts(needed) in ours:
                continue
            if not (shown := self.show(needed)):
                return
            support.append(shown)
        if case.size in (None, self.statement.size):
            citation = Citation(proof, tuple(values.items()), tuple(support))
            yield Rule(*case.goal, "citation", (citation,), asks, opens)

    def by(self, name: str, values: dict[Any, Any], opens: bool = False) -> Iterator[Rule]:
        if proof := self.lemma(name):
            yield from self.cite(proof, values, opens)

    def defined(
        self, pair: Inclusion, R: Term, e: Any, f: Any, *asks: Any, opens: bool = False
    ) -> Rule:
        self.budget.spend(50 + 10 * pair[0].size)
        return Rule(*pair, "definition", (pair, R, e, f), (e, f, *asks), opens)

    def rules(self, have: list[Term], fresh: list[Term], wanted: list[Term]) -> Iterator[Rule]:
        """We `have` pairs in some terms, of which the `fresh` ones may be divided."""
        powers = [term.as_power for term in have + wanted if term.as_power]
        unions = [term for term in have + wanted if term.op in ("closure", "up_to")]
        bases = {R.text: R for R in [*(R for R, _ in powers), *(x.parts[0] for x in unions)]}
        wanted_bases = [S for S in bases.values() if _exponents(wanted, S)]
        for R in bases.values():
            got, sought = _exponents(have, R), _exponents(wanted, R)
            yield from self._dividing(R, _exponents(fresh, R), sought)
            yield from self._towards(R, got, sought, wanted)
            for S, e in product(wanted_bases, got):
                if S is not R:
                    yield from self.by("monotone", {"Q": R, "R": S, K: e}, opens=True)
            for S, e in product(wanted_bases, got):
                yield from self.by("reversed", {"Q": R, "R": S, K: e}, opens=True)
        for term in have:
            if term.op == "closure":
                yield from self._from_closure(term.parts[0], wanted)

    def _dividing(self, R: Term, fresh: list[Any], sought: list[Any]) -> Iterator[Rule]:
        for e in (e for e in fresh if not e.is_number):
            if (c := self._constant(e)) is not None:
                yield self.defined((R**e, R**c), R, e, c, e - c, c - e, opens=True)
                continue
            if self.ask(e - 1):
                yield self.defined((R**e, R ** (e - 1) @ R), R, e - 1, e, opens=True)
            for first in dict.fromkeys([ONE, *sought, *(e - f for f in sought)]):
                if first != 0 and e - first not in (0, 1):
                    yield from self.by("divide", {"R": R, J: first, K: e - first}, opens=True)

    def _constant(self, e: sympy.Expr) -> sympy.Expr | None:
        """The value of an exponent, if the conditions leave it only one."""
        least = 0
        while least < 20 and self.holds(e - least - 1):
            least += 1
        if not self.holds(least - e) and self.holds(least + 4 - e):
            self.ask(least - e)
        return sympy.Integer(least) if self.holds(least - e) else None

    def _towards(
        self, R: Term, got: list[Any], sought: list[Any], wanted: list[Term]
    ) -> Iterator[Rule]:
        """From the powers of R that we have, alone or end to end, to those that we want."""
        for f in (f for f in sought if not f.is_number):
            if (c := self._constant(f)) is not None:
                yield self.defined((R**c, R**f), R, c, f, f - c, c - f)
        unions = [x for x in wanted if x.op in ("closure", "up_to") and x.parts[0].text == R.text]
        if any(union.op == "closure" for union in unions):
            yield from self.by("transitive", {"R": R})
        if self.lemma("transitive"):
            for e in got:
                if not e.is_number or self.statement.size is not None:
                    into_closure = self.defined((R**e, R.closure()), R, e, e, e - 1)
                    if self.ask(e - 1):
                        yield into_closure

        def onward(e: sympy.Expr, doubting: bool) -> Iterator[Rule]:
            test = self.ask if doubting else self.holds
            for f in dict.fromkeys([*sought, ONE]):
                if e.is_number and f.is_number or e == f:
                    continue
                if equal(e, f, self.conditions):
                    yield self.defined((R**e, R**f), R, e, f, e - f, f - e)
                elif doubting or f in sought:
                    yield from self.by("grow", {"R": R, J: e, K: f})
                    yield from self.by("shrink", {"R": R, J: f, K: e})
            for union in unions:
                f = e if union.op == "closure" else union.exponent
                if test(e - 1) and test(f - e):
                    yield self.defined((R**e, union), R, e, f, e - 1, f - e)

        parts = list(dict.fromkeys([*got, ONE]))
        for e in [*parts, ZERO]:
            yield from onward(e, doubting=not e.is_number)
        for e, f in product(parts, parts):
            further = list(onward(e + f, doubting=False))
            thirds = [g for g in parts if e + f + g in sought]
            if (further or thirds or e + f in sought) and not (e + f).is_number or further:
                yield from [*self._joining(R, e, f), *further]
                for g in thirds:
                    yield from self._joining(R, e + f, g)

    def _joining(self, R: Term, e: sympy.Expr, f: sympy.Expr) -> Iterator[Rule]:
        if f == 1:
            yield self.defined((R**e @ R, R ** (e + 1)), R, e, e + 1)
        else:
            yield from self.by("join", {"R": R, J: e, K: f})

    def _from_closure(self, R: Term, wanted: list[Term]) -> Iterator[Rule]:
        for Q in wanted:
            if Q.op not in ("transpose", "composition", "identity") or Q is wanted[0]:
                for target in (Q, Q.T) if Q.op in ("closure", "name") else (Q,):
                    if target.text != R.closure().text:
                        yield from self.by("least", {"R": R, "Q": target})
        if self.statement.size is not None:
            for e in _exponents(wanted, R):
                yield from self.by("reach", {"R": R, M: e, N: self.statement.size})
            yield from self.by("transitive", {"R": R})
            yield from self.by("enough", {"R": R, N: self.statement.size}, opens=True)

    def last_resorts(self, have: list[Term]) -> Iterator[Rule]:
        for term in have:
            if term.op == "closure" and self.statement.size is not None:
                yield from self.by(
                    "sharp", {"R": term.parts[0], N: self.statement.size}, opens=True
                )

    def cases_of(self, schema: Schema, have: list[Term]) -> Iterator[Rule]:
        """The schema for k - 1, and for the exponents that we have, alone or end to end."""
        k = schema.k
        got = list(dict.fromkeys(x.as_power[1] for x in have if x.as_power))
        if schema.proof:
            for e in got:
                yield from self.cite(schema.proof, {k: e}, opens=True)
            return
        earlier = [c.xreplace({k: k - 1}) for c in (*schema.statement.conditions, k)]
        if all(self.ask(condition) for condition in earlier):
            yield from self.cite(None, {k: k - 1}, opens=True)
        for e in dict.fromkeys(a + b for a, b in product(got, got)):
            if schema.statement.size is not None and self.holds(k - e - 1):
                for rule in self.cite(None, {k: e}):
                    yield rule._replace(asks=(*rule.asks, k - e - 1))


def _exponents(terms: list[Term], R: Term) -> list[Any]:
    powers = [term.as_power for term in terms if term.as_power]
    return list(dict.fromkeys(e for base, e in powers if base.text == R.text))
