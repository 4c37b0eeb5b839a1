"""Helpers for the check cells of graded notebooks: ``from fuzzylab import check``."""

import sys
from collections.abc import Callable, Set, ValuesView
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from ..relations.inputs import Matrix

PACKAGE = str(Path(__file__).parents[1] / "_")[:-1]


class NotYet(AssertionError):
    """An answer is missing or wrong. A notebook shows the hint, without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet. {self}"]


class Passed:
    def __repr__(self) -> str:
        return "This check passes."


passed = Passed()  # The last line of a check cell.


def that(condition: Any, hint: str) -> None:
    """Stop with the hint unless the condition holds.

    >>> that(1 + 1 == 2, "Count again.")
    """
    if not condition:
        raise NotYet(hint)


def answered(*values: Any) -> None:
    """Stop if any value is still the ``...`` of the blank exercise.

    >>> answered(0.5, "a")
    """
    that(all(value is not ... for value in values), "Replace each ... above with your answer.")


def numbers(value: Any, shape: tuple[int, ...] | None = None) -> Matrix:
    """An answer as an array of floats, of this shape if one is given.

    >>> numbers([[1, 0.5]], (1, 2))
    array([[1. , 0.5]])
    """
    answered(value)
    try:
        array = np.array(list(value) if isinstance(value, Set | ValuesView) else value, dtype=float)
    except (TypeError, ValueError):
        raise NotYet("Give numbers. A matrix is a list of rows, all equally long.") from None
    that(np.isfinite(array).all(), "Every entry must be a finite number.")
    that(shape in (None, array.shape), f"The shape should be {shape}, not {array.shape}.")
    return array


def same(a: Any, b: Any, within: float = 1e-6) -> bool:
    """Do two arrays have the same shape and the same numbers?

    >>> same([0.1 + 0.2], [0.3]), same([1], [[1]])
    (True, False)
    """
    a, b = numbers(a), numbers(b)
    return a.shape == b.shape and bool((np.abs(a - b) <= within).all())


def partition(classes: Any) -> list[list[str]]:
    """Classes in one standard order, however they were typed. The label x3 may be typed as 3.

    >>> partition([{"x3", 1}, ("x2",)])
    [['1', '3'], ['2']]
    """
    answered(classes)
    kinds = list | tuple | set | frozenset | np.ndarray | range
    that(
        isinstance(classes, kinds) and all(isinstance(members, kinds) for members in classes),
        'Give a list of classes, each a list of objects: [["a", "b"], ["c"]].',
    )
    short = [
        [str(x)[1:] if _is_default(str(x)) else str(x) for x in members] for members in classes
    ]
    return sorted(map(sorted, short))


def _is_default(label: str) -> bool:
    return label.startswith("x") and label[1:].isdecimal()


def fingerprint(value: Any) -> str:
    """A code for `numbers` to two decimals, or for a `partition`: it tests without telling.

    >>> fingerprint(numbers([0.1 + 0.2])) == fingerprint(numbers([0.3]))
    True
    """
    plain = (np.round(value, 2) + 0.0).tolist() if isinstance(value, np.ndarray) else value
    return sha256(repr(plain).encode()).hexdigest()[:10]


def watch(function: Callable[..., Any], *arguments: Any) -> tuple[Any, bool]:
    """Call a function. Returns its result, and whether any of fuzzylab ran meanwhile."""
    used, before = [], sys.getprofile()

    def note(frame: Any, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_filename.startswith(PACKAGE):
            used.append(True)
            sys.setprofile(None)

    sys.setprofile(note)
    try:
        return function(*arguments), bool(used)
    finally:
        sys.setprofile(before)


def own(function: Any, *arguments: Any) -> Any:
    """Call a student's function on copies of the arguments. It may not lean on fuzzylab.

    >>> own(lambda x: 2 * x, 4)
    8
    """
    that(callable(function), "Define the function in the cell above, and run that cell.")
    # In grading, the function lives in another process, which does the watching.
    watched = getattr(function, "watched", None) or (lambda *a: watch(function, *a))
    result, used_fuzzylab = watched(*deepcopy(arguments))
    that(not used_fuzzylab, "Write this one with NumPy or plain Python, without fuzzylab.")
    that(result is not None, "Your function returned nothing. Does every path end in a return?")
    return result
