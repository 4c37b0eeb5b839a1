"""The topics of chapters B, C and D. They are drawn as those in topics.py are."""

from random import Random

import numpy as np

from ...partitions import cmeans
from ...relations.display import braces
from ...relations.equations import solve
from ...relations.hierarchy import hierarchy
from ...relations.relation import Relation
from ...show import steps
from ...show.working import Step, Working
from .drafts import STRICT, UNSQUARED, Draft, pick, sharing, shown, some_similarity, whole

CLIQUES = "In a maximal compatibility class, every two objects are linked, and none can be added."
GREATEST = "Each xⱼ is the least, down column j, of a → b, which is 1 if a ≤ b and b otherwise."
NOISE = "A membership is 1 / d², over the sum of 1 / d² for the centres and 1 / δ²."


def compatibility(rng: Random) -> Draft | None:
    R = some_similarity(rng, 5)
    level = float(pick(rng, np.ravel(R)))
    classes = R.compatibility_classes(level)
    if level == 1 or len(classes) != 3 or max(map(len, classes)) != 3:
        return None
    rows = R.similarity_classes(level)
    mistakes = {
        STRICT: R.compatibility_classes(level + 0.05),
        "Those are the rows of the cut. Every two members must be linked.": rows,
        "Those are the classes of the closure. A chain is not enough.": hierarchy(R).classes(level),
    }
    working = Working(
        [shown("The cut", R.cut(level)), CLIQUES, f"They are {braces(classes)}."], classes
    )
    question = f"Find the maximal compatibility classes of R at λ = {level}."
    return Draft(
        [question, shown("R", R)], "classes", classes, mistakes, lambda: working, None, CLIQUES
    )


def equation(rng: Random) -> Draft | None:
    a, x = whole(rng, (3, 3), 1, 9) / 10, whole(rng, (3, 1), 1, 9) / 10
    A = Relation(a, ["b1", "b2", "b3"], ["x1", "x2", "x3"])
    b = np.ravel(A @ x)
    s = solve(A, b)
    if len(set(b)) < 3 or len(set(s.candidate)) < 3:
        return None
    mistakes = {
        "You took the least along each row. An unknown belongs to a column.": s.bounds.min(axis=1),
        "Where a equals b, a → b is 1.": np.where(a < b[:, None], 1, b[:, None]).min(axis=0),
    }
    question = "Find the greatest x with A ∘ x = ({:g}, {:g}, {:g}), under max–min.".format(*b)

    def solution() -> Working:
        return Working(steps.solve(A, b).parts, s.candidate)

    return Draft(
        [question, shown("A", A)], "numbers", s.candidate, mistakes, solution, None, GREATEST
    )


def noise(rng: Random) -> Draft | None:
    point, *centers = whole(rng, (3,), 0, 9)
    d = np.array([*np.abs(np.subtract(centers, point)), pick(rng, [2, 3, 4, 5])])
    if d.min() == 0 or d.max() > 6 or len(set(d)) < 3:
        return None
    u = cmeans.memberships(d[None, :] ** 2, 2).ravel()
    mistakes = {
        UNSQUARED: (1 / d) / (1 / d).sum(),
        "Square δ too.": cmeans.memberships(d[None, :] ** [2, 2, 1], 2).ravel(),
    }
    table = Step(f"From {point:g}", sharing("cluster", ["centre 1", "centre 2", "noise"], d**2, u))
    working = Working([table, f"Each is 1 / d² over their sum, {(1 / d**2).sum():.4f}."], u)
    question = "Noise clustering has centres at {:g} and {:g}, ".format(*centers)
    question += f"δ = {d[2]:g} and m = 2. Find the memberships of the point {point:g} in the two "
    question += "clusters and in the noise, to two decimals."
    return Draft([question], "numbers", u, mistakes, lambda: working, None, NOISE)
