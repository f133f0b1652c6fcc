"""Words and little figures, set in the fonts that come with matplotlib."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

FONTS = (
    "DejaVuSans",
    "DejaVuSans-Bold",
    "DejaVuSans-Oblique",
    "DejaVuSansMono",
    "DejaVuSerif",
    "DejaVuSerif-Bold",
    "STIXGeneral",
    "STIXGeneralBolIta",
    "cmss10",
    "",
)
"""The last is Pillow's own. The first has the figures."""
FIGURES = "★☆☺☻♥♦♣♠♞♛♜♟⚑⚐✿❀✈☀☂☃☘☠⚓⚙⚽✖✚✪❄♫⌂◆▲●◉◎■🐭🐱🐮🐵😀😎"
HEIGHT = 48


@cache
def lettering(text: str, font: str) -> NDArray[np.float32]:
    """The cover of `text`, cut close."""
    from matplotlib import get_data_path

    path = Path(get_data_path(), "fonts", "ttf", f"{font}.ttf")
    face = ImageFont.truetype(path, HEIGHT) if font else ImageFont.load_default(HEIGHT)
    left, top, right, bottom = (int(edge) for edge in face.getbbox(text))
    image = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(image).text((2 - left, 2 - top), text, 255, face)
    return np.asarray(np.asarray(image) / 255, np.float32)
