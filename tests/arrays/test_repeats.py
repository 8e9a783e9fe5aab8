"""Numbering equal values, held to np.unique."""

import numpy as np
import pytest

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
