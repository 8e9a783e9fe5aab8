"""Lab 4: the row-at-a-time toolbox on breast tissue samples, and the cancers that it misses."""

from typing import Any

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import PERCENT, Lab
from labtools.course.exercises.labs.inputs.lab04 import (
    FEATURES,
    FIVE,
    KNOWN,
    MISSED,
    NEW,
    SAMPLE,
    TARGET,
    B,
    M,
    area_from,
    area_z,
    arrival,
    from_sample,
    malignant_in,
    neighbors_of,
    one_sample,
    raw,
    scaled,
    score,
    some_diagnoses,
    some_neighbors,
    some_samples,
    thirty,
)
from labtools.tables.table import Table

lab = Lab("04-classifying")

MIXED_UNITS = "`sample` is in standard units, and `raw_train` is not. Use `train`."


@lab.value()
def malignant_share() -> float:
    return malignant_in(lt.load("breast_cancer")) / lt.load("breast_cancer").num_rows


@malignant_share.mistake("That is the share that are benign. Count the malignant ones.")
def benign_share() -> float:
    return 1 - malignant_share()


@malignant_share.mistake(PERCENT)
def malignant_percent() -> float:
    return 100 * malignant_share()


@malignant_share.mistake("That is how many there are. Divide by the number of samples.")
def malignant_count() -> int:
    return malignant_in(lt.load("breast_cancer"))


@lab.value()
def two_samples_apart() -> float:
    return from_sample(*scaled())[0]


@two_samples_apart.mistake(MIXED_UNITS)
def apart_in_mixed_units() -> float:
    return from_sample(raw()[0], scaled()[1])[0]


@two_samples_apart.mistake("That is the second training row. The first is `.row(0)`.")
def second_training_row() -> float:
    return from_sample(*scaled())[1]


@lab.value()
def samples_within_two() -> int:
    return int(np.sum(from_sample(*scaled()) < 2))


@samples_within_two.mistake("That counts the samples that are farther away. Turn the test around.")
def samples_beyond_two() -> int:
    return int(np.sum(from_sample(*scaled()) >= 2))


@samples_within_two.mistake("That is a proportion. Give the number of samples.")
def share_within_two() -> float:
    return samples_within_two() / scaled()[0].num_rows


@samples_within_two.mistake("That is every row: `len` counts the `False` values too.")
def counts_every_row() -> int:
    return scaled()[0].num_rows


@samples_within_two.mistake(MIXED_UNITS)
def within_two_in_mixed_units() -> int:
    return int(np.sum(from_sample(raw()[0], scaled()[1]) < 2))


@lab.value()
def seven_nearest() -> Table:
    return neighbors_of(*scaled())


@seven_nearest.mistake(MIXED_UNITS)
def nearest_in_mixed_units() -> Table:
    return neighbors_of(raw()[0], scaled()[1])


@seven_nearest.mistake("The nearest is the sample itself. Look for neighbors in `train`.")
def neighbors_from_test() -> Table:
    return neighbors_of(scaled()[1], scaled()[1])


@seven_nearest.mistake("Those are the nearest in the original units. Use `train` and `sample`.")
def nearest_unscaled() -> Table:
    return neighbors_of(*raw())


@lab.function(one_sample, examples=[(KNOWN, NEW.drop(TARGET).row(0), 3, ["Area", "Texture"])])
def malignant_votes(train: Table, sample: Any, k: int, features: list[str]) -> int:
    return malignant_in(lt.closest(train, sample, k, TARGET, features))


@malignant_votes.mistake("That counts the benign neighbors. Count the malignant ones.")
def benign_votes(train: Table, sample: Any, k: int, features: list[str]) -> int:
    return k - malignant_votes(train, sample, k, features)


@malignant_votes.mistake("That is the share of the votes. Return how many there are.")
def share_of_votes(train: Table, sample: Any, k: int, features: list[str]) -> float:
    return malignant_votes(train, sample, k, features) / k


