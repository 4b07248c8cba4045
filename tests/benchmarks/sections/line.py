"""1-D sweeps, against a loop over scipy's `wasserstein_distance`, or POT's `wasserstein_circle`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import ot
from scipy.stats import wasserstein_distance

from harness import Bench, compared, ratio, require_equal, table, timed
from inputs import Array, Atoms, gaussian, measurements, read_grid, square, weighted, write_scene

Move = Callable[[Array, float, float], Array]
SHIFT: tuple[str, Move] = "a + (1 + b/4)*z", lambda z, a, b: a + (1 + b / 4) * z
FOLD: tuple[str, Move] = "z*z*(z - a) - b*z", lambda z, a, b: z * z * (z - a) - b * z
CORNER: tuple[str, Move] = "abs(z - a/2) - b/2", lambda z, a, b: abs(z - a / 2) - b / 2


@dataclass(frozen=True)
class Case:
    name: str
    latent: Atoms
    target: Atoms
    generator: tuple[str, Move] = SHIFT
    metric: str = "euclidean"

    def solve(self, positions: Array) -> float:
        sides = positions, self.target.points[:, 0]
        if self.metric == "circle":  # POT's circle is one unit round
            return 2 * np.pi * float(ot.wasserstein_circle(*(side / (2 * np.pi) for side in sides))[0])
        return float(wasserstein_distance(*sides, self.latent.weights, self.target.weights))


def cases(count: int) -> Iterator[Case]:
    latent, target = gaussian(count, 1), gaussian(count, 1, seed=1)
    yield Case("equal sides", latent, target)
    yield Case("unequal sides", latent, gaussian(count * 7 // 10 + 1, 1, seed=1))
    yield Case("weighted", weighted(latent, 3), weighted(target, 4))
    yield Case("rounded clusters", measurements(count, 1, 1), measurements(count, 1, 2))
    yield Case("folded by a cubic", latent, target, FOLD)
    yield Case("folded by abs", latent, target, CORNER)
    yield Case("folded and weighted", weighted(latent, 3), weighted(target, 4), FOLD)
    yield Case("circle (POT)", latent, target, metric="circle")


def swept(bench: Bench, case: Case, side: int) -> list[str]:
    formula, move = case.generator
    scene = write_scene(bench.folder, case.latent, case.target, [formula], square(side), case.metric)
    run = bench.typical("wganscape", "grid", scene, "--threads", 1)
    count = len(case.latent.points)
    nodes = read_grid(run.output, max(4, 100_000 // count))
    clouds = [move(case.latent.points[:, 0], a, b) for a, b, _ in nodes]
    peer, values = timed(lambda: [case.solve(cloud) for cloud in clouds])
    require_equal(nodes[:, 2], values)
    peer /= len(nodes)
    started = ratio(peer * side**2 / (run.cpu - bench.start_up().cpu))
    return [*compared(f"{count:,}, {case.name}", peer, run.cpu / side**2), started]


def run(bench: Bench) -> None:
    sizes = (100, 128), (1000, 128), (100_000, 16)
    rows = (swept(bench, case, side) for count, side in sizes for case in cases(count))
    table(["1-D sweep, per node", "scipy", "Ours", "Speed-up", "Less start-up"], rows)
