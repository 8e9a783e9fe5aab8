"""Reading from memory, and making workbooks."""

import io

import openpyxl
import pytest

import labtools as lt


@pytest.fixture
def read():
    """read(text or bytes) gives the columns as lists, with None for a missing number."""

    def columns(data, **keywords):
        table = lt.read_table(
            io.BytesIO(data.encode() if isinstance(data, str) else data), **keywords
        )
        return {
            label: [None if cell != cell else cell for cell in column.tolist()]
            for label, column in zip(table.labels, table.columns)
        }

    return columns


@pytest.fixture
def workbook():
    """workbook(rows, edit) gives an .xlsx file's bytes. `edit` may change its one sheet."""

    def save(rows, edit=None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        if edit:
            edit(book.active)
        book.save(file := io.BytesIO())
        return file.getvalue()

    return save
