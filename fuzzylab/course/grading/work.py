"""What a student did in a notebook, whatever became of the cells they were given."""

import json
import re
from typing import NamedTuple

from ..assignments import Assignment, question, role


class Work(NamedTuple):
    """The `code` to run, in order; the `written` answers; and `other` text that was added."""

    code: list[str]
    written: dict[str, str]
    other: str


class Cell(NamedTuple):
    is_code: bool
    source: str
    question: str


def _squeezed(text: str) -> str:
    return "".join(text.split())


def read_cells(content: bytes) -> list[Cell]:
    """The cells of a notebook. Raises ValueError if it is not one."""
    try:
        return [
            Cell(
                cell["cell_type"] == "code",
                "".join(cell["source"]).encode(errors="replace").decode(),
                str(((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id", "")),
            )
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("it is not a readable notebook") from None


def belongs(cells: list[Cell], assignment: Assignment) -> bool:
    """Is this the assignment? Its title, its questions' names or its answers' names will do."""
    title = _squeezed(assignment.released.cells[0].source)
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    defined = set(re.findall(r"^(?:def )?(\w+) *[=(]", code, re.M)) & assignment.answer_names
    questions = {cell.question for cell in cells} & set(assignment.points)
    return (
        any(_squeezed(cell.source) == title for cell in cells)
        or 2 * len(questions) > len(assignment.points)
        or 2 * len(defined) > len(assignment.answer_names)
    )


def extract(cells: list[Cell], assignment: Assignment) -> Work:
    """Everything that differs from the blank exercise, after the cells that set it up."""
    released = assignment.released.cells
    untouched = {_squeezed(cell.source): k for k, cell in enumerate(released)}
    named = {question(cell): k for k, cell in enumerate(released) if question(cell)}
    code = [cell.source for cell in assignment.cells("given")]
    written: dict[str, list[str]] = {question(cell): [] for cell in assignment.cells("written")}
    other, at = [], 0  # `at` is how far through the blank exercise we have come.
    for cell in cells:
        text = _squeezed(cell.source)
        at = named.get(cell.question, untouched.get(text, at))
        if text in untouched and role(released[untouched[text]]) == "given":
            code.append(cell.source)
        if not text or text in untouched:
            continue
        if cell.is_code:
            code.append(cell.source)
            if cell.question in named and role(released[at]) == "given":
                code.append(released[at].source)  # Keep what they added, but restore the data.
        open_question = next((c for c in released[at : at + 2] if role(c) == "written"), None)
        if open_question and (not cell.is_code or cell.question in written):
            written[question(open_question)].append(cell.source)
        elif not cell.is_code:
            other.append(cell.source)
    answers = {name: "\n\n".join(dict.fromkeys(texts)) for name, texts in written.items()}
    return Work(code, answers, "\n\n".join(other))
