"""Answers as a student would type them: as Python values, or as text."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from ...relations.inputs import Matrix
from .. import check

PROPERTIES = ("reflexive", "symmetric", "transitive")


def numbers(answer: Any, shape: tuple[int, ...]) -> Matrix:
    """Numbers of this shape. As text, they are listed row by row, and may be fractions.

    >>> numbers("0.5 1/4; 1, 0", (2, 2)).tolist()
    [[0.5, 0.25], [1.0, 0.0]]
    """
    if isinstance(answer, str):
        words = re.split(r"[\s,;|()\[\]]+", answer)
        if len(list(filter(None, words))) != np.prod(shape):  # Perhaps they are decimal commas.
            words = re.split(r"[\s;|()\[\]]+", re.sub(r"(\d),(\d)", r"\1.\2", answer))
        try:
            answer = [float(Fraction(word)) for word in words if word]
        except (ValueError, ZeroDivisionError):
            raise check.NotYet("Type numbers only, as in 0.5 or 2/3.") from None
    values = check.numbers(answer)
    fits = values.shape == shape or values.size == np.prod(shape) and np.squeeze(values).ndim < 2
    size = " × ".join(map(str, shape)) + " numbers" if shape else "one number"
    check.that(fits, f"The answer should be {size}.")
    return values.reshape(shape)


def classes(answer: Any) -> list[list[str]]:
    """Sets of objects in a standard order, each listed once.

    >>> classes("{x3, x1} {2}") == classes([[2], [1, 3]])
    True
    """
    if isinstance(answer, str):
        groups = (re.findall(r"\w+", part.lower()) for part in re.split(r"[})\];|\n]", answer))
        answer = list(filter(None, groups))
    return [list(members) for members in dict.fromkeys(map(tuple, check.partition(answer)))]


def properties(answer: Any) -> list[bool]:
    """Which of the three properties hold: given by name, or as three yeses and noes.

    >>> properties("Symmetric and reflexive, but not transitive"), properties([True, False, True])
    ([True, True, False], [True, False, True])
    """
    if isinstance(answer, Mapping):
        answer = [name for name, holds in answer.items() if holds]
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        answer = " ".join(x if isinstance(x, str) else str(bool(x)) for x in answer)
    text = str(answer).lower()
    votes = [word in ("yes", "true") for word in re.findall(r"\b(yes|no|true|false)\b", text)]
    named = re.findall(r"\b((?:not|neither|nor|non)[ -]*)?(reflexive|symmetric|transitive)\b", text)
    if len(votes) == 3 and [name for _, name in named] in ([], list(PROPERTIES)):
        return votes
    if not named and text.strip() in ("", "none", "all"):
        return [text.strip() == "all"] * 3
    check.that(
        named and not votes, 'Name those that hold, as in "reflexive, symmetric", or say "none".'
    )
    return [("", name) in named for name in PROPERTIES]
