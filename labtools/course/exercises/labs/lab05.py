"""Lab 5: testing an advertisement for a program that spots European cars."""

from functools import cache
from itertools import product

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments, Exercise, Lab
from labtools.tables.table import Table, make_table

lab = Lab("05-how-good")

EUROPE, OTHER = "Europe", "Other"
PERCENT = "That is a percentage. Give a proportion, between 0 and 1."
FIXED = 'That always takes "Europe" as the positive class. Use the argument `positive`.'


@cache
def advertised() -> tuple[Array, Array]:
    """The actual and the predicted classes of the advertisement's test cars."""
    cars = lt.load("cars")
    cars = cars.with_column("Made In", np.where(cars.column("Origin") == EUROPE, EUROPE, OTHER))
    train, test = lt.split(cars, 0.75, seed=3)
    specs = ["Horsepower", "Weight", "MPG"]
    return test.column("Made In"), lt.classify(train, test, "Made In", specs, k=5)


@lab.value()
def always_other_score() -> float:
    return np.mean(advertised()[0] == OTHER)


@always_other_score.mistake("That is how often the rule is wrong. How often is it right?")
def share_european() -> float:
    return 1 - always_other_score()


@always_other_score.mistake("That is the share of the predictions that say Other. Use `actual`.")
def share_of_predictions() -> float:
    return np.mean(advertised()[1] == OTHER)


@always_other_score.mistake("That is the share among all the cars. Use the test cars alone.")
def share_of_all_cars() -> float:
    return np.mean(lt.load("cars").column("Origin") != EUROPE)


@always_other_score.mistake(PERCENT)
def baseline_in_percent() -> float:
    return 100 * always_other_score()


def two_sets(rng: Generator) -> Arguments:
    origins = rng.permutation(["Europe", "Japan", "USA"])
    sizes = [4, 2, 1], rng.permutation(4)[:3] + 1
    return tuple(rng.permutation(origins.repeat(size)) for size in sizes)


def commonest(labels: Array) -> str:
    return max(labels, key=list(labels).count)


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


def boxes(actual: Array, predicted: Array, positive: str) -> list[int]:
    real, flagged = actual == positive, predicted == positive
    groups = real & flagged, real & ~flagged, ~real & flagged, ~real & ~flagged
    return [int(group.sum()) for group in groups]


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


def some_predictions(rng: Generator) -> Arguments:
    """Cars in all four boxes, and a different number in each."""
    pairs = np.repeat(list(product([EUROPE, OTHER], repeat=2)), rng.permutation(5)[:4] + 1, axis=0)
    return (*rng.permutation(pairs).T, str(rng.choice([EUROPE, OTHER])))


SIX = np.repeat([EUROPE, OTHER], 3), np.array([EUROPE, OTHER, OTHER] * 2)
SIX_CARS = [(*SIX, EUROPE), (*SIX, OTHER)]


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


@lab.function(some_predictions, examples=SIX_CARS, replaces=["recall"])
def recall_of(actual: Array, predicted: Array, positive: str) -> float:
    return np.mean(predicted[actual == positive] == positive)


@recall_of.mistake("That is the precision. Start from the cars that are actually positive.")
def precision_for_recall(actual: Array, predicted: Array, positive: str) -> float:
    return recall_of(predicted, actual, positive)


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


@lab.function(some_predictions, examples=SIX_CARS, replaces=["precision"])
def precision_of(actual: Array, predicted: Array, positive: str) -> float:
    return np.mean(actual[predicted == positive] == positive)


@precision_of.mistake("That is the recall. Start from the cars that are predicted positive.")
def recall_for_precision(actual: Array, predicted: Array, positive: str) -> float:
    return recall_of(actual, predicted, positive)


def declare_shared_mistakes(score: Exercise, box: int) -> None:
    """The slips that all three scores invite. `box` is the count on top of the fraction."""

    @score.mistake("You divided by all the cars. Divide by the size of the group in question.")
    def over_all_cars(actual: Array, predicted: Array, positive: str) -> float:
        return boxes(actual, predicted, positive)[box] / len(actual)

    @score.mistake("That is a count. Divide it by the size of the group that it was counted in.")
    def count_for_share(actual: Array, predicted: Array, positive: str) -> int:
        return boxes(actual, predicted, positive)[box]

    @score.mistake(FIXED)
    def always_europe(actual: Array, predicted: Array, positive: str) -> float:
        return score(actual, predicted, EUROPE)

    @score.mistake(PERCENT)
    def in_percent(actual: Array, predicted: Array, positive: str) -> float:
        return 100 * score(actual, predicted, positive)


declare_shared_mistakes(recall_of, 0)
declare_shared_mistakes(specificity_of, 3)
declare_shared_mistakes(precision_of, 0)


def cars_and_seeds(rng: Generator) -> Arguments:
    made_in = rng.permutation([EUROPE] * 6 + [OTHER] * 9)
    return make_table({"Made In": made_in}), rng.permutation(50)[:3].tolist()


def share_other(table: Table, seed: int, part: int = 1, train: float = 0.75) -> float:
    return np.mean(lt.split(table, train, seed=seed)[part].column("Made In") == OTHER)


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


def scores_and_claim(rng: Generator) -> Arguments:
    scores = rng.integers(75, 95, rng.integers(6, 12)) / 100
    return scores, float(scores[0])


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


def paired_scores(rng: Generator) -> Arguments:
    return tuple(rng.integers(16, 20, (2, rng.integers(6, 12))) / 20)


THREE_SPLITS = [(np.array([0.9, 0.7, 0.8]), np.array([0.8, 0.6, 0.8]))]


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


FOUND, ALARMS = 0.30 * 200, 0.05 * 9800


@lab.value()
def junkyard_precision() -> float:
    return FOUND / (FOUND + ALARMS)


@junkyard_precision.mistake("Only the cars that are not European can raise a false alarm.")
def alarms_from_all_cars() -> float:
    return FOUND / (FOUND + 0.05 * 10_000)


@junkyard_precision.mistake("Divide by all the flagged cars: the real finds and the false alarms.")
def over_false_alarms() -> float:
    return FOUND / ALARMS


@junkyard_precision.mistake("The specificity is the share cleared. The rest are the false alarms.")
def specificity_as_alarms() -> float:
    return FOUND / (FOUND + 0.95 * 9800)


@junkyard_precision.mistake(PERCENT)
def precision_in_percent() -> float:
    return 100 * junkyard_precision()


lab.choice(
    "todays_cars",
    right=4,
    wrong={
        1: "More splits reshuffle the same cars. Was any of them built after 1982?",
        2: "A larger test set steadies one score, but its cars come from the same old table.",
        3: "The best seed is the luckiest split. That is how the advertisement went wrong.",
    },
)
