"""Lab 8: did the cars of the 1970s get better, or only lighter?"""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import PERCENT, Lab
from labtools.course.exercises.labs.inputs.lab08 import (
    BOTH,
    FOUR,
    ORIGINS,
    actual_and_predicted,
    cars,
    fit_and_car,
    intervals_and_truth,
    parts,
    score,
    table_and_draws,
    table_and_rows,
    values_and_level,
    yearly_slopes,
)
from labtools.tables.table import Table

lab = Lab("08-how-sure")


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


@twelve_year_gain.mistake(
    "A rise is the gap between two predictions, so the intercept cancels. Leave it out."
)
def intercept_added() -> float:
    return twelve_year_gain() + lt.intercept(cars(), "Year", "MPG")


@twelve_year_gain.mistake(
    "That compares the cars of two years. Use the line through all the years."
)
def gap_between_two_means() -> float:
    return cars().where("Year", 1982)["MPG"].mean() - cars().where("Year", 1970)["MPG"].mean()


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


@middle_range.mistake(
    "The lower end is right. The upper end must leave out as much as the lower does."
)
def upper_end_at_level(values: Array, level: float) -> Array:
    return np.percentile(values, [50 - level / 2, level])


@middle_range.mistake("Python divides before it subtracts. Put `100 - level` in parentheses.")
def tail_without_brackets(values: Array, level: float) -> Array:
    return np.percentile(values, [100 - level / 2, level / 2])


@middle_range.mistake("`np.percentile` takes the values first, and then the percentages.")
def percentage_first(values: Array, level: float) -> list[Array]:
    return [np.percentile(end, values) for end in percentages_alone(values, level)]


@lab.value(within=0.005)  # room for either definition of a percentile
def gain_interval() -> Array:
    return middle_range(yearly_slopes("MPG"), 95)


@gain_interval.mistake("The 5th and 95th percentiles hold the middle 90%. Leave 2.5% at each end.")
def middle_90() -> Array:
    return np.percentile(yearly_slopes("MPG"), [5, 95])


@gain_interval.mistake("That is the range of the cars' MPG. You want the range of the slopes.")
def range_of_the_cars() -> Array:
    return np.percentile(cars()["MPG"], [2.5, 97.5])


@gain_interval.mistake("Those are both among the lowest slopes. `np.percentile` wants percentages.")
def interval_from_proportions() -> Array:
    return np.percentile(yearly_slopes("MPG"), [0.025, 0.975])


@gain_interval.mistake("That is the gain over twelve years. Give the slope, the gain in one.")
def interval_for_twelve_years() -> Array:
    return 12 * gain_interval()


@gain_interval.mistake("That is the middle 0.95%. Give the level as a percentage, 95.")
def level_as_a_proportion() -> Array:
    return np.percentile(yearly_slopes("MPG"), [50 - 0.95 / 2, 50 + 0.95 / 2])


@gain_interval.mistake("That holds all the slopes. Leave out 2.5% at each end.")
def smallest_to_largest() -> Array:
    return np.percentile(yearly_slopes("MPG"), [0, 100])


lab.choice(
    "interval_meaning",
    right=4,
    wrong={
        1: "The interval was made from slopes, not from single cars. Cars vary far more.",
        2: "We know this sample's slope exactly. Which slope do we not know?",
        3: "The interval is about one number, the slope of the line through all the years.",
    },
)


@lab.function(intervals_and_truth, examples=[(np.arange(1, 6), np.array([3, 5, 4, 8, 9]), 4)])
def share_that_hold(lows: Array, highs: Array, truth: float) -> float:
    return float(np.mean((lows <= truth) & (truth <= highs)))


@share_that_hold.mistake("That is how many hold the truth. Divide by the number of intervals.")
def count_for_share(lows: Array, highs: Array, truth: float) -> float:
    return share_that_hold(lows, highs, truth) * len(lows)


@share_that_hold.mistake(PERCENT)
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


