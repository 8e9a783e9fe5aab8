"""One sheet of an Excel workbook, as a grid of cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from labtools.tables.errors import quoted, raised_by_labtools, suggestion
from labtools.tables.reading.cells import Stored
from labtools.tables.reading.grid import Grid, Row
from labtools.tables.reading.source import SAVE_AS, require_small

UNCOMPUTED = "(formula)"  # stands in for a formula whose result is not in the file
MOST_CELLS = 50_000_000  # an empty cell takes no room in the file, but it does in memory


def read_sheet(data: bytes, name: str | int | None, notes: list[str]) -> Grid:
    import openpyxl  # here, because it is slow to import and most files are text

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            require_workbook(archive)
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs save the wrong size
            sheet = chosen_sheet(book.worksheets, name, notes)
            return sheet_grid(sheet, archive.read(sheet._worksheet_path))
    except Exception as error:  # damage can surface as nearly any error, from zip, XML or openpyxl
        if isinstance(error, ValueError | MemoryError) and raised_by_labtools(error):
            raise
    raise ValueError("The workbook is damaged or incomplete. Download or save it again.")


def require_workbook(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    others = {
        "content.xml": "an OpenDocument file (.ods)",
        "Index/Document.iwa": "an Apple Numbers file",
        "xl/workbook.bin": "a binary workbook (.xlsb)",
    }
    for part, kind in others.items():
        if part in names:
            raise ValueError(f"The file is {kind}. {SAVE_AS}")
    if "word/document.xml" in names:
        raise ValueError("The file is a Word document. Copy its table into a spreadsheet.")
    if "[Content_Types].xml" not in names:
        raise ValueError(f"The file is a zip archive of {quoted(names)}. Unpack it first.")
    require_small(sum(part.file_size for part in archive.infolist()))


def chosen_sheet(sheets: list[Any], name: str | int | None, notes: list[str]) -> Any:
    titles = [sheet.title for sheet in sheets]
    if name is not None:
        if str(name) in titles:
            return sheets[titles.index(str(name))]
        if name in range(len(sheets)):
            return sheets[int(name)]
        raise ValueError(
            f"The workbook has no sheet {name!r:.60}.{suggestion(str(name), titles)}\n"
            f"Its sheets are {quoted(titles, 20)}."
        )
    used = [
        sheet
        for sheet in sheets
        if len(sheets) == 1 or any(value is not None for row in sheet.values for value in row)
    ]
    # Apple Numbers puts a sheet of its own in front of those that it exports.
    shown = [s for s in used if s.sheet_state == "visible" and s.title != "Export Summary"] or used
    if not shown:
        raise ValueError("The workbook is empty: none of its cells holds anything.")
    if len(shown) > 1:
        raise ValueError(
            f"The workbook has data on the sheets {quoted((s.title for s in shown), 20)}.\n"
            f"Say which to read, as in sheet={shown[0].title!r}."
        )
    if others := [sheet.title for sheet in used if sheet is not shown[0]]:
        notes.append(f"Read the sheet {shown[0].title!r}, and passed over {quoted(others)}.")
    return shown[0]


def sheet_grid(sheet: Any, xml: bytes) -> Grid:
    """`xml` is the sheet's source, for two things that openpyxl's quick reader leaves out."""
    from openpyxl.utils.cell import range_boundaries

    rows: dict[int, Row] = {}
    widest = 0
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if any(row := tuple(map(as_typed, cells))):
            rows[line] = row
        widest = max(widest, len(row))
        if widest * len(rows) > MOST_CELLS or line > 2**20:
            raise ValueError("The sheet is too large. Copy only the table into a new workbook.")

    def put(line: int, column: int, cell: str) -> None:
        row = rows.get(line, ()) + ("",) * (column - len(rows.get(line, ())))
        rows[line] = (*row[: column - 1], cell, *row[column:])

    for place in uncomputed(xml):
        column, line, _, _ = range_boundaries(place)
        put(line, column, UNCOMPUTED)
    # A cell that is merged down a column, such as a species beside its rows, belongs to them all.
    for merged in re.findall(rb'mergeCell ref="(\w+:\w+)"', xml):
        left, top, right, bottom = range_boundaries(merged.decode())
        if left == right and top > min(rows, default=0) and len(rows.get(top, ())) >= left:
            for line in filter(rows.__contains__, range(top + 1, min(bottom, 2**20) + 1)):
                put(line, left, rows[top][left - 1])
    lines = sorted(rows)
    return Grid([rows[line] for line in lines], lines)


def uncomputed(xml: bytes) -> Iterator[str]:
    """The cells whose formula has no result, as when a program wrote the workbook."""
    if b"<f" in xml:
        formula = rb"<c ([^<>]*)>\s*<f\b[^<>]*(?:/>|>[^<]*</f>)\s*(?:<v ?/>|<v></v>)?\s*</c>"
        for match in re.finditer(formula, xml):
            if b't="str"' not in match[1] and (place := re.search(rb'\br="(\w+)"', match[1])):
                yield place[1].decode()


def as_typed(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):  # an id, shown as 007
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, int | float):
        return Stored(value)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).replace("_x000D_", "").strip()  # how Excel writes a carriage return
