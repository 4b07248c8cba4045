"""Time and peak memory at ten times the atoms or the nodes, and the wait to cancel at the largest size."""

from collections.abc import Callable, Iterator
from pathlib import Path

from harness import Bench, duration, ratio, table
from inputs import gaussian, ring, square, write_scene

COLLAPSE = ["a*z1", "a*z2 + b"]  # at the middle of the ranges, every atom is at the origin


def rows(bench: Bench) -> Iterator[list[str]]:
    def plane(atoms: int, side: int = 2) -> Path:
        return write_scene(bench.folder, gaussian(atoms), ring(atoms), axes=square(side))

    def line(atoms: int) -> Path:
        return write_scene(bench.folder, gaussian(atoms, 1), gaussian(atoms, 1, seed=1), axes=square(4))

    def collapsed(atoms: int) -> Path:
        return write_scene(bench.folder, gaussian(atoms), ring(atoms), COLLAPSE)

    jobs: list[tuple[str, str, Callable[[int], Path], int]] = [
        ("One solve, {} atoms a side", "distance", plane, 1000),
        ("Probe with critic, {} atoms a side", "probe", plane, 1000),
        ("Probe where {} atoms collapse to a point", "probe", collapsed, 300),
        ("4² grid as CSV, {} atoms in 1-D", "grid", line, 100_000),
        ("Grid of {} nodes as CSV, 64 atoms", "grid", lambda nodes: plane(64, round(nodes**0.5)), 16_384),
    ]
    for name, task, scene, size in jobs:
        usual, large = (bench.timings(task, scene(count)) for count in (size, 10 * size))
        yield [
            name.format(f"{size:,}"),
            *(duration(run["seconds"]) for run in (usual, large)),
            ratio(large["seconds"] / usual["seconds"]),
            *(f"{run['megabytes']:.0f} MB" for run in (usual, large)),
        ]


def run(bench: Bench) -> None:
    table(["Job", "Time", "At ten times", "Growth", "Peak memory", "At ten times"], rows(bench))
    wait = bench.timings("cancel", write_scene(bench.folder, gaussian(10_000), ring(10_000)))["seconds"]
    table(
        ["10,000 atoms a side", "Time", "Budget"],
        [["Longest wait to cancel a probe", duration(wait), duration(0.1)]],
    )
