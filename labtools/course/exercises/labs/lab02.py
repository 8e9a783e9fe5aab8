"""Lab 2: a classifier built from arrays and loops, to test what a wine's label claims."""

from collections import Counter

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import PERCENT, Lab
from labtools.course.exercises.labs.inputs.lab02 import (
    BALLOTS,
    FEATURES,
    FIVE,
    MARKED,
    NEAR_FIVE,
    OUTVOTED,
    as_table,
    cellar_and_crate,
    crate_score,
    gaps,
    guesses,
    nearest_labels,
    shelf,
    some_predictions,
    some_shuffle,
    some_votes,
    some_wines,
    with_distances,
)
from labtools.tables.table import Table

lab = Lab("02-from-scratch")

VOTERS = ["predict_knn_class", "classify", "class_shares"]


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


@shelf_order.mistake("That is `None`. If you used `.sort()`, rerun the cell that makes the gaps.")
def sorted_in_place() -> None:
    return None


@shelf_order.mistake("Has `shelf_gaps` been sorted? Run the cell that makes it again.")
def gaps_already_sorted() -> Array:
    return np.arange(8)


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


@shelf_votes.mistake("That skips the nearest wine. A slice starts at 0, not at 1.")
def skips_the_nearest() -> Array:
    return shelf()[0][shelf_order()[1:4]]


@lab.function(some_votes, examples=BALLOTS)
def majority(labels: Array) -> str:
    return Counter(labels).most_common()[0][0]


@majority.mistake("That is the largest label, last in the alphabet. Compare the labels' counts.")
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


@majority.mistake(
    "A new label has no count yet. `tally.get(label, 0)` gives 0.", raises="^KeyError"
)
def count_not_started(labels: Array) -> str:
    tally: dict[str, int] = {}
    return max(labels, key=lambda label: tally[label])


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


@closest_wines.mistake("Every distance is 0. Is your loop's variable also called `point`?")
def point_from_itself(wines: Table, point: Array, k: int) -> Table:
    return wines.with_column("Distance", np.zeros(wines.num_rows)).take(np.arange(k))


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


@predict_cultivar.mistake("That is a position. Look the positions up in `labels` before the vote.")
def positions_vote(points: Array, labels: Array, new_point: Array, k: int) -> int:
    return int(np.argmin(gaps(points, new_point)))


@predict_cultivar.mistake("`np.sort` gives distances. Use `np.argsort`.", raises="used as indices")
def distances_as_positions(points: Array, labels: Array, new_point: Array, k: int) -> str:
    return majority(labels[np.sort(gaps(points, new_point))[:k]])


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


@lab.function(some_predictions, examples=MARKED)
def accuracy(actual: Array, predicted: Array) -> float:
    return np.mean(actual == predicted)


@accuracy.mistake("That is the number that are right. Divide by how many predictions there are.")
def count_right(actual: Array, predicted: Array) -> int:
    return np.sum(actual == predicted)


@accuracy.mistake(PERCENT)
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


@accuracy.mistake("That is always 1. `len` counts the `False` values too. Count the `True` ones.")
def length_for_count(actual: Array, predicted: Array) -> float:
    return len(actual == predicted) / len(actual)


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


@crate_predictions.mistake("Those neighbors came from the crate. Take them from the cellar.")
def crate_as_its_own_cellar() -> Array:
    crate = cellar_and_crate()[1]
    return lt.classify(crate, crate, "Cultivar", FEATURES, k=3, scale=False)


lab.choice(
    "too_good_a_score",
    right=3,
    wrong={
        1: "Without the root, the distances are larger or smaller, but are they in a new order?",
        2: "The farthest wine is usually of another cultivar. Would that raise the score?",
        4: "Then the classifier would have less to go on. Could that make it right every time?",
    },
)


@lab.value()
def thirteen_accuracy() -> float:
    return crate_score(None)


@thirteen_accuracy.mistake("That is the score with three features. Use all thirteen.")
def still_three_features() -> float:
    return crate_score(FEATURES)


@thirteen_accuracy.mistake("That is with rescaled features. Give `lt.classify` `scale=False`.")
def thirteen_rescaled() -> float:
    return crate_score(None, scale=True)


@thirteen_accuracy.mistake("That is the score with five neighbors, the default. Use `k=3`.")
def thirteen_with_five() -> float:
    return crate_score(None, k=5)


@thirteen_accuracy.mistake("That is how many are right. Divide by the number of wines.")
def thirteen_count() -> int:
    return round(40 * thirteen_accuracy())


@thirteen_accuracy.mistake(PERCENT)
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


@distances_a_year.mistake("Each distance counts once, however many features or voters there are.")
def times_three() -> int:
    return 3 * distances_a_year()
