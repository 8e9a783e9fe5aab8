"""Lab 9: predicting the strength of concrete, with neighbors and with the line."""

from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments, Lab
from labtools.tables.table import Table, make_table

lab = Lab("09-predicting-numbers")

FEATURES = ["Cement", "Water", "Age"]


@cache
def batches() -> Table:
    return lt.load("concrete").where("Slag", 0).where("Fly Ash", 0).select(*FEATURES, "Strength")


@cache
def parts() -> tuple[Table, Table]:
    return lt.split(batches(), 0.8, seed=1)


def six_nearest_first() -> Table:
    six = batches().where("Age", 28)
    six = six.where(np.isin(six["Cement"], [225, 275, 300, 325, 400, 485]))
    return six.take(np.argsort(abs(six["Cement"] - 320)))


@lab.value()
def three_batch_guess() -> float:
    return six_nearest_first()["Strength"][:3].mean()


@three_batch_guess.mistake("That is their mean amount of cement. Average what you want to predict.")
def mean_cement() -> float:
    return six_nearest_first()["Cement"][:3].mean()


@three_batch_guess.mistake("That is the mean of all six. Use the three nearest in cement.")
def all_six() -> float:
    return six_nearest_first()["Strength"].mean()


def distances_and_targets(rng: Generator) -> Arguments:
    return tuple(rng.choice(np.arange(5, 500), (2, rng.integers(6, 9)), replace=False) / 10)


@lab.function(
    lambda rng: (*distances_and_targets(rng), int(rng.integers(2, 6))),
    examples=[(np.array([5, 1, 9, 2]), np.array([10, 40, 20, 30]), 2)],
    replaces=["regress", "predict_knn"],
)
def mean_of_nearest(distances: Array, targets: Array, k: int) -> float:
    return targets[np.argsort(distances)[:k]].mean()


@mean_of_nearest.mistake("Those are the k farthest. Sort so that the least distance comes first.")
def farthest_rows(distances: Array, targets: Array, k: int) -> float:
    return mean_of_nearest(-distances, targets, k)


@mean_of_nearest.mistake("Those are the first k as they stood. Put them in order of distance.")
def not_sorted(distances: Array, targets: Array, k: int) -> float:
    return targets[:k].mean()


@mean_of_nearest.mistake("Those are the k smallest targets. Order the targets by their distances.")
def sorted_by_target(distances: Array, targets: Array, k: int) -> float:
    return mean_of_nearest(targets, targets, k)


@mean_of_nearest.mistake("`take(k)` gives the one row numbered k. Use `take(np.arange(k))`.")
def takes_row_k(distances: Array, targets: Array, k: int) -> float:
    return targets[np.argsort(distances)[k]]


def two_tables(rng: Generator) -> tuple[Table, Table, str, list[str]]:
    """Training and test rows, a target and two features. No two distances are nearly tied."""
    columns = (rng.uniform(1, 9, (4, 11)) * [[1], [100], [10], [1]]).round(1)
    target, *features = rng.permutation(list("abcd"))[:3].tolist()
    train, test = (make_table(dict(zip("abcd", part))) for part in np.hsplit(columns, [8]))
    tied = np.diff(lt.neighbors(train, test, features, k=5).distances).min() < 1e-4
    return two_tables(rng) if tied else (train, test, target, features)


def one_new_row(rng: Generator) -> Arguments:
    train, test, target, features = two_tables(rng)
    return train, test.select(features).take(0), target, features, int(rng.integers(2, 5))


@lab.function(one_new_row, replaces=["regress"])
def scaled_guess(train: Table, new: Table, target: str, features: list[str], k: int) -> float:
    return train[target][lt.neighbors(train, new, features, k=k).rows[0]].mean()


@scaled_guess.mistake("Those are the nearest in the original units. Use the standardized Tables.")
def not_scaled(train: Table, new: Table, target: str, features: list[str], k: int) -> float:
    return train[target][lt.neighbors(train, new, features, k=k, scale=False).rows[0]].mean()


@scaled_guess.mistake(
    "Your new row is still in its original units. Standardize it too, and give `using=` the "
    "training Table as it was before you standardized it."
)
def new_row_not_scaled(train: Table, new: Table, target: str, features: list[str], k: int) -> float:
    return not_scaled(lt.standardize(train, features), new, target, features, k)


@scaled_guess.mistake("One row has no spread, so it became all zeros. Scale it with `using=train`.")
def scaled_by_itself(train: Table, new: Table, target: str, features: list[str], k: int) -> float:
    return new_row_not_scaled(train, lt.standardize(new, features), target, features, k)


