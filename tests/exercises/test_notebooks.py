"""What must hold of every lab's two notebooks, going by their sources and saved outputs."""

import ast
import re

import nbformat

from labtools.course.exercises import layout
from labtools.course.exercises.catalog import all_labs
from labtools.course.exercises.plain import plain
from tools.make_labs import student_copy
from tools.run_notebooks import BOOK


def read(folder, lab):
    return nbformat.read(BOOK / folder / f"{lab.name}.ipynb", as_version=4)


def printed(cell):
    outputs = cell.get("outputs", [])
    return "".join(
        out.get("text", "") + out.get("data", {}).get("text/plain", "") for out in outputs
    )


def checks(notebook):
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [(name, cell) for cell in code for name in layout.CHECK.findall(cell.source)]


def test_every_notebook_has_a_module():
    for folder in ("solutions", "labs"):
        found = [path.stem for path in sorted((BOOK / folder).glob("*.ipynb"))]
        assert found == sorted(lab.name for lab in all_labs())


def test_the_student_copy_is_fresh(lab):
    made, saved = student_copy(read("solutions", lab)), read("labs", lab)
    sources = [[(cell.id, cell.source) for cell in each.cells] for each in (made, saved)]
    assert sources[0] == sources[1], "run `make notebooks`"
    assert not any(cell.metadata for cell in saved.cells)


def test_every_exercise_is_checked_once_and_passes_in_the_solution(lab):
    found = checks(read("solutions", lab))
    assert sorted(name for name, _ in found) == sorted(lab.exercises)
    for name, cell in found:
        assert printed(cell).startswith(f"{name}: Correct.")
        assert len(ast.parse(cell.source).body) == 1, "a check has a cell to itself"


def test_every_exercise_is_unanswered_in_the_student_copy(lab):
    notebook = read("labs", lab)
    for name, cell in checks(notebook):
        assert printed(cell).startswith(f"{name}: Not answered yet.")
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    assert "error" not in {out.output_type for out in outputs}
    assert printed(notebook.cells[-1]).startswith(f"0 of {len(lab.exercises)} exercises done")


def test_the_lab_has_its_fixed_parts(lab):
    cells = read("solutions", lab).cells
    text = "\n".join(cell.source for cell in cells)
    assert [name.strip() for name in layout.NAME.findall(text)] == ['""']
    assert layout.PROGRESS.findall(cells[-1].source) == [lab.name]
    numbers = layout.QUESTION.findall(text)
    assert numbers == [str(number) for number in range(1, max(len(numbers), 2) + 1)]
    for cell, after in zip(cells, cells[1:]):
        assert layout.QUESTION.findall(cell.source) == layout.ANSWER.findall(after.source)


def test_every_exercise_has_two_hints(lab):
    hints = 0
    for cell in read("labs", lab).cells:
        hints += cell.source.count("<summary>Hint")
        if cell.cell_type == "code" and layout.CHECK.search(cell.source):
            assert hints >= 2, cell.source
            hints = 0


def test_no_answer_leaks_into_the_student_copy(lab):
    solution, copy = read("solutions", lab), read("labs", lab)
    visible = "\n".join(cell.source + "\n" + printed(cell) for cell in copy.cells)
    squeezed = re.sub(r"\s", "", visible)
    for full, blanked in zip(solution.cells, copy.cells):
        if full.source == blanked.source:
            continue
        if full.cell_type == "markdown":
            assert re.sub(r"\s", "", layout.ANSWER.sub("", full.source))[:60] not in squeezed
            continue
        removed = [line for line in full.source.split("\n") if line not in blanked.source]
        code = re.sub(r"#.*|\s", "", "\n".join(removed))
        assert code not in squeezed, f"this solution is in plain sight: {code}"
    for exercise in lab.exercises.values():
        value = None if exercise.wants_function else plain(exercise())
        if isinstance(value, float) and len(digits := f"{abs(value):.4g}") >= 5:
            assert not re.search(rf"(?<![\d.]){re.escape(digits)}", visible), exercise.name