@malignant_votes.mistake("That counts in the whole training table. Count among the k nearest.")
def whole_table_votes(train: Table, sample: Any, k: int, features: list[str]) -> int:
    return malignant_in(train)


@malignant_votes.mistake('That is always 0. The word to look for is "malignant", in lowercase.')
def no_label_matches(train: Table, sample: Any, k: int, features: list[str]) -> int:
    return 0


@malignant_votes.mistake(
    "When the neighbors all agree, `group` gives only one row. Count with `where` or "
    "`np.count_nonzero` instead.",
    raises="^IndexError: index [01] is out of bounds",
)
def group_has_no_row(train: Table, sample: Any, k: int, features: list[str]) -> int:
    return lt.closest(train, sample, k, TARGET, features).group(TARGET).column("count").item(1)


@lab.function(some_samples, examples=[(KNOWN, NEW, 3, ["Area", "Texture"])], replaces=["classify"])
def diagnose_all(train: Table, test: Table, k: int, features: list[str]) -> Array:
    return np.array(
        [
            lt.predict_knn_class(row, train, test, k, target=TARGET, features=features)
            for row in range(test.num_rows)
        ]
    )


@diagnose_all.mistake("That is the first test row alone. Is your `return` inside the loop?")
def returns_in_the_loop(train: Table, test: Table, k: int, features: list[str]) -> Array:
    return diagnose_all(train, test, k, features)[:1]


@diagnose_all.mistake("That is the last prediction alone. Append each one inside the loop.")
def keeps_the_last(train: Table, test: Table, k: int, features: list[str]) -> Array:
    return diagnose_all(train, test, k, features)[-1:]


@diagnose_all.mistake("That uses five neighbors, the default. Pass your `k` on, with `k=k`.")
def default_k(train: Table, test: Table, k: int, features: list[str]) -> Array:
    return diagnose_all(train, test, 5, features)


@diagnose_all.mistake("That measures with every column. Pass on `features=features`.")
def every_column(train: Table, test: Table, k: int, features: list[str]) -> Array:
    return diagnose_all(train, test, k, None)


@diagnose_all.mistake(
    "The first argument is a test row's number. `range(test.num_rows)` gives them all.",
    raises="row should be a whole number",
)
def wrong_row_numbers(train: Table, test: Table, k: int, features: list[str]) -> Array:
    return np.array([lt.predict_knn_class(9, train, test, k, target=TARGET, features=features)])


@lab.function(some_diagnoses, examples=[(np.array([B, M, M, B, M]), np.array([M, M, B, B, B]))])
def missed_cancers(actual: Array, predicted: Array) -> Array:
    return np.flatnonzero((actual == M) & (predicted == B))


@missed_cancers.mistake("That is every wrong prediction. Keep those that are really malignant.")
def every_error(actual: Array, predicted: Array) -> Array:
    return np.flatnonzero(actual != predicted)


@missed_cancers.mistake("Those are the false alarms: really benign, but predicted malignant.")
def false_alarms(actual: Array, predicted: Array) -> Array:
    return missed_cancers(predicted, actual)


@missed_cancers.mistake("That is how many were missed. Return their positions.")
def number_missed(actual: Array, predicted: Array) -> int:
    return len(missed_cancers(actual, predicted))


@missed_cancers.mistake("Those are True in the right places. `np.flatnonzero` gives the positions.")
def mask_for_positions(actual: Array, predicted: Array) -> Array:
    return (actual == M) & (predicted == B)


@missed_cancers.mistake(
    "`and` and `if` take one True or False, not an array of them. To combine two arrays, put "
    "each comparison in parentheses and join them with `&`.",
    raises="truth value of an array|bitwise_and|for &",
)
def and_on_arrays(actual: Array, predicted: Array) -> Array:
    return np.flatnonzero((actual == M) and (predicted == B))


@lab.value()
def neighbors_area() -> float:
    return area_from(raw()[0])


@neighbors_area.mistake(
    "That is still in standard units. Convert it with the mean and SD of `raw_train`: those of "
    "`train` are 0 and 1."
)
def area_in_standard_units() -> float:
    return area_z()


