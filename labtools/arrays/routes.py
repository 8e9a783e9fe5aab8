"""Three ways to shortlist the training rows that could be among a test row's k nearest.

A shortlist is a pair of arrays, (test rows, training rows), in order of test row. It may hold too
much, but never misses a row that is as near as the kth or tied with it. A route leaves out the
test rows that it cannot settle cheaply, and the search hands those to the next route.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist

from labtools.arrays.distance import POWERS, TIE
from labtools.arrays.shapes import Array, Columns, pick, slices
from labtools.arrays.work import in_parallel

Shortlist = tuple[Array, Array]


class Route(NamedTuple):
    shortlist: Callable[[Array], Shortlist]
    block: int  # how many test rows to give it at once


def widened(distances: Array) -> Array:
    """A little more than the distances: enough to cover ties, rounding, underflow and overflow."""
    return np.where(distances < 1e150, distances * (1 + 2 * TIE) + 1e-150, np.inf)


def true_cells(mask: Array) -> Shortlist:
    """The same as np.nonzero of a matrix, several times faster."""
    return np.divmod(mask.ravel().nonzero()[0], mask.shape[1])


def scan_route(train: Columns, k: int, metric: str) -> Route:
    """Measure the distance to every training row. This route settles every test row."""
    count = len(train[0])
    name = {"euclidean": "euclidean", "manhattan": "cityblock"}[metric]

    def shortlist(test: Array) -> Shortlist:
        parts = slices(count, max(2048, 2**17 // len(train)))
        found = np.concatenate([cdist(test, pick(train, part).T, name) for part in parts], axis=1)
        sample = found[:, :: max(1, int((count / k) ** 0.5) // 16)]
        return true_cells(found <= widened(np.partition(sample, k - 1)[:, k - 1 : k]))

    return Route(shortlist, block=max(2**17 // count, min(16, 2**22 // count)))


def build_tree(train: Array) -> cKDTree:
    """A k-d tree of a matrix of training rows."""
    return cKDTree(train, leafsize=24, balanced_tree=False, compact_nodes=False)


def tree_route(tree: cKDTree, k: int, metric: str, spare: int) -> Route:
    """Ask a k-d tree for k rows and some to spare, to see where the tie for kth place ends."""

    def shortlist(test: Array) -> Shortlist:
        found, rows = tree.query(test, k + spare, p=POWERS[metric])
        near = found <= widened(found[:, k - 1 : k])
        near[near[:, -1]] = False
        return true_cells(near)[0], rows[near]

    return Route(shortlist, block=min(2048, 2**17 // (k + spare)))


def product_route(train: Columns, k: int, dtype: type[np.floating]) -> Route:
    """Estimate Euclidean distances with a matrix product, and allow for its rounding.

    For a test row q, the score of a training row x is |x|² - 2 q·x: its squared distance, less
    |q|². The training rows are dealt into cells, and the cells into groups. The kth lowest of the
    groups' best scores is a bar that k rows are known to reach, and few others do.
    """
    features, count = len(train), len(train[0])
    per_cell = int(np.clip(count // (4096 * k), 1, 32))
    per_group = int(np.clip((count / per_cell / k) ** 0.5 / 2, 1, 64))
    tile = 128 * per_cell * max(1, 16 // per_cell) if per_cell > 1 else 1
    cells = -(-count // (tile * per_group)) * tile * per_group // per_cell
    center, weights = centered_with_squares(train, cells * per_cell, dtype)
    in_range = weights[-1, :count].max() < np.finfo(dtype).max / 64
    most = 4 * k + 128 + count // (200 * per_cell)  # cells; past this, the next route is faster

    def best_in_cells(queries: Array) -> Array:
        if per_cell == 1:
            return queries @ weights
        best = np.empty((len(queries), cells * per_cell // tile, tile // per_cell), dtype)
        scores = np.empty((len(queries), tile), dtype)  # small enough to stay in the cache
        for i, part in enumerate(slices(cells * per_cell, tile)):
            np.matmul(queries, weights[:, part], out=scores)
            scores.reshape(len(queries), per_cell, -1).min(axis=1, out=best[:, i])
        return best.reshape(len(queries), cells)

    @np.errstate(all="ignore")
    def shortlist(test: Array) -> Shortlist:
        test = test - center
        squares = np.einsum("ij,ij->i", test, test)
        queries = np.ones((len(test), features + 1), dtype)
        queries[:, :-1] = -2 * test
        best = best_in_cells(queries).reshape(len(test), per_group, -1)
        groups = best.min(axis=1)
        bar = raised(np.partition(groups, k - 1)[:, k - 1], squares, features, dtype)
        hits = groups <= bar[:, None]
        hits[~(in_range & (squares < np.finfo(dtype).max / 64))] = False

        owners, group = true_cells(hits)
        hit, member = true_cells(best[owners, :, group] <= bar[owners, None])
        owners, cell = owners[hit], member * groups.shape[1] + group[hit]
        few = (np.bincount(owners) <= most)[owners]
        owners, cell = owners[few], cell[few]
        if per_cell == 1:
            return owners[cell < count], cell[cell < count]
        stride = tile // per_cell
        rows = (cell // stride * tile + cell % stride)[:, None] + np.arange(0, tile, stride)
        return owners[true_cells(rows < count)[0]], rows[rows < count]

    block = int(np.clip(2**19 // cells, max(64, features // 2), 1024))
    return Route(shortlist, block=min(block, 2**25 // cells))


def centered_with_squares(train: Columns, width: int, dtype: type) -> tuple[Array, Array]:
    """A center of the data, and the centered columns followed by each row's squared length."""
    count = len(train[0])
    sample = np.sort(pick(train, slice(None, None, 1 + count // 31)))
    center = sample[:, sample.shape[1] // 2]  # a median, which an outlier cannot drag away
    weights: Array = np.zeros((len(train) + 1, width), dtype)
    weights[-1, count:] = np.finfo(dtype).max  # rows that only fill out the last group

    @np.errstate(all="ignore")
    def fill(part: slice) -> None:
        for column, middle, centered in zip(train, center, weights):
            np.subtract(column[part], middle, out=centered[part])
        np.einsum("ij,ij->j", weights[:-1, part], weights[:-1, part], out=weights[-1, part])

    in_parallel(fill, slices(count, max(2**15, 2**20 // len(train))), "Preparing")
    return center, weights


def raised(kth: Array, squares: Array, features: int, dtype: type[np.floating]) -> Array:
    """The highest score that a row can have if it is as near as k rows that score at most `kth`.

    Rounding the inputs, the squared length and the product moves a score by less than
    g(|x| + |q|)², with g = (features + 4) eps. A row at distance D has |x| ≤ |q| + D, so that is
    at most g(8|q|² + 2D²), however far off other rows may be. Apply it once to bound the k rows'
    distances, and again to bound the score of any row within that distance.
    """
    g = (features + 4) * float(np.finfo(dtype).eps)
    fixed = 8 * g * squares + 8 * features * float(np.finfo(dtype).tiny)
    reach = (kth + squares + fixed) / max(1 - 2 * g, 1e-9) * (1 + 3 * TIE)
    return reach * (1 + 2 * g) + fixed - squares
