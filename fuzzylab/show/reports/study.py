"""A table with every choice made about it (chapter A)."""

import sys
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path

import pandas as pd
from numpy.typing import ArrayLike

from ...relations.arguments import one_of, some
from ...relations.labels import grouped
from ...relations.relation import Relation
from ...relations.types import Classes, Positions
from ...studies import evidence, placing
from ...studies.choices import Choices
from ...studies.features import Features
from ...studies.fits import Fit
from ...studies.frames import as_frame, as_new_rows
from ..saving import save_new
from ..working import Grid, Step, Working
from .findings import Findings
from .parts import rows_of

ENDINGS = (".html", ".xlsx", ".tex")


class Study:
    """Classes, with the table and the choices that led to them. Made by `study`.

    Attributes
    ----------
    labels : list
        The objects that were clustered, in input order.
    tree : Hierarchy or None
        If the method is a linkage.
    level : float or None
        Where the tree was cut.
    partition : Partition or None
        If the method is c-means or a relative. Its centres are in scaled units.
    is_lump : bool
        Whether one class is most of the table, and the others only stragglers.

    Examples
    --------
    >>> study([0, 1, 2, 10, 11]).level
    0.90909090909091
    """

    def __init__(self, fit: Fit, choices: Choices) -> None:
        self._found = Findings(fit, choices)
        self.labels = list(fit.labels)
        self.tree = fit.tree
        self.level = self._found.cut.level
        self.partition = self._found.cut.partition
        self.is_lump = evidence.is_lump(self._found.sizes)

    def _features(self) -> Features:
        if self._found.fit.features is None:
            raise ValueError("This is a study of a relation, which has no measurements.")
        return self._found.fit.features

    @property
    def scaled(self) -> pd.DataFrame:
        """The table as it was clustered: filled, scaled and weighted."""
        return self._features().scaled.copy()

    def classes(self) -> Classes:
        """The members of each class.

        Returns
        -------
        list of lists
            The labels. Classes and their members are in input order. With a noise distance, the
            objects that are noise, if any, make the last class.

        Examples
        --------
        >>> study([0, 10, 1, 11]).classes()
        [['x1', 'x3'], ['x2', 'x4']]
        """
        return grouped(self.labels, self._found.cut.numbers, len(self._found.sizes))

    def assignments(self) -> Positions:
        """The class of each object.

        Returns
        -------
        array of int
            For each of the `labels`, the position of its class in `classes`.

        Examples
        --------
        >>> study([0, 10, 1, 11]).assignments()
        array([0, 1, 0, 1])
        """
        return self._found.cut.numbers.copy()

    def to_frame(self) -> pd.DataFrame:
        """The rows that were clustered, each with its class.

        Returns
        -------
        DataFrame
            The class, the membership in it under c-means, and then the original columns.

        Examples
        --------
        >>> study([0, 10, 1, 11]).to_frame().loc["x2"].tolist()
        [1.0, 10.0]
        """
        return self._found.objects()

    def profile(self) -> pd.DataFrame:
        """Describe each class in the original units.

        Returns
        -------
        DataFrame
            A row for each class: its number of objects, the mean of each column of numbers, and
            the commonest words of each other. Gaps that were filled in do not count.

        Examples
        --------
        >>> study([0, 10, 1, 11]).profile()
               objects    f1
        class
        0            2   0.5
        1            2  10.5
        """
        return self._found.profile()

    def noise(self) -> evidence.Noise:
        """Compare the classes with those that the same recipe finds in 40 tables of noise.

        Returns
        -------
        Noise
            The `share` of the spread that lies between the classes, the shares `of_noise`, and
            how many of those are `as_good`.

        Examples
        --------
        >>> study([0, 1, 2, 3, 50, 51, 52, 53]).noise().as_good
        0
        """
        self._features()
        return self._found.noise

    def stability(self) -> pd.Series:
        """Cluster two thirds of the objects again, twenty times, and see which classes return.

        Returns
        -------
        Series
            For each class, its mean overlap with the most similar new one, from 0 to 1.

        Examples
        --------
        >>> study([0, 1, 2, 3, 50, 51, 52, 53]).stability().tolist()
        [1.0, 1.0]
        """
        return pd.Series(self._found.stability, name="stability", copy=True).rename_axis("class")

    def vary(self, **choices: object) -> "Study":
        """Another study of the same table. This one stays as it is.

        Parameters
        ----------
        **choices
            Arguments of `study` to change. A new count replaces the level, and the reverse.

        Returns
        -------
        Study
            With every other choice as it is here.

        Examples
        --------
        >>> study([0, 1, 5, 11]).vary(method="complete", count=2).classes()
        [['x1', 'x2', 'x3'], ['x4']]
        """
        for name in choices:
            one_of(name, [field.name for field in fields(Choices)], "A choice")
        cut = {"count": None, "level": None}
        changes: dict = cut | choices if cut.keys() & choices else choices
        varied = replace(self._found.choices, **changes)
        fit = self._found.fit
        return Study(fit if choices.keys() <= cut.keys() else Fit(fit.data, varied), varied)

    def compare(self, other: "Study | Hashable") -> Working:
        """Lay these classes beside another study's, or beside a column of known kinds.

        Parameters
        ----------
        other : Study or column name
            Only the objects that both have are compared. The column may be a skipped one.

        Returns
        -------
        Working
            The number of objects in each two classes. Its `result` is the adjusted Rand index,
            which is 1 for the same classes and about 0 for unrelated ones.

        Examples
        --------
        >>> S = study([0, 1, 10, 11])
        >>> S.compare(S.vary(method="cmeans")).result
        1.0
        """
        ours = self._found.objects().iloc[:, 0].rename("class")
        raw = self._found.fit.raw
        if isinstance(other, Study):
            theirs, name = other._found.objects().iloc[:, 0], "the other study"
        elif isinstance(other, Hashable) and other in raw:
            theirs, name = raw[other].dropna(), str(other)
        else:
            raise ValueError("Compare a study with another, or with a column by its name.")
        common = ours.index.intersection(theirs.index, sort=False)
        if len(common) < 2:
            raise ValueError(f"The two have no objects in common. These are {some(self.labels)}.")
        kinds = theirs[common].map(lambda x: f"{x:g}" if isinstance(x, float) else x)
        both = pd.crosstab(ours[common].to_numpy(), kinds.to_numpy()).rename_axis("class")
        index = evidence.adjusted_rand(both.to_numpy())
        counts = Step(f"Our classes against those of {name}", Grid(rows_of(both).texts()))
        said = f"On {len(common):,} objects, the adjusted Rand index is {index:z.2f}."
        return Working([counts, f"{said} It is 1 for full agreement, and 0 for chance."], index)

    def predict(self, X: ArrayLike) -> pd.DataFrame:
        """Place new objects, with the classes as they are.

        Parameters
        ----------
        X : DataFrame, dict or matrix
            Raw rows, which are filled, scaled and weighted as the table's were. Columns are
            matched by name, and those that are no features are passed over.

        Returns
        -------
        DataFrame
            For each row, its `class` as a position in `classes`, or <NA> if none is near. A tree
            gives the class of the `nearest` object, with their `similarity`. c-means gives the
            cluster of largest `membership`.

        Examples
        --------
        >>> study([0, 1, 10, 11]).predict([10.2, 40])
            class nearest  similarity
        x1      1      x3    0.981818
        x2   <NA>      x4    0.000000
        """
        features, found = self._features(), self._found
        rows = as_new_rows(X, list(found.fit.raw.columns), features.names)
        if rows.empty:
            raise ValueError("There are no new rows to place.")
        new = features.scale(rows.reset_index(drop=True))
        if self.partition:
            placed = placing.by_membership(found.fit, self.partition, new)
        else:
            least = placing.reach(found.fit, found.cut, found.choices.level is not None)
            placed = placing.by_nearest(found.fit, found.cut, least, new)
        return placed.set_axis(rows.index)

    def save(self, file: str | PathLike[str], title: str | None = None) -> Path:
        """Write a report: findings, choices, what was left out, profiles, tree, F and classes.

        Parameters
        ----------
        file : path
            Ending in .html for one page that needs no other file, .xlsx for a workbook, or .tex
            for the text and tables. A name that is taken gets -2, -3 and so on.
        title : str, optional
            The heading of the page.

        Returns
        -------
        Path
            The file that was written.

        Examples
        --------
        >>> import tempfile
        >>> study([0, 1, 10, 11]).save(Path(tempfile.mkdtemp(), "report.tex")).name
        'report.tex'
        """
        from . import contents, formats  # They bring matplotlib and openpyxl.

        path = Path(file).expanduser()
        ending = one_of(path.suffix.lower(), ENDINGS, "The ending of the file's name")
        if not path.parent.is_dir():
            raise ValueError(f"There is no folder {str(path.parent)!r}.")
        write = {".html": formats.as_html, ".xlsx": formats.as_workbook, ".tex": formats.as_latex}
        report = contents.report(self._found, title, pictures=ending != ".tex")
        saved = save_new(path, write[ending](report))
        if saved != path:
            print(f"{path.name} is there already, so this is {saved.name}.", file=sys.stderr)
        return saved

    def _summary(self) -> Working:
        found = self._found
        left_out = " ".join(found.left_out())
        return Working([found.headline(), *found.descriptions(), *found.verdicts(), left_out], self)

    def __repr__(self) -> str:
        return "\n".join(str(part) for part in self._summary().parts if part)

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_()


