"""Random relations for property tests, and the definitions written as plainly as possible."""

from itertools import product

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

# Tenths give many ties; millionths hardly any.
memberships = st.integers(0, 10).map(lambda k: k / 10) | st.integers(0, 10**6).map(
    lambda k: k / 1e6
)
sizes = st.integers(1, 7)
tnorms = st.sampled_from(["min", "product", "lukasiewicz"])
PLAIN = {"min": min, "product": lambda a, b: a * b, "lukasiewicz": lambda a, b: max(a + b - 1, 0)}


def matrices(n, m):
    return arrays(float, (n, m), elements=memberships, fill=st.nothing())


squares = sizes.flatmap(lambda n: matrices(n, n))
symmetrics = squares.map(lambda r: np.triu(r) + np.triu(r, 1).T)
similarities = symmetrics.map(lambda r: np.maximum(r, np.eye(len(r))))


def naive_compose(a, b, tnorm="min"):
    return np.array([[max(map(PLAIN[tnorm], row, column)) for column in b.T] for row in a])


def naive_closure(r, tnorm="min"):
    """Mend broken triples until there are none."""
    r, changed = r.copy(), True
    while changed:
        changed = False
        for i, k, j in product(range(len(r)), repeat=3):
            if (detour := PLAIN[tnorm](r[i, k], r[k, j])) > r[i, j] + 1e-14:
                r[i, j], changed = detour, True
    return r


def chain(links):
    return np.eye(len(links) + 1) + np.diag(links, 1) + np.diag(links, -1)


def as_sets(classes):
    return {frozenset(members) for members in classes}
