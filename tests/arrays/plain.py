"""Every route by name, and the plain search that they are held to."""

import numpy as np

from labtools.arrays.products import product_route
from labtools.arrays.routes import build_tree, scan_route, tree_route
from labtools.arrays.search import rank

ROUTES = {
    "scan": lambda train, k: scan_route(train.T, k, "euclidean"),
    "tree": lambda train, k: tree_route(build_tree(train), k, "euclidean", spare=1),
    "wide tree": lambda train, k: tree_route(build_tree(train), k, "euclidean", spare=50),
    "float32": lambda train, k: product_route(train.T, 12, k, np.float32),
    "float64": lambda train, k: product_route(train.T, 12, k, np.float64),
}


def all_distances(train, point, metric="euclidean"):
    if metric == "manhattan":
        return np.abs(train - point).sum(axis=1)
    return np.sqrt(((train - point) ** 2).sum(axis=1))


def taking_part(distances, k):
    """The k nearest rows and all that are tied with the kth, nearest first."""
    rows = np.flatnonzero(distances <= np.sort(distances)[k - 1] * (1 + 1e-9))
    return rows[np.argsort(distances[rows], kind="stable")]


def check_shortlists(route, train, test, k, unit=1.0):
    """How many test rows the route settles, all rightly. It sees the rows multiplied by `unit`."""
    owners, rows = route.shortlist(test * unit)
    if len(rows) == 0:
        return 0
    settled, found = rank(train.T * unit, test * unit, owners, rows, k, "euclidean")
    for point, ranked, inside in zip(test[settled], found.rows, found.taking_part(k), strict=True):
        assert np.array_equal(ranked[inside], taking_part(all_distances(train, point), k))
    return len(settled)
