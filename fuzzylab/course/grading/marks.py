"""marks.xlsx, in which the instructor marks answers and says whose a file is.

Nothing in it is changed before a copy has been kept.
"""

import json
import re
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import openpyxl

from ...show.saving import plain, save_new
from ..assignments import Assignment
from .register import HandIn
from .sheets import Sheet, formula_values
from .store import digest, replace
from .students import SKIP, Student

# Each sheet's columns, with their widths.
MARKS = {
    "student": 24,
    "question": 12,
    "points": 8,
    "out_of": 8,
    "comment": 40,
    "answer": 90,
    "key": 8,
}
FILES = {"file": 60, "student": 30, "why": 90, "key": 12}


class Mark(NamedTuple):
    """`points` is None until marked. A mark is `stale` if the answer has changed since."""

    points: float | None = None
    comment: str = ""
    stale: bool = False
    is_override: bool = False  # The instructor added its row.


def key_for(student: str, question: str, answer_code: str) -> str:
    """What ties a row to one student, one question and the answer that it shows."""
    return f"{digest(student)}-{digest(question)}-{answer_code}"


def as_points(text: str, most: float, where: str) -> float | None:
    """Points as typed, with either decimal mark."""
    if not text:
        return None
    is_number = re.fullmatch(r"\d*[.,]?\d+", text)
    if not is_number or float(text.replace(",", ".")) > most:
        raise ValueError(f"{where} has the points {text!r}. Give a number from 0 to {most:g}.")
    return float(text.replace(",", "."))


