"""Figures. Each function draws on `ax`, or on a new figure, and returns the Axes."""

from .counterexamples import counterexample
from .graphs import graph
from .matrices import heatmap
from .style import canvas
from .trees import dendrogram

__all__ = ["canvas", "counterexample", "dendrogram", "graph", "heatmap"]
