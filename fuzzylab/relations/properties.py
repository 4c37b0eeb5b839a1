"""Reflexivity, symmetry and transitivity: look for the entries that break each, and say which."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from .composition import TNorm, compose, get_tnorm, minimum
from .inputs import Labels, Matrix, first_true
from .rounding import at_least, close, printed_apart
from .spanning import weakest_links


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
        return bool(self) == (bool(other) if isinstance(other, Verdict) else other)

    def __repr__(self) -> str:
        return "True" if self else f"False: {self.reason}"


def reflexive(r: Matrix, labels: Labels) -> Verdict:
    """Is the diagonal all ones?"""
    i = int(r.diagonal().argmin())
    if at_least(r[i, i], 1):
        return Verdict()
    x, (value, _) = labels[i], printed_apart([r[i, i], 1])
    return Verdict(f"not reflexive, since R({x}, {x}) = {value}, not 1.", (x,))


def asymmetric_pair(r: Matrix) -> tuple[int, int] | None:
    """A position where r and its transpose differ. Compares small tiles, to stay in the cache."""
    size = 500
    for top, left in combinations_with_replacement(range(0, len(r), size), 2):
        tile = r[top : top + size, left : left + size]
        mirror = r[left : left + size, top : top + size].T
        if (tile != mirror).any() and not (same := close(tile, mirror)).all():
            i, j = first_true(~same)
            return top + i, left + j
    return None


def symmetric(r: Matrix, labels: Labels) -> Verdict:
    """Is r equal to its transpose?"""
    pair = asymmetric_pair(r)
    if pair is None:
        return Verdict()
    x, y = labels[pair[0]], labels[pair[1]]
    there, back = printed_apart([r[pair], r.T[pair]])
    return Verdict(f"not symmetric, since R({x}, {y}) = {there} but R({y}, {x}) = {back}.", (x, y))


def _suspect_rows(r: Matrix, tnorm: TNorm) -> Iterable[int]:
    """The rows that may break transitivity. For a symmetric r, the O(n²) closure tells which."""
    if tnorm is not minimum or asymmetric_pair(r):
        return range(len(r))
    closed = weakest_links(r)
    return (i for i in range(len(r)) if not at_least(r[i], closed[i]).all())


def transitive(r: Matrix, labels: Labels, tnorm_name: str) -> Verdict:
    """Is no detour stronger than the direct link? Reports the widest gap in the first bad row."""
    tnorm = get_tnorm(tnorm_name)
    for i in _suspect_rows(r, tnorm):
        detours = compose(r[i : i + 1], r, tnorm)[0]
        broken = ~at_least(r[i], detours)
        if broken.any():
            j = int(np.where(broken, detours - r[i], -1).argmax())
            k = int(tnorm(r[i], r[:, j]).argmax())
            x, y, z = labels[i], labels[k], labels[j]
            xy, yz, xz, need = printed_apart([r[i, k], r[k, j], r[i, j], detours[j]])
            return Verdict(
                f"not transitive, since R({x}, {y}) = {xy} and R({y}, {z}) = {yz}, "
                f"but R({x}, {z}) = {xz} is less than {tnorm_name}({xy}, {yz}) = {need}.",
                (x, y, z),
            )
    return Verdict()
