"""Calls that succeed, for the whole surface of each facade, found by drawing arguments to fit signatures.

A test replays them with other kinds of number or of memory, and expects the same outcome.
"""

import dataclasses
import enum
import functools
import importlib
import inspect
import os
import random
import re
import types
import typing
import warnings
from collections import abc

import numpy as np
import pytest
from tensorglot.core import TensorError
from tensorglot.core.random import pytorch
from tensorglot.core.random.twister import Twister
from tensorglot.core.tensor import Tensor
from tensorglot.core.torch7 import random as torch7
from tensorglot.frontends import convert, functional, indexer, lua_style, nd4j_style, ruby_style
from tensorglot.frontends._aten.types import Gathered, Scalar, ScalarType
from tensorglot.frontends.lua_style._routes import REQUIRED, has_forms

FACADES = [lua_style, functional, indexer, ruby_style, nd4j_style]
assert nd4j_style.Transforms  # the first use of such a class imports them all
TENSORS = dict(zip(FACADES, [*[facade.Tensor for facade in FACADES[:4]], nd4j_style.INDArray]))
_PARTS = {
    lua_style: ["nn", "optim"],
    indexer: ["nn"],
    ruby_style: ["NN", "NN.F", "NN.Init", "NN.Utils", "Linalg", "FFT", "Special", "Distributions"],
}
_LEFT_OUT = re.compile(  # settings, files, addresses, uninitialised memory, counters and the clock
    r"(?i)^(set(num|default|datatype|_)|grad_?set|no_?grad|enable_grad)|^(must)?(gradsetenabled|seed)$"
    r"|guard|save|load|print|empty|ptr|pointer|read|write|serializ|textdata|^info$|summary|timer|^to?ic$|^toc$"
    r"|^newid$|cache"
)
_OUT_FORM = re.compile(r"`(?!(Add|Sort|Cat|Zeros)`)\w+`, written into")  # gotch's: one of each kind is enough
_SHAPES = [(2, 2), (2, 2), (2,), (2, 2, 2), (2, 2, 2, 2), (2, 2, 2, 2, 2), (3, 3), ()]
_WORDS = ["sum", "floor", "linear", "constant", "none", "nearest", "same", "L", "reduced", "fro"]
_ALWAYS_GIVEN = re.compile("Seed|d_model|nhead|coder_layers|feedforward")  # else the clock, or a huge model
_SEEDED = Twister(1).__getstate__()
_TRIALS = 120


def short_name(facade):
    return facade.__name__.rpartition(".")[2]


each_facade = pytest.mark.parametrize("facade", FACADES, ids=short_name)


@dataclasses.dataclass
class Call:
    """A function and its arguments, in which arrays stand for tensors and calls for their results."""

    function: typing.Any
    arguments: list
    options: dict

    def run(self, tensor, number=lambda value: value):
        def made(value):
            if isinstance(value, Call):
                return value.run(tensor, number)
            if type(value) in (list, tuple):
                return type(value)(map(made, value))
            if isinstance(value, np.ndarray):
                return tensor(value)
            return number(value) if type(value) in (bool, int, float) else value

        options = {name: made(value) for name, value in self.options.items()}
        return self.function(*made(self.arguments), **options)


def seeded_lua_generator():
    generator = lua_style.Generator()
    lua_style.manualSeed(generator, 5)
    return generator


def reseed():
    for generator in (pytorch.default_generator, torch7.defaults.generator):
        generator.__setstate__(_SEEDED)  # far quicker than seeding
    nd4j_style.Nd4j.getRandom().setSeed(1)


def contents(value, depth=6):
    """What a result holds, in a form that `==` compares."""
    if isinstance(value, Tensor | np.ndarray | lua_style.Storage):
        try:
            array = np.asarray(value)
        except TensorError:  # sparse or undefined
            return type(value)
        return array.dtype.name, array.shape, repr(array.tolist())
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int | float | complex | str | enum.Enum | np.dtype | Exception | None):
        return repr(value)
    if not depth or inspect.isroutine(value) or isinstance(value, type | abc.Iterator):
        return type(value)
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return [contents(each, depth - 1) for each in value]
    return type(value), contents(value.__getstate__(), depth - 1)


class _Undrawable(Exception):
    pass


def _lua_signatures(routine):
    for slots, _ in routine.forms:
        yield [
            (name, routine.evaluated(hint), inspect.Parameter.POSITIONAL_ONLY, default is not REQUIRED)
            if not is_rest
            else (name, int, inspect.Parameter.VAR_POSITIONAL, False)
            for name, hint, default, is_rest in slots
        ]


