"""Whole populations exported to ONNX. `export_onnx` itself runs each under ONNX Runtime, and compares."""

import numpy as np
import pytest
from core.cases import elementwise, layers, layout, manipulation, reducing, torch7_layers
from lua_style.test_lua_nn_gradients import LAYERS, built, drawn
from tensorglot.core.errors import TensorError
from tensorglot.core.nn import (
    attention,
    convolution,
    folding,
    grids,
    interpolation,
    normalisation,
    padding,
    pooling,
    recurrent,
)
from tensorglot.core.tensor import Tensor, from_array
from tensorglot.frontends import export_onnx
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch

REFUSED_LAYERS = (
    "SpatialFractionalMaxPooling",
    "VolumetricFractionalMaxPooling",
    "graph()",
)  # it has a criterion


def noise(*shape):
    return from_array(Tensor, np.random.default_rng(shape).standard_normal(shape, "float32"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "m.onnx"


@pytest.mark.parametrize("module", [elementwise, layers, layout, manipulation, reducing, torch7_layers])
def test_an_op_is_exported_rightly_or_refused_by_name(module, path):
    cases, refused = [case for case in module.CASES if "float32" in case.dtypes and case.inputs], []
    for case in cases:
        try:
            export_onnx(case.op, path, *[from_array(Tensor, x.copy()) for x in case.arrays("float32")])
        except TensorError as error:
            assert "has no ONNX form" in str(error), case.name
            refused.append(case.name)
    assert len(refused) < len(cases) / 2, refused


@pytest.mark.parametrize(
    ("shapes", "layer"), [(shapes, layer) for shapes, layers in LAYERS.items() for layer in layers.split()]
)
def test_every_torch7_layer(shapes, layer, path):
    torch.manualSeed(1)
    module, x = built(layer), drawn(built(shapes))
    if layer.startswith(REFUSED_LAYERS):
        with pytest.raises(TensorError, match="cannot export the model"):
            export_onnx(module, path, x)
    else:
        assert export_onnx(module, path, x).difference < 1e-3


IMAGE_FUNCTIONS = [
    "convolution.convolve(2, x, noise(6, 2, 2, 3), None, 1, 'same', (1, 2), 2)",
    "convolution.convolve(3, x[:, None], noise(3, 1, 2, 2, 2), noise(3), (1, 2, 1), 1)",
    "convolution.convolve_transposed(2, x, noise(4, 3, 3, 2), noise(6), 2, 1, (1, 0), 2, (1, 2))",
    "pooling.max_pool_with_indices(2, x, 3, 2, 1, 1, True)",
    "pooling.max_pool(2, x, 2, (2, 3), 0, (2, 1), True)",
    "pooling.max_pool(1, x[:, 0], 2)",
    "pooling.adaptive_max_pool(2, x, (3, 5))",
    *[f"pooling.adaptive_avg_pool(2, x, {size})" for size in (1, (7, 4), (3, 5))],
    *[f"pooling.avg_pool(2, x, 3, 2, 1, True, {rest})" for rest in ("True", "False", "True, 5")],
    "pooling.lp_pool(2, x, 2, 2)",
    *[
        f"grids.grid_sample(x, x[:, :3, :4, :2], {settings})"
        for settings in (
            "'bilinear', 'zeros', False",
            "'nearest', 'border', True",
            "'bilinear', 'reflection', True",
            "'bicubic', 'zeros', False",
        )
    ],
    *[f"padding.pad(x, (2, {last}, 1, 3), {mode!r})" for mode in padding.MODES for last in (1, -2)],
    *[
        f"interpolation.interpolate(x, {size}, {mode})"
        for size in ("None, 2", "None, 3", "None, (1.7, 0.6)", "(3, 13), None", "(1, 8), None")
        for mode in (
            *("'nearest'", "'nearest-exact'", "'area'", "'bilinear'", "'bicubic'"),
            *("'bilinear', True", "'bilinear', antialias=True"),
        )
    ],
    "interpolation.upsample(1, x[:, 0], [11], 'linear', False, [1.4])",
    "interpolation.upsample(2, x, [21, 24], 'nearest', False, [None, 3.0])",
    "folding.pixel_shuffle(x, 2)",
    "folding.pixel_unshuffle(x[:, :, 1:], 2)",
    "folding.channel_shuffle(x, 2)",
    "folding.unfold(x, (2, 3), 2, 1, (1, 2))",
    "normalisation.instance_norm(x, weight=noise(4))",
    "normalisation.batch_norm(x, None, None, noise(4), None, True)",
    "normalisation.group_norm(x, 2, noise(4), noise(4))",
    "normalisation.layer_norm(x, (7, 8), None, noise(7, 8))",
    "normalisation.rms_norm(x, 8, noise(8))",
    "normalisation.local_response_norm(x, 4, 0.5)",
    "attention.scaled_dot_product_attention(x, x[:, :2], x[:, 2:], is_causal=True, grouped=True)",
    "attention.scaled_dot_product_attention(x, x, x, x[..., :7].gt(1))",
]


@pytest.mark.parametrize("code", IMAGE_FUNCTIONS)
def test_a_function_of_images(code, path):
    modules = attention, convolution, folding, grids, interpolation, normalisation, padding, pooling
    function = eval(f"lambda x: {code}", {"noise": noise, **{m.__name__.split(".")[-1]: m for m in modules}})
    result = export_onnx(function, path, Torch.tensor(np.asarray(noise(2, 4, 7, 8))))
    assert result.fixed_batch is None and result.difference < 1e-4


@pytest.mark.parametrize("kind", ["LSTM", "GRU", "RNN"])
@pytest.mark.parametrize("options", [{}, {"num_layers": 2, "bidirectional": True, "bias": False}])
def test_a_recurrent_layer(kind, options, path):
    layer = getattr(Torch.NN, kind)(3, 4, batch_first=True, **options)
    twice = lambda x: layer(x, hx=layer(x)[1])  # noqa: E731
    assert export_onnx(twice, path, Torch.randn(1, 5, 3)).fixed_batch is None


@pytest.mark.parametrize("cell", ["LSTM", "GRU", "RNN_TANH", "RNN_RELU"])
def test_a_recurrent_cell(cell, path):
    cell = getattr(recurrent, cell)
    weights = recurrent.Weights(noise(4 * cell.gates, 3), noise(4 * cell.gates, 4), noise(4 * cell.gates))
    twice = lambda x: recurrent.step(cell, x, recurrent.step(cell, x, None, weights), weights)  # noqa: E731
    assert export_onnx(twice, path, noise(1, 3)).fixed_batch is None
