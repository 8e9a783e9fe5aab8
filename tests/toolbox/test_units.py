"""Standard units, and the way back."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import zscore
from sklearn.preprocessing import StandardScaler

import labtools as lt
from tests.toolbox.examples import matrix, scattered, table


def test_standard_units_agree_with_scipy_and_to_the_last_bit_with_the_formula():
    values = np.random.default_rng(0).gamma(2, 30, size=500)
    assert_allclose(lt.standard_units(values), zscore(values))
    assert_array_equal(lt.standard_units(values), (values - np.mean(values)) / np.std(values))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "values",
    [
        [False, True],
        np.array([0, 255], np.uint8),
        np.array([0.1, 0.2], np.float32),
        [-1e300, 1e300],
        [-1e300, 0],
        [-1e300, -1e-300],
        [1e-320, 2e-320],
        [1e15, 1e15 + 1],
        [-1e15 - 1, -1e15],
    ],
)
def test_any_two_values_are_an_sd_from_their_mean(values):
    assert_allclose(lt.standard_units(values), [-1, 1])


@pytest.mark.parametrize("value", [1e-30, 0.1, 1e9 + 0.1, -1e30 / 3])
def test_a_long_constant_feature_becomes_0_though_its_mean_is_rounded(value):
    for rows in 7, 1000, 30_001:
        assert not lt.standardize(table(x=np.full(rows, value)), None).column("x").any()


def test_standardize_agrees_with_scikit_learn_and_keeps_the_other_columns():
    train, test = scattered(1, 40), scattered(2, 9)
    scaler = StandardScaler().fit(matrix(train, "ca"))
    for given, using in (train, None), (test, train):
        scaled = lt.standardize(given, ["c", "a"], using=using)
        assert scaled.labels == given.labels
        assert_allclose(matrix(scaled, "ca"), scaler.transform(matrix(given, "ca")))
        for label in "b", "Kind":
            assert_array_equal(scaled.column(label), given.column(label))


def test_a_test_table_takes_the_training_table_s_mean_and_sd():
    scaled = lt.standardize(table(x=[100, 110]), None, using=table(y=[1, 2], x=[0, 10]))
    assert scaled.column("x").tolist() == [19, 21]


@pytest.mark.parametrize("constant", [[0, 0, 0], [0.1] * 3, [-0.1] * 3, [0.3, 0.1 + 0.2, 0.3]])
def test_a_constant_feature_becomes_0(constant):
    train = table(x=constant, y=[1, 2, 3])
    scaled = lt.standardize(table(x=[5, -1e9], y=[2, 2]), None, using=train)
    assert str(matrix(scaled, "xy").tolist()) == "[[0.0, 0.0], [0.0, 0.0]]"


def test_original_val_undoes_standard_units():
    values = lt.load("cars").column("Weight")
    assert_allclose(lt.original_val(lt.standard_units(values), values.mean(), values.std()), values)
    assert lt.original_val([1, -1], [10, 20], [0, 0.5]).tolist() == [10, 19.5]
    assert lt.original_val([1], 10, 2).tolist() == [12]
    assert type(lt.original_val(np.float32(1), 10, 2)) is float
