"""Figures with a slider. Each is a plain picture wherever there is no running kernel."""

from .claims import sizes
from .relations import cuts, entry, powers, squaring, threshold

__all__ = ["cuts", "entry", "powers", "sizes", "squaring", "threshold"]
