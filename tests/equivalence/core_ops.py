"""Which core ops each facade's source names, and which of them a piece of code runs."""

import ast
import collections
import contextlib
import dataclasses
import importlib
import inspect
import pkgutil
import sys

from equivalence.dialects import FACADES
from tensorglot.core.ops import exchange, writing
from tensorglot.core.optim import rules

_HOMES = tuple(f"tensorglot.core.{package}." for package in ("ops", "nn", "optim", "random", "torch7"))


def _is_op(value):
    """A function, or a class that holds an op's settings, as an optimizer's rule does."""
    is_settings = inspect.isclass(value) and dataclasses.is_dataclass(value) and value is not rules.Rule
    if not (inspect.isfunction(value) or is_settings):
        return False
    reads_arguments = value.__module__.endswith(".geometry") or value is exchange.plain_numbers
    return value.__module__.startswith(_HOMES) and not reads_arguments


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


def offers():
    """Each function or class of the core that a facade names, with the facades that do."""
    users = collections.defaultdict(set)
    for facade, package in FACADES.items():
        for module in modules_of(package):
            for node in ast.walk(ast.parse(inspect.getsource(module))):
                op = _named_by(node, module)
                if _is_op(op):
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
