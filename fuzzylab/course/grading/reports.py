"""grades.csv, and a feedback page for each student."""

import re
from html import escape
from pathlib import Path
from typing import Any

from ...show.saving import as_csv, inert, page, save_new
from ..assignments import Assignment
from .marks import Marks, digest, replace

STYLE = (
    "body{font:1rem/1.5 sans-serif;max-width:50rem;margin:2rem auto;padding:0 1rem}"
    "table{border-collapse:collapse;width:100%}td,th{border-top:1px solid #ccc;padding:.5em;"
    "text-align:left;vertical-align:top;white-space:pre-wrap}td:nth-child(2){white-space:nowrap}"
    "blockquote{margin:.5em 0;padding-left:1em;border-left:3px solid #ccc;color:#444}"
)


def _lines(
    student: str, result: dict[str, Any], assignment: Assignment, marks: Marks
) -> dict[str, tuple[float | None, str, str]]:
    """For each question: its points, or None if unmarked; a remark; and the written answer."""
    lines = {}
    points: float | None
    for name, most in assignment.points.items():
        if name in result["failures"]:
            failure, answer = result["failures"][name], ""
            mark = marks.get(student, name)
            points, remark = (0.0, failure) if failure else (most, "Right.")
        else:  # An answer may have strayed out of its cell, so show whatever else was written.
            answer = (
                result["written"][name] or result["other"] and f"(Elsewhere:) {result['other']}"
            )
            mark = marks.get(student, name, answer or None)
            points, remark = (None, "Not marked yet.") if answer else (0.0, "No answer.")
        if mark.points is not None:
            points, remark = mark.points, "Marked on an earlier answer." if mark.stale else ""
        if mark.stale:
            result["details"] += f" {name} has changed since it was marked."
        lines[name] = points, f"{remark} {mark.comment}".strip(), answer
    return lines


def _feedback(title: str, summary: str, rows: list[Any]) -> bytes:
    body = "".join(
        f"<tr><td>{escape(name)}</td><td>{points}</td><td>{escape(remark)}"
        + (f"<blockquote>{escape(answer)}</blockquote>" if answer else "")
        + "</td></tr>"
        for name, points, remark, answer in rows
    )
    table = f"<table><tr><th>Question</th><th>Points</th><th>Remarks</th></tr>{body}</table>"
    top = f"<h1>{escape(title)}</h1><p>{escape(summary)}</p>"
    return page(title, STYLE, top + table if rows else top)


def _page_name(student: str) -> str:
    """The student's name if it is a safe file name everywhere, or else something like it."""
    plain = re.sub(r"[^\w .-]", "_", student).strip(" .-")[:60]
    reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d)\b", plain, re.I)
    return (
        f"{plain}.html" if plain == student and not reserved else f"{digest(student)}-{plain}.html"
    )


def write(results: dict[str, dict[str, Any]], assignment: Assignment, out: Path) -> str:
    """Write the gradebook, the marking sheet and the feedback. Returns what is left to do."""
    marks, most = Marks(out / "marks.csv", assignment.points), sum(assignment.points.values())
    heading = ["student", "status", "score", "max_score", "unmarked", *assignment.points]
    table: list[list[Any]] = [[*heading, "details", "feedback"]]
    (out / "feedback").mkdir(exist_ok=True)
    for student, result in results.items():
        lines = _lines(student, result, assignment, marks) if "failures" in result else {}
        points: list[Any] = [lines[name][0] if lines else None for name in assignment.points]
        total = round(sum(filter(None, points)), 6) if lines else None
        unmarked = sum(line[0] is None for line in lines.values())
        details, link = result["details"].strip(), f"feedback/{_page_name(student)}"
        table.append(
            [inert(student), result["status"], total, most, unmarked, *points, inert(details), link]
        )
        summary = f"Score: {total:g} of {most:g}." if lines else "Not graded."
        summary += f" Written answers still to be marked: {unmarked}." * bool(unmarked)
        summary += f" Status: {result['status']}." * (result["status"] != "graded")
        rows = [
            (
                name,
                f"{'–' if got is None else format(got, 'g')} / {assignment.points[name]:g}",
                *rest,
            )
            for name, (got, *rest) in lines.items()
        ]
        title = f"{assignment.name}: {student}"
        replace(out / link, _feedback(title, f"{summary} {details}", rows))
    marks.save()

    notes, grades, ours = [], out / "grades.csv", out / ".results" / "grades.csv"
    if grades.exists() and (not ours.exists() or ours.read_bytes() != grades.read_bytes()):
        kept = save_new(out / "grades-edited.csv", grades.read_bytes())
        notes.append(f"grades.csv had been edited. That version is kept as {kept.name}.")
    for path in (grades, ours):
        replace(path, as_csv(table))
    if trouble := sum(row[1] != "graded" or bool(row[-2]) for row in table[1:]):
        notes.append(f"Students who need a look: {trouble}. See the status and details columns.")
    if waiting := sum(row[4] for row in table[1:]):
        notes.append(
            f"Unmarked written answers: {waiting}. Fill in {marks.path}, and run this again."
        )
    if strangers := marks.strangers(name for name in results if "failures" in results[name]):
        notes.append(
            f"marks.csv has marks for no graded submission: {', '.join(map(repr, strangers))}."
        )
    return "\n".join([f"Wrote {grades} and {out / 'feedback'}.", *notes])
