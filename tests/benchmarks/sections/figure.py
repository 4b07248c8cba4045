"""Default figures of a computed 128² landscape, beside the same ones from matplotlib."""

import io
import os
from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from harness import Bench, duration, ratio, table, timed
from inputs import Array, gaussian, ring, write_scene


def draw(grid: Array, view: str, extension: str) -> int:
    """Every node, the contours and the labels, at 85 mm and 600 dpi. Returns the size of the file."""
    a, b, value, grad_a, grad_b = (grid[:, k].reshape(128, 128) for k in range(5))
    figure = Figure(figsize=(85 / 25.4, 65 / 25.4), dpi=600)
    if view == "surface":
        solid = figure.add_subplot(projection="3d")
        solid.plot_surface(a, b, value, cmap="viridis", rcount=128, ccount=128, rasterized=True)
        solid.contour(a, b, value, 13, colors="w", linewidths=0.4)
        solid.set(xlabel="$a$", ylabel="$b$", zlabel="$V$")
    else:
        flat = figure.add_subplot()
        heat = flat.imshow(value, origin="lower", extent=(a.min(), a.max(), b.min(), b.max()), aspect="auto")
        flat.clabel(flat.contour(a, b, value, 13, colors="w", linewidths=0.4), fontsize=6)
        flat.quiver(*(field[6::12, 6::12] for field in (a, b, -grad_a, -grad_b)))
        flat.set(xlabel="$a$", ylabel="$b$")
        figure.colorbar(heat, label="$V$")
    file = io.BytesIO()
    figure.savefig(file, format=extension)
    return file.tell()


def rows(bench: Bench) -> Iterator[list[str]]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    scene = write_scene(bench.folder, gaussian(64), ring(64), ["a + z1", "b + z2"])
    grid = np.genfromtxt(
        io.StringIO(bench.run("wganscape", "grid", scene).output), delimiter=",", skip_header=1
    )
    lines = bench.run("window_timings", "figures", scene).output.splitlines()
    ours = {name: float(value) for name, value in map(str.split, lines)}
    for view in ("surface", "map"):
        for extension in ("pdf", "svg", "png"):
            theirs, _ = timed(partial(draw, grid, view, extension), budget=1)
            time, size = ours[f"{view}_{extension}_median"], ours[f"{view}_{extension}_bytes"]
            name = f"{view}, {extension.upper()}"
            yield [name, f"{size / 1e6:.2f} MB", duration(time), duration(theirs), ratio(theirs / time)]


def run(bench: Bench) -> None:
    table(["Figure", "Size", "wganscape", "matplotlib", "Ratio"], rows(bench))
