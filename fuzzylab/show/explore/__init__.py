"""Figures with a slider. Each is a plain picture wherever there is no running kernel."""

from .relations import cuts, entry, powers, squaring, threshold

__all__ = ["cuts", "entry", "powers", "squaring", "threshold"]
