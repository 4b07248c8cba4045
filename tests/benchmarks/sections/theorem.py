"""What the theorem adds to the grid: kinks, the probe and continuous laws, against their time budgets."""

from collections.abc import Iterator

from harness import Bench, duration, table
from inputs import gaussian, ring, write_scene

CONTINUOUS = """format = 1
latent = { law = "normal", mean = 0, sd = 1 }
generator = { formula = ["a + b*z"] }
parameters = { a = { range = [-2, 2] }, b = { range = [0.1, 3] } }
grid = { axes = ["a", "b"], size = [128, 128] }
[target]
law = "mixture"
components = [{ law = "normal", mean = -1, sd = 0.3 }, { law = "normal", mean = 1.5, sd = 0.6 }]
"""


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
        for kind in ("first", "dragged"):
            yield [
                f"Probe with critic and bounds, {atoms:,} atoms, {kind}",
                duration(times[kind]),
                duration(budget),
            ]
    scene = bench.folder / "continuous.toml"
    scene.write_text(CONTINUOUS)
    run = bench.run("wganscape", "grid", scene, "--threads", 1)
    yield ["128² grid, a normal law against a mixture", duration(run.cpu), duration(1)]


def built_in(bench: Bench) -> Iterator[list[str]]:
    for line in bench.run("wganscape", "scenes").output.splitlines():
        name = line.split()[0]
        times = bench.timings("kinks", name)
        yield [name, duration(times["grid"]), duration(times["kinks"])]


def run(bench: Bench) -> None:
    table(["Task, one thread", "Time", "Budget"], budgets(bench))
    table(["Built-in scene, one thread", "Grid", "Kinks"], built_in(bench))
