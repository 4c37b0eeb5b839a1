"""The classes of a similarity relation at every level at once."""

import warnings
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import choice
from .display import SHOWN, braces, html_grid, text_grid
from .inputs import Matrix, as_cells, as_level, as_table, as_whole, check_size
from .properties import asymmetric_pair
from .relation import Relation, as_relation, borrowed
from .rounding import TOLERANCE, at_least, printed_apart, tidy
from .spanning import grow, joins


class Hierarchy:
    """The nested partitions of a similarity relation. Made by `hierarchy`.

    It stores one line-up of the objects, `order`, in which every class is a run of neighbours,
    and the level at which each two neighbours join, `links`. A cut breaks the weaker links.
    """

    def __init__(self, relation: Relation) -> None:
        self._labels = tuple(relation.labels)
        self.order, self.links = grow(np.asarray(relation))
        self._levels = [1.0]
        for link in np.unique(self.links)[::-1].tolist():
            if not at_least(link, self._levels[-1]):  # Else only rounding error sets it apart.
                self._levels.append(tidy(link))
        rising = np.array(self._levels[::-1])
        reached = np.searchsorted(rising * (1 - TOLERANCE), self.links, side="right")
        self.links = rising[reached - 1]
        self.order.flags.writeable = self.links.flags.writeable = False

    @property
    def labels(self) -> list[Hashable]:
        """The objects, in input order."""
        return list(self._labels)

    @property
    def levels(self) -> list[float]:
        """The distinct values of the closure, from 1 down. The classes change at each."""
        return list(self._levels)

    @property
    def counts(self) -> list[int]:
        """The number of classes at each of the `levels`."""
        return (1 + np.searchsorted(np.sort(self.links), self._levels)).tolist()

    @cached_property
    def printed_levels(self) -> list[str]:
        """The levels in few digits, but enough that cutting at each gives the same classes."""
        return printed_apart(self._levels)

    def classes(self, level: float | None = None, *, count: int | None = None) -> list[list[Any]]:
        """The classes at `level`, or the cut with `count` classes. All in input order.

        >>> tree = hierarchy([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]])
        >>> tree.classes(0.5), tree.classes(count=1)
        ([['x1', 'x3'], ['x2']], [['x1', 'x2', 'x3']])
        """
        classes: dict[int, list[Hashable]] = {}
        for label, number in zip(self._labels, self.assignments(level, count=count), strict=True):
            classes.setdefault(number, []).append(label)
        return list(classes.values())

    def assignments(
        self, level: float | None = None, *, count: int | None = None
    ) -> NDArray[np.intp]:
        """For each object, the position of its class in `classes`.

        >>> hierarchy([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]]).assignments(0.5)
        array([0, 1, 0])
        """
        if (level is None) == (count is None):
            raise ValueError("Give either a level or a count: classes(0.5) or classes(count=2).")
        level = as_level(level) if count is None else self._level_with(count)
        runs = np.empty_like(self.order)
        runs[self.order] = np.cumsum([0, *~at_least(self.links, level)])
        first_members = np.unique(runs, return_index=True)[1]
        return np.unique(first_members[runs], return_inverse=True)[1]

    def _level_with(self, count: int) -> float:
        count, counts = as_whole(count, "count", 1), self.counts
        if count in counts:
            return self._levels[counts.index(count)]
        if count > counts[0]:
            raise ValueError(f"No cut gives {count} classes: the most, at λ = 1, is {counts[0]}.")
        fewer, more = max(c for c in counts if c < count), min(c for c in counts if c > count)
        raise ValueError(
            f"No cut gives {count} classes: the nearest counts are {fewer} and {more}, because "
            f"several classes join at once at λ = {self.printed_levels[counts.index(fewer)]}."
        )

    @property
    def linkage(self) -> Matrix:
        """The merges in SciPy's format: two clusters, the height 1 - λ and the new size.

        >>> hierarchy([[1, 0.25, 0.75], [0.25, 1, 0.5], [0.75, 0.5, 1]]).linkage
        array([[0.  , 2.  , 0.25, 2.  ],
               [1.  , 3.  , 0.5 , 3.  ]])
        """
        cluster = self.order.tolist()  # Each run of the line-up has its number at both ends.
        heights = (1 - self.links).tolist()
        merges: list[float] = []
        for number, (k, start, end) in enumerate(joins(self.links), start=len(cluster)):
            merges += cluster[k], cluster[k + 1], heights[k], end - start + 1
            cluster[start] = cluster[end] = number
        table = np.array(merges, dtype=float).reshape(-1, 4)
        table[:, :2].sort()
        return table

    def f_table(self, X: Any, max_classes: int | None = None) -> pd.DataFrame:
        """For each number of classes: its level, F on the table X, and its 5% critical value.

        F is NaN for one class and for n classes, and infinite if no class has any spread.

        >>> import fuzzylab as fl
        >>> X = [0, 1, 5, 7]
        >>> fl.hierarchy(fl.similarity(X, c=0.1)).f_table(X).round(1)
                level     F  critical
        classes
        4           1   NaN       NaN
        3         0.9  32.2     199.5
        2         0.8  24.2      18.5
        1         0.6   NaN       NaN
        """
        table = choice.f_table(self, X, max_classes)
        if table["F"].isna().all():
            warnings.warn(choice.NO_F, stacklevel=2)
        return table

    def best_level(self, X: Any, max_classes: int | None = None) -> float:
        """The level whose classes have the largest F on the table X.

        With many objects, F often peaks where nearly all are alone. `max_classes` rules that out.

        >>> import fuzzylab as fl
        >>> X = [0, 1, 8, 9, 10]
        >>> fl.hierarchy(fl.similarity(X)).best_level(X)
        0.9
        """
        table = choice.f_table(self, X, max_classes)
        return float(table["level"].iloc[choice.best_row(table)])

    def _summary(self) -> list[list[Any]]:
        """One line for each level. For a large tree, class sizes at the last few."""
        lines: list[list[Any]] = []
        small = len(self._labels) <= SHOWN
        shown = list(zip(self._levels, self.printed_levels, strict=True))[0 if small else -8 :]
        if len(shown) < len(self._levels):
            lines.append(["…", "", f"{len(self._levels) - len(shown):,} higher levels"])
        for level, text in shown:
            classes = self.classes(level)
            sizes = sorted(map(len, classes), reverse=True)
            largest = "of sizes " + ", ".join(map(str, sizes[:8])) + ", …" * (len(sizes) > 8)
            lines.append([text, len(classes), braces(classes) if small else largest])
        return [["λ", "count", "classes"], *lines]

    def __repr__(self) -> str:
        return text_grid(self._summary(), left=2)

    def _repr_html_(self) -> str:
        return html_grid(self._summary(), left=2)


