"""A symbolic relation written out entry by entry, as a sympy matrix."""

from functools import cache
from typing import Any

import sympy

from .terms import Term, Undecided

MOST_SYMBOLS = 20_000


def expand(term: Term, n: int) -> sympy.Matrix:
    """The n × n matrix of a term. The entries of R are the symbols r_11, r_12, …"""
    term = term.on(n)
    if n * n * _length(term, n) > MOST_SYMBOLS:
        raise Undecided(
            f"Written out at n = {n}, {term} would have more than {MOST_SYMBOLS:,} symbols. "
            "Take a smaller n, or use prove, which does not write it out."
        )
    terms: dict[str, Term] = {}

    def at(term: Term, i: int, j: int) -> Any:
        terms[term.text] = term
        return entry(term.text, i, j)

    @cache
    def entry(text: str, i: int, j: int) -> Any:
        term = terms[text]
        match term.op, term.parts:
            case "name", _:
                letter = text.lower() if text.isupper() else text + "'"  # Keep r and R apart.
                return sympy.Symbol(f"{letter}_{i + 1}{',' * (n > 9)}{j + 1}", nonnegative=True)
            case "identity", _:
                return sympy.Integer(int(i == j))
            case "transpose", (a,):
                return at(a, j, i)
            case "complement", (a,):
                return 1 - at(a, i, j)
            case "union", parts:
                return _extreme(sympy.Max, [at(part, i, j) for part in parts])
            case "intersection", parts:
                return _extreme(sympy.Min, [at(part, i, j) for part in parts])
        a, b = term.parts
        return _extreme(sympy.Max, [_tnorm(term.op, at(a, i, k), at(b, k, j)) for k in range(n)])

    return sympy.Matrix(n, n, lambda i, j: at(term, int(i), int(j)))


def _length(term: Term, n: int) -> int:
    """At most how many symbols one entry has."""
    routes = 1 if term.op in ("union", "intersection") or len(term.parts) < 2 else n
    return routes * sum(_length(part, n) for part in term.parts) or 1


def _tnorm(name: str, a: Any, b: Any) -> Any:
    if name == "min":
        return _extreme(sympy.Min, [a, b])
    return a * b if name == "product" else sympy.Max(a + b - 1, 0, evaluate=False)


def _extreme(kind: Any, values: list[Any]) -> Any:
    """Max or Min of memberships. sympy's own tidying is slow, and does not know that r ≤ 1."""
    wins, loses = (1, 0) if kind is sympy.Max else (0, 1)
    if wins in values:
        return sympy.Integer(wins)
    flat = {x for v in values if v != loses for x in (v.args if isinstance(v, kind) else [v])}
    return kind(*flat, evaluate=False) if flat else sympy.Integer(loses)
