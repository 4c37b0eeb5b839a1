"""Possibilistic c-means (Krishnapuram and Keller; chapter D): rows need not add up to 1."""

import warnings
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..relations.inputs import as_table
from ..relations.types import Matrix, Seed
from . import runs
from .cmeans import CMeans, plain_run, pulls
from .method import Iteration, Method, alternate
from .partition import Partition
from .points import Units, squared_distances

LEAST_ETA = 1e-20  # For a cluster whose objects all lie on its centre.


@dataclass(frozen=True, eq=False, kw_only=True)
class Zones(Iteration):
    """Centres, each with the squared distance η at which membership falls to a half."""

    eta: Matrix

    def in_original(self, units: Units) -> Self:
        return replace(super().in_original(units), eta=self.eta * units.scale * units.scale)


def typicalities(d2: Matrix, eta: Matrix, m: float) -> Matrix:
    """uᵢⱼ = 1 / (1 + (d²ᵢⱼ / ηⱼ)^(1/(m-1))). No other cluster has a say in it.

    >>> typicalities(np.array([[0.0, 4.0], [1.0, 12.0]]), np.array([1.0, 4.0]), m=2)
    array([[1.  , 0.5 ],
           [0.5 , 0.25]])
    """
    with np.errstate(over="ignore"):  # Infinitely far is rightly 0.
        remoteness = (d2 / eta) ** (1 / (m - 1))
    return 1 / (1 + remoteness)


@dataclass(frozen=True)
class Possibilistic(Method[Zones]):
    """J = Σ uᵐ d² + Σⱼ ηⱼ Σᵢ (1 - uᵢⱼ)ᵐ. Distances and centres are those of `plain` c-means."""

    plain: CMeans
    m: float

    why_not_shares = (
        "possibilistic memberships do not. Score the result of fl.cmeans that they start from"
    )
    why_not_lines = "it would reward possibilistic clusters for leaving objects out"

    def distances(self, x: Matrix, state: Zones) -> Matrix:
        return self.plain.distances(x, state)

    def memberships(self, d2: Matrix, state: Zones) -> Matrix:
        return typicalities(d2, state.eta, self.m)

    def update(self, x: Matrix, u: Matrix, state: Zones) -> Zones:
        return Zones(self.plain.update(x, u, state).centers, eta=state.eta)

    def objective(self, u: Matrix, d2: Matrix, state: Zones) -> float:
        for_leaving_out = (state.eta * (1 - u) ** self.m).sum()
        return super().objective(u, d2, state) + float(for_leaving_out)

    def at_rest(self, history: list[Zones], following: Zones, n: int) -> bool:
        return self.plain.at_rest([history[-1]], following, n)


def possibilistic(
    X: ArrayLike,
    count: int,
    m: float = 2,
    *,
    seed: Seed = 0,
    starts: int = 10,
    max_iter: int = 1000,
    tol: float = 1e-6,
) -> Partition:
    """Possibilistic c-means: a membership says how typical an object is of that one cluster.

    It starts from c-means, which also fixes each cluster's ηⱼ = Σᵢ uᵢⱼᵐ d²ᵢⱼ / Σᵢ uᵢⱼᵐ. Nothing
    keeps the centres apart, so it warns if two clusters come to coincide.

    Parameters
    ----------
    X : DataFrame or matrix
        A row for each object, and a column for each feature. It is not scaled first.
    count : int
        The number of clusters, c.
    m : float
        The exponent, above 1.
    seed, starts
        For the c-means that it starts from.
    max_iter, tol
        As for `cmeans`.

    Returns
    -------
    Partition
        With the `eta` of its clusters. Its rows of memberships need not add up to 1.

    Examples
    --------
    >>> P = possibilistic([0, 1, 2, 10, 11, 12], 2)
    >>> P.predict([1, 6]).round(2).tolist()
    [[1.0, 0.01], [0.03, 0.03]]
    """
    table = as_table(X)
    plan = runs.as_plan(count, m, seed, starts, max_iter, tol)
    plain = CMeans(plan.m, plan.tol)
    units = Units(table.values)
    x = units.standard(table.values)
    runs.check_enough_rows(x, count)

    start = plain_run(plain, x, plan).history[-1]
    d2 = plain.distances(x, start)
    u = plain.memberships(d2, start)
    pull = pulls(u, plan.m)
    eta = (pull * d2).sum(axis=0) / pull.sum(axis=0)

    method = Possibilistic(plain, plain.m)
    first = Zones(start.centers, eta=np.maximum(eta, LEAST_ETA))
    run = runs.renumbered(method, x, alternate(method, x, first, plan.max_iter))
    result = Partition(method, table, units, run.history)
    _warn_if_coincident(run.history[-1])
    runs.warn_if_moving(run, plain.tol)
    return result


def _warn_if_coincident(state: Zones) -> None:
    """Two clusters are as good as one if their centres are within half the radius √η of both."""
    apart = squared_distances(state.centers, state.centers)
    smaller_eta = np.minimum.outer(state.eta, state.eta)
    twins = np.argwhere(np.triu(apart < smaller_eta / 4, k=1))
    if len(twins):
        a, b = twins[0]
        warnings.warn(
            f"Clusters {a} and {b} nearly coincide, so the border between their classes means "
            "little. Try fewer clusters, or c-means with a noise distance.",
            stacklevel=3,
        )