@share_that_hold.mistake("There are not always 200 intervals. Divide by `len(lows)`.")
def always_200(lows: Array, highs: Array, truth: float) -> float:
    return count_for_share(lows, highs, truth) / 200


@lab.value(any_order=True)
def surely_lighter() -> list[str]:
    return [name for name in ORIGINS if middle_range(yearly_slopes("Weight", name), 95)[1] < 0]


@surely_lighter.mistake("Those intervals include 0. You want any that lie wholly below 0.")
def intervals_around_zero() -> list[str]:
    return [name for name in ORIGINS if name not in surely_lighter()]


@surely_lighter.mistake(
    "Look at both ends of each interval: the upper one must be below 0 too. And is each "
    "interval made from one origin's cars, with `Weight` as y?"
)
def every_origin() -> list[str]:
    return ORIGINS


@surely_lighter.mistake(
    "One of those intervals only starts below 0. Its upper end must be below 0 too."
)
def europe_too() -> list[str]:
    return [*surely_lighter(), "Europe"]


@surely_lighter.mistake(
    "Look again at the upper end of each interval. One of yours reaches above 0."
)
def japan_too() -> list[str]:
    return [*surely_lighter(), "Japan"]


@surely_lighter.mistake('The list should not be empty. Is your x `"Year"`, and your y `"Weight"`?')
def no_origin() -> list[str]:
    return []


@lab.value()
def gain_at_equal_weight() -> float:
    return lt.least_squares(cars(), "MPG", BOTH).slopes[1]


@gain_at_equal_weight.mistake("That is the slope of `Weight`. Slopes come in the features' order.")
def slope_of_weight() -> float:
    return lt.least_squares(cars(), "MPG", BOTH).slopes[0]


@gain_at_equal_weight.mistake("That is the slope of `Year` alone. Fit both features together.")
def year_alone() -> float:
    return lt.slope(cars(), "Year", "MPG")


@gain_at_equal_weight.mistake("Those are both slopes. Take out the one for `Year`, with `.item`.")
def both_slopes() -> Array:
    return lt.least_squares(cars(), "MPG", ["Year", "Weight"]).slopes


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


@prediction_from.mistake(
    "That uses two features, but there may be any number. Add up all the products."
)
def two_features_only(intercept: float, slopes: Array, values: Array) -> float:
    return intercept + slopes[0] * values[0] + slopes[1] * values[1]


@prediction_from.mistake(
    "You added before multiplying. Multiply each value by its own slope first."
)
def product_of_the_sums(intercept: float, slopes: Array, values: Array) -> float:
    return intercept + np.sum(slopes) * np.sum(values)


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


@first_slopes.mistake("That keeps every slope of each fit. Keep the first: `.slopes.item(0)`.")
def every_slope(table: Table, draws: list[Array], target: str, labels: list[str]) -> list:
    return [lt.least_squares(table.take(rows), target, labels).slopes for rows in draws]


@first_slopes.mistake(
    "That is the last resample alone. Start your list before the loop, and add to it inside."
)
def last_resample_alone(table: Table, draws: list[Array], target: str, labels: list[str]) -> Array:
    return first_slopes(table, draws[-1:], target, labels)


@first_slopes.mistake("`table = table.take(rows)` resamples the last resample. Give it a new name.")
def table_replaced(table: Table, draws: list[Array], target: str, labels: list[str]) -> list:
    found = []
    for rows in draws:
        table = table.take(rows)
        found.append(lt.least_squares(table, target, labels).slopes[0])
    return found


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


@share_explained.mistake(
    "The 1 is not part of the fraction. Divide first, and take the result from 1."
)
def one_on_top(actual: Array, predicted: Array) -> float:
    return 1 / np.var(actual) - share_left(actual, predicted)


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


@new_cars_r_squared.mistake("The two arrays have changed places. The actual values go first.")
def predictions_first() -> float:
    train, test = parts()
    return lt.r_squared(lt.least_squares(train, "MPG", BOTH).predict(test), test["MPG"])
