"""Rows and columns that look like data and are not: labels, serial numbers and totals."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from .headers import LABEL_HEADING
from .numerals import is_number, is_text

_TOTAL = (
    r"(?:grand |sub-?)?totale?s?|sum|summe|(?:ins)?gesamt|somme|suma|mean|average|avg|mittelwert"
    r"|durchschnitt|moyenne|promedio|[合总總小共] *[计計]|平均[值分]?|均值|总[和分]"
)
_TOTAL_COLUMN = re.compile(f"{_TOTAL}|rank|排名", re.I)  # But "Total nitrogen" is a feature.
_SUMMARY = re.compile(
    rf"(?:.* |[^a-z]*)(?:{_TOTAL})\b.*|all|overall|median|min(?:imum)?|max(?:imum)?|variance|cv"
    r"|s\.?d\.?|std|st(?:d|andard)?[. ]*(?:dev(?:iation)?|error)\.?"
    r"|最[大小]值|标准差|变异系数|中位数|全[国省市]",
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
    """Different whole numbers that are in order, nearly consecutive, or shaped like codes."""
    if len(cells) < 2 or len(set(cells)) < len(cells) or not all(map(str.isdecimal, cells)):
        return False
    numbers = [int(cell) for cell in cells]
    return (
        sorted(numbers) in (numbers, numbers[::-1])
        or max(numbers) - min(numbers) < 1.5 * len(numbers)
        or all(len(cell) == len(cells[0]) > 2 for cell in cells)
        or any(len(cell) > 1 and cell.startswith("0") for cell in cells)
    )


def check_features(
    table: pd.DataFrame, columns: Sequence[Sequence[str]], before_labels: int, keep: Collection[str]
) -> None:
    """Refuse a column of serial numbers or of row totals, unless it is to be kept."""
    x = table.to_numpy()
    for j, (name, cells) in enumerate(zip(table.columns, columns, strict=True)):
        if 0 < "".join(cells).count("%") < len(cells) - np.count_nonzero(x[:, j] == 0):
            raise ValueError(
                f"Column {name!r} has a % sign in some cells only. Use it in all or none."
            )
        counting = len(x) > 4 and (np.diff(x[:, j]) == 1).all()
        is_last = j == x.shape[1] - 1 > 1 and len(x) > 2
        if (
            LABEL_HEADING.fullmatch(name)
            or counting
            or j < before_labels
            and _could_be_serial(cells)
        ):
            kind = "labels"
        elif (
            _TOTAL_COLUMN.fullmatch(name)
            or is_last
            and np.allclose(x[:, j], x[:, :j].sum(1), 1e-9, 0)
        ):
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
    for i in {0, *range(max(len(x) - 3, 0), len(x))} if not called.any() else ():
        others = x[:i] if i else x[1:]
        enough = others.size >= 6 and len(others) > 2 or not labels[i]  # Else it may be chance.
        if enough and labels[i] not in keep and _sums_up(x[i], others):
            raise ValueError(_ask(labels[i], lines[i], "is the sum or the mean of the other rows"))
    return table[~called]


def _ask(label: str, line: int, what: str) -> str:
    return (
        f"Row {label!r} on line {line} {what}. "
        f"Say skip=[{line}] to leave it out, or keep=[{label!r}] if it is an object."
    )


def _sums_up(row: np.ndarray, others: np.ndarray) -> bool:
    """Is `row` the sum or the mean of the others in every column, give or take some rounding?"""
    spread = others.std(axis=0) if len(others) > 1 else np.zeros(1)
    if not spread.any():
        return False
    total = np.abs(row - others.sum(axis=0)) <= 0.01 * np.abs(row)
    mean = np.abs(row - others.mean(axis=0)) <= 0.02 * spread + 1e-9 * np.abs(row)
    return bool((total | mean).all())
