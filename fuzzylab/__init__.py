"""Fuzzy relations and fuzzy clustering, small enough to read.

>>> import fuzzylab as fl
>>> R = fl.similarity(fl.datasets.load("pollution"), "hamming", c=0.1)
>>> fl.hierarchy(R).classes(0.5)
[['I', 'III', 'IV', 'V'], ['II']]
"""

from importlib import import_module
from types import ModuleType

from .data import datasets
from .data.similarity import similarity
from .relations.hierarchy import Hierarchy, hierarchy
from .relations.relation import Relation

__all__ = ["Hierarchy", "Relation", "datasets", "hierarchy", "similarity"]

# These need matplotlib, ipywidgets or sympy, so each is imported when it is first used.
_ON_DEMAND = {"steps": ".show.steps", "plot": ".show.plot", "explore": ".show.explore"}


def __getattr__(name: str) -> ModuleType:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'fuzzylab' has no attribute {name!r}")
    return import_module(_ON_DEMAND[name], __name__)


def __dir__() -> list[str]:
    return [*globals(), *_ON_DEMAND]
