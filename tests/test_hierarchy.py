"""Levels, classes and linkage."""

import numpy as np
import pytest
from hypothesis import given
from scipy.cluster import hierarchy as sch
from scipy.spatial.distance import squareform
from strategies import as_sets, chain, naive_closure, similarities

import fuzzylab as fl


def test_the_five_partitions_of_the_lecture(sites):
    tree = fl.hierarchy(sites)
    assert {level: tree.classes(level) for level in tree.levels} == {
        1: [["I"], ["II"], ["III"], ["IV"], ["V"]],
        0.8: [["I", "III"], ["II"], ["IV"], ["V"]],
        0.6: [["I", "III"], ["II"], ["IV", "V"]],
        0.5: [["I", "III", "IV", "V"], ["II"]],
        0.4: [["I", "II", "III", "IV", "V"]],
    }
    assert len(tree.classes(np.arange(0, 1.05, 0.1)[6])) == 3


def test_family():
    tree = fl.hierarchy(fl.datasets.load("family"))
    assert tree.levels == [1, 0.9, 0.85, 0.8, 0.2]
    assert ["son", "daughter", "mother"] in tree.classes(0.85)


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (0.8, [(1, 13), (6, 8, 16), (2, 5, 7, 11, 14), (4, 9, 10, 12, 15), (3,)]),
        (0.6, [(1, 6, 8, 13, 16), (2, 5, 7, 11, 14), (4, 9, 10, 12, 15), (3,)]),
        (0.5, [(1, 4, 6, 8, 9, 10, 12, 13, 15, 16), (2, 5, 7, 11, 14), (3,)]),
        (0.4, [range(1, 17)]),
    ],
)
def test_tamura(level, expected):
    found = fl.hierarchy(fl.datasets.load("tamura")).classes(level)
    assert as_sets(found) == as_sets([f"x{i}" for i in members] for members in expected)


@given(similarities)
def test_classes_are_the_rows_of_the_closures_cuts(r):
    tree, closed = fl.hierarchy(r), naive_closure(r)
    assert tree.levels == sorted(set(closed.flat), reverse=True)
    for level, count in zip(tree.levels, tree.counts, strict=True):
        rows = dict.fromkeys(tuple(np.flatnonzero(row >= level)) for row in closed)
        expected = [[f"x{i + 1}" for i in row] for row in rows]
        assert tree.classes(level) == tree.classes(count=count) == expected


@given(similarities.filter(lambda r: len(r) > 1))
def test_scipy_accepts_the_linkage(r):
    merges = fl.hierarchy(r).linkage
    assert sch.is_valid_linkage(merges) and sch.is_monotonic(merges)
    assert sch.to_tree(merges).count == len(r)
    np.testing.assert_allclose(1 - squareform(sch.cophenet(merges)), naive_closure(r), atol=1e-14)


@pytest.mark.parametrize(
    "links",
    [
        np.random.default_rng(0).random(200),
        0.5 + np.arange(50) * 1e-11,
        1 - np.arange(1, 50) * 1e-9,
        10.0 ** -np.arange(25, 60),
    ],
)
def test_cutting_at_a_printed_level_gives_its_classes(links):
    tree = fl.hierarchy(chain(links))
    assert len(tree.levels) == len(links) + 1
    for level, text in zip(tree.levels, tree.printed_levels, strict=True):
        assert tree.classes(float(text)) == tree.classes(level)


def test_ties_are_one_level():
    assert fl.hierarchy(chain([0.8, 0.7 + 0.1, 1 - 0.2])).levels == [1, 0.8]
    with pytest.raises(ValueError, match="nearest counts are 1 and 4"):
        fl.hierarchy(fl.similarity([0, 2, 4, 6])).classes(count=2)


def test_equal_objects_are_together_at_one():
    tree = fl.hierarchy(fl.similarity([2, 2, 5]))
    assert tree.classes(1) == [["x1", "x2"], ["x3"]]
    with pytest.raises(ValueError, match="the most, at λ = 1, is 2"):
        tree.classes(count=3)


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (fl.datasets.load("pollution"), "fl.similarity"),
        ([[0.1, 0.2], [0.3, 0.4], [0.5, 0.6]], "fl.similarity"),
        ([1, 5, 6], "fl.similarity"),
        ([[0, 3], [3, 0]], "distances"),
        ([[0, 0.3], [0.3, 0]], "distances"),
        ([[1, 0.3], [0.5, 1]], "not symmetric.*symmetric_closure"),
    ],
)
def test_what_is_no_similarity_is_refused_with_advice(data, advice):
    with pytest.raises(ValueError, match=advice):
        fl.hierarchy(data)


@pytest.mark.parametrize("arguments", [{}, {"level": 0.5, "count": 2}, {"level": 2}, {"count": 0}])
def test_bad_requests_for_classes(sites, arguments):
    with pytest.raises(ValueError, match="level|count"):
        fl.hierarchy(sites).classes(**arguments)
