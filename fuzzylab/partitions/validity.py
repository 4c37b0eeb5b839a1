"""Indices that score a fuzzy partition, for choosing the number of clusters."""

import warnings
from collections.abc import Iterable
from typing import TypedDict, Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..relations.arguments import MAX_OBJECTS, as_number, as_whole, check_size
from ..relations.inputs import as_table
from ..relations.progress import announce, with_progress
from ..relations.relation import Relation
from ..relations.types import Matrix, Seed
from .cmeans import cmeans
from .partition import Partition
from .points import squared_distances
from .relational import RelationalPartition

__all__ = [
    "best",
    "fukuyama_sugeno",
    "fuzzy_entropy",
    "fuzzy_silhouette",
    "modified_coefficient",
    "partition_coefficient",
    "partition_entropy",
    "sweep",
    "xie_beni",
]


def _memberships(U: Partition | ArrayLike) -> Matrix:
    """Objects × clusters, with no negative entry and each row adding up to 1."""
    if isinstance(U, Partition) and U.method.why_not_shares:
        raise ValueError(f"This index needs rows that add up to 1, but {U.method.why_not_shares}.")
    table = as_table(U.memberships if isinstance(U, Partition) else U)
    u = table.values
    sums = u.sum(axis=1)
    bad = (u.min(axis=1) < 0) | (np.abs(sums - 1) > 1e-6)
    if bad.any():
        i = int(bad.argmax())
        raise ValueError(
            f"Row {table.rows[i]!r} adds up to {sums[i]:g}, and its least entry is {u[i].min():g}. "
            "Give a row for each object, with memberships from 0 to 1 that add up to 1."
        )
    _check_two_clusters(u)
    return u


def _check_two_clusters(u: Matrix) -> None:
    if u.shape[1] < 2:
        raise ValueError("An index needs at least two clusters.")


def partition_coefficient(U: Partition | ArrayLike) -> float:
    """PC = (1/n) Σ u².

    Parameters
    ----------
    U : Partition or matrix
        The memberships: a row for each object, adding up to 1.

    Returns
    -------
    float
        From 1/c for the vaguest partition to 1 for a crisp one. Larger is better.

    Examples
    --------
    >>> partition_coefficient([[1, 0], [0.5, 0.5]])
    0.75
    """
    u = _memberships(U)
    return float((u**2).sum() / len(u))


def modified_coefficient(U: Partition | ArrayLike) -> float:
    """MPC = 1 - c/(c - 1) × (1 - PC).

    Parameters
    ----------
    U : Partition or matrix
        The memberships: a row for each object, adding up to 1.

    Returns
    -------
    float
        From 0 to 1 for every c. Larger is better.

    Examples
    --------
    >>> modified_coefficient([[1, 0], [0.5, 0.5]])
    0.5
    """
    c = _memberships(U).shape[1]
    return 1 - c / (c - 1) * (1 - partition_coefficient(U))


def partition_entropy(U: Partition | ArrayLike) -> float:
    """PE = -(1/n) Σ u ln u.

    Parameters
    ----------
    U : Partition or matrix
        The memberships: a row for each object, adding up to 1.

    Returns
    -------
    float
        0 for a crisp partition. Smaller is better.

    Examples
    --------
    >>> partition_entropy([[1, 0], [0, 1]])
    0.0
    """
    from scipy.special import entr

    u = _memberships(U)
    terms = entr(u)  # -u ln u, and 0 at u = 0
    return abs(float(terms.sum() / len(u)))


def fuzzy_entropy(U: Partition | ArrayLike, p: float | None = None) -> float:
    """Eₚ = c^(p-1) × (1/n) Σ 4u(1 - u).

    This is a reconstruction of Qing and Sun's index (2015), whose formula was not available.

    Parameters
    ----------
    U : Partition or matrix
        The memberships: a row for each object, adding up to 1.
    p : float, optional
        From 0 to 10, and by default 1/n. The smaller it is, the more a large c is favoured.

    Returns
    -------
    float
        0 for a crisp partition. Smaller is better.

    Examples
    --------
    >>> fuzzy_entropy([[1, 0], [0.5, 0.5]], p=1)
    1.0
    """
    u = _memberships(U)
    n, c = u.shape
    power = 1 / n if p is None else as_number(p)
    if not 0 <= power <= 10:
        raise ValueError(f"p must be a number from 0 to 10, not {p!r}.")
    h = 4 * u * (1 - u)
    return float(c ** (power - 1) * h.sum() / n)


def _points(P: Partition) -> Matrix:
    """The data behind a partition of at least two clusters."""
    if not isinstance(P, Partition):
        raise ValueError(
            "This index needs the centres and the data too. Pass the result of fl.cmeans or "
            "fl.agglomerate itself."
        )
    if P.method.why_not_lines:
        raise ValueError(f"This index does not apply: {P.method.why_not_lines}.")
    _check_two_clusters(P.memberships)
    return P._table.values


def _fuzzy_spreads(P: Partition) -> tuple[float, float]:
    """W = Σ uᵐ ‖x - v‖² and B = Σ uᵐ ‖v - x̄‖². For c-means, W is the objective J."""
    x = _points(P)
    pull = P.memberships**P.method.m
    within = pull * squared_distances(x, P.centers)
    between = pull * squared_distances(x.mean(axis=0, keepdims=True), P.centers)
    return float(within.sum()), float(between.sum())


