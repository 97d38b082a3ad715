"""A mesh's faces, of any sizes, packed so that numpy can work on all of them at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import TypeAlias

import numpy as np

FacesLike: TypeAlias = "Faces | np.ndarray | Sequence[Sequence[int]]"


@dataclass(frozen=True, eq=False)
class Faces:
    """Reads as a list of faces, each a list of corner indices from 0.

    `indices` holds every face end to end, and `sizes` (F,) how many of them each face takes.
    """

    indices: np.ndarray
    sizes: np.ndarray

    @classmethod
    def of(cls, faces: FacesLike) -> "Faces":
        """Pack a list of faces, or an (F, n) array."""
        if isinstance(faces, Faces):
            return faces
        if isinstance(faces, np.ndarray):
            return cls(faces.astype(np.int64).ravel(), np.full(len(faces), faces.shape[-1]))
        return cls(np.fromiter(chain.from_iterable(faces), np.int64), np.fromiter(map(len, faces), np.int64))

    @classmethod
    def join(cls, *groups: FacesLike) -> "Faces":
        """The faces of each group in turn."""
        parts = [cls.of(group) for group in groups]
        return cls(np.concatenate([p.indices for p in parts]), np.concatenate([p.sizes for p in parts]))

    @cached_property
    def starts(self) -> np.ndarray:
        """(F + 1,): face f is `indices[starts[f]:starts[f + 1]]`."""
        return np.concatenate([[0], np.cumsum(self.sizes)])

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, face: int) -> list[int]:
        face = range(len(self))[face]
        return self.indices[self.starts[face] : self.starts[face + 1]].tolist()

    def __iter__(self) -> Iterator[list[int]]:
        indices = self.indices.tolist()
        return (indices[start:stop] for start, stop in pairwise(self.starts.tolist()))

    def following(self) -> np.ndarray:
        """For each place in `indices`, the next place round the same face."""
        places = np.arange(1, len(self.indices) + 1)
        places[self.starts[1:] - 1] = self.starts[:-1]
        return places

    def fans(self) -> np.ndarray:
        """(T, 3): every face fanned from its first corner. Face f's begin at row `starts[f] - 2 * f`."""
        face = np.repeat(np.arange(len(self)), self.sizes - 2)
        second = np.arange(len(face)) + 2 * face + 1
        return self.indices[np.stack([self.starts[face], second, second + 1], axis=1)]

    def reversed_where(self, turned: np.ndarray) -> "Faces":
        """These faces, with those marked in `turned` (F,) listed backward."""
        places = np.arange(len(self.indices))
        mirrored = np.repeat(self.starts[:-1] + self.starts[1:] - 1, self.sizes) - places
        return Faces(self.indices[np.where(np.repeat(turned, self.sizes), mirrored, places)], self.sizes)
