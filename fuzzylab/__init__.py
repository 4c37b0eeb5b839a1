"""Fuzzy relations and fuzzy clustering, small enough to read.

>>> import fuzzylab as fl
>>> R = fl.similarity(fl.datasets.load("pollution"), "hamming", c=0.1)
>>> fl.hierarchy(R).classes(0.5)
[['I', 'III', 'IV', 'V'], ['II']]
"""

import sys
from importlib import import_module
from typing import Any

from .data import datasets
from .data.files.matrices import read_relation
from .data.files.tables import read_table
from .data.scaling import standardize
from .data.similarity import expert_similarity, similarity
from .partitions import validity
from .partitions.agglomeration import agglomerate
from .partitions.cmeans import cmeans
from .partitions.partition import Partition
from .relations.direct import spanning_tree
from .relations.display import braces
from .relations.hierarchy import Hierarchy, hierarchy
from .relations.relation import Relation

__all__ = [
    "Hierarchy",
    "Partition",
    "Relation",
    "agglomerate",
    "braces",
    "cmeans",
    "datasets",
    "expert_similarity",
    "hierarchy",
    "read_relation",
    "read_table",
    "similarity",
    "spanning_tree",
    "standardize",
    "validity",
]

# These need matplotlib, ipywidgets or sympy, so each is imported when it is first used.
_ON_DEMAND = {
    "steps": ".show.steps",
    "plot": ".show.plot",
    "explore": ".show.explore",
    "symbolic": ".symbolic",
    "check": ".course.check",
}


def __getattr__(name: str) -> Any:
    if name == "practice":
        return import_module(".course.practice.problems", __name__).practice
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'fuzzylab' has no attribute {name!r}")
    return import_module(_ON_DEMAND[name], __name__)


def __dir__() -> list[str]:
    return [*globals(), *_ON_DEMAND, "practice"]


# The prover knows nothing of figures. In a notebook, this adds the graph to a counterexample.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _shell.display_formatter.ipython_display_formatter.for_type_by_name(
        "fuzzylab.symbolic.results",
        "Result",
        lambda result: import_module(".show.plot.counterexamples", __name__).show(result),
    )
