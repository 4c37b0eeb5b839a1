"""Time fuzzylab through its public names, beside a peer where there is one.

    python run.py benchmark [relations] [prover] [tables] [partitions] [grading]
        [dragging] [chapters]

Each figure is the least of several runs, taken in turns with the peer's, after a check that the
two agree. The tables printed are those of docs/speed.md.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial, reduce
from operator import or_
from pathlib import Path

import fastcluster
import nbformat
import numpy as np
import pandas as pd
import skfuzzy
from dragging import dragging_suite
from nbclient import NotebookClient
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture

import fuzzylab as fl
from fuzzylab.data.formulas import FORMULAS
from fuzzylab.symbolic import prove, reflexive, relations, transitive

ROOT = Path(__file__).parents[1]
RNG = np.random.default_rng(2027)


def report(job, ours, peers=None, agree=np.allclose, runs=3):
    """Print one row: our time, and that of the fastest peer."""
    calls, answers, times = {"ours": ours, **(peers or {})}, {}, {}
    for _ in range(runs):
        for name, call in calls.items():
            start = time.perf_counter()
            answers[name] = call()
            times[name] = min(time.perf_counter() - start, times.get(name, np.inf))
    mine, beside = times.pop("ours"), "| | |"
    if times:
        assert all(agree(answers["ours"], answers[name]) for name in times), job
        best = min(times, key=times.get)
        beside = f"| {best}, {times[best]:.3g} | {times[best] / mine:.2g}× |"
    print(f"| {job} | {mine:.3g} {beside}", flush=True)


def relations_suite():
    def merges(link, r):
        return link(1 - squareform(r, checks=False), "single")

    def same_heights(a, b):
        return np.allclose(a[:, 2], b[:, 2])

    linkers = {"fastcluster": fastcluster.linkage, "SciPy": linkage}
    for n, digits in [(50, 15), (1000, 15), (5000, 15), (5000, 2)]:
        r = np.round(np.asarray(fl.similarity(RNG.random((n, 8)), "euclidean")), digits)
        size = f"n = {n:,}" + ", with ties" * (digits == 2)
        closures = {
            name: lambda link=link, r=r: 1 - squareform(cophenet(merges(link, r)))
            for name, link in linkers.items()
        }
        report(f"Closure of a similarity, {size}", lambda r=r: fl.Relation(r).closure(), closures)
        trees = {name: lambda link=link, r=r: merges(link, r) for name, link in linkers.items()}
        report(f"Hierarchy, {size}", lambda r=r: fl.hierarchy(r).linkage, trees, same_heights)
    for n in (20, 600):
        a, b = RNG.random((2, n, n))
        peer = {"scikit-fuzzy": lambda a=a, b=b: skfuzzy.maxmin_composition(a, b)}
        report(f"Composition, n = {n}", lambda a=a, b=b: fl.Relation(a) @ b, peer)
    report("Closure of a directed relation, n = 600", lambda: fl.Relation(a).closure())
    script = "import fuzzylab as fl; fl.Relation([[1, 0.5], [0.5, 1]]).closure()"
    report(
        "Start Python, import, first closure",
        lambda: subprocess.check_call([sys.executable, "-c", script]),
    )


def prover_suite():
    P, Q, R = relations("P Q R")

    def proved(claim, given=(), n=None):
        assert prove(claim, given, n)
        return True

    for name, claim, given in [
        ("associativity", (P @ Q) @ R == P @ (Q @ R), []),
        ("distributivity", (P | Q) @ R == P @ R | Q @ R, []),
        ("step of T1", P @ R <= P @ R @ R, [reflexive(R)]),
        ("step of T2", P @ R @ R <= P @ R, [P @ R <= P]),
        ("step of T6", P @ R <= Q, [P <= Q, R <= Q, transitive(Q)]),
        ("T12", transitive(Q & R), [transitive(Q), transitive(R)]),
    ]:
        report(f"Every universe: {name}", lambda claim=claim, given=given: proved(claim, given))
    for n in (3, 4, 5, 6):
        claim = R ** (n + 1) <= reduce(or_, (R**k for k in range(1, n + 1)))
        report(f"T7, n = {n}", lambda claim=claim, n=n: proved(claim, n=n))
    for n in (3, 4):  # In a process of its own, so that it can be stopped.
        script = (
            "import sympy, time; from fuzzylab.symbolic import relations; R = relations('R');"
            f"U = R.closure().on({n}); a, b = (t.matrix({n})[0, 1] for t in (U | R**{n + 1}, U));"
            "t = time.time(); assert sympy.simplify(a - b) == 0; print(f'{time.time() - t:.3g}')"
        )
        try:
            took = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=30)
        except subprocess.TimeoutExpired:
            took = "stopped at 30"
        print(f"| T7, n = {n}, one entry by `simplify` | | sympy, {took.strip()} | |")


def tables_suite():
    def classes(X, formula):
        return fl.hierarchy(fl.similarity(fl.standardize(X, "range"), formula)).classes(0.8)

    report("Table to classes, 30 × 8, `hamming`", lambda: classes(RNG.random((30, 8)), "hamming"))
    X = RNG.normal(size=(5000, 20))
    for formula in FORMULAS:
        report(f"Table to classes, 5,000 × 20, `{formula}`", lambda f=formula: classes(X, f))
    R = fl.similarity(X)
    trees = [fl.hierarchy(R) for _ in range(3)]
    report("F table over all 5,000 levels", lambda: trees.pop().f_table(X))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        labels = [f"s{i}" for i in range(100_000)]
        pd.DataFrame(RNG.random((100_000, 10)).round(5), labels, list("abcdefghij")).to_csv(path)
        peer = {"pandas": lambda: pd.read_csv(path, index_col=0)}
        report("`read_table`, 100,000 × 10", lambda: fl.read_table(path), peer)


def other_clouds(count, rng):
    """Not the course's generator: three features, unequal sizes, and tails heavier than normal."""
    centers = rng.uniform(0, 30, (count, 3))
    if pdist(centers).min() < 8:
        return other_clouds(count, rng)
    sizes = rng.integers(60, 160, count)
    clouds = (rng.standard_t(10, (n, 3)) * rng.uniform(0.6, 1.2, 3) for n in sizes)
    return np.vstack([center + cloud for center, cloud in zip(centers, clouds, strict=True)])


