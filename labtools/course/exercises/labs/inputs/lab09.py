"""The data of lab 9, and the inputs that its functions are tried on."""

from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

FEATURES = ["Cement", "Water", "Age"]


@cache
def batches() -> Table:
    return lt.load("concrete").where("Slag", 0).where("Fly Ash", 0).select(*FEATURES, "Strength")


@cache
def parts() -> tuple[Table, Table]:
    return lt.split(batches(), 0.8, seed=1)


def six_nearest_first() -> Table:
    six = batches().where("Age", 28)
    six = six.where(np.isin(six["Cement"], [225, 275, 300, 325, 400, 485]))
    return six.take(np.argsort(abs(six["Cement"] - 320)))


def distances_and_targets(rng: Generator) -> Arguments:
    return tuple(rng.choice(np.arange(5, 500), (2, rng.integers(6, 9)), replace=False) / 10)


def two_tables(rng: Generator) -> tuple[Table, Table, str, list[str]]:
    """Training and test rows, a target and two features. No two distances are nearly tied."""
    columns = (rng.uniform(1, 9, (4, 11)) * [[1], [100], [10], [1]]).round(1)
    target, *features = rng.permutation(list("abcd"))[:3].tolist()
    train, test = (make_table(dict(zip("abcd", part))) for part in np.hsplit(columns, [8]))
    tied = np.diff(lt.neighbors(train, test, features, k=5).distances).min() < 1e-4
    return two_tables(rng) if tied else (train, test, target, features)


def one_new_row(rng: Generator) -> Arguments:
    train, test, target, features = two_tables(rng)
    return train, test.select(features).take(0), target, features, int(rng.integers(2, 5))


def miss(train: Table, test: Table, **options: Any) -> float:
    return lt.rmse(test["Strength"], lt.regress(train, test, "Strength", FEATURES, **options))


def perhaps_twins(rng: Generator) -> Arguments:
    distances, targets = distances_and_targets(rng)
    distances[rng.choice(len(distances), rng.integers(0, 4), replace=False)] = 0
    return distances, targets


TWINS = [(np.array(gaps), np.array([10, 20, 40])) for gaps in ([2, 0, 0], [1, 2, 4], [0, 1, 2])]


@cache
def errors_by_k(weights: str, whole: bool = False) -> Array:
    table = batches() if whole else parts()[0]
    options: dict[str, Any] = {"ks": range(1, 21), "seed": 1, "weights": weights}
    return lt.compare_k(table, "Strength", FEATURES, predictor=lt.regress, **options)["RMSE"]


def ranges_and_rows(rng: Generator) -> Arguments:
    train = make_table({label: rng.integers(2, 9, 5) for label in "abc"})
    test = make_table({label: rng.integers(1, 10, 8) for label in "abc"})
    return train, test, rng.permutation(list("abc"))[: rng.integers(2, 4)].tolist()


BOX = make_table({"a": [1, 5], "b": [10, 20]})
AROUND_BOX = make_table({"a": [3, 0, 9, 5], "b": [15, 15, 30, 10]})


def both_guesses(train: Table) -> Array:
    slab = make_table({"Cement": [339], "Water": [197], "Age": [365]})
    line = lt.least_squares(train, "Strength", FEATURES).predict(slab)
    return np.append(line, lt.regress(train, slab, "Strength", FEATURES))
