"""Plots, from the data to the finished pixels, beside scikit-learn's and the Table's own."""

from collections.abc import Iterator
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import labtools as lt
from benchmarks.timing import Job, Row, race, seconds
from labtools.arrays.shapes import Array
from labtools.pictures.style import SIZE
from labtools.tables.table import Table, make_table


def ours(table: Table, target: str, labels: list[str], k: int, resolution: int) -> None:
    lt.plot_regions(table, target, labels[0], labels[1], k=k, resolution=resolution)
    FigureCanvasAgg(plt.gcf()).draw()
    plt.close()


def theirs(
    points: Array, codes: Array, labels: list[str], k: int, resolution: int, jobs: int, method: str
) -> None:
    """The same picture, at the same size: regions, points, labels and a legend."""
    figure = Figure(figsize=SIZE)
    ax = figure.add_subplot()
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(k, n_jobs=jobs)).fit(points, codes)
    DecisionBoundaryDisplay.from_estimator(
        model,
        points,
        grid_resolution=resolution,
        response_method="predict",
        plot_method=method,
        xlabel=labels[0],
        ylabel=labels[1],
        ax=ax,
        alpha=0.2,
    )
    for code in range(codes.max() + 1):
        ax.scatter(*points[codes == code].T, label=f"Class {code}")
    ax.legend(loc="upper right")
    FigureCanvasAgg(figure).draw()


def empty_axes() -> None:
    figure = Figure(figsize=SIZE)
    figure.add_subplot(xlabel="x", ylabel="y")
    FigureCanvasAgg(figure).draw()


def drawn(plot: Job) -> None:
    plot()
    FigureCanvasAgg(plt.gcf()).draw()
    plt.close("all")


def other_plots(count: int) -> Iterator[Row]:
    """Beside the Table's own scatter plot, which draws less: no neighbors, band or description."""
    table = lt.load("cars").take(np.random.default_rng(0).integers(392, size=count))
    table, xy = table.select("Weight", "MPG", "Origin"), ("Weight", "MPG")
    by_origin = partial(table.scatter, *xy, group="Origin")
    with_line = partial(table.scatter, *xy, fit_line=True)
    plots: dict[str, tuple[Job, Job]] = {
        "plot_scatter": (lambda: lt.plot_scatter(table, *xy, group="Origin"), by_origin),
        "plot_neighbors": (lambda: lt.plot_neighbors(table, [3000, 20], "Origin", *xy), by_origin),
        "plot_fit": (lambda: lt.plot_fit(table, *xy), with_line),
        "plot_residuals": (lambda: lt.plot_residuals(table, *xy), with_line),
        "plot_band": (lambda: lt.plot_band(table, *xy, seed=0), with_line),
    }
    for name, (plot, peer) in plots.items():
        job = f"{name}, {count:,} rows"
        yield race(job, partial(drawn, plot), {"Table.scatter": partial(drawn, peer)})


def rows() -> Iterator[Row]:
    plt.switch_backend("agg")  # no windows
    note = f"empty axes take {seconds(empty_axes) * 1000:.0f} ms on either side"
    random = np.random.default_rng(1)
    kinds = random.integers(3, size=100_000)
    x, y = random.normal(size=(2, len(kinds))) + [kinds * 2, kinds % 2 * 2]
    kidney = (lt.load("ckd"), "Class", ["Hemoglobin", "Blood Glucose Random"])
    cases = [
        ("kidney", *kidney, 5, 200),
        ("kidney", *kidney, 5, 500),
        ("wine", lt.load("wine"), "Cultivar", ["Alcohol", "Proline"], 15, 200),
        ("100,000 rows", make_table({"x": x, "y": y, "Kind": kinds}), "Kind", ["x", "y"], 15, 200),
    ]
    for name, table, target, labels, k, resolution in cases:
        points = np.column_stack([table.column(label) for label in labels]).astype(float)
        codes = np.unique(table.column(target), return_inverse=True)[1]
        peers = {
            f"DecisionBoundaryDisplay ({method}, n_jobs={jobs})": partial(
                theirs, points, codes, labels, k, resolution, jobs, method
            )
            for method in ("contourf", "pcolormesh")
            for jobs in (1, -1)
        }
        job = f"plot_regions, {name}, k = {k}, {resolution} by {resolution}"
        yield race(job, partial(ours, table, target, labels, k, resolution), peers, note)
    for count in 400, 50_000:
        yield from other_plots(count)
