"""What nbval does not check: that chapters are stored whole, and that their answers are right."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

from fuzzylab.course.publishing.running import fresh_names, run

CHAPTERS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


@each_chapter
def test_stored_executed_with_a_described_picture_for_each_figure(path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    for cell in code:
        pictured = any("image/png" in output.get("data", {}) for output in cell.outputs)
        assert pictured == bool(cell.metadata.get("alt")), cell.source
        assert pictured or "fl.explore" not in cell.source
        said = [output.text for output in cell.outputs if output.get("name") == "stderr"]
        assert all(re.fullmatch(r"\w+\.csv: .*\n", text) for text in said), cell.source


@each_chapter
def test_links_lead_to_the_neighbours_and_nowhere_missing(path):
    prose = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
    links = set(re.findall(r"\]\((?!http)([^)#\s]+\.\w+)", prose))
    assert all((path.parent / link).exists() for link in links)
    k = CHAPTERS.index(path)
    neighbours = CHAPTERS if k == 0 else CHAPTERS[k - 1 : k + 2]
    assert {chapter.name for chapter in neighbours} - {path.name} <= links


def what_it_shows(code, names):
    printed, figures, value = run(code, names)
    drawn = [drawn_numbers(ax) for figure in figures for ax in figure.axes]
    return printed, drawn, re.sub(r" at 0x\w+", "", repr(value))


def drawn_numbers(ax):
    lines = [line.get_xydata() for line in ax.lines]
    points = [collection.get_offsets() for collection in ax.collections]
    arrays = [*lines, *points, *(image.get_array() for image in ax.images), ax.dataLim]
    return [np.asarray(array).tobytes() for array in arrays], [x.get_text() for x in ax.texts]


@each_chapter
def test_any_cell_can_be_run_again_and_the_folded_answers_hold(path):
    cells = nbformat.read(path, as_version=4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    folded = "\n".join(cell.source for cell in cells if "<details>" in cell.source)
    answers = re.findall(r"```python\n(.*?)```", folded, re.DOTALL)
    assert answers and any("fl.explore" in source for source in code)
    with fresh_names() as names:
        first = {source: what_it_shows(source, names) for source in code}
        for source in reversed(code):
            assert what_it_shows(source, names) == first[source], source
        for answer in answers:
            run(answer, names)
