#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Turns runs saved by `compare.py --json`, one per compiler, into the manual's tables and chart."""

import argparse
import itertools
import math
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from results import Result, Run, format_ratio
from rows import IN_MANUAL

OPERATIONS = ("keygen", "sign", "verify", "exchange")
CONDITIONS = (
    "{cpu}, OpenSSL {openssl}, back end `{backend}`, {rounds} rounds. Times are thousands of "
    "{unit} per item, at percentile {percentile}. Ratios are of those times, and in brackets of "
    "the medians."
)
COLOURS = ("#1f6fb2", "#e08a1e", "#3a9a5b", "#8a5cb8")
WIDTH, PLOT_LEFT, PLOT_RIGHT, BAR, GAP, LINE = 900, 400, 850, 9, 7, 24


def rows_of(runs: Sequence[Run]) -> list[tuple[Result, ...]]:
    """Each row's results, one per run."""
    if any([r.row for r in run.results] != [r.row for r in runs[0].results] for run in runs):
        raise ValueError("the runs do not have the same rows")
    return list(zip(*(run.results for run in runs), strict=True))


def manual_rows_of(runs: Sequence[Run]) -> list[tuple[Result, ...]]:
    return [
        results
        for results in rows_of(runs)
        if (row := results[0].row).backend is None and (row.ours, row.peer) in IN_MANUAL
    ]


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def overview(runs: Sequence[Run]) -> Iterator[str]:
    """Our own times, a line for each scheme: the low quantiles on the default back end."""
    cells: dict[str, dict[str, str]] = {}
    for results in rows_of(runs):
        row = results[0].row
        found = re.fullmatch(rf"scheme/(\w+)/({'|'.join(OPERATIONS)})", row.ours)
        if found and row.backend is None:
            times = ("-" if r.ours is None else f"{r.ours.low / 1000:.1f}" for r in results)
            cells.setdefault(found[1], {})[found[2]] = " / ".join(times)
    if cells:
        yield ""
        yield line(f"scheme ({' / '.join(run.context['compiler'] for run in runs)})", *OPERATIONS)
        yield "|---|" + "--:|" * len(OPERATIONS)
    for scheme, by_operation in cells.items():
        yield line(scheme, *(by_operation.get(operation, "") for operation in OPERATIONS))


def markdown(runs: Sequence[Run]) -> Iterator[str]:
    compilers = [run.context["compiler"] for run in runs]
    yield from dict.fromkeys(CONDITIONS.format_map(run.context) for run in runs)  # each once
    yield from overview(runs)
    yield ""
    yield line("operation", "against", *(f"ratio, {name}" for name in compilers))
    yield "|---|---|" + "--:|" * len(runs)
    for results in manual_rows_of(runs):
        row = results[0].row
        yield line(row.label, row.against, *(format_ratio(result.ratio) for result in results))
    if peaks := [kib for run in runs for kib in run.signing_memory_kib.values()]:
        yield ""
        yield f"Signing a 1 GiB pipe takes at most {max(peaks) / 1024:.1f} MiB."


def chart(runs: Sequence[Run]) -> ElementTree.Element:
    """Bars on a logarithmic scale that start at a ratio of 1, so a loss points to the left."""
    rows = manual_rows_of(runs)
    ratios = [1.0] + [r.ratio.low for results in rows for r in results if r.ratio is not None]
    lowest = math.floor(math.log2(min(ratios)))
    highest = math.ceil(math.log2(max(*ratios, 2)))
    svg = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg")

    def x_of(ratio: float) -> float:
        share = (math.log2(ratio) - lowest) / (highest - lowest)
        return PLOT_LEFT + share * (PLOT_RIGHT - PLOT_LEFT)

    def box(x: float, y: float, width: float, height: float, fill: str) -> ElementTree.Element:
        sizes = {"x": x, "y": y, "width": width, "height": height}
        attributes = {name: f"{value:.1f}" for name, value in sizes.items()}
        return ElementTree.Element("rect", attributes, fill=fill)

    def text(x: float, y: float, words: str, style: str = "font-size:12px") -> None:
        ElementTree.SubElement(svg, "text", x=f"{x:.1f}", y=f"{y:.1f}", style=style).text = words

    title = "Speed relative to the peer (its time / ours)"
    ElementTree.SubElement(svg, "title").text = title
    text(10, 22, title, "font-size:15px;font-weight:bold")
    for index, (run, colour) in enumerate(zip(runs, itertools.cycle(COLOURS))):
        svg.append(box(10 + 150 * index, 35, 12, 12, colour))
        text(27 + 150 * index, 45, run.context["compiler"])

    y = top = 70
    height = BAR * len(runs)
    for section, members in itertools.groupby(rows, lambda row: row[0].row.section):
        text(10, y + 15, section, "font-size:13px;font-weight:bold")
        y += LINE
        for results in members:
            row = results[0].row
            text(20, y + height / 2 + 4, row.label)
            text(250, y + height / 2 + 4, row.against, "font-size:12px;fill:#666")
            for index, (result, colour) in enumerate(zip(results, itertools.cycle(COLOURS))):
                ratio = 1 if result.ratio is None else result.ratio.low
                left, right = sorted((x_of(1), x_of(ratio)))
                svg.append(box(left, y + BAR * index, right - left, BAR - 1, colour))
                label = "not run" if result.ratio is None else format_ratio(result.ratio).split()[0]
                text(right + 5, y + BAR * index + 8, label, "font-size:9px")
            y += height + GAP

    for exponent in range(lowest, highest + 1):
        x = x_of(2**exponent)
        svg.insert(1, box(x - 0.5, top, 1, y - top, "#ddd" if exponent else "#666"))
        for baseline in (top - 5, y + 14):
            text(x, baseline, f"{2**exponent:g}", "font-size:12px;text-anchor:middle")
    svg.insert(1, box(0, 0, WIDTH, y + LINE, "#fff"))
    svg.attrib |= {"viewBox": f"0 0 {WIDTH} {y + LINE}", "font-family": "sans-serif"}
    return svg


def load(path: Path) -> Run:
    try:
        run = Run.load(path)
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is not a run saved by compare.py: {error}") from error
    if "compiler" not in run.context:
        raise ValueError(f"{path} has no timings")
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+", metavar="RUN.json")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also write the chart")
    arguments = parser.parse_args()
    try:
        runs = [load(path) for path in arguments.runs]
        table = "\n".join(markdown(runs))
        if arguments.chart:
            svg = chart(runs)
            ElementTree.indent(svg, space="")
            arguments.chart.write_text(ElementTree.tostring(svg, "unicode") + "\n", "utf-8")
    except (OSError, ValueError) as error:
        sys.exit(f"report: {error}")
    print(table)


if __name__ == "__main__":
    main()
