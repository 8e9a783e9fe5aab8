"""A notebook may have its own student's data, and nobody else's."""

import pytest

from labtools.course.exercises.catalog import find_lab
from labtools.course.grading.data_files import DataFiles
from labtools.course.grading.submissions import Cell, Submission

ONE, TWO = "01-distance", "02-from-scratch"


@pytest.mark.parametrize(
    ("notebooks", "data", "given"),
    [
        ([("a", ONE, "")], "d.csv", True),
        ([("a", ONE, "Al"), ("b", ONE, "al")], "d.csv", True),
        ([("al/a", ONE, "Al"), ("al/b", TWO, "Al Lee"), ("bo/a", ONE, "")], "al/in/d.csv", True),
        ([("a", ONE, "")], "unnamed.tsv", False),
        ([("a", ONE, ""), ("b", ONE, "")], "d.csv", False),
        ([("a", ONE, "Al"), ("b", TWO, "Bo")], "d.csv", False),
        ([("a", ONE, "Bo"), ("bo/a", ONE, "Bo")], "bo/d.csv", False),
        ([("al/a", ONE, "Al"), ("bo/a", ONE, "Bo")], "d.csv", False),
        ([("x/a", TWO, "Al"), ("x/b", ONE, "Bo"), ("x/c", ONE, "Cy")], "x/d.csv", False),
    ],
)
def test_whether_the_first_notebook_is_given_the_file(tmp_path, notebooks, data, given):
    submissions = [
        Submission(
            tmp_path / file,
            file,
            [Cell("code", f"my_name = {name!r}\nopen('d.csv')")],
            find_lab(lab),
        )
        for file, lab, name in notebooks
    ]
    (tmp_path / data).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / data).write_bytes(b"1")
    files, _ = DataFiles(tmp_path, submissions, [tmp_path / data]).given_to(submissions[0])
    assert list(files.values()) == [b"1"] * given
