"""Planes through ReLU networks, gradients included, against NumPy and POT giving each node's value alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from harness import Bench, duration, ratio, require_equal, table, timed
from inputs import Array, Atoms, gaussian, pot_distance, read_grid, ring

POINTS = 256  # a side


@dataclass(frozen=True)
class Case:
    widths: tuple[int, ...]
    nodes: int  # per axis
    peer_nodes: int


CASES = [
    Case((2, 64, 64, 2), 128, 100),
    Case((2, 64, 64, 2), 49, 100),
    Case((2, 256, 256, 2), 25, 50),
    Case((2, 1000, 1000, 2), 7, 10),
]


def random_weights(widths: tuple[int, ...], seed: int) -> list[Array]:
    """A matrix and a bias for each layer, of the size that keeps the points' spread."""
    random = np.random.default_rng(seed)
    weights = []
    for inputs, outputs in pairwise(widths):
        weights += [random.normal(0, np.sqrt(2 / inputs), (outputs, inputs)), random.normal(0, 0.1, outputs)]
    return weights


def write_network(path: Path, weights: list[Array]) -> None:
    nodes, last = [], "z"
    for k in range(0, len(weights), 2):
        if k > 0:
            nodes.append(helper.make_node("Relu", [last], [last := f"h{k}"]))
        nodes.append(helper.make_node("Gemm", [last, f"p{k}", f"p{k + 1}"], [last := f"x{k}"], transB=1))
    ends = [[helper.make_tensor_value_info(name, onnx.TensorProto.DOUBLE, [1, 2])] for name in ("z", last)]
    tensors = [numpy_helper.from_array(tensor, f"p{k}") for k, tensor in enumerate(weights)]
    onnx.save(helper.make_model(helper.make_graph(nodes, "generator", ends[0], ends[1], tensors)), path)


def generate(weights: list[Array], points: Array) -> Array:
    for k in range(0, len(weights), 2):
        points = (np.maximum(points, 0) if k > 0 else points) @ weights[k].T + weights[k + 1]
    return points


def measure(bench: Bench, case: Case) -> list[str]:
    latent, target = gaussian(POINTS), ring(POINTS)
    origin, first, second = (random_weights(case.widths, seed) for seed in range(3))
    for name, weights in ("origin", origin), ("u", first), ("v", second):
        write_network(bench.folder / f"{name}.onnx", weights)
    scene = bench.folder / "network.toml"
    scene.write_text(
        f"target.points = {target.points.tolist()}\nlatent.points = {latent.points.tolist()}\n"
        f"generator.network = 'origin.onnx'\ngrid.size = [{case.nodes}, {case.nodes}]\n"
        "plane.u.direction = 'u.onnx'\nplane.v.direction = 'v.onnx'\n"
    )
    ours = bench.typical("wganscape", "grid", scene, "--threads", 1)
    avx2 = bench.timings("avx2", scene)["grid"] / case.nodes**2

    def value_at(u: float, v: float) -> float:
        weights = [w + u * a + v * b for w, a, b in zip(origin, first, second, strict=True)]
        return pot_distance(Atoms(generate(weights, latent.points)), target)

    nodes = read_grid(ours.output, case.peer_nodes)
    seconds, values = timed(lambda: [value_at(u, v) for u, v, _ in nodes])
    require_equal(nodes[:, 2], values)
    peer, per_node = seconds / case.peer_nodes, ours.cpu / case.nodes**2
    full = bench.timings("gradient", scene)
    return [
        f"{'-'.join(map(str, case.widths))}, {case.nodes} × {case.nodes}",
        duration(peer),
        duration(per_node),
        ratio(peer / per_node),
        ratio(peer / avx2),
        ratio(full["gradient"] / full["value"]),
        f"{full['megabytes']:.0f} MB",
    ]


def rows(bench: Bench) -> Iterator[list[str]]:
    return (measure(bench, case) for case in CASES)


def run(bench: Bench) -> None:
    header = ["Network, nodes", "NumPy and POT per node", "Ours", "Speed-up", "With AVX2"]
    table([*header, "Full gradient, in values", "Its memory"], rows(bench))
