"""Settings shared by the unit tests and the doctests."""

import compileall
import gc
import os
import shutil
import sys

os.environ.setdefault("OMP_NUM_THREADS", "1")  # The tests share the cores among themselves.

import matplotlib
import pytest
from hypothesis import settings

import fuzzylab as fl

gc.set_threshold(50_000)  # By default, looking for garbage takes a tenth of the time.
matplotlib.use("Agg")
os.environ["FUZZYLAB_STILLS"] = "1"  # For nbval, as the notebooks were stored.
os.environ["FUZZYLAB_QUIET"] = "1"  # Or what a cell prints would depend on the machine's speed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")


SLOWEST = ["publishing", "browser", "screen", "grading", "proofs", "version_1", "chapters"]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since much of a test's time goes in waiting for a kernel."""
    return (os.cpu_count() or 1) + 1


def pytest_sessionstart():
    """Hundreds of kernels and workers will import the library. Most cannot save its bytecode."""
    compileall.compile_dir(fl.__path__[0], quiet=1)


def pytest_collection_modifyitems(items):
    """Start the slowest files first, so that no core is left to finish one alone."""
    place = {f"test_{name}.py": k for k, name in enumerate(SLOWEST)}
    items.sort(key=lambda item: place.get(item.path.name, len(place)))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(scope="session")
def need():
    """Skip a test for want of a program or a font; in CI, fail it."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")
        return found

    return check


@pytest.fixture
def sites():
    return fl.similarity(fl.datasets.load("pollution"), "hamming", c=0.1)


@pytest.fixture(scope="session")
def bubblewrap(need):
    need(shutil.which("bwrap"), "bubblewrap")


@pytest.fixture(scope="module")
def browser(need):
    from browsing import CHROMIUM, chromium

    need(CHROMIUM, "Chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    from browsing import new_page

    yield new_page(browser)
    for context in browser.contexts:
        context.close()