def miss(train: Table, test: Table, **options: Any) -> float:
    return lt.rmse(test["Strength"], lt.regress(train, test, "Strength", FEATURES, **options))


@lab.value()
def mean_guess_miss() -> float:
    train, test = parts()
    return np.sqrt(np.mean((test["Strength"] - train["Strength"].mean()) ** 2))


@mean_guess_miss.mistake("That guesses the test batches' mean, which we can't know. Use `train`'s.")
def guesses_the_test_mean() -> float:
    return parts()[1]["Strength"].std()


@mean_guess_miss.mistake("That scores the guess on the training batches. Score it on `test`.")
def baseline_on_train() -> float:
    return parts()[0]["Strength"].std()


@mean_guess_miss.mistake("That is the guess itself. How far off is it, by RMSE?")
def the_guess_itself() -> float:
    return parts()[0]["Strength"].mean()


@lab.value()
def five_batch_miss() -> float:
    return miss(*parts())


@five_batch_miss.mistake("Those distances are in the original units. Let `lt.regress` scale them.")
def unscaled_miss() -> float:
    return miss(*parts(), scale=False)


@five_batch_miss.mistake("`batches` includes the test rows, so each found itself. Use `train`.")
def trained_on_everything() -> float:
    return miss(batches(), parts()[1])


@five_batch_miss.mistake("That predicts the training batches from themselves. Predict `test`.")
def scored_on_train() -> float:
    return miss(parts()[0], parts()[0])


@lab.function(
    distances_and_targets, examples=[(np.array([1, 4]), np.array([10, 20]))], replaces=["regress"]
)
def nearer_says_more(distances: Array, targets: Array) -> float:
    return np.average(targets, weights=1 / distances)


@nearer_says_more.mistake("That gives the farthest the most say. Each weight is 1 / distance.")
def weighted_by_distance(distances: Array, targets: Array) -> float:
    return np.average(targets, weights=distances)


@nearer_says_more.mistake("You divided by the number of neighbors. Divide by the weights' sum.")
def divided_by_the_count(distances: Array, targets: Array) -> float:
    return float(np.mean(targets / distances))


@nearer_says_more.mistake("That is the top of the fraction. Divide it by the sum of the weights.")
def not_divided(distances: Array, targets: Array) -> float:
    return np.sum(targets / distances)


@nearer_says_more.mistake("You divided by the sum of the distances. Divide by that of the weights.")
def divided_by_the_distances(distances: Array, targets: Array) -> float:
    return np.sum(targets / distances) / np.sum(distances)


def perhaps_twins(rng: Generator) -> Arguments:
    distances, targets = distances_and_targets(rng)
    distances[rng.choice(len(distances), rng.integers(0, 4), replace=False)] = 0
    return distances, targets


TWINS = [(np.array(gaps), np.array([10, 20, 40])) for gaps in ([2, 0, 0], [1, 2, 4], [0, 1, 2])]


@lab.function(perhaps_twins, examples=TWINS, replaces=["regress"])
def twins_decide(distances: Array, targets: Array) -> float:
    twins = targets[distances == 0]
    return twins.mean() if len(twins) else nearer_says_more(distances, targets)


@twins_decide.mistake("Dividing by a distance of 0 gives `nan`. Look for zeros before you divide.")
def divides_by_zero(distances: Array, targets: Array) -> float:
    return nearer_says_more(distances, targets)


@twins_decide.mistake("That is the first twin alone. If there are several, take their mean.")
def first_twin_only(distances: Array, targets: Array) -> float:
    return targets[distances.argmin()] if 0 in distances else nearer_says_more(distances, targets)


@twins_decide.mistake("You left the twins out, but they are the best evidence. Let them decide.")
def twins_dropped(distances: Array, targets: Array) -> float:
    return nearer_says_more(distances[distances > 0], targets[distances > 0])


@twins_decide.mistake("With no twin, that is the mean of nothing. Use the weighted mean then.")
def assumes_a_twin(distances: Array, targets: Array) -> float:
    return twins_decide(distances, targets) if 0 in distances else np.nan


@cache
def errors_by_k(weights: str, whole: bool = False) -> Array:
    table = batches() if whole else parts()[0]
    options: dict[str, Any] = {"ks": range(1, 21), "seed": 1, "weights": weights}
    return lt.compare_k(table, "Strength", FEATURES, predictor=lt.regress, **options)["RMSE"]


