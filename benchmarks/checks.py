"""`lt.check` on every exercise, with its right answer and each known mistake, against its limit."""

import statistics
import time
from collections.abc import Iterator

import labtools as lt
from benchmarks.timing import Row, seconds
from labtools.course.exercises.catalog import all_labs
from labtools.course.exercises.declare import Code, Exercise
from labtools.course.exercises.trial import call

LIMIT = 0.1  # seconds, beyond the student's own code


def overhead(exercise: Exercise, code: Code) -> float:
    """One check's time, less that of running the answer alone on the same inputs."""
    answer = code if exercise.wants_function else code()
    cases = exercise.cases() if exercise.wants_function else []
    start = time.perf_counter()
    lt.check(exercise.name, answer)
    checked = time.perf_counter()
    for case in cases:
        call(code, case)
    return (checked - start) - (time.perf_counter() - checked)


def rows() -> Iterator[Row]:
    for name in lt.__all__:  # type: ignore[attr-defined]
        getattr(lt, name)  # importing is timed elsewhere
    exercises = [exercise for lab in all_labs() for exercise in lab.exercises.values()]
    # Each is timed once, wrong answers first, so that a student's first wait is among the times.
    wrong = [(overhead(e, mistake.code), e.name) for e in exercises for mistake in e.mistakes]
    right = [(overhead(e, e.right), e.name) for e in exercises]
    for kind, times in [("right", right), ("wrong", wrong)]:
        middle, (slowest, name) = statistics.median(t for t, _ in times), max(times)
        answers = f"of {len(times)} {kind} answers"
        yield Row(f"check, median {answers}", middle, "the limit", LIMIT)
        yield Row(f"check, slowest {answers}", slowest, "the limit", LIMIT, f"`{name}`")
    yield Row("progress, after all those checks", seconds(lt.progress), "the limit", LIMIT)
