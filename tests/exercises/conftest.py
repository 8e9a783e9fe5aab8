"""Tests that take `exercise` or `lab` run once for each. Pick one lab's with `-k lab03`."""

import itertools
import linecache
import math
import statistics
import textwrap

import numpy as np
import pytest

import labtools as lt
from labtools.course.exercises.catalog import lab_files, lab_in
from labtools.tables.table import Table

CELLS = itertools.count()


def pytest_generate_tests(metafunc):
    labs = {file.stem: lab_in(file) for file in lab_files()}
    if "exercise" in metafunc.fixturenames:
        exercises = {
            f"{stem}-{name}": exercise
            for stem, lab in labs.items()
            for name, exercise in lab.exercises.items()
        }
        metafunc.parametrize("exercise", exercises.values(), ids=exercises)
    if "lab" in metafunc.fixturenames:
        metafunc.parametrize("lab", labs.values(), ids=labs)


@pytest.fixture
def typed():
    """typed(name, source) runs the source as a notebook would, and checks what it calls `name`."""

    def run_and_check(name, source, **notebook):
        source, file = textwrap.dedent(source), f"<cell-{next(CELLS)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        notebook |= {"lt": lt, "np": np, "math": math, "statistics": statistics, "Table": Table}
        notebook["__name__"] = "__main__"
        exec(compile(source, file, "exec"), notebook)
        return lt.check(name, notebook[name])

    return run_and_check


@pytest.fixture
def distance(typed):
    """distance(body) checks a function with that body, in a notebook that has a few variables."""
    notebook = {"p": np.array([0, 0]), "q": np.array([3, 4]), "total": 0, "names": ["x", "y"]}

    def check_body(body):
        source = "def distance(a, b):\n    " + body.replace("\n", "\n    ")
        return typed("distance", source, **notebook)

    return check_body
