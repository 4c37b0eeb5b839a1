"""A class list or a platform's gradebook: who is in it, and the same file with the scores in."""

import csv
import re
from io import BytesIO, StringIO
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

import openpyxl

from ...show.saving import inert
from .store import read_text

NAME = re.compile(
    r"(full |first |last |given |family |sur|fore|student )?name|student|teilnehmer.*"
    r"|(vollständiger |vor|nach|last|first)name|(pré)?nom( complet| de famille)?|nombre( completo)?"
    r"|apellidos?(\(s\))?|.*姓名|全名|姓氏?|名字?",
    re.I,
)
ID = re.compile(
    r".*\bid\b.*|orgdefinedid|identifi\w+|user ?name|login|matrikel.*|e-?mail.*"
    r"|.*(number|nummer|no\.?)|.*[学學][号號].*|[账帳][号號]|标识符|識別碼",
    re.I,
)
AN_ID, A_NAME = r".*(\d{3}|@).*", r"[^\d@]+"
# The heading of an assignment's column, with its title and perhaps its points.
COLUMNS = {
    "Brightspace": r"(?P<title>.+) Points Grade(?: <Numeric MaxPoints:(?P<most>[\d.]+).*>)?",
    "Blackboard": r"(?P<title>.+?) \[[^:\]]+: (?P<most>[\d.,]+)[^\]]*\] ?\|\d+",
    "Canvas": r"(?P<title>.+) \(\d+\)",
    "Moodle's export": r"[^:]+: (?P<title>.+) \(Real\)",
}


class Person(NamedTuple):
    """One `row` of the roster. `key` is the id by which its platform knows them."""

    row: int
    name: str
    ids: tuple[str, ...]
    key: str

    def __str__(self) -> str:
        shown = next((x for x in self.ids if x), "")
        return f"{self.name} ({shown})" if self.name and shown else self.name or shown


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text.strip()) else None


def _as_shown(cell: Any) -> str:
    text = "" if cell.value is None else str(cell.value)
    is_padded = text.isdecimal() and re.fullmatch("0+", cell.number_format)
    return text.zfill(len(cell.number_format)) if is_padded else text


def _evenness(text: str, sep: str) -> int:
    """How many fields there are in the commonest kind of line, if this is the separator."""
    widths = [len(row) for row in csv.reader(text.splitlines()[:20], delimiter=sep) if row]
    return mode(reversed(widths)) if widths else 0


def _reads_as(pattern: str | re.Pattern[str], heading: str) -> bool:
    return any(re.fullmatch(pattern, x) for x in (heading, heading.strip().replace("_", " ")))


