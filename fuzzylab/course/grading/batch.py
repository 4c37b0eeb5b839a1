"""Grade a whole class, several students at a time, keeping each result as it comes."""

import json
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from threading import Event, Lock
from typing import Any

import matplotlib

from ..assignments import Assignment
from . import reports, submissions
from .marks import Marks, replace
from .sandbox import Limits, check_available
from .scoring import score
from .work import belongs, extract, read_cells


class Grader:
    """Grades files for one assignment. Work that it has graded before comes from `cache`."""

    def __init__(self, assignment: Assignment, limits: Limits, cache: Path) -> None:
        self.assignment, self.limits, self.cache = assignment, limits, cache
        self.interrupted, self.writing = Event(), Lock()
        cells = [cell.source for cell in assignment.notebook.cells]
        self.setting = [version("fuzzylab-course"), cells, list(assignment.points), limits[:3]]

    def notebook(self, file: submissions.File) -> dict[str, Any]:
        try:
            cells = read_cells(file.read())
        except submissions.UNREADABLE as error:
            return {"status": "corrupt", "details": f"{file.name}: {error}."}
        if not belongs(cells, self.assignment):
            return {
                "status": "wrong assignment",
                "details": f"{file.name} is not {self.assignment.name}.",
            }
        work = extract(cells, self.assignment)
        key = sha256(json.dumps([self.setting, file.name, work.steps]).encode()).hexdigest()
        kept = self.cache / f"{key}.json"
        if not kept.exists():
            result = score(work.steps, self.assignment, self.limits, self.interrupted)
            with self.writing:
                replace(kept, json.dumps(result).encode())
        result = {**json.loads(kept.read_bytes()), "written": work.written, "other": work.other}
        if work.altered:
            result["details"] += (
                f" Edited or out of date, and graded as set: {', '.join(work.altered)}."
            )
        return result

    def student(self, files: list[submissions.File]) -> dict[str, Any]:
        found = [notebook for file in files for notebook in submissions.notebooks(file)]
        if not found:
            names = ", ".join(file.name for file in files[:5])
            return {"status": "no notebook", "details": f"Handed in: {names}."}
        results = [(file.name, self.notebook(file)) for file in found]
        graded = [(name, result) for name, result in results if "failures" in result]
        if not graded:
            return min((result for _, result in results), key=lambda result: result["status"])
        first = graded[0][1]
        if all(result == first for _, result in graded):
            others = [name for name, _ in results if name != graded[0][0]]
            if others:
                first["details"] += (
                    f" Graded {graded[0][0]}; also handed in: {', '.join(others[:5])}."
                )
            return first
        scores = ", ".join(f"{name} ({self._automatic(result):g})" for name, result in graded)
        details = f"With their automatic points: {scores}. Remove or rename, and grade again."
        return {"status": "several files", "details": details}

    def _automatic(self, result: dict[str, Any]) -> float:
        failures = result["failures"].items()
        return sum(self.assignment.points[name] for name, failure in failures if not failure)


def grade(assignment: Assignment, source: Path, out: Path, limits: Limits) -> None:
    """Grade every submission in a folder or zip, and write the results to `out`."""
    if out.resolve().is_relative_to(source.resolve()):
        raise ValueError("--out must be outside the submissions, which are never changed.")
    students = submissions.find(source)
    limits = limits._replace(
        private=tuple(path.resolve() for path in (assignment.path, source, out))
    )
    check_available(limits)
    cache = out / ".results"
    owner = cache / "assignment"
    if owner.exists() and (other := owner.read_text(encoding="utf-8")) != assignment.name:
        raise ValueError(f"{out} holds the results of {other}. Give each assignment its own --out.")
    Marks(out / "marks.csv", assignment.points)  # Report a slip in it now, not after the grading.
    cache.mkdir(parents=True, exist_ok=True)
    replace(owner, assignment.name.encode())

    matplotlib.use("agg")  # The instructor's cells run here, and may draw.
    for cell in assignment.cells("given"):
        try:
            compile(cell.source, assignment.name, "exec")
        except SyntaxError as error:
            raise ValueError(
                f"The given cells of {assignment.path} must be plain Python: {error}"
            ) from None
    grader, results = Grader(assignment, limits, cache), {}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        jobs = {pool.submit(grader.student, files): name for name, files in students.items()}
        for job in as_completed(jobs):
            results[jobs[job]] = job.result()
            shown = "".join(filter(str.isprintable, jobs[job]))
            print(f"[{len(results)}/{len(jobs)}] {shown}: {job.result()['status']}", flush=True)
    finally:
        grader.interrupted.set()
        pool.shutdown(cancel_futures=True)
    print(reports.write({name: results[name] for name in students}, assignment, out))
