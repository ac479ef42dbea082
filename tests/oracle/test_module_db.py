"""PyTorch's own `module_db` samples through every module that the torch.rb dialect offers.

Each is compared in its seeded starting weights, outputs, gradients and buffers. The few modules that
`module_db` lacks get samples here.
"""

import copy
import inspect

import numpy as np
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch
from torch.testing._internal.common_modules import FunctionInput, ModuleInput, module_db
from torch.utils._pytree import tree_leaves, tree_map

NN = Torch.NN
TOLERANCES = {torch.float32: 2e-4, torch.float64: 1e-8}
FUNCTIONS = {torch.nn.functional.relu: NN.F.relu, torch.nn.functional.gelu: NN.F.gelu}

# The deliberate differences, and what the comparison does about each.
RENAMED = {"nhead": "n_head"}  # torch.rb's spelling in the encoder and decoder layers
DEFAULTS = {"MarginRankingLoss": {"margin": 0.0}}  # torch.rb's default margin is 1
PYTORCH_ONLY = ("device", "dtype", "enable_nested_tensor")  # `to` converts; there are no nested tensors


def sample(settings, *shapes):
    """A maker of one sample from keyword settings, and inputs that are shapes or ready tensors."""

    def make(dtype):
        inputs = [torch.randn(each, dtype=dtype) if isinstance(each, tuple) else each for each in shapes]
        return ModuleInput(FunctionInput(**settings), FunctionInput(*inputs))

    return make


def unpooling(rank):
    pool = getattr(torch.nn.functional, f"max_pool{rank}d")
    _, indices = pool(torch.randn(2, 3, *[4] * rank), 2, return_indices=True)
    return [sample({"kernel_size": 2}, tuple(indices.shape), indices)]


TABLE, BAGS = {"num_embeddings": 6, "embedding_dim": 3}, torch.tensor([[1, 5, 1], [0, 2, 4]])
DECODER_LAYER = {"d_model": 4, "nhead": 2, "dim_feedforward": 8, "dropout": 0.0}
OWN_SAMPLES = {
    **{
        name: [sample({"p": 0.3}, (2, 3, 4, 5))]
        for name in ("AlphaDropout", "Dropout2d", "FeatureAlphaDropout")
    },
    "Dropout": [sample({"p": p, "inplace": True}, (4, 5)) for p in (0.0, 0.3, 1.0)],
    "Dropout1d": [sample({}, (4, 5)), sample({}, (3, 4, 5))],
    "Dropout3d": [sample({}, (6, 2, 2, 2)), sample({}, (3, 4, 2, 2, 2))],
    "RReLU": [sample({"lower": 0.1, "upper": 0.9}, (4, 5))],
    "CosineSimilarity": [sample({"dim": -1}, (3, 4), (3, 4))],
    "EmbeddingBag": [
        *[sample(TABLE | {"mode": mode, "padding_idx": 2}, BAGS) for mode in ("sum", "mean", "max")],
        sample(TABLE | {"max_norm": 1.0}, BAGS.flatten(), torch.tensor([0, 0, 4])),
    ],
    "Fold": [sample({"output_size": (4, 5), "kernel_size": 2}, (2, 8, 12))],
    "Hardsigmoid": [sample({}, (3, 4))],
    "Identity": [sample({}, (3,))],
    "MaxUnpool1d": unpooling(1),
    "MaxUnpool2d": unpooling(2),
    "MaxUnpool3d": unpooling(3),
    "PairwiseDistance": [sample({"p": 3.0, "keepdim": True}, (3, 4), (3, 4))],
    "TripletMarginLoss": [sample({"swap": True}, (5, 4), (5, 4), (5, 4))],
    "Unfold": [sample({"kernel_size": (2, 3), "padding": 1, "stride": 2}, (2, 3, 5, 6))],
    "Upsample": [
        sample({"scale_factor": 1.5}, (1, 2, 4)),
        sample({"size": (5, 3), "mode": "bicubic", "align_corners": True}, (1, 2, 4, 4)),
    ],
}
INFOS = {info.module_cls.__name__: info for info in module_db if hasattr(NN, info.module_cls.__name__)}


def samples_of(name, dtype, training):
    torch.manual_seed(0)
    if name in OWN_SAMPLES:
        return [make(dtype) for make in OWN_SAMPLES[name]]
    info = INFOS[name]
    return info.module_inputs_func(info, device="cpu", dtype=dtype, requires_grad=False, training=training)


def settings_of(cls, given):
    """A constructor's arguments by name."""
    named = inspect.signature(cls.__init__)
    if issubclass(cls, torch.nn.RNNBase):
        names = ("input_size", "hidden_size", "num_layers")
        settings = dict(zip(names, given.args)) | given.kwargs
    else:
        settings = dict(list(named.bind(None, *given.args, **given.kwargs).arguments.items())[1:])
    return {name: v for name, v in settings.items() if name not in PYTORCH_ONLY}


def ported(value):
    if isinstance(value, torch.nn.TransformerEncoderLayer):
        attention = value.self_attn
        layer = NN.TransformerEncoderLayer(
            attention.embed_dim,
            attention.num_heads,
            dim_feedforward=value.linear1.out_features,
            dropout=attention.dropout,
            activation=FUNCTIONS[value.activation],
            batch_first=attention.batch_first,
            norm_first=value.norm_first,
            bias=value.linear1.bias is not None,
        ).to(str(value.linear1.weight.dtype).removeprefix("torch."))
        layer.load_state_dict(tree_map(ported, dict(value.state_dict())))
        return layer
    if isinstance(value, torch.Tensor):
        return Torch.from_numo(value.detach().numpy()).requires_grad_(value.requires_grad)
    return FUNCTIONS[value] if callable(value) else value


