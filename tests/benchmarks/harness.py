"""What the sections share: running our programs, timing a peer and printing a table."""

import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

Result = TypeVar("Result")


@dataclass(frozen=True)
class Run:
    output: str
    cpu: float
    wall: float


@dataclass(frozen=True)
class Bench:
    programs: Path
    folder: Path  # for inputs and outputs; removed after the run

    def run(self, program: str, *arguments: object, status: int = 0) -> Run:
        """Runs one of the built programs. Its times are in seconds and include starting it."""
        command = [str(self.programs / program), *map(str, arguments)]
        with tempfile.TemporaryFile("w+") as output:  # a pipe would hold the program up while Python reads
            cpu, wall = _children_cpu(), time.perf_counter()
            done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, cwd=self.folder)
            cpu, wall = _children_cpu() - cpu, time.perf_counter() - wall
            if done.returncode != status:
                raise SystemExit(f"{' '.join(command)} ended with {done.returncode}: {done.stderr}")
            output.seek(0)
            return Run(output.read(), cpu, wall)

    def typical(self, program: str, *arguments: object, budget: float = 0.25) -> Run:
        """The median times of as many runs as fit in `budget` seconds."""
        runs = [self.run(program, *arguments)]
        while sum(run.cpu for run in runs) < budget:
            runs.append(self.run(program, *arguments))
        cpu, wall = statistics.median(run.cpu for run in runs), statistics.median(run.wall for run in runs)
        return Run(runs[0].output, cpu, wall)

    def start_up(self) -> Run:
        """What every command spends on loading its libraries."""
        return self.typical("wganscape", "--version", budget=0.1)

    def timings(self, task: str, scene: object) -> dict[str, float]:
        """What timings.cpp reports for a task."""
        lines = self.run("timings", task, scene).output.splitlines()
        return {name: float(value) for name, value in map(str.split, lines)}


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(work: Callable[[], Result], budget: float = 0.25) -> tuple[float, Result]:
    """The median processor time of as many runs as fit in `budget` seconds, and the last result."""
    runs: list[float] = []
    while True:
        start = time.process_time()
        result = work()
        runs.append(time.process_time() - start)
        if sum(runs) >= budget:
            return statistics.median(runs), result


def require_equal(ours: ArrayLike, theirs: ArrayLike, tolerance: float = 1e-9) -> None:
    """A time counts only if the answer is the peer's."""
    np.testing.assert_allclose(np.asarray(ours), np.asarray(theirs), rtol=tolerance)


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}" if seconds * scale < 999 else f"{seconds * scale:,.0f} {unit}"


def ratio(value: float) -> str:
    return f"{value:.2f}×" if value < 3 else f"{value:.1f}×"


def compared(name: str, peer: float, ours: float) -> list[str]:
    return [name, duration(peer), duration(ours), ratio(peer / ours)]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints each row as it arrives."""
    print(f"| {' | '.join(header)} |\n|---{'|--:' * (len(header) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
