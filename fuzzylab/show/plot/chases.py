"""The points that a proof chases, with the links that it supposes and those that it finds."""

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.bezier import BezierSegment
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path

from .style import ACCENT, PALETTE, SIZE, axes

if TYPE_CHECKING:  # The other figures do not need sympy.
    from ...symbolic.narration import Link
    from ...symbolic.results import Result

MOST_POINTS = 8  # A notebook draws no larger chase unasked.


def points_of(links: "list[Link]") -> list[str]:
    """The points in a row from x to y, by how many supposed links from x they lie."""
    supposed = [{link.start, link.end} for link in links if not link.is_derived]
    row = ["x"]
    for point in row:
        row += sorted({p for ends in supposed if point in ends for p in ends} - {*row, "y"})
    rest = {p for link in links for p in (link.start, link.end)} - {*row, "y"}
    return [*row, *sorted(rest), "y"]


def chase(result: "Result", ax: Axes | None = None) -> Axes:
    """Draw the longest case of a proof: supposed links in blue, and derived ones dashed.

    Parameters
    ----------
    result : Result
        A true result of `prove`.
    ax : Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    Axes
        With the points in a row from x to y.

    Examples
    --------
    >>> from fuzzylab.symbolic import prove, relations, transitive
    >>> R = relations("R")
    >>> len(chase(prove(R**3 <= R, transitive(R))).patches)  # Three links, and two short cuts.
    5
    """
    if not getattr(result, "proofs", None):
        raise ValueError("There is no chase to draw: pass a result of prove that has a proof.")
    links = result.links
    place = {point: k for k, point in enumerate(points_of(links))}
    labels = defaultdict(list)
    for start, end, label, is_derived in dict.fromkeys(links):
        labels[place[start], place[end], is_derived].append("=" if label == "I" else label)

    ax = axes(ax, 1.7 * len(place) + 0.5, 2.4)
    heights = [0.25, -0.25]
    for (p, q, is_derived), names in labels.items():
        # Derived links arch above the row. Supposed ones lie along it, or hang below.
        height = 0.25 + 0.25 * abs(q - p) + 0.3 * (q < p) + 0.25 * (p == q)
        is_straight = abs(q - p) == 1 and (q > p or (q, p, False) not in labels)
        if not is_derived:
            height = 0 if is_straight else -height
        _arrow(ax, p, q, height, ", ".join(names), is_derived)
        heights.append(height)
    for point, k in place.items():
        circle = {"boxstyle": "circle", "facecolor": "white"}
        ax.text(k, 0, point.center(2), size=SIZE, ha="center", va="center", bbox=circle)
    ax.set(xlim=(-0.4, len(place) - 0.6), ylim=(min(heights) - 0.15, max(heights) + 0.15))
    ax.set_axis_off()
    return ax


def _arrow(ax: Axes, p: int, q: int, height: float, label: str, is_derived: bool) -> None:
    colour = ACCENT if is_derived else PALETTE[0]
    reach = -0.45 if p == q else (q - p) / 4
    corners = [(p, 0), (p + reach, 4 / 3 * height), (q - reach, 4 / 3 * height), (q, 0)]
    along = BezierSegment(corners)(np.linspace(0, 1, 200))
    is_clear = [np.hypot(along[:, 0] - end, along[:, 1]) > 0.19 for end in (p, q)]
    curve = Path(along[is_clear[0] & is_clear[1]][::6])  # It stops short of the two circles.
    arrow = FancyArrowPatch(path=curve, arrowstyle="-|>", mutation_scale=18, color=colour, lw=1.8)
    arrow.set_linestyle("dashed" if is_derived else "solid")
    ax.add_patch(arrow)
    box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    ax.text((p + q) / 2, height, label, size=SIZE, c=colour, ha="center", va="center", bbox=box)
