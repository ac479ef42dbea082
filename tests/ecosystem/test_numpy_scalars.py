"""A NumPy scalar does whatever the Python number of the same value does."""

import ast
import json
import operator
from pathlib import Path

import numpy as np
import pytest
from call_samples import contents, each_facade, outcome, reseed, samples
from tensorglot.core import TensorError
from tensorglot.frontends import convert, functional, indexer, lua_style, nd4j_style, ruby_style
from tensorglot.frontends.lua_style import nn, optim
from trainers import TRAINERS, losses

RECORDED = Path(__file__).parent.parent / "data" / "torch7"


def as_scalars(unsigned, signed, real):
    """Replaces each number that the types hold exactly."""

    def number(value):
        if type(value) is bool:
            return np.bool_(value)
        if type(value) is float:
            return real(value) if abs(value) < 1e38 and float(real(value)) == value else np.float64(value)
        kind = signed if value < 0 else unsigned
        return kind(value) if np.iinfo(kind).min <= value <= np.iinfo(kind).max else value

    return number


# Narrow and unsigned types show any arithmetic that is done before a scalar becomes a Python number.
KINDS = {
    "usual": as_scalars(np.int64, np.int64, np.float64),
    "narrow": as_scalars(np.uint8, np.int8, np.float32),
    "wide": as_scalars(np.uint64, np.int32, np.float32),
}
# These take their dtype from the data, so that a float32 scalar gives a float32 tensor.
INFERRING = (
    "tensor",
    "as_tensor",
    "asTensor",
    "MustOfSlice",
    "MustNewTensorFromData",
    "MustDTypeFromData",
    "MustTensorFrom",
    "TensorFrom",
    "create",
    "createBuffer",
    "createFromArray",
    "scalar",
)


@pytest.mark.parametrize("kind", KINDS)
@each_facade
def test_every_function_method_and_layer(facade, kind):
    def tensor(array):
        return convert(array.copy(), facade)

    differing, with_numbers = [], 0
    for label, call in samples(facade):
        numbers = []
        expected = outcome(call, tensor, lambda value, seen=numbers: seen.append(value) or value)
        if not numbers or label.rpartition(".")[2] in INFERRING:
            continue
        with_numbers += 1
        try:
            got = outcome(call, tensor, KINDS[kind])
        except Exception as error:
            got = (error,)
        if contents(got) != contents(expected):
            differing.append(f"{label}{numbers}: {got[0] if isinstance(got[0], Exception) else 'differs'}")
    assert with_numbers > 50
    assert not differing, "\n".join(differing)


class _Literals(ast.NodeTransformer):
    """Passes each number that is written out through `number()`."""

    def visit_Constant(self, node):
        is_number = type(node.value) in (bool, int, float)
        return ast.Call(ast.Name("number", ast.Load()), [node], []) if is_number else node

    def visit_UnaryOp(self, node):
        if isinstance(node.op, ast.USub) and isinstance(node.operand, ast.Constant):
            return self.visit_Constant(ast.Constant(-node.operand.value))
        return self.generic_visit(node)

    def visit_BinOp(self, node):
        has_names = any(isinstance(each, ast.Attribute) for each in ast.walk(node))
        return self.generic_visit(node) if has_names else node

    def visit_Lambda(self, node):
        return node

    visit_FunctionDef = visit_For = visit_Lambda


def recorded_result(code, number):
    scope = {"torch": lua_style, "nn": nn, "optim": optim, "number": number}
    reseed()
    try:
        exec(code, scope)
    except TensorError as error:
        return type(error)
    finally:
        lua_style.setdefaulttensortype("torch.DoubleTensor")
    return contents(scope["result"])


def test_the_programs_recorded_from_torch7():
    cases = [json.loads(line) for path in RECORDED.glob("*.jsonl") for line in path.read_text().splitlines()]
    differing = []
    for case in cases:
        tree = ast.fix_missing_locations(_Literals().visit(ast.parse(case["python"])))
        code = compile(tree, case["id"], "exec")
        expected = recorded_result(code, lambda value: value)
        if recorded_result(code, KINDS["narrow"]) != expected:
            differing.append(case["python"])
    assert len(cases) > 2000
    assert not differing, "\n\n".join(differing)


