"""The real window, drawn without a GPU, against its time budgets."""

import os
import time

from harness import Bench, duration, table
from inputs import gaussian, ring, write_scene

USUAL = [
    ("First picture after launch", "first_picture", "1 s"),
    ("First coarse picture after an edit, median", "edit_median", "100 ms"),
    ("First coarse picture after an edit, slowest of 9", "edit_p95", "100 ms"),
    ("Orbiting, 95th percentile frame", "orbit_p95", "25 ms"),
    ("Orbiting while a grid computes", "orbit_busy_p95", "25 ms"),
    ("Dragging θ0, 95th percentile frame", "drag_p95", "25 ms"),
    ("Dragging θ0 while a grid computes", "drag_busy_p95", "25 ms"),
]
TRAINING = [
    ("Playing a race of three, 95th percentile stall", "race_stall_p95", "25 ms"),
    ("Playing the network generator to its end", "network", "60 s"),
    ("Meanwhile, 95th percentile stall", "network_stall_p95", "25 ms"),
    ("Meanwhile, longest stall", "network_stall_longest", "100 ms"),
    ("From there to the whole grid on its plane", "plane_grid", ""),
    ("And to its kinks", "plane_kinks", ""),
]
LARGE = [
    ("first critic", "critic", ""),
    ("first coarse surface", "surface", ""),
    ("longest stall until then", "waiting_stall_longest", "100 ms"),
    ("dragging θ0, 95th percentile frame", "drag_p95", "25 ms"),
    ("an edit holds the window for", "edit", "100 ms"),
    ("from Cancel until the processor is idle", "cancel", "100 ms"),
]


def measure(bench: Bench, task: str, scene: object) -> dict[str, float]:
    lines = bench.run("window_timings", task, scene, time.time()).output.splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def show(title: str, rows: list[tuple[str, str, str]], times: dict[str, float]) -> None:
    table([title, "Time", "Budget"], ([row, duration(times[key]), limit] for row, key, limit in rows))


def run(bench: Bench) -> None:
    if "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    shift = ["a + z1", "b + z2"]
    scene = write_scene(bench.folder, gaussian(256), ring(256), shift)
    show("256 atoms, a 128² grid", USUAL, measure(bench, "usual", scene))

    times = measure(bench, "training", "eight-gaussians")
    show("Training on `eight-gaussians`", TRAINING, times)
    print(f"The network then has V = {times['value']:.2g}, and each Gaussian has at least ", end="")
    print(f"{times['least_share']:.1%} of its points within 0.25.\n")

    plane = measure(bench, "large", write_scene(bench.folder, gaussian(10_000), ring(10_000), shift))
    line = measure(bench, "large", write_scene(bench.folder, gaussian(10**6, 1), gaussian(10**6, 1, seed=1)))
    table(
        ["Large scenes", "10,000 atoms a side, in the plane", "A million, on the line", "Budget"],
        (
            [row[0].upper() + row[1:], duration(plane[key]), duration(line[key]), limit]
            for row, key, limit in LARGE
        ),
    )