class ClassList:
    """The `people` in a file, and its `platform`."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        if not path.is_file():
            raise ValueError(f"There is no roster {path}.")
        self.path = path
        self.rows = self._read_workbook() if self.is_workbook else self._read_text(encoding)
        self.top = self._row_of_headings()
        width = max(map(len, self.rows), default=0)
        self.headings = [x.strip() for x in self.rows[self.top]] if self.top >= 0 else []
        self.headings += [""] * (width - len(self.headings))
        self.body = {
            k: [x.strip() for x in row] + [""] * (width - len(row))
            for k, row in enumerate(self.rows)
            if k > self.top and any(row)
        }
        self.platform = self._platform()
        self.people = self._people()
        if not self.people:
            raise ValueError(f"{path} lists nobody. It needs a column of ids, or of names.")

    @property
    def is_workbook(self) -> bool:
        return self.path.suffix.lower() == ".xlsx"

    def _read_workbook(self) -> list[list[str]]:
        try:
            sheet = openpyxl.load_workbook(self.path, data_only=True).worksheets[0]
        except Exception as error:
            raise ValueError(f"{self.path} cannot be read as a workbook: {error}") from None
        return [[_as_shown(cell) for cell in row] for row in sheet.rows]

    def _read_text(self, encoding: str | None) -> list[list[str]]:
        if self.path.read_bytes().startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise ValueError(f"Save {self.path} as .xlsx, or as CSV.")
        text, self.encoding = read_text(self.path, encoding)
        self.newline = "\r\n" if "\r\n" in text else "\n"
        try:
            self.sep = max(",;\t", key=lambda sep: _evenness(text, sep))
            return list(csv.reader(StringIO(text, newline=""), delimiter=self.sep))
        except csv.Error as error:
            raise ValueError(f"{self.path} cannot be read as a list: {error}") from None

    def _row_of_headings(self) -> int:
        """The row with most of the usual headings, or one of words above ids. Otherwise -1."""
        rows = self.rows[:10]
        usual = [sum(_reads_as(NAME, x) or _reads_as(ID, x) for x in row) for row in rows]
        if any(usual):
            return usual.index(max(usual))
        has_id = [any(re.fullmatch(AN_ID, x) for x in row) for row in rows]
        return has_id.index(True) - 1 if any(has_id) else -1

    def _columns_like(self, pattern: str | re.Pattern[str]) -> list[int]:
        return [j for j, heading in enumerate(self.headings) if _reads_as(pattern, heading)]

    def _moodles_maximum(self) -> int | None:
        """The column of Moodle's worksheet, in any language, that has one 20.00 in all rows."""
        numbered = all(re.fullmatch(r"\D{3,}\d+", row[0]) for row in self.body.values())
        if not numbered:
            return None
        for j in reversed(range(2, len(self.headings) - 2)):
            cells = {row[j] for row in self.body.values()}
            if len(cells) == 1 and re.fullmatch(r"\d+[.,]\d\d+", cells.pop()):
                return j
        return None

    def _platform(self) -> str:
        if {"ID", "Section"} <= set(self.headings):
            return "Canvas"
        if self._moodles_maximum():
            return "Moodle"
        if "End-of-Line Indicator" in self.headings:
            return "Brightspace"
        others = ("Brightspace", "Blackboard", "Moodle's export")
        return next((name for name in others if self._columns_like(COLUMNS[name])), "")

    def _people(self) -> list[Person]:
        names = self._columns_like(NAME)
        ids = [j for j in self._columns_like(ID) if j not in names and self._is_no_score(j)]
        key = None
        if self.platform == "Moodle":
            key = 0
            names = names or [1]
        elif self.platform == "Canvas":
            key = self.headings.index("ID")
        elif self.platform == "Blackboard":  # Its first columns are fixed, in any language.
            key = next(iter(self._columns_like("(?i)user ?name")), 2)
            names = names or [0, 1]
        elif not self.platform:  # Where the headings do not tell, the cells may.
            ids = [j for j in ids if not self._counts_rows(j)] or self._full_of(AN_ID) or ids
            names = names or [j for j in self._full_of(A_NAME) if j not in ids]
        used = sorted({*names, *ids} | ({key} if key is not None else set()))
        self.known_by = ", ".join(map(self.heading, used))
        people = []
        for k, row in self.body.items():
            own = "" if key is None else row[key]
            if self.platform == "Canvas" and (not own or row[0] == "Student, Test"):
                continue
            own = re.sub(r"^\D+", "", own) if self.platform == "Moodle" else own
            others = [row[j].removeprefix("#") for j in ids if j != key]
            name = " ".join(row[j] for j in names).strip()
            people.append(Person(k, name, tuple(filter(None, [*others, own])), own))
        return [person for person in people if person.name or person.ids]

    def _full_of(self, pattern: str) -> list[int]:
        """The columns in which every cell has this form, and most cells differ."""
        columns = enumerate(zip(*self.body.values(), strict=True))
        varied = [(j, cells) for j, cells in columns if 2 * len(set(cells)) > len(cells)]
        return [j for j, cells in varied if all(re.fullmatch(pattern, x) for x in cells)]

    def _counts_rows(self, j: int) -> bool:
        return all(row[j] == str(k) for k, row in enumerate(self.body.values(), start=1))

    def heading(self, j: int) -> str:
        """A column, for a message."""
        return repr(self.headings[j]) if self.top >= 0 and self.headings[j] else f"column {j + 1}"

    def _is_no_score(self, j: int) -> bool:
        return not any(re.fullmatch(pattern, self.headings[j]) for pattern in COLUMNS.values())


