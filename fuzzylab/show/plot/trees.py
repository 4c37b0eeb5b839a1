"""The dynamic clustering diagram."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ...relations import direct
from ...relations.hierarchy import Hierarchy, as_similarity, as_tree, hierarchy
from ...relations.inputs import as_level
from ...relations.relation import Relation
from ...relations.rounding import at_least
from .graphs import graph
from .style import ACCENT, GREY, LABELLED, PALETTE, SIZE, axes, set_labels, width_in_points


def class_colors(tree: Hierarchy, level: float) -> list[str]:
    """A colour for each object: its class's, or grey if it is alone.

    When two classes join, the larger keeps its colour. The classes that last longest get the
    first colours of the palette, so the few classes of a low cut look different.
    """
    n = len(tree.order)
    leader, size, ended = list(range(n)), [1] * n, []
    for pair in tree.linkage[:, :2].astype(int).tolist():
        winner, loser = sorted(pair, key=lambda k: (-size[k], leader[k]))
        if size[loser] > 1:
            ended.append(leader[loser])
        leader.append(leader[winner])
        size.append(size[winner] + size[loser])
    numbers = tree.assignments(level)
    colors = [GREY] * n
    for rank, i in reversed(list(enumerate([leader[-1], *reversed(ended)]))):
        colors[numbers[i]] = PALETTE[rank % len(PALETTE)]
    sizes = np.bincount(numbers)
    return [colors[number] if sizes[number] > 1 else GREY for number in numbers]


def dendrogram(tree: Any, ax: Axes | None = None, *, level: float | None = None) -> Axes:
    """The tree of classes against a λ axis. With `level`, show that cut and colour its classes.

    >>> dendrogram([[1, 0.8], [0.8, 1]]).get_xlabel()
    'level λ'
    """
    tree = as_tree(tree)
    level = None if level is None else as_level(level)
    n, labels = len(tree.order), tree.labels
    lowest = min(tree.levels[-1], 1 if level is None else level)
    margin = 0.04 * (1 - lowest or 1)
    colors = [PALETTE[0]] * n if level is None else class_colors(tree, level)

    # For each cluster: the level of its bar, the bar's two ends, and one of its objects.
    nodes = [(1 + margin, y, y, i) for i, y in enumerate(np.argsort(tree.order).tolist())]
    lines = []
    shades: list[str] = []
    merges = zip(tree.linkage[:, :2].astype(int).tolist(), np.sort(tree.links)[::-1], strict=True)
    for pair, x in merges:
        ends, member = [], nodes[pair[0]][3]
        for start, low, high, _ in (nodes[k] for k in pair):
            if start == x:  # A tie: lengthen that bar instead of starting another.
                ends += [low, high]
            else:
                ends.append((low + high) / 2)
                lines.append([(start, ends[-1]), (x, ends[-1])])
        lines.append([(x, min(ends)), (x, max(ends))])
        nodes.append((x, min(ends), max(ends), member))
        joined = level is None or at_least(x, level)
        shades += [colors[member] if joined else GREY] * (len(lines) - len(shades))
    x, low, high, member = nodes[-1]
    lines.append([(x, (low + high) / 2), (lowest - margin, (low + high) / 2)])
    shades.append(shades[-1] if shades else colors[member])

    ax = axes(ax, 7, 1.3 + min(0.45 * n, 2 + 0.17 * n) if n <= LABELLED else 6)
    width = 2.5 if n <= 8 else 1.5 if n <= LABELLED else 0.8
    ax.add_collection(LineCollection(lines, colors=shades, lw=width, capstyle="projecting"))
    if level is not None:
        ax.axvline(level, color=ACCENT, linestyle="--", linewidth=1.5, zorder=1.8)
    ax.set(xlim=(1 + margin, lowest - margin), ylim=(n - 0.5, -0.5))
    _mark_levels(ax, tree)
    ax.set_xlabel("level λ", size=SIZE)
    set_labels(ax.yaxis, [labels[i] for i in tree.order])
    if n > LABELLED:
        ax.set_ylabel(f"{n:,} objects", size=SIZE)
    ax.grid(axis="x", color="#e4e4e4")
    ax.set_axisbelow(True)
    ax.spines[["left", "top", "right"]].set_visible(False)
    return ax


def _mark_levels(ax: Axes, tree: Hierarchy) -> None:
    """Put the ticks at the levels themselves if there is room, if need be with upright labels."""
    gap = np.min(-np.diff(tree.levels), initial=1) / np.ptp(ax.get_xlim())
    room = gap * width_in_points(ax)
    if len(tree.levels) <= 8 and room >= SIZE - 4:
        texts = tree.printed_levels
        upright = room < 0.7 * SIZE * max(map(len, texts))
        ax.set_xticks(tree.levels, texts, rotation=90 * upright, size=min(SIZE, room))


def tree_graph(R: Relation, tree: Hierarchy, ax: Axes | None, level: float) -> Axes:
    """The graph of R at a level, with classmates side by side and in their class's colour."""
    colors, labels = class_colors(tree, level), tree.labels
    ring = Relation(np.asarray(R)[np.ix_(tree.order, tree.order)], [labels[i] for i in tree.order])
    return graph(ring, ax, level=level, colors=[colors[i] for i in tree.order])


def spanning_tree(R: Any, ax: Axes | None = None, *, level: float = 0) -> Axes:
    """A maximum spanning tree of a similarity, without its links weaker than `level`.

    >>> len(spanning_tree([[1, 0.8, 0.1], [0.8, 1, 0.6], [0.1, 0.6, 1]]).patches)
    2
    """
    R = as_similarity(R)
    links = np.eye(len(R))
    for x, y, strength in direct.spanning_tree(R):
        links[R.position((x, y))] = links[R.position((y, x))] = strength
    return tree_graph(R._with(links), hierarchy(R), ax, as_level(level))
