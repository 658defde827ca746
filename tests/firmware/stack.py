"""Build the plain source list as firmware projects do, and check the stack on an emulated core.

Every call must stay within DOUBLEODD_STACK_BYTES. One that takes a secret must wipe deeper than it
works, though not far deeper, and leave nothing on the stack or in a register.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from machine import Machine
from test_secrets import (
    GROUP_CALLS,
    KEM_CALLS,
    LACKING,
    PRIVATE_KEYS,
    SCHEME_CALLS,
    SUBSTITUTE_CALLS,
    each_scheme,
    secrets,
)

ROOT = Path(__file__).resolve().parents[2]
GCC = "arm-none-eabi-gcc"
CORES = {
    "m0plus": ["-mcpu=cortex-m0plus", "-mfloat-abi=soft"],
    "m4": ["-mcpu=cortex-m4", "-mfloat-abi=soft"],
    "m4f": ["-mcpu=cortex-m4", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"],
}
PORTABLE = "-DDOUBLEODD_NO_ASSEMBLY"
MOST_WITH_ASSEMBLY = 2560  # that the header may ask for
MOST_WIPED_BEYOND_WORK = 1536  # or 1 KB more for the portable C, whose frames vary more
WIPED_LIKE = {
    "exchange_with_private_key": "exchange",  # it has only X25519, which is shallow
    "substitute": "exchange_encoded",  # the same function, on its short path
}
RETURN = bytes.fromhex("7047")  # bx lr
ONE_SCHEME = (
    *product(("jq255e", "do255s", "curve9767"), ("sign", "exchange")),
    ("ed25519", "sign"),
    ("x25519", "exchange"),
)


@dataclass(frozen=True)
class Build:
    core: str
    compiler: str
    profile: str
    flags: str

    def __str__(self) -> str:
        return f"{self.core} {self.compiler} {self.profile} {self.flags}"

    def command(self) -> list[str]:
        command = [self.compiler, "-mthumb", *CORES[self.core], *self.flags.split()]
        if self.compiler != GCC:
            command += ["--target=arm-none-eabi", "-fshort-enums"]
            command += ["-isystem", str(self.library("libc.a", []).parents[1] / "include")]
        command += ["-ffunction-sections", "-fdata-sections", "-Icore/include", "-Icore", "-Iasm"]
        command += [f"-DDOUBLEODD_WITH_{name}" for name in ("CURVE9767", "ED25519", "X25519")]
        return [*command, "-Itests/core", f"-DDOUBLEODD_PROFILE={self.profile}"]

    @staticmethod
    def library(name: str, target: list[str]) -> Path:
        return Path(output_of(GCC, *target, f"-print-file-name={name}").strip())

    def compile(self, source: str, folder: Path, *flags: str) -> str:
        output = str(folder / f"{source.replace('/', '-')}.o")
        launcher = os.environ.get("CMAKE_C_COMPILER_LAUNCHER", "").split()
        output_of(*launcher, *self.command(), *flags, "-c", source, "-o", output)
        return output

    def link(self, objects: list[str], entry: str, image: Path) -> Path:
        target = ["-mthumb", *CORES[self.core]]
        if self.compiler == GCC:
            linker = [GCC, *target, *self.flags.split(), "-nostdlib", "-Wl,--gc-sections"]
        else:
            linker = ["ld.lld-19", "--gc-sections"]
        libraries = [str(self.library(name, target)) for name in ("libc_nano.a", "libgcc.a")]
        output_of(*linker, "-e", entry, *objects, *libraries, "-o", str(image))
        return image


QUICK = (
    Build("m0plus", GCC, "balanced", "-O3"),
    Build("m4f", "clang", "balanced", "-Og"),
    Build("m4", GCC, "small", "-Os -flto"),
)


def wide() -> Iterator[Build]:
    levels = ("-O0", "-Og", "-Os", "-O2", "-O3")
    for core, profile in product(("m0plus", "m4f"), ("small", "balanced")):
        for compiler, level in product((GCC, "clang", "clang-19"), levels):
            yield Build(core, compiler, profile, level)
        for compiler, level in product((GCC, "clang-19"), ("-Os", "-O3")):
            yield Build(core, compiler, profile, f"{level} -flto")
        for compiler, level in product((GCC, "clang"), ("-O0", "-O3")):
            yield Build(core, compiler, profile, f"{level} {PORTABLE}")
    for compiler, level in product((GCC, "clang"), ("-Os", "-O3")):
        yield Build("m0plus", compiler, "fast", level)


def output_of(*command: str) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)}\n{done.stderr}")
    return done.stdout


class Program:
    """An image on two cores: as it is, and with its wipe disabled, which shows the work's depth."""

    def __init__(self, load: Callable[[], Machine], return_instruction: bytes) -> None:
        self.whole, self.unwiped = load(), load()
        self.unwiped.uc.mem_write(self.unwiped.entries["dodd_wipe_stack"], return_instruction)
        self.depth: dict[str, int] = {}
        self.work: dict[str, int] = {}

    def problems(self, scheme: str, calls: list[str]) -> Iterator[str]:
        first, second = secrets(PRIVATE_KEYS[scheme], 2)
        runs = (self.whole, first), (self.whole, second), (self.unwiped, first)
        left = (leftovers(machine, value, calls) for machine, value in runs)
        for call, one, other, unwiped in zip(calls, *left, strict=True):
            if one is None or other is None or unwiped is None:
                continue
            depth, work = len(one[0]), len(unwiped[0])
            self.depth[call] = max(self.depth.get(call, 0), depth, len(other[0]))
            self.work[call] = max(self.work.get(call, 0), work)
            if call == "verify":
                continue
            if work >= depth:
                yield f"{scheme} {call} works at depth {work}, beyond its wipe"
            if one[0] != other[0]:
                yield f"{scheme} {call} leaves a secret on the stack"
            if one[1] != other[1]:
                yield f"{scheme} {call} leaves a secret in a register"


