"""Can the classes be believed? Lumps, comparison with noise, and stability (chapter A)."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..data.similarity import similarity
from ..relations.hierarchy import hierarchy
from ..relations.progress import with_progress
from ..relations.types import Matrix, Positions
from .choices import Choices
from .fits import Cut, Fit, class_numbers, partitioner, share_between

ROUNDS = 20  # Resamplings, and tables of each kind of noise.
KEPT = 2 / 3  # The share of the objects in a resampling. A bootstrap keeps about as many.
MOST_ROWS = 1000  # A larger table is judged on samples of this size.
STABLE = 0.75  # The least overlap of a stable class, as R's fpc::clusterboot advises.


def is_lump(sizes: Positions) -> bool:
    """Is one class most of the table, and every other a few stragglers?

    >>> is_lump(np.array([177, 1])), is_lump(np.array([150, 10])), is_lump(np.array([3, 2]))
    (True, False, False)
    """
    n = sizes.sum()
    largest, second = np.sort([0, *sizes])[::-1][:2]
    return bool(largest > n / 2 and largest >= 4 * second and second <= max(2, n / 20))


def _again(x: Matrix, choices: Choices, count: int) -> Positions:
    """The classes of another scaled table by the same recipe."""
    data = similarity(x, choices.formula) if choices.uses_formula else x
    return _classes(data, choices, count)


def _classes(data: ArrayLike, choices: Choices, count: int) -> Positions:
    """The classes of a similarity, or of coordinates if the method takes those."""
    if choices.has_tree:
        return _cut_near(data, choices.method, count)
    with warnings.catch_warnings(action="ignore"):
        return class_numbers(partitioner(choices)(data, count, starts=3, tol=1e-3))


def _count(numbers: Positions, cut: Cut) -> int:
    """How many clusters to look for among objects of these classes. The noise is not one."""
    return max(len(set(numbers.tolist()) - {cut.noise_class}), 1)


def _cut_near(R: ArrayLike, method: str, count: int) -> Positions:
    """The cut with this many classes or, if ties allow none, the nearest."""
    tree = hierarchy(R, method)
    return tree.assignments(count=min(tree.counts, key=lambda other: abs(other - count)))


class Noise(NamedTuple):
    """The `share` of the spread that lies between the classes, and the same for noise."""

    share: float
    of_noise: Matrix

    @property
    def as_good(self) -> int:
        """How many tables of noise do at least as well."""
        return int((self.of_noise >= self.share - 1e-9).sum())


def against_noise(fit: Fit, cut: Cut) -> Noise:
    """Cut tables that have no classes in them into as many classes, by the same recipe."""
    assert fit.features
    numbers = cut.numbers
    rng = np.random.default_rng(fit.choices.seed)
    rows = np.sort(rng.permutation(len(numbers))[:MOST_ROWS])
    x = fit.features.scaled.to_numpy()[rows]
    count = _count(numbers[rows], cut)
    widths = [len(kinds) for kinds in fit.features.kinds.values()]
    shares = []
    for noise in _noise_like(x, len(fit.features.numeric), widths, rng):
        with suppress(ValueError):  # The formula may be undefined for this table.
            shares.append(share_between(noise, _again(noise, fit.choices, count)))
    return Noise(share_between(x, numbers[rows]), np.array(shares))


def _noise_like(
    x: Matrix, numeric: int, widths: list[int], rng: np.random.Generator
) -> Iterator[Matrix]:
    """Single clouds and evenly filled boxes, as long, wide and slanted as the table.

    The first columns are `numeric`. The others hold categories, which are dealt out at random.
    """
    numbers, *categories = np.split(x, np.cumsum([numeric, *widths])[:-1], axis=1)
    middle = numbers.mean(axis=0)
    _, _, axes = np.linalg.svd(numbers - middle, full_matrices=False)
    along = (numbers - middle) @ axes.T
    for _ in with_progress(range(ROUNDS), "Comparing with noise: round"):
        bell = rng.normal(0, along.std(axis=0), along.shape)
        box = rng.uniform(along.min(axis=0), along.max(axis=0), along.shape)
        for cloud in (_as_lopsided(bell @ axes, numbers - middle), box @ axes):
            noise = middle + cloud
            if x.min() >= 0:  # Some formulas take no negative values.
                noise -= noise.min(axis=0, initial=0)
            yield np.hstack([noise, *map(rng.permutation, categories)])


def _as_lopsided(bell: Matrix, centred: Matrix) -> Matrix:
    """Skew each column of a bell as the table's is, or a long tail would pass for a class.

    For a standard normal z, exp(σz) has the skewness w³ + 3w, where w² = exp(σ²) - 1.
    """
    s = centred.std(axis=0)
    unit = np.where(s > 0, s, 1)
    skewness = ((centred / unit) ** 3).mean(axis=0)
    w = 2 * np.sinh(np.arcsinh(skewness / 2) / 3)
    w[np.abs(w) < 1e-4] = 1e-4  # As good as a bell, and no 0 / 0.
    sigma = np.sign(w) * np.sqrt(np.log1p(w**2))
    return s * np.expm1(sigma * bell / unit - sigma**2 / 2) / w


def stability(fit: Fit, cut: Cut) -> Matrix:
    """For each class, its mean overlap with the most similar class of a resampling (Hennig, 2007).

    The overlap of A and B is |A ∩ B| / |A ∪ B|, among the objects that were drawn.
    """
    rng = np.random.default_rng(fit.choices.seed)
    numbers = cut.numbers
    size = min(max(round(KEPT * len(numbers)), 2), MOST_ROWS)
    overlaps = []
    for _ in with_progress(range(ROUNDS), "Resampling: round"):
        rows = np.sort(rng.permutation(len(numbers))[:size])
        present, ours = np.unique(numbers[rows], return_inverse=True)
        count = _count(present, cut)
        try:
            if fit.features:
                theirs = _again(fit.features.scaled.to_numpy()[rows], fit.choices, count)
            else:
                R = np.asarray(fit.data)[np.ix_(rows, rows)]
                theirs = _classes(R, fit.choices, count)
        except ValueError:  # The formula may be undefined for these rows.
            continue
        both = np.zeros((len(present), theirs.max() + 1))
        np.add.at(both, (ours, theirs), 1)
        either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
        overlaps.append(pd.Series((both / either).max(axis=1), present))
    return pd.DataFrame(overlaps, columns=range(numbers.max() + 1), dtype=float).mean().to_numpy()


def adjusted_rand(both: Matrix) -> float:
    """How well two partitions agree, from the counts of objects in each two of their classes.

    It is 1 if they are the same, and about 0 if they have nothing to do with each other.

    >>> adjusted_rand(np.array([[2, 0], [0, 3]])), adjusted_rand(np.array([[1, 1], [1, 1]]))
    (1.0, -0.5)
    """

    def pairs(sizes: Matrix) -> float:
        return float((sizes * (sizes - 1) / 2).sum())

    in_both = pairs(both)
    in_first = pairs(both.sum(axis=1))
    in_second = pairs(both.sum(axis=0))
    if in_both == in_first == in_second:
        return 1.0
    by_chance = in_first * in_second / pairs(both.sum(keepdims=True))
    return round((in_both - by_chance) / ((in_first + in_second) / 2 - by_chance), 12)
