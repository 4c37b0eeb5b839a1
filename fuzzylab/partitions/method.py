"""What every method of fuzzy partition has, and the one loop that runs them all (chapter 11).

A matrix of distances or memberships has a row for each object i and a column for each cluster j.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np

from ..relations.progress import with_progress
from ..relations.types import Matrix, Positions
from .points import Units


@dataclass(frozen=True, eq=False)
class Iteration:
    """The clusters at one iteration. A method that needs to know more about them adds fields."""

    centers: Matrix
    objective: float = np.nan
    weights: Matrix | None = None

    def in_original(self, units: Units) -> Self:
        """The same clusters in the user's units."""
        objective = self.objective * units.scale * units.scale
        return replace(self, centers=units.original(self.centers), objective=objective)

    def reordered(self, order: list[int]) -> Self:
        """The same clusters in another order. Every array has a row for each cluster."""
        arrays = {name: a[order] for name, a in vars(self).items() if isinstance(a, np.ndarray)}
        return replace(self, **arrays)  # type: ignore[arg-type]


State = TypeVar("State", bound=Iteration)


class Method(ABC, Generic[State]):
    """A way to find fuzzy clusters. A new one has to define only the first four functions."""

    m: float  # The exponent of the memberships.

    # Why the indices of validity do not apply, if they do not: those that need each row to add up
    # to 1, and those that measure along straight lines.
    why_not_shares = ""
    why_not_lines = ""

    @abstractmethod
    def distances(self, x: Matrix, state: State) -> Matrix:
        """The squared distance from each object to each cluster."""

    @abstractmethod
    def memberships(self, d2: Matrix, state: State) -> Matrix:
        """The best memberships for these clusters."""

    @abstractmethod
    def update(self, x: Matrix, u: Matrix, state: State) -> State:
        """The best clusters for these memberships."""

    @abstractmethod
    def at_rest(self, history: list[State], following: State, n: int) -> bool:
        """May a run on n objects end with this history, and not go on to `following`?"""

    def objective(self, u: Matrix, d2: Matrix, state: State) -> float:
        """J = Σ uᵐ d²."""
        return float((u**self.m * d2).sum())

    def step(self, x: Matrix, state: State) -> tuple[float, State]:
        """One iteration: J for these clusters, and the clusters that follow them."""
        d2 = self.distances(x, state)
        u = self.memberships(d2, state)
        return self.objective(u, d2, state), self.update(x, u, state)

    def step_on(self, x: Matrix) -> Callable[[State], tuple[float, State]]:
        """`step` for one table. A method may have a quicker way to the same result."""
        return partial(self.step, x)

    def noise_shares(self, u: Matrix) -> Matrix | None:
        """Each object's membership in the noise cluster, if there is one."""
        return None

    def assignments(self, u: Matrix) -> Positions:
        """The cluster in which each object has most membership, or -1 if that is the noise."""
        numbers = u.argmax(axis=1)
        noise = self.noise_shares(u)
        if noise is not None:
            numbers[noise > u.max(axis=1)] = -1
        return numbers

    def identities(self, state: State) -> Positions:
        """For each cluster, a number that stays with it throughout the run."""
        return np.arange(len(state.centers))

    def progress(self, state: State) -> tuple[str, float]:
        """What is worth watching as the run goes on: its name, and its value."""
        return "objective", state.objective

    def summary(self, state: State) -> str:
        """One iteration in a few words."""
        return f"{len(state.centers)} clusters, objective {state.objective:.4g}"


class Run(NamedTuple, Generic[State]):
    """Every iteration from the start, and whether the last had come to rest."""

    history: list[State]
    at_rest: bool


def alternate(method: Method[State], x: Matrix, first: State, max_iter: int) -> Run[State]:
    """Improve the memberships and the clusters in turn: repeat `Method.step` until at rest."""
    step = method.step_on(x)
    state = first
    history = []
    for _ in with_progress(repeat(None, max_iter + 1), "Iteration"):
        objective, following = step(state)
        history.append(replace(state, objective=objective))
        if method.at_rest(history, following, len(x)):
            return Run(history, at_rest=True)
        state = following
    return Run(history, at_rest=False)
