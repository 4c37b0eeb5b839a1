"""A relation as a graph: a dot for each object, and a line or an arrow for each link."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch

from ...relations.inputs import Matrix, as_level
from ...relations.relation import Relation, as_relation
from ...relations.rounding import at_least, printed
from .style import ACCENT, GREY, LABELLED, PALETTE, SIZE, as_typed, axes

MOST_LINKS = 1000


def graph(
    R: Any,
    ax: Axes | None = None,
    *,
    level: float = 0,
    path: Sequence[Hashable] = (),
    marked: Iterable[tuple[Hashable, Hashable]] = (),
    colors: Sequence[str] | None = None,
    arrows: bool = False,
) -> Axes:
    """Draw the links of strength `level` or more, thicker where stronger.

    The links along `path` are picked out. Pairs in `marked` are dashed, even if their link is 0.
    Unless `arrows` is true, a symmetric relation gets plain lines and a reflexive one no loops.
    A relation between two sets is drawn from left to right.

    >>> ax = graph([[1, 0.8, 0], [0.8, 1, 0.6], [0, 0.6, 1]], path=["x1", "x2", "x3"])
    >>> len(ax.patches)
    2
    """
    R, level = as_relation(R), as_level(level)
    r, one_set = np.asarray(R), R.labels == R.columns
    directed = arrows or not (one_set and R.is_symmetric())
    along = {R.position(pair) for pair in pairwise(path)}
    dashed = {R.position(pair) for pair in marked}
    drawn = at_least(r, level) & (r > 0)
    if one_set and not arrows and R.is_reflexive():
        np.fill_diagonal(drawn, False)
    for place in along | dashed:
        drawn[place] = True
    if not directed:
        drawn = np.triu(drawn | drawn.T)
        along, dashed = ({(min(p), max(p)) for p in pairs} for pairs in (along, dashed))
    if drawn.sum() > MOST_LINKS:
        raise ValueError(
            f"{drawn.sum():,} links are too many to read; up to {MOST_LINKS:,} are drawn. "
            "Give a higher level, or use fl.plot.heatmap."
        )

    ax = axes(ax, 5.5, 4.4)
    starts, ends = _place_objects(R, ax, colors, drawn.diagonal() & one_set)
    if arrows or one_set and drawn.diagonal().any():  # Leave room for loops.
        ax.set(xlim=np.add(ax.get_xlim(), [-0.4, 0.4]), ylim=np.add(ax.get_ylim(), [-0.3, 0.3]))
    numbered = drawn.sum() <= 21 and max(R.shape) <= 10 and not np.isin(r, (0, 1)).all()
    for i, j in np.argwhere(drawn).tolist():
        picked = (i, j) in along or (i, j) in dashed
        style = {
            "color": ACCENT if picked else "#b4b4b4" if along or dashed else GREY,
            "linewidth": 2 if (i, j) in dashed else 0.6 + 3 * r[i, j],
            "linestyle": (0, (2, 2)) if (i, j) in dashed else "solid",
            "zorder": 2 if picked else 1,
        }
        if one_set and i == j:
            spot = _loop(ax, starts[i], style)
        else:
            bend = 0.16 if directed and one_set and drawn[j, i] else 0
            spot = _link(ax, starts[i], ends[j], directed, bend, style, one_set)
        if numbered or picked:
            ax.annotate(
                printed(r[i, j]),
                spot,
                ha="center",
                va="center",
                size=SIZE - 1,
                color=ACCENT if picked else "black",
                bbox={"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none"},
            )
    return ax


def _place_objects(
    R: Relation, ax: Axes, colors: Sequence[str] | None, looped: Any
) -> tuple[Matrix, Matrix]:
    """Draw the dots and their labels. Returns where the rows' and the columns' objects are."""
    n, m = R.shape
    if R.labels == R.columns:
        angles = np.pi / 2 - 2 * np.pi * (np.arange(n) - 0.5 * (n % 2 == 0)) / n
        starts = ends = spots = np.column_stack([np.cos(angles), np.sin(angles)])
        aside = spots @ [[-0.2, 1.4], [-1.4, -0.2]]  # Where a label is clear of its object's loop.
        labels, outwards = R.labels, np.where(looped[:, None], aside, spots)
    else:
        starts, ends = (
            np.column_stack([np.full(k, side), np.linspace(1.6, -1.6, k + 2)[1:-1]])
            for k, side in ((n, -1.0), (m, 1.0))
        )
        spots, labels = np.vstack([starts, ends]), R.labels + R.columns
        outwards = spots * [1, 0]

    ax.scatter(
        spots[:, 0], spots[:, 1], s=min(260, 4000 / len(spots)), c=colors or PALETTE[0], zorder=4
    )
    texts, font = as_typed(labels if len(labels) <= LABELLED else [])
    for text, spot, (dx, dy) in zip(texts, spots, outwards, strict=False):
        ha = "left" if dx > 0.3 else "right" if dx < -0.3 else "center"
        va = "bottom" if dy > 0.5 else "top" if dy < -0.5 else "center"
        ax.annotate(
            text,
            spot,
            (12 * dx, 12 * dy),
            textcoords="offset points",
            ha=ha,
            va=va,
            size=SIZE if len(labels) <= 20 else SIZE - 4,
            **font,
        )
    low, high = spots.min(axis=0) - 0.3, spots.max(axis=0) + 0.3
    ax.set(xlim=(low[0], high[0]), ylim=(min(low[1], -0.5), max(high[1], 0.5)), aspect="equal")
    ax.set_axis_off()
    return starts, ends


def _link(
    ax: Axes, start: Any, end: Any, arrow: bool, bend: float, style: dict[str, Any], ring: bool
) -> Any:
    """Draw one link, and return the spot for its number: off centre where links would cross."""
    ax.add_patch(
        FancyArrowPatch(
            start,
            end,
            arrowstyle="-|>" if arrow else "-",
            connectionstyle=f"arc3,rad={bend}",
            mutation_scale=20,
            shrinkA=9 * arrow,
            shrinkB=9 * arrow,
            in_layout=False,
            **style,
        )
    )
    share = 0.5 if ring and (bend or np.hypot(*(start + end)) > 0.01) else 0.3 if ring else 0.2
    dx, dy = end - start
    return start + share * (end - start) + bend / 2 * np.array([dy, -dx])


def _loop(ax: Axes, spot: Any, style: dict[str, Any]) -> Any:
    """Draw an object's link to itself, and return the spot for its number."""
    ax.add_patch(Circle(1.2 * spot, 0.2, fill=False, clip_on=False, **style))
    return 1.42 * spot
