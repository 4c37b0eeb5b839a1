"""A problem as it is drawn, and the ways to draw its numbers."""

from collections.abc import Callable, Hashable
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ...relations.display import Shaded
from ...relations.relation import Relation
from ...relations.types import Matrix
from ...show.working import Grid, Step, Working

STRICT = "You used > for ≥. An entry equal to λ is in the cut."
UNSQUARED = "You used the distances. For m = 2, use their squares."


class Draft(NamedTuple):
    """`kind` is "numbers", "classes", "links" or "properties".

    `mistakes` maps a message to the answer that it leads to. Problems with the same `effort` are
    equally hard. `formula` is written out where the student has no chapter to hand.
    """

    question: list[str | Step]
    kind: str
    answer: Any
    mistakes: dict[str, Any]
    solution: Callable[[], Working]
    effort: Hashable = None
    formula: str = ""


def whole(rng: Random, shape: tuple[int, ...], low: int, high: int) -> Matrix:
    """Whole numbers from low to high. Only `random` is promised to be the same in every Python."""
    draws = np.reshape([rng.random() for _ in range(int(np.prod(shape)))], shape)
    return low + np.floor(draws * (high - low + 1))


def pick(rng: Random, options: Any) -> Any:
    return options[int(rng.random() * len(options))]


def some_similarity(rng: Random, n: int) -> Relation:
    return mirrored(np.triu(whole(rng, (n, n), 1, 9) / 10, 1))


def mirrored(upper: Matrix) -> Relation:
    """The similarity that has these entries above its diagonal."""
    return Relation(upper).reflexive_closure().symmetric_closure()


def shown(name: str, R: Relation) -> Step:
    return Step(name, Shaded(np.asarray(R), R.labels, R.columns))


def sharing(heading: str, names: list[str], squared: Matrix, shares: Matrix) -> Grid:
    """How one point's memberships come from its squared distances, with a row for each name."""
    rows = [
        [name, f"{d2:g}", f"{1 / d2:.4f}", f"{share:.3f}"]
        for name, d2, share in zip(names, squared, shares, strict=True)
    ]
    return Grid([[heading, "d²", "1 / d²", "membership"], *rows])
