"""A number stands for its decimal, in float32 too, and however large an offset it has."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_similarity

import fuzzylab as fl

ROWS = [[1, 0.7, 0.1], [0.7, 1, 0.8], [0.1, 0.8, 1]]


@pytest.mark.parametrize(
    "narrow",
    [
        np.float32(ROWS),
        np.float16(ROWS),
        list(np.float32(ROWS)),
        [[1, np.float32(0.7), 0.1], *ROWS[1:]],
        np.array([[1, np.float32(0.7), 0.1], *ROWS[1:]], dtype=object),
        pd.DataFrame(ROWS).astype("Float32"),
        pd.DataFrame(ROWS).astype({0: "float32", 1: "Float32"}),
    ],
)
def test_a_narrow_float_is_its_decimal_in_any_container(narrow):
    assert np.asarray(fl.Relation(narrow)).tolist() == ROWS
    assert fl.hierarchy(narrow).levels == [1, 0.8, 0.7]
    assert fl.similarity(narrow, c=np.float32(0.1)) == fl.similarity(ROWS, c=0.1)


def test_a_gap_among_narrow_floats_is_named():
    with pytest.raises(ValueError, match="row 'x2', column 'a'"):
        fl.similarity(pd.DataFrame({"a": [0.7, None]}, dtype="Float32"))


def test_float32_cosines_of_parallel_rows():
    tree = fl.hierarchy(cosine_similarity(np.float32([[2, 3], [4, 6], [3, 1]])))
    assert tree.printed_levels == ["1", "0.789"]


@given(st.integers(0, 999), st.integers(2, 300))
def test_a_float32_similarity_is_accepted_and_cut_at_its_own_entries(seed, features):
    rng = np.random.default_rng(seed)
    a = cosine_similarity(rng.random((6, features), dtype=np.float32))
    a[0, 1] = np.nextafter(a[1, 0], np.float32(0))
    tree = fl.hierarchy(a)
    for (i, j), level in np.ndenumerate(a):
        assert np.asarray(fl.Relation(a).cut(level))[i, j] == 1
        assert tree.assignments(level)[i] == tree.assignments(level)[j]


def test_mirror_images_in_float32_stay_together_beside_a_short_decimal():
    near, just_too_far = np.float32(0.952 - 9.2e-7), np.float32(0.952 - 9.9e-7)
    assert fl.Relation(np.float32([[1, near], [just_too_far, 1]])).is_symmetric()


def test_float32_excuses_only_its_own_error():
    with pytest.raises(ValueError, match="from 0 to 1"):
        fl.Relation(np.float32([[1.00001]]))
    assert not fl.Relation(np.float32([[1, 0.5], [0.50001, 1]])).is_symmetric()
    assert not fl.Relation(np.float32([[0.99999]])).is_reflexive()


tables = st.lists(st.tuples(*[st.integers(0, 12)] * 3), min_size=3, max_size=6, unique=True)
offsets = st.sampled_from([1e3, 1e5, -1e7, 1e11])
BY_GAPS = [
    "hamming",
    "euclidean",
    "chebyshev",
    "reciprocal",
    "exp_distance",
    "exponential",
    "correlation",
]


@given(tables, offsets, st.sampled_from(BY_GAPS))
def test_an_offset_changes_no_similarity(tenths, offset, formula):
    x = np.vstack([tenths, [13, 14, 15]]) / 10 + [0, 2, 4]
    assert fl.similarity(x + offset, formula) == fl.similarity(x, formula)


@given(tables, offsets, st.sampled_from(["range", "zscore"]))
def test_an_offset_changes_no_scaling(tenths, offset, method):
    x = np.vstack([tenths, [13, 14, 15]]) / 10
    np.testing.assert_allclose(
        fl.standardize(x + offset, method), fl.standardize(x, method), rtol=0, atol=1e-14
    )


def test_small_differences_of_large_numbers_still_reach_their_level():
    R = fl.similarity(np.array([0.1, 0.2, 0.3, 0.4, 1]) + 1e5, "hamming", c=1)
    assert len(fl.hierarchy(R).classes(0.9)) == 2
    far_pairs = fl.similarity([0, 0.1, 100_000.1, 100_000.2], "reciprocal")
    assert len(fl.hierarchy(far_pairs).classes(1)) == 2
    assert fl.similarity([0, 0.99999], c=1).cut(1e-5) == np.ones((2, 2))
    assert (~fl.Relation([[0.99999]])).cut(1e-5) == [[1]]


def test_a_decimal_computed_in_float32_reaches_its_level():
    r = 1 - np.float32(0.1) * np.float32([[0, 6, 9], [6, 0, 9], [9, 9, 0]])
    assert fl.hierarchy(r).levels == [1, 0.4, 0.1]


def test_a_date_beside_a_float32_column_is_named():
    X = pd.DataFrame({"a": np.float32([1, 2]), "b": pd.date_range("2020", periods=2)})
    with pytest.raises(ValueError, match="column 'b'"):
        fl.similarity(X)
