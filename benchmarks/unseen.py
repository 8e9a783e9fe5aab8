"""The search on problems drawn at random, which nobody can have tuned it to.

Each run draws new ones. To repeat a run, set SEED to the number in its last row.
"""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import labtools as lt
from benchmarks.samples import as_table, points
from benchmarks.timing import Row, mean_of, race

PROBLEMS = 60
RANGES = [(200, 300_000), (1, 500), (1, 5_000), (1, 100)]  # rows, features, test rows and k


def sizes(random: np.random.Generator, metric: str) -> list[int]:
    """Evenly spread in their logarithms, and small enough to take under a second."""
    while True:
        count, features, tests, _ = drawn = [
            int(np.exp(random.uniform(*np.log(r)))) for r in RANGES
        ]
        work = count * tests * (features + 10)
        if count * features < 1.5e7 and work < (3e9 if metric == "euclidean" else 5e8):
            return drawn


def problem(random: np.random.Generator) -> Row:
    def one_of(*choices: Any) -> Any:
        return choices[random.integers(len(choices))]

    task, kind = one_of("classify", "regress"), one_of("normal", "normal", "clusters", "ratings")
    scale, weights = one_of(True, False), one_of("uniform", "distance")
    metric = one_of("euclidean", "euclidean", "euclidean", "manhattan")
    count, features, tests, k = sizes(random, metric)
    x, y = points(kind, count + tests, features), random.normal(size=count + tests)
    if task == "classify":
        y = random.integers(one_of(2, 10, 40), size=len(x)).astype(one_of("int64", "U2"))

    def theirs(algorithm: str, jobs: int) -> object:
        model = KNeighborsClassifier if task == "classify" else KNeighborsRegressor
        steps = model(k, algorithm=algorithm, n_jobs=jobs, weights=weights, metric=metric)
        steps = make_pipeline(StandardScaler(), steps) if scale else steps
        return steps.fit(x[:count], y[:count]).predict(x[count:])

    settings = [("brute", 1), ("brute", -1)] + [("kd_tree", 1), ("kd_tree", -1)] * (features < 12)
    train, test = as_table(x[:count], y[:count]), as_table(x[count:], y[count:])
    options = {"k": k, "scale": scale, "weights": weights, "metric": metric}
    return race(
        f"`{task}`, {kind}, {count:,} × {features}, {tests:,} test, k = {k}",
        partial(getattr(lt, task), train, test, "y", **options),
        {
            f"scikit-learn {name}, n_jobs={jobs}": partial(theirs, name, jobs)
            for name, jobs in settings
        },
        f"{'scaled' if scale else 'unscaled'}, {weights}, {metric}",
    )


def rows() -> Iterator[Row]:
    seed = int(os.environ.get("SEED", np.random.default_rng().integers(10**6)))
    random, results = np.random.default_rng(seed), []
    for _ in range(PROBLEMS):
        results.append(problem(random))
        yield results[-1]
    ratios = np.array([row.theirs / row.ours for row in results])
    note = f"seed {seed}: {sum(ratios >= 2)} at twice its speed or more, {sum(ratios < 1)} behind"
    yield mean_of(results, "scikit-learn's best", note)
