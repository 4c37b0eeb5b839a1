"""Made-up submissions, and a way to grade them."""

import csv
from copy import deepcopy
from functools import cache
from pathlib import Path

import nbformat

from fuzzylab.course.assignments import Assignment, question, role
from fuzzylab.course.command import main

ROOT = Path(__file__).parents[1]


@cache
def assignment(name):
    return Assignment(ROOT, name)


def blank(name):
    return deepcopy(assignment(name).released)


def solved(name, *changes):
    """The exercise with the model answers, and cells that change them before any check."""
    notebook = blank(name)
    for cell, model in zip(notebook.cells, assignment(name).notebook.cells, strict=True):
        if role(cell) in ("answer", "written"):
            cell.source = model.source
    if changes:
        checks = [cell for cell in notebook.cells if role(cell) == "check"]
        notebook.cells = [cell for cell in notebook.cells if cell not in checks]
        notebook.cells += [*map(nbformat.v4.new_code_cell, changes), *checks]
    return notebook


def cell(notebook, name):
    return next(cell for cell in notebook.cells if question(cell) == name)


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def as_bytes(content):
    return content if isinstance(content, bytes) else nbformat.v4.writes(content).encode()


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(name, source, out, *options):
    main(["grade", name, str(source), "--out", str(out), *options])
    return {row["student"]: row for row in read_csv(out / "grades.csv")}
