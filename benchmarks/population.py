"""Time every phrase of the phrase book that PyTorch shares, in every dialect that has it."""

import argparse
import json
import multiprocessing
import os
import re
import runpy
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import timing
from spellings import counterpart, written_by
from timing import PYTORCH, Operands, Work

BACKWARD = "backward"
_WORST = 8
_ROWS_A_TURN = 100


class Row(NamedTuple):
    """The same work in both libraries. Its group is a facade's name, or `BACKWARD`."""

    group: str
    section: str
    phrase: str
    ours: Work
    theirs: Work


def small_operands() -> Operands:
    """The operands of the equivalence tests, most of which have 12 elements."""
    names = runpy.run_path(str(Path(__file__).parents[1] / "tests/equivalence/operands.py"))
    return Operands(names["VALUES"], names["POSITIONS"], names["RUNNING_STATISTICS"])


def rows_of(sections: dict[str, Any]) -> Iterator[Row]:
    """A row for each spelling, and one for each phrase's backward pass, whose leaves are yet to be found."""
    for section, phrases in sections.items():
        for phrase in phrases:
            ruby, variables = phrase.ruby_style, tuple(phrase.operands())
            for facade, line in phrase.spellings().items() if ruby else ():
                ours = Work(facade, line, variables, written_by(ruby))
                theirs = ours._replace(facade=PYTORCH, line=counterpart(line, ruby))
                yield Row(facade, section, phrase.name, ours, theirs)
                if facade == "ruby_style":
                    yield Row(BACKWARD, section, phrase.name, ours, theirs)


def with_leaves(rows: list[Row], leaves_of: Callable[[list[Work]], list[list[str]]]) -> list[Row]:
    """The rows, with a backward pass only where `leaves_of` finds something to differentiate."""
    works = [row.theirs for row in rows if row.group == BACKWARD]
    found = dict(zip(works, map(tuple, leaves_of(works))))
    kept = [row for row in rows if row.group != BACKWARD]
    for row in rows:
        if row.group == BACKWARD and (leaves := found[row.theirs]):
            ours, theirs = row.ours._replace(leaves=leaves), row.theirs._replace(leaves=leaves)
            kept.append(row._replace(ours=ours, theirs=theirs))
    return kept


def worker(operands: Operands, aliases: dict[str, str] | None = None) -> Executor:
    """A process for tensorglot, or without `aliases` for PyTorch."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), timing.start, (operands, aliases))


def measure(
    rows: list[Row], operands: Operands, aliases: dict[str, str], rounds: int, known: dict[str, Any]
) -> dict[Row, tuple[float | str, float | str]]:
    """Our best time and PyTorch's for each row, or an error. The libraries take turns, and never run at once.

    `known` has PyTorch's answers from earlier runs, and gains those that it lacks.
    """
    best: dict[Work, Any] = {}
    with worker(operands, aliases) as tensorglot, worker(operands) as pytorch:

        def leaves_of(works: list[Work]) -> list[list[str]]:
            if new := [work for work in works if f"leaves of {work}" not in known]:
                answers = pytorch.submit(timing.leaves_of_each, new).result()
                known.update({f"leaves of {work}": leaves for work, leaves in zip(new, answers)})
            return [known[f"leaves of {work}"] for work in works]

        def time_in(library: Executor, works: list[Work]) -> None:
            for work, took in zip(works, works and library.submit(timing.seconds_of_each, works).result()):
                if not isinstance(before := best.setdefault(work, took), str):
                    best[work] = took if isinstance(took, str) else min(before, took)

        rows = with_leaves(rows, leaves_of)
        for _ in range(rounds):
            for first in range(0, len(rows), _ROWS_A_TURN):
                turn = rows[first : first + _ROWS_A_TURN]
                time_in(tensorglot, [row.ours for row in turn])
                time_in(pytorch, list({row.theirs: 0 for row in turn if str(row.theirs) not in known}))
    known |= {str(work): took for work, took in best.items() if work.facade == PYTORCH}
    return {row: (best[row.ours], known[str(row.theirs)]) for row in rows}


def _summary(ratios: list[float]) -> str:
    mean, tenth = statistics.geometric_mean(ratios), np.percentile(ratios, 10)
    return f"{len(ratios)} rows, geometric mean {mean:.2f}x, tenth percentile {tenth:.2f}x"


def report(title: str, times: dict[Row, tuple[float, float]], every_row: bool) -> None:
    """Print a group's summary and its worst rows, or every row and each section's summary too."""
    ratios = {row: theirs / ours for row, (ours, theirs) in times.items()}
    print(f"{title}: {_summary(list(ratios.values()))}")
    for row in sorted(ratios, key=ratios.__getitem__)[: None if every_row else _WORST]:
        ours, theirs = times[row]
        line = f"  {row.ours.line[:70]}" if every_row else ""
        print(f"  {row.phrase:<36}{ours * 1e6:>13.2f}{theirs * 1e6:>13.2f}{ratios[row]:>11.2f}x{line}")
    for section in dict.fromkeys(row.section for row in times if every_row):
        print(f"  [{section}] {_summary([ratio for row, ratio in ratios.items() if row.section == section])}")


def options_for(groups: list[str], description: str | None, rounds: int) -> argparse.Namespace:
    """The command line."""
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("-g", "--group", nargs="+", choices=groups, default=groups, help="only these groups")
    add("-s", "--section", default="", metavar="REGEX", help="only the sections whose title matches")
    add("-p", "--phrase", default="", metavar="REGEX", help="only the phrases whose name matches")
    add("-a", "--all", action="store_true", help="print every row, as -s and -p do, and not just the worst")
    add("-r", "--rounds", type=int, default=rounds, help="how many times to go through the rows")
    add("--pytorch-times", type=Path, metavar="FILE", help="reuse PyTorch's times, and add those it lacks")
    add("-t", "--threads", default="2", help="how many threads each library may use")
    return parser.parse_args()


def set_threads(count: str) -> None:
    """Limit the workers' threads."""
    names = "TENSORGLOT_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"
    os.environ.update(dict.fromkeys(names, count))


