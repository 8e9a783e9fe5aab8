"""Lab 3's cars, and the inputs on which its functions are tried."""

from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

FEATURES = ["Weight", "MPG"]
ROADSTER = 4  # its row in the test table


@cache
def cars() -> tuple[Table, Table]:
    table = lt.load("cars")
    table = table.with_column("Era", np.where(table.column("Year") >= 1978, "late", "early"))
    return lt.split(table.select("Name", *FEATURES, "Era"), 0.8, seed=1)


def train() -> Table:
    return cars()[0]


def test() -> Table:
    return cars()[1]


def eras(known: Table, new: Table, scale: bool = False) -> Array:
    return lt.classify(known, new, "Era", FEATURES, k=5, scale=scale)


def score(predicted: Array) -> float:
    return np.mean(predicted == test().column("Era"))


def some_values(rng: Generator) -> Arguments:
    return (rng.uniform(10, 45, rng.integers(4, 8)).round(1),)


def z_and_values(rng: Generator) -> Arguments:
    return round(rng.uniform(-3, 3), 1), *some_values(rng)


def cars_and_sds(rng: Generator) -> Arguments:
    size = rng.integers(2, 5)
    return *rng.uniform(10, 45, (2, size)).round(1), rng.uniform(2, 9, size).round(1)


TWO_CARS = (np.array([4400, 10]), np.array([2000, 42]), np.array([800, 8]))


def two_columns(rng: Generator) -> Arguments:
    return *some_values(rng), *some_values(rng)


def some_cars(rng: Generator) -> Arguments:
    def table(rows: int) -> Table:
        sizes = rng.choice(np.arange(100, 400), (3, rows), replace=False) * [[10], [1], [0.1]]
        columns = dict(zip(["Weight", "Horsepower", "MPG"], sizes.round(1)))
        return make_table({**columns, "Era": rng.choice(["early", "late"], rows)})

    return table(3), table(4), rng.choice(["Weight", "Horsepower", "MPG"], 2, False).tolist()


NEW_PAIR = make_table({"Weight": [1000, 2000], "MPG": [50, 30], "Era": ["late", "late"]})
KNOWN_PAIR = make_table({"Weight": [2000, 4000], "MPG": [20, 10], "Era": ["late", "early"]})


def nearest_name(known: Table, new: Table) -> str:
    return lt.closest(known, new.row(ROADSTER), 1, "Era", FEATURES).column("Name")[0]


def lot() -> Table:
    return test().where("Era", "late")
