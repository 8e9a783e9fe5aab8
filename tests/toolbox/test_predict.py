"""Predictions for a whole table."""

from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

import labtools as lt
from tests.toolbox.examples import BLOOD, crowded, matrix, objects, scattered, table

ABC = ["a", "b", "c"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"k": 1},
        {"k": 9, "scale": False},
        {"k": 4, "weights": "distance"},
        {"k": 7, "metric": "manhattan"},
        {"k": 150, "scale": False, "weights": "distance", "metric": "manhattan"},
    ],
    ids=str,
)
def test_everything_agrees_with_scikit_learn_where_there_are_no_ties(options):
    train, test = scattered(1, 150), scattered(2, 60)
    x, new = matrix(train, ABC), matrix(test, ABC)
    if options.get("scale", True):
        x, new = map(StandardScaler().fit(x).transform, (x, new))
    theirs = {name: options[name] for name in ("weights", "metric") if name in options}
    voter = KNeighborsClassifier(options.get("k", 5), **theirs).fit(x, train.column("Kind"))
    averager = KNeighborsRegressor(options.get("k", 5), **theirs).fit(x, train.column("Amount"))

    assert_array_equal(lt.classify(train, test, "Kind", ABC, **options), voter.predict(new))
    assert_allclose(lt.regress(train, test, "Amount", ABC, **options), averager.predict(new))
    shares = lt.class_shares(train, test, "Kind", ABC, **options)
    assert shares.labels == ("down", "up")
    assert_allclose(matrix(shares, shares.labels), voter.predict_proba(new))

    distances, rows = voter.kneighbors(new)
    found = lt.neighbors(train, test, ABC, **{n: v for n, v in options.items() if n != "weights"})
    assert_array_equal(found.rows, rows)
    assert_allclose(found.distances, distances)
    explained = lt.explain(17, train, test, "Kind", ABC, **options)
    assert_array_equal(explained.column("Row"), rows[17])
    assert_array_equal(explained.column("Kind"), train.column("Kind")[rows[17]])
    assert_allclose(explained.column("Distance"), distances[17])
    gaps = np.abs(x[rows[17]] - new[17]) ** (1 if "metric" in options else 2)
    shares = matrix(explained, ["a share", "b share", "c share"])
    assert_allclose(shares, gaps / gaps.sum(axis=1, keepdims=True))


@pytest.mark.parametrize("rows", [30, 900])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_shuffling_the_training_rows_changes_no_average_and_no_clear_vote(rows, weights):
    train, test = crowded(1, rows), crowded(2, 40)
    shuffled = train.take(np.random.default_rng(3).permutation(rows))

    def both(predict, target):
        return [predict(t, test, target, ABC, k=4, weights=weights) for t in (train, shuffled)]

    assert_allclose(*both(lt.regress, "Amount"), rtol=1e-12)
    before, after = (matrix(shares, "pqr") for shares in both(lt.class_shares, "Kind"))
    assert_allclose(before, after, rtol=1e-12)
    clear = np.diff(np.sort(before))[:, -1] > 1e-6
    before, after = both(lt.classify, "Kind")
    assert clear.sum() > 20 and (before == after)[clear].all()


@pytest.mark.parametrize("make, rows", [(scattered, 50), (scattered, 2000), (crowded, 900)])
def test_the_answer_for_a_row_does_not_depend_on_the_other_test_rows(make, rows):
    train, test = make(1, rows), make(2, 100)
    for predict, target in (lt.classify, "Kind"), (lt.regress, "Amount"):
        alone = [predict(train, test.take([i]), target, ABC).item() for i in range(10)]
        assert alone == predict(train, test, target, ABC)[:10].tolist()


def test_five_guests_of_one_height_all_vote_in_any_order():
    newcomer = table(Height=[70])
    for order in set(permutations("ffmmm")):
        guests = table(Height=[70] * 5, Sex=order)
        assert lt.classify(guests, newcomer, "Sex", k=3).tolist() == ["m"]
        assert lt.predict_knn_class(0, guests, newcomer, 3, target="Sex") == "m"


