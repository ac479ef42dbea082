"""Time every phrase of the phrase book on about 1e6 elements, in three dtypes and with its backward pass.

The dialects share their kernels, so only torch.rb is timed. A phrase's operands grow until one of them,
or its result, has that many elements. Decompositions and the matrix exponential take many times as long as
a product, and stop at a sixteenth of that.
"""

import json
import os
import re
from typing import Any

import population
import timing
from large_operands import Scaled
from population import BACKWARD, Row
from timing import Operands, Work

_GROUPS = {"float32": "float32", "float64": "float64", "bfloat16": "bfloat16", BACKWARD: "float32"}
_SCALES = [9 * 2**power for power in range(17)]
_ENOUGH = 700_000
_PICTURES = {"signals", "images", "planes", "volumes"}
_CHANNELS = 32
_CUBIC = {"Linear algebra", "matrix_exp"}
_NOT_CUBIC = {"trace", "norm, of a matrix", "vector_norm", "vander", "renorm", "dist"}


def _at_scale(work: Work, scale: int, with_sizes: bool) -> Work:
    """The same line on scaled operands. `with_sizes` also scales the numbers in it that could be sizes."""
    channels = _CHANNELS if _PICTURES & {*work.variables} else 2 * scale
    sizes, suffix = {2: channels, 3: 3 * scale, 4: 4 * scale}, f"_{scale}_{channels}"
    if not (_PICTURES | {"w", "h"}) & {*work.variables}:
        del sizes[2]

    def scaled(word: re.Match[str]) -> str:
        if word[0] in work.variables:
            return word[0] + suffix
        if with_sizes and word[0].isdigit():
            number = int(word[0])
            return str(number * scale**2 if number > 4 else sizes.get(number, number))
        return word[0]

    line = re.sub(r"""(?<![\w."])\w+\b(?![="]|\.\d)""", scaled, work.line)
    variables = tuple(name + suffix for name in work.variables)
    return work._replace(line=line, variables=variables, written=work.written and work.written + suffix)


def _scaling(work: Work, enough: int) -> tuple[int, bool] | None:
    """In PyTorch's process: the least scale at which a line is large enough, if there is one."""
    for with_sizes in (False, True):
        for scale in _SCALES:
            operands, result = timing.library().largest(_at_scale(work, scale, with_sizes))
            if result is not None and max(operands, result) >= enough:
                return scale, with_sizes
            if operands >= enough:
                break
    return None


def _scaled(rows: list[Row], operands: Operands, known: dict[str, Any]) -> tuple[list[Row], list[Row]]:
    """The rows at their scales, and those that have none."""
    with population.worker(operands) as pytorch:
        for row in rows:
            if row.theirs.line not in known:
                is_cubic = _CUBIC & {row.section, row.phrase} and row.phrase not in _NOT_CUBIC
                enough = _ENOUGH // 16 if is_cubic else _ENOUGH
                known[row.theirs.line] = pytorch.submit(_scaling, row.theirs, enough).result()
    scaled = [
        row._replace(ours=_at_scale(row.ours, *scaling), theirs=_at_scale(row.theirs, *scaling))
        for row in rows
        if (scaling := known[row.theirs.line])
    ]
    return scaled, [row for row in rows if not known[row.theirs.line]]


def main() -> None:
    """Print each group's figures, and what could not be timed."""
    options = population.options_for(list(_GROUPS), __doc__, rounds=2)
    population.set_threads(options.threads)
    file = options.pytorch_times
    known = json.loads(file.read_text()) if file and file.exists() else {}
    small = population.small_operands()
    statistics = {f"{name}_{n}_{m}" for name in small.statistics for n in _SCALES for m in (_CHANNELS, 2 * n)}
    operands = Operands(Scaled(small.values), (), statistics, is_large=True)
    rows = [
        row for row in population.rows_of(population.sections_for(options)) if row.ours.facade == "ruby_style"
    ]
    rows, unscaled = _scaled(rows, operands, known.setdefault("scales", {}))
    print(f"{'every phrase, on about 1e6 elements':<38}{'ours, us':>13}{'PyTorch, us':>13}{'vs PyTorch':>12}")
    for group in options.group:
        chosen = [row for row in rows if (row.group == BACKWARD) == (group == BACKWARD)]
        typed, theirs = (
            operands._replace(dtype=_GROUPS[group]),
            known.setdefault(f"{group}, {options.threads}", {}),
        )
        times = population.measure(chosen, typed, {"ruby_style": "Torch"}, options.rounds, theirs)
        timed: dict[Row, Any] = {row: pair for row, pair in times.items() if str not in map(type, pair)}
        if timed:
            population.report(group, timed, bool(options.all or options.section or options.phrase))
        for row, (ours, took) in times.items():
            if isinstance(ours, str) and not isinstance(took, str):
                print(f"not timed: {row.phrase}: we raise {ours}")
        if refused := [row.phrase for row, (_, took) in times.items() if isinstance(took, str)]:
            print(f"not timed, since PyTorch refuses them: {'; '.join(refused)}")
    if unscaled:
        print(
            f"not timed, since they do not grow: {'; '.join(dict.fromkeys(row.phrase for row in unscaled))}"
        )
    if file:
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(known, indent=0))
        draft.replace(file)


if __name__ == "__main__":
    main()
