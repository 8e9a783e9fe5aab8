"""Lab 10: cleaning a page of penguin records, to guess the sexes that were never written down."""

import numpy as np

import labtools as lt
from labtools.arrays.shapes import Array
from labtools.course.exercises.declare import Lab
from labtools.course.exercises.labs.inputs.lab10 import (
    EMPTY_TEXT,
    TWO_COLUMNS,
    birds_and_species,
    by_species,
    count_by,
    gap_grid,
    masses,
    new_and_training,
    one_column_to_fill,
    table_and_categories,
    table_and_labels,
    two_columns,
    typical_values,
    untidy_names,
    values_and_limits,
)
from labtools.tables.table import Table

lab = Lab("10-messy-data")


@lab.value()
def mean_known_mass() -> float:
    return float(np.nanmean(masses()))


@mean_known_mass.mistake("One `nan` makes the whole mean `nan`. Leave the gaps out first.")
def gaps_left_in() -> float:
    return float(np.mean(masses()))


@mean_known_mass.mistake("That counts each gap as a bird of 0 g. Divide by the number weighed.")
def gaps_as_zero() -> float:
    return np.nansum(masses()) / len(masses())


@mean_known_mass.mistake(
    "That also drops weighed birds whose sex is missing. Look at the mass alone."
)
def complete_rows_only() -> float:
    return lt.load("penguins").where("Sex", lambda sex: sex != "").column("Body Mass").mean()


@mean_known_mass.mistake("That is the median. `np.nanmean` gives the mean.")
def median_for_mean() -> float:
    return float(np.nanmedian(masses()))


@lab.value(any_order=True)
def unsexed_by_island() -> Table:
    return count_by("Island", [""])


@unsexed_by_island.mistake("Those are the birds whose sex is known. Keep the others.")
def sexed_by_island() -> Table:
    return count_by("Island", ["female", "male"])


@unsexed_by_island.mistake("That counts every bird. `where` returns a new Table: group that one.")
def all_by_island() -> Table:
    return count_by("Island", ["", "female", "male"])


@unsexed_by_island.mistake(EMPTY_TEXT)
def no_bird_kept() -> Table:
    return count_by("Island", ["nan"])


@unsexed_by_island.mistake("Those are the right birds. Now count them by island, with `group`.")
def not_grouped() -> Table:
    return lt.load("penguins").where("Sex", "")


@lab.function(table_and_labels)
def gaps_in_rows(table: Table, labels: list[str]) -> Array:
    return gap_grid(table, labels).sum(axis=0)


@gaps_in_rows.mistake("That is a count for each column. You want one for each row.")
def gaps_in_columns(table: Table, labels: list[str]) -> Array:
    return gap_grid(table, labels).sum(axis=1)


@gaps_in_rows.mistake("A missing number is `nan`, which `==` never finds. Use `np.isnan`.")
def finds_no_gaps(table: Table, labels: list[str]) -> Array:
    return np.zeros(table.num_rows)


@gaps_in_rows.mistake("That is the last column alone. Add each column's gaps to the counts so far.")
def last_column_only(table: Table, labels: list[str]) -> Array:
    return gaps_in_rows(table, labels[-1:])


@gaps_in_rows.mistake("For arrays, `True + True` is `True`. Start the counts from `np.zeros`.")
def any_gap(table: Table, labels: list[str]) -> Array:
    return gaps_in_rows(table, labels) > 0


@gaps_in_rows.mistake(
    "`np.isnan` cannot take text. Give it `table.column(label)`, for each of `labels`.",
    raises="ufunc 'isnan'",
)
def every_column(table: Table, labels: list[str]) -> Array:
    return gaps_in_rows(table, table.labels)


@lab.function(birds_and_species)
def share_unsexed(birds: Table, species: str) -> float:
    return np.mean(birds.where("Species", species).column("Sex") == "")


@share_unsexed.mistake("That is the share whose sex is known. You want the share that is missing.")
def share_sexed(birds: Table, species: str) -> float:
    return 1 - share_unsexed(birds, species)


@share_unsexed.mistake("You divided by all the birds. Divide by the birds of this species.")
def over_every_bird(birds: Table, species: str) -> float:
    return np.mean((birds.column("Species") == species) & (birds.column("Sex") == ""))


@share_unsexed.mistake('`np.isnan` is for numbers. Missing text is `""`.', raises="ufunc 'isnan'")
def isnan_on_text(birds: Table, species: str) -> float:
    return np.isnan(birds.column("Sex")).mean()


@share_unsexed.mistake("That is a share of the unsexed birds. Start from this species.")
def among_the_unsexed(birds: Table, species: str) -> float:
    return np.mean(birds.where("Sex", "").column("Species") == species)


