"""Every loss but W1 beside its fastest peer, on one thread and in processor time.

Between atoms, "One distance" is a call of the library from scratch. "Per node" is the whole `wganscape grid`
command, gradients and marks included, over a square at the spacing of a 128² grid. The peer computes values
only, at a few of the same nodes, and is not charged for the target's term with itself. The run fails unless
the values agree to a relative 1e-9, or 1e-7 for `sinkhorn` and for laws.
"""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import ot
from scipy.integrate import quad
from scipy.optimize import brentq
from scipy.spatial.distance import cdist, pdist
from scipy.special import ndtr, ndtri, rel_entr
from scipy.stats import energy_distance, ks_2samp

from harness import Bench, duration, ratio, require_equal, table, timed
from inputs import Array, Atoms, gaussian, read_grid, ring, write_scene

Against = Callable[[Array], float]  # the loss of generated points against a target that is bound already
Peer = Callable[[Array], Against]


def emd(costs: Array) -> float:
    return float(ot.emd2(*map(ot.unif, costs.shape), costs, numItermax=10**9))


def w2(y: Array) -> Against:
    if y.shape[1] == 1:
        return lambda x: math.sqrt(ot.emd2_1d(x[:, 0], y[:, 0]))
    return lambda x: math.sqrt(emd(cdist(x, y, "sqeuclidean")))


def dudley(y: Array) -> Against:
    return lambda x: emd(np.minimum(cdist(x, y), 2))


def mmd(y: Array) -> Against:
    def within(x: Array) -> float:
        return float(2 * np.exp(-0.5 * pdist(x, "sqeuclidean")).sum() + len(x)) / len(x) ** 2

    constant = within(y)
    return lambda x: math.sqrt(constant + within(x) - 2 * np.exp(-0.5 * cdist(x, y, "sqeuclidean")).mean())


def energy(y: Array) -> Against:
    if y.shape[1] == 1:
        return lambda x: float(energy_distance(x[:, 0], y[:, 0])) ** 2
    constant = 2 * pdist(y).sum() / len(y) ** 2
    return lambda x: float(2 * cdist(x, y).mean() - 2 * pdist(x).sum() / len(x) ** 2 - constant)


def sinkhorn(y: Array) -> Against:
    def entropic(first: Array, second: Array) -> float:
        a, b = ot.unif(len(first)), ot.unif(len(second))
        _, log = ot.sinkhorn(a, b, cdist(first, second), 0.1, numItermax=5000, stopThr=1e-9, log=True)
        return float(0.1 * (a @ np.log(log["u"] / a) + b @ np.log(log["v"] / b)))

    constant = entropic(y, y)
    return lambda x: entropic(x, y) - (entropic(x, x) + constant) / 2


def kolmogorov(y: Array) -> Against:
    return lambda x: float(ks_2samp(x[:, 0], y[:, 0], method="asymp").statistic)


def on_masses(compare: Callable[[Array, Array], float]) -> Peer:
    def between(x: Array, y: Array) -> float:
        both = np.vstack([y, x])
        keys = both.view(np.complex128) if both.shape[1] == 2 else both  # far faster than axis=0
        places, index = np.unique(keys[:, 0], return_inverse=True)
        p, q = (np.bincount(side, minlength=len(places)) / len(side) for side in np.split(index, [len(y)]))
        return compare(p, q)

    return lambda y: lambda x: between(x, y)


PEERS: dict[str, Peer] = {
    "w2": w2,
    "dudley": dudley,
    "mmd": mmd,
    "energy": energy,
    "sinkhorn": sinkhorn,
    "kolmogorov": kolmogorov,
    "tv": on_masses(lambda p, q: float(np.abs(p - q).sum() / 2)),
    "js": on_masses(lambda p, q: float((rel_entr(p, (p + q) / 2) + rel_entr(q, (p + q) / 2)).sum() / 2)),
    "kl": on_masses(lambda p, q: float(rel_entr(p, q).sum())),
}


def clouds(count: int, dimension: int) -> tuple[str, Atoms, Atoms]:
    target = ring(count) if dimension == 2 else gaussian(count, dimension, seed=1)
    scale = min(1, 2 / math.sqrt(dimension))  # so that distances stay near the bandwidth
    latent = gaussian(count, dimension)
    return f"{dimension}-D, {count:,}", Atoms(scale * latent.points), Atoms(scale * target.points)


