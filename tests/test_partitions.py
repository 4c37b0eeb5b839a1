"""c-means, the validity indices and competitive agglomeration."""

import numpy as np
import pandas as pd
import pytest
import skfuzzy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics import silhouette_samples, silhouette_score

import fuzzylab as fl
from fuzzylab import validity
from fuzzylab.partitions import cmeans, large
from fuzzylab.partitions.agglomeration import compete
from fuzzylab.partitions.method import Iteration
from fuzzylab.partitions.points import spread_out, squared_distances

IRIS = load_iris().data
TRIANGLE = [[0, 0], [6, 0], [3, 5]]
CLOUDS = fl.datasets.blobs(TRIANGLE, 60)[0]
pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("start", ["spread", "random"])
@pytest.mark.parametrize("m", [1.5, 2, 3])
def test_iris_agrees_with_scikit_fuzzy(m, start):
    centers, u, _, _, objective, _, coefficient = skfuzzy.cmeans(IRIS.T, 3, m, 1e-9, 1000, seed=0)
    P = fl.cmeans(IRIS, 3, m, start=start)
    ours, theirs = P.centers[:, 0].argsort(), centers[:, 0].argsort()
    np.testing.assert_allclose(P.centers[ours], centers[theirs], atol=1e-4)
    np.testing.assert_allclose(P.memberships[:, ours], u.T[:, theirs], atol=1e-4)
    assert P.objective == pytest.approx(objective[-1])
    assert validity.partition_coefficient(P) == pytest.approx(coefficient, abs=1e-5)


@given(st.integers(0, 999), st.integers(2, 4), st.sampled_from([1.3, 2, 3]))
@settings(max_examples=30)
def test_each_iteration_is_the_definition_and_lowers_the_objective(seed, c, m):
    x = np.random.default_rng(seed).normal(size=(15, 2))
    P = fl.cmeans(x, c, m, seed=seed, starts=1, max_iter=4, tol=0)
    assert len(P.history) == 5 and (np.diff([step.objective for step in P.history]) <= 1e-12).all()
    for k in range(4):
        u, d = P.at(k).memberships, ((x[:, None] - P.history[k].centers) ** 2).sum(axis=2)
        assert P.history[k].objective == pytest.approx((u**m * d).sum())
        np.testing.assert_allclose(P.history[k + 1].centers, (u**m).T @ x / (u**m).sum(0)[:, None])


def test_many_points_are_handled_in_blocks_with_the_same_result():
    many = fl.cmeans(np.tile(CLOUDS, (300, 1)), 3, start=TRIANGLE)
    np.testing.assert_allclose(
        many.centers, fl.cmeans(CLOUDS, 3, start=TRIANGLE).centers, atol=1e-9
    )


@pytest.mark.parametrize("m", [1.001, 1.7, 2, 5])
def test_the_quick_step_on_a_large_table_is_the_plain_one(m):
    x = np.random.default_rng(0).normal(size=(2 * large.HEIGHT + 7, 3)).round(1)
    assert x.size >= large.LEAST_ENTRIES
    method = cmeans.CMeans(m, tol=0)
    state = Iteration(np.array([x[0], x[1], [0, 0, 0], [1e3, 0, 0]]))  # On points, and far off.
    quick, plain = method.step_on(x)(state), method.step(x, state)
    assert quick[0] == pytest.approx(plain[0], rel=1e-10)
    np.testing.assert_allclose(quick[1].centers, plain[1].centers, atol=1e-9)


def test_distances_are_stored_by_cluster_but_are_the_plain_ones():
    centers = CLOUDS[:4]
    plain = ((CLOUDS[:, None] - centers) ** 2).sum(axis=2)
    np.testing.assert_allclose(squared_distances(CLOUDS, centers), plain)


@pytest.mark.parametrize("copies", [1, 40])
@pytest.mark.parametrize("m", [1.7, 2])
@pytest.mark.parametrize("gap", [1e2, 1e3, 1e9])
def test_tight_clusters_far_from_the_mean_lose_no_digits(gap, m, copies):
    x = np.tile(np.vstack([CLOUDS, CLOUDS + gap]), (copies, 1))
    P = fl.cmeans(x, 6, m, start=np.vstack([TRIANGLE, np.add(TRIANGLE, gap)]), max_iter=1, tol=0)
    d = ((x[:, None] - P.history[0].centers) ** 2).sum(axis=2)
    u = d ** (-1 / (m - 1))
    pull = (u / u.sum(axis=1, keepdims=True)) ** m
    assert P.history[0].objective == pytest.approx((pull * d).sum(), rel=1e-6)
    means = pull.T @ x / pull.sum(0)[:, None]
    np.testing.assert_allclose(P.centers, means, rtol=0, atol=1e-5 * copies**0.5)


