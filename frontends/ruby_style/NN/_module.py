"""The base of all layers and models. A module's parameters and children are simply its attributes."""

from __future__ import annotations

import builtins
import copy
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self, TypeVar

from ....core import dtypes, ops
from ....core.autograd.graph import set_grad
from .._dialect import ArgumentError, Error, dtype_named
from .._native import method
from .._options import Device
from .._tensor import Tensor
from ._parameter import Parameter, overwrite, zero_gradient

__all__ = ["Module"]

_V = TypeVar("_V")


def _distinct(named: Iterator[tuple[str, _V]]) -> dict[str, _V]:
    """Each object once, under the first of its names."""
    first: dict[int, tuple[str, _V]] = {}
    for name, value in named:
        first.setdefault(id(value), (name, value))
    return dict(first.values())


def _is_optional(key: str) -> bool:
    """Batch norms had no counter before PyTorch 0.4.1, and have none in Torch7."""
    return key.rpartition(".")[2] == "num_batches_tracked"


def _misfit(key: str, value: object, own: Tensor) -> str | None:
    """Why a saved value cannot be copied into a module's tensor, if it cannot."""
    if not isinstance(value, Tensor):
        return f"{key} must be a Tensor, not {type(value).__name__}"
    if value.shape != own.shape:
        return f"size mismatch for {key}: got {value.shape}, but the model has {own.shape}"
    return None


