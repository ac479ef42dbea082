"""Two orders of gradient through random views and writes, against PyTorch."""

import numpy as np
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch
from view_programs import derivatives


@pytest.mark.filterwarnings("ignore:Using backward")
def test_random_programs():
    for seed in range(600):
        for ours, theirs in zip(derivatives(Torch, seed), derivatives(torch, seed)):
            np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-9, err_msg=f"seed {seed}")
