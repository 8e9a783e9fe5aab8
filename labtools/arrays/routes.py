"""Ways to shortlist the training rows that could be among a test row's k nearest.

A shortlist is a pair of arrays, (test rows, training rows), in order of test row. It may hold too
much, but never misses a row that is as near as the kth or tied with it. A route leaves out the
test rows that it cannot settle cheaply, and the search hands those to the next route.
The scan and the tree are here, and the matrix product is in products.py.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist

from labtools.arrays.distance import POWERS, TIE
from labtools.arrays.shapes import SHORT, Array, Columns, pick, slices

FEW = 2  # with this many test rows or fewer, preparing the training rows costs more than it saves

Shortlist = tuple[Array, Array]


class Route(NamedTuple):
    shortlist: Callable[[Array], Shortlist]
    block: int  # how many test rows to give it at once
    order: Array | None = None  # the order in which it likes to get them
    uses_blas: bool = False


def widened(distances: Array) -> Array:
    """A little more than distances or their squares, to cover ties, rounding and overflow."""
    return np.where(distances < 1e150, distances * (1 + 3 * TIE) + 1e-150, np.inf)


def true_cells(mask: Array) -> Shortlist:
    """The same as np.nonzero of a matrix, several times faster."""
    return np.divmod(mask.ravel().nonzero()[0], mask.shape[1])


def bar_for(scores: Array, k: int) -> Array:
    """For each row of a matrix, a score that k of its scores reach, and few more.

    The scores are dealt into groups, and the bar is the kth lowest of the groups' best.
    """
    if k == 1:
        return scores.min(axis=1)
    count = scores.shape[1]
    groups = max(4 * k, min(count // 3, 8 * int(count**0.5)))
    if (per_group := count // groups) > 1:
        scores = scores[:, : groups * per_group].reshape(len(scores), -1, groups).min(axis=1)
    return np.partition(scores, k - 1)[:, k - 1]


def scan_route(train: Columns, k: int, metric: str) -> Route:
    """Measure the distance to every training row. This route settles every test row."""
    count = len(train[0])

    def shortlist(test: Array) -> Shortlist:
        found = powered_distances(train, test, metric)
        return true_cells(found <= widened(bar_for(found, k))[:, None])

    return Route(shortlist, block=max(2**18 // count, min(16, 2**22 // count)))


@np.errstate(all="ignore")
def powered_distances(train: Columns, test: Array, metric: str) -> Array:
    """Each test row's squared Euclidean distances, or its Manhattan ones, to within rounding."""
    name, power = ("sqeuclidean", np.square) if metric == "euclidean" else ("cityblock", np.abs)
    count = len(train[0])
    if count <= SHORT or len(test) > FEW:
        parts = slices(count, max(1000, 100_000 // len(train)))
        pieces = [cdist(test, pick(train, part).T, name) for part in parts]
        return np.hstack(pieces) if len(pieces) > 1 else pieces[0]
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
