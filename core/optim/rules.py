"""The optimizers, as update rules with PyTorch's formulas, option names and state keys.

A rule is an immutable record of options. A parameter's state is a dict that starts empty; in it "step"
counts the updates. `update` changes a parameter and its state in place, and `updated` is the pure form.
"""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

import numpy as np

from .. import dtypes, ops
from ..checks import require_dtype, require_shape
from ..errors import ArgumentError, ArgumentTypeError, DTypeError
from ..kernels import updates
from ..ops.elementwise.pointwise import Pointwise
from ..ops.precision import recast
from ..tensor import T, Tensor, array_of, begin_write, count_of, dtype_of, shape_of

State: TypeAlias = dict[str, Any]

_decayed_square = Pointwise(
    "decayed_square", updates.decayed_square, lambda average, x, decay, share: average * decay + share * x * x
)
_normalised_step = Pointwise(
    "normalised_step",
    updates.normalised_step,
    lambda x, direction, square, step, scale, eps: x - step * direction / (np.sqrt(square) * scale + eps),
    cost=3,
)


def _average_square(average: Tensor, x: Tensor, decay: float) -> Tensor:
    return _decayed_square(average, x, decay, 1 - decay, out=average)


def _are_plain(x: Tensor, *others: Tensor) -> bool:
    """Whether one kernel can walk these tensors of one shape and dtype side by side."""
    arrays = [array_of(each) for each in (x, *others)]
    return (
        dtype_of(x) in (dtypes.float32, dtypes.float64)
        and all(array.flags.c_contiguous for array in arrays)
        and not any(np.may_share_memory(arrays[0], array) for array in arrays[1:])
    )


def _is_real(value: object) -> bool:
    return isinstance(value, int | float | np.integer | np.floating)


@dataclass(frozen=True)
class Rule:
    """What all rules share. No option may be negative."""

    lr: float

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            is_pair = isinstance(option.default, tuple)
            parts = value if is_pair and isinstance(value, Sequence) else (value,)
            name = "learning rate" if option.name == "lr" else f"{option.name} value"
            if len(parts) != 1 + is_pair or not all(map(_is_real, parts)):
                raise ArgumentTypeError("Invalid {name}: {value!r}", name=name, value=value)
            ceiling = 1 if option.name == "betas" else math.inf
            if not all(0 <= part < ceiling or part == math.inf == ceiling for part in parts):
                raise ArgumentError("Invalid {name}: {value!r}", name=name, value=value)

    def _buffers(self) -> Mapping[str, float]:
        """The tensors that the state holds, and what each is filled with at first."""
        return {}

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        """Update real tensors in place. The state's "step" already counts this update."""
        raise NotImplementedError

    def _step(self, x: Tensor, gradient: Tensor, state: State) -> None:
        """`_apply`, for 16-bit floats on float32 copies, so that the parameter and its state round once."""
        if not dtypes.is_half(half := dtype_of(x)):
            return self._apply(x, gradient, state)
        wide_x, wide_gradient, values = recast((x, gradient, [*state.values()]), half, dtypes.float32)
        self._apply(wide_x, wide_gradient, wide_state := dict(zip(state, values)))
        ops.copy(x, wide_x)
        for name, each in wide_state.items():
            held = state.get(name)
            state[name] = (
                ops.copy(held, each) if isinstance(held, Tensor) else recast(each, dtypes.float32, half)
            )

    def update(self, parameter: Tensor, gradient: Tensor, state: State) -> None:
        """Take one step, unrecorded, by writing into the parameter and its state."""
        x, dtype = ops.detach(parameter), dtype_of(parameter)
        if not dtypes.is_inexact(dtype):
            raise DTypeError("cannot optimize a {dtype} tensor", dtype=dtype)
        held = {name: each for name, each in state.items() if isinstance(each, Tensor)}
        for name, each in (("the gradient", gradient), *held.items()):
            require_shape(each, name, shape_of(x))
            require_dtype(each, name, dtype)
        is_complex = dtypes.is_complex(dtype)
        for name, value in self._buffers().items():
            if name not in held:
                start = complex(value, value) if is_complex else value
                state[name] = held[name] = ops.full(x._dialect, shape_of(x), start, dtype)
        state["step"] = state.get("step", 0) + 1
        gradient = gradient if gradient._node is None else ops.detach(gradient)
        if not is_complex:
            self._step(x, gradient, state)
            return
        before = dict(state)
        for part in (ops.real, ops.imag):
            halves = before | {name: part(each) for name, each in held.items()}
            self._apply(part(x), part(gradient), halves)
            state.update({name: each for name, each in halves.items() if name not in held})

    def updated(self, parameter: T, gradient: Tensor, state: Mapping[str, Any]) -> tuple[T, State]:
        """The parameter and its state after one step, as new tensors with no history."""
        x = ops.clone(ops.detach(parameter))
        copied = {name: ops.clone(ops.detach(v)) if isinstance(v, Tensor) else v for name, v in state.items()}
        self.update(x, gradient, copied)
        return x, copied


