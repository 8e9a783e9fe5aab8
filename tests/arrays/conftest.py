"""Awkward data. A test that takes `awkward` runs once for each kind."""

import numpy as np
import pytest


def one_outlier(rng, shape):
    points = rng.normal(size=shape)
    points[rng.integers(len(points), size=2)] *= 1e12
    return points


def far_clusters(rng, shape):
    centers = rng.normal(scale=1e5, size=(4, shape[1]))
    return centers[rng.integers(4, size=shape[0])] + rng.normal(size=shape)


def near_ties(rng, shape):
    """Points that float32 cannot tell apart, and some that only just miss a tie in float64."""
    nudges = 10.0 ** rng.integers(-12, -6, (shape[0], 1)) * rng.normal(size=shape)
    return rng.integers(3, size=shape) + nudges


KINDS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "grid": lambda rng, shape: rng.integers(4, size=shape) * 1.0,
    "tenths": lambda rng, shape: rng.integers(600, 640, size=shape) / 10,
    "duplicates": lambda rng, shape: rng.normal(size=(9, shape[1]))[rng.integers(9, size=shape[0])],
    "identical": lambda rng, shape: np.full(shape, 0.1),
    "sorted": lambda rng, shape: np.sort(rng.normal(size=shape), axis=0),
    "timestamps": lambda rng, shape: 1e9 + rng.integers(50, size=shape),
    "tiny": lambda rng, shape: rng.normal(size=shape) * 1e-22,
    "tinier": lambda rng, shape: rng.normal(size=shape) * 1e-100,
    "huge": lambda rng, shape: rng.normal(size=shape) * 3e18,
    "huger": lambda rng, shape: rng.normal(size=shape) * 1e100,
    "mixed scales": lambda rng, shape: rng.normal(size=shape) * np.logspace(-6, 6, shape[1]),
    "one outlier": one_outlier,
    "far clusters": far_clusters,
    "near ties": near_ties,
}


@pytest.fixture(params=KINDS)
def awkward(request):
    """awkward(count, tests, features) gives a matrix of training rows and one of test rows."""

    def draw(count, tests, features):
        rng = np.random.default_rng([count, tests, features])
        points = KINDS[request.param](rng, (count + tests, features))
        chosen = rng.permutation(count + tests)[:tests]
        return np.delete(points, chosen, axis=0), points[chosen]

    return draw
