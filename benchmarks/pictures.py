"""Every picture, from the data to the finished pixels, beside another way to draw the same one.

A row times what a notebook does, which ends in a PNG. The note on a lab-sized row gives the ratio
for a script's window too, where the figure is drawn once and the peer makes no room for its labels.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.pylabtools import print_figure
from matplotlib.figure import Figure

import labtools as lt
from benchmarks import picture_peers as peers
from benchmarks.samples import as_arrays
from benchmarks.timing import Job, Row, race
from labtools.arrays.shapes import Array
from labtools.pictures.showing import PAGE_DPI, SHARPNESS, outputs
from labtools.pictures.style import SIZE
from labtools.tables.table import Table, make_table

XY = ("Weight", "MPG")


class Case(NamedTuple):
    """Ways to draw one picture. Each leaves it as pyplot's current figure."""

    job: str
    ours: Job
    peers: Mapping[str, Job]


def cars(count: int) -> Table:
    """Cars drawn at random, and nudged so that no two are in the same place."""
    random = np.random.default_rng(0)
    table = lt.load("cars").take(random.integers(392, size=count))
    nudged = {label: table.column(label) * random.normal(1, 0.02, count) for label in XY}
    return make_table({**nudged, "Origin": table.column("Origin")})


def coded(table: Table) -> tuple[Array, Array]:
    points, classes = as_arrays(table)
    return points, np.unique(classes, return_inverse=True)[1]


def clouds(count: int) -> Iterator[Case]:
    table, new, rows = cars(count), np.array([3000, 20]), f"{count:,} rows"
    points, codes = coded(table)
    x, y = points.T.copy()
    table_scatter = partial(table.scatter, *XY, width=SIZE[0], height=SIZE[1])
    yield Case(
        f"new_axes and a histogram, {rows}",
        lambda: lt.new_axes("The cars' weights.", *XY).hist(x),
        {"matplotlib": partial(peers.histogram, x)},
    )
    yield Case(
        f"plot_scatter, {rows}",
        lambda: lt.plot_scatter(table, *XY, group="Origin"),
        {
            "matplotlib": partial(peers.scatter, points, codes),
            "Table.scatter": partial(table_scatter, group="Origin"),
        },
    )
    yield Case(
        f"plot_neighbors, {rows}",
        lambda: lt.plot_neighbors(table, new, "Origin", *XY),
        {"NumPy and matplotlib": partial(peers.neighbors, points, codes, new, 5)},
    )
    yield regions(rows, table, 200)
    test = lt.standardize(table, XY)
    predicted = lt.classify(table, table, "Origin")
    arrays = points, as_arrays(test)[0], codes, np.unique(predicted, return_inverse=True)[1]
    yield Case(
        f"plot_relate, {rows}",
        lambda: lt.plot_relate(table, test, predicted, *XY, target="Origin"),
        {"NumPy and matplotlib": partial(peers.relate, *arrays)},
    )
    yield Case(
        f"plot_fit, {rows}",
        lambda: lt.plot_fit(table, *XY),
        {
            "polyfit and matplotlib": partial(peers.line, x, y),
            "Table.scatter": partial(table_scatter, fit_line=True),
        },
    )
    yield Case(
        f"plot_fit, k = 25, with residuals, {rows}",
        lambda: lt.plot_fit(table, *XY, k=25, residuals=True),
        {"KNeighborsRegressor and matplotlib": partial(peers.curve, x, y, 25)},
    )
    yield Case(
        f"plot_residuals, {rows}",
        lambda: lt.plot_residuals(table, *XY),
        {"polyfit and matplotlib": partial(peers.residuals, x, y)},
    )
    yield Case(
        f"plot_band, {rows}",
        lambda: lt.plot_band(table, *XY, seed=0),
        {"seaborn's regplot": partial(peers.band, x, y)},
    )


def regions(name: str, table: Table, resolution: int) -> Case:
    x, y, target = table.labels
    peer = partial(peers.regions, *coded(table), 5, resolution)
    return Case(
        f"plot_regions, {name}, {resolution} by {resolution}",
        lambda: lt.plot_regions(table, target, x, y, resolution=resolution),
        {f"DecisionBoundaryDisplay, n_jobs={jobs}": partial(peer, jobs) for jobs in (1, -1)},
    )


def scores(count: int) -> Case:
    ks = np.arange(1, count + 1)
    folds = np.random.default_rng(0).normal(0.9 - ks[:, None] / count / 10, 0.02, (count, 5))
    table = make_table({"k": ks, "Accuracy": folds.mean(axis=1), "SD": folds.std(axis=1)})
    peer = {"ValidationCurveDisplay": partial(peers.scores, ks, folds)}
    return Case(f"plot_k, {count:,} values of k", partial(lt.plot_k, table), peer)


def confusion(count: int, classes: int) -> Case:
    random = np.random.default_rng(0)
    actual, guesses = random.integers(classes, size=(2, count))
    predicted = np.where(random.random(count) < 0.8, actual, guesses)
    ours = partial(lt.plot_confusion, actual, predicted)
    peer = {"ConfusionMatrixDisplay": partial(peers.confusion, actual, predicted, size_of(ours))}
    return Case(f"plot_confusion, {count:,} rows, {classes} classes", ours, peer)


def digits(count: int, across: int) -> Case:
    table = lt.load("digits").take(np.arange(count))
    ours = partial(lt.plot_digits, table)
    peer = {"one imshow": partial(peers.digits, *as_arrays(table), across, size_of(ours))}
    return Case(f"plot_digits, {count} images", ours, peer)


def size_of(plot: Job) -> tuple[float, float]:
    return finished(plot, lambda figure: tuple(figure.get_size_inches()))


def finished(plot: Job, finish: Callable[[Figure], Any]) -> Any:
    plot()
    result = finish(plt.gcf())
    plt.close("all")
    return result


def inline(figure: Figure) -> object:
    """What `%matplotlib inline` does with a figure, at the sharpness of ours."""
    return print_figure(figure, dpi=PAGE_DPI * SHARPNESS, base64=True)


def window(figure: Figure) -> None:
    figure.canvas.draw()


def timed(case: Case, ours: Callable[[Figure], Any], theirs: Callable[[Figure], Any]) -> Row:
    others = {name: partial(finished, plot, theirs) for name, plot in case.peers.items()}
    return race(case.job, partial(finished, case.ours, ours), others)


def explorer(count: int) -> Row:
    table = cars(count)
    redraw = partial(peers.neighbors, *coded(table), np.array([3000, 20]), 5)
    return race(
        f"explore, {count:,} rows",
        lambda: lt.explore(table, "Origin", *XY)._repr_html_(),
        {"NumPy and matplotlib": partial(finished, redraw, inline)},
        "making the page, beside one redraw under a slider; the browser's time is left out",
    )


def lab_sized() -> list[Case]:
    return [*clouds(400), scores(25), confusion(100, 3), digits(10, 5)]


def large() -> list[Case]:
    kidney = lt.load("ckd").select("Hemoglobin", "Blood Glucose Random", "Class")
    fine = regions("kidney", kidney, 500)
    return [*clouds(20_000), scores(1000), confusion(100_000, 10), digits(100, 10), fine]


def rows() -> Iterator[Row]:
    plt.switch_backend("agg")  # no windows
    for case in lab_sized():
        row = timed(case, outputs, inline)
        plain = timed(case._replace(peers={row.peer: case.peers[row.peer]}), window, window)
        yield row._replace(note=f"{plain.theirs / plain.ours:.1f} in a window")
    yield explorer(400)
    for case in large():
        yield timed(case, outputs, inline)
    yield explorer(5000)
