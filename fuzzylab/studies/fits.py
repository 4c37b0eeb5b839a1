"""From the scaled table to classes: a tree and a cut of it, or c-means and a count."""

import math
import warnings
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..data.similarity import similarity, tree_of
from ..partitions.cmeans import cmeans
from ..partitions.gustafson_kessel import gustafson_kessel
from ..partitions.partition import Partition
from ..partitions.possibilistic import possibilistic
from ..partitions.relational import relational_cmeans
from ..partitions.validity import fuzzy_silhouette, modified_coefficient, xie_beni
from ..relations import choice
from ..relations.hierarchy import Hierarchy, hierarchy
from ..relations.progress import with_progress
from ..relations.relation import Relation
from ..relations.rounding import at_least
from ..relations.types import Matrix, Positions
from .choices import Choices
from .features import Features

MOST_CLUSTERS = 10  # With no count given, c-means tries up to this many.
PARTITIONS: dict[str, Callable[..., Partition]] = {
    "cmeans": cmeans,
    "gustafson_kessel": gustafson_kessel,
    "possibilistic": possibilistic,
    "relational": relational_cmeans,
}


class Index(NamedTuple):
    """An index of validity by which a count is chosen, with a sentence for the report."""

    heading: str
    of: Callable[[Partition], float]
    rule: str
    meaning: str


XIE_BENI = Index(
    "Xie–Beni",
    xie_beni,
    "the least Xie–Beni index",
    "The Xie–Beni index is small when clusters are tight and their centres apart.",
)
INDICES = {
    "cmeans": XIE_BENI,
    "possibilistic": XIE_BENI._replace(
        rule="the least Xie–Beni index of the c-means that it starts from,",
        meaning=f"{XIE_BENI.meaning} It is that of the c-means from which the method starts.",
    ),
    "gustafson_kessel": Index(
        "MPC",
        modified_coefficient,
        "the largest modified partition coefficient",
        "MPC, the modified partition coefficient, is large when few objects are in doubt.",
    ),
    "relational": Index(
        "silhouette",
        fuzzy_silhouette,
        "the largest fuzzy silhouette",
        "The fuzzy silhouette is large when objects are much nearer their own class than the next.",
    ),
}


def partitioner(choices: Choices) -> Callable[..., Partition]:
    """The chosen method, as a function of the data and the count."""
    method = partial(PARTITIONS[choices.method], m=choices.m, seed=choices.seed)
    return method if choices.noise is None else partial(method, noise=choices.noise)


def class_numbers(P: Partition) -> Positions:
    """The class of each object. Those that are noise make one more class, the last."""
    numbers = P.assignments()
    return np.where(numbers < 0, numbers.max() + 1, numbers)


class Cut(NamedTuple):
    """The class of each object, and why these classes. A tree's have a level and its `row`."""

    numbers: Positions
    reason: str
    level: float | None = None
    row: int = 0
    partition: Partition | None = None
    doubts: tuple[str, ...] = ()

    @property
    def sizes(self) -> Positions:
        return np.bincount(self.numbers)

    @property
    def noise_class(self) -> int | None:
        """The class that holds the noise, if any object is noise."""
        if self.partition is None or self.partition.assignments().min() >= 0:
            return None
        return int(self.numbers.max())

    @property
    def clusters(self) -> int:
        """The number of clusters that were looked for, or of a tree's classes."""
        return len(self.partition.centers) if self.partition else len(self.sizes)


