"""Phrases for the functions that networks are made of."""

from .phrase import Phrase, camel


def _activation(name: str, hasktorch: str = "") -> Phrase:
    """An activation with its default settings, which are the only ones that gotch has."""
    return Phrase(name, f"Torch.NN.F.{name}(x)", "", hasktorch, f"x.Must{camel(name)}()")


ACTIVATIONS = (
    Phrase("relu", "x.relu()", "", "F.relu(x)", "x.MustRelu()", "nd4j.Transforms.relu(x)"),
    _activation("relu6"),
    _activation("leaky_relu", "F.leakyRelu(0.01, x)"),
    _activation("elu", "F.elu(x)"),
    _activation("celu", "F.celu(1, x)"),
    _activation("selu", "F.selu(x)"),
    _activation("silu"),
    _activation("mish"),
    _activation("softplus"),
    _activation("log_sigmoid", "F.logSigmoid(x)"),
    _activation("hardsigmoid"),
    _activation("hardswish"),
    _activation("hardtanh"),
    _activation("hardshrink"),
    _activation("softshrink", "F.softShrink(0.5, x)"),
    Phrase("gelu", "Torch.NN.F.gelu(x)", "", "F.gelu(x)", 'x.MustGelu("none")'),
    Phrase("glu", "Torch.NN.F.glu(x, 1)", "", "F.glu(F.Dim(1), x)", "x.MustGlu(1)"),
    Phrase("prelu", "Torch.prelu(x, v)", indexer="x.MustPrelu(v)"),
    Phrase("rrelu", "Torch.rrelu(x)", "", "F.rreluIO(x)", "x.MustRrelu(False)"),
    Phrase("threshold", "Torch.threshold(x, 1, 9)", "", "F.threshold(1, 9, x)", "x.MustThreshold(1, 9)"),
    Phrase(
        "softmax",
        "x.softmax(1)",
        "",
        "F.softmax(F.Dim(1), x)",
        "x.MustSoftmax(1, x.DType())",
        "nd4j.Transforms.softmax(x)",
    ),
    Phrase(
        "log_softmax", "x.log_softmax(1)", "", "F.logSoftmax(F.Dim(1), x)", "x.MustLogSoftmax(1, x.DType())"
    ),
)


