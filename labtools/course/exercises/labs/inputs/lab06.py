"""Lab 6's families, and the inputs on which its functions are tried."""

from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

FEATURES = ["Height", "Father", "Mother"]
ROWS, FOLD, COLUMNS = 700, 140, 43
DEFAULT_K = "That lets five neighbors vote, which is the default. Pass `k=` to `lt.classify`."
THREE_KS = make_table({"k": [3, 5, 9], "Accuracy": [0.8, 0.9, 0.7], "SD": [0.03, 0.02, 0.01]})
TWINS = np.array([11, 13, 13, 14, 16]), np.array([13, 15, 13])


@cache
def children() -> Table:
    return lt.load("heights").select(*FEATURES, "Sex")


@cache
def families() -> tuple[Table, Table]:
    return lt.split(children(), 700, seed=2, stratify="Sex")


def score(known: Table, unknown: Table, k: int) -> float:
    return np.mean(lt.classify(known, unknown, "Sex", k=k) == unknown.column("Sex"))


@cache
def family_score(k: int, known: int, unknown: int) -> float:
    """The accuracy of one part of the families on another: 0 is training, and 1 is test."""
    return score(families()[known], families()[unknown], k)


@cache
def by_parents(k: int = 9, folds: int = 5) -> Array:
    return lt.cross_validate(families()[0], "Sex", FEATURES[1:], k=k, folds=folds, seed=1)


def some_children(rng: Generator, count: int) -> Table:
    heights = rng.normal([67, 69, 64], 3, (count, 3)).round(1)
    sexes = rng.permutation(np.resize(["female", "male"], count))
    return make_table({**dict(zip(FEATURES, heights.T)), "Sex": sexes})


def two_tables(rng: Generator) -> Arguments:
    return some_children(rng, 8), some_children(rng, 5), int(rng.choice([1, 3]))


def one_fold(rng: Generator) -> Arguments:
    return some_children(rng, 6), rng.permutation(6) % 3, int(rng.integers(3))


def all_folds(rng: Generator) -> Arguments:
    return some_children(rng, 12), rng.permutation(12) % rng.integers(2, 4), int(rng.choice([1, 3]))


def rounds(table: Table, fold_of: Array) -> list[tuple[Table, Table]]:
    folds = [fold_of == fold for fold in np.unique(fold_of)]
    return [(table.where(~held), table.where(held)) for held in folds]


def some_results(rng: Generator) -> Arguments:
    scores = rng.permutation(np.arange(75, 95))[:6] / 100
    ks, sds = np.sort(rng.permutation(30)[:6]) * 2 + 1, rng.integers(1, 6, 6) / 100
    return (make_table({"k": ks, "Accuracy": scores, "SD": sds}),)


def some_points(rng: Generator) -> Arguments:
    points = rng.uniform(0, 10, (6, rng.integers(2, 5))).round(1)
    return points[1:], points[0]


def lengths(points: Array, point: Array, axis: int = 1) -> Array:
    return np.sqrt(np.sum((points - point) ** 2, axis=axis))


def some_ids(rng: Generator) -> Arguments:
    ids = rng.permutation(rng.choice(99, 6, replace=False).repeat(2))
    return ids[:7], ids[7:]
