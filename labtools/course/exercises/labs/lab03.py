"""Lab 3: dating a car from its weight and fuel economy, which needs them on one scale."""

from functools import cache

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import PERCENT, Lab
from labtools.course.exercises.labs.inputs.lab03 import (
    FEATURES,
    KNOWN_PAIR,
    NEW_PAIR,
    ROADSTER,
    TWO_CARS,
    cars_and_sds,
    eras,
    lot,
    nearest_name,
    score,
    some_cars,
    some_values,
    test,
    train,
    two_columns,
    z_and_values,
)
from labtools.tables.table import Table, make_table

lab = Lab("03-scaling")

BRACKETS = "Python divides before it subtracts. Put parentheses around the subtraction."
VARIANCE = "You divided by the variance, which is the SD squared. Divide by the SD."
N_MINUS_1 = "Your SD divides by n - 1. In this course it divides by n, as plain `np.std` does."


@lab.value()
def unscaled_car_accuracy() -> float:
    return score(eras(train(), test()))


@unscaled_car_accuracy.mistake("`lt.classify` scales unless you tell it not to: `scale=False`.")
def scaled_by_default() -> float:
    return score(eras(train(), test(), scale=True))


@unscaled_car_accuracy.mistake(PERCENT)
def unscaled_in_percent() -> float:
    return 100 * unscaled_car_accuracy()


@unscaled_car_accuracy.mistake("That is how many are right. Divide by the number of cars.")
def unscaled_count() -> int:
    return round(unscaled_car_accuracy() * test().num_rows)


@lab.value()
def weight_to_mpg_spread() -> float:
    return train().column("Weight").std() / train().column("MPG").std()


@weight_to_mpg_spread.mistake("That is upside down. The SD of `Weight` goes on top.")
def ratio_upside_down() -> float:
    return 1 / weight_to_mpg_spread()


@weight_to_mpg_spread.mistake("That compares the means. Distances depend on the spread: `np.std`.")
def ratio_of_means() -> float:
    return train().column("Weight").mean() / train().column("MPG").mean()


@weight_to_mpg_spread.mistake("That uses all the cars. Use only those in `train`.")
def ratio_in_all_cars() -> float:
    return lt.load("cars").column("Weight").std() / lt.load("cars").column("MPG").std()


@lab.value()
def roadster_mpg_z() -> float:
    return scale_like(test().column("MPG"), train().column("MPG"))[ROADSTER]


@roadster_mpg_z.mistake(BRACKETS)
def roadster_without_brackets() -> float:
    mpg = train().column("MPG")
    return test().column("MPG")[ROADSTER] - mpg.mean() / mpg.std()


@roadster_mpg_z.mistake("The sign is wrong. Subtract the mean from the value, in that order.")
def mean_minus_value() -> float:
    return -roadster_mpg_z()


@roadster_mpg_z.mistake("That uses the mean and SD of all the cars. Take both from `train`.")
def roadster_by_all_cars() -> float:
    return scale_like(test().column("MPG"), lt.load("cars").column("MPG"))[ROADSTER]


@roadster_mpg_z.mistake("That uses the mean and SD of the test cars. Take both from `train`.")
def roadster_by_test_cars() -> float:
    return standard_units(test().column("MPG"))[ROADSTER]


@lab.function(some_values, examples=[(np.array([10, 10, 20, 20]),)], replaces=["standardize"])
def standard_units(values: Array) -> Array:
    return (values - values.mean()) / values.std()


@standard_units.mistake(BRACKETS)
def missing_brackets(values: Array) -> Array:
    return values - values.mean() / values.std()


@standard_units.mistake(VARIANCE)
def divided_by_variance(values: Array) -> Array:
    return (values - values.mean()) / values.var()


@standard_units.mistake(N_MINUS_1)
def sd_with_n_minus_1(values: Array) -> Array:
    return (values - values.mean()) / values.std(ddof=1)


@standard_units.mistake("Those are the deviations from the mean. Now count them in SDs.")
def never_divided(values: Array) -> Array:
    return values - values.mean()


@standard_units.mistake("You divided by the SD, but the mean has to be subtracted first.")
def never_centered(values: Array) -> Array:
    return values / values.std()


