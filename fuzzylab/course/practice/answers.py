"""Answers as a student would type them: as Python values, or as text."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain
from typing import Any
from unicodedata import east_asian_width, normalize

import numpy as np

from ...relations.types import Matrix
from .. import check

PROPERTIES = ("reflexive", "symmetric", "transitive")
# Every word that an answer about properties may have, under what it means.
VOCABULARY = {
    "reflexive": "reflexive reflexivity 自反性 自反",
    "symmetric": "symmetric symmetrical symmetry 对称性 对称",
    "transitive": "transitive transitivity 传递性 传递",
    "not": "not non isn't isnt neither 不满足 不具有 不是 没有 不 非",
    "or": "or nor 或",
    "and": "and & 、 和 与 且",
    "break": ", ; . / but though however 但是 但",
    "yes": "yes true",
    "no": "no false 否",
    "all": "all",
    "none": "none",
    "": "r this the relation matrix it it's is are only also both just of them three "
    "是 的 满足 具有 也 只 既 又",
}
MEANINGS = {word: meaning for meaning, words in VOCABULARY.items() for word in words.split()}
# What may stand before a value: "F =", "u1 ≈", "t(R) =", "R ∘ S =".
NAME = r"[a-z][\w′]*(\(\w+\))?"
NAMING = re.compile(rf"\b{NAME}(\s*[∘@o]\s*{NAME})?\s*[=≈:]")
NUMERAL = re.compile(r"[^\s,;|()\[\]]+")  # What stands between two separators.
PLAINLY = 'Name just those that hold, as in "reflexive, symmetric", or say "none".'


def _plain(text: str) -> str:
    """Text with the full-width signs of a Chinese keyboard, and curly quotes, as ASCII."""
    text = "".join(
        normalize("NFKC", letter) if east_asian_width(letter) == "F" else letter for letter in text
    )
    return text.translate(str.maketrans("。【】’−", ".[]'-")).lower()


def numbers(answer: Any, shape: tuple[int, ...]) -> Matrix:
    """Numbers of this shape. As text, they are listed row by row, and may be fractions.

    >>> numbers("0.5 1/4; 1, 0", (2, 2)).tolist()
    [[0.5, 0.25], [1.0, 0.0]]
    """
    if isinstance(answer, str):
        text = _plain(answer).replace("、", ",")
        names = [match[0].rstrip(" =≈:") for match in NAMING.finditer(text)]
        check.that(names == sorted(names), "Give the numbers in order, row by row.")
        text = NAMING.sub(" ", text)
        text = text.strip().removesuffix(".")
        words = NUMERAL.findall(text)
        if len(words) != np.prod(shape):  # Perhaps they are decimal commas.
            text = re.sub(r"(\d),(\d)", r"\1.\2", text)
            words = NUMERAL.findall(text)
        try:
            answer = [float(Fraction(word)) for word in words]
        except (ValueError, ArithmeticError):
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
        parts = re.split(r"[})\];|\n]", NAMING.sub(" ", normalize("NFKC", _plain(answer))))
        groups = [re.findall(r"\w+", part) for part in parts]
        answer = [members for members in groups if members]
    return [list(members) for members in dict.fromkeys(map(tuple, check.partition(answer)))]


def links(answer: Any) -> list[list[str]]:
    """Pairs of objects in a standard order. They may be written as classes are, or with dashes.

    >>> links("x3–x1, 2-3") == links([(2, 3), ("x1", "x3", 0.8)])
    True
    """
    if isinstance(answer, str):
        answer = re.sub(r"(\w+) *[-–—] *(\w+)", r"{\1 \2}", _plain(answer))
    elif isinstance(answer, list | tuple) and all(isinstance(x, list | tuple) for x in answer):
        answer = [x[:2] if x[2:] and isinstance(x[2], float) else x for x in answer]
    pairs = classes(answer)
    check.that(
        all(len(pair) == 2 for pair in pairs), 'Write each link as a pair, as in "1-3, 2-3".'
    )
    return pairs


def properties(answer: Any) -> list[bool]:
    """Which of the three properties hold: given by name, or as three yeses and noes.

    >>> properties("Symmetric and reflexive, but not transitive"), properties([True, False, True])
    ([True, True, False], [True, False, True])
    """
    if isinstance(answer, Mapping):
        votes = dict.fromkeys(PROPERTIES, False) | dict(answer)
        answer = list(chain.from_iterable(votes.items()))
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        answer = ", ".join(x if isinstance(x, str) else str(bool(x)) for x in answer)
    meanings = _meanings(str(answer))
    content = [meaning for meaning in meanings if meaning not in ("break", "and")]
    if content in ([], ["none"], ["all"]):
        return [content == ["all"]] * 3
    if "yes" in content or "no" in content:
        return _votes(content)
    said = _statements(meanings)
    # Leaving one out means "no" in a list of those that hold, but not in a list of those that fail.
    check.that(any(said.values()) or len(said) == 3, PLAINLY)
    return [said.get(name, False) for name in PROPERTIES]


def _meanings(text: str) -> list[str]:
    """What each word means. One that we do not know might be a negation, so it is refused."""
    text = _plain(text).replace("intransitive", "not transitive")
    text = re.sub(r"\bnot (only|just)\b", "", text)
    chinese = sorted((word for word in MEANINGS if not word.isascii()), key=len, reverse=True)
    words = re.findall("|".join([*chinese, r"[a-z]+(?:'[a-z]+)?", r"""[^\s:=(){}\[\]'"-]"""]), text)
    check.that(set(words) <= MEANINGS.keys(), PLAINLY)
    return [MEANINGS[word] for word in words if MEANINGS[word]]


def _votes(content: list[str]) -> list[bool]:
    """Three yeses and noes in the usual order, or each after the name of its property."""
    names = list(PROPERTIES)
    if len(content) == 6:
        names, content = content[::2], content[1::2]
    are_votes = len(content) == 3 and set(content) <= {"yes", "no"}
    check.that(are_votes and set(names) == set(PROPERTIES), PLAINLY)
    return [content[names.index(name)] == "yes" for name in PROPERTIES]


def _statements(meanings: list[str]) -> dict[str, bool]:
    """Whether each property that is named is said to hold."""
    said: dict[str, bool] = {}
    between: set[str] = set()  # What has come since the last property,
    last_held = True  # and whether that one held.
    for meaning in meanings:
        if meaning not in PROPERTIES:
            twice_negated = meaning == "not" and "not" in between
            check.that(meaning not in ("all", "none") and not twice_negated, PLAINLY)
            # In "symmetric is not, transitive is", the "not" belongs to what came before it.
            check.that(meaning not in ("break", "and") or "not" not in between, PLAINLY)
            between.add(meaning)
            continue
        if "or" in between:  # "Not reflexive or transitive" denies both.
            check.that(not last_held, PLAINLY)
            holds = False
        elif "not" in between:
            holds = False
        else:  # "Not reflexive and transitive" could mean either.
            check.that(last_held or "break" in between, PLAINLY)
            holds = True
        check.that(said.setdefault(meaning, holds) == holds, PLAINLY)
        between = set()
        last_held = holds
    check.that("not" not in between, PLAINLY)
    return said
