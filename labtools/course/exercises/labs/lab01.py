"""Lab 1: naming a penguin's species from the birds whose measurements are nearest."""

import numpy as np

from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import PERCENT, Lab
from labtools.course.exercises.labs.inputs.lab01 import (
    MYSTERY,
    NEAR_TRIO,
    POINTS,
    bill_differences,
    birds_and_point,
    by_gap,
    colony,
    colony_gaps,
    differences,
    dozen,
    sides,
    squares,
    two_numbers,
    two_points,
)
from labtools.tables.table import Table

lab = Lab("01-distance")


@lab.function(two_numbers, examples=[(40, 43), (50, 45)], replaces=["distance"])
def gap_between(a: float, b: float) -> float:
    return abs(a - b)


@gap_between.mistake("A distance is never negative. Which function drops a minus sign?")
def keeps_the_sign(a: float, b: float) -> float:
    return a - b


@gap_between.mistake("That works only when `b` is the larger. Try it with the two swapped.")
def assumes_b_is_larger(a: float, b: float) -> float:
    return b - a


@gap_between.mistake("That is the gap squared. It is positive, but no longer in millimeters.")
def squared_gap(a: float, b: float) -> float:
    return (a - b) ** 2


@lab.value()
def bill_gaps() -> Array:
    return abs(bill_differences())


@bill_gaps.mistake("The birds with shorter bills have negative gaps. Drop the signs.")
def signed_gaps() -> Array:
    return bill_differences()


@bill_gaps.mistake("The birds with longer bills have negative gaps. Drop the signs.")
def signed_the_other_way() -> Array:
    return -bill_differences()


@bill_gaps.mistake("That has a gap for every bird in `colony`. Use the twelve in `dozen`.")
def whole_colony() -> Array:
    return abs(colony().column("Bill Length") - MYSTERY[0])


@lab.value()
def nearest_bills() -> Table:
    return by_gap(bill_gaps()).take(np.arange(3))


@nearest_bills.mistake("Those are the three farthest. Sort so that the smallest gap comes first.")
def farthest_bills() -> Table:
    return by_gap(bill_gaps(), descending=True).take(np.arange(3))


@nearest_bills.mistake("`take(3)` gives the one row numbered 3. Give `take` three row numbers.")
def takes_row_three() -> Table:
    return by_gap(bill_gaps()).take(3)


@nearest_bills.mistake("Those are the first three rows as they stood. Sort before you take.")
def unsorted_bills() -> Table:
    return dozen().with_column("Gap", bill_gaps()).take(np.arange(3))


@nearest_bills.mistake("Your gaps are negative, so the shortest bills came first. Drop the signs.")
def shortest_bills() -> Table:
    return by_gap(bill_differences()).take(np.arange(3))


@lab.value()
def bill_voters() -> int:
    return int(np.count_nonzero(colony_gaps() <= colony_gaps()[2]))


@bill_voters.mistake("That leaves out the birds tied for third place. They take part too.")
def strictly_nearer() -> int:
    return int(np.count_nonzero(colony_gaps() < colony_gaps()[2]))


@bill_voters.mistake("That counts only the birds tied for third place. Nearer birds vote too.")
def only_the_tied() -> int:
    return int(np.count_nonzero(colony_gaps() == colony_gaps()[2]))


@bill_voters.mistake("That is how many are too far to vote. Count the other rows of `nearby`.")
def too_far_to_vote() -> int:
    return int(np.count_nonzero(colony_gaps() > colony_gaps()[2]))


@bill_voters.mistake("That stops at three, but some birds below are as near as the third.")
def ties_ignored() -> int:
    return 3


@lab.value()
def bill_distance() -> float:
    return np.sqrt(np.sum(sides() ** 2))


@bill_distance.mistake("That is the square of the long side. One step of Pythagoras is left.")
def long_side_squared() -> float:
    return np.sum(sides() ** 2)


