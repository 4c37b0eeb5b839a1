"""Look for a counterexample, trying small exponents and few objects first."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count, product
from typing import Any, NamedTuple

import numpy as np
import sympy

from ..relations.relation import Relation
from .arithmetic import natural
from .clauses import Budget, Model
from .expressions import Undecided
from .models import among_all, on_named_points
from .proofs import Statement
from .search import with_a_power

PLAIN = {"name", "identity", "union", "intersection", "transpose", "composition"}
LARGEST_NUMBER = 40
CERTAIN = 500_000


class Counterexample(NamedTuple):
    """`relations` that break a `statement`, which has these `numbers` in place of its naturals."""

    statement: Statement
    relations: dict[str, Relation]
    numbers: dict[sympy.Symbol, int]


class Refuter:
    """`found` is a counterexample to the statement. It `is_true` if every case was searched."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.found: Counterexample | None = None
        self.is_true = False

    def search(self, steps: int, most_objects: int) -> None:
        """Spend about so many steps on each way to search, and more on one that must succeed."""
        among_few = partial(self._among_all, most_objects=most_objects)
        ways: list[Any] = [(self._along_paths, steps), (among_few, steps)]
        if most_objects <= 3:  # These are few, and give the plainest counterexamples.
            ways.reverse()
        for way, allowed in [(self._completely, max(steps, CERTAIN)), *ways]:
            if not self.found and not self.is_true:
                with suppress(Undecided):
                    way(Budget(allowed))

    def _completely(self, budget: Budget) -> None:
        """Decide the statement, if finitely many relations settle it."""
        statement = self.statement
        if statement.symbols:
            return
        n = None if statement.size is None else int(statement.size)
        if n:
            goal, *hypotheses = [
                (a.on(n), b.on(n)) for a, b in (statement.goal, *statement.hypotheses)
            ]
            statement = Statement(goal, tuple(hypotheses))
        if statement.ops <= PLAIN:
            # "Some point lies between" is a promise about points that have not been named.
            local = tuple((a, b) for a, b in statement.hypotheses if "composition" not in b.ops)
            statement = replace(statement, hypotheses=local)
            model = on_named_points(statement, n, budget)
            self.is_true = model is None
            if model is None or self._accept_smallest(model, statement, {}):
                return
        if n:
            is_fuzzy = "complement" in statement.ops
            sizes = range(1, n + 1) if statement.ops <= PLAIN else [n]
            for fuzzy, size in product({False, is_fuzzy}, sizes):
                if model := among_all(self.statement, size, fuzzy, budget):
                    self._accept(model, {})
                    return
            self.is_true = True

    def _among_all(self, budget: Budget, most_objects: int) -> None:
        kinds = (False, True) if "complement" in self.statement.ops else (False,)
        for numbers, case in _instances(self.statement, budget):
            sizes = range(1, most_objects + 1) if case.size is None else [int(case.size)]
            share = Budget(budget.left // 3 if numbers else budget.left, within=budget)
            for largest, fuzzy in product((2, most_objects), kinds):
                for size in (x for x in sizes if (x <= 2) == (largest == 2)):
                    with suppress(Undecided):
                        if self._accept(among_all(case, size, fuzzy, share), numbers):
                            return

    def _along_paths(self, budget: Budget) -> None:
        """A pair in a closure is in some power. So try powers of growing length in its place."""
        statement = self.statement
        unused = (k for k in (natural(f"k{i}") for i in count()) if k not in statement.symbols)
        while statement.goal[0].ops & {"closure", "up_to"}:
            k = next(unused)
            if (left := next(with_a_power(statement.goal[0], k, "up_to"), None)) is None:
                return
            goal, conditions = (left, statement.goal[1]), (*statement.conditions, k - 1)
            statement = replace(statement, goal=goal, conditions=conditions)
        for numbers, case in _instances(statement, budget):
            n = None if case.size is None else int(case.size)
            with suppress(Undecided):
                model = on_named_points(case, n, Budget(budget.left // 3, within=budget))
                if model and self._accept_smallest(model, case, numbers):
                    return

    def _accept_smallest(self, model: Model, case: Statement, numbers: dict[Any, int]) -> bool:
        """Keep a model of the case that has fewer objects if that will do, or else this one."""
        return self._accept(_smallest(model, case), numbers) or self._accept(model, numbers)

    def _accept(self, model: Model | None, numbers: dict[Any, int]) -> bool:
        """Keep a model as the counterexample, if the numerical operators agree that it is one."""
        if model is None:
            return False
        statement = self.statement
        if _is_any_size(statement):
            numbers = {**numbers, statement.size: model.size}
        numbers = {k: numbers[k] for k in sorted(statement.symbols, key=str)}
        case = statement.substitute(numbers)
        n = model.size if case.size is None else int(case.size)
        relations = {name: _padded(model.matrices.get(name, []), n) for name in statement.names}
        values = relations or {"I": Relation(np.eye(n))}
        goal, *hypotheses = [
            smaller.evaluate(values) <= larger.evaluate(values)
            for smaller, larger in (case.goal, *case.hypotheses)
        ]
        if all(hypotheses) and all(c >= 0 for c in case.conditions) and not goal:
            self.found = Counterexample(case, values, numbers)
        return self.found is not None


def _is_any_size(statement: Statement) -> bool:
    """Is the size a symbol of which nothing is said, but that it is at least 1?"""
    n = statement.size
    if n is None or not n.is_Symbol:
        return False
    return n not in _without_size(statement).symbols


def _without_size(statement: Statement) -> Statement:
    """The statement for every universe, less the condition that its size is at least 1."""
    conditions = tuple(c for c in statement.conditions if c + 1 != statement.size)
    return replace(statement, size=None, conditions=conditions)


def _instances(statement: Statement, budget: Budget) -> Iterator[tuple[dict[Any, int], Statement]]:
    """The statement for each choice of numbers that meets its conditions, from the smallest up."""
    if _is_any_size(statement):
        statement = _without_size(statement)
    symbols = sorted(statement.symbols, key=str)
    for largest in range(LARGEST_NUMBER + 1 if symbols else 1):
        for values in product(range(largest + 1), repeat=len(symbols)):
            budget.spend(1)
            if largest in values or not symbols:
                budget.spend(100)
                numbers = dict(zip(symbols, values, strict=True))
                if all(c.xreplace(numbers) >= 0 for c in statement.conditions):
                    budget.spend(500)
                    with suppress(Undecided):  # Its powers may be too long to write out.
                        yield numbers, statement.substitute(numbers)


def _smallest(model: Model, statement: Statement) -> Model:
    """A counterexample with the fewest objects, if a short search finds one."""
    budget = Budget(250_000)
    with suppress(Undecided):
        for size in range(1, model.size):
            if found := on_named_points(statement, size, budget):
                return found
    return model


def _padded(matrix: Any, n: int) -> Relation:
    """The relation on n objects. The extra ones are related to themselves alone."""
    padded = np.eye(n)
    padded[: len(matrix), : len(matrix)] = matrix
    return Relation(padded)
