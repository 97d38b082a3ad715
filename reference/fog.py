"""Fog. It thickens with view depth w, for NDC z is close to 1 over nearly the whole view."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reference.camera import Camera, view_depth
from reference.frame import Frame
from reference.jit import formula, kernel
from reference.threads import PIXELS_PER_THREAD, my_parts, share
from reference.vectors import Vector


@formula
def _thickness(w: Vector, start: float, end: float) -> Vector:
    return np.minimum(np.maximum((w - start) / (end - start), np.float32(0)), np.float32(1))


@dataclass(frozen=True)
class Fog:
    """Clear as far as view depth `start`, and nothing but the sky's `color` from `end` on."""

    color: tuple[int, int, int]
    start: float
    end: float

    def __post_init__(self) -> None:
        if not -np.inf < self.start < self.end < np.inf:
            raise ValueError(f"fog must start before it ends, not at {self.start} and {self.end}")

    def blend(self, colors: ArrayLike, w: ArrayLike) -> np.ndarray:
        """Colours (..., 3) as seen at view depths (...), truncated to uint8."""
        colors = np.asarray(colors, dtype=np.float64)
        thickness = _thickness(np.asarray(w, dtype=np.float64)[..., None], self.start, self.end)
        return (colors + thickness * (self.color - colors)).astype(np.uint8)

    def cover(self, frame: Frame, camera: Camera) -> None:
        """`blend` each pixel of a frame in place. It works in float32, so a channel may be 1 level off."""
        height, sky = len(frame.depth), np.array(self.color, np.float32)
        depths = np.array([camera.near, camera.far, self.start, self.end], np.float32)
        threads = frame.depth.size // PIXELS_PER_THREAD
        share(_cover, frame.color.reshape(height, -1), frame.depth, sky, *depths, threads=threads)


@kernel
def _cover(
    counter: np.ndarray,
    color: np.ndarray,
    depth: np.ndarray,
    sky: np.ndarray,
    near: float,
    far: float,
    start: float,
    end: float,
) -> None:
    red, green, blue = sky
    for y in my_parts(counter, len(depth)):
        for x in range(depth.shape[1]):
            thickness = _thickness(view_depth(depth[y, x], near, far), start, end)
            for k, toward in enumerate((red, green, blue)):
                channel = np.float32(color[y, 3 * x + k])
                color[y, 3 * x + k] = channel + thickness * (toward - channel)