@bill_distance.mistake("That walks along both short sides. Square each, add, then take the root.")
def both_sides() -> float:
    return np.sum(abs(sides()))


@bill_distance.mistake("You added the differences before squaring. Square each one first.")
def sides_added_first() -> float:
    return abs(np.sum(sides()))


@bill_distance.mistake("That halves the sum: `x ** 1/2` means `(x ** 1) / 2`. Use `np.sqrt`.")
def halved_for_root() -> float:
    return np.sum(sides() ** 2) / 2


@lab.function(two_points, examples=POINTS, replaces=["row_distance", "distances", "closest"])
def distance(a: Array, b: Array) -> float:
    return np.sqrt(np.sum((a - b) ** 2))


@distance.mistake("That is the squared distance. What is the last step of the formula?")
def no_square_root(a: Array, b: Array) -> float:
    return np.sum((a - b) ** 2)


@distance.mistake("You squared the sum, so differences can cancel. Square each one, then add.")
def squared_the_sum(a: Array, b: Array) -> float:
    return np.sqrt(np.sum(a - b) ** 2)


@distance.mistake("You squared the sum. Square each difference, then add, then take the root.")
def squared_the_sum_no_root(a: Array, b: Array) -> float:
    return np.sum(a - b) ** 2


@distance.mistake(
    "That is the Manhattan distance, the sum of the gaps. Taking each root before the sum "
    "undoes the squaring. Add the squares first, then take one root."
)
def root_before_sum(a: Array, b: Array) -> float:
    return np.sum(np.sqrt((a - b) ** 2))


@distance.mistake("In Python, `^` is not a power. Write `x ** 2`.", raises=r"for \^|bitwise_xor")
def caret_for_power(a: Array, b: Array) -> float:
    return np.sqrt(np.sum((a - b) ^ 2))


@distance.mistake("That uses only the first two coordinates. A point may have any number of them.")
def two_coordinates(a: Array, b: Array) -> float:
    return np.sqrt(np.sum((a[:2] - b[:2]) ** 2))


@distance.mistake("That allows only two coordinates. A point may have more.", raises="expected 2")
def unpacks_two(a: Array, b: Array) -> float:
    x, y = a - b
    return np.hypot(x, y)


@distance.mistake("Only the last coordinate counts. In a loop, add each square to the total.")
def last_coordinate(a: Array, b: Array) -> float:
    return abs(a[-1] - b[-1])


@distance.mistake("That leaves out the last coordinate. `range(len(a))` covers them all.")
def one_coordinate_short(a: Array, b: Array) -> float:
    return distance(a[:-1], b[:-1])


@distance.mistake("That is a gap for each coordinate. Add up the squares before taking the root.")
def no_sum(a: Array, b: Array) -> Array:
    return np.sqrt((a - b) ** 2)


@distance.mistake("That averages the squares. The formula adds them up.")
def mean_for_sum(a: Array, b: Array) -> float:
    return np.sqrt(np.mean((a - b) ** 2))


@distance.mistake("That halves the sum: `x ** 1/2` means `(x ** 1) / 2`. Use `np.sqrt(x)`.")
def half_for_root(a: Array, b: Array) -> float:
    return np.sum((a - b) ** 2) / 2


@lab.function(birds_and_point, examples=NEAR_TRIO, replaces=["distances", "closest", "neighbors"])
def distances_to(birds: Table, point: Array) -> Array:
    return np.sqrt(np.sum(differences(birds, point) ** 2, axis=1))


@distances_to.mistake("That is the first bird alone. Is your `return` inside the loop?")
def returns_in_the_loop(birds: Table, point: Array) -> Array:
    return distances_to(birds, point)[:1]


@distances_to.mistake("That is the last bird alone. Add each distance to those found so far.")
def keeps_the_last(birds: Table, point: Array) -> float:
    return distances_to(birds, point)[-1]


