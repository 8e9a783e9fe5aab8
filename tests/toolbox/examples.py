"""Tables for the toolbox's tests, and its rules written out in plain Python."""

import math

import numpy as np

from labtools.tables.table import Table

BLOOD = ["Blood Pressure", "Blood Glucose Random", "Hemoglobin", "Serum Creatinine"]


def table(**columns):
    return Table().with_columns(*[part for column in columns.items() for part in column])


def objects(*values):
    return np.fromiter(values, dtype=object)


def matrix(t, labels):
    return np.column_stack([t.column(label) for label in labels]).astype(float)


def scattered(seed, rows):
    """Rows with no ties: features a, b and c on unlike scales, a class and an amount."""
    random = np.random.default_rng(seed)
    a, b, c = random.normal(size=(3, rows))
    kind = np.where(a + b + random.normal(size=rows) > 0, "up", "down")
    amount = a - 2 * c + random.normal(size=rows)
    return table(a=a, b=30 * b + 500, c=c / 4, Kind=kind, Amount=amount)


def crowded(seed, rows):
    """Rows on a small grid, so that most distances and many votes are tied."""
    random = np.random.default_rng(seed)
    a, b, c = random.integers(4, size=(3, rows))
    return table(a=a, b=b, c=c, Kind=random.choice(list("pqr"), rows), Amount=random.random(rows))


def taking_part(train, point, k):
    """The row numbers of the k nearest, and of all tied for kth, nearest first."""
    away = [math.sqrt(sum((x - y) ** 2 for x, y in zip(row, point))) for row in train.tolist()]
    order = sorted(range(len(away)), key=away.__getitem__)
    return [row for row in order if away[row] <= away[order[k - 1]] * (1 + 1e-9)]
