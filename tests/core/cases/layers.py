"""The layers' functions in `core.nn`, against their formulas in NumPy and SciPy."""

import itertools

import numpy as np
from op_case import Case, indices, uniform
from scipy import ndimage, special
from tensorglot.core import ops
from tensorglot.core.nn import (
    activations,
    attention,
    ctc,
    distances,
    embedding,
    grids,
    linear,
    losses,
    margins,
    packing,
    recurrent,
)

WIDE, ROWS = uniform((3, 4), -5, 5), np.arange(3)
PROBABILITIES, LABELS, SIGNS = uniform((3, 4), 0.1, 0.9), np.array([2, 0, 3]), np.array([1, -1, -1])


def case(name, op, reference, *inputs, gradients=2):
    return Case(name, op, reference, inputs or (WIDE,), gradients=gradients)


def softplus(x):
    return np.logaddexp(0, x)


def hinge(x):
    return np.maximum(x, 0)


def length(x):
    return np.linalg.norm(x, axis=-1)


def cosine(a, b):
    return (a * b).sum(1) / length(a) / length(b)


def gelu_tanh(x):
    return x * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))) / 2


def binary_cross_entropy(p, target):
    return -(target * np.log(p) + (1 - target) * np.log1p(-p)).mean()


def smoothed_cross_entropy(x, labels, weight):
    scores = special.log_softmax(x, 1) * weight
    return -(0.8 * scores[ROWS, labels] + 0.2 * scores.mean(1)).sum() / weight[labels].sum()


def ctc_by_enumeration(x):
    """The loss of the labels 1, 1, 2: every path that collapses to them, added up."""
    probabilities = special.softmax(x[:, 0], 1)
    paths = itertools.product(range(3), repeat=len(x))
    spelling = [path for path in paths if [k for k, _ in itertools.groupby(path) if k] == [1, 1, 2]]
    return -np.log(sum(probabilities[range(len(x)), path].prod() for path in spelling))


def last_memory_backward(x, h, c, weight_ih, weight_hh, bias_ih, bias_hh):
    h, c = h[1], c[1]
    for each in x[::-1]:
        admit, keep, new, emit = np.split(each @ weight_ih.T + h @ weight_hh.T + bias_ih + bias_hh, 4, -1)
        c = special.expit(keep) * c + special.expit(admit) * np.tanh(new)
        h = special.expit(emit) * np.tanh(c)
    return c


def lstm(x, h, c, weight_ih, weight_hh):
    outputs = []
    for each in x:
        admit, keep, new, emit = np.split(each @ weight_ih.T + h @ weight_hh.T, 4, -1)
        c = special.expit(keep) * c + special.expit(admit) * np.tanh(new)
        h = special.expit(emit) * np.tanh(c)
        outputs.append(h[0])
    return np.stack(outputs)


def gru(x, h, weight_ih, weight_hh):
    from_input, from_hidden = np.split(x @ weight_ih.T, 3, -1), np.split(h @ weight_hh.T, 3, -1)
    reset, keep = (special.expit(from_input[gate] + from_hidden[gate]) for gate in (0, 1))
    return (1 - keep) * np.tanh(from_input[2] + reset * from_hidden[2]) + keep * h


def causal_attention(query, key, value):
    scores = np.where(np.tri(3, dtype=bool), query @ key.swapaxes(1, 2) / 2, -np.inf)
    return special.softmax(scores, -1) @ value


def bag_case(mode, pool):
    return case(
        f"embedding_bag_{mode}",
        lambda table, chosen, offsets: embedding.embedding_bag(table, chosen, offsets, mode),
        lambda table, chosen, offsets: np.stack(
            [pool(table[chosen[:2]], 0), np.zeros(3), pool(table[chosen[2:]], 0)]
        ),
        (5, 3),
        np.array([4, 1, 0, 1, 3]),
        np.array([0, 2, 2]),
    )


