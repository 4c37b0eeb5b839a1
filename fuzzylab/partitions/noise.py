"""Noise clustering (Davé; chapter D): one more cluster, at the distance δ from every object."""

from dataclasses import dataclass

import numpy as np

from ..relations.arguments import as_number
from ..relations.types import Matrix
from .method import Iteration, Method


def as_noise(noise: float) -> float:
    """A distance greater than 0."""
    if isinstance(noise, bool) or not 0 < as_number(noise) < np.inf:
        raise ValueError(f"noise must be a distance greater than 0, or None, not {noise!r}.")
    return as_number(noise)


@dataclass(frozen=True)
class NoiseClustering(Method[Iteration]):
    """The `plain` method, with a noise cluster. J = Σ uᵐ d² + δ² Σᵢ (1 - Σⱼ uᵢⱼ)ᵐ."""

    plain: Method[Iteration]
    m: float
    delta: float

    why_not_shares = (
        "noise clustering gives part of each row to the noise. To count the noise as a cluster, "
        "pass np.column_stack([P.memberships, P.noise])"
    )
    why_not_lines = "it would reward noise clustering for calling more objects noise"

    def distances(self, x: Matrix, state: Iteration) -> Matrix:
        return self.plain.distances(x, state)

    def memberships(self, d2: Matrix, state: Iteration) -> Matrix:
        to_noise = np.full(len(d2), self.delta**2)
        with_noise = self.plain.memberships(np.column_stack([d2, to_noise]), state)
        return with_noise[:, :-1]

    def noise_shares(self, u: Matrix) -> Matrix:
        left_over = 1 - u.sum(axis=1)
        return np.maximum(left_over, 0)

    def update(self, x: Matrix, u: Matrix, state: Iteration) -> Iteration:
        return self.plain.update(x, u, state)

    def objective(self, u: Matrix, d2: Matrix, state: Iteration) -> float:
        of_noise = self.delta**2 * (self.noise_shares(u) ** self.m).sum()
        return super().objective(u, d2, state) + float(of_noise)

    def at_rest(self, history: list[Iteration], following: Iteration, n: int) -> bool:
        return self.plain.at_rest(history, following, n)
