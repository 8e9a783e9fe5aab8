"""Votes and averages, against their definitions written as plain loops."""

import numpy as np
import pytest

from labtools.arrays.neighbors import Method, averages, shares, votes
from labtools.arrays.repeats import has_many_repeats
from tests.arrays.plain import all_distances, taking_part

KS = [1, 2, 5, 12]
SIZES = [(30, 6, 2), (900, 2, 3), (900, 25, 2), (1200, 25, 9)]


def neighbors_and_say(train, point, k, how):
    distances = all_distances(train, point, how.metric)
    rows = taking_part(distances, k)
    if how.weights == "uniform":
        return rows, np.ones(len(rows))
    return rows, (distances[rows] == 0) * 1.0 if distances[rows[0]] == 0 else 1 / distances[rows]


def check_predictions(train, test, how):
    count = len(train)
    rng = np.random.default_rng(count)
    classes, values = rng.permutation(np.arange(count) % 3), rng.uniform(1, 2, count)
    winners = votes(train.T, test.T, classes, KS, how)
    means = averages(train.T, test.T, values, KS, how)
    proportions = shares(train.T, test.T, classes, KS[-1], how)
    for i, point in enumerate(test):
        for j, k in enumerate(KS):
            rows, say = neighbors_and_say(train, point, k, how)
            totals = np.bincount(classes[rows], say, 3)
            leading = totals >= totals.max() * (1 - 1e-9)
            assert winners[i, j] == classes[rows][leading[classes[rows]]][0]
            assert means[i, j] == pytest.approx(np.average(values[rows], weights=say), 1e-12)
        assert proportions[i] == pytest.approx(totals / totals.sum())


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_votes_shares_and_averages(awkward, weights):
    for size in SIZES:
        check_predictions(*awkward(*size), Method(scale=False, weights=weights))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("tests", [1, 2, 12])
def test_copies_count_as_often_as_they_appear(metric, weights, tests):
    """A few rows have hundreds of copies and most have one or two, so k cuts across the sets."""
    rng = np.random.default_rng(tests)
    rows = rng.normal(size=(150, 5))
    train = rows[rng.permutation(np.r_[:150, 50:150:2, rng.integers(3, size=600)])]
    test = np.vstack([rng.normal(size=(5, 5)), rows[[0, 50]]])[np.arange(tests) % 7]
    assert has_many_repeats(train.T)
    check_predictions(train, test, Method(False, weights, metric))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_every_row_ties_for_a_point_whose_standard_units_overflow(metric):
    train, test = np.array([[1e-200, 2e-200, 4e-200]]), np.array([[-1e200, 1e200]])
    means = averages(train, test, np.array([1.0, 2, 9]), [1], Method(True, "distance", metric))
    assert means.tolist() == [[4], [4]]


def test_many_ks_and_classes_are_tallied_in_pieces():
    rng = np.random.default_rng(1)
    train, test, classes = rng.normal(size=(2, 400)), rng.normal(size=(2, 90)), np.arange(400) % 50
    together = votes(train, test, classes, range(1, 201), Method())
    for k in 1, 77, 200:
        assert np.array_equal(together[:, k - 1], votes(train, test, classes, [k], Method())[:, 0])


def test_longer_and_longer_ties_are_handed_from_route_to_route():
    """Some test rows are at the centers of circles of training rows, and the rest are not."""
    rng = np.random.default_rng(2)
    sizes = [5, 20, 100, 200, 700]
    centers = 10.0 * np.arange(1, 6)
    circles = [x + np.exp(2j * np.pi * np.arange(n) / n) for x, n in zip(centers, sizes)]
    train = np.vstack([np.concatenate(circles).view(float).reshape(-1, 2), rng.random((3000, 2))])
    test = rng.permutation(np.vstack([np.c_[centers, np.zeros(5)], rng.random((1500, 2))]))
    values = rng.random(len(train))
    expected = [values[taking_part(all_distances(train, point), 2)].mean() for point in test]
    means = averages(train.T, test.T, values, [2], Method(scale=False))
    assert means[:, 0] == pytest.approx(expected, rel=1e-12)
