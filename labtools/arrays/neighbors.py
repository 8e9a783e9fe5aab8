"""What the search is asked: which rows are nearest, how they vote, and what they average."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from labtools.arrays.distance import TIE
from labtools.arrays.repeats import distinct, first_copies, has_many_repeats
from labtools.arrays.routes import FEW
from labtools.arrays.scaling import in_units_of
from labtools.arrays.search import Ranking, search
from labtools.arrays.shapes import Array, Columns, pick, slices


@dataclass(frozen=True)
class Method:
    """How to measure distance, and how much say each neighbor gets."""

    scale: bool = True
    weights: str = "uniform"
    metric: str = "euclidean"

    def points(self, train: Columns, test: Columns) -> tuple[Columns, Array]:
        """The training columns and a matrix of test rows, in the units of the distance."""
        if self.scale:
            with np.errstate(over="ignore"):
                train, test = in_units_of(train, train, test)
            test = np.clip(test, -1e300, 1e300)  # so far off, all training rows tie
        return train, np.ascontiguousarray(np.transpose(test))


class Voters(NamedTuple):
    """What each training row brings. After copies are merged, a row stands for several."""

    codes: Array | None  # class numbers, for a vote
    totals: Array | None  # the sum of the targets, for an average
    copies: Array | None = None


def nearest(train: Columns, test: Array, k: int, metric: str) -> Ranking:
    """The k nearest training rows to each test row."""
    if len(test) == 0:
        return Ranking(np.empty((0, k), np.intp), np.empty((0, k)))
    kept = first_copies(train, k) if len(test) > FEW and has_many_repeats(train) else None

    def first_k(found: Ranking) -> Array:
        return np.stack([found.rows[:, :k], found.distances[:, :k]], axis=1)

    found = search(train if kept is None else pick(train, kept), test, k, metric, first_k)
    rows = found[:, 0].astype(np.intp)
    return Ranking(rows if kept is None else kept[rows], found[:, 1].copy())


def neighborhood(train: Columns, point: Array, k: int, metric: str) -> Ranking:
    """Every row that takes part in one point's prediction: the k nearest, and all tied for kth."""

    def members(found: Ranking) -> Array:
        inside = found.taking_part(k)
        return np.array([[found.rows[inside], found.distances[inside]]])

    rows, distances = search(train, point.reshape(1, -1), k, metric, members)[0]
    return Ranking(rows.astype(np.intp), distances)


def votes(train: Columns, test: Columns, codes: Array, ks: Sequence[int], how: Method) -> Array:
    """The winning class number: a row for each test row, and a column for each k, ascending."""
    count = int(codes.max()) + 1

    def winners(found: Ranking, voters: Voters) -> Array:
        assert voters.codes is not None
        theirs = voters.codes[found.rows]
        totals = tally(found, voters, ks, how, count)[0]
        most = totals.T.copy().max(axis=0).T  # NumPy is slow along a short last axis
        leading = totals >= most[:, :, None] * (1 - TIE)
        # Of the classes in the lead, the one that the nearest neighbor belongs to.
        each = np.arange(len(theirs))[:, None]
        return theirs[each, leading[each, :, theirs].argmax(axis=1)]

    return predict(train, test, Voters(codes, None), ks, how, winners, count)


def shares(train: Columns, test: Columns, codes: Array, k: int, how: Method) -> Array:
    """Each class's share of the vote: a row for each test row, and a column for each class."""
    count = int(codes.max()) + 1

    def proportions(found: Ranking, voters: Voters) -> Array:
        totals = tally(found, voters, [k], how, count)[0][:, 0]
        return totals / totals.sum(axis=1, keepdims=True)

    return predict(train, test, Voters(codes, None), [k], how, proportions, count)


