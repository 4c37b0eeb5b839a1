"""Terms such as (Q ∩ R) ∘ Rᵀ, built with the operators of `Relation`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NoReturn

import sympy

from ..relations import tnorms
from ..relations.arguments import as_whole
from ..relations.display import superscript
from ..relations.tnorms import MINIMUM, TNorm
from .arithmetic import as_integer, raised, split_names
from .claims import Claim
from .expressions import Expression
from .matrices import expand

Signs = tuple[str, str]  # In text, and in LaTeX.


class Term(Expression):
    """A symbolic relation. Made by `relations`, and combined like a `Relation`.

    Examples
    --------
    >>> Q, R = relations("Q R")
    >>> (Q | R).T <= Q.T | R.T
    (Q ∪ R)ᵀ ⊆ Qᵀ ∪ Rᵀ
    """

    __array_priority__ = 20_000
    as_power: "tuple[Term, sympy.Expr] | None" = None  # Its base and exponent, if it is a power.

    def _written(self, brackets: bool) -> Signs:
        if brackets:
            return f"({self.text})", f"({self.latex})"
        return self.text, self.latex

    @property
    def is_infix(self) -> bool:
        """Is the term written with a sign between two parts?"""
        return len(self.parts) == 2 and not self.as_power

    def _infix(self, op: str, signs: Signs, other: "Term", tnorm: TNorm | None = None) -> "Term":
        other = as_term(other)
        continues = self.op == op and op != "composition"  # As in Q ∪ R ∪ S.
        left = self._written(brackets=self.is_infix and not continues)
        right = other._written(brackets=other.is_infix)
        text = f"{left[0]} {signs[0]} {right[0]}"
        latex = f"{left[1]} {signs[1]} {right[1]}"
        return Term(op, (self, other), text, latex, tnorm)

    def _raised(self, signs: Signs) -> Signs:
        """The term as it is written with a raised sign after it."""
        text, latex = self._written(
            brackets=self.op not in ("name", "identity", "empty", "closure", "up_to")
        )
        return text + signs[0], f"{latex}^{{{signs[1]}}}"

    def __or__(self, other: "Term") -> "Term":
        return self._infix("union", ("∪", r"\cup"), other)

    def __and__(self, other: "Term") -> "Term":
        return self._infix("intersection", ("∩", r"\cap"), other)

    def __matmul__(self, other: "Term") -> "Term":
        return self.compose(other)

    def compose(self, other: "Term", tnorm: str | TNorm = "min") -> "Term":
        """This relation followed by another.

        Parameters
        ----------
        other : Term
            The second relation.
        tnorm : str or TNorm
            See `fl.tnorm`. The prover decides claims about "min" alone.

        Returns
        -------
        Term
            The composition.

        Examples
        --------
        >>> R = relations("R")
        >>> R.compose(R.T)
        R ∘ Rᵀ
        """
        T = tnorms.tnorm(tnorm)
        signs = ("∘", r"\circ")
        if T is not MINIMUM:
            signs = (f"∘({T.name})", rf"\circ_{{\text{{{T.name}}}}}")
        return self._infix("composition", signs, other, T)

    def __pow__(self, exponent: int | sympy.Expr) -> "Term":
        e = _as_exponent(exponent)
        if not e.is_number:
            power = Term("power", (self,), *self._raised(_signs(e)), exponent=e)
            power.as_power = self, e
            return power
        power = self if e else identity
        for k in range(2, e + 1):
            text, latex = self._raised((superscript(k), str(k)))
            power = Term("composition", (power, self), text, latex, MINIMUM)
            power.as_power = self, sympy.Integer(k)
        return power

    @property
    def T(self) -> "Term":
        """The transpose."""
        return Term("transpose", (self,), *self._raised(("ᵀ", "T")))

    def __invert__(self) -> "Term":
        return Term("complement", (self,), *self._raised(("ᶜ", "c")))

    def closure(self) -> "Term":
        """The transitive closure.

        Returns
        -------
        Term
            t(R). The checker knows it as the union of the powers. That this is the closure is T6.

        Examples
        --------
        >>> relations("R").closure()
        t(R)
        """
        return Term("closure", (self,), f"t({self.text})", f"t({self.latex})")

    def up_to(self, last: int | sympy.Expr) -> "Term":
        """The union of the first few powers.

        Parameters
        ----------
        last : int or natural
            The exponent of the last one. With 0, the union is empty.

        Returns
        -------
        Term
            R ∪ R² ∪ … up to that power.

        Examples
        --------
        >>> from fuzzylab.symbolic import naturals
        >>> relations("R").up_to(naturals("n"))
        (R ∪ … ∪ Rⁿ)
        """
        e = _as_exponent(last)
        first = self._written(brackets=self.is_infix)
        text, latex = self._raised(_signs(e))
        written = f"({first[0]} ∪ … ∪ {text})", rf"({first[1]} \cup \cdots \cup {latex})"
        return Term("up_to", (self,), *written, exponent=e)

    def substitute(self, values: Mapping[object, object]) -> "Term":
        """Put numbers in place of naturals, or terms in place of names.

        Parameters
        ----------
        values : dict
            From symbols made by `naturals` to numbers, and from names such as "R" to terms.

        Returns
        -------
        Term
            With all the changes made at once.

        Examples
        --------
        >>> from fuzzylab.symbolic import naturals
        >>> k, (Q, R) = naturals("k"), relations("Q R")
        >>> (R ** (k + 1)).substitute({k: 2, "R": Q | R})
        (Q ∪ R)³
        """
        if not (self.names | self.symbols) & values.keys():
            return self
        if self.op == "name":
            return as_term(values[self.text])
        numbers = {k: sympy.sympify(values[k]) for k in self.symbols & values.keys()}
        if self.as_power:
            return self.as_power[0].substitute(values) ** self.as_power[1].xreplace(numbers)
        parts = [part.substitute(values) for part in self.parts]
        if self.op == "up_to":
            return parts[0].up_to(self.exponent.xreplace(numbers))
        return self._applied_to(parts)

    def on(self, n: int) -> "Term":
        """Write each closure out as a union of powers.

        Parameters
        ----------
        n : int
            The number of objects.

        Returns
        -------
        Term
            One with no closure in it.

        Examples
        --------
        >>> relations("R").closure().on(3)
        R ∪ R² ∪ R³
        """
        if self.symbols:
            raise ValueError(f"To write {self} out, first substitute a number for each natural.")
        if not self.ops & {"closure", "up_to"}:
            return self
        parts = [as_term(part).on(n) for part in self.parts]
        if self.op not in ("closure", "up_to"):
            return self._applied_to(parts)
        last = n if self.op == "closure" else min(n, int(self.exponent))
        union = parts[0] if last else empty
        for k in range(2, last + 1):
            union = union | parts[0] ** k
        return union

    def matrix(self, n: int) -> sympy.Matrix:
        """Write the term out entry by entry.

        Parameters
        ----------
        n : int
            The number of objects.

        Returns
        -------
        sympy.Matrix
            n × n, in Max and Min of the symbols r_11, r_12, …

        Examples
        --------
        >>> R = relations("R")
        >>> (R @ R).matrix(2)[0, 0]
        Max(r_11, Min(r_12, r_21))
        """
        n = as_whole(n, "n", 1)
        return expand(self.on(n), n)

    def __le__(self, other: "Term") -> Claim:
        return Claim([(self, "⊆", as_term(other))])

    def __ge__(self, other: "Term") -> Claim:
        return as_term(other) <= self

    def __eq__(self, other: object) -> Claim:  # type: ignore[override]
        return Claim([(self, "=", as_term(other))])

    def _no_such_operator(self, other: object) -> NoReturn:
        raise TypeError("Write @ for ∘, | for ∪, & for ∩, & ~ for a difference, and <= for ⊆.")

    __mul__ = __add__ = __sub__ = __lt__ = __gt__ = _no_such_operator

    def __bool__(self) -> bool:
        raise ValueError(f"{self} is neither true nor false. For ∪ and ∩, write | and &.")


def as_term(value: object) -> Term:
    """The argument, provided that it is symbolic."""
    if not isinstance(value, Term):
        raise ValueError(
            f"Expected a symbolic relation from relations(...), but got {type(value).__name__}. "
            "To put numbers into a term, use its evaluate method."
        )
    return value


@lru_cache(maxsize=5000)
def _signs(exponent: sympy.Expr) -> Signs:
    return raised(exponent), sympy.latex(exponent)


def _as_exponent(value: object) -> sympy.Expr:
    e = as_integer(value, "The exponent")
    return e if not e.is_number else sympy.Integer(as_whole(int(e), "The exponent", 0))


identity = Term("identity", (), "I", "I")
empty = Term("empty", (), "∅", r"\emptyset")
universal = ~empty


def named(name: str) -> Term:
    match = re.fullmatch("([A-Za-z]+)([0-9]*)", name)
    if not match or name == "I":
        raise ValueError(
            f'Give names as in "Q R S1": letters, then perhaps digits, not {name!r}. '
            "The name I is taken by the identity."
        )
    letters, digits = match.groups()
    return Term("name", (), name, f"{letters}_{{{digits}}}" if digits else name)


def relations(names: str) -> Term | tuple[Term, ...]:
    """Make symbolic relations.

    Parameters
    ----------
    names : str
        Such as "Q R S1": letters, then perhaps digits.

    Returns
    -------
    Term or tuple of Terms
        One for each name.

    Examples
    --------
    >>> Q, R = relations("Q R")
    >>> (Q & R) ** 2 | identity
    (Q ∩ R)² ∪ I
    """
    terms = [named(name) for name in split_names(names) or [""]]
    return terms[0] if len(terms) == 1 else tuple(terms)
