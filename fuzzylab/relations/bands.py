"""Warshall's algorithm on a large matrix. This file is only about speed: see closure.py."""

from functools import partial

import numpy as np

from .blocks import on_all_cores, row_blocks, slices
from .progress import with_progress
from .rounding import TOLERANCE
from .tnorms import LUKASIEWICZ, Operation, TNorm, unbuffered
from .types import Matrix

LEAST_OBJECTS = 200  # A smaller relation gains nothing.
BAND = 50  # Stops taken at a time.
FAINT = 1e-3  # Adding and subtracting 1 costs a lesser membership more than rounding error.


def warshall(r: Matrix, T: TNorm) -> Matrix:
    """The same as ``closure.warshall(r, T)``."""
    if T is LUKASIEWICZ and not _has_faint_and_full_links(r):
        return _by_shortfalls(r)
    return _in_bands(r.copy(), T.both)


def _in_bands(closed: Matrix, both: Operation) -> Matrix:
    """Take a band of stops at a time. Once their own rows are done, no row waits for another."""
    for stops in with_progress(slices(len(closed), BAND), "Closure: step"):
        onward = closed[stops].copy()
        _by_way_of(stops, onward, both, onward, slice(None))
        on_all_cores(partial(_by_way_of, stops, onward, both, closed), row_blocks(closed))
    return closed


def _by_way_of(stops: slice, onward: Matrix, both: Operation, r: Matrix, rows: slice) -> None:
    """Raise some rows of r by the routes through these stops, whose own rows are `onward`."""
    block = r[rows]
    for k, from_k in enumerate(onward, stops.start):
        through_k = both(block[:, k, None], from_k)
        np.maximum(block, through_k, out=block)


def _by_shortfalls(r: Matrix) -> Matrix:
    """Under Łukasiewicz's t-norm, what the links of a path lack of 1 simply adds up."""
    closed = _in_bands(r - 1, partial(unbuffered, np.add))
    for rows in row_blocks(r):
        best = closed[rows] + 1
        is_raised = (closed[rows] > r[rows] - 1) & (best > TOLERANCE)
        closed[rows] = np.where(is_raised, best, r[rows])
    return closed


def _has_faint_and_full_links(r: Matrix) -> bool:
    """Could a link of strength 1 hand on a membership that is too faint to survive r - 1?"""
    full_links = np.count_nonzero(r == 1) - np.count_nonzero(r.diagonal() == 1)
    return bool(full_links > 0 and ((0 < r) & (r < FAINT)).any())
