"""Phrases for the functions that networks are made of."""

from .phrase import Phrase, camel, forward


def _activation(name: str, torch7: str = "", hasktorch: str = "", nd4j: str = "") -> Phrase:
    """An activation with its default settings, which are the only ones that gotch has."""
    return Phrase(
        name,
        f"Torch.NN.F.{name}(x)",
        torch7 and forward(f"{torch7}()", "x"),
        hasktorch,
        f"x.Must{camel(name)}()",
        nd4j and f"nd4j.Transforms.{nd4j}(x)",
    )


ACTIVATIONS = (
    Phrase(
        "relu", "x.relu()", forward("ReLU()", "x"), "F.relu(x)", "x.MustRelu()", "nd4j.Transforms.relu(x)"
    ),
    _activation("relu6", "ReLU6", "F.Internal.relu6(x)", "relu6"),
    _activation("leaky_relu", "LeakyReLU", "F.leakyRelu(0.01, x)", "leakyRelu"),
    _activation("elu", "ELU", "F.elu(x)", "elu"),
    _activation("celu", "", "F.celu(1, x)"),
    _activation("selu", "", "F.selu(x)"),
    _activation("silu", hasktorch="F.Internal.silu(x)"),
    _activation("mish", hasktorch="F.Internal.mish(x)"),
    _activation("softplus", "SoftPlus", "F.Internal.softplus(x, 1, 20)", "softPlus"),
    _activation("log_sigmoid", "LogSigmoid", "F.logSigmoid(x)"),
    _activation("hardsigmoid", hasktorch="F.Internal.hardsigmoid(x)"),
    _activation("hardswish", hasktorch="F.Internal.hardswish(x)"),
    _activation("hardtanh", "HardTanh", "F.Internal.hardtanh(x, -1, 1)", "hardTanh"),
    _activation("hardshrink", "HardShrink", "F.Internal.hardshrink(x, 0.5)"),
    _activation("softshrink", "SoftShrink", "F.softShrink(0.5, x)"),
    Phrase(
        "softsign",
        "Torch.NN.F.softsign(x)",
        forward("SoftSign()", "x"),
        nd4j_style="nd4j.Transforms.softsign(x)",
    ),
    Phrase("tanhshrink", "Torch.NN.F.tanhshrink(x)", forward("TanhShrink()", "x")),
    Phrase("gelu", "Torch.NN.F.gelu(x)", "", "F.gelu(x)", 'x.MustGelu("none")'),
    Phrase(
        "glu",
        "Torch.NN.F.glu(x, 1)",
        forward("GatedLinearUnit(2)", "x"),
        "F.glu(F.Dim(1), x)",
        "x.MustGlu(1)",
    ),
    Phrase(
        "prelu",
        "Torch.prelu(x, v)",
        forward("PReLU(4)", "x", "v"),
        "F.Internal.prelu(x, v)",
        "x.MustPrelu(v)",
    ),
    Phrase(
        "rrelu",
        "Torch.rrelu(x)",
        "m = torch.nn.RReLU(); m.evaluate(); m.forward(x)",
        "F.rreluIO(x)",
        "x.MustRrelu(False)",
    ),
    Phrase(
        "threshold",
        "Torch.threshold(x, 1, 9)",
        forward("Threshold(1, 9)", "x"),
        "F.threshold(1, 9, x)",
        "x.MustThreshold(1, 9)",
    ),
    Phrase(
        "softmax",
        "x.softmax(1)",
        forward("SoftMax()", "x"),
        "F.softmax(F.Dim(1), x)",
        "x.MustSoftmax(1, x.DType())",
        "nd4j.Transforms.softmax(x)",
    ),
    Phrase("softmin", "Torch.NN.F.softmin(x, 1)", forward("SoftMin()", "x")),
    Phrase(
        "log_softmax",
        "x.log_softmax(1)",
        forward("LogSoftMax()", "x"),
        "F.logSoftmax(F.Dim(1), x)",
        "x.MustLogSoftmax(1, x.DType())",
    ),
)