def built(name, settings, dtype):
    """PyTorch's module and ours, each made after the same seed."""
    torch.manual_seed(1)
    theirs = getattr(torch.nn, name)(**copy.deepcopy(settings)).to(dtype)
    cls, options = getattr(NN, name), DEFAULTS.get(name, {}) | tree_map(ported, settings)
    accepted = inspect.signature(cls).parameters
    options = {key if key in accepted else RENAMED.get(key, key): value for key, value in options.items()}
    Torch.manual_seed(1)
    return theirs, cls(**options).to(str(dtype).removeprefix("torch."))


def assert_same(ours, theirs, tolerance, what):
    expected = theirs.detach().numpy()
    assert (ours.shape, ours.dtype) == (list(expected.shape), expected.dtype.name), what
    np.testing.assert_allclose(ours.numo(), expected, rtol=tolerance, atol=tolerance, err_msg=what)


def assert_same_state(ours, theirs, tolerance):
    assert list(ours.state_dict()) == list(theirs.state_dict())
    for key, value in theirs.state_dict().items():
        assert_same(ours.state_dict()[key], value, tolerance, key)


def tracking(value):
    is_floating = isinstance(value, torch.Tensor) and value.is_floating_point()
    return value.detach().clone().requires_grad_() if is_floating else value


def check(name, case, dtype, training):
    tolerance = TOLERANCES[dtype]
    theirs, ours = built(name, settings_of(getattr(torch.nn, name), case.constructor_input), dtype)
    assert_same_state(ours, theirs, 1e-6)
    ours.load_state_dict(tree_map(ported, dict(theirs.state_dict())))
    theirs.train(training), ours.train(training)

    # A loss's target gets no gradient, and an in-place layer cannot overwrite a leaf.
    count = 1 if name.endswith("Loss") else None
    options = dict(case.forward_input.kwargs)
    given = case.forward_input.args or (options.pop("input"),)
    arguments = (*tree_map(tracking, given[:count]), *given[len(given[:count]) :])
    our_arguments, our_options = tree_map(ported, (arguments, options))
    first, our_first = arguments[0].clone(), our_arguments[0].clone()
    torch.manual_seed(2), Torch.manual_seed(2)
    expected = tree_leaves(theirs(first, *arguments[1:], **options))
    results = tree_leaves(ours(our_first, *our_arguments[1:], **our_options))
    assert_same(our_first, first, tolerance, "the input afterwards")
    assert_same_state(ours, theirs, tolerance)

    for result, wanted in zip(results, expected, strict=True):
        if wanted is None:
            assert result is None
            continue
        assert_same(result, wanted, tolerance, "the output")
        if wanted.requires_grad:
            seed = torch.randn_like(wanted)
            wanted.backward(seed, retain_graph=True)
            result.backward(ported(seed), retain_graph=True)
    leaves = [(ours.named_parameters()[key], value) for key, value in theirs.named_parameters()]
    for leaf, wanted in (*leaves, *zip(tree_leaves(our_arguments), tree_leaves(arguments))):
        if isinstance(wanted, torch.Tensor) and wanted.grad is not None:
            assert_same(leaf.grad, wanted.grad, tolerance, "a gradient")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("dtype", TOLERANCES, ids=str)
@pytest.mark.parametrize("name", [*INFOS, *OWN_SAMPLES])
def test_module_matches_pytorch(name, dtype):
    has_two_modes = name in INFOS and INFOS[name].train_and_eval_differ
    for training in (True, False) if has_two_modes else (True,):
        cases = samples_of(name, dtype, training)
        assert cases
        for case in cases:
            try:
                check(name, case, dtype, training)
            except Exception as error:
                error.add_note(
                    f"sample {case.desc!r}: {case.constructor_input.args} {case.constructor_input.kwargs}"
                )
                raise


def test_transformer_decoder_matches_pytorch():
    torch.manual_seed(2), Torch.manual_seed(2)
    theirs = torch.nn.TransformerDecoder(torch.nn.TransformerDecoderLayer(**DECODER_LAYER), 2)
    ours = NN.TransformerDecoder(NN.TransformerDecoderLayer(4, 2, dim_feedforward=8, dropout=0.0), 2)
    inputs = (torch.randn(3, 2, 4), torch.randn(5, 2, 4))
    result = ours(*map(ported, inputs), tgt_mask=NN.Transformer.generate_square_subsequent_mask(3))
    wanted = theirs(*inputs, tgt_mask=torch.nn.Transformer.generate_square_subsequent_mask(3))
    assert_same(result, wanted, 1e-4, "the output")


def test_every_module_is_compared():
    offered = {name for name in NN.__all__ if inspect.isclass(getattr(NN, name))}
    bases = {"BatchNorm", "Module", "ModuleList", "Parameter", "ParameterList", "Sequential"}
    bases |= {"InstanceNorm", "Loss", "RNNBase", "WeightedLoss"} | {
        name for name in offered if name.endswith("Nd")
    }
    assert offered - bases == {*INFOS, *OWN_SAMPLES, "TransformerDecoder"}
