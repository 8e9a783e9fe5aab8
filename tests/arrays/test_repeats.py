"""Finding equal values and equal rows, held to np.unique and to plain loops."""

import numpy as np
import pytest

from labtools.arrays import repeats
from labtools.arrays.repeats import numbered

WORDS = np.array(["Gentoo", "", "Adélie", "gentoo", "Gentoo ", "nan", "企鹅", "ab", "ba"])


@pytest.mark.parametrize("count", [0, 7, 3000])
@pytest.mark.parametrize("step", [1, -2])
def test_words_are_numbered_in_order(count, step):
    words = np.random.default_rng(0).choice(WORDS, count)[::step]
    for ours, theirs in zip(numbered(words), np.unique(words, return_inverse=True), strict=True):
        assert ours.tolist() == theirs.tolist()


def test_words_with_the_same_hash_stay_apart():
    # These two (Thue and Morse's sequence and its opposite) defeat any hash made of powers.
    bits = np.bitwise_count(np.arange(256)) % 2
    pair = ["".join(np.array(list(letters))[bits]) for letters in ("ab", "ba")]
    found, places = numbered(np.array(pair * 300))
    assert found.tolist() == pair and places.tolist() == [0, 1] * 300


def test_rows_with_one_hash_are_still_told_apart(monkeypatch):
    monkeypatch.setattr(repeats, "mixed", lambda keys, column: keys)
    firsts, sets = repeats.distinct(np.array([[3.0, 1, 3, 1, 2], [0, 0, 0, 7, 0]]))
    assert (firsts.tolist(), sets.tolist()) == ([0, 1, 3, 4], [0, 1, 0, 2, 3])


def test_repeats_are_noticed_only_where_they_are_many():
    rng = np.random.default_rng(0)
    assert repeats.has_many_repeats(rng.integers(5, size=(3, 5000)) * 1.0)
    assert not repeats.has_many_repeats(rng.integers(5, size=(9, 5000)) * 1.0)


@pytest.mark.parametrize("k", [1, 3])
def test_only_the_first_k_copies_of_a_row_are_kept(k):
    rows = np.random.default_rng(k).integers(3, size=(60, 2)).tolist()
    expected = [i for i, row in enumerate(rows) if rows[:i].count(row) < k]
    assert repeats.first_copies(np.array(rows, float).T, k).tolist() == expected


def test_the_rows_of_a_survey_all_get_different_hashes():
    keys = np.zeros(5**7, np.uint64)
    for column in np.indices([5] * 7).reshape(7, -1) - 2.0:
        keys = repeats.mixed(keys, column)
    assert len(np.unique(keys)) == 5**7


@pytest.mark.parametrize("values", [[2.5, np.nan, -1.0], ["b", None, "a"]])
def test_in_a_long_column_missing_values_get_no_number(values):
    found, places = numbered(np.array(values * 300))
    assert found.tolist() == [values[2], values[0]] and places.tolist() == [1, -1, 0] * 300
