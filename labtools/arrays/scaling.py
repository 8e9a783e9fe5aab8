"""Standard units."""

from typing import NamedTuple

import numpy as np

from labtools.arrays.shapes import Array, Columns


class Scale(NamedTuple):
    """Each column's mean and SD. The SD of a constant column is exactly 0."""

    means: Array
    sds: Array

    def apply(self, columns: Array) -> Array:
        """The columns in standard units. One whose SD is 0 becomes zeros: it counts for nothing."""
        units = columns - self.means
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


def centered(columns: Array) -> Centered:
    """The deviations of each column (each row of the 2-D array) from its mean."""
    columns = np.ascontiguousarray(columns)
    low, high = columns.min(axis=-1, keepdims=True), columns.max(axis=-1, keepdims=True)
    units = np.ldexp(0.5, np.frexp(np.maximum(-low, high))[1])
    deviations = columns / units
    means = deviations.sum(axis=-1, keepdims=True) / columns.shape[-1]
    deviations -= means
    varying = varies(low, high)
    if not varying.all():
        deviations *= varying
    return Centered(deviations, np.where(varying, means * units, low), units)


def scale_of(columns: Array) -> Scale:
    """The scale of each column (each row of the 2-D array). The SD divides by n, as np.std does."""
    deviations, means, units = centered(columns)
    deviations *= deviations
    variances = deviations.sum(axis=-1, keepdims=True) / deviations.shape[-1]
    return Scale(means, np.sqrt(variances) * units)


def in_units_of(using: Columns, *sets: Columns) -> list[Columns]:
    """Each set of columns in the standard units of `using`."""
    if isinstance(using, np.ndarray):
        scale = scale_of(using)
        return [scale.apply(np.asarray(columns)) for columns in sets]
    scales = [scale_of(column) for column in using]  # long columns are quicker one at a time
    return [list(map(Scale.apply, scales, columns)) for columns in sets]


def varies(low: Array, high: Array) -> Array:
    """Whether a column's extremes differ by more than rounding, as 0.3 and 0.1 + 0.2 do not."""
    return high - low > 4e-16 * abs(high)
