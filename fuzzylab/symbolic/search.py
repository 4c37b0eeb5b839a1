"""Look for a proof: by a plain chase, by induction, or by way of a lemma about every power."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import sympy

from .arithmetic import natural
from .bridges import Schema
from .clauses import Budget
from .expressions import Undecided
from .proofs import Citation, Inclusion, Proof, Statement, texts
from .pursuit import Pursuit
from .terms import Term

NESTING = 2  # How deep the hypothesis of one lemma may need another.


class Attempt(NamedTuple):
    """What came of one chase. It `wanted_to_digress` if a lemma asked for what is not given."""

    proof: Proof | None
    wanted_to_digress: bool


class Search:
    """Proofs under one set of hypotheses. `lemma` gives an earlier theorem, if it may be used.

    One try may take `steps`. Without `induction`, only a plain chase is tried.
    """

    def __init__(
        self,
        lemma: Callable[[str], Proof | None],
        budget: Budget,
        steps: int,
        induction: bool = True,
    ) -> None:
        self.lemma, self.budget, self.steps, self.induction = lemma, budget, steps, induction
        self._shown: dict[tuple[str, str], Citation | None] = {}
        self._nesting = 0

    def proof(self, statement: Statement, depths: tuple[int, ...] = (1, 2)) -> Proof | None:
        for depth in depths:
            for proof in self._tries(statement, depth):
                if proof:
                    return proof
        return None

    def _tries(self, statement: Statement, depth: int) -> Iterator[Proof | None]:
        direct = self._try(statement, depth, may_digress=False)
        yield direct.proof
        if direct.wanted_to_digress:
            yield self._try(statement, depth).proof
        if not self.induction:
            return
        yield from self._by_induction(statement, depth)
        left, right = statement.goal
        k = next(k for k in map(natural, "kjilmabc") if k not in statement.symbols)
        # A path with its cycle cut out may have no links left, so take in k = 0 where it can hold.
        from_one = () if statement.size is not None and "identity" in right.ops else (k - 1,)
        for smaller in with_a_power(left, k):
            goal, conditions = (smaller, right), (*statement.conditions, *from_one)
            for_every_power = replace(statement, goal=goal, conditions=conditions)
            for lemma in filter(None, self._by_induction(for_every_power, depth, k)):
                yield self._try(statement, depth, Schema(for_every_power, k, lemma)).proof

    def _by_induction(
        self, statement: Statement, depth: int, only: sympy.Symbol | None = None
    ) -> Iterator[Proof | None]:
        left, right = statement.goal
        fixed = set() if statement.size is None else statement.size.free_symbols
        numbers = sorted((left.symbols | right.symbols) - fixed, key=str, reverse=True)
        for k in [only] if only else numbers:
            schema = Schema(statement, k)
            yield self._try(statement, depth, schema).proof
            if statement.size is not None and left.as_power:
                for skip in (1, 0):
                    yield self._try(statement, depth, schema, skip).proof

    def _try(
        self,
        statement: Statement,
        depth: int,
        schema: Schema | None = None,
        skip: int | None = None,
        may_digress: bool = True,
    ) -> Attempt:
        """One chase. To digress is to prove what a lemma asks for, when it is not given."""
        asked_for = []

        def show(inclusion: Inclusion) -> Citation | None:
            asked_for.append(inclusion)
            return self._show(replace(statement, goal=inclusion)) if may_digress else None

        budget = Budget(self.steps, within=self.budget)
        steps = None
        with suppress(Undecided):
            steps = Pursuit(statement, budget, self.lemma, show, depth, schema, skip).run()
        induction = schema.k if schema and schema.proof is None else None
        proof = Proof(statement, steps, induction) if steps else None
        return Attempt(proof, wanted_to_digress=bool(asked_for))

    def _show(self, statement: Statement) -> Citation | None:
        """A proof of what a lemma asks for. It is sought once, and never within its own search."""
        key = texts(statement.goal)
        if key not in self._shown and self._nesting < NESTING:
            self._shown[key] = None
            self._nesting += 1
            try:
                proof = self._try(statement, 1).proof
            finally:
                self._nesting -= 1
            self._shown[key] = Citation(proof) if proof else None
            if not proof and self._nesting:  # It may yet be shown where there is more room.
                del self._shown[key]
        return self._shown.get(key)


def with_a_power(term: Term, k: sympy.Expr, *others: str) -> Iterator[Term]:
    """The term with the k-th power in place of one closure, or of some `others`, in each way."""
    if term.op in ("closure", *others):
        yield term.parts[0] ** k
    elif term.op in ("union", "intersection", "transpose", "composition") and not term.as_power:
        for j, part in enumerate(term.parts):
            for changed in with_a_power(part, k, *others):
                yield term._applied_to([*term.parts[:j], changed, *term.parts[j + 1 :]])
