"""What c-means and its relatives do around the loop: check, choose a run, and warn."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from threadpoolctl import threadpool_limits

from ..relations.arguments import as_generator, as_number, as_whole
from ..relations.blocks import on_all_cores
from ..relations.progress import with_progress
from ..relations.types import Matrix, Seed
from .method import Method, Run, State, alternate
from .points import as_exponent

ALIKE = 0.02  # Memberships that differ by less than this share of the largest are about equal.
MANY_OBJECTS = 20_000  # From here on, it pays to make several runs at once.


@dataclass(frozen=True)
class Plan:
    """The arguments that c-means shares with its relatives."""

    count: int
    m: float
    rng: np.random.Generator
    starts: int
    max_iter: int
    tol: float


def as_plan(count: int, m: float, seed: Seed, starts: int, max_iter: int, tol: float) -> Plan:
    """Those arguments, checked."""
    if not 0 <= as_number(tol) < 1:
        raise ValueError(f"tol must be at least 0 and less than 1, not {tol!r}.")
    return Plan(
        count=as_whole(count, "count", 1),
        m=as_exponent(m),
        rng=as_generator(seed),
        starts=as_whole(starts, "starts", 1),
        max_iter=as_whole(max_iter, "max_iter", 1),
        tol=as_number(tol),
    )


def check_enough_rows(x: Matrix, count: int, name: str = "X") -> None:
    """Refuse more clusters than there are different objects."""
    different = set()
    for row in x:
        different.add(tuple(row))
        if len(different) == count:
            return
    raise ValueError(
        f"{count} clusters are more than the {len(different)} different rows of {name}."
    )


def from_each(
    method: Method[State], x: Matrix, firsts: Iterable[State], plan: Plan
) -> list[Run[State]]:
    """A run from each of these starts."""
    run_from = partial(alternate, method, x, max_iter=plan.max_iter)
    if len(x) < MANY_OBJECTS or plan.starts == 1:
        return [run_from(first) for first in with_progress(list(firsts), "Start")]
    with threadpool_limits(1):  # Or each matrix product would start threads beside ours.
        return on_all_cores(run_from, firsts, "Start")


def best(runs: list[Run[State]]) -> Run[State]:
    """The run that ends with the least J. Of those that are as good as equal, the first."""
    least = min(run.history[-1].objective for run in runs)
    return next(run for run in runs if run.history[-1].objective <= least * (1 + 1e-9))


def last_memberships(method: Method[State], x: Matrix, run: Run[State]) -> Matrix:
    """The memberships at the end of a run."""
    last = run.history[-1]
    return method.memberships(method.distances(x, last), last)


def renumbered(method: Method[State], x: Matrix, run: Run[State]) -> Run[State]:
    """The same run, with its clusters in the order in which their objects first appear."""
    u = last_memberships(method, x, run)
    numbers = method.assignments(u)
    appearances = numbers[numbers >= 0].tolist()
    order = list(dict.fromkeys([*appearances, *range(u.shape[1])]))
    return Run([state.reordered(order) for state in run.history], run.at_rest)


def warn_if_moving(run: Run[State], tol: float) -> None:
    """Say so if a run was cut short."""
    if tol and not run.at_rest:
        warnings.warn(
            f"The centres were still moving after {len(run.history) - 1} iterations. "
            "Raise max_iter or tol.",
            stacklevel=3,
        )


def all_alike(u: Matrix) -> bool:
    """Is every object shared evenly among two clusters or more?"""
    c = u.shape[1]
    return bool(c > 1 and np.ptp(u) < ALIKE / c)


def warn_of_twins(u: Matrix, advice: str) -> None:
    """Say so if two clusters have become one."""
    for a, b in combinations(range(u.shape[1]), 2):
        difference = np.abs(u[:, a] - u[:, b]).max()
        if difference < ALIKE * u[:, a].max():
            warnings.warn(
                f"Clusters {a} and {b} coincide, so the border between their classes means "
                f"nothing. {advice}",
                stacklevel=3,
            )
            return
