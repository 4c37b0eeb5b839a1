"""The book and the slides, opened from the disk in a browser."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import fuzzylab as fl
from fuzzylab.course.practice.topics import TOPICS
from fuzzylab.course.publishing.book import publish
from fuzzylab.course.publishing.pages import make_chapter

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted(ROOT.glob("notebooks/*.ipynb"))
PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("book")).parent


@pytest.fixture
def offline(page):
    """A page with no network. The test fails if anything is asked for in vain."""
    faults = []
    page.context.set_offline(True)

    def note(request):
        if "ERR_ABORTED" not in request.failure:  # That is only from leaving a page as it loads.
            faults.append(request.url)

    page.on("requestfailed", note)
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    assert [fault for fault in faults if fault != "about:blank"] == []  # MathJax's test of fonts.


def test_the_book_has_the_course_and_no_solutions(book):
    pages = {path: path.read_text(encoding="utf-8") for path in book.rglob("*.html")}
    assert not any(re.search("BEGIN (SOLUTION|HIDDEN)", text) for text in pages.values())
    assert not list(book.rglob("*.ipynb"))
    for name in ("cmeans", "prove", "cut", "practice", "study", "predict"):
        assert f".{name}" in pages[book / "reference.html"]
    for path, text in pages.items():
        links = re.findall(r'(?:<a [^>]*href|<img [^>]*src)="(?!https?:)([^"#?]+)', text)
        for link in links * ("_static" not in path.parts):
            assert (path.parent / link).exists(), (path, link)
    for chapter in CHAPTERS:
        code = [cell.source for cell in nbformat.read(chapter, 4).cells if cell.cell_type == "code"]
        explorers = sum(bool(re.search(r"fl\.explore\.(?!workbench)", text)) for text in code)
        assert (
            pages[book / f"notebooks/{chapter.stem}.html"].count('class="fl-explorer') == explorers
        )
        assert 'class="ask' in pages[book / f"slides/{chapter.stem}.html"]
    assert pages[book / "exercises/tamura/tamura.html"].count(">x16</th>") == 2
    assert ">1100</td>" in pages[book / "exercises/four_objects/four_objects.html"]


@pytest.mark.parametrize(
    ("width", "chapters"), [(390, CHAPTERS), (1280, [CHAPTERS[k] for k in (1, 4, 6)])]
)
def test_no_formula_is_cut_off_and_no_page_is_too_wide(book, offline, width, chapters):
    offline.set_viewport_size({"width": width, "height": 800})
    for chapter in chapters:
        offline.goto((book / "notebooks" / f"{chapter.stem}.html").as_uri())
        formulas = offline.locator("article .math.notranslate").count()
        assert formulas or "$" not in chapter.read_text(encoding="utf-8")
        expect(offline.locator("article .MathJax")).to_have_count(formulas)
        offline.evaluate("window.MathJax && new Promise(done => MathJax.Hub.Queue(done))")
        assert not offline.locator(".merror, .noError").count()
        cut_off = offline.evaluate(
            """[...document.querySelectorAll("article div.math")]
                .filter(box => box.scrollWidth > box.clientWidth + 2)
                .map(box => box.querySelector("script").text)"""
        )
        assert cut_off == [], chapter.name
        if width > 1000:
            assert not offline.locator("table .MathJax_FullWidth").count()  # Broken into lines.
            assert offline.evaluate(
                """[...document.querySelectorAll("article pre")]
                    .every(code => code.scrollWidth <= code.clientWidth + 2)"""
            )
        assert offline.evaluate("document.documentElement.scrollWidth") <= width, chapter.name


def test_answers_unfold_and_search_puts_the_teaching_chapter_first(book, offline):
    offline.goto((book / "notebooks" / f"{CHAPTERS[4].stem}.html").as_uri())
    assert offline.get_by_alt_text("Heat map of a chain").count() == 1
    answer = offline.get_by_text("This relation is transitive already")
    expect(answer).to_be_hidden()
    offline.get_by_text("Answer", exact=True).nth(2).click()
    expect(answer).to_be_visible()
    for words, chapter in {
        "k-means": "09",
        "c-means": "11",
        "T-norms": "04",
        "Warshall": "04",
    }.items():
        offline.goto((book / "search.html").as_uri() + f"?q={words}")
        first = offline.locator("#search-results li a").first
        expect(first).to_have_attribute("href", re.compile(f"notebooks/{chapter}_"))


def test_the_front_page_drags_by_touch(book, page):
    phone = page.context.browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    phone.goto((book / "index.html").as_uri())
    slider = phone.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    finger = phone.context.new_cdp_session(phone)
    for kind, share in [("touchStart", 0.5), ("touchMove", 0.7), ("touchMove", 0.99)]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    picture = phone.locator(".fl-frame:visible img")
    expect(picture).to_have_attribute("alt", "λ = 0.4: {I, II, III, IV, V}")
    assert picture.evaluate("x => x.naturalWidth") > 0 and picture.bounding_box()["width"] <= 390


def answer_on_the_page(page, answer):
    """Type an answer as `fl.practice` gives it, and return what the page says."""
    boxes = page.locator("#practice-answer input").all()
    if boxes[0].get_attribute("type") == "checkbox":
        for box, name in zip(boxes, ["reflexive", "symmetric", "transitive"], strict=True):
            box.set_checked(name in answer)
    else:
        parts = [answer.replace(", ", "; ") if "–" in answer else answer]
        for box, text in zip(
            boxes, re.findall(r"[\d.]+", answer) if boxes[1:] else parts, strict=True
        ):
            box.fill(text)
    page.get_by_role("button", name="Check").click()
    return page.locator("#practice-verdict").inner_text()


def problem_on_the_page(page, topic):
    seed = page.evaluate(
        """topic => PROBLEMS[topic].findIndex(problem => {
            const box = document.createElement("div");
            box.innerHTML = problem.question;
            return box.innerHTML === document.getElementById("practice-question").innerHTML;
        })""",
        topic,
    )
    return fl.practice(topic, seed)


def test_practice_agrees_with_python_and_keeps_count(book, offline):
    offline.set_viewport_size(PHONE)
    offline.goto((book / "practice.html").as_uri())
    for topic in TOPICS:
        offline.locator(f"#practice-topics [value={topic}]").click()
        assert answer_on_the_page(offline, problem_on_the_page(offline, topic).answer) == "Right."
        offline.get_by_role("button", name="Show the working").click()
        assert offline.evaluate("document.documentElement.scrollWidth") <= 390

    offline.locator("#practice-topics [value=composition]").click()
    problem = problem_on_the_page(offline, "composition")
    for wrong in [*problem._mistakes.values(), problem._right + [[0, 0], [0.3, 0]]]:
        typed = " ".join(f"{x:.3f}" for x in wrong.flat)
        assert answer_on_the_page(offline, typed) == repr(problem.check(typed))
    assert answer_on_the_page(offline, problem.answer) == "Right."
    for _ in range(3):
        expect(offline.locator("#practice-count")).to_contain_text("Mastered: 0")
        offline.get_by_role("button", name="Another").click()
        answer_on_the_page(offline, problem_on_the_page(offline, "composition").answer)
    offline.reload()
    expect(offline.locator("#practice-count")).to_contain_text(
        f"4 of 5 right at the first try. Mastered: 1 of {len(TOPICS)}"
    )
    offline.get_by_role("button", name="Mixed review").click()
    expect(offline.locator("#practice-question")).to_contain_text("Find the cut of R")


def test_every_slide_fits_its_page_and_has_no_small_type(book, offline):
    fits = Path(__file__).with_name("fits.js").read_text(encoding="utf-8")
    for deck in sorted(book.glob("slides/*_*.html")):
        offline.goto(deck.as_uri() + "?print-pdf")
        offline.wait_for_selector(".pdf-page")
        assert offline.evaluate(fits) == [], deck.name
        if deck.name.startswith("04"):
            pdf = offline.pdf(prefer_css_page_size=True)
            assert (
                len(re.findall(rb"/Type /Page\b", pdf)) == offline.locator("section").count() > 20
            )


def test_a_proof_unfolds_and_the_speakers_view_follows_after_a_reload(book, offline):
    text = (book / "slides" / "unit.html").read_text(encoding="utf-8")
    slide = (
        re.findall("<h2>(.*?)</h2>", text).index("If a path may wait, the powers can only grow") + 1
    )
    offline.goto((book / "slides" / "unit.html").as_uri() + f"#/{slide}")
    lines = offline.locator("section.present .fragment.visible")
    expect(offline.locator("section.present blockquote")).to_contain_text("Theorem T1.")
    for count in range(3):
        expect(lines).to_have_count(count)
        offline.keyboard.press("ArrowRight")

    offline.evaluate("window.told = []; addEventListener('message', x => told.push(x.data))")
    with offline.expect_popup() as popup:
        offline.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("a loop of strength 1")
    assert not [message for message in offline.evaluate("told") if "setState" in message]
    offline.wait_for_url(re.compile(f"#/{slide}/0/2$"))
    offline.reload()
    expect(lines).to_have_count(3)
    offline.wait_for_timeout(1500)  # The speaker's view calls once a second.
    for _ in range(2):
        offline.keyboard.press("ArrowRight")
    expect(notes).to_contain_text("Let the room supply this proof")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("@take **Theorem T99.**", "no passage of the chapter has the words"),
        ("@take site", "more than one passage"),
        ("@proof We made two choices", "no proof follows"),
        ("@cell fl.explore.gone(R)", "no code cell has the words"),
        ("@show gone", "NameError"),
        ("@exercise 9", "no passage"),
        ("@shwo R", "@shwo is no command"),
        ("@show fl.plot.heatmap(fl.datasets.load('tamura'))", "runs into"),
    ],
)
def test_a_slide_that_refers_to_what_has_gone_is_named(tmp_path, line, message):
    notebook = nbformat.read(CHAPTERS[0], as_version=4)
    notebook.cells = [cell for cell in notebook.cells if "fl.explore" not in cell.source]
    nbformat.write(notebook, tmp_path / "chapter.ipynb")
    (tmp_path / "deck.md").write_text(f"Why?\n\n## A slide\n{line}\n", encoding="utf-8")
    with pytest.raises(ValueError, match=f"slides/deck.md, line 4: .*{message}"):
        make_chapter(tmp_path / "chapter.ipynb", tmp_path / "deck.md")


def test_a_broken_link_fails_the_build_and_other_files_are_safe(tmp_path, book, capsys):
    for name in ("docs", "slides", "notebooks"):
        (tmp_path / name).mkdir()
    for name in ("docs/plans.md", "docs/notation.md", f"slides/{CHAPTERS[0].stem}.md", CHAPTERS[0]):
        shutil.copy(ROOT / name, tmp_path / (ROOT / name).relative_to(ROOT))
    before = (book / "index.html").read_bytes()
    with pytest.raises(ValueError, match="01_fuzzy_relations"):
        publish(book, course=tmp_path)
    assert (book / "index.html").read_bytes() == before
    assert "Running" not in capsys.readouterr().err  # The chapter and its deck have not changed.
    with pytest.raises(ValueError, match="other files"):
        publish(tmp_path)