def test_m_near_one_is_k_means():
    centers = KMeans(3, n_init=10, random_state=0, tol=0).fit(CLOUDS).cluster_centers_
    ours = fl.cmeans(CLOUDS, 3, m=1.001).centers
    np.testing.assert_allclose(np.sort(ours, axis=0), np.sort(centers, axis=0), atol=1e-6)


def test_points_on_centres():
    memberships = fl.cmeans([0, 1, 4], 2, start=[0, 4]).at(0).memberships
    np.testing.assert_allclose(memberships, [[1, 0], [0.9, 0.1], [0, 1]], atol=1e-14)
    assert cmeans.memberships(np.array([[0.0, 0, 81]]), 2).tolist() == [[0.5, 0.5, 0]]


def test_four_pairs_for_any_seed_and_the_global_generator_untouched():
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    for seed in range(60):
        P = fl.cmeans([0, 1, 10, 11, 20, 21, 50, 51], 4, seed=seed)
        assert P.assignments().tolist() == [0, 0, 1, 1, 2, 2, 3, 3]
        assert P.objective == pytest.approx(1.9938, abs=5e-5)
    assert (np.random.get_state()[1] == before).all()  # noqa: NPY002


@pytest.mark.parametrize("method", [lambda x: fl.cmeans(x, 3), fl.agglomerate])
@pytest.mark.parametrize("moved", [CLOUDS * 1e-7, CLOUDS + 1e9, np.c_[CLOUDS, np.full(180, 0.1)]])
def test_units_and_constant_features_change_nothing(method, moved):
    np.testing.assert_allclose(method(moved).memberships, method(CLOUDS).memberships, atol=1e-5)


def test_trouble_gets_a_warning_that_says_what_to_change():
    with pytest.warns(UserWarning, match="met at the mean.*m nearer to 1"):
        fl.cmeans(np.random.default_rng(0).random((200, 50)), 3, starts=1)
    with pytest.warns(UserWarning, match="Raise max_iter"):
        fl.cmeans(IRIS, 3, max_iter=2)


