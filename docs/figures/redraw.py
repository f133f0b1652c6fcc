"""Redraw every example picture and figure: ``uv run python docs/figures/redraw.py``. Needs Chromium."""

import tempfile
from pathlib import Path

import pictures
from PIL import Image
from screenshot import screenshot

import mazegraph
from mazegraph import Edits, Redrawing, Solution, Verdict
from mazegraph.output.film import drawn

FIGURES = Path(__file__).parent
EXAMPLES = FIGURES.parents[1] / "examples"
GUTTER = 12


def drawing(result: Solution | Verdict | Redrawing, **how: object) -> Image.Image:
    """What ``-o x.png`` writes."""
    with tempfile.TemporaryDirectory() as folder:
        result.save(Path(folder, "x.png"), **how)
        return Image.open(Path(folder, "x.png")).convert("RGB")


def side_by_side(panels: list[Image.Image], height: int) -> Image.Image:
    """The panels in a row, on white."""
    panels = [panel.resize((round(panel.width * height / panel.height), height)) for panel in panels]
    row = Image.new("RGB", (sum(panel.width + GUTTER for panel in panels) - GUTTER, height), "white")
    left = 0
    for panel in panels:
        row.paste(panel, (left, 0))
        left += panel.width + GUTTER
    return row


def stacked(rows: list[Image.Image]) -> Image.Image:
    """The rows one above another, as wide as the first."""
    turned = [row.transpose(Image.Transpose.TRANSPOSE) for row in rows]
    return side_by_side(turned, rows[0].width).transpose(Image.Transpose.TRANSPOSE)


def figures() -> dict[str, Image.Image]:
    """Each figure, by the name of its file."""
    photo, loops = (mazegraph.solve(EXAMPLES / name) for name in ("photo.jpg", "loops.png"))
    hedge, edits = mazegraph.Maze(EXAMPLES / "hedge.jpg"), Edits.load(EXAMPLES / "hedge.edits.json")
    story = [drawing(hedge.solve(edits=known)) for known in (None, Edits(walls=edits.walls), edits)]
    office = mazegraph.Maze(EXAMPLES / "map.yaml")
    robots = [
        drawing(office.solve(start="-0.5m,3m", end="8.3m,-1.3m", clearance=radius))
        for radius in ("0.25m", "0.4m")
    ]
    arena = mazegraph.solve(EXAMPLES / "arena.jpg", size="1.08m,1.08m")
    game, homework = mazegraph.solve(EXAMPLES / "game.png"), mazegraph.judge(EXAMPLES / "homework.jpg")
    gallery = [drawing(photo), drawing(arena), drawing(homework)], [drawing(game), robots[0]]
    site, exits = mazegraph.Maze(EXAMPLES / "site.png"), [(14, 70), (465, 250)]
    rooms = [(400, 60), (80, 260), (250, 260), (240, 60)]
    tour = site.solve(start=exits[0], end=exits[1], via=rooms, any_order=True)
    steps = list(mazegraph.follow(EXAMPLES / "run.gif", start="red", end="bottom"))
    originals = (EXAMPLES / name for name in ("arena.jpg", "photo.jpg"))
    redrawn = [each for path in originals for each in (Image.open(path), drawing(mazegraph.redraw(path)))]
    return {
        "site.png": side_by_side(
            [drawing(site.solve(start=(250, 170), ends=exits), show="front"), drawing(tour)], 320
        ),
        "follow.jpg": side_by_side([Image.fromarray(drawn(step)) for step in steps[::11]], 320),
        "redrawn.jpg": side_by_side(redrawn, 280),
        "gallery.jpg": stacked([side_by_side(row, 400) for row in gallery]),
        "flat.jpg": side_by_side([drawing(arena, show="walls"), drawing(arena, flat=True)], 400),
        "stages.jpg": side_by_side([drawing(photo, show="stages")], 660),
        "fronts.png": side_by_side([drawing(loops, show="fronts")], 760),
        "hedge.jpg": side_by_side(story, 400),
        "robot.png": side_by_side(robots, 320),
        "page.png": screenshot(),
    }


def save(figure: Image.Image, path: Path) -> None:
    """Save a figure small: a JPEG without blurring its colours, and a PNG with a palette."""
    if path.suffix == ".jpg":
        figure.save(path, quality=80, subsampling=0, optimize=True)
    else:
        small = figure.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
        small.save(path, optimize=True)


if __name__ == "__main__":
    pictures.write(EXAMPLES)
    for name, figure in figures().items():
        save(figure, FIGURES / name)
