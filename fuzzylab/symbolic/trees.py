"""Terms and claims as nested lists of plain data, so that an answer can be read but not run."""

from typing import Any

import sympy

from .arithmetic import naturals
from .claims import Claim
from .expressions import MOST_SYMBOLS
from .terms import Term, empty, identity, named

OPERATIONS: dict[str, Any] = {
    "union": Term.__or__,
    "intersection": Term.__and__,
    "transpose": lambda R: R.T,
    "complement": Term.__invert__,
    "closure": Term.closure,
    "composition": Term.compose,
    "power": Term.__pow__,
    "up_to": Term.up_to,
    "identity": lambda: identity,
    "empty": lambda: empty,
    "name": named,
    "natural": naturals,
    "number": lambda value: sympy.Integer(int(value)),
    "Add": sympy.Add,
    "Mul": sympy.Mul,
    "Pow": lambda base, e: base**e if not e.is_number or abs(e) < MOST_SYMBOLS else sympy.oo,
    "claim": lambda *sides: Claim(list(zip(sides[::3], sides[1::3], sides[2::3], strict=True))),
}


def as_tree(value: Any) -> Any:
    """[operation, *parts], where each part is a tree or a word."""
    if isinstance(value, str):
        return value
    if isinstance(value, Claim):
        return ["claim", *(as_tree(x) for statement in value.statements for x in statement)]
    if isinstance(value, sympy.Expr):
        if value.is_Atom:
            return ["natural" if value.is_Symbol else "number", str(value)]
        return [type(value).__name__, *map(as_tree, value.args)]
    if value.as_power:
        return ["power", *map(as_tree, value.as_power)]
    parts = list(value.parts)
    if value.op == "name":
        parts.append(value.text)
    if value.op == "up_to":
        parts.append(value.exponent)
    if value.tnorm:
        parts.append(value.tnorm.name)
    return [value.op, *map(as_tree, parts)]


def from_tree(tree: Any) -> Any:
    if isinstance(tree, str):
        return tree
    operation, *parts = tree
    values = [from_tree(part) for part in parts]
    if operation in ("Add", "Mul", "Pow") and not all(isinstance(x, sympy.Expr) for x in values):
        raise ValueError("An exponent is made of numbers and naturals.")  # sympy would run a word.
    try:
        return OPERATIONS[operation](*values)
    except AttributeError:
        raise ValueError(f"Those are not the parts of a {operation}.") from None