@pytest.mark.parametrize("method", [lambda x: fl.cmeans(x, 3), fl.agglomerate])
def test_labels_travel_and_predictions_match_columns_by_name(method):
    X = pd.DataFrame(CLOUDS, [f"p{i}" for i in range(180)], ["east", "north"])
    P = method(X)
    assert sorted(sum(P.classes(), [])) == sorted(X.index) and len(repr(P)) < 500
    np.testing.assert_allclose(P.predict(X[["north", "east"]]), P.memberships)
    np.testing.assert_allclose(P.predict(CLOUDS), P.memberships)
    assert all(np.size(part) <= 30 for step in P.history for part in vars(step).values())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fl.cmeans(CLOUDS, 3, m=1), "m must be a number greater than 1"),
        (lambda: fl.cmeans([1, np.nan, 3], 2), "row 'x2'"),
        (lambda: fl.cmeans([1, 1, 2, 2], 3, start="random"), "the 2 different rows"),
        (lambda: fl.cmeans(CLOUDS, 2.5), "count"),
        (lambda: fl.cmeans(CLOUDS, 2, start=TRIANGLE), "3 centres, but count is 2"),
        (lambda: fl.cmeans(CLOUDS, 2, tol=-1), "tol"),
        (lambda: fl.cmeans([0, 0, 1, 10, 20], 3, start=[0, 0, 1]), "centres 1 and 2 are the same"),
        (lambda: fl.cmeans([0, 1, 9], 2, start=[0.3, 0.1 + 0.2]), "centres 1 and 2 are the same"),
        (lambda: fl.cmeans([[0, 1], [9, 1]], 2, start=[[3, 0], [3, 2]]), "are the same"),
        (lambda: fl.agglomerate(CLOUDS, start=[[0, 0], [1, 1], [0, 0]]), "centres 1 and 3"),
        (lambda: fl.cmeans(CLOUDS, 2, seed=0.5), "Generator"),
        (lambda: fl.cmeans(CLOUDS, 2).predict([1, 2]), "list of one row"),
        (lambda: fl.agglomerate(CLOUDS, preset="best"), "'paper', 'robust'"),
        (lambda: fl.agglomerate(CLOUDS, start=1000), "at most 100"),
        (lambda: fl.agglomerate(CLOUDS, m=2000), "too large"),
        (lambda: fl.agglomerate([[1, 2], [1, 2]]), "nothing to cluster"),
        (lambda: validity.partition_coefficient([[0.9, 0.8], [0.1, 0.2]]), "adds up to 1.7"),
        (lambda: validity.fuzzy_entropy([[1], [1]]), "two clusters"),
        (lambda: validity.xie_beni(np.eye(2)), "fl.cmeans"),
        (lambda: validity.sweep(CLOUDS, range(1, 4)), "2 or more"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_hard_partition():
    U = np.eye(3)[[0, 1, 2, 2]]
    assert validity.partition_coefficient(U) == validity.modified_coefficient(U) == 1
    assert validity.partition_entropy(U) == validity.fuzzy_entropy(U) == 0


@given(st.integers(0, 999), st.integers(2, 9), st.floats(0, 3))
def test_fuzzy_entropy_is_the_partition_coefficient_rescaled(seed, c, p):
    U = np.random.default_rng(seed).dirichlet(np.ones(c), 6)
    entropy = validity.fuzzy_entropy(U, p)
    assert entropy == pytest.approx(4 * c ** (p - 1) * (1 - validity.partition_coefficient(U)))
    assert entropy <= validity.fuzzy_entropy(np.full((6, c), 1 / c), p)


def test_indices_by_hand():
    P = fl.cmeans([0, 1, 4], 2, start=[0, 4]).at(0)
    assert validity.partition_entropy(P) == pytest.approx(
        -(0.9 * np.log(0.9) + 0.1 * np.log(0.1)) / 3
    )
    assert validity.xie_beni(P) == pytest.approx(0.9 / (3 * 16))
    assert validity.fukuyama_sugeno(P) == pytest.approx(0.9 - 1.81 * 25 / 9 - 1.01 * 49 / 9)
    assert validity.fuzzy_silhouette(P) == pytest.approx((3 / 4 + 0.8 * 2 / 3 + 0) / 2.8)
    crisp = fl.cmeans(CLOUDS, 3, m=1.001)
    assert validity.fuzzy_silhouette(crisp) == pytest.approx(
        silhouette_score(CLOUDS, crisp.assignments())
    )


def test_a_sweep_finds_the_count_flags_an_edge_and_shows_progress_when_long(monkeypatch, capsys):
    monkeypatch.delenv("FUZZYLAB_QUIET")
    assert set(validity.best(validity.sweep(CLOUDS, range(2, 6), m=1.6))["count"]) <= {3, 4}
    assert not capsys.readouterr().err
    monkeypatch.setattr("fuzzylab.relations.progress.PATIENCE", -1)
    with pytest.warns(UserWarning, match="edge of the range 2 to 3.*MPC"):
        assert validity.best(validity.sweep(CLOUDS, [2, 3]))["at edge"].all()
    assert "Sweep: count 2 of 2" in capsys.readouterr().err


def test_competition_meets_the_condition_for_a_minimum():
    d, sizes, alpha = np.random.default_rng(0).uniform(1, 2, (3, 8)), np.array([3.0, 4, 1]), 0.02
    u = compete(d.T, sizes, alpha).T
    assert np.ptp(u * d - alpha * sizes[:, None], axis=0).max() < 1e-14


@pytest.mark.parametrize("preset", ["paper", "robust"])
@pytest.mark.parametrize("start", [6, 15, 30])
def test_the_papers_experiment_ends_at_the_three_clouds(preset, start):
    P = fl.agglomerate(fl.datasets.blobs(TRIANGLE, 200, seed=start)[0], start, preset)
    assert len(P.history[0].centers) == start
    np.testing.assert_allclose(P.centers[P.centers[:, 0].argsort()], sorted(TRIANGLE), atol=0.4)
    np.testing.assert_allclose([*P.weights.sum(axis=1), *P.memberships.sum(axis=1)], 1)


def test_the_largest_weights_are_the_relevant_features():
    X, truth, matters = fl.datasets.subspaces(50, 4, 10, seed=3)
    P = fl.agglomerate(X)
    assert len(P.centers) == 4
    for j, weights in enumerate(P.weights):
        (owner,) = set(truth[P.assignments() == j])
        assert matters[owner, np.argsort(weights)[-10:]].all()


@given(
    st.lists(st.integers(0, 4), min_size=2, max_size=9).filter(np.ptp),
    st.sampled_from(["paper", "robust"]),
)
@settings(max_examples=60)
@pytest.mark.filterwarnings("ignore:The centres were still moving")
def test_tiny_tied_data_give_a_valid_partition(x, preset):
    u = fl.agglomerate(x, preset=preset).memberships
    assert u.min() >= 0 and np.allclose(u.sum(axis=1), 1)


def test_the_pictures_show_the_partition():
    P = fl.agglomerate(CLOUDS)
    dots, centres = fl.plot.partition(P).collections
    assert np.array_equal(dots.get_offsets(), CLOUDS) and np.array_equal(
        centres.get_offsets(), P.centers
    )
    assert np.array_equal(fl.plot.weights(P).images[0].get_array(), P.weights)
    assert repr(fl.explore.iterations(P, start=-1)).endswith("3 clusters")


@pytest.mark.parametrize(("copies", "m"), [(1, 50), (1, 500), (25, 10)])
def test_a_high_power_of_small_weights_does_not_wipe_out_the_distances(copies, m):
    X, truth = fl.datasets.blobs(4)
    found = fl.agglomerate(np.tile(X, copies), m=m).assignments()
    assert len(set(found)) == 4 and len(set(zip(found, truth, strict=True))) == 4


@pytest.mark.parametrize("method", [lambda x, start: fl.cmeans(x, 3, start=start), fl.agglomerate])
@pytest.mark.parametrize("names", [["a", "b"], None])
def test_starting_centres_match_columns_by_name(method, names):
    X = pd.DataFrame(CLOUDS, columns=names)
    start = X.iloc[[0, 60, 120]]
    turned = method(X, start[X.columns[::-1]])
    np.testing.assert_array_equal(turned.history[0].centers, method(X, start).history[0].centers)
    rows = [row.iloc[::-1] for _, row in start.iterrows()]
    np.testing.assert_array_equal(turned.predict(rows), turned.predict(start))
    with pytest.raises(ValueError, match="do not match"):
        method(X.set_axis(["a", "b"], axis=1), start.set_axis(["a", "c"], axis=1))


def test_of_several_starts_the_best_is_kept():
    X = fl.datasets.blobs(7, [200, 5, 5, 200, 5, 50, 5], gap=8)[0]
    for seed in range(3):
        rng = np.random.default_rng(seed)
        runs = [fl.cmeans(X, 7, 1.2, seed=rng, starts=1, start="random") for _ in range(6)]
        objectives = [run.objective for run in runs]
        best = fl.cmeans(X, 7, 1.2, seed=seed, starts=6, start="random")
        assert best.objective == pytest.approx(min(objectives))
        if min(objectives) < 0.99 * min(objectives[0], objectives[-1]):
            return
    pytest.fail("In none of these was the best start in the middle.")


@pytest.mark.parametrize(
    "call",
    [
        lambda seed: fl.cmeans(CLOUDS, 5, seed=seed, starts=1).history[0].centers,
        lambda seed: fl.agglomerate(CLOUDS, seed=seed).history[0].centers,
        lambda seed: fl.datasets.blobs(3, seed=seed)[0],
        lambda seed: fl.datasets.subspaces(5, 2, 2, seed=seed)[0],
    ],
)
def test_a_seed_may_be_a_generator(call):
    rng = np.random.default_rng(7)
    assert np.array_equal(call(rng), call(7))
    assert not np.array_equal(call(rng), call(7))


def test_each_iteration_of_agglomeration_is_chapter_13():
    x = np.c_[CLOUDS, np.random.default_rng(0).normal(size=180)]
    P = fl.agglomerate(x, x[::60], "paper", merge=False, tau=0.9, m=2.5)
    epsilon = x.var(axis=0).mean() / 2 / 3
    for t in range(1, 12):
        before, now = P.at(t - 1).memberships, P.at(t)
        v = (before**2).T @ x / (before**2).sum(axis=0)[:, None]
        gaps = (x[:, None] - v) ** 2
        S = np.einsum("ij,ijk->jk", before**2, gaps) / (before**2).sum(axis=0)[:, None]
        w = (S + epsilon) ** (-1 / 1.5)
        w /= w.sum(axis=1, keepdims=True)
        D = (w**2.5 * gaps).sum(axis=2)
        N = before.sum(axis=0)
        alpha = 0.9 * np.exp(-abs(t - 10) / 15) * (before**2 * D).sum() / (N**2).sum()
        plain = (1 / D) / (1 / D).sum(axis=1, keepdims=True)
        u = np.maximum(plain + alpha / D * (N - (plain @ N)[:, None]), 0)
        u /= u.sum(axis=1, keepdims=True)
        np.testing.assert_allclose(now.centers, v, atol=1e-10)
        np.testing.assert_allclose(now.weights, w, atol=1e-10)
        np.testing.assert_allclose(now.memberships, u, atol=1e-10)
        assert now.objective == pytest.approx((u**2 * D).sum() - alpha * (u.sum(axis=0) ** 2).sum())


def test_strong_competition_alone_finds_the_three_clouds():
    X = fl.datasets.blobs(TRIANGLE, 200)[0]
    assert len(fl.agglomerate(X, preset="paper", merge=False, tau=2).centers) == 3


def test_the_indices_take_any_partition():
    P = fl.agglomerate(CLOUDS)
    J = (P.memberships**2 * ((CLOUDS[:, None] - P.centers) ** 2).sum(axis=2)).sum()
    assert validity.xie_beni(P) == pytest.approx(J / (180 * pdist(P.centers).min() ** 2))
    assert validity.fuzzy_silhouette(P) > 0.5 and validity.fukuyama_sugeno(P) < 0


def test_indices_by_hand_for_three_clusters():
    U = [[0.5, 0.3, 0.2], [1, 0, 0]]
    assert validity.modified_coefficient(U) == pytest.approx(1 - 3 / 2 * 0.31)
    assert validity.fuzzy_entropy(U) == pytest.approx(4 * 0.31 / np.sqrt(3))
    P = fl.cmeans(CLOUDS, 3)
    second, first = np.sort(P.memberships).T[1:]
    expected = np.average(silhouette_samples(CLOUDS, P.assignments()), weights=first - second)
    assert validity.fuzzy_silhouette(P) == pytest.approx(expected)


def test_a_centre_that_nothing_pulls_on_stays_where_it_is():
    P = fl.cmeans([0, 1, 2], 2, m=1.001, start=[1.5, 1000])
    np.testing.assert_allclose(P.centers, [[1], [1000]])


def test_well_spread_starts_land_one_in_each_cloud():
    X, truth = fl.datasets.blobs(6, 30, gap=12)
    starts = [spread_out(X, 6, np.random.default_rng(seed)) for seed in range(30)]
    reached = [set(truth[squared_distances(X, start).argmin(axis=0)]) for start in starts]
    assert sum(len(clouds) == 6 for clouds in reached) >= 29


@pytest.mark.parametrize(
    ("places", "sizes", "left"),
    [
        ([[0, 0], [100, 0], [50, 87]], [40, 40, 17], 3),
        ([[0, 0], [100, 0], [50, 87]], [40, 40, 15], 2),  # Under half the average size.
        ([[0, 0], [100, 0], [50, 122]], [40, 40, 40], 3),  # The least distance is 0.82 of the mean,
        ([[0, 0], [100, 0], [50, 150]], [40, 40, 40], 2),  # and here 0.72.
    ],
)
def test_the_papers_rules_for_discarding_and_merging(places, sizes, left):
    X = fl.datasets.blobs(places, sizes)[0]
    assert len(fl.agglomerate(X, places, "paper", tau=0).history[2].centers) == left


def test_of_two_clusters_that_merge_the_larger_lives_on():
    places = [[0, 0], [10, 0], [50, 150]]
    P = fl.agglomerate(fl.datasets.blobs(places, [30, 60, 60])[0], places, "paper", tau=0)
    before, after = (P.method.identities(state).tolist() for state in P.history[1:3])
    assert after == before[1:]


def test_the_weights_have_taken_shape_before_competition_begins():
    X, truth, matters = fl.datasets.subspaces(20, 3, 5)
    start = fl.agglomerate(X).at(0)
    owners = [np.bincount(truth[start.assignments() == j]).argmax() for j in range(15)]
    assert start.weights[matters[owners]].mean() > 2 * start.weights[~matters[owners]].mean()