@standard_units.mistake("The signs are reversed. A value above the mean should come out positive.")
def signs_reversed(values: Array) -> Array:
    return -standard_units(values)


@standard_units.mistake("Keep the signs. A value below the mean should come out negative.")
def signs_dropped(values: Array) -> Array:
    return abs(standard_units(values))


@lab.function(z_and_values, examples=[(2, np.array([10, 20]))], replaces=["original_val"])
def back_from_z(z: float, values: Array) -> float:
    return z * values.std() + values.mean()


@back_from_z.mistake("You added the mean first. Undo the last step first: multiply, then add.")
def added_first(z: float, values: Array) -> float:
    return (z + values.mean()) * values.std()


@back_from_z.mistake("That is how far the value is from the mean. Add the mean back.")
def mean_left_out(z: float, values: Array) -> float:
    return z * values.std()


@back_from_z.mistake("The mean and the SD are swapped. `z` counts SDs, so it multiplies the SD.")
def mean_and_sd_swapped(z: float, values: Array) -> float:
    return z * values.mean() + values.std()


@back_from_z.mistake("That converts into standard units. `z` is in them already: go back.")
def standardized_again(z: float, values: Array) -> float:
    return (z - values.mean()) / values.std()


lab.choice(
    "changes_the_z",
    right=4,
    wrong={
        1: "Every gap shrinks by the same factor, and so does the SD. What happens to their ratio?",
        2: "The mean goes up by 150 too. What happens to each car's deviation from the mean?",
        3: "That multiplies the values, their mean and their SD all by one number, which cancels.",
    },
)


@lab.function(cars_and_sds, examples=[TWO_CARS])
def distance_in_sds(a: Array, b: Array, sds: Array) -> float:
    return np.sqrt(np.sum(((a - b) / sds) ** 2))


@distance_in_sds.mistake("You divided after squaring. Divide each gap by its SD, then square.")
def divided_after_squaring(a: Array, b: Array, sds: Array) -> float:
    return np.sqrt(np.sum((a - b) ** 2 / sds))


@distance_in_sds.mistake("That is the distance in the original units. Divide each gap by its SD.")
def sds_ignored(a: Array, b: Array, sds: Array) -> float:
    return np.sqrt(np.sum((a - b) ** 2))


@distance_in_sds.mistake("That is the squared distance. Take the root of the sum.")
def root_left_out(a: Array, b: Array, sds: Array) -> float:
    return distance_in_sds(a, b, sds) ** 2


@distance_in_sds.mistake("Only `b` was divided by the SDs. Put parentheses around `a - b`.")
def only_b_divided(a: Array, b: Array, sds: Array) -> float:
    return np.sqrt(np.sum((a - b / sds) ** 2))


@distance_in_sds.mistake("That divides the finished distance. Divide the gaps, before squaring.")
def distance_divided(a: Array, b: Array, sds: Array) -> Array:
    return sds_ignored(a, b, sds) / sds


@lab.function(
    two_columns, examples=[(np.array([30, 50]), np.array([10, 20]))], replaces=["standardize"]
)
def scale_like(new_values: Array, training_values: Array) -> Array:
    return (new_values - training_values.mean()) / training_values.std()


@scale_like.mistake("That uses the new values' own mean and SD. Take both from `training_values`.")
def own_mean_and_sd(new_values: Array, training_values: Array) -> Array:
    return standard_units(new_values)


@scale_like.mistake("The mean is right, but the SD is the new values'. Use the training SD too.")
def own_sd(new_values: Array, training_values: Array) -> Array:
    return (new_values - training_values.mean()) / new_values.std()


@scale_like.mistake("The SD is right, but the mean is the new values'. Use the training mean too.")
def own_mean(new_values: Array, training_values: Array) -> Array:
    return (new_values - new_values.mean()) / training_values.std()


@scale_like.mistake(BRACKETS)
def new_without_brackets(new_values: Array, training_values: Array) -> Array:
    return new_values - training_values.mean() / training_values.std()


