"""A graded notebook in nbgrader's format: its parts, and the version that students get."""

import ast
import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors as steps
from nbgrader.nbgraderformat import ValidationError
from nbgrader.nbgraderformat.common import SchemaMismatchError

from .start import COURSE

HIDDEN = re.compile(r"^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*\n?", re.S | re.M)


def find_course() -> Path:
    """The folder that holds solutions/: the current one, or else the clone that fuzzylab is in."""
    for folder in (Path.cwd(), COURSE):
        if (folder / "solutions").is_dir():
            return folder
    raise ValueError("There is no solutions/ folder here. Run this from a clone of the course.")


def names(course: Path) -> list[str]:
    """The assignments of a course."""
    return sorted(path.name for path in course.glob("solutions/[!.]*") if path.is_dir())


def role(cell: Any) -> str:
    """What a cell is for: "answer", "written", "check", "given" or "text"."""
    flags = cell.metadata.get("nbgrader", {})
    if flags.get("solution"):
        return "written" if flags.get("grade") else "answer"
    if cell.cell_type != "code":
        return "text"
    return "check" if flags.get("grade") else "given"


def question(cell: Any) -> str:
    """The name by which nbgrader knows a cell."""
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


class Assignment:
    """solutions/NAME/NAME.ipynb, with the `released` notebook made from it."""

    def __init__(self, course: Path, name: str) -> None:
        self.name, self.path = name, course / "solutions" / name / f"{name}.ipynb"
        if not self.path.is_file():
            raise ValueError(
                f"There is no {self.path}. The assignments are: {', '.join(names(course))}."
            )
        try:
            self.notebook = nbformat.read(self.path, as_version=4)
            self.released = _without_answers(self.notebook)
            trees = [ast.parse(cell.source) for cell in self.cells("answer")]
        except (
            RuntimeError,
            SyntaxError,
            ValueError,
            ValidationError,
            SchemaMismatchError,
        ) as error:
            raise ValueError(f"{self.path} cannot be released: {error}") from None
        self.answer_names = {name for tree in trees for name in _defined(tree)}
        self.points = {
            question(cell): float(cell.metadata.nbgrader.points)
            for cell in self.notebook.cells
            if role(cell) in ("check", "written")
        }

    def cells(self, kind: str) -> list[Any]:
        """The cells that have this `role`."""
        return [cell for cell in self.notebook.cells if role(cell) == kind]


def _defined(tree: ast.Module) -> set[str]:
    """The names that a cell defines at its top level."""
    functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    targets = [t for node in tree.body if isinstance(node, ast.Assign) for t in node.targets]
    return functions | {n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)}


def _without_answers(notebook: Any) -> Any:
    notebook = deepcopy(notebook)
    for step in (
        steps.CheckCellMetadata(),
        steps.LockCells(),
        steps.ClearSolutions(code_stub={"python": "# YOUR CODE HERE"}),
        steps.ClearOutput(),
        steps.ClearHiddenTests(),
        steps.ClearMarkScheme(),
        steps.ComputeChecksums(),
    ):
        notebook, _ = step.preprocess(notebook, {})
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if role(cell) == "check":  # So that Run All goes on past a question not yet answered.
            cell.metadata["tags"] = ["raises-exception"]
    return notebook


def release(course: Path, only_check: bool = False) -> list[str]:
    """Make exercises/ from solutions/. Returns the assignments whose exercise was out of date."""
    stale = []
    for name in names(course):
        content = (nbformat.writes(Assignment(course, name).released) + "\n").encode()
        target = course / "exercises" / name / f"{name}.ipynb"
        if not target.is_file() or target.read_bytes() != content:
            stale.append(name)
            if not only_check:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
    return stale
