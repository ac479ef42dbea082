"""What a type checker tells a user. Each line is a call, and after `#` its type or the word `error`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import tensorglot.frontends

_PRELUDE = """\
from tensorglot.frontends import convert, functional as F, indexer as ts, lua_style as torch
from tensorglot.frontends import nd4j_style as nd4j, ruby_style as Torch
x, res, g = torch.ones(2, 2), torch.Tensor(), torch.Generator()
"""
_LINES = """\
convert(x, Torch)  # Tensor
convert(x, F)  # Tensor
convert(x, ts)  # Tensor
convert(x, nd4j)  # INDArray
convert(x, torch).nDimension()  # int
F.grad(convert(x, F), [])  # list[Tensor]
convert(x, Torch).grad  # Tensor | Any
Torch.randm(3)  # error
convert(x, ts).MustGrad()  # Tensor
torch.randm(3)  # error
x.randm(3)  # error
nd4j.x  # error
nd4j.Nd4j.ones(2).addd(1)  # error
nd4j.Nd4j.ones(2).add("a")  # error
nd4j.Nd4j.ones(2).add(1).sum(0)  # INDArray
torch.add("a", None, 3, 4, 5, nope=1)  # error
torch.cmul(x, 2)  # error
x.mul(x)  # error
x.narrow(1, 1)  # error
torch.tril(x, "a")  # error
x.sort("a")  # error
torch.potrf(x, "X")  # error
torch.exp(x)  # Tensor
torch.exp(res, x)  # Tensor
torch.exp(2)  # float
x.exp()  # Tensor
x.add(2, x).csub(1).cmul(x, x)  # Tensor
x.addmm(2, 3, x, x)  # Tensor
x.sum()  # float
x.mean(dim=1)  # Tensor
x.max(1)  # tuple[Tensor, Tensor]
x.size()  # Storage
x.size(1)  # int
x.view(x.size())  # Tensor
x.narrow(1, 1, 1).t().float()  # Tensor
x.tril(k=1)  # Tensor
res.tril(x, 1)  # Tensor
torch.clamp(res, x, 0, 1)  # Tensor
x.topk(1, 2, True)  # tuple[Tensor, Tensor]
torch.svd(res, res, res, x, "A")  # tuple[Tensor, Tensor, Tensor]
torch.rand(g, 2, 3)  # Tensor
torch.uniform(g, 0, 1)  # float
x.normal(0, 1)  # Tensor
x.split(1)  # list[Tensor]
x + 1  # Tensor
torch.FloatTensor(2).zero()  # Tensor
torch.image.scale(x, 4, 4, "simple")  # Tensor
"""


def test_pyright_knows_results_and_refuses_wrong_calls(tmp_path):
    pytest.importorskip("pyright")
    (tmp_path / "tensorglot").mkdir()
    for part in ("core", "frontends"):  # as a wheel lays them out
        (tmp_path / "tensorglot" / part).symlink_to(Path(tensorglot.frontends.__file__).parents[1] / part)
    expected = dict(line.split("  # ") for line in _LINES.splitlines())
    (tmp_path / "use.py").write_text(_PRELUDE + "".join(f"reveal_type({call})\n" for call in expected))
    command = [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable, "use.py"]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    lines, found = [*_PRELUDE.splitlines(), *expected], {}
    for each in sorted(report["generalDiagnostics"], key=lambda each: each["severity"] == "error"):
        said = "error" if each["severity"] == "error" else each["message"].split('"')[-2]
        found[lines[each["range"]["start"]["line"]]] = said
    assert found == expected
