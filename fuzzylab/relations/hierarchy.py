"""The classes of a similarity relation at every level at once (chapters 03 and 07)."""

import warnings
from collections.abc import Hashable, Iterable
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import choice
from .arguments import as_level, as_whole, one_of, some
from .display import SHOWN, braces, html_grid, text_grid
from .inputs import as_table
from .labels import grouped, matching
from .leveltable import LevelTable
from .linkages import LINKAGES, by_linkage
from .relation import Relation
from .rounding import TOLERANCE, at_least, printed_apart, tidy
from .similarities import as_similarity, borrowed
from .spanning import Growth, joins, prim
from .types import Classes, Mask, Matrix, Positions

LAST_LEVELS = 8  # How many levels, and class sizes, the summary of a large tree shows.


class Hierarchy:
    """The nested partitions of a similarity relation. Made by `hierarchy`.

    The classes at λ are the different rows of the closure's cut, as in chapter 03. To find them
    without the closure, it keeps the objects in Prim's order (see spanning.py). Every class is a
    run of neighbours in that line, and a cut breaks the line at each link below λ.
    The other linkages (see linkages.py) give such a line too.

    Examples
    --------
    >>> tree = hierarchy([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]])
    >>> tree.levels, tree.counts
    ([1.0, 0.7, 0.4], [3, 2, 1])
    """

    def __init__(self, labels: Iterable[Hashable], line_up: Growth, method: str) -> None:
        self._labels = tuple(labels)
        self._method = method
        self._order, links = line_up
        self._levels = _distinct_levels(links)
        self._links = _highest_level_reached(links, self._levels)

    @property
    def labels(self) -> list[Hashable]:
        """The objects, in input order."""
        return list(self._labels)

    @property
    def order(self) -> Positions:
        """The line-up: the position of each object, in the order of the dendrogram."""
        return self._order.copy()

    @property
    def links(self) -> Matrix:
        """The level at which each two neighbours in the line-up join."""
        return self._links.copy()

    @property
    def levels(self) -> list[float]:
        """The distinct values of the closure, from 1 down. The classes change at each."""
        return list(self._levels)

    @property
    def counts(self) -> list[int]:
        """The number of classes at each of the `levels`."""
        broken_links = np.searchsorted(np.sort(self._links), self._levels)
        return (broken_links + 1).tolist()

    @cached_property
    def printed_levels(self) -> list[str]:
        """The levels in few digits, but enough that cutting at each gives the same classes."""
        return printed_apart(self._levels)

    @property
    def linkage(self) -> Matrix:
        """The merges in SciPy's format: two clusters, the height 1 - λ and the new size.

        >>> hierarchy([[1, 0.25, 0.75], [0.25, 1, 0.5], [0.75, 0.5, 1]]).linkage
        array([[0.  , 2.  , 0.25, 2.  ],
               [1.  , 3.  , 0.5 , 3.  ]])
        """
        n = len(self._labels)
        cluster = self._order.tolist()  # Each run of the line-up has its number at both ends.
        heights = (1 - self._links).tolist()
        merges = []
        for number, (k, start, end) in enumerate(joins(self._links), start=n):
            first, second = sorted((cluster[k], cluster[k + 1]))
            size = end - start + 1
            merges.append((first, second, heights[k], size))
            cluster[start] = cluster[end] = number
        return np.array(merges, dtype=float).reshape(n - 1, 4)

    # Cutting

    def classes(self, level: float | None = None, *, count: int | None = None) -> Classes:
        """The classes of one cut. Give either a level or a count.

        Parameters
        ----------
        level : float
            λ, from 0 to 1.
        count : int
            The number of classes. One that no cut has is refused.

        Returns
        -------
        list of lists
            The labels in each class. Classes and their members are in input order.

        Examples
        --------
        >>> tree = hierarchy([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]])
        >>> tree.classes(0.5), tree.classes(count=1)
        ([['x1', 'x3'], ['x2']], [['x1', 'x2', 'x3']])
        """
        numbers = self.assignments(level, count=count)
        return grouped(self._labels, numbers, numbers.max() + 1)

    def assignments(self, level: float | None = None, *, count: int | None = None) -> Positions:
        """The class of each object in one cut. Give either a level or a count.

        Parameters
        ----------
        level : float
            λ, from 0 to 1.
        count : int
            The number of classes. One that no cut has is refused.

        Returns
        -------
        array of int
            For each object, the position of its class in `classes`.

        Examples
        --------
        >>> hierarchy([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]]).assignments(0.5)
        array([0, 1, 0])
        """
        if (level is None) == (count is None):
            raise ValueError("Give either a level or a count: classes(0.5) or classes(count=2).")
        level = as_level(level) if count is None else self._level_with(count)
        # Break the line at each link below λ. At 0.6, the five sites give I III | IV V | II.
        broken = ~at_least(self._links, level)
        breaks_before = np.cumsum([0, *broken])  # 0 0 1 1 2: the same for all of one class.
        runs = np.empty_like(self._order)
        runs[self._order] = breaks_before
        numbers, _ = pd.factorize(runs)  # Renumber the runs as their objects first appear.
        return numbers

    def _level_with(self, count: int) -> float:
        count = as_whole(count, "count", 1)
        counts = self.counts
        if count in counts:
            return self._levels[counts.index(count)]
        if count > counts[0]:
            raise ValueError(f"No cut gives {count} classes: the most, at λ = 1, is {counts[0]}.")
        fewer = max(c for c in counts if c < count)
        more = min(c for c in counts if c > count)
        raise ValueError(
            f"No cut gives {count} classes: the nearest counts are {fewer} and {more}, because "
            f"several classes join at once at λ = {self.printed_levels[counts.index(fewer)]}."
        )

    # Choosing a cut

    def f_table(self, X: ArrayLike, max_classes: int | None = None) -> pd.DataFrame:
        """The F statistic of every cut.

        Parameters
        ----------
        X : DataFrame or matrix
            The measurements, scaled as they were for the similarity. Rows are matched by label.
        max_classes : int, optional
            Leave out the cuts with more classes than this.

        Returns
        -------
        DataFrame
            For each number of classes: its level, F, and the 5% critical value. F is NaN for one
            class and for n classes, and infinite if no class has any spread.

        Examples
        --------
        >>> import fuzzylab as fl
        >>> X = [0, 1, 5, 7]
        >>> fl.hierarchy(fl.similarity(X, c=0.1)).f_table(X).round(2)
                level      F  critical
        classes
        4           1    NaN       NaN
        3         0.9  32.25    199.50
        2         0.8  24.20     18.51
        1         0.6    NaN       NaN
        """
        cuts = self._cuts(X, max_classes)
        if cuts["F"].isna().all():
            warnings.warn(choice.NO_F, stacklevel=2)
        critical = choice.critical_values(len(self._labels), cuts.index.to_numpy())
        table = LevelTable(cuts[["level", "F"]].assign(critical=critical))
        table.all_levels = tuple(self._levels)
        return table

    def best_level(self, X: ArrayLike, max_classes: int | None = None) -> float:
        """The level at which to cut, by the rule of chapter 08.

        Among the cuts that summarise the table, it takes the one with the largest F × lifetime.
        A cut summarises the table if it has at most ⌈√n⌉ classes (or four), or leaves no object
        alone. Its lifetime is the share of its level that λ must lose before the classes change.
        (Under the other linkages, it is the share of the next distance 1 - λ′ still to be gained.)
        If ties leave no such cut, all are in the running.

        Parameters
        ----------
        X : DataFrame or matrix
            The measurements, scaled as they were for the similarity. Rows are matched by label.
        max_classes : int, optional
            Take the plain largest F instead, among the cuts with at most this many classes.
            With ``len(X)``, that is the lecture's rule.

        Returns
        -------
        float
            One of the `levels`. Of equally good ones, the lowest.

        Examples
        --------
        >>> import fuzzylab as fl
        >>> X = [0, 0, 1, 2, 20, 21, 22]
        >>> tree = fl.hierarchy(fl.similarity(X))
        >>> fl.braces(tree.classes(tree.best_level(X)))
        '{x1, x2, x3, x4} {x5, x6, x7}'
        >>> len(tree.classes(tree.best_level(X, max_classes=len(X))))
        6
        """
        cuts = self._cuts(X, max_classes)
        best = choice.best_row(cuts["score"].to_numpy())
        return float(cuts["level"].iloc[best])

    def _cuts(self, X: ArrayLike, max_classes: int | None = None) -> pd.DataFrame:
        """Each level, its F, and the `score` that chooses a cut: NaN if it is passed over."""
        x = self._measurements(X)
        n = len(x)
        levels = np.array(self._levels)
        counts = np.array(self.counts)
        F = choice.f_statistic(x, self.linkage, counts)
        cuts = pd.DataFrame({"level": levels, "F": F}, pd.Index(counts, name="classes"))
        if max_classes is not None:
            few = counts <= as_whole(max_classes, "max_classes", 2)
            return cuts.assign(score=F)[few]
        summaries = choice.summarising(n, counts, self._leaves_one_alone())
        lifetimes = choice.lifetimes(levels, self._method)
        return cuts.assign(score=choice.scores(F, lifetimes, summaries))

    def _measurements(self, X: ArrayLike) -> Matrix:
        """The rows of X, in the order of our objects."""
        if isinstance(X, Relation):
            raise ValueError("F is computed from the table of measurements, not from the relation.")
        table = as_table(X)
        n = len(self._labels)
        if len(table.rows) != n:
            raise ValueError(f"The tree has {n} objects, but X has {len(table.rows)} rows.")
        order = matching(self._labels, table.rows)
        x = table.values[order]
        if isinstance(order, slice) or set(self._labels) == set(table.rows):
            return x
        # Row numbers on one side only: sorting leaves those true, but `reset_index` makes new
        # ones. Nothing in the labels tells which it was, so take the order that the tree fits.
        return min(x, table.values, key=self._spread_within)

    def _spread_within(self, x: Matrix) -> float:
        """W, summed over all the cuts."""
        _, within = choice.spreads(x, self.linkage, np.array(self.counts))
        return float(within.sum())

    def _leaves_one_alone(self) -> Mask:
        """For each level, is some object in a class by itself?"""
        to_the_left = np.append(0, self._links)
        to_the_right = np.append(self._links, 0)
        first_joins_at = np.maximum(to_the_left, to_the_right)
        return np.array(self._levels) > first_joins_at.min()

    # Display

    def _summary(self) -> list[list[object]]:
        """One line for each level. For a large tree, class sizes at the last few."""
        small = len(self._labels) <= SHOWN
        skipped = 0 if small else max(len(self._levels) - LAST_LEVELS, 0)
        lines: list[list[object]] = [["λ", "count", "classes"]]
        if skipped:
            lines.append(["…", "", f"{skipped:,} higher levels"])
        for k in range(skipped, len(self._levels)):
            classes = self.classes(self._levels[k])
            described = braces(classes) if small else _largest_sizes(classes)
            lines.append([self.printed_levels[k], len(classes), described])
        return lines

    def __repr__(self) -> str:
        return text_grid(self._summary(), left=2)

    def _repr_html_(self) -> str:
        return html_grid(self._summary(), left=2)


