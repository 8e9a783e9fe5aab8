"""Scores of predictions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pytest import approx
from sklearn import metrics

import labtools as lt
from tests.toolbox.examples import matrix


@pytest.mark.parametrize("names", [["cat", "dog", "eel"], [-1, 0, 7], [False, True]], ids=str)
def test_the_scores_of_classes_agree_with_scikit_learn(names):
    actual, predicted = np.random.default_rng(0).choice(names, size=(2, 80))
    assert lt.accuracy(actual, predicted) == metrics.accuracy_score(actual, predicted)
    counts = lt.confusion(actual, predicted)
    assert counts.labels == ("Actual", *(f"Predicted {name}" for name in names))
    assert counts.column("Actual").tolist() == names
    expected = metrics.confusion_matrix(actual, predicted)
    assert_array_equal(matrix(counts, counts.labels[1:]), expected)
    for name in names:
        truth, calls = actual == name, predicted == name
        assert lt.precision(actual, predicted, name) == metrics.precision_score(truth, calls)
        assert lt.recall(actual, predicted, name) == metrics.recall_score(truth, calls)
        assert lt.specificity(actual, predicted, name) == metrics.recall_score(~truth, ~calls)


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_the_scores_of_amounts_agree_with_scikit_learn_in_any_unit(unit):
    actual, predicted = np.random.default_rng(0).normal(size=(2, 80))
    rmse = metrics.root_mean_squared_error(actual, predicted)
    assert lt.rmse(actual * unit, predicted * unit) / unit == approx(rmse)
    r_squared = metrics.r2_score(actual, predicted)
    assert lt.r_squared(actual * unit, predicted * unit) == approx(r_squared)


def test_errors_do_not_overflow():
    assert lt.rmse(np.array([0], np.uint8), np.array([16], np.uint8)) == 16
    assert lt.r_squared([1e-100, 2e-100], [1e100, 1]) == -np.inf


@pytest.mark.parametrize(
    "actual, predicted",
    [
        ([1, 0], [True, True]),
        ([1, 0], [1.0, 1.0]),
        ([np.True_, 0], (1, 1)),
        ([0, 1], [1, 1]),
        (["a", "b"], np.array(["a", "longer"])),
        (["a", "A"], ["a", "a"]),
        (pd.Series(["a", "b"], dtype="category"), pd.Series(["b", "b"])),
    ],
)
def test_equal_values_match_however_they_are_stored(actual, predicted):
    assert lt.accuracy(actual, predicted) == 0.5


def test_predictions_can_all_be_wrong():
    assert lt.accuracy(["a", "b"], ["c", "d"]) == lt.accuracy([1, 2], [3, 4]) == 0
    assert lt.accuracy(["a"], ["A"]) == 0


def test_a_class_that_is_only_predicted_gets_a_column_and_no_row():
    counts = lt.confusion([0, 2, 2], [1, 2, 0])
    assert counts.labels == ("Actual", "Predicted 0", "Predicted 1", "Predicted 2")
    assert matrix(counts, counts.labels).tolist() == [[0, 0, 1, 0], [2, 1, 0, 1]]
    assert lt.precision([0, 2, 2], [1, 2, 0], 1) == 0


def test_predictions_gathered_with_np_append_keep_their_names():
    counts = lt.confusion([1, 0], np.append([], [1, 0]))
    assert counts.labels == ("Actual", "Predicted 0", "Predicted 1")


def test_a_class_that_is_never_predicted_gets_a_column_of_zeros():
    assert lt.confusion([0, 1, 2], [0, 0, 0]).column("Predicted 2").tolist() == [0, 0, 0]
    assert lt.confusion(range(2000), [0] * 2000).num_columns == 2001


def test_a_number_that_no_case_has_is_not_a_class():
    assert lt.confusion([1, 3], [3, 3]).labels == ("Actual", "Predicted 1", "Predicted 3")
