"""The known mistakes in those exercises of lab 6 whose answer is a value."""

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Exercise
from labtools.course.exercises.labs._lab06_inputs import (
    COLUMNS,
    DEFAULT_K,
    FEATURES,
    FOLD,
    PERCENT,
    ROWS,
    by_parents,
    children,
    families,
    family_score,
    score,
)


def declare_memorized_score_mistakes(right: Exercise) -> None:
    @right.mistake("That uses `test`, which must wait. Give `lt.classify` `train` twice.")
    def spends_the_test_set() -> float:
        return family_score(1, 0, 1)

    @right.mistake(DEFAULT_K)
    def memorized_with_five() -> float:
        return family_score(5, 0, 0)

    @right.mistake("It comes close to that, but not quite. Compute it, and keep the digits.")
    def assumed_perfect() -> float:
        return 1.0

    @right.mistake(PERCENT)
    def memorized_in_percent() -> float:
        return 100 * right()

    @right.mistake("That is a count. Divide it by the number of rows.")
    def count_memorized() -> int:
        return round(right() * families()[0].num_rows)


def declare_parents_only_score_mistakes(right: Exercise) -> None:
    @right.mistake("That is a score for each fold. Take their mean.")
    def not_averaged() -> Array:
        return by_parents()

    @right.mistake("That uses ten folds, which is the default. Add `folds=5`.")
    def ten_folds() -> float:
        return by_parents(folds=10).mean()

    @right.mistake("That lets five neighbors vote, which is the default. Add `k=9`.")
    def parents_with_five() -> float:
        return by_parents(k=5).mean()

    @right.mistake("That uses `Height` too. Give a list of the two parents as the features.")
    def height_left_in() -> float:
        return lt.cross_validate(families()[0], "Sex", k=9, folds=5, seed=1).mean()

    @right.mistake("That includes the test rows. Cross-validate on `train`, not `children`.")
    def test_rows_included() -> float:
        return lt.cross_validate(children(), "Sex", FEATURES[1:], k=9, folds=5, seed=1).mean()


def declare_dice_subtractions_mistakes(right: Exercise) -> None:
    @right.mistake("That is the work for one fold. Each of the five takes a turn.")
    def one_round() -> int:
        return FOLD * (ROWS - FOLD) * COLUMNS

    @right.mistake("A held-out row is not compared with the rows of its own fold.")
    def against_all_rows() -> int:
        return ROWS * ROWS * COLUMNS

    @right.mistake("That counts the distances. Each takes a subtraction for every feature.")
    def counts_distances() -> int:
        return ROWS * (ROWS - FOLD)

    @right.mistake("That counts the dice alone. The three heights are features too.")
    def dice_alone() -> int:
        return ROWS * (ROWS - FOLD) * (COLUMNS - 3)

    @right.mistake("A turn holds out a fifth of the rows, and searches only the others.")
    def all_rows_five_times() -> int:
        return 5 * ROWS * ROWS * COLUMNS

    @right.mistake("Python reads commas as separating numbers. Leave them out.")
    def typed_with_commas() -> list[int]:
        return [int(part) for part in f"{right():,}".split(",")]


def declare_final_family_score_mistakes(right: Exercise) -> None:
    @right.mistake("That is the training accuracy. Now is the time to predict `test`.")
    def final_on_training() -> float:
        return family_score(9, 0, 0)

    @right.mistake("The tables are swapped. The neighbors come from `train`.")
    def final_swapped() -> float:
        return family_score(9, 1, 0)

    @right.mistake(DEFAULT_K)
    def final_with_five() -> float:
        return family_score(5, 0, 1)

    @right.mistake(PERCENT)
    def final_in_percent() -> float:
        return 100 * right()

    @right.mistake("`children` holds the test rows too, which is a leak. Learn from `train`.")
    def final_from_all_children() -> float:
        return score(children(), families()[1], 9)

    @right.mistake("Each test row is among its own neighbors. Learn from `train`.")
    def final_from_test() -> float:
        return family_score(9, 1, 1)

    @right.mistake("Check the choices: all three heights as features, and `k=9`.")
    def final_with_one() -> float:
        return family_score(1, 0, 1)
