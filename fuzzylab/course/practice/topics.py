"""One function for each topic. It draws a problem, with its answer and its likely mistakes.

A draft whose mistakes would give the right answer is trivial, and is drawn again.
"""

from collections.abc import Callable, Hashable
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from ...data.scaling import standardize
from ...data.similarity import similarity as measure
from ...partitions import cmeans
from ...partitions.points import crisp
from ...relations.direct import spanning_tree as strongest_links
from ...relations.hierarchy import hierarchy
from ...relations.relation import Relation
from ...relations.types import Matrix
from ...show import steps
from ...show.working import Grid, Step, Working
from . import electives
from .answers import PROPERTIES
from .drafts import STRICT, UNSQUARED, Draft, mirrored, pick, sharing, shown, some_similarity, whole

SUM_PRODUCT = "That is the sum–product of ordinary matrices. Use min for times, and max for plus."
SWAPPED = "You have min and max swapped. Take min along a route, and max over the routes."
UNCLOSED = "You cut R instead of its closure, so your sets overlap."
FORMULAS = {
    "range": "Each entry x becomes (x − min) / (max − min), with the min and max of its column.",
    "max": "Each entry x becomes x / max, with the max of its column.",
    "hamming": "For rows a and b, r = 1 − c × Σ |aₖ − bₖ|.",
    "chebyshev": "For rows a and b, r = 1 − c × (the largest |aₖ − bₖ|).",
    "max_min": "For rows a and b, r = Σ min(aₖ, bₖ) / Σ max(aₖ, bₖ).",
    "arithmetic_min": "For rows a and b, r = 2 × Σ min(aₖ, bₖ) / Σ (aₖ + bₖ).",
    "F": "For n objects in r classes, F = (B / (r − 1)) / (W / (n − r)). B is the sum over the "
    "objects of (class mean − overall mean)², and W that of (value − class mean)².",
    "memberships": "A membership is 1 / d², over the sum of 1 / d² for all the centres.",
    "centres": "A centre moves to Σ u² x / Σ u², with the memberships u in its cluster.",
}
TOO_FEW = "That is one squaring too few. Go on until a squaring changes nothing."


def _table(x: Matrix) -> Step:
    rows = [[f"x{i}", *(f"{v:g}" for v in row)] for i, row in enumerate(x, start=1)]
    return Step("X", Grid([["", *(f"f{k + 1}" for k in range(x.shape[1]))], *rows]))


def composition(rng: Random) -> Draft | None:
    r, s = whole(rng, (2, 3), 1, 9) / 10, whole(rng, (3, 2), 1, 9) / 10
    R, S = Relation(r), Relation(s)
    if len(np.unique(R @ S)) < 3:
        return None
    mistakes = {
        SUM_PRODUCT: r @ s,
        SWAPPED: ~(~R @ ~S),
        "You multiplied along each route. Take the smaller link instead.": R.compose(S, "product"),
    }
    question: list[str | Step] = [
        "Find the max–min composition R ∘ S.",
        shown("R", R),
        shown("S", S),
    ]
    return Draft(question, "numbers", R @ S, mistakes, lambda: steps.compose(R, S))


def properties(rng: Random) -> Draft | None:
    r = np.array(some_similarity(rng, 4).closure())
    for _ in range(pick(rng, [0, 1, 1, 2])):  # An equivalence, with up to two small dents.
        i, j = whole(rng, (2,), 0, 3).astype(int)
        r[i, j] = whole(rng, (), 1, 9) / 10
        r[j, i] = pick(rng, [r[i, j], r[j, i]])
    R = Relation(r)
    verdicts = [R.is_reflexive(), R.is_symmetric(), R.is_transitive()]
    if len(np.unique(r)) < 4 or not any(verdicts):
        return None
    answer = list(map(bool, verdicts))
    reasons = ("The diagonal is all ones", "R equals its transpose", "R ∘ R lies inside R")
    lines: list[str | Step] = [
        f"{why}, so it is {name}." if verdict else f"It is {verdict.reason}"
        for name, why, verdict in zip(PROPERTIES, reasons, verdicts, strict=True)
    ]
    working = Working([shown("R ∘ R", R @ R), *lines], answer)
    question = "Which of reflexive, symmetric and transitive is R?"
    return Draft([question, shown("R", R)], "properties", answer, {}, lambda: working, answer[2])


