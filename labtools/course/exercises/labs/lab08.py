"""Lab 8: did the cars of the 1970s get better, or only lighter?"""

from functools import cache

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments, Lab
from labtools.tables.table import Table, make_table

lab = Lab("08-how-sure")

ORIGINS = ["Europe", "Japan", "USA"]
BOTH = ["Weight", "Year"]


@cache
def cars() -> Table:
    return lt.load("cars").select("Origin", "Year", "Weight", "MPG")


@lab.value()
def twelve_year_gain() -> float:
    return 12 * lt.slope(cars(), "Year", "MPG")


@twelve_year_gain.mistake("That is the gain in one year. How many years is it from 1970 to 1982?")
def gain_in_one_year() -> float:
    return twelve_year_gain() / 12


@twelve_year_gain.mistake("There are 13 model years, but only 12 steps from the first to the last.")
def thirteen_steps() -> float:
    return 13 * gain_in_one_year()


@twelve_year_gain.mistake('That line predicts the year from MPG. Give `"Year"` first.')
def year_from_mpg() -> float:
    return 12 * lt.slope(cars(), "MPG", "Year")


def some_table(rng: Generator) -> Table:
    columns = rng.choice(np.arange(10, 200), (4, 8), replace=False) / 10
    return make_table(dict(zip("abcd", columns)))


def some_rows(rng: Generator) -> Array:
    """Eight row numbers with repeats, and enough different ones to fit three features."""
    rows = rng.choice(8, 8)
    return rows if 5 <= len(set(rows)) < 8 else some_rows(rng)


def table_and_rows(rng: Generator) -> Arguments:
    return some_table(rng), some_rows(rng), *rng.permutation(list("abcd"))[:2].tolist()


FOUR = make_table({"x": [1, 2, 3, 4], "y": [3, 9, 7, 4]})


@lab.function(table_and_rows, examples=[(FOUR, np.array([2, 0, 1, 0]), "x", "y")])
def slope_of_resample(table: Table, rows: Array, label_x: str, label_y: str) -> float:
    return lt.slope(table.take(rows), label_x, label_y)


@slope_of_resample.mistake("That is the whole table's slope. Use the Table that `take` returns.")
def rows_not_taken(table: Table, rows: Array, label_x: str, label_y: str) -> float:
    return lt.slope(table, label_x, label_y)


@slope_of_resample.mistake("You kept each drawn row once. A row that is drawn twice counts twice.")
def repeats_dropped(table: Table, rows: Array, label_x: str, label_y: str) -> float:
    return slope_of_resample(table, np.unique(rows), label_x, label_y)


@slope_of_resample.mistake("That slope predicts x from y. Give `label_x` first.")
def labels_swapped(table: Table, rows: Array, label_x: str, label_y: str) -> float:
    return slope_of_resample(table, rows, label_y, label_x)


def values_and_level(rng: Generator) -> Arguments:
    # With 41 values, each end falls on a value, so NumPy's and datascience's percentiles agree.
    return rng.uniform(0, 50, 41).round(2), int(rng.choice([50, 80, 90, 95]))


@lab.function(values_and_level, examples=[(np.array([3, 9, 0, 5, 1, 10, 7, 2, 8, 4, 6]), 80)])
def middle_range(values: Array, level: float) -> Array:
    return np.percentile(values, [50 - level / 2, 50 + level / 2])


@middle_range.mistake("That cuts off twice too much. Share what is left out between the two ends.")
def tails_not_halved(values: Array, level: float) -> Array:
    return np.percentile(values, [100 - level, level])


@middle_range.mistake("That is always the middle 95%. Work out the two percentiles from `level`.")
def always_95(values: Array, level: float) -> Array:
    return middle_range(values, 95)


@middle_range.mistake("`np.percentile` wants percentages, such as 2.5, not proportions like 0.025.")
def proportions_for_percentages(values: Array, level: float) -> Array:
    return np.percentile(values, [0.5 - level / 200, 0.5 + level / 200])


@middle_range.mistake("Those are the two percentages. Now find the values at those percentiles.")
def percentages_alone(values: Array, level: float) -> list[float]:
    return [50 - level / 2, 50 + level / 2]


@cache
def yearly_slopes(label: str, origin: str | None = None) -> Array:
    table = cars().where("Origin", origin) if origin else cars()
    return lt.bootstrap_slope(table, "Year", label, 1000, seed=1)


@lab.value(within=0.005)  # room for either definition of a percentile
def gain_interval() -> Array:
    return middle_range(yearly_slopes("MPG"), 95)


