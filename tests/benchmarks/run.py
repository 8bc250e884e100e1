"""Prints a Markdown table for each benchmark: python tests/benchmarks/run.py [NAME…]"""

import compileall
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory


def seconds(value):
    scale, unit = (1, "s") if value >= 1 else (1e3, "ms") if value >= 1e-3 else (1e6, "µs")
    return f"{value * scale:.3g} {unit}"


def main(names):
    # Installing compiles the peers' source, but not that of a checkout.
    compileall.compile_dir(Path(__file__).parents[2] / "shipctl", quiet=1)
    found = (path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    for name in names or sorted(found):
        print(f"\n## {name}\n\n| job | time | against | its time | ratio | note |\n{'|---' * 6}|")
        with TemporaryDirectory() as folder:
            for job, ours, against, theirs, note in import_module(f"bench_{name}").measure(
                Path(folder)
            ):
                peer = (
                    f"{seconds(theirs)} | {float(f'{theirs / ours:.3g}'):,g}×" if theirs else " | "
                )
                print(f"| {job} | {seconds(ours)} | {against} | {peer} | {note} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
