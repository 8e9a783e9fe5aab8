"""The inputs on which the project's functions are tried."""

import numpy as np
from numpy.random import Generator

from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table


def rows_of(table: Table) -> list[tuple]:
    return list(zip(*table.columns))


def some_repeats(rng: Generator) -> Arguments:
    """Five different rows, some typed more than once. No one column tells them apart."""
    rows = rng.permutation(np.repeat(np.arange(5), [1, 1, *rng.integers(1, 4, 2), 2]))
    sizes = rng.choice(np.arange(10, 60), 3, replace=False)[[0, 0, 1, 1, 2]]
    kinds = np.array(["oak", "elm", "oak", "elm", "oak"])
    columns = {"Tree": kinds[rows], "Age": sizes[rows], "Plot": np.ones(len(rows), int)}
    return (make_table(columns).select(rng.permutation(list(columns)).tolist()),)


PETS = make_table({"Pet": ["cat", "dog", "cat", "cat", "dog"], "Age": [3, 3, 3, 3, 8]})


def some_classes(rng: Generator) -> Arguments:
    names = ["bus", "car", "bike"]
    train = np.repeat(rng.permutation(names), [4, 2, 1])
    test = np.repeat(rng.permutation(names), [1, 2, int(rng.integers(3, 6))])
    return rng.permutation(train), rng.permutation(test)


VOTES = (np.array(["yes", "no", "no"]), np.array(["yes", "yes", "no", "yes"]))


def some_values(rng: Generator) -> Arguments:
    return rng.uniform(5, 40, 6).round(1), rng.uniform(5, 40, rng.integers(3, 6)).round(1)


def two_errors(rng: Generator) -> Arguments:
    return tuple(rng.uniform(1, 9, 2).round(1).tolist())