def counts(count: int, dimension: int) -> tuple[str, Atoms, Atoms]:
    """Whole numbers, many of them shared."""
    draw = np.random.default_rng(5).integers
    latent, target = (Atoms(draw(k, 12 - k, (count, dimension)).astype(np.float64)) for k in (0, 1))
    return f"{dimension}-D counts, {count:,}", latent, target


SMALL, LARGE, WIDE = clouds(64, 2), clouds(1500, 2), clouds(500, 64)
LINES = [clouds(100, 1), clouds(50_000, 1)]
MASSES = [SMALL, counts(1000, 1), clouds(20_000, 2), LINES[1]]
INPUTS = {
    "w2": [SMALL, clouds(1000, 2), WIDE, *LINES],
    "dudley": [SMALL, clouds(1000, 2), WIDE, clouds(500, 1)],
    "mmd": [SMALL, LARGE, WIDE, clouds(1000, 1)],
    "energy": [SMALL, LARGE, WIDE, *LINES],
    "sinkhorn": [SMALL, clouds(500, 2), clouds(300, 64)],
    "kolmogorov": LINES,
    "tv": MASSES,
    "js": MASSES,
    "kl": MASSES,
}


def per_node(
    bench: Bench, scene: Path, nodes: int, peer: Callable[[float, float], float], tolerance: float
) -> list[str]:
    run = bench.run("wganscape", "grid", scene, "--threads", 1)
    some = read_grid(run.output, 3)
    seconds, values = timed(lambda: [peer(a, b) for a, b, _ in some], 0.1)
    require_equal(some[:, 2], values, tolerance)
    return compared(seconds / len(some), run.cpu / nodes)


def compared(peer: float, ours: float) -> list[str]:
    return [duration(peer), duration(ours), ratio(peer / ours)]


def scene_of(bench: Bench, loss: str, latent: Atoms, target: Atoms, side: int) -> Path:
    axis = (0.01, 0.01 + (side - 1) * 4 / 127, side)
    path = write_scene(bench.folder, latent, target, axes=(axis, axis))
    path.write_text(f'loss = "{loss}"\n{path.read_text()}')
    return path


def between_atoms(bench: Bench, loss: str, latent: Atoms, target: Atoms) -> list[str]:
    tolerance = 1e-7 if loss == "sinkhorn" else 1e-9
    ours = bench.timings("distance", scene_of(bench, loss, latent, target, 2))
    seconds, value = timed(lambda: PEERS[loss](target.points)(latent.points), 0.1)
    require_equal(ours["value"], value, tolerance)
    side = int(np.clip(math.sqrt(0.4 / ours["seconds"]), 6, 128))
    against = PEERS[loss](target.points)
    scene = scene_of(bench, loss, latent, target, side)
    return compared(seconds, ours["seconds"]) + per_node(
        bench, scene, side**2, lambda a, b: against(a + (1 + b / 4) * latent.points), tolerance
    )


@dataclass(frozen=True)
class Mixture:
    parts: tuple[tuple[float, float, float], ...]  # weight, mean, deviation

    def density(self, x: float) -> float:
        return sum(w * math.exp(-(((x - m) / s) ** 2) / 2) / s for w, m, s in self.parts) / math.sqrt(
            math.tau
        )

    def below(self, x: float) -> float:
        return sum(w * math.erfc((m - x) / s / math.sqrt(2)) for w, m, s in self.parts) / 2


def integral(function: Callable[[float], float], reach: float = 12) -> float:
    return float(quad(function, -reach, reach, epsabs=1e-10, epsrel=1e-9, limit=200, points=(-1, 1))[0])


