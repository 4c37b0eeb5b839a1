"""Have pandas parse the body of a table, and turn its columns into numbers or words."""

import re
from contextlib import suppress
from io import BytesIO
from statistics import mode
from typing import NamedTuple

import numpy as np
import pandas as pd

from .extras import speaks_of_labels
from .grids import HEAD, Row, Source, head_of, split
from .headers import LABEL_HEADING, Layout, cell, notes_below
from .numerals import GAP, decimal_mark, is_number, is_text, value

SURE_GAPS = ["", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"]  # Even among words.
Headings = dict[int, str | None]  # For each column. None if the file has no header.


class Body(NamedTuple):
    """The cells, indexed by line. A column is text unless pandas found plain numbers in it.

    `labels` is the caller's argument, or True if the file says that its first numbers are labels.
    """

    cells: pd.DataFrame
    headings: Headings
    mark: str
    left_out: list[Row]
    labels: bool | str | None


def read_body(
    source: Source, mark: str | None, header: int | None, skip: list[int], labels: bool | str | None
) -> Body:
    """Find where the data start and end from the lines at either end, and parse what is between."""
    text, sep, _ = source
    if skip:
        text = "\n".join("" if k in skip else x for k, x in enumerate(text.split("\n"), start=1))
    text, below = _without_notes(text, sep)
    head = split(head_of(text, header or 0), sep)
    if not head or not (layout := Layout(head, header, sep == " ")).body:
        raise ValueError("The file has no rows of data.")
    above = [row for row in head if row.line < layout.body[0].line]
    headings = _headings(layout, sep, labels)
    if labels is None and len(layout.index_names) == 1 and layout.corner in layout.measured:
        labels = True

    mark = mark or decimal_mark([x for row in layout.body for x in row.cells], sep, ask=False)
    if not mark and ('"' not in text if sep == "," else "," not in text and "." not in text):
        mark = "."
    # For each column of numbers, what marks a gap. In the first, nothing may: NA is no blank row.
    gaps = SURE_GAPS[1:] if sep == " " else SURE_GAPS
    numeric = {j: gaps if j > layout.corner else [] for j in layout.measured}
    for j in layout.measured:  # Until the mark is settled, all is text. Labels come as typed.
        heading = "".join(headings[j : j + 1])
        declared = labels is True or bool(layout.header) and speaks_of_labels(heading)
        typed = [cell(row, j) for row in layout.body]
        are_plain = all(x.isdecimal() and len(x) < 16 for x in typed)
        has_codes = any(re.fullmatch(r"0\d+", x) for x in typed) or declared and not are_plain
        if not mark or heading == labels or j == layout.corner and has_codes:
            del numeric[j]
    width = max(len(headings), *(row.width for row in layout.body))
    start = above[-1].line + 1 if above else 1
    cells = _squared(_parsed(text, start, sep, width, numeric, mark or "."), headings, sep)
    mark = mark or decimal_mark(pd.unique(cells.to_numpy().ravel("F")).tolist(), sep) or "."
    named = {j: headings[j] if layout.header else None for j in cells}
    above = [row for row in above if not layout.header or row.line != layout.header.line]
    return Body(cells, named, mark, above + below, labels)


def _without_notes(text: str, sep: str) -> tuple[str, list[Row]]:
    tail = text.rsplit("\n", HEAD)[-HEAD:]
    last_line = text.count("\n") + 1
    notes = notes_below(split(tail, sep, last_line + 1 - len(tail)), sep == " ")
    return text.rsplit("\n", last_line + 1 - notes[0].line)[0] if notes else text, notes


def _headings(layout: Layout, sep: str, labels: bool | str | None) -> list[str]:
    """A heading for each cell that a row may have. Those that the file lacks are empty."""
    if not layout.header:
        return [""] * mode(row.width for row in layout.body)
    first, *rest = [" ".join(heading.split()) for heading in layout.header.cells]
    rest += [""] * (layout.header.width - 1 - len(rest))
    firsts = [row.cells[0] for row in layout.body]
    could_be_labels = sep in " \t" or all(map(is_text, firsts))
    lacks_corner = could_be_labels and len({*firsts}) == len(firsts)
    lacks_corner = lacks_corner and not LABEL_HEADING.fullmatch(first)
    if first and len(rest) == layout.width - 2 and (lacks_corner or labels is True):
        return ["", first, *rest]  # As R writes it, with nothing over the labels.
    return [first.removeprefix("# "), *rest]


def _parsed(
    text: str, start: int, sep: str, width: int, numeric: dict[int, list[str]], mark: str
) -> pd.DataFrame:
    body = text.split("\n", start - 1)[-1].encode()
    try:
        cells = pd.read_csv(
            BytesIO(body),
            sep=r"\s+" if sep == " " else sep,
            names=range(width),
            dtype={j: object for j in range(width) if j not in numeric},
            decimal=mark,
            na_values=numeric,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=b'"' in body,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        problem = str(error).split("error: ")[-1].strip()
        problem = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + start - 1), problem)
        raise ValueError(
            f"The file cannot be split into cells ({problem}). "
            "Close every quote, and put in quotes any cell that has the separator in it."
        ) from None
    cells.index += start
    words = [j for j in cells if cells[j].dtype.kind not in "iuf"]
    if b'"' in body and body.count(b"\n") > len(cells):  # Some cells run over several lines.
        breaks = cells[words].map(lambda text: str(text).count("\n")).sum(axis=1)
        cells.index += breaks.cumsum().to_numpy(int)
    for j in words:
        texts = cells[j].astype(object).fillna("NA").map(str) if j in numeric else cells[j]
        cells[j] = pd.Series([*map(str.strip, texts.tolist())], cells.index, object)
    return cells


