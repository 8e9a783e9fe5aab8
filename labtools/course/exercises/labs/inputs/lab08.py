"""The data of lab 8, and the inputs that its functions are tried on."""

from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

ORIGINS = ["Europe", "Japan", "USA"]
BOTH = ["Weight", "Year"]


@cache
def cars() -> Table:
    return lt.load("cars").select("Origin", "Year", "Weight", "MPG")


def some_table(rng: Generator) -> Table:
    columns = rng.choice(np.arange(10, 200), (4, 8), replace=False) / 10
    return make_table(dict(zip("abcd", columns)))


def some_rows(rng: Generator) -> Array:
    """Eight row numbers with repeats, and enough different ones to fit three features."""
    rows = rng.choice(8, 8)
    return rows if 5 <= len(set(rows)) < 8 else some_rows(rng)


def table_and_rows(rng: Generator) -> Arguments:
    return some_table(rng), some_rows(rng), *rng.permutation(list("abcd"))[:2].tolist()


FOUR = make_table({"x": [1, 2, 3, 4], "y": [3, 9, 7, 4]})


def values_and_level(rng: Generator) -> Arguments:
    # With 41 values, each end falls on a value, so NumPy's and datascience's percentiles agree.
    return rng.uniform(0, 50, 41).round(2), int(rng.choice([50, 80, 90, 95]))


@cache
def yearly_slopes(label: str, origin: str | None = None) -> Array:
    table = cars().where("Origin", origin) if origin else cars()
    return lt.bootstrap_slope(table, "Year", label, 1000, seed=1)


def intervals_and_truth(rng: Generator) -> Arguments:
    centers = rng.uniform(2, 8, rng.integers(6, 12)).round(1)
    return centers - 1.5, centers + 1.5, round(rng.uniform(4, 6), 1) + 0.05


def fit_and_car(rng: Generator) -> Arguments:
    return round(rng.uniform(5, 20), 1), *rng.uniform(-5, 5, (2, rng.integers(1, 5))).round(1)


def table_and_draws(rng: Generator) -> Arguments:
    target, *features = rng.permutation(list("abcd"))[:3].tolist()
    return some_table(rng), [some_rows(rng) for _ in range(rng.integers(2, 4))], target, features


def actual_and_predicted(rng: Generator) -> Arguments:
    actual = rng.uniform(10, 40, rng.integers(5, 9)).round(1)
    return actual, (actual + rng.uniform(-4, 6, len(actual))).round(1)


def score(fitted_to: Table, scored_on: Table) -> float:
    predicted = lt.least_squares(fitted_to, "MPG", BOTH).predict(scored_on)
    return lt.r_squared(scored_on["MPG"], predicted)


@cache
def parts() -> tuple[Table, Table]:
    return lt.split(cars(), 0.8, seed=1)