def _decayed(gradient: Tensor, x: Tensor, weight_decay: float) -> Tensor:
    return ops.add_scaled(gradient, x, weight_decay) if weight_decay else gradient


@dataclass(frozen=True)
class SGD(Rule):
    """Gradient descent. State: "momentum_buffer", if there is momentum."""

    momentum: float = 0
    dampening: float = 0
    weight_decay: float = 0
    nesterov: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.nesterov and (not self.momentum or self.dampening):
            raise ArgumentError("Nesterov momentum requires a momentum and zero dampening")

    def update(self, parameter: Tensor, gradient: Tensor, state: State) -> None:
        """Take one step. The rule is linear, so it needs no count and takes complex tensors whole."""
        x = ops.detach(parameter)
        require_shape(gradient, "the gradient", shape_of(x))
        self._step(x, ops.detach(gradient), state)

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        direction = _decayed(gradient, x, self.weight_decay)
        if self.momentum:
            velocity = state.get("momentum_buffer")
            if velocity is None:
                velocity = state["momentum_buffer"] = ops.clone(direction)
            else:
                require_shape(velocity, "momentum_buffer", shape_of(x))
                pushed = ops.mul(direction, 1 - self.dampening) if self.dampening else direction
                ops.add_scaled(pushed, velocity, self.momentum, velocity)
            direction = ops.add_scaled(direction, velocity, self.momentum) if self.nesterov else velocity
        ops.add_scaled(x, direction, -self.lr, x)


@dataclass(frozen=True)
class Adam(Rule):
    """State: "exp_avg" and "exp_avg_sq", and "max_exp_avg_sq" with `amsgrad`."""

    betas: Sequence[float] = (0.9, 0.999)
    eps: float = 1e-8
    weight_decay: float = 0
    amsgrad: bool = False

    def _buffers(self) -> Mapping[str, float]:
        return {"exp_avg": 0, "exp_avg_sq": 0} | ({"max_exp_avg_sq": 0} if self.amsgrad else {})

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        self._descend(x, _decayed(gradient, x, self.weight_decay), state)

    def _descend(self, x: Tensor, gradient: Tensor, state: State, shrink: float = 1) -> None:
        (first, second), step = self.betas, state["step"]
        average, square = state["exp_avg"], state["exp_avg_sq"]
        size, scale = self.lr / (1 - first**step), 1 / math.sqrt(1 - second**step)
        if not self.amsgrad and _are_plain(x, gradient, average, square):
            arrays = begin_write(x), array_of(gradient), begin_write(average), begin_write(square)
            updates.adam(count_of(x), 6, *arrays, shrink, 1 - first, second, size, scale, self.eps)
            return
        ops.lerp(average, gradient, 1 - first, average)
        _average_square(square, gradient, second)
        if self.amsgrad:
            square = ops.maximum(state["max_exp_avg_sq"], square, state["max_exp_avg_sq"])
        _normalised_step(
            x if shrink == 1 else ops.mul(x, shrink), average, square, size, scale, self.eps, out=x
        )


@dataclass(frozen=True)
class AdamW(Adam):
    """Adam whose weight decay shrinks the parameter directly."""

    weight_decay: float = 1e-2

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        self._descend(x, gradient, state, 1 - self.lr * self.weight_decay)


@dataclass(frozen=True)
class Adamax(Rule):
    """Adam with the infinity norm. State: "exp_avg" and "exp_inf"."""

    betas: Sequence[float] = (0.9, 0.999)
    eps: float = 1e-8
    weight_decay: float = 0

    def _buffers(self) -> Mapping[str, float]:
        return {"exp_avg": 0, "exp_inf": 0}

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        (first, second), peak = self.betas, state["exp_inf"]
        gradient = _decayed(gradient, x, self.weight_decay)
        average = ops.lerp(state["exp_avg"], gradient, 1 - first, state["exp_avg"])
        ops.maximum(ops.mul(peak, second), ops.add(ops.abs(gradient), self.eps), peak)
        ops.addcdiv(x, average, peak, -self.lr / (1 - first ** state["step"]), x)


@dataclass(frozen=True)
class Adagrad(Rule):
    """State: "sum", of squared gradients. `eps` is added to its root, or with `eps_under_root` to itself."""

    lr_decay: float = 0
    weight_decay: float = 0
    initial_accumulator_value: float = 0
    eps: float = 1e-10
    eps_under_root: bool = False

    def _buffers(self) -> Mapping[str, float]:
        return {"sum": self.initial_accumulator_value}

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        gradient = _decayed(gradient, x, self.weight_decay)
        squares = _decayed_square(state["sum"], gradient, 1, 1, out=state["sum"])
        squares, eps = (ops.add(squares, self.eps), 0) if self.eps_under_root else (squares, self.eps)
        _normalised_step(
            x, gradient, squares, self.lr / (1 + (state["step"] - 1) * self.lr_decay), 1, eps, out=x
        )


