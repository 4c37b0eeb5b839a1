"""What goes into a report, whatever its format."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...relations import choice
from ...relations.display import SHOWN
from ...studies import evidence, profiles
from ...studies.choices import Choices
from ..plot.style import LABELLED, png
from . import figures
from .findings import DESCRIBED, METHODS, Findings
from .parts import Code, Part, Picture, Rows, rows_of

LOWEST_CUTS = 12


@dataclass
class Report:
    """Sections under their headings, and the table of objects for a format that has room."""

    title: str
    sections: dict[str, list[Part]]
    objects: Rows


def report(found: Findings, title: str | None, pictures: bool = True, opening: str = "X") -> Report:
    """`opening` is the Python that gives the table, if that is known."""
    fit = found.fit
    file = fit.raw.attrs.get("file")

    def picture(draw: Callable[[Findings, Axes], None], height: float, text: str) -> list[Part]:
        if not pictures:
            return []
        figure = Figure(figsize=(8, height), layout="constrained")
        draw(found, figure.subplots())
        return [Picture(png(figure, dpi=130), text)]

    sections: dict[str, list[Part]] = {
        "Findings": [found.headline(), *found.descriptions(), *found.verdicts()],
        "Choices": _choices(found, opening),
        "Left out": [*found.left_out()] or ["Nothing."],
        "Profiles": _profiles(found),
    }
    if fit.features:
        caption = (
            "The scaled table, seen along the two directions that show most of its spread. "
            "Classes that overlap here may be apart in another direction."
        )
        sections["Profiles"] += picture(figures.flat_map, 4.8, caption)
    if fit.tree:
        n = len(fit.labels)
        height = 5 if n > LABELLED else 1.5 + min(0.4 * n, 1.5 + 0.17 * n)
        caption = f"The tree, cut at λ = {found.printed_level}. Each class has its colour."
        sections["Tree"] = picture(figures.tree, height, caption)
    sections["Cuts"] = _cuts(found)
    if fit.features:
        caption = "F for each number of classes. The dotted line marks the one reported here."
        sections["Cuts"] += picture(figures.f_values, 3.8, caption)
    sections["Classes"] = _members(found)
    sections = {heading: parts for heading, parts in sections.items() if parts}
    objects = rows_of(found.objects().rename_axis(found.table.index.name or "object"))
    return Report(title or f"Classes in {file or 'a table'}", sections, objects)


def _choices(found: Findings, opening: str) -> list[Part]:
    choices, features = found.choices, found.fit.features
    is_tree = found.fit.tree is not None
    made: dict[str, object] = {}
    if features:
        weights = ", ".join(f"{name}: {weight:g}" for name, weight in choices.weights.items())
        made = {
            "numbers": ", ".join(map(str, features.numeric)),
            "categories": ", ".join(map(str, features.kinds)),
            "weights": f"{weights}; any other 1" if weights else "all 1",
            "smaller is better": ", ".join(map(str, choices.smaller)),
            "gaps": choices.gaps,
            "scaling": choices.scaling or "none",
            "formula": _measure(choices),
        }
    made["method"] = METHODS[choices.method] + ("" if is_tree else f", with m = {choices.m:g}")
    made["noise distance"] = choices.noise and f"{choices.noise:g}, in scaled units"
    cut = f"λ = {found.printed_level}" if is_tree else f"{found.cut.clusters} clusters"
    made["cut"] = f"{cut}: {found.cut.reason}"
    rows: list[list[object]] = [
        ["choice", "made"],
        *([name, text] for name, text in made.items() if text),
    ]
    again = "To repeat this with fuzzylab, on the same table:"
    return [Rows(rows), again, Code(f"S = fl.study({opening}, {found.recipe()})")]


def _measure(choices: Choices) -> str:
    if choices.uses_formula:
        return choices.formula
    if choices.method == "gustafson_kessel":
        return "a distance fitted to the shape of each cluster"
    return "straight-line distance"


def _profiles(found: Findings) -> list[Part]:
    profile = found.profile().loc[found.largest]
    if 1 < len(found.sizes) < len(found.table):
        stability = np.where(found.sizes > 1, found.stability, np.nan)[found.largest]
        profile.insert(1, profiles.unused("stability", profile), stability.round(2))
    profile.index = pd.Index([f"class {k}" for k in found.largest])
    everything = np.zeros(len(found.table), dtype=int)
    whole = profiles.profile(found.table, everything, found.choices.categories)
    table = pd.concat([profile, whole.set_axis(["all"])]).astype(object)
    text = (
        "Means in the original units, over the values that were measured, and the commonest "
        f"words. Stability is a class's mean overlap with its closest match in {evidence.ROUNDS} "
        "resamplings, each of two thirds of the objects"
        + (f", or {evidence.MOST_ROWS:,}." if len(found.table) > evidence.MOST_ROWS else ".")
    )
    if len(found.sizes) > DESCRIBED:
        text += f" These are the {DESCRIBED} largest classes."
    words = [name for name in whole if whole[name].dtype.kind not in "if"]
    numbers = rows_of(table.drop(columns=words).T)
    return [text, numbers, rows_of(table[words].T)] if words else [text, numbers]


def _cuts(found: Findings) -> list[Part]:
    """The cuts with the fewest classes, and the one that was taken."""
    cuts, tree = found.fit.cuts, found.fit.tree
    table = cuts.drop(columns=["score", "level"], errors="ignore")
    if tree:
        table.insert(0, "λ", tree.printed_levels)
    is_taken = table.index == found.cut.clusters
    table["taken"] = np.where(is_taken, "yes", "")
    table = table[is_taken | (table.index.to_series().rank() <= LOWEST_CUTS)]
    text = "The cuts with the fewest classes."
    if found.fit.features:
        text += (
            " F is the spread between classes over the spread within them, each divided by its "
            "degrees of freedom. It ranks cuts, and is no test of significance."
        )
        if found.choices.noise is not None:
            text += " It leaves out the objects that are noise."
        if table["F"].isna().all():
            text = choice.NO_F
    if found.fit.index and len(table):
        text += f" {found.fit.index.meaning}"
    return [text, rows_of(table.sort_index().rename_axis("classes"))]


def _members(found: Findings) -> list[Part]:
    labels = pd.Series([str(label) for label in found.fit.labels])
    groups = labels.groupby(found.cut.numbers).agg(", ".join)
    parts: list[Part] = [f"Class {k}: {members}." for k, members in groups.items()]
    if found.fit.features and found.fit.raw.index[0] == "x1":
        parts.insert(0, "The objects are named by their place in the table: x1 is its first row.")
    if found.cut.partition:
        u = pd.Series(found.cut.partition.to_frame().to_numpy().max(axis=1), labels)
        torn = u[u <= 0.5].sort_values()
        if len(torn) and found.choices.method == "possibilistic":
            parts.append(
                f"No class has a membership above a half for {len(torn):,} of the objects. "
                f"The least typical: {', '.join(torn.index[:SHOWN])}."
            )
        elif len(torn):
            parts.append(
                f"No class has more than half the membership of {len(torn):,} of the objects. "
                f"The most divided: {', '.join(torn.index[:SHOWN])}."
            )
    return parts
