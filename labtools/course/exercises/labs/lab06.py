"""Lab 6: tuning a classifier that tells sons from daughters in Galton's families."""

from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments, Lab
from labtools.tables.table import Table, make_table

lab = Lab("06-choosing-k")

FEATURES = ["Height", "Father", "Mother"]
PERCENT = "That is a percentage. Give a proportion, between 0 and 1."
DEFAULT_K = "That lets five neighbors vote, which is the default. Pass `k=` to `lt.classify`."


@cache
def families() -> tuple[Table, Table]:
    return lt.split(lt.load("heights").select(*FEATURES, "Sex"), 700, seed=2, stratify="Sex")


def score(known: Table, unknown: Table, k: int) -> float:
    return np.mean(lt.classify(known, unknown, "Sex", k=k) == unknown.column("Sex"))


@cache
def family_score(k: int, known: int, unknown: int) -> float:
    """The accuracy of one part of the families on another: 0 is training, and 1 is test."""
    return score(families()[known], families()[unknown], k)


@lab.value()
def memorized_score() -> float:
    return family_score(1, 0, 0)


@memorized_score.mistake("That uses `test`, which must wait. Give `lt.classify` `train` twice.")
def spends_the_test_set() -> float:
    return family_score(1, 0, 1)


@memorized_score.mistake(DEFAULT_K)
def memorized_with_five() -> float:
    return family_score(5, 0, 0)


@memorized_score.mistake("It comes close to that, but not quite. Compute it, and keep the digits.")
def assumed_perfect() -> float:
    return 1.0


@memorized_score.mistake(PERCENT)
def memorized_in_percent() -> float:
    return 100 * memorized_score()


def some_children(rng: Generator, count: int) -> Table:
    heights = rng.normal([67, 69, 64], 3, (count, 3)).round(1)
    sexes = rng.permutation(np.resize(["female", "male"], count))
    return make_table({**dict(zip(FEATURES, heights.T)), "Sex": sexes})


def two_tables(rng: Generator) -> Arguments:
    return some_children(rng, 8), some_children(rng, 5), int(rng.choice([1, 3]))


@lab.function(two_tables)
def validation_score(rest: Table, validation: Table, k: int) -> float:
    return score(rest, validation, k)


@validation_score.mistake("The tables are swapped. The neighbors come from `rest`, so it is first.")
def tables_swapped(rest: Table, validation: Table, k: int) -> float:
    return score(validation, rest, k)


@validation_score.mistake("That is the training accuracy. Predict the rows of `validation`.")
def scores_the_rest(rest: Table, validation: Table, k: int) -> float:
    return score(rest, rest, k)


@validation_score.mistake(DEFAULT_K)
def validates_with_five(rest: Table, validation: Table, k: int) -> float:
    return score(rest, validation, 5)


@validation_score.mistake("Those are the predictions. Compare them with the actual sexes.")
def returns_predictions(rest: Table, validation: Table, k: int) -> Array:
    return lt.classify(rest, validation, "Sex", k=k)


@validation_score.mistake("Write `k=k`. The fourth place is for features.", raises="'features'")
def k_by_position(rest: Table, validation: Table, k: int) -> Array:
    return lt.classify(rest, validation, "Sex", k)  # type: ignore[arg-type]


def one_fold(rng: Generator) -> Arguments:
    return some_children(rng, 6), rng.permutation(6) % 3, int(rng.integers(3))


@lab.function(one_fold)
def outside_fold(table: Table, fold_of: Array, fold: int) -> Table:
    return table.where(fold_of != fold)


@outside_fold.mistake("Those are the rows in the fold. You want all the others.")
def inside_the_fold(table: Table, fold_of: Array, fold: int) -> Table:
    return table.where(fold_of == fold)


@outside_fold.mistake("That leaves out one row. `fold` is a value in `fold_of`, not a row number.")
def fold_as_row_number(table: Table, fold_of: Array, fold: int) -> Table:
    return table.exclude(fold)


@outside_fold.mistake("`take` reads `True` and `False` as rows 1 and 0. Use `where`.")
def take_for_where(table: Table, fold_of: Array, fold: int) -> Table:
    return table.take((fold_of != fold).astype(int))