def between_laws(loss: str, data: Mixture, mean: float, deviation: float) -> float:
    model = Mixture(((1, mean, deviation),))

    def travel(x: float) -> float:
        share = min(max(data.below(x), 1e-300), 1 - 1e-16)
        return float(data.density(x) * (mean + deviation * ndtri(share) - x) ** 2)

    def relative(x: float) -> float:
        p = data.density(x) + 1e-300
        return p * (math.log(p * deviation * math.sqrt(math.tau)) + ((x - mean) / deviation) ** 2 / 2)

    def mixed(x: float) -> float:
        p, q = data.density(x) + 1e-300, model.density(x) + 1e-300
        return (p * math.log(2 * p / (p + q)) + q * math.log(2 * q / (p + q))) / 2

    def kernel_mean(law: Mixture, x: float) -> float:
        return sum(
            w * math.exp(-((x - m) ** 2) / (2 + 2 * s * s)) / math.hypot(1, s) for w, m, s in law.parts
        )

    def witnessed(x: float) -> float:
        return (data.density(x) - model.density(x)) * (kernel_mean(data, x) - kernel_mean(model, x))

    if loss in ("tv", "kolmogorov"):
        xs = np.linspace(-12, 12, 97)
        signs = np.sign([data.density(x) - model.density(x) for x in xs.tolist()])
        changes = np.flatnonzero(np.diff(signs))
        roots = [brentq(lambda x: data.density(x) - model.density(x), *xs[k : k + 2]) for k in changes]
        gaps = [0, *(data.below(x) - float(ndtr((x - mean) / deviation)) for x in roots), 0]
        return float(np.abs(np.diff(gaps)).sum() / 2 if loss == "tv" else np.abs(gaps).max())
    value = integral(
        {
            "w2": travel,
            "mmd": witnessed,
            "energy": lambda x: 2 * (data.below(x) - model.below(x)) ** 2,
            "js": mixed,
            "kl": relative,
        }[loss]
    )
    return math.sqrt(value) if loss in ("w2", "mmd") else value


def law_row(bench: Bench, loss: str, data: Mixture, side: int = 48) -> list[str]:
    parts = ", ".join(f'{{ law = "normal", weight = {w}, mean = {m}, sd = {s} }}' for w, m, s in data.parts)
    scene = bench.folder / "laws.toml"
    scene.write_text(
        f'format = 1\nloss = "{loss}"\n[target]\nlaw = "mixture"\ncomponents = [{parts}]\n'
        '[latent]\nlaw = "normal"\nmean = 0\nsd = 1\n[generator]\nformula = ["a + b*z"]\n'
        "[parameters]\na = { range = [-2, 2] }\nb = { range = [0.3, 1.5] }\n"
        f'[grid]\naxes = ["a", "b"]\nsize = [{side}, {side}]\n'
    )
    return per_node(bench, scene, side**2, lambda a, b: between_laws(loss, data, float(a), float(b)), 1e-7)


def atom_rows(bench: Bench) -> Iterator[list[str]]:
    for loss, inputs in INPUTS.items():
        for name, latent, target in inputs:
            yield [f"`{loss}`, {name}", *between_atoms(bench, loss, latent, target)]


def law_rows(bench: Bench) -> Iterator[list[str]]:
    laws = {"normal": Mixture(((1, 0.5, 0.75),)), "mixture": Mixture(((0.75, -1, 0.2), (0.25, 1.5, 0.3)))}
    for loss in ("w2", "mmd", "energy", "kolmogorov", "tv", "js", "kl"):
        for name, data in laws.items():
            yield [f"`{loss}`, {name}", *law_row(bench, loss, data)]


def largest_rows(bench: Bench) -> Iterator[list[str]]:
    for loss in ("mmd", "energy", "sinkhorn", "tv"):
        scene = scene_of(bench, loss, *clouds(10_000, 2)[1:], 128)
        wait = bench.timings("cancel", scene)["seconds"]
        once = bench.timings("distance", scene)
        yield [f"`{loss}`", duration(once["seconds"]), f"{once['megabytes']:.0f} MB", duration(wait)]


def run(bench: Bench) -> None:
    warnings.filterwarnings("ignore", "Sinkhorn did not converge")  # its value is checked against ours
    table(
        ["Atoms", "Peer, one distance", "Ours", "Speed-up", "Peer, per node", "Ours", "Speed-up"],
        atom_rows(bench),
    )
    table(["A normal law against a law", "scipy, per node", "Ours", "Speed-up"], law_rows(bench))
    table(
        ["10,000 atoms a side", "One distance", "Peak memory", "Longest wait to cancel"], largest_rows(bench)
    )
