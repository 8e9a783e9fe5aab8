"""The text of grades.csv."""

import csv
import io
import re
from collections.abc import Sequence

from labtools.course.grading.marks import Marks
from labtools.course.grading.pages import feedback_page

COLUMNS = ["file", "lab", "score", "out_of", "status", "name", "repeat", "feedback"]

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@])""")


def grades_csv(everyone: Sequence[Marks]) -> str:
    """A row for each notebook. The byte order mark at the start tells Excel that it is UTF-8."""
    ordered = sorted(everyone, key=lambda marks: marks.lab)
    exercises = dict.fromkeys(result.name for marks in ordered for result in marks.results)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, *exercises])
    for marks in everyone:
        submission = marks.submission
        passed = {result.name: int(result.passed) for result in marks.results}
        row = [submission.file, marks.lab, marks.score, len(passed), marks.status, submission.name]
        row += [marks.repeat, feedback_page(submission), *(passed.get(n, "") for n in exercises)]
        writer.writerow(FORMULA.sub(r"\1'", str(cell)) for cell in row)
    return "\ufeff" + text.getvalue()
