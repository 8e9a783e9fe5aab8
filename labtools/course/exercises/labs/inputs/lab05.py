"""Lab 5's cars, and the inputs on which its functions are tried."""

from functools import cache
from itertools import product

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

EUROPE, OTHER = "Europe", "Other"
FOUND, ALARMS = 0.30 * 200, 0.05 * 9800
SIX = np.repeat([EUROPE, OTHER], 3), np.array([EUROPE, OTHER, OTHER] * 2)
SIX_CARS = [(*SIX, EUROPE), (*SIX, OTHER)]
THREE_SPLITS = [(np.array([0.9, 0.7, 0.8]), np.array([0.8, 0.6, 0.8]))]


@cache
def advertised_split() -> tuple[Table, Table]:
    cars = lt.load("cars")
    cars = cars.with_column("Made In", np.where(cars.column("Origin") == EUROPE, EUROPE, OTHER))
    return lt.split(cars, 0.75, seed=3)


@cache
def advertised() -> tuple[Array, Array]:
    """The actual and the predicted classes of the advertisement's test cars."""
    train, test = advertised_split()
    specs = ["Horsepower", "Weight", "MPG"]
    return test.column("Made In"), lt.classify(train, test, "Made In", specs, k=5)


def two_sets(rng: Generator) -> Arguments:
    origins = rng.permutation(["Europe", "Japan", "USA"])
    sizes = [4, 2, 1], rng.permutation(4)[:3] + 1
    return tuple(rng.permutation(origins.repeat(size)) for size in sizes)


def commonest(labels: Array) -> str:
    return max(labels, key=list(labels).count)


def boxes(actual: Array, predicted: Array, positive: str) -> list[int]:
    real, flagged = actual == positive, predicted == positive
    groups = real & flagged, real & ~flagged, ~real & flagged, ~real & ~flagged
    return [int(group.sum()) for group in groups]


def some_predictions(rng: Generator) -> Arguments:
    """Cars in all four boxes, and a different number in each."""
    pairs = np.repeat(list(product([EUROPE, OTHER], repeat=2)), rng.permutation(5)[:4] + 1, axis=0)
    return (*rng.permutation(pairs).T, str(rng.choice([EUROPE, OTHER])))


def cars_and_seeds(rng: Generator) -> Arguments:
    made_in = rng.permutation([EUROPE] * 6 + [OTHER] * 9)
    return make_table({"Made In": made_in}), rng.permutation(50)[:3].tolist()


def share_other(table: Table, seed: int, part: int = 1, train: float = 0.75) -> float:
    return np.mean(lt.split(table, train, seed=seed)[part].column("Made In") == OTHER)


def scores_and_claim(rng: Generator) -> Arguments:
    scores = rng.integers(75, 95, rng.integers(6, 12)) / 100
    return scores, float(scores[0])


def paired_scores(rng: Generator) -> Arguments:
    return tuple(rng.integers(16, 20, (2, rng.integers(6, 12))) / 20)
