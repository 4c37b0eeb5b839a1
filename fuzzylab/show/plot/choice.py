"""The F statistic of each cut, beside its critical value."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from ...relations import choice
from ...relations.hierarchy import Hierarchy, as_tree
from ...relations.types import Mask, Matrix
from .style import ACCENT, GREY, SIZE, canvas

MOST_DOTS = 70
PALE = "#a9cde2"
ABOVE: dict[str, Any] = {
    "loc": "lower center",
    "bbox_to_anchor": (0.5, 1),
    "ncols": 2,
    "columnspacing": 0.8,
    "handlelength": 1.4,
    "frameon": False,
}


def f_values(
    tree: Hierarchy | ArrayLike,
    X: ArrayLike,
    ax: Axes | None = None,
    *,
    max_classes: int | None = None,
    level: float | None = None,
) -> Axes:
    """F against the number of classes, with a star on the cut that `best_level` chooses.

    The cuts that it passes over are pale.

    Parameters
    ----------
    tree : Hierarchy or Relation
        The tree, or the similarity to make it from.
    X : DataFrame or matrix
        The measurements.
    ax : Axes, optional
        Where to draw. By default, on a new figure.
    max_classes : int, optional
        Draw only the cuts with at most this many classes, and star the largest F among them.
    level : float, optional
        Mark this cut with a line.

    Returns
    -------
    Axes
        Those drawn on.

    Examples
    --------
    >>> import fuzzylab as fl
    >>> X = [0, 1, 8, 9, 10]
    >>> f_values(fl.similarity(X), X).get_legend().get_texts()[-1].get_text()
    'largest F, λ = 0.9'
    """
    tree = as_tree(tree)
    cuts = tree._cuts(X, max_classes)
    ax = canvas("number of classes", "F", ax)
    if cuts["F"].isna().all():
        ax.text(0.5, 0.5, "No cut has an F value.", ha="center", size=SIZE, transform=ax.transAxes)
        return ax
    counts = cuts.index.to_numpy()
    F = cuts["F"].to_numpy()
    critical = choice.critical_values(len(tree.labels), counts)
    running = cuts["score"].notna().to_numpy()
    best = choice.best_row(cuts["score"].to_numpy())

    top = _top(F, running, critical)
    height = np.where(np.isinf(F), 0.95 * top, F)
    dot = "o" if len(F) <= MOST_DOTS else ""
    ax.plot(counts, np.where(running, height, np.nan), marker=dot, label="F")
    if (~running & ~np.isnan(F)).any():
        ax.plot(counts, height, marker=dot, color=PALE, zorder=1.5, label="passed over")
    dash = "_" if np.isfinite(critical).sum() == 1 else ""  # A line needs two points.
    ax.plot(counts, critical, "--", marker=dash, color=GREY, label="critical value, 5%")
    text = tree.printed_levels[tree.counts.index(counts[best])]
    name = f"{_why_chosen(F, best)}, λ = {text}"
    ax.plot(counts[best], height[best], "*", color=ACCENT, ms=16, label=name)
    for count in counts[np.isinf(F)]:
        ax.annotate(
            "∞", (count, 0.95 * top), (0, -20), textcoords="offset points", ha="center", size=SIZE
        )
    if level is not None:
        ax.axvline(len(tree.classes(level)), color=ACCENT, linestyle=":", zorder=1)

    ax.set_ylim(0, top)
    if len(F) > MOST_DOTS:  # Otherwise the few classes that matter would be squeezed together.
        ax.set_xscale("log")
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if len(F) < 1000 else (1,)))
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        ax.xaxis.set_minor_formatter(NullFormatter())
    else:
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    ax.legend(fontsize=SIZE - 2, **ABOVE)
    return ax


def _top(F: Matrix, running: Mask, critical: Matrix) -> float:
    """The top of the axis. Both curves may soar as r nears n, and are then left to run off."""
    finite = np.isfinite(F)
    top = max(F[finite & running].max(initial=0), np.nanmin(critical))
    others = np.concatenate([F[finite], critical])
    return 1.15 * others[others <= 2.2 * top].max()


def _why_chosen(F: Matrix, best: int) -> str:
    if np.isinf(F[best]):
        return "infinite F"
    return "largest F" if choice.best_row(F) == best else "chosen"
