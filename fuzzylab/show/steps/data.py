"""Worked steps for a scaling, one entry of a similarity and one F value."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ...data import scaling
from ...data.similarity import as_formula, as_measurements, raw_similarity
from ...data.similarity import similarity as make_similarity
from ...relations import choice
from ...relations.arguments import as_level
from ...relations.display import SHOWN, braces, numeral
from ...relations.hierarchy import Hierarchy, as_tree
from ...relations.inputs import as_table
from ...relations.rounding import printed
from ...relations.types import Labels, Matrix, Pair
from ..working import Grid, Step, Working


def _grid(headings: Labels, lines: Mapping[str, Matrix]) -> Grid:
    """Named rows of numbers, cut short if there are many."""
    rows = [["", *headings[:SHOWN]]]
    for name, line in list(lines.items())[:SHOWN]:
        rows.append([name, *map(numeral, line[:SHOWN])])
    if len(lines) > SHOWN:
        rows.append(["…"] * len(rows[0]))
    if len(headings) > SHOWN:
        rows = [[*row, "…"] for row in rows]
    return Grid(rows)


def standardize(X: ArrayLike, method: str = "range") -> Working:
    """What a scaling subtracts from each column and divides it by, and the table it gives.

    Parameters
    ----------
    X, method
        As for `fl.standardize`.

    Returns
    -------
    Working
        Its `result` is the scaled table.

    Examples
    --------
    >>> standardize([10, 20, 50]).parts[1]
    'For example, f1 of x1 becomes (10 - 10) / 40 = 0.'
    """
    result = scaling.standardize(X, method)
    scaled = result.to_numpy()
    table = as_table(X)
    rule = scaling.SCALINGS[method]
    _, shift, divisor = rule.function(table)

    example = "Every column is constant, and becomes zeros."
    if divisor.any():
        j = int(np.flatnonzero(divisor)[0])
        filled = f"({numeral(table.values[0, j])} - {numeral(shift[j])}) / {numeral(divisor[j])}"
        entry = f"{table.columns[j]} of {table.rows[0]}"
        example = f"For example, {entry} becomes {filled} = {numeral(scaled[0, j])}."
    constants = {f"subtract {rule.subtracts}": shift, f"divide by {rule.divides_by}": divisor}
    rows = dict(zip(map(str, table.rows), scaled, strict=True))
    parts: list[str | Step] = [
        Step("For each column", _grid(table.columns, constants)),
        example,
        Step("The scaled table", _grid(table.columns, rows)),
    ]
    return Working(parts, result)


def similarity(
    X: ArrayLike, formula: str, pair: Pair, c: float | None = None, negatives: str = "shift"
) -> Working:
    """One entry of `fl.similarity`, feature by feature.

    Parameters
    ----------
    X, formula, c, negatives
        As for `fl.similarity`.
    pair : (label, label)
        The two rows to compare.

    Returns
    -------
    Working
        Its `result` is that entry.

    Examples
    --------
    >>> similarity([[5, 5], [2, 3]], "hamming", ("x1", "x2"), c=0.1).parts[-1]
    'So r = 1 - 0.1 × 5 = 0.5.'
    """
    R = make_similarity(X, formula, c, negatives)
    i, j = R.position(pair)
    table = as_measurements(X)
    chosen, constants = as_formula(formula, c)
    raw = raw_similarity(table, chosen, constants)
    a, b = table.values[i], table.values[j]
    if (a == b).all() and raw[i, j] == 1:
        return Working(["The two rows are the same, so r = 1."], R[pair])

    terms, filled, remark = chosen.step(table, a, b, **constants)
    lines = {f"row {pair[0]}": a, f"row {pair[1]}": b, **terms}
    parts: list[str | Step] = [
        Step(f"{formula}, for {pair[0]} and {pair[1]}", _grid(table.columns, lines)),
        f"{remark} So r = {filled} = {numeral(raw[i, j])}.".strip(),
    ]
    if raw.min() < 0:
        least = numeral(-raw.min())
        move = "(r + 1) / 2" if negatives == "shift" else f"(r + {least}) / (1 + {least})"
        parts.append(f"Some entries are negative, so each becomes {move}: {numeral(R[pair])}.")
    return Working(parts, R[pair])


def f_statistic(tree: Hierarchy | ArrayLike, X: ArrayLike, level: float) -> Working:
    """The F value of one cut: each class's mean and spread, and the two sums of squares.

    Parameters
    ----------
    tree : Hierarchy or Relation
        The tree, or the similarity to make it from.
    X : DataFrame or matrix
        The measurements.
    level : float
        λ, from 0 to 1.

    Returns
    -------
    Working
        Its `result` is F.

    Examples
    --------
    >>> import fuzzylab as fl
    >>> X = [0, 2, 10, 12]
    >>> f_statistic(fl.hierarchy(fl.similarity(X)), X, 0.5).parts[1]
    'With n = 4 objects in r = 2 classes, F = (100 / 1) / (4 / 2) = 50.'
    """
    tree = as_tree(tree)
    level = as_level(level)
    x = tree._measurements(X)
    classes = tree.classes(level)
    numbers = tree.assignments(level)
    n, r = len(x), len(classes)
    (B,), (W,) = choice.spreads(x, tree.linkage, np.array([r]))
    F = tree._cuts(X).loc[r, "F"]
    (critical,) = choice.critical_values(n, np.array([r]))

    rows = [["class", "size", "mean", "between", "within"]]
    for number, members in enumerate(classes[:SHOWN]):
        inside = numbers == number
        between, within = choice.class_spreads(x, inside)
        size = str(len(members))
        mean = _point(x[inside].mean(axis=0))
        rows.append([braces([members], 8), size, mean, numeral(between), numeral(within)])
    if r > SHOWN:
        rows.append(["…"] * 5)
    rows.append(["sum", str(n), "", numeral(B), numeral(W)])

    parts: list[str | Step] = [Step(f"The classes at λ = {printed(level)}", Grid(rows))]
    sizes = f"With n = {n} objects in r = {r} classes, F"
    if np.isnan(F):
        parts.append(f"{sizes} is undefined: it would be 0 / 0.")
    else:
        filled = f"({numeral(B)} / {r - 1}) / ({numeral(W)} / {n - r})"
        parts.append(f"{sizes} = {filled} = {numeral(F)}.")
        parts.append(f"The critical value F₀.₀₅({r - 1}, {n - r}) is {numeral(critical)}.")
    return Working(parts, float(F))


def _point(coordinates: Matrix, most: int = 8) -> str:
    shown = [numeral(value) for value in coordinates[:most]]
    if len(coordinates) > most:
        shown.append("…")
    return f"({', '.join(shown)})"
