"""Lab 5: testing an advertisement for a program that spots European cars."""

from itertools import product

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import PERCENT, Exercise, Lab
from labtools.course.exercises.labs.inputs.lab05 import (
    ALARMS,
    EUROPE,
    FOUND,
    OTHER,
    SIX_CARS,
    THREE_SPLITS,
    advertised,
    advertised_split,
    boxes,
    cars_and_seeds,
    commonest,
    paired_scores,
    scores_and_claim,
    share_other,
    some_predictions,
    two_sets,
)
from labtools.tables.table import Table

lab = Lab("05-how-good")

FIXED = 'That takes "Europe" as positive and "Other" as negative. Use the argument `positive`.'
LEN = "`len` counts the `False` values too. Count the `True` ones with `np.count_nonzero`."


@lab.value()
def always_other_score() -> float:
    return np.mean(advertised()[0] == OTHER)


@always_other_score.mistake("That is how often the rule is wrong. How often is it right?")
def share_european() -> float:
    return 1 - always_other_score()


@always_other_score.mistake("That is the share of the predictions that say Other. Use `actual`.")
def share_of_predictions() -> float:
    return np.mean(advertised()[1] == OTHER)


@always_other_score.mistake(
    "That is the share among all the cars, or the share that EuroSpotter rightly calls Other. "
    "Use `actual`, and nothing else."
)
def share_of_all_cars() -> float:
    return np.mean(lt.load("cars").column("Origin") != EUROPE)


@always_other_score.mistake(PERCENT)
def baseline_in_percent() -> float:
    return 100 * always_other_score()


@always_other_score.mistake("That is the share among the training cars. Use the test cars.")
def share_of_training_cars() -> float:
    return np.mean(advertised_split()[0].column("Made In") == OTHER)


@always_other_score.mistake("That is a count. Divide it by the number of test cars.")
def count_of_others() -> int:
    return int(np.sum(advertised()[0] == OTHER))


@lab.function(
    two_sets,
    examples=[(np.array([OTHER, OTHER, EUROPE]), np.array([EUROPE, OTHER, EUROPE, EUROPE]))],
)
def baseline_accuracy(train_labels: Array, test_labels: Array) -> float:
    return np.mean(test_labels == commonest(train_labels))


@baseline_accuracy.mistake("That peeks at the test set. Choose the class from `train_labels`.")
def chosen_from_test(train_labels: Array, test_labels: Array) -> float:
    return baseline_accuracy(test_labels, test_labels)


@baseline_accuracy.mistake("That scores the rule on the training set. Score it on `test_labels`.")
def scored_on_training(train_labels: Array, test_labels: Array) -> float:
    return baseline_accuracy(train_labels, train_labels)


@baseline_accuracy.mistake("That predicts the class that is last in the alphabet. Count them.")
def largest_label(train_labels: Array, test_labels: Array) -> float:
    return np.mean(test_labels == max(train_labels))


@baseline_accuracy.mistake("That predicts the rarest class. `sort` puts the smallest count first.")
def rarest_label(train_labels: Array, test_labels: Array) -> float:
    return np.mean(test_labels == min(train_labels, key=list(train_labels).count))


@baseline_accuracy.mistake("That predicts the class that is first in the alphabet. Sort by count.")
def first_label(train_labels: Array, test_labels: Array) -> float:
    return np.mean(test_labels == min(train_labels))


@baseline_accuracy.mistake("That is a count. Divide it by the number of test rows.")
def count_right(train_labels: Array, test_labels: Array) -> int:
    return int(np.sum(test_labels == commonest(train_labels)))


@baseline_accuracy.mistake("No test row matches. Compare them with the class, and not its count.")
def count_for_class(train_labels: Array, test_labels: Array) -> float:
    return np.mean(test_labels == list(train_labels).count(commonest(train_labels)))


@lab.value()
def missed_europeans() -> int:
    return boxes(*advertised(), EUROPE)[1]


