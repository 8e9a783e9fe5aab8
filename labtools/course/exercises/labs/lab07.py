"""Lab 7: weighing a penguin with a ruler."""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Lab
from labtools.course.exercises.labs.inputs.lab07 import (
    FIVE,
    FLIPPER,
    MASS,
    RULER,
    birds,
    each_species,
    line_at,
    miss_on,
    rounded_line_at,
    seasons,
    two_arrays,
    two_columns,
)
from labtools.tables.table import Table

lab = Lab("07-the-line")


@lab.value()
def long_flipper_units() -> float:
    return (215 - birds()[FLIPPER].mean()) / birds()[FLIPPER].std()


@long_flipper_units.mistake("Python divides before it subtracts. Put `215 - mean` in parentheses.")
def missing_brackets() -> float:
    return 215 - birds()[FLIPPER].mean() / birds()[FLIPPER].std()


@long_flipper_units.mistake("You divided by the variance. Divide by its square root, the SD.")
def divided_by_variance() -> float:
    return long_flipper_units() / birds()[FLIPPER].std()


@long_flipper_units.mistake("That SD divides by n - 1. This course uses `np.std`, with n.")
def sd_with_n_minus_1() -> float:
    return (215 - birds()[FLIPPER].mean()) / birds()[FLIPPER].std(ddof=1)


@long_flipper_units.mistake("That is the gap from the mean in millimeters. How many SDs is it?")
def gap_in_millimeters() -> float:
    return 215 - birds()[FLIPPER].mean()


@long_flipper_units.mistake("That counts SDs from 0. Subtract the mean first.")
def mean_not_subtracted() -> float:
    return 215 / birds()[FLIPPER].std()


@long_flipper_units.mistake(
    "Those are all the birds' flippers. Convert the one number, 215, by the formula."
)
def every_flipper() -> Array:
    return lt.standard_units(birds()[FLIPPER])


def products(table: Table, label_x: str, label_y: str) -> Array:
    return lt.standard_units(table[label_x]) * lt.standard_units(table[label_y])


@lab.function(two_columns, examples=FIVE)
def correlation(table: Table, label_x: str, label_y: str) -> float:
    return products(table, label_x, label_y).mean()


@correlation.mistake("That is the sum of the products, which grows with the table. Take the mean.")
def sum_for_mean(table: Table, label_x: str, label_y: str) -> float:
    return products(table, label_x, label_y).sum()


@correlation.mistake("You multiplied the raw values. Put each column in standard units first.")
def raw_values(table: Table, label_x: str, label_y: str) -> float:
    return np.mean(table[label_x] * table[label_y])


@correlation.mistake("You subtracted the means, but standard units also divide by the SDs.")
def not_divided_by_sds(table: Table, label_x: str, label_y: str) -> float:
    return np.cov(table[label_x], table[label_y], ddof=0)[0, 1]


@correlation.mistake("Your SDs divide by n - 1, so r comes out too near 0. `np.std` divides by n.")
def sds_with_n_minus_1(table: Table, label_x: str, label_y: str) -> float:
    return correlation(table, label_x, label_y) * (1 - 1 / table.num_rows)


@correlation.mistake("Python divides before it subtracts. Put each subtraction in parentheses.")
def units_without_brackets(table: Table, label_x: str, label_y: str) -> float:
    x, y = table[label_x], table[label_y]
    return np.mean((x - x.mean() / x.std()) * (y - y.mean() / y.std()))


@correlation.mistake("Your standard units divide by the variance. Divide by its root, `np.std`.")
def units_by_variance(table: Table, label_x: str, label_y: str) -> float:
    return correlation(table, label_x, label_y) / table[label_x].std() / table[label_y].std()


@correlation.mistake("You divided the sum of the products by n - 1. A mean divides by n.")
def mean_with_n_minus_1(table: Table, label_x: str, label_y: str) -> float:
    return sum_for_mean(table, label_x, label_y) / (table.num_rows - 1)


@correlation.mistake("A mean in standard units is always 0. Multiply first, then take the mean.")
def product_of_the_means(table: Table, label_x: str, label_y: str) -> float:
    return 0.0


@correlation.mistake("Those are the products, one for each row. Take their mean.")
def products_alone(table: Table, label_x: str, label_y: str) -> Array:
    return products(table, label_x, label_y)


