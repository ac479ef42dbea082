"""Time whole models in tensorglot, PyTorch and ONNX Runtime, each in its own process, and compare answers.

Published weights are fetched from Hugging Face on first use. A time is the best of several calls, and a
peak is the process's, once the weights are loaded. An error is the largest difference from PyTorch's answer
in float32, over that answer's largest value. A training step's answer is its first parameter's gradient.
"""

import argparse
import os
import pickle
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import model_rows
from model_rows import MODELS, Outcome

_MOST_ERRORS = {"float32": 1e-3, "float16": 2e-2, "bfloat16": 1e-1}
_MOST_GRADIENT_ERROR = 2e-2  # a rounding can move a value across a ReLU's corner, or change a pool's choice


def _outcomes(library: str, model: str, dtype: str, threads: int) -> dict[str, Outcome]:
    names = ("TENSORGLOT_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
    settings = os.environ | dict.fromkeys(names, str(threads)) | {"HF_HUB_VERBOSITY": "error"}
    if library == "pytorch" and threads > 1:
        settings["OMP_PROC_BIND"] = "true"  # unpinned, its threads sometimes share a core
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results")
        for _ in range(2):  # again after compiling, so that the compiler is not in memory
            command = [sys.executable, model_rows.__file__, library, model, dtype, results]
            subprocess.run(command, env=settings, check=True)
            rows, has_compiled = pickle.loads(results.read_bytes())
            if not has_compiled:
                break
    return {row: Outcome(*each) for row, each in rows.items()}


def _error(outcome: Outcome, reference: Outcome) -> float:
    return float(abs(outcome.answer - reference.answer).max() / abs(reference.answer).max())


def main() -> None:
    """Print each row, and then each comparison's geometric mean. Fail if an answer is wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-m", "--models", default="", help="a regular expression for their names")
    parser.add_argument("-d", "--dtypes", nargs="*", default=["bfloat16", "float16"], help="besides float32")
    parser.add_argument("-t", "--threads", type=int, default=2)
    given, ratios, wrong = parser.parse_args(), defaultdict(list), []
    title = f"models, {given.threads} threads"
    print(f"{title:<46} ours, ms  PyTorch  ratio  error theirs   MiB theirs  also against")
    for model, work in MODELS.items():
        if not re.search(given.models, model):
            continue
        found = {}
        for dtype in ["float32", *given.dtypes * work.has_halves]:
            libraries = ["tensorglot", "pytorch", *["onnx"] * (work.has_onnx and dtype == "float32")]
            found |= {(each, dtype): _outcomes(each, model, dtype, given.threads) for each in libraries}
            for row, ours in found["tensorglot", dtype].items():
                theirs, reference = found["pytorch", dtype][row], found["pytorch", "float32"][row]
                name, also = f"{model}, {row}" + ("" if dtype == "float32" else f", {dtype}"), ""
                kind = "training" if work.trains else "inference" if dtype == "float32" else "16 bits"
                ratios[f"{kind}, against PyTorch"].append(theirs.seconds / ours.seconds)
                checked = [ours]
                if dtype != "float32" or work.has_onnx:
                    rival, key = (
                        ("ONNX Runtime", "onnx") if dtype == "float32" else ("our float32", "tensorglot")
                    )
                    checked.append(other := found[key, "float32"][row])
                    ratios[f"{kind}, against {rival}"].append(other.seconds / ours.seconds)
                    also = f"  {rival} {other.seconds / ours.seconds:.2f}x"
                most = _MOST_GRADIENT_ERROR if work.trains else _MOST_ERRORS[dtype]
                wrong += [name for each in checked if not _error(each, reference) <= most]
                their_error = "" if theirs is reference else f"{_error(theirs, reference):.0e}"
                print(
                    f"  {name:<44}{ours.seconds * 1e3:>9.2f}{theirs.seconds * 1e3:>9.2f}"
                    f"{theirs.seconds / ours.seconds:>6.2f}x{_error(ours, reference):>7.0e}{their_error:>7}"
                    f"{ours.peak_mebibytes:>6}{theirs.peak_mebibytes:>7}{also}",
                    flush=True,
                )
    for name, values in ratios.items():
        print(f"{name}: geometric mean {statistics.geometric_mean(values):.2f}x, lowest {min(values):.2f}x")
    if wrong:
        sys.exit(f"These answers differ from PyTorch's: {'; '.join(wrong)}")


if __name__ == "__main__":
    main()