@missed_europeans.mistake("Those are the false alarms. You want European cars called Other.")
def false_alarms() -> int:
    return boxes(*advertised(), EUROPE)[2]


@missed_europeans.mistake("Those are the European cars that it found. How many did it miss?")
def europeans_found() -> int:
    return boxes(*advertised(), EUROPE)[0]


@missed_europeans.mistake("That counts both kinds of mistake. Leave out the false alarms.")
def all_mistakes() -> int:
    return missed_europeans() + false_alarms()


@missed_europeans.mistake("Those are the true negatives. A false negative is actually European.")
def true_negatives() -> int:
    return boxes(*advertised(), EUROPE)[3]


@lab.function(some_predictions, examples=SIX_CARS, replaces=["confusion"])
def four_boxes(actual: Array, predicted: Array, positive: str) -> list[int]:
    return boxes(actual, predicted, positive)


@four_boxes.mistake("The middle two are swapped. A false negative is a positive that was missed.")
def errors_swapped(actual: Array, predicted: Array, positive: str) -> list[int]:
    return boxes(predicted, actual, positive)


@four_boxes.mistake(FIXED)
def boxes_for_europe(actual: Array, predicted: Array, positive: str) -> list[int]:
    return boxes(actual, predicted, EUROPE)


@four_boxes.mistake(
    "Join two arrays with `&`, not `and`, and put parentheses around each comparison.",
    raises="truth value of an array|bitwise_and",
)
def and_on_arrays(actual: Array, predicted: Array, positive: str) -> Array:
    return np.sum(actual == positive and predicted == positive)


@four_boxes.mistake('"Other" may be the positive class. A negative is anything `!= positive`.')
def other_as_negative(actual: Array, predicted: Array, positive: str) -> list[int]:
    return [
        np.sum((actual == a) & (predicted == p)) for a, p in product([positive, OTHER], repeat=2)
    ]


@four_boxes.mistake(LEN)
def boxes_by_len(actual: Array, predicted: Array, positive: str) -> list[int]:
    return [len(actual)] * 4


@lab.function(some_predictions, examples=SIX_CARS, replaces=["recall"])
def recall_of(actual: Array, predicted: Array, positive: str) -> float:
    return np.mean(predicted[actual == positive] == positive)


@recall_of.mistake("That is the precision. Start from the cars that are actually positive.")
def precision_for_recall(actual: Array, predicted: Array, positive: str) -> float:
    return recall_of(predicted, actual, positive)


@recall_of.mistake("That counts the false alarms as finds. A find is actually positive too.")
def all_flagged_on_top(actual: Array, predicted: Array, positive: str) -> float:
    return np.sum(predicted == positive) / np.sum(actual == positive)


@lab.function(some_predictions, examples=SIX_CARS, replaces=["specificity"])
def specificity_of(actual: Array, predicted: Array, positive: str) -> float:
    return np.mean(predicted[actual != positive] != positive)


@specificity_of.mistake("That is the share of false alarms. You want the share that were cleared.")
def false_alarm_rate(actual: Array, predicted: Array, positive: str) -> float:
    return 1 - specificity_of(actual, predicted, positive)


@specificity_of.mistake("You started from the predicted negatives. Start from the actual ones.")
def among_predicted_negatives(actual: Array, predicted: Array, positive: str) -> float:
    return specificity_of(predicted, actual, positive)


@specificity_of.mistake("That is the recall. Specificity is about the cars that are not positive.")
def recall_for_specificity(actual: Array, predicted: Array, positive: str) -> float:
    return recall_of(actual, predicted, positive)


@specificity_of.mistake("There is no `negative`. Write `!= positive`.", raises="name 'negative'")
def negative_as_a_name(actual: Array, predicted: Array, positive: str) -> Array:
    return predicted[actual == negative]  # type: ignore[name-defined]  # noqa: F821


