"""Where the board is already drawn on, as a raster, so that a box takes no longer to test in a tangle."""

import numpy as np

from ttrai.board.picture.links import Floats, Indices

_FINEST_CELL = 1.5
_MOST_CELLS = 1_000_000


class Ink:
    """The union of some discs."""

    def __init__(self, centers: Floats, radii: Floats) -> None:
        self._cell = max(_FINEST_CELL, float(np.sqrt(np.ptp(centers, axis=0).prod() / _MOST_CELLS)))
        # A coarse raster could miss a disc's rim, so the discs grow with the cells.
        radii = radii + self._cell - _FINEST_CELL
        border = radii.max() + 3 * self._cell
        self._origin = centers.min(axis=0) - border
        self._last = np.ceil((centers.max(axis=0) + border - self._origin) / self._cell).astype(int)

        inked = np.zeros(self._last + 1, dtype=bool)
        cells = self._cells(centers)
        for radius in np.unique(radii):
            reach = int(radius / self._cell)
            x, y = np.mgrid[-reach : reach + 1, -reach : reach + 1]
            disc = np.hypot(x, y) * self._cell <= radius
            middles = cells[radii == radius]
            inked[middles[:, :1] + x[disc], middles[:, 1:] + y[disc]] = True
        self._totals = inked.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    def area_under(self, centers: Floats, half_size: Floats | float) -> Floats:
        """How much ink each box would cover."""
        (left, top), (right, bottom) = (
            self._cells(corners).T for corners in (centers - half_size - self._cell, centers + half_size)
        )
        totals = self._totals
        cells = totals[right, bottom] - totals[left, bottom] - totals[right, top] + totals[left, top]
        return np.asarray(cells * self._cell**2)

    def _cells(self, points: Floats) -> Indices:
        return np.asarray(np.clip((points - self._origin) // self._cell, 0, self._last), dtype=np.intp)
