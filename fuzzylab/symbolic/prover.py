"""`prove`: find a proof or a counterexample, or refuse and say why.

Neither search is trusted. A proof goes through checker.py, and a counterexample is worked out with
the operators of `Relation`.
"""

from collections.abc import Iterable
from itertools import pairwise

import sympy

from .claims import Claim
from .clauses import Budget
from .expressions import Undecided
from .proofs import Proof, Statement, worded
from .refuter import Refuter
from .results import ChainResult, Result, proved, refuted
from .search import Search
from .statements import Given, Question
from .terms import Term, as_term
from .theorems import lemma, only_powers

STEPS = 2_500_000  # A second or two of work.


def prove(claim: Claim, given: Given = (), n: int | sympy.Expr | None = None) -> Result:
    """Decide whether a claim follows from some hypotheses.

    It raises `Undecided` for what is beyond the method, or too large.

    Parameters
    ----------
    claim : Claim
        Such as ``R @ R <= R``.
    given : Claim or list
        The hypotheses, and conditions on naturals such as ``k >= 1``.
    n : int or natural, optional
        The number of objects. By default, every universe is meant, even an infinite one.

    Returns
    -------
    Result
        True or false in an ``if``, with its `argument`. A true one lists what it `uses`. A false
        one has a `counterexample`, and the `numbers` at which it fails.

    Examples
    --------
    >>> from fuzzylab.symbolic import naturals, relations, transitive
    >>> R = relations("R")
    >>> prove(R**3 <= R, given=[transitive(R)])
    Proved for every universe: if R ∘ R ⊆ R, then R³ ⊆ R.
    Suppose R³(x, y).
    R³(x, y), so R(x, z₁), R(z₁, z₂) and R(z₂, y) for some z₁, z₂.
    R(x, z₁) and R(z₁, z₂), so R(x, z₂) by transitivity.
    R(x, z₂) and R(z₂, y), so R(x, y) by transitivity.
    This uses the cut lemma and the chase.
    >>> k = naturals("k")
    >>> prove(R ** (k + 1) <= R**k, given=[transitive(R)]).numbers
    {'k': 0}
    """
    question = Question(claim, given, n)
    statements = question.statements()
    chase = Search(only_powers, Budget(STEPS), STEPS // 25, induction=False)
    proofs = {statement: chase.proof(statement, depths=(1,)) for statement in statements}
    refuters = [Refuter(statement) for statement in statements if not proofs[statement]]

    # Most false claims fail at once. So look briefly, then for a proof, and then look at length.
    for refuter in refuters:
        refuter.search(STEPS // 40, most_objects=3)
        if refuter.found:
            return refuted(question, refuter.found)
    for refuter in refuters:
        steps = STEPS // 10 if refuter.is_true else STEPS
        proofs[refuter.statement] = _proof(refuter.statement, steps)
    refuters = [refuter for refuter in refuters if not proofs[refuter.statement]]
    for refuter in refuters:
        refuter.search(STEPS, most_objects=5)
        if refuter.found:
            return refuted(question, refuter.found)

    for refuter in refuters:
        if not refuter.is_true:
            goal = worded(refuter.statement.goal)
            raise Undecided(
                f"The search reached its limit with neither a proof of {goal} nor a "
                "counterexample. Try small numbers for n and the exponents, or split it with "
                "prove_chain."
            )
    searched = [refuter.statement.goal for refuter in refuters]
    return proved(question, [proof for proof in proofs.values() if proof], searched)


def _proof(statement: Statement, steps: int) -> Proof | None:
    """From first principles if that is easy, and otherwise with the theorems of the course."""
    for lemmas, depths, share in [
        (only_powers, (1,), 4),
        (lemma, (1, 2, 3), 1),
        (only_powers, (2,), 4),
    ]:
        if proof := Search(lemmas, Budget(steps // share), steps // 10).proof(statement, depths):
            return proof
    return None


def prove_chain(
    terms: Iterable[Term], given: Given = (), n: int | sympy.Expr | None = None
) -> ChainResult:
    """Decide each link of a chain a ⊆ b ⊆ c ⊆ …, to find the step at which an argument fails.

    Parameters
    ----------
    terms : list of Terms
        From the smallest up.
    given : Claim or list
        The hypotheses, and conditions on naturals.
    n : int or natural, optional
        The number of objects. By default, every universe is meant.

    Returns
    -------
    ChainResult
        True or false in an ``if``, with a result for each of its `links`.

    Examples
    --------
    >>> from fuzzylab.symbolic import relations
    >>> Q, R = relations("Q R")
    >>> prove_chain([Q & R, Q, Q | R, R]).broken.claim
    Q ∪ R ⊆ R
    """
    steps = [as_term(term) for term in terms] if isinstance(terms, Iterable) else []
    if len(steps) < 2:
        raise ValueError("A chain is a list of two or more terms, from the smallest up.")
    given = list(given) if isinstance(given, Iterable) else given
    return ChainResult([prove(smaller <= larger, given, n) for smaller, larger in pairwise(steps)])
