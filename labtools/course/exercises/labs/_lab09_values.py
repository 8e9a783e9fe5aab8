"""The known mistakes in those exercises of lab 9 whose answer is a value."""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Exercise
from labtools.course.exercises.labs._lab09_inputs import (
    FEATURES,
    batches,
    both_guesses,
    errors_by_k,
    miss,
    parts,
    six_nearest_first,
)


def declare_three_batch_guess_mistakes(right: Exercise) -> None:
    @right.mistake("That is their mean amount of cement. Average what you want to predict.")
    def mean_cement() -> float:
        return six_nearest_first()["Cement"][:3].mean()

    @right.mistake("That is the mean of all six. Use the three nearest in cement.")
    def all_six() -> float:
        return six_nearest_first()["Strength"].mean()

    @right.mistake("Only the last strength was divided by 3. Put the sum in parentheses.")
    def sum_without_brackets() -> float:
        first, second, third = six_nearest_first()["Strength"][:3]
        return first + second + third / 3

    @right.mistake(
        "One of your three is not among the nearest. How far is each of the six from 320?"
    )
    def fourth_for_third() -> float:
        return six_nearest_first()["Strength"][[0, 1, 3]].mean()


def declare_mean_guess_miss_mistakes(right: Exercise) -> None:
    @right.mistake("That guesses the test batches' mean, which we can't know. Use `train`'s.")
    def guesses_the_test_mean() -> float:
        return parts()[1]["Strength"].std()

    @right.mistake("That scores the guess on the training batches. Score it on `test`.")
    def baseline_on_train() -> float:
        return parts()[0]["Strength"].std()

    @right.mistake("That is the guess itself. How far off is it, by RMSE?")
    def the_guess_itself() -> float:
        return parts()[0]["Strength"].mean()

    @right.mistake("The mean of `batches` includes the test rows. Guess the mean of `train`.")
    def guesses_the_overall_mean() -> float:
        return np.sqrt(np.mean((parts()[1]["Strength"] - batches()["Strength"].mean()) ** 2))


def declare_five_batch_miss_mistakes(right: Exercise) -> None:
    @right.mistake("Those distances are in the original units. Let `lt.regress` scale them.")
    def unscaled_miss() -> float:
        return miss(*parts(), scale=False)

    @right.mistake("`batches` includes the test rows, so each found itself. Use `train`.")
    def trained_on_everything() -> float:
        return miss(batches(), parts()[1])

    @right.mistake("That predicts the training batches from themselves. Predict `test`.")
    def scored_on_train() -> float:
        return miss(parts()[0], parts()[0])

    @right.mistake("Those are the predictions. Now give `lt.rmse` the array `actual`, and them.")
    def predictions_not_scored() -> Array:
        return lt.regress(*parts(), "Strength", FEATURES)

    @right.mistake("That uses cement alone. Give `lt.regress` all three `features`.")
    def cement_alone() -> float:
        return lt.rmse(parts()[1]["Strength"], lt.regress(*parts(), "Strength", "Cement"))

    @right.mistake(
        "That takes exactly five. Use `lt.regress`, which lets in all who tie for fifth."
    )
    def ties_left_out() -> float:
        train, test = parts()
        nearest = lt.neighbors(train, test, FEATURES, k=5).rows
        return lt.rmse(test["Strength"], train["Strength"][nearest].mean(axis=1))


def declare_best_weighted_k_mistakes(right: Exercise) -> None:
    @right.mistake('Did you give `weights="distance"`, and look for the *smallest* RMSE?')
    def equal_say_or_largest() -> int:
        return int(errors_by_k("uniform").argmin()) + 1

    @right.mistake("That wins on all of `batches`. Keep `test` out of it: use `train`.")
    def chosen_on_all_batches() -> int:
        return int(errors_by_k("distance", whole=True).argmin()) + 1

    @right.mistake("That looks like a row number, which counts from 0. Read the `k` column.")
    def row_for_k() -> int:
        return right() - 1

    @right.mistake("That is the smallest RMSE. Give the `k` in the same row.")
    def the_rmse_itself() -> float:
        return errors_by_k("distance").min()


def declare_year_old_guesses_mistakes(right: Exercise) -> None:
    @right.mistake("`batches` has the old concrete in it. Predict from `young` alone.")
    def from_all_batches() -> Array:
        return both_guesses(batches())

    @right.mistake("`train` has old concrete in it too. Here, predict from `young`.")
    def from_the_training_set() -> Array:
        return both_guesses(parts()[0])

    @right.mistake("Each guess is still inside an array. Take it out with `.item(0)`.")
    def arrays_for_numbers() -> Array:
        return right()[:, None]

    @right.mistake("The laboratory would not have had the `old` batches. Predict from `young`.")
    def from_the_old_batches() -> Array:
        return both_guesses(batches().where(batches()["Age"] > 28))
