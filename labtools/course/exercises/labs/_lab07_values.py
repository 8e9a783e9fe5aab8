"""The known mistakes in those exercises of lab 7 whose answer is a value."""

from typing import Any

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Exercise
from labtools.course.exercises.labs._lab07_inputs import (
    FLIPPER,
    MASS,
    RULER,
    birds,
    each_species,
    line_at,
    miss_on,
    seasons,
)


def rounded_line_at(x: Any) -> Any:
    """The line with its slope and intercept as the lab prints them."""
    line = lt.least_squares(birds(), MASS, FLIPPER)
    return round(line.slopes[0]) * x + round(line.intercept)


def declare_long_flipper_units_mistakes(right: Exercise) -> None:
    @right.mistake("Python divides before it subtracts. Put `215 - mean` in parentheses.")
    def missing_brackets() -> float:
        return 215 - birds()[FLIPPER].mean() / birds()[FLIPPER].std()

    @right.mistake("You divided by the variance. Divide by its square root, the SD.")
    def divided_by_variance() -> float:
        return right() / birds()[FLIPPER].std()

    @right.mistake("That SD divides by n - 1. This course uses `np.std`, with n.")
    def sd_with_n_minus_1() -> float:
        return (215 - birds()[FLIPPER].mean()) / birds()[FLIPPER].std(ddof=1)

    @right.mistake("That is the gap from the mean in millimeters. How many SDs is it?")
    def gap_in_millimeters() -> float:
        return 215 - birds()[FLIPPER].mean()

    @right.mistake("That counts SDs from 0. Subtract the mean first.")
    def mean_not_subtracted() -> float:
        return 215 / birds()[FLIPPER].std()

    @right.mistake(
        "Those are all the birds' flippers. Convert the one number, 215, by the formula."
    )
    def every_flipper() -> Array:
        return lt.standard_units(birds()[FLIPPER])


def declare_ruler_correlations_mistakes(right: Exercise) -> None:
    @right.mistake("Those are slopes, in grams per millimeter. A correlation has no unit.")
    def slopes_for_correlations() -> Array:
        return np.array([lt.slope(birds(), label, MASS) for label in RULER])

    @right.mistake("That uses the birds of 2009 too. Use `birds`, not `weighed`.")
    def all_three_seasons() -> Array:
        return np.array([lt.correlation(seasons(2007, 2008, 2009), label, MASS) for label in RULER])


def declare_long_flipper_mass_mistakes(right: Exercise) -> None:
    @right.mistake("That is the slope times the length. Add the intercept.")
    def intercept_left_out() -> float:
        return lt.slope(birds(), FLIPPER, MASS) * 215

    @right.mistake("That line predicts flippers from mass. The column you know goes first.")
    def labels_swapped() -> Array:
        return line_at(215, birds(), MASS, FLIPPER)

    @right.mistake(
        "That uses the rounded slope and intercept. Get them in full, from the functions."
    )
    def rounded_line() -> float:
        return rounded_line_at(215)

    @right.mistake("That is the prediction in standard units. The slope and intercept give grams.")
    def mass_in_standard_units() -> float:
        flippers = birds()[FLIPPER]
        return lt.correlation(birds(), FLIPPER, MASS) * (215 - flippers.mean()) / flippers.std()

    @right.mistake(
        "The slope is in grams per millimeter, so multiply it by 215, not by standard units."
    )
    def flipper_in_standard_units() -> Array:
        return line_at((215 - birds()[FLIPPER].mean()) / birds()[FLIPPER].std(), birds())


def declare_grams_per_mm_mistakes(right: Exercise) -> None:
    @right.mistake("That is the slope of the line with an intercept. This rule has none.")
    def regression_slope() -> float:
        return lt.slope(birds(), FLIPPER, MASS)

    @right.mistake("That is near, but another number has a smaller RMSE. Let `minimize` find it.")
    def ratio_of_the_means() -> float:
        return birds()[MASS].mean() / birds()[FLIPPER].mean()

    @right.mistake("That is the smallest RMSE. Give the multiplier, which `minimize` returns.")
    def the_rmse_itself() -> float:
        return lt.rmse(birds()[MASS], right() * birds()[FLIPPER])

    @right.mistake("The search never left 0. Does your function use its argument, in place of 20?")
    def argument_not_used() -> float:
        return 0.0

    @right.mistake(
        "That turns a mass into a flipper length. Multiply `flippers`, to guess `masses`."
    )
    def flippers_from_masses() -> float:
        return np.sum(birds()[FLIPPER] * birds()[MASS]) / np.sum(birds()[MASS] ** 2)

    @right.mistake(
        "`minimize` finds a number for each argument. Give it a function of the multiplier alone."
    )
    def function_of_two_arguments() -> Array:
        return np.zeros(2)


def declare_next_season_rmse_mistakes(right: Exercise) -> None:
    @right.mistake("That line was fitted to the 2009 masses. Take the line from `birds`.")
    def refitted_to_2009() -> float:
        return miss_on(seasons(2009), seasons(2009))

    @right.mistake("That scores the birds that made the line. Predict `next_season`.")
    def scored_on_old_birds() -> float:
        return miss_on(birds(), birds())

    @right.mistake(
        "That uses the rounded slope and intercept. Get them in full, from the functions."
    )
    def scored_the_rounded_line() -> float:
        return lt.rmse(seasons(2009)[MASS], rounded_line_at(seasons(2009)[FLIPPER]))

    @right.mistake("Those are the predictions. Now find their RMSE against the masses of 2009.")
    def predictions_not_scored() -> Array:
        return line_at(seasons(2009)[FLIPPER], birds())


def declare_depth_slopes_mistakes(right: Exercise) -> None:
    @right.mistake("All three are the slope for every bird. Use the Table that `where` returns.")
    def species_not_separated() -> Array:
        return np.full(3, lt.slope(birds(), "Bill Depth", MASS))

    @right.mistake("Those predict bill depth from mass. The column you know goes first.")
    def depth_from_mass() -> Array:
        return np.array([lt.slope(table, MASS, "Bill Depth") for table in each_species()])

    @right.mistake('Those slopes are for flipper length. Here x is `"Bill Depth"`.')
    def flipper_slopes() -> Array:
        return np.array([lt.slope(table, FLIPPER, MASS) for table in each_species()])

    @right.mistake("Those are correlations. Give the slopes, in grams per millimeter.")
    def correlations_for_slopes() -> Array:
        return np.array([lt.correlation(table, "Bill Depth", MASS) for table in each_species()])
