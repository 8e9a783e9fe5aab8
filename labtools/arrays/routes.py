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
    order: Array | None = None  # the order in which it likes to get them


def widened(distances: Array) -> Array:
    """A little more than distances or their squares, to cover ties, rounding and overflow."""
    return np.where(distances < 1e150, distances * (1 + 3 * TIE) + 1e-150, np.inf)


def true_cells(mask: Array) -> Shortlist:
    """The same as np.nonzero of a matrix, several times faster."""
    return np.divmod(mask.ravel().nonzero()[0], mask.shape[1])


def scan_route(train: Columns, k: int, metric: str) -> Route:
    """Measure the distance to every training row. This route settles every test row."""
    count = len(train[0])

    def shortlist(test: Array) -> Shortlist:
        found = powered_distances(train, test, metric)
        sample = found[:, :: max(1, int((count / k) ** 0.5) // 16)]
        return true_cells(found <= widened(np.partition(sample, k - 1)[:, k - 1 : k]))

    return Route(shortlist, block=max(2**17 // count, min(16, 2**22 // count)))


@np.errstate(all="ignore")
def powered_distances(train: Columns, test: Array, metric: str) -> Array:
    """Each test row's squared Euclidean distances, or its Manhattan ones, to within rounding."""
    name, power = ("sqeuclidean", np.square) if metric == "euclidean" else ("cityblock", np.abs)
    count = len(train[0])
    if count < 4000 or len(test) > 2:
        parts = slices(count, max(2048, 2**17 // len(train)))
        return np.hstack([cdist(test, pick(train, part).T, name) for part in parts])
    found = np.zeros((len(test), count))  # for so few, stacking the columns would not pay
    for part in slices(count, 2**15):
        for totals, point in zip(found[:, part], test):
            gaps = np.empty(len(totals))
            for column, value in zip(train, point):
                totals += power(np.subtract(column[part], value, out=gaps), out=gaps)
    return found


def build_tree(train: Array) -> cKDTree:
    """A k-d tree of a matrix of training rows."""
    leaf = int(np.clip(8 * train.shape[1], 24, 96))
    return cKDTree(train, leafsize=leaf, balanced_tree=False, compact_nodes=False)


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
    # Larger cells leave fewer scores to keep, but more rows to rank: all those of about k cells.
    per_cell = 2 ** int(np.clip(np.log2(count / k / (20 + 2 * features)) / 2, 0, 6))
    per_group = 2 ** int(np.clip(np.log2(count / per_cell / k) / 2 - 0.5, 0, 6))
    tile = 512 if per_cell > 1 else 1  # rows scored at once: few enough to stay in the cache
    stride = tile // per_cell  # the cells in a tile
    cells = -(-count // max(tile, per_cell * per_group)) * max(stride, per_group)
    center, weights = centered_with_squares(train, cells * per_cell, dtype)
    in_range = weights[-1, :count].max() < np.finfo(dtype).max / 64
    most = 4 * k + 128 + count // (200 * per_cell)  # cells; past this, the next route is faster

    def best_in_cells(queries: Array) -> Array:
        """The best scores, with a row for each cell and a column for each query."""
        if per_cell == 1:
            return weights.T @ queries
        best = np.empty((cells, queries.shape[1]), dtype)
        scores = np.empty((per_cell, stride, queries.shape[1]), dtype)
        for part, cell_part in zip(slices(cells * per_cell, tile), slices(cells, stride)):
            np.matmul(weights[:, part].T, queries, out=scores.reshape(tile, -1))
            np.minimum.reduce(scores, out=best[cell_part])
        return best

    @np.errstate(all="ignore")
    def shortlist(test: Array) -> Shortlist:
        test = test - center
        squares = np.einsum("ij,ij->i", test, test)
        queries = np.ones((features + 1, len(test)), dtype)
        queries[:-1] = -2 * test.T
        best = best_in_cells(queries).reshape(per_group, -1, len(test))
        groups = best.min(axis=0).T.copy()
        bar = raised(np.partition(groups, k - 1)[:, k - 1], squares, features, dtype)
        hits = groups <= bar[:, None]
        hits[~(in_range & (squares < np.finfo(dtype).max / 64)) | (hits.sum(axis=1) > most)] = False

        owners, group = true_cells(hits)
        hit, member = true_cells((best[:, group, owners] <= bar[owners]).T)
        owners, cell = owners[hit], member * groups.shape[1] + group[hit]
        few = (np.bincount(owners) <= most)[owners]
        tiles, firsts = np.divmod(cell[few], stride)
        rows = (tiles * tile + firsts)[:, None] + np.arange(0, tile, stride)
        return owners[few].repeat(per_cell)[rows.ravel() < count], rows[rows < count]

    return Route(shortlist, block=min(max(512, 2**18 // count), 2**23 // cells))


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
