"""Each picture as a practiced user would draw it without labtools, from ready-made arrays.

Legends have a fixed place, since matplotlib's search for the best one is slow.
"""

import matplotlib.pyplot as plt
import numpy as np
import seaborn
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import ValidationCurveDisplay
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from labtools.arrays.shapes import Array
from labtools.pictures.style import SIZE

ORIGINS = ["Europe", "Japan", "USA"]


def axes(size: tuple[float, float] = SIZE, grid: bool = True) -> Axes:
    ax = plt.figure(figsize=size).add_subplot(xlabel="Weight", ylabel="MPG")
    ax.grid(grid)
    return ax


def histogram(values: Array) -> None:
    axes().hist(values)


def classes(ax: Axes, points: Array, codes: Array, prefix: str = "") -> None:
    for code, name, marker in zip(range(codes.max() + 1), ORIGINS, "o^s"):
        x, y = points[codes == code].T
        ax.scatter(x, y, s=12, marker=marker, lw=0, label=prefix + name)


def scatter(points: Array, codes: Array) -> None:
    classes(ax := axes(), points, codes)
    ax.legend(loc="upper right")


def neighbors(points: Array, codes: Array, new: Array, k: int) -> None:
    classes(ax := axes(), points, codes)
    sds = points.std(axis=0)
    distances = np.hypot(*((points - new) / sds).T)
    rows = np.argpartition(distances, k)[:k]
    ax.plot(*np.insert(points[rows], range(k), new, axis=0).T, color="black")
    ax.scatter(points[rows, 0], points[rows, 1], c=codes[rows], edgecolors="black")
    ax.plot(*new, "k*", label="New point")
    ax.add_artist(Ellipse(tuple(new), *(2 * distances[rows].max() * sds), fill=False, ls="--"))
    votes = zip(np.bincount(codes[rows]), ORIGINS)
    ax.set_title("Votes: " + ", ".join(f"{count} for {name}" for count, name in votes if count))
    ax.legend(loc="upper right")


def regions(points: Array, codes: Array, k: int, resolution: int, jobs: int) -> None:
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(k, n_jobs=jobs)).fit(points, codes)
    DecisionBoundaryDisplay.from_estimator(
        model,
        points,
        grid_resolution=resolution,
        response_method="predict",
        ax=(ax := axes(grid=False)),
        alpha=0.2,
    )
    classes(ax, points, codes)
    ax.legend(loc="upper right")


def relate(original: Array, standard: Array, actual: Array, predicted: Array) -> None:
    points, wrong = standard * original.std(axis=0) + original.mean(axis=0), actual != predicted
    classes(ax := axes(), points, predicted, "Predicted ")
    ax.plot(*points[wrong].T, "ko", fillstyle="none", label="Wrong")
    ax.set_title(f"{wrong.sum()} of {len(wrong)} predictions wrong")
    ax.legend(loc="upper right")


def line(x: Array, y: Array) -> None:
    ax, ends = axes(), np.array([x.min(), x.max()])
    ax.scatter(x, y, s=12, lw=0)
    ax.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), "C1", label="Least-squares line")
    ax.legend(loc="upper right")


def curve(x: Array, y: Array, k: int) -> None:
    ax, xs = axes(), np.linspace(x.min(), x.max(), 1000)
    model = KNeighborsRegressor(k).fit(x[:, None], y)
    ax.scatter(x, y, s=12, lw=0)
    ax.vlines(x, y, model.predict(x[:, None]), "gray", lw=0.6, label="Residual")
    ax.plot(xs, model.predict(xs[:, None]), "C1", label=f"{k} neighbors")
    ax.legend(loc="upper right")


def residuals(x: Array, y: Array) -> None:
    ax = axes()
    ax.scatter(x, y - np.polyval(np.polyfit(x, y, 1), x), s=12, lw=0)
    ax.axhline(0, color="C1")
    ax.set_ylabel("Residual of MPG")


def band(x: Array, y: Array) -> None:
    dots, stroke = {"s": 12, "linewidths": 0}, {"label": "Least-squares line"}
    ax = seaborn.regplot(x=x, y=y, seed=0, ax=axes(), scatter_kws=dots, line_kws=stroke)
    ax.collections[-1].set_label("95% bootstrap band")
    ax.legend(loc="upper right")


def scores(ks: Array, folds: Array) -> None:
    display = ValidationCurveDisplay(
        param_name="k", param_range=ks, train_scores=folds, test_scores=folds, score_name="Accuracy"
    )
    ax, means = display.plot(axes(), score_type="test").ax_, folds.mean(axis=1)
    best = ks[means.argmax()]
    ax.plot(best, means.max(), "ko", label=f"Best: {means.max():.3} at k = {best}")
    ax.lines[0].set_label("")
    ax.collections[0].set_label("± 1 SD across folds")
    ax.set_xlabel("k (number of neighbors)")
    ax.legend(loc="upper right")


def confusion(actual: Array, predicted: Array, size: tuple[float, float]) -> None:
    ax = axes(size, grid=False)
    ConfusionMatrixDisplay.from_predictions(actual, predicted, ax=ax, colorbar=False)
    ax.set_title(f"{np.sum(actual == predicted)} of {len(actual)} predictions right")


def digits(images: Array, captions: Array, across: int, size: tuple[float, float]) -> None:
    """One mosaic, which is many times faster than the usual subplot for each image."""
    ax = plt.figure(figsize=size).add_axes((0, 0, 1, 1))
    tiles = np.pad(images.reshape(-1, across, 8, 8), [(0, 0), (0, 0), (1, 4), (1, 1)])
    ax.imshow(tiles.swapaxes(1, 2).reshape(-1, across * 10), cmap="gray_r", interpolation="nearest")
    for place, caption in enumerate(captions):
        ax.text(place % across * 10 + 4.5, place // across * 13 + 11, caption, ha="center")
    ax.set_axis_off()
