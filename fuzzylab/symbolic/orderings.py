"""T4 and T5, which speak of cuts themselves and so cannot be chased.

Each claim here compares a few numbers, and depends only on how they are ordered. Every ordering of
m numbers, with or without ties, occurs among the numbers 0 … m - 1. So trying those is a proof.
"""

from collections.abc import Callable
from inspect import signature
from itertools import product
from typing import Any

from .checker import require


def _reflexive(xx: int, one: int) -> bool:
    """R(x, x) = 1 exactly when (x, x) is in every cut"""
    return xx > one or (xx == one) == all(xx >= level for level in range(one + 1))


def _symmetric(xy: int, yx: int) -> bool:
    """R(x, y) = R(y, x) exactly when every cut has both pairs or neither"""
    return (xy == yx) == all((xy >= level) == (yx >= level) for level in range(2))


def _transitive(xy: int, yz: int, xz: int) -> bool:
    """R(x, z) ≥ R(x, y) ∧ R(y, z) exactly when every cut with (x, y) and (y, z) has (x, z)"""
    in_every_cut = all(xz >= level for level in range(3) if xy >= level and yz >= level)
    return (xz >= min(xy, yz)) == in_every_cut


def _nested(xc: int, cy: int, xy: int, low: int, high: int) -> bool:
    """if x and y are in the class of c at μ, and λ < μ, then R(x, y) ≥ λ by transitivity"""
    is_supposed = xc >= high and cy >= high and low < high and xy >= min(xc, cy)
    return not is_supposed or xy >= low


# A level between two entries cuts as the higher entry does, so those levels are enough.
CLAIMS: dict[str, list[Any]] = {
    "T4": [_reflexive, _symmetric, _transitive],
    "T5": [_nested],
}


def by_orderings(claim: Callable[..., bool]) -> str:
    """Check a claim in every ordering of its numbers, and say so."""
    m = len(signature(claim).parameters)
    for numbers in product(range(m), repeat=m):
        require(claim(*numbers), f"it fails when the numbers are ordered as {numbers}")
    return f"In every ordering of {m} numbers: {claim.__doc__}."
