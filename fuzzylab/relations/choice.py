"""Choosing λ (chapter 08): the F statistic of every cut of a tree, and the best cut."""

import math

import numpy as np

from .rounding import TOLERANCE, at_least
from .types import Mask, Matrix, Positions

NO_F = (
    "None of these cuts has an F value: F needs at least two classes, at least one class with "
    "more than one object, and rows that differ. Choose λ from what you know of the subject."
)
HANDFUL = 4  # This many classes are never too many, however small the table.


def class_spreads(x: Matrix, members: Mask) -> tuple[float, float]:
    """One class's terms of B = Σ nⱼ ‖vⱼ - v̄‖² and of W = Σ Σ ‖x - vⱼ‖²."""
    rows = x[members]
    mean = rows.mean(axis=0)
    between = len(rows) * ((mean - x.mean(axis=0)) ** 2).sum()
    within = ((rows - mean) ** 2).sum()
    return float(between), float(within)


def spreads(x: Matrix, merges: Matrix, counts: Positions) -> tuple[Matrix, Matrix]:
    """B and W, the sums of `class_spreads` over the classes, for each number of classes.

    Merging classes of sizes a and b whose means are d apart moves ab/(a + b) × d² from B to W.
    So one pass over the merges gives every cut.
    """
    n = len(x)
    first, second = merges[:, :2].astype(int).T
    sizes = np.append(np.ones(n), merges[:, 3])
    shares = sizes[second] / sizes[n:]  # b / (a + b)
    means = list(x - x[0])
    for a, b, share in zip(first.tolist(), second.tolist(), shares.tolist(), strict=True):
        means.append(means[a] + share * (means[b] - means[a]))
    v = np.array(means)
    moved = sizes[first] * shares * ((v[second] - v[first]) ** 2).sum(axis=1)

    moved_so_far = np.append(0, moved.cumsum())
    still_to_move = np.append(0, moved[::-1].cumsum())
    within = moved_so_far[n - counts]
    between = still_to_move[counts - 1]
    only_rounding_error = within <= TOLERANCE**2 * between
    return between, np.where(only_rounding_error, 0, within)


def f_statistic(x: Matrix, merges: Matrix, counts: Positions) -> Matrix:
    """F for each number of classes r. It is NaN where it would be 0 / 0."""
    n, r = len(x), counts
    x = x - x[0]
    size = np.abs(x).max() or 1  # F has no units, and this keeps the squares in range.
    B, W = spreads(x / size, merges, r)
    with np.errstate(divide="ignore", invalid="ignore"):
        F = (B / (r - 1)) / (W / (n - r))
    return np.where((1 < r) & (r < n), F, np.nan)


def critical_values(n: int, counts: Positions) -> Matrix:
    """F₀.₀₅(r - 1, n - r) for each number of classes r. It is NaN for 1 class and for n."""
    from scipy.special import fdtri  # Slow to import, and closures do not need it.

    r = counts
    return np.where((1 < r) & (r < n), fdtri(r - 1, n - r, 0.95), np.nan)


def summarising(n: int, counts: Positions, leaves_one_alone: Mask) -> Mask:
    """Which cuts summarise the table: those with few classes, or with no object left alone."""
    most = max(math.ceil(math.sqrt(n)), HANDFUL)
    return (counts <= most) | ~leaves_one_alone


def lifetimes(levels: Matrix, method: str = "closure") -> Matrix:
    """For each cut, the share of its level that λ must lose before the classes change.

    The other linkages end at or near level 0, so their cut into two would always live longest.
    Their lifetime is the share of the next distance 1 - λ′ that 1 - λ has still to grow.
    """
    level, next_lower = levels[:-1], levels[1:]
    if method == "closure":
        return np.append(1 - next_lower / level, 0)
    return np.append(1 - (1 - level) / (1 - next_lower), 0)


def scores(F: Matrix, lifetimes: Matrix, summaries: Mask) -> Matrix:
    """F × lifetime for each cut that summarises the table, and NaN for the others."""
    has_f = ~np.isnan(F)
    running = summaries & has_f
    if not running.any():  # Ties have left only cuts with many classes.
        running = has_f

    # Equal rows make F infinite whether they are whole classes, or just rounded readings.
    longest = lifetimes[running].max(initial=0)
    short_lived = ~at_least(lifetimes, longest / 3)
    running = running & ~(np.isinf(F) & short_lived)
    return np.where(running, F * lifetimes, np.nan)


def best_row(values: Matrix) -> int:
    """The position of the largest value. Of equal ones the last, which has the fewest classes."""
    if np.isnan(values).all():
        raise ValueError(NO_F)
    is_largest = at_least(values, np.nanmax(values))
    return int(np.flatnonzero(is_largest)[-1])