@dataclass(frozen=True)
class Adadelta(Rule):
    """State: "square_avg" of the gradients and "acc_delta" of the steps."""

    rho: float = 0.9
    eps: float = 1e-6
    weight_decay: float = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rho > 1:
            raise ArgumentError("Invalid rho value: {rho}", rho=self.rho)

    def _buffers(self) -> Mapping[str, float]:
        return {"square_avg": 0, "acc_delta": 0}

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        gradient = _decayed(gradient, x, self.weight_decay)
        square = _average_square(state["square_avg"], gradient, self.rho)
        delta = ops.mul(
            ops.sqrt(ops.div(ops.add(state["acc_delta"], self.eps), ops.add(square, self.eps))), gradient
        )
        _average_square(state["acc_delta"], delta, self.rho)
        ops.add_scaled(x, delta, -self.lr, x)


@dataclass(frozen=True)
class RMSprop(Rule):
    """State: "square_avg", with "momentum_buffer" if there is momentum and "grad_avg" if centered."""

    alpha: float = 0.99
    eps: float = 1e-8
    weight_decay: float = 0
    momentum: float = 0
    centered: bool = False

    def _buffers(self) -> Mapping[str, float]:
        wanted = {"square_avg": True, "momentum_buffer": self.momentum, "grad_avg": self.centered}
        return {name: 0 for name, is_wanted in wanted.items() if is_wanted}

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        gradient = _decayed(gradient, x, self.weight_decay)
        square = _average_square(state["square_avg"], gradient, self.alpha)
        if self.centered:
            average = ops.lerp(state["grad_avg"], gradient, 1 - self.alpha, state["grad_avg"])
            square = ops.addcmul(square, average, average, -1)
        if not self.momentum:
            _normalised_step(x, gradient, square, self.lr, 1, self.eps, out=x)
            return
        velocity = ops.mul(state["momentum_buffer"], self.momentum, state["momentum_buffer"])
        _normalised_step(velocity, gradient, square, -1, 1, self.eps, out=velocity)
        ops.add_scaled(x, velocity, -self.lr, x)


@dataclass(frozen=True)
class Rprop(Rule):
    """Steps that grow while a gradient keeps its sign. State: the "prev" gradient, and each "step_size"."""

    etas: Sequence[float] = (0.5, 1.2)
    step_sizes: Sequence[float] = (1e-6, 50)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.etas[0] < 1 < self.etas[1]:
            raise ArgumentError("Invalid etas value: {etas}", etas=self.etas)

    def _buffers(self) -> Mapping[str, float]:
        return {"prev": 0, "step_size": self.lr}

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        (shrink, grow), sizes = self.etas, state["step_size"]
        agreement = ops.mul(gradient, state["prev"])
        has_turned = ops.lt(agreement, 0)
        grown = ops.where(ops.gt(agreement, 0), ops.mul(sizes, grow), sizes)
        ops.clamp(ops.where(has_turned, ops.mul(sizes, shrink), grown), *self.step_sizes, out=sizes)
        ops.addcmul(x, ops.sign(ops.masked_fill(gradient, has_turned, 0, state["prev"])), sizes, -1, x)


@dataclass(frozen=True)
class ASGD(Rule):
    """Averaged descent. State: the average "ax", and the numbers "eta" and "mu" for the next step."""

    lambd: float = 1e-4
    alpha: float = 0.75
    t0: float = 1e6
    weight_decay: float = 0

    def _buffers(self) -> Mapping[str, float]:
        return {"ax": 0}

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        rate, step = state.get("eta", self.lr), state["step"]
        gradient = _decayed(gradient, x, self.weight_decay)
        ops.add_scaled(ops.mul(x, 1 - self.lambd * rate), gradient, -rate, x)
        ops.lerp(state["ax"], x, state.get("mu", 1.0), state["ax"])
        state["eta"] = self.lr / (1 + self.lambd * self.lr * step) ** self.alpha
        state["mu"] = 1 / max(1, step - self.t0)


def clip_norm(gradients: Sequence[Tensor], max_norm: float, p: float = 2) -> Tensor:
    """Scale gradients in place so that their joint p-norm is at most `max_norm`. Returns what it was."""
    if not max_norm >= 0:
        raise ArgumentError("max_norm cannot be {limit}", limit=max_norm)
    if not gradients:
        return ops.zeros(Tensor, (), dtypes.float32)
    values = [ops.detach(gradient) for gradient in gradients]
    norm = ops.norm(ops.stack([ops.norm(ops.cast(x, dtypes.working(dtype_of(x))), p) for x in values]), p)
    scale = max_norm / (ops.item(norm) + 1e-6)
    if not scale >= 1:
        for each in values:
            ops.mul(each, scale, each)
    return ops.cast(norm, dtypes.real_of(functools.reduce(dtypes.promote, map(dtype_of, values))))


def clip_values(gradients: Sequence[Tensor], limit: float) -> None:
    """Clamp every element of some gradients, in place, to within `limit` of zero."""
    if not limit >= 0:
        raise ArgumentError("the limit cannot be {limit}", limit=limit)
    for each in map(ops.detach, gradients):
        ops.clamp(each, -limit, limit, each)
