"""`practice`: a problem for pencil and paper that can check an answer and show its working."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any

import numpy as np

from ...relations.arguments import as_whole, one_of
from ...relations.display import braces
from ...relations.types import Seed
from ...show.working import Working
from ..check import NotYet
from . import answers
from .drafts import Draft
from .topics import TOPICS


@dataclass(frozen=True)
class Feedback:
    """True in an ``if`` when the answer is right. It shows as its `message`."""

    right: bool
    message: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.message


class Problem:
    """Made by `practice`. It shows as its question."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self.question = draft, Working(draft.question, None)
        self._right = self._read(draft.answer)
        self._mistakes = {text: self._read(wrong) for text, wrong in draft.mistakes.items()}

    def _read(self, answer: Any) -> Any:
        if self._draft.kind == "numbers":
            return answers.numbers(answer, np.shape(self._draft.answer))
        return getattr(answers, self._draft.kind)(answer)

    def _differences(self, given: Any, right: Any, slack: float = 1) -> Any:
        """Where two answers differ. Numbers may be rounded or cut short."""
        if self._draft.kind != "numbers":
            return np.array([given != right])
        return np.abs(given - right) >= slack * self._slack

    @property
    def _slack(self) -> float:
        return 0.00999 if np.ndim(self._draft.answer) else 0.0999

    def _is_telling(self) -> bool:
        """Does each likely mistake give an answer clearly its own?"""
        pairs = combinations([self._right, *self._mistakes.values()], 2)
        return all(self._differences(a, b, slack=3).any() for a, b in pairs)

    def check(self, answer: object) -> Feedback:
        """Say whether an answer is right.

        Parameters
        ----------
        answer : text, number or list
            As Python values, or typed out row by row.

        Returns
        -------
        Feedback
            True or false in an ``if``. If false, it names the mistake or the first wrong entry.

        Examples
        --------
        >>> practice("cut").check("no idea")
        Type numbers only, as in 0.5 or 2/3.
        """
        try:
            given = self._read(answer)
        except NotYet as hint:
            return Feedback(False, str(hint))
        for message, known in {"Right.": self._right, **self._mistakes}.items():
            if not self._differences(given, known).any():
                return Feedback(known is self._right, message)
        return Feedback(False, self._first_fault(given))

    def _first_fault(self, given: Any) -> str:
        if self._draft.kind == "properties":
            k = int(np.not_equal(given, self._right).argmax())
            return f"Look again at whether R is {answers.PROPERTIES[k]}."
        if self._draft.kind == "links":
            extra = [pair for pair in given if pair not in self._right]
            return "Look again at x{}–x{}.".format(*extra[0]) if extra else "A link is missing."
        if self._draft.kind == "classes":
            return _fault_in_classes(given, self._right)
        if not given.ndim:
            return "That is not it. Work out the class means, then B and W."
        place = np.argwhere(self._differences(given, self._right))[0] + 1
        where = "row {}, column {}".format(*place) if len(place) == 2 else f"number {place[0]}"
        return f"The first wrong entry is {where}."

    @cached_property
    def solution(self) -> Working:
        """The worked steps."""
        return self._draft.solution()

    @property
    def answer(self) -> str:
        """The answer alone, as on an answer key. A matrix is given row by row."""
        value, right = self._draft.answer, self._right
        if self._draft.kind == "classes":
            shown = braces(value)
        elif self._draft.kind == "links":
            shown = ", ".join(f"{x}–{y}" for x, y in value)
        elif self._draft.kind == "properties":
            shown = ", ".join(
                name for name, holds in zip(answers.PROPERTIES, right, strict=True) if holds
            )
        elif right.ndim == 2:
            rows = [[_rounded(v, 2).rstrip("0").rstrip(".") for v in row] for row in right]
            shown = "; ".join(" ".join(row) for row in rows)
        else:
            shown = ", ".join(_rounded(v, 2 if right.ndim else 1) for v in right.flat)
        return shown

    def _with_formula(self) -> Working:
        """The question for a student who has no chapter to hand."""
        first, *rest = self._draft.question
        return Working([first, *filter(None, [self._draft.formula]), *rest], None)

    def __repr__(self) -> str:
        return repr(self.question)

    def _repr_html_(self) -> str:
        return self.question._repr_html_()


def _fault_in_classes(given: list[list[str]], right: list[list[str]]) -> str:
    """A hint on wrong classes. Compatibility classes may overlap, unlike those of a partition."""
    everyone = sorted(x for members in right for x in members)
    overlap = len(set(everyone)) < len(everyone)
    if not overlap and sorted(x for members in given for x in members) != everyone:
        return f"Put each of x1 to x{len(everyone)} in exactly one class."
    missing = [members for members in right if members not in given]
    if not missing:
        return "You have all the right classes, but others as well."
    return f"Look again at the {'classes' if overlap else 'class'} of x{missing[0][0]}."


def _rounded(value: float, decimals: int) -> str:
    """As on paper, where a final 5 goes up."""
    return str(Decimal(f"{value:.12f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))


def practice(topic: str, seed: Seed = 0) -> Problem:
    """A problem for pencil and paper.

    Parameters
    ----------
    topic : str
        composition, cut, properties, closure, classes, scaling, similarity, spanning_tree,
        whole_method, f_statistic, memberships, cmeans_step, compatibility, equation or noise.
    seed : int or Generator
        Each whole number gives another problem, and always the same one.

    Returns
    -------
    Problem
        Call its ``check(answer)``, and then look at its `solution`.

    Examples
    --------
    >>> problem = practice("closure", seed=7)
    >>> problem.check(problem.solution.result)
    Right.
    """
    draw = TOPICS[one_of(topic, TOPICS, "topic")].draw
    if isinstance(seed, np.random.Generator):
        seed = int(seed.integers(2**63))
    rng = Random(as_whole(seed, "seed", 0))
    while True:
        draft = draw(rng)
        if draft is None:
            continue
        problem = Problem(draft)
        if problem._is_telling():
            return problem
