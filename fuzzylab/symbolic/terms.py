"""Expressions such as (Q ∩ R) ∘ Rᵀ, built with the operators of `Relation`."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from ..relations.composition import get_tnorm
from ..relations.display import superscript
from ..relations.inputs import as_whole
from ..relations.relation import Relation, as_relation

if TYPE_CHECKING:
    import sympy

    from .claims import Claim

MOST_SYMBOLS = 200
SIGNS = {  # Composition goes by the name of its t-norm.
    "union": ("∪", r"\cup"),
    "intersection": ("∩", r"\cap"),
    "min": ("∘", r"\circ"),
    "product": ("∘(product)", r"\circ_{\text{product}}"),
    "lukasiewicz": ("∘(lukasiewicz)", r"\circ_{\text{lukasiewicz}}"),
}


class Undecided(ValueError):
    """The prover cannot settle this. It says why, and makes no guess."""


class Term:
    """A symbolic relation: an operation `op` on `parts`. Equal `text` means equal meaning."""

    __array_priority__ = 20_000

    def __init__(self, op: str, parts: tuple["Term", ...], text: str, latex: str) -> None:
        self.op, self.parts, self.text, self.latex = op, parts, text, latex
        self.size: int = sum(part.size for part in parts) + (len(parts) < 2)
        if self.size > MOST_SYMBOLS:
            raise Undecided(
                f"This term is too large: with its powers written out, it has more than "
                f"{MOST_SYMBOLS} symbols. For a claim about all powers, use induction."
            )
        self.names: set[str] = {text} if op == "name" else {x for p in parts for x in p.names}
        self.ops: set[str] = {op}.union(*(part.ops for part in parts))
        self.is_power = False

    def _shown(self, brackets: bool) -> tuple[str, str]:
        return (f"({self.text})", f"({self.latex})") if brackets else (self.text, self.latex)

    def _binary(self, op: str, other: Any) -> "Term":
        other = as_term(other)
        flat = self.op == op and op in ("union", "intersection")
        left = self._shown(self.op in SIGNS and not self.is_power and not flat)
        right = other._shown(other.op in SIGNS and not other.is_power)
        text, latex = map(" ".join, zip(left, SIGNS[op], right, strict=True))
        return Term(op, (self, other), text, latex)

    def _raised(self, op: str, parts: tuple["Term", ...], text: str, latex: str) -> "Term":
        base = self._shown(self.op not in ("name", "identity", "closure"))
        return Term(op, parts, base[0] + text, f"{base[1]}^{{{latex}}}")

    def __or__(self, other: Any) -> "Term":
        return self._binary("union", other)

    def __and__(self, other: Any) -> "Term":
        return self._binary("intersection", other)

    def __matmul__(self, other: Any) -> "Term":
        return self.compose(other)

    def compose(self, other: Any, tnorm: str = "min") -> "Term":
        """This relation followed by `other`. The prover handles "min" alone.

        >>> R = relations("R")
        >>> R.compose(R.T)
        R ∘ Rᵀ
        """
        get_tnorm(tnorm)
        return self._binary(tnorm, other)

    def __pow__(self, exponent: int) -> "Term":
        power = self if as_whole(exponent, "The exponent", 0) else identity
        for k in range(2, exponent + 1):
            power = self._raised("min", (power, self), superscript(k), str(k))
            power.is_power = True
        return power

    @property
    def T(self) -> "Term":
        """The transpose."""
        return self._raised("transpose", (self,), "ᵀ", "T")

    def __invert__(self) -> "Term":
        return self._raised("complement", (self,), "ᶜ", "c")

    def closure(self) -> "Term":
        """t(R). On n objects it stands for R ∪ … ∪ Rⁿ, so a proof that uses it rests on T7.

        >>> relations("R").closure().on(3)
        R ∪ R² ∪ R³
        """
        return Term("closure", (self,), f"t({self.text})", f"t({self.latex})")

    def on(self, n: int) -> "Term":
        """The same term with each closure written out for n objects."""
        if "closure" not in self.ops:
            return self
        parts = [part.on(n) for part in self.parts]
        if self.op == "closure":
            return reduce(or_, (parts[0] ** k for k in range(1, n + 1)))
        return _apply(self.op, parts)

    def __le__(self, other: Any) -> "Claim":
        from .claims import Claim

        return Claim([(self, "⊆", as_term(other))])

    def __ge__(self, other: Any) -> "Claim":
        return as_term(other) <= self

    def __eq__(self, other: Any) -> "Claim":  # type: ignore[override]
        from .claims import Claim

        return Claim([(self, "=", as_term(other))])

    def __bool__(self) -> bool:
        raise ValueError(f"{self} is neither true nor false. For ∪ and ∩, write | and &.")

    def __repr__(self) -> str:
        return self.text

    def _repr_latex_(self) -> str:
        return f"${self.latex}$"

    def evaluate(self, values: Mapping[str, Any] | None = None, /, **named: Any) -> Relation:
        """The term's value, given a square relation for each name.

        >>> R = relations("R")
        >>> (R @ R).evaluate(R=[[0, 0.8], [0.5, 0]])["x1", "x1"]
        0.5
        """
        known = {name: as_relation(r) for name, r in {**(values or {}), **named}.items()}
        if missing := sorted(self.names - set(known)) or not known and ["any name"]:
            raise ValueError(f"To evaluate {self}, give a relation for {', '.join(missing)}.")

        def value(term: Term) -> Relation:
            if term.op == "identity":
                return next(iter(known.values())) ** 0
            return (
                known[term.text]
                if term.op == "name"
                else _apply(term.op, [*map(value, term.parts)])
            )

        return value(self)

    def matrix(self, n: int) -> "sympy.Matrix":
        """The n × n sympy matrix of the term, in Max and Min of the entries' symbols.

        >>> R = relations("R")
        >>> (R @ R).matrix(2)[0, 0]
        Max(r_11, Min(r_12, r_21))
        """
        from .matrices import expand

        return expand(self, as_whole(n, "n", 1))


def _apply(op: str, parts: list[Any]) -> Any:
    """Carry out one operation, on Terms or on Relations: they have the same operators."""
    a, b = parts[0], parts[-1]
    match op:
        case "union":
            return a | b
        case "intersection":
            return a & b
        case "transpose":
            return a.T
        case "complement":
            return ~a
        case "closure":
            return a.closure()
    return a.compose(b, op)


def as_term(value: Any) -> Term:
    """The argument, provided that it is symbolic."""
    if not isinstance(value, Term):
        raise ValueError(
            f"Expected a symbolic relation from relations(...), but got {type(value).__name__}. "
            "To put numbers into a term, use its evaluate method."
        )
    return value


identity = Term("identity", (), "I", "I")


def relations(names: str) -> Any:
    """One symbolic relation for each name: a tuple of them, or the only one.

    >>> Q, R = relations("Q R")
    >>> (Q & R) ** 2 | identity
    (Q ∩ R)² ∪ I
    """
    terms = []
    for name in (names.replace(",", " ").split() if isinstance(names, str) else []) or [""]:
        parts = re.fullmatch("([A-Za-z]+)([0-9]*)", name)
        if not parts or name == "I":
            raise ValueError(
                f'Give names as in "Q R S1": letters, then perhaps digits, not {names!r}. '
                "The name I is taken by the identity."
            )
        terms.append(Term("name", (), name, f"{parts[1]}_{{{parts[2]}}}" if parts[2] else name))
    return terms[0] if len(terms) == 1 else tuple(terms)