def _squared(cells: pd.DataFrame, headings: list[str], sep: str) -> pd.DataFrame:
    """Without blank rows, blank columns or the header again. A row that does not fit is refused."""
    columns = [column.to_numpy() for _, column in cells.items()]
    filled = np.array([x != "" if x.dtype == object else x == x for x in columns])
    is_used = filled.any(axis=0)
    misfits = filled[len(headings) :].any(axis=0)
    if sep == " " and (last := columns[len(headings) - 1]).dtype == object:
        misfits |= is_used & (last == "")  # Nothing shows which of its cells is missing.
    if misfits.any():
        i = misfits.argmax()
        count = np.flatnonzero(filled[:, i])[-1] + 1
        raise ValueError(
            f"Line {cells.index[i]} has {count} cells, but the table "
            f"has {len(headings)} columns. Mark each gap, and put in quotes any cell that has the "
            "separator in it. If it is the labels that have no heading, say labels=True."
        )
    if all(x.dtype == object for x in columns[: len(headings)]):
        is_used &= np.any([x != heading for x, heading in zip(columns, headings, strict=False)], 0)
    cells = cells[[j for j, name in enumerate(headings) if name or filled[j].any()]]
    return cells if is_used.all() else cells[is_used]


def converted(cells: pd.Series, mark: str, name: object) -> pd.Series:
    """Floats with NaN for the gaps, or else words. Among numbers, a few words stay as they are."""
    if cells.dtype != object:
        return cells.astype(float)
    sample = cells.iloc[:: len(cells) // 200 + 1].unique()
    if not any(map(is_number, sample)) and not all(map(GAP.fullmatch, sample)):
        return _words(cells)
    with suppress(ValueError):
        if re.fullmatch(rf"[-+\de{mark}]*", "".join(cells.tolist())):
            return (cells if mark == "." else cells.str.replace(",", ".")).astype(float)
    values = {cell: value(cell, mark) for cell in cells.unique()}
    numbers = cells.map(values).astype(float)
    is_word = cells.isin([x for x in values if np.isnan(values[x]) and not GAP.fullmatch(x)])
    if is_word.sum() > numbers.count():
        return _words(cells)
    percents = cells[numbers.notna() & (numbers != 0)].str.endswith(("%", "％"))
    if percents.any() and not percents.all():
        raise ValueError(f"Column {name!r} has a % sign in some cells only. Use it in all.")
    return numbers.astype(object).mask(is_word, cells) if is_word.any() else numbers


def _words(cells: pd.Series) -> pd.Series:
    gaps = {*SURE_GAPS}.intersection(cells.tolist())
    if gaps and all(re.fullmatch("[A-Z]{2}", word) for word in {*cells} - gaps):
        gaps -= {"NA"}  # Among codes like it, it is Namibia or North America.
    return (cells.mask(cells.isin(gaps)) if gaps else cells).infer_objects()