@distances_to.mistake("It is empty. `np.append` returns a new array: assign that to the name.")
def append_not_assigned(birds: Table, point: Array) -> Array:
    return np.array([])


@distances_to.mistake("Those are the squared distances. Each needs its square root.")
def squared_distances(birds: Table, point: Array) -> Array:
    return distances_to(birds, point) ** 2


@distances_to.mistake(
    "It looks as if `Tag` or `Species` went into the distance. Take the rows of "
    "`birds.select(measurements)`.",
    raises=r"ufunc 'subtract'|shapes \([34],\) \([34],\)|has 4\b|holds text|is not a number",
)
def whole_row(birds: Table, point: Array) -> Array:
    return np.column_stack(birds.columns) - point


@lab.function(
    birds_and_point, examples=NEAR_TRIO, replaces=["predict_knn_class", "classify", "closest"]
)
def nearest_species(birds: Table, point: Array) -> str:
    return birds.column("Species")[np.argmin(distances_to(birds, point))]


@nearest_species.mistake("That is the farthest bird's species. You want the smallest distance.")
def farthest_species(birds: Table, point: Array) -> str:
    return birds.column("Species")[np.argmax(distances_to(birds, point))]


@nearest_species.mistake("That is the nearest bird's row number. Look up its species.")
def row_number(birds: Table, point: Array) -> int:
    return int(np.argmin(distances_to(birds, point)))


@nearest_species.mistake("That is how far away the nearest bird is. Return its species.")
def least_distance(birds: Table, point: Array) -> float:
    return np.min(distances_to(birds, point))


@nearest_species.mistake(
    "That is the first row's species. `sort` returns a new Table, and leaves the old one as it was."
)
def first_species(birds: Table, point: Array) -> str:
    return birds.column("Species")[0]


@lab.function(two_points, examples=POINTS)
def manhattan_distance(a: Array, b: Array) -> float:
    return np.sum(abs(a - b))


@manhattan_distance.mistake("That is the straight-line distance. Here, add up the gaps.")
def straight_line(a: Array, b: Array) -> float:
    return distance(a, b)


@manhattan_distance.mistake("Differences with opposite signs cancel. Drop the signs, then add.")
def signed_sum(a: Array, b: Array) -> float:
    return np.sum(a - b)


@manhattan_distance.mistake("You dropped the sign after adding. Drop each sign before adding.")
def abs_of_the_sum(a: Array, b: Array) -> float:
    return abs(np.sum(a - b))


@manhattan_distance.mistake("That uses only two coordinates. A point may have any number.")
def first_two_gaps(a: Array, b: Array) -> float:
    return manhattan_distance(a[:2], b[:2])


lab.choice(
    "longer_route",
    right=2,
    wrong={
        1: "Can any route between two points be shorter than the straight line? Try a 3, 4, 5 "
        "triangle.",
        3: "Try two points that differ in only one coordinate, such as [0, 0] and [0, 4].",
        4: "Look for a pair where walking along the grid is a shortcut. Can there be one?",
    },
)


@lab.value()
def flipper_share() -> float:
    return squares()[2] / squares().sum()


@flipper_share.mistake(PERCENT)
def share_in_percent() -> float:
    return 100 * flipper_share()


@flipper_share.mistake("That is the flipper's share of the gaps. Square each gap first.")
def share_of_gaps() -> float:
    return np.sqrt(squares()[2]) / np.sqrt(squares()).sum()


@flipper_share.mistake("You divided by the distance. Divide by the sum of squares, with no root.")
def share_of_the_root() -> float:
    return squares()[2] / np.sqrt(squares().sum())


lab.choice(
    "flippers_in_meters",
    right=3,
    wrong={
        1: "The bird is the same, but the formula sees only numbers. What does a gap of 32 mm "
        "become in meters?",
        2: "A meter is a larger unit, so the numbers get smaller. What is 0.032 squared?",
        4: "Only the flipper's gap changes. The two bill gaps are still in millimeters.",
    },
)
