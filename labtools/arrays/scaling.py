"""Standard units."""

from typing import NamedTuple

import numpy as np

from labtools.arrays.shapes import SHORT, Array, Columns, slices


class Scale(NamedTuple):
    """Each column's mean and SD. The SD of a constant column is exactly 0."""

    means: Array
    sds: Array

    def apply(self, columns: Columns) -> Array:
        """The columns in standard units. One whose SD is 0 becomes zeros: it counts for nothing."""
        units = np.subtract(columns, self.means)
        units /= np.where(self.sds > 0, self.sds, np.inf)
        if not self.sds.all():
            units += 0.0  # so that -0 shows as 0
        return units


class Centered(NamedTuple):
    """Columns less their means, each in a unit that keeps squares within a float's range.

    The units are powers of two, so they change no digit. A constant column is all zeros.
    """

    deviations: Array
    means: Array
    units: Array


def centered(columns: Columns) -> Centered:
    """The deviations from the mean, of one column or of each row of a 2-D array."""
    columns = np.ascontiguousarray(columns)
    count = columns.shape[-1]
    with np.errstate(all="ignore"):
        means = columns.sum(axis=-1, keepdims=True) / count
        deviations = columns - means
        spreads = np.sqrt(np.einsum("...i,...i", deviations, deviations) / count)[..., None]
    if ((1e-50 + 1e-9 * abs(means) < spreads) & (spreads < 1e50)).all():
        return Centered(deviations, means, np.ones(means.shape))
    # Some column is huge or tiny, or may be constant.
    low, high = columns.min(axis=-1, keepdims=True), columns.max(axis=-1, keepdims=True)
    units, varying = np.ldexp(0.5, np.frexp(np.maximum(-low, high))[1]), varies(low, high)
    np.divide(columns, units, out=deviations)
    means = deviations.sum(axis=-1, keepdims=True) / count
    deviations -= means
    deviations *= varying
    return Centered(deviations, np.where(varying, means * units, low), units)


def scale_of(columns: Columns) -> Scale:
    """The scale of one column, or of each row of a 2-D array. The SD divides by n, like np.std."""
    deviations, means, units = centered(columns)
    deviations *= deviations
    variances = deviations.sum(axis=-1, keepdims=True) / deviations.shape[-1]
    return Scale(means, np.sqrt(variances) * units)


def in_units_of(using: Columns, *sets: Columns) -> list[Columns]:
    """Each set of columns in the standard units of `using`."""
    if len(using[0]) > 5 * SHORT:  # long columns are quicker one at a time
        scales = [scale_of(column) for column in using]
        return [list(map(Scale.apply, scales, columns)) for columns in sets]
    pieces = [scale_of(using[part]) for part in slices(len(using), 2**16 // len(using[0]))]
    scale = Scale(*map(np.concatenate, zip(*pieces)))
    return [scale.apply(columns) for columns in sets]


def varies(low: Array, high: Array) -> Array:
    """Whether a column's extremes differ by more than rounding, as 0.3 and 0.1 + 0.2 do not."""
    return high - low > 4e-16 * abs(high)
