"""Reading a table into atoms, against `pandas.read_csv` and `numpy.load`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from harness import Bench, compared, require_equal, table, timed
from inputs import Array, gaussian, measurements


def read(path: Path) -> Array:
    """pandas is left its default parser of numbers, which is quicker than its exact one."""
    points: Array = np.load(path) if path.suffix == ".npy" else pd.read_csv(path).to_numpy()
    return points


def write(path: Path, points: Array, copies: int) -> None:
    """Repeats the rows, since formatting ten million takes longer than reading them."""
    if path.suffix == ".npy":
        np.save(path, np.tile(points, (copies, 1)))
    else:
        header, body = pd.DataFrame(points).add_prefix("x").to_csv(index=False).split("\n", 1)
        path.write_text(f"{header}\n{body * copies}")


def size_of(path: Path) -> str:
    return f"{path.stat().st_size / 2**20:.0f} MB"


def rows(bench: Bench) -> Iterator[list[str]]:
    block = 100_000
    for suffix, kind, points, sizes in (
        ("csv", "2 columns of 17 digits", gaussian(block).points, (1, 10, 100)),
        ("csv", "8 columns of 2 digits", measurements(block, 8, 1).points, (10,)),
        ("npy", "2 columns", gaussian(block).points, (1, 10, 100)),
    ):
        path = bench.folder / f"table.{suffix}"
        for copies in sizes:
            write(path, points, copies)
            ours = bench.timings("table", path)
            peer, values = timed(partial(read, path))
            require_equal(ours["norm"], np.linalg.norm(values))
            name = f"{suffix.upper()}, {copies * block:,} rows, {kind}"
            yield [*compared(name, peer, ours["seconds"]), size_of(path), f"{ours['megabytes']:.0f} MB"]
        path.unlink()


def refusal(bench: Bench) -> list[str]:
    """The table must be read first, since rows with missing cells do not count."""
    path, small = bench.folder / "large.csv", bench.folder / "small.csv"
    write(path, measurements(100_000, 1, 1).points, 101)
    small.write_text("x0\n0\n")
    ours = bench.run("wganscape", "distance", path, small, status=2)
    peer, _ = timed(partial(read, path))
    return [*compared("CSV, refusing 10,100,000 rows, 1 column", peer, ours.cpu), size_of(path), ""]


def run(bench: Bench) -> None:
    header = ["Import", "pandas or NumPy", "Ours", "Speed-up", "File", "Our peak memory"]
    table(header, [*rows(bench), refusal(bench)])
