"""Objects as points in a plane, coloured by class or by membership; and feature weights."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from ...partitions.partition import Partition
from ...relations.inputs import as_table
from .matrices import DEEP
from .style import ACCENT, GREY, PALETTE, SIZE, axes, canvas, set_labels

# No yellow: beside the others, it would look as pale as a point in doubt.
COLORS = to_rgba_array([*PALETTE[:5], "#7f4f24", "#332288", "#555555"])[:, :3]
MARKERS = "os^Dv<>P"  # Clusters that have to share a colour differ in shape.


def _plane(x: Any, features: Any, ax: Axes | None) -> Axes:
    if x.shape[1] < 2:
        raise ValueError("A picture of points needs two features. The first two are drawn.")
    ax = canvas(features[0], features[1], ax)
    spans = np.ptp(x[:, :2], axis=0)
    if spans.max() <= 10 * spans.min():  # Otherwise the picture would be a thin strip.
        ax.set_aspect("equal", adjustable="box")
    return ax


def _scatter(ax: Axes, x: Any, numbers: Any, colors: Any) -> None:
    for shape in np.unique(numbers // len(COLORS)):
        some = numbers // len(COLORS) == shape
        marker = "x" if shape < 0 else MARKERS[shape % len(MARKERS)]
        ax.scatter(x[some, 0], x[some, 1], 70 if len(x) <= 30 else 16, colors[some], marker=marker)


def points(X: Any, classes: Any = None, ax: Axes | None = None) -> Axes:
    """The first two features, with a colour for each number in `classes`. -1 is noise.

    >>> len(points([[0, 0], [1, 1], [5, 4]], [0, 0, -1]).collections)
    2
    """
    table = as_table(X)
    numbers = np.zeros(len(table.rows), dtype=int) if classes is None else np.asarray(classes)
    if numbers.shape != (len(table.rows),) or numbers.dtype.kind not in "iub":
        raise ValueError(f"classes must be {len(table.rows)} whole numbers, one for each row.")
    seen = dict.fromkeys(numbers[numbers >= 0].tolist())  # Colours go by first appearance.
    places = {k: place for place, k in enumerate(seen)}
    numbers = np.array([places.get(k, -1) for k in numbers.tolist()])
    colors = np.where(
        numbers[:, None] < 0, to_rgba_array(GREY)[:, :3], COLORS[numbers % len(COLORS)]
    )
    ax = _plane(table.values, table.columns, ax)
    _scatter(ax, table.values, numbers, colors)
    return ax


def partition(P: Partition, ax: Axes | None = None) -> Axes:
    """The first two features, each point in its main cluster's colour and paler where in doubt.

    >>> from fuzzylab import cmeans
    >>> len(partition(cmeans([[0, 0], [1, 1], [5, 4]], 2)).collections[-1].get_offsets())
    2
    """
    x, c, numbers = P._table.values, len(P.centers), P.assignments()
    sure = (P.memberships.max(axis=1, keepdims=True) * c - 1) / (c - 1) if c > 1 else 1
    colors = np.clip(sure * COLORS[numbers % len(COLORS)] + (1 - sure) * 0.85, 0, 1)
    ax = _plane(x, P.features, ax)
    _scatter(ax, x, numbers, colors)
    ax.scatter(P.centers[:, 0], P.centers[:, 1], 170, "black", marker="X", edgecolors="white")
    return ax


def weights(P: Partition, ax: Axes | None = None, *, marked: Any = None) -> Axes:
    """The weight that each cluster gives each feature. True entries of `marked` get a dot.

    >>> from fuzzylab import agglomerate, datasets
    >>> weights(agglomerate(datasets.blobs(3)[0])).images[0].get_array().shape
    (3, 2)
    """
    if getattr(P, "weights", None) is None:
        raise ValueError("Only the result of fl.agglomerate has feature weights.")
    w = np.asarray(P.weights)
    ax = axes(ax, 10, 1.6 + 0.45 * len(w))
    image = ax.imshow(w, DEEP, vmin=0, aspect="auto")
    ax.figure.colorbar(image, ax=ax).set_label("weight", size=SIZE)
    if marked is not None:
        rows, columns = np.nonzero(marked)
        ax.scatter(columns, rows, 60, ACCENT, edgecolors="white")
    set_labels(ax.xaxis, P.features, rotation=90)
    set_labels(ax.yaxis, [f"cluster {k}" for k in range(len(w))])
    return ax
