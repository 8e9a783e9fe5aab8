"""Lab 2: a classifier built from arrays and loops, to test what a wine's label claims."""

from collections import Counter
from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments, Lab
from labtools.tables.table import Table, make_table

lab = Lab("02-from-scratch")

FEATURES = ["Alcohol", "Flavanoids", "Color Intensity"]
CULTIVARS = np.array(["A", "B", "C"])
VOTERS = ["predict_knn_class", "classify", "class_shares"]


def gaps(points: Array, new_point: Array) -> Array:
    return np.linalg.norm(points - new_point, axis=1)


def points_of(wines: Table) -> Array:
    return np.column_stack([wines.column(label) for label in FEATURES])


@cache
def shelf() -> tuple[Array, Array]:
    """The cultivars of the eight wines on the shelf, and their distances from the bottle."""
    wine, rows = lt.load("wine"), np.arange(10, 178, 22)
    return wine.column("Cultivar")[rows], gaps(points_of(wine)[rows], points_of(wine)[65])


@lab.value()
def shelf_order() -> Array:
    return np.argsort(shelf()[1])


@shelf_order.mistake("Those are the distances, sorted. You need the position that each came from.")
def sorted_distances() -> Array:
    return np.sort(shelf()[1])


@shelf_order.mistake("That starts with the farthest wine. Start with the smallest distance.")
def farthest_first() -> Array:
    return shelf_order()[::-1]


@shelf_order.mistake("Positions start at 0, as in the `Position` column. Yours start at 1.")
def counts_from_one() -> Array:
    return shelf_order() + 1


@lab.value()
def shelf_votes() -> Array:
    return shelf()[0][shelf_order()[:3]]


@shelf_votes.mistake("Those are the first three on the shelf. Pick by the nearest positions.")
def first_on_the_shelf() -> Array:
    return shelf()[0][:3]


@shelf_votes.mistake("Those are the right wines' positions. Look them up in `shelf_labels`.")
def positions_for_labels() -> Array:
    return shelf_order()[:3]


@shelf_votes.mistake("That is two votes. A slice stops before its end, so `[:2]` keeps two.")
def slice_too_short() -> Array:
    return shelf_votes()[:2]


def some_votes(rng: Generator) -> Arguments:
    counts = rng.choice([1, 2, 3, 4, 5], 3, replace=False)
    return (rng.permutation(np.repeat(CULTIVARS, counts)),)


BALLOTS = [(np.array(list(votes)),) for votes in ("BAACAC", "ABBBA", "BCCCB", "BAAAB", "C")]


@lab.function(some_votes, examples=BALLOTS)
def majority(labels: Array) -> str:
    return Counter(labels).most_common()[0][0]


@majority.mistake(
    "That is the largest label, the last in the alphabet. Compare the labels' counts, not the "
    "labels themselves."
)
def largest_label(labels: Array) -> str:
    return max(labels)


@majority.mistake("`np.max` looks for the largest label. Count each one.", raises="ufunc 'maximum'")
def numpy_max_of_labels(labels: Array) -> str:
    return np.max(labels)


@majority.mistake("That is the rarest label. You want the one with the largest count.")
def rarest_label(labels: Array) -> str:
    return Counter(labels).most_common()[-1][0]


@majority.mistake("That is how many votes the winner has. Return the label that has them.")
def count_for_label(labels: Array) -> int:
    return max(Counter(labels).values())


@majority.mistake("That is the first label. Count every vote, and `return` after the loop ends.")
def first_label(labels: Array) -> str:
    return labels[0]


def some_wines(rng: Generator) -> Arguments:
    """Seven points, their labels, a new point and k. Two cultivars and an odd k cannot tie."""
    points = rng.uniform([11, 0.5, 2], [15, 4, 9], (8, 3)).round(1)
    labels = rng.permutation(np.repeat(rng.choice(CULTIVARS, 2, replace=False), [4, 3]))
    tied = np.diff(np.sort(gaps(points[1:], points[0]))).min() < 0.01
    return some_wines(rng) if tied else (points[1:], labels, points[0], int(rng.choice([1, 3, 5])))


def as_table(points: Array, labels: Array, point: Array, k: int) -> Arguments:
    return make_table({**dict(zip(FEATURES, points.T)), "Cultivar": labels}), point, k


