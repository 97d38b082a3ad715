"""Generated meshes, (corners, faces), judged by the shape that they make and not by how they are built."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.judge.arrays import finite_array
from grader.judge.expectation import Mismatch
from grader.judge.indices import whole_rows
from grader.judge.plain import describe_type, show
from grader.judge.solid import Array, Flaw, Piece, Solid, Surface
from grader.text import count

TOLERANCE = 1e-4  # for shapes about 1 across


@dataclass(frozen=True)
class Shape(Solid):
    name: str
    pieces: int
    holes: int  # through each piece
    volume: list[float]  # the least and the most, for each piece

    @abstractmethod
    def check_form(self, surface: Surface, pieces: list[Piece]) -> None:
        """Raise a Flaw unless a sound mesh is this shape."""

    def describe(self) -> str:
        return f"a closed {self.name} with flat faces, wound outward"

    def verify(self, answer: Any) -> None:
        if not isinstance(answer, list | tuple) or len(answer) != 2:
            raise Mismatch(f"Expected 2 things, (corners, faces), but got {describe_type(answer)}")
        corners = finite_array(answer[0], (None, 3), "corners of shape (V, 3)")
        faces = whole_rows(answer[1], "a list of faces, each a list of indices")
        surface = Surface(corners, faces, 0, "face {}".format)
        pieces = surface.solid_pieces(lambda _: TOLERANCE)
        if len(pieces) != self.pieces:
            raise Flaw("pieces", f"It is in {count(len(pieces), 'piece')}, but should be in {self.pieces}.")
        self.check_form(surface, pieces)
        least, most = self.volume
        for piece in pieces:
            which = f"The piece that has face {piece.first_face}"
            if piece.holes != self.holes:
                euler = f"{2 - 2 * piece.holes:g}, but should be {2 - 2 * self.holes}"
                raise Flaw("holes", f"{which} is joined up wrongly: corners - edges + faces is {euler}.")
            if not least <= piece.volume <= most:
                raise Flaw(
                    "filled",
                    f"{which} holds a volume of {piece.volume:.4g}, not {least} to {most}. Look for faces"
                    " that join corners which are not neighbours.",
                )


@dataclass(frozen=True)
class Round(Shape):
    """The points `rounding` away from a rectangle, spun round the y axis: a sphere, torus or cylinder.

    The rectangle's middle is `ring` from the axis, and `box` is half its width and height.
    """

    ring: float
    box: list[float]
    rounding: float
    gap: list[float]  # the least and the most that the farthest middle of a face or an edge may be off it
    most_faces: int

    def distance(self, points: Array) -> Array:
        across = np.hypot(points[..., 0], points[..., 2]) - self.ring
        beyond = np.abs(np.stack([across, points[..., 1]], axis=-1)) - self.box
        outside, inside = np.linalg.norm(np.maximum(beyond, 0), axis=-1), np.minimum(beyond.max(axis=-1), 0)
        return np.abs(outside + inside - self.rounding)

    def check_form(self, surface: Surface, pieces: list[Piece]) -> None:
        off = self.distance(surface.at(surface.used))
        _check_corners(surface, "placed", off, f"is {off.max():.3g} off the {self.name}'s surface")
        gaps = np.empty(len(surface.faces))
        for chosen, points in surface.outlines:
            middles = np.hstack([(points + np.roll(points, 1, axis=1)) / 2, points.mean(1, keepdims=True)])
            gaps[chosen] = self.distance(middles).max(axis=1)
        least, most = self.gap
        if gaps.max() > most + TOLERANCE:
            fault = f"strays {gaps.max():.3g} from the {self.name}. At this detail {most:.3g} is the most."
            raise surface.flaw("fine", int(gaps.argmax()), fault)
        if gaps.max() < least:
            fault = f"It is finer than this detail asks: its gap is {gaps.max():.3g}, under {least:.3g}."
            raise Flaw("coarse", fault)
        if len(surface.faces) > self.most_faces:
            fault = f"It has {len(surface.faces):,} faces. At this detail {self.most_faces:,} is the most."
            raise Flaw("coarse", fault)


@dataclass(frozen=True)
class Twisted(Shape):
    """Square floors from y = 0 up, each `rise` above the last and turned by `turn` radians, either way."""

    storeys: int
    radius: float  # of a floor's corners
    rise: float
    turn: float

    def check_form(self, surface: Surface, pieces: list[Piece]) -> None:
        points = surface.at(surface.used)
        plan, floor = _from_above(points), (points[:, 1] / self.rise).round().clip(0, self.storeys)
        height = abs(points[:, 1] - floor * self.rise)
        _check_corners(surface, "placed", height, f"is not on a floor, at a multiple of {self.rise:.4g}")
        # A cap may be fanned from its middle.
        outer = (abs(plan) > TOLERANCE) | (floor % self.storeys != 0)
        _check_corners(
            surface, "placed", abs(abs(plan) - self.radius) * outer, f"is not {self.radius} from the axis"
        )
        for level, corners in enumerate(np.bincount(floor[outer].astype(int), minlength=self.storeys + 1)):
            if corners != 4:
                raise Flaw(
                    "floors", f"The floor at y {level * self.rise:.4g} has {count(corners, 'corner')}."
                )
        # The fourth power is the same for all four corners of a square.
        untwisted = [np.exp(4j * (np.angle(plan) - way * self.turn * floor)) for way in (1, -1)]
        lowest = np.where(outer, floor, np.inf).argmin()
        off = min((abs(at - at[lowest]) * outer * self.radius / 4 for at in untwisted), key=np.max)
        fault = f"is at the wrong angle for squares that turn {np.degrees(self.turn):.4g}° a storey"
        _check_corners(surface, "turned", off, fault)
        for chosen, outline in surface.outlines:
            if (tall := np.ptp(outline[..., 1], axis=1) > 1.5 * self.rise).any():
                raise surface.flaw("storeys", chosen[tall.argmax()], "spans more than one storey.")


@dataclass(frozen=True)
class Spiral(Shape):
    """Wedges from y = 0 up, each `rise` above the last and spanning the next `turn` radians."""

    radii: list[float]
    rise: float
    thickness: float
    turn: float

    def check_form(self, surface: Surface, pieces: list[Piece]) -> None:
        starts = []
        for step, piece in enumerate(sorted(pieces, key=lambda piece: piece.corners[:, 1].min())):
            which, plan = f"Step {step}, which has face {piece.first_face},", _from_above(piece.corners)
            heights = step * self.rise, step * self.rise + self.thickness
            for what, values, limits in (
                ("y", piece.corners[:, 1], heights),
                ("radius", abs(plan), self.radii),
            ):
                if not np.allclose((values.min(), values.max()), limits, 0, TOLERANCE):
                    spans = (
                        f"{values.min():.4g} to {values.max():.4g}, not {limits[0]:.4g} to {limits[1]:.4g}"
                    )
                    raise Flaw("placed", f"{which} reaches from {what} {spans}.")
                if (off := abs(values[:, None] - limits).min(axis=1)).max() > TOLERANCE:
                    at = f"{values[off.argmax()]:.4g}, which is neither {limits[0]:.4g} nor {limits[1]:.4g}"
                    raise Flaw("placed", f"{which} has a corner at {what} {at}.")
            angles = np.angle(plan / plan[0])
            if abs(np.ptp(angles) - self.turn) > 10 * TOLERANCE:
                spans = f"{np.degrees(np.ptp(angles)):.4g}°, not {np.degrees(self.turn):.4g}°"
                raise Flaw("turned", f"{which} spans {spans}.")
            starts.append(np.angle(plan[0]) + angles.min())
        turns = np.angle(np.exp(1j * np.diff(starts)))
        for step, turned in enumerate(turns, 1):
            if abs(turned - (right := np.copysign(self.turn, turns[0]))) > 10 * TOLERANCE:
                angle = f"{np.degrees(turned):.4g}°, not {np.degrees(right):.4g}°"
                raise Flaw("turned", f"From the step below, step {step} is turned {angle}.")


def _from_above(points: Array) -> Array:
    """Complex numbers, whose size is the distance from the y axis and whose angle is the turn round it."""
    return points[:, 2] + 1j * points[:, 0]


def _check_corners(surface: Surface, lacking: str, errors: Array, fault: str) -> None:
    if errors.max() > TOLERANCE:
        corner = surface.used[errors.argmax()]
        raise Flaw(lacking, f"Corner {corner}, {show(surface.at(corner).round(4))}, {fault}.")
