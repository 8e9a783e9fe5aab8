"""Lab 9: predicting the strength of concrete, with neighbors and with the line."""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Lab
from labtools.course.exercises.labs.inputs.lab09 import (
    AROUND_BOX,
    BOX,
    FEATURES,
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
from labtools.tables.table import Table

lab = Lab("09-predicting-numbers")


@lab.value()
def three_batch_guess() -> float:
    return six_nearest_first()["Strength"][:3].mean()


@three_batch_guess.mistake("That is their mean amount of cement. Average what you want to predict.")
def mean_cement() -> float:
    return six_nearest_first()["Cement"][:3].mean()


@three_batch_guess.mistake("That is the mean of all six. Use the three nearest in cement.")
def all_six() -> float:
    return six_nearest_first()["Strength"].mean()


@three_batch_guess.mistake("Only the last strength was divided by 3. Put the sum in parentheses.")
def sum_without_brackets() -> float:
    first, second, third = six_nearest_first()["Strength"][:3]
    return first + second + third / 3


@three_batch_guess.mistake(
    "One of your three is not among the nearest. How far is each of the six from 320?"
)
def fourth_for_third() -> float:
    return six_nearest_first()["Strength"][[0, 1, 3]].mean()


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


@mean_guess_miss.mistake("That guesses the test batches' mean, which we can't know. Use `train`'s.")
def guesses_the_test_mean() -> float:
    return parts()[1]["Strength"].std()


@mean_guess_miss.mistake("That scores the guess on the training batches. Score it on `test`.")
def baseline_on_train() -> float:
    return parts()[0]["Strength"].std()


@mean_guess_miss.mistake("That is the guess itself. How far off is it, by RMSE?")
def the_guess_itself() -> float:
    return parts()[0]["Strength"].mean()


@mean_guess_miss.mistake("The mean of `batches` includes the test rows. Guess the mean of `train`.")
def guesses_the_overall_mean() -> float:
    return np.sqrt(np.mean((parts()[1]["Strength"] - batches()["Strength"].mean()) ** 2))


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


@five_batch_miss.mistake(
    "Those are the predictions. Now give `lt.rmse` the array `actual`, and them."
)
def predictions_not_scored() -> Array:
    return lt.regress(*parts(), "Strength", FEATURES)


@five_batch_miss.mistake("That uses cement alone. Give `lt.regress` all three `features`.")
def cement_alone() -> float:
    return lt.rmse(parts()[1]["Strength"], lt.regress(*parts(), "Strength", "Cement"))


@five_batch_miss.mistake(
    "That takes exactly five. Use `lt.regress`, which lets in all who tie for fifth."
)
def ties_left_out() -> float:
    train, test = parts()
    nearest = lt.neighbors(train, test, FEATURES, k=5).rows
    return lt.rmse(test["Strength"], train["Strength"][nearest].mean(axis=1))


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


@best_weighted_k.mistake('Did you give `weights="distance"`, and look for the *smallest* RMSE?')
def equal_say_or_largest() -> int:
    return int(errors_by_k("uniform").argmin()) + 1


@best_weighted_k.mistake("That wins on all of `batches`. Keep `test` out of it: use `train`.")
def chosen_on_all_batches() -> int:
    return int(errors_by_k("distance", whole=True).argmin()) + 1


@best_weighted_k.mistake("That looks like a row number, which counts from 0. Read the `k` column.")
def row_for_k() -> int:
    return best_weighted_k() - 1


@best_weighted_k.mistake("That is the smallest RMSE. Give the `k` in the same row.")
def the_rmse_itself() -> float:
    return errors_by_k("distance").min()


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


@year_old_guesses.mistake("`batches` has the old concrete in it. Predict from `young` alone.")
def from_all_batches() -> Array:
    return both_guesses(batches())


@year_old_guesses.mistake("`train` has old concrete in it too. Here, predict from `young`.")
def from_the_training_set() -> Array:
    return both_guesses(parts()[0])


@year_old_guesses.mistake("Each guess is still inside an array. Take it out with `.item(0)`.")
def arrays_for_numbers() -> Array:
    return year_old_guesses()[:, None]


@year_old_guesses.mistake(
    "The laboratory would not have had the `old` batches. Predict from `young`."
)
def from_the_old_batches() -> Array:
    return both_guesses(batches().where(batches()["Age"] > 28))


lab.choice(
    "decade_old_guess",
    right=2,
    wrong={
        1: "That is what the line does. Can a mean be larger than all the values that go into it?",
        3: "Distances only choose the rows. Being far away does not shrink their strengths.",
        4: "Only the five nearest are averaged, however far away they are.",
    },
)
