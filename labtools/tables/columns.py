"""Getting checked arrays out of a Table, by label."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from labtools.arrays.shapes import Array, Columns
from labtools.tables.errors import counted, quoted, suggestion
from labtools.tables.table import Table, columns_of
from labtools.tables.values import LARGEST, as_array, as_classes, as_numbers, is_measured

Labels = str | Sequence[str]  # one column label, or several
SMALL = 2**19  # cells; a table this small is quicker to stack and check whole than column by column


class Checked:
    """A Table whose columns are handed out only after checking, with errors in a beginner's words.

    `role` says which table it is in those errors: "training", "test", or nothing.
    """

    def __init__(self, table: Table, role: str = "") -> None:
        self.columns = columns_of(table, {"training": "train", "": "table"}.get(role, role))
        self.num_rows: int = table.num_rows
        self.name = f"{role} table".strip()
        self.rows = f"{role} rows".strip()

    def require_rows(self) -> None:
        if self.num_rows == 0:
            raise ValueError(f"The {self.name} has no rows. Did a .where(...) match nothing?")

    def labels(self, labels: Any, argument: str) -> list[str]:
        """One label or several, as a list. Each must be in the table, and named only once."""
        several = isinstance(labels, Iterable) and not isinstance(labels, str)
        labels = list(labels) if several else [labels]
        for label in labels:
            if not isinstance(label, str):
                raise TypeError(
                    f"'{argument}' takes column labels, in quotes, but it was given {label!r:.40}. "
                    f"The labels are {quoted(self.columns, 30)}."
                )
            if label not in self.columns:
                raise ValueError(
                    f"The {self.name} has no column {str(label)!r:.60}."
                    f"{suggestion(label, list(self.columns))}\n"
                    f"Its columns are {quoted(self.columns, 30)}."
                )
        if len(set(labels)) < len(labels):
            twice = [label for label, count in Counter(labels).items() if count > 1]
            raise ValueError(f"'{argument}' names {quoted(twice)} more than once. List each once.")
        return list(map(str, labels))

    def label(self, label: Any, argument: str = "target") -> str:
        """One label, given alone or in a list."""
        labels = self.labels(label, argument)
        if len(labels) != 1:
            raise ValueError(f"'{argument}' should be one column label, but it has {len(labels)}.")
        return labels[0]

    def features(self, features: Any, target: str | None = None) -> list[str]:
        """The features' labels. None means every column but the target."""
        if features is None:
            labels = [label for label in self.columns if label != target]
        else:
            labels = self.labels(features, "features")
        if target in labels:
            raise ValueError(
                f"The target, {target!r}, is also among the features, which gives away the answer."
                "\nTake it out of the features."
            )
        if not labels:
            raise ValueError("There are no features. Name at least one column of numbers.")
        return labels

    def numbers(self, labels: Sequence[str], row: int | None = None) -> Columns:
        """Those columns as finite float64 numbers: every row of them, or only the one given."""
        try:
            columns = [self.columns[label] for label in labels]
        except KeyError:
            columns = [self.columns[label] for label in self.labels(labels, "features")]
        if row is not None:
            columns = [column[row : row + 1] for column in columns]
        if len(columns) * len(columns[0]) <= SMALL and all(
            column.dtype.kind in "biuf" and column.ndim == 1 for column in columns
        ):
            block = np.array(columns, dtype=float)
            if np.abs(block).max(initial=0) <= LARGEST:
                return block
        return [
            as_numbers(column, repr(label), self.rows, row or 0)
            for label, column in zip(labels, columns)
        ]

    def classes(self, target: str, instead: str = "regress") -> tuple[Array, Array]:
        """The target's classes, and each row's class number. `instead` predicts measurements."""
        classes, codes = as_classes(self.columns[target], repr(target), self.rows)
        if is_measured(classes):
            raise ValueError(
                f"{target!r} is a measurement, not a class: it has "
                f"{counted(len(classes), 'different number')}, from {classes[0]} to {classes[-1]}."
                f"\nTo predict an amount, use lt.{instead}. If the numbers really are names of "
                f"classes, make them text first: table.column({target!r}).astype(str)."
            )
        return classes, codes

    def amounts(self, target: str, instead: str = "classify") -> Array:
        """The target as numbers. `instead` is the function that predicts classes."""
        column = self.columns[target]
        try:
            return as_numbers(column, repr(target), self.rows)
        except ValueError as error:
            if "lt.encode_text" not in str(error):
                raise
        raise ValueError(
            f"{target!r} holds text, such as {str(max(column, key=bool))!r:.60}, which has no "
            f"average.\nTo predict a class, use lt.{instead}."
        )


def labeled(point: Any) -> dict[str, Any] | None:
    """A row's values by label, or None if it is a bare number or sequence."""
    if isinstance(point, Table):
        if point.num_rows != 1:
            raise ValueError(
                f"One row is needed here, but this Table has {point.num_rows:,}. "
                "Pick one with .row(number)."
            )
        point = point.row(0)
    if isinstance(point, Table.Row):
        return dict(point.asdict())
    is_row = isinstance(point, pd.Series) and all(isinstance(label, str) for label in point.index)
    return dict(point) if is_row or isinstance(point, Mapping) else None


def as_point(point: Any, name: str, features: Sequence[str] | None = None) -> Array:
    """One point's coordinates. If it carries labels, they are matched to the features'."""
    cells = labeled(point)
    if cells is None:
        values = as_numbers(as_array(point, name), name)
        if features is not None and len(values) != len(features):
            raise ValueError(
                f"{name} has {counted(len(values), 'value')}, but there should be "
                f"{len(features)}: one each for {quoted(features)}."
            )
        return values
    labels = list(cells) if features is None else features
    if absent := [label for label in labels if label not in cells]:
        raise ValueError(f"{name} has no value for {quoted(absent)}. It has {quoted(cells, 30)}.")
    values = np.array([cells[label] for label in labels])
    if (
        values.ndim == 1
        and values.dtype.kind in "biuf"
        and (np.abs(values) <= np.float64(LARGEST)).all()
    ):
        return values.astype(float)
    each = [as_numbers(np.array([cells[label]]), f"{name}'s {label!r}") for label in labels]
    return np.concatenate(each)