@share_unsexed.mistake("That is the share among all the birds. Keep this species first.")
def every_species(birds: Table, species: str) -> float:
    return np.mean(birds.column("Sex") == "")


@share_unsexed.mistake(EMPTY_TEXT)
def nan_as_text(birds: Table, species: str) -> float:
    return np.mean(birds.where("Species", species).column("Sex") == "nan")


lab.choice(
    "unsexed_plan",
    right=2,
    wrong={
        1: "`Sex` is the target. The classifier would learn from answers that you made up.",
        3: 'The classifier would then predict "unknown" for some birds. Is that a sex?',
        4: "Without that column, there is nothing to learn from, and nothing to predict.",
    },
)


@lab.function(values_and_limits, examples=[(np.array([40, 400, 4]), 30, 60)])
def blank_impossible(values: Array, low: float, high: float) -> Array:
    return np.where((values < low) | (values > high), np.nan, values)


@blank_impossible.mistake("That removes values, so the rest no longer line up with their birds.")
def drops_the_values(values: Array, low: float, high: float) -> Array:
    return values[(values >= low) & (values <= high)]


@blank_impossible.mistake("That catches the values that are too high. Some are too low.")
def only_too_high(values: Array, low: float, high: float) -> Array:
    return np.where(values > high, np.nan, values)


@blank_impossible.mistake("A value equal to `low` or `high` is possible. Keep it.")
def blanks_the_limits(values: Array, low: float, high: float) -> Array:
    return np.where((values <= low) | (values >= high), np.nan, values)


@blank_impossible.mistake(
    "Nothing changed. If you used `&`, no value is both too low and too high: use `|`. "
    "In a loop, `value = np.nan` leaves the array alone: append each result to a new list."
)
def both_at_once(values: Array, low: float, high: float) -> Array:
    return values


@blank_impossible.mistake(
    "Join two arrays with `|`, not `or`, and put parentheses around each comparison.",
    raises="truth value of an array|bitwise_(or|and)",
)
def or_on_arrays(values: Array, low: float, high: float) -> Array:
    return np.where(values < low or values > high, np.nan, values)


@blank_impossible.mistake("That blanks the good values. Swap the last two arguments of `np.where`.")
def blanks_the_possible(values: Array, low: float, high: float) -> Array:
    return np.where((values < low) | (values > high), values, np.nan)


@blank_impossible.mistake(
    "An array of whole numbers cannot hold `nan`. `values.astype(float)` is a copy that can.",
    raises="NaN to integer",
)
def nan_among_whole_numbers(values: Array, low: float, high: float) -> Array:
    values[values > high] = np.nan
    return values


@lab.function(untidy_names, examples=[(np.array(["Adelie", "adelie", " GENTOO "]),)])
def tidy_names(names: Array) -> list[str]:
    return [name.strip().capitalize() for name in names]


@tidy_names.mistake("The capitals are right, but the spaces are still there. Use `strip` too.")
def spaces_kept(names: Array) -> list[str]:
    return [name.title() for name in names]


@tidy_names.mistake("Strip first. `capitalize` works on the first character, even a space.")
def capitalized_first(names: Array) -> list[str]:
    return [name.capitalize().strip() for name in names]


@tidy_names.mistake("The spaces are gone, but the capitals are not mended. Use `capitalize` too.")
def capitals_kept(names: Array) -> list[str]:
    return [name.strip() for name in names]


@tidy_names.mistake("Nothing changed. `name.strip()` returns new text, and leaves `name` alone.")
def result_not_kept(names: Array) -> Array:
    return names


@tidy_names.mistake("`strip` works on one name. Use a loop.", raises="attribute 'strip'")
def whole_array_at_once(names: Array) -> Array:
    return names.strip()  # type: ignore[attr-defined]


@lab.function(two_columns, examples=TWO_COLUMNS, replaces=["fill_missing"])
def fill_from(values: Array, training_values: Array) -> Array:
    return np.where(np.isnan(values), np.nanmedian(training_values), values)


@fill_from.mistake("That is the median of `values` itself. Learn it from `training_values`.")
def own_median(values: Array, training_values: Array) -> Array:
    return fill_from(values, values)


@fill_from.mistake("That fills with the mean, which a wild value can drag about. Use the median.")
def fills_with_the_mean(values: Array, training_values: Array) -> Array:
    return np.where(np.isnan(values), np.nanmean(training_values), values)


@fill_from.mistake(
    "The gaps are still there. `np.median` gives `nan` if there is a gap, so use `np.nanmedian`. "
    "And find gaps with `np.isnan`, since `== np.nan` is never true."
)
def gaps_remain(values: Array, training_values: Array) -> Array:
    return values