def cut(rng: Random) -> Draft | None:
    r = whole(rng, (3, 4), 1, 9) / 10
    R, level = Relation(r), float(pick(rng, r.ravel()))
    if not 3 <= (r >= level).sum() <= 9:
        return None
    mistakes = {
        STRICT: r > level,
        "That is the wrong way round. Keep the large entries.": r <= level,
    }
    rule = f"Write 1 where the entry is at least {level}, and 0 elsewhere."
    working = Working([rule, shown("The cut", R.cut(level))], R.cut(level))
    question = f"Find the cut of R at λ = {level}."
    return Draft([question, shown("R", R)], "numbers", R.cut(level), mistakes, lambda: working)


def closure(rng: Random) -> Draft | None:
    R = some_similarity(rng, 4)
    mistakes = {TOO_FEW: R @ R, SWAPPED: ~(~R @ ~R), SUM_PRODUCT: np.asarray(R) @ np.asarray(R)}
    question = "Find the transitive closure of R, by squaring."
    return Draft(
        [question, shown("R", R)], "numbers", R.closure(), mistakes, lambda: steps.closure(R)
    )


def classes(rng: Random) -> Draft | None:
    R = some_similarity(rng, 5)
    tree = hierarchy(R)
    level = pick(rng, tree.levels)
    if len(tree.classes(level)) not in (2, 3):
        return None
    mistakes = {
        STRICT: tree.classes(level + 0.05),
        UNCLOSED: R.similarity_classes(level),
    }
    question = f"Find the classes of the closure of R at λ = {level}."
    return Draft(
        [question, shown("R", R)],
        "classes",
        tree.classes(level),
        mistakes,
        lambda: steps.direct_clustering(R, level),
        len(tree.classes(level)),
    )


def scaling(rng: Random) -> Draft | None:
    x, method = whole(rng, (3, 3), 1, 12), pick(rng, ["range", "range", "max"])
    divisors = np.ptp(x, axis=0) if method == "range" else x.max(axis=0)
    distinct = all(len(set(line)) == 3 for line in [*x, *x.T])
    if not distinct or not set(divisors) <= {4, 5, 8, 10, 12}:
        return None
    other = "max" if method == "range" else "range"
    mistakes = {
        "You scaled the rows instead of the columns.": standardize(x.T, method).T,
        f"That is the {other} scaling.": standardize(x, other),
    }
    question = f"Scale X by {method}, to two decimals."
    return Draft(
        [question, _table(x)],
        "numbers",
        standardize(x, method),
        mistakes,
        lambda: steps.standardize(x, method),
        method,
        FORMULAS[method],
    )


def similarity(rng: Random) -> Draft | None:
    x = whole(rng, (3, 3), 1, 7)
    formula, c = pick(
        rng, [("hamming", 0.05), ("chebyshev", 0.1), ("max_min", None), ("arithmetic_min", None)]
    )
    R = measure(x, formula, c)
    if len(np.unique(np.round(np.asarray(R), 2))) < 4:
        return None
    mistakes = {
        "You compared the columns instead of the rows.": measure(x.T, formula, c),
        "Those are dissimilarities. Subtract them from 1.": ~R,
    }

    def solution() -> Working:
        pairs = [("x1", "x2"), ("x1", "x3"), ("x2", "x3")]
        parts = [part for pair in pairs for part in steps.similarity(x, formula, pair, c).parts]
        return Working([*parts, shown("R", R)], R)

    constant = f" with c = {c}" if c else ""
    question = (
        f"Find the similarity matrix of the rows of X by {formula}{constant}, to two decimals."
    )
    return Draft(
        [question, _table(x)], "numbers", R, mistakes, solution, formula, FORMULAS[formula]
    )


