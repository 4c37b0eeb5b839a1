"""The theorems of the course and the lemmas that they need, each stated once.

A proof may cite only what stands above it here, so none can go round in a circle.
"""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from .arithmetic import natural
from .checker import check
from .claims import Claim
from .clauses import Budget
from .proofs import Proof
from .properties import equivalence, reflexive, similarity, transitive
from .search import Search
from .statements import Question
from .terms import identity, named

Q, R = named("Q"), named("R")
j, k, m, n, s = map(natural, "jkmns")
closed = R.closure()
LAW, MONOTONE, REVERSED = "the law of exponents", "monotonicity", "walking backwards"
SHARP, REACH = "the sharp T7", "the reflexive T7"


class Part(NamedTuple):
    """One claim of a theorem. `keys` are the names by which bridges.py asks for its inclusions."""

    name: str
    claim: Claim
    given: list[Any] = []
    n: Any = None
    keys: tuple[str, ...] = ()


PARTS = [
    Part(LAW, R**j @ R**k == R ** (j + k), keys=("join", "divide")),
    Part(MONOTONE, Q**k <= R**k, [Q <= R], keys=("monotone",)),
    Part(REVERSED, Q**k <= (R**k).T, [Q <= R.T], keys=("reversed",)),
    Part("T1", R**j <= R**k, [reflexive(R), j <= k], keys=("grow",)),
    Part("T2", R**k <= R**j, [transitive(R), j >= 1, j <= k], keys=("shrink",)),
    Part("T3", R**k == R, [equivalence(R), k >= 1]),
    Part("T6", R <= closed),
    Part("T6", transitive(closed), keys=("transitive",)),
    Part("T6", closed <= Q, [R <= Q, transitive(Q)], keys=("least",)),
    Part("T7", closed == R.up_to(n), [], n, keys=("enough",)),
    Part(SHARP, closed <= identity | R.up_to(n - 1), [], n, keys=("sharp",)),
    Part(REACH, closed <= R**m, [reflexive(R), m >= n - 1], n, keys=("reach",)),
    Part("T8", closed == R**n, [similarity(R)], n),
    Part("T8", equivalence(R**n), [similarity(R)], n),
    Part("T9", closed == R**m, [similarity(R), m >= n], n),
    # Some k from 1 to n will do, and so there is a least. Every later power will do as well.
    Part("T10", closed == R**n, [similarity(R)], n),
    Part("T10", closed == R**m, [similarity(R), closed == R**k, k >= 1, m >= k]),
    # Squaring doubles the exponent, gets there, and stops exactly when it has got there.
    Part("T11", R ** (2**s) @ R ** (2**s) == R ** (2 ** (s + 1))),
    Part("T11", closed == R ** (2**s), [similarity(R), 2**s >= n - 1], n),
    Part("T11", R**k @ R**k == R**k, [similarity(R), R**k == closed, k >= 1]),
    Part("T11", R**k == closed, [similarity(R), R**k @ R**k == R**k, k >= 1]),
    Part("T12", transitive(Q & R), [transitive(Q), transitive(R)]),
]
_PLACES = {key: (at, i) for at, part in enumerate(PARTS) for i, key in enumerate(part.keys)}


def lemma(key: str, before: int = len(PARTS)) -> Proof | None:
    """The proof of one inclusion, if it stands before that place."""
    at, inclusion = _PLACES[key]
    return proofs(at)[inclusion] if at < before else None


def only_powers(key: str) -> Proof | None:
    """The law of exponents, and none of the theorems."""
    return lemma(key, before=1)


@cache
def proofs(at: int) -> list[Proof]:
    """A checked proof of each inclusion in one part."""
    part = PARTS[at]
    found = []
    for statement in Question(part.claim, part.given, part.n).statements():
        proof = Search(lambda key: lemma(key, at), Budget(10**7), 10**5).proof(statement)
        if proof is None:
            raise RuntimeError(f"A fault in fuzzylab: no proof was found of {part.name}.")
        found.append(replace(proof, name=part.name))
        check(found[-1])
    return found
