"""What a student did in a notebook, whatever became of the cells they were given."""

import json
import re
from typing import Any, NamedTuple

from ..assignments import ID, Assignment
from ..programs import UNPARSABLE, assigned, parsed

# The plain ways to use fuzzylab, or to reach the checks, without being seen to.
SUSPECT = re.compile(
    r"\b(setprofile|settrace|threading|_thread|multiprocessing|concurrent|subprocess|getsource"
    r"|__code__|sys\.modules|fuzzylab\.course)\b|\bcheck\.\w+ *=[^=]"
)
LOST, LAST = "(lost)", "(last)"


class Cell(NamedTuple):
    """One cell. `question` is its nbgrader id, and `pictures` are its attachments."""

    is_code: bool
    source: str
    question: str
    id: str
    pictures: dict[str, Any]


class Step(NamedTuple):
    """Code to "run", a "check" that stands here, or given "data" to compare with ours.

    Code that is itself a copy of a check has that check's `question`. A given cell that the
    notebook lacks has LOST, and the checks that are put once more at the end have LAST.
    """

    job: str
    subject: str
    question: str = ""


class Work(NamedTuple):
    """What there is to run."""

    steps: list[Step]
    takes_id: bool
    checks_overwrite: bool


def squeezed(text: str) -> str:
    return "".join(text.split())


def read_cells(content: bytes) -> list[Cell]:
    """The cells of a notebook. Raises ValueError if it is not one."""
    try:
        return [_read_cell(cell) for cell in json.loads(content)["cells"]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("it is not a readable notebook") from None


def _read_cell(cell: dict[str, Any]) -> Cell:
    source = "".join(cell["source"]).encode(errors="replace").decode()
    flags = (cell.get("metadata") or {}).get("nbgrader") or {}
    name = str(flags.get("grade_id", ""))
    pictures = dict(cell.get("attachments") or {})
    return Cell(cell["cell_type"] == "code", source, name, str(cell.get("id", "")), pictures)


def defines(cell: Cell) -> set[str]:
    try:
        return assigned(parsed(cell.source)[0]) if cell.is_code else set()
    except UNPARSABLE:
        return set()


def belongs(cells: list[Cell], assignment: Assignment) -> bool:
    """Is this the assignment? Its title, its questions' names or its answers' names will do."""
    title = squeezed(assignment.released.cells[0].source.partition("\n")[0])
    if title and any(squeezed(cell.source.partition("\n")[0]) == title for cell in cells):
        return True
    asked = {name for check in assignment.checks.values() for name in check.whole.answers} - {ID}
    defined = asked & set().union(*map(defines, cells))
    questions = {cell.question for cell in cells} & set(assignment.points)
    return 2 * len(questions) > len(assignment.points) or 2 * len(defined) > len(asked)


def _check_in(cell: Cell, assignment: Assignment) -> str:
    """The question whose check this cell is, if it is one."""
    heading = re.match(r"\s*%%check +(.+?):", cell.source)
    name = heading[1] if heading else cell.question
    is_check = heading or "check." in cell.source or "assert" in cell.source
    return name if cell.is_code and is_check and name in assignment.checks else ""


def is_version_1(cells: list[Cell]) -> bool:
    """Such a notebook has no numbers of its own, even if it has a name like ours."""
    signs = r"%%check|personal\.\w+\("
    return not any(x.question == ID or re.search(signs, x.source) for x in cells if x.is_code)


def extract(cells: list[Cell], assignment: Assignment) -> Work:
    """Every cell of code in its order, with each check where it stands and again at the end."""
    code = [cell for cell in cells if cell.is_code and cell.source.strip()]
    texts = {squeezed(cell.source) for cell in code}
    takes_id = not is_version_1(cells)
    asked = [name for name in assignment.checks if name in assignment.asked(not takes_id)]
    lost = [cell for cell in assignment.cells("given") if squeezed(cell.source) not in texts]
    steps = [Step("run", cell.source, LOST) for cell in lost]
    unplaced = {*asked} - {_check_in(cell, assignment) for cell in code}
    own_names: set[str] = set()
    checks_overwrite = False
    for cell in code:
        name = _check_in(cell, assignment)
        if name:
            steps.append(Step("check", name))
        if cell.source.lstrip().startswith("%%check"):  # It leaves no trace but its number in Out.
            steps.append(Step("run", "pass"))
            continue
        steps.append(Step("run", cell.source, name))
        if name:
            checks_overwrite |= bool(defines(cell) & own_names)
            continue
        own_names |= defines(cell)
        if cell.question in assignment.data:
            steps.append(Step("data", cell.question))
        for name in sorted(unplaced):  # A check that was deleted follows each answer to it.
            if defines(cell) & set(assignment.checks[name].whole.answers) - {ID}:
                steps.append(Step("check", name))
    steps += [Step("check", name, LAST) for name in asked]
    return Work(steps, takes_id, checks_overwrite)


def new_cells(cells: list[Cell], assignment: Assignment) -> list[Cell]:
    """The cells that are not as they were handed out."""
    handed_out = {squeezed(cell.source) for cell in assignment.released.cells} | {""}
    return [cell for cell in cells if squeezed(cell.source) not in handed_out]


def suspect(cells: list[Cell], assignment: Assignment) -> list[str]:
    """What the student's code uses that could hide a call of fuzzylab."""
    code = "\n".join(cell.source for cell in new_cells(cells, assignment) if cell.is_code)
    code = re.sub(r"#[^'\"\n]*$|^ *#.*", "", code, flags=re.M)  # Without its comments.
    return sorted({match[1] or "an assignment to check" for match in SUSPECT.finditer(code)})


def not_run(cells: list[Cell], assignment: Assignment) -> dict[str, str]:
    """For each check whose answer stands in a cell of text, the name that it would define."""
    text = "\n".join(cell.source for cell in new_cells(cells, assignment) if not cell.is_code)
    defined = set(re.findall(r"^(?:def )?(\w+) *[=(]", text, re.M))
    found = {name: defined & set(check.whole.answers) for name, check in assignment.checks.items()}
    return {name: min(names) for name, names in found.items() if names}