@correlation.mistake(
    "The chapter's functions are not in this notebook. Write `lt.standard_units`.",
    raises=r"name 'standard_units' is not defined",
)
def chapters_function(table: Table, label_x: str, label_y: str) -> float:
    raise NameError("name 'standard_units' is not defined")


@lab.value()
def ruler_correlations() -> Array:
    return np.array([correlation(birds(), label, MASS) for label in RULER])


@ruler_correlations.mistake("Those are slopes, in grams per millimeter. A correlation has no unit.")
def slopes_for_correlations() -> Array:
    return np.array([lt.slope(birds(), label, MASS) for label in RULER])


@ruler_correlations.mistake("That uses the birds of 2009 too. Use `birds`, not `weighed`.")
def all_three_seasons() -> Array:
    return np.array([lt.correlation(seasons(2007, 2008, 2009), label, MASS) for label in RULER])


@lab.function(two_columns, examples=FIVE, replaces=["least_squares", "bootstrap_slope"])
def slope(table: Table, label_x: str, label_y: str) -> float:
    return correlation(table, label_x, label_y) * table[label_y].std() / table[label_x].std()


@slope.mistake("The ratio of the SDs is upside down. A slope is y per x, so y's SD goes on top.")
def ratio_upside_down(table: Table, label_x: str, label_y: str) -> float:
    return slope(table, label_y, label_x)


@slope.mistake("That is r, the slope in standard units. Use the two SDs to bring the units back.")
def r_itself(table: Table, label_x: str, label_y: str) -> float:
    return correlation(table, label_x, label_y)


@slope.mistake("That is the ratio of the SDs alone, as if every point were on the line. Use r too.")
def r_left_out(table: Table, label_x: str, label_y: str) -> float:
    return table[label_y].std() / table[label_x].std()


@slope.mistake("That multiplies r by the ratio of the variances. Use the SDs, from `np.std`.")
def variances_for_sds(table: Table, label_x: str, label_y: str) -> float:
    return correlation(table, label_x, label_y) * table[label_y].var() / table[label_x].var()


@slope.mistake(
    "Work out `r` inside your function: `r = lt.correlation(table, label_x, label_y)`.",
    raises=r"name 'r' is not defined",
)
def r_never_found(table: Table, label_x: str, label_y: str) -> float:
    raise NameError("name 'r' is not defined")


@lab.function(two_columns, examples=FIVE, replaces=["least_squares"])
def intercept(table: Table, label_x: str, label_y: str) -> float:
    return table[label_y].mean() - slope(table, label_x, label_y) * table[label_x].mean()


@intercept.mistake("You added the slope times x's mean. Going back to x = 0 takes it away.")
def plus_for_minus(table: Table, label_x: str, label_y: str) -> float:
    return table[label_y].mean() + slope(table, label_x, label_y) * table[label_x].mean()


@intercept.mistake("The two means have changed places. The slope multiplies the mean of x.")
def means_swapped(table: Table, label_x: str, label_y: str) -> float:
    return table[label_x].mean() - slope(table, label_x, label_y) * table[label_y].mean()


@intercept.mistake("You used r where the slope belongs. They agree only in standard units.")
def r_for_slope(table: Table, label_x: str, label_y: str) -> float:
    return table[label_y].mean() - correlation(table, label_x, label_y) * table[label_x].mean()


@intercept.mistake("Your slope predicts x from y. Check its labels' order, and which SD is on top.")
def slope_of_the_other_line(table: Table, label_x: str, label_y: str) -> float:
    return table[label_y].mean() - slope(table, label_y, label_x) * table[label_x].mean()


@intercept.mistake("The sign is wrong. Start from the mean of y, and subtract from that.")
def subtracted_backward(table: Table, label_x: str, label_y: str) -> float:
    return -intercept(table, label_x, label_y)


@intercept.mistake("That is a number for each row. Use the mean of each column, not the column.")
def columns_for_means(table: Table, label_x: str, label_y: str) -> Array:
    return table[label_y] - slope(table, label_x, label_y) * table[label_x]


@lab.value()
def long_flipper_mass() -> Array:
    return line_at(215, birds())


@long_flipper_mass.mistake("That is the slope times the length. Add the intercept.")
def intercept_left_out() -> float:
    return lt.slope(birds(), FLIPPER, MASS) * 215


