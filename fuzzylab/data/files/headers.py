"""Tell a table's header from the titles above it, the units under it and the notes below."""

import re
from itertools import pairwise, takewhile
from statistics import mode

import numpy as np

from .grids import Row
from .numerals import GAP, is_number, is_text, value

# Headings that speak of the objects. They never decide alone: the cells must agree.
LABEL_HEADING = re.compile(
    r"(?:sample|site|station|plot|region|subject|object|row|obs|team|well)(?:[ _.-]?(?:id|no))?\.?"
    r"|.*[ _.-](?:id|no|nr|code)\.?|(?-i:.*[a-z]I[Dd])|id|(?-i:[Nn]o)\.?|nr\.?|n°|№|#|code|name|s/n"
    r"|sample[ _.-]?number|rownames|unnamed: 0|year|date|jahr|année|año|probe|échantillon|muestra"
    r"|.*(?:编号|序号|编码|代码|学号|編號|序號)|年份?|年度|样[本品]号?|样点|点位|站点|地区|名称",
    re.I,
)
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|.*[/%‰°℃²³µμ].*|[kcmn]?[mgls]|pp[mb]|k?pa|ha?|t|[万亿毫厘千]?[元人吨米克]",
    re.I,
)
_UNITS_LABEL = re.compile(r"|[(\[]?(?:units?|einheit|unité|单位|單位)[)\]:]?", re.I)
_NEARLY_A_NUMBER = re.compile(r"[<>≤≥($€£]\s*[-\d.,]+\)?|\d+/\d+")
_READING = re.compile(r"[<>≤≥($€£]?\s*[-+]?(?!1/\D|10[\^⁰-⁹²³])\.?\d")  # 21°C, but not 1/s.
_CAPTION = re.compile(r"(?:table|tableau|tabelle|tab\.|表) ?\d", re.I)
_NOTE = re.compile(r"[#*]|(?:sources?|notes?|quelle)\b|注|备注|(?:数据|资料)?来源|\D*[:：]", re.I)


def cell(row: Row, j: int) -> str:
    """The j-th cell, which is empty if the row ends before it."""
    return "".join(row.cells[j : j + 1])


def _quoted(row: Row) -> str:
    """A line's number and its first cells, to start a message."""
    return f"Line {row.line} ({', '.join(row.cells[:5])})"


def is_years(numbers: np.ndarray) -> bool:
    """Are these all different, and shaped like years?"""
    shaped = (numbers % 1 == 0) & (numbers >= 1800) & (numbers <= 2100)
    return bool(shaped.all()) and len(set(numbers)) == len(numbers) > 0


def _is_wordy(row: Row, spaced: bool) -> bool:
    """Could this line be a title or a note? Between spaces, a sentence has many cells."""
    return not row.has_numbers() and (spaced or sum(map(bool, row.cells)) == 1)


def without_caption(rows: list[Row]) -> list[Row]:
    """The rows, less a first one such as "Table 2", unless the next ones are tables too."""
    captions = [bool(_CAPTION.match(" ".join(row.cells).strip())) for row in rows[:3]]
    return rows[1:] if len(rows) > 1 and captions[0] and not any(captions[1:]) else rows


def _uncommented(row: Row) -> Row:
    """Between spaces, NumPy and gnuplot write a header as: # a b c."""
    if row.cells[0] == "#" and row.cells[1:] and not row.has_numbers():
        return Row(row.line, row.cells[1:], row.width - 1)
    return row


def notes_below(rows: list[Row], spaced: bool) -> list[Row]:
    """Lines of text at the end that stand apart or announce themselves, as "Source:" does."""
    if len(rows) < 2:
        return []
    end = len(rows)
    width = mode(len(row.cells) for row in [row for row in rows if row.has_numbers()] or rows)
    spacing = min(b.line - a.line for a, b in pairwise(rows))
    for k in range(len(rows) - 1, 0, -1):
        first = next(filter(None, rows[k].cells))
        announced = _NOTE.match(first) and is_text(first.lstrip("#*") or "x")
        stands_apart = rows[k].line - rows[k - 1].line > spacing
        is_short = len(rows[k].cells) < width or not rows[k].has_numbers() and rows[k].width > width
        is_marked = announced and (spaced or is_short) or rows[k].width < width
        if not (_is_wordy(rows[k], spaced) or is_marked):
            break
        has_no_cells = rows[k].width == 1 < width and not spaced
        if announced or has_no_cells or stands_apart:
            end = k
    else:  # No table stands above them.
        return []
    return rows[end:]


