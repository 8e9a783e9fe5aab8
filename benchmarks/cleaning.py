"""The cleaning helpers, beside the same steps in pandas."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import labtools as lt
from benchmarks.timing import Job, Row, race
from labtools.tables.table import make_table


def pairs(count: int) -> dict[str, tuple[Job, Job]]:
    table = lt.load("penguins").take(np.random.default_rng(0).integers(344, size=count))
    frame, text = table.to_df().replace("", None), ["Island", "Species"]

    def filled() -> pd.DataFrame:
        modes = frame[["Sex", *text]].mode().iloc[0]
        return frame.fillna({**frame.median(numeric_only=True), **modes})

    return {
        "summarize": (lambda: lt.summarize(table), lambda: frame.describe(include="all")),
        "drop_incomplete": (lambda: lt.drop_incomplete(table), frame.dropna),
        "fill_missing": (lambda: lt.fill_missing(table, table.labels, using=table), filled),
        "encode_text": (
            lambda: lt.encode_text(table, text),
            lambda: pd.get_dummies(frame, columns=text, dtype=int),
        ),
    }


def rows() -> Iterator[Row]:
    for count in 344, 300_000:
        for name, (ours, theirs) in pairs(count).items():
            yield race(f"`{name}`, {count:,} penguins", ours, {"pandas": theirs})
    names = np.char.add("Penguin ", np.random.default_rng(0).permutation(100_000).astype("U5"))
    yield race(
        "`summarize`, 100,000 different names",
        partial(lt.summarize, make_table({"Name": names})),
        {"pandas": pd.DataFrame({"Name": names}).describe},
    )
