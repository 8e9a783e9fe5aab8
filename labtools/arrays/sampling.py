"""Choosing rows at random: for a training set, or for the folds of a cross-validation."""

import numpy as np

from labtools.arrays.shapes import Array


def split_rows(
    count: int, size: int, random: np.random.Generator, classes: Array | None = None
) -> tuple[Array, Array]:
    """`size` of `count` rows and the rest, each shuffled. With classes, each keeps its share."""
    order = random.permutation(count)
    if classes is None:
        return order[:size], order[size:]
    members = np.bincount(classes)
    quotas, remainders = np.divmod(members * size, count)
    # Rounding down leaves a few places over. They go to the classes that lost the most by it.
    quotas[np.lexsort((random.random(len(members)), -remainders))[: size - quotas.sum()]] += 1
    by_class = np.argsort(classes[order], kind="stable")
    chosen = np.empty(count, dtype=bool)
    chosen[by_class] = np.arange(count) < np.repeat(members.cumsum() - members + quotas, members)
    return order[chosen], order[~chosen]


def deal(count: int, folds: int, random: np.random.Generator, classes: Array | None) -> Array:
    """Each row's fold. The rows are shuffled, put class by class, and dealt out like cards."""
    order = random.permutation(count)
    if classes is not None:
        order = order[np.argsort(classes[order], kind="stable")]
    fold_of = np.empty(count, dtype=int)
    fold_of[order] = np.arange(count) % folds
    return fold_of