def xie_beni(P: Partition) -> float:
    """XB = Σ uᵐ ‖x - v‖², over n times the least squared distance between two centres.

    Parameters
    ----------
    P : Partition
        From `cmeans` without noise, or from `agglomerate`. Distances are straight lines.

    Returns
    -------
    float
        Smaller is better.

    Examples
    --------
    >>> xie_beni(cmeans([0, 0, 4, 4], 2))
    0.0
    """
    within, _ = _fuzzy_spreads(P)
    n, c = P.memberships.shape
    apart = squared_distances(P.centers, P.centers)
    least = float(apart[np.triu_indices(c, k=1)].min())
    return within / (n * least) if least else np.inf


def fukuyama_sugeno(P: Partition) -> float:
    """FS = Σ uᵐ (‖x - v‖² - ‖v - x̄‖²), where x̄ is the mean of the data.

    Parameters
    ----------
    P : Partition
        From `cmeans` without noise, or from `agglomerate`. Distances are straight lines.

    Returns
    -------
    float
        Smaller is better.

    Examples
    --------
    >>> fukuyama_sugeno(cmeans([0, 0, 4, 4], 2))
    -16.0
    """
    within, between = _fuzzy_spreads(P)
    return within - between


def fuzzy_silhouette(P: Partition) -> float:
    """The mean silhouette, weighting each object by its largest membership less its second.

    Parameters
    ----------
    P : Partition
        From `cmeans` without noise or from `agglomerate`, with straight-line distances; or from
        `relational_cmeans`, with 1 - R.

    Returns
    -------
    float
        From -1 to 1, or NaN if the objects fall into one class or n. Larger is better.

    Examples
    --------
    >>> fuzzy_silhouette(cmeans([0, 0, 4, 4], 2))
    1.0
    """
    from sklearn.metrics import silhouette_samples

    if isinstance(P, RelationalPartition):
        _check_two_clusters(P.memberships)
        x, metric = np.maximum(P.method.D, 0), "precomputed"
        np.fill_diagonal(x, 0)  # It may hold rounding errors.
    else:
        points = _points(P)
        x, metric = P._units.standard(points), "euclidean"
    check_size(len(x))  # It takes the distance between every two objects.
    numbers = P.assignments()
    rising = np.sort(P.memberships, axis=1)
    leads = rising[:, -1] - rising[:, -2]
    if not 1 < len(set(numbers)) < len(x) or not leads.any():
        return np.nan
    announce("The silhouette", len(x))
    silhouettes = silhouette_samples(x, numbers, metric=metric)
    return float(np.average(silhouettes, weights=leads))


LARGER_IS_BETTER = ("PC", "MPC", "FSil")


def best(table: pd.DataFrame) -> pd.DataFrame:
    """Read off the winner of each index.

    Parameters
    ----------
    table : DataFrame
        The result of `sweep`.

    Returns
    -------
    DataFrame
        For each index: its best count, and whether that is at an edge of the range.

    Examples
    --------
    >>> best(sweep([0, 1, 10, 11, 20, 21], [2, 3, 4])).loc["XB"].to_dict()
    {'count': 3, 'at edge': False}
    """
    signs = [-1 if name in LARGER_IS_BETTER else 1 for name in table.columns]
    least_is_best = table * signs
    counts = least_is_best.dropna(axis=1, how="all").idxmin()
    edges = [table.index.min(), table.index.max()]
    return pd.DataFrame({"count": counts, "at edge": counts.isin(edges)})


class RunOptions(TypedDict, total=False):
    """What `sweep` passes on to `cmeans`."""

    seed: Seed
    starts: int
    start: str
    max_iter: int
    tol: float


def sweep(
    X: ArrayLike,
    counts: Iterable[int] = range(2, 10),
    m: float = 2,
    p: float | None = None,
    **options: Unpack[RunOptions],
) -> pd.DataFrame:
    """Run `cmeans` for each count, and score each result by every index.

    It warns if an index is best at an edge of the range, where a wider range might change its mind.

    Parameters
    ----------
    X : DataFrame or matrix
        A row for each object, and a column for each feature.
    counts : list of int
        The numbers of clusters to try, each 2 or more.
    m : float
        The exponent of c-means.
    p : float, optional
        The constant of `fuzzy_entropy`.
    **options
        Passed on to `cmeans`.

    Returns
    -------
    DataFrame
        A row for each count, and a column for each index.

    Examples
    --------
    >>> sweep([0, 1, 10, 11, 20, 21], [2, 3, 4]).columns.tolist()
    ['E_p', 'PC', 'PE', 'MPC', 'XB', 'FS', 'FSil']
    """
    counts = list(counts) if isinstance(counts, Iterable) else []
    if isinstance(X, Relation) or not counts:
        raise ValueError("Give a table of measurements, and counts such as range(2, 10).")
    counts = sorted({as_whole(count, "Each count", 2) for count in counts})
    small = len(as_table(X).rows) <= MAX_OBJECTS
    rows = []
    for count in with_progress(counts, "Sweep: count"):
        P = cmeans(X, count, m, **options)
        rows.append(
            {
                "E_p": fuzzy_entropy(P, p),
                "PC": partition_coefficient(P),
                "PE": partition_entropy(P),
                "MPC": modified_coefficient(P),
                "XB": xie_beni(P),
                "FS": fukuyama_sugeno(P),
                "FSil": fuzzy_silhouette(P) if small else np.nan,
            }
        )
    table = pd.DataFrame(rows, pd.Index(counts, name="count"))
    winners = best(table)
    edge = winners.index[winners["at edge"]].tolist()
    if edge:
        warnings.warn(
            f"The best count is at an edge of the range {counts[0]} to {counts[-1]} for "
            f"{', '.join(edge)}. That may reflect a drift with the count, and not the data.",
            stacklevel=2,
        )
    return table