def hierarchy(relation: Any) -> Hierarchy:
    """The classes of a similarity relation's closure, at every level. No need to close it first.

    >>> hierarchy([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]])
      λ  count  classes
      1      3  {x1} {x2} {x3}
    0.7      2  {x1, x3} {x2}
    0.4      1  {x1, x2, x3}
    """
    return Hierarchy(as_similarity(relation, borrowed))


def as_tree(tree: Any) -> Hierarchy:
    """The argument itself if it is a Hierarchy, or else the hierarchy of that relation."""
    return tree if isinstance(tree, Hierarchy) else hierarchy(tree)


def as_similarity(data: Any, convert: Callable[[Any], Relation] = as_relation) -> Relation:
    """A reflexive, symmetric Relation, or an error that says what to call instead."""
    try:
        relation = convert(data)
        verdict = relation.is_similarity()
    except ValueError as error:
        problem = str(error)
    else:
        if verdict:
            return relation
        problem = f"This is {verdict.reason}"
    check_size(len(as_cells(data)))
    raise ValueError(f"Expected a similarity relation. {problem} {_advice(as_table(data).values)}")


def _advice(values: Matrix) -> str:
    """What to do with a matrix that is no similarity, judging by what it looks like."""
    measured = 'For a table of measurements X, first call fl.similarity(X, "hamming").'
    if values.shape[0] != values.shape[1] or values.min() < 0:
        return measured
    if not values.diagonal().any() and not asymmetric_pair(values):
        return (
            "For a matrix of distances D, pass 1 - D / np.max(D). "
            "For similarities with an empty diagonal, pass fl.Relation(R).reflexive_closure()."
        )
    repair = " To repair a relation R, pass fl.Relation(R).reflexive_closure().symmetric_closure()."
    return measured + (repair if values.max() <= 1 else "")