FIVE = np.array([[12, 1, 9], [12, 1, 3], [12, 1, 6], [12, 1, 7], [12, 1, 4]]), np.array([*"AABAB"])
NEAR_FIVE = [(*FIVE, np.array([12, 1, 2]), k) for k in (3, 1, 5)]
OUTVOTED = (FIVE[0], np.array([*"CBCCC"]), np.array([12, 1, 2]), 3)


def with_distances(wines: Table, point: Array) -> Table:
    return wines.with_column("Distance", gaps(points_of(wines), point))


@lab.function(
    lambda rng: as_table(*some_wines(rng)),
    examples=[as_table(*FIVE, np.array([12, 1, 2]), 2)],
    replaces=["closest", "neighbors"],
)
def closest_wines(wines: Table, point: Array, k: int) -> Table:
    return with_distances(wines, point).sort("Distance").take(np.arange(k))


@closest_wines.mistake("Those are the farthest wines. Sort so that the smallest distance is first.")
def sorted_descending(wines: Table, point: Array, k: int) -> Table:
    return with_distances(wines, point).sort("Distance", descending=True).take(np.arange(k))


@closest_wines.mistake("`take(k)` gives the one row numbered k. Give `take` k row numbers.")
def takes_row_k(wines: Table, point: Array, k: int) -> Table:
    return with_distances(wines, point).sort("Distance").take(k)


@closest_wines.mistake(
    "It looks as if `Cultivar` went into the distance. It is the label, not a feature: measure "
    "with the other three columns only.",
    raises="ufunc 'subtract'|(it has|such as|to float:) (np.str_.)?'[ABC]'|among the features"
    "|for -: .*str|same number of dimensions",
)
def label_among_features(wines: Table, point: Array, k: int) -> Table:
    return wines.with_column("Distance", gaps(np.column_stack(wines.columns), point))


@closest_wines.mistake("Those rows are unsorted. `sort` returns a new Table: take rows from that.")
def never_sorted(wines: Table, point: Array, k: int) -> Table:
    return with_distances(wines, point).take(np.arange(k))


def nearest_labels(points: Array, labels: Array, new_point: Array, k: int) -> Array:
    return labels[np.argsort(gaps(points, new_point))[:k]]


@lab.function(some_wines, examples=[*NEAR_FIVE, OUTVOTED], replaces=VOTERS)
def predict_cultivar(points: Array, labels: Array, new_point: Array, k: int) -> str:
    return majority(nearest_labels(points, labels, new_point, k))


@predict_cultivar.mistake("That asks only the nearest wine. Let the nearest k vote.")
def nearest_alone(points: Array, labels: Array, new_point: Array, k: int) -> str:
    return predict_cultivar(points, labels, new_point, 1)


@predict_cultivar.mistake("Every wine voted, near or far. Keep only the first k positions.")
def everyone_votes(points: Array, labels: Array, new_point: Array, k: int) -> str:
    return majority(labels)


@predict_cultivar.mistake("The farthest wines voted. `np.argsort` puts the nearest at the start.")
def farthest_vote(points: Array, labels: Array, new_point: Array, k: int) -> str:
    return majority(labels[np.argsort(gaps(points, new_point))[-k:]])


@predict_cultivar.mistake("That always asks three neighbors. Use the argument `k`.")
def always_three(points: Array, labels: Array, new_point: Array, k: int) -> str:
    return predict_cultivar(points, labels, new_point, 3)


@predict_cultivar.mistake("Those are the neighbors' votes. Return the most common of them.")
def votes_not_counted(points: Array, labels: Array, new_point: Array, k: int) -> Array:
    return nearest_labels(points, labels, new_point, k)


def some_shuffle(rng: Generator) -> Arguments:
    wines = make_table({"Alcohol": rng.uniform(11, 15, 7).round(1), "Cultivar": [*"AABBBCC"]})
    return wines, rng.permutation(7), int(rng.integers(1, 4))


@lab.function(some_shuffle, replaces=["split"], any_order=True)
def training_wines(wines: Table, shuffled: Array, n: int) -> Table:
    return wines.take(shuffled[n:])


@training_wines.mistake("Those are the test wines. The training wines are all the others.")
def returns_the_test_set(wines: Table, shuffled: Array, n: int) -> Table:
    return wines.take(shuffled[:n])


