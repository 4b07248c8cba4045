"""Single solves from scratch, inputs of other shapes, and the largest size."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import wasserstein_distance

from harness import Bench, duration, ratio, require_equal, table, timed
from inputs import Atoms, gaussian, pot_distance, read_grid, ring, write_scene


def weighted(atoms: Atoms, seed: int) -> Atoms:
    return Atoms(atoms.points, np.random.default_rng(seed).exponential(size=len(atoms.points)))


def lattice(side: int, offset: float) -> Atoms:
    return Atoms(np.indices((side, side)).reshape(2, -1).T / 8 + offset)


SHAPES = {
    "Two Gaussians, 1,024": (gaussian(1024), gaussian(1024, seed=1)),
    "64-D, 512": (gaussian(512, 64), gaussian(512, 64, seed=1)),
    "Lopsided, 4,000 × 50": (gaussian(4000), ring(50)),
    "Lopsided, 50 × 4,000": (gaussian(50), ring(4000)),
    "Weighted, 1,000": (weighted(gaussian(1000), 3), weighted(ring(1000), 4)),
    "Lattices, 32²": (lattice(32, 0), lattice(32, 0.375)),
}


def compared(name: str, peer: float, ours: float) -> list[str]:
    return [name, duration(peer), duration(ours), ratio(peer / ours)]


def cold(bench: Bench, name: str, source: Atoms, target: Atoms) -> list[str]:
    ours = bench.timings("distance", write_scene(bench.folder, source, target))
    peer, value = timed(lambda: pot_distance(source, target))
    require_equal(ours["value"], value)
    return compared(name, peer, ours["seconds"])


def swept(bench: Bench, name: str, latent: Atoms, target: Atoms, side: int) -> list[str]:
    """A square of `side` nodes at the spacing of a 128² grid."""
    axis = (0, (side - 1) * 4 / 127, side)
    scene = write_scene(bench.folder, latent, target, axes=(axis, axis))
    run = bench.run("wganscape", "grid", scene, "--threads", 1)
    nodes = read_grid(run.output, 4)

    def solve(a: float, b: float) -> float:
        moved = Atoms(a + (1 + b / 4) * latent.points, latent.weights)
        if moved.points.shape[1] == 1:
            return float(wasserstein_distance(moved.points[:, 0], target.points[:, 0]))
        return pot_distance(moved, target)

    peer, values = timed(lambda: [solve(a, b) for a, b, _ in nodes])
    require_equal(nodes[:, 2], values)
    return compared(name, peer / len(nodes), run.cpu / side**2)


def single_solves(bench: Bench) -> Iterator[list[str]]:
    for atoms in (256, 1024, 2500, 5000):
        yield cold(bench, f"Gaussian and ring, {atoms:,}", gaussian(atoms), ring(atoms))
    for name, (source, target) in SHAPES.items():
        yield cold(bench, name, source, target)
    yield cold(bench, "64-D, 3,000", gaussian(3000, 64), gaussian(3000, 64, seed=1))


def sweeps(bench: Bench) -> Iterator[list[str]]:
    for atoms, side in ((100, 128), (1000, 128), (100_000, 24)):
        yield swept(bench, f"1-D, {atoms:,} (scipy)", gaussian(atoms, 1), gaussian(atoms, 1, seed=1), side)
    for name, (source, target) in SHAPES.items():
        yield swept(bench, name, source, target, 10)


def largest(bench: Bench) -> Iterator[list[str]]:
    scene = write_scene(bench.folder, gaussian(10_000), ring(10_000))
    solve = bench.timings("distance", scene)
    yield ["One solve", duration(solve["seconds"])]
    yield ["Peak memory", f"{solve['megabytes']:.0f} MB"]
    yield ["Longest wait to cancel", duration(bench.timings("cancel", scene)["seconds"])]


def run(bench: Bench) -> None:
    table(["One solve from scratch", "POT", "Ours", "Speed-up"], single_solves(bench))
    table(["Sweep, per node", "POT or scipy", "Ours", "Speed-up"], sweeps(bench))
    table(["10,000 atoms a side", "Ours"], largest(bench))
