"""The known mistakes in those exercises of lab 10 whose answer is a value."""

import numpy as np

import labtools as lt
from labtools.course.exercises.declare import Exercise
from labtools.course.exercises.labs._lab10_inputs import (
    EMPTY_TEXT,
    count_by,
    masses,
)
from labtools.tables.table import Table


def declare_mean_known_mass_mistakes(right: Exercise) -> None:
    @right.mistake("One `nan` makes the whole mean `nan`. Leave the gaps out first.")
    def gaps_left_in() -> float:
        return float(np.mean(masses()))

    @right.mistake("That counts each gap as a bird of 0 g. Divide by the number weighed.")
    def gaps_as_zero() -> float:
        return np.nansum(masses()) / len(masses())

    @right.mistake("That also drops weighed birds whose sex is missing. Look at the mass alone.")
    def complete_rows_only() -> float:
        return lt.load("penguins").where("Sex", lambda sex: sex != "").column("Body Mass").mean()

    @right.mistake("That is the median. `np.nanmean` gives the mean.")
    def median_for_mean() -> float:
        return float(np.nanmedian(masses()))


def declare_unsexed_by_island_mistakes(right: Exercise) -> None:
    @right.mistake("Those are the birds whose sex is known. Keep the others.")
    def sexed_by_island() -> Table:
        return count_by("Island", ["female", "male"])

    @right.mistake("That counts every bird. `where` returns a new Table: group that one.")
    def all_by_island() -> Table:
        return count_by("Island", ["", "female", "male"])

    @right.mistake(EMPTY_TEXT)
    def no_bird_kept() -> Table:
        return count_by("Island", ["nan"])

    @right.mistake("Those are the right birds. Now count them by island, with `group`.")
    def not_grouped() -> Table:
        return lt.load("penguins").where("Sex", "")