class Roster(ClassList):
    """A class list with a `column` for the scores, and the `most` that it takes."""

    def __init__(
        self, path: Path, title: str, column: str | None, encoding: str | None, last: str | None
    ) -> None:
        """The scores go in the `column` that is named, or in the `last` one, or by the `title`."""
        super().__init__(path, encoding)
        self.most: float | None = None
        self.column = self._column(title, column, last)

    def heading(self, j: int) -> str:
        is_new = self.top >= 0 and j == len(self.headings)
        return repr(self.title) if is_new else super().heading(j)

    def _column(self, title: str, wanted: str | None, last: str | None) -> int:
        """Where the scores go. In a plain list, that may be a new column."""
        self.title = wanted or last or title
        maximum = self._moodles_maximum()
        if self.platform == "Moodle" and maximum:
            self.most = _number(next(iter(self.body.values()))[maximum])
            return maximum - 1
        if not self.platform:
            known = self.title in self.headings
            return self.headings.index(self.title) if known else len(self.headings)

        pattern = COLUMNS[self.platform]
        matches = {j: m for j, x in enumerate(self.headings) if (m := re.fullmatch(pattern, x))}
        options = list(matches)
        has_grades = any(self.body[p.row][j] for p in self.people for j in options)
        if wanted or len(options) > 1 or has_grades:  # Those may be for other work.
            exact = [j for j in options if self.title in (self.headings[j], matches[j]["title"])]
            words = _plain(wanted or title)
            options = exact or [j for j in options if words in _plain(matches[j]["title"])]
        if len(options) != 1:
            titles = ", ".join(repr(match["title"]) for match in matches.values()) or "none"
            raise ValueError(
                f"Which column of {self.path} is for this assignment? Name it with --column. "
                f"Its assignments are: {titles}."
            )
        (j,) = options
        self.title = matches[j]["title"]
        self.most = _number(matches[j].groupdict().get("most") or "")
        for row in self.body.values():
            if self.platform == "Canvas" and row[0] == "Points Possible":
                self.most = _number(row[j])
        return j

    # Writing

    def filled(self, scores: dict[int, tuple[float, float]]) -> bytes:
        """The same file, with (score, out of) in these rows, scaled to the gradebook's points."""
        values: dict[int, float | str] = {}
        for k, (score, out_of) in scores.items():
            scale = self.most / out_of if self.most and out_of else 1
            values[k] = round(score * scale, 2)
        if self.column == len(self.headings) and self.top >= 0:
            values[self.top] = inert(self.title)
        return self._filled_workbook(values) if self.is_workbook else self._filled_text(values)

    def _filled_workbook(self, values: dict[int, float | str]) -> bytes:
        workbook = openpyxl.load_workbook(self.path)
        for k, value in values.items():
            workbook.worksheets[0].cell(k + 1, self.column + 1, value)
        content = BytesIO()
        workbook.save(content)
        return content.getvalue()

    def _filled_text(self, values: dict[int, float | str]) -> bytes:
        # A file between semicolons has decimal commas. Moodle and Canvas read a point anyway.
        mark = "," if self.sep == ";" and self.platform not in ("Moodle", "Canvas") else "."
        rows = [row + [""] * (self.column + 1 - len(row)) if row else row for row in self.rows]
        for k, value in values.items():
            text = value if isinstance(value, str) else f"{value:g}".replace(".", mark)
            rows[k][self.column] = text
        quoting: Any = csv.QUOTE_ALL if self.platform == "Blackboard" else csv.QUOTE_MINIMAL
        content = StringIO()
        writer = csv.writer(
            content, delimiter=self.sep, lineterminator=self.newline, quoting=quoting
        )
        writer.writerows(rows)
        return content.getvalue().encode(self.encoding)


def _plain(title: str) -> str:
    return re.sub(r"[\W_]+", "", title.casefold())
