"""Times wganscape beside its peers and prints Markdown tables. See docs/performance.md.

A section is a module in sections/ with a function `run(bench)`.
"""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> None:
    known = sorted(path.stem for path in (HERE / "sections").glob("[a-z]*.py"))
    parser = argparse.ArgumentParser(description="Time wganscape beside its peers.")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(known)} (all)")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build/release", help="build folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(known):
        parser.error(f"no section named {', '.join(sorted(unknown))}")
    if not (arguments.build / "bin/timings").exists():
        parser.error(f"{arguments.build} holds no bin/timings: build the project, or give --build")

    # Peers get one thread too. NumPy reads this when it is first imported.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from harness import Bench

    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.build.resolve() / "bin", Path(folder))
        for name in arguments.sections or known:
            print(f"## {name}\n", flush=True)
            importlib.import_module(f"sections.{name}").run(bench)


if __name__ == "__main__":
    main()
