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

    def __init__(self, submissions: Sequence[Submission], others: Sequence[Path]) -> None:
        self.names: dict[tuple[Path, object], list[str]] = defaultdict(list)
        for submission in submissions:
            name = submission.name.casefold()
            for folder in submission.path.parents:
                self.names[folder, submission.lab].append(name)
        # A file belongs with the nearest notebooks above it.
        homes = {submission.path.parent for submission in submissions}
        self.files: dict[Path | None, list[Path]] = defaultdict(list)
        for path in others:
            if path.suffix.lower() in KINDS and path.is_file():
                self.files[next((up for up in path.parents if up in homes), None)].append(path)

    def given_to(self, submission: Submission) -> tuple[dict[str, bytes], list[str]]:
        """The contents of its files, by name, and a note on each file that it cannot have."""
        folder, code = submission.path.parent, "\n".join(submission.code.values())
        names = self.names[folder, submission.lab]
        shared = len(names) > 1 and (len(set(names)) > 1 or "" in names)
        given, notes, room = {}, [], FILE_BYTES
        for path in self.files.get(folder, []):
            # macOS stores an accent apart from its letter, but people type the two as one.
            for form in "NFC", "NFD":
                name = unicodedata.normalize(form, path.relative_to(folder).as_posix())
                if Path(name).name in code:
                    break
            else:
                continue
            if shared:
                notes.append(f"{printable(name)} withheld: several students share its folder")
            elif path.stat().st_size > room:
                notes.append(f"{printable(name)} withheld: too large")
            else:
                with suppress(OSError):  # the cell that reads it will say that it is missing
                    given[name] = path.read_bytes()
                    room -= len(given[name])
        return given, notes