@neighbors_area.mistake("That converts by all the samples. The scaling came from `raw_train`.")
def area_by_all_samples() -> float:
    return area_from(lt.load("breast_cancer"))


@neighbors_area.mistake("That converts by the test samples. The scaling came from `raw_train`.")
def area_by_test_samples() -> float:
    return area_from(raw()[1])


@neighbors_area.mistake("Those neighbors were found unscaled. Find them with `train` and `test`.")
def area_of_unscaled_neighbors() -> float:
    return neighbors_of(*raw(), MISSED).column("Mean Area").mean()


@neighbors_area.mistake("That is for `sample`, which is test row 9. Use `test.row(30)`.")
def area_around_sample() -> float:
    return area_from(raw()[0], SAMPLE)


@lab.function(some_neighbors, examples=[(FIVE, 2), (FIVE, 3), (FIVE, 1)])
def cautious_diagnosis(neighbors: Table, enough: int) -> str:
    return M if malignant_in(neighbors) >= enough else B


@cautious_diagnosis.mistake("Exactly `enough` malignant neighbors is enough. Use `>=`.")
def needs_one_more(neighbors: Table, enough: int) -> str:
    return cautious_diagnosis(neighbors, enough + 1)


@cautious_diagnosis.mistake("That is the usual majority vote. Compare the count with `enough`.")
def majority_decides(neighbors: Table, enough: int) -> str:
    return cautious_diagnosis(neighbors, neighbors.num_rows // 2 + 1)


@cautious_diagnosis.mistake('The test is right. Now return the word "malignant" or "benign".')
def true_or_false(neighbors: Table, enough: int) -> bool:
    return malignant_in(neighbors) >= enough


@cautious_diagnosis.mistake("That needs exactly `enough` votes. More than that is enough too.")
def exactly_enough(neighbors: Table, enough: int) -> str:
    return M if malignant_in(neighbors) == enough else B


@cautious_diagnosis.mistake("That always says malignant. Count only the rows that are malignant.")
def counts_all_neighbors(neighbors: Table, enough: int) -> str:
    return M if neighbors.num_rows >= enough else B


@lab.value()
def arrival_neighbors() -> Table:
    return neighbors_of(scaled()[0], arrival(raw()[0]), 0)


@arrival_neighbors.mistake(
    "Your sample is still in its original units, so its area reads as 620 SDs. Standardize it "
    "with `using=raw_train`. (`using=train` changes nothing: its means are 0 and its SDs are 1.)"
)
def arrival_not_scaled() -> Table:
    return neighbors_of(scaled()[0], arrival(), 0)


@arrival_neighbors.mistake("Scaled by itself, one row becomes all zeros. Add `using=raw_train`.")
def arrival_scaled_by_itself() -> Table:
    return neighbors_of(scaled()[0], arrival(arrival()), 0)


@arrival_neighbors.mistake("Those are the nearest in the original units. Scale, and use `train`.")
def nothing_scaled() -> Table:
    return neighbors_of(raw()[0], arrival(), 0)


@arrival_neighbors.mistake("That scales by all the samples. Use `using=raw_train`.")
def arrival_by_all_samples() -> Table:
    return neighbors_of(scaled()[0], arrival(lt.load("breast_cancer")), 0)


@lab.value()
def thirty_accuracy() -> float:
    return score()


@thirty_accuracy.mistake("That is the score with the four features. Use all thirty.")
def still_four_features() -> float:
    return score(FEATURES)


@thirty_accuracy.mistake("That is the score without scaling. Let `lt.classify` scale.")
def thirty_unscaled() -> float:
    return score(scale=False)


@thirty_accuracy.mistake("You get that with k = 5, or with test rows as neighbors. Check both.")
def thirty_with_five() -> float:
    return score(k=5)


@thirty_accuracy.mistake(PERCENT)
def thirty_in_percent() -> float:
    return 100 * score()


@thirty_accuracy.mistake("That is how many are right. Divide by the number of test samples.")
def thirty_count() -> int:
    return round(score() * thirty()[1].num_rows)
