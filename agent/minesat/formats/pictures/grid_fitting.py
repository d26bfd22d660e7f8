"""Fitting a grid of cells to a screenshot, from a rough guess at the cells' size."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minesat.formats.pictures.lattice import Axis, Lattice, cut_patches
from minesat.formats.pictures.networks import find_cells
from minesat.formats.pictures.periods import PERIODS, repeats_in

LEAST_AGREEMENT = 0.3  # of a seed's patches, from 0 to 1
PATCHES_A_SIDE = 12


def starting_grids(image: Image.Image) -> list[Lattice]:
    """Lattices that are right near their cell 0, the clearest first."""
    seeds, patches, scale = [], [], 1
    while min(image.size) >= 3 * PERIODS.start:
        for lattice in repeats_in(image):
            patches.append(cut_patches(image, lattice, range(-2, 2), range(-2, 2), 2))
            seeds.append(Lattice(*(Axis(start * scale, pitch * scale) for start, pitch in lattice)))
        image, scale = image.reduce(2), 2 * scale
    if not seeds:
        return []
    phases = find_cells(np.array(patches)).mean(axis=(1, 2))
    agreements = np.abs(phases).min(axis=1)
    return [
        Lattice(*map(_moved, seeds[number], phases[number]))
        for number in np.argsort(-agreements, kind="stable")
        if agreements[number] > LEAST_AGREEMENT
    ]


def _moved(axis: Axis, phase: complex) -> Axis:
    return Axis(axis.at(float(np.angle(phase)) / math.tau), axis.pitch)


def grown_grid(image: Image.Image, lattice: Lattice) -> Lattice:
    """A seed, fitted to ever more of its board."""
    reach, support = 3, 0.0
    while True:
        near = range(-reach, reach + 1)
        lattice, agreeing = fitted(image, lattice, near, near)
        if agreeing < 1.3 * support or reach * lattice.down.pitch > max(image.size):
            return lattice
        reach, support = 2 * reach, agreeing


def fitted(
    image: Image.Image, lattice: Lattice, rows: range, columns: range
) -> tuple[Lattice, float]:
    """The lattice that best suits those cells, and about how many of them agree with it."""
    rows, columns = (
        range(max(cells.start, within.start), min(cells.stop, within.stop))
        for cells, within in zip((rows, columns), lattice.cells_within(image, 0.5), strict=True)
    )
    if min(len(rows), len(columns)) < 2:
        return lattice, 0
    step = max(round(math.sqrt(len(rows) * len(columns)) / PATCHES_A_SIDE), 1)
    phases = find_cells(cut_patches(image, lattice, rows, columns, step))
    down, agreeing = _refined(lattice.down, rows[:-1:step], phases[..., 0].sum(axis=1))
    across, _ = _refined(lattice.across, columns[:-1:step], phases[..., 1].sum(axis=0))
    return Lattice(down, across), agreeing * step**2


def _refined(axis: Axis, starts: range, phases: NDArray[np.complexfloating]) -> tuple[Axis, float]:
    """A wrong pitch shows as a phase that drifts along the axis, so try each rate of drift."""
    middles = np.array(starts) + 1
    most = min(0.06, 0.5 / max(np.abs(middles).max(), 1))
    drifts = np.linspace(-most, most, 201)
    sums = np.exp(-1j * math.tau * drifts[:, None] * middles) @ phases
    best = (np.abs(sums) * (1 - 0.1 * np.abs(drifts))).argmax()  # of equals, the least change
    pitch = axis.pitch * (1 + float(drifts[best]))
    return Axis(_moved(axis, sums[best]).start, pitch), float(np.abs(sums[best]))
