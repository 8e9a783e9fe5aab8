"""Splits, folds, and where their random numbers come from."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import labtools as lt
from tests.toolbox.examples import scattered, table


def numbered(rows):
    return table(Row=np.arange(rows), Double=2 * np.arange(rows))


@pytest.mark.parametrize(
    "rows, train, size",
    [(90, 0.7, 63), (90, np.float32(0.7), 63), (10, 0.29, 2), (10, 0.99, 9), (2, 0.5, 1)]
    + [(10, 1, 1), (10, 9, 9), (10, 4.0, 4), (10, np.int64(1), 1), (10, 0.2999999, 2)],
)
def test_a_split_is_a_fraction_rounded_down_or_a_count(rows, train, size):
    parts = lt.split(numbered(rows), train, seed=1)
    assert [part.num_rows for part in parts] == [size, rows - size]
    assert sorted([*parts[0].column("Row"), *parts[1].column("Row")]) == list(range(rows))
    assert_array_equal(parts[0].column("Double"), 2 * parts[0].column("Row"))


@pytest.mark.parametrize("kind", [float, np.float32])
def test_every_percentage_is_rounded_down_as_on_paper(kind):
    for rows in 100, 170, 300:
        data = numbered(rows)
        sizes = [lt.split(data, kind(percent / 100))[0].num_rows for percent in range(1, 100)]
        assert sizes == [rows * percent // 100 for percent in range(1, 100)]


@pytest.mark.parametrize("seed", range(12))
def test_a_stratified_split_gives_spare_places_to_the_classes_nearest_to_earning_one(seed):
    random = np.random.default_rng(seed)
    classes = random.choice(4, size=37, p=[0.5, 0.3, 0.1, 0.1])
    size = random.integers(1, 37)
    train, test = lt.split(numbered(37).with_column("C", classes), size, seed=seed, stratify="C")
    assert train.num_rows == size
    assert sorted([*train.column("Row"), *test.column("Row")]) == list(range(37))
    over = (
        np.bincount(train.column("C"), minlength=4) - np.bincount(classes, minlength=4) * size / 37
    )
    assert np.abs(over).max() < 1 and np.ptp(over) <= 1 + 1e-9


@pytest.mark.parametrize("stratify", [None, "C"])
def test_every_row_is_as_likely_as_any_other_to_be_trained_on(stratify):
    data = numbered(6).with_column("C", list("aaabbb"))
    rows = [lt.split(data, 3, seed=seed, stratify=stratify)[0].column("Row") for seed in range(400)]
    assert_allclose(np.bincount(np.ravel(rows)) / 400, 0.5, atol=0.08)


def test_the_folds_of_a_table_sorted_by_class_are_shuffled_and_stratified():
    kidney = lt.load("ckd")
    folds = lt.assign_folds(kidney, seed=1, stratify="Class")
    sick = kidney.column("Class") == 1
    assert set(np.bincount(folds)) == {15, 16} and set(np.bincount(folds[sick])) == {4, 5}
    assert (folds != lt.assign_folds(kidney, seed=2, stratify="Class")).mean() > 0.5


DATA = scattered(1, 20)
RANDOM = {
    "split": lambda **seed: lt.split(DATA, **seed)[0].column("a"),
    "assign_folds": lambda **seed: lt.assign_folds(DATA, **seed),
    "cross_validate": lambda **seed: lt.cross_validate(DATA, "Amount", "a", **RMSE, **seed),
    "compare_k": lambda **seed: lt.compare_k(DATA, "Amount", "a", ks=[2], **RMSE, **seed)["SD"],
    "compare_features": lambda **seed: lt.compare_features(
        DATA, "Amount", {"A": "a"}, repetitions=3, **RMSE, **seed
    ).column("A"),
    "bootstrap_slope": lambda **seed: lt.bootstrap_slope(DATA, "a", "b", 3, **seed),
}
RMSE = {"predictor": lt.regress}


@pytest.mark.parametrize("draw", RANDOM.values(), ids=RANDOM)
def test_with_no_seed_np_random_seed_decides(draw):
    np.random.seed(5)
    first, second = draw(), draw()
    np.random.seed(5)
    assert_array_equal(draw(), first)
    assert (first != second).any()


@pytest.mark.parametrize("draw", RANDOM.values(), ids=RANDOM)
def test_a_seed_decides_alone_and_leaves_numpy_s_generator_as_it_was(draw):
    np.random.seed(5)
    first = draw(seed=0)
    assert np.random.random() == np.random.RandomState(5).random()
    assert_array_equal(draw(seed=0), first)
    assert (draw(seed=2**70) != first).any()


def test_a_seed_gives_the_draws_that_the_book_was_written_with():
    """A change here changes the numbers in every chapter, and in students' saved work."""
    data = numbered(8).with_columns("C", list("aaaaabbb"), "y", [3, 1, 4, 1, 5, 9, 2, 6])
    assert lt.split(data, 5, seed=1)[0].column("Row").tolist() == [5, 0, 1, 4, 2]
    assert lt.split(data, 4, seed=1, stratify="C")[0].column("Row").tolist() == [5, 0, 1, 4]
    assert lt.assign_folds(data, 3, seed=1).tolist() == [1, 2, 1, 0, 0, 0, 2, 1]
    assert lt.assign_folds(data, 3, seed=1, stratify="C").tolist() == [0, 1, 0, 1, 2, 2, 0, 1]
    slopes = lt.bootstrap_slope(data, "Row", "y", 10_000, seed=1)
    assert slopes[[0, -1]].round(6).tolist() == [0.622642, 0.525316]
    scores = lt.compare_features(data, "y", {"A": "Row"}, k=2, repetitions=2, seed=1, **RMSE)
    assert scores.column("A").round(6).tolist() == [2.5, 3.905125]
    np.random.seed(1)
    assert lt.split(data, 5)[0].column("Row").tolist() == [5, 7, 1, 2, 4]


def test_the_draws_do_not_depend_on_how_this_computer_sorts_equal_classes():
    classes = np.arange(300) % 3
    data = numbered(300).with_column("C", classes)
    shuffled = np.random.default_rng(1).permutation(300).tolist()
    by_class = sorted(shuffled, key=classes.item)
    assert_array_equal(lt.assign_folds(data, 7, seed=1, stratify="C")[by_class], np.arange(300) % 7)
    firsts = {*by_class[:50], *by_class[100:150], *by_class[200:250]}
    assert set(lt.split(data, 0.5, seed=1, stratify="C")[0].column("Row")) == firsts
