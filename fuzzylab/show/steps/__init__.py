"""The working of each calculation, as on a blackboard. Each keeps its answer in ``.result``."""

from .relations import closure, compose, cuts, powers, union_of_powers

__all__ = ["closure", "compose", "cuts", "powers", "union_of_powers"]
