"""hasktorch's losses, layers, random draws and files against PyTorch's."""

import re

import numpy as np
import pytest
import torch
import torch.nn.functional as nn
from hasktorch_oracle import (
    D0,
    F64,
    INPUTS,
    NONE,
    SUM,
    assert_same,
    compare_row,
    first_function_called,
    real,
)
from tensorglot.frontends import functional as F
from torch.nn import init

ROWS = [
    # Losses
    (
        lambda x, y: [
            F.mseLoss(y, x),
            F.l1Loss(SUM, x, y),
            F.smoothL1Loss(NONE, x, y),
            F.cosineSimilarity(D0, 1e-6, x, y),
        ],
        lambda x, y: [
            nn.mse_loss(x, y),
            (x - y).abs().sum(),
            nn.smooth_l1_loss(x, y, reduction="none"),
            nn.cosine_similarity(x, y, 0),
        ],
    ),
    (lambda x, p: F.klDiv(SUM, x, p), lambda x, p: nn.kl_div(x, p, reduction="sum")),
    (lambda x, labels: F.nllLoss(labels, x), lambda x, labels: nn.nll_loss(x, labels)),
    (
        lambda s2, pixels, v: F.nllLoss2D(SUM, 1, s2, pixels, F.detach(v)),
        lambda s2, pixels, v: nn.nll_loss(s2, pixels, v.detach(), ignore_index=1, reduction="sum"),
    ),
    (
        lambda p, q, v: [F.binaryCrossEntropyLoss(q, p), F.binaryCrossEntropyLoss(NONE, q, F.detach(v), p)],
        lambda p, q, v: [
            nn.binary_cross_entropy(p, q),
            nn.binary_cross_entropy(p, q, v.detach(), reduction="none"),
        ],
    ),
    (
        lambda x, q, v, p: F.binaryCrossEntropyWithLogits(F.ReduceMean, q, F.detach(v), F.detach(p), x),
        lambda x, q, v, p: nn.binary_cross_entropy_with_logits(x, q, v.detach(), pos_weight=p.detach()),
    ),
    (
        lambda x, signs: [
            F.softMarginLoss(F.ReduceMean, x, real(signs)),
            F.hingeEmbeddingLoss(2, F.ReduceMean, real(signs), x),
        ],
        lambda x, signs: [
            nn.soft_margin_loss(x, signs.double()),
            nn.hinge_embedding_loss(x, signs.double(), 2),
        ],
    ),
    (
        lambda x, p, signs: F.marginRankingLoss(x, p, real(signs), 0.5, F.ReduceMean),
        lambda x, p, signs: nn.margin_ranking_loss(x, p, signs.double(), 0.5),
    ),
    (
        lambda x, labels, v, n: [
            F.multiMarginLoss(F.ReduceMean, 2.0, 0.5, x, labels, F.detach(v)),
            F.multiLabelMarginLoss(F.ReduceMean, x, n),
        ],
        lambda x, labels, v, n: [
            nn.multi_margin_loss(x, labels, 2, 0.5, v.detach()),
            nn.multilabel_margin_loss(x, n),
        ],
    ),
    (
        lambda k1: F.ctcLoss(
            SUM, [4, 4, 3, 4], [1, 1, 1, 2], F.logSoftmax(F.Dim(2), k1), F.asTensor([1, 2, 1, 2, 1])
        ),
        lambda k1: nn.ctc_loss(
            k1.log_softmax(2), torch.tensor([1, 2, 1, 2, 1]), [4, 4, 3, 4], [1, 1, 1, 2], reduction="sum"
        ),
    ),
    # Convolution and pooling
    (
        lambda k1, v, s1: [F.conv1d(k1, v, 2, 1, s1), F.conv1d(k1[:, :2], v, 1, 0, 3, 2, s1)],
        lambda k1, v, s1: [nn.conv1d(s1, k1, v, 2, 1), nn.conv1d(s1, k1[:, :2], v, 1, 0, 3, 2)],
    ),
    (
        lambda k2, v, s2: [
            F.conv2d(k2, v, (2, 1), (0, 1), s2),
            F.conv2d(k2[:, :2], v, (1, 1), (1, 0), (1, 2), 2, s2),
        ],
        lambda k2, v, s2: [
            nn.conv2d(s2, k2, v, (2, 1), (0, 1)),
            nn.conv2d(s2, k2[:, :2], v, 1, (1, 0), (1, 2), 2),
        ],
    ),
    (
        lambda k3, v, s3: F.conv3d(k3, v, (2, 1, 1), (0, 1, 0), s3),
        lambda k3, v, s3: nn.conv3d(s3, k3, v, (2, 1, 1), (0, 1, 0)),
    ),
    (
        lambda k1, v, s1: [
            F.convTranspose1d(k1, v, 2, 1, s1),
            F.convTranspose1d(k1[:, :2], v, 3, 0, 1, 2, s1),
        ],
        lambda k1, v, s1: [
            nn.conv_transpose1d(s1, k1, v, 2, 1),
            nn.conv_transpose1d(s1, k1[:, :2], v, 3, 0, 1, 2),
        ],
    ),
    (
        lambda k2, v, s2: F.convTranspose2d(k2, v, (2, 1), (0, 1), s2),
        lambda k2, v, s2: nn.conv_transpose2d(s2, k2, v, (2, 1), (0, 1)),
    ),
    (
        lambda k3, v, s3: F.convTranspose3d(k3, v, (2, 1, 1), (0, 1, 0), s3),
        lambda k3, v, s3: nn.conv_transpose3d(s3, k3, v, (2, 1, 1), (0, 1, 0)),
    ),
    (
        lambda s1: [F.maxPool1d(3, 4, 1, 2, F.Ceil, s1), F.maxPool1dWithIndices(2, 2, 0, 1, F.Floor, s1)],
        lambda s1: [nn.max_pool1d(s1, 3, 4, 1, 2, True), nn.max_pool1d(s1, 2, return_indices=True)],
    ),
    (
        lambda s2: [
            F.maxPool2d((2, 3), (2, 1), (0, 1), (1, 2), F.Ceil, s2),
            F.maxPool2dDim((2, 3), (2, 1), (0, 1), (1, 2), F.Ceil, (7, 6)),
        ],
        lambda s2: [(pooled := nn.max_pool2d(s2, (2, 3), (2, 1), (0, 1), (1, 2), True)), pooled.shape[2:]],
    ),
    (
        lambda s3: F.maxPool3d((2, 2, 3), (2, 1, 1), (0, 1, 0), (1, 1, 2), F.Floor, s3),
        lambda s3: nn.max_pool3d(s3, (2, 2, 3), (2, 1, 1), (0, 1, 0), (1, 1, 2)),
    ),
    (
        lambda s1: [F.avgPool1d(4, 2, 1, s1), F.avgPool1d(4, 2, 1, F.Ceil, False, s1)],
        lambda s1: [nn.avg_pool1d(s1, 4, 2, 1), nn.avg_pool1d(s1, 4, 2, 1, True, False)],
    ),
    (
        lambda s1, s2, s3: [
            F.adaptiveAvgPool1d(4, s1),
            F.adaptiveAvgPool2d((3, 2), s2),
            F.adaptiveAvgPool3d((2, 1, 4), s3),
        ],
        lambda s1, s2, s3: [
            nn.adaptive_avg_pool1d(s1, 4),
            nn.adaptive_avg_pool2d(s2, (3, 2)),
            nn.adaptive_avg_pool3d(s3, (2, 1, 4)),
        ],
    ),
    (
        lambda s1, s2, s3: [
            F.adaptiveMaxPool1d(4, s1),
            F.adaptiveMaxPool2d((3, 2), s2),
            F.adaptiveMaxPool3d((2, 1, 4), s3),
        ],
        lambda s1, s2, s3: [
            nn.adaptive_max_pool1d(s1, 4, True),
            nn.adaptive_max_pool2d(s2, (3, 2), True),
            nn.adaptive_max_pool3d(s3, (2, 1, 4), True),
        ],
    ),
    (
        lambda s2: [F.upsampleBilinear2d((9, 4), True, s2), F.upsampleNearest2d((14, 18), 2, 3, s2)],
        lambda s2: [
            nn.interpolate(s2, (9, 4), mode="bilinear", align_corners=True),
            nn.interpolate(s2, (14, 18)),
        ],
    ),
    (
        lambda s1, v: [
            f(v, -v, F.newMutableTensor(v), F.newMutableTensor(v), True, 0.1, 0.01, s1)
            for f in (F.batchNormIO, F.instanceNormIO)
        ],
        lambda s1, v: [f(s1, None, None, v, -v, True, 0.1, 0.01) for f in (nn.batch_norm, nn.instance_norm)],
    ),
    (
        lambda k1: F.scaled_dot_product_attention(k1, k1 * 2, -k1, None, 0, True, 0.3, False),
        lambda k1: nn.scaled_dot_product_attention(k1, k1 * 2, -k1, is_causal=True, scale=0.3),
    ),
    # Draws from the global stream
    (
        lambda: [
            F.randIO([5]),
            F.randnIO([20], F.double_opts),
            F.randintIO(2, 9, [4]),
            F.normalWithSizeIO(3, 2, 4),
        ],
        lambda: [
            torch.rand(5),
            torch.randn(20, dtype=F64),
            torch.randint(2, 9, [4]).float(),
            torch.normal(3, 2, [4]),
        ],
    ),
    (
        lambda: F.normal(3, 2, [4], F.mkGenerator(F.Device(F.CPU, 0), 9))[0],
        lambda: torch.normal(3, 2, [4], generator=torch.Generator().manual_seed(9)),
    ),
    (
        lambda p: F.multinomial(p, 2, False, F.mkGenerator(F.Device(F.CPU, 0), 9))[0],
        lambda p: p.multinomial(2, generator=torch.Generator().manual_seed(9)),
    ),
    (
        lambda p: [F.bernoulliIO(F.detach(p)), F.multinomialIO(p, 2), F.multinomialIO(p, 6, True)],
        lambda p: [p.detach().bernoulli(), p.multinomial(2), p.multinomial(6, True)],
    ),
    (
        lambda n: [
            F.normalIO(real(n)),
            F.normalIO(real(n), real(n * n)),
            F.normalScalarIO(real(n), 2),
            F.normalScalarIO(2, real(n * n)),
        ],
        lambda n: [
            torch.normal(t := n.double()),
            torch.normal(t, t * t),
            torch.normal(t, 2),
            torch.normal(2, t * t),
        ],
    ),
    (
        lambda: [
            F.kaimingUniform([4, 3]),
            F.kaimingNormal(F.FanOut, F.Tanh, [4, 3]),
            F.xavierUniform(2, [4, 3]),
            F.xavierNormal([4, 3]),
        ],
        lambda: [
            init.kaiming_uniform_(torch.empty(4, 3)),
            init.kaiming_normal_(torch.empty(4, 3), 0, "fan_out", "tanh"),
            init.xavier_uniform_(torch.empty(4, 3), 2),
            init.xavier_normal_(torch.empty(4, 3)),
        ],
    ),
]