@pytest.mark.parametrize("b, a", ["ba", "ab", (1, 0), (0, 1), (True, False), (2.0, 7.0)])
def test_a_tied_vote_goes_to_the_nearest_whatever_the_classes_are_called(b, a):
    train, test = table(x=[3, 1, 4, 2], Class=[a, b, b, a]), table(x=[0])
    assert lt.classify(train, test, "Class", k=4).tolist() == [b]
    vote = lt.predict_knn_class(0, train, test, 4, target="Class")
    assert (vote, type(vote)) == (b, type(b))


def test_distances_that_differ_by_rounding_are_tied():
    test = table(x=[0.2])
    assert lt.regress(table(x=[0.1, 0.3], y=[0, 10]), test, "y", k=1).item() == 5
    assert lt.regress(table(x=[0.1, 0.30000001], y=[0, 10]), test, "y", k=1).item() == 0


def test_neighbors_at_distance_0_decide_alone_when_weighted():
    train, test = table(x=[1, 1, 1.001, 1.001, 1.001], y=[2, 2, 9, 9, 9]), table(x=[1])
    assert lt.regress(train, test, "y", weights="distance").item() == 2
    assert lt.classify(train, test, "y", weights="distance").item() == 2
    explained = lt.explain(0, train, test, "y", weights="distance")
    assert explained.column("Say").tolist() == [0.5, 0.5, 0, 0, 0]
    assert_allclose(explained.column("x share"), [0, 0, 1, 1, 1])


def test_a_feature_that_is_constant_in_training_counts_for_nothing():
    train, test = lt.split(lt.load("ckd"), seed=1)
    plain = lt.neighbors(train, test, BLOOD)
    train, test = train.with_column("Ward", 0.1), test.with_column("Ward", np.arange(32) * 1e6)
    padded = lt.neighbors(train, test, [*BLOOD, "Ward"])
    assert_array_equal(padded.rows, plain.rows)
    assert_allclose(padded.distances, plain.distances)


@pytest.mark.parametrize("scale", [False, True])
def test_timestamps_that_differ_by_1_get_their_exact_neighbors(scale):
    labels = [f"t{i}" for i in range(12)]
    train = table(**dict.fromkeys(labels, 1e9 + np.arange(1000)))
    test = table(**dict.fromkeys(labels, 1e9 + np.arange(1, 999) + 0.25))
    found = lt.neighbors(train, test, None, k=3, scale=scale)
    assert_array_equal(found.rows, np.arange(1, 999)[:, None] + [0, 1, -1])


@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e160, 1e295])
def test_the_unit_of_a_feature_changes_no_scaled_prediction(unit):
    train, test = scattered(1, 60), scattered(2, 20)
    rescaled = [t.with_column("b", t.column("b") * unit) for t in (train, test)]
    assert_allclose(lt.regress(*rescaled, "Amount", ABC), lt.regress(train, test, "Amount", ABC))


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float16, np.float32, object])
def test_a_column_of_numbers_may_be_stored_in_any_way(dtype):
    train = table(x=np.array([0, 0, 1], dtype), y=np.array([1, 1, 0], dtype))
    test = table(x=np.array([1, 0], dtype))
    guesses = lt.classify(train, test, "y", k=1, scale=False)
    assert guesses.tolist() == [0, 1] and guesses.dtype == (int if dtype is object else dtype)
    assert_allclose(lt.regress(train, test, "y", k=3), [2 / 3, 2 / 3])


@pytest.mark.parametrize("dtype", [str, object, "T", "S"])
def test_a_column_of_text_may_be_stored_in_any_way(dtype):
    train = table(x=[0, 1], Class=np.array(["None", "NA"], dtype))
    guesses = lt.classify(train, train, "Class", k=1)
    assert guesses.tolist() == ["None", "NA"]
    assert lt.accuracy(train.column("Class"), guesses) == 1


