"""Whether corners and faces are the surface of a solid. Meshes that have many right answers build on this."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.judge.expectation import Expectation, Mismatch
from grader.judge.plain import show

Array = NDArray[Any]
MAX_SIDES = 200_000
MAX_COORDINATE = 1e12
SAME_PLACE = 1e-6  # as a share of the mesh's size


class Flaw(Mismatch):
    """A Mismatch that says which property is lacking, so that two meshes can be wrong in the same way."""

    def __init__(self, lacking: str, message: str) -> None:
        super().__init__(message)
        self.lacking = lacking


class Solid(Expectation):
    """Any mesh with certain properties. A mistake is recognised by the first that it lacks."""

    def resembles(self, answer: Any, mistaken: Any) -> bool:
        found, theirs = self.mismatch(answer), self.mismatch(mistaken)
        return isinstance(found, Flaw) and isinstance(theirs, Flaw) and found.lacking == theirs.lacking


@dataclass(frozen=True, eq=False)
class Piece:
    """Faces that are joined along edges."""

    first_face: int
    corners: Array  # (n, 3)
    volume: float  # negative when wound inward
    holes: float  # 0 for a ball and 1 for a ring, by Euler's formula


@dataclass(frozen=True, eq=False)
class Surface:
    """Corners and faces as the student numbers them, from `first`. `name` says which face a message means."""

    corners: Array
    faces: list[tuple[int, ...]]
    first: int
    name: Callable[[int], str]

    def at(self, numbers: Any) -> Array:
        return self.corners[np.asarray(numbers) - self.first]

    @cached_property
    def used(self) -> list[int]:
        return sorted(set().union(*self.faces))

    @cached_property
    def outlines(self) -> list[tuple[list[int], Array]]:
        """For each size of face: which faces have it, and their corners' places (faces, size, 3)."""
        by_size = defaultdict(list)
        for index, face in enumerate(self.faces):
            by_size[len(face)].append(index)
        return [(chosen, self.at([self.faces[at] for at in chosen])) for chosen in by_size.values()]

    def solid_pieces(self, allowed_bend: Callable[[Array], Any]) -> list[Piece]:
        """Raises a Flaw unless every piece is closed, flat-faced and wound outward.

        `allowed_bend` gives, from faces' widths, how far their corners may lie off their planes.
        """
        self._check_numbers()
        size = np.ptp(self.at(self.used), axis=0).max()
        self._check_faces(SAME_PLACE * size, allowed_bend)
        pieces = list(self._pieces(self._neighbours(SAME_PLACE * size)))
        for piece in pieces:
            which = f"The piece that has {self.name(piece.first_face)}" if pieces[1:] else "The mesh"
            if abs(piece.volume) <= SAME_PLACE * np.ptp(piece.corners, axis=0).max() ** 3:
                raise Flaw("volume", f"{which} has no volume: its faces lie back to back.")
            if piece.volume < 0:
                raise Flaw("outward", f"{which} is inside out: seen from outside, its faces run clockwise.")
        return pieces

    def flaw(self, lacking: str, face: int, fault: str) -> Flaw:
        name = self.name(face)
        return Flaw(lacking, f"{name[0].upper()}{name[1:]}, {show(self.faces[face], 60)}, {fault}")

    def _check_numbers(self) -> None:
        if not self.faces:
            raise Flaw("faces", "There are no faces.")
        if sum(map(len, self.faces)) > MAX_SIDES:
            raise Flaw("size", f"The faces have more than {MAX_SIDES:,} sides in all, which is the limit.")
        if not (np.abs(self.corners) <= MAX_COORDINATE).all():
            raise Flaw("size", f"A coordinate is beyond ±{MAX_COORDINATE:g}, which is the limit.")
        numbers = range(self.first, self.first + len(self.corners))
        known = f"they run from {numbers[0]} to {numbers[-1]}" if numbers else "there are none"
        for index, face in enumerate(self.faces):
            if len(face) < 3:
                raise self.flaw("three corners", index, "has fewer than 3 corners.")
            if strays := [number for number in face if number not in numbers]:
                raise self.flaw("numbers", index, f"names {strays[0]}, which is no corner: {known}.")
            if len(set(face)) < len(face):
                raise self.flaw("different corners", index, "names a corner twice.")

    def _check_faces(self, tiny: float, allowed_bend: Callable[[Array], Any]) -> None:
        found = []
        for chosen, points in self.outlines:
            points = points - points.mean(axis=1, keepdims=True)
            # In each face's own axes, longest first, the third coordinate is the height above its plane.
            u, v, height = np.linalg.svd(points, full_matrices=False)[2].transpose(1, 0, 2)[:, :, None]
            plan, bend = np.vecdot(points, u) + 1j * np.vecdot(points, v), abs(np.vecdot(points, height))
            steps = np.roll(plan, -1, axis=1) - plan
            turns = np.angle(np.roll(steps, -1, axis=1) * steps.conj()).sum(axis=1) / (2 * np.pi)
            lengths = np.linalg.norm(np.roll(points, -1, axis=1) - points, axis=2)
            faults = (
                lengths.min(axis=1) <= tiny,
                abs(plan.imag).max(axis=1) <= tiny,
                bend.max(axis=1) > allowed_bend(2 * abs(plan).max(axis=1)),
                abs(turns).round() != 1,
            )
            found += [
                (rank, chosen[at.argmax()], bend[at.argmax()].max())
                for rank, at in enumerate(faults)
                if at.any()
            ]
        if found:
            rank, face, off = min(found)
            lacking, fault = (
                ("corners apart", "has two corners in the same place."),
                ("area", "has no area: its corners lie in a line."),
                ("flat", f"is not flat: a corner is {off:.2g} off the plane that fits it best."),
                ("outline", "crosses itself: its corners are not in order round its outline."),
            )[rank]
            raise self.flaw(lacking, face, fault)

    def _neighbours(self, tiny: float) -> list[list[int]]:
        """The faces beside each face, once every step from corner to corner is met by one coming back."""
        walkers = defaultdict(list)
        for index, loop in enumerate(self.faces):
            for place, number in enumerate(loop):
                walkers[loop[place - 1], number].append(index)
        beside: list[list[int]] = [[] for _ in self.faces]
        alone: list[tuple[int, int]] = []
        same_way: list[tuple[int, int]] = []
        for (a, b), going in walkers.items():
            coming = walkers.get((b, a), [])
            if len(going + coming) > 2:
                some = ", ".join(map(self.name, sorted(going + coming)[:3]))
                raise Flaw("two faces", f"The edge from corner {a} to {b} has more than two faces: {some}.")
            if not coming:
                (same_way if going[1:] else alone).append((a, b))
            beside[going[0]] += coming
        if alone:
            (a, b), face = alone[0], walkers[alone[0]][0]
            fault = f"has no face beyond its edge from corner {a} to {b}."
            twins = (np.linalg.norm(self.at(alone)[1:] - self.at((b, a)), axis=2) <= tiny).all(axis=1)
            if twins.any():
                d, c = alone[1 + twins.argmax()]
                raise self.flaw("joined", face, f"{fault} Another runs from {c} to {d}, in the same place.")
            raise self.flaw("closed", face, f"{fault} The mesh is open there.")
        if same_way:
            # The face that is turned over disagrees with more of its neighbours than they do.
            blame = np.bincount([face for step in same_way for face in walkers[step]])
            face = int((blame / [len(at) for at in self.faces[: len(blame)]]).argmax())
            a, b = next(step for step in same_way if face in walkers[step])
            other = self.name(sum(walkers[a, b]) - face)
            fault = f"runs from corner {a} to {b}, and so does {other}. One of them is wound backward."
            raise self.flaw("wound alike", face, fault)
        return beside

    def _pieces(self, beside: list[list[int]]) -> Iterator[Piece]:
        seen: set[int] = set()
        for start in range(len(self.faces)):
            if start in seen:
                continue
            seen.add(start)
            reached = [start]
            for face in reached:
                fresh = set(beside[face]) - seen
                seen |= fresh
                reached += fresh
            faces = [self.faces[face] for face in reached]
            corners = self.at(sorted(set().union(*faces)))
            # Each side of a face spans a tetrahedron with the face's last corner and one fixed point.
            spans = self.at([(face[-1], face[at - 1], face[at]) for face in faces for at in range(len(face))])
            volume = np.linalg.det(spans - corners[0]).sum() / 6
            yield Piece(start, corners, volume, 1 - (len(corners) - len(spans) / 2 + len(faces)) / 2)