@lab.function(some_predictions, examples=SIX_CARS, replaces=["precision"])
def precision_of(actual: Array, predicted: Array, positive: str) -> float:
    return np.mean(actual[predicted == positive] == positive)


@precision_of.mistake("That is the recall. Start from the cars that are predicted positive.")
def recall_for_precision(actual: Array, predicted: Array, positive: str) -> float:
    return recall_of(actual, predicted, positive)


@precision_of.mistake("That compares the predictions with themselves. Look in `actual`.")
def predictions_twice(actual: Array, predicted: Array, positive: str) -> float:
    return np.mean(predicted[predicted == positive] == positive)


def declare_shared_mistakes(score: Exercise, box: int) -> None:
    """The slips that all three scores invite. `box` is the count on top of the fraction."""

    @score.mistake("You divided by all the cars. Divide by the size of the group in question.")
    def over_all_cars(actual: Array, predicted: Array, positive: str) -> float:
        return boxes(actual, predicted, positive)[box] / len(actual)

    @score.mistake("That is a count. Divide it by the size of the group that it was counted in.")
    def count_for_share(actual: Array, predicted: Array, positive: str) -> int:
        return boxes(actual, predicted, positive)[box]

    @score.mistake("That is the accuracy on all the cars. First pick out the group in question.")
    def plain_accuracy(actual: Array, predicted: Array, positive: str) -> float:
        return np.mean(actual == predicted)

    @score.mistake("Your group has no cars. The classes are not 1 and 0 here: use `positive`.")
    def empty_group(actual: Array, predicted: Array, positive: str) -> float:
        return np.nan * len(actual)

    @score.mistake("Words have no mean. Compare them with `positive` first.", raises="add.reduce")
    def mean_of_words(actual: Array, predicted: Array, positive: str) -> float:
        return np.mean(predicted[actual == positive])

    @score.mistake(FIXED)
    def always_europe(actual: Array, predicted: Array, positive: str) -> float:
        return score(actual, predicted, EUROPE)

    @score.mistake(PERCENT)
    def in_percent(actual: Array, predicted: Array, positive: str) -> float:
        return 100 * score(actual, predicted, positive)


declare_shared_mistakes(recall_of, 0)
declare_shared_mistakes(specificity_of, 3)
declare_shared_mistakes(precision_of, 0)


@lab.function(cars_and_seeds)
def baselines_by_seed(table: Table, seeds: list[int]) -> list[float]:
    return [share_other(table, seed) for seed in seeds]


@baselines_by_seed.mistake("Those are the training sets' shares. `lt.split` gives `train, test`.")
def training_shares(table: Table, seeds: list[int]) -> list[float]:
    return [share_other(table, seed, part=0) for seed in seeds]


@baselines_by_seed.mistake("That is the first split alone. Is your `return` inside the loop?")
def first_seed_only(table: Table, seeds: list[int]) -> list[float]:
    return [share_other(table, seeds[0])]


@baselines_by_seed.mistake("That uses the seeds 0, 1, 2. Loop over the values in `seeds`.")
def positions_for_seeds(table: Table, seeds: list[int]) -> list[float]:
    return baselines_by_seed(table, range(len(seeds)))


@baselines_by_seed.mistake("That trains on 80% of the rows, the default. Give `lt.split` 0.75.")
def default_fraction(table: Table, seeds: list[int]) -> list[float]:
    return [share_other(table, seed, train=0.8) for seed in seeds]


@baselines_by_seed.mistake("That is the last split alone. Append inside the loop, not after it.")
def last_seed_only(table: Table, seeds: list[int]) -> list[float]:
    return [share_other(table, seeds[-1])]


@baselines_by_seed.mistake("Every turn makes the same split. Write `seed=seed`, not `seed=3`.")
def always_seed_three(table: Table, seeds: list[int]) -> list[float]:
    return [share_other(table, 3) for _ in seeds]


