"""Indices that score a fuzzy partition, for choosing the number of clusters."""

import sys
import time
import warnings
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..relations.inputs import MAX_OBJECTS, Matrix, as_table, as_whole, check_size
from ..relations.relation import Relation
from .cmeans import cmeans
from .memberships import squared_distances
from .partition import Partition

PATIENCE = 5  # Seconds before a sweep starts to report its progress.


def _memberships(U: Any) -> Matrix:
    """Objects × clusters, with no negative entry and each row adding up to 1."""
    table = as_table(U.memberships if isinstance(U, Partition) else U)
    u, sums = table.values, table.values.sum(axis=1)
    bad = (u.min(axis=1) < 0) | (np.abs(sums - 1) > 1e-6)
    if bad.any():
        i = int(bad.argmax())
        raise ValueError(
            f"Row {table.rows[i]!r} adds up to {sums[i]:g}, and its least entry is {u[i].min():g}. "
            "Give a row for each object, with memberships from 0 to 1 that add up to 1."
        )
    if u.shape[1] < 2:
        raise ValueError("An index needs at least two clusters.")
    return u


def partition_coefficient(U: Any) -> float:
    """The mean of Σu²: 1 for a crisp partition and 1/c for the vaguest. Larger is better.

    >>> partition_coefficient([[1, 0], [0.5, 0.5]])
    0.75
    """
    return float((_memberships(U) ** 2).sum(axis=1).mean())


def modified_coefficient(U: Any) -> float:
    """The partition coefficient stretched to run from 0 to 1 for every c. Larger is better.

    >>> modified_coefficient([[1, 0], [0.5, 0.5]])
    0.5
    """
    c = _memberships(U).shape[1]
    return 1 - c / (c - 1) * (1 - partition_coefficient(U))


def partition_entropy(U: Any) -> float:
    """The mean of -Σ u ln u: 0 for a crisp partition. Smaller is better.

    >>> partition_entropy([[1, 0], [0, 1]])
    0.0
    """
    from scipy.special import entr

    return float(entr(_memberships(U)).sum(axis=1).mean()) + 0.0


def fuzzy_entropy(U: Any, p: float | None = None) -> float:
    """Eₚ = c^(p-1) × the mean of Σ 4u(1 - u), with p = 1/n by default. Smaller is better.

    This is a reconstruction of Qing and Sun's index (2015), whose formula was not available.

    >>> fuzzy_entropy([[1, 0], [0.5, 0.5]], p=1)
    1.0
    """
    u = _memberships(U)
    if p is not None and not (isinstance(p, Real) and 0 <= float(p) <= 10):
        raise ValueError(f"p must be a number from 0 to 10, not {p!r}.")
    power = (1 / len(u) if p is None else p) - 1
    return float(u.shape[1] ** power * (4 * u * (1 - u)).sum(axis=1).mean())


def _fit(P: Partition) -> tuple[Matrix, Matrix]:
    """The data of a c-means partition, and uᵐ with a row for each cluster."""
    if not isinstance(P, Partition) or P.weights is not None:
        raise ValueError("This index needs the result of fl.cmeans itself, with its centres.")
    return P._table.values, _memberships(P).T ** P.m


def xie_beni(P: Partition) -> float:
    """J over n times the least squared distance between centres. Smaller is better.

    >>> xie_beni(cmeans([0, 0, 4, 4], 2))
    0.0
    """
    n, apart = len(_fit(P)[0]), squared_distances(P.centers, P.centers)
    least = float(apart[np.triu_indices(len(apart), 1)].min())
    return P.objective / (n * least) if least else np.inf


def fukuyama_sugeno(P: Partition) -> float:
    """J less the same sum for the centres' distances from the data's mean. Smaller is better.

    >>> fukuyama_sugeno(cmeans([0, 0, 4, 4], 2))
    -16.0
    """
    x, pull = _fit(P)
    return P.objective - float(pull.sum(axis=1) @ ((P.centers - x.mean(axis=0)) ** 2).sum(axis=1))


def fuzzy_silhouette(P: Partition) -> float:
    """The mean silhouette, weighting each object by its lead in membership. Larger is better.

    >>> fuzzy_silhouette(cmeans([0, 0, 4, 4], 2))
    1.0
    """
    from sklearn.metrics import silhouette_samples

    x, numbers = _fit(P)[0], P.assignments()
    check_size(len(x))  # It takes the distance between every two objects.
    second, first = np.sort(P.memberships, axis=1)[:, -2:].T
    if not 1 < len(set(numbers)) < len(x) or not (first > second).any():
        return np.nan
    return float(
        np.average(silhouette_samples(P._units.standard(x), numbers), weights=first - second)
    )


LARGER_IS_BETTER = ("PC", "MPC", "FSil")


def best(table: pd.DataFrame) -> pd.DataFrame:
    """For each index in a `sweep`: its best count, and whether that is at an edge of the range.

    >>> best(sweep([0, 1, 10, 11, 20, 21], [2, 3, 4])).loc["XB"].to_dict()
    {'count': 3, 'at edge': False}
    """
    signs = [-1 if name in LARGER_IS_BETTER else 1 for name in table.columns]
    counts = (table * signs).dropna(axis=1, how="all").idxmin()
    return pd.DataFrame(
        {"count": counts, "at edge": counts.isin([table.index.min(), table.index.max()])}
    )


def sweep(
    X: Any,
    counts: Iterable[int] = range(2, 10),
    m: float = 2,
    p: float | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Run `cmeans` with these `options` for each count, and score each result by every index.

    Warns if an index is best at an edge of the range, where a wider range might change its mind.

    >>> sweep([0, 1, 10, 11, 20, 21], [2, 3, 4]).columns.tolist()
    ['E_p', 'PC', 'PE', 'MPC', 'XB', 'FS', 'FSil']
    """
    if isinstance(X, Relation) or not isinstance(counts, Iterable) or not (counts := list(counts)):
        raise ValueError("Give a table of measurements, and counts such as range(2, 10).")
    counts = sorted({as_whole(count, "Each count", 2) for count in counts})
    small, rows, began = len(as_table(X).rows) <= MAX_OBJECTS, [], time.monotonic()
    for count in counts:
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
        if time.monotonic() - began > PATIENCE:
            print(f"Done {len(rows)} of {len(counts)} counts.", file=sys.stderr, flush=True)
    table = pd.DataFrame(rows, pd.Index(counts, name="count"))
    if edge := best(table).query("`at edge`").index.tolist():
        warnings.warn(
            f"The best count is at an edge of the range {counts[0]} to {counts[-1]} for "
            f"{', '.join(edge)}. That may reflect a drift with the count, and not the data.",
            stacklevel=2,
        )
    return table