def study(
    X: ArrayLike,
    skip: Iterable[Hashable] = (),
    categories: Iterable[Hashable] = (),
    weights: Mapping[Hashable, float] | None = None,
    gaps: str | None = None,
    scaling: str | None = "range",
    formula: str = "hamming",
    method: str = "closure",
    count: int | None = None,
    level: float | None = None,
    *,
    smaller: Iterable[Hashable] = (),
    seed: int = 0,
    m: float = 2,
    noise: float | None = None,
) -> Study:
    """Cluster a table as it comes, with its words and its gaps, and keep every choice.

    Parameters
    ----------
    X : DataFrame, matrix or Relation
        A row for each object. Columns of numbers are the features. Columns of words are only
        described.
    skip : list
        Columns to leave out altogether.
    categories : list
        Columns, of words or of codes, in which two objects are either alike or not. Under
        "range" and "hamming", being unlike counts as much as the whole range of a number.
    weights : dict
        Factors for scaled columns, by name. The others have 1. With 0, a column is only described.
    gaps : {"drop", "median"}, optional
        Leave out the rows that lack a feature, or fill it in. Without this, gaps are refused.
    scaling : {"range", "zscore", "max", None}
        As for `standardize`.
    formula : str
        As for `similarity`, with its default constant.
    method : str
        A linkage, as for `hierarchy`: "closure", "average" or "complete". Or a fuzzy partition:
        "cmeans", "gustafson_kessel", "possibilistic", or "relational", which uses the formula.
    count, level : int or float, optional
        The number of classes, or where to cut the tree. Without either, a tree is cut at its
        `best_level`, and c-means takes the count with the least Xie–Beni index. So does
        "possibilistic", from c-means; "gustafson_kessel" goes by the modified partition
        coefficient, and "relational" by the fuzzy silhouette.
    smaller : list
        Columns in which smaller is better. They are turned over, which matters to the formulas
        by direction and by overlap, and changes no distance.
    seed : int
        For the starts of c-means, the noise and the resampling.
    m : float
        The exponent of a fuzzy partition, above 1.
    noise : float, optional
        With "cmeans" and a count: the distance of a noise cluster, in scaled units. Objects farther
        than this from every centre are put in one more class, the last.

    Returns
    -------
    Study
        Shown in a notebook, it says what it found and whether to believe it.

    Examples
    --------
    >>> import fuzzylab as fl
    >>> study(fl.datasets.load("pollution"), scaling=None, count=3).classes()
    [['I', 'III'], ['II'], ['IV', 'V']]
    """
    arguments = (skip, categories, weights, smaller, gaps, scaling, formula, method, count, level)
    choices = Choices(*arguments, seed, m, noise)  # type: ignore[arg-type]
    return Study(Fit(X if isinstance(X, Relation) else as_frame(X), choices), choices)
