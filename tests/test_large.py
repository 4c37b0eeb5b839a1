"""The quick ways with large inputs give what the plain ways give, and long work shows progress."""

import time
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster.hierarchy import linkage
from strategies import chain, naive_closure, squares, tnorms

import fuzzylab as fl
from fuzzylab.data import similarity
from fuzzylab.data.formulas import sieve
from fuzzylab.partitions import runs
from fuzzylab.relations import bands, blocks, closure, progress

N = 400
FORMULAS = ["euclidean", "hamming", "chebyshev"]
TABLES = {
    "even": lambda rng: rng.random((N, 6)),
    "wide": lambda rng: rng.normal(size=(N, 200)),
    "sorted line": lambda rng: np.sort(rng.random((N, 1)), axis=0),
    "rounded": lambda rng: rng.normal(size=(N, 3)).round(1) + 100_000,
    "few different rows": lambda rng: rng.integers(0, 2, (N, 3)),
    "all alike": lambda rng: np.ones((N, 2)),
    "specks far apart": lambda rng: rng.integers(0, 3, (N, 1)) + 1e-9 * rng.random((N, 4)),
    "near twins": lambda rng: rng.random((N // 2, 5)).repeat(2, 0) + 1e-8 * rng.random((N, 5)),
    "an outlier": lambda rng: np.vstack([rng.random((N, 4)), [1e7] * 4]),
    "long tails": lambda rng: rng.standard_cauchy((N, 5)),
    "huge": lambda rng: 1e140 * rng.random((N, 3)),
}


def assert_same_tree(ours, plain):
    """The same closure, read off each line-up."""

    def closed(tree):
        back = tree.order.argsort()
        return np.asarray(fl.Relation(chain(tree.links)).closure())[np.ix_(back, back)]

    last_digit_of_1 = np.spacing(1.0)  # A level is 1 less something, however small it is.
    np.testing.assert_allclose(closed(ours), closed(plain), rtol=2e-12, atol=2 * last_digit_of_1)
    assert ours.labels == plain.labels


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("kind", TABLES)
def test_a_tree_without_its_matrix_is_the_tree_with_it(kind, formula, monkeypatch):
    monkeypatch.setattr(similarity, "LARGE", 1)
    X = TABLES[kind](np.random.default_rng(3))
    ours, plain = similarity.tree_of(X, formula, "closure"), fl.hierarchy(fl.similarity(X, formula))
    assert_same_tree(ours, plain)
    assert ours.counts == plain.counts


@given(
    arrays(int, st.tuples(st.integers(2, 40), st.integers(1, 3)), elements=st.integers(0, 9)),
    st.sampled_from(FORMULAS),
)
def test_the_same_for_small_blocks_and_many_ties(tenths, formula):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(similarity, "LARGE", 1)
        patch.setattr(sieve, "HEIGHT", 3)
        patch.setattr(sieve, "SAMPLE", 5)
        ours = similarity.tree_of(tenths / 10, formula, "closure")
    assert_same_tree(ours, fl.hierarchy(fl.similarity(tenths / 10, formula)))


def test_a_large_study_has_scipys_heights_and_no_matrix():
    X = np.random.default_rng(0).normal(size=(6000, 10))
    heights = linkage(fl.standardize(X), "single")[:, 2]
    fl.study(X[: similarity.LARGE])  # So that its imports are not counted.
    tracemalloc.start()
    ours = fl.study(X, formula="euclidean").tree.linkage[:, 2]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_allclose(ours / ours[-1], heights / heights[-1], rtol=1e-9)
    assert peak < 8 * len(X) ** 2 / 4


@given(squares, tnorms)
def test_warshall_in_bands_is_the_definition(r, tnorm):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bands, "BAND", 2)
        patch.setattr(blocks, "BLOCK", 15)
        closed = bands.warshall(r, fl.tnorm(tnorm))
    np.testing.assert_allclose(closed, naive_closure(r, tnorm), rtol=0, atol=1e-12)


@pytest.mark.parametrize("tnorm", ["min", "product", "lukasiewicz"])
@pytest.mark.parametrize("full_links", [False, True])
def test_a_large_closure_keeps_its_zeros_and_its_faint_memberships(tnorm, full_links):
    rng = np.random.default_rng(1)
    values = [1e-30, 0.1, 0.3, 0.7, 0.9, 1 if full_links else 0.8]
    r = np.where(rng.random((350, 350)) < 0.004, rng.choice(values, (350, 350)), 0)
    closed = fl.Relation(r).closure(tnorm)
    np.testing.assert_allclose(closed, closure.warshall(r, fl.tnorm(tnorm)), rtol=1e-13, atol=0)
    assert closed.is_transitive(tnorm)


@pytest.mark.parametrize("method", [fl.cmeans, fl.gustafson_kessel])
def test_runs_side_by_side_end_as_runs_in_turn(method, monkeypatch):
    X, _ = fl.datasets.blobs(4)
    in_turn = method(X, 5, max_iter=15, tol=0)
    monkeypatch.setattr(runs, "MANY_OBJECTS", 1)
    np.testing.assert_allclose(method(X, 5, max_iter=15, tol=0).centers, in_turn.centers)


def test_an_error_in_one_block_reaches_the_caller_and_calls_off_the_rest():
    begun = []

    def work(k):
        begun.append(k)
        time.sleep(0.01)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        blocks.on_all_cores(work, range(2000))
    assert len(begun) < 2000


def test_progress_is_a_line_every_few_seconds_however_loops_are_nested(monkeypatch, capsys):
    monkeypatch.delenv("FUZZYLAB_QUIET")
    now = [0]
    monkeypatch.setattr(progress, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    monkeypatch.setattr(progress, "_last_line_at", 0)
    for _ in progress.with_progress(range(5), "Round"):
        for _ in progress.with_progress(range(2), "Step"):
            now[0] += 1
    assert capsys.readouterr().err == "Round 3 of 5, after 4 s.\nRound 5 of 5, after 8 s.\n"


def test_a_step_is_announced_only_for_many_objects(monkeypatch, capsys):
    monkeypatch.delenv("FUZZYLAB_QUIET")
    progress.announce("The linkage", 7999)
    progress.announce("The linkage", 8000)
    assert capsys.readouterr().err == "The linkage of 8,000 objects: this is one long step.\n"


@pytest.mark.parametrize(
    ("said", "job"),
    [
        ("Composition: row", lambda X: fl.similarity(X) @ fl.similarity(X)),
        ("Closure: step", lambda X: fl.similarity(X).closure("product")),
        ("Transitivity: row", lambda X: fl.similarity(X).is_transitive("lukasiewicz")),
        ("Similarities: block", fl.similarity),
        ("Start 10 of 10", lambda X: fl.cmeans(X, 3)),
        ("Closure: row", lambda X: fl.similarity(X).closure()),
        ("The average linkage of", lambda X: fl.study(X, method="average")),
        ("The silhouette of", lambda X: fl.validity.fuzzy_silhouette(fl.cmeans(X, 3))),
        ("Iteration", fl.agglomerate),
        ("Comparing with noise", lambda X: fl.study(X[::10]).noise()),
        ("Resampling", lambda X: fl.study(X[::10]).stability()),
    ],
)
def test_long_work_says_how_far_it_has_got(said, job, monkeypatch, capsys):
    monkeypatch.delenv("FUZZYLAB_QUIET")
    monkeypatch.setattr(progress, "PATIENCE", -1)
    monkeypatch.setattr(progress, "SLOW_FROM", 0)
    job(fl.datasets.blobs(4)[0])
    assert said in capsys.readouterr().err
    monkeypatch.setenv("FUZZYLAB_QUIET", "1")
    job(fl.datasets.blobs(4)[0])
    assert not capsys.readouterr().err
