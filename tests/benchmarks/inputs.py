"""Seeded point sets, the scene files that hold them, and POT's answer for them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import ot
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

Array = NDArray[np.float64]
Axis = tuple[float, float, int]  # low, high, nodes


@dataclass(frozen=True)
class Atoms:
    points: Array  # atoms × dimension
    weights: Array | None = None

    def masses(self) -> Array:
        weights = np.ones(len(self.points)) if self.weights is None else self.weights
        return weights / float(weights.sum())


def gaussian(count: int, dimension: int = 2, seed: int = 0) -> Atoms:
    return Atoms(np.random.default_rng(seed).normal(size=(count, dimension)))


def ring(count: int) -> Atoms:
    """Eight Gaussians on a circle, as in the built-in law."""
    angles = np.arange(count) * np.pi / 4
    centres = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    return Atoms((centres + 0.02 * gaussian(count, seed=1).points) / 1.414)


def weighted(atoms: Atoms, seed: int) -> Atoms:
    return Atoms(atoms.points, np.random.default_rng(seed).exponential(size=len(atoms.points)))


def measurements(count: int, dimension: int, seed: int) -> Atoms:
    """Like a table of field data: uneven skewed clusters, one decimal, and rows entered twice."""
    centres = np.random.default_rng(5).normal(scale=2, size=(4, dimension))
    random = np.random.default_rng(seed)
    clusters = random.choice(4, size=count, p=[0.5, 0.3, 0.15, 0.05])
    points = np.round(centres[clusters] + random.lognormal(-1, 0.7, size=(count, dimension)), 1)
    points[: count // 5] = random.choice(points, size=count // 5)
    return Atoms(points)


def pot_distance(source: Atoms, target: Atoms, metric: str = "euclidean") -> float:
    costs = cdist(source.points, target.points, "cityblock" if metric == "manhattan" else metric)
    return float(ot.emd2(source.masses(), target.masses(), costs, numItermax=10**9))


def square(side: int) -> tuple[Axis, Axis]:
    """`side` nodes a side, at the spacing of a 128² grid."""
    axis = (0, (side - 1) * 4 / 127, side)
    return axis, axis


def write_scene(
    folder: Path,
    latent: Atoms,
    target: Atoms,
    formula: Sequence[str] = (),
    axes: tuple[Axis, Axis] = ((-2, 2, 128), (-2, 2, 128)),
    metric: str = "euclidean",
) -> Path:
    """A scene over the parameters a and b. Without a formula, a shifts the atoms and b scales them."""
    formula = formula or [f"a + (1 + b/4)*z{k + 1}" for k in range(latent.points.shape[1])]
    lines = ["format = 1", f'metric = "{metric}"']
    for name, atoms in (("latent", latent), ("target", target)):
        lines += [f"[{name}]", f'file = "{name}.csv"']
        columns = [f"x{k}" for k in range(atoms.points.shape[1])]
        cells = atoms.points
        if atoms.weights is not None:
            lines.append('weight_column = "weight"')
            columns.append("weight")
            cells = np.column_stack([cells, atoms.weights])
        np.savetxt(folder / f"{name}.csv", cells, delimiter=",", header=",".join(columns), comments="")
    lines += ["[generator]", f"formula = {json.dumps(list(formula))}", "[parameters]"]
    lines += [f"{name} = {{ range = [{axis[0]}, {axis[1]}] }}" for name, axis in zip("ab", axes, strict=True)]
    lines += ["[grid]", 'axes = ["a", "b"]', f"size = [{axes[0][2]}, {axes[1][2]}]"]
    path = folder / "scene.toml"
    path.write_text("\n".join(lines) + "\n")
    return path


def read_grid(text: str, count: int) -> Array:
    """(a, b, value) at `count` nodes drawn from the output of `wganscape grid`."""
    nodes = np.loadtxt(text.splitlines(), delimiter=",", skiprows=1, usecols=(0, 1, 2))
    return np.random.default_rng(2).permutation(nodes)[:count]