@lab.function(some_cars, examples=[(NEW_PAIR, KNOWN_PAIR, FEATURES)], replaces=["standardize"])
def scale_cars(new: Table, known: Table, labels: list[str]) -> Table:
    scaled = {label: scale_like(new.column(label), known.column(label)) for label in labels}
    return make_table(dict(zip(new.labels, new.columns)) | scaled)


@scale_cars.mistake("That scales `new` by its own means and SDs. Take them from `known`.")
def table_scaled_by_itself(new: Table, known: Table, labels: list[str]) -> Table:
    return scale_cars(new, new, labels)


@scale_cars.mistake("Only the first label was converted. Is your `return` inside the loop?")
def first_label_only(new: Table, known: Table, labels: list[str]) -> Table:
    return scale_cars(new, known, labels[:1])


@scale_cars.mistake("Only the last label was converted. Build each turn on the previous result.")
def last_label_only(new: Table, known: Table, labels: list[str]) -> Table:
    return scale_cars(new, known, labels[-1:])


@scale_cars.mistake("Nothing changed. `with_column` returns a new Table: assign that to a name.")
def result_not_kept(new: Table, known: Table, labels: list[str]) -> Table:
    return new


@scale_cars.mistake("The numbers are right, but the other columns are gone. Start from `new`.")
def other_columns_lost(new: Table, known: Table, labels: list[str]) -> Table:
    return scale_cars(new, known, labels).select(labels)


@cache
def scaled() -> tuple[Table, Table]:
    return scale_cars(train(), train(), FEATURES), scale_cars(test(), train(), FEATURES)


@lab.value()
def roadster_twin() -> str:
    return nearest_name(*scaled())


@roadster_twin.mistake("That is the nearest in pounds and MPG. Use `train_z` and `test_z`.")
def twin_in_pounds() -> str:
    return nearest_name(train(), test())


@roadster_twin.mistake(
    "Your roadster is in pounds and the training cars are in standard units, so it seems to "
    "weigh 2,500 SDs. Take its row from `test_z`."
)
def only_training_scaled() -> str:
    return nearest_name(scaled()[0], test())


@roadster_twin.mistake("Your roadster is in standard units, but `train` is not. Use `train_z`.")
def only_roadster_scaled() -> str:
    return nearest_name(train(), scaled()[1])


@roadster_twin.mistake("That is the roadster itself. Look for its neighbors in `train_z`.")
def roadster_itself() -> str:
    return test().column("Name")[ROADSTER]


@lab.value()
def scaled_car_accuracy() -> float:
    return score(eras(*scaled()))


@scaled_car_accuracy.mistake("That is the score in pounds and MPG. Use `train_z` and `test_z`.")
def still_unscaled() -> float:
    return unscaled_car_accuracy()


@scaled_car_accuracy.mistake("Only one of your tables is in standard units. Both must be.")
def one_table_scaled() -> float:
    return score(eras(scaled()[0], test()))


@scaled_car_accuracy.mistake("You get that with k = 3, or `test` scaled by itself. Check both.")
def test_scaled_by_itself() -> float:
    return score(eras(scaled()[0], scale_cars(test(), test(), FEATURES)))


@scaled_car_accuracy.mistake(PERCENT)
def scaled_in_percent() -> float:
    return 100 * scaled_car_accuracy()


@lab.value()
def dealer_late_count() -> int:
    return int(np.sum(eras(scaled()[0], scale_cars(lot(), lot(), FEATURES)) == "late"))


@dealer_late_count.mistake(
    "That is what the proper scaling gives. Copy the dealer's error: standardize `lot` by itself."
)
def scaled_properly() -> int:
    return int(np.sum(eras(train(), lot(), scale=True) == "late"))


@dealer_late_count.mistake("That counts the cars that are called early. Count the late ones.")
def counts_early() -> int:
    return lot().num_rows - dealer_late_count()


@dealer_late_count.mistake("You get 0 when only one table is in standard units. Scale both.")
def one_side_scaled() -> int:
    return int(np.sum(eras(scaled()[0], lot()) == "late"))


@dealer_late_count.mistake('That is every car in the lot. Count the predictions that are "late".')
def counts_the_lot() -> int:
    return lot().num_rows
