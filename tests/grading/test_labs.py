"""Every lab, as written and as handed out."""

import shutil
from pathlib import Path

import pytest

from labtools.course.exercises.catalog import all_labs
from labtools.course.grading import written
from labtools.course.grading.sheet import COLUMNS
from labtools.course.grading.submissions import read_cells

BOOK = Path(__file__).resolve().parents[2] / "book"
each_lab = pytest.mark.parametrize("lab", all_labs(), ids=lambda lab: lab.name)


@pytest.fixture(scope="module")
def graded(grade, tmp_path_factory):
    folder = tmp_path_factory.mktemp("labs")
    for copy in "solutions", "labs":
        shutil.copytree(BOOK / copy, folder / copy)
    project = (BOOK / "solutions" / "11-project.ipynb").read_text(encoding="utf-8")
    own_data = project.replace(r"file_name = \"\"", "file_name = 'mine.csv'")
    for student in "with", "without":
        (folder / student).mkdir()
        (folder / student / "project.ipynb").write_text(own_data, encoding="utf-8")
    shutil.copy(BOOK.parent / "data" / "cars.csv", folder / "with" / "mine.csv")
    return grade(folder, folder / "out", "--seed", "1")


@each_lab
def test_a_solution_gets_full_marks_and_an_untouched_lab_none(graded, lab):
    total = str(len(lab.exercises))
    for copy, score in [("solutions", total), ("labs", "0")]:
        file = f"{copy}/{lab.name}.ipynb"
        row = graded.rows[file]
        found = row["lab"], row["score"], row["out_of"], row["status"]
        assert found == (lab.name, score, total, "ok"), graded.feedback(file)


def test_the_project_reads_the_file_beside_it_and_keeps_its_marks_without(graded):
    assert graded.rows["with/project.ipynb"]["status"] == "ok"
    assert "mine.csv" in graded.feedback("without/project.ipynb")
    assert graded.lost("with/project.ipynb") == graded.lost("without/project.ipynb") == []


@each_lab
def test_no_exercise_has_the_name_of_another_column(lab):
    assert not lab.exercises.keys() & COLUMNS


@each_lab
def test_written_answers_are_found_in_a_solution_and_not_in_an_untouched_lab(lab):
    def answers(copy):
        cells = read_cells((BOOK / copy / f"{lab.name}.ipynb").read_bytes())
        return written.answers(cells, lab.name).values()

    assert len(answers("solutions")) >= 2
    assert all(answers("solutions"))
    assert not any(answers("labs"))