def partitions_suite():
    for name, X, c, m in [
        ("100,000 × 8", RNG.normal(size=(100_000, 8)), 8, 2),
        ("100,000 × 8", RNG.normal(size=(100_000, 8)), 8, 1.7),
        ("20,000 × 64", RNG.normal(size=(20_000, 64)), 8, 2),
        ("Iris", load_iris().data, 3, 2),
    ]:
        start = X[:: len(X) // c][:c] + 0.01
        with warnings.catch_warnings(action="ignore"):  # Noise has no clusters to find.
            first = fl.cmeans(X, c, m, start=start, max_iter=1, tol=0).at(0).memberships.T
            report(
                f"c-means, {name}, c = {c}, m = {m}, 20 iterations",
                partial(
                    lambda *a, v: fl.cmeans(*a, start=v, max_iter=20, tol=0).centers,
                    X,
                    c,
                    m,
                    v=start,
                ),
                {
                    "scikit-fuzzy": partial(
                        lambda *a, u: skfuzzy.cmeans(*a, 0, 20, init=u)[0], X.T, c, m, u=first
                    )
                },
            )

    def by_bic(X):
        fits = (GaussianMixture(c, n_init=2, random_state=0).fit(X) for c in range(1, 10))
        return min(fits, key=lambda fit: fit.bic(X)).n_components

    def count(X, preset="robust", start=15, seed=0):
        return len(fl.agglomerate(X, start, preset, seed=seed).centers)

    rates = {}
    for preset in ("paper", "robust"):
        runs = [
            (fl.datasets.blobs([[0, 0], [6, 0], [3, 5]], 200, seed=s)[0], s)
            for s in range(5000, 5500)
        ]
        right = [count(X, preset, 6 + s % 25, s) == 3 for X, s in runs]
        rates[f"`{preset}`, the paper's three clouds, from 6 to 30 centres"] = right
    for name, make in [
        ("`blobs`", lambda k, s: fl.datasets.blobs(k, seed=s)[0]),
        ("another generator", lambda k, s: other_clouds(k, np.random.default_rng(s))),
    ]:
        sets = [(make(2 + s % 6, s), 2 + s % 6) for s in range(6000, 6300)]
        rates[f"`robust`, 2 to 7 clouds from {name}"] = [count(X) == k for X, k in sets]
        report(
            f"Count the clouds in 60 sets from {name}",
            lambda sets=sets: [count(X) for X, _ in sets[:60]],
            {"mixtures and BIC": lambda sets=sets: [by_bic(X) for X, _ in sets[:60]]},
            lambda ours, theirs: np.mean(np.equal(ours, theirs)) > 0.8,
            runs=1,
        )
    print("\n| `agglomerate` | Runs | End at the true count |\n|:--|--:|--:|")
    for name, right in rates.items():
        print(f"| {name} | {len(right)} | {np.mean(right):.1%} |")


def grading_suite():
    """Thirty different copies of one homework: a third blank, the rest solved."""
    name = "tamura"
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder)
        shutil.copytree(ROOT / "solutions" / name, course / "source" / name)
        solved = nbformat.read(course / "source" / name / f"{name}.ipynb", as_version=4)
        for k in range(30):
            notebook = nbformat.read(ROOT / "exercises" / name / f"{name}.ipynb", as_version=4)
            for cell, model in zip(notebook.cells, solved.cells, strict=True):
                if k % 3 and cell.metadata.get("nbgrader", {}).get("solution"):
                    cell.source = f"{model.source}\n\n# {k}"
            (course / "submitted" / f"s{k:02}" / name).mkdir(parents=True)
            nbformat.write(notebook, course / "submitted" / f"s{k:02}" / name / f"{name}.ipynb")

        os.environ["PATH"] += os.pathsep + str(Path(sys.executable).parent)  # For alembic.

        def run(*arguments, cwd=course):
            subprocess.run(
                [sys.executable, "-m", *arguments], cwd=cwd, check=True, capture_output=True
            )

        def ours():
            run("fuzzylab", "grade", name, course / "submitted", "--out", course / "out", cwd=ROOT)

        def agree(*_):
            run("nbgrader", "export")
            theirs = pd.read_csv(course / "grades.csv").sort_values("student_id")["score"]
            return theirs.tolist() == pd.read_csv(course / "out" / "grades.csv")["score"].tolist()

        run("nbgrader", "generate_assignment", name)
        peer = {"nbgrader autograde": lambda: run("nbgrader", "autograde", name)}
        report("Grade 30 submissions", ours, peer, agree, runs=1)


def chapters_suite():
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        client = NotebookClient(nbformat.read(path, as_version=4))
        report(f"Chapter {path.name[:2]}, with its kernel's start", client.execute, runs=1)


SUITES = {
    "relations": relations_suite,
    "prover": prover_suite,
    "tables": tables_suite,
    "partitions": partitions_suite,
    "grading": grading_suite,
    "dragging": dragging_suite,
    "chapters": chapters_suite,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SUITES):
        sys.exit(__doc__)
    for suite in sys.argv[1:] or SUITES:
        print(f"\n## {suite.title()}\n")
        print("| Job | Seconds | Peer, seconds | Speed-up |\n|:--|--:|:--|--:|")
        SUITES[suite]()
