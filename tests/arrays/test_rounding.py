"""Rounding, overflow and underflow never cost a shortlist a neighbor or a tie."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from labtools.arrays.distance import lengths
from labtools.arrays.products import product_route, raised
from labtools.arrays.routes import bar_for
from tests.arrays.plain import ROUTES, check_shortlists

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("features", [1, 50, 100_000])
def test_the_allowance_covers_the_worst_rounding_in_both_directions(dtype, features):
    """In exact fractions: the kth row's score is rounded down, and that of a tied row up."""
    eps, tiny = Fraction(float(np.finfo(dtype).eps)), Fraction(float(np.finfo(dtype).tiny))

    def score(q, away, direction):
        rounding = (features + 4) * eps * (2 * q + away) ** 2 + 2 * features * tiny
        return away**2 - q**2 + direction * rounding

    sizes = [Fraction(size) for size in (0, 1e-30, 1e-3, 1, 2, 3, 1e3, 1e9)]
    for q, away in product(sizes, sizes):
        kth, square = np.array([[score(q, away, -1)], [q**2]], dtype=float)
        highest = raised(kth, square, features, dtype).item()
        assert highest >= float(score(q, away * (1 + Fraction(1, 10**9)), +1))


def ring(rng, count, features, radii):
    directions = rng.normal(size=(count, features))
    return directions / np.linalg.norm(directions, axis=1, keepdims=True) * np.c_[radii]


@pytest.mark.parametrize("route", ["scan", "wide tree", "float32", "float64"])
@pytest.mark.parametrize("count, features", [(300, 2), (300, 60), (5001, 3)])
@pytest.mark.parametrize("offset", [0, 1, 30])
def test_rows_at_the_very_edge_of_a_tie(route, count, features, offset):
    """Twenty rows lie around the point, within two billionths of each other. Half are tied."""
    rng = np.random.default_rng(offset)
    for k in 1, 4:
        point = np.full((1, features), offset * 1.1)
        edge = point + ring(rng, 20, features, 1 + np.linspace(0, 2.05e-9, 20))
        others = ring(rng, count - 20, features, rng.uniform(500, 900, count - 20))
        others[::2] = ring(rng, 1, features, [500])  # so that the center is far from the point
        for rest in others, point + (others - point) / 200:
            train = rng.permutation(np.vstack([edge, rest]))
            assert check_shortlists(ROUTES[route](train, k), train, point, k) == 1


# Powers of two near which squares leave the range of float32 or float64, or a route gives up.
EDGES = [*range(-80, -60, 2), *range(56, 68), *range(-540, -490, 6), 248, 250, *range(496, 516, 2)]


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_is_right_or_gives_up_where_squares_leave_the_range_of_a_float(route):
    rng = np.random.default_rng(0)
    train, near = rng.uniform(-1, 1, (100, 2)), rng.uniform(-1, 1, (6, 2))
    test = np.vstack([near, near / 20, near * 2.0 ** np.c_[[2, 4, 7, 12, 40, 70]]])
    settled = [
        check_shortlists(ROUTES[route](train * 2.0**power, 2), train, test, 2, unit=2.0**power)
        for power in EDGES
    ]
    assert max(settled) >= len(test) - 2  # the last two are so far off that every row ties


@pytest.mark.parametrize("far", [-1e19, -1e39, 1e39, -1e150])
@pytest.mark.parametrize("column", [0, 1, 2])
def test_rows_too_large_for_float32_hide_no_others(far, column):
    rng = np.random.default_rng(column)
    train, test = rng.normal(size=(3000, 3)), rng.normal(size=(40, 3))
    train[rng.integers(3000, size=20), column] = far
    check_shortlists(ROUTES["float32"](train, 5), train, test, 5)
    assert check_shortlists(ROUTES["float64"](train, 5), train, test, 5) == 40


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("count, k", [(512, 1), (513, 1), (1023, 3), (4097, 12), (150_001, 1)])
def test_the_rows_that_fill_out_a_long_table_are_never_neighbors(dtype, count, k):
    """They would lie in the middle of this ring. The last real row is as easy to lose."""
    rng = np.random.default_rng(count)
    train = ring(rng, count, 3, rng.uniform(5, 9, count))
    test = np.vstack([np.median(train, axis=0), rng.normal(size=(4, 3)), train[[0, -1]]])
    assert check_shortlists(product_route(train.T, 7, k, dtype), train, test, k) == 7


@pytest.mark.parametrize("count, k", [(1, 1), (9, 9), (50, 2), (999, 40), (5000, 700), (70_001, 3)])
def test_k_scores_reach_the_bar_and_few_more(count, k):
    scores = np.random.default_rng(count).normal(size=(20, count))
    reached = (scores <= bar_for(scores, k)[:, None]).sum(axis=1)
    assert k <= reached.min() and reached.mean() <= 2 * k


def test_extreme_lengths_are_measured_even_if_numpy_is_told_to_raise():
    sides = np.array([[3.0, -4.0]]) * 2.0 ** np.c_[[-1070, -600, 0, 600, 990]]
    with np.errstate(all="raise"):
        found = lengths(sides)
    assert found.tolist() == np.hypot(*sides.T).tolist()