_TORCH7_LAYERS = {
    2: {
        "conv": forward("SpatialConvolution(2, 2, 3, 3, 2, 2, 1, 1)", "images", "k2", "bias"),
        "conv_transpose": forward("SpatialFullConvolution(2, 2, 3, 3, 2, 2, 1, 1)", "images", "k2", "bias"),
        "max_pool": forward("SpatialMaxPooling(3, 3, 2, 2, 1, 1)", "images"),
        "avg_pool": forward("SpatialAveragePooling(3, 3, 2, 2)", "images"),
        "adaptive_avg_pool": forward("SpatialAdaptiveAveragePooling(3, 3)", "images"),
    },
    3: {
        "conv": forward("VolumetricConvolution(2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1)", "volumes", "k3", "bias"),
        "conv_transpose": forward(
            "VolumetricFullConvolution(2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1)", "volumes", "k3", "bias"
        ),
        "max_pool": forward("VolumetricMaxPooling(3, 3, 3, 2, 2, 2, 1, 1, 1)", "volumes"),
        "avg_pool": forward("VolumetricAveragePooling(3, 3, 3, 2, 2, 2)", "volumes"),
    },
}


def _in_rank(rank: int, data: str) -> tuple[Phrase, ...]:
    """Convolutions and pools over `rank` dimensions."""
    kernels, torch7 = f"k{rank}", _TORCH7_LAYERS.get(rank, {})
    zeros, ones, twos, threes = ([each] * rank for each in range(4))
    zero, one, two, three = (each if rank == 1 else (each,) * rank for each in range(4))
    return (
        Phrase(
            f"conv{rank}d",
            f"Torch.conv{rank}d({data}, {kernels}, bias, 2, 1)",
            torch7.get("conv", ""),
            f"F.conv{rank}d({kernels}, bias, {two}, {one}, {data})",
            f"ts.MustConv{rank}d({data}, {kernels}, bias, {twos}, {ones}, {ones}, 1)",
        ),
        Phrase(
            f"conv_transpose{rank}d",
            f"Torch.conv_transpose{rank}d({data}, {kernels}, bias, 2, 1)",
            torch7.get("conv_transpose", ""),
            f"F.convTranspose{rank}d({kernels}, bias, {two}, {one}, {data})",
            f"ts.MustConvTranspose{rank}d({data}, {kernels}, bias, {twos}, {ones}, {zeros}, 1, {ones})",
        ),
        Phrase(
            f"max_pool{rank}d",
            f"Torch.max_pool{rank}d({data}, 3, 2, 1)",
            torch7.get("max_pool", ""),
            f"F.maxPool{rank}d({three}, {two}, {one}, {one}, F.Floor, {data})",
            f"{data}.MustMaxPool{rank}d({threes}, {twos}, {ones}, {ones}, False)",
        ),
        Phrase(
            f"avg_pool{rank}d",
            f"Torch.NN.F.avg_pool{rank}d({data}, 3, 2)",
            torch7.get("avg_pool", ""),
            f"F.avgPool1d(3, 2, {zero}, {data})"
            if rank == 1
            else f"F.Internal.avg_pool{rank}d({data}, {three}, {two}, {zero}, False, True, None)",
            f"{data}.MustAvgPool{rank}d({threes}, {twos}, {zeros}, False, True{', []' * (rank > 1)})",
        ),
        Phrase(
            f"adaptive_avg_pool{rank}d",
            f"Torch.NN.F.adaptive_avg_pool{rank}d({data}, 3)",
            torch7.get("adaptive_avg_pool", ""),
            f"F.adaptiveAvgPool{rank}d({three}, {data})",
            f"{data}.MustAdaptiveAvgPool{rank}d({threes})",
        ),
        Phrase(
            f"adaptive_max_pool{rank}d",
            f"Torch.NN.F.adaptive_max_pool{rank}d({data}, 3, True)",
            "",
            f"F.adaptiveMaxPool{rank}d({three}, {data})",
            f"{data}.MustAdaptiveMaxPool{rank}d({threes})",
        ),
    )