def averages(train: Columns, test: Columns, values: Array, ks: Sequence[int], how: Method) -> Array:
    """The neighbors' mean: a row for each test row, and a column for each k, ascending."""

    def means(found: Ranking, voters: Voters) -> Array:
        say, totals = tally(found, voters, ks, how, 1)
        return (totals / say)[:, :, 0]

    return predict(train, test, Voters(None, values), ks, how, means, 1)


def say_of(distances: Array, weights: str) -> Array:
    """How much say each neighbor has, for rows of distances in ascending order."""
    if weights == "uniform":
        return np.ones(distances.shape)
    # In proportion to 1 / distance. If the nearest is at 0, all that are not at 0 get no say.
    return np.divide(distances[:, :1], distances, np.ones(distances.shape), where=distances > 0)


def tally(
    found: Ranking, voters: Voters, ks: Sequence[int], how: Method, count: int
) -> list[Array]:
    """The neighbors' total say, by test row, k and class; and their total target, if any."""
    each = np.arange(len(found.rows))[:, None]
    say = say_of(found.distances, how.weights)
    if voters.copies is None:
        amounts = [say]
        kth = found.distances[:, np.subtract(ks, 1)]
    else:
        copies = voters.copies[found.rows]
        amounts = [say * copies]
        kth = found.distances[each, (copies.cumsum(axis=1)[:, :, None] < ks).sum(axis=1)]
    if voters.totals is not None:
        amounts.append(say * voters.totals[found.rows])

    # File each neighbor under the first k that it takes part in. It then counts for all later ks.
    first_k = (found.distances[:, None] > kth[:, :, None] * (1 + TIE)).sum(axis=1)
    bins = each * (len(ks) + 1) + first_k
    if voters.codes is not None:
        bins = bins * count + voters.codes[found.rows]
    shape = (len(each), len(ks) + 1, count)
    size = shape[0] * shape[1] * count
    sums = [np.bincount(bins.ravel(), amount.ravel(), size).reshape(shape) for amount in amounts]
    return [by_k[:, :-1].cumsum(axis=1) if len(ks) > 1 else by_k[:, :1] for by_k in sums]


def predict(
    train: Columns,
    test: Columns,
    voters: Voters,
    ks: Sequence[int],
    how: Method,
    decide: Callable[[Ranking, Voters], Array],
    count: int,
) -> Array:
    """Search once, for the largest k, and let `decide` turn each ranking into an answer."""
    train, points = how.points(train, test)
    k, spread = ks[-1], None
    if len(points) == 0:
        return decide(Ranking(np.empty((0, k), np.intp), np.empty((0, k))), voters)
    if has_many_repeats(train):
        train, voters = merge_copies(train, points, voters, k, how.metric)
        firsts, spread = distinct(points.T)
        points, k = points[firsts], min(k, len(train[0]))

    def answer(found: Ranking) -> Array:
        parts = slices(len(found.rows), 2**21 // (len(ks) * (count + found.rows.shape[1])))
        if len(parts) == 1:
            return decide(found, voters)
        return np.concatenate(
            [decide(Ranking(found.rows[part], found.distances[part]), voters) for part in parts]
        )

    answers = search(train, points, k, how.metric, answer)
    return answers if spread is None else answers[spread]


def merge_copies(
    train: Columns, test: Array, voters: Voters, k: int, metric: str
) -> tuple[Columns, Voters]:
    """One row in place of each set of rows that have the same features (and the same class)."""
    codes, totals = voters.codes, voters.totals
    rows: Array | slice = slice(None)
    if len(test) <= FEW:  # then it is quicker to merge only the rows that will take part
        rows = np.unique(np.concatenate([neighborhood(train, p, k, metric).rows for p in test]))
        train = pick(train, rows)
    firsts, sets = distinct(train if codes is None else [*train, codes[rows].astype(float)])
    return pick(train, firsts), Voters(
        None if codes is None else codes[rows][firsts],
        None if totals is None else np.bincount(sets, totals[rows]),
        np.bincount(sets),
    )
