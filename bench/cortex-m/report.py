"""Build each Cortex-M core and profile, and print modelled cycles, stack and flash per scheme.

Cycles are in thousands, and verification's are the mean over 20 signatures. Stack is the deepest
of the four operations. Flash is for one scheme with the memcpy and memset it needs: with all four
operations, and from a verify-only build. The exit status is 1 if a figure exceeds budget.txt.
"""

import argparse
import math
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from machine import Fault, Machine

ROOT = Path(__file__).resolve().parents[2]
BUDGET = Path(__file__).with_name("budget.txt")
CORES = ("m4", "m0plus")
PROFILES = ("small", "balanced", "fast")
SCHEMES = ("jq255e", "jq255s", "do255e", "do255s")
RUNS = {"keygen": 1, "sign": 1, "verify": 20, "exchange": 1}  # the others take constant time
KEYS = ("core", "profile", "scheme")
FIGURES = (*RUNS, "stack", "flash", "verify-only")
HEADROOM = 1.005  # of a new budget's cycles and flash

Table = dict[tuple[str, ...], list[int]]


def build(folder: Path, core: str, profile: str) -> None:
    configure = ["--preset", f"cortex-{core}", "-B", str(folder), f"-DDOUBLEODD_PROFILE={profile}"]
    for arguments in (configure, ["--build", str(folder), "--target", "measured"]):
        done = subprocess.run(
            ["cmake", *arguments], cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False
        )
        if done.returncode:
            raise Fault(f"cannot build {folder}\n{done.stdout}")


def flash(image: Path) -> int:
    with image.open("rb") as file:
        sections = [s for s in ELFFile(file).iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC]
    return sum(s["sh_size"] for s in sections if not s["sh_flags"] & SH_FLAGS.SHF_WRITE)


def measure(builds: Path, core: str, profile: str) -> Table:
    folder = builds / f"cortex-{core}-{profile}"
    build(folder, core, profile)
    machine = Machine(folder / "cycles.elf", core)
    if machine.run("setup"):
        raise Fault(f"setup failed in {folder}")
    table: Table = {}
    for scheme in SCHEMES:
        cycles, stack = [], 0
        for operation, count in RUNS.items():
            runs = [machine.measure(f"{scheme}_{operation}") for _ in range(count)]
            if any(run["return"] for run in runs):
                raise Fault(f"{scheme}_{operation} failed in {folder}")
            cycles.append(round(sum(run["cycles"] for run in runs) / count / 1000))
            stack = max(stack, *(run["stack"] for run in runs))
        images = (folder / "bench/cortex-m" / f"{scheme}{kind}.elf" for kind in ("", "_verify"))
        table[core, profile, scheme] = [*cycles, stack, *map(flash, images)]
    return table


def markdown(table: Table) -> str:
    rows = [(*KEYS, *FIGURES), ("---",) * len(KEYS) + ("--:",) * len(FIGURES)]
    rows += [(*key, *map(str, figures)) for key, figures in table.items()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def read_budget() -> Table:
    rows = [line.split() for line in BUDGET.read_text(encoding="ascii").splitlines()[1:] if line]
    return {tuple(row[: len(KEYS)]): list(map(int, row[len(KEYS) :])) for row in rows}


def write_budget(table: Table) -> None:
    rows = [(*KEYS, *FIGURES), *((*key, *map(str, limits)) for key, limits in table.items())]
    lines = ["".join(cell.ljust(10) for cell in row).rstrip() + "\n" for row in rows]
    BUDGET.write_text("".join(lines), encoding="ascii")


def with_headroom(figures: list[int]) -> list[int]:
    pairs = zip(FIGURES, figures, strict=True)
    return [figure if name == "stack" else math.ceil(figure * HEADROOM) for name, figure in pairs]


def overruns(table: Table, budget: Table) -> Iterator[str]:
    for key, figures in table.items():
        limits = budget.get(key, [0] * len(FIGURES))
        for name, figure, limit in zip(FIGURES, figures, limits, strict=True):
            if figure > limit:
                yield f"{' '.join(key)}: {name} is {figure}, over its budget of {limit}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="report", description=__doc__)
    parser.add_argument("--core", choices=CORES, action="append", help="by default, both")
    parser.add_argument("--profile", choices=PROFILES, action="append", help="by default, all")
    parser.add_argument("--builds", type=Path, default=ROOT / "build", help="where to build")
    parser.add_argument("--update", action="store_true", help="set budget.txt from this run")
    args = parser.parse_args()

    table: Table = {}
    with ProcessPoolExecutor() as pool:
        choices = product(
            dict.fromkeys(args.core or CORES), dict.fromkeys(args.profile or PROFILES)
        )
        try:
            for job in [pool.submit(measure, args.builds.resolve(), *choice) for choice in choices]:
                table |= job.result()
        except Fault as fault:
            sys.exit(f"report: {fault}")
    print(markdown(table), end="")

    if args.update:
        write_budget(read_budget() | {key: with_headroom(row) for key, row in table.items()})
    problems = list(overruns(table, read_budget()))
    for problem in problems:
        print(f"report: {problem}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
