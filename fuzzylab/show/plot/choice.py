"""The F statistic of each cut, beside its critical value."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...relations import choice
from ...relations.hierarchy import as_tree
from .style import ACCENT, GREY, SIZE, canvas


def f_values(
    tree: Any,
    X: Any,
    ax: Axes | None = None,
    *,
    max_classes: int | None = None,
    level: float | None = None,
) -> Axes:
    """F against the number of classes, with the largest marked. A line marks the cut at `level`.

    >>> import fuzzylab as fl
    >>> X = [0, 1, 8, 9, 10]
    >>> f_values(fl.similarity(X), X).get_legend().get_texts()[-1].get_text()
    'largest F, λ = 0.9'
    """
    tree = as_tree(tree)
    table = choice.f_table(tree, X, max_classes)
    ax = canvas("number of classes", "F", ax)
    if table["F"].isna().all():
        ax.text(0.5, 0.5, "No cut has an F value.", ha="center", size=SIZE, transform=ax.transAxes)
        return ax
    best = choice.best_row(table)
    count, f, critical = map(np.asarray, (table.index, table["F"], table["critical"]))
    finite = f[np.isfinite(f)]
    top = max([*finite, np.nanmin(critical)])
    top = 1.15 * max([top, *critical[critical <= 2 * top]])  # Critical values soar as r nears n.
    height = np.minimum(f, 0.95 * top)
    ax.plot(count, height, marker="o" if len(f) <= 70 else "", label="F")
    ax.plot(
        count,
        critical,
        "--",
        marker="_" * (len(finite) < 2),
        color=GREY,
        label="critical value, 5%",
    )
    name = "largest F" if np.isfinite(f[best]) else "infinite F"
    text = table["level"].iloc[best]
    ax.plot(count[best], height[best], "*", color=ACCENT, ms=16, label=f"{name}, λ = {text}")
    if level is not None:
        ax.axvline(len(tree.classes(level)), color=ACCENT, linestyle=":", zorder=1)
    ax.set_ylim(0, top)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    ax.legend(fontsize=SIZE - 2, loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    return ax
