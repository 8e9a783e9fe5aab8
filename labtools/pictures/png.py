"""A figure as a PNG file."""

import io
import struct
import zlib

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import putchunk

from labtools.pictures.layout import Layout


def png_of(figure: Figure, dpi: int) -> bytes:
    """The file. A figure of ours is drawn only once, where `savefig` would rehearse it first."""
    opaque = figure.get_frameon() and to_rgba(figure.get_facecolor())[3] == 1
    if opaque and isinstance(figure.get_layout_engine(), Layout):
        return encoded(pixels_of(figure, dpi), dpi)
    file = io.BytesIO()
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


def encoded(image: Image.Image, dpi: int) -> bytes:
    """An opaque image as a PNG, with no filter on its rows.

    Pillow always tries the filters, which suit photographs. On a plot's flat colors, they take
    several times as long and save little space.
    """
    rows = np.frombuffer(image.tobytes("raw", "RGB"), np.uint8).reshape(image.height, -1)
    rows = np.pad(rows, [(0, 0), (1, 0)])  # a 0 in front of a row means no filter
    per_meter, file = round(dpi / 0.0254), io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">2I5B", *image.size, 8, 2, 0, 0, 0))  # 8-bit RGB
    putchunk(file, b"pHYs", struct.pack(">2IB", per_meter, per_meter, 1))
    putchunk(file, b"IDAT", zlib.compress(rows.data, level=3))
    putchunk(file, b"IEND")
    return file.getvalue()
