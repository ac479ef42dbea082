"""Runs one of PyTorch's `OpInfo` samples through both PyTorch and `ruby_style`, and compares them."""

import inspect
import operator

import numpy as np
import torch
from tensorglot.frontends import ruby_style as Torch

_NAMESPACES = {"linalg": "Linalg", "fft": "FFT", "special": "Special", "nn.functional": "NN.F"}
_TOLERANCES = {"float16": 2e-3, "bfloat16": 2e-2, "float32": 2e-4, "complex64": 2e-4}

# Python wraps these ATen functions to take their tensors one by one. torch.rb passes a list.
_TAKE_A_LIST = {
    "atleast_1d",
    "atleast_2d",
    "atleast_3d",
    "block_diag",
    "broadcast_tensors",
    "cartesian_prod",
    "meshgrid",
}


def _triplet_with_distance(*tensors, distance_function, **options):
    assert isinstance(distance_function, torch.nn.PairwiseDistance)
    distance = Torch.NN.PairwiseDistance()
    return Torch.NN.F.triplet_margin_with_distance_loss(*tensors, distance_function=distance, **options)


# PyTorch's entries for these do not pass their samples straight to the function.
_ADAPTERS = {
    "einsum": lambda operands, equation: Torch.einsum(equation, operands),
    "where": lambda x, condition, other: Torch.where(condition, x, other),
    "polygamma": lambda x, n: Torch.polygamma(n, x),
    "special.polygamma": lambda x, n: Torch.Special.polygamma(n, x),
    "__getitem__": operator.getitem,
    "resize_": lambda x, shape: x.clone().resize_(shape),
    "resize_as_": lambda x, other: x.clone().resize_as_(other),
    "to": lambda x, *given, **options: x.to(
        *[each for each in given if not isinstance(each, bool)], **options
    ),
    "cauchy": lambda x, *given: x.clone().cauchy_(*given),
    "exponential": lambda x, *given: x.clone().exponential_(*given),
    "geometric": lambda x, *given: x.clone().geometric_(*given),
    "log_normal": lambda x, *given: x.clone().log_normal_(*given),
    "uniform": lambda x, *given: x.clone().uniform_(*given),
    "__rdiv__": lambda x, other: other / x,
    "normal.in_place": lambda x, *given: x.clone().normal_(*given),
    "normal.number_mean": lambda std, mean, *given, **options: Torch.normal(mean, std, *given, **options),
    "nn.functional.embedding": lambda weight, x, **options: Torch.NN.F.embedding(x, weight, **options),
    "nn.functional.embedding_bag": lambda weight, x, **options: Torch.NN.F.embedding_bag(
        x, weight, **options
    ),
    "nn.functional.linear": lambda x, weight, bias=None: Torch.NN.F.linear(x, weight, bias),
    "nn.functional.triplet_margin_with_distance_loss": _triplet_with_distance,
    "linalg.lstsq.grad_oriented": lambda a, b, driver: Torch.Linalg.lstsq(a, b, driver=driver)[:2],
    "linalg.pinv.singular": lambda a, b: Torch.Linalg.pinv(a @ b.mT()),
    "zero_": lambda x: x.clone().zero_(),
}

# PyTorch's entry for this calls another function.
_REFERENCES = {"rand_like": torch.rand_like}

# Singular vectors and eigenvectors are defined only up to a phase, which the samples know how to drop.
_UP_TO_PHASE = {"svd", "linalg.svd", "linalg.eig", "linalg.eigh"}


# Which of several equal values these give the index of is not specified.
_ANY_OF_TIES = {"kthvalue", "mode", "topk"}


def _listing(function):
    return lambda *tensors, **options: function(flattened(tensors), **options)


def _by_keyword(function, model):
    """torch.rb makes most of a layer's optional parameters keywords. Only those that a sample sets pass."""
    names = list(inspect.signature(model).parameters)
    places = [
        each for each in inspect.signature(function).parameters.values() if each.kind != each.KEYWORD_ONLY
    ]
    return lambda *arguments, **options: function(
        *arguments[: len(places)], **dict(zip(names[len(places) :], arguments[len(places) :])), **options
    )