def sampled(x, grid, order, mode):
    places = (np.moveaxis(grid[0], -1, 0)[::-1] + 1) / 2 * (np.array(x.shape[2:])[:, None, None] - 1)
    return np.array([[ndimage.map_coordinates(plane, places, order=order, mode=mode) for plane in x[0]]])


def affine_grid(theta):
    across, down = np.meshgrid([-0.5, 0.5], [-2 / 3, 0, 2 / 3])
    return np.einsum("nij,hwj->nhwi", theta, np.stack([across, down, np.ones((3, 2))], -1))


CASES = [
    case("affine_grid", lambda theta: grids.affine_grid(theta, (2, 1, 3, 2), False), affine_grid, (2, 2, 3)),
    *[
        case(
            f"grid_sample, {padding}",
            lambda x, grid, padding=padding: grids.grid_sample(x, grid, "bilinear", padding, True),
            lambda x, grid, mode=mode: sampled(x, grid, 1, mode),
            *[(1, 2, 3, 4), uniform((1, 2, 2, 2), -1.5, 1.5)],
            gradients=1,
        )
        for padding, mode in (("zeros", "grid-constant"), ("reflection", "mirror"))
    ],
    case(
        "pad_sequence",
        lambda *sequences: packing.pad_sequence(sequences, False, 7, "left"),
        lambda a, b: np.stack([np.pad(a, ((2, 0), (0, 0)), constant_values=7), b], 1),
        *[(1, 2), (3, 2)],
    ),
    case("gelu", activations.gelu, lambda x: x * special.ndtr(x)),
    case("gelu_tanh", lambda x: activations.gelu(x, "tanh"), gelu_tanh),
    case("silu", activations.silu, lambda x: x * special.expit(x)),
    case("leaky_relu", lambda x: activations.leaky_relu(x, 0.2), lambda x: np.maximum(x, 0.2 * x)),
    case("celu", lambda x: activations.celu(x, 2), lambda x: np.where(x > 0, x, 2 * np.expm1(x / 2))),
    case(
        "softplus", lambda x: activations.softplus(x, 2, 6), lambda x: np.where(x > 3, x, softplus(2 * x) / 2)
    ),
    case("log_sigmoid", activations.log_sigmoid, special.log_expit),
    case("mish", activations.mish, lambda x: x * np.tanh(softplus(x))),
    case("hardswish", activations.hardswish, lambda x: x * np.clip(x + 3, 0, 6) / 6),
    case("hardtanh", lambda x: activations.hardtanh(x, -2, 1), lambda x: np.clip(x, -2, 1)),
    case("hardshrink", lambda x: activations.hardshrink(x, 2), lambda x: x * (abs(x) > 2)),
    case("softshrink", lambda x: activations.softshrink(x, 2), lambda x: x - np.clip(x, -2, 2)),
    case("softsign", activations.softsign, lambda x: x / (1 + abs(x))),
    case("glu", activations.glu, lambda x: x[:, :2] * special.expit(x[:, 2:])),
    case("prelu", activations.prelu, lambda x, slopes: np.where(x > 0, x, x * slopes), WIDE, (4,)),
    case("linear", linear.linear, lambda x, weight, bias: x @ weight.T + bias, (2, 3, 4), (5, 4), (5,)),
    case(
        "bilinear",
        linear.bilinear,
        lambda a, b, weight, bias: np.einsum("ni,kij,nj->nk", a, weight, b) + bias,
        *[(2, 3), (2, 4), (5, 3, 4), (5,)],
    ),
    case("embedding", embedding.embedding, lambda table, chosen: table[chosen], (5, 3), indices((2, 4), 5)),
    bag_case("mean", np.mean),
    bag_case("max", np.max),
    case("normalize", distances.normalize, lambda x: x / length(x)[:, None]),
    case("cosine_similarity", distances.cosine_similarity, cosine, (3, 4), (1, 4)),
    case("mse_loss", losses.mse_loss, lambda x, y: ((x - y) ** 2).mean(), (3, 4), (3, 4)),
    case("huber_loss", losses.huber_loss, lambda x, y: special.huber(1, x - y).mean(), (3, 4), (3, 4)),
    case(
        "binary_cross_entropy",
        losses.binary_cross_entropy,
        binary_cross_entropy,
        PROBABILITIES,
        PROBABILITIES,
    ),
    case(
        "binary_cross_entropy_with_logits",
        losses.binary_cross_entropy_with_logits,
        lambda x, target: binary_cross_entropy(special.expit(x), target),
        *[(3, 4), PROBABILITIES],
    ),
    case(
        "kl_div",
        lambda x, target: losses.kl_div(x, target, "batchmean"),
        lambda x, target: special.rel_entr(target, np.exp(x)).sum() / 3,
        *[(3, 4), PROBABILITIES],
    ),
    case(
        "nll_loss_ignoring",
        lambda x, labels: losses.nll_loss(x, labels, ignore_index=0),
        lambda x, labels: -(x[0, 2] + x[2, 3]) / 2,
        *[(3, 4), LABELS],
    ),
    case(
        "cross_entropy_smoothed",
        lambda x, labels, weight: losses.cross_entropy(x, labels, weight, label_smoothing=0.2),
        smoothed_cross_entropy,
        *[(3, 4), LABELS, uniform(4, 1, 2)],
    ),
    case(
        "margin_ranking_loss",
        margins.margin_ranking_loss,
        lambda a, b, signs: hinge(signs * (b - a)).mean(),
        *[(3,), (3,), SIGNS],
    ),
    case(
        "cosine_embedding_loss",
        margins.cosine_embedding_loss,
        lambda a, b, signs: np.where(signs == 1, 1 - cosine(a, b), hinge(cosine(a, b))).mean(),
        *[(3, 4), (3, 4), SIGNS],
    ),
    case(
        "triplet_margin_loss",
        lambda *triplet: margins.triplet_margin_loss(*triplet, eps=0),
        lambda anchor, near, far: hinge(1 + length(anchor - near) - length(anchor - far)).mean(),
        *[(3, 4)] * 3,
    ),
    case(
        "multi_margin_loss",
        margins.multi_margin_loss,
        lambda x, labels: hinge(1 + x - x[ROWS, labels][:, None]).mean() - 1 / 4,
        *[(3, 4), LABELS],
    ),
    case(
        "ctc_loss",
        lambda x, labels: ctc.ctc_loss(ops.log_softmax(x, 2), labels, [6], [3], reduction="sum"),
        lambda x, labels: ctc_by_enumeration(x),
        *[(6, 1, 3), np.array([[1, 1, 2]])],
        gradients=1,
    ),
    case(
        "cross_entropy of labels",
        lambda x, labels: losses.cross_entropy(x, labels, ignore_index=0),
        lambda x, labels: -special.log_softmax(x, 1)[ROWS, labels][labels != 0].mean(),
        *(WIDE, LABELS),
    ),
    case(
        "lstm",
        lambda x, h, c, *weights: recurrent.run(recurrent.LSTM, x, (h, c), [recurrent.Weights(*weights)])[0],
        lstm,
        *[(4, 2, 3), (1, 2, 2), (1, 2, 2), (8, 3), (8, 2)],
    ),
    case(
        "lstm's last memory, backward",
        lambda x, h, c, *weights: ops.select(
            recurrent.run(recurrent.LSTM, x, (h, c), [recurrent.Weights(*weights)] * 2, True)[1][1], 0, 1
        ),
        last_memory_backward,
        *[(3, 2, 3), (2, 2, 2), (2, 2, 2), (8, 3), (8, 2), (8,), (8,)],
    ),
    case(
        "gru_cell",
        lambda x, h, *weights: recurrent.step(recurrent.GRU, x, (h,), recurrent.Weights(*weights))[0],
        gru,
        *[(2, 3), (2, 2), (6, 3), (6, 2)],
    ),
    case(
        "causal_attention",
        lambda *inputs: attention.scaled_dot_product_attention(*inputs, is_causal=True),
        causal_attention,
        *[(2, 3, 4)] * 3,
    ),
]
