"""The `labtools` command, from Enter to the answer, beside the commands that it stands in for."""

import itertools
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

from benchmarks.timing import Row, race
from labtools.course.doctor import LESSON
from labtools.course.start import BOOK, PARTS, notebooks


def python_m(*words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *words], check=True, capture_output=True)


def rows() -> Iterator[Row]:
    yield race(
        "labtools --help",
        lambda: python_m("labtools", "--help"),
        {"jupyter --help": lambda: python_m("jupyter", "--help")},
    )
    with tempfile.TemporaryDirectory() as scratch:
        for part in PARTS:
            shutil.copytree(BOOK / part, Path(scratch, "book", part))
        archive = shutil.make_archive(f"{scratch}/book", "zip", f"{scratch}/book")
        fresh = (Path(scratch, str(number)) for number in itertools.count())
        yield race(
            f"labtools start --no-open, {sum(len(notebooks(part)) for part in PARTS)} notebooks",
            lambda: python_m("labtools", "start", next(fresh), "--no-open"),
            {"python -m zipfile -e": lambda: python_m("zipfile", "-e", archive, next(fresh))},
            "unzipping overwrites a student's work, and does not wait for the disk",
        )
        lesson = Path(scratch, "lesson.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(LESSON)]), lesson)
        yield race(
            "labtools doctor",
            lambda: python_m("labtools", "doctor"),
            {"jupyter execute": lambda: python_m("jupyter", "execute", lesson)},
            "the peer runs the same lesson, but tries neither JupyterLab nor the other libraries",
        )