@lab.value()
def best_weighted_k() -> int:
    return int(errors_by_k("distance").argmin()) + 1


@best_weighted_k.mistake('Did you give `weights="distance"`, and look for the *smallest* RMSE?')
def equal_say_or_largest() -> int:
    return int(errors_by_k("uniform").argmin()) + 1


@best_weighted_k.mistake("That wins on all of `batches`. Keep `test` out of it: use `train`.")
def chosen_on_all_batches() -> int:
    return int(errors_by_k("distance", whole=True).argmin()) + 1


@best_weighted_k.mistake("That looks like a row number, which counts from 0. Read the `k` column.")
def row_for_k() -> int:
    return best_weighted_k() - 1


@lab.function(two_tables)
def line_miss(train: Table, test: Table, target: str, features: list[str]) -> float:
    return lt.rmse(test[target], lt.least_squares(train, target, features).predict(test))


@line_miss.mistake("That line was fitted to the test rows, so it saw the answers. Fit to `train`.")
def fitted_to_test(train: Table, test: Table, target: str, features: list[str]) -> float:
    return line_miss(test, test, target, features)


@line_miss.mistake("That scores the rows that made the line. Predict `test`, and score that.")
def line_scored_on_train(train: Table, test: Table, target: str, features: list[str]) -> float:
    return line_miss(train, train, target, features)


@line_miss.mistake("That line uses every other column. Give `lt.least_squares` the `features` too.")
def features_left_out(train: Table, test: Table, target: str, features: list[str]) -> float:
    return line_miss(train, test, target, [label for label in train.labels if label != target])


def ranges_and_rows(rng: Generator) -> Arguments:
    train = make_table({label: rng.integers(2, 9, 5) for label in "abc"})
    test = make_table({label: rng.integers(1, 10, 8) for label in "abc"})
    return train, test, rng.permutation(list("abc"))[: rng.integers(2, 4)].tolist()


def outside(train: Table, test: Table, features: list[str]) -> Array:
    """For each feature and each test row, whether the value is beyond the training range."""
    return np.array([(test[f] < train[f].min()) | (test[f] > train[f].max()) for f in features])


BOX = make_table({"a": [1, 5], "b": [10, 20]})
AROUND_BOX = make_table({"a": [3, 0, 9, 5], "b": [15, 15, 30, 10]})


@lab.function(ranges_and_rows, examples=[(BOX, AROUND_BOX, ["a", "b"])])
def rows_beyond(train: Table, test: Table, features: list[str]) -> int:
    return int(outside(train, test, features).any(axis=0).sum())


@rows_beyond.mistake("That counts values. A row that is beyond in two features is still one row.")
def counts_values(train: Table, test: Table, features: list[str]) -> int:
    return int(outside(train, test, features).sum())


@rows_beyond.mistake("That finds values that are too large. A value can be too small as well.")
def only_too_large(train: Table, test: Table, features: list[str]) -> int:
    return int(np.any([test[f] > train[f].max() for f in features], axis=0).sum())


@rows_beyond.mistake("A value equal to the smallest or largest is inside. Use `<` and `>`.")
def ends_counted(train: Table, test: Table, features: list[str]) -> int:
    at_ends = [(test[f] <= train[f].min()) | (test[f] >= train[f].max()) for f in features]
    return int(np.any(at_ends, axis=0).sum())


def both_guesses(train: Table) -> Array:
    slab = make_table({"Cement": [339], "Water": [197], "Age": [365]})
    line = lt.least_squares(train, "Strength", FEATURES).predict(slab)
    return np.append(line, lt.regress(train, slab, "Strength", FEATURES))


@lab.value()
def year_old_guesses() -> Array:
    return both_guesses(batches().where(batches()["Age"] <= 28))


@year_old_guesses.mistake("`batches` has the old concrete in it. Predict from `young` alone.")
def from_all_batches() -> Array:
    return both_guesses(batches())


@year_old_guesses.mistake("`train` has old concrete in it too. Here, predict from `young`.")
def from_the_training_set() -> Array:
    return both_guesses(parts()[0])


@year_old_guesses.mistake("Each guess is still inside an array. Take it out with `.item(0)`.")
def arrays_for_numbers() -> Array:
    return year_old_guesses()[:, None]


lab.choice(
    "decade_old_guess",
    right=2,
    wrong={
        1: "That is what the line does. Can a mean be larger than all the values that go into it?",
        3: "Distances only choose the rows. Being far away does not shrink their strengths.",
        4: "Only the five nearest are averaged, however far away they are.",
    },
)
