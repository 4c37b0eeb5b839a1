"""What a student did in a notebook, whatever became of the cells they were given."""

import json
import re
from itertools import takewhile
from typing import Any, NamedTuple

from ..assignments import Assignment, question, role

Step = tuple[str, str]  # ("run", a cell's code), or ("keep", a check that stands here).


class Work(NamedTuple):
    """The `steps` to take, `written` answers, `other` added text, and `altered` given cells."""

    steps: list[Step]
    written: dict[str, str]
    other: str
    altered: list[str]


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


def _is_prose(cell: Cell) -> bool:
    """Markdown, or a code cell that is only comments or one long string."""
    lines = [line.strip() for line in cell.source.splitlines() if line.strip()]
    commented = all(line.startswith("#") for line in lines)
    return not cell.is_code or commented or lines[0].startswith(('"""', "'''"))


def _checks_at(released: list[Any], k: int) -> list[str]:
    """The checks that the k-th cell answers, or the check that it is."""
    if role(released[k]) == "check":
        return [question(released[k])]
    later = takewhile(lambda cell: role(cell) != "answer", released[k + 1 :])
    return [question(c) for c in later if role(c) == "check" and role(released[k]) == "answer"]


def extract(cells: list[Cell], assignment: Assignment) -> Work:
    """Everything that differs from the blank exercise, after the cells that set it up."""
    released = assignment.released.cells
    untouched = {_squeezed(cell.source): k for k, cell in enumerate(released)}
    named = {question(cell): k for k, cell in enumerate(released) if question(cell)}
    steps = [("run", cell.source) for cell in assignment.cells("given")]
    written: dict[str, list[str]] = {question(cell): [] for cell in assignment.cells("written")}
    other: list[str] = []
    altered, at = [], 0  # `at` is how far through the blank exercise we have come.
    for cell in cells:
        text = _squeezed(cell.source)
        known, is_new = named.get(cell.question, untouched.get(text)), text not in untouched
        at = at if known is None else known
        if text and is_new and cell.is_code:
            steps.append(("run", cell.source))
        if known is not None and role(released[at]) == "given":
            steps.append(("run", released[at].source))  # Whatever they added, restore the data.
            if any(_squeezed(line) not in text for line in released[at].source.splitlines()):
                altered.append(cell.question)
        if known is not None:
            steps += [("keep", check) for check in _checks_at(released, at)]
        if text and is_new and (_is_prose(cell) or cell.question in written):
            asked = [question(c) for c in released[at : at + 2] if role(c) == "written"]
            (written[asked[0]] if asked else other).append(cell.source)
    answers = {name: "\n\n".join(dict.fromkeys(texts)) for name, texts in written.items()}
    return Work(steps, answers, "\n\n".join(other), altered)