@pytest.mark.parametrize("row", ROWS, ids=first_function_called)
def test_calls(row):
    compare_row(*row)


@pytest.mark.parametrize("name", ["dropout", "featureDropout", "alphaDropout", "featureAlphaDropout"])
def test_dropout_takes_pytorchs_two_values(name):
    ours, theirs = getattr(F, name), getattr(torch, re.sub("([A-Z])", r"_\1", name).lower())
    ones = np.ones((20, 20, 2))
    assert ours(0.3, False, F.asTensor(ones)) == 1
    dropped, expected = np.asarray(ours(0.3, True, F.asTensor(ones))), theirs(torch.tensor(ones), 0.3, True)
    assert_same(np.unique(dropped), expected.unique())
    assert (dropped[..., 0] == dropped[..., 1]).all() == name.startswith("feature")


def single(name):
    return F.asTensor(INPUTS[name], F.Float), torch.tensor(INPUTS[name]).float()


def tensors_of(module):
    return [F.asTensor(p.detach().numpy()) for p in module.parameters()]


@pytest.mark.parametrize(
    ("spec", "forward", "arguments", "module", "name"),
    [
        (F.LinearSpec(4, 2), F.forward, (), lambda: torch.nn.Linear(4, 2), "x"),
        (F.Conv1dSpec(4, 2, 3), F.conv1dForward, (2, 1), lambda: torch.nn.Conv1d(4, 2, 3, 2, 1), "s1"),
        (
            F.Conv2dSpec(4, 2, 3, 2),
            F.conv2dForward,
            ((2, 2), (1, 1)),
            lambda: torch.nn.Conv2d(4, 2, (3, 2), 2, 1),
            "s2",
        ),
        (
            F.Conv3dSpec(4, 2, 3, 2, 1),
            F.conv3dForward,
            ((2,) * 3, (1,) * 3),
            lambda: torch.nn.Conv3d(4, 2, (3, 2, 1), 2, 1),
            "s3",
        ),
        (
            F.ConvTranspose1dSpec(4, 2, 3),
            F.convTranspose1dForward,
            (2, 1),
            lambda: torch.nn.ConvTranspose1d(4, 2, 3, 2, 1),
            "s1",
        ),
        (
            F.ConvTranspose2dSpec(4, 2, 3, 2),
            F.convTranspose2dForward,
            ((2, 2), (1, 1)),
            lambda: torch.nn.ConvTranspose2d(4, 2, (3, 2), 2, 1),
            "s2",
        ),
        (
            F.ConvTranspose3dSpec(4, 2, 3, 2, 1),
            F.convTranspose3dForward,
            ((2,) * 3, (1,) * 3),
            lambda: torch.nn.ConvTranspose3d(4, 2, (3, 2, 1), 2, 1),
            "s3",
        ),
        (
            F.InstanceNormSpec(4),
            F.instanceNormForwardIO,
            (True, 0.1, 1e-5),
            lambda: torch.nn.InstanceNorm1d(4),
            "s1",
        ),
    ],
)
def test_layers_seeded_alike_are_pytorchs(spec, forward, arguments, module, name):
    ours, theirs = single(name)
    F.manual_seed_L(2)
    torch.manual_seed(2)
    assert_same(forward(F.sample(spec), *arguments, ours), module()(theirs))


