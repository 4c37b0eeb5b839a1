"""The F statistic of every cut of a tree, for choosing λ."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .inputs import Matrix, as_table, as_whole, matching
from .relation import Relation
from .rounding import TOLERANCE, Printed, at_least

if TYPE_CHECKING:
    from .hierarchy import Hierarchy

NO_F = (
    "None of these cuts has an F value: F needs at least two classes, at least one class with "
    "more than one object, and rows that differ. Choose λ from what you know of the subject."
)


def features_of(tree: "Hierarchy", X: Any) -> Matrix:
    """The rows of X, in the order of the tree's objects."""
    if isinstance(X, Relation):
        raise ValueError("F is computed from the table of measurements, not from the relation.")
    table, labels = as_table(X), tuple(tree.labels)
    if len(table.rows) != len(labels):
        raise ValueError(f"The tree has {len(labels)} objects, but X has {len(table.rows)} rows.")
    return table.values[matching(labels, table.rows), :]


def spreads(tree: "Hierarchy", x: Matrix) -> tuple[Matrix, Matrix]:
    """The sums of squares between the classes and within them, at each level.

    Merging classes of sizes a and b whose means are d apart moves ab/(a + b) × d² from the first
    sum to the second. So one pass over the merges gives every level.
    """
    n = len(x)
    means, sizes, moved = np.vstack([x - x[0], np.empty_like(x)]), [1] * n, np.zeros(n - 1)
    for k, (a, b) in enumerate(tree.linkage[:, :2].astype(int).tolist()):
        gap, share = means[b] - means[a], sizes[b] / (sizes[a] + sizes[b])
        moved[k] = sizes[a] * share * (gap @ gap)
        means[n + k] = means[a] + share * gap
        sizes.append(sizes[a] + sizes[b])
    done = n - np.array(tree.counts)
    between = np.append(np.cumsum(moved[::-1])[::-1], 0)[done]
    within = np.append(0, np.cumsum(moved))[done]
    return between, np.where(within > TOLERANCE**2 * between, within, 0)


def f_table(tree: "Hierarchy", X: Any, max_classes: int | None = None) -> pd.DataFrame:
    """See `Hierarchy.f_table`."""
    from scipy.special import fdtri

    x = features_of(tree, X)
    between, within = spreads(tree, np.ldexp(x, -np.frexp(np.abs(x).max())[1]))  # F has no units.
    n, r = len(x), np.array(tree.counts)
    defined = (r > 1) & (r < n)
    with np.errstate(divide="ignore", invalid="ignore"):
        f = np.where(defined, (between / (r - 1)) / (within / (n - r)), np.nan)
    critical = np.where(defined, fdtri(np.maximum(r - 1, 1), np.maximum(n - r, 1), 0.95), np.nan)
    levels = [Printed(level) for level in tree.levels]
    for level, text in zip(levels, tree.printed_levels, strict=True):
        level.text = text
    columns = {"level": pd.array(levels, dtype=object), "F": f, "critical": critical}
    table = pd.DataFrame(columns, pd.Index(r, name="classes"))
    return table if max_classes is None else table[r <= as_whole(max_classes, "max_classes", 2)]


def best_row(table: pd.DataFrame) -> int:
    """The position of the largest F. Of equal ones, that with the fewest classes."""
    f = table["F"].to_numpy()
    if np.isnan(f).all():
        raise ValueError(NO_F)
    return int(np.flatnonzero(at_least(f, np.nanmax(f)))[-1])
