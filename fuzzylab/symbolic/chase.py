"""Decide one inclusion between crisp relations, by chasing a pair from its left side.

Suppose that some relations, on any universe, meet the hypotheses and have (x, y) in the left
side but not in the right. Keep only the points that the left side names. The right side gains
nothing by that, and a hypothesis with no composition on its larger side stays true. So if there
is any counterexample, there is one on the named points, and sympy can look for it.
"""

from itertools import combinations
from typing import NamedTuple

from .cases import Case, cases
from .claims import Inclusion
from .clauses import Budget, Clauses, Model


class Closed(NamedTuple):
    """A case with no counterexample: at once, or in each of the `subcases` where points meet."""

    case: Case
    subcases: tuple["Closed", ...] = ()


class Chase:
    """The search for a counterexample to `inclusion` with at most n objects, or any number."""

    def __init__(
        self,
        inclusion: Inclusion,
        hypotheses: list[Inclusion],
        names: list[str],
        n: int | None,
        budget: Budget,
    ) -> None:
        self.left, self.right = inclusion
        self.hypotheses, self.names, self.n, self.budget = hypotheses, names, n, budget
        # Named points can be taken to be different objects, unless a hypothesis may equate them.
        self.may_coincide = any("identity" in larger.ops for _, larger in hypotheses)
        self.settled: dict[Case, Closed | Model] = {}

    def run(self) -> list[Closed] | Model:
        """Every case closed, or a counterexample."""
        closed = {}
        for case in cases(self.left):
            outcome = self._settle(case)
            if isinstance(outcome, Model):
                return outcome
            closed[case] = outcome
        return list(closed.values())

    def _settle(self, case: Case) -> Closed | Model:
        self.budget.spend(50 + 5 * self.left.size)
        if case not in self.settled:
            self.settled[case] = self._examine(case)
        return self.settled[case]

    def _examine(self, case: Case) -> Closed | Model:
        clauses = Clauses(self.names, case.size, self.may_coincide, self.budget)
        for fact in case.facts:
            clauses.add(clauses.variables[fact])
        clauses.add(-clauses.entry(self.right, 0, case.y))
        clauses.assume(self.hypotheses)
        model = clauses.solve()
        if model is None:
            return Closed(case)
        if self.n is None or model.size <= self.n:
            return model
        # That model has too many objects. Among any n + 1 points, two must be the same.
        subcases = []
        for p, q in combinations(range(self.n + 1), 2):
            outcome = self._settle(case.cut_short(p, q))
            if isinstance(outcome, Model):
                outcome = self._settle(case.merged(p, q))
            if isinstance(outcome, Model):
                return outcome
            subcases.append(outcome)
        return Closed(case, tuple(subcases))

    def exhaust(self, size: int) -> Model | None:
        """Search all relations on `size` objects. Slow, but right for hypotheses of any form."""
        for y in range(min(size, 2)):  # Renumber the objects so that x is 0, and y is 0 or 1.
            clauses = Clauses(self.names, size, False, self.budget)
            clauses.add(clauses.entry(self.left, 0, y))
            clauses.add(-clauses.entry(self.right, 0, y))
            clauses.assume(self.hypotheses)
            if model := clauses.solve():
                return model
        return None
