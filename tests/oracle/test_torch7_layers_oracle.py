"""The Torch7 layers that PyTorch has under other names."""

import numpy as np
import pytest
import torch as pytorch
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends.lua_style import nn
from torch.nn import functional as F


def theirs(x):
    return pytorch.tensor(np.asarray(x))


def depthwise(layer, x):
    kernels = theirs(layer.weight).view(3, 2, 2, 3).transpose(0, 1).reshape(6, 1, 2, 3)
    return F.conv2d(x, kernels, theirs(layer.bias).T.flatten(), (1, 2), 1, groups=2)


def full_map(layer, x):
    kernels = theirs(layer.weight).view(3, 2, 2, 3).transpose(0, 1)
    return F.conv_transpose2d(x, kernels, theirs(layer.bias), (1, 2))


def rows(layer, x):
    return F.conv1d(x.mT, theirs(layer.weight), theirs(layer.bias), 2, groups=4).mT


IMAGES = 2, 2, 7, 9
CASES = {
    "SpatialDepthWiseConvolution(2,3,3,2,2,1,1)": (IMAGES, depthwise),
    "SpatialFullConvolutionMap(tables.full(2,3),3,2,2,1)": (IMAGES, full_map),
    "TemporalRowConvolution(4,3,2)": ((2, 8, 4), rows),
    "SpatialFractionalMaxPooling(3,2,5,4)": (
        IMAGES,
        lambda layer, x: F.fractional_max_pool2d(
            x, (2, 3), (4, 5), _random_samples=theirs(layer.randomSamples)
        ),
    ),
    "VolumetricFractionalMaxPooling(2,3,2,3,4,2)": (
        (2, 2, 5, 8, 7),
        lambda layer, x: F.fractional_max_pool3d(
            x, (2, 3, 2), (2, 4, 3), _random_samples=theirs(layer.randomSamples).flip(-1)
        ),
    ),
    "UpSampling(2,'linear')": (
        (1, 2, 2, 3, 4),
        lambda _, x: F.interpolate(x, scale_factor=2, mode="trilinear", align_corners=True),
    ),
    "UpSampling(3)": (IMAGES, lambda _, x: F.interpolate(x, scale_factor=3)),
    "FeatureLPPooling(3,2,4,True)": ((2, 9), lambda _, x: F.lp_pool1d(x, 4, 3, 2)),
    "LayerNormalization(9)": ((9,), lambda _, x: F.layer_norm(x, [9], eps=1e-10 / 9)),
    "Linear(300,260)": ((5, 300), lambda layer, x: F.linear(x, theirs(layer.weight), theirs(layer.bias))),
    "Linear(400,350)": ((400,), lambda layer, x: F.linear(x, theirs(layer.weight), theirs(layer.bias))),
}


@pytest.mark.parametrize("text", CASES)
def test_output_and_input_gradient(text):
    torch.manualSeed(1)
    (shape, function), layer = CASES[text], eval(text, vars(nn))
    y = layer.forward(x := torch.randn(*shape))
    wanted = function(layer, twin := theirs(x).requires_grad_())
    wanted.backward(theirs(seed := torch.randn(y.size())))
    np.testing.assert_allclose(y, wanted.detach(), atol=1e-9)
    np.testing.assert_allclose(layer.backward(x, seed), twin.grad, atol=1e-9)
