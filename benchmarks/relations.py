"""Closures, hierarchies, composition and property checks."""

import subprocess
import sys
from functools import partial

import fastcluster
import numpy as np
import skfuzzy
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.sparse.csgraph import floyd_warshall
from scipy.spatial.distance import squareform
from timing import HEADING, report

import fuzzylab as fl

RNG = np.random.default_rng(2027)
LINKERS = {"fastcluster": fastcluster.linkage, "SciPy": linkage}


def similarity(n, ties=False):
    """A plain matrix, from random points with eight features. Two decimals make many ties."""
    return np.round(np.asarray(fl.similarity(RNG.random((n, 8)), "euclidean")), 2 if ties else 15)


def merges(link, r):
    return link(1 - squareform(r, checks=False), "single")


def cophenetic(link, r):
    return 1 - squareform(cophenet(merges(link, r)))


def by_squaring(r):
    while not np.array_equal(r, longer := np.maximum(r, skfuzzy.maxmin_composition(r, r))):
        r = longer
    return r


def single_linkage(r, size):
    report(
        f"Closure of a similarity, {size}",
        lambda: fl.Relation(r).closure(),
        {name: partial(cophenetic, link, r) for name, link in LINKERS.items()},
    )
    report(
        f"Hierarchy, {size}",
        lambda: fl.hierarchy(r).linkage,
        {name: partial(merges, link, r) for name, link in LINKERS.items()},
        lambda ours, theirs: np.allclose(ours[:, 2], theirs[:, 2]),
    )


def composition(a, b, kind):
    peer = {"scikit-fuzzy": lambda: skfuzzy.maxmin_composition(a, b)}
    report(f"Composition, n = {len(a)}, {kind}", lambda: fl.Relation(a) @ b, peer)


def other_closures(n):
    a, r = RNG.random((n, n)), similarity(n)
    report(
        f"Product composition, n = {n}",
        lambda: fl.Relation(r).compose(r, "product"),
        {"scikit-fuzzy": lambda: skfuzzy.maxprod_composition(r, r)},
    )
    peer = {"scikit-fuzzy, squaring": lambda: by_squaring(a)}
    report(f"Directed closure, n = {n}", lambda: fl.Relation(a).closure(), peer, runs=2)
    with np.errstate(divide="ignore"):  # These two closures are shortest paths in disguise.
        for tnorm, peer in [
            ("product", lambda: np.exp(-floyd_warshall(-np.log(r)))),
            ("lukasiewicz", lambda: np.maximum(1 - floyd_warshall(1 - r), 0)),
        ]:
            report(
                f"Closure under `{tnorm}`, n = {n}",
                lambda tnorm=tnorm: fl.Relation(r).closure(tnorm),
                {"SciPy, shortest paths": peer},
            )


def checks():
    """A relation that has the property is the slowest case."""
    closed = np.asarray(fl.Relation(similarity(5000)).closure())
    report("`is_equivalence`, n = 5,000", lambda: fl.Relation(closed).is_equivalence())
    directed = np.asarray(fl.Relation(RNG.random((600, 600))).closure())
    report(
        "`is_transitive`, directed, n = 600",
        lambda: bool(fl.Relation(directed).is_transitive()),
        {
            "scikit-fuzzy": lambda: (
                skfuzzy.maxmin_composition(directed, directed) <= directed
            ).all()
        },
    )


def suite():
    print(HEADING)
    for n, ties in [(50, False), (1000, False), (1000, True), (5000, False), (5000, True)]:
        single_linkage(similarity(n, ties), f"n = {n:,}" + ", with ties" * ties)
    for n in (20, 600):
        composition(*RNG.random((2, n, n)), "random entries")
    composition(*[similarity(600)] * 2, "a similarity")
    composition(*[similarity(600, ties=True)] * 2, "a similarity with ties")
    for n in (20, 600):
        other_closures(n)
    checks()
    script = "import fuzzylab as fl; fl.Relation([[1, 0.5], [0.5, 1]]).closure()"
    report(
        "Start Python, import, first closure",
        lambda: subprocess.check_call([sys.executable, "-c", script]),
    )
