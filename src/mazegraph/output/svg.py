"""SVG elements as text, and their rendering. Nothing here knows of mazes."""

import base64
import html
import io
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from mazegraph.geometry import Placement

# libxml2, and so librsvg, refuses an attribute of ten million characters. These keep each one well under.
TILE = 2048
POINTS_PER_PATH = 20_000
LONG_ELEMENT, RELIEF = 50_000, " " * 5000
"""libxml2 also fails when its buffer holds that many, and empties it only in long text between elements."""
OVERLAP = 16
JPEG_QUALITY = 80
FONT = "DejaVu Sans"


def element(tag: str, *children: str, **attributes: str | float) -> str:
    """One element. `children` are SVG already; underscores in names become hyphens.

    >>> element("circle", r=1 / 3, stroke_width=2)
    '<circle r="0.3333" stroke-width="2"/>'
    """
    listed = "".join(f' {name.replace("_", "-")}="{_value(value)}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{''.join(children)}</{tag}>" if children else f"<{tag}{listed}/>"


def _value(value: str | float) -> str:
    return html.escape(value) if isinstance(value, str) else f"{round(value, 4):.10g}"


def layer(name: str, *children: str) -> str:
    """A group that an editor lists as a layer, or nothing if it would be empty."""
    if not any(children):
        return ""
    names = {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name}
    return element("g", *children, **names) + "\n"


def title(text: str) -> str:
    """What a viewer shows under the pointer, and a screen reader says."""
    return element("title", html.escape("".join(filter(str.isprintable, text))))


def _relieved(elements: Iterable[str]) -> str:
    return "".join(f"{text}{RELIEF if len(text) > LONG_ELEMENT else ''}\n" for text in elements)


def polyline(points: ArrayLike) -> str:
    """A line through x, y points of any number."""
    rounded = np.round(np.asarray(points, float), 2)
    starts = range(0, len(rounded) - 1, POINTS_PER_PATH)
    if len(starts) > 1 and (whole := rounded.astype(np.int32)).min() >= 0 and (whole == rounded).all():
        # A route through a lattice has millions of points, but few different numbers.
        numbers = np.arange(whole.max() + 1).astype("S")
        words = np.stack([np.char.add(numbers, b","), np.char.add(numbers, b" ")], axis=1)
        words = words.astype(f"S{len(numbers[-1]) + 1}")
        lists = (words[whole[at : at + POINTS_PER_PATH + 1], (0, 1)].tobytes() for at in starts)
        texts = (text.translate(None, b"\0")[:-1].decode() for text in lists)
    else:
        parts = (rounded[at : at + POINTS_PER_PATH + 1] for at in starts)
        texts = (" ".join(["%.9g,%.9g"] * len(part)) % tuple(part.ravel().tolist()) for part in parts)
    return _relieved(f'<polyline points="{text}"/>' for text in texts)


def paths(points: ArrayLike, offsets: ArrayLike) -> str:
    """Many lines in few elements: line i is ``points[offsets[i]:offsets[i + 1]]``.

    >>> paths([(0, 0), (1, 2), (5, 5), (6, 6)], [0, 2, 4]).strip()
    '<path d="M0,0 1,2M5,5 6,6"/>'
    """
    rounded = np.round(np.asarray(points, float), 2)
    steps = np.full(len(rounded), " %.9g,%.9g", object)
    steps[np.asarray(offsets)[:-1]] = "M%.9g,%.9g"
    elements = []
    for at in range(0, len(rounded) - 1, POINTS_PER_PATH):
        part = slice(at, at + POINTS_PER_PATH + 1)
        template = "M" + "".join(steps[part])[1:]
        elements.append(f'<path d="{template % tuple(rounded[part].ravel().tolist())}"/>')
    return _relieved(elements)


def dots(points: ArrayLike) -> str:
    """Lines of no length, which a stroke's caps make into discs or squares."""
    twice = np.repeat(points, 2, axis=0)
    return paths(twice, np.arange(0, len(twice) + 1, 2))


def stroked(shapes: str, colour: str, width: float, **style: str | float) -> str:
    """The outlines of `shapes`."""
    return element("g", shapes, fill="none", stroke=colour, stroke_width=width, **style) if shapes else ""


def image(pixels: Image.Image, placement: Placement, *, lossy: bool = False) -> str:
    """`pixels` embedded so that each lies where `placement` puts it. No metadata goes with them."""
    (x, y), (across, down) = placement.first, placement.pitch
    transform = f"matrix({across:.10g} 0 0 {down:.10g} {x - across / 2:.10g} {y - down / 2:.10g})"
    return element("g", _relieved(_tiles(pixels, lossy)), transform=transform)


def _tiles(pixels: Image.Image, lossy: bool) -> Iterator[str]:
    # Browsers know the style and librsvg the attribute; both keep enlarged pixels square.
    sharp = "" if lossy else ' image-rendering="optimizeSpeed" style="image-rendering:pixelated"'
    # Where tiles only meet, a seam shows; but one that lets the picture through must not be laid twice.
    side = TILE if pixels.has_transparency_data else TILE + OVERLAP
    for top in range(0, pixels.height, TILE):
        for left in range(0, pixels.width, TILE):
            tile = pixels.crop((left, top, min(left + side, pixels.width), min(top + side, pixels.height)))
            box = f'x="{left}" y="{top}" width="{tile.width}" height="{tile.height}"'
            yield f'<image {box}{sharp} xlink:href="{_data_address(tile, lossy)}"/>'


def _data_address(pixels: Image.Image, lossy: bool) -> str:
    kind, file = "jpeg" if lossy else "png", io.BytesIO()
    pixels.save(file, kind, quality=JPEG_QUALITY, compress_level=1)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def document(size: tuple[int, int], shown: tuple[int, int], *children: str, fitted: bool) -> str:
    """A file whose units are the pixels of a picture of `size`, and which opens at the size `shown`.

    A browser shrinks a `fitted` one to its window.
    """
    namespaces = {
        "xmlns": "http://www.w3.org/2000/svg",
        "xmlns:xlink": "http://www.w3.org/1999/xlink",
        "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
    }
    return element(
        "svg",
        "\n",
        *children,
        **namespaces,
        width=shown[0],
        height=shown[1],
        viewBox=f"-0.5 -0.5 {size[0]} {size[1]}",
        style="max-width:100%;max-height:100vh" if fitted else "",
        stroke_linejoin="round",
        stroke_linecap="round",
        font_family=f"{FONT}, Verdana, sans-serif",
    )


def as_png(svg: str, background: str | None = "white") -> bytes:
    """`svg` rendered at the size that it opens at."""
    import resvg_py

    # matplotlib's own font is installed wherever this package is; finding it does not import matplotlib.
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    font = Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf" / "DejaVuSans-Bold.ttf"
    return bytes(
        resvg_py.svg_to_bytes(svg, background=background, skip_system_fonts=True, font_files=[str(font)])
    )
