"""`theorem`: one of T1 to T12 in words, with the checked proof of each of its parts."""

from dataclasses import dataclass

from .narration import listed
from .orderings import CLAIMS, by_orderings
from .results import Answer, Result, in_order, proved, this_uses
from .statements import Question
from .theorems import LAW, MONOTONE, PARTS, REACH, REVERSED, SHARP, proofs

ORDERINGS = "a check of every ordering"
WORDS = {
    "T1": "The powers of a reflexive relation grow.",
    "T2": "The powers of a transitive relation shrink.",
    "T3": "The powers of an equivalence are all equal.",
    "T4": "A relation is an equivalence exactly when every cut is a crisp equivalence.",
    "T5": "Every class of an equivalence at μ lies inside a class at any lower level λ.",
    "T6": "The union of the powers of R contains R, is transitive, and is the least such relation.",
    "T7": "On n objects, the first n powers are enough.",
    "T8": "The closure of a similarity on n objects is Rⁿ, and is an equivalence.",
    "T9": "The closure of a similarity on n objects is every power from the n-th on.",
    "T10": "A least power of a similarity, at most Rⁿ, is its closure. So is each later one.",
    "T11": "s squarings close a similarity if 2ˢ ≥ n − 1. "
    "One more is idle exactly when it is closed.",
    "T12": "The intersection of transitive relations is transitive.",
    LAW: "Paths end to end add their lengths.",
    MONOTONE: "A larger relation has larger powers.",
    REVERSED: "A path that is walked backwards is a path in the transpose.",
    SHARP: "Between different objects, n − 1 links are enough.",
    REACH: "The closure of a reflexive relation lies in every power from the (n − 1)-th on.",
}


@dataclass(eq=False, repr=False)
class Theorem(Answer):
    """A `statement` in words, the result for each of its `parts`, and what they all rest on."""

    statement: str
    argument: list[str]
    parts: list[Result]
    uses: list[str]

    def _lines(self) -> list[str]:
        return [*self.argument, this_uses(self.uses)]


def theorem(name: str) -> Theorem:
    """Prove a theorem of the course, from the rules of the checker and what comes before it.

    Parameters
    ----------
    name : str
        "T1" to "T12", or a lemma that some result `uses`.

    Returns
    -------
    Theorem
        With its `statement`, its `argument`, a result for each of its `parts`, and what it `uses`.

    Examples
    --------
    >>> theorem("T7").uses
    ['the cut lemma', 'the chase', 'induction', 'the pigeonhole principle', 'the law of exponents']
    """
    if not isinstance(name, str) or name not in WORDS:
        raise ValueError(f"There is no theorem {name!r} here. There are {listed(WORDS)}.")
    argument = [by_orderings(claim) for claim in CLAIMS.get(name, [])]
    uses = {ORDERINGS} if argument else set()
    parts = []
    for at, part in enumerate(PARTS):
        if part.name == name:
            result = proved(Question(part.claim, part.given, part.n), proofs(at), [])
            argument += [result.statement, *(f"  {line}" for line in result.argument)]
            uses |= {*result.uses} - {name}
            parts.append(result)
    return Theorem(f"{name[0].upper()}{name[1:]}. {WORDS[name]}", argument, parts, in_order(uses))
