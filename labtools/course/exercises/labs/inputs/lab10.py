"""Lab 10's penguins, and the inputs on which its functions are tried."""

import numpy as np
from numpy.random import Generator

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Arguments, Code
from labtools.tables.table import Table, make_table

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
EMPTY_TEXT = 'No bird matches. Missing text is `""`, with nothing between the quotes.'
TWO_COLUMNS = [(np.array([50, np.nan, 60]), np.array([10, 20, np.nan, 90]))]


def masses() -> Array:
    return lt.load("penguins").column("Body Mass")


def count_by(label: str, sexes: list[str]) -> Table:
    penguins = lt.load("penguins")
    return penguins.where(np.isin(penguins.column("Sex"), sexes)).select(label).group(label)


def with_gaps(rng: Generator, values: Array, count: int = 2) -> Array:
    return np.where(rng.permutation(len(values)) < count, np.nan, values)


def measured(rng: Generator, species: Array, gaps: int) -> Table:
    """Made-up birds of these species, with this many gaps in each measurement."""
    depths, grams = rng.uniform(13, 21, len(species)).round(1), rng.integers(30, 60, len(species))
    sizes = {"Bill Depth": depths, "Body Mass": 100 * grams}
    sizes = {label: with_gaps(rng, values, gaps) for label, values in sizes.items()}
    return make_table({"Species": rng.permutation(species), **sizes})


def table_and_labels(rng: Generator) -> Arguments:
    birds = measured(rng, rng.choice(SPECIES, 5), 2)
    birds = birds.with_column("Bill Length", with_gaps(rng, rng.integers(35, 55, 5)))
    return birds, rng.permutation(birds.labels[1:])[: rng.integers(2, 4)].tolist()


def gap_grid(table: Table, labels: list[str]) -> Array:
    return np.isnan([table.column(label) for label in labels])


def birds_and_species(rng: Generator) -> Arguments:
    species = rng.permutation(np.repeat(SPECIES, 3))
    sexes = rng.permutation(["", "", "", "", "female", "female", "male", "male", "male"])
    return make_table({"Species": species, "Sex": sexes}), str(rng.choice(SPECIES))


def values_and_limits(rng: Generator) -> Arguments:
    low, high = int(rng.integers(20, 30)), int(rng.integers(60, 70))
    values = [low, high, low / 10, high * 10, np.nan, int(rng.integers(30, 60))]
    return rng.permutation(values), low, high


def untidy_names(rng: Generator) -> Arguments:
    spellings = [str.lower, str.upper, " {}".format, "{} ".format]
    return (rng.permutation([spell(str(rng.choice(SPECIES))) for spell in spellings]),)


def two_columns(rng: Generator) -> Arguments:
    return tuple(with_gaps(rng, rng.integers(30, 60, size)) for size in (5, 7))


def table_and_categories(rng: Generator) -> Arguments:
    label, names = [("Species", SPECIES), ("Island", ["Biscoe", "Dream"])][rng.integers(2)]
    table = make_table({label: rng.choice(names[-2:], 4), "Tag": rng.permutation(99)[:4]})
    return table, label, names


def new_and_training(rng: Generator) -> Arguments:
    new = measured(rng, np.repeat(rng.permutation(SPECIES)[:2], 2), 1)
    return new, measured(rng, np.repeat(SPECIES, 3), 1), ["Bill Depth", "Body Mass"]


def one_column_to_fill(rng: Generator) -> Arguments:
    new, train, labels = new_and_training(rng)
    return new, train, str(rng.choice(labels))


def typical_values(table: Table, train: Table, label: str, middle: Code = np.nanmedian) -> list:
    return [middle(train.where("Species", s).column(label)) for s in table.column("Species")]


def by_species(table: Table, train: Table, label: str, middle: Code = np.nanmedian) -> Array:
    typical = typical_values(table, train, label, middle)
    return np.where(np.isnan(table.column(label)), typical, table.column(label))
