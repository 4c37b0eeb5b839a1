"""Read cells of code without running them: what they define, and what a check needs of them."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
INNER_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
# What parsing a student's cell may raise. The last two mean that it is nested too deeply.
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_parsing = Lock()


class Program(NamedTuple):
    """Code that runs by itself, once it is given the values of these `answers`."""

    source: str
    answers: tuple[str, ...]


def tree_of(code: str) -> ast.Module:
    with _parsing:  # In Python 3.11, two threads that parse at once can raise SystemError.
        return ast.parse(code)


@lru_cache(maxsize=1000)
def parsed(cell: str) -> tuple[ast.Module, list[str]]:
    """A cell's tree and lines, with IPython's magics as plain calls. May raise SyntaxError."""
    plain = TransformerManager().transform_cell(cell)
    return tree_of(plain), plain.split("\n")


def _same_scope(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, SCOPES | INNER_SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _same_scope(child)


def assigned(code: ast.AST) -> set[str]:
    """The names that some code assigns or defines, outside any function."""
    names = set()
    for node in _same_scope(code):
        if isinstance(node, SCOPES):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def _used(code: ast.AST) -> set[str]:
    """The names that some code reads, other than its own parameters and loop variables."""
    if isinstance(code, ast.Name):
        return {code.id} if isinstance(code.ctx, ast.Load) else set()
    names = set().union(*map(_used, ast.iter_child_nodes(code)))
    if isinstance(code, ast.AugAssign):
        names |= assigned(code.target)
    if isinstance(code, ast.FunctionDef | ast.Lambda):
        names -= {node.arg for node in ast.walk(code.args) if isinstance(node, ast.arg)}
    loops = [code] if isinstance(code, ast.For) else getattr(code, "generators", [])
    for loop in loops:
        names -= assigned(loop.target) - _used(loop.iter)
    return names


def _needed(tree: ast.Module) -> set[str]:
    """The names that a program reads without having assigned them."""
    needed: set[str] = set()
    for statement in reversed(tree.body):
        if isinstance(statement, ast.Assign):
            needed -= assigned(statement)
        needed |= _used(statement)
    return needed


def _affected(statement: ast.stmt) -> set[str]:
    """The names that a statement may set or change, as in ``X.loc[0] = 1`` or ``rows.pop()``."""
    names = assigned(statement)
    for node in _same_scope(statement):
        if isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            names |= _used(node.value)
        elif isinstance(node, ast.Expr) and not _only_shows(node):
            names |= _used(node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            names |= _used(node.func) - _libraries(node.func)  # As in x = rng.random().
    return names


def _libraries(called: ast.Attribute) -> set[str]:
    """Names that a call cannot change, unless it draws from their random state."""
    return set() if "random" in ast.unparse(called) else {"fl", "np", "pd", "personal"}


def _only_shows(statement: ast.Expr) -> bool:
    if not isinstance(statement.value, ast.Call):
        return True
    called = set(ast.unparse(statement.value.func).replace("(", ".").split("."))
    return bool(called & {"print", "display", "get_ipython", "plot", "plt", "explore", "steps"})


def definitions(cell: str) -> str:
    """Of a cell that did not finish, the statements that take no time."""
    kept = []
    with suppress(*UNPARSABLE):
        for statement in parsed(cell)[0].body:
            works = any(isinstance(node, ast.Call | ast.BinOp) for node in ast.walk(statement))
            is_plain = isinstance(statement, ast.Assign | ast.AnnAssign) and not works
            if is_plain or isinstance(statement, SCOPES | ast.Import | ast.ImportFrom):
                kept.append(ast.unparse(statement))
    return "\n".join(kept)


def standalone(code: str, given: list[str], answers: set[str]) -> Program:
    """The code, after those statements of the `given` cells that it depends on."""
    needed = _needed(tree_of(code))
    kept: list[str] = []
    for cell in reversed(given):
        tree, lines = parsed(cell)
        numbers: set[int] = set()
        for statement in reversed(tree.body):
            affected = _affected(statement)
            if affected & (needed - answers) or "*" in affected:
                needed |= _used(statement)
                first = min(node.lineno for node in ast.walk(statement) if hasattr(node, "lineno"))
                numbers.update(range(first - 1, statement.end_lineno or first))
        kept = [lines[number] for number in sorted(numbers)] + kept
    source = "\n".join([*kept, "", code]) if kept else code
    return Program(source, tuple(sorted(needed & answers)))
