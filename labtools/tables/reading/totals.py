"""Telling a row of totals or averages from data. "Max" may be a name, and "Total" a company."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from labtools.tables.reading.cells import cell_kind, readings
from labtools.tables.reading.grid import Grid, Row, cell_at, first_cell
from labtools.tables.reading.header import Header, misfits
from labtools.tables.reading.workbook import UNCOMPUTED

STATISTICS: dict[str, list[Any]] = {
    "totals?|sum|all|overall": [np.sum, np.mean],
    "mean|average|avg": [np.mean],
    "median": [np.median],
    "min|minimum": [np.min],
    "max|maximum": [np.max],
    "sd|std|stdev|deviation": [np.std, partial(np.std, ddof=1)],
    "count": [len],
}
TOTAL = re.compile(r"((grand |sub-? ?)?total[se]?|sum|summe|gesamt|somme|totaal|suma)\W{0,3}", re.I)
LIKELY = re.compile(r"(?i:totals?)\b|(Mean|Average|Avg|Median|SD|AVERAGE|MEAN)\W{0,3}$")
SUMMARY = re.compile(rf"(?:{TOTAL.pattern})$|.*\b({'|'.join(STATISTICS)})\b", re.I)


def is_summary(header: Header, grid: Grid, index: int, last: bool = True) -> bool:
    """Whether a row sums up those above it. `last` says that no data comes after it."""
    row = grid.rows[index]
    words = words_in(row)
    if not words:
        nameless = not cell_at(row, min(header.kinds, default=0))
        return (nameless or towers(header, grid, index)) and adds_up(header, grid, index, "sum")
    name, column = words[0], row.index(words[0])
    if not SUMMARY.match(name):
        return False
    if header.kinds.get(column) != "word":  # it stands where a number should
        return name == first_cell(row)
    if not misfits(row, header.kinds)[1] and UNCOMPUTED not in row:
        return False
    alone = not set(words[1:]) - {"All", "all"}
    other_text = list(header.kinds.values()).count("word") > 1
    if alone and TOTAL.fullmatch(name) and (last or other_text or name.lower().startswith("sub")):
        return True
    if not last:
        return index - header.start < 100 and adds_up(header, grid, index, "sum")
    if any(cell_at(other, column) == name for other in grid.rows[header.start : index]):
        return False
    set_apart = (
        other_text or grid.follows_gap(index) or TOTAL.fullmatch(first_cell(grid.rows[index - 1]))
    )
    if alone and (UNCOMPUTED in row or (set_apart and LIKELY.match(name))):
        return True
    return adds_up(header, grid, index, name)


def towers(header: Header, grid: Grid, index: int) -> bool:
    """Whether a row has two or more numbers, each larger than the five above it."""
    if index - header.start < 5:
        return False
    rows = grid.rows[index - 5 : index + 1]
    numeric = [column for column, kind in header.kinds.items() if kind == "number"]
    sizes = (
        [min(map(abs, readings(cell_at(row, column))), default=0) for row in rows]
        for column in numeric
    )
    return len(numeric) > 1 and all(each[-1] > max(each[:-1]) for each in sizes)


def words_in(row: Row) -> list[str]:
    return [cell for cell in row if cell_kind(cell) == "word" and cell != UNCOMPUTED]


def adds_up(header: Header, grid: Grid, index: int, name: str) -> bool:
    """Whether each of a row's numbers is the named statistic of those above it, as rounded."""
    above = grid.rows[header.start : index]
    while above and SUMMARY.match(first_cell(above[-1])):
        above.pop()
    named = [each for words, each in STATISTICS.items() if re.search(rf"(?i)\b({words})\b", name)]
    statistics = named[-1] if named and name != "sum" else [np.sum]
    claims = {
        column: cell
        for column, kind in header.kinds.items()
        if kind == "number" and readings(cell := cell_at(grid.rows[index], column))
    }
    return bool(claims) and all(
        bears_out(claim, [cell_at(row, column) for row in above], statistics)
        for column, claim in claims.items()
    )


def bears_out(claim: str, cells: list[str], statistics: list[Callable]) -> bool:
    found = [(values[0], values[-1]) for values in map(readings, cells) if values]
    if sum(any(values) for values in found) < 2:
        return False
    fraction = re.search(r"[.,](\d*)\D*$", claim)
    rounding = 0.51 * 0.1 ** len(fraction[1] if fraction else "")
    with np.errstate(all="ignore"):
        return any(
            np.isclose(statistic(values), claimed, rtol=1e-9, atol=rounding)
            for statistic in statistics
            for values in zip(*found)  # the decimal mark is not known yet, so try both
            for claimed in readings(claim)
        )
