"""The project: four small tools that an honest report needs, whatever its data."""

import numpy as np

from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Lab
from labtools.course.exercises.labs.inputs.lab05 import commonest
from labtools.course.exercises.labs.inputs.lab11 import (
    PETS,
    VOTES,
    rows_of,
    some_classes,
    some_repeats,
    some_values,
    two_errors,
)
from labtools.course.exercises.labs.lab05 import baseline_accuracy
from labtools.tables.table import Table

lab = Lab("11-project")


@lab.function(some_repeats, examples=[(PETS,)])
def extra_copies(table: Table) -> int:
    return table.num_rows - different_rows(table)


@extra_copies.mistake("That is how many different rows there are. How many rows are left over?")
def different_rows(table: Table) -> int:
    return len(set(rows_of(table)))


@extra_copies.mistake("That counts the first of each set of copies too. The first is not extra.")
def originals_counted_too(table: Table) -> int:
    rows = rows_of(table)
    return sum(rows.count(row) > 1 for row in rows)


@extra_copies.mistake("That counts a repeated row once. A row that is there 3 times has 2 extras.")
def rows_that_repeat(table: Table) -> int:
    rows = rows_of(table)
    return sum(rows.count(row) > 1 for row in set(rows))


@extra_copies.mistake("That compares the first column alone. A copy agrees in every column.")
def first_column_alone(table: Table) -> int:
    return extra_copies(table.select(0))


@lab.function(some_classes, examples=[VOTES])
def blind_accuracy(train_classes: Array, test_classes: Array) -> float:
    return baseline_accuracy(train_classes, test_classes)


@blind_accuracy.mistake("Your guess comes from the test classes. Choose it from `train_classes`.")
def guess_from_the_test(train_classes: Array, test_classes: Array) -> float:
    return blind_accuracy(test_classes, test_classes)


@blind_accuracy.mistake("That scores the guess on the training rows. Score it on `test_classes`.")
def scored_on_training(train_classes: Array, test_classes: Array) -> float:
    return blind_accuracy(train_classes, train_classes)


@blind_accuracy.mistake(
    "That is the guess itself. Return the proportion of times that it is right."
)
def the_guess_itself(train_classes: Array, test_classes: Array) -> str:
    return commonest(train_classes)


@blind_accuracy.mistake("That is how many it gets right. Divide by the number of test rows.")
def count_for_proportion(train_classes: Array, test_classes: Array) -> int:
    return int(np.sum(test_classes == commonest(train_classes)))


@blind_accuracy.mistake("You divided by the number of training rows. Divide by the test's.")
def divided_by_training_rows(train_classes: Array, test_classes: Array) -> float:
    return count_for_proportion(train_classes, test_classes) / len(train_classes)


@blind_accuracy.mistake("That guesses the last class in the alphabet. Guess the most common one.")
def last_in_the_alphabet(train_classes: Array, test_classes: Array) -> float:
    return np.mean(test_classes == max(train_classes))


@lab.function(some_values, examples=[(np.array([7, 8, 15]), np.array([9, 17]))])
def blind_rmse(train_values: Array, test_values: Array) -> float:
    return np.sqrt(np.mean((test_values - train_values.mean()) ** 2))


@blind_rmse.mistake("Your guess is the test values' own mean. Take the mean of `train_values`.")
def mean_from_the_test(train_values: Array, test_values: Array) -> float:
    return test_values.std()


@blind_rmse.mistake("That scores the guess on the training rows. Score it on `test_values`.")
def misses_on_training(train_values: Array, test_values: Array) -> float:
    return train_values.std()


@blind_rmse.mistake(
    "That is the mean squared error. Take its root, to get the target's units back."
)
def root_left_out(train_values: Array, test_values: Array) -> float:
    return blind_rmse(train_values, test_values) ** 2


@blind_rmse.mistake("That is the mean absolute error. Square, take the mean, and then the root.")
def mean_absolute_miss(train_values: Array, test_values: Array) -> float:
    return np.mean(abs(test_values - train_values.mean()))


@blind_rmse.mistake("That is the gap between the two means. Square each test value's miss first.")
def gap_between_means(train_values: Array, test_values: Array) -> float:
    return abs(test_values.mean() - train_values.mean())


@lab.function(two_errors, examples=[(8, 2), (4, 5)])
def error_removed(baseline_error: float, your_error: float) -> float:
    return (baseline_error - your_error) / baseline_error


@error_removed.mistake("That is the share of the error that remains. How much of it has gone?")
def error_remaining(baseline_error: float, your_error: float) -> float:
    return your_error / baseline_error


@error_removed.mistake("That is the drop in the error's own units. Divide by the baseline's error.")
def drop_not_divided(baseline_error: float, your_error: float) -> float:
    return baseline_error - your_error


@error_removed.mistake("You divided by your own error. The share is of the baseline's error.")
def share_of_your_error(baseline_error: float, your_error: float) -> float:
    return (baseline_error - your_error) / your_error


@error_removed.mistake("Python divides before it subtracts. Put the subtraction in parentheses.")
def missing_parentheses(baseline_error: float, your_error: float) -> float:
    return baseline_error - your_error / baseline_error


@error_removed.mistake("Keep the sign: doing worse than the baseline must not look like a gain.")
def sign_dropped(baseline_error: float, your_error: float) -> float:
    return abs(error_removed(baseline_error, your_error))
