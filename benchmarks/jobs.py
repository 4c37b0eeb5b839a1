"""Whole jobs, as users run them, beside the fastest peer."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import fastcluster
import fcmeans
import numpy as np
from partitions import RNG, clouds
from scipy.cluster.hierarchy import fcluster
from timing import HEADING, least_times, report, row

import fuzzylab as fl

ROOT = Path(__file__).parents[1]
METRICS = {"euclidean": "euclidean", "hamming": "cityblock"}
FANNY = """
d <- as.dist(as.matrix(read.table("{file}")))
run <- function() cluster::fanny(d, {count}, memb.exp = {m}, tol = 1e-12, cluster.only = TRUE)
cat(min(replicate(5, system.time(run())[3])), run()$objective[1])
"""


def study(X, kind, formula):
    """We choose the cut as well. The peer is told how many classes to make."""
    count = len(fl.study(X, formula=formula).classes())

    def peer():
        scaled = (X - X.min(axis=0)) / np.ptp(X, axis=0)
        merges = fastcluster.linkage_vector(scaled, "single", METRICS[formula])
        return fcluster(merges, count, "maxclust")

    report(
        f"`fl.study`, {len(X):,} × {X.shape[1]}, {kind}, `{formula}`",
        lambda: fl.study(X, formula=formula).assignments(),
        {"fastcluster": peer},
        lambda ours, theirs: len(set(zip(ours, theirs, strict=True))) == count == max(theirs),
    )


def ten_starts(X, count):
    """Twenty iterations in each run. The starts differ, so our J need only be as small."""

    def peer():
        models = [fcmeans.FCM(n_clusters=count, max_iter=20, random_state=k) for k in range(10)]
        for model in models:
            model.error = 0  # Never stop early.
            model.fit(X)
        return models

    def objective(model):
        return fl.cmeans(X, count, start=model.centers, max_iter=1, tol=0).history[0].objective

    report(
        f"c-means, ten starts, {len(X):,} × {X.shape[1]}, c = {count}",
        lambda: fl.cmeans(X, count, max_iter=20, tol=0).objective,
        {"fuzzy-c-means": peer},
        lambda ours, models: ours <= min(map(objective, models)) * 1.001,
    )


def relational(count, m):
    """Our ten starts against fanny's one. R times itself, once it has read the matrix."""
    job = f"Relational c-means, n = 1,000, c = {count}, m = {m}"
    R = fl.similarity(clouds(1000, 8, count), "euclidean")
    answers, times = least_times({"ours": lambda: fl.relational_cmeans(R, count, m).objective})
    if not shutil.which("Rscript"):
        return row(f"{job} (R is not installed)", times["ours"])
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(file := Path(folder, "d.txt"), 1 - np.asarray(R))
        script = FANNY.format(file=file.as_posix(), count=count, m=m)
        seconds, objective = map(float, subprocess.check_output(["Rscript", "-e", script]).split())
    assert answers["ours"] <= objective * (1 + 1e-5), job
    row(job, times["ours"], "R's fanny", seconds)


def suite():
    print(HEADING)
    for formula in METRICS:
        study(clouds(15_000, 20, 5), "five clouds", formula)
        study(RNG.lognormal(size=(15_000, 20)), "long tails", formula)
        study(clouds(15_000, 3, 5), "five clouds", formula)
        study(clouds(1500, 20, 5), "five clouds", formula)
    ten_starts(clouds(100_000, 8, 8), 8)
    ten_starts(clouds(150, 4, 3), 3)
    relational(3, 2)
    relational(5, 1.5)


def first_chapter(**settings):
    """Seconds from a fresh clone, with empty caches, until chapter 00 has run."""
    with tempfile.TemporaryDirectory() as folder:
        clone, copy = Path(folder, "clone"), Path(folder, "copy")
        subprocess.check_call(["git", "clone", "--quiet", ROOT, clone])
        programs = clone / ".venv" / "bin"
        environment = os.environ | settings | {"XDG_CACHE_HOME": folder}
        environment["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
        began = time.perf_counter()
        for command in [
            [sys._base_executable, clone / "run.py", "start", copy, "--no-launch"],
            [programs / "jupyter-execute", copy / "notebooks" / "00_start_here.ipynb"],
        ]:
            subprocess.run(command, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began


def installing():
    """A setting that uv cannot follow makes run.py use pip."""
    print(HEADING)
    rounds = [(first_chapter(), first_chapter(PIP_NO_COLOR="1")) for _ in range(2)]
    by_uv, by_pip = np.min(rounds, axis=0)
    row("Fresh clone to chapter 00 having run", by_uv, "with pip alone", by_pip)
