"""The names of objects and features, and how two lists of them are matched."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache

import numpy as np
import pandas as pd

from .arguments import some
from .types import Classes, Labels, Positions


class RowNumber(str):
    """A default label that stands for one of pandas' own numbers: x1 for 0, x2 for 1, …

    Sorting a DataFrame moves those numbers with the rows, so they still say which row is which.
    """


@lru_cache(maxsize=8)
def default_labels(count: int, prefix: str = "x", kind: type[str] = str) -> Labels:
    """x1, x2, … up to `count`."""
    return tuple(kind(f"{prefix}{i}") for i in range(1, count + 1))


def are_default(labels: Labels) -> bool:
    """Are these x1, x2, … or f1, f2, …, in that order?"""
    return any(labels == default_labels(len(labels), prefix) for prefix in "xf")


def own_labels(data: object) -> tuple[Iterable[Hashable] | None, Iterable[Hashable] | None]:
    """The labels of the rows and of the columns, or None where the data have none."""
    if isinstance(data, pd.DataFrame):
        return data.index, data.columns
    if isinstance(data, pd.Series):
        return data.index, None if data.name is None else [data.name]
    return getattr(data, "labels", None), getattr(data, "columns", None)


def is_numbering(labels: object) -> bool:
    """Is this the 0, 1, 2, … that pandas gives to rows or columns that have no names?"""
    if not isinstance(labels, pd.RangeIndex):
        return False
    return labels.start == 0 and labels.step == 1 and labels.name is None


def as_labels(
    labels: Iterable[Hashable] | None, count: int, what: str, prefix: str = "x"
) -> Labels:
    """`count` different labels, as plain Python values."""
    if labels is None:
        return default_labels(count, prefix)
    if not isinstance(labels, Iterable) or isinstance(labels, set | frozenset):
        raise ValueError(f"The labels of the {what} must be a list, in order, not {labels!r}.")
    if isinstance(labels, pd.Index):
        labels = labels.tolist()  # Several times quicker than taking them one by one.
    plain = tuple(x.item() if isinstance(x, np.generic) else x for x in labels)
    if len(plain) != count:
        raise ValueError(f"There are {count} {what} but {len(plain)} labels. Give one for each.")
    if len(set(plain)) < count:
        label, times = Counter(plain).most_common(1)[0]
        raise ValueError(f"{times} {what} have the label {label!r}. Labels must all differ.")
    return plain


def axis_labels(own: Iterable[Hashable] | None, count: int, what: str, prefix: str = "x") -> Labels:
    """Labels for one axis, from what `own_labels` found there."""
    if is_numbering(own):
        return default_labels(count, prefix, RowNumber)
    return as_labels(own, count, what, prefix)


def as_index(labels: Labels, name: Hashable = None) -> pd.Index:
    """Labels for a DataFrame's rows. By default, pandas may turn a RowNumber into plain text."""
    numbered = isinstance(labels[0], RowNumber)
    return pd.Index(labels, dtype=object if numbered else None, name=name)


def as_headings(labels: Labels) -> list[Hashable]:
    """Labels for a DataFrame's columns, where other libraries insist on plain text."""
    return [str(x) if isinstance(x, RowNumber) else x for x in labels]


def _as_pandas_numbers(labels: Labels) -> Labels:
    return tuple(int(x[1:]) - 1 if isinstance(x, RowNumber) else x for x in labels)


def matching(ours: Labels, theirs: Labels) -> list[int] | slice:
    """The index that puts `theirs` in the order of `ours`. Both are equally long.

    The same labels match in any order, and so do the same row numbers of pandas. Failing that,
    default labels match any others by position.

    >>> matching(("a", "b", "c"), ("c", "a", "b"))
    [1, 2, 0]
    """
    if ours == theirs:
        return slice(None)
    for read in (tuple, _as_pandas_numbers):
        position = {label: i for i, label in enumerate(read(theirs))}
        if position.keys() == set(read(ours)):
            return [position[label] for label in read(ours)]
    if are_default(ours) or are_default(theirs):
        return slice(None)
    known = set(theirs)
    stranger = next(label for label in ours if label not in known)
    raise ValueError(
        f"The labels do not match: {stranger!r} is not among {some(theirs)}. "
        "Both must name the same things."
    )


def grouped(labels: Iterable[Hashable], numbers: Positions, count: int) -> Classes:
    """The labels in each of `count` classes. One whose number is negative is in none.

    >>> grouped("abcd", np.array([1, 0, -1, 1]), 2)
    [['b'], ['a', 'd']]
    """
    classes: Classes = [[] for _ in range(count)]
    for label, number in zip(labels, numbers.tolist(), strict=True):
        if number >= 0:
            classes[number].append(label)
    return classes


def better_labels(ours: Labels, theirs: Labels) -> Labels:
    """Our labels, unless they are only the default and were matched to real ones by position."""
    by_position = isinstance(matching(ours, theirs), slice)
    return theirs if by_position and are_default(ours) else ours
