"""Mutants of the kernels in C. One build holds them all, and the environment picks one at run time.

A loop's body counts once for each time round, as it would in unrolled assembly.
"""

import math
import re
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from programs import INCLUDES, ROOT, passes, tool

ARGUMENTS = r"\((?:[^()]|" * 7 + r"\([^()]*\)" + r")*\)" * 7  # nested up to eight deep
FUNCTION = re.compile(rf"(\w+){ARGUMENTS}\n\{{(.*?)\n\}}", re.DOTALL)
CARRY, MASK = {"no": 0}, {"clear": 0, "set": 255}
PATIENCE = 4  # a mutant that runs this many times as long as the unchanged code is taken to loop

# What marks a site, the text that instruments it, and the bytes that its mutants fill it with.
RULES = [
    (rf"\blimb_\w+(?=[^;]*, &(\w+)\);){ARGUMENTS}", r"MUTABLE_CARRY(SITE, \1, \g<0>)", CARRY),
    (
        r"\b(\w*(?:carry|borrow|shifted_out) = )(?!0;|LANES\(0)([^;]+)",
        r"\1MUTABLE(SITE, \2)",
        CARRY,
    ),
    (r"\b(\w+) >>= (LIMB_BITS|DIVSTEPS_BATCH)", r"\1 = MUTABLE(SITE, \1 >> \2)", CARRY),
    (rf"\blanes_(?:high|shift_right){ARGUMENTS}", r"MUTABLE(SITE, \g<0>)", CARRY),
    (rf"\b(?:mask_(?:from|if)_\w+|\w+_is_negative){ARGUMENTS}", r"MUTABLE(SITE, \g<0>)", MASK),
    (
        r"\((?:low|middle|other_middle) >> 16\)|negative << (?:16|top)",
        r"MUTABLE(SITE, \g<0>)",
        CARRY,
    ),
    # Curve9767's sums, where the largest value loses a minimum, and its reduction's rounding.
    (r"\(large - \(large >> 15\)\)", r"MUTABLE(SITE, \g<0>)", MASK),
    (rf"(_min_epu16\(\w+, )(\w+{ARGUMENTS})", r"\1MUTABLE(SITE, \2)", {"no": 255}),
    (r"(>> 16\) \+ )(1)\b", r"\1MUTABLE(SITE, \2)", CARRY),
    (r"(tops\.\w+, )([\w(]*minus_one\)?)(?=\);)", r"\1MUTABLE(SITE, \2)", CARRY),
]


@dataclass
class Place:
    function: str
    text: str
    fills: dict[str, int]


def instrumented(source: str, functions: str, places: list[Place]) -> str:
    """Adds the source's sites to `places`, whose indices are their numbers."""

    def instrument_function(function: re.Match[str]) -> str:
        first, body = len(places), function[2]
        for pattern, template, fills in RULES if re.fullmatch(functions, function[1]) else ():

            def instrument(match: re.Match[str], template=template, fills=fills) -> str:
                text = re.sub(r"MUTABLE\w*\(\d+, ", "(", " ".join(match[0].split()))
                places.append(Place(function[1], text, fills))
                return match.expand(template.replace("SITE", str(len(places) - 1)))

            body = re.sub(pattern, instrument, body)
        counters = "".join(f" int visits_{site} = 0;" for site in range(first, len(places)))
        return f"{function[0].partition('{')[0]}{{{counters}{body}\n}}"

    return FUNCTION.sub(instrument_function, source)


class CCode:
    """The sites of `mutated` that a test program reaches. Paths start at core/ or asm/."""

    def __init__(
        self,
        folder: Path,
        mutated: list[str],
        sources: list[str],
        flags: list[str],
        *,
        functions: str = r"\w+",
        most_visits: float = math.inf,
        arguments: Sequence[Path] = (),
    ):
        places: list[Place] = []
        for path in mutated:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(instrumented((ROOT / path).read_text(), functions, places))

        self.command = [folder / "test", *arguments]
        flags = [*flags, f"-I{folder}/core", f"-I{folder}/asm", *INCLUDES]
        flags += ["-Os", "-include", str(Path(__file__).with_name("mutant.h"))]
        flags += ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]
        paths = [(folder if path in mutated else ROOT) / path for path in sources]
        tool("cc", *flags, *paths, "-lgmp", "-o", self.command[0])

        start = time.monotonic()
        census = subprocess.run(self.command, capture_output=True, text=True, env={}, check=False)
        self.cpu_seconds = math.ceil(PATIENCE * (time.monotonic() - start))
        self.unchanged_passes = census.returncode == 0
        self.sites: dict[str, str] = {}
        seen: Counter[str] = Counter()
        visits = {(int(s), int(v)) for s, v in re.findall(r"(\d+) (\d+)", census.stderr)}
        for site, visit in sorted(pair for pair in visits if pair[1] <= most_visits):
            for what, fill in places[site].fills.items():
                name = f"{places[site].function}: {what} {places[site].text}"
                seen[name] += 1
                self.sites[f"{name} [{seen[name]}]"] = f"{site} {visit} {fill}"

    def passes(self, site: str | None) -> bool:
        if site is None:
            return self.unchanged_passes
        return passes(self.command, {"MUTANT": self.sites[site]}, self.cpu_seconds)
