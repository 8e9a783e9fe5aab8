"""Tests that take `exercise` or `lab` run once for each. Pick one lab's with `-k lab03`."""

from labtools.course.exercises.catalog import lab_files, lab_in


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
