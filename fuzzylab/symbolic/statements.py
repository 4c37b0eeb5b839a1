"""What a user asks the prover, checked, and turned into one statement for each inclusion."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import sympy

from ..relations.arguments import as_whole
from ..relations.tnorms import MINIMUM
from .arithmetic import as_comparison, as_conditions, as_integer, follows, impossible, written
from .claims import Claim, as_claim
from .expressions import Undecided
from .proofs import Inclusion, Statement
from .pursuit import parts_of
from .terms import Term, as_term

Given: TypeAlias = Claim | sympy.Basic | Iterable[Claim | sympy.Basic]
LARGEST_N = 30
# What the checker has rules for. Anything else is refused, whether it has been heard of or not.
KNOWN_OPERATIONS = {
    "name",
    "identity",
    "empty",
    "union",
    "intersection",
    "transpose",
    "complement",
    "composition",
    "power",
    "closure",
    "up_to",
}
KNOWN_TNORMS = {MINIMUM}


class Question:
    """A `claim`, with the claims that are `given`, `conditions` on naturals, and the size `n`."""

    def __init__(self, claim: Claim, given: Given = (), n: Any = None) -> None:
        self.claim = as_claim(claim)
        items: list[Any] = list(given) if isinstance(given, Iterable) else [given]
        if any(isinstance(x, bool) for x in items):
            raise ValueError(
                "Expected a claim or a condition, but got True or False. "
                "For k == 2 write sympy.Eq(k, 2), and for k != 0 write k >= 1."
            )
        self.given = [as_claim(x) for x in items if not isinstance(x, sympy.Basic)]
        numeric = [x for x in items if isinstance(x, sympy.Basic)]
        self.stated = tuple(c for relation in numeric for c in as_conditions(relation))
        self.conditions = self.stated
        self.n = n
        if isinstance(n, sympy.Expr) and not n.is_number:
            self.n = as_integer(n, "n")
            self.conditions += (self.n - 1,)
        elif n is not None and as_whole(n, "n", 1) > LARGEST_N:
            raise Undecided(f"n = {n} is too large: the limit is {LARGEST_N}. Try a symbol for n.")
        if impossible(self.conditions):
            raise ValueError("No numbers meet those conditions, so there is nothing to prove.")

    def statements(self) -> list[Statement]:
        hypotheses = tuple(self._checked(x) for claim in self.given for x in claim.inclusions)
        size = None if self.n is None else sympy.sympify(self.n)
        goals = map(self._checked, self.claim.inclusions)
        return [Statement(goal, hypotheses, self.conditions, size) for goal in goals]

    def _checked(self, inclusion: Any) -> Inclusion:
        smaller, larger = map(as_term, inclusion)
        for term in (smaller, larger):
            self._check_term(term)
        return smaller, larger

    def _check_term(self, term: Term) -> None:
        if unknown := term.ops - KNOWN_OPERATIONS:
            raise Undecided(f"{term} has a {min(unknown)}, which may not commute with cuts.")
        if not term.tnorms <= KNOWN_TNORMS:
            raise Undecided(f"{term} has a t-norm other than min, and only min commutes with cuts.")
        for part in parts_of(term):
            if part.exponent is not None and not follows(part.exponent, self.conditions):
                raise ValueError(
                    f"The exponent of {part} could be negative. Add a condition to those given, "
                    f"such as {part.exponent} >= 0."
                )

    @property
    def scope(self) -> str:
        if self.n is None:
            return "every universe"
        if isinstance(self.n, sympy.Expr) and not self.n.is_number:
            return f"every number of objects {written(self.n)}"
        return f"all {self.n} × {self.n} relations"

    def __str__(self) -> str:
        supposed = [*map(str, self.given), *map(as_comparison, self.stated)]
        return f"if {' and '.join(supposed)}, then {self.claim}" if supposed else str(self.claim)
