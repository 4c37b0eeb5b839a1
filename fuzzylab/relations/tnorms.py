"""T-norms: the ways to say "and" (chapter 04), each with the "or" and "implies" to match."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .arguments import one_of
from .decimals import widened
from .labels import own_labels
from .rounding import TOLERANCE, at_least
from .types import Matrix

Operation = Callable[[Matrix, Matrix], Matrix]


@dataclass(frozen=True, repr=False)
class TNorm:
    """An "and" for memberships, with its "or" and its "implies". Get one from `tnorm`.

    Attributes
    ----------
    name : str
        What messages call it.
    sign : str
        What stands between two numbers in a worked step.
    formula : str
        T(a, b) as sympy reads it, for symbolic matrices.
    both : callable
        The t-norm, on arrays and with no checks.
    either : callable
        Its conorm, likewise.
    falls_short : callable
        The residuum where a > b. Elsewhere every residuum is 1.

    Examples
    --------
    >>> tnorm("product")
    product: T(a, b) = a * b
    """

    name: str
    sign: str
    formula: str
    both: Operation
    either: Operation
    falls_short: Operation

    def __repr__(self) -> str:
        return f"{self.name}: T(a, b) = {self.formula}"

    def __reduce__(self) -> tuple[Callable[..., "TNorm"], tuple[object, ...]]:
        """A copy of a listed t-norm, by `pickle` or `deepcopy`, is that very t-norm."""
        if TNORMS.get(self.name) is self:
            return tnorm, (self.name,)
        return TNorm, tuple(vars(self).values())

    def __call__(self, a: ArrayLike, b: ArrayLike) -> float | Matrix:
        """To what degree do a and b both hold?

        Parameters
        ----------
        a, b : float or array
            Memberships. Arrays are combined entry by entry.

        Returns
        -------
        float or array
            T(a, b).

        Examples
        --------
        >>> tnorm("product")(0.5, 0.8)
        0.4
        """
        return _entry_by_entry(self.both, a, b)

    def conorm(self, a: ArrayLike, b: ArrayLike) -> float | Matrix:
        """To what degree does a or b hold?

        Parameters
        ----------
        a, b : float or array
            Memberships. Arrays are combined entry by entry.

        Returns
        -------
        float or array
            1 - T(1 - a, 1 - b).

        Examples
        --------
        >>> tnorm("product").conorm(0.5, 0.5)
        0.75
        """
        return _entry_by_entry(self.either, a, b)

    def residuum(self, a: ArrayLike, b: ArrayLike) -> float | Matrix:
        """To what degree does a imply b?

        Parameters
        ----------
        a, b : float or array
            Memberships. Arrays are combined entry by entry.

        Returns
        -------
        float or array
            The greatest x with T(a, x) ≤ b.

        Examples
        --------
        >>> tnorm("product").residuum(0.8, 0.4)
        0.5
        """

        def implies(a: Matrix, b: Matrix) -> Matrix:
            with np.errstate(all="ignore"):  # Whatever goes wrong where a ≤ b is not used.
                return np.where(at_least(b, a), 1.0, self.falls_short(a, b))

        return _entry_by_entry(implies, a, b)


def unbuffered(operation: Operation, a: Matrix, b: Matrix) -> Matrix:
    """``operation(a, b)``. NumPy adds or multiplies a column and long rows twice as fast so."""
    with np.errstate():  # It puts the buffer's size back afterwards.
        np.setbufsize(256)
        return operation(a, b)


def _lukasiewicz(a: Matrix, b: Matrix) -> Matrix:
    """max(a + b - 1, 0), in a form where 1 changes nothing and 0.1 with 0.9 gives exactly 0."""
    shortfall = 1 - np.maximum(a, b)
    rest = np.minimum(a, b) - shortfall  # a + b - 1
    is_real = (rest > TOLERANCE) | (shortfall == 0)
    return np.where(is_real, rest, 0.0)


MINIMUM = TNorm(
    name="min",
    sign="∧",
    formula="Min(a, b)",
    both=np.minimum,
    either=np.maximum,
    falls_short=lambda a, b: b,
)
PRODUCT = TNorm(
    name="product",
    sign="×",
    formula="a * b",
    both=partial(unbuffered, np.multiply),
    either=lambda a, b: a + b * (1 - a),
    falls_short=lambda a, b: b / a,
)
LUKASIEWICZ = TNorm(
    name="lukasiewicz",
    sign="⊗",
    formula="Max(a + b - 1, 0)",
    both=_lukasiewicz,
    either=lambda a, b: np.minimum(a + b, 1),
    falls_short=lambda a, b: 1 - a + b,
)
TNORMS = {T.name: T for T in [MINIMUM, PRODUCT, LUKASIEWICZ]}


def tnorm(name: str | TNorm) -> TNorm:
    """A t-norm, by its name. It is accepted wherever that name is.

    Parameters
    ----------
    name : str or TNorm
        "min", "product" or "lukasiewicz". A TNorm is returned as it is.

    Returns
    -------
    TNorm
        Call it as ``T(a, b)``, ``T.conorm(a, b)`` or ``T.residuum(a, b)``.

    Examples
    --------
    >>> T = tnorm("lukasiewicz")
    >>> T(0.75, 0.5), T.conorm(0.75, 0.5), T.residuum(0.75, 0.5)
    (0.25, 1.0, 0.75)
    """
    if isinstance(name, TNorm):
        return name
    return TNORMS[one_of(name, TNORMS, "tnorm")]


def _entry_by_entry(operation: Operation, a: ArrayLike, b: ArrayLike) -> float | Matrix:
    ours, theirs = _axes(a), _axes(b)
    if ours and theirs and ours != theirs:
        raise ValueError("a and b must have the same labels, in the same order.")
    result = operation(as_degrees(a, "a"), as_degrees(b, "b"))
    return float(result) if np.ndim(result) == 0 else result


def _axes(values: ArrayLike) -> list[list[Hashable]]:
    axes = own_labels(values)[: np.ndim(values)]
    return [list(labels) for labels in axes if labels is not None]


def as_degrees(values: ArrayLike, name: str) -> Matrix:
    degrees = np.asarray(widened(values), dtype=float)
    outside = ~((degrees >= -TOLERANCE) & (degrees <= 1 + TOLERANCE))
    if outside.any():
        raise ValueError(f"{name} must be from 0 to 1, but has the value {degrees[outside][0]}.")
    return degrees.clip(0, 1)
