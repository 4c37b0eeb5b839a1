"""Add up each student's points, and write the grades, the feedback and the files to import."""

import zipfile
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from ...show.saving import as_csv, inert, save_new
from ..assignments import Assignment, question
from ..personal import plain_id
from . import earlier
from .marks import Marks
from .pages import Feedback, Line, file_name
from .platforms import version_1_name
from .results import Result
from .rosters import Roster
from .store import replace
from .students import Student

SEE_THE_NOTEBOOK = "(No text was added. Open the notebook.)"


class Report(NamedTuple):
    """A student, with a line for each question that has been graded or marked."""

    student: Student
    result: Result
    lines: list[Line]
    most: float

    @property
    def total(self) -> float | None:
        return round(sum(line.points or 0 for line in self.lines), 6) if self.lines else None

    @property
    def unmarked(self) -> int:
        return sum(line.points is None for line in self.lines)

    @property
    def page(self) -> str:
        return _page(self.student)

    @property
    def details(self) -> str:
        return " ".join(self.result.notes + self.result.details)


def _page(student: Student) -> str:
    return f"feedback/{file_name(student.name)}.html"


def _lines(student: Student, result: Result, assignment: Assignment, marks: Marks) -> list[Line]:
    """The instructor's mark, where there is one, replaces any automatic points."""
    tasks = set(map(question, assignment.cells("task")))
    lines = []
    overridden = False
    for name, most in assignment.asked(result.is_version_1).items():
        label = assignment.labels[name]
        answer = result.written.get(name)
        if answer == "" and name in tasks:
            answer = SEE_THE_NOTEBOOK
        mark = marks.get(student, name, _page(student), answer)
        overridden |= mark.is_override and mark.points is not None
        points: float | None
        if mark.points is not None:
            points, remark = mark.points, "Marked on an earlier answer." if mark.stale else ""
        elif result.failures is None:
            continue
        elif name in result.failures:
            failure = result.failures[name]
            points, remark = (0.0, failure) if failure else (most, "Right.")
        else:
            is_answered = answer or name in result.waiting
            points, remark = (None, "Not marked yet.") if is_answered else (0.0, "No answer.")
        if mark.stale:
            result.details.append(f"{label} has changed since it was marked.")
        remark = f"{remark} {mark.comment}".strip()
        lines.append(Line(name, label, points, most, remark, result.written.get(name, "")))
    # A mark for an earlier essay is no score for work that could not be graded.
    is_open = result.status in ("several files", "stalled")
    return lines if result.failures is not None or overridden and not is_open else []


def _flag_ids(reports: list[Report]) -> None:
    """Point out an id that two students used, or that is not the student's in the roster."""
    users = defaultdict(list)
    for report in reports:
        for used in filter(None, report.result.ids):
            users[used].append(report.student.name)
    for student, result, *_ in reports:
        ids = student.person.ids if student.person else ()
        listed = {plain_id(form) for x in ids for form in (x, x.partition("@")[0])}
        for used in result.ids:
            others = [name for name in users[used] if name != student.name]
            if others:
                result.details.append(f"The id {used} was also used by {', '.join(others[:5])}.")
            if not used and any(users.values()):
                result.details.append("No id was entered, so the common numbers were used.")
            if used and listed and used not in listed:
                result.details.append(f"The id {used} is not the roster's for this student.")


def _feedback(report: Report, assignment: Assignment) -> Feedback:
    student, result, lines, most = report
    summary = "Not graded."
    if lines:
        summary = f"Score: {report.total:g} of {most:g}."
    if report.unmarked:
        summary += f" Written answers still to be marked: {report.unmarked}."
    if result.status != "graded":
        summary += f" Status: {result.status}."
    name = student.person.name if student.person else student.told
    title = f"{assignment.name}: {name or student.name}"
    return Feedback(title, summary, result.notes, lines, result.pictures)


def _write_feedback(reports: list[Report], assignment: Assignment, out: Path) -> None:
    """A page for each student, and the same in a zip under the names that the platform wants."""
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for report in reports:
            feedback = _feedback(report, assignment)
            page = feedback.page()
            replace(out / report.page, page)
            hand_ins = [x for x in [report.result.hand_in, *report.student.hand_ins] if x]
            replies = [x for x in hand_ins if x.owner.reply]
            if not hand_ins or report.result.in_doubt:
                continue
            if not replies:
                archive.writestr(Path(report.page).name, page)
            elif replies[0].owner.platform == "Canvas" and replies[0].file.endswith(".ipynb"):
                archive.writestr(f"{replies[0].owner.reply}.ipynb", feedback.notebook())
            else:
                archive.writestr(f"{replies[0].owner.reply}.html", page)
    replace(out / "feedback.zip", content.getvalue())
    current = {report.page for report in reports}
    for page_file in (out / "feedback").glob("*.html"):  # Such as those under a former name.
        if f"feedback/{page_file.name}" not in current:
            (out / "earlier").mkdir(exist_ok=True)
            save_new(out / "earlier" / page_file.name, page_file.read_bytes())
            page_file.unlink()


