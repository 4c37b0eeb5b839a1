"""Composition (chapter 01): (R ∘ S)(x, z) is the maximum over y of R(x, y) ∧ S(y, z)."""

import numpy as np

from .progress import with_progress
from .tnorms import MINIMUM, TNorm
from .types import Matrix

AT_A_TIME = 64  # How many middle objects y are tried between two looks at whether to go on.


def compose(r: Matrix, s: Matrix, T: TNorm = MINIMUM) -> Matrix:
    """R ∘ S, with the t-norm T for "and".

    >>> compose(np.array([[0.9, 0.3]]), np.array([[0.6], [1.0]]))
    array([[0.6]])
    """
    result = np.empty((len(r), s.shape[1]))
    for x, row in enumerate(with_progress(r, "Composition: row")):
        result[x] = compose_row(row, s, T)
    return result


def best_routes(first_links: Matrix, second_links: Matrix, T: TNorm) -> Matrix:
    """The definition, for one x: from R(x, y) and S(y, z) to (R ∘ S)(x, z) for every z."""
    routes = T.both(first_links[:, None], second_links)  # R(x, y) ∧ S(y, z), a row for each y
    return routes.max(axis=0)  # the maximum over y


def compose_row(row: Matrix, s: Matrix, T: TNorm) -> Matrix:
    """One row of R ∘ S: `best_routes`, leaving out the routes that cannot win.

    A route is no stronger than its first link. So try the strongest first links first, and stop
    when the rest are too weak to raise any entry.
    """
    best = np.zeros(s.shape[1])
    strongest_first = np.argsort(-row)
    for start in range(0, len(row), AT_A_TIME):
        middles = strongest_first[start : start + AT_A_TIME]
        if row[middles[0]] <= best.min():
            break
        best = np.maximum(best, best_routes(row[middles], s[middles], T))
    return best


def power(r: Matrix, k: int) -> Matrix:
    """Rᵏ (chapter 02). An even power is a square, which saves most of the compositions."""
    if k == 0:
        return np.eye(len(r))
    if k == 1:
        return r
    half = power(r, k // 2)
    square = compose(half, half)
    return square if k % 2 == 0 else compose(square, r)
