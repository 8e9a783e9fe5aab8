"""Finding rows that are copies of each other, as in survey data, so that each is searched once."""

import numpy as np
import pandas as pd

from labtools.arrays.shapes import Array, Columns, pick, slices


def mixed(keys: Array, column: Array) -> Array:
    """A hash of each key and value. Equal inputs give equal hashes, and others almost never do."""
    keys = np.bitwise_xor(keys, column.view(np.uint64))
    keys ^= keys >> np.uint64(32)
    keys *= np.uint64(0x9E3779B97F4A7C15)
    keys ^= keys >> np.uint64(29)
    return keys


def has_many_repeats(columns: Columns) -> bool:
    """Whether, judging by a sample, the typical row has several copies."""
    count = len(columns[0])
    if count < 500:
        return False
    size = min(count // 2, 8 * int(count**0.5))
    rows = np.arange(size) * 2_147_483_647 % count  # a prime step scatters them over the table
    keys = np.zeros(size, np.uint64)
    for used, column in enumerate(columns, start=1):
        keys = mixed(keys, column[rows])
        if used in (1, 4, 16, 64, len(columns)):
            ordered = np.sort(keys)
            if np.count_nonzero(ordered[1:] == ordered[:-1]) < size * size / count / 2:
                return False
    return True


def distinct(columns: Columns) -> tuple[Array, Array]:
    """The first row of each set of copies, in row order, and the set that each row is in."""
    keys = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        keys = mixed(keys, column)
    sets = pd.factorize(keys)[0]
    firsts = first_of_each(sets)
    if not all(np.array_equal(column[firsts][sets], column) for column in columns):
        # Two different rows had the same hash. Compare the rows themselves, which is slower.
        sets = pd.factorize(np.unique(pick(columns), axis=1, return_inverse=True)[1].ravel())[0]
        firsts = first_of_each(sets)
    return firsts, sets


def numbered(values: Array) -> tuple[Array, Array]:
    """The distinct values in order, and each value's position among them: -1 for NaN or None."""
    if values.dtype.kind == "U" and len(values) > 500:
        # pandas would make a Python string of every cell. A hash of the letters is much quicker.
        letters = np.ascontiguousarray(values).view(np.uint32).reshape(len(values), -1)
        powers = np.full(letters.shape[1], 0x9E3779B1, np.uint32).cumprod(dtype=np.uint32)
        sets = pd.factorize(np.einsum("ij,j", letters, powers))[0]
        firsts = first_of_each(sets)
        models, parts = letters[firsts], slices(len(values), 2**13)
        if all(np.array_equal(models.take(sets[part], axis=0), letters[part]) for part in parts):
            found, places = np.unique(values[firsts], return_inverse=True)
            return found, places.take(sets)
    places, found = pd.factorize(values, sort=True)
    return found, places


def first_of_each(sets: Array) -> Array:
    """Where each number first appears, given that they first appear in the order 0, 1, 2, ..."""
    return np.searchsorted(np.maximum.accumulate(sets), np.arange(sets.max() + 1))


def first_copies(columns: Columns, k: int) -> Array:
    """The rows that have fewer than k copies above them. No other can be among the k nearest."""
    sets = distinct(columns)[1]
    return np.flatnonzero(pd.Series(sets).groupby(sets).cumcount().to_numpy() < k)
