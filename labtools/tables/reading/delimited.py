"""Cutting text into cells: which character separates them, and whether the quotes add up."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from labtools.tables.reading.cells import cell_kind, is_unit
from labtools.tables.reading.grid import Grid, Row


def records(lines: Iterable[str], sep: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict)


def without_comments(data: bytes, notes: list[str]) -> bytes:
    """The text with a block of # lines at its top made blank. Archives put hundreds there."""
    block = re.match(rb"(?:#(?:[ #\t][^\n]*|\r)?\n){3,}", data)
    if not block or not data[block.end() :].strip():
        return data
    count = block[0].count(b"\n")
    notes.append(f"Passed over lines 1 to {count}, which start with #.")
    return b"\n" * count + data[block.end() :]


def find_separator(data: bytes, sep: str | None, decimal: str | None) -> tuple[bytes, str]:
    """The text, with Excel's "sep=;" line made blank, and its separator."""
    if hint := re.match(rb'"?sep=([\t -~])"?[,;\t]*(?=\r?\n)', data, re.IGNORECASE):
        return data[hint.end() :], sep or hint[1].decode()
    if sep:
        return data, sep
    text = data[:100_000].decode(errors="ignore")
    lines = list(islice((line for line in text.split("\n") if line.strip()), 60))
    marks = [mark for mark in "\t;|," if mark in text]
    scores = {mark: fit(lines, mark) if marks != [","] else 1 for mark in marks}
    best = max(scores, key=scores.__getitem__, default=",")
    if scores.get(best, 0) <= 0:
        best = ","
    if best == "," and lines:
        # One column of numbers such as 1,5 has commas in it, but not in its label.
        numbers = [cell_kind(line.strip()) != "word" for line in lines]
        top = numbers.index(True) if True in numbers else 0
        labeled = "," not in lines[top - 1] if top else decimal == ","
        if labeled and sum(numbers) >= len(lines) / 2 and any("," in line for line in lines[top:]):
            return data, ";" if decimal or not re.search(r",\d{3}\b", text) else "\t"
        spaced = (sum(cell_kind(word) == "number" for word in line.split()) > 1 for line in lines)
        if "," not in lines[-1] and sum(spaced) - sum(numbers) >= len(lines) / 2:
            return data, " "
    return data, best


def fit(lines: list[str], sep: str) -> float:
    """How well a separator fits: it gives rows of one length, and leaves no others in the cells."""
    rows = list(records(lines, sep))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    if sep != "," and widths.total() < min(len(rows), max(2, len(rows) / 3)):
        return 0
    cells = [cell.strip() for row in rows if len(row) == width for cell in row]
    uncut = sum(
        bool(re.search(r'[\t;"]|,\S', cell)) and cell_kind(cell) == "word" for cell in cells
    )
    return count / len(rows) * (1 - uncut / len(cells) / 2)


def split_text(data: bytes, sep: str, most: int | None = None) -> Grid:
    """The text's rows, or the first `most` of them, with the spaces around each cell removed."""
    grid = Grid([], [], sep)
    pending: list[str] = []  # the lines of the row that is being read

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"):
            pending.append(line)
            yield line
        pending.append("")
        yield ""  # only a quote that is still open takes this in

    seen: dict[str, str] = {}  # so that equal cells share their memory
    number = 1
    try:
        for record in islice(records(lines(), sep), most):
            cells = list(map(str.strip, record))
            row = tuple(map(seen.setdefault, cells, cells))
            if len(seen) > 2**14:
                seen.clear()
            if len(pending) > 1:
                require_closed_quotes(pending, record, sep)
            if any(row) or pending == ['""\n']:  # pandas writes a gap in a lone column so
                grid.rows.append(row)
                grid.lines.append(number)
            number += len(pending)
            pending.clear()
    except csv.Error:
        raise ValueError(
            f'Line {number} has a quote mark (") that is not closed where its cell ends, or a cell '
            f"of over {csv.field_size_limit():,} characters.\nCorrect that line in a text editor."
        ) from None
    if ("",) in grid.rows and max(map(len, grid.rows)) > 1:
        kept = [index for index, row in enumerate(grid.rows) if any(row)]
        grid = Grid([grid.rows[i] for i in kept], [grid.lines[i] for i in kept], sep)
    mend_top(grid, data[:100_000].decode(errors="ignore").split("\n", 60))
    return grid


def require_closed_quotes(lines: list[str], record: list[str], sep: str) -> None:
    """A cell may run over several lines, but a stray quote must not swallow the rows below it."""
    trimmed = lines if sep == " " else [re.sub(r'" +', '"', line) for line in lines]
    list(records(trimmed, sep, strict=True))  # raises csv.Error at a stray quote
    ends = (sep, "\n")
    if all(line.count(sep) == len(record) - 1 for line in lines) and any(
        "\n" in cell.strip(sep) and cell.startswith(ends) and cell.endswith(ends) for cell in record
    ):
        raise csv.Error("ditto marks")


def mend_top(grid: Grid, text: list[str]) -> None:
    """Rejoin a title that was cut at its commas, and label the row names of R's write.table."""
    rows = grid.rows
    typed = [text[line - 1].strip() for line in grid.lines[:50] if line <= len(text)]
    if len(typed) < 2:
        return
    if all(line.startswith('"') for line in typed) and len(rows[0]) > 1:
        names = {row[0] for row in rows[1:] if len(row) == len(rows[0]) + 1 and row[-1]}
        if len(names) == len(rows) - 1:
            rows[0] = ("", *rows[0])
    for index, (line, below) in enumerate(zip(typed[:10], typed[1:-1])):
        prose = line.count(grid.sep + " ") == len(rows[index]) - 1 and grid.sep + " " not in below
        if prose and are_words(rows[index + 1]) and not are_words(rows[-1]):
            rows[index] = (line,) if len(rows[index]) > 1 else rows[index]
        elif len(rows[index]) > 1:
            break


def are_words(row: Row) -> bool:
    return all(cell_kind(cell) == "word" and not is_unit(cell) for cell in row)
