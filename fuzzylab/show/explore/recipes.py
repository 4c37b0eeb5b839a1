"""Explorers for the choices in the method: the formula, and the level."""

from typing import Any

from matplotlib.figure import Figure

from ...data.formulas import FORMULAS
from ...data.similarity import as_measurements, similarity
from ...relations import choice
from ...relations.hierarchy import as_tree
from .. import plot
from .frames import Explorer


def formulas(X: Any) -> Explorer:
    """Slide through the twelve formulas, and see the matrix and the tree that each gives for X.

    >>> formulas([[1, 2], [2, 1], [5, 3]])
    hamming
    """
    names = list(FORMULAS)
    as_measurements(X)

    def draw(figure: Figure, k: int) -> str:
        try:
            R = similarity(X, names[k])
        except ValueError as error:
            return str(error)
        left, right = figure.subplots(1, 2)
        plot.heatmap(R, left)
        plot.dendrogram(R, right)
        return names[k]

    return Explorer("formula", names, draw, names.index("hamming"), (10, 5.2))


def f_values(tree: Any, X: Any) -> Explorer:
    """Drag λ, and see the cut in the tree beside its F value.

    >>> import fuzzylab as fl
    >>> X = [0, 2, 10, 12]
    >>> f_values(fl.similarity(X), X)
    λ = 0.833: 2 classes, F = 50
    """
    tree = as_tree(tree)
    table = choice.f_table(tree, X)

    def draw(figure: Figure, k: int) -> str:
        left, right = figure.subplots(1, 2)
        plot.dendrogram(tree, left, level=tree.levels[k])
        plot.f_values(tree, X, right, level=tree.levels[k])
        f = f"= {table['F'].iloc[k]:.4g}".replace("= nan", "is undefined").replace(
            "= inf", "is infinite"
        )
        count = tree.counts[k]
        return f"λ = {tree.printed_levels[k]}: {count} class{'es' * (count > 1)}, F {f}"

    size = (10, 4.2 if len(tree.order) <= 12 else 7)
    return Explorer("level λ", tree.printed_levels, draw, choice.best_row(table), size)
