"""Making room around the axes for their labels and legend."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

MARGIN = 0.12  # inches


class Layout(ConstrainedLayoutEngine):
    """Constrained layout, with a shortcut for one set of axes that measures the lettering once.

    Measuring it again and again takes longer than drawing the picture.
    """

    def __init__(self) -> None:
        super().__init__(w_pad=MARGIN, h_pad=MARGIN)

    def execute(self, figure: Figure) -> Any:
        alone = len(figure.axes) == 1 and not (figure.texts or figure.legends)
        if not (alone and fitted(figure.axes[0])):
            return super().execute(figure)


def fitted(ax: Axes) -> bool:
    """Stretch the axes to fill the figure, and say whether that could be done in one step."""
    outer = ax.get_tightbbox(for_layout_only=True)
    assert outer is not None
    figure, ticks = ax.figure, [ax.get_xticks(), ax.get_yticks()]
    overhang = outer.get_points() - ax.bbox.get_points()
    corners = figure.bbox.padded(-MARGIN * figure.dpi).get_points() - overhang
    if ((corners[1] - corners[0]) / ax.bbox.size < 0.8).any():
        return False
    ax.set_position(Bbox(corners / figure.bbox.size))
    ax.set_in_layout(True)  # set_position turns it off
    ax.apply_aspect()
    return all(map(np.array_equal, ticks, [ax.get_xticks(), ax.get_yticks()]))
