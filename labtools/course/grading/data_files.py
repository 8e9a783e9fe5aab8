"""Which of the files beside a notebook it may have a copy of, such as a project's data."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from labtools.course.grading.limits import FILE_BYTES
from labtools.course.grading.submissions import Submission, printable

KINDS = {".csv", ".tsv", ".txt", ".data", ".dat", ".xlsx"}


class DataFiles:
    """A notebook gets the data files that its code names, if its folder is one student's."""

    def __init__(
        self, top: Path, submissions: Sequence[Submission], others: Sequence[Path]
    ) -> None:
        # Below the top, one student may have several labs, and not the same name typed in each.
        students: dict[tuple[Path, object], set[str]] = defaultdict(set)
        for each in submissions:
            student = each.student or each.file
            students[top, None].add(student)
            if each.lab:
                for folder in each.path.parents:
                    students[folder, each.lab].add(student)
        self.shared = {folder for (folder, _), names in students.items() if len(names) > 1}
        # A file belongs with the nearest notebooks above it.
        homes = {submission.path.parent for submission in submissions}
        self.files: dict[Path | None, list[Path]] = defaultdict(list)
        for path in others:
            if path.suffix.lower() in KINDS and path.is_file():
                self.files[next((up for up in path.parents if up in homes), None)].append(path)

    def given_to(self, submission: Submission) -> tuple[dict[str, bytes], list[str]]:
        """The contents of its files, by name, and a note on each file that it cannot have."""
        folder, code = submission.path.parent, "\n".join(submission.code.values())
        given, notes, room = {}, [], FILE_BYTES
        for path in self.files.get(folder, []):
            if not (name := _as_typed(path.relative_to(folder), code)):
                continue
            if folder in self.shared:
                notes.append(f"{printable(name)} withheld: several students share its folder")
                continue
            with suppress(OSError):  # the cell that reads it will say that it is missing
                if path.stat().st_size > room:
                    notes.append(f"{printable(name)} withheld: too large")
                else:
                    given[name] = path.read_bytes()
                    room -= len(given[name])
        return given, notes[:5]


def _as_typed(path: Path, code: str) -> str:
    """The path, if the code names its file. macOS may store an accent apart from its letter."""
    spellings = (unicodedata.normalize(form, path.as_posix()) for form in ("NFC", "NFD"))
    return next((spelling for spelling in spellings if Path(spelling).name in code), "")