SPATIAL = (
    *_in_rank(1, "signals"),
    *_in_rank(2, "images"),
    *_in_rank(3, "volumes"),
    Phrase(
        "max_pool1d_with_indices",
        "Torch.max_pool1d_with_indices(signals, 2)",
        "",
        "F.maxPool1dWithIndices(2, 2, 0, 1, F.Floor, signals)",
        "signals.MustMaxPool1dWithIndices([2], [2], [0], [1], False)",
    ),
    Phrase(
        "max_pool1d, over rows",
        "Torch.max_pool1d(ys.transpose(1, 2), 2).transpose(1, 2)",
        forward("TemporalMaxPooling(2)", "ys"),
    ),
    Phrase(
        "adaptive_max_pool2d, values alone",
        "Torch.NN.F.adaptive_max_pool2d(images, 3)",
        forward("SpatialAdaptiveMaxPooling(3, 3)", "images"),
    ),
    Phrase(
        "max_unpool2d, after a pool",
        "Torch.NN.F.max_unpool2d(*Torch.NN.F.max_pool2d(images, 2, return_indices=True), 2)",
        "m = torch.nn.SpatialMaxPooling(2, 2); "
        "torch.nn.Sequential().add(m).add(torch.nn.SpatialMaxUnpooling(m)).forward(images)",
    ),
    Phrase(
        "convolution",
        "Torch.convolution(signals, k1, bias, [1], [0], [2], False, [0], 1)",
        "",
        "F.conv1d(k1, bias, 1, 0, 2, 1, signals)",
        "ts.MustConvolution(signals, k1, bias, [1], [0], [2], False, [0], 1)",
    ),
    Phrase(
        "pad",
        "Torch.NN.F.pad(x, [1, 2], value=9)",
        "",
        "F.constantPadNd1d([1, 2], 9, x)",
        "x.MustConstantPadNdWithVal([1, 2], 9)",
        "nd4j.Nd4j.pad(x, [[0, 0], [1, 2]], nd4j.Pad.Mode.CONSTANT, 9)",
    ),
    Phrase(
        "pad, an image with zeros",
        "Torch.NN.F.pad(images, [1, 2, 0, 1])",
        forward("SpatialZeroPadding(1, 2, 0, 1)", "images"),
        "F.constantPadNd1d([1, 2, 0, 1], 0, images)",
        "images.MustConstantPadNd([1, 2, 0, 1])",
    ),
    Phrase(
        "pad, by reflection",
        'Torch.NN.F.pad(signals, [1, 2], mode="reflect")',
        forward("SpatialReflectionPadding(1, 2, 0, 0)", "signals"),
        "F.Internal.reflection_pad1d(signals, (1, 2))",
        "signals.MustReflectionPad1d([1, 2])",
        "nd4j.Nd4j.pad(signals, [[0, 0], [0, 0], [1, 2]], nd4j.Pad.Mode.REFLECT)",
    ),
    Phrase(
        "pad, by replication",
        'Torch.NN.F.pad(signals, [1, 2], mode="replicate")',
        forward("SpatialReplicationPadding(1, 2, 0, 0)", "signals"),
        "F.Internal.replication_pad1d(signals, (1, 2))",
        "signals.MustReplicationPad1d([1, 2])",
    ),
    Phrase(
        "upsample_nearest2d",
        "Torch.NN.upsample_nearest2d(images, [8, 8], 2, 2)",
        forward("SpatialUpSamplingNearest(2)", "images"),
        "F.upsampleNearest2d((8, 8), 2, 2, images)",
        "images.MustUpsampleNearest2d([8, 8], [2], [2])",
    ),
    Phrase(
        "upsample_bilinear2d",
        "Torch.NN.upsample_bilinear2d(images, [5, 7], True)",
        forward('SpatialUpSamplingBilinear({"oheight": 5, "owidth": 7})', "images"),
        "F.upsampleBilinear2d((5, 7), True, images)",
        "images.MustUpsampleBilinear2d([5, 7], True, [], [])",
    ),
    Phrase(
        "upsample_bicubic2d",
        "Torch.NN.upsample_bicubic2d(images, [5, 7], False)",
        "",
        "F.Internal.upsample_bicubic2d_tlbdd(images, (5, 7), False, None, None)",
        "images.MustUpsampleBicubic2d([5, 7], False, [], [])",
    ),
    Phrase(
        "interpolate",
        "Torch.NN.F.interpolate(images, scale_factor=[2, 2])",
        functional="F.forward(F.sample(F.UpSampleSpec(2, 2)), images)",
        indexer="ts.MustUpsampleNearest2dVec(images, [], [2, 2])",
    ),
    Phrase(
        "im2col",
        "Torch.NN.F.unfold(images, 2)",
        "",
        "F.Internal.im2col(images, (2, 2), (1, 1), (0, 0), (1, 1))",
        "images.MustIm2col([2, 2], [1, 1], [0, 0], [1, 1])",
    ),
    Phrase(
        "col2im",
        "Torch.NN.F.fold(ys, [3, 3], 2)",
        "",
        "F.Internal.col2im(ys, (3, 3), (2, 2), (1, 1), (0, 0), (1, 1))",
        "ys.MustCol2im([3, 3], [2, 2], [1, 1], [0, 0], [1, 1])",
    ),
    Phrase(
        "max_unpool2d",
        "Torch.NN.max_unpool2d(*Torch.NN.F.adaptive_max_pool2d(images, 2, True), [4, 4])",
        "",
        "F.Internal.max_unpool2d(*F.adaptiveMaxPool2d((2, 2), images), (4, 4))",
        "ts.Tensor.MustMaxUnpool2d(*images.MustAdaptiveMaxPool2d([2, 2]), [4, 4])",
    ),
    Phrase(
        "pixel_shuffle",
        "Torch.pixel_shuffle(planes, 2)",
        forward("PixelShuffle(2)", "planes"),
        "F.Internal.pixel_shuffle(planes, 2)",
        "planes.MustPixelShuffle(2)",
    ),
    Phrase(
        "pixel_unshuffle",
        "Torch.pixel_unshuffle(images, 2)",
        "",
        "F.Internal.pixel_unshuffle(images, 2)",
        "images.MustPixelUnshuffle(2)",
    ),
    Phrase(
        "channel_shuffle",
        "Torch.channel_shuffle(ys, 2)",
        "",
        "F.Internal.channel_shuffle(ys, 2)",
        "ys.MustChannelShuffle(2)",
    ),
    Phrase(
        "affine_grid",
        "Torch.affine_grid_generator(planes[0], [4, 1, 2, 2], False)",
        functional="F.Internal.affine_grid_generator(planes[0], [4, 1, 2, 2], False)",
        indexer="ts.MustAffineGridGenerator(planes[0], [4, 1, 2, 2], False)",
    ),
    Phrase(
        "grid_sample",
        "Torch.grid_sampler(images, k3[0], 0, 0, False)",
        functional="F.Internal.grid_sampler(images, k3[0], 0, 0, False)",
        indexer="ts.MustGridSampler(images, k3[0], 0, 0, False)",
    ),
)