def test_cells():
    (x, tx), (h, th), (c, tc) = single("x"), single("y"), single("p")
    lstm, gru = torch.nn.LSTMCell(4, 4), torch.nn.GRUCell(4, 4)
    tanh, relu = torch.nn.RNNCell(4, 4), torch.nn.RNNCell(4, 4, nonlinearity="relu")

    def record(cls, module):
        return cls(*map(F.makeIndependent, tensors_of(module)))

    assert_same(F.lstmCellForward(record(F.LSTMCell, lstm), (h, c), x), lstm(tx, (th, tc)))
    assert_same(F.gruCellForward(record(F.GRUCell, gru), x, h), gru(tx, th))
    assert_same(F.elmanCellForward(record(F.ElmanCell, relu), x, h), relu(tx, th))
    assert_same(F.lstmCell(*tensors_of(lstm), (h, c), x), lstm(tx, (th, tc)))
    for function, module in [(F.gruCell, gru), (F.rnnTanhCell, tanh), (F.rnnReluCell, relu)]:
        assert_same(function(*tensors_of(module), h, x), module(tx, th))


@pytest.mark.parametrize("bias", [True, False])
def test_recurrent_stacks(bias):
    (x, tx), h, th = single("cube"), F.ones([4, 2, 5]), torch.ones(4, 2, 5)
    options = {"num_layers": 2, "bias": bias, "bidirectional": True, "batch_first": True}
    flags = bias, 2, 0, False, True, True
    lstm = torch.nn.LSTM(4, 5, **options)
    assert_same(F.lstm(x, [h, -h], tensors_of(lstm), *flags), lstm(tx, (th, -th)))
    for function, module in [
        (F.gru, torch.nn.GRU(4, 5, **options)),
        (F.rnnTanh, torch.nn.RNN(4, 5, **options)),
        (F.rnnRelu, torch.nn.RNN(4, 5, nonlinearity="relu", **options)),
    ]:
        assert_same(function(h, tensors_of(module), *flags, x), module(tx, th))


def test_files_pass_both_ways(tmp_path):
    (x, tx), path = single("x"), str(tmp_path / "file.pt")
    F.save([x, -x], path)
    module = torch.jit.load(path)
    assert_same([x, -x], [getattr(module, key) for key in "01"])
    torch.jit.save(module, path)
    assert_same(F.load(path), [tx, -tx])
    F.pickleSave({"x": [x, 3]}, path)
    assert_same([x, 3], torch.load(path)["x"])
    torch.save({"x": (tx, 3)}, path)
    assert_same(F.pickleLoad(path)["x"], [tx, 3])
