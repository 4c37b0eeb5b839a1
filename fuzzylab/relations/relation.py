"""The `Relation`: a labelled matrix of memberships, with the operations of the course."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from . import properties
from .closure import best_path, closure
from .composition import compose, get_tnorm
from .display import Shaded
from .inputs import (
    Labels,
    Matrix,
    Table,
    as_level,
    as_whole,
    default_labels,
    matching,
    some,
)
from .memberships import as_memberships
from .properties import Verdict
from .rounding import at_least, close, inside, tidy


class Relation:
    """A fuzzy relation: a matrix of numbers from 0 to 1, with labels. It never changes.

    `labels` name the rows. The columns of a square matrix get the same names, unless `columns`
    gives others. A DataFrame brings its own.

    >>> R = Relation([[1, 0.8], [0.3, 1]], labels=["a", "b"])
    >>> R["a", "b"]
    0.8
    >>> R & R.T
         a    b
    a    1  0.3
    b  0.3    1
    """

    # Keep NumPy from answering `array @ R` with its sum–product.
    __array_priority__ = 10_000

    def __init__(
        self,
        values: Any,
        labels: Iterable[Hashable] | None = None,
        columns: Iterable[Hashable] | None = None,
    ) -> None:
        entries, rows, heads = as_memberships(values, labels, columns)
        self._keep(entries if isinstance(values, list) else entries.copy(), rows, heads)

    def _keep(self, values: Matrix, rows: Labels, columns: Labels) -> None:
        values.flags.writeable = False
        self._values, self._rows, self._columns = values, rows, columns

    @classmethod
    def _of(cls, values: Matrix, rows: Labels, columns: Labels) -> "Relation":
        """Wrap a matrix that is known to be valid, without a copy or a check."""
        relation = cls.__new__(cls)
        relation._keep(values, rows, columns)
        return relation

    def _with(self, values: Matrix) -> "Relation":
        return self._of(values, self._rows, self._columns)

    # Looking at a relation

    @property
    def labels(self) -> list[Hashable]:
        """The labels of the rows."""
        return list(self._rows)

    @property
    def columns(self) -> list[Hashable]:
        """The labels of the columns."""
        return list(self._columns)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self._rows), len(self._columns)

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def _places(self) -> list[dict[Hashable, int]]:
        return [{x: i for i, x in enumerate(axis)} for axis in (self._rows, self._columns)]

    def position(self, pair: Any) -> tuple[int, int]:
        """The row and column, counted from 0, of a pair of labels.

        >>> Relation([[1, 0.8], [0.3, 1]]).position(("x2", "x1"))
        (1, 0)
        """
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(f"An entry is named by two labels, a row and a column, not {pair!r}.")
        for label, places, axis in zip(pair, self._places, ("row", "column"), strict=True):
            if not isinstance(label, Hashable) or label not in places:
                raise ValueError(
                    f"No {axis} has the label {label!r}; they are {some(list(places))}. "
                    "To index by position, use np.asarray(R)."
                )
        return self._places[0][pair[0]], self._places[1][pair[1]]

    def __getitem__(self, pair: tuple[Hashable, Hashable]) -> float:
        return tidy(self._values[self.position(pair)])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Matrix:
        return np.array(self._values.view(), dtype=dtype, copy=copy)

    def to_frame(self) -> pd.DataFrame:
        """A copy as a DataFrame, to edit or to save.

        >>> Relation([[1, 0.8]]).to_frame()
             x1   x2
        x1  1.0  0.8
        """
        return pd.DataFrame(self._values.copy(), self.labels, self.columns)

    def __repr__(self) -> str:
        return repr(Shaded(self._values, self._rows, self._columns))

    def _repr_html_(self) -> str:
        return Shaded(self._values, self._rows, self._columns)._repr_html_()

    def __bool__(self) -> bool:
        raise ValueError("A relation is neither true nor false. For ∪ and ∩, write | and &.")

    # Operators

    def _beside(self, other: Any) -> Table:
        """The other relation's entries in the order of ours, with the labels a result takes."""
        other = as_relation(other)
        if self.shape != other.shape:
            raise ValueError(f"The shapes must be equal, but are {_size(self)} and {_size(other)}.")
        values = other._values[matching(self._rows, other._rows), :]
        values = values[:, matching(self._columns, other._columns)]
        return Table(values, _named(self._rows, other._rows), _named(self._columns, other._columns))

    def __or__(self, other: Any) -> "Relation":
        values, rows, columns = self._beside(other)
        return self._of(np.maximum(self._values, values), rows, columns)

    def __and__(self, other: Any) -> "Relation":
        values, rows, columns = self._beside(other)
        return self._of(np.minimum(self._values, values), rows, columns)

    __ror__, __rand__ = __or__, __and__

    def __invert__(self) -> "Relation":
        return self._with(np.where(at_least(self._values, 1), 0.0, 1 - self._values))

    @property
    def T(self) -> "Relation":
        """The converse relation: rows and columns change places."""
        return self._of(np.ascontiguousarray(self._values.T), self._columns, self._rows)

    def __le__(self, other: Any) -> bool:
        return inside(self._values, self._beside(other).values)

    def __ge__(self, other: Any) -> bool:
        return as_relation(other) <= self

    def __eq__(self, other: object) -> bool:
        try:
            return bool(close(self._values, self._beside(other).values).all())
        except ValueError:
            return False

    def compose(self, other: Any, tnorm: str = "min") -> "Relation":
        """This relation followed by `other`, under "min" (as ``@``), "product" or "lukasiewicz".

        >>> R = Relation([[0, 0.8], [0.5, 0]])
        >>> (R @ R)["x1", "x1"], R.compose(R, tnorm="product")["x1", "x1"]
        (0.5, 0.4)
        """
        other = as_relation(other)
        values = compose(self._values, self._onward(other), get_tnorm(tnorm))
        rows, columns = self._rows, other._columns
        if rows == self._columns:  # Unlabelled objects take the names the other side has for them.
            rows = _named(rows, other._rows)
        if columns == other._rows:
            columns = _named(columns, self._columns)
        return self._of(values, rows, columns)

    def _onward(self, other: "Relation") -> Matrix:
        """The other relation's rows, in the order of our columns."""
        if self.shape[1] != other.shape[0]:
            raise ValueError(
                f"Cannot compose a {_size(self)} relation with a {_size(other)} one: "
                "the first needs as many columns as the second has rows."
            )
        return other._values[matching(self._columns, other._rows), :]

    def __matmul__(self, other: Any) -> "Relation":
        return self.compose(other)

    def __rmatmul__(self, other: Any) -> "Relation":
        return as_relation(other).compose(self)

    def __pow__(self, exponent: int) -> "Relation":
        r = self._square("A power")
        if as_whole(exponent, "The exponent", 0) == 0:
            return self._with(np.eye(len(r)))
        power = r
        for digit in f"{int(exponent):b}"[1:]:
            power = compose(power, power)
            if digit == "1":
                power = compose(power, r)
        return self._with(power)

    # Cuts

    def cut(self, level: float) -> "Relation":
        """The crisp relation that holds where the membership is at least `level`.

        >>> Relation([[1, 0.75, 0.7]]).cut(0.75)
            x1  x2  x3
        x1   1   1   0
        """
        return self._with(at_least(self._values, as_level(level)).astype(float))

    def similarity_classes(self, level: float) -> list[list[Hashable]]:
        """For each object, those it is related to by at least `level`. The lists may overlap.

        >>> Relation([[1, 0.8, 0], [0.8, 1, 0.6], [0, 0.6, 1]]).similarity_classes(0.5)
        [['x1', 'x2'], ['x1', 'x2', 'x3'], ['x2', 'x3']]
        """
        level = as_level(level)
        names = np.fromiter(self._columns, dtype=object)
        return [names[at_least(row, level)].tolist() for row in self._values]

    # Properties

    def _square(self, job: str) -> Matrix:
        """The matrix, provided that the relation is from one set to itself."""
        if self._rows != self._columns:
            raise ValueError(
                f"{job} needs a square relation with the same objects in rows and columns. "
                f"This is {_size(self)}, with rows {some(self._rows)} "
                f"and columns {some(self._columns)}."
            )
        return self._values

    def is_reflexive(self) -> Verdict:
        """Is every object fully related to itself?

        >>> Relation([[1, 0], [0, 0.9]]).is_reflexive()
        False: not reflexive, since R(x2, x2) = 0.9, not 1.
        """
        return properties.reflexive(self._square("Reflexivity"), self._rows)

    def is_symmetric(self) -> Verdict:
        """Is R(x, y) always R(y, x)?

        >>> Relation([[1, 0.8], [0.7 + 0.1, 1]]).is_symmetric()
        True
        """
        return properties.symmetric(self._square("Symmetry"), self._rows)

    def is_transitive(self, tnorm: str = "min") -> Verdict:
        """Is R ∘ R inside R?

        >>> Relation([[1, 0.8, 0], [0, 1, 0.6], [0, 0, 1]]).is_transitive().objects
        ('x1', 'x2', 'x3')
        """
        return properties.transitive(self._square("Transitivity"), self._rows, tnorm)

    def is_similarity(self) -> Verdict:
        """Is the relation reflexive and symmetric?

        >>> Relation([[1, 0.8], [0.3, 1]]).is_similarity()
        False: not symmetric, since R(x1, x2) = 0.8 but R(x2, x1) = 0.3.
        """
        return self.is_reflexive() and self.is_symmetric()

    def is_equivalence(self, tnorm: str = "min") -> Verdict:
        """Is the relation reflexive, symmetric and transitive?

        >>> Relation([[1, 0.8], [0.8, 1]]).is_equivalence()
        True
        """
        get_tnorm(tnorm)
        return self.is_similarity() and self.is_transitive(tnorm)

    # Closures

    def reflexive_closure(self) -> "Relation":
        """R ∪ I, the least reflexive relation that contains R.

        >>> Relation([[0.2]]).reflexive_closure()["x1", "x1"]
        1.0
        """
        self._square("A closure")
        return self | self**0

    def symmetric_closure(self) -> "Relation":
        """R ∪ Rᵀ, the least symmetric relation that contains R.

        >>> Relation([[1, 0.8], [0.3, 1]]).symmetric_closure()["x2", "x1"]
        0.8
        """
        self._square("A closure")
        return self | self.T

    def best_path(self, start: Hashable, end: Hashable) -> list[Hashable]:
        """A shortest path as strong as the closure's entry for this pair. Empty if that is 0.

        >>> Relation([[0, 0.8, 0.1], [0, 0, 0.6], [0, 0, 0]]).best_path("x1", "x3")
        ['x1', 'x2', 'x3']
        """
        r, (i, j) = self._square("A path"), self.position((start, end))
        return [self._rows[k] for k in best_path(r, i, j)]

    def closure(self, tnorm: str = "min", method: str = "fastest") -> "Relation":
        """t(R), the least transitive relation that contains R.

        The methods "squaring" and "powers" are those of chapter 04. "fastest" gives the same
        result: in O(n²) for a symmetric relation under "min", and otherwise in O(n³).

        >>> Relation([[0, 0.8, 0], [0, 0, 0.6], [0, 0, 0]]).closure()["x1", "x3"]
        0.6
        """
        return self._with(closure(self._square("A closure"), get_tnorm(tnorm), method))


def as_relation(values: Any) -> Relation:
    """The argument itself if it is a Relation, or else a Relation made from it."""
    return values if isinstance(values, Relation) else Relation(values)


def borrowed(values: Any) -> Relation:
    """Like `as_relation`, but sharing the caller's array. For a result that does not keep it."""
    if isinstance(values, Relation):
        return values
    entries, rows, columns = as_memberships(values)
    return Relation._of(entries.view(), rows, columns)


def _size(relation: Relation) -> str:
    return "{} × {}".format(*relation.shape)


def _named(ours: Labels, theirs: Labels) -> Labels:
    """Our labels, unless they are only the default and the other side has real ones."""
    return theirs if set(ours) != set(theirs) and ours == default_labels(len(ours)) else ours
