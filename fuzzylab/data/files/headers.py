"""Tell a table's header from the titles above it, the units under it and the notes below."""

import re
from itertools import pairwise, takewhile
from statistics import mode

from .grids import Row
from .numerals import MISSING, is_number, is_text, value

# Headings of columns that name the objects, even if they hold numbers.
LABEL_HEADING = re.compile(
    r"(?:sample|site|station|plot|region|unit|subject|patient|object|item|case|row|obs|team|well)s?"
    r"(?:[ _.-]?(?:id|no|nr|num|number|code|name))?\.?|.*[ _.-](?:id|no|code)\.?|(?-i:.*[a-z]I[Dd])"
    r"|id|(?-i:[Nn]o)\.?|nr\.?|n°|№|#|index|code|name|label|year|date|unnamed: 0|jahr"
    r"|month|s/n|样点|点位|站点|probe|année|año|échantillon|muestra"
    r"|.*(?:编号|序号|编码|代码|学号|編號|序號)|年份?|年度|样[本品]号?|地区|名称",
    re.I,
)
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|.*[/%‰°℃²³µμ].*|[kcmn]?[mgls]|pp[mb]|k?pa|h|ha|t|[万亿]?[元人吨米]|[毫厘千]?[米克]",
    re.I,
)
_UNITS_LABEL = re.compile(r"[(\[]?(?:units?|einheit|unité|单位|單位)[)\]:]?", re.I)
_READING = re.compile(r"[<>≤≥]\s*\d|[-+]?(?!1/|10[\^⁰-⁹²³])\d")  # <0.1 or 21°C, but not 1/s.
_NOTE = re.compile(r"[#*]|(?:sources?|notes?|quelle)\b|注|备注|(?:数据|资料)?来源|.*[:：]", re.I)


def split_rows(
    rows: list[Row], header: bool | int | None, spaced: bool
) -> tuple[list[str] | None, list[Row]]:
    """The header, if there is one, and the rows of data. A header may lack its first cell."""
    if spaced:
        rows = [with_one_label(row) for row in rows]
    rows = without_notes(rows, spaced)
    if isinstance(header, bool) or header is None:
        at = _find_header(rows, header, spaced)
    else:
        at = next((k for k, row in enumerate(rows) if row.line == header), None)
        if at is None:
            raise ValueError(f"header={header!r}, but there is nothing on a line of that number.")
    if at is None:
        return None, rows[len(list(takewhile(lambda row: _is_title(row, spaced), rows))) :]
    names = rows[at].cells
    body = [row for row in rows[at + 1 :] if row.cells != names or not _is_wordy(row)]
    return names, body[1:] if body and _is_units(body[0]) else body


def _is_wordy(row: Row) -> bool:
    return not any(map(is_number, row.cells))


def _is_title(row: Row, spaced: bool) -> bool:
    """Could this line stand above a table that has no header?"""
    return _is_wordy(row) and (spaced or sum(map(bool, row.cells)) == 1)


def _is_units(row: Row) -> bool:
    units = [cell for cell in row.cells[1:] or row.cells if not MISSING.fullmatch(cell)]
    if not row.cells[0] and not units:  # A dash under each heading.
        return True
    if any(_READING.match(cell) for cell in units) and not _UNITS_LABEL.fullmatch(row.cells[0]):
        return False
    plain = _is_wordy(row) and 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in units) > len(units)
    return plain or bool(_UNITS_LABEL.fullmatch(row.cells[0]))


def with_one_label(row: Row) -> Row:
    """Between spaces, the words before a row's numbers are one label: South Korea 61 19."""
    words = list(takewhile(is_text, row.cells))
    if 1 < len(words) < len(row.cells) and not any(map(is_text, row.cells[len(words) :])):
        return Row(row.line, [" ".join(words), *row.cells[len(words) :]])
    return row


def without_notes(rows: list[Row], spaced: bool) -> list[Row]:
    """Drop lines of text at the end that stand apart or announce themselves, as "Source:" does."""
    end = len(rows)
    for k in range(len(rows) - 1, 0, -1):
        cells = rows[k].cells
        announced = bool(_NOTE.match(cells[0]))
        if not (_is_title(rows[k], spaced) or spaced and announced and is_text(cells[0][1:])):
            break
        if announced or rows[k].line > rows[k - 1].line + 1:
            end = k
    return rows[:end]


def _could_name_columns(row: Row) -> bool:
    names = [cell for cell in row.cells[1:] or row.cells if is_text(cell)]
    return _is_wordy(row) and any(not cell.startswith(tuple("<≤")) for cell in names)


def _find_header(rows: list[Row], said: bool | None, spaced: bool) -> int | None:
    """The position of the header among the rows, or None."""
    if said is False:
        return None
    sample = [row for row in rows[:200] if not _is_wordy(row)] or rows
    width = mode(len(row.cells) for row in reversed(sample))
    full = (
        k
        for k, row in enumerate(rows)
        if not _is_wordy(row) and (len(row.cells) == width or len(row.cells) > width and not spaced)
    )
    first = next(full, 0)  # The first row with numbers that is as wide as the table.

    sizes = {
        k: len(row.cells)
        for k, row in enumerate(rows[:first])
        if _could_name_columns(row) and not (k and _is_units(row) and len(rows[k - 1].cells) > 1)
    }
    wide = [k for k, size in sizes.items() if size == width or size > width and not spaced]
    if len(wide) > 1 and width > 1:
        one, other = rows[wide[0]].line, rows[wide[1]].line
        raise ValueError(
            f"Lines {one} and {other} could each be the header. Leave out the one that is not, "
            f"as in skip=[{other}]."
        )
    if found := wide or [k for k, size in sizes.items() if size == width - 1 > 1]:
        return found[-1]
    if said or _is_header_of_numbers(rows[first], rows[first + 1 : first + 20]):
        return first
    return None


def _is_header_of_numbers(row: Row, below: list[Row]) -> bool:
    """Is a first row with numbers in it a header, such as: region, 2019, 2020?"""
    corner, *rest = row.cells
    if not below:
        return False
    labelled = all(is_text(other.cells[0]) for other in below)
    if LABEL_HEADING.fullmatch(corner) or labelled and not corner:
        return True
    words_over_numbers = sum(
        is_text(cell) and all(is_number("".join(other.cells[j : j + 1])) for other in below)
        for j, cell in enumerate(row.cells)
    )
    if 2 * words_over_numbers >= max(len(row.cells), 3):
        return True
    ordered = _rises(rest) and not all(_rises(other.cells[1:]) for other in below)
    if (
        words_over_numbers
        or ordered
        or not corner
        or _count_off(row.cells if is_number(corner) else rest)
    ):
        raise ValueError(
            f"Line {row.line} ({', '.join(row.cells[:5])}) could be a header or a row of data. "
            "Say header=True or header=False."
        )
    return False


def _rises(cells: list[str]) -> bool:
    """Are these three or more numbers in rising order, as doses or depths in a header would be?"""
    numbers = [value(cell.replace(",", "."), ".") for cell in cells]
    return len(numbers) > 2 and all(a < b for a, b in pairwise(numbers))


def _count_off(cells: list[str]) -> bool:
    """Are these different years, or whole numbers in even steps?"""
    if not cells or not all(map(str.isdecimal, cells)) or len(set(cells)) < len(cells):
        return False
    numbers = [int(cell) for cell in cells]
    even = len(numbers) > 2 and len({b - a for a, b in pairwise(numbers)}) == 1
    return even or all(1800 <= number <= 2200 for number in numbers)
