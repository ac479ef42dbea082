"""The thirteen legacy random ops: where each finds its parameters and its output's shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.errors import ArgumentError, DTypeError, ShapeError
from ...core.random import counter
from ...core.random.counter import CounterGenerator
from ...core.storage import MAX_RANK, Shape, check_shape
from ...core.tensor import count_of, dtype_of, shape_of
from . import random
from ._array import INDArray
from ._families import is_vector
from ._generator import seeded

_DROPOUT_ROOT = 3019


@dataclass
class Call:
    """The arguments of one execution: input 0, the inputs after it, and the two lists of numbers."""

    x: INDArray
    rest: Sequence[INDArray]
    t_args: Sequence[float]
    i_args: Sequence[int]

    def has_inputs(self, names: Sequence[str]) -> bool:
        """Whether these parameters were given as inputs."""
        if len(self.rest) > len(names):
            raise ArgumentError("too many inputs: only {names} can follow input 0", names=", ".join(names))
        return len(self.rest) == len(names)

    def reals(self, *names: str, first: bool = False) -> list[float]:
        """Real parameters, from inputs or else `t_args`, of which `first` allows more than are needed."""
        if self.has_inputs(names):
            return [float(_scalar(each, name)) for each, name in zip(self.rest, names)]
        given = self.t_args[: len(names)] if first else self.t_args
        if len(given) != len(names) or self.i_args:
            raise _needs(f"{', '.join(names)}, as scalar inputs after input 0 or as t_args, with no i_args")
        return [float(each) for each in given]


def _needs(what: str) -> ArgumentError:
    return ArgumentError("requires {what}", what=what)


def _scalar(x: INDArray, name: str) -> float:
    if count_of(x) != 1:
        raise ShapeError("{name} must be scalar, but has shape {shape}", name=name, shape=shape_of(x))
    return ops.item(x)


def _whole(x: INDArray, name: str) -> int:
    value = _scalar(x, name)
    if not float(value).is_integer():
        raise ArgumentError("{name} must be a whole number, not {value}", name=name, value=value)
    return int(value)


# Outputs

Output = tuple[Shape, DType]


def _output_dtype(x: INDArray) -> DType:
    if dtype_of(x) == dtypes.bool_:
        raise DTypeError("input 0 must be floating or integer, not {dtype}", dtype=dtype_of(x))
    return dtype_of(x) if dtypes.is_floating(dtype_of(x)) else dtypes.float32


def described_output(call: Call) -> Output:
    """A floating input 0 is a model of the output, and an integer one holds its shape."""
    dtype = _output_dtype(call.x)
    if dtype == dtype_of(call.x):
        return shape_of(call.x), dtype
    if count_of(call.x) > MAX_RANK:
        raise ShapeError("input 0 holds {count} sizes, too many for a shape", count=count_of(call.x))
    shape = tuple(ops.to_list(ops.flatten(call.x)))
    check_shape(shape)
    return shape, dtype


def _described_by_vector(call: Call) -> Output:
    if not is_vector(call.x):
        raise ShapeError("input 0 must be a vector, but has shape {shape}", shape=shape_of(call.x))
    return described_output(call)


def _like_values(call: Call) -> Output:
    if not dtypes.is_floating(dtype_of(call.x)):
        raise DTypeError("input 0 must be floating, not {dtype}", dtype=dtype_of(call.x))
    return shape_of(call.x), dtype_of(call.x)


def _choice_output(call: Call) -> Output:
    shape, dtype = _like_values(call)
    check_shape(call.i_args)
    return tuple(call.i_args) or shape, dtype


def _linspace_output(call: Call) -> Output:
    if not call.has_inputs(("finish", "count")) or call.t_args or call.i_args:
        raise _needs("start, finish and count as three scalar inputs, with no t_args or i_args")
    count = _whole(call.rest[1], "count")
    if count < 1:
        raise ArgumentError("count must be at least 1, not {count}", count=count)
    return (count,), _output_dtype(call.x)


# Values


def _uniform(call: Call, output: Output, generator: CounterGenerator) -> INDArray:
    low, high = call.reals("from", "to")
    return counter.uniform(INDArray, *output, low, high, generator)


def _normal(
    fill: Callable[..., INDArray], call: Call, output: Output, generator: CounterGenerator
) -> INDArray:
    return fill(INDArray, *output, *call.reals("mean", "stdev"), generator)


def _bernoulli(call: Call, output: Output, generator: CounterGenerator) -> INDArray:
    return counter.bernoulli(INDArray, *output, call.reals("p", first=True)[0], generator)


def _binomial(by_trial: bool, call: Call, output: Output, generator: CounterGenerator) -> INDArray:
    if call.has_inputs(("trials", "p")):
        trials, chances = _whole(call.rest[0], "trials"), call.rest[1]
    elif len(call.i_args) == len(call.t_args) == 1:
        trials, chances = call.i_args[0], ops.full(INDArray, (), call.t_args[0], dtypes.float64)
    else:
        raise _needs("trials and p, as inputs after input 0 or as one of i_args and one of t_args")
    return counter.binomial(INDArray, *output, trials, chances, generator, by_trial)


def _dropout(call: Call, _: Output, generator: CounterGenerator) -> INDArray:
    return counter.dropout(call.x, call.reals("p", first=True)[0], generator)


def _inverted_dropout(call: Call, _: Output, generator: CounterGenerator) -> INDArray:
    if len(call.i_args) > 1:
        raise _needs("at most one of i_args, the seed")
    (keep,) = replace(call, i_args=()).reals("p", first=True)
    return counter.inverted_dropout(
        call.x, keep, seeded(_DROPOUT_ROOT, *call.i_args) if call.i_args else generator
    )


def _alpha_dropout(call: Call, _: Output, generator: CounterGenerator) -> INDArray:
    keep, a, b, alpha = call.reals("p", "a", "b", "alpha")
    return counter.alpha_dropout(call.x, keep, a, b, alpha, generator)


def _merge(call: Call, _: Output, generator: CounterGenerator) -> INDArray:
    if not call.has_inputs(("y", "p")) and not (call.rest and call.t_args):
        raise _needs("y as input 1, and p as a scalar input after it or in t_args")
    (chance,) = replace(call, rest=call.rest[1:]).reals("p", first=True)
    return counter.merge(call.x, call.rest[0], chance, generator)


def _choice(call: Call, output: Output, generator: CounterGenerator) -> INDArray:
    if not call.has_inputs(("probs",)) or call.t_args:
        raise _needs("probs as input 1, with no t_args")
    return counter.choice(call.x, call.rest[0], output[0], generator)


def _linspace(call: Call, output: Output, _: CounterGenerator) -> INDArray:
    (count,), dtype = output
    return ops.linspace(INDArray, _scalar(call.x, "start"), _scalar(call.rest[0], "finish"), count, dtype)


class Definition(NamedTuple):
    """One op: its name in errors, the rule for its output's shape and dtype, and what computes it."""

    label: str
    output: Callable[[Call], Output]
    run: Callable[[Call, Output, CounterGenerator], INDArray]


