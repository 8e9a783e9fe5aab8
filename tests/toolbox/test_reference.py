"""Published answers: NIST's certified values, UCI's table for optdigits, and the course's own."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import labtools as lt
from tests.toolbox.examples import BLOOD, table


def nist(path, labels):
    """A NIST file's data, its certified coefficients, and its certified R²."""
    text = path.read_text(encoding="ascii")
    coefficients = [float(value) for value in re.findall(r"^ +B\d +(\S+)", text, re.MULTILINE)]
    columns = np.loadtxt(text.splitlines()[60:], unpack=True)
    r_squared = float(re.search(r"R-Squared +(\S+)", text)[1])
    return table(**dict(zip(labels, columns))), coefficients, r_squared


def test_norris_to_11_digits(reference_data):
    points, certified, r_squared = nist(reference_data / "Norris.dat", "yx")
    line = [lt.intercept(points, "x", "y"), lt.slope(points, "x", "y")]
    assert_allclose(line, certified, rtol=1e-11)
    assert_allclose(lt.correlation(points, "x", "y") ** 2, r_squared, rtol=1e-13)
    fitted = lt.fitted_values(points, "x", "y")
    assert_allclose(lt.r_squared(points.column("y"), fitted), r_squared, rtol=1e-13)


def test_longley_to_9_digits(reference_data):
    years, certified, r_squared = nist(reference_data / "Longley.dat", "yabcdef")
    fit = lt.least_squares(years, "y")
    assert_allclose([fit.intercept, *fit.slopes], certified, rtol=1e-9)
    assert_allclose(lt.r_squared(years.column("y"), fit.predict(years)), r_squared, rtol=1e-9)


def test_numacc4_in_standard_units(reference_data):
    values = np.loadtxt(reference_data / "NumAcc4.dat", skiprows=44)
    assert len(values) == 1001
    sd = 0.1 * np.sqrt(1000 / 1001)  # the certified SD, 0.1, divides by n - 1
    assert_allclose(lt.standard_units(values), (values - 10000000.2).round(1) / sd, atol=1e-7)


@pytest.fixture(scope="module")
def optdigits(reference_data):
    labels = [*(f"Pixel {i}" for i in range(64)), "Digit"]
    files = [reference_data / f"optdigits.{part}" for part in ("tra", "tes")]
    return [table(**dict(zip(labels, np.loadtxt(f, int, delimiter=",").T))) for f in files]


def test_the_search_reproduces_the_published_optdigits_table(optdigits):
    train, test = optdigits
    correct = []
    for k in range(1, 12):
        rows = lt.neighbors(train, test, train.labels[:-1], k=k, scale=False).rows
        # In the published table, a tied vote goes to the lowest digit.
        winners = [np.bincount(digits).argmax() for digits in train.column("Digit")[rows]]
        correct.append(np.count_nonzero(winners == test.column("Digit")))
    assert correct == [1761, 1750, 1758, 1754, 1759, 1757, 1755, 1755, 1756, 1753, 1759]


def test_optdigits_with_our_rules_for_ties(optdigits):
    train, test = optdigits
    guesses = [lt.classify(train, test, "Digit", k=k, scale=False) for k in range(1, 12)]
    correct = np.count_nonzero(guesses == test.column("Digit"), axis=1).tolist()
    assert correct == [1761, 1761, 1759, 1766, 1758, 1764, 1757, 1760, 1758, 1760, 1760]


def test_the_kidney_data_of_chapter_4():
    kidney = lt.load("ckd")
    assert (kidney.num_rows, kidney.num_columns) == (158, 25)
    first = lt.standardize(kidney, BLOOD).select(BLOOD).row(0)
    assert_allclose(tuple(first), [-0.363613, -0.221549, -0.865744, 0.52525], atol=5e-7)
    assert [part.num_rows for part in lt.split(kidney, 0.8)] == [126, 32]


@pytest.mark.parametrize("order, scale", [(1, True), (-1, False)], ids=["published", "reversed"])
def test_sex_from_height_is_right_for_793_of_934(order, scale):
    heights = lt.load("heights").take(np.arange(934)[::order])
    scores = lt.cross_validate(heights, "Sex", "Height", k=3, folds=934, scale=scale)
    assert (scores.sum(), len(scores)) == (793, 934)


def test_a_70_inch_guest_is_judged_by_all_56_of_that_height():
    shares = lt.class_shares(lt.load("heights"), table(Height=[70]), "Sex", "Height", k=3)
    assert shares.column("male").item(0) == pytest.approx(54 / 56)
