"""Work on a large matrix a few rows at a time, so that no step needs a second whole copy."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from .progress import with_progress

BLOCK = 100_000  # Entries handled at a time.
THREADS = min(os.cpu_count() or 1, 4)  # Each needs memory of its own.

Part = TypeVar("Part")
Result = TypeVar("Result")


def slices(count: int, height: int) -> list[slice]:
    """Slices that cover `count` rows, in even parts of at most `height`."""
    parts = math.ceil(count / height) or 1
    height = math.ceil(count / parts) or 1
    return [slice(start, start + height) for start in range(0, count, height)]


def row_blocks(matrix: np.ndarray) -> list[slice]:
    """Slices that cover the rows of a matrix, about BLOCK entries at a time."""
    return slices(len(matrix), max(1, BLOCK // matrix.shape[1]))


def on_all_cores(
    work: Callable[[Part], Result], parts: Iterable[Part], what: str = "Block"
) -> list[Result]:
    """``[work(part) for part in parts]``, if no part needs another. `what` names its progress.

    Threads are enough for that, since NumPy and SciPy let other threads run while they count.
    """
    if isinstance(parts, list) and len(parts) == 1:
        return [work(parts[0])]
    threads = ThreadPoolExecutor(THREADS)
    try:
        futures = [threads.submit(work, part) for part in parts]
        return [future.result() for future in with_progress(futures, what)]
    finally:
        threads.shutdown(wait=False, cancel_futures=True)  # So that Ctrl-C is obeyed at once.