def counterpart(op):
    """The facade's function or method for an `OpInfo`, taking its samples' arguments; None if it has none."""
    if adapter := _ADAPTERS.get(op.full_name) or _ADAPTERS.get(op.name):
        return adapter
    prefix, _, name = op.name.rpartition(".")
    if prefix:
        function = (
            getattr(operator.attrgetter(_NAMESPACES[prefix])(Torch), name, None)
            if prefix in _NAMESPACES
            else None
        )
        if prefix == "nn.functional":
            function = Torch.NN.F.log_sigmoid if name == "logsigmoid" else function
            model = getattr(torch.nn.functional, name, None)
            if function and inspect.isfunction(model) and "args" not in inspect.signature(model).parameters:
                return _by_keyword(function, model)
        return function
    is_function = callable(getattr(torch, name, None)) and not name.startswith("__")
    function = getattr(Torch if is_function else Torch.Tensor, name, None)
    return _listing(function) if function and name in _TAKE_A_LIST else function


def dtype_name(dtype):
    return str(dtype).removeprefix("torch.")


def _to_numpy(x):
    x = x.detach().resolve_conj().resolve_neg()
    return (x.float() if x.dtype == torch.bfloat16 else x).clone().numpy()


class Translation:
    """PyTorch's arguments as the facade's, with the same strides. It keeps the pairs that need gradients."""

    def __init__(self):
        self.leaves = []

    def __call__(self, value):
        if isinstance(value, torch.Tensor):
            return self._tensor(value)
        if isinstance(value, torch.dtype | torch.device | torch.layout):
            return dtype_name(value)
        if isinstance(value, dict):
            # Layouts are not compared, and torch.rb's casts take no memory format.
            return {name: self(each) for name, each in value.items() if name != "memory_format"}
        if isinstance(value, list | tuple):
            return (list if isinstance(value, list) else tuple)(map(self, value))
        return value

    def _tensor(self, x):
        for theirs, ours in self.leaves:
            if theirs is x:
                return ours
        plain = x.detach().resolve_conj().resolve_neg()
        whole = plain.as_strided([plain.untyped_storage().nbytes() // plain.element_size()], [1], 0)
        storage = Torch.from_numo(_to_numpy(whole)).to(dtype_name(x.dtype))
        ours = storage.as_strided(list(plain.shape), plain.stride(), plain.storage_offset())
        if x.requires_grad:
            self.leaves.append((x, ours.detach_().requires_grad_()))
        return ours


def flattened(result):
    return (
        [part for each in result for part in flattened(each)]
        if isinstance(result, list | tuple)
        else [result]
    )


def _to_torch(x):
    return (
        torch.from_numpy(x.float().numo()).bfloat16() if x.dtype == "bfloat16" else torch.from_numpy(x.numo())
    )


def assert_same(ours, theirs, tolerance, what="value"):
    """Shapes and dtypes must be equal, and values close on the scale of the largest."""
    ours, theirs = flattened(ours), flattened(theirs)
    assert len(ours) == len(theirs), f"{len(ours)} results, not {len(theirs)}"
    for got, expected in zip(ours, theirs):
        if not isinstance(expected, torch.Tensor):
            assert got == expected or (got != got and expected != expected), f"{got} is not {expected}"
            continue
        got = got if isinstance(got, torch.Tensor) else _to_torch(got)
        assert (got.dtype, got.shape) == (expected.dtype, expected.shape), (
            f"{what}: {got.dtype} {got.shape}, not {expected.dtype} {expected.shape}"
        )
        got, wanted = _to_numpy(got), _to_numpy(expected)
        if wanted.dtype.kind in "biu":
            np.testing.assert_array_equal(got, wanted, what)
        else:
            relative = max(tolerance, _TOLERANCES.get(dtype_name(expected.dtype), 0))
            scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=1)
            np.testing.assert_allclose(
                got, wanted, relative, relative / 10 * min(float(scale), 1e3), err_msg=what
            )


def _like(model, parts):
    """Flattened parts in the nesting of `model`."""
    if not isinstance(model, list | tuple):
        return next(parts)
    nested = [_like(each, parts) for each in model]
    return nested if isinstance(model, list) else type(model)(nested)


def _loss(result):
    """A fixed, uneven weighting of everything differentiable in a result."""
    generator = torch.Generator().manual_seed(0)
    parts = [x for x in flattened(result) if isinstance(x, torch.Tensor) and x.requires_grad]
    return sum((x * torch.randn(x.shape, dtype=x.dtype, generator=generator)).real.sum() for x in parts)


def _check_gradients(ours, theirs, leaves, process, tolerance):
    """The loss of our results is also taken in PyTorch, which then hands us its gradient for each."""
    loss = _loss(process(theirs))
    if not isinstance(loss, torch.Tensor):
        return
    expected = torch.autograd.grad(loss, [x for x, _ in leaves], allow_unused=True, materialize_grads=True)
    copies = [
        _to_torch(x).requires_grad_(y.requires_grad) for x, y in zip(flattened(ours), flattened(theirs))
    ]
    _loss(process(_like(theirs, iter(copies)))).backward()
    for result, copy in zip(flattened(ours), copies):
        if copy.grad is not None and result.requires_grad:
            result.backward(Translation()(copy.grad), retain_graph=True)
    got = [Torch.zeros_like(x) if x.grad is None else x.grad for _, x in leaves]
    assert_same(got, expected, tolerance, "gradient")


def _check_indices(op, sample, values, indices):
    x, place = sample.input, 0 if op.name == "mode" else 1
    dim = sample.args[place] if len(sample.args) > place else sample.kwargs.get("dim", -1)
    picked = x.gather(dim, indices if indices.dim() == x.dim() else indices.unsqueeze(dim))
    assert_same(values, picked.reshape(values.shape), 0, "value at the index")


def check_sample(op, function, sample, dtype):
    """Compare the values for one sample, and the gradients if its inputs require them."""
    translate = Translation()
    arguments, options = translate((sample.input, *sample.args)), translate(sample.kwargs)
    torch.manual_seed(42)  # the seed that PyTorch's random ops set for themselves
    Torch.manual_seed(42)
    theirs = _REFERENCES.get(op.name, op)(sample.input, *sample.args, **sample.kwargs)
    ours = function(*arguments, **options)
    tolerance, process = _TOLERANCES.get(dtype_name(dtype), 1e-7), sample.output_process_fn_grad
    if "empty" in op.name:
        assert_same(ours.detach().zero_(), theirs.detach().zero_(), tolerance)
    elif op.name in _ANY_OF_TIES and dtype not in (torch.float32, torch.float64):
        assert_same(ours[0], theirs[0], tolerance)
        _check_indices(op, sample, *map(_to_torch, ours))
    elif op.name in _UP_TO_PHASE:
        assert_same(process(_like(theirs, map(_to_torch, flattened(ours)))), process(theirs), tolerance)
    else:
        assert_same(ours, theirs, tolerance)
    if translate.leaves:
        _check_gradients(ours, theirs, translate.leaves, process, tolerance)


def is_plain(op):
    """Whether an `OpInfo`'s samples are simply the arguments of a function whose result they determine."""
    is_special = op.name in _ADAPTERS or op.full_name in _ADAPTERS or "empty" in op.name
    return not is_special and op.name not in _TAKE_A_LIST and not op.name.startswith(("__", "nn."))


def check_forms(op, sample):
    """The method, the in-place method and `out=` must give what the function gives."""

    def call(function, **extra):
        arguments = Translation()((sample.input, *sample.args))
        Torch.manual_seed(0)
        return arguments[0], function(*arguments, **Translation()(sample.kwargs), **extra)

    x, result = call(counterpart(op))
    expected = [_to_torch(part) if Torch.is_tensor(part) else part for part in flattened(result)]
    if op.method_variant and Torch.is_tensor(x):
        assert_same(call(getattr(Torch.Tensor, op.name))[1], expected, 0)
    if op.inplace_variant and Torch.is_tensor(x) and (x.shape, x.dtype) == (result.shape, result.dtype):
        target, returned = call(getattr(Torch.Tensor, f"{op.name}_"))
        assert returned is target
        assert_same(target, expected, 0)
    if op.supports_out and not op.name.endswith("_copy") and all(map(Torch.is_tensor, flattened(result))):
        out = result.new() if Torch.is_tensor(result) else [part.new() for part in result]
        assert call(counterpart(op), out=out)[1] is out
        assert_same(out, expected, 0)