def attempt(function, *arguments):
    try:
        return contents(function(*arguments))
    except TypeError:
        return TypeError
    except TensorError as error:
        return type(error)


OPERATORS = "add sub mul truediv floordiv mod pow and_ or_ xor lshift rshift lt le gt ge eq ne iadd isub imul"


@each_facade
@pytest.mark.parametrize(
    "scalar", [np.int64(2), np.uint8(2), np.float16(2.5), np.float32(2.5), np.longdouble(2.5), np.True_]
)
def test_operands_on_either_side(facade, scalar):
    for function in (getattr(operator, name) for name in OPERATORS.split()):
        for array in (np.array([2, 3], np.float32), np.array([2], np.int32)):
            for flip in (slice(None), slice(None, None, -1)):
                got, expected = (
                    attempt(function, *[convert(array.copy(), facade), number][flip])
                    for number in (scalar, 2.5 if scalar.dtype.kind == "f" else scalar.item())
                )
                assert got == expected, (function, array, flip)


def lua_keys(n):
    return [n(2), n(-1), (n(2), n(100)), [[n(1), n(2)], n(127)], [[], [n(2)]]]


def python_keys(n):
    return [n(1), n(-1), (n(1), n(127)), slice(n(1), n(2)), (n(0), slice(n(-100), None)), [n(1), n(0), n(1)]]


@pytest.mark.parametrize("kind", KINDS)
@each_facade
def test_subscripts(facade, kind):
    def read_and_written(key, value):
        x = convert(np.arange(900.0).reshape(3, 300), facade)
        return contents(x[key]), attempt(operator.setitem, x, key, value), contents(x)

    keys = lua_keys if facade is lua_style else python_keys
    for key, plain in zip(keys(KINDS[kind]), keys(int)):
        assert read_and_written(key, np.float32(0.5)) == read_and_written(plain, 0.5), plain


INDEXERS = {
    ruby_style: lambda x, n: x[ruby_style.Range(n(100), n(255), n(False))],
    functional: lambda x, n: x[functional.Slice(n(100), n(255), n(2))],
    indexer: lambda x, n: x.Idx(indexer.NewNarrow(n(100), n(255), n(True))),
    nd4j_style: lambda x, n: x.get(nd4j_style.NDArrayIndex.interval(n(100), n(255), n(True))),
    lua_style: lambda x, n: x.narrow(n(1), n(200), n(100)),
}
SIZED = {
    ruby_style: lambda n: ruby_style.NN.Linear(n(200), n(200)).weight,
    functional: lambda n: functional.sample(functional.LinearSpec(n(200), n(200))),
    indexer: lambda n: indexer.MustOnes([n(200), n(200)], indexer.Float, indexer.CPU),
    nd4j_style: lambda n: nd4j_style.Nd4j.rand(n(200), n(200)),
    lua_style: lambda n: lua_style.Tensor(n(200), n(200)),
}


@each_facade
def test_narrow_scalars_do_not_wrap_around(facade):
    def results(number):
        reseed()
        return contents([INDEXERS[facade](convert(np.arange(300.0), facade), number), SIZED[facade](number)])

    assert results(KINDS["narrow"]) == results(lambda value: value)


@pytest.mark.parametrize("trainer", TRAINERS)
def test_learning_rates_and_other_options_of_training(trainer):
    assert losses(trainer(np.float32), 12) == losses(trainer(float), 12)


@pytest.mark.parametrize("kind", [np.uint8, np.uint16, np.uint64, np.int8, np.float16, np.longdouble])
def test_scalars_as_data(kind):
    makers = [lua_style.Tensor, functional.asTensor, ruby_style.tensor, indexer.MustOfSlice]
    for make in makers:
        assert np.asarray(make([kind(1), kind(2)])).tolist() == [1, 2]
