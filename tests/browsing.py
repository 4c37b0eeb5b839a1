"""JupyterLab and Chromium, for the browser tests and the benchmark."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def started_lab(home):
    """Run ``fuzzylab start``, and yield what its JupyterLab says about itself."""
    folders = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "fuzzylab", "start", str(home / "course"), "--no-browser"]
    with (home / "log").open("wb") as log:
        server = subprocess.Popen(
            [*command, "--port", "0"],
            env=os.environ | folders | {"FUZZYLAB_STILLS": ""},
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 90
        while True:
            assert server.poll() is None and time.monotonic() < deadline, (
                home / "log"
            ).read_bytes()
            time.sleep(0.2)
            if list(home.glob("RUNTIME/*-open.html")):
                lab = json.loads(next(home.glob("RUNTIME/jpserver-*.json")).read_bytes())
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", lab["port"])) == 0:
                        break
        yield lab
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def chromium():
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


def new_page(browser):
    return browser.new_page(viewport={"width": 1280, "height": 720})


def run_all(page):
    expect(page.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def open_notebook(page, lab, name, code):
    """Make a notebook of one cell, open it and run it."""
    cell = nbformat.v4.new_code_cell(f"import fuzzylab as fl\n{code}")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    path = Path(lab["root_dir"], f"{name}.ipynb")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), path)
    page.set_viewport_size({"width": 1400, "height": 1300})
    page.goto(f"{lab['url']}lab/workspaces/{name}/tree/{path.name}?token={lab['token']}")
    run_all(page)


def save_and_reopen_with_no_kernel(page, lab):
    """Save the open notebook, end its kernel, and load the page again."""
    expect(page.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        page.locator('[data-command="docmanager:save"]').first.click()
    address = page.url
    end_kernels(page, lab)
    page.goto(address)


def end_kernels(page, lab):
    page.goto("about:blank")
    token = {"Authorization": f"token {lab['token']}"}
    for session in page.request.get(f"{lab['url']}api/sessions", headers=token).json():
        page.request.delete(f"{lab['url']}api/sessions/{session['id']}", headers=token)
