"""Lab 6: tuning a classifier that tells sons from daughters in Galton's families."""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import PERCENT, Lab
from labtools.course.exercises.labs.inputs.lab06 import (
    COLUMNS,
    DEFAULT_K,
    FEATURES,
    FOLD,
    ROWS,
    THREE_KS,
    TWINS,
    all_folds,
    by_parents,
    children,
    families,
    family_score,
    lengths,
    one_fold,
    rounds,
    score,
    some_ids,
    some_points,
    some_results,
    two_tables,
)
from labtools.tables.table import Table

lab = Lab("06-choosing-k")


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


@memorized_score.mistake("That is a count. Divide it by the number of rows.")
def count_memorized() -> int:
    return round(memorized_score() * families()[0].num_rows)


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


@validation_score.mistake("Give k by name: `k=k`.", raises="'features' takes|as in k=")
def k_by_position(rest: Table, validation: Table, k: int) -> Array:
    return lt.classify(rest, validation, "Sex", k)  # type: ignore[arg-type]


@validation_score.mistake(
    "Predict `validation` from `rest`, and take the actual sexes from `validation` too.",
    raises="'actual' has",
)
def compared_with_the_rest(rest: Table, validation: Table, k: int) -> float:
    return lt.accuracy(rest.column("Sex"), lt.classify(rest, validation, "Sex", k=k))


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


@outside_fold.mistake(
    "Square brackets pick a Table's column. For rows, use `where`.",
    raises="is not a label or index",
)
def table_in_brackets(table: Table, fold_of: Array, fold: int) -> Table:
    return table[fold_of != fold]


@outside_fold.mistake(
    "`fold_of` is an array, not a column. Compare it with `fold`, and give the result to `where`.",
    raises='(?i)"fold(_of)?" (is )?not in',
)
def fold_of_as_a_label(table: Table, fold_of: Array, fold: int) -> Table:
    return table.where("fold_of", fold)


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


@fold_scores.mistake("That takes a turn for each row. Loop over `np.unique(fold_of)`.")
def a_score_for_each_row(table: Table, fold_of: Array, k: int) -> list[float]:
    return np.array(fold_scores(table, fold_of, k))[fold_of].tolist()


@fold_scores.mistake("The last fold is missing. `range(n)` stops before `n`.")
def last_fold_left_out(table: Table, fold_of: Array, k: int) -> list[float]:
    return fold_scores(table, fold_of, k)[:-1]


@fold_scores.mistake("There are not always five folds. Loop over `np.unique(fold_of)`.")
def five_scores(table: Table, fold_of: Array, k: int) -> list[float]:
    return (fold_scores(table, fold_of, k) + [np.nan] * 5)[:5]


@fold_scores.mistake("That is their mean. Return the score of each fold.")
def folds_averaged(table: Table, fold_of: Array, k: int) -> float:
    return np.mean(fold_scores(table, fold_of, k))


@lab.function(some_results, examples=[(THREE_KS,)])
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


@winning_k.mistake("That is the largest k. You want the k in the row of the best accuracy.")
def largest_k(results: Table) -> int:
    return results.column("k").max()


@winning_k.mistake("That is the first row's k. `sort` returns a new Table: read from that one.")
def sort_not_kept(results: Table) -> int:
    return results.column("k")[0]


lab.choice(
    "two_ends",
    right=2,
    wrong={
        1: "At k = 551, nearly the whole training set votes. Can that follow its accidents?",
        3: "At k = 1, one stray child decides a prediction. Is that too blunt, or too eager?",
        4: "The two ends fail for opposite reasons. Which does well on the rows it has seen?",
    },
)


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


@parents_only_score.mistake(
    "That uses `Height` too. Give a list of the two parents as the features."
)
def height_left_in() -> float:
    return lt.cross_validate(families()[0], "Sex", k=9, folds=5, seed=1).mean()


@parents_only_score.mistake(
    "That includes the test rows. Cross-validate on `train`, not `children`."
)
def test_rows_included() -> float:
    return lt.cross_validate(children(), "Sex", FEATURES[1:], k=9, folds=5, seed=1).mean()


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
    distance = np.sqrt(np.sum((points - point) ** 2))
    return distance.min() / distance.max()


@near_over_far.mistake(
    "`points` is an array. Write `for row in points:`.", raises="attribute '(rows?|num_rows)'"
)
def points_as_a_table(points: Array, point: Array) -> Array:
    return points.rows  # type: ignore[attr-defined]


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


@dice_subtractions.mistake("That counts the dice alone. The three heights are features too.")
def dice_alone() -> int:
    return ROWS * (ROWS - FOLD) * (COLUMNS - 3)


@dice_subtractions.mistake("A turn holds out a fifth of the rows, and searches only the others.")
def all_rows_five_times() -> int:
    return 5 * ROWS * ROWS * COLUMNS


@dice_subtractions.mistake("Python reads commas as separating numbers. Leave them out.")
def typed_with_commas() -> list[int]:
    return [int(part) for part in f"{dice_subtractions():,}".split(",")]


@lab.function(some_ids, examples=[TWINS])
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


@share_seen_before.mistake("A held-out row counts once, however often its id is in `rest_ids`.")
def counts_pairs(rest_ids: Array, held_out_ids: Array) -> float:
    return np.sum(held_out_ids[:, None] == rest_ids) / len(held_out_ids)


@share_seen_before.mistake(
    "That compares the arrays place by place. Ask about one id at a time, or use `np.isin`.",
    raises="broadcast",
)
def compared_in_step(rest_ids: Array, held_out_ids: Array) -> float:
    return np.mean(held_out_ids == rest_ids)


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


@final_family_score.mistake(
    "`children` holds the test rows too, which is a leak. Learn from `train`."
)
def final_from_all_children() -> float:
    return score(children(), families()[1], 9)


@final_family_score.mistake("Each test row is among its own neighbors. Learn from `train`.")
def final_from_test() -> float:
    return family_score(9, 1, 1)


@final_family_score.mistake("Check the choices: all three heights as features, and `k=9`.")
def final_with_one() -> float:
    return family_score(1, 0, 1)