class Layout:
    """What the first rows of a file show: its `header`, if any, and where the `body` starts.

    `index_names` are the headings of the labels, if those stand on a line of their own.
    """

    def __init__(self, rows: list[Row], header: bool | int | None, spaced: bool) -> None:
        by_line = {row.line: row for row in rows}
        rows = [row for row in rows if row.line >= header] if header else without_caption(rows)
        if not rows:
            raise ValueError(f"header={header!r}, but there is nothing on that line.")
        rows = [_uncommented(row) if spaced else row for row in rows]
        numeric = [row for row in rows if row.has_numbers()] or rows
        self.width = mode(len(row.cells) for row in reversed(numeric))
        self.spaced = spaced
        self.full = [row for row in numeric if self._is_wide(row)]
        self.measured = [j for j in range(self.width) if self._holds_numbers(j)]
        self.corner = next(j for j in range(self.width) if any(cell(r, j) for r in self.full))

        if header is None or header is True:
            said = bool(header)
            self.header = self._header_of_words(rows, said) or self._header_of_numbers(said)
            self.header = self.header and self._or_the_years_below(self.header)
        else:
            self.header = next((row for row in rows if row.line == header), None)
            if header and not self.header:
                raise ValueError(f"header={header!r}, but there is nothing on that line.")
        self.index_names: list[str] = []
        if self.header:
            self.body = rows[rows.index(self.header) + 1 :]
            while self.body and self._is_units(self.body[0], self.header.cells):
                del self.body[0]
            if self.body[1:] and self._names_the_index(self.body[0], by_line):
                names = self.body.pop(0).cells
                self.index_names = names[self.corner :]
                headings = names + self.header.cells[len(names) :]
                self.header = self.header._replace(cells=headings)
        else:
            titles = takewhile(lambda row: self.measured and _is_wordy(row, spaced), rows)
            self.body = rows[len(list(titles)) :]
            if header is None and self.body[0].width < self.width and not spaced:
                raise ValueError(
                    f"Line {self.body[0].line} has fewer cells than the rows below. If it is a "
                    f"title, say skip=[{self.body[0].line}]. If it is an object, say header=False."
                )

    def _is_wide(self, row: Row, lacking: int = 0) -> bool:
        extra = len(row.cells) - self.width
        return -lacking <= extra and (extra <= 0 or not self.spaced)

    def _holds_numbers(self, j: int) -> bool:
        cells = [cell(row, j) for row in self.full[1:][-30:] or self.full]
        return sum(map(is_number, cells)) >= max(sum(map(is_text, cells)), 1)

    def _words(self, row: Row) -> list[str]:
        """The words that this row has where the others have numbers."""
        shift = self.width - row.width == 1 and len(self.measured) < self.width  # No corner.
        cells = [cell(row, j - shift) for j in self.measured if j >= shift]
        return [x for x in cells if is_text(x) and not _NEARLY_A_NUMBER.fullmatch(x)]

    def _header_of_words(self, rows: list[Row], said: bool) -> Row | None:
        if not self.measured:
            return self.full[0] if said else self._header_among_words()
        data = (row for row in self.full if not self._words(row))
        first_line = next(data, self.full[-1]).line
        candidates: list[Row] = []
        for row in takewhile(lambda row: row.line < first_line, rows):
            words = len(self._words(row))
            under_headings = [j for j in self.measured if j != self.corner or cell(row, j)]
            enough = 2 * words >= len(under_headings) and (words > 1 or not row.has_numbers())
            if enough and self._is_wide(row, lacking=self.width > 2):
                if candidates and row.line > candidates[-1].line + 1 and not self._is_unit(row):
                    candidates.clear()  # What stands apart from the header is a title.
                candidates.append(row)
        uncommented = [row for row in candidates if not row.cells[0].startswith("# ")]
        fullest = max((len(self._words(row)) for row in uncommented), default=0)
        for row in uncommented or candidates[-1:]:
            if len(self._words(row)) >= min(fullest, len(self.measured)) and self._is_wide(row):
                return row
        return candidates[0] if candidates else None

    def _header_among_words(self) -> Row | None:
        """In a table with no numbers, a heading is a word that does not recur, where others do."""
        first, *below = self.full
        columns = [[cell(row, j) for row in below if cell(row, j)] for j in range(self.width)]
        if any(cell(first, j) in column for j, column in enumerate(columns)):
            return None
        if below and all(len({*column}) == len(column) for column in columns):
            raise _header_or_data(first)
        return first

    def _or_the_years_below(self, header: Row) -> Row:
        """Years under a line of words may be the real header, or the second half of it."""
        row, *below = [row for row in self.full if row.line > header.line][:20] or [header]
        columns = [j for j in self.measured if j != self.corner]

        def are_years(row: Row) -> list[bool]:
            return [is_years(np.array([value(cell(row, j), ".")])) for j in columns]

        if len(columns) < 2 or not below or not all(are_years(row)):
            return header
        if 2 * sum(sum(are_years(other)) for other in below) >= len(below) * len(columns):
            return header
        if len(header.cells) < len(row.cells) == len({*row.cells}):
            return row
        raise ValueError(
            f"{_quoted(row)} could be the header, or a row of data. "
            f"Say header={row.line} for the first, or header={header.line} for the second."
        )

    def _is_unit(self, row: Row) -> bool:
        words = self._words(row)
        return 2 * sum(bool(_UNIT.fullmatch(word)) for word in words) > len(words)

    def _is_units(self, row: Row, headings: list[str]) -> bool:
        """Is this row, right under the header, one of units? No row of numbers is, unless named."""
        has_label = self.corner not in self.measured
        label = cell(row, self.corner)
        if has_label and label and _UNITS_LABEL.fullmatch(label):
            return len(label) > 1 and not all(is_number(cell(row, j)) for j in self.measured)
        if row.cells[-2:] == [f"({len(row.cells) - k})" for k in (1, 0)]:  # (1) (2) (3)
            return True
        words = self._words(row)
        if row.has_numbers() or any(map(_READING.match, words)) or row.cells == headings:
            return False
        if all(GAP.fullmatch(x) for x in row.cells):
            return has_label and not label and {*row.cells} <= {*"-–—", ""} or "--" in label
        if words and (not label or self._is_unit(row)):
            return True
        if words and 2 * len(words) > len(self.measured):
            raise ValueError(
                f"{_quoted(row)} has words where the rows below have numbers. "
                f"If it gives units, say skip=[{row.line}]. If it is the header, say "
                f"header={row.line}. If it is an object, leave those cells empty."
            )
        return False

    def _names_the_index(self, row: Row, by_line: dict[int, Row]) -> bool:
        """Under a header of two lines, pandas puts the heading of the labels on a third."""
        upper = by_line.get(row.line - 2)
        lower = by_line.get(row.line - 1)
        if not upper or not lower or not upper.width == lower.width == row.width:
            return False
        end = len(row.cells)
        if row.has_numbers() or not upper.cells[end:] or not lower.cells[end:]:
            return False
        upper_corner = "".join(upper.cells[:end])
        lower_corner = "".join(lower.cells[:end])
        if not upper_corner and not lower_corner:
            return True
        if end > self.corner + 1 or upper_corner and _UNITS_LABEL.fullmatch(lower_corner):
            return False  # An object with gaps: the header has named the labels already.
        if LABEL_HEADING.fullmatch(row.cells[-1]):
            return True
        raise ValueError(
            f"{_quoted(row)} could be the heading of the labels, or an object with no numbers. "
            f"Say skip=[{row.line}] for the first, or write NA in its cells for the second."
        )

    def _header_of_numbers(self, said: bool) -> Row | None:
        """The first row, if it is a header in spite of its numbers: region, 2019, 2020."""
        row, *below = self.full
        if said or not below or not self.measured:
            return row if said else None
        columns = [j for j in self.measured if is_number(cell(row, j))]
        cells = [[cell(r, j).replace(",", ".") for j in columns] for r in [row, *below]]
        top, *others = np.array([[value(x, ".") for x in line] for line in cells])
        under = np.array(others)
        steps = np.diff(top)
        whole = (top % 1 == 0).all() and len(set(top)) == len(top)
        way = np.sign(steps[:1])
        in_order = len(top) > 2 and (steps * way > 0).all() and (np.diff(under) * way <= 0).any()
        rises = in_order and steps[0] > 0
        years = is_years(top) and not ((under > 1500) & (under < 2500)).all()
        corner = cell(row, self.corner)
        has_labels = self.corner not in self.measured or cell(below[0], self.corner) in ("0", "1")
        named = bool(LABEL_HEADING.fullmatch(corner))
        if years and len(top) > 1 and {*np.abs(steps)} <= {1, 2, 5, 10}:
            return row
        if not corner and has_labels and all(cell(r, self.corner) for r in below):
            return row
        if named and (years or in_order and whole or self.corner in self.measured):
            return row
        unlike = whole and len(top) > 1 and (under % 1 > 0).any(axis=0).all()
        even = whole and len(top) > 2 and len({*steps}) == 1 and (np.diff(under) != steps).any()
        counts = len(top) > 1 and (top == np.arange(len(top))).all() and under.max() > 1
        lone = corner.islower() and not any(cell(r, self.corner).islower() for r in below)
        looks_headed = self._words(row) or whole and (named or lone)
        if any([looks_headed, years, rises, unlike, even, counts]):
            raise _header_or_data(row)
        return None


def _header_or_data(row: Row) -> ValueError:
    return ValueError(
        f"{_quoted(row)} could be a header or a row of data. Say header=True or header=False."
    )
