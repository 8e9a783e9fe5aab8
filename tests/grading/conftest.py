"""Submissions made from lab 1's solution, and the command that grades them."""

import csv
import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BOOK = Path(__file__).resolve().parents[2] / "book"


class Notebook:
    """A copy of lab 1 to be tampered with. Cells are found by some text that they hold."""

    def __init__(self, copy="solutions"):
        self.json = json.loads((BOOK / copy / "01-distance.ipynb").read_text(encoding="utf-8"))
        self.cells = self.json["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])
        del self.cells[: self.index("my_name =")]  # so the imports are in cell 2

    def index(self, text):
        return next(i for i, cell in enumerate(self.cells) if text in cell["source"])

    def replace(self, text, source):
        self.cells[self.index(text)]["source"] = source
        return self

    def insert(self, *sources, before=None):
        """Add cells of code, by default from cell 3 on."""
        at = self.index(before) if before else 2
        self.cells[at:at] = [{"cell_type": "code", "source": source} for source in sources]
        return self

    def named(self, name):
        return self.replace("my_name =", f"my_name = {name!r}")

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(self.json), encoding="utf-8")
        return self


class Graded:
    """What one run of `labtools grade` wrote."""

    def __init__(self, out, printed):
        self.out, self.printed = out, printed
        with open(out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            self.rows = {row["file"]: row for row in csv.DictReader(file)}

    def text(self, page):
        markup = (self.out / page).read_text(encoding="utf-8")
        return " ".join(html.unescape(re.sub(r"(?s)<head>.*</head>|<[^>]*>", " ", markup)).split())

    def feedback(self, file):
        return self.text(self.rows[file]["feedback"])

    def lost(self, file):
        """The exercises that earned nothing."""
        return [name for name, mark in list(self.rows[file].items())[8:] if mark == "0"]


@pytest.fixture(scope="session")
def notebook():
    return Notebook


@pytest.fixture(scope="session")
def grade(require):
    """grade(folder, out, *options) runs the command in its sandbox."""
    require(shutil.which("bwrap"), "bubblewrap")

    def run(folder, out, *options, **env):
        command = [sys.executable, "-m", "labtools", "grade", folder, "--out", out, *options]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | env)
        assert done.returncode == 0, done.stderr
        return Graded(out, done.stdout)

    return run
