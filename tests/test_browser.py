"""A student's first minutes, in a real browser: start the course, drag λ, upload a file."""

import re
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pandas as pd
import pytest
from browsing import (
    end_kernels,
    open_notebook,
    run_all,
    save_and_reopen_with_no_kernel,
    started_lab,
)
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with started_lab(tmp_path_factory.mktemp("student")) as lab:
        yield lab


@pytest.fixture
def page(page, lab):
    """A workbench that is left running would go on drawing ahead."""
    yield page
    end_kernels(page, lab)


def test_the_server_is_local_and_wants_its_token(lab):
    assert lab["hostname"] == "127.0.0.1" and len(lab["token"]) >= 32
    with pytest.raises(HTTPError, match="403"):
        urlopen(lab["url"] + "api/contents")


def shown(page):
    return page.locator(".fl-frame:visible img")


def test_an_explorer_drags_and_outlives_its_kernel(lab, page):
    page.set_viewport_size({"width": 1400, "height": 8000})  # So that every cell is rendered.
    page.goto(f"{lab['url']}?token={lab['token']}")
    expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()
    expect(page.locator(".jp-RenderedImage img")).to_have_count(3)  # The explorer is one of them.
    run_all(page)
    slider = page.get_by_role("slider", name="level λ")
    expect(shown(page)).to_have_attribute("alt", "λ = 0.6: {I, III} {II} {IV, V}")
    slider.hover()
    track = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"], steps=8)
    page.mouse.up()
    expect(shown(page)).to_have_attribute("alt", "λ = 0.4: {I, II, III, IV, V}")
    expect(
        page.locator(".jp-OutputArea-output", has_text="[['I', 'III'], ['II'], ['IV', 'V']]")
    ).to_be_visible()

    save_and_reopen_with_no_kernel(page, lab)
    expect(shown(page)).to_have_attribute("alt", "λ = 0.6: {I, III} {II} {IV, V}")
    expect(page.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
    slider.press("ArrowLeft")
    expect(shown(page)).to_have_attribute("alt", "λ = 0.8: {I, III} {II} {IV} {V}")
    expect(page.locator(".fl-controls output")).to_have_text("0.8")

    # Someone else's copy is not trusted, and may run no script.
    folder = Path(lab["root_dir"], "notebooks")
    text = (folder / "00_start_here.ipynb").read_text(encoding="utf-8")
    (folder / "theirs.ipynb").write_text(text.replace("Start here", "Theirs"), encoding="utf-8")
    page.goto(f"{lab['url']}lab/workspaces/theirs/tree/notebooks/theirs.ipynb")
    expect(shown(page)).to_have_attribute("alt", "λ = 0.6: {I, III} {II} {IV, V}")
    expect(page.locator(".fl-controls")).to_be_hidden()


def test_without_its_kernel_the_workbench_is_a_picture_that_asks_to_be_run(lab, page):
    open_notebook(page, lab, "gone", "fl.explore.workbench()")
    still, handle = page.get_by_text("Run the cell to use it"), page.locator(".noUi-handle")
    expect(handle).to_be_visible()
    expect(still).to_be_hidden()
    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.locator('.lm-Menu [data-command="kernelmenu:restart"]').click()
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(still).to_be_visible()
    expect(handle).to_be_hidden()

    save_and_reopen_with_no_kernel(page, lab)
    expect(page.locator(".fl-still img")).to_be_visible()
    dead = page.get_by_text(re.compile("model not found|Loading widget"))
    expect(dead).to_be_attached()
    expect(dead).to_be_hidden()


def test_upload_a_file_to_the_workbench_and_save_its_classes(lab, page, tmp_path):
    folder = Path(lab["root_dir"])
    # Blank lines take the file past the 10 MB at which a stock JupyterLab drops the connection.
    text = (
        "town;rain;sun\n$5 or $6;1,5;8\n<b>;2,5;7\nC;9;1\nD;8,5;2,5\n" + (" " * 999 + "\n") * 11_000
    )
    (tmp_path / "towns.csv").write_text(text, encoding="utf-8")

    open_notebook(page, lab, "bench", "fl.explore.workbench()")
    upload = page.get_by_role("button", name="Upload (0)")
    expect(upload).to_be_visible()
    with page.expect_file_chooser() as chooser:
        upload.click()
    chooser.value.set_files(tmp_path / "towns.csv")
    expect(page.locator(".widget-html b")).to_contain_text("{$5 or $6, <b>} {C, D}")
    page.get_by_role("button", name="Save classes").click()
    expect(page.get_by_text("Saved towns-classes.csv")).to_be_visible()
    assert b'"D",1,' in (folder / "towns-classes.csv").read_bytes()


def test_what_is_saved_just_after_a_drag_is_what_ends_on_screen(lab, page):
    open_notebook(page, lab, "drag", "fl.explore.workbench('sea_temperatures')")
    caption = page.locator(".widget-html b")
    expect(caption).to_contain_text("λ = 0.769:")
    track = page.locator(".noUi-base").bounding_box()
    page.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + 0.2 * track["width"], track["y"], steps=12)
    page.mouse.up()
    level = page.locator(".widget-readout").inner_text()
    page.get_by_role("button", name="Save classes").dispatch_event("click")
    expect(page.get_by_text("Saved sea_temperatures-classes.csv")).to_be_visible()
    expect(caption).to_contain_text(f"λ = {level}:")
    saved = pd.read_csv(Path(lab["root_dir"], "sea_temperatures-classes.csv"))
    assert set(saved["level"]) == {float(level)} and f"level={level}" in saved["recipe"][0]
    assert saved["class"].nunique() == caption.inner_text().count("{") > 40


def test_each_table_opens_at_its_own_best_level_and_as_measurements(lab, page):
    folder = Path(lab["root_dir"])
    (folder / "matrix.txt").write_bytes(b"1\n.8 1\n.2 .4 1\n")
    open_notebook(page, lab, "tables", "fl.explore.workbench('soil')")
    caption, table = page.locator(".widget-html b"), page.get_by_label("table", exact=True)
    table.select_option("pollution")
    expect(caption).to_have_text("λ = 0.8: {I, III} {II} {IV} {V}")
    table.select_option("matrix.txt")
    expect(page.get_by_label("file holds")).to_be_enabled()
    page.get_by_label("file holds").select_option("similarities")
    expect(caption).to_have_text("λ = 0.8: {x1, x2} {x3}")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload (0)").click()
    towns = b"town,rain,sun\nA,1.5,8\nB,2.5,7\nC,9,1\nD,8.5,2.5\n"
    chooser.value.set_files({"name": "more.csv", "mimeType": "text/csv", "buffer": towns})
    expect(caption).to_contain_text("{A, B} {C, D}")
    expect(page.get_by_label("file holds")).to_have_value("measurements")
    table.select_option("pollution")
    expect(caption).to_have_text("λ = 0.8: {I, III} {II} {IV} {V}")
    page.wait_for_timeout(500)  # A late message from the browser would move it now.
    expect(page.locator(".widget-readout")).to_have_text("0.8")


def test_click_an_entry_of_the_closure(lab, page):
    open_notebook(page, lab, "paths", "fl.explore.paths(fl.datasets.load('family'))")
    button = page.get_by_title("father, mother")
    expect(button).to_have_text("0.8")
    button.click()
    caption = "t(R)(father, mother) = 0.8, the weakest link on father → son → mother"
    expect(shown(page)).to_have_attribute("alt", caption)
    expect(page.locator(".fl-controls [aria-pressed=true]")).to_have_attribute(
        "title", "father, mother"
    )
