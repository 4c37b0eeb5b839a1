"""The working of each calculation, as on a blackboard. Each keeps its answer in ``.result``."""

from .data import f_statistic, similarity, standardize
from .relations import closure, compose, cuts, powers, union_of_powers
from .routes import direct_clustering, spanning_tree

__all__ = [
    "closure",
    "compose",
    "cuts",
    "direct_clustering",
    "f_statistic",
    "powers",
    "similarity",
    "spanning_tree",
    "standardize",
    "union_of_powers",
]
