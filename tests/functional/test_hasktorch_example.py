"""The example runs as a user would run it, and learns."""

import re
import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "hasktorch_mlp.py"


def test_the_perceptron_learns_the_digits(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    output = capsys.readouterr().out
    losses = [float(loss) for loss in re.findall(r"loss (\S+)", output)]
    assert losses[-1] < losses[0]
    assert float(re.findall(r"accuracy: (\S+)%", output)[0]) >= 90
