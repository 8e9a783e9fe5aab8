"""Data of many shapes to time things on."""

from pathlib import Path

import numpy as np

from labtools.arrays.shapes import Array
from labtools.tables.table import Table, make_table

REFERENCE_DATA = Path(__file__).resolve().parents[2] / "shared" / "reference-data"
KIDNEY_FOUR = ["Blood Pressure", "Blood Glucose Random", "Hemoglobin", "Serum Creatinine"]
KIDNEY_SEVEN = [*KIDNEY_FOUR, "Age", "Sodium", "Blood Urea"]


def points(kind: str, count: int, features: int) -> Array:
    random = np.random.default_rng([count, features])
    noise = random.normal(size=(count, features))
    if kind == "normal":
        return noise
    if kind == "clusters":
        return noise + random.normal(scale=5, size=(30, features))[random.integers(30, size=count)]
    if kind == "far clusters":
        return noise + random.normal(scale=1e4, size=(8, features))[random.integers(8, size=count)]
    if kind == "duplicates":
        return random.integers(1, 6, size=(300, features))[random.integers(300, size=count)] * 1.0
    if kind == "ratings":
        return random.integers(1, 6, size=(count, features)) * 1.0
    raise ValueError(kind)


def as_table(x: Array, y: Array) -> Table:
    """Columns x0, x1, ... and y, each an array of its own, as in a table read from a file."""
    return make_table({**{f"x{i}": column.copy() for i, column in enumerate(x.T)}, "y": y})


def as_arrays(table: Table) -> tuple[Array, Array]:
    """A matrix of all the columns but the last, and the last."""
    return np.column_stack(table.columns[:-1]).astype(float), table.columns[-1]
