"""Reading a student's file, beside pandas."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import labtools as lt
from benchmarks.timing import Row, race, seconds
from labtools.tables.datasets import DATA
from labtools.tables.table import Table


def penguins(count: int) -> pd.DataFrame:
    """That many penguins, drawn with replacement: three columns of text and five of numbers."""
    return pd.read_csv(DATA / "penguins.csv").sample(count, replace=True, random_state=0)


def clean(job: str, path: Path) -> Row:
    peers = {"pandas.read_csv": partial(pd.read_csv, path)}
    row = race(f"read_table, {job}", partial(lt.read_table, path), peers)
    as_table = seconds(partial(Table.read_table, path))
    return row._replace(note=f"{as_table / row.ours:.1f} times the speed of Table.read_table")


def rows() -> Iterator[Row]:
    yield clean("the 400 kidney records", DATA / "ckd_full.csv")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "table.csv")
        for count in 100_000, 1_000_000:
            penguins(count).to_csv(path, index=False)
            yield clean(f"{count:,} penguins", path)
        numbers = np.random.default_rng(0).normal(size=(200_000, 8))
        pd.DataFrame(numbers, columns=list("abcdefgh")).to_csv(path, index=False)
        yield clean("200,000 by 8 numbers of 17 digits", path)
        with path.open("a") as file:
            file.write("\nSource: a random generator\n")
        yield race(
            "read_table, the same with a note below",
            partial(lt.read_table, path),
            {"pandas.read_csv": partial(pd.read_csv, path, skipfooter=2, engine="python")},
            "pandas is told the footer",
        )

        european = penguins(100_000).to_csv(index=False, sep=";", decimal=",")
        path.write_text(european + "Total;;;1;1;1;1;\n")
        told = partial(pd.read_csv, path, sep=";", decimal=",", skipfooter=1, engine="python")
        yield race(
            "read_table, 100,000 penguins with decimal commas and a total",
            partial(lt.read_table, path),
            {"pandas.read_csv": told},
            "pandas is told the separator, the decimal mark and the footer",
        )
        workbook = Path(scratch, "table.xlsx")
        for count in 300, 10_000:
            penguins(count).to_excel(workbook, index=False)
            row = race(
                f"read_table, {count:,} penguins in a workbook",
                partial(lt.read_table, workbook),
                {"pandas, with calamine": partial(pd.read_excel, workbook, engine="calamine")},
            )
            usual = seconds(partial(pd.read_excel, workbook, engine="openpyxl"))
            yield row._replace(note=f"{usual / row.ours:.1f} times its speed with openpyxl")
