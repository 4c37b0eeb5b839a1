"""Say how far a long piece of work has got. Short work says nothing."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

PATIENCE = 3  # Seconds of silence before a line is printed.

Item = TypeVar("Item")
_last_line_at = 0.0  # Shared, so that loops within loops do not all speak at once.


def with_progress(items: Iterable[Item], what: str) -> Iterator[Item]:
    """The same items. While they take long, standard error gets a line every few seconds.

    >>> list(with_progress("abc", "Reading: letter"))
    ['a', 'b', 'c']
    """
    global _last_line_at
    out_of = f" of {len(items):,}" if isinstance(items, Sized) else ""
    began = time.monotonic()
    for number, item in enumerate(items, start=1):
        now = time.monotonic()
        if now - max(began, _last_line_at) > PATIENCE:
            _last_line_at = now
            print(f"{what} {number:,}{out_of}, after {now - began:.0f} s.", file=sys.stderr)
        yield item