def leftovers(machine: Machine, secret: int, calls: list[str]) -> list[tuple[bytes, object] | None]:
    """The stack and the registers after each call, or None if the scheme lacks it."""
    machine.uc.mem_write(machine.objects["secret"], secret.to_bytes(32, "little"))
    found: list[tuple[bytes, object] | None] = []
    for call in calls:
        status = machine.run(call)
        assert status in (0, LACKING), f"{call} gave status {status}"
        found.append((machine.stack(), machine.scratch_registers()) if status == 0 else None)
    return found


def check_every_call(program: Program, portable: bool) -> Iterator[str]:
    machine = program.whole
    on_both = (each_scheme(core, recorded=False) for core in (machine, program.unwiped))
    for scheme, _ in zip(*on_both, strict=True):
        calls = [*SCHEME_CALLS, *SUBSTITUTE_CALLS, *KEM_CALLS]
        calls += GROUP_CALLS * machine.run("has_group")
        yield from program.problems(scheme, [*calls, "sign", "verify"])
    for call, place in ("planted_residue", "on the stack"), ("planted_register", "in a register"):
        found = " ".join(program.problems("jq255e", [call]))
        if place not in found or "beyond its wipe" not in found:
            yield f"{call} went unseen"

    published = machine.run("published_stack_bytes")
    if published > MOST_WITH_ASSEMBLY and not portable:
        yield f"DOUBLEODD_STACK_BYTES is {published}"
    for call, depth in program.depth.items():
        if depth > published:
            yield f"{call} needs {depth} bytes, and DOUBLEODD_STACK_BYTES is {published}"
        if (
            depth
            > program.work[WIPED_LIKE.get(call, call)] + MOST_WIPED_BEYOND_WORK + 1024 * portable
        ):
            yield f"{call} wipes {depth} bytes, and uses only {program.work[call]}"


def check(build: Build, builds: Path) -> bool:
    folder = builds / str(build).replace(" ", "_")
    folder.mkdir(parents=True, exist_ok=True)
    sources = (ROOT / "core/firmware-sources.txt").read_text(encoding="ascii").split()
    library = [build.compile(source, folder) for source in sources]

    def program_of(source: str, entry: str, *flags: str) -> Program:
        objects = [build.compile(f"tests/firmware/{source}", folder, *flags), *library]
        image = build.link(objects, entry, folder / "image.elf")
        return Program(lambda: Machine(image, build.core.rstrip("f"), limit=None), RETURN)

    program = program_of("secrets.c", "setup")
    problems = list(check_every_call(program, PORTABLE in build.flags))
    for scheme, operation in ONE_SCHEME if "-flto" in build.flags else ():
        flags = f"-DSCHEME=doubleodd_{scheme}", f"-DOPERATION={operation}"
        found = program_of("one_scheme.c", "use_key", *flags).problems(scheme, ["use_key"])
        problems += [f"{problem}, in a program with only {operation}" for problem in found]
    shutil.rmtree(folder)
    return report(str(build), program, problems)


def report(build: str, program: Program, problems: list[str]) -> bool:
    wiped = [call for call in program.depth if call != "verify" and "planted" not in call]
    margin, call = min((program.depth[call] - program.work[call], call) for call in wiped)
    summary = f"needs {max(program.depth.values())} bytes; the least margin is {margin}, in {call}"
    print("\n".join(f"stack: {build}: {line}" for line in problems or [summary]), flush=True)
    return not problems


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to build")
    parser.add_argument("--wide", action="store_true", help="every compiler, level and profile")
    parser.add_argument(
        "--build", action="append", metavar="CORE,COMPILER,PROFILE,FLAGS", help="only this one"
    )
    args = parser.parse_args()
    builds = [Build(*text.split(",", 3)) for text in args.build or ()]
    builds = builds or [*QUICK, *(wide() if args.wide else ())]
    passed = [check(build, args.folder.resolve()) for build in builds]
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
