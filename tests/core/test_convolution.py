"""Each method of convolution against SciPy, and its gradients against the adjoint identity."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.signal
from hostile import tensor
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.nn.convolution import convolve

METHODS = {  # the input's shape, the weight's, stride, padding and groups
    "direct": ((3, 5, 19, 23), (7, 5, 3, 5), 2, 1, 1),
    "Winograd": ((2, 17, 13, 15), (19, 17, 3, 3), 1, 1, 1),
    "Winograd, many inputs and few patches": ((1, 141, 11, 11), (29, 141, 3, 3), 1, 1, 1),
    "depthwise": ((2, 3, 90, 61), (6, 1, 3, 5), 1, 2, 3),
    "1x1": ((3, 9, 13, 11), (14, 9, 1, 1), 1, 0, 1),
}


def reference(x, weight, bias, stride, padding, groups):
    padded = np.pad(x.astype(float), [(0, 0), (0, 0), (padding, padding), (padding, padding)])
    inputs, outputs = np.split(padded, groups, 1), len(weight) // groups
    channels = [
        scipy.signal.correlate(inputs[o // outputs], weight[o : o + 1].astype(float), "valid") + bias[o]
        for o in range(len(weight))
    ]
    return np.concatenate(channels, 1)[..., ::stride, ::stride]


@pytest.mark.parametrize("method", METHODS)
def test_values_and_gradients(method):
    x_shape, weight_shape, stride, padding, groups = METHODS[method]
    rng = np.random.default_rng(0)
    arrays = [rng.standard_normal(shape, np.float32) for shape in (x_shape, weight_shape, weight_shape[:1])]
    operands = [set_requires_grad(tensor(each), True) for each in arrays]
    y = convolve(2, *operands, stride, padding, 1, groups)
    expected = reference(*arrays, stride, padding, groups)
    np.testing.assert_allclose(np.asarray(y), expected, atol=1e-4)

    seed = rng.standard_normal(expected.shape, np.float32)
    for position, gradient in enumerate(grad([y], operands, [tensor(seed)])):
        direction = rng.standard_normal(arrays[position].shape)
        moved = [each + direction if i == position else each for i, each in enumerate(arrays)]
        change = ((reference(*moved, stride, padding, groups) - expected) * seed).sum()
        assert (np.asarray(gradient) * direction).sum() == pytest.approx(change, rel=1e-4, abs=1e-2)


WITH_OTHER_BLOCKS = """
import sys, numpy, pytest
from tensorglot.core.kernels.windows import vector_lanes
from tensorglot.core.runtime import machine

own = machine.CPU_FEATURES
machine.CPU_FEATURES = "" if "+avx512f" in own else "+avx512f"
vector_lanes(numpy.dtype("float32"))  # which remembers its answer
machine.CPU_FEATURES = own
sys.exit(pytest.main(sys.argv[1:]))
"""


def test_the_block_sizes_of_the_other_instruction_set():
    chosen = "values_and_gradients or (every_layout and float32)"
    files = [__file__, str(Path(__file__).with_name("test_kernels.py"))]
    command = [sys.executable, "-c", WITH_OTHER_BLOCKS, "-q", "-p", "no:cacheprovider", "-k", chosen, *files]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