def _grades(reports: list[Report], assignment: Assignment) -> bytes:
    heading = ["student", "status", "score", "max_score", "unmarked", *assignment.points]
    table: list[list[Any]] = [[*heading, "details", "feedback", "name", "id"]]
    for report in reports:
        student, result, lines, most = report
        points = {line.question: line.points for line in lines}
        row = [student.name, result.status, report.total, most, report.unmarked]
        row += [points.get(name) for name in assignment.points]
        row += [report.details, report.page, str(student.person or student.told)]
        row.append(" ".join(filter(None, result.ids)))
        table.append([inert(cell) for cell in row])
    return as_csv(table)


def _write_keeping_edits(path: Path, content: bytes) -> list[str]:
    """Write one of our own files again. If it has been edited, keep that version, and say so."""
    ours = path.parent / ".results" / path.name
    said = []
    if path.exists() and (not ours.exists() or ours.read_bytes() != path.read_bytes()):
        kept = save_new(path.with_stem(f"{path.stem}-edited"), path.read_bytes())
        said.append(f"{path.name} had been edited. That version is kept as {kept.name}.")
    replace(path, content)
    replace(ours, content)
    return said


def _listed(what: str, names: list[str]) -> list[str]:
    return [f"{what} ({len(names)}): {'; '.join(names)}."] if names else []


def _ask_about_files(reports: list[Report], roster: Roster | None, marks: Marks) -> list[str]:
    unmatched = []
    for student, result, *_ in reports:
        for hand_in, what in result.in_doubt.items():
            why = f'One of several for {student.name}, with {what}. Write "skip", or whose it is.'
            marks.ask(hand_in, why)
        if roster and not student.person:
            unmatched += [x.file for x in student.hand_ins] or [student.name]
            result.details.append("Nobody in the roster matches this.")
            for hand_in in student.hand_ins:
                marks.ask(hand_in, 'Not in the roster. Write an id or a name, or "skip".')
    in_doubt = [report.student.name for report in reports if report.result.in_doubt]
    said = _listed("Matched nobody in the roster", unmatched) + _listed("Several files", in_doubt)
    return [*said, f"Settle those in the sheet Files of {marks.path}."] if said else []


def _write_import(reports: list[Report], roster: Roster, out: Path) -> list[str]:
    """Only whole scores go in: a part would look to the student like their mark."""
    ready = [report for report in reports if not report.unmarked]
    whole = {
        x.student.person.row: (x.total, x.most)
        for x in ready
        if x.student.person and x.total is not None
    }
    path = out / f"import{roster.path.suffix}"
    said = _write_keeping_edits(path, roster.filled(whole))
    said.append(
        f"{path} has the finished scores of {len(whole)} of {len(roster.people)} students, "
        f"in {roster.heading(roster.column)}. It knows them by {roster.known_by}."
    )
    totals = sorted({most for _, most in whole.values()})
    written = " or ".join(f"{most:g}" for most in totals)
    if roster.most and totals and totals != [roster.most]:
        said.append(f"They are scaled from {written} points to the gradebook's {roster.most:g}.")
    elif len(totals) > 1:
        said.append(f"They are out of {written} points: see max_score in grades.csv.")
    return said


def write(
    results: list[tuple[Student, Result]], roster: Roster | None, marks: Marks, out: Path
) -> str:
    """Write everything. Returns what was written, and what is left to do."""
    assignment = marks.assignment
    reports = [
        Report(student, result, [], sum(assignment.asked(result.is_version_1).values()))
        for student, result in results
    ]
    # Those whom the instructor has named come first, to take their rows from a shared name.
    for student, result, lines, _ in sorted(reports, key=lambda report: not report.student.told):
        lines += _lines(student, result, assignment, marks)
    _flag_ids(reports)
    to_do = _ask_about_files(reports, roster, marks)
    marks.save()

    _write_feedback(reports, assignment, out)
    said = [f"Wrote {out / 'grades.csv'}, {out / 'feedback'} and {out / 'feedback.zip'}."]
    said += _write_keeping_edits(out / "grades.csv", _grades(reports, assignment))
    if roster:
        said += _write_import(reports, roster, out)
    absent = [x.student.name for x in reports if x.result.status == "nothing handed in"]
    said += _listed("Handed in nothing", absent) + to_do
    said += _listed("Skipped", marks.skipped())
    old = set(earlier.names(out))
    unknown = [file for file in marks.unknown_files() if version_1_name(file) not in old]
    said += _listed("In the sheet Files, but not in any download", unknown)
    said += _listed("Sheets that look like Marks, but are not read", marks.unread())
    if marks.unused():
        said += _listed("Marks in the workbook for no student here", marks.unused())
        said.append("To apply one, give its row a name from grades.csv, and clear its key.")
    handed_in = [x for x in reports if x.student.hand_ins]
    trouble = sum(x.result.status != "graded" or bool(x.details) for x in handed_in)
    if trouble:
        said.append(f"Students who need a look: {trouble}. See the status and details columns.")
    waiting = sum(report.unmarked for report in reports)
    if waiting:
        said.append(
            f"Unmarked written answers: {waiting}. Fill in {marks.path}, and run this again."
        )
    return "\n".join(said)