DEFINITIONS = {
    random.UniformDistribution: Definition("Uniform", described_output, _uniform),
    random.DropOut: Definition("DropOut", _like_values, _dropout),
    random.DropOutInverted: Definition("DropOut", _like_values, _inverted_dropout),
    random.ProbablisticMerge: Definition("Merge", _like_values, _merge),
    random.Linspace: Definition("Linspace", _linspace_output, _linspace),
    random.Choice: Definition("Choice", _choice_output, _choice),
    random.GaussianDistribution: Definition(
        "Gaussian", _described_by_vector, partial(_normal, counter.normal)
    ),
    random.BernoulliDistribution: Definition("Bernoulli", _described_by_vector, _bernoulli),
    random.BinomialDistribution: Definition("Binomial", _described_by_vector, partial(_binomial, True)),
    random.BinomialDistributionEx: Definition("Binomial", _described_by_vector, partial(_binomial, False)),
    random.LogNormalDistribution: Definition(
        "LogNormal", _described_by_vector, partial(_normal, counter.log_normal)
    ),
    random.TruncatedNormalDistribution: Definition(
        "TruncatedNormal", _described_by_vector, partial(_normal, counter.truncated_normal)
    ),
    random.AlphaDropOut: Definition("AlphaDropOut", _like_values, _alpha_dropout),
}
