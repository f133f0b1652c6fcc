"""Light, lens and compression."""

import cv2
import numpy as np

from training.scenes.stage import Layer, Scene, blurred
from training.scenes.surfaces import colour, lettered


def photographed(scene: Scene, by_camera: bool) -> Layer:
    """The scene's pixels as a file would hold them: bytes, and not floats."""
    rng, pixels = scene.rng, scene.pixels.clip(0, 1)
    if scene.chance(0.08):  # a watermark over everything
        scene.paint(colour(scene, 0, 1.5), lettered(scene) * np.float32(rng.uniform(0.1, 0.4)))
        pixels = scene.pixels.clip(0, 1)
    # A large picture is reduced before the network sees it, and so comes out sharp and free of noise.
    reduced = scene.chance(0.45)
    if by_camera:
        light = np.exp(scene.noise(80) * rng.uniform(0, 0.25)) * scene.between(0.62, 1.25)
        if scene.chance(0.25):  # the shadow of a hand or a cloud
            light *= 1 - rng.uniform(0.1, 0.55) * np.clip(scene.noise(70) * scene.between(2, 25), 0, 1)
        pixels = pixels * light[..., None] * rng.normal(1, 0.06, 3).astype(np.float32)
        if scene.chance(0.2):  # glare or haze
            pixels += (1 - pixels) * (np.clip(scene.noise(45) - 0.3, 0, 1) * rng.uniform(0.1, 0.6))[..., None]
        pixels = pixels.clip(0) ** np.float32(scene.between(0.75, 1.35))
    if by_camera and not reduced:
        pixels = blurred(pixels, 0.25 + rng.random() ** 2 * (0.4 + 0.03 * scene.pitch))
        if scene.chance(0.2):
            pixels = 2 * pixels - blurred(pixels, 1.3)
        pixels += scene.noise(rng.choice([1, 1.7]))[..., None] * np.float32(0.03 * rng.random() ** 2)
    elif not by_camera and scene.chance(0.3):
        pixels = blurred(pixels, rng.uniform(0.3, 0.9))
    levels = (pixels.clip(0, 1) * 255 + 0.5).astype(np.uint8)
    if not reduced and scene.chance(0.5):
        _, data = cv2.imencode(".jpg", levels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))])
        return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return np.asarray(levels)
