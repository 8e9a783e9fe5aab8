"""Lab 2's wines, and the inputs on which its functions are tried."""

from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

FEATURES = ["Alcohol", "Flavanoids", "Color Intensity"]
CULTIVARS = np.array(["A", "B", "C"])


def gaps(points: Array, new_point: Array) -> Array:
    return np.linalg.norm(points - new_point, axis=1)


def points_of(wines: Table) -> Array:
    return np.column_stack([wines.column(label) for label in FEATURES])


@cache
def shelf() -> tuple[Array, Array]:
    """The cultivars of the eight wines on the shelf, and their distances from the bottle."""
    wine, rows = lt.load("wine"), np.arange(10, 178, 22)
    return wine.column("Cultivar")[rows], gaps(points_of(wine)[rows], points_of(wine)[65])


def some_votes(rng: Generator) -> Arguments:
    counts = rng.choice([1, 2, 3, 4, 5], 3, replace=False)
    return (rng.permutation(np.repeat(CULTIVARS, counts)),)


BALLOTS = [
    (np.array(list(votes)),) for votes in ("BAACAC", "ABBBA", "BCCCB", "BAAAB", "EDDADE", "C")
]


def some_wines(rng: Generator) -> Arguments:
    """Seven points, their labels, a new point and k. Two cultivars and an odd k cannot tie."""
    points = rng.uniform([11, 0.5, 2], [15, 4, 9], (8, 3)).round(1)
    labels = rng.permutation(np.repeat(rng.choice(CULTIVARS, 2, replace=False), [4, 3]))
    tied = np.diff(np.sort(gaps(points[1:], points[0]))).min() < 0.01
    return some_wines(rng) if tied else (points[1:], labels, points[0], int(rng.choice([1, 3, 5])))


def as_table(points: Array, labels: Array, point: Array, k: int) -> Arguments:
    return make_table({**dict(zip(FEATURES, points.T)), "Cultivar": labels}), point, k


FIVE = np.array([[12, 1, 9], [12, 1, 3], [12, 1, 6], [12, 1, 7], [12, 1, 4]]), np.array([*"AABAB"])
NEAR_FIVE = [(*FIVE, np.array([12, 1, 2]), k) for k in (3, 1, 5)]
OUTVOTED = (FIVE[0], np.array([*"CBCCC"]), np.array([12, 1, 2]), 3)


def with_distances(wines: Table, point: Array) -> Table:
    return wines.with_column("Distance", gaps(points_of(wines), point))


def nearest_labels(points: Array, labels: Array, new_point: Array, k: int) -> Array:
    return labels[np.argsort(gaps(points, new_point))[:k]]


def some_shuffle(rng: Generator) -> Arguments:
    wines = make_table({"Alcohol": rng.uniform(11, 15, 7).round(1), "Cultivar": [*"AABBBCC"]})
    return wines, rng.permutation(7), int(rng.integers(1, 4))


def some_predictions(rng: Generator) -> Arguments:
    actual = rng.choice(CULTIVARS, rng.integers(5, 10))
    return actual, np.where(rng.random(len(actual)) < 0.5, actual, rng.permutation(actual))


MARKED = [(np.array([*"ABBC"]), np.array([*guesses])) for guesses in ("ABCC", "ABBC", "BAAB")]


@cache
def cellar_and_crate() -> tuple[Table, Table]:
    return lt.split(lt.load("wine"), 138, seed=2)


def guesses(features: list[str] | None, k: int = 3, scale: bool = False) -> Array:
    return lt.classify(*cellar_and_crate(), "Cultivar", features, k=k, scale=scale)


def crate_score(features: list[str] | None, k: int = 3, scale: bool = False) -> float:
    return np.mean(guesses(features, k, scale) == cellar_and_crate()[1].column("Cultivar"))
