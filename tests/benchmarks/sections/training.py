"""Training with the default settings, the minibatch mean, and how good each critic is."""

import statistics

import numpy as np

from harness import Bench, compared, duration, require_equal, table, timed
from inputs import Array, Atoms, gaussian, pot_distance, write_scene

NETWORKS = ["clip", "gp", "lp", "spectral", "groupsort"]


def rows_of(text: str) -> Array:
    return np.atleast_2d(np.genfromtxt(text.splitlines(), delimiter=",", skip_header=1))


def converge(bench: Bench) -> None:
    cloud = gaussian(64, seed=3)
    scene = write_scene(bench.folder, cloud, Atoms(cloud.points + np.array([1.5, -1])), ["a + z1", "b + z2"])

    def row(critic: str) -> list[str]:
        runs = [bench.run("wganscape", "train", scene, "--critic", critic, "--seed", s) for s in range(10)]
        values = [rows_of(run.output)[:, 3] for run in runs]
        worst = max(value[-1] / value[0] for value in values)
        return [f"`{critic}`", f"{worst:.2g}", duration(max(run.cpu for run in runs))]

    header = ["400 steps, shifted cloud of 64", "Last V over first, worst of 10 seeds", "Slowest seed"]
    table(header, map(row, ["ideal", *NETWORKS]))


def against_peers(bench: Bench) -> None:
    latent, target = gaussian(256), gaussian(256, seed=1)
    scene = write_scene(bench.folder, latent, target, ["a + 1 + z1", "b + z2"])
    ours = bench.typical("wganscape", "train", scene, "--threads", 1)
    path = rows_of(ours.output)
    some = path[::20]
    peer, values = timed(
        lambda: [pot_distance(Atoms(latent.points + [a + 1, b]), target) for _, a, b, *_ in some]
    )
    require_equal(some[:, 3], values)
    rows = [compared("A step with the ideal critic, 256 atoms", peer / len(some), ours.cpu / len(path))]

    random = np.random.default_rng(0)
    for batch in (8, 64):
        ours = bench.typical("wganscape", "minibatch", scene, "--batch", batch, "--size", 32, "--threads", 1)
        pairs = [[Atoms(random.choice(side.points, batch)) for side in (latent, target)] for _ in range(64)]
        peer, _ = timed(lambda pairs=pairs: [pot_distance(*pair) for pair in pairs])  # type: ignore[misc]
        rows.append(compared(f"A node's mean over 64 batches of {batch}", peer, ours.cpu / 32**2))
    table(["Task", "POT", "Ours", "Speed-up"], rows)


def quality(bench: Bench) -> None:
    def medians(critic: str, *flags: str) -> list[str]:
        options = ["--critic", critic, "--steps", 0, "--warm-up", 2000, "--diagnostics", *flags]
        runs = [bench.run("wganscape", "train", "eight-gaussians", *options, "--seed", s) for s in range(5)]
        rows = [rows_of(run.output)[0] for run in runs]
        return [f"{statistics.median(row[column] for row in rows):.4g}" for column in (4, 5, 6)]

    exact = rows_of(bench.run("wganscape", "train", "eight-gaussians", "--steps", 0).output)[0, 3]
    table(
        ["Critic", "Estimate", "Cosine", "Lipschitz", "Published: estimate", "Cosine", "Lipschitz"],
        [["Optimal", *[f"{exact:.4g}", "1", "1"] * 2]]
        + [[f"`{critic}`", *medians(critic), *medians(critic, "--published")] for critic in NETWORKS],
    )


def run(bench: Bench) -> None:
    converge(bench)
    against_peers(bench)
    quality(bench)
