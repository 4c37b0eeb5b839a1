"""Figures with a slider. Each is a plain picture wherever there is no running kernel."""

from .bench import workbench
from .claims import sizes
from .recipes import f_values, formulas
from .relations import cuts, entry, powers, squaring, threshold

__all__ = [
    "cuts",
    "entry",
    "f_values",
    "formulas",
    "powers",
    "sizes",
    "squaring",
    "threshold",
    "workbench",
]
