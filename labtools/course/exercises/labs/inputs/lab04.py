"""Lab 4's tissue samples, and the inputs on which its functions are tried."""

from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments
from labtools.tables.table import Table, make_table

TARGET = "Diagnosis"
FEATURES = ["Mean Area", "Mean Texture", "Mean Smoothness", "Mean Concavity"]
SAMPLE, MISSED = 9, 30  # rows of the test table


@cache
def raw() -> tuple[Table, Table]:
    return lt.split(lt.load("breast_cancer").select(TARGET, *FEATURES), 0.8, seed=1)


@cache
def scaled() -> tuple[Table, Table]:
    train, test = raw()
    return lt.standardize(train, FEATURES), lt.standardize(test, FEATURES, using=train)


def malignant_in(table: Table) -> int:
    return int(np.sum(table.column(TARGET) == "malignant"))


def from_sample(train: Table, test: Table, row: int = SAMPLE) -> Array:
    return lt.distances(train, test.row(row), TARGET, FEATURES).column("Distance")


def neighbors_of(train: Table, test: Table, row: int = SAMPLE, k: int = 7) -> Table:
    return lt.closest(train, test.row(row), k, TARGET, FEATURES)


def two_features(texture: Any, diagnoses: Any) -> Table:
    return make_table({TARGET: diagnoses, "Area": np.zeros(len(texture)), "Texture": texture})


B, M = "benign", "malignant"
KNOWN = two_features([9, 1, 4, 2, 7], [B, M, B, M, B])
NEW = two_features([0, 10], [B, M])


def some_samples(rng: Generator) -> Arguments:
    """A training table, a test table, an odd k and two of the three features, with no ties."""
    labels = ["Area", "Texture", "Symmetry"]
    values, chosen = rng.normal(size=(3, 13)).round(1), rng.permutation(3)[:2]
    gaps = np.linalg.norm(values[chosen, :9, None] - values[chosen, None, 9:], axis=0)
    if np.diff(np.sort(gaps, axis=0), axis=0).min() < 0.001:
        return some_samples(rng)
    diagnoses = [*rng.permutation([B] * 5 + [M] * 4), *rng.choice([B, M], 4)]
    table = make_table({TARGET: diagnoses, **dict(zip(labels, values))})
    k = int(rng.choice([1, 3, 7]))
    return table.take(np.arange(9)), table.take(np.arange(9, 13)), k, [labels[i] for i in chosen]


def one_sample(rng: Generator) -> Arguments:
    train, test, k, features = some_samples(rng)
    return train, test.select(features).row(0), k, features


def some_diagnoses(rng: Generator) -> Arguments:
    pairs = np.array([(M, B), (B, M), (M, M), (B, B)])
    return tuple(rng.permutation(np.repeat(pairs, rng.integers(1, 4, 4), axis=0)).T)


def area_z(row: int = MISSED) -> float:
    return neighbors_of(*scaled(), row).column("Mean Area").mean()


def area_from(table: Table, row: int = MISSED) -> float:
    return area_z(row) * table.column("Mean Area").std() + table.column("Mean Area").mean()


def some_neighbors(rng: Generator) -> Arguments:
    diagnoses, distances = rng.choice([B, M], 7), np.sort(rng.uniform(0, 2, 7)).round(2)
    return make_table({TARGET: diagnoses, "Distance": distances}), int(rng.integers(1, 5))


FIVE = make_table({TARGET: [B, M, B, B, M], "Distance": [0.1, 0.2, 0.3, 0.4, 0.5]})


def arrival(using: Table | None = None) -> Table:
    table = make_table(dict(zip(FEATURES, [[620.0], [24.0], [0.11], [0.12]])))
    return table if using is None else lt.standardize(table, FEATURES, using=using)


@cache
def thirty() -> tuple[Table, Table]:
    return lt.split(lt.load("breast_cancer"), 0.8, seed=1)


def score(features: list[str] | None = None, k: int = 7, scale: bool = True) -> float:
    predicted = lt.classify(*thirty(), TARGET, features, k=k, scale=scale)
    return np.mean(predicted == thirty()[1].column(TARGET))
