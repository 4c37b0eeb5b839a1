"""Tables and classes as plain text and as HTML. Labels are always treated as text."""

from collections.abc import Hashable, Sequence
from html import escape
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import NDArray

from .inputs import Matrix
from .rounding import printed

SHOWN = 30  # With more rows or columns than this, only a corner of a table is shown.
CORNER = 8
BLUE = (86, 180, 233)  # The shade of full membership: light enough for black digits.
MARKED = "font-weight:bold;border:2px solid #d55e00;padding:1px 3px"


def safe(text: object) -> str:
    """Text for HTML, in which neither tags nor $…$ have any effect."""
    return escape(str(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def superscript(number: int) -> str:
    """An exponent in raised digits."""
    return str(number).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def subscript(number: int) -> str:
    """An index in lowered digits."""
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def braces(classes: Sequence[Sequence[Hashable]], most: int = SHOWN) -> str:
    """Classes as on a blackboard. Long lists are cut short.

    >>> braces([["I", "III"], ["II"]])
    '{I, III} {II}'
    """

    def listed(items: Sequence[Any], between: str) -> str:
        rest = [f"… {len(items) - most:,} more"] if len(items) > most else []
        return between.join([*map(str, items[:most]), *rest])

    return listed(["{" + listed(members, ", ") + "}" for members in classes], " ")


def text_grid(rows: Sequence[Sequence[Any]], left: int = 0) -> str:
    """Rows of cells in columns, all aligned right but column `left`."""

    def width(cell: str) -> int:
        return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in cell)

    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        for j, cell in enumerate(row):
            padding = " " * (widths[j] - width(cell))
            row[j] = cell + padding if j == left else padding + cell
    return "\n".join("  ".join(row).rstrip() for row in cells)


def html_grid(rows: Sequence[Sequence[Any]], left: int = 0) -> str:
    """The same as `text_grid`, in HTML. The first row is the heading."""

    def line(row: Sequence[Any], tag: str) -> str:
        return "".join(
            f'<{tag} style="text-align:{"left" if j == left else "right"}">{safe(cell)}</{tag}>'
            for j, cell in enumerate(row)
        )

    return _table([line(rows[0], "th"), *(line(row, "td") for row in rows[1:])])


def _table(lines: list[str]) -> str:
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    return f'<table style="font-size:1em;margin-left:0;border-collapse:collapse">\n{body}</table>'


class Shaded:
    """A labelled matrix of memberships on display, perhaps with some entries marked."""

    def __init__(
        self,
        values: Matrix,
        rows: Sequence[Hashable],
        columns: Sequence[Hashable],
        marked: NDArray[np.bool_] | None = None,
    ) -> None:
        n, m = values.shape
        self.note = ""
        if max(n, m) > SHOWN:
            self.note = (
                f"The corner of a {n:,} × {m:,} relation, with entries "
                f"from {printed(values.min())} to {printed(values.max())}."
            )
            n = m = CORNER
        self.values, self.rows, self.columns = values[:n, :m], rows[:n], columns[:m]
        self.marked = np.zeros(self.values.shape, dtype=bool) if marked is None else marked

    def __repr__(self) -> str:
        grid = [["", *self.columns]]
        for i, label in enumerate(self.rows):
            entries = (
                "*" * int(self.marked[i, j]) + printed(v) for j, v in enumerate(self.values[i])
            )
            grid.append([label, *entries])
        return f"{text_grid(grid)}\n{self.note}".rstrip()

    def _repr_html_(self) -> str:
        centred = '<th style="text-align:center">'
        lines = ["<th></th>" + "".join(f"{centred}{safe(label)}</th>" for label in self.columns)]
        for i, label in enumerate(self.rows):
            entries = (self._entry(v, self.marked[i, j]) for j, v in enumerate(self.values[i]))
            lines.append(f"<th>{safe(label)}</th>" + "".join(entries))
        return _table(lines) + (f"<p>{self.note}</p>" if self.note else "")

    @staticmethod
    def _entry(value: float, marked: bool) -> str:
        text = printed(value)
        shade = "".join(f"{round(255 - float(text) * (255 - full)):02x}" for full in BLUE)
        text = f'<span style="{MARKED}">{text}</span>' if marked else text
        return f'<td style="text-align:center;color:#000;background-color:#{shade}">{text}</td>'