@long_flipper_mass.mistake("That line predicts flippers from mass. The column you know goes first.")
def labels_swapped() -> Array:
    return line_at(215, birds(), MASS, FLIPPER)


@long_flipper_mass.mistake(
    "That uses the rounded slope and intercept. Get them in full, from the functions."
)
def rounded_line() -> float:
    return rounded_line_at(215)


@long_flipper_mass.mistake(
    "That is the prediction in standard units. The slope and intercept give grams."
)
def mass_in_standard_units() -> float:
    flippers = birds()[FLIPPER]
    return lt.correlation(birds(), FLIPPER, MASS) * (215 - flippers.mean()) / flippers.std()


@long_flipper_mass.mistake(
    "The slope is in grams per millimeter, so multiply it by 215, not by standard units."
)
def flipper_in_standard_units() -> Array:
    return line_at((215 - birds()[FLIPPER].mean()) / birds()[FLIPPER].std(), birds())


@lab.function(two_columns, examples=FIVE, replaces=["residuals"])
def line_misses(table: Table, label_x: str, label_y: str) -> Array:
    return table[label_y] - line_at(table[label_x], table, label_x, label_y)


@line_misses.mistake("The signs are reversed. A residual is actual minus predicted.")
def predicted_minus_actual(table: Table, label_x: str, label_y: str) -> Array:
    return -line_misses(table, label_x, label_y)


@line_misses.mistake("Those are the predictions. Subtract them from the actual values.")
def predictions_alone(table: Table, label_x: str, label_y: str) -> Array:
    return line_at(table[label_x], table, label_x, label_y)


@line_misses.mistake("`y - a * x + b` adds the intercept. Put the prediction in parentheses.")
def prediction_without_brackets(table: Table, label_x: str, label_y: str) -> Array:
    return line_misses(table, label_x, label_y) + 2 * intercept(table, label_x, label_y)


@line_misses.mistake("Keep the signs. A point below the line has a negative residual.")
def signs_dropped(table: Table, label_x: str, label_y: str) -> Array:
    return abs(line_misses(table, label_x, label_y))


@lab.function(two_arrays, examples=[(np.array([10, 20]), np.array([11, 13]))])
def rmse(actual: Array, predicted: Array) -> float:
    return np.sqrt(np.mean((actual - predicted) ** 2))


@rmse.mistake("That is the mean squared error, in squared units. What does the R stand for?")
def no_square_root(actual: Array, predicted: Array) -> float:
    return rmse(actual, predicted) ** 2


@rmse.mistake("You added up the squares, so more rows would score worse. Take their mean.")
def sum_of_squares(actual: Array, predicted: Array) -> float:
    return np.sqrt(np.sum((actual - predicted) ** 2))


@rmse.mistake("That is the mean absolute error. Square, take the mean, and take the root last.")
def root_before_mean(actual: Array, predicted: Array) -> float:
    return np.mean(abs(actual - predicted))


@rmse.mistake("You averaged before squaring, so high and low misses cancel. Square each one first.")
def mean_before_square(actual: Array, predicted: Array) -> float:
    return abs(np.mean(actual - predicted))


@rmse.mistake("That is the SD of the misses, which forgives being always too high. Square them.")
def sd_of_the_misses(actual: Array, predicted: Array) -> float:
    return np.std(actual - predicted)


@rmse.mistake("You divided by the count after the root. The whole mean goes under the root.")
def divided_after_the_root(actual: Array, predicted: Array) -> float:
    return sum_of_squares(actual, predicted) / len(actual)


@rmse.mistake("That halves the mean: `x ** 1/2` means `(x ** 1) / 2`. Use `np.sqrt(x)`.")
def half_for_root(actual: Array, predicted: Array) -> float:
    return no_square_root(actual, predicted) / 2


@rmse.mistake("In Python, `^` is not a power. Write `x ** 2`.", raises=r"for \^|bitwise_xor")
def caret_for_power(actual: Array, predicted: Array) -> float:
    return np.sqrt(np.mean((actual - predicted) ^ 2))


@lab.value(within=0.01)
def grams_per_mm() -> float:
    return np.sum(birds()[FLIPPER] * birds()[MASS]) / np.sum(birds()[FLIPPER] ** 2)


