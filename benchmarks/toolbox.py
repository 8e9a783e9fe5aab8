"""The rest of the toolbox, on a lab's table and a long one, beside what one would call instead."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial.distance import euclidean
from sklearn import linear_model, metrics, model_selection, neighbors, preprocessing

import labtools as lt
from benchmarks.samples import KIDNEY_FOUR, as_table, points
from benchmarks.timing import Job, Row, race
from labtools.arrays.shapes import Array
from labtools.tables.datasets import DATA
from labtools.tables.table import Table


def by_hand(row: int, train: Table, test: Table, k: int) -> int:
    """A prediction as a first course writes it: a loop over rows, a sort and a count."""
    point = np.array(test.select(KIDNEY_FOUR).row(row))
    gaps = [np.sqrt(np.sum((np.array(r) - point) ** 2)) for r in train.select(KIDNEY_FOUR).rows]
    nearest = train.with_column("Gap", gaps).sort("Gap").take(np.arange(k))
    return Counter(nearest.column("Class")).most_common(1)[0][0]


def lesson_loop() -> Row:
    kidney = lt.load("ckd").select(*KIDNEY_FOUR, "Class")
    train, test = lt.split(lt.standardize(kidney, KIDNEY_FOUR), seed=0)
    return race(
        "`predict_knn_class`, 32 calls, kidney",
        lambda: [lt.predict_knn_class(row, train, test, 8, target="Class") for row in range(32)],
        {"a loop over Table rows": lambda: [by_hand(row, train, test, 8) for row in range(32)]},
    )


def pairs(count: int) -> dict[str, tuple[Job, str, Job]]:
    x = points("normal", count, 6)
    a, b, y = x[:, 0].copy(), x[:, 1].copy(), (x[:, 0] + x[:, 1] > 0).astype(int)
    guess, table, labels = (a > 0).astype(int), as_table(x, y), [f"x{i}" for i in range(6)]
    frame, few, point = pd.DataFrame(x), table.take(np.arange(30)), x[0] + 0.1
    search = partial(neighbors.NearestNeighbors, algorithm="brute")
    vote = partial(neighbors.KNeighborsClassifier, algorithm="brute")
    average = partial(neighbors.KNeighborsRegressor, algorithm="brute")
    scaler = preprocessing.StandardScaler().fit(a[:, None])
    ours, theirs = lt.least_squares(table, "y"), linear_model.LinearRegression().fit(x, y)
    folds = model_selection.StratifiedKFold(10, shuffle=True)

    def heights() -> Array:
        fit = stats.linregress(a, b)
        return fit.intercept + fit.slope * a

    # fmt: off
    return {
        "distance": (lambda: lt.distance(a, b), "SciPy", lambda: euclidean(a, b)),
        "predict_knn": (lambda: lt.predict_knn(0, table, few, target="y"), "scikit-learn",
                        lambda: average().fit(x, y).predict(x[:1])),
        "predict_knn_class": (lambda: lt.predict_knn_class(0, table, few, target="y"),
                              "scikit-learn", lambda: vote().fit(x, y).predict(x[:1])),
        "distances": (lambda: lt.distances(table, point, "y", None), "pandas",
                      lambda: frame.assign(gap=np.linalg.norm(x - point, axis=1))),
        "closest": (lambda: lt.closest(table, point, 5, "y", None), "scikit-learn",
                    lambda: search().fit(x).kneighbors([point])),
        "neighbors": (lambda: lt.neighbors(table, few, labels, scale=False), "scikit-learn",
                      lambda: search().fit(x).kneighbors(x[:30])),
        "class_shares": (lambda: lt.class_shares(table, few, "y", scale=False), "scikit-learn",
                         lambda: vote().fit(x, y).predict_proba(x[:30])),
        "explain": (lambda: lt.explain(0, table, few, "y"), "scikit-learn",
                    lambda: search().fit(preprocessing.scale(x)).kneighbors([point])),
        "assign_folds": (lambda: lt.assign_folds(table, seed=0, stratify="y"), "scikit-learn",
                         lambda: list(folds.split(x, y))),
        "standard_units": (lambda: lt.standard_units(a), "SciPy", lambda: stats.zscore(a)),
        "original_val": (lambda: lt.original_val(a, 3, 2), "scikit-learn",
                         lambda: scaler.inverse_transform(a[:, None])),
        "standardize": (lambda: lt.standardize(table, labels), "scikit-learn",
                        lambda: preprocessing.StandardScaler().fit_transform(x)),
        "split": (lambda: lt.split(table, seed=0), "scikit-learn",
                  lambda: model_selection.train_test_split(x, y)),
        "correlation": (lambda: lt.correlation(table, "x0", "x1"), "SciPy",
                        lambda: stats.pearsonr(a, b)),
        "slope": (lambda: lt.slope(table, "x0", "x1"), "SciPy", lambda: stats.linregress(a, b)),
        "intercept": (lambda: lt.intercept(table, "x0", "x1"), "SciPy",
                      lambda: stats.linregress(a, b)),
        "fitted_values": (lambda: lt.fitted_values(table, "x0", "x1"), "SciPy", heights),
        "residuals": (lambda: lt.residuals(table, "x0", "x1"), "SciPy", lambda: b - heights()),
        "least_squares": (lambda: lt.least_squares(table, "y"), "scikit-learn",
                          lambda: linear_model.LinearRegression().fit(x, y)),
        "Fit.predict": (lambda: ours.predict(table), "scikit-learn", lambda: theirs.predict(x)),
        "accuracy": (lambda: lt.accuracy(y, guess), "scikit-learn",
                     lambda: metrics.accuracy_score(y, guess)),
        "confusion": (lambda: lt.confusion(y, guess), "scikit-learn",
                      lambda: metrics.confusion_matrix(y, guess)),
        "recall": (lambda: lt.recall(y, guess, 1), "scikit-learn",
                   lambda: metrics.recall_score(y, guess)),
        "precision": (lambda: lt.precision(y, guess, 1), "scikit-learn",
                      lambda: metrics.precision_score(y, guess)),
        "specificity": (lambda: lt.specificity(y, guess, 1), "scikit-learn",
                        lambda: metrics.recall_score(y, guess, pos_label=0)),
        "rmse": (lambda: lt.rmse(a, b), "scikit-learn",
                 lambda: metrics.root_mean_squared_error(a, b)),
        "r_squared": (lambda: lt.r_squared(a, b), "scikit-learn", lambda: metrics.r2_score(a, b)),
    }
    # fmt: on


def seconds_to_import() -> tuple[float, float]:
    """In a new Python: the time for datascience, and then the extra for a first prediction."""
    code = """if True:
        from time import perf_counter as now
        start = now(); import datascience; middle = now()
        import labtools as lt; lt.load, lt.split, lt.classify, lt.slope, lt.check, lt.plot_scatter
        print(middle - start, now() - middle)"""
    first, extra = subprocess.check_output([sys.executable, "-c", code]).split()
    return float(first), float(extra)


def rows() -> Iterator[Row]:
    yield lesson_loop()
    for width in 6, 600:
        two = list(as_table(points("normal", 2, width - 1), np.zeros(2)).rows)
        job = f"`row_distance`, {width} columns"
        yield race(job, partial(lt.row_distance, *two), {"SciPy": partial(euclidean, *two)})
    for count in 500, 500_000:
        for name, (ours, peer, theirs) in pairs(count).items():
            yield race(f"`{name}`, {count:,} rows", ours, {peer: theirs})
    yield race(
        '`load("digits")`',
        lambda: lt.load("digits"),
        {"Table.read_table": lambda: Table.read_table(str(DATA / "digits.csv"))},
        "`load` reads each file once, and then hands out copies",
    )
    first, extra = map(min, zip(*(seconds_to_import() for _ in range(3))))
    yield Row("`import labtools`, after datascience", extra, "import datascience", first)
