"""Votes and averages, against their definitions written as plain loops."""

import numpy as np
import pytest

from labtools.arrays import repeats
from labtools.arrays.neighbors import Method, averages, shares, votes

KS = [1, 2, 5, 12]
SIZES = [(30, 6, 2), (900, 2, 3), (900, 25, 2), (1200, 25, 9)]


def neighbors_and_say(train, point, k, weights):
    distances = np.sqrt(((train - point) ** 2).sum(axis=1))
    order = np.argsort(distances, kind="stable")
    rows = order[distances[order] <= distances[order[k - 1]] * (1 + 1e-9)]
    if weights == "uniform":
        return rows, np.ones(len(rows))
    return rows, (distances[rows] == 0) * 1.0 if distances[rows[0]] == 0 else 1 / distances[rows]


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_votes_shares_and_averages(awkward, weights):
    how = Method(scale=False, weights=weights)
    for count, tests, features in SIZES:
        train, test = awkward(count, tests, features)
        rng = np.random.default_rng(count)
        classes, values = rng.permutation(np.arange(count) % 3), rng.uniform(1, 2, count)
        winners = votes(train.T, test.T, classes, KS, how)
        means = averages(train.T, test.T, values, KS, how)
        proportions = shares(train.T, test.T, classes, KS[-1], how)
        for i, point in enumerate(test):
            for j, k in enumerate(KS):
                rows, say = neighbors_and_say(train, point, k, weights)
                totals = np.bincount(classes[rows], say, 3)
                leading = totals >= totals.max() * (1 - 1e-9)
                assert winners[i, j] == classes[rows][leading[classes[rows]]][0]
                assert means[i, j] == pytest.approx(np.average(values[rows], weights=say), 1e-12)
            assert proportions[i] == pytest.approx(totals / totals.sum())


def test_rows_with_one_hash_are_still_told_apart(monkeypatch):
    monkeypatch.setattr(repeats, "mixed", lambda keys, column: keys)
    firsts, sets = repeats.distinct(np.array([[3.0, 1, 3, 1, 2], [0, 0, 0, 7, 0]]))
    assert (firsts.tolist(), sets.tolist()) == ([0, 1, 3, 4], [0, 1, 0, 2, 3])


def test_repeats_are_noticed_only_where_they_are_many():
    rng = np.random.default_rng(0)
    assert repeats.has_many_repeats(rng.integers(5, size=(3, 5000)) * 1.0)
    assert not repeats.has_many_repeats(rng.integers(5, size=(9, 5000)) * 1.0)


def test_many_ks_and_classes_are_tallied_in_pieces():
    rng = np.random.default_rng(1)
    train, test, classes = rng.normal(size=(2, 400)), rng.normal(size=(2, 90)), np.arange(400) % 50
    together = votes(train, test, classes, range(1, 201), Method())
    for k in 1, 77, 200:
        assert np.array_equal(together[:, k - 1], votes(train, test, classes, [k], Method())[:, 0])