@functools.cache
def _hints(function):
    aliases = {"Tensor": Tensor, "INDArray": Tensor, "Scalar": Scalar, "Sequence": abc.Sequence}
    try:
        return typing.get_type_hints(function, localns=aliases, include_extras=True)
    except NameError:
        return {}


@functools.cache
def _signatures(function, owner):
    """Each overload's parameters: name, type, kind, and whether it may be left out."""
    if has_forms(function):
        return list(_lua_signatures(function.__wrapped__))
    body = function.__init__ if isinstance(function, type) else function
    if not inspect.isfunction(body):
        return [[]]
    found = []
    for each in body._overloads.bodies if hasattr(body, "_overloads") else [body]:
        parameters = list(inspect.signature(each).parameters.values())
        hints = {each.name: each.annotation for each in parameters} | _hints(each)
        if owner is not None and parameters:
            hints[parameters[0].name] = owner
        found.append(
            [
                (each.name, hints[each.name], each.kind, each.default is not each.empty)
                for each in parameters[isinstance(function, type) :]
                if each.kind is not each.VAR_KEYWORD
                and each.name != "out"
                and hints[each.name] != type[Tensor]
            ]
        )
    return found


@functools.cache
def _surface(facade):
    """By label, each public function, class and method, with the class whose instance a method needs."""
    found, seen = {}, set()
    for part in ["", *_PARTS.get(facade, [])]:
        module = importlib.import_module(f"{facade.__name__}.{part}".rstrip("."))
        for name in getattr(module, "__all__", ()):
            value = vars(module).get(name)
            is_class = isinstance(value, type) and not issubclass(value, Exception | enum.Enum)
            if inspect.isfunction(value) or (is_class and not issubclass(value, Tensor)):
                found[f"{part}.{name}"] = value, None
            for attribute, method in inspect.getmembers(value, inspect.isfunction) if is_class else ():
                is_operator = issubclass(value, Tensor) and re.fullmatch(
                    r"__[ri]?(add|sub|mul|truediv|floordiv|mod|pow|and|x?or|[lr]shift)__", attribute
                )
                is_new = method not in seen or attribute == "forward"
                if is_new and (attribute[0] != "_" or is_operator):
                    seen.add(method)
                    is_static = isinstance(inspect.getattr_static(value, attribute), staticmethod)
                    found[f"{part}.{name}.{attribute}"] = method, None if is_static else value
    return {
        label.lstrip("."): entry
        for label, entry in found.items()
        if not _LEFT_OUT.search(name := label.rpartition(".")[2]) and not re.search("File|Logger", label)
        if not (facade is ruby_style and label.startswith(".Tensor.") and f".{name}" in found)
        if entry[0] is not lua_style.Generator
        if not (facade is indexer and f"{label.removesuffix(name)}Must{name}" in found)
        if not _OUT_FORM.match(entry[0].__doc__ or "")
    }


@functools.cache
def _makers(facade, cls):
    """The public ways to get an instance of a class."""
    return [
        (function, owner)
        for function, owner in _surface(facade).values()
        if owner is not cls
        and (function is cls or (inspect.isfunction(function) and _hints(function).get("return") is cls))
    ]


