"""The real window at 256 atoms and a 128² grid, drawn without a GPU, against its time budgets."""

import os
import time

from harness import Bench, duration, table
from inputs import gaussian, ring, write_scene

ROWS = [
    ("First picture after launch", "first_picture", "1 s"),
    ("First coarse picture after an edit, median", "edit_median", "100 ms"),
    ("First coarse picture after an edit, slowest of 9", "edit_p95", "100 ms"),
    ("Orbiting, 95th percentile frame", "orbit_p95", "25 ms"),
    ("Orbiting while a grid computes", "orbit_busy_p95", "25 ms"),
    ("Dragging θ0, 95th percentile frame", "drag_p95", "25 ms"),
    ("Dragging θ0 while a grid computes", "drag_busy_p95", "25 ms"),
]


def run(bench: Bench) -> None:
    if "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    scene = write_scene(bench.folder, gaussian(256), ring(256), ["a + z1", "b + z2"])
    lines = bench.run("window_timings", scene, time.time()).output.splitlines()
    times = {name: float(value) for name, value in map(str.split, lines)}
    table(
        ["1280×720 window", "Time", "Budget"],
        ([row, duration(times[key]), limit] for row, key, limit in ROWS),
    )
