"""Explorers for fuzzy partitions: the iterations of a run, and the exponent m."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...partitions.cmeans import cmeans
from ...partitions.partition import Partition
from .. import plot
from ..plot.style import ACCENT
from .frames import Explorer


def iterations(P: Partition, start: int = 0) -> Explorer:
    """Step through a run: the points and centres, beside the objective or the number of clusters.

    >>> iterations(cmeans([[0, 0], [0, 2], [9, 0], [9, 2]], 2, start=[[0, 1], [9, 1]]))
    Iteration 0: 2 clusters, objective 3.952
    """
    P.at(start)
    name = "objective" if P.weights is None else "clusters"
    course = [step.objective if P.weights is None else len(step.centers) for step in P.history]

    def draw(figure: Figure, k: int) -> str:
        now, (left, right) = P.at(k), figure.subplots(1, 2, width_ratios=[3, 2])
        plot.partition(now, left)
        plot.canvas("iteration", name, right).plot(course)
        right.plot(k, course[k], "o", color=ACCENT, ms=10)
        right.set_ylim(bottom=0)
        right.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        caption = f"Iteration {k}: {len(now.centers)} clusters"
        return caption + f", objective {now.objective:.4g}" * (P.weights is None)

    return Explorer(
        "iteration", [str(k) for k in range(len(course))], draw, start % len(course), (10, 4.6)
    )


def fuzziness(X: Any, count: int) -> Explorer:
    """Drag the exponent m of c-means, and see how sure the memberships are.

    >>> fuzziness([[0, 0], [0, 0], [4, 4]], 2)
    m = 2: the largest membership of a point is 1.00 on average
    """
    stops = ["1.1", "1.5", "2", "3", "5", "10"]
    results = [cmeans(X, count, float(m), starts=3) for m in stops]

    def draw(figure: Figure, k: int) -> str:
        largest, (left, right) = (
            results[k].memberships.max(axis=1),
            figure.subplots(1, 2, width_ratios=[3, 2]),
        )
        plot.partition(results[k], left)
        plot.canvas("largest membership", "points", right).hist(largest, 20, range=(0, 1))
        return (
            f"m = {stops[k]}: the largest membership of a point is {largest.mean():.2f} on average"
        )

    return Explorer("m", stops, draw, stops.index("2"), (10, 4.6))
