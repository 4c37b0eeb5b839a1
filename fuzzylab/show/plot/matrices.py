"""A relation as a heat map."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from ...relations.display import BLUE
from ...relations.inputs import as_level
from ...relations.relation import as_relation
from ...relations.rounding import at_least, printed
from .style import ACCENT, LABELLED, PALETTE, SIZE, axes, set_labels, width_in_points

LIGHT = LinearSegmentedColormap.from_list("light", np.array([(255, 255, 255), BLUE]) / 255)
DEEP = LinearSegmentedColormap.from_list("deep", ["white", PALETTE[4], PALETTE[0], "#00263b"])


def heatmap(
    R: Any,
    ax: Axes | None = None,
    *,
    level: float = 0,
    marked: Iterable[tuple[Hashable, Hashable]] = (),
) -> Axes:
    """Shade each entry by its membership. Those below `level` stay white; `marked` are boxed.

    >>> len(heatmap([[1, 0.8], [0.3, 1]], level=0.5).texts)
    4
    """
    R, level = as_relation(R), as_level(level)
    boxes = [R.position(pair) for pair in marked]
    (n, m), stride = R.shape, 1 + max(R.shape) // 2000  # More entries than pixels are of no use.
    values = np.asarray(R)[::stride, ::stride]
    kept, numbered = at_least(values, level), max(n, m) <= 16
    ax = axes(ax, min(2.2 + 0.42 * m, 9), min(1.5 + 0.42 * n, 8))
    image = ax.imshow(
        values * kept,
        LIGHT if numbered else DEEP,
        vmin=0,
        vmax=1,
        extent=(-0.5, m - 0.5, n - 0.5, -0.5),
        aspect="equal" if numbered or n == m else "auto",
    )
    if numbered:
        texts = {place: printed(value) for place, value in np.ndenumerate(values)}
        size = min(SIZE, 1.35 * width_in_points(ax) / m / max(map(len, texts.values())))
        for (i, j), text in texts.items():
            colour = "black" if kept[i, j] else "#666666"
            ax.text(j, i, text, ha="center", va="center", size=size, color=colour, in_layout=False)
    else:
        ax.figure.colorbar(image, ax=ax, shrink=0.8).set_label("membership", size=SIZE)
    for i, j in boxes:
        ax.add_patch(Rectangle((j - 0.46, i - 0.46), 0.92, 0.92, fill=False, ec=ACCENT, lw=2.5))

    ax.xaxis.tick_top()
    crowded = m * max(len(str(label)) for label in R.columns) > 24
    set_labels(ax.xaxis, R.columns, rotation=90 if crowded else 0)
    set_labels(ax.yaxis, R.labels)
    if max(n, m) > LABELLED:
        ax.set_xlabel(f"{n:,} × {m:,} entries, in input order", size=SIZE)
    return ax
