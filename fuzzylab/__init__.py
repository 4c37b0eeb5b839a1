"""Fuzzy relations and fuzzy clustering, small enough to read.

>>> import fuzzylab as fl
>>> R = fl.similarity(fl.datasets.load("pollution"), "hamming", c=0.1)
>>> fl.hierarchy(R).classes(0.5)
[['I', 'III', 'IV', 'V'], ['II']]

Where to find each chapter's formula:

    01  relations/composition.py; union, complement and cuts in relations/relation.py
    02  relations/properties.py; powers in relations/composition.py
    03  `similarity_classes` in relations/relation.py; the whole tree in relations/hierarchy.py
    04  relations/closure.py and relations/tnorms.py
    05  symbolic/
    06  data/scaling.py, data/formulas/ and data/experts.py
    07  relations/spanning.py and relations/direct.py
    08  relations/choice.py
    11  partitions/cmeans.py, run by the loop in partitions/method.py
    12  partitions/validity.py
    13  partitions/agglomeration.py and partitions/presets.py
    A   studies/
    B   relations/orders.py
    C   relations/sets.py, relations/evaluation.py and relations/equations.py
    D   partitions/noise.py, gustafson_kessel.py, possibilistic.py and relational.py
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from . import datasets, validity
from .data.experts import expert_similarity
from .data.files.matrices import read_relation
from .data.files.tables import read_table
from .data.scaling import standardize
from .data.similarity import similarity
from .partitions.agglomeration import agglomerate
from .partitions.cmeans import cmeans
from .partitions.gustafson_kessel import gustafson_kessel
from .partitions.partition import Partition
from .partitions.possibilistic import possibilistic
from .partitions.relational import relational_cmeans
from .relations.direct import spanning_tree
from .relations.display import braces
from .relations.equations import solve
from .relations.evaluation import evaluate
from .relations.hierarchy import Hierarchy, hierarchy
from .relations.relation import Relation
from .relations.sets import cartesian_product, cylinder, extend, projection
from .relations.tnorms import TNorm, tnorm

__version__ = "0.2.0"
__all__ = [
    "Hierarchy",
    "Partition",
    "Relation",
    "TNorm",
    "agglomerate",
    "braces",
    "cartesian_product",
    "cmeans",
    "cylinder",
    "datasets",
    "evaluate",
    "expert_similarity",
    "extend",
    "gustafson_kessel",
    "hierarchy",
    "possibilistic",
    "projection",
    "read_relation",
    "read_table",
    "relational_cmeans",
    "similarity",
    "solve",
    "spanning_tree",
    "standardize",
    "tnorm",
    "validity",
]

# Most of these need matplotlib, ipywidgets or sympy, so each is imported when it is first used.
_NAMES_ON_DEMAND = {
    "practice": ".course.practice.problems",
    "study": ".show.reports.study",
    "Study": ".show.reports.study",
}
_ON_DEMAND = ("check", "explore", "personal", "plot", "steps", "symbolic")

if TYPE_CHECKING:
    from . import check as check
    from . import explore as explore
    from . import personal as personal
    from . import plot as plot
    from . import steps as steps
    from . import symbolic as symbolic
    from .course.practice.problems import practice as practice
    from .show.reports.study import Study as Study
    from .show.reports.study import study as study
else:

    def __getattr__(name: str) -> object:
        if name in _NAMES_ON_DEMAND:
            return getattr(import_module(_NAMES_ON_DEMAND[name], __name__), name)
        if name in _ON_DEMAND:
            return import_module(f".{name}", __name__)
        raise AttributeError(f"module 'fuzzylab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_ON_DEMAND, *_NAMES_ON_DEMAND})


def _show_result(result: object) -> None:
    import_module(".show.plot.counterexamples", __name__).show(result)


def _check_cell(line: str, cell: str | None = None) -> object:
    judging = import_module(".course.judging", __name__)
    return judging.misplaced(line) if cell is None else judging.on_screen(line, cell, _shell)


# In a notebook, add the graph to a counterexample, and run the check cells of graded work.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _displays = _shell.display_formatter.ipython_display_formatter
    _displays.for_type_by_name("fuzzylab.symbolic.results", "Result", _show_result)
    _shell.register_magic_function(_check_cell, "cell", "check")
    _shell.register_magic_function(_check_cell, "line", "%check")  # As IPython reads it mid-cell.