_ONE_LAYER = "True, 1, 0.0, False, False, False"

LAYERS = (
    Phrase(
        "linear",
        "Torch.NN.F.linear(x, w, bias)",
        forward("Linear(4, 2)", "x", "w", "bias"),
        "F.linear(F.Linear(F.IndependentTensor(w), F.IndependentTensor(bias)), x)",
        "ts.MustLinear(x, w, bias)",
    ),
    Phrase(
        "embedding_renorm_",
        "Torch.embedding_renorm_(b, picks, 1, 2)",
        indexer="b.MustEmbeddingRenorm_(picks, 1, 2)",
    ),
    Phrase(
        "bilinear",
        "Torch.bilinear(x, y, ys, bias)",
        forward("Bilinear(4, 4, 2)", "[x, y]", "ys", "bias"),
        "F.Internal.bilinear(x, y, ys, bias)",
        "ts.MustBilinear(x, y, ys, bias)",
    ),
    Phrase(
        "embedding",
        "Torch.NN.F.embedding(picks, b)",
        forward("LookupTable(4, 3)", "picks", "b"),
        "F.embedding(b, picks)",
        "ts.MustEmbedding(b, picks, -1, False, False)",
    ),
    Phrase(
        "embedding, with a limit on norms",
        "Torch.NN.F.embedding(picks, b, max_norm=1.0)",
        forward("LookupTable(4, 3, 0, 1)", "picks", "b"),
    ),
    Phrase(
        "batch_norm",
        "Torch.batch_norm(images, gain, bias, mean, variance, True, 0.1, 1e-5, False)",
        "m = torch.nn.SpatialBatchNormalization(2); m.weight, m.bias = gain, bias; "
        "m.running_mean, m.running_var = mean, variance; m.forward(images)",
        "F.batchNormIO(gain, bias, mean, variance, True, 0.1, 1e-5, images)",
        "ts.MustBatchNorm(images, gain, bias, mean, variance, True, 0.1, 1e-5, False)",
    ),
    Phrase(
        "instance_norm",
        "Torch.instance_norm(images, gain, bias, mean, variance, True, 0.1, 1e-5, False)",
        "",
        "F.instanceNormIO(gain, bias, mean, variance, True, 0.1, 1e-5, images)",
        "ts.MustInstanceNorm(images, gain, bias, mean, variance, True, 0.1, 1e-5, False)",
    ),
    Phrase(
        "layer_norm",
        "Torch.layer_norm(x, [4], u, v)",
        "",
        "F.Internal.layer_norm(x, [4], u, v, 1e-5, False)",
        "ts.MustLayerNorm(x, [4], u, v, 1e-5, False)",
    ),
    Phrase(
        "group_norm",
        "Torch.group_norm(images, 1, gain, bias)",
        "",
        "F.Internal.group_norm(images, 1, gain, bias, 1e-5, False)",
        "ts.MustGroupNorm(images, 1, gain, bias, 1e-5, False)",
    ),
    Phrase(
        "local_response_norm",
        "Torch.NN.F.local_response_norm(planes, 3, alpha=0.5)",
        forward("SpatialCrossMapLRN(3, 0.5)", "planes"),
    ),
    Phrase(
        "scaled_dot_product_attention",
        "Torch.NN.F.scaled_dot_product_attention(xs, ys, ys, mask, scale=0.5)",
        "",
        "F.scaled_dot_product_attention(xs, ys, ys, mask, 0, False, 0.5, False)",
        "ts.MustScaledDotProductAttention(xs, ys, ys, mask, 0, False, [0.5])",
    ),
    Phrase(
        "rnn_tanh_cell",
        "Torch.rnn_tanh_cell(x, h, *rnn)",
        "",
        "F.rnnTanhCell(*rnn, h, x)",
        "ts.MustRnnTanhCell(x, h, *rnn)",
    ),
    Phrase(
        "rnn_relu_cell",
        "Torch.rnn_relu_cell(x, h, *rnn)",
        "",
        "F.rnnReluCell(*rnn, h, x)",
        "ts.MustRnnReluCell(x, h, *rnn)",
    ),
    Phrase(
        "gru_cell", "Torch.gru_cell(x, h, *gru)", "", "F.gruCell(*gru, h, x)", "ts.MustGruCell(x, h, *gru)"
    ),
    Phrase(
        "lstm_cell",
        "Torch.lstm_cell(x, [h, cell], *lstm)",
        "",
        "F.lstmCell(*lstm, (h, cell), x)",
        "ts.MustLstmCell(x, [h, cell], *lstm)",
    ),
    Phrase(
        "rnn_tanh",
        f"Torch.rnn_tanh(xs, h0, rnn, {_ONE_LAYER})",
        "",
        f"F.rnnTanh(h0, rnn, {_ONE_LAYER}, xs)",
        f"ts.MustRnnTanh(xs, h0, rnn, {_ONE_LAYER})",
    ),
    Phrase(
        "rnn_relu",
        f"Torch.rnn_relu(xs, h0, rnn, {_ONE_LAYER})",
        "",
        f"F.rnnRelu(h0, rnn, {_ONE_LAYER}, xs)",
        f"ts.MustRnnRelu(xs, h0, rnn, {_ONE_LAYER})",
    ),
    Phrase(
        "gru",
        f"Torch.gru(xs, h0, gru, {_ONE_LAYER})",
        "",
        f"F.gru(h0, gru, {_ONE_LAYER}, xs)",
        f"xs.MustGru(h0, gru, {_ONE_LAYER})",
    ),
    Phrase(
        "lstm",
        f"Torch.lstm(xs, [h0, c0], lstm, {_ONE_LAYER})",
        "",
        f"F.lstm(xs, [h0, c0], lstm, {_ONE_LAYER})",
        f"xs.MustLstm([h0, c0], lstm, {_ONE_LAYER})",
    ),
    Phrase(
        "gru, packed as one step",
        f"outputs, last = Torch.gru(x.unsqueeze(0), h0, gru, {_ONE_LAYER}); outputs[0], last",
        "",
        "F.Internal.gru(x, F.asTensor(F.shape(x)[:1]), h0, gru, True, 1, 0.0, False, False)",
        "ts.MustGruData(x, ts.MustOfSlice(x.MustSize()[:1]), h0, gru, True, 1, 0.0, False, False)",
    ),
    Phrase(
        "embedding_bag",
        "Torch.embedding_bag(b, labels, rows[1:] * 0)[0]",
        "",
        "F.Internal.embedding_bag_tttblbtb(b, labels, rows[1:] * 0, False, 0, False, None, False)[0]",
        "ts.MustEmbeddingBag(b, labels, rows.MustSlice(0, [1], [], 1) * 0, False, 0, False, None, False)[0]",
    ),
    Phrase(
        "embedding_renorm",
        "Torch.embedding_renorm_(b.clone(), picks, 1, 2)",
        functional="F.Internal.embedding_renorm(b, picks, 1, 2)",
        indexer="b.MustEmbeddingRenorm(picks, 1, 2)",
    ),
    Phrase(
        "pad_sequence",
        "Torch.NN.pad_sequence([x, w], True, 9)",
        functional="F.Internal.pad_sequence([x, w], True, 9)",
        indexer="ts.MustPadSequence([x, w], True, 9)",
    ),
)