@gain_interval.mistake("The 5th and 95th percentiles hold the middle 90%. Leave 2.5% at each end.")
def middle_90() -> Array:
    return middle_range(yearly_slopes("MPG"), 90)


@gain_interval.mistake("That is the range of the cars' MPG. You want the range of the slopes.")
def range_of_the_cars() -> Array:
    return middle_range(cars()["MPG"], 95)


@gain_interval.mistake("Those are both among the lowest slopes. `np.percentile` wants percentages.")
def interval_from_proportions() -> Array:
    return proportions_for_percentages(yearly_slopes("MPG"), 95)


@gain_interval.mistake("That is the gain over twelve years. Give the slope, the gain in one.")
def interval_for_twelve_years() -> Array:
    return 12 * gain_interval()


lab.choice(
    "interval_meaning",
    right=4,
    wrong={
        1: "The interval was made from slopes, not from single cars. Cars vary far more.",
        2: "We know this sample's slope exactly. Which slope do we not know?",
        3: "The interval is about one number, the slope of the line through all the years.",
    },
)


def intervals_and_truth(rng: Generator) -> Arguments:
    centers = rng.uniform(2, 8, rng.integers(6, 12)).round(1)
    return centers - 1.5, centers + 1.5, round(rng.uniform(4, 6), 1) + 0.05


@lab.function(intervals_and_truth, examples=[(np.arange(1, 6), np.array([3, 5, 4, 8, 9]), 4)])
def share_that_hold(lows: Array, highs: Array, truth: float) -> float:
    return float(np.mean((lows <= truth) & (truth <= highs)))


@share_that_hold.mistake("That is how many hold the truth. Divide by the number of intervals.")
def count_for_share(lows: Array, highs: Array, truth: float) -> float:
    return share_that_hold(lows, highs, truth) * len(lows)


@share_that_hold.mistake("That is a percentage. Give a proportion, between 0 and 1.")
def percent_for_share(lows: Array, highs: Array, truth: float) -> float:
    return 100 * share_that_hold(lows, highs, truth)


@share_that_hold.mistake("Every interval passes one test or the other. It must pass both.")
def either_end(lows: Array, highs: Array, truth: float) -> float:
    return float(np.mean((lows <= truth) | (truth <= highs)))


@share_that_hold.mistake("An interval holds its own ends too. Compare with `<=`, not `<`.")
def ends_left_out(lows: Array, highs: Array, truth: float) -> float:
    return float(np.mean((lows < truth) & (truth < highs)))


@share_that_hold.mistake(
    "`and`, `if` and `a <= b <= c` work on single values. For arrays, put each comparison in its "
    "own parentheses, and join the two with `&`.",
    raises=r"truth value of an array|bitwise_and|for &",
)
def and_on_arrays(lows: Array, highs: Array, truth: float) -> float:
    return float(np.mean(lows <= truth and truth <= highs))


@lab.value(any_order=True)
def surely_lighter() -> list[str]:
    return [name for name in ORIGINS if middle_range(yearly_slopes("Weight", name), 95)[1] < 0]


@surely_lighter.mistake("Those intervals include 0. You want any that lie wholly below 0.")
def intervals_around_zero() -> list[str]:
    return [name for name in ORIGINS if name not in surely_lighter()]


@surely_lighter.mistake(
    "Look at both ends of each interval: the upper one must be below 0 too. And is each interval "
    "made from one origin's cars, with `Weight` as y?"
)
def every_origin() -> list[str]:
    return ORIGINS


@lab.value()
def gain_at_equal_weight() -> float:
    return lt.least_squares(cars(), "MPG", BOTH).slopes[1]


@gain_at_equal_weight.mistake("That is the slope of `Weight`. Slopes come in the features' order.")
def slope_of_weight() -> float:
    return lt.least_squares(cars(), "MPG", BOTH).slopes[0]


@gain_at_equal_weight.mistake("That is the slope of `Year` alone. Fit both features together.")
def year_alone() -> float:
    return gain_in_one_year()


def fit_and_car(rng: Generator) -> Arguments:
    return round(rng.uniform(5, 20), 1), *rng.uniform(-5, 5, (2, rng.integers(1, 5))).round(1)


@lab.function(fit_and_car, examples=[(10, np.array([2, -1]), np.array([3, 4]))])
def prediction_from(intercept: float, slopes: Array, values: Array) -> float:
    return intercept + np.sum(slopes * values)


