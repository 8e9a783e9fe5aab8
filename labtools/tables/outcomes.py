"""Checking that actual and predicted values can be compared."""

from typing import Any

import numpy as np

from labtools.arrays.shapes import Array
from labtools.tables.errors import counted, listed
from labtools.tables.values import as_array, as_classes, as_numbers, holds_numbers


def paired(actual: Any, predicted: Any) -> tuple[Array, Array]:
    actual, predicted = as_array(actual, "'actual'"), as_array(predicted, "'predicted'")
    if len(actual) != len(predicted):
        raise ValueError(
            f"'actual' has {counted(len(actual), 'value')} and 'predicted' has {len(predicted):,}."
            "\nThere should be one prediction for each actual value. Are both from the test table?"
        )
    if len(actual) == 0:
        raise ValueError("There are no predictions to score.")
    return actual, predicted


def paired_numbers(actual: Any, predicted: Any) -> tuple[Array, Array]:
    actual, predicted = paired(actual, predicted)
    for name, values in ("'actual'", actual), ("'predicted'", predicted):
        if values.dtype.kind == "U":
            raise ValueError(
                f"{name} holds text, such as {str(values[0])!r:.40}, but this score is for "
                "numbers. To score predicted classes, use lt.accuracy."
            )
    return as_numbers(actual, "'actual'"), as_numbers(predicted, "'predicted'")


def paired_classes(actual: Any, predicted: Any) -> tuple[Array, Array, Array]:
    """All the classes in order, and each actual and each predicted value's class number."""
    actual, predicted = paired(actual, predicted)
    first, actual = as_classes(actual, "'actual'")
    second, predicted = as_classes(predicted, "'predicted'")
    if holds_numbers(first) != holds_numbers(second):
        raise ValueError(
            f"'actual' has values like {first.item(0)!r} and 'predicted' like {second.item(0)!r}."
            "\nThat compares numbers against text, which are never equal. Make both the same kind."
        )
    classes = np.union1d(first, second)
    if holds_numbers(classes) and not np.all(
        np.isfinite(exact := classes.astype(float)) & (exact == exact.round())
    ):
        raise ValueError(
            "These values are not all whole numbers, so they are amounts, not classes. "
            "To score predicted amounts, use lt.rmse."
        )
    return classes, classes.searchsorted(first)[actual], classes.searchsorted(second)[predicted]


def positives(actual: Any, predicted: Any, positive: Any) -> tuple[Array, Array]:
    """Which cases are actually of the class `positive`, and which are predicted to be."""
    classes, actual, predicted = paired_classes(actual, predicted)
    names = classes.tolist()
    if np.ndim(positive) > 0 or positive not in names:
        raise ValueError(
            f"positive is {positive!r:.40}, but no case is actually or predicted to be of that "
            f"class. The classes are {listed(map(repr, names), 10)}."
        )
    return actual == names.index(positive), predicted == names.index(positive)