def _in_rank(rank: int, data: str) -> tuple[Phrase, ...]:
    """Convolutions and pools over `rank` dimensions."""
    kernels = f"k{rank}"
    zeros, ones, twos, threes = ([each] * rank for each in range(4))
    zero, one, two, three = (each if rank == 1 else (each,) * rank for each in range(4))
    return (
        Phrase(
            f"conv{rank}d",
            f"Torch.conv{rank}d({data}, {kernels}, bias, 2, 1)",
            "",
            f"F.conv{rank}d({kernels}, bias, {two}, {one}, {data})",
            f"ts.MustConv{rank}d({data}, {kernels}, bias, {twos}, {ones}, {ones}, 1)",
        ),
        Phrase(
            f"conv_transpose{rank}d",
            f"Torch.conv_transpose{rank}d({data}, {kernels}, bias, 2, 1)",
            "",
            f"F.convTranspose{rank}d({kernels}, bias, {two}, {one}, {data})",
            f"ts.MustConvTranspose{rank}d({data}, {kernels}, bias, {twos}, {ones}, {zeros}, 1, {ones})",
        ),
        Phrase(
            f"max_pool{rank}d",
            f"Torch.max_pool{rank}d({data}, 3, 2, 1)",
            "",
            f"F.maxPool{rank}d({three}, {two}, {one}, {one}, F.Floor, {data})",
            f"{data}.MustMaxPool{rank}d({threes}, {twos}, {ones}, {ones}, False)",
        ),
        Phrase(
            f"avg_pool{rank}d",
            f"Torch.NN.F.avg_pool{rank}d({data}, 3, 2)",
            "",
            f"F.avgPool1d(3, 2, {zero}, {data})" if rank == 1 else "",
            f"{data}.MustAvgPool{rank}d({threes}, {twos}, {zeros}, False, True{', []' * (rank > 1)})",
        ),
        Phrase(
            f"adaptive_avg_pool{rank}d",
            f"Torch.NN.F.adaptive_avg_pool{rank}d({data}, 3)",
            "",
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
        "pad",
        "Torch.NN.F.pad(x, [1, 2], value=9)",
        "",
        "F.constantPadNd1d([1, 2], 9, x)",
        "x.MustConstantPadNdWithVal([1, 2], 9)",
    ),
    Phrase(
        "pad, by reflection",
        'Torch.NN.F.pad(signals, [1, 2], mode="reflect")',
        indexer="signals.MustReflectionPad1d([1, 2])",
    ),
    Phrase(
        "pad, by replication",
        'Torch.NN.F.pad(signals, [1, 2], mode="replicate")',
        indexer="signals.MustReplicationPad1d([1, 2])",
    ),
    Phrase(
        "upsample_nearest2d",
        "Torch.NN.upsample_nearest2d(images, [8, 8], 2, 2)",
        "",
        "F.upsampleNearest2d((8, 8), 2, 2, images)",
        "images.MustUpsampleNearest2d([8, 8], [2], [2])",
    ),
    Phrase(
        "upsample_bilinear2d",
        "Torch.NN.upsample_bilinear2d(images, [5, 7], True)",
        "",
        "F.upsampleBilinear2d((5, 7), True, images)",
        "images.MustUpsampleBilinear2d([5, 7], True, [], [])",
    ),
    Phrase(
        "upsample_bicubic2d",
        "Torch.NN.upsample_bicubic2d(images, [5, 7], False)",
        indexer="images.MustUpsampleBicubic2d([5, 7], False, [], [])",
    ),
    Phrase(
        "interpolate",
        "Torch.NN.F.interpolate(images, scale_factor=[2, 2])",
        functional="F.forward(F.sample(F.UpSampleSpec(2, 2)), images)",
        indexer="ts.MustUpsampleNearest2dVec(images, [], [2, 2])",
    ),
    Phrase(
        "im2col", "Torch.NN.F.unfold(images, 2)", indexer="images.MustIm2col([2, 2], [1, 1], [0, 0], [1, 1])"
    ),
    Phrase(
        "col2im",
        "Torch.NN.F.fold(ys, [3, 3], 2)",
        indexer="ys.MustCol2im([3, 3], [2, 2], [1, 1], [0, 0], [1, 1])",
    ),
    Phrase(
        "max_unpool2d",
        "Torch.NN.F.max_unpool2d(*Torch.NN.F.adaptive_max_pool2d(images, 2, True), 2)",
        indexer="ts.Tensor.MustMaxUnpool2d(*images.MustAdaptiveMaxPool2d([2, 2]), [4, 4])",
    ),
    Phrase("pixel_shuffle", "Torch.pixel_shuffle(volumes, 2)", indexer="volumes.MustPixelShuffle(2)"),
    Phrase("pixel_unshuffle", "Torch.pixel_unshuffle(images, 2)", indexer="images.MustPixelUnshuffle(2)"),
    Phrase("channel_shuffle", "Torch.channel_shuffle(ys, 2)", indexer="ys.MustChannelShuffle(2)"),
)

_ONE_LAYER = "True, 1, 0.0, False, False, False"

