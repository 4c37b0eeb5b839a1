"""Reflexivity, symmetry and transitivity (chapter 02): find the entries that break each."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .composition import compose_row
from .inputs import first_true
from .progress import with_progress
from .rounding import at_least, close, printed_apart
from .spanning import weakest_links
from .tnorms import MINIMUM, TNorm
from .types import Labels, Matrix

STRIP = 96  # Columns compared with their rows at a time.


@dataclass(frozen=True, eq=False)
class Verdict:
    """True or false in an ``if``. A "no" carries its `reason` and the `objects` involved.

    >>> import fuzzylab as fl
    >>> verdict = fl.Relation([[1, 0.8], [0.3, 1]]).is_symmetric()
    >>> bool(verdict), verdict.objects
    (False, ('x1', 'x2'))
    """

    reason: str = ""
    objects: Labels = ()

    def __bool__(self) -> bool:
        return not self.reason

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Verdict):
            other = bool(other)
        return bool(self) == other

    def __repr__(self) -> str:
        return "True" if self else f"False: {self.reason}"


def reflexive(r: Matrix, labels: Labels) -> Verdict:
    """Is R(x, x) = 1 for every x?"""
    i = int(r.diagonal().argmin())
    if at_least(r[i, i], 1):
        return Verdict()
    x = labels[i]
    value, _ = printed_apart([r[i, i], 1])
    return Verdict(f"not reflexive, since R({x}, {x}) = {value}, not 1.", (x,))


def symmetric(r: Matrix, labels: Labels) -> Verdict:
    """Is R(x, y) = R(y, x) for every x and y?"""
    pair = asymmetric_pair(r)  # The first place where r and r.T differ.
    if pair is None:
        return Verdict()
    i, j = pair
    x, y = labels[i], labels[j]
    there, back = printed_apart([r[i, j], r[j, i]])
    return Verdict(f"not symmetric, since R({x}, {y}) = {there} but R({y}, {x}) = {back}.", (x, y))


def antisymmetric(r: Matrix, labels: Labels) -> Verdict:
    """Is R ∩ Rᵀ ⊆ I?"""
    both_ways = (r > 0) & (r.T > 0)
    np.fill_diagonal(both_ways, False)
    if not both_ways.any():
        return Verdict()
    i, j = first_true(both_ways)
    x, y = labels[i], labels[j]
    there, back = printed_apart([r[i, j], r[j, i]])
    reason = f"not antisymmetric, since R({x}, {y}) = {there} and R({y}, {x}) = {back}."
    return Verdict(reason, (x, y))


def transitive(r: Matrix, labels: Labels, T: TNorm) -> Verdict:
    """Is R ∘ R ⊆ R? A "no" names the widest gap in the first row that has one."""
    for i in with_progress(_suspect_rows(r, T), "Transitivity: row"):
        detours = compose_row(r[i], r, T)  # Row i of R ∘ R
        holds = at_least(r[i], detours)
        if holds.all():
            continue
        gaps = np.where(holds, -1, detours - r[i])
        k = int(gaps.argmax())  # The end of the detour,
        j = int(T.both(r[i], r[:, k]).argmax())  # and its middle.
        x, y, z = labels[i], labels[j], labels[k]
        xy, yz, xz, detour = printed_apart([r[i, j], r[j, k], r[i, k], detours[k]])
        return Verdict(
            f"not transitive, since R({x}, {y}) = {xy} and R({y}, {z}) = {yz}, "
            f"but R({x}, {z}) = {xz} is less than {T.name}({xy}, {yz}) = {detour}.",
            (x, y, z),
        )
    return Verdict()


def _suspect_rows(r: Matrix, T: TNorm) -> Iterable[int]:
    """All the rows, less those known to be sound. This only saves time: chapter 07 has the idea."""
    rows = range(len(r))
    if T is MINIMUM and asymmetric_pair(r) is None:
        closed = weakest_links(r)
        return (i for i in rows if not at_least(r[i], closed[i]).all())
    return rows


def asymmetric_pair(r: Matrix) -> tuple[int, int] | None:
    """The first position where ``close(r, r.T)`` is false, or None.

    It compares a strip of columns with their rows at a time, from the diagonal on. That reads
    each pair once, and memory in an order that the processor can keep up with.
    """
    for start in range(0, len(r), STRIP):
        strip = slice(start, start + STRIP)
        columns = r[start:, strip]
        rows = r[strip, start:]
        if np.array_equal(columns, rows.T):
            continue
        same = close(rows, columns.T)
        if not same.all():
            i, j = first_true(~same)
            return start + i, start + j
    return None