def sections_for(options: argparse.Namespace) -> dict[str, Any]:
    """The phrases that the command line chooses, by section."""
    from tensorglot.frontends._phrasebook import SECTIONS  # not in PyTorch's process

    return {
        title: [phrase for phrase in phrases if re.search(options.phrase, phrase.name)]
        for title, phrases in SECTIONS.items()
        if re.search(options.section, title, re.IGNORECASE)
    }


def main() -> None:
    """Print each group's figures, and then what could not be timed."""
    from tensorglot.frontends._phrasebook import DIALECTS  # not in PyTorch's process

    titles = {each.facade: each.title for each in DIALECTS} | {BACKWARD: "torch.rb, forward and backward"}
    options = options_for(list(titles), __doc__, rounds=6)
    sections = sections_for(options)
    rows = [row for row in rows_of(sections) if row.group in options.group]
    if not rows:
        raise SystemExit("no phrase matches")

    file = options.pytorch_times
    known = json.loads(file.read_text()) if file and file.exists() else {}
    count = len(known)
    set_threads(options.threads)
    aliases = {each.facade: each.alias for each in DIALECTS}
    times = measure(rows, small_operands(), aliases, options.rounds, known)
    if file and len(known) > count:
        file.write_text(json.dumps(known, indent=0))

    untimed = {
        phrase.name: "torch.rb has no spelling to derive PyTorch's from"
        for phrases in sections.values()
        for phrase in phrases
        if not phrase.ruby_style
    }
    timed: dict[str, dict[Row, Any]] = {group: {} for group in titles}
    for row, (ours, theirs) in times.items():
        if isinstance(theirs, str):
            untimed[row.phrase] = f"PyTorch raises {theirs}"
        elif isinstance(ours, str):
            untimed[f"{row.phrase} ({titles[row.group]})"] = f"we raise {ours}"
        else:
            timed[row.group][row] = ours, theirs
    print(f"{'every phrase, on about 10 elements':<38}{'ours, us':>13}{'PyTorch, us':>13}{'vs PyTorch':>12}")
    for group, title in titles.items():
        if timed[group]:
            report(title, timed[group], bool(options.all or options.section or options.phrase))
    for name, reason in untimed.items():
        print(f"not timed: {name}: {reason}")


if __name__ == "__main__":
    main()
