"""Building and running the host's test programs, outside CMake so that a mutant costs little."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDES = [f"-I{ROOT / folder}" for folder in ("core", "core/include", "asm", "tests/support")]
FIELD_TEST = "tests/core/internal/field.c"
SUPPORT = [
    "core/field/divsteps.c",
    "core/field/inverse_vartime.c",
    "core/field/jacobi.c",
    "core/backend/cpu_x86_64.c",
]
SKIPPED = 77


def tool(*command: str | Path, text: str | None = None) -> str:
    """The output of a build step. A failure ends the whole run, so it never counts as a catch."""
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"mutation: {command[0]} failed:\n{done.stderr}")
    return done.stdout


def passes(command: list[Path], environment: dict[str, str], cpu_seconds: int = 30) -> bool:
    """Runs a program of tests/support/check.h, but only as far as its first failed check.

    A mutant may loop, so one that uses up `cpu_seconds` has failed.
    """
    limits = ["prlimit", f"--cpu={cpu_seconds}", "--core=0"]
    with subprocess.Popen([*limits, *command], env=environment, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        first_line = process.stdout.readline().decode()
        if ": failed: " in first_line:
            process.kill()
    if process.returncode == SKIPPED:
        raise SystemExit(f"mutation: {first_line.strip()}")
    return process.returncode == 0
