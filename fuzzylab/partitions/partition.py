"""The result of c-means or of competitive agglomeration."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..relations.display import Shaded, safe
from ..relations.inputs import Matrix, Table, as_table, default_labels, matching
from .memberships import compete, shares, squared_distances, weighted_distances


class Iteration(NamedTuple):
    """Enough of one iteration to work out its memberships again.

    The last three are for agglomeration: feature weights, cluster sizes, strength of competition.
    """

    centers: Matrix
    objective: float
    weights: Matrix | None = None
    sizes: Matrix | None = None
    alpha: float = 0.0


class Units:
    """One shift and one scale that give the data mean 0 and a mean variance of 1."""

    def __init__(self, x: Matrix) -> None:
        offsets = np.subtract(x, x[0], order="F")  # Each feature in one piece, for quick sums.
        mean = offsets.sum(axis=0) / len(x)
        self.varying, self.origin = offsets.any(axis=0), x[0] + mean
        offsets -= mean
        size = float(max(offsets.max(), -offsets.min()))
        offsets /= size or 1  # So that the squares can neither overflow nor vanish.
        variance = np.einsum("ij,ij->", offsets, offsets) / len(x) / max(self.varying.sum(), 1)
        self.scale = size * float(variance) ** 0.5 or 1.0

    def standard(self, x: Matrix) -> Matrix:
        z = x - self.origin
        z /= self.scale
        return z

    def original(self, z: Matrix) -> Matrix:
        return self.origin + z * self.scale


class Partition:
    """Fuzzy clusters: `memberships` is objects × clusters, and `centers` clusters × features.

    `history` has an `Iteration` for each step of the best run, and `weights` is None for c-means.
    """

    def __init__(self, table: Table, units: Units, history: list[Iteration], m: float) -> None:
        self._table, self._units, self.history, self.m = table, units, history, m
        self.centers, self.objective, self.weights = history[-1][:3]
        self.labels, self.features = list(table.rows), list(table.columns)
        self.memberships = self._assign(table.values)

    def _assign(self, x: Matrix) -> Matrix:
        last, units = self.history[-1], self._units
        centers, z = units.standard(last.centers), units.standard(x)
        if last.weights is None or last.sizes is None:
            return shares(squared_distances(centers, z), self.m).T
        d = weighted_distances(centers, z, last.weights, self.m)
        return compete(d, last.sizes, last.alpha).T

    def predict(self, X: Any) -> Matrix:
        """The memberships of new objects, with the centres as they are.

        >>> from fuzzylab import cmeans
        >>> cmeans([0, 0, 4, 4], 2).predict([1])
        array([[0.9, 0.1]])
        """
        table, ours = as_table(X), tuple(self.features)
        if len(table.columns) != len(ours):
            raise ValueError(
                f"The clusters have {len(ours)} features, but X has {len(table.columns)}. "
                "Write one new object as a list of one row: [[1, 2]]."
            )
        unnamed = default_labels(len(ours), "f") in (ours, table.columns)
        by_position = unnamed and set(ours) != set(table.columns)
        return self._assign(
            table.values if by_position else table.values[:, matching(ours, table.columns)]
        )

    def assignments(self) -> NDArray[np.intp]:
        """For each object, the cluster in which it has most membership.

        >>> from fuzzylab import cmeans
        >>> cmeans([0, 9, 1], 2).assignments()
        array([0, 1, 0])
        """
        return self.memberships.argmax(axis=1)

    def classes(self) -> list[list[Hashable]]:
        """For each cluster, the objects that have most membership in it.

        >>> from fuzzylab import cmeans
        >>> cmeans([0, 9, 1], 2).classes()
        [['x1', 'x3'], ['x2']]
        """
        numbers = self.assignments()
        return [
            [self.labels[i] for i in np.flatnonzero(numbers == k)] for k in range(len(self.centers))
        ]

    def at(self, iteration: int) -> "Partition":
        """The partition as it stood at one iteration. Iteration 0 is the start.

        >>> from fuzzylab import cmeans
        >>> cmeans([0, 1, 4], 2, start=[0, 4]).at(0).memberships[1]
        array([0.9, 0.1])
        """
        if iteration not in range(-len(self.history), len(self.history)):
            raise ValueError(f"The iterations are 0 to {len(self.history) - 1}, not {iteration!r}.")
        history = self.history[: iteration % len(self.history) + 1]
        return Partition(self._table, self._units, history, self.m)

    def to_frame(self) -> pd.DataFrame:
        """The memberships, with the objects' labels.

        >>> from fuzzylab import cmeans
        >>> cmeans([0, 4], 2).to_frame().loc["x2"].tolist()
        [0.0, 1.0]
        """
        return pd.DataFrame(self.memberships, self.labels, copy=True)

    def _parts(self) -> tuple[str, Shaded]:
        n, c = self.memberships.shape
        rows = min(n, 20 if n <= 20 else 6)
        summary = f"{n:,} objects in {c} clusters, with objective {self.objective:.5g}."
        summary += f" The first {rows}:" * (rows < n)
        columns = [f"cluster {k}" for k in range(c)]
        return summary, Shaded(self.memberships[:rows].round(3), self.labels[:rows], columns)

    def __repr__(self) -> str:
        return "{}\n{!r}".format(*self._parts())

    def _repr_html_(self) -> str:
        summary, table = self._parts()
        return f"<p>{safe(summary)}</p>{table._repr_html_()}"


def as_centers(start: Any, table: Table) -> Matrix:
    """Starting centres given by the user: a row for each, with the features of the table."""
    centers = as_table(start).values
    if centers.shape[1] != len(table.columns):
        raise ValueError(
            f"Each starting centre needs {len(table.columns)} features, not {centers.shape[1]}."
        )
    return centers
