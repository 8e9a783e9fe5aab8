"""The known mistakes in those exercises of lab 8 whose answer is a value."""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Exercise
from labtools.course.exercises.labs._lab08_inputs import (
    BOTH,
    ORIGINS,
    cars,
    parts,
    score,
    yearly_slopes,
)


def declare_twelve_year_gain_mistakes(right: Exercise) -> None:
    @right.mistake("That is the gain in one year. How many years is it from 1970 to 1982?")
    def gain_in_one_year() -> float:
        return right() / 12

    @right.mistake("There are 13 model years, but only 12 steps from the first to the last.")
    def thirteen_steps() -> float:
        return 13 * gain_in_one_year()

    @right.mistake('That line predicts the year from MPG. Give `"Year"` first.')
    def year_from_mpg() -> float:
        return 12 * lt.slope(cars(), "MPG", "Year")

    @right.mistake(
        "A rise is the gap between two predictions, so the intercept cancels. Leave it out."
    )
    def intercept_added() -> float:
        return right() + lt.intercept(cars(), "Year", "MPG")

    @right.mistake("That compares the cars of two years. Use the line through all the years.")
    def gap_between_two_means() -> float:
        return cars().where("Year", 1982)["MPG"].mean() - cars().where("Year", 1970)["MPG"].mean()


def declare_gain_interval_mistakes(right: Exercise) -> None:
    @right.mistake("The 5th and 95th percentiles hold the middle 90%. Leave 2.5% at each end.")
    def middle_90() -> Array:
        return np.percentile(yearly_slopes("MPG"), [5, 95])

    @right.mistake("That is the range of the cars' MPG. You want the range of the slopes.")
    def range_of_the_cars() -> Array:
        return np.percentile(cars()["MPG"], [2.5, 97.5])

    @right.mistake("Those are both among the lowest slopes. `np.percentile` wants percentages.")
    def interval_from_proportions() -> Array:
        return np.percentile(yearly_slopes("MPG"), [0.025, 0.975])

    @right.mistake("That is the gain over twelve years. Give the slope, the gain in one.")
    def interval_for_twelve_years() -> Array:
        return 12 * right()

    @right.mistake("That is the middle 0.95%. Give the level as a percentage, 95.")
    def level_as_a_proportion() -> Array:
        return np.percentile(yearly_slopes("MPG"), [50 - 0.95 / 2, 50 + 0.95 / 2])

    @right.mistake("That holds all the slopes. Leave out 2.5% at each end.")
    def smallest_to_largest() -> Array:
        return np.percentile(yearly_slopes("MPG"), [0, 100])


def declare_surely_lighter_mistakes(right: Exercise) -> None:
    @right.mistake("Those intervals include 0. You want any that lie wholly below 0.")
    def intervals_around_zero() -> list[str]:
        return [name for name in ORIGINS if name not in right()]

    @right.mistake(
        "Look at both ends of each interval: the upper one must be below 0 too. And is each "
        "interval made from one origin's cars, with `Weight` as y?"
    )
    def every_origin() -> list[str]:
        return ORIGINS

    @right.mistake("One of those intervals only starts below 0. Its upper end must be below 0 too.")
    def europe_too() -> list[str]:
        return [*right(), "Europe"]

    @right.mistake("Look again at the upper end of each interval. One of yours reaches above 0.")
    def japan_too() -> list[str]:
        return [*right(), "Japan"]

    @right.mistake('The list should not be empty. Is your x `"Year"`, and your y `"Weight"`?')
    def no_origin() -> list[str]:
        return []


def declare_gain_at_equal_weight_mistakes(right: Exercise) -> None:
    @right.mistake("That is the slope of `Weight`. Slopes come in the features' order.")
    def slope_of_weight() -> float:
        return lt.least_squares(cars(), "MPG", BOTH).slopes[0]

    @right.mistake("That is the slope of `Year` alone. Fit both features together.")
    def year_alone() -> float:
        return lt.slope(cars(), "Year", "MPG")

    @right.mistake("Those are both slopes. Take out the one for `Year`, with `.item`.")
    def both_slopes() -> Array:
        return lt.least_squares(cars(), "MPG", ["Year", "Weight"]).slopes


def declare_new_cars_r_squared_mistakes(right: Exercise) -> None:
    @right.mistake("That scores the cars that made the fit. Predict `test`.")
    def scored_on_train() -> float:
        return score(parts()[0], parts()[0])

    @right.mistake("That fit was made from `test`. Fit to `train`, and predict `test`.")
    def fitted_to_test() -> float:
        return score(parts()[1], parts()[1])

    @right.mistake("`cars` includes the test cars, so the fit has seen them. Use `train`.")
    def fitted_to_all_cars() -> float:
        return score(cars(), parts()[1])

    @right.mistake("The two arrays have changed places. The actual values go first.")
    def predictions_first() -> float:
        train, test = parts()
        return lt.r_squared(lt.least_squares(train, "MPG", BOTH).predict(test), test["MPG"])
