"""Helpers for the check cells of graded notebooks: ``from fuzzylab import check``."""

import os
import sys
from collections.abc import Callable, Iterator, Set, ValuesView
from copy import deepcopy
from functools import partial
from hashlib import sha256
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..relations.decimals import widened
from ..relations.types import Matrix

__all__ = [
    "NotYet",
    "answered",
    "fingerprint",
    "numbers",
    "own",
    "partition",
    "passed",
    "same",
    "that",
]

IN_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"  # How the path of each of our files starts.
Answer = TypeVar("Answer")


class NotYet(AssertionError):
    """An answer is missing or wrong. A notebook shows the hint, without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet. {self}"]


class Passed:
    def __repr__(self) -> str:
        return "This check passes."


passed = Passed()  # The last line of a check cell.


def that(condition: object, hint: str) -> None:
    """Stop with a hint unless a condition holds.

    Parameters
    ----------
    condition : bool
        What a right answer satisfies.
    hint : str
        What the student sees otherwise.

    Examples
    --------
    >>> that(1 + 1 == 2, "Count again.")
    """
    if not condition:
        raise NotYet(hint)


def answered(*values: object) -> None:
    """Stop if any value is still the ``...`` of the blank exercise.

    Parameters
    ----------
    *values
        The student's answers.

    Examples
    --------
    >>> answered(0.5, "a")
    """
    that(all(value is not ... for value in values), "Replace each ... above with your answer.")


def numbers(value: object, shape: tuple[int, ...] | None = None) -> Matrix:
    """Read an answer as numbers, or stop with a hint.

    Parameters
    ----------
    value : number, list or array
        The student's answer.
    shape : tuple, optional
        The shape that it must have.

    Returns
    -------
    array
        Finite floats.

    Examples
    --------
    >>> numbers([[1, 0.5]], (1, 2))
    array([[1. , 0.5]])
    """
    answered(value)
    try:
        ordered = list(value) if isinstance(value, Set | ValuesView) else value
        array = np.array(widened(ordered), dtype=float)
    except (TypeError, ValueError):
        raise NotYet("Give numbers. A matrix is a list of rows, all equally long.") from None
    that(np.isfinite(array).all(), "Every entry must be a finite number.")
    that(shape in (None, array.shape), f"The shape should be {shape}, not {array.shape}.")
    return array


def same(a: object, b: object, within: float = 1e-6) -> bool:
    """Compare two answers as numbers.

    Parameters
    ----------
    a, b : number, list or array
        Anything that `numbers` takes.
    within : float
        The largest difference allowed in an entry.

    Returns
    -------
    bool
        Whether they have the same shape and the same entries.

    Examples
    --------
    >>> same([0.1 + 0.2], [0.3]), same([1], [[1]])
    (True, False)
    """
    a, b = numbers(a), numbers(b)
    return a.shape == b.shape and bool((np.abs(a - b) <= within).all())


def partition(classes: object) -> list[list[str]]:
    """Read an answer as classes, or stop with a hint.

    Parameters
    ----------
    classes : list of lists
        Or sets or tuples, in any order. The label x3 may be typed as 3.

    Returns
    -------
    list of lists of str
        The classes in one standard order.

    Examples
    --------
    >>> partition([{"x3", 1}, ("x2",)])
    [['1', '3'], ['2']]
    """
    answered(classes)
    kinds = list | tuple | set | frozenset | np.ndarray | range
    groups: list[Any] = list(classes) if isinstance(classes, kinds) else [classes]
    that(
        all(isinstance(members, kinds) for members in groups),
        'Give a list of classes, each a list of objects: [["a", "b"], ["c"]].',
    )
    return sorted(sorted(map(_short, members)) for members in groups)


def _short(label: object) -> str:
    """The label as text, with x3 and 3.0 as 3."""
    text = str(label).removesuffix(".0") if isinstance(label, Real) else str(label)
    is_default = text.startswith("x") and text[1:].isdecimal()
    return text[1:] if is_default else text


def fingerprint(value: object) -> str:
    """A code for an answer, with which a check can test it without telling it.

    Parameters
    ----------
    value : array or list
        The result of `numbers`, which counts to two decimals, or of `partition`.

    Returns
    -------
    str
        Ten letters and digits.

    Examples
    --------
    >>> fingerprint(numbers([0.1 + 0.2])) == fingerprint(numbers([0.3]))
    True
    """
    plain = (np.round(value, 2) + 0.0).tolist() if isinstance(value, np.ndarray) else value
    return sha256(repr(plain).encode()).hexdigest()[:10]


def watch(function: Callable[[], Any]) -> tuple[Any, bool]:
    """Call a function. Returns its result, and whether any of fuzzylab ran meanwhile."""
    used, before = [], sys.getprofile()

    def note(frame: Any, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_filename.startswith(IN_PACKAGE):
            used.append(True)
            sys.setprofile(None)

    sys.setprofile(note)
    try:
        result = function()
        if isinstance(result, Iterator):  # A generator does its work only when it is read.
            result = list(result)
        return result, bool(used)
    finally:
        sys.setprofile(before)


def own(function: Callable[..., Answer], *arguments: object, **named: object) -> Answer:
    """Call a student's function, and stop with a hint if it leans on fuzzylab.

    Parameters
    ----------
    function : callable
        The student's.
    *arguments, **named
        It gets copies of these.

    Returns
    -------
    object
        Whatever the function returns.

    Examples
    --------
    >>> own(lambda x: 2 * x, 4)
    8
    """
    that(callable(function), "Define the function in the cell above, and run that cell.")
    if hasattr(function, "watched"):  # A stand-in from judging.py, which does the watching.
        result, used_fuzzylab = function.watched(*arguments, **named)
    else:
        result, used_fuzzylab = watch(partial(function, *deepcopy(arguments), **deepcopy(named)))
    that(not used_fuzzylab, "Write this one with NumPy or plain Python, without fuzzylab.")
    that(result is not None, "Your function returned nothing. Does every path end in a return?")
    return result
