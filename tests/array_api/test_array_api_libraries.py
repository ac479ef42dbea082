"""scikit-learn, SciPy and einops compute on our arrays, give ours back, and agree with NumPy."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.special
from tensorglot.frontends import array_api as xp


def test_each_call_agrees_with_numpy():
    command = [sys.executable, Path(__file__).with_name("libraries.py")]
    done = subprocess.run(command, env=os.environ | {"SCIPY_ARRAY_API": "1"}, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    faults = json.loads(done.stdout)
    assert len(faults) > 20
    assert not any(faults.values()), "\n".join(f"{call}\n{fault}" for call, fault in faults.items() if fault)


@pytest.mark.parametrize("name", xp.special.__all__)
def test_special_functions_are_scipys(name):
    x = np.array([-30.5, -1.5, -0.0, 0, 1e-20, 0.3, 0.999, 1, 7, 30, np.nan])
    got = getattr(xp.special, name)(xp.asarray(x))
    np.testing.assert_allclose(np.asarray(got), getattr(scipy.special, name)(x), 1e-12, strict=True)