def all_folds(rng: Generator) -> Arguments:
    return some_children(rng, 12), rng.permutation(12) % rng.integers(2, 4), int(rng.choice([1, 3]))


def rounds(table: Table, fold_of: Array) -> list[tuple[Table, Table]]:
    folds = [fold_of == fold for fold in np.unique(fold_of)]
    return [(table.where(~held), table.where(held)) for held in folds]


@lab.function(all_folds, replaces=["cross_validate", "compare_k"])
def fold_scores(table: Table, fold_of: Array, k: int) -> list[float]:
    return [score(rest, held, k) for rest, held in rounds(table, fold_of)]


@fold_scores.mistake("Each held-out row is among its own neighbors. Train on the other folds only.")
def trains_on_everything(table: Table, fold_of: Array, k: int) -> list[float]:
    return [score(table, held, k) for _, held in rounds(table, fold_of)]


@fold_scores.mistake("That trains on the one fold, and predicts the rest. Turn it around.")
def trains_on_the_fold(table: Table, fold_of: Array, k: int) -> list[float]:
    return [score(held, rest, k) for rest, held in rounds(table, fold_of)]


@fold_scores.mistake(DEFAULT_K)
def folds_with_five(table: Table, fold_of: Array, k: int) -> list[float]:
    return fold_scores(table, fold_of, 5)


@fold_scores.mistake("That is the first fold alone. Is your `return` inside the loop?")
def first_fold_only(table: Table, fold_of: Array, k: int) -> list[float]:
    return [score(table.where(fold_of != 0), table.where(fold_of == 0), k)]


@fold_scores.mistake("One fold was empty. Loop over `np.unique(fold_of)`.", raises="no predictions")
def always_five_folds(table: Table, fold_of: Array, k: int) -> float:
    return lt.accuracy(table.where(fold_of == 4).column("Sex"), [])


def some_results(rng: Generator) -> Arguments:
    scores = rng.permutation(np.arange(75, 95))[:6] / 100
    return (make_table({"k": np.sort(rng.permutation(30)[:6]) * 2 + 1, "Accuracy": scores}),)


@lab.function(some_results, examples=[(make_table({"k": [1, 5, 9], "Accuracy": [0.7, 0.9, 0.8]}),)])
def winning_k(results: Table) -> int:
    return results.column("k")[np.argmax(results.column("Accuracy"))]


@winning_k.mistake("That is the best accuracy. Return the k that earned it.")
def best_accuracy(results: Table) -> float:
    return results.column("Accuracy").max()


@winning_k.mistake("That is the best row's position. Look up the k in that row.")
def best_position(results: Table) -> int:
    return int(np.argmax(results.column("Accuracy")))


@winning_k.mistake("That is the worst k. `sort` puts the smallest first, unless `descending=True`.")
def worst_k(results: Table) -> int:
    return results.column("k")[np.argmin(results.column("Accuracy"))]


lab.choice(
    "two_ends",
    right=2,
    wrong={
        1: "At k = 551, nearly the whole training set votes. Can that follow its accidents?",
        3: "At k = 1, one stray child decides a prediction. Is that too blunt, or too eager?",
        4: "The two ends fail for opposite reasons. Which does well on the rows it has seen?",
    },
)


@cache
def by_parents(k: int = 9, folds: int = 5) -> Array:
    return lt.cross_validate(families()[0], "Sex", FEATURES[1:], k=k, folds=folds, seed=1)


@lab.value()
def parents_only_score() -> float:
    return by_parents().mean()


@parents_only_score.mistake("That is a score for each fold. Take their mean.")
def not_averaged() -> Array:
    return by_parents()


@parents_only_score.mistake("That uses ten folds, which is the default. Add `folds=5`.")
def ten_folds() -> float:
    return by_parents(folds=10).mean()


@parents_only_score.mistake("That lets five neighbors vote, which is the default. Add `k=9`.")
def parents_with_five() -> float:
    return by_parents(k=5).mean()


def some_points(rng: Generator) -> Arguments:
    points = rng.uniform(0, 10, (6, rng.integers(2, 5))).round(1)
    return points[1:], points[0]


