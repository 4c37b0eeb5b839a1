"""Place new objects, by the nearest pattern or by the largest membership (chapter A)."""

import numpy as np
import pandas as pd

from ..data.similarity import similarity_to
from ..partitions.partition import Partition
from ..relations.blocks import on_all_cores, slices
from ..relations.inputs import as_table
from ..relations.rounding import at_least
from ..relations.types import Matrix
from .fits import Cut, Fit

SLACK = 2  # A new object may be up to this many times as far out as the table's own.
BLOCK = 100  # New rows compared with the table at a time.


def reach(fit: Fit, cut: Cut, level_was_given: bool) -> float:
    """How similar a new object must be to some member of a class, to belong to it.

    That is λ if the user chose it. Otherwise any level down to the next gives the same classes.
    So go halfway there, but allow no more than `SLACK` times the distance 1 - λ.
    """
    assert fit.tree and cut.level is not None
    if level_was_given:
        return cut.level
    next_lower = [*fit.tree.levels, 0.0][cut.row + 1]
    return max((cut.level + next_lower) / 2, 1 - SLACK * (1 - cut.level))


def by_nearest(fit: Fit, cut: Cut, least: float, new: Matrix) -> pd.DataFrame:
    """The class of the most similar object, if it is at least so similar."""
    assert fit.features
    compare = similarity_to(as_table(fit.features.scaled), fit.choices.formula)
    nearest = np.zeros(len(new), dtype=int)
    strength = np.zeros(len(new))

    def place(rows: slice) -> None:
        r = compare(new[rows])
        nearest[rows] = r.argmax(axis=1)
        strength[rows] = r.max(axis=1)

    on_all_cores(place, slices(len(new), BLOCK), "Placing: block")
    is_known = ~np.isnan(strength) & ~np.isnan(new).any(axis=1)
    is_near = is_known & at_least(strength, least)
    columns = {
        "class": pd.Series(cut.numbers[nearest], dtype="Int64").where(is_near),
        "nearest": pd.Series([fit.labels[i] for i in nearest], dtype=object).where(is_known),
        "similarity": pd.Series(strength.clip(0, 1)).where(is_known),
    }
    return pd.DataFrame(columns)


def by_membership(fit: Fit, P: Partition, new: Matrix) -> pd.DataFrame:
    """The cluster of largest membership, unless the object is noise or far beyond its members."""
    assert fit.features
    own = P.assignments()
    is_member = own >= 0
    distances = np.sqrt(P._own_distances()[np.arange(len(own)), own])
    radii = np.full(len(P.centers), np.median(distances))  # For a cluster of one object.
    np.maximum.at(radii, own[is_member], distances[is_member])

    if fit.choices.uses_formula:
        is_complete = ~np.isnan(new).any(axis=1, keepdims=True)
        compare = similarity_to(as_table(fit.features.scaled), fit.choices.formula)
        new = np.where(is_complete, compare(new), np.nan)
    is_known = ~np.isnan(new).any(axis=1)
    d2 = P._new_distances(np.nan_to_num(new))
    u = P.method.memberships(d2, P._states[-1])
    best = P.method.assignments(u)
    distance = np.sqrt(d2[np.arange(len(best)), best])
    is_near = (distance <= SLACK * radii[best] + 1e-9) & np.isin(best, own[is_member])
    columns = {
        "class": pd.Series(best, dtype="Int64").where(is_known & is_near),
        "membership": pd.Series(u.max(axis=1)).where(is_known),
    }
    return pd.DataFrame(columns)