LAYERS = (
    Phrase(
        "linear",
        "Torch.NN.F.linear(x, w, bias)",
        "",
        "F.linear(F.Linear(F.IndependentTensor(w), F.IndependentTensor(bias)), x)",
        "ts.MustLinear(x, w, bias)",
    ),
    Phrase(
        "embedding_renorm_",
        "Torch.embedding_renorm_(b, picks, 1, 2)",
        indexer="b.MustEmbeddingRenorm_(picks, 1, 2)",
    ),
    Phrase("bilinear", "Torch.bilinear(x, y, ys, bias)", indexer="ts.MustBilinear(x, y, ys, bias)"),
    Phrase(
        "embedding",
        "Torch.NN.F.embedding(picks, b)",
        "",
        "F.embedding(b, picks)",
        "ts.MustEmbedding(b, picks, -1, False, False)",
    ),
    Phrase(
        "batch_norm",
        "Torch.batch_norm(images, gain, bias, mean, variance, True, 0.1, 1e-5, False)",
        "",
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
        "layer_norm", "Torch.layer_norm(x, [4], u, v)", indexer="ts.MustLayerNorm(x, [4], u, v, 1e-5, False)"
    ),
    Phrase(
        "group_norm",
        "Torch.group_norm(images, 1, gain, bias)",
        indexer="ts.MustGroupNorm(images, 1, gain, bias, 1e-5, False)",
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
)

LOSSES = (
    Phrase("mse_loss", "Torch.NN.F.mse_loss(x, y)", "", "F.mseLoss(y, x)", "x.MustMseLoss(y, 1)"),
    Phrase("l1_loss", "Torch.NN.F.l1_loss(x, y)", "", "F.l1Loss(F.ReduceMean, x, y)", "x.MustL1Loss(y, 1)"),
    Phrase(
        "smooth_l1_loss",
        "Torch.NN.F.smooth_l1_loss(x, y)",
        "",
        "F.smoothL1Loss(F.ReduceMean, x, y)",
        "x.MustSmoothL1Loss(y, 1, 1.0)",
    ),
    Phrase("huber_loss", "Torch.NN.F.huber_loss(x, y, delta=2)", indexer="x.MustHuberLoss(y, 1, 2)"),
    Phrase("nll_loss", "Torch.NN.F.nll_loss(x, labels)", "", "F.nllLoss(labels, x)", "x.MustNLLLoss(labels)"),
    Phrase(
        "cross_entropy",
        "Torch.NN.F.cross_entropy(x, labels)",
        "",
        "F.nllLoss(labels, F.logSoftmax(F.Dim(1), x))",
        "x.MustCrossEntropyLoss(labels, None, 1, -100, 0)",
    ),
    Phrase(
        "binary_cross_entropy",
        "Torch.NN.F.binary_cross_entropy(p, q)",
        "",
        "F.binaryCrossEntropyLoss(q, p)",
        "p.MustBinaryCrossEntropy(q, ts.NewTensor(), 1)",
    ),
    Phrase(
        "binary_cross_entropy_with_logits",
        "Torch.NN.F.binary_cross_entropy_with_logits(x, q, weight=p, pos_weight=steps)",
        "",
        "F.binaryCrossEntropyWithLogits(F.ReduceMean, q, p, steps, x)",
        "x.MustBinaryCrossEntropyWithLogits(q, p, steps, 1)",
    ),
    Phrase(
        "kl_div",
        'Torch.NN.F.kl_div(x, q, reduction="sum")',
        "",
        "F.klDiv(F.ReduceSum, x, q)",
        "x.MustKlDiv(q, 2, False)",
    ),
    Phrase(
        "poisson_nll_loss",
        "Torch.NN.F.poisson_nll_loss(x, big)",
        indexer="ts.MustPoissonNllLoss(x, big, True, False, 1e-8, 1)",
    ),
    Phrase(
        "ctc_loss",
        "Torch.NN.F.ctc_loss(xs, picks, [2, 2, 2], [1, 2, 1], blank=3)",
        "",
        "F.ctcLoss(False, 3, F.ReduceMean, [2, 2, 2], [1, 2, 1], xs, picks)",
        "ts.MustCtcLoss(xs, picks, [2, 2, 2], [1, 2, 1], 3, 1, False)",
    ),
    Phrase(
        "soft_margin_loss",
        "Torch.NN.F.soft_margin_loss(x, signs)",
        "",
        "F.softMarginLoss(F.ReduceMean, x, signs)",
        "x.MustSoftMarginLoss(signs, 1)",
    ),
    Phrase(
        "margin_ranking_loss",
        "Torch.NN.F.margin_ranking_loss(x, y, signs, margin=0.5)",
        "",
        "F.marginRankingLoss(x, y, signs, 0.5, F.ReduceMean)",
        "ts.MustMarginRankingLoss(x, y, signs, 0.5, 1)",
    ),
    Phrase(
        "hinge_embedding_loss",
        "Torch.NN.F.hinge_embedding_loss(x, signs)",
        "",
        "F.hingeEmbeddingLoss(1, F.ReduceMean, signs, x)",
        "x.MustHingeEmbeddingLoss(signs, 1, 1)",
    ),
    Phrase(
        "cosine_embedding_loss",
        "Torch.NN.F.cosine_embedding_loss(x, y, signs[:, 0])",
        indexer="ts.MustCosineEmbeddingLoss(x, y, signs[:, 0], 0, 1)",
    ),
    Phrase(
        "multi_margin_loss",
        "Torch.NN.F.multi_margin_loss(x, labels, weight=steps)",
        functional="F.multiMarginLoss(F.ReduceMean, 1, 1, x, labels, steps)",
    ),
    Phrase(
        "multilabel_margin_loss",
        "Torch.NN.F.multilabel_margin_loss(x, sets)",
        "",
        "F.multiLabelMarginLoss(F.ReduceMean, x, sets)",
        "x.MustMultilabelMarginLoss(sets, 1)",
    ),
    Phrase(
        "triplet_margin_loss",
        "Torch.NN.F.triplet_margin_loss(x, y, z)",
        indexer="ts.MustTripletMarginLoss(x, y, z, 1, 2, 1e-6, False, 1)",
    ),
    Phrase(
        "cosine_similarity",
        "Torch.cosine_similarity(x, y)",
        "",
        "F.cosineSimilarity(x, y)",
        "ts.MustCosineSimilarity(x, y, 1, 1e-8)",
    ),
    Phrase(
        "pairwise_distance",
        "Torch.pairwise_distance(x, y)",
        indexer="ts.MustPairwiseDistance(x, y, 2, 1e-6, False)",
    ),
)