@prediction_from.mistake("That is the slopes' part alone. Add the intercept.")
def intercept_left_out(intercept: float, slopes: Array, values: Array) -> float:
    return np.sum(slopes * values)


@prediction_from.mistake("You added the intercept once for each feature. Add it once, at the end.")
def intercept_inside_the_sum(intercept: float, slopes: Array, values: Array) -> float:
    return np.sum(intercept + slopes * values)


@prediction_from.mistake("That is a number for each feature. Add up the products to make one.")
def products_not_added(intercept: float, slopes: Array, values: Array) -> Array:
    return intercept + slopes * values


def table_and_draws(rng: Generator) -> Arguments:
    target, *features = rng.permutation(list("abcd"))[:3].tolist()
    return some_table(rng), [some_rows(rng) for _ in range(rng.integers(2, 4))], target, features


@lab.function(table_and_draws)
def first_slopes(table: Table, draws: list[Array], target: str, features: list[str]) -> Array:
    fits = [lt.least_squares(table.take(rows), target, features) for rows in draws]
    return np.array([fit.slopes[0] for fit in fits])


@first_slopes.mistake("Every slope is the whole table's. Fit to the Table that `take` returns.")
def same_table_each_time(table: Table, draws: list[Array], target: str, labels: list[str]) -> Array:
    return np.full(len(draws), lt.least_squares(table, target, labels).slopes[0])


@first_slopes.mistake("Those fits have the first feature alone. Fit all the features together.")
def first_feature_alone(table: Table, draws: list[Array], target: str, labels: list[str]) -> list:
    return [slope_of_resample(table, rows, labels[0], target) for rows in draws]


@first_slopes.mistake("That is the first resample alone. Is your `return` inside the loop?")
def returns_in_the_loop(table: Table, draws: list[Array], target: str, labels: list[str]) -> Array:
    return first_slopes(table, draws[:1], target, labels)


@first_slopes.mistake("Those are the second feature's slopes. Python counts from 0.")
def second_slopes(table: Table, draws: list[Array], target: str, labels: list[str]) -> Array:
    return first_slopes(table, draws, target, labels[::-1])


@first_slopes.mistake("It is empty. `np.append` returns a new array: assign that to the name.")
def append_not_assigned(table: Table, draws: list[Array], target: str, labels: list[str]) -> Array:
    return np.array([])


def actual_and_predicted(rng: Generator) -> Arguments:
    actual = rng.uniform(10, 40, rng.integers(5, 9)).round(1)
    return actual, (actual + rng.uniform(-4, 6, len(actual))).round(1)


@lab.function(
    actual_and_predicted,
    examples=[(np.array([10, 20]), np.array([11, 19]))],
    replaces=["r_squared"],
)
def share_explained(actual: Array, predicted: Array) -> float:
    return 1 - np.mean((actual - predicted) ** 2) / np.var(actual)


@share_explained.mistake("That is the share of the squared error that is left. Take it from 1.")
def share_left(actual: Array, predicted: Array) -> float:
    return 1 - share_explained(actual, predicted)


@share_explained.mistake("That compares the RMSE with the SD. Square both before you divide.")
def not_squared(actual: Array, predicted: Array) -> float:
    return 1 - np.sqrt(share_left(actual, predicted))


@share_explained.mistake("You used the SD of the predictions. Use that of the actual values.")
def sd_of_the_predictions(actual: Array, predicted: Array) -> float:
    return share_explained(predicted, actual)


@share_explained.mistake("The square of r equals R² only for a line on its own rows. Use the RMSE.")
def correlation_squared(actual: Array, predicted: Array) -> float:
    return np.corrcoef(actual, predicted)[0, 1] ** 2


def score(fitted_to: Table, scored_on: Table) -> float:
    predicted = lt.least_squares(fitted_to, "MPG", BOTH).predict(scored_on)
    return share_explained(scored_on["MPG"], predicted)


@cache
def parts() -> tuple[Table, Table]:
    return lt.split(cars(), 0.8, seed=1)


@lab.value()
def new_cars_r_squared() -> float:
    return score(*parts())


@new_cars_r_squared.mistake("That scores the cars that made the fit. Predict `test`.")
def scored_on_train() -> float:
    return score(parts()[0], parts()[0])


@new_cars_r_squared.mistake("That fit was made from `test`. Fit to `train`, and predict `test`.")
def fitted_to_test() -> float:
    return score(parts()[1], parts()[1])


@new_cars_r_squared.mistake("`cars` includes the test cars, so the fit has seen them. Use `train`.")
def fitted_to_all_cars() -> float:
    return score(cars(), parts()[1])
