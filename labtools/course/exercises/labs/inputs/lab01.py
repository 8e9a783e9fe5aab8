"""Lab 1's penguins, and the inputs on which its functions are tried."""

from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

MEASUREMENTS = ["Bill Length", "Bill Depth", "Flipper Length"]
MYSTERY = np.array([45.4, 18.7, 188])


@cache
def colony() -> Table:
    penguins = lt.load("penguins").with_column("Tag", np.arange(1, 345))
    penguins = penguins.where(penguins.column("Bill Length") > 0)
    return penguins.where(penguins.column("Tag") != 280).select("Tag", *MEASUREMENTS, "Species")


def dozen() -> Table:
    return colony().where(np.isin(colony().column("Tag"), np.arange(7, 345, 29)))


def two_numbers(rng: Generator) -> Arguments:
    return tuple(rng.uniform(30, 60, 2).round(1).tolist())


def two_points(rng: Generator) -> Arguments:
    return tuple(rng.uniform(1, 20, (2, rng.integers(3, 6))).round(1))


POINTS = [(np.array([0, 0]), np.array([3, 4])), (np.array([1, 5, 2]), np.array([3, 2, 8]))]


def birds_and_point(rng: Generator) -> Arguments:
    sizes = rng.uniform([35, 13, 175], [55, 21, 225], (6, 3)).round(1)
    # A different made-up species for each bird, so that the wrong bird never gives the right word.
    names = rng.permutation(["Adelie", "Chinstrap", "Emperor", "Gentoo", "King"])
    tags = np.sort(rng.choice(np.arange(1, 345), 5, replace=False))
    birds = make_table({"Tag": tags, **dict(zip(MEASUREMENTS, sizes[1:].T)), "Species": names})
    tied = np.diff(np.sort(np.linalg.norm(sizes[1:] - sizes[0], axis=1))).min() < 0.01
    return birds_and_point(rng) if tied else (birds, sizes[0])


def differences(birds: Table, point: Array) -> Array:
    return np.transpose([birds.column(label) for label in MEASUREMENTS]) - point


TRIO = make_table(
    {
        "Tag": [11, 52, 93],
        "Bill Length": [40, 43, 52],
        "Bill Depth": [14, 22, 15],
        "Flipper Length": [210, 190, 194],
        "Species": ["Gentoo", "Adelie", "Chinstrap"],
    }
)
NEAR_TRIO = [(TRIO, np.array([40, 18, 190]))]


def bill_differences() -> Array:
    return dozen().column("Bill Length") - MYSTERY[0]


def by_gap(gaps: Array, descending: bool = False) -> Table:
    return dozen().with_column("Gap", gaps).sort("Gap", descending=descending)


def colony_gaps() -> Array:
    """The twelve smallest gaps in bill length, in order, as the lab shows them."""
    return np.sort(abs(colony().column("Bill Length") - MYSTERY[0]).round(1))[:12]


def sides() -> Array:
    """The differences in bill length and bill depth between bird 181 and the mystery bird."""
    return differences(dozen().where("Tag", 181), MYSTERY)[0, :2]


def squares() -> Array:
    """The squared differences between the mystery bird and bird 210."""
    return differences(dozen().where("Tag", 210), MYSTERY)[0] ** 2
