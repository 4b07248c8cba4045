"""`wganscape grid`, gradients and marks included, against POT solving each node for its value alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

import numpy as np

from harness import Bench, duration, ratio, require_equal, table, timed
from inputs import Array, Atoms, gaussian, pot_distance, read_grid, ring, write_scene

NODES = 128  # per axis

# Sources, targets, columns of the grid that are swept, and nodes that POT solves.
SIZES = [(64, 64, 128, 1000), (256, 256, 128, 100), (300, 272, 128, 80), (1024, 1024, 12, 16)]


@dataclass(frozen=True)
class Generator:
    name: str
    formula: tuple[str, str]
    move: Callable[[Array, float, float], Array]
    a: tuple[float, float]
    b: tuple[float, float]


GENERATORS = [
    Generator("shift", ("a + z1", "b + z2"), lambda z, a, b: z + np.array([a, b]), (-2, 2), (-2, 2)),
    Generator(
        "rotate and scale",
        ("b*(cos(a)*z1 - sin(a)*z2)", "b*(sin(a)*z1 + cos(a)*z2)"),
        lambda z, a, b: b * z @ np.array([[np.cos(a), np.sin(a)], [-np.sin(a), np.cos(a)]]),
        (0, np.pi),
        (0.2, 2),
    ),
]


def measure(bench: Bench, size: tuple[int, int, int, int], generator: Generator) -> list[float]:
    """Seconds per node for POT, for us and for us on AVX2; then the speed-ups from a second thread."""
    sources, targets, columns, peer_nodes = size
    latent, target = gaussian(sources), ring(targets)
    strip = np.linspace(*generator.a, NODES)[(NODES - columns) * 3 // 4 :][:columns]
    axes = (strip[0], strip[-1], columns), (*generator.b, NODES)
    scene = write_scene(bench.folder, latent, target, generator.formula, axes)
    one, two = (
        bench.typical("wganscape", "grid", scene, "--threads", threads, budget=0.6) for threads in (1, 2)
    )
    avx2 = bench.timings("avx2", scene)["grid"]

    nodes = read_grid(one.output, peer_nodes)
    clouds = [Atoms(generator.move(latent.points, a, b)) for a, b, _ in nodes]
    peer, values = timed(lambda: [pot_distance(cloud, target) for cloud in clouds])
    require_equal(nodes[:, 2], values)
    start = bench.start_up().wall
    per_node = [peer / peer_nodes, one.cpu / (columns * NODES), avx2 / (columns * NODES)]
    return [*per_node, one.wall / two.wall, (one.wall - start) / (two.wall - start)]


def rows(bench: Bench) -> Iterator[list[str]]:
    ratios = []
    for size in SIZES:
        for generator in GENERATORS:
            peer, ours, avx2, *threads = measure(bench, size, generator)
            ratios.append([peer / ours, peer / avx2, *threads])
            name = f"{size[0]} × {size[1]}, {generator.name}"
            yield [name, duration(peer), duration(ours), *map(ratio, ratios[-1])]
    columns = list(zip(*ratios, strict=True))
    yield ["Geometric mean", "", "", *(ratio(geometric_mean(column)) for column in columns)]
    yield ["Least", "", "", *(ratio(min(column)) for column in columns)]


def run(bench: Bench) -> None:
    header = ["Atoms, generator", "POT per node", "Ours", "Speed-up", "With AVX2", "Two threads against one"]
    table([*header, "Less start-up"], rows(bench))
