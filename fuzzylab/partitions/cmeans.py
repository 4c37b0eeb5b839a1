"""Fuzzy c-means (chapter 11): make J = Σ uᵐ d² small, by two easy halves taken in turn."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..relations.arguments import one_of
from ..relations.inputs import as_table
from ..relations.types import Matrix, Seed
from . import large, runs
from .method import Iteration, Method, Run, alternate
from .noise import NoiseClustering, as_noise
from .partition import Partition
from .points import Units, as_centers, crisp, spread_by, spread_out, squared_distances


def memberships(d2: Matrix, m: float) -> Matrix:
    """uᵢⱼ = (1 / d²ᵢⱼ)^(1/(m-1)), divided by the sum of its row.

    >>> memberships(np.array([[1.0, 9.0], [0.0, 16.0]]), m=2)
    array([[0.9, 0.1],
           [1. , 0. ]])
    """
    # The nearest distance stands in for the 1. It cancels, and no power of a ratio can overflow.
    nearest = d2.min(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        closeness = nearest / d2
    if (nearest == 0).any():
        closeness[d2 == 0] = 1  # A point on a centre belongs wholly to it.
    if m != 2:  # For m = 2, the power is 1.
        closeness **= 1 / (m - 1)
    closeness /= closeness.sum(axis=1, keepdims=True)
    return closeness


def weighted_means(x: Matrix, u: Matrix, m: float) -> Matrix:
    """vⱼ = Σᵢ uᵢⱼᵐ xᵢ / Σᵢ uᵢⱼᵐ. It is NaN for a cluster that has no membership at all.

    >>> weighted_means(np.array([[0.0], [5.0]]), np.array([[1.0], [0.5]]), m=2)
    array([[1.]])
    """
    pull = u**m
    with np.errstate(invalid="ignore"):
        return pull.T @ x / pull.sum(axis=0)[:, None]


def pulls(u: Matrix, m: float) -> Matrix:
    """uᵐ, with each column scaled so that its largest is 1, and so cannot vanish.

    The scale cancels in any weighted mean. A cluster that has no membership is pulled evenly.

    >>> pulls(np.array([[0.5, 0], [0.25, 0]]), m=2)
    array([[1.  , 1.  ],
           [0.25, 1.  ]])
    """
    u = np.maximum(u, 1e-300)
    return (u / u.max(axis=0)) ** m


@dataclass(frozen=True)
class CMeans(Method[Iteration]):
    """The two halves, for the loop in method.py."""

    m: float
    tol: float

    def distances(self, x: Matrix, state: Iteration) -> Matrix:
        return squared_distances(x, state.centers)

    def memberships(self, d2: Matrix, state: Iteration) -> Matrix:
        return memberships(d2, self.m)

    def update(self, x: Matrix, u: Matrix, state: Iteration) -> Iteration:
        return _moved(state, weighted_means(x, u, self.m))

    def at_rest(self, history: list[Iteration], following: Iteration, n: int) -> bool:
        if self.tol == 0:
            return False
        typical_distance = np.sqrt(history[-1].objective / n)
        largest_move = np.abs(following.centers - history[-1].centers).max()
        return bool(largest_move <= self.tol * typical_distance + 1e-14)

    def step_on(self, x: Matrix) -> Callable[[Iteration], tuple[float, Iteration]]:
        if x.size < large.LEAST_ENTRIES:
            return super().step_on(x)
        blocks = large.padded_blocks(x)

        def step(state: Iteration) -> tuple[float, Iteration]:
            objective, centers = large.step(blocks, state.centers, self.m)
            return objective, _moved(state, centers)

        return step


def _moved(state: Iteration, centers: Matrix) -> Iteration:
    """The new centres. One that nothing pulls on stays where it is."""
    return Iteration(np.where(np.isnan(centers), state.centers, centers))


def cmeans(
    X: ArrayLike,
    count: int,
    m: float = 2,
    *,
    noise: float | None = None,
    seed: Seed = 0,
    starts: int = 10,
    start: str | ArrayLike = "spread",
    max_iter: int = 1000,
    tol: float = 1e-6,
) -> Partition:
    """Fuzzy c-means: the memberships u and centres v that make J = Σ uᵐ ‖x - v‖² least.

    Parameters
    ----------
    X : DataFrame or matrix
        A row for each object, and a column for each feature. It is not scaled first.
    count : int
        The number of clusters, c.
    m : float
        The exponent, above 1. Near 1 the clusters are nearly crisp.
    noise : float, optional
        Add a noise cluster at this distance δ from every object, in the units of X (chapter D).
        An object farther than δ from every centre is noise, and hardly pulls on them.
    seed : int or Generator
        The source of the random starts.
    starts : int
        How many runs to make. The one with the least J is kept.
    start : "spread", "random" or matrix
        Start from well-spread centres (k-means++), from a random partition, or once from these
        centres, whose columns are matched to X's by name.
    max_iter : int
        The most iterations in a run.
    tol : float
        A run stops when no centre moves by more than this times √(J / n), the typical distance
        to a centre. With 0, it makes `max_iter` iterations.

    Returns
    -------
    Partition
        Its clusters are numbered as their objects first appear, or as in `start`. With a noise
        cluster, its `noise` is each object's share in that.

    Examples
    --------
    >>> P = cmeans([0, 1, 10, 11], 2)
    >>> P.classes(), P.centers.round(1).tolist()
    ([['x1', 'x2'], ['x3', 'x4']], [[0.5], [10.5]])
    >>> cmeans([0, 1, 10, 11, 100], 2, noise=5).assignments()
    array([ 0,  0,  1,  1, -1])
    """
    table = as_table(X)
    plan = runs.as_plan(count, m, seed, starts, max_iter, tol)
    method: Method[Iteration] = CMeans(plan.m, plan.tol)
    units = Units(table.values)
    x = units.standard(table.values)
    runs.check_enough_rows(x, count)
    if noise is not None:
        method = NoiseClustering(method, method.m, _as_delta(noise, units))

    if isinstance(start, str):
        one_of(start, ["spread", "random"], "start")
        run = plain_run(method, x, plan, start)
    else:
        first = as_centers(start, table, units)
        if len(first) != count:
            raise ValueError(f"start has {len(first)} centres, but count is {count}.")
        run = alternate(method, x, Iteration(first), plan.max_iter)

    result = Partition(method, table, units, run.history)
    if noise is not None and (result.assignments() < 0).mean() > 0.5:
        warnings.warn(
            f"Most objects are farther than {noise:g} from every centre, and so are noise. "
            "Try a larger noise distance, or more clusters.",
            stacklevel=2,
        )
    elif runs.all_alike(result.memberships):
        warnings.warn(
            "All the centres have met at the mean, so every membership is about equal. Try an m "
            "nearer to 1, or fewer features: this is common when there are many.",
            stacklevel=2,
        )
    else:
        if noise is not None:
            runs.warn_of_twins(result.memberships, "Try fewer clusters, or an m nearer to 1.")
        runs.warn_if_moving(run, plan.tol)
    return result


def plain_run(
    method: Method[Iteration], x: Matrix, plan: runs.Plan, start: str = "spread"
) -> Run[Iteration]:
    """The best of several runs, in standard units. The relatives of c-means start from it."""
    firsts = (Iteration(_first_centers(method, x, plan, start)) for _ in range(plan.starts))
    tried = runs.from_each(method, x, firsts, plan)
    return runs.renumbered(method, x, runs.best(tried))


def _as_delta(noise: float, units: Units) -> float:
    """The noise distance in standard units."""
    delta = as_noise(noise) / units.scale
    if not 1e-100 < delta < 1e100:
        raise ValueError(f"noise = {noise!r} is out of all proportion to the distances in X.")
    return delta


def _centers_among_noise(x: Matrix, count: int, delta: float, rng: np.random.Generator) -> Matrix:
    """Well-spread centres. No distance counts for more than δ, or outliers would be favoured."""

    def capped(some: list[int]) -> Matrix:
        return np.minimum(squared_distances(x, x[some]), delta**2)

    d2 = capped(spread_by(capped, len(x), count, rng))
    is_near = d2 < delta**2
    return weighted_means(x, crisp(d2) * is_near, 1)


def _first_centers(method: Method[Iteration], x: Matrix, plan: runs.Plan, start: str) -> Matrix:
    if start == "random":
        u = plan.rng.dirichlet(np.ones(plan.count), len(x))
        return weighted_means(x, pulls(u, plan.m), 1)
    if isinstance(method, NoiseClustering):
        return _centers_among_noise(x, plan.count, method.delta, plan.rng)
    # A centre that sits exactly on a point is slow to leave it, so start from the means.
    seeds = spread_out(x, plan.count, plan.rng)
    return weighted_means(x, crisp(squared_distances(x, seeds)), 1)
