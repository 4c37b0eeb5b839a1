"""marks.csv, in which the instructor marks written answers. What they typed is never changed."""

import csv
import os
from collections.abc import Iterable
from hashlib import sha256
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from ...data.files.grids import read_text
from ...data.files.numerals import value
from ...show.saving import as_csv, inert

COLUMNS = ["student", "question", "points", "out_of", "comment", "answer", "key"]
LONGEST_ANSWER = 30_000  # A spreadsheet's cell holds little more.


class Mark(NamedTuple):
    """`points` is None until marked. A mark is `stale` if the answer has changed since."""

    points: float | None
    comment: str
    stale: bool


def replace(path: Path, content: bytes) -> None:
    """Write a file so that an interruption leaves either the old content or the new."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    os.replace(draft, path)


def digest(*texts: str) -> str:
    """A short code for some text. It starts with a letter, so that a spreadsheet leaves it be."""
    return "k" + sha256(repr(texts).encode()).hexdigest()[:10]


class Marks:
    """The rows of marks.csv. A row's key names its student, and the answer that it shows."""

    def __init__(self, path: Path, points: dict[str, float]) -> None:
        self.path, self.points, self.changed = path, points, False
        text = read_text(path) if path.exists() else ",".join(COLUMNS)
        self.sep = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.DictReader(StringIO(text, newline=""), delimiter=self.sep, restval="")
        self.rows = [row for row in reader if any(row.values())]
        self.columns = list(reader.fieldnames or [])
        if missing := [name for name in COLUMNS if name not in self.columns]:
            raise ValueError(f"{path} has lost its column {missing[0]!r}. Put that heading back.")
        if len(set(self.columns)) < len(self.columns) or any(None in row for row in self.rows):
            raise ValueError(f"Every column of {path} needs a heading of its own.")
        self.index: dict[tuple[str, str], dict[str, str]] = {}
        for row in self.rows:
            owner = row["key"].partition("-")[0] or digest(row["student"].strip())
            if self.index.setdefault((owner, row["question"].strip()), row) is not row:
                raise ValueError(f"{path} has two rows for {row['student']}, {row['question']}.")
            self._points(row)

    def _points(self, row: dict[str, str]) -> float | None:
        text, most = row["points"].strip(), self.points.get(row["question"].strip())
        if not text:
            return None
        number = value(text.replace(",", "."), ".")
        where = f"In {self.path}, the row for {row['student']}, {row['question']}"
        if most is None:
            raise ValueError(f"{where} names no question of this assignment.")
        if "%" in text or not 0 <= number <= most:
            raise ValueError(f"{where} has the points {text!r}. Give a number from 0 to {most:g}.")
        return number

    def get(self, student: str, question: str, answer: str | None = None) -> Mark:
        """The instructor's mark. Given an `answer`, make sure that there is a row to mark it in."""
        owner, row = digest(student), self.index.get((digest(student), question))
        if answer is None:
            return Mark(self._points(row), row["comment"], False) if row else Mark(None, "", False)
        if row is None:
            row = dict.fromkeys(self.columns, "")
            row |= {
                "student": inert(student),
                "question": question,
                "out_of": f"{self.points[question]:g}",
            }
            self.rows.append(row)
        key, points = f"{owner}-{digest(answer)}", self._points(row)
        stale = points is not None and row["key"] not in ("", key)
        if row["key"] != key and not stale:
            row |= {"answer": inert(answer[:LONGEST_ANSWER]), "key": key}
            self.changed = True
        return Mark(points, row["comment"], stale)

    def strangers(self, students: Iterable[str]) -> list[str]:
        """Those who have marks here, but are not among the students."""
        known = set(map(digest, students))
        rows = (row for (owner, _), row in self.index.items() if owner not in known)
        return sorted({row["student"] for row in rows if row["points"] or row["comment"]})

    def save(self) -> None:
        """Write the file if rows were added, keeping the instructor's rows and columns."""
        if self.changed:
            for row in self.rows:  # A spreadsheet may have dropped the apostrophes.
                row |= {"student": inert(row["student"]), "answer": inert(row["answer"])}
            rows = ([row[name] for name in self.columns] for row in self.rows)
            replace(self.path, as_csv([self.columns, *rows], self.sep))