@grams_per_mm.mistake("That is the slope of the line with an intercept. This rule has none.")
def regression_slope() -> float:
    return lt.slope(birds(), FLIPPER, MASS)


@grams_per_mm.mistake(
    "That is near, but another number has a smaller RMSE. Let `minimize` find it."
)
def ratio_of_the_means() -> float:
    return birds()[MASS].mean() / birds()[FLIPPER].mean()


@grams_per_mm.mistake("That is the smallest RMSE. Give the multiplier, which `minimize` returns.")
def the_rmse_itself() -> float:
    return lt.rmse(birds()[MASS], grams_per_mm() * birds()[FLIPPER])


@grams_per_mm.mistake(
    "The search never left 0. Does your function use its argument, in place of 20?"
)
def argument_not_used() -> float:
    return 0.0


@grams_per_mm.mistake(
    "That turns a mass into a flipper length. Multiply `flippers`, to guess `masses`."
)
def flippers_from_masses() -> float:
    return np.sum(birds()[FLIPPER] * birds()[MASS]) / np.sum(birds()[MASS] ** 2)


@grams_per_mm.mistake(
    "`minimize` finds a number for each argument. Give it a function of the multiplier alone."
)
def function_of_two_arguments() -> Array:
    return np.zeros(2)


@lab.value()
def next_season_rmse() -> float:
    return miss_on(seasons(2009), birds())


@next_season_rmse.mistake("That line was fitted to the 2009 masses. Take the line from `birds`.")
def refitted_to_2009() -> float:
    return miss_on(seasons(2009), seasons(2009))


@next_season_rmse.mistake("That scores the birds that made the line. Predict `next_season`.")
def scored_on_old_birds() -> float:
    return miss_on(birds(), birds())


@next_season_rmse.mistake(
    "That uses the rounded slope and intercept. Get them in full, from the functions."
)
def scored_the_rounded_line() -> float:
    return lt.rmse(seasons(2009)[MASS], rounded_line_at(seasons(2009)[FLIPPER]))


@next_season_rmse.mistake(
    "Those are the predictions. Now find their RMSE against the masses of 2009."
)
def predictions_not_scored() -> Array:
    return line_at(seasons(2009)[FLIPPER], birds())


lab.choice(
    "heavy_birds_flippers",
    right=3,
    wrong={
        1: "That runs the first line backward. Predicting the other way takes its own line.",
        2: "That would be so if r were 1. Are the points exactly on a line?",
        4: "That would be so if r were 0. Does mass tell you nothing about flippers?",
    },
)


@lab.value()
def depth_slopes() -> Array:
    return np.array([slope(table, "Bill Depth", MASS) for table in each_species()])


@depth_slopes.mistake("All three are the slope for every bird. Use the Table that `where` returns.")
def species_not_separated() -> Array:
    return np.full(3, lt.slope(birds(), "Bill Depth", MASS))


@depth_slopes.mistake("Those predict bill depth from mass. The column you know goes first.")
def depth_from_mass() -> Array:
    return np.array([lt.slope(table, MASS, "Bill Depth") for table in each_species()])


@depth_slopes.mistake('Those slopes are for flipper length. Here x is `"Bill Depth"`.')
def flipper_slopes() -> Array:
    return np.array([lt.slope(table, FLIPPER, MASS) for table in each_species()])


@depth_slopes.mistake("Those are correlations. Give the slopes, in grams per millimeter.")
def correlations_for_slopes() -> Array:
    return np.array([lt.correlation(table, "Bill Depth", MASS) for table in each_species()])


def label_for_column(table: Table, label_x: str, label_y: str) -> float:
    return np.mean(np.array(label_x))


def function_name_reused(table: Table, label_x: str, label_y: str) -> float:
    raise UnboundLocalError("cannot access local variable 'slope'")


for exercise in (correlation, slope, intercept, line_misses):
    exercise.mistake(
        "A label is only a name. `table.column(label_x)` gives the numbers under it.",
        raises=r"dtype\('<U\d+'\)|list of values, but it is '\w'",
    )(label_for_column)


for exercise in (slope, intercept, line_misses):
    exercise.mistake(
        "A line such as `slope = slope(...)` uses one name for a number and a function. Give the "
        "number another name, such as `r`, `a` or `b`.",
        raises=r"^UnboundLocalError.*'(correlation|slope|intercept)'",
    )(function_name_reused)
