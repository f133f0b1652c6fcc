"""Random views of mazes of every kind, labelled pixel by pixel: what the network is trained on.

layouts (where the walls run) -> styles (what they are made of) -> signs (what is put on top) -> lens.
The numbers here are the ranges of the dice. To teach the network a new kind of picture, widen them.
"""

import numpy as np

from training.scenes import styles
from training.scenes.layouts import random_view
from training.scenes.lens import photographed
from training.scenes.stage import Scene

__all__ = ["Scene", "scene"]

STYLES = {
    styles.printed: 0.25,
    styles.inked: 0.06,
    styles.cartoon: 0.12,
    styles.built: 0.27,
    styles.taped: 0.05,
    styles.tiled: 0.06,
    styles.hedges: 0.06,
    styles.paths: 0.09,
    styles.no_maze: 0.04,
}


def scene(rng: np.random.Generator, side: int = 128) -> Scene:
    """A scene `side` pixels square.

    >>> made = scene(np.random.default_rng(0))
    >>> made.pixels.shape, made.wall.shape
    ((128, 128, 3), (128, 128))
    """
    style = list(STYLES)[rng.choice(len(STYLES), p=list(STYLES.values()))]
    roomy = style in (styles.built, styles.taped)
    made = Scene(rng, random_view(rng, side, square=style is styles.tiled, roomy=roomy))
    style(made)
    made.pixels = photographed(made, rng.random() < (0.9 if style in styles.PHOTOGRAPHED else 0.55))
    return made
