"""The cuts of one study, as the workbench shows and saves them."""

from ...relations.choice import critical_values
from ...relations.display import braces, counted, html_grid
from ...relations.templates import render
from ..plot.style import LABELLED, png
from ..reports import contents, figures, formats
from ..reports.parts import rows_of
from ..reports.study import Study
from ..saving import as_csv, inert
from .ahead import Frames
from .frames import Frame

NEAR = 9  # The rows of the F table that are shown.


class Stops:
    """A stop for each level of the tree, or for each number of clusters."""

    def __init__(self, best: Study, opening: str) -> None:
        self.best = best
        self.opening = opening  # The Python that gives the table.
        self.fit = best._found.fit
        self.R = self.fit.relation() if best.tree else None
        if best.tree:
            self.names = best.tree.printed_levels
            self.start = best._found.cut.row
        else:
            assert best.partition
            self.names = [str(count) for count in self.fit.cuts.index]
            self.start = self.names.index(str(len(best.partition.centers)))
        self.frames = Frames(self._frame, len(self.names), self.start)

    def study(self, k: int) -> Study:
        if self.best.tree:
            return self.best.vary(level=float(self.names[k]))
        return self.best.vary(count=int(self.names[k]))

    def introduction(self) -> str:
        found, features = self.best._found, self.fit.features
        objects = f"{len(self.fit.labels):,} objects"
        start = f"It starts at {self._stop(self.start)}: {found.cut.reason}."
        if not features:
            return f"{objects}, with no measurements, and so no F. {start}"
        lines = [f"{objects}, with the features {braces([features.names])}. {start}"]
        return "\n".join([*lines, *features.left_out, *features.warnings()])

    def _stop(self, k: int) -> str:
        return f"λ = {self.names[k]}" if self.best.tree else f"{self.names[k]} clusters"

    def title(self, k: int) -> str:
        return f"{self._stop(k)}, {counted(len(self.study(k).classes()), 'class', 'classes')}"

    def call(self, k: int) -> str:
        """One expression that makes the study at this stop."""
        return f"fl.study({self.opening}, {self.study(k)._found.recipe()})"

    def code(self, k: int) -> str:
        return f"import fuzzylab as fl\n\nS = {self.call(k)}\nclasses = S.classes()"

    def _frame(self, k: int) -> Frame:
        study = self.study(k)
        figure = figures.overview(study._found, self.R)
        most = LABELLED if len(study.labels) <= LABELLED else 6
        caption = f"{self._stop(k)}: {braces(study.classes(), most)}"
        return Frame(self.names[k], png(figure), caption)

    def html(self, k: int) -> str:
        study = self.study(k)
        return render(
            "show/explore/bench.html",
            frame=self.frames.get(k),
            lump=study._found.on_the_lump() if study.is_lump else "",
            cuts=self._cuts_near(k) if self.fit.features else "",
            code=self.code(k),
        )

    def _cuts_near(self, k: int) -> str:
        first = max(0, min(k - NEAR // 2, len(self.names) - NEAR))
        near = slice(first, first + NEAR)
        table = self.fit.cuts.iloc[near].drop(columns="score").rename_axis("classes").reset_index()
        if self.best.tree:
            table = table.assign(level=self.names[near])
            counts = table["classes"].to_numpy()
            table["critical value"] = critical_values(len(self.fit.labels), counts)
        table.index = ["▶" if row == k - first else "" for row in range(len(table))]
        return html_grid(rows_of(table).texts())

    def file(self, k: int, ending: str) -> bytes:
        """The classes, the figure or the report. Each says how it was made."""
        study = self.study(k)
        if ending == "png":
            title = f"{self.title(k)}: {self.call(k)}"
            return png(figures.overview(study._found, self.R, title), dpi=200)
        if ending == "html":
            return formats.as_html(contents.report(study._found, None, opening=self.opening))
        heading = ["object", "class", "level" if study.tree else "clusters", "recipe"]
        cut, recipe = float(self.names[k]), self.call(k)
        pairs = zip(study.labels, study.assignments().tolist(), strict=True)
        return as_csv([heading, *([inert(label), number, cut, recipe] for label, number in pairs)])
