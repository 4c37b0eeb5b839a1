"""The result of any method of fuzzy partition."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..relations.display import Shaded
from ..relations.inputs import Table, as_table, columns_like
from ..relations.labels import as_index, grouped
from ..relations.templates import render
from ..relations.types import Classes, Matrix, Positions
from .method import Iteration, Method, State
from .points import Units


class Plane(NamedTuple):
    """Objects and centres as points to draw, with a name for each coordinate."""

    points: Matrix
    centers: Matrix
    names: list[Hashable]


class Partition:
    """Fuzzy clusters and the run that found them. Made by `cmeans`, its relatives or `agglomerate`.

    Attributes
    ----------
    memberships : array
        A row for each object, and a column for each cluster.
    centers : array
        A row for each cluster, and a column for each feature.
    weights : array or None
        The weight of each feature in each cluster, if the method learns them.
    noise : array or None
        Each object's membership in the noise cluster, if there is one.
    covariances : array or None
        From `gustafson_kessel`: each cluster's fuzzy covariance matrix.
    eta : array or None
        From `possibilistic`: for each cluster, the squared distance at which membership is a half.
    beta : float or None
        From `relational_cmeans`: what had to be added to the dissimilarities.
    objective : float
        The J that the method made small.
    labels : list
        The names of the objects.
    features : list
        The names of the features.
    method : Method
        How the clusters were found, and how new objects are placed.

    Examples
    --------
    >>> from fuzzylab import cmeans
    >>> cmeans([0, 0, 4, 4], 2).centers
    array([[0.],
           [4.]])
    """

    def __init__(
        self, method: Method[State], table: Table, units: Units, states: list[State]
    ) -> None:
        self.method: Method[Any] = method
        self._table = table
        self._units = units
        self._states: list[Any] = states  # The history, in the method's standard units.
        last = states[-1].in_original(units)
        self.centers = last.centers
        self.weights = last.weights
        self.objective = last.objective
        self.labels = list(table.rows)
        self.features = list(table.columns)
        self.covariances: Matrix | None = getattr(last, "covariances", None)
        self.eta: Matrix | None = getattr(last, "eta", None)
        self.beta: float | None = getattr(last, "beta", None)
        self.memberships = method.memberships(self._own_distances(), states[-1])
        self.noise = method.noise_shares(self.memberships)

    def _own_distances(self) -> Matrix:
        """The method's squared distances from the objects to the clusters, in standard units."""
        return self.method.distances(self._units.standard(self._table.values), self._states[-1])

    def _new_distances(self, x: Matrix) -> Matrix:
        return self.method.distances(self._units.standard(x), self._states[-1])

    def _new_rows(self, X: ArrayLike) -> Matrix:
        return columns_like(as_table(X), self._table, "X")

    def _plane(self) -> Plane:
        return Plane(self._table.values, self.centers, self.features)

    @cached_property
    def history(self) -> list[Iteration]:
        """The `centers`, `objective` and `weights` at each iteration, from the start."""
        return [state.in_original(self._units) for state in self._states]

    def predict(self, X: ArrayLike) -> Matrix:
        """Place new objects, with the clusters as they are.

        Parameters
        ----------
        X : DataFrame or matrix
            A row for each new object. Columns are matched to the features by name. After
            `relational_cmeans`, a row holds the similarities to the objects that were clustered.

        Returns
        -------
        array
            The memberships of each. With a noise cluster, what a row lacks of 1 is noise.

        Examples
        --------
        >>> from fuzzylab import cmeans
        >>> cmeans([0, 0, 4, 4], 2).predict([1])
        array([[0.9, 0.1]])
        """
        d2 = self._new_distances(self._new_rows(X))
        return self.method.memberships(d2, self._states[-1])

    def assignments(self) -> Positions:
        """Give each object to one cluster.

        Returns
        -------
        array of int
            For each object, the cluster in which it has most membership, or -1 for the noise.

        Examples
        --------
        >>> from fuzzylab import cmeans
        >>> cmeans([0, 9, 1], 2).assignments()
        array([0, 1, 0])
        """
        return self.method.assignments(self.memberships)

    def classes(self) -> Classes:
        """Crisp classes from the fuzzy clusters.

        Returns
        -------
        list of lists
            For each cluster, the labels of the objects that have most membership in it. Those
            that are noise are in no class.

        Examples
        --------
        >>> from fuzzylab import cmeans
        >>> cmeans([0, 9, 1], 2).classes()
        [['x1', 'x3'], ['x2']]
        """
        return grouped(self.labels, self.assignments(), len(self.centers))

    def at(self, iteration: int) -> "Partition":
        """Look back at the run.

        Parameters
        ----------
        iteration : int
            0 is the start, and -1 the end.

        Returns
        -------
        Partition
            The partition as it stood then.

        Examples
        --------
        >>> from fuzzylab import cmeans
        >>> cmeans([0, 1, 4], 2, start=[0, 4]).at(0).memberships[1]
        array([0.9, 0.1])
        """
        length = len(self._states)
        if iteration not in range(-length, length):
            raise ValueError(f"The iterations are 0 to {length - 1}, not {iteration!r}.")
        so_far = self._states[: int(iteration) % length + 1]
        return type(self)(self.method, self._table, self._units, so_far)

    def to_frame(self) -> pd.DataFrame:
        """A copy of the memberships, to look at or to save.

        Returns
        -------
        DataFrame
            A row for each object, under its label. A noise cluster is the last column.

        Examples
        --------
        >>> from fuzzylab import cmeans
        >>> cmeans([0, 4], 2).to_frame().loc["x2"].tolist()
        [0.0, 1.0]
        """
        frame = pd.DataFrame(self.memberships, as_index(self._table.rows), copy=True)
        return frame if self.noise is None else frame.assign(noise=self.noise)

    def _display(self) -> tuple[str, Shaded]:
        n, c = self.memberships.shape
        summary = f"{n:,} objects in {c} clusters, with objective {self.objective:.5g}."
        shown = n
        if n > 20:
            shown = 6
            summary += f" The first {shown}:"
        columns = [f"cluster {j}" for j in range(c)]
        u = self.memberships
        if self.noise is not None:
            u = np.column_stack([u, self.noise])
            columns.append("noise")
        return summary, Shaded(u[:shown].round(3), self.labels[:shown], columns)

    def __repr__(self) -> str:
        summary, table = self._display()
        return f"{summary}\n{table!r}"

    def _repr_html_(self) -> str:
        summary, table = self._display()
        return render("partitions/partition.html", summary=summary, table=table)
