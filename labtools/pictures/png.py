"""A figure as a PNG file."""

import io

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from PIL import Image

from labtools.pictures.layout import Layout


def png_of(figure: Figure, dpi: int) -> bytes:
    """The file. A figure of ours is drawn only once, where `savefig` would rehearse it first."""
    opaque = figure.get_frameon() and to_rgba(figure.get_facecolor())[3] == 1
    file = io.BytesIO()
    if opaque and isinstance(figure.get_layout_engine(), Layout):
        pixels_of(figure, dpi).convert("RGB").save(file, "png", dpi=(dpi, dpi), compress_level=3)
    else:
        # A laid-out figure already holds its legend; a plain one must be stretched to take it in.
        with rc_context({"savefig.bbox": None if figure.get_layout_engine() else "tight"}):
            figure.savefig(file, format="png", dpi=dpi, facecolor="auto")
    return file.getvalue()


def pixels_of(figure: Figure, dpi: int) -> Image.Image:
    its_canvas, its_dpi = figure.canvas, figure.dpi
    canvas = FigureCanvasAgg(figure)
    try:
        figure.set_dpi(dpi)
        canvas.draw()
    finally:
        figure.set_dpi(its_dpi)
        figure.set_canvas(its_canvas)
    return Image.fromarray(np.asarray(canvas.buffer_rgba()))
