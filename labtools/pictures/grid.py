"""The vote at every place on a grid, without holding it where the result is certain."""

from dataclasses import replace

import numpy as np

from labtools.arrays.distance import lengths
from labtools.arrays.neighbors import Method, nearest, votes
from labtools.arrays.shapes import Array


def votes_on_grid(train: Array, xs: Array, ys: Array, codes: Array, k: int, how: Method) -> Array:
    """The winning class at each y (a row) and x (a column): exactly what `votes` says there.

    Most of the plane is deep inside one class's region, and is settled a tile at a time.
    """
    scaled, marks = how.points(train, np.array([xs, ys]))
    train, (xs, ys), how = np.asarray(scaled), marks.T, replace(how, scale=False)
    size = len(xs)
    grid = np.full((size, size), -1)
    # Settling tiles takes a search for each class, which pays only if the grid is the larger job.
    worthwhile = 8 * (codes.max() + 1) * len(codes) < size**2
    for tile in [tile for tile in (27, 9, 3) if worthwhile and 16 * tile < size]:
        rows, columns = np.nonzero(grid[::tile, ::tile] < 0)
        if len(rows) == 0:
            return grid
        first, last = np.array([columns, rows]) * tile + np.array([0, tile - 1])[:, None, None]
        last = np.minimum(last, size - 1)
        low, high = (np.column_stack([xs[corner[0]], ys[corner[1]]]) for corner in (first, last))
        centers = (low + high) / 2
        radii = lengths(np.maximum(high - centers, centers - low), how.metric)
        tiles = grid[::tile, ::tile].copy()
        tiles[rows, columns] = certain_winners(train, centers, radii, codes, k, how)
        grid = tiles.repeat(tile, axis=0).repeat(tile, axis=1)[:size, :size]

    rows, columns = np.nonzero(grid < 0)
    if len(rows):
        grid[rows, columns] = votes(train, np.array([xs[columns], ys[rows]]), codes, [k], how)[:, 0]
    return grid


def certain_winners(
    train: Array, centers: Array, radii: Array, codes: Array, k: int, how: Method
) -> Array:
    """The class that is sure to win everywhere within its radius of each center, or else -1.

    A step of r changes no distance by more than r. So whoever votes within r of a center is at most
    2r farther from it than its kth neighbor. If too few of those are rivals, the favorite wins.
    """
    found = nearest(train, centers, k, how.metric)
    reach = (found.distances[:, -1] + 2 * radii) * (1 + 1e-6)  # with room for ties and rounding
    favorites = np.sort(codes[found.rows], axis=1)[:, k // 2]  # a majority, if there is one
    enough = (k + 1) // 2 if how.weights == "uniform" else 1  # rivals who could change the result
    winners = favorites.copy()
    for code in np.unique(favorites):
        theirs, rivals = np.flatnonzero(favorites == code), train[:, codes != code]
        if rivals.shape[1] >= enough:
            distances = nearest(rivals, centers[theirs], enough, how.metric).distances[:, -1]
            winners[theirs[distances <= reach[theirs]]] = -1
    return winners
