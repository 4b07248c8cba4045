"""Single solves from scratch and short sweeps, for other shapes, metrics and kinds of data."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from harness import Bench, compared, require_equal, table, timed
from inputs import Atoms, gaussian, measurements, pot_distance, read_grid, ring, square, weighted, write_scene


@dataclass(frozen=True)
class Case:
    name: str
    source: Atoms
    target: Atoms
    metric: str = "euclidean"


def lattice(side: int, offset: float) -> Atoms:
    return Atoms(np.indices((side, side)).reshape(2, -1).T / 8 + offset)


SHAPES = [
    Case("Two Gaussians, 1,024", gaussian(1024), gaussian(1024, seed=1)),
    Case("64-D, 512", gaussian(512, 64), gaussian(512, 64, seed=1)),
    Case("Lopsided, 4,000 × 50", gaussian(4000), ring(50)),
    Case("Lopsided, 50 × 4,000", gaussian(50), ring(4000)),
    Case("Weighted, 1,000", weighted(gaussian(1000), 3), weighted(ring(1000), 4)),
    Case("Lattices, 32²", lattice(32, 0), lattice(32, 0.375)),
    Case("Manhattan, 1,024", gaussian(1024), ring(1024), "manhattan"),
    Case("Chebyshev, 1,024", gaussian(1024), ring(1024), "chebyshev"),
    Case("Rounded clusters, 2-D, 1,000 × 700", measurements(1000, 2, 1), measurements(700, 2, 2)),
    Case("Rounded clusters, 4-D, 1,000 × 700", measurements(1000, 4, 1), measurements(700, 4, 2)),
    Case("Gaussian and rounded clusters, 256 × 2,000", gaussian(256), measurements(2000, 2, 2)),
]


def cold(bench: Bench, case: Case) -> list[str]:
    ours = bench.timings("distance", write_scene(bench.folder, case.source, case.target, metric=case.metric))
    peer, value = timed(lambda: pot_distance(case.source, case.target, case.metric))
    require_equal(ours["value"], value)
    return compared(case.name, peer, ours["seconds"])


def swept(bench: Bench, case: Case) -> list[str]:
    side = 10
    scene = write_scene(bench.folder, case.source, case.target, axes=square(side), metric=case.metric)
    run = bench.typical("wganscape", "grid", scene, "--threads", 1)
    nodes = read_grid(run.output, 4)
    clouds = [Atoms(a + (1 + b / 4) * case.source.points, case.source.weights) for a, b, _ in nodes]
    peer, values = timed(lambda: [pot_distance(cloud, case.target, case.metric) for cloud in clouds])
    require_equal(nodes[:, 2], values)
    return compared(case.name, peer / len(nodes), run.cpu / side**2)


def single_solves(bench: Bench) -> Iterator[list[str]]:
    for atoms in (256, 1024, 2500, 5000):
        yield cold(bench, Case(f"Gaussian and ring, {atoms:,}", gaussian(atoms), ring(atoms)))
    for case in [*SHAPES, Case("64-D, 3,000", gaussian(3000, 64), gaussian(3000, 64, seed=1))]:
        yield cold(bench, case)


def run(bench: Bench) -> None:
    table(["One solve from scratch", "POT", "Ours", "Speed-up"], single_solves(bench))
    table(["Sweep, per node", "POT", "Ours", "Speed-up"], (swept(bench, case) for case in SHAPES))
