"""Worked steps for a scaling, one entry of a similarity and one F value."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ...data import scaling
from ...data.formulas import METRICS, OVERLAPS, distances, distances_apart
from ...data.similarity import as_measurements, raw_similarity
from ...data.similarity import similarity as make_similarity
from ...relations import choice
from ...relations.display import SHOWN, braces
from ...relations.hierarchy import Hierarchy, as_tree
from ...relations.inputs import Matrix, Table, as_table
from ...relations.rounding import printed
from ..working import Grid, Step, Working


def _n(value: Any) -> str:
    return f"{value + 0.0:.5g}"


def _grid(corner: str, headings: Any, lines: dict[Any, Any]) -> Grid:
    """Named rows of numbers, cut short if there are many."""
    rows = [[name, *map(_n, line[:SHOWN])] for name, line in list(lines.items())[:SHOWN]]
    rows = [[corner, *headings[:SHOWN]], *rows]
    if len(lines) > SHOWN:
        rows.append(["…"] * len(rows[0]))
    return Grid([[*row, "…"] for row in rows] if len(headings) > SHOWN else rows)


def standardize(X: Any, method: str = "range") -> Working:
    """What a scaling subtracts from each column and divides it by, and the table it gives.

    >>> standardize([10, 20, 50]).parts[1]
    'For example, f1 of x1 becomes (10 - 10) / 40 = 0.'
    """
    table, result = as_table(X), scaling.standardize(X, method)
    shift, divisor = scaling.shift_and_divisor(table, method)
    names = {
        "range": ("subtract the minimum", "divide by the range"),
        "zscore": ("subtract the mean", "divide by the deviation s"),
        "max": ("subtract nothing", "divide by the maximum"),
    }[method]
    j, scaled = int((divisor > 0).argmax()), result.to_numpy()
    example = (
        f"For example, {table.columns[j]} of {table.rows[0]} becomes "
        f"({_n(table.values[0, j])} - {_n(shift[j])}) / {_n(divisor[j])} = {_n(scaled[0, j])}."
    )
    return Working(
        [
            Step(
                "For each column",
                _grid("", table.columns, dict(zip(names, (shift, divisor), strict=True))),
            ),
            example if divisor[j] else "Every column is constant, and becomes zeros.",
            Step(
                "The scaled table",
                _grid("", table.columns, dict(zip(table.rows, scaled, strict=True))),
            ),
        ],
        result,
    )


def _terms(
    table: Table, formula: str, a: Matrix, b: Matrix, c: float | None
) -> tuple[dict[str, Any], str, str]:
    """For rows a and b: the terms feature by feature, a remark, and the formula filled in."""
    x, gap, low = table.values, np.abs(a - b), np.minimum(a, b)
    if formula == "dot":
        products = np.abs(x @ x.T)
        np.fill_diagonal(products, 0)
        M = _n(products.max())
        return (
            {"product": a * b},
            f"The largest product of two rows is M = {M}. ",
            f"{_n(a @ b)} / {M}",
        )
    if formula in ("cosine", "correlation"):
        terms = {}
        if formula == "correlation":
            a, b = a - a.mean(), b - b.mean()
            terms = {"first, centred": a, "second, centred": b}
        terms |= {"product": a * b, "first, squared": a * a, "second, squared": b * b}
        return terms, "", f"{_n(a @ b)} / √({_n(a @ a)} × {_n(b @ b)})"
    if formula == "exponential":
        s = scaling.deviations(x)
        near = np.exp(-0.75 * (gap / s) ** 2)
        return {"gap": gap, "s": s, "exp(-¾ gap² / s²)": near}, "", f"{_n(near.sum())} / {len(a)}"
    if formula in OVERLAPS:
        name, whole = {
            "max_min": ("max", np.maximum(a, b)),
            "arithmetic_min": ("arithmetic mean", (a + b) / 2),
            "geometric_min": ("geometric mean", np.sqrt(a * b)),
        }[formula]
        return {"min": low, name: whole}, "", f"{_n(low.sum())} / {_n(whole.sum())}"
    if formula == "exp_distance":
        return {"gap": gap}, "", f"exp(-{_n(c or 1)} × {_n(gap.sum())})"
    if formula == "reciprocal":
        d = distances_apart(table)
        remark = "" if c else "c is the least positive distance between rows. "
        return {"gap": gap}, remark, f"{_n(c or d[d > 0].min())} / {_n(gap.sum())}"
    remark = "" if c else "c is 1 over the largest distance between rows. "
    d_text = {
        "hamming": _n(gap.sum()),
        "euclidean": f"√({_n(gap @ gap)})",
        "chebyshev": _n(gap.max()),
    }[formula]
    c_text = _n(c) if c else f"(1 / {_n(distances(x, METRICS[formula]).max())})"
    terms = {"gap": gap} | ({"gap, squared": gap**2} if formula == "euclidean" else {})
    return terms, remark, f"1 - {c_text} × {d_text}"


def similarity(
    X: Any,
    formula: str,
    pair: tuple[Hashable, Hashable],
    c: float | None = None,
    negatives: str = "shift",
) -> Working:
    """One entry of `fl.similarity`, feature by feature.

    >>> similarity([[5, 5], [2, 3]], "hamming", ("x1", "x2"), c=0.1).parts[-1]
    'So r = 1 - 0.1 × 5 = 0.5.'
    """
    R, table = make_similarity(X, formula, c, negatives), as_measurements(X)
    (i, j), raw = R.position(pair), raw_similarity(table, formula, c)
    a, b = table.values[i], table.values[j]
    if i == j or formula != "dot" and (a == b).all():
        return Working(["The two rows are the same, so r = 1."], R[pair])
    terms, remark, filled = _terms(table, formula, a, b, c)
    lines = {f"row {pair[0]}": a, f"row {pair[1]}": b, **terms}
    parts: list[str | Step] = [
        Step(f"{formula}, for {pair[0]} and {pair[1]}", _grid("", table.columns, lines)),
        f"{remark}So r = {filled} = {_n(raw[i, j])}.",
    ]
    if raw.min() < 0:
        least = _n(-raw.min())
        move = "(r + 1) / 2" if negatives == "shift" else f"(r + {least}) / (1 + {least})"
        parts.append(f"Some entries are negative, so each becomes {move}: {_n(R[pair])}.")
    return Working(parts, R[pair])


def f_statistic(tree: Hierarchy, X: Any, level: float) -> Working:
    """The F value of one cut: each class's mean and spread, and the two sums of squares.

    >>> import fuzzylab as fl
    >>> X = [0, 2, 10, 12]
    >>> f_statistic(fl.hierarchy(fl.similarity(X)), X, 0.5).parts[1]
    'With n = 4 objects in r = 2 classes, F = (100 / 1) / (4 / 2) = 50.'
    """
    tree = as_tree(tree)
    x, classes, numbers = choice.features_of(tree, X), tree.classes(level), tree.assignments(level)
    n, r = len(x), len(classes)
    k = tree.counts.index(r)
    between, within = (total[k] for total in choice.spreads(tree, x))
    f, critical = choice.f_table(tree, X)[["F", "critical"]].to_numpy()[k]
    rows = [["class", "size", "mean", "between", "within"]]
    for number, members in enumerate(classes[:SHOWN]):
        part = x[numbers == number]
        mean = part.mean(axis=0)
        sums = len(part) * ((mean - x.mean(axis=0)) ** 2).sum(), ((part - mean) ** 2).sum()
        shown = ", ".join(map(_n, mean[:8])) + ", …" * (len(mean) > 8)
        rows.append([braces([members], 8), str(len(part)), f"({shown})", *map(_n, sums)])
    rows += [["…"] * 5] * (r > SHOWN) + [["sum", str(n), "", _n(between), _n(within)]]
    parts: list[str | Step] = [Step(f"The classes at λ = {printed(level)}", Grid(rows))]
    sizes = f"With n = {n} objects in r = {r} classes, F"
    if np.isnan(f):
        return Working([*parts, f"{sizes} is undefined: it would be 0 / 0."], float(f))
    parts.append(f"{sizes} = ({_n(between)} / {r - 1}) / ({_n(within)} / {n - r}) = {_n(f)}.")
    parts.append(f"The critical value F₀.₀₅({r - 1}, {n - r}) is {_n(critical)}.")
    return Working(parts, float(f))
