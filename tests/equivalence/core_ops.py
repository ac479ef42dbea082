"""Which core ops each facade's source names, and which of them a piece of code runs."""

import ast
import collections
import contextlib
import dataclasses
import functools
import importlib
import inspect
import pkgutil
import sys
import textwrap

from equivalence.dialects import FACADES
from tensorglot.core.ops import exchange, writing
from tensorglot.core.optim import rules
from tensorglot.frontends import _aten
from tensorglot.frontends._aten.forms import bodies_of

_HOMES = tuple(f"tensorglot.core.{package}." for package in ("ops", "nn", "optim", "random", "torch7"))
_PLUMBING = (
    exchange.index_list,
    exchange.plain_numbers,
    writing.writes_directly,
    writing.takes_out,
    writing.updated_by,
)


def _is_op(value):
    """A function, or a class that holds an op's settings, as an optimizer's rule does."""
    is_settings = inspect.isclass(value) and dataclasses.is_dataclass(value) and value is not rules.Rule
    if not (inspect.isfunction(value) or is_settings):
        return False
    is_plumbing = value.__module__.endswith(".geometry") or value in _PLUMBING
    return value.__module__.startswith(_HOMES) and not is_plumbing


def modules_of(package):
    """A facade and every module in it."""
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [package, *[importlib.import_module(each.name) for each in found]]


def _named_by(node, module):
    if isinstance(node, ast.Name):
        return vars(module).get(node.id)
    if isinstance(node, ast.Attribute) and inspect.ismodule(owner := _named_by(node.value, module)):
        return vars(owner).get(node.attr)
    return None


@functools.cache
def _ops_in(value):
    """The core ops that an ATen function names, or holds as one of a family. Its helpers' count too."""
    found = set()
    for body in map(inspect.unwrap, bodies_of(value)):
        nodes = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(body))))
        named = [_named_by(node, inspect.getmodule(body)) for node in nodes]
        for each in (*named, *[cell.cell_contents for cell in body.__closure__ or ()]):
            found |= _ops_behind(each) if each is not value else set()
    return found


def _ops_behind(value):
    is_aten = inspect.isfunction(value) and value.__module__.startswith(_aten.__name__)
    return _ops_in(value) if is_aten else {value} if _is_op(value) else set()


def offers():
    """Each core function or class that a facade names, or reaches through ATen, with the facades that do."""
    users = collections.defaultdict(set)
    for facade, package in FACADES.items():
        for module in modules_of(package):
            for node in ast.walk(ast.parse(inspect.getsource(module))):
                for op in _ops_behind(_named_by(node, module)):
                    users[op].add(facade)
    return users


def _is_facades_call(caller):
    while caller.f_globals is vars(writing):  # `in_place` and `into` call an op on a facade's behalf
        caller = caller.f_back
    return caller.f_globals["__name__"].startswith("tensorglot.frontends.")


class Watcher:
    """Notes which of some ops are called. Many share their code, and differ only in their closures."""

    def __init__(self, ops):
        self._by_code = collections.defaultdict(list)
        for op in ops:
            function = op.__init__ if inspect.isclass(op) else op
            closure = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
            self._by_code[function.__code__].append((op, closure))

    @contextlib.contextmanager
    def watching(self):
        """Yields two sets: the ops that are called, and those that a facade calls and not another op."""
        called, direct = set(), set()

        def notice(frame, event, _):
            if event == "call" and frame.f_code in self._by_code:
                variables = frame.f_locals
                for op, closure in self._by_code[frame.f_code]:
                    if all(variables[name] is cell.cell_contents for name, cell in closure.items()):
                        called.add(op)
                        if _is_facades_call(frame.f_back):
                            direct.add(op)

        before = sys.getprofile()
        sys.setprofile(notice)
        try:
            yield called, direct
        finally:
            sys.setprofile(before)
