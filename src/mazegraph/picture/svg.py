"""Making an SVG safe to hand to the renderer."""

import base64
import io
import re
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from mazegraph.errors import MazeError
from mazegraph.limits import MAX_SVG_DEPTH, MAX_SVG_TAGS, check_pixels
from mazegraph.picture import raster

_REFERENCE = re.compile(r"""#([^\s)'"]+)""")
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_HARMLESS = re.compile(
    r"\s*(font|background|letter-|text-|transition|cursor|data-|aria-|id$|class$|content$)"
)
"""Properties and attributes that cannot change a wall."""
_LACKING = {
    "var(": "CSS variables",
    "calc(": "calc() in CSS",
    "non-scaling-stroke": "non-scaling strokes",
    "oklch(": "oklch() colours",
    "oklab(": "oklab() colours",
    "color-mix(": "color-mix() colours",
}
"""What the renderer skips without a word, and so draws walls wrongly or not at all."""


def self_contained(data: bytes) -> str:
    """The SVG with only the links that stay within it: the renderer would open any file that one names."""
    if data.count(b"<") > MAX_SVG_TAGS:
        raise MazeError(f"the SVG is too large: the limit is {MAX_SVG_TAGS:,} tags; export it as PNG")
    try:
        root = ElementTree.fromstring(data.lstrip())
        if root.tag == "svg":
            root.set("xmlns", "http://www.w3.org/2000/svg")
        elif not root.tag.endswith("}svg"):
            raise ValueError("its outer element is not <svg>")
        _check_depth(root)
        for element in root.iter():
            _check_features(element)
            for name, value in list(element.items()):
                if name.endswith("href") and not _stays_within(value.strip()):
                    del element.attrib[name]
        return ElementTree.tostring(root, encoding="unicode")
    except MazeError:
        raise
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise MazeError(f"not a picture, or a damaged SVG ({error}): export it again, or as PNG") from error


def _check_features(element: ElementTree.Element) -> None:
    sheet = element.text if element.tag.endswith("style") else element.get("style")
    declarations = (part.partition(":")[::2] for part in re.split("[;{}]", _COMMENT.sub("", sheet or "")))
    for name, value in (*declarations, *element.items()):
        for sign, feature in _LACKING.items():
            if sign in value and name != "style" and "}" not in name and not _HARMLESS.match(name):
                raise MazeError(
                    f"the SVG uses {feature}, which the renderer lacks: "
                    "open it in a browser, and print it to PDF or take a screenshot"
                )


def _check_depth(root: ElementTree.Element) -> None:
    """Go down a level at a time, through children and references. A ring of references has no bottom."""
    named = {element.get("id"): element for element in root.iter()}
    level = {root}
    for _ in range(MAX_SVG_DEPTH):
        # A hyperlink draws nothing, and may well point at what holds it.
        attributes = (item for element in level if not element.tag.endswith("}a") for item in element.items())
        values = (value for name, value in attributes if "href" in name or "url(" in value)
        referred = {named[name] for value in values for name in _REFERENCE.findall(value) if name in named}
        level = referred.union(*level)
    if level:
        raise MazeError(f"the SVG is nested over {MAX_SVG_DEPTH} deep: ungroup it, or export it as PNG")


def _stays_within(link: str) -> bool:
    """Whether a link is to a part of the SVG, or holds a picture itself. Too large a picture is refused."""
    header, _, payload = link.partition(",")
    if not header.startswith("data:"):
        return link.startswith("#") and not {"/", "\\"} & set(link)
    content = unquote_to_bytes(payload)
    if header.endswith("base64"):
        content = base64.b64decode(content + b"==")
    if content.lstrip().startswith(b"<"):
        return bool(self_contained(content))
    with raster.decoding():
        image = raster.open_image(io.BytesIO(content), content)
    if image is not None:
        check_pixels(*image.size)
    return image is not None
