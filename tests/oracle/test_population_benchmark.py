"""The population benchmark leaves out only what it must, and gives both libraries the same work."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from equivalence.dialects import evaluate, flattened
from tensorglot.frontends._phrasebook import DIALECTS, PHRASES, SECTIONS

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
NOT_TIMED = {
    "fans",  # torch.rb lacks it
    "slice",  # PyTorch offers it only as a subscript, which other phrases time
    # PyTorch records a gradient of zero for these draws, and we record none.
    *[f"{draw} (torch.rb, forward and backward)" for draw in ("normal", "bernoulli", "poisson")],
}


def test_only_the_stated_phrases_are_not_timed():
    command = [sys.executable, BENCHMARKS / "population.py", "--rounds", "1"]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert set(re.findall(r"^not timed: (.*?): ", printed, re.MULTILINE)) <= NOT_TIMED
    assert printed.count("geometric mean") == len(DIALECTS) + 1


@pytest.mark.filterwarnings("ignore")
def test_pytorchs_statement_computes_what_torch_rbs_does(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    population, timing = importlib.import_module("population"), importlib.import_module("timing")
    operands = population.small_operands()
    ours, theirs = timing.Library(operands, {"ruby_style": "Torch"}), timing.Library(operands)

    def magnitudes(library, work):  # a factorisation is free to choose signs
        statement, names = library.prepared(work)
        results = flattened([evaluate(statement, names), [names[each] for each in work.variables]])
        results = [each.resolve_conj() if torch.is_tensor(each) else each for each in results]
        return [np.abs(np.asarray(each).astype(complex)) for each in results]

    rows = {row.phrase: row for row in population.rows_of(SECTIONS) if row.group == "ruby_style"}
    for phrase in PHRASES:
        if phrase.name not in NOT_TIMED:
            row = rows[phrase.name]
            for got, wanted in zip(magnitudes(ours, row.ours), magnitudes(theirs, row.theirs), strict=True):
                assert got.shape == wanted.shape, phrase.name
                assert phrase.draws or np.allclose(got, wanted, 1e-3, 1e-3, equal_nan=True), phrase.name