@fill_from.mistake("That fills all but the gaps. Swap the last two arguments of `np.where`.")
def fills_the_values(values: Array, training_values: Array) -> Array:
    return np.where(np.isnan(values), values, np.nanmedian(training_values))


lab.choice(
    "numbered_species",
    right=4,
    wrong={
        1: "1, 2 and 3 are numbers, so nothing stops you. What gaps would a distance see?",
        2: "Work out the gap from 1 to 2, and then from 1 to 3. Are they equal?",
        3: "A distance uses only the gaps between values, not which of them is larger.",
    },
)


@lab.function(table_and_categories, replaces=["encode_text"])
def one_hot(table: Table, label: str, categories: list[str]) -> Table:
    for category in categories:
        table = table.with_column(f"{label}={category}", 1 * (table.column(label) == category))
    return table.drop(label)


@one_hot.mistake("The text column is still there. `drop` it, and return the Table that you get.")
def text_kept(table: Table, label: str, categories: list[str]) -> Table:
    return one_hot(table, label, categories).with_column(label, table.column(label))


@one_hot.mistake("Make a column for each of `categories`, even one that no row here belongs to.")
def own_categories(table: Table, label: str, categories: list[str]) -> Table:
    return one_hot(table, label, np.unique(table.column(label)))


@one_hot.mistake("Only the last category is there. Each turn must add to the previous one's Table.")
def last_category_only(table: Table, label: str, categories: list[str]) -> Table:
    return one_hot(table, label, categories[-1:])


@one_hot.mistake("No column was added. `with_column` returns a new Table: assign that to a name.")
def column_not_kept(table: Table, label: str, categories: list[str]) -> Table:
    return table.drop(label)


@one_hot.mistake('The label is not always "Species". Build the new ones from `label`.')
def always_species(table: Table, label: str, categories: list[str]) -> Table:
    return one_hot(table.relabeled(label, "Species"), "Species", categories)


@one_hot.mistake(
    "The text column is gone while you still need it. Drop it after the loop.",
    raises="not in the table.*=",
)
def dropped_too_soon(table: Table, label: str, categories: list[str]) -> Table:
    return one_hot(one_hot(table, label, categories[:1]), label, categories[1:])


@lab.function(new_and_training)
def made_ready(table: Table, train: Table, labels: list[str]) -> Table:
    return lt.encode_text(lt.fill_missing(table, labels, using=train), "Species", using=train)


@made_ready.mistake("The gaps got the medians of `table` itself. Fill with `using=train`.")
def filled_from_itself(table: Table, train: Table, labels: list[str]) -> Table:
    return lt.encode_text(lt.fill_missing(table, labels, using=table), "Species", using=train)


@made_ready.mistake("A species of `train` has no column. `lt.encode_text` needs `using=train` too.")
def encoded_from_itself(table: Table, train: Table, labels: list[str]) -> Table:
    return lt.encode_text(lt.fill_missing(table, labels, using=train), "Species")


@made_ready.mistake("The gaps are still there. Encode the Table that `lt.fill_missing` returns.")
def filling_not_kept(table: Table, train: Table, labels: list[str]) -> Table:
    return lt.encode_text(table, "Species", using=train)


@made_ready.mistake("`Species` is still text. Return the Table that `lt.encode_text` gives you.")
def encoding_not_kept(table: Table, train: Table, labels: list[str]) -> Table:
    return lt.fill_missing(table, labels, using=train)


@lab.function(one_column_to_fill)
def fill_by_species(table: Table, train: Table, label: str) -> Array:
    return by_species(table, train, label)


@fill_by_species.mistake("That is the median of all of `train`. Keep only this bird's species.")
def species_ignored(table: Table, train: Table, label: str) -> Array:
    return fill_from(table.column(label), train.column(label))


@fill_by_species.mistake("Those medians come from `table` itself. Learn them from `train`.")
def species_from_itself(table: Table, train: Table, label: str) -> Array:
    return by_species(table, table, label)


@fill_by_species.mistake("That fills with the species' mean. Use its median.")
def species_mean(table: Table, train: Table, label: str) -> Array:
    return by_species(table, train, label, np.nanmean)


@fill_by_species.mistake("`train` has gaps too, and they make `np.median` nan. Use `np.nanmedian`.")
def median_with_gaps(table: Table, train: Table, label: str) -> Array:
    return by_species(table, train, label, np.median)


@fill_by_species.mistake("That replaces every value. A bird that was measured keeps its own.")
def fills_every_bird(table: Table, train: Table, label: str) -> list[float]:
    return typical_values(table, train, label)


@fill_by_species.mistake("No gap was filled. `== np.nan` is never true, so use `np.isnan`.")
def no_gap_found(table: Table, train: Table, label: str) -> Array:
    return table.column(label)
