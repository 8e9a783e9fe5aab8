"""The labs' exercises, and the checks that say which mistake an answer makes.

`trial` runs an answer and reports what it did as plain data. `judge` compares that report with the
exercise's declaration. `check` does both in one process; the grader keeps them apart.
"""

from labtools.course.exercises.checking import check, progress

__all__ = ["check", "progress"]