class Module:
    """A layer or model. Subclass it, assign modules and `Parameter`s to attributes, and define `forward`."""

    training: bool = True
    """Whether dropout and batch norm behave as in training. `train` and `eval` set it."""

    _buffer_is_saved: Mapping[str, bool] = {}

    def __init__(self) -> None:
        self.training = True

    def __setattr__(self, name: str, value: object) -> None:
        replaces_parameter = isinstance(vars(self).get(name), Parameter)
        if replaces_parameter and value is not None and not isinstance(value, Parameter):
            raise ArgumentError(
                f"'{name}' is a parameter: assign an NN.Parameter or None, not {type(value).__name__}"
            )
        super().__setattr__(name, value)

    def forward(self, *args: Any, **options: Any) -> Any:
        """What the module computes. Subclasses define it, and callers use `call`."""
        raise NotImplementedError(f"{type(self).__name__} does not define forward")

    def call(self, *args: Any, **options: Any) -> Any:
        """Run `forward`. `module(x)` is short for `module.call(x)`."""
        return self.forward(*args, **options)

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self.call(*args, **options)

    # Registering

    def _register(self, name: str, value: object) -> None:
        if not name or "." in name or hasattr(Module, name):
            raise ArgumentError(f"{name!r} cannot name a part of a module")
        setattr(self, name, value)

    @method
    def add_module(self, name: str, mod: Module | None) -> None:
        """Register a child under a name, which need not be an identifier."""
        self._register(name, mod)

    @method
    def register_parameter(self, name: str, param: Parameter | None) -> None:
        """Register a parameter under a name."""
        self._register(name, param)

    @method
    def register_buffer(self, name: str, tensor: Tensor | None, *, persistent: bool = True) -> None:
        """Register an untrained tensor that is converted with the module and, if `persistent`, saved."""
        self._register(name, tensor)
        self._buffer_is_saved = {**self._buffer_is_saved, name: persistent}

    # Walking

    def _own(self, kind: builtins.type[_V]) -> dict[str, _V]:
        buffers = self._buffer_is_saved
        return {name: v for name, v in vars(self).items() if isinstance(v, kind) and name not in buffers}

    def _own_buffers(self) -> dict[str, Tensor]:
        return {name: v for name in self._buffer_is_saved if isinstance(v := vars(self).get(name), Tensor)}

    def _tree(self, children_first: bool, path: tuple[Module, ...] = ()) -> Iterator[tuple[str, Module]]:
        """Each module under every prefix that leads to it. References to ancestors are not followed."""
        if not children_first:
            yield "", self
        path = (*path, self)
        for name, child in self._own(Module).items():
            if all(child is not ancestor for ancestor in path):
                yield from ((f"{name}.{prefix}", each) for prefix, each in child._tree(children_first, path))
        if children_first:
            yield "", self

    def _gathered(
        self, own: Callable[[Module], Mapping[str, _V]], recurse: bool = True, children_first: bool = False
    ) -> Iterator[tuple[str, _V]]:
        for prefix, module in self._tree(children_first) if recurse else [("", self)]:
            yield from ((prefix + name, value) for name, value in own(module).items())

    @method
    def named_children(self) -> dict[str, Module]:
        """The modules directly under this one, by name."""
        return self._own(Module)

    @method
    def children(self) -> list[Module]:
        """The modules directly under this one."""
        return list(self.named_children().values())

    @method
    def named_modules(self, *, memo: set | None = None, prefix: str = "") -> dict[str, Module]:
        """This module, named `prefix`, and every one under it, but for those in `memo`, which they join."""
        root = f"{prefix}." if prefix else ""
        seen = tuple(memo or ())
        tree = () if self in seen else self._tree(False, seen)
        found = _distinct(((root + path)[:-1], module) for path, module in tree)
        if memo is not None:
            memo.update(found.values())
        return found

    @method
    def modules(self) -> list[Module]:
        """This module and every one under it."""
        return list(self.named_modules().values())

    @method
    def named_parameters(self, *, prefix: str = "", recurse: bool = True) -> dict[str, Parameter]:
        """The parameters by dotted name: the children's, then this module's own. Shared ones appear once."""
        found = self._gathered(lambda module: module._own(Parameter), recurse, children_first=True)
        return _distinct((prefix + name, parameter) for name, parameter in found)

    @method
    def parameters(self, *, recurse: bool = True) -> list[Parameter]:
        """The parameters: the children's, then this module's own."""
        return list(self.named_parameters(recurse=recurse).values())

    @method
    def named_buffers(self, *, prefix: str = "", recurse: bool = False) -> dict[str, Tensor]:
        """This module's own buffers by name, and with `recurse` its children's too."""
        found = self._gathered(lambda module: module._own_buffers(), recurse)
        return _distinct((prefix + name, buffer) for name, buffer in found)

    @method
    def buffers(self, *, recurse: bool = False) -> list[Tensor]:
        """This module's own buffers, and with `recurse` its children's too."""
        return list(self.named_buffers(recurse=recurse).values())

    @method
    def apply(self, fn: Callable[[Any], object]) -> Self:
        """Call a function on every module, children first."""
        for module in _distinct(self._tree(children_first=True)).values():
            fn(module)
        return self

    # Training

    @method
    def train(self, mode: bool = True) -> Self:
        """Set `training` here and in every child."""
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    @method
    def eval(self) -> Self:
        """`train(False)`."""
        return self.train(False)

    @method
    def zero_grad(self) -> None:
        """Fill every gradient with zeros."""
        for parameter in self.parameters():
            zero_gradient(parameter)

    @method
    def requires_grad_(self, requires_grad: bool = True) -> Self:
        """Freeze or unfreeze every parameter."""
        for parameter in self.parameters():
            parameter.requires_grad = requires_grad
        return self

    # Saving and converting

    def _own_state(self) -> dict[str, Tensor]:
        saved = {
            name: buffer
            for name, buffer in self._own_buffers().items()
            if self._buffer_is_saved.get(name, True)
        }
        return {**self._own(Parameter), **saved}

    @method
    def state_dict(self, *, destination: dict | None = None, prefix: str = "") -> dict[str, Tensor]:
        """Parameters and buffers under PyTorch's keys. They share the module's memory, but not its graph."""
        state = {} if destination is None else destination
        state.update(
            (prefix + name, ops.detach(tensor)) for name, tensor in self._gathered(Module._own_state)
        )
        return state

    @method
    def load_state_dict(self, state_dict: Mapping[str, Any], *, strict: bool = True) -> None:
        """Copy in a `state_dict`, or nothing if it does not fit. Without `strict`, keys need not match."""
        own, problems = self.state_dict(), []
        own = {key: x for key, x in own.items() if key in state_dict or not _is_optional(key)}
        for what, these, those in (("Missing", own, state_dict), ("Unexpected", state_dict, own)):
            if strict and (keys := [str(key) for key in these if key not in those]):
                problems.append(f"{what} key(s) in state_dict: {', '.join(keys)}")
        given = {key: state_dict[key] for key in own if key in state_dict}
        problems += [problem for key in given if (problem := _misfit(key, given[key], own[key]))]
        if problems:
            raise Error("\n".join(problems))
        for key, value in given.items():
            overwrite(own[key], value)

    def load_from_state_dict(
        self,
        state_dict: Mapping[str, Any],
        prefix: str,
        local_metadata: object,
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        error_msgs: list[str],
    ) -> None:
        """For one's own loader: copy in this module's tensors, not its children's, and list what is wrong.

        `load_state_dict` does not call it. No layer has versions, so there is nothing in `local_metadata`.
        """
        for name, tensor in self._own_state().items():
            if (key := prefix + name) not in state_dict:
                missing_keys += [key] * (strict and not _is_optional(key))
            elif problem := _misfit(key, state_dict[key], tensor):
                error_msgs.append(problem)
            else:
                overwrite(tensor, state_dict[key])
        known = {*self._own_state(), *self._own_buffers(), *self.named_children()}
        for key in state_dict if strict else ():
            if key.startswith(prefix) and key.removeprefix(prefix).partition(".")[0] not in known:
                unexpected_keys.append(key)

    @method
    def to(self, *targets: Any, device: Device | str | None = None, dtype: str | None = None) -> Self:
        """Convert the floating parameters, gradients and buffers in place. Takes what `Tensor.to` takes."""
        probes = [ops.zeros(Tensor, (), each) for each in (dtypes.float32, dtypes.float64)]
        outcomes = {probe.to(*targets, device=device, dtype=dtype).dtype for probe in probes}
        if len(outcomes) > 1:  # only a device was named
            return self
        target = dtype_named(outcomes.pop())
        if not dtypes.is_inexact(target):
            raise ArgumentError(
                f"to(): a module can only have a floating point or complex dtype, not {target}"
            )
        for tensor in (*self.parameters(), *self.buffers(recurse=True)):
            if tensor.is_floating_point() or tensor.is_complex():
                gradient = tensor.grad
                ops.set_data(tensor, ops.cast(ops.detach(tensor), target))
                if gradient is not None:
                    set_grad(tensor, ops.cast(ops.detach(gradient), target))
        return self

    def type(self, dst_type: object) -> Self:
        """`to` a dtype, given by name or as a class such as `FloatTensor`."""
        return self.to(Tensor().type(dst_type))

    def cuda(self) -> Self:
        """Always an error: the only device is the CPU."""
        return self.to("cuda")

    def cpu(self) -> Self:
        """The module itself, which is always on the CPU."""
        return self

    def half(self) -> Self:
        """`to("float16")`."""
        return self.to("float16")

    def float(self) -> Self:
        """`to("float32")`."""
        return self.to("float32")

    def double(self) -> Self:
        """`to("float64")`."""
        return self.to("float64")

    def deep_dup(self) -> Self:
        """A copy that shares nothing with this module."""
        return copy.deepcopy(self)

    # Printing

    def extra_inspect(self) -> str:
        """What a module without children shows between its brackets."""
        return ""

    def inspect(self) -> str:
        """The module as torch.rb prints it, with one line for each child."""
        lines = [f"({name}): {child.inspect()}" for name, child in self.named_children().items()]
        inside = "".join(f"\n{line}" for line in lines).replace("\n", "\n  ")
        return (
            f"{type(self).__name__}({inside}\n)"
            if lines
            else f"{type(self).__name__}({self.extra_inspect()})"
        )

    def to_s(self) -> str:
        """The same as `inspect`."""
        return self.inspect()

    def __repr__(self) -> str:
        return self.inspect()
