"""The two ways that points are held: as the columns of a table, or as a matrix of rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# One float64 array per feature, in a list or as the rows of a 2-D array. Large training sets stay
# in this form, because copying them into a matrix can take longer than searching them.
Columns = Sequence[Array] | Array
SHORT = 4000  # rows; a table this short is quicker to stack than to go through column by column


def pick(columns: Columns, rows: Array | slice = slice(None)) -> Array:
    """Some rows of every column, as a 2-D array that has one row per feature."""
    if not isinstance(columns, np.ndarray):
        return np.array([column[rows] for column in columns])
    if isinstance(rows, np.ndarray) and columns.flags.f_contiguous:
        return columns.T.take(rows, axis=0).T  # the same, copied a whole row at a time
    return columns[:, rows]


def slices(count: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` items (and at least one) that cover `count` items."""
    size = max(1, size)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