@baselines_by_seed.mistake(
    "Nothing was kept. With an array, write `scores = np.append(scores, x)`."
)
def nothing_collected(table: Table, seeds: list[int]) -> list[float]:
    return baselines_by_seed(table, [])


@lab.function(scores_and_claim, examples=[(np.array([0.7, 0.9, 0.8, 0.95, 0.6]), 0.9)])
def share_reaching(scores: Array, claim: float) -> float:
    return float(np.mean(scores >= claim))


@share_reaching.mistake("A score equal to the claim reaches it too. Use `>=`.")
def strictly_above(scores: Array, claim: float) -> float:
    return float(np.mean(scores > claim))


@share_reaching.mistake("That is the share that fall short. Turn the comparison around.")
def falling_short(scores: Array, claim: float) -> float:
    return float(np.mean(scores < claim))


@share_reaching.mistake("That is a count. Divide it by the number of scores.")
def count_reaching(scores: Array, claim: float) -> int:
    return int(np.sum(scores >= claim))


@share_reaching.mistake('That is "at most". "At least" is `>=`.')
def at_most(scores: Array, claim: float) -> float:
    return float(np.mean(scores <= claim))


@share_reaching.mistake("That averages the high scores. What share of all the scores are they?")
def mean_of_the_high_scores(scores: Array, claim: float) -> float:
    return float(np.mean(scores[scores >= claim]))


@lab.function(paired_scores, examples=THREE_SPLITS)
def wins_ties_losses(new: Array, old: Array) -> list[int]:
    return np.sum([new > old, new == old, new < old], axis=1).tolist()


@wins_ties_losses.mistake("Those are the wins and losses of `old`. A win is when `new` is higher.")
def from_the_other_side(new: Array, old: Array) -> list[int]:
    return wins_ties_losses(old, new)


@wins_ties_losses.mistake("That counts each tie as a win too. A win needs `>`, not `>=`.")
def ties_as_wins(new: Array, old: Array) -> list[int]:
    return [int(np.sum(new >= old)), *wins_ties_losses(new, old)[1:]]


@wins_ties_losses.mistake("Those are proportions. Give the three counts.")
def shares_for_counts(new: Array, old: Array) -> Array:
    return np.array(wins_ties_losses(new, old)) / len(new)


@wins_ties_losses.mistake(LEN)
def splits_by_len(new: Array, old: Array) -> list[int]:
    return [len(new)] * 3


@lab.value()
def junkyard_precision() -> float:
    return FOUND / (FOUND + ALARMS)


@junkyard_precision.mistake("Only the cars that are not European can raise a false alarm.")
def alarms_from_all_cars() -> float:
    return FOUND / (FOUND + 0.05 * 10_000)


@junkyard_precision.mistake("Divide by all the flagged cars: the real finds and the false alarms.")
def over_false_alarms() -> float:
    return FOUND / ALARMS


@junkyard_precision.mistake(
    "You divided by far too many cars. The precision is among the flagged ones, "
    "and of the other cars only 5% are flagged."
)
def specificity_as_alarms() -> float:
    return FOUND / (FOUND + 0.95 * 9800)


@junkyard_precision.mistake(PERCENT)
def precision_in_percent() -> float:
    return 100 * junkyard_precision()


@junkyard_precision.mistake(
    "That is the recall. Of the cars that it flags, what share are European?"
)
def recall_for_junkyard() -> float:
    return FOUND / 200


@junkyard_precision.mistake("Python divides before it adds. Put parentheses around the sum.")
def sum_not_in_parentheses() -> float:
    return FOUND / FOUND + ALARMS


lab.choice(
    "todays_cars",
    right=4,
    wrong={
        1: "More splits reshuffle the same cars. Was any of them built after 1982?",
        2: "A larger test set steadies one score, but its cars come from the same old table.",
        3: "The best seed is the luckiest split. That is how the advertisement went wrong.",
    },
)
