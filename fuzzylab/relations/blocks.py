"""Work on a large matrix a few rows at a time, which keeps it quick and spares memory."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

BLOCK = 50_000  # Entries handled at a time: few enough to stay in the processor's cache.


def row_blocks(matrix: NDArray[np.float64]) -> list[slice]:
    """Slices that cover the rows of a matrix, about BLOCK entries at a time."""
    height = max(1, BLOCK // matrix.shape[1])
    return [slice(start, start + height) for start in range(0, len(matrix), height)]


@contextmanager
def unbuffered() -> Iterator[None]:
    """Have NumPy combine a column with long rows directly. Through its buffer, that is slower."""
    with np.errstate():  # Puts the size back afterwards.
        np.setbufsize(256)
        yield
