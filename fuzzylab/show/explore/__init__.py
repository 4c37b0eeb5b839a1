"""Figures with a slider. Each is a plain picture wherever there is no running kernel."""

from .bench import workbench
from .claims import sizes
from .frames import Explorer
from .partitions import fuzziness, iterations
from .paths import paths
from .recipes import f_values, formulas
from .relations import cuts, entry, powers, squaring, threshold

__all__ = [
    "Explorer",
    "cuts",
    "entry",
    "f_values",
    "formulas",
    "fuzziness",
    "iterations",
    "paths",
    "powers",
    "sizes",
    "squaring",
    "threshold",
    "workbench",
]
