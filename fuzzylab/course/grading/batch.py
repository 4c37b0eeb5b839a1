"""Grade a whole class, several students at a time, keeping each result as it comes."""

import json
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

import matplotlib
from filelock import FileLock, Timeout

from ..assignments import Assignment
from . import earlier, reports, submissions
from .marks import Marks
from .names import Matcher, is_nobodys
from .register import Register
from .results import Grader, Result
from .rosters import Roster
from .sandbox import Limits, check_available
from .store import replace
from .students import Student, gather


class RosterOptions(NamedTuple):
    """The roster's file, the heading of its column for the scores, and the text's encoding."""

    path: Path | None = None
    column: str | None = None
    encoding: str | None = None


def grade(
    assignment: Assignment, source: Path, out: Path, limits: Limits, options: RosterOptions
) -> None:
    """Add the submissions in a folder or zip to the class in `out`, and write its results."""
    if out.resolve().is_relative_to(source.resolve()):
        raise ValueError("--out must be outside the submissions, which are never changed.")
    files = submissions.find(source)
    private = [path.resolve() for path in (assignment.path, source, out, options.path) if path]
    limits = limits._replace(private=tuple(private))
    check_available(limits)
    kept = out / ".results"
    kept.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(kept / "lock", timeout=0).acquire()
    except Timeout:
        raise ValueError(f"Another run is writing to {out}. Wait until it has ended.") from None
    with lock:
        _claim(out, assignment)
        roster = _roster(options, assignment, kept)
        # Read the marks now, so that a slip in them is reported before the grading and not after.
        marks = Marks(out / "marks.xlsx", assignment)
        register = Register(kept, assignment.name)
        files = _from_students(files, register, roster)
        register.add(source, files, roster.platform if roster else "", marks.settled())
        hand_ins = register.hand_ins(marks.settled())
        students = gather(hand_ins, roster, marks.told(hand_ins), assignment.name)
        earlier.keep_copy(out)
        if earlier.carry_over(out, marks, students, options.encoding):
            marks.save()
            print(f"marks.csv is carried over to {marks.path}. From now on, mark there.")
        register.save()

        results = _grade_all(students, Grader(assignment, limits, register, kept / "scores"))
        marks = Marks(marks.path, assignment)  # The instructor may have been marking meanwhile.
        marks.told(hand_ins)  # This gives a key to each row of Files that was typed without one.
        results = _with_earlier_students(results, roster, marks, out)
        print(reports.write(results, roster, marks, out))


def _claim(out: Path, assignment: Assignment) -> None:
    path = out / ".results" / "assignment"
    name = path.read_text(encoding="utf-8") if path.exists() else assignment.name
    if name != assignment.name:
        raise ValueError(f"{out} holds the results of {name}. Give each assignment its own --out.")
    replace(path, name.encode())


def _roster(options: RosterOptions, assignment: Assignment, kept: Path) -> Roster | None:
    """The roster that is given, or else the last one that was: late work needs it too."""
    last = kept / "roster.json"
    name, column, encoding = json.loads(last.read_bytes()) if last.exists() else [""] * 3
    if options.path:
        encoding = options.encoding
    elif not name:
        return None
    path = options.path or kept / "roster" / name
    roster = Roster(path, assignment.name, options.column, encoding, column)
    name = f"roster{path.suffix}"
    replace(kept / "roster" / name, path.read_bytes())
    replace(last, json.dumps([name, roster.title, encoding]).encode())
    return roster


def _from_students(
    files: list[submissions.File], register: Register, roster: Roster | None
) -> list[submissions.File]:
    """The files, with a student at the top of each path. Those whom we know help to tell."""
    known = {x.name for x in register.owners() if not is_nobodys(x.name, register.title)}
    matcher = Matcher(roster, set(), register.title) if roster else None
    return submissions.unwrapped(
        files, register.title, lambda name: name in known or matcher and matcher.by_text(name)
    )


def _grade_all(students: list[Student], grader: Grader) -> list[tuple[Student, Result]]:
    matplotlib.use("agg")  # The checks run here, and may draw.
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        jobs = {pool.submit(grader.student, student): student for student in students}
        waiting = [job for job, student in jobs.items() if student.hand_ins]
        for done, job in enumerate(as_completed(waiting), start=1):
            shown = "".join(filter(str.isprintable, jobs[job].name))
            print(f"[{done}/{len(waiting)}] {shown}: {job.result().status}", flush=True)
        return [(student, job.result()) for job, student in jobs.items()]
    finally:
        grader.interrupted.set()
        pool.shutdown(cancel_futures=True)


def _with_earlier_students(
    results: list[tuple[Student, Result]], roster: Roster | None, marks: Marks, out: Path
) -> list[tuple[Student, Result]]:
    """Add those whom version 1 graded in this folder, with the points that it gave them."""
    matcher = Matcher(roster, set(), marks.assignment.name) if roster else None
    for name, row in earlier.missing(out, [student for student, _ in results], marks).items():
        person = matcher.by_text(name) if matcher else None
        if person:
            if any(student.person == person and student.hand_ins for student, _ in results):
                continue
            results = [(student, result) for student, result in results if student.person != person]
        results.append((Student(name, person=person), earlier.result(row, marks)))
    return results
