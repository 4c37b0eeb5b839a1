"""A student's first minutes, in a real browser: start the course, run a chapter, drag λ."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """What a JupyterLab opened by ``fuzzylab start`` says about itself."""
    home = tmp_path_factory.mktemp("student")
    folders = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "fuzzylab", "start", str(home / "course"), "--no-browser"]
    with (home / "log").open("wb") as log:
        server = subprocess.Popen([*command, "--port", "0"], env=os.environ | folders, stderr=log)
    try:
        deadline = time.monotonic() + 90
        while not list(home.glob("RUNTIME/*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline, (
                home / "log"
            ).read_bytes()
            time.sleep(0.2)
        yield json.loads(next(home.glob("RUNTIME/jpserver-*.json")).read_bytes())
    finally:
        server.terminate()
        server.wait(30)


@pytest.fixture
def page(lab, need):
    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = need(next(filter(None, map(shutil.which, names)), None), "Chromium on the PATH")
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page(viewport={"width": 1400, "height": 8000})
        browser.close()


def run_all(page):
    expect(page.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def test_the_server_is_local_and_wants_its_token(lab):
    assert lab["hostname"] == "127.0.0.1" and len(lab["token"]) >= 32
    with pytest.raises(HTTPError, match="403"):
        urlopen(lab["url"] + "api/contents")


def test_run_the_first_chapter_and_drag_the_level(lab, page):
    page.goto(f"{lab['url']}?token={lab['token']}")
    expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()
    expect(page.locator(".jp-RenderedImage img")).to_have_count(3)  # The explorer is one of them.
    run_all(page)
    picture, handle = page.locator(".widget-html img"), page.locator(".noUi-handle")
    expect(picture).to_have_attribute("alt", "λ = 0.6: {I, III} {II} {IV, V}")
    handle.hover()
    track = page.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"], steps=8)
    page.mouse.up()
    expect(picture).to_have_attribute("alt", "λ = 0.4: {I, II, III, IV, V}")


def test_upload_a_file_to_the_workbench_and_save_its_classes(lab, page, tmp_path):
    folder = Path(lab["root_dir"])
    cell = nbformat.v4.new_code_cell("import fuzzylab as fl\nfl.explore.workbench()")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), folder / "mine.ipynb")
    # Blank lines take the file past the 10 MB at which a stock JupyterLab drops the connection.
    text = (
        "town;rain;sun\n$5 or $6;1,5;8\n<b>;2,5;7\nC;9;1\nD;8,5;2,5\n" + (" " * 999 + "\n") * 11_000
    )
    (tmp_path / "towns.csv").write_text(text, encoding="utf-8")

    page.goto(f"{lab['url']}lab/workspaces/bench/tree/mine.ipynb?token={lab['token']}")
    run_all(page)
    upload = page.get_by_role("button", name="Upload (0)")
    expect(upload).to_be_visible()
    with page.expect_file_chooser() as chooser:
        upload.click()
    chooser.value.set_files(tmp_path / "towns.csv")
    expect(page.locator(".widget-html b")).to_contain_text("{$5 or $6, <b>} {C, D}")
    page.get_by_role("button", name="Save classes").click()
    expect(page.get_by_text("Saved towns-classes.csv")).to_be_visible()
    assert b'"D",2' in (folder / "towns-classes.csv").read_bytes()