class Fit:
    """All of a study but its cut, so that other cuts cost nothing. A relation has no `features`."""

    def __init__(self, data: pd.DataFrame | Relation, choices: Choices) -> None:
        self.data = data
        self.choices = choices
        self.features: Features | None = None
        if isinstance(data, Relation):
            _check_fit_for_a_relation(choices)
            self.raw = self.table = pd.DataFrame(index=pd.Index(data.labels, tupleize_cols=False))
        else:
            self.features = Features(data, choices)
            self.raw, self.table = data, self.features.table
        self.labels = self.table.index.tolist()
        self.tree: Hierarchy | None = None
        if choices.has_tree and self.features:
            self.tree = tree_of(self.features.scaled, choices.formula, choices.method)
        elif choices.has_tree:
            self.tree = hierarchy(data, choices.method)
        self._partitions: dict[int, tuple[Partition, list[str]]] = {}

    def relation(self) -> Relation:
        """The similarity. It is not kept, since it may take gigabytes."""
        if self.features is None:
            return self.data
        return similarity(self.features.scaled, self.choices.formula)

    @cached_property
    def cuts(self) -> pd.DataFrame:
        """For each number of classes, the `score` by which one is chosen, and F if there is one."""
        if self.tree and self.features:
            return self.tree._cuts(self.features.scaled)
        if self.tree:
            levels = np.array(self.tree.levels)
            lifetimes = choice.lifetimes(levels, self.choices.method)
            lifetimes[np.isin(self.tree.counts, [1, len(self.labels)])] = np.nan
            return pd.DataFrame({"level": levels, "score": lifetimes}, self.tree.counts)
        x = np.asarray(self.features.scaled if self.features else self.data)
        n = len(x)
        most = max(math.ceil(math.sqrt(n)), n // 4, choice.HANDFUL)
        data = self._clustered()
        different = len(np.unique(np.asarray(data), axis=0))
        counts = range(2, min(most, MOST_CLUSTERS, n - 1, different) + 1)
        partitions = [self._run(count, data)[0] for count in with_progress(counts, "Study: count")]
        cuts = pd.DataFrame(index=counts)
        if self.features:
            cuts["F"] = np.array([_f_without_noise(x, P.assignments()) for P in partitions])
        if self.index is None:
            return cuts.assign(score=np.nan)
        if self.choices.method == "possibilistic":
            with warnings.catch_warnings(action="ignore"):
                partitions = [cmeans(x, c, self.choices.m, seed=self.choices.seed) for c in counts]
        values = pd.Series([self.index.of(P) for P in partitions], counts, float)
        cuts[self.index.heading] = values
        if self.choices.method in ("gustafson_kessel", "relational"):
            # Pass over a count that brought a warning, if another brought none.
            is_sound = np.array([not self._partitions[count][1] for count in counts], dtype=bool)
            return cuts.assign(score=values.where(is_sound) if is_sound.any() else values)
        return cuts.assign(score=1 / values)

    @property
    def index(self) -> Index | None:
        """What chooses the count of a fuzzy partition. No index applies to a noise cluster."""
        return INDICES.get(self.choices.method) if self.choices.noise is None else None

    def _clustered(self) -> ArrayLike:
        """What the method of fuzzy partition is given."""
        if self.choices.uses_formula:
            return self.relation()
        assert self.features
        return self.features.scaled

    def _run(self, count: int, data: ArrayLike) -> tuple[Partition, list[str]]:
        """The partition, with what its method warned of."""
        if count not in self._partitions:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", UserWarning)
                P = partitioner(self.choices)(data, count)
            self._partitions[count] = P, [str(warning.message) for warning in caught]
        return self._partitions[count]

    def cut(self, count: int | None, level: float | None) -> Cut:
        """The classes for a count or a level, or else the best."""
        if self.tree is None:
            return self._partition(count)
        levels = np.array(self.tree.levels)
        if count is not None:
            row, reason = (
                self.tree.levels.index(self.tree._level_with(count)),
                "the count asked for",
            )
        elif level is not None:
            row, reason = int(at_least(levels, level).sum()) - 1, "the level asked for"
        elif self.cuts["score"].isna().all():
            row, reason = 0, "there is no cut between all apart and all together"
        else:
            row = choice.best_row(self.cuts["score"].to_numpy())
            reason = "the largest F × lifetime" if self.features else "the longest-lived cut"
        level = self.tree.levels[row] if level is None else level
        return Cut(self.tree.assignments(level), reason, level, row)

    def _partition(self, count: int | None) -> Cut:
        reason = "the count asked for"
        if count is None:
            if self.index is None:
                raise ValueError("No index can choose the count beside a noise cluster. Give one.")
            if self.cuts.empty:
                raise ValueError("There are too few objects for c-means to choose. Give a count.")
            count = int(self.cuts["score"].fillna(-np.inf).idxmax())
            reason = f"{self.index.rule} from 2 to {self.cuts.index[-1]} clusters"
        P, said = self._run(count, self._clustered())
        if any("met at the mean" in message for message in said):
            raise ValueError(
                f"With {count} clusters, all the centres of c-means meet at the mean, so it finds "
                'no classes. That is common with many features. Try method="complete", or an m '
                "nearer to 1."
            )
        for message in said:
            warnings.warn(message, stacklevel=5)
        return Cut(class_numbers(P), reason, partition=P, doubts=tuple(said))


def _check_fit_for_a_relation(choices: Choices) -> None:
    kept = ("method", "count", "level", "seed", "m")
    plain = Choices(**{name: getattr(choices, name) for name in kept})
    if choices != plain or not choices.uses_formula:
        raise ValueError(
            "A relation has no columns to scale or to choose, and no coordinates for c-means. "
            'Give only a linkage or "relational" as the method, and a count or a level.'
        )


def _f_without_noise(x: Matrix, numbers: Positions) -> float:
    kept = numbers >= 0
    return f_value(x[kept], numbers[kept]) if kept.any() else np.nan


def share_between(x: Matrix, numbers: Positions) -> float:
    """B / (B + W): how much of the spread lies between the classes, from 0 to 1."""
    centred = pd.DataFrame(x - x.mean(axis=0))
    means = centred.groupby(numbers).transform("mean").to_numpy()
    total = (centred.to_numpy() ** 2).sum()
    return float((means**2).sum() / total) if total else 0.0


def f_value(x: Matrix, numbers: Positions) -> float:
    """F of chapter 08, for any classes."""
    n, r = len(x), len(np.unique(numbers))
    share = np.float64(min(share_between(x, numbers), 1))
    with np.errstate(divide="ignore", invalid="ignore"):
        return float((share / (r - 1)) / ((1 - share) / (n - r)))