@training_wines.mistake("That cuts the table in its own order. Take row numbers from `shuffled`.")
def never_shuffled(wines: Table, shuffled: Array, n: int) -> Table:
    return wines.take(np.arange(n, wines.num_rows))


@training_wines.mistake("One wine is lost. The test rows stop before n, so the rest start at n.")
def loses_a_row(wines: Table, shuffled: Array, n: int) -> Table:
    return wines.take(shuffled[n + 1 :])


def some_predictions(rng: Generator) -> Arguments:
    actual = rng.choice(CULTIVARS, rng.integers(5, 10))
    return actual, np.where(rng.random(len(actual)) < 0.5, actual, rng.permutation(actual))


MARKED = [(np.array([*"ABBC"]), np.array([*guesses])) for guesses in ("ABCC", "ABBC", "BAAB")]


@lab.function(some_predictions, examples=MARKED)
def accuracy(actual: Array, predicted: Array) -> float:
    return np.mean(actual == predicted)


@accuracy.mistake("That is the number that are right. Divide by how many predictions there are.")
def count_right(actual: Array, predicted: Array) -> int:
    return np.sum(actual == predicted)


@accuracy.mistake("That is a percentage. Give a proportion, between 0 and 1.")
def percent_right(actual: Array, predicted: Array) -> float:
    return 100 * accuracy(actual, predicted)


@accuracy.mistake("That is the error rate, the proportion that are wrong. Count the matches.")
def error_rate(actual: Array, predicted: Array) -> float:
    return np.mean(actual != predicted)


@accuracy.mistake("`==` on two lists gives one answer for the whole lists. Compare the arrays.")
def compares_lists(actual: Array, predicted: Array) -> float:
    return float(list(actual) == list(predicted))


@accuracy.mistake("`==` on two lists is one True or False, so your count is 1 or 0. Use arrays.")
def counts_list_comparison(actual: Array, predicted: Array) -> float:
    return np.sum(list(actual) == list(predicted)) / len(actual)


@cache
def cellar_and_crate() -> tuple[Table, Table]:
    return lt.split(lt.load("wine"), 138, seed=2)


def guesses(features: list[str] | None, k: int = 3, scale: bool = False) -> Array:
    return lt.classify(*cellar_and_crate(), "Cultivar", features, k=k, scale=scale)


@lab.value()
def crate_predictions() -> Array:
    return guesses(FEATURES)


@crate_predictions.mistake("Those come from rescaled features. Give `lt.classify` `scale=False`.")
def crate_rescaled() -> Array:
    return guesses(FEATURES, scale=True)


@crate_predictions.mistake("Those are the votes of five neighbors. Use k = 3.")
def crate_with_five() -> Array:
    return guesses(FEATURES, k=5)


@crate_predictions.mistake("Those are the actual cultivars. Take the neighbors from `cellar`.")
def crate_looked_up() -> Array:
    return cellar_and_crate()[1].column("Cultivar")


lab.choice(
    "too_good_a_score",
    right=3,
    wrong={
        1: "Without the root, the distances are larger or smaller, but are they in a new order?",
        2: "The farthest wine is usually of another cultivar. Would that raise the score?",
        4: "Then the classifier would have less to go on. Could that make it right every time?",
    },
)


def crate_score(features: list[str] | None, scale: bool = False) -> float:
    return accuracy(crate_looked_up(), guesses(features, scale=scale))


@lab.value()
def thirteen_accuracy() -> float:
    return crate_score(None)


@thirteen_accuracy.mistake("That is the score with three features. Use the two `full_` tables.")
def still_three_features() -> float:
    return crate_score(FEATURES)


@thirteen_accuracy.mistake("That is with rescaled features. Give `lt.classify` `scale=False`.")
def thirteen_rescaled() -> float:
    return crate_score(None, scale=True)


@thirteen_accuracy.mistake("That is a percentage. Give a proportion, between 0 and 1.")
def thirteen_in_percent() -> float:
    return 100 * thirteen_accuracy()


@lab.value()
def distances_a_year() -> int:
    return 12 * 500 * 138


@distances_a_year.mistake("That is one month's work, and nothing is kept for the next month.")
def one_month() -> int:
    return 500 * 138


@distances_a_year.mistake("To find the three nearest, it must first measure to every known wine.")
def only_to_the_neighbors() -> int:
    return 12 * 500 * 3