class _Trial:
    """One set of arguments. Its tensors mostly have one shape, so that they fit each other."""

    def __init__(self, facade, rng):
        self.facade, self.rng, self.depth = facade, rng, 0
        self.shape = rng.choice(_SHAPES)
        self.dtype = rng.choice(["float64"] * 4 + ["float32"] * 2 + ["int64"])
        self.variety = rng.choice([0, 0.3, 0.7])
        self.length, self.thrift = rng.randint(1, 3), rng.choice([0, 0, 0.5, 1])

    def array(self, name):
        shape = self.rng.choice(_SHAPES) if self.rng.random() < self.variety else self.shape
        values = np.array([self.rng.uniform(0.1, 0.9) for _ in range(int(np.prod(shape)))]).reshape(shape)
        if re.search("^(vec|bias|b_|running)", name):
            values = np.array([0.3, 0.6])
        if re.search("mask|cond|flags", name):
            return np.array(values > 0.5)
        is_index = re.search("ind[ie]|offsets", name) or ("target" in name and self.rng.random() < 0.5)
        if is_index or self.dtype == "int64":
            return np.array(values.round() + (self.facade is lua_style), np.int64)
        return values.astype(self.dtype)

    def value(self, name, hint):
        rng, origin, parts = self.rng, typing.get_origin(hint), typing.get_args(hint)
        if os.PathLike in [typing.get_origin(part) or part for part in parts]:
            raise _Undrawable  # no guess may name a file or a command
        if hint == Gathered:
            return self.value(name, int)
        if hint == ScalarType:
            return rng.choice(["float32", "float64"])
        if origin is typing.Annotated and parts[0] is typing.Any:
            raise _Undrawable  # a generator
        if origin is typing.Annotated:
            return self.value(name, parts[0])
        if origin in (typing.Union, types.UnionType):
            return self.value(name, rng.choice([part for part in parts if part is not types.NoneType]))
        if origin is typing.Literal:
            return rng.choice(parts)
        if origin is tuple and ... not in parts:
            return tuple(self.value(name, part) for part in parts)
        if origin in (list, tuple, abc.Sequence, abc.Iterable):
            return [self.value(name, parts[0]) for _ in range(self.length)]
        if hint in (typing.Any, object, inspect.Parameter.empty):
            return self.value(name, rng.choice([Tensor, Tensor, int, float, list[int]]))
        if hint is bool:
            return rng.random() < 0.3
        if hint is int and name.endswith("Seed"):
            return 3
        if hint is int:
            return rng.choice([0, 1] if re.search("(?i)pad|^dim$", name) else [1, 1, 2, 2, 2, 0, -1, 3])
        if hint in (float, complex):
            return float(np.float32(rng.choice([0.1, 0.3, 0.7, 0.7, 2.1])))
        if hint is typing.Self or (isinstance(hint, type) and issubclass(hint, Tensor)):
            makers = hint is not TENSORS[self.facade] and _makers(self.facade, hint)
            return self.call(*rng.choice(makers)) if makers and hint.__name__[0] == "M" else self.array(name)
        if isinstance(hint, enum.EnumType):
            return rng.choice(list(hint))
        if hint is lua_style.Generator:
            return Call(seeded_lua_generator, [], {})
        if hint is indexer.Device:
            return indexer.CPU
        if hint is functional.Device:
            return functional.Device(functional.CPU, 0)
        if hint is str and self.facade is not lua_style:
            return rng.choice(_WORDS)
        is_own = isinstance(hint, type) and hint.__module__.startswith("tensorglot")
        if is_own and self.depth < 5 and (makers := _makers(self.facade, hint)):
            return self.call(*rng.choice(makers))
        raise _Undrawable

    def call(self, function, owner, signature=None):
        self.depth += 1
        call, by_name = Call(function, [], {}), False
        for name, hint, kind, is_optional in signature or self.rng.choice(_signatures(function, owner)):
            try:
                if is_optional and self.rng.random() < self.thrift and not _ALWAYS_GIVEN.search(name):
                    raise _Undrawable
                if kind is inspect.Parameter.VAR_POSITIONAL:
                    call.arguments += [self.value(name, hint) for _ in range(self.length)]
                elif by_name or kind is inspect.Parameter.KEYWORD_ONLY:
                    call.options[name] = self.value(name, hint)
                else:
                    call.arguments.append(self.value(name, hint))
            except _Undrawable:
                if not is_optional and kind is not inspect.Parameter.VAR_POSITIONAL:
                    raise
                by_name = kind is not inspect.Parameter.POSITIONAL_ONLY
        self.depth -= 1
        return call


def _first_success(facade, label, function, owner, signature):
    rng = random.Random(label)
    for _ in range(_TRIALS):
        try:
            call = _Trial(facade, rng).call(function, owner, signature)
            return call, call.run(lambda array: convert(array.copy(), facade))
        except Exception:  # the arguments are guesses
            continue
    return None


def _with_destination(facade, call, result):
    """The same call, writing into tensors that it is given."""
    results = result if isinstance(result, list | tuple) else [result]
    if (
        (facade is ruby_style or has_forms(call.function))
        and results
        and all(isinstance(x, Tensor) for x in results)
    ):
        outs = [np.zeros_like(np.asarray(x)) for x in results]
        if facade is ruby_style:
            written = Call(
                call.function, call.arguments, call.options | {"out": outs if outs[1:] else outs[0]}
            )
        else:
            written = Call(call.function, outs + call.arguments, call.options)
        try:
            written.run(lambda array: convert(array.copy(), facade))
        except (TensorError, TypeError):
            return []
        return [written]
    return []


@functools.cache
def samples(facade):
    """A `(label, call)` pair for each overload for which some arguments were found."""
    found = []
    for label, (function, owner) in _surface(facade).items():
        for signature in _signatures(function, owner):
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                if success := _first_success(facade, label, function, owner, signature):
                    found += [(label, call) for call in (success[0], *_with_destination(facade, *success))]
    return found


def outcome(call, tensor, number=lambda value: value):
    """What a call returns or raises, and the tensors that it was given."""
    made = []
    reseed()
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            result = call.run(lambda array: made.append(tensor(array)) or made[-1], number)
    except TensorError as error:
        result = error
    return result, made