def lengths(points: Array, point: Array, axis: int = 1) -> Array:
    return np.sqrt(np.sum((points - point) ** 2, axis=axis))


@lab.function(some_points, examples=[(np.array([[3, 4], [0, 1], [6, 8]]), np.array([0, 0]))])
def near_over_far(points: Array, point: Array) -> float:
    return lengths(points, point).min() / lengths(points, point).max()


@near_over_far.mistake("That is upside down. The nearest distance goes on top.")
def far_over_near(points: Array, point: Array) -> float:
    return 1 / near_over_far(points, point)


@near_over_far.mistake("That is the ratio of the squared distances. Take their roots first.")
def ratio_of_squares(points: Array, point: Array) -> float:
    return near_over_far(points, point) ** 2


@near_over_far.mistake("That sums down each column. A point is a row, so use `axis=1`.")
def sums_the_columns(points: Array, point: Array) -> float:
    return lengths(points, point, 0).min() / lengths(points, point, 0).max()


@near_over_far.mistake("Without `axis=1`, `np.sum` adds everything into a single distance.")
def sums_everything(points: Array, point: Array) -> float:
    return 1.0


ROWS, FOLD, COLUMNS = 700, 140, 43


@lab.value()
def dice_subtractions() -> int:
    return ROWS * (ROWS - FOLD) * COLUMNS


@dice_subtractions.mistake("That is the work for one fold. Each of the five takes a turn.")
def one_round() -> int:
    return FOLD * (ROWS - FOLD) * COLUMNS


@dice_subtractions.mistake("A held-out row is not compared with the rows of its own fold.")
def against_all_rows() -> int:
    return ROWS * ROWS * COLUMNS


@dice_subtractions.mistake("That counts the distances. Each takes a subtraction for every feature.")
def counts_distances() -> int:
    return ROWS * (ROWS - FOLD)


def some_ids(rng: Generator) -> Arguments:
    ids = rng.permutation(rng.choice(99, 6, replace=False).repeat(2))
    return ids[:7], ids[7:]


@lab.function(some_ids, examples=[(np.array([11, 12, 13, 14]), np.array([13, 15, 13]))])
def share_seen_before(rest_ids: Array, held_out_ids: Array) -> float:
    return float(np.mean(np.isin(held_out_ids, rest_ids)))


@share_seen_before.mistake("That is the share that are new. You want those that are in both.")
def share_new(rest_ids: Array, held_out_ids: Array) -> float:
    return 1 - share_seen_before(rest_ids, held_out_ids)


@share_seen_before.mistake("That is a share of `rest_ids`. Take it among the held-out rows.")
def share_of_the_rest(rest_ids: Array, held_out_ids: Array) -> float:
    return share_seen_before(held_out_ids, rest_ids)


@share_seen_before.mistake("That is a count. Divide it by the number of held-out rows.")
def count_seen(rest_ids: Array, held_out_ids: Array) -> int:
    return int(np.isin(held_out_ids, rest_ids).sum())


@share_seen_before.mistake("That counts each id once. An id that is held out twice is two rows.")
def each_id_once(rest_ids: Array, held_out_ids: Array) -> float:
    return len(set(rest_ids) & set(held_out_ids)) / len(held_out_ids)


lab.choice(
    "leak_free_plan",
    right=3,
    wrong={
        1: "The test rows helped to choose the dice, so they can no longer judge them.",
        2: "The best of thirty test scores is partly luck, and no fresh rows are left.",
        4: "Once a test score sends you back to change k, the test set is helping to choose.",
    },
)


@lab.value()
def final_family_score() -> float:
    return family_score(9, 0, 1)


@final_family_score.mistake("That is the training accuracy. Now is the time to predict `test`.")
def final_on_training() -> float:
    return family_score(9, 0, 0)


@final_family_score.mistake("The tables are swapped. The neighbors come from `train`.")
def final_swapped() -> float:
    return family_score(9, 1, 0)


@final_family_score.mistake(DEFAULT_K)
def final_with_five() -> float:
    return family_score(5, 0, 1)


@final_family_score.mistake(PERCENT)
def final_in_percent() -> float:
    return 100 * final_family_score()
