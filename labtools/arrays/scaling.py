"""Standard units."""

from typing import NamedTuple

import numpy as np

from labtools.arrays.shapes import Array


class Scale(NamedTuple):
    """Each column's mean and SD. The SD of a constant column is exactly 0."""

    means: Array
    sds: Array

    def apply(self, columns: Array) -> Array:
        """The columns in standard units. One whose SD is 0 becomes zeros: it counts for nothing."""
        units = columns - self.means
        units /= np.where(self.sds > 0, self.sds, np.inf)
        return units


def scale_of(columns: Array) -> Scale:
    """The scale of each column (each row of the 2-D array). The SD divides by n, as np.std does."""
    columns = np.ascontiguousarray(columns)
    count = columns.shape[-1]
    low, high = columns.min(axis=-1, keepdims=True), columns.max(axis=-1, keepdims=True)
    # Dividing by a power of two changes no digit, and keeps the squares within a float's range.
    unit = np.ldexp(0.5, np.frexp(np.maximum(-low, high))[1])
    deviations = columns / unit
    means = deviations.sum(axis=-1, keepdims=True) / count
    deviations -= means
    deviations *= deviations
    sds = np.sqrt(deviations.sum(axis=-1, keepdims=True) / count)
    varying = varies(low, high)
    return Scale(np.where(varying, means * unit, low), sds * unit * varying)


def varies(low: Array, high: Array) -> Array:
    """Whether a column's extremes differ by more than rounding, as 0.3 and 0.1 + 0.2 do not."""
    return high - low > 4e-16 * abs(high)
