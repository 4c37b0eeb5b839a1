"""Say how far a long piece of work has got. Short work says nothing."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

PATIENCE = 3  # Seconds of silence before a line is printed.
SLOW_FROM = 8000  # Objects whose pairs take SciPy or scikit-learn seconds.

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
            _say(f"{what} {number:,}{out_of}, after {now - began:.0f} s.")
        yield item


def announce(what: str, objects: int) -> None:
    """Say beforehand that a step on all pairs will be slow, where another library takes it."""
    if objects >= SLOW_FROM:
        _say(f"{what} of {objects:,} objects: this is one long step.")


def _say(line: str) -> None:
    if not os.environ.get("FUZZYLAB_QUIET"):
        print(line, file=sys.stderr)
