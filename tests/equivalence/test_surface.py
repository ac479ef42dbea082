"""Every public name of every facade is typed and documented, and none comes from elsewhere."""

import enum
import functools
import inspect
import pickle
import pkgutil
import pydoc
import re
import typing

import pytest
from equivalence.dialects import FACADES
from tensorglot.core.tensor import Tensor

each_facade = pytest.mark.parametrize("facade", FACADES)


def _is_public(name):
    return not name.startswith("_")


def _members(cls):
    """What a class defines or inherits, leaving out what Python's own classes give it."""
    members = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("tensorglot"):
            members |= {name: each for name, each in vars(base).items() if _is_public(name)}
    if _home(cls.__init__ if inspect.isfunction(cls.__init__) else object) in (*FACADES, "core"):
        members["__init__"] = cls.__init__
    for name, member in members.items():
        if isinstance(member, property):
            yield name, member.fget
        elif not (
            inspect.ismemberdescriptor(member)
            or isinstance(member, enum.Enum)
            or (issubclass(cls, tuple) and name in cls._fields)
        ):
            yield name, getattr(member, "__func__", member)


@functools.cache
def surface(facade):
    """Each public object by its dotted name. A module or class with two names is entered once."""
    found, entered = [(facade, FACADES[facade])], set()
    for path, value in found:
        if id(value) in entered:
            continue
        entered.add(id(value))
        if inspect.ismodule(value):
            found += [(f"{path}.{name}", getattr(value, name)) for name in getattr(value, "__all__", ())]
        elif inspect.isclass(value) and _home(value) == facade:
            found += [(f"{path}.{name}", member) for name, member in _members(value)]
    return dict(found)


def _home(value):
    """The facade that defines a module, class or function, or else its package."""
    module = value.__name__ if inspect.ismodule(value) else value.__module__
    return module.removeprefix("tensorglot.").removeprefix("frontends.").partition(".")[0]


def _is_defined(value):
    return inspect.ismodule(value) or inspect.isclass(value) or inspect.isroutine(value)


def _is_function(value):
    return callable(value) and not inspect.isclass(value) and not typing.get_origin(value)


def _signature(function):
    try:
        return inspect.signature(function, eval_str=True)
    except NameError:  # imported only for type checkers
        return inspect.signature(function)


@each_facade
def test_a_module_shows_only_what_it_lists(facade):
    strays = []
    for path, module in surface(facade).items():
        if inspect.ismodule(module):
            files = [each.name for each in pkgutil.iter_modules(getattr(module, "__path__", []))]
            strays += [
                f"{path}.{name}"
                for name in {*dir(module), *files} - {*module.__all__, "internal"}
                if _is_public(name)
            ]
            assert len({*module.__all__}) == len(module.__all__), path
    assert not strays


@each_facade
def test_nothing_comes_from_the_core_or_another_facade(facade):
    leaks = [
        path
        for path, value in surface(facade).items()
        if (
            _home(value) != facade
            if _is_defined(value)
            else _home(type(value)) not in (facade, "builtins", "types", "typing", "numpy")
        )
    ]
    assert not leaks


@each_facade
def test_everything_is_documented(facade):
    def lacks_text(path, value):
        # A dataclass with no docstring gets its signature for one. A constructor's is that of its class.
        text = value.__doc__ if inspect.isclass(value) else inspect.getdoc(value)
        return not path.endswith("__init__") and (
            not text or (inspect.isclass(value) and re.fullmatch(rf"{value.__name__}\(.*\)", text))
        )

    assert not [
        path for path, value in surface(facade).items() if _is_defined(value) and lacks_text(path, value)
    ]


@each_facade
def test_every_function_is_typed_in_the_facades_own_terms(facade):
    faults = []
    for path, function in surface(facade).items():
        if _is_function(function):
            signature = _signature(function)
            annotations = {
                name: each.annotation
                for name, each in signature.parameters.items()
                if name not in ("self", "cls")
            }
            for name, annotation in (annotations | {"result": signature.return_annotation}).items():
                shown = inspect.formatannotation(annotation)
                homes = {*re.findall(r"tensorglot\.(?:frontends\.)?(\w+)", shown)}
                # A class that only a factory makes is constructed from the core's objects.
                if annotation is signature.empty or (homes - {facade} and not path.endswith("__init__")):
                    faults.append(f"{path}, {name}: {shown}")
    assert not faults


def _says_nothing(annotation):
    return annotation in (typing.Any, "Any", inspect.Parameter.empty)


# Their arguments really are of any kind: they are passed on, or are data or a constructor's.
_TAKE_ANYTHING = re.compile(
    r"\.(new|set|call|forward|to|option|rethrowErrors|createFromArray|(Identity|ReduceLROnPlateau)\.__init__)$"
    r"|\.(gnuplot|nn\.utils)\."
)


@each_facade
def test_no_function_hides_its_parameters_behind_any(facade):
    def hides(function):
        """Its signature is `*arguments: Any`, and its docstring does not list typed forms instead."""
        parameters = _signature(function).parameters.values()
        is_open = any(
            each.kind is each.VAR_POSITIONAL and _says_nothing(each.annotation) for each in parameters
        )
        return is_open and not re.search(r"^\s*\w+\(.*: .*\) -> ", function.__doc__ or "", re.MULTILINE)

    functions = {path: value for path, value in surface(facade).items() if _is_function(value)}
    assert not [path for path, value in functions.items() if hides(value) and not _TAKE_ANYTHING.search(path)]


def test_torch7s_functions_of_tensors_say_what_they_return():
    unknown = {
        name
        for owner in (FACADES["lua_style"], FACADES["lua_style"].Tensor)
        for name, value in inspect.getmembers(owner, inspect.isfunction)
        if _is_public(name) and _says_nothing(_signature(value).return_annotation)
    }
    either_a_tensor_or_not = {"select", "squeeze", "storage"}
    assert unknown == {"load", "loadobj", "deserialize", "deserializeFromStorage", *either_a_tensor_or_not}


@each_facade
def test_classes_and_functions_have_a_public_home_where_pickle_finds_them(facade):
    for path, module in surface(facade).items():
        for name in module.__all__ if inspect.ismodule(module) else ():
            value = getattr(module, name)
            if inspect.isclass(value) or inspect.isfunction(value):
                assert "._" not in value.__module__, f"{path}.{name}"
                assert pickle.loads(pickle.dumps(value)) is value
            if inspect.isclass(value) and not issubclass(value, Tensor):  # whose slots' types are the core's
                typing.get_type_hints(value)


@each_facade
def test_help_shows_no_private_module(facade):
    text = pydoc.render_doc(FACADES[facade])
    unnamed = {"indexer._stepping.Elements"}  # what only a method makes
    assert {*re.findall(r"tensorglot\.frontends\.([\w.]*\b_\w+\.[\w.]*\w)", text)} <= unnamed


def test_the_walk_reaches_nested_modules_and_members():
    paths = {path for facade in FACADES for path in surface(facade)}
    assert paths >= {
        "ruby_style.NN.F.huber_loss",
        "ruby_style.Utils.Data.DataLoader.size",
        "lua_style.Tensor.narrow",
        "functional.Linear.forward",
        "indexer.nn.VarStore.Save",
        "nd4j_style.Transforms.softmax",
    }