class Marks:
    """The workbook. A slip in it is an error that names its row."""

    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.assignment = path, assignment
        self.original = path.read_bytes() if path.exists() else b""
        if self.original:
            try:
                self.book = openpyxl.load_workbook(BytesIO(self.original), rich_text=True)
                shown = openpyxl.load_workbook(BytesIO(self.original), data_only=True)
            except Exception as error:
                raise ValueError(f"{path} cannot be read as a workbook: {error}") from None
            if "Marks" not in self.book:
                raise ValueError(f"{path} has lost its sheet Marks. Give it that name again.")
        else:
            self.book = shown = openpyxl.Workbook()
            self.book.remove(self.book.active)
        self.formulas = path.parent / ".results" / "formulas.json"
        stored = json.loads(self.formulas.read_bytes()) if self.formulas.exists() else {}
        version = sha256(self.original).hexdigest()
        self.values = stored.get(version, formula_values(self.book, shown))
        self.marks = Sheet(self.book, "Marks", MARKS, path, self.values)
        self.files = Sheet(self.book, "Files", FILES, path, self.values)
        self.index: dict[tuple[str, str], int] = {}
        self.used: set[int] = set()
        self.found: set[str] = set()
        for row in self.marks.rows:
            self._enter(row)

    def _where(self, row: int) -> str:
        return f"In {self.path}, row {row} ({self.marks.text(row, 'student')})"

    def _enter(self, row: int) -> None:
        student, typed, key = (self.marks.text(row, x) for x in ("student", "question", "key"))
        question = self._question(typed, key)
        if not (student and question):
            if self._is_marked(row):
                labels = "; ".join(self.assignment.labels.values())
                raise ValueError(f"{self._where(row)} needs a student, and a question: {labels}.")
            return
        if key and not key.startswith(key_for(student, question, "")):
            raise ValueError(
                f"{self._where(row)} has the key of another student or question. If you copied "
                "that row on purpose, clear its key. Otherwise undo the change."
            )
        if self.index.setdefault((student.casefold(), question), row) != row:
            raise ValueError(f"{self._where(row)} is a second row for question {typed}.")
        self._points(row, question)

    def _question(self, typed: str, key: str) -> str:
        """The question that a row names, by its label or its id; or else that of its key."""
        labels = self.assignment.labels
        squeezed = re.sub(r"\W", "", typed.casefold())
        for name, label in labels.items():
            if typed == name or squeezed == re.sub(r"\W", "", label.casefold()):
                return name
        return next((name for name in labels if f"-{digest(name)}-" in key), "")

    def _points(self, row: int, question: str) -> float | None:
        most = self.assignment.points[question]
        return as_points(self.marks.text(row, "points"), most, self._where(row))

    def add(self, student: str, question: str, **values: str | float | None) -> int:
        """A new row for a question."""
        label = self.assignment.labels.get(question, question)
        most = self.assignment.points.get(question)
        values = {"student": student, "question": label, "out_of": most, "comment": ""} | values
        row = self.marks.append(["points", "comment"], **values)
        self.index[plain(student).casefold(), question] = row
        return row

    def _row(self, student: Student, question: str, answer: str | None) -> int | None:
        """A student's row for a question, under any of the names that they go by."""
        own = {plain(student.name).casefold(), *student.own_names}
        rows = []
        for name in own | student.shared_names:
            row = self.index.get((name, question))
            shows_it = row and answer and self.marks.text(row, "key").endswith(digest(answer))
            if row and (name in own or shows_it and student.told):
                rows.append(row)
        marked = sorted(filter(self._is_marked, rows))
        if len(marked) > 1:
            raise ValueError(
                f"{self._where(marked[1])} and row {marked[0]} mark the same question for one "
                "student. Delete one of them."
            )
        under_name = self.index.get((plain(student.name).casefold(), question))
        return marked[0] if marked else under_name or min(rows, default=None)

    def _is_marked(self, row: int) -> bool:
        return bool(self.marks.text(row, "points") or self.marks.text(row, "comment"))

    def _rename(self, row: int, name: str, question: str) -> None:
        """Give one of our rows its student's present name, so that nobody else can inherit it."""
        former, key = self.marks.text(row, "student"), self.marks.text(row, "key")
        if key and (name.casefold(), question) not in self.index:
            self.marks.put(row, student=name, key=key_for(name, question, key.rpartition("-")[2]))
            self.index[name.casefold(), question] = self.index.pop((former.casefold(), question))

    def get(self, student: Student, question: str, page: str, answer: str | None) -> Mark:
        """A student's mark. Given an `answer`, make sure that there is a row to mark it in."""
        row = self._row(student, question, answer)
        if row is None and not answer:
            return Mark()
        row = row or self.add(student.name, question)
        self._rename(row, plain(student.name), question)
        self.used.add(row)
        self.marks.sheet.cell(row, self.marks.columns["student"]).hyperlink = page
        points, before = self._points(row, question), self.marks.text(row, "key")
        mark = Mark(points, self.marks.text(row, "comment"), is_override=not before)
        if answer is None or before.endswith(digest(answer)):
            return mark
        if points is not None and before:
            return mark._replace(stale=True)
        key = key_for(self.marks.text(row, "student"), question, digest(answer))
        self.marks.put(row, answer=answer, key=key)
        self.marks.fit(row, "answer")
        return mark

    def unused(self) -> list[str]:
        """Whom the rows are for that have a mark, but have not been asked for."""
        rows = [row for row in self.marks.rows if row not in self.used]
        return sorted({self.marks.text(row, "student") for row in rows if self._is_marked(row)})

    def unread(self) -> list[str]:
        """Other sheets that look like Marks."""
        others = [sheet for sheet in self.book if sheet is not self.marks.sheet]
        return [sheet.title for sheet in others if set(MARKS) <= {c.value for c in sheet[1]}]

    # The sheet Files. A row's key ties it to one version of a file.

    def _words(self) -> list[tuple[int, str, str, str]]:
        """Each row that has the instructor's word, with its file, that word and its key."""
        text = self.files.text
        rows = [row for row in self.files.rows if text(row, "student")]
        return [(k, text(k, "file"), text(k, "student"), text(k, "key")) for k in rows]

    def settled(self) -> set[str]:
        """The keys of the files that have been given an owner."""
        return {key for _, _, word, key in self._words() if word.casefold() != SKIP}

    def skipped(self) -> list[str]:
        """The files that `told` has found to be left out, and any that it has not found."""
        words = [(file, word) for _, file, word, key in self._words() if key in {"", *self.found}]
        return [file for file, word in words if word.casefold() == SKIP]

    def unknown_files(self) -> list[str]:
        """What the instructor has named, but `told` has not found."""
        return [file for _, file, _, key in self._words() if not key]

    def told(self, hand_ins: list[HandIn]) -> dict[HandIn, str]:
        """The instructor's word on each file that has one."""
        told = {}
        self.found = {hand_in.key for hand_in in hand_ins}
        for row, file, word, key in self._words():
            for hand_in in hand_ins:
                if plain(hand_in.file) == file and key in ("", hand_in.key):
                    told[hand_in] = word
                    if not key:
                        key = hand_in.key
                        self.files.put(row, key=key)
        return told

    def ask(self, hand_in: HandIn, why: str) -> None:
        """Make sure that there is a row in which to say whose a file is."""
        if hand_in.key not in {self.files.text(row, "key") for row in self.files.rows}:
            self.files.append(["student"], file=hand_in.file, student="", why=why, key=hand_in.key)

    def save(self) -> None:
        """Write the workbook if it has changed, after keeping a copy of it as it was."""
        if self.original and not (self.marks.changed or self.files.changed):
            return
        if self.original:
            if self.path.read_bytes() != self.original:
                raise ValueError(f"{self.path} was saved during the run. Run this again.")
            copies = self.path.parent / "earlier"
            copies.mkdir(exist_ok=True)
            save_new(copies / self.path.name, self.original)
        content = BytesIO()
        self.book.save(content)
        versions = [sha256(x).hexdigest() for x in (self.original, content.getvalue())]
        replace(self.formulas, json.dumps(dict.fromkeys(versions, self.values)).encode())
        replace(self.path, content.getvalue())
