"""Statements about symbolic relations: inclusions, equalities and the three properties."""

from collections.abc import Mapping
from typing import Any

from .terms import Term, as_term, identity

Inclusion = tuple[Term, Term]


class Claim:
    """One or more statements, all asserted. Made by ``<=``, ``>=`` and ``==``; joined by ``&``."""

    def __init__(self, statements: list[tuple[Term, str, Term]]) -> None:
        self.statements = statements

    @property
    def inclusions(self) -> list[Inclusion]:
        """The claim as pairs (smaller, larger). An equality is two of them."""
        pairs = []
        for left, sign, right in self.statements:
            pairs += [(left, right)] if sign == "⊆" else [(left, right), (right, left)]
        return pairs

    def __and__(self, other: Any) -> "Claim":
        return Claim(self.statements + as_claim(other).statements)

    def __bool__(self) -> bool:
        raise ValueError(
            f"The claim {self} is not true or false until it is decided: pass it to prove. "
            "Join claims with &, and write a <= b <= c as prove_chain([a, b, c])."
        )

    def evaluate(self, values: Mapping[str, Any] | None = None, /, **named: Any) -> bool:
        """Does the claim hold for these particular relations?

        >>> from fuzzylab.symbolic import relations
        >>> symmetric(relations("R")).evaluate(R=[[1, 0.8], [0.3, 1]])
        False
        """
        return all(
            a.evaluate(values, **named) <= b.evaluate(values, **named) for a, b in self.inclusions
        )

    def __repr__(self) -> str:
        return " and ".join(f"{left} {sign} {right}" for left, sign, right in self.statements)

    def _repr_latex_(self) -> str:
        signs = {"⊆": r"\subseteq", "=": "="}
        parts = (f"{a.latex} {signs[sign]} {b.latex}" for a, sign, b in self.statements)
        return "$" + r" \quad\text{and}\quad ".join(parts) + "$"


def as_claim(value: Any) -> Claim:
    """The argument, provided that it is a claim."""
    if not isinstance(value, Claim):
        raise ValueError(
            f"Expected a claim about symbolic relations, such as R @ R <= R, but got {value!r}."
        )
    return value


def reflexive(R: Term) -> Claim:
    """The claim that R is reflexive.

    >>> reflexive(identity)
    I ⊆ I
    """
    return identity <= R


def symmetric(R: Term) -> Claim:
    """The claim that R is symmetric. Transposing both sides gives the opposite inclusion.

    >>> symmetric(identity)
    Iᵀ ⊆ I
    """
    return as_term(R).T <= R


def transitive(R: Term) -> Claim:
    """The claim that R is transitive.

    >>> transitive(identity)
    I ∘ I ⊆ I
    """
    return as_term(R) @ R <= R


def similarity(R: Term) -> Claim:
    """The claim that R is reflexive and symmetric.

    >>> similarity(identity)
    I ⊆ I and Iᵀ ⊆ I
    """
    return reflexive(R) & symmetric(R)


def equivalence(R: Term) -> Claim:
    """The claim that R is reflexive, symmetric and transitive.

    >>> equivalence(identity)
    I ⊆ I and Iᵀ ⊆ I and I ∘ I ⊆ I
    """
    return similarity(R) & transitive(R)
