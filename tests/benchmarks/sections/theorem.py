"""What the theorem adds to the grid: kinks, the probe and continuous laws, against their time budgets."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import ot
from scipy.spatial.distance import cdist

from harness import Bench, compared, duration, table, timed
from inputs import Array, Atoms, gaussian, ring, write_scene

CONTINUOUS = """format = 1
latent = { law = "normal", mean = 0, sd = 1 }
generator = { formula = ["a + b*z"] }
parameters = { a = { range = [-2, 2] }, b = { range = [0.1, 3] } }
grid = { axes = ["a", "b"], size = [128, 128] }
[target]
law = "mixture"
components = [{ law = "normal", mean = -1, sd = 0.3 }, { law = "normal", mean = 1.5, sd = 0.6 }]
"""

BOUNDED = {
    "rotation": ["(1 + b)*(cos(a)*z1 - sin(a)*z2)", "(1 + b)*(sin(a)*z1 + cos(a)*z2)"],
    "tanh and relu": ["tanh(a*z1 + b)*z2 + relu(a*z2 - b*z1)", "z1*exp(b*z2) + sin(3*a*z1)"],
}


def budgets(bench: Bench) -> Iterator[list[str]]:
    shift = ["a + z1", "b + z2"]
    times = bench.timings("kinks", write_scene(bench.folder, gaussian(256), ring(256), shift))
    yield [
        "Kinks of a 128² grid, 256 atoms",
        duration(times["kinks"]),
        f"{duration(times['grid'])}, the grid",
    ]
    for atoms, budget in ((256, 0.016), (1024, 0.25)):
        times = bench.timings("probe", write_scene(bench.folder, gaussian(atoms), ring(atoms), shift))
        for kind, key in (("first", "seconds"), ("dragged", "dragged")):
            yield [
                f"Probe with critic and bounds, {atoms:,} atoms, {kind}",
                duration(times[key]),
                duration(budget),
            ]
    for name, formula in BOUNDED.items():
        times = bench.timings("bounds", write_scene(bench.folder, gaussian(1024), ring(1024), formula))
        yield [f"Lipschitz bound, 1,024 atoms, {name}", duration(times["seconds"]), duration(0.1)]
    scene = bench.folder / "continuous.toml"
    scene.write_text(CONTINUOUS)
    run = bench.typical("wganscape", "grid", scene, "--threads", 1)
    yield ["128² grid, a normal law against a mixture", duration(run.cpu), duration(1)]


def critics(bench: Bench) -> Iterator[list[str]]:
    """The peer takes POT's dual as it comes, uncentred, and extends it over the targets with NumPy."""
    points = gaussian(20_000, seed=2).points

    def peer(latent: Atoms, target: Atoms) -> Array:
        costs = cdist(latent.points, target.points)
        _, log = ot.emd(latent.masses(), target.masses(), costs, numItermax=10**9, log=True)
        parts = np.array_split(points, 200)
        return np.concatenate([(log["v"] - cdist(part, target.points)).max(axis=1) for part in parts])

    for atoms in (256, 1024, 2500):
        sides = gaussian(atoms), ring(atoms)
        ours = bench.timings("critic", write_scene(bench.folder, *sides))
        yield compared(f"{atoms:,} atoms", timed(partial(peer, *sides))[0], ours["seconds"])


def built_in(bench: Bench) -> Iterator[list[str]]:
    for line in bench.run("wganscape", "scenes").output.splitlines():
        name = line.split()[0]
        times = bench.timings("kinks", name)
        yield [name, duration(times["grid"]), duration(times["kinks"])]


def run(bench: Bench) -> None:
    table(["Task, one thread", "Time", "Budget"], budgets(bench))
    table(["Solve, and the critic at 20,000 points", "POT and NumPy", "Ours", "Speed-up"], critics(bench))
    table(["Built-in scene, one thread", "Grid", "Kinks"], built_in(bench))
