"""Rows and columns that look like data and are not: labels, serial numbers and totals."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from .headers import LABEL_HEADING
from .numerals import is_number, is_text

_SUMMARY = re.compile(
    r"(?:.* )?(?:(?:sub-?)?totale?s?|sum|summe|(?:ins)?gesamt|somme)\b.*"
    r"|(?:.* )?(?:mean|average|avg|mittelwert|moyenne)\b.*"
    r"|all|overall|median|min(?:imum)?|max(?:imum)?|sd|std(?: ?dev)?"
    r"|.*(?:[合总總小共] *[计計]|平均值?|均值|总和)[:：]?",
    re.I,
)


def find_labels(names: list[str] | None, columns: Sequence[Sequence[str]]) -> int | None:
    """The position of the column that names the objects, or None if there is none."""
    wordy = [j for j, cells in enumerate(columns) if _mostly_text(cells[:200])]
    if wordy:
        return wordy[0]
    cells = columns[0]
    if len(columns) == 1:
        return None
    if names and LABEL_HEADING.fullmatch(names[0]):
        return 0
    serial = _could_be_serial([cell for cell in cells if cell and not _SUMMARY.fullmatch(cell)])
    if serial and names and not names[0]:
        return 0
    if serial or names and not names[0]:
        heading = f" {names[0]!r}" if names and names[0] else ""
        raise ValueError(
            f"The first column{heading} ({', '.join(cells[:3])}, …) could be labels or a feature. "
            "Say labels=True or labels=False."
        )
    return None


def _mostly_text(cells: Sequence[str]) -> bool:
    return sum(map(is_text, cells)) > sum(map(is_number, cells))


def _could_be_serial(cells: Sequence[str]) -> bool:
    """Different whole numbers that are in order, nearly consecutive, years, or padded with 0."""
    if len(cells) < 2 or len(set(cells)) < len(cells) or not all(map(str.isdecimal, cells)):
        return False
    numbers = [int(cell) for cell in cells]
    return (
        sorted(numbers) in (numbers, numbers[::-1])
        or max(numbers) - min(numbers) < 1.5 * len(numbers)
        or all(1800 <= number <= 2200 for number in numbers)
        or any(len(cell) > 1 and cell.startswith("0") for cell in cells)
    )


def check_features(table: pd.DataFrame, keep: Collection[str]) -> None:
    """Refuse a column of serial numbers or of row totals, unless it is to be kept."""
    x = table.to_numpy()
    for j, name in enumerate(table.columns):
        counting = len(x) > 4 and (np.diff(x[:, j]) == 1).all()
        if LABEL_HEADING.fullmatch(name) or counting:
            kind = "labels"
        elif _SUMMARY.fullmatch(name) and _sums_up(x[:, j], np.delete(x, j, axis=1).T):
            kind = "totals"
        else:
            continue
        if name not in keep:
            raise ValueError(
                f"Column {name!r} looks like {kind}, not a feature. "
                f"Say skip=[{name!r}] to leave it out, or keep=[{name!r}] to use it."
            )


def without_totals(table: pd.DataFrame, lines: list[int], keep: Collection[str]) -> pd.DataFrame:
    """Drop rows that are called a total or a mean and are one. Ask about any that is just one."""
    x, labels = table.to_numpy(), table.index.tolist()
    called = np.array([bool(_SUMMARY.fullmatch(label)) for label in labels])
    called &= [label not in keep for label in labels]
    for i in np.flatnonzero(called).tolist():
        if not _sums_up(x[i], x[~called]):
            raise ValueError(_ask(labels[i], lines[i], "is named like a summary of other rows"))
    for i in (0, len(x) - 1):
        others = np.delete(x, i, axis=0)
        enough = others.size >= 6 and len(others) > 2 or not labels[i]  # Else it may be chance.
        if enough and not called.any() and labels[i] not in keep and _sums_up(x[i], others, 1e-9):
            raise ValueError(_ask(labels[i], lines[i], "is the sum or the mean of the other rows"))
    return table[~called]


def _ask(label: str, line: int, what: str) -> str:
    return (
        f"Row {label!r} on line {line} {what}. "
        f"Say skip=[{line}] to leave it out, or keep=[{label!r}] if it is an object."
    )


def _sums_up(row: np.ndarray, others: np.ndarray, slack: float = 0.01) -> bool:
    """Is `row` the sum or the mean of the others, which differ among themselves?"""
    if len(others) < 2 or not np.ptp(others, axis=0).any():
        return False
    return any(np.allclose(row, f(others, axis=0), rtol=slack, atol=0) for f in (np.sum, np.mean))