def test_50_whole_numbers_are_classes_and_more_can_be_once_they_are_text():
    for classes in np.arange(50), np.arange(50.0), objects(*range(50)), np.arange(99).astype(str):
        train = table(x=np.arange(len(classes)), Class=classes)
        assert_array_equal(lt.classify(train, train, "Class", k=1), classes)


def test_one_training_row_and_no_test_rows():
    one, test = table(x=[3], y=[7]), table(x=[1, 9])
    assert lt.classify(one, test, "y", k=1).tolist() == [7, 7]
    none = test.where("x", 5)
    assert lt.classify(one, none, "y", k=1).shape == lt.regress(one, none, "y", k=1).shape == (0,)
    assert lt.neighbors(one, none, "x", k=1).rows.shape == (0, 1)
    assert lt.class_shares(one, none, "y", k=1).num_rows == 0


def test_a_table_too_large_to_check_whole_is_checked_column_by_column():
    x = np.arange(300_000)
    train, test = table(a=x, b=x / 2, y=x * 3), table(a=[10], b=[5])
    assert lt.regress(train, test, "y", k=3).item() == 30
    train.column("b")[299_999] = np.nan
    with pytest.raises(ValueError, match=r"'b' is missing in 1 of the 300,000 .*\(row 299999\)"):
        lt.regress(train, test, "y")


def test_features_keep_their_order_and_a_set_of_them_is_sorted():
    assert lt.least_squares(scattered(1, 9), "Amount", ("c", "a")).features == ["c", "a"]
    assert lt.least_squares(scattered(1, 9), "Amount", set("cab")).features == ABC


def test_explain_says_when_more_than_k_took_part(capsys):
    train, test = table(x=[1, 3, 6], y=list("abb")), table(x=[2])
    assert lt.explain(0, train, test, "y", k=2).labels == ("Row", "y", "Distance", "x share")
    assert capsys.readouterr().out == ""
    assert lt.explain(0, train, test, "y", k=1).num_rows == 2
    assert capsys.readouterr().out.startswith("2 neighbors took part, not 1")


@pytest.mark.parametrize("target", ["Row", "Distance", "Say", "x share"])
def test_explain_keeps_a_target_whose_label_it_needs(target):
    train = table(x=[1, 4], **{target: ["a", "b"]})
    explained = lt.explain(0, train, table(x=[0]), target, k=2, weights="distance")
    assert explained.num_columns == 5 and f"{target} 2" in explained.labels
    assert explained.column(target).tolist() == ["a", "b"]


def test_a_long_table_is_scaled_as_scikit_learn_scales_it():
    rng = np.random.default_rng(5)
    x, y = rng.normal(size=(4530, 3)) * [1, 100, 0] + 7, rng.normal(size=4530)
    whole = table(a=x[:, 0], b=x[:, 1], c=x[:, 2], y=y)
    train, test = whole.take(np.arange(4500)), whole.take(np.arange(4500, 4530))
    z = StandardScaler().fit(x[:4500]).transform(x)
    expected = KNeighborsRegressor().fit(z[:4500], y[:4500]).predict(z[4500:])
    assert lt.regress(train, test, "y") == pytest.approx(expected)
    scaled = lt.standardize(whole, ABC, using=train)
    assert np.transpose(scaled.columns[:3]) == pytest.approx(z)
    found = lt.distances(whole, x[0], "y", None).column("Distance")
    assert found == pytest.approx(np.linalg.norm(x - x[0], axis=1))


@pytest.mark.filterwarnings("error")
def test_from_beyond_the_range_of_a_float_every_row_is_equally_far():
    train = table(x=[0, 1e-200, 3e-200], y=[1, 2, 6])
    assert lt.regress(train, table(x=[1e200]), "y", k=1).tolist() == [3]
