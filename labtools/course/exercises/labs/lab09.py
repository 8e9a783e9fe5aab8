"""Lab 9: predicting the strength of concrete, with neighbors and with the line."""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Lab
from labtools.course.exercises.labs._lab09_inputs import (
    AROUND_BOX,
    BOX,
    TWINS,
    batches,
    both_guesses,
    distances_and_targets,
    errors_by_k,
    miss,
    one_new_row,
    parts,
    perhaps_twins,
    ranges_and_rows,
    six_nearest_first,
    two_tables,
)
from labtools.course.exercises.labs._lab09_values import (
    declare_best_weighted_k_mistakes,
    declare_five_batch_miss_mistakes,
    declare_mean_guess_miss_mistakes,
    declare_three_batch_guess_mistakes,
    declare_year_old_guesses_mistakes,
)
from labtools.tables.table import Table

lab = Lab("09-predicting-numbers")


@lab.value()
def three_batch_guess() -> float:
    return six_nearest_first()["Strength"][:3].mean()


declare_three_batch_guess_mistakes(three_batch_guess)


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


@mean_of_nearest.mistake("That is the mean of their distances. Average their targets.")
def mean_distance(distances: Array, targets: Array, k: int) -> float:
    return mean_of_nearest(distances, distances, k)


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


@lab.value()
def mean_guess_miss() -> float:
    train, test = parts()
    return np.sqrt(np.mean((test["Strength"] - train["Strength"].mean()) ** 2))


declare_mean_guess_miss_mistakes(mean_guess_miss)


@lab.value()
def five_batch_miss() -> float:
    return miss(*parts())


declare_five_batch_miss_mistakes(five_batch_miss)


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


@nearer_says_more.mistake(
    "The bottom is not 1 / the sum of the distances. Find each weight, and add those up."
)
def one_over_the_sum(distances: Array, targets: Array) -> float:
    return np.sum(targets / distances) * np.sum(distances)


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


@twins_decide.mistake("When there are twins, average their targets alone, not all the targets.")
def twins_and_the_rest(distances: Array, targets: Array) -> float:
    return targets.mean() if 0 in distances else nearer_says_more(distances, targets)


@twins_decide.mistake("With no twin, you gave all an equal say. Use weights of 1 / distance then.")
def plain_mean_without_twins(distances: Array, targets: Array) -> float:
    return twins_decide(distances, targets) if 0 in distances else targets.mean()


@twins_decide.mistake(
    "You looked at the first distance alone. They are not sorted: a twin may be anywhere."
)
def first_distance_only(distances: Array, targets: Array) -> float:
    return (twins_decide if distances[0] == 0 else nearer_says_more)(distances, targets)


@twins_decide.mistake(
    "`distances == 0` is a whole array of True and False, and `if` needs one. To ask whether there "
    "is a twin, write `if 0 in distances:`.",
    raises=r"truth value of an array",
)
def if_on_an_array(distances: Array, targets: Array) -> float:
    return targets.mean() if distances == 0 else nearer_says_more(distances, targets)


@lab.value()
def best_weighted_k() -> int:
    return int(errors_by_k("distance").argmin()) + 1


declare_best_weighted_k_mistakes(best_weighted_k)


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


@line_miss.mistake("Those are the predictions. Return their RMSE against `test.column(target)`.")
def predictions_alone(train: Table, test: Table, target: str, features: list[str]) -> Array:
    return lt.least_squares(train, target, features).predict(test)


@line_miss.mistake(
    "The actual values must come from this function's own test Table: `test.column(target)`.",
    raises=r"""'actual' has \d+ values|The column "Strength" is not""",
)
def the_labs_strengths(train: Table, test: Table, target: str, features: list[str]) -> float:
    return lt.rmse(parts()[1]["Strength"], predictions_alone(train, test, target, features))


def outside(train: Table, test: Table, features: list[str]) -> Array:
    """For each feature and each test row, whether the value is beyond the training range."""
    return np.array([(test[f] < train[f].min()) | (test[f] > train[f].max()) for f in features])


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


@rows_beyond.mistake("That looks at the first feature alone. Is your `return` inside the loop?")
def first_feature_alone(train: Table, test: Table, features: list[str]) -> int:
    return rows_beyond(train, test, features[:1])


@rows_beyond.mistake(
    "That is the last feature alone. Join each feature's array to the earlier ones with `|`."
)
def last_feature_alone(train: Table, test: Table, features: list[str]) -> int:
    return rows_beyond(train, test, features[-1:])


@rows_beyond.mistake(
    "It finds no row, ever. A value cannot be too small *and* too large: join with `|`."
)
def too_small_and_too_large(train: Table, test: Table, features: list[str]) -> int:
    return 0


@rows_beyond.mistake(
    "`or` and `if` work on single values. For arrays, put each comparison in its own parentheses, "
    "and join the two with `|`.",
    raises=r"truth value of an array|bitwise_or",
)
def or_on_arrays(train: Table, test: Table, features: list[str]) -> int:
    return sum(np.sum(test[f] < train[f].min() or test[f] > train[f].max()) for f in features)


@lab.value()
def year_old_guesses() -> Array:
    return both_guesses(batches().where(batches()["Age"] <= 28))


declare_year_old_guesses_mistakes(year_old_guesses)


lab.choice(
    "decade_old_guess",
    right=2,
    wrong={
        1: "That is what the line does. Can a mean be larger than all the values that go into it?",
        3: "Distances only choose the rows. Being far away does not shrink their strengths.",
        4: "Only the five nearest are averaged, however far away they are.",
    },
)
