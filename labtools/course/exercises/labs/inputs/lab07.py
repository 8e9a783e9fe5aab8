"""The data of lab 7, and the inputs that its functions are tried on."""

from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

FLIPPER, MASS = "Flipper Length", "Body Mass"
RULER = ["Bill Length", "Bill Depth", FLIPPER]


@cache
def seasons(*years: int) -> Table:
    penguins = lt.load("penguins")
    return penguins.where(np.isin(penguins["Year"], years) & (penguins[MASS] > 0))


def birds() -> Table:
    return seasons(2007, 2008)


def two_columns(rng: Generator) -> Arguments:
    x, noise = rng.choice(np.arange(10, 200), (2, rng.integers(5, 9)), replace=False) / 10
    y = (rng.choice([-2, 3]) * x + 2 * noise).round(1)
    labels = rng.permutation(["a", "b", "c"]).tolist()
    table = make_table(dict(zip(labels, [x, y, noise])))
    return table.select(sorted(labels)), *labels[:2]


FIVE = [(make_table({"x": [1, 3, 4, 5, 7], "y": [1, 9, 13, 5, 7]}), "x", "y")]


def line_at(x: Any, table: Table, label_x: str = FLIPPER, label_y: str = MASS) -> Array:
    return lt.slope(table, label_x, label_y) * x + lt.intercept(table, label_x, label_y)


def two_arrays(rng: Generator) -> Arguments:
    return tuple(rng.uniform(1, 20, (2, rng.integers(3, 8))).round(1))


def miss_on(table: Table, fitted_to: Table) -> float:
    return lt.rmse(table[MASS], line_at(table[FLIPPER], fitted_to))


def each_species() -> list[Table]:
    return [birds().where("Species", name) for name in ["Adelie", "Chinstrap", "Gentoo"]]


def rounded_line_at(x: Any) -> Any:
    """The line with its slope and intercept as the lab prints them."""
    line = lt.least_squares(birds(), MASS, FLIPPER)
    return round(line.slopes[0]) * x + round(line.intercept)