def _distinct_levels(links: Matrix) -> list[float]:
    """1, and each lower value among the links. Those that differ by rounding error are one."""
    levels = [1.0]
    for link in np.unique(links)[::-1].tolist():
        if not at_least(link, levels[-1]):
            levels.append(tidy(abs(link)))
    return levels


def _highest_level_reached(links: Matrix, levels: list[float]) -> Matrix:
    """Each link as exactly its level, so that links tied up to rounding error become equal."""
    rising = np.array(levels[::-1])
    least_that_reaches = rising * (1 - TOLERANCE)
    levels_reached = np.searchsorted(least_that_reaches, links, side="right")
    return rising[levels_reached - 1]


def _largest_sizes(classes: Classes) -> str:
    sizes = sorted(map(len, classes), reverse=True)
    return f"of sizes {some(sizes, LAST_LEVELS)}"


def hierarchy(relation: ArrayLike, method: str = "closure") -> Hierarchy:
    """The classes of a similarity's transitive closure, or of another linkage, at every level.

    Parameters
    ----------
    relation : Relation or matrix
        A similarity. There is no need to close it first.
    method : {"closure", "average", "complete"}
        Two classes are as alike as their most alike pair of objects, which gives the closure; or
        as their pairs on average; or as their least alike pair (chapter 09).

    Returns
    -------
    Hierarchy
        The tree, to cut with its `classes` method.

    Examples
    --------
    >>> hierarchy([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]])
      λ  count  classes
      1      3  {x1} {x2} {x3}
    0.7      2  {x1, x3} {x2}
    0.4      1  {x1, x2, x3}
    """
    one_of(method, LINKAGES, "method")
    R = as_similarity(borrowed(relation))
    r = np.asarray(R)
    return Hierarchy(R.labels, prim(r) if method == "closure" else by_linkage(r, method), method)


def as_tree(tree: Hierarchy | ArrayLike) -> Hierarchy:
    """The argument itself if it is a Hierarchy, or else the hierarchy of that relation."""
    return tree if isinstance(tree, Hierarchy) else hierarchy(tree)
