"""The known mistakes in those exercises of lab 5 whose answer is a value."""

import numpy as np

import labtools as lt
from labtools.course.exercises.declare import Exercise
from labtools.course.exercises.labs._lab05_inputs import (
    ALARMS,
    EUROPE,
    FOUND,
    OTHER,
    PERCENT,
    advertised,
    advertised_split,
    boxes,
)


def declare_always_other_score_mistakes(right: Exercise) -> None:
    @right.mistake("That is how often the rule is wrong. How often is it right?")
    def share_european() -> float:
        return 1 - right()

    @right.mistake("That is the share of the predictions that say Other. Use `actual`.")
    def share_of_predictions() -> float:
        return np.mean(advertised()[1] == OTHER)

    @right.mistake(
        "That is the share among all the cars, or the share that EuroSpotter rightly calls Other. "
        "Use `actual`, and nothing else."
    )
    def share_of_all_cars() -> float:
        return np.mean(lt.load("cars").column("Origin") != EUROPE)

    @right.mistake(PERCENT)
    def baseline_in_percent() -> float:
        return 100 * right()

    @right.mistake("That is the share among the training cars. Use the test cars.")
    def share_of_training_cars() -> float:
        return np.mean(advertised_split()[0].column("Made In") == OTHER)

    @right.mistake("That is a count. Divide it by the number of test cars.")
    def count_of_others() -> int:
        return int(np.sum(advertised()[0] == OTHER))


def declare_missed_europeans_mistakes(right: Exercise) -> None:
    @right.mistake("Those are the false alarms. You want European cars called Other.")
    def false_alarms() -> int:
        return boxes(*advertised(), EUROPE)[2]

    @right.mistake("Those are the European cars that it found. How many did it miss?")
    def europeans_found() -> int:
        return boxes(*advertised(), EUROPE)[0]

    @right.mistake("That counts both kinds of mistake. Leave out the false alarms.")
    def all_mistakes() -> int:
        return right() + false_alarms()

    @right.mistake("Those are the true negatives. A false negative is actually European.")
    def true_negatives() -> int:
        return boxes(*advertised(), EUROPE)[3]


def declare_junkyard_precision_mistakes(right: Exercise) -> None:
    @right.mistake("Only the cars that are not European can raise a false alarm.")
    def alarms_from_all_cars() -> float:
        return FOUND / (FOUND + 0.05 * 10_000)

    @right.mistake("Divide by all the flagged cars: the real finds and the false alarms.")
    def over_false_alarms() -> float:
        return FOUND / ALARMS

    @right.mistake(
        "You divided by far too many cars. The precision is among the flagged ones, "
        "and of the other cars only 5% are flagged."
    )
    def specificity_as_alarms() -> float:
        return FOUND / (FOUND + 0.95 * 9800)

    @right.mistake(PERCENT)
    def precision_in_percent() -> float:
        return 100 * right()

    @right.mistake("That is the recall. Of the cars that it flags, what share are European?")
    def recall_for_junkyard() -> float:
        return FOUND / 200

    @right.mistake("Python divides before it adds. Put parentheses around the sum.")
    def sum_not_in_parentheses() -> float:
        return FOUND / FOUND + ALARMS