def f_statistic(rng: Random) -> Draft | None:
    x = np.sort(whole(rng, (6,), 0, 24))
    tree, count = hierarchy(measure(x)), pick(rng, [2, 3])
    if len(set(x)) < 6 or count not in tree.counts:
        return None
    level, numbers = tree.levels[tree.counts.index(count)], tree.assignments(count=count)
    groups = [x[numbers == j] for j in range(count)]
    if any(len(group) < 2 or group.mean() % 1 for group in groups) or x.mean() % 1:
        return None
    working = steps.f_statistic(tree, x, level)
    f = working.result
    gaps = [(group.mean() - x.mean()) ** 2 for group in groups]
    unweighted = f * sum(gaps) / np.dot(gaps, np.bincount(numbers))
    mistakes = {
        "That is B / W. Divide B by r - 1, and W by n - r.": f * (count - 1) / (6 - count),
        "In B, each class counts as many times as it has members.": unweighted,
    }
    sets = " ".join("{" + ", ".join(f"{v:g}" for v in group) + "}" for group in groups)
    question = (
        f"Six objects x1 to x6 have one feature. Find F for the classes {sets}, to one decimal."
    )
    return Draft([question], "numbers", f, mistakes, lambda: working, count, FORMULAS["F"])


def memberships(rng: Random) -> Draft | None:
    point, centers = whole(rng, (2,), 0, 6), whole(rng, (3, 2), 0, 6)
    d = ((centers - point) ** 2).sum(axis=1, keepdims=True)
    if not 0 < d.min() <= d.max() <= 20 or len(np.unique(d)) < 3:
        return None
    u = cmeans.memberships(d.T, 2).ravel()
    unsquared = cmeans.memberships(np.sqrt(d.T), 2).ravel()
    mistakes = {
        UNSQUARED: unsquared,
        "You gave most to the farthest centre. Share by 1 / d².": (d / d.sum()).ravel(),
    }
    at, *names = ("({:g}, {:g})".format(*p) for p in [point, *centers])
    table = Step(f"From {at}", sharing("centre", names, d.ravel(), u))
    working = Working([table, f"Each membership is 1 / d² over their sum, {(1 / d).sum():.4f}."], u)
    question = f"Fuzzy c-means has centres {', '.join(names)}, and m = 2. "
    question += f"Find the three memberships of the point {at}, to two decimals."
    return Draft([question], "numbers", u, mistakes, lambda: working, None, FORMULAS["memberships"])


def spanning_tree(rng: Random) -> Draft | None:
    r = np.zeros((5, 5))
    strengths = sorted(range(1, 20), key=lambda _: rng.random())[:10]  # All differ, so one tree.
    r[np.triu_indices(5, 1)] = np.array(strengths) / 20
    R = mirrored(r)

    def links(S: Relation) -> list[list[Hashable]]:
        return [[x, y] for x, y, _ in strongest_links(S)]

    strongest = sorted(combinations(R.labels, 2), key=R.__getitem__)[-4:]
    weakest = links((~R).reflexive_closure())
    mistakes = {
        "That is the weakest spanning tree. Take the strongest links.": weakest,
        "Those are the four strongest links, but they make a cycle.": strongest,
    }
    question = "Find the four links of the maximum spanning tree of R."
    return Draft(
        [question, shown("R", R)], "links", links(R), mistakes, lambda: steps.spanning_tree(R)
    )


