"""Answers as JSON. Only plain data leaves the sandbox, so reading it can run nothing."""

from collections.abc import KeysView, ValuesView
from typing import Any

import numpy as np
import pandas as pd

from ...relations.relation import Relation


def pack(value: Any) -> Any:
    """A value as ``[kind, content]``."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return ["plain", value]
    if value is ...:
        return ["blank", None]
    if isinstance(value, np.ndarray | Relation | pd.DataFrame | pd.Series | pd.Index):
        return ["array", pack(np.asarray(value).tolist())]
    if isinstance(value, ValuesView | KeysView) or getattr(value, "is_Matrix", False):  # sympy's
        return pack(value.tolist() if hasattr(value, "tolist") else [*value])
    if isinstance(value, dict):
        return ["dict", [[pack(key), pack(item)] for key, item in value.items()]]
    for kind in (list, tuple, set, frozenset, range):
        if isinstance(value, kind):
            return [kind.__name__, [pack(item) for item in value]]
    if callable(value):
        return ["function", None]
    if hasattr(value, "__float__"):  # Fractions, and sympy's numbers.
        return ["plain", float(value)]
    raise TypeError(f"A {type(value).__name__} cannot be graded.")


def unpack(packed: Any) -> Any:
    """The value again. Tables and relations come back as arrays, and sets as frozensets."""
    kind, content = packed
    match kind:
        case "plain":
            return content
        case "blank":
            return ...
        case "array":
            return np.array(unpack(content), dtype=None if _numeric(content) else object)
        case "dict":
            return {unpack(key): unpack(item) for key, item in content}
    make = {"list": list, "range": list, "tuple": tuple, "set": frozenset, "frozenset": frozenset}
    return make[kind](map(unpack, content))


def _numeric(packed: Any) -> bool:
    kind, content = packed
    return all(map(_numeric, content)) if kind == "list" else isinstance(content, int | float)
