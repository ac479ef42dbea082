"""`loadcaffe`, on files that are encoded here from the numbers in Caffe's protocol."""

from pathlib import Path

import numpy as np
import pytest
from scipy import signal, special
from tensorglot.repl import lua

RANDOM = np.random.default_rng(0)
FILTERS, BIAS, MATRIX, X = (
    RANDOM.normal(size=size).astype("f") for size in ((2, 1, 1, 2), 2, (3, 8), (2, 3, 4))
)

PROTOTXT = """
name: "tiny"  # with two groups, and a last window that hangs over the edge
layer { name: "data" type: "Data" include { phase: TRAIN } data_param { source: "a" backend: LMDB } }
layer {
  name: "conv" type: "Convolution" bottom: "data" param { lr_mult: 1 }
  convolution_param { num_output: 2 kernel_h: 1 kernel_w: 2 group: 2 weight_filler { type: "xavier" } }
}
layer { name: "relu" type: "ReLU" }
layer { name: "pool" type: "Pooling" pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
layer { name: "fc" type: "InnerProduct" inner_product_param { num_output: 3 bias_term: false } }
layer { name: "accuracy" type: "Accuracy" }
layer { name: "prob" type: "Softmax" }
"""


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def field(tag, value):
    return (
        varint(tag * 8) + varint(value)
        if isinstance(value, int)
        else varint(tag * 8 + 2) + varint(len(value)) + value
    )


def write_files(is_old):
    def blob(array):
        if is_old:  # four sizes, and numbers that are not packed
            sizes = b"".join(field(tag, size) for tag, size in enumerate((1, 1, 1, *array.shape)[-4:], 1))
            return field(6, sizes + b"".join(varint(5 * 8 + 5) + each.tobytes() for each in array.ravel()))
        return field(7, field(7, field(1, bytes(array.shape))) + field(5, array.tobytes()))

    layers = {b"conv": blob(FILTERS) + blob(BIAS), b"fc": blob(MATRIX)}
    encoded = [
        field(2, field(4, name) + blobs) if is_old else field(100, field(1, name) + blobs)
        for name, blobs in layers.items()
    ]
    Path("net.caffemodel").write_bytes(b"".join(encoded))
    text = PROTOTXT
    for kind in ("Data", "Convolution", "ReLU", "Pooling", "InnerProduct", "Accuracy", "Softmax") * is_old:
        text = text.replace(f'"{kind}"', kind.replace("rP", "r_P").upper()).replace("layer {", "layers {")
    Path("net.prototxt").write_text(text, "utf-8-sig", newline="\r\n")


LOAD = "local net = require('loadcaffe').load('net.prototxt', 'net.caffemodel', 'nn')"


@pytest.mark.parametrize("is_old", [False, True])
def test_a_network_computes_what_caffe_would(session, run, is_old, capsys):
    write_files(is_old)
    session.put({"x": X.astype(float)})
    names, output = run(f"""{LOAD}
        local names = {{}}
        for at = 1, #net do names[at] = net:get(at).name end
        return names, net:forward(x)
    """)
    planes = np.array([signal.correlate2d(X[at], FILTERS[at, 0], "valid") + BIAS[at] for at in range(2)])
    pooled = np.pad(planes.clip(0), ((0, 0), (0, 1), (0, 1))).reshape(2, 2, 2, 2, 2).max((2, 4))
    np.testing.assert_allclose(output, special.softmax(MATRIX @ pooled.ravel()), rtol=1e-5)
    assert names == ["conv", "relu", "pool", "torch_view", "fc", "prob"]
    assert "warning: module 'accuracy" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("stride", "strides", r"net.prototxt: 9:\d+ : there is no setting called strides"),
        ("pooling_param", "pooling_params", "no setting called pooling_params"),
        ("MAX", "MAXIMUM", "net.prototxt: 9:"),
        ('"fc"', '"other"', "the layer other: the caffemodel has no weights"),
        ("num_output: 3", "num_output: 4", "the layer fc: .* 3x8, do not suit"),
        ("kernel_w: 2", "kernel_w: 3", "the layer conv: .* do not suit"),
    ],
)
@pytest.mark.parametrize("runtime", ["Lua 5.1"])  # all of this is done in Python
def test_a_wrong_prototxt(run, old, new, message):
    write_files(is_old=False)
    Path("net.prototxt").write_text(PROTOTXT.replace(old, new))
    with pytest.raises(lua.LuaError, match=message):
        run(LOAD)


def test_a_truncated_caffemodel(run):
    write_files(is_old=False)
    Path("net.caffemodel").write_bytes(Path("net.caffemodel").read_bytes()[:-9])
    with pytest.raises(lua.LuaError, match=r"net\.caffemodel is not a caffemodel, or it is truncated"):
        run(LOAD)