def whole_method(rng: Random) -> Draft | None:
    x = whole(rng, (5, 2), 0, 5) * [10, 1] + [20, 1]
    if np.ptp(x, axis=0).tolist() != [50, 5] or len(np.unique(x, axis=0)) < 5:
        return None
    Z = standardize(x, "range")
    R = measure(Z, "hamming", 0.5)
    tree = hierarchy(R)
    level = pick(rng, tree.levels)
    count = len(tree.classes(level))
    unscaled = hierarchy(measure(x))
    if count not in (2, 3) or count not in unscaled.counts:
        return None
    mistakes = {
        STRICT: tree.classes(level + 0.05),
        UNCLOSED: R.similarity_classes(level),
        "Those are the classes of the raw table. Scale it first.": unscaled.classes(count=count),
    }

    def solution() -> Working:
        clustering = steps.direct_clustering(R, level)
        parts = [*steps.standardize(x, "range").parts, shown("R", R), *clustering.parts]
        return Working(parts, clustering.result)

    question = (
        "Scale X by range, compare its rows by hamming with c = 0.5, and find the classes of the "
        f"closure at λ = {level}."
    )
    formula = f"{FORMULAS['range']} {FORMULAS['hamming']}"
    return Draft(
        [question, _table(x)], "classes", tree.classes(level), mistakes, solution, count, formula
    )


def cmeans_step(rng: Random) -> Draft | None:
    x, centers = np.sort(whole(rng, (3, 1), 0, 9), 0), np.sort(whole(rng, (2, 1), 0, 9), 0)
    d2 = (x - centers.T) ** 2
    if len(np.unique([*x, *centers])) < 5 or d2.max() > 36 or len(set(d2.argmin(axis=1))) < 2:
        return None
    u = cmeans.memberships(d2, 2)
    moved = cmeans.weighted_means(x, u, 2).ravel()
    mistakes = {
        "You weighted by the memberships. For m = 2, use their squares.": (u, 1),
        "That is a step of k-means. Every point pulls on every centre.": (crisp(d2), 1),
        "You shared by the distances. Use their squares.": (cmeans.memberships(np.sqrt(d2), 2), 2),
    }
    wrong = {text: cmeans.weighted_means(x, *how).ravel() for text, how in mistakes.items()}
    rows = [
        [f"{point:g}", *(f"{v:g}" for v in gaps), *(f"{v:.4f}" for v in [*shares, *shares**2])]
        for point, gaps, shares in zip(x.ravel(), d2, u, strict=True)
    ]
    table = Step("Each point", Grid([["x", "d₁²", "d₂²", "u₁", "u₂", "u₁²", "u₂²"], *rows]))
    tops, bottoms = (u**2).T @ x.ravel(), (u**2).sum(axis=0)
    lines = [
        f"Centre {j + 1} moves to {tops[j]:.4f} / {bottoms[j]:.4f} = {moved[j]:.3f}."
        for j in (0, 1)
    ]
    working = Working([table, *lines], moved)
    question = "Three points lie at {:g}, {:g} and {:g}. ".format(*x.ravel())
    question += "Fuzzy c-means has centres at {:g} and {:g}, and m = 2. ".format(*centers.ravel())
    question += "Where are the two centres after one step, to two decimals?"
    formula = f"{FORMULAS['memberships']} {FORMULAS['centres']}"
    return Draft([question], "numbers", moved, wrong, lambda: working, None, formula)


class Topic(NamedTuple):
    title: str
    draw: Callable[[Random], Draft | None]


TOPICS = {
    "composition": Topic("Composition", composition),
    "cut": Topic("Cuts", cut),
    "properties": Topic("The three properties", properties),
    "closure": Topic("Closure by squaring", closure),
    "classes": Topic("Classes", classes),
    "scaling": Topic("Scaling", scaling),
    "similarity": Topic("Similarity formulas", similarity),
    "spanning_tree": Topic("The spanning tree", spanning_tree),
    "whole_method": Topic("The whole method", whole_method),
    "f_statistic": Topic("The F statistic", f_statistic),
    "memberships": Topic("Memberships", memberships),
    "cmeans_step": Topic("One step of c-means", cmeans_step),
    "compatibility": Topic("Compatibility classes", electives.compatibility),
    "equation": Topic("Relational equations", electives.equation),
    "noise": Topic("Noise clustering", electives.noise),
}
