"""Fuzzy c-means, and counting clusters by agglomeration."""

import fcmeans
import numpy as np
import skfuzzy
from scipy.spatial.distance import pdist
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture
from timing import HEADING, report

import fuzzylab as fl

RNG = np.random.default_rng(2027)


def clouds(n, features, count):
    return (
        RNG.normal(size=(n, features)) + RNG.uniform(-4, 4, (count, features))[np.arange(n) % count]
    )


def c_means(name, X, c, m):
    """Twenty iterations from the same start, for all three."""
    start = X[RNG.choice(len(X), c, replace=False)] + 0.01
    first = fl.cmeans(X, c, m, start=start, max_iter=1, tol=0).at(0).memberships

    class Started(fcmeans.FCM):
        def _init_u(self, X):
            self.u = first

    def fuzzy_c_means():
        model = Started(n_clusters=c, m=m, max_iter=20)
        model.error = 0  # Never stop early.
        model.fit(X)
        return model.centers

    report(
        f"c-means, {name}, c = {c}, m = {m}",
        lambda: fl.cmeans(X, c, m, start=start, max_iter=20, tol=0).centers,
        {
            "scikit-fuzzy": lambda: skfuzzy.cmeans(X.T, c, m, 0, 20, init=first.T)[0],
            "fuzzy-c-means": fuzzy_c_means,
        },
    )


def other_clouds(count, rng):
    """Not the course's generator: three features, unequal sizes, and tails heavier than normal."""
    centers = rng.uniform(0, 30, (count, 3))
    if pdist(centers).min() < 8:
        return other_clouds(count, rng)
    sizes = rng.integers(60, 160, count)
    clouds = (rng.standard_t(10, (n, 3)) * rng.uniform(0.6, 1.2, 3) for n in sizes)
    return np.vstack([center + cloud for center, cloud in zip(centers, clouds, strict=True)])


def suite():
    print(HEADING)
    c_means("100,000 × 8", clouds(100_000, 8, 8), 8, 2)
    c_means("100,000 × 8 whole numbers", clouds(100_000, 8, 8).round(), 8, 2)
    c_means("100,000 × 8", clouds(100_000, 8, 8), 8, 1.7)
    c_means("20,000 × 64", clouds(20_000, 64, 8), 8, 2)
    c_means("Iris", load_iris().data, 3, 2)

    def by_bic(X):
        fits = (GaussianMixture(c, n_init=2, random_state=0).fit(X) for c in range(1, 10))
        return min(fits, key=lambda fit: fit.bic(X)).n_components

    def count(X, preset="robust", start=15, seed=0):
        return len(fl.agglomerate(X, start, preset, seed=seed).centers)

    rates = {}
    for preset in ("paper", "robust"):
        runs = [
            (fl.datasets.blobs([[0, 0], [6, 0], [3, 5]], 200, seed=s)[0], s)
            for s in range(5000, 5500)
        ]
        right = [count(X, preset, 6 + s % 25, s) == 3 for X, s in runs]
        rates[f"`{preset}`, the paper's three clouds, from 6 to 30 centres"] = right
    for name, make in [
        ("`blobs`", lambda k, s: fl.datasets.blobs(k, seed=s)[0]),
        ("another generator", lambda k, s: other_clouds(k, np.random.default_rng(s))),
    ]:
        sets = [(make(2 + s % 6, s), 2 + s % 6) for s in range(6000, 6300)]
        rates[f"`robust`, 2 to 7 clouds from {name}"] = [count(X) == k for X, k in sets]
        report(
            f"Count the clouds in 60 sets from {name}",
            lambda sets=sets: [count(X) for X, _ in sets[:60]],
            {"mixtures and BIC": lambda sets=sets: [by_bic(X) for X, _ in sets[:60]]},
            lambda ours, theirs: np.mean(np.equal(ours, theirs)) > 0.8,
            runs=1,
        )
    print("\n| `agglomerate` | Runs | End at the true count |\n|:--|--:|--:|")
    for name, right in rates.items():
        print(f"| {name} | {len(right)} | {np.mean(right):.1%} |")
