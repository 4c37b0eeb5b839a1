"""The book and the slides, opened from the disk in a browser."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from fuzzylab.course.publishing.book import publish
from fuzzylab.course.publishing.slides import slides

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted(ROOT.glob("notebooks/*.ipynb"))


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("book")).parent


@pytest.fixture
def offline(page):
    """A page with no network. The test fails if anything is asked for in vain."""
    faults = []
    page.context.set_offline(True)
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    assert [fault for fault in faults if fault != "about:blank"] == []  # MathJax's test of fonts.


def test_the_book_has_the_course_and_no_solutions(book):
    pages = {path: path.read_text(encoding="utf-8") for path in book.rglob("*.html")}
    assert not any(re.search("BEGIN (SOLUTION|HIDDEN)", text) for text in pages.values())
    assert not list(book.rglob("*.ipynb"))
    assert all(
        f".{name}" in pages[book / "reference.html"]
        for name in ("cmeans", "prove", "cut", "practice")
    )
    for path, text in pages.items():
        for link in re.findall(r'<a [^>]*href="(?!https?:)([^"#]+)', text) * (
            "_static" not in path.parts
        ):
            assert (path.parent / link).exists(), (path, link)


def test_maths_answers_and_search_work_in_the_book(book, offline):
    offline.goto((book / "notebooks" / f"{CHAPTERS[4].stem}.html").as_uri())
    formulas = offline.locator("article .math").count()
    expect(offline.locator("article .MathJax")).to_have_count(formulas)
    assert formulas > 100 and not offline.locator(".merror, .noError").count()
    assert offline.get_by_alt_text("Heat map of a chain").count() == 1
    answer = offline.get_by_text("This relation is transitive already")
    expect(answer).to_be_hidden()
    offline.get_by_text("Answer", exact=True).nth(2).click()
    expect(answer).to_be_visible()
    offline.goto((book / "search.html").as_uri() + "?q=Warshall")
    expect(offline.locator("#search-results")).to_contain_text("Transitive closure")


def test_every_slide_fits_and_its_maths_renders(book, offline):
    for chapter in CHAPTERS:
        offline.goto((book / "slides" / f"{chapter.stem}.html").as_uri())
        expect(offline.locator("body")).to_have_attribute("data-ready", "yes")
        faults = offline.evaluate(
            """[...document.querySelectorAll("section")].map((slide, k) => {
                const body = slide.querySelector(".body"), box = body.getBoundingClientRect();
                const title = slide.querySelector("h2");
                const fits = box.top >= 80 && box.bottom <= 700 && body.scrollWidth <= 1180;
                const legible = parseFloat(body.style.fontSize) >= 18 && title.scrollWidth <= 1180;
                const raw = [...slide.querySelectorAll("p, td")].map(p => p.textContent).join();
                const typeset = !slide.querySelector(".merror, .noError") && !/\\\\[([]/.test(raw);
                if (!(fits && legible && typeset)) return [k + 1, fits, legible, typeset];
            }).filter(Boolean)"""
        )
        assert faults == [], chapter.name
    offline.keyboard.press("ArrowRight")
    expect(offline.locator("footer")).to_contain_text("2 /")
    with offline.expect_popup() as notes:
        offline.keyboard.press("s")
    expect(notes.value.locator("body")).to_contain_text("Slide 2")


def test_theorems_and_figures_are_slides_and_proofs_are_notes():
    notebook = nbformat.read(CHAPTERS[4], as_version=4)
    shown = "".join(slide.body for slide in slides(notebook))
    notes = "".join(note for slide in slides(notebook) for note in slide.notes)
    assert all(f"Theorem T{k}." in shown for k in range(6, 12))
    assert shown.count("<img") == sum("alt" in cell.metadata for cell in notebook.cells)
    assert "The closure trusts a path" in notes and "The closure trusts a path" not in shown
    assert notes.count("<em>Proof.") == 6
    for chapter in CHAPTERS[12:14]:
        assert "reconstructions" in slides(nbformat.read(chapter, as_version=4))[1].body


def test_a_broken_link_fails_the_build_and_other_files_are_safe(tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    (tmp_path / "notebooks").mkdir()
    shutil.copy(CHAPTERS[0], tmp_path / "notebooks")
    with pytest.raises(ValueError, match="01_fuzzy_relations"):
        publish(tmp_path / "out", course=tmp_path)
    assert not (tmp_path / "out").exists()
    with pytest.raises(ValueError, match="other files"):
        publish(tmp_path)
