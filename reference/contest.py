"""Which triangles may show at each pixel: those that nothing sure to be there is sure to beat."""

import numpy as np

from reference.footprint import REACH, Footprints, extent, run_in_row
from reference.jit import kernel
from reference.ranks import Ranks, rank_range
from reference.sheets import sheet_ranks
from reference.spans import centres_between


def centres(pixel: np.ndarray, width: int) -> np.ndarray:
    """The (K,2) centres of pixels given by flat index."""
    return np.stack([pixel % width, pixel // width], axis=1) + 0.5


def rivals(
    footprints: Footprints, ranks: Ranks, sure: np.ndarray, winner: np.ndarray, background_rank: float
) -> tuple[np.ndarray, np.ndarray]:
    """Flat pixel indices, sorted, and the triangle (-1: background) that may show there instead of `winner`.

    `sure` (N,) says which triangles every right renderer draws; the rest can show but cannot hide.
    """
    width = winner.shape[1]
    table = np.array(ranks)
    # Nothing that ranks past a pixel's limit can show there. Whole triangles settle nearly every pixel,
    limit = np.full(winner.shape, float(background_rank))
    found = _contenders(footprints.corners, footprints.lines, table, sure, winner, limit)
    pixel, triangle = np.divmod(found, len(sure))
    limit, winner = limit.ravel(), winner.ravel()

    # and sheets settle those along shared edges.
    centre = centres(pixel, width)
    best, worst = ranks.at(triangle, centre)
    hides = sure[triangle]
    sheets = sheet_ranks(footprints, pixel[hides], triangle[hides], centre[hides], worst[hides])
    np.minimum.at(limit, pixel[hides], sheets)

    shows = best <= limit[pixel]
    bare = np.unique(pixel[limit[pixel] >= background_rank])
    pixel, triangle = np.append(bare, pixel[shows]), np.append(np.full(len(bare), -1), triangle[shows])
    others = np.flatnonzero(triangle != winner[pixel])
    others = others[np.argsort(pixel[others], kind="stable")]
    return pixel[others], triangle[others]


@kernel
def _contenders(
    corners: np.ndarray,
    lines: np.ndarray,
    table: np.ndarray,
    sure: np.ndarray,
    winner: np.ndarray,
    limit: np.ndarray,
) -> np.ndarray:
    """Lower `limit` wherever a sure triangle holds a pixel's whole square, then list what is within it.

    An entry is flat pixel index * N + triangle. A winner that holds the whole square is left out.
    """
    height, width = winner.shape
    found = []
    for listing in (False, True):
        for t in range(len(corners)):
            ranks = table[0, t], table[1, t], table[2, t], table[3, t], table[4, t], table[5, t], table[6, t]
            top, bottom = extent(corners[t], 1, REACH)
            first_row, end_row = centres_between(top, bottom, height, False)
            for y in range(first_row, end_row):
                start, stop = run_in_row(corners[t], lines[t], y, -REACH, width) if sure[t] else (0, 0)
                if not listing:
                    for x in range(start, stop):
                        limit[y, x] = min(limit[y, x], rank_range(ranks, x + 0.5, y + 0.5)[1])
                    continue
                first, end = run_in_row(corners[t], lines[t], y, REACH, width)
                for x in range(first, end):
                    if start <= x < stop and winner[y, x] == t:
                        continue
                    if rank_range(ranks, x + 0.5, y + 0.5)[0] <= limit[y, x]:
                        found.append((y * width + x) * len(corners) + t)
    return np.array(found)
