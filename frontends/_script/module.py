"""A loaded module as the dialects see it: its methods, its tensors and its children."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ...core import ops
from ...core.autograd import graph
from ...core.errors import ArgumentTypeError
from ...core.formats import FormatError
from ...core.formats.files import PathOrFile
from ...core.formats.pytorch import script
from ...core.tensor import Tensor
from .._boundary import file_errors
from . import steps
from .archives import Restorer, Saver
from .arguments import checked
from .compiler import default_of
from .program import ANY, Program
from .values import FAULTS, Object, ScriptError, as_error, copied

MOST_DEPTH = 100
MOST_MODULES = 100_000
"""How many paths may lead to submodules. Modules that share children can have any number in a small file."""


@contextlib.contextmanager
def _as_errors() -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        raise as_error(fault) from None


def _is_module(value: object) -> bool:
    return type(value) is Object and value.cls.base == "Module"


class Module:
    """One of a model's modules. `waiting` lists the objects whose `__setstate__` is yet to run."""

    def __init__(self, program: Program, target: Object, waiting: list[Object]) -> None:
        self._program, self._waiting = program, waiting
        self.object = target

    @property
    def name(self) -> str:
        """Its class's name, without the package."""
        return self.object.cls.name.rpartition(".")[2]

    def call(self, name: str, arguments: Sequence[Any], options: Mapping[str, Any] = {}) -> Any:
        """Run a method. Lists and dicts are copied on the way in and on the way out."""
        was_recording = graph.is_grad_enabled()
        try:
            while self._waiting:
                each = self._waiting[0]
                each.cls.methods["__setstate__"].run([each, *each.saved_state])
                self._waiting.pop(0).saved_state = []
            method = steps.method_of(self.object, name)
            result = method.run(self._bound(method, arguments, options))
            return result if isinstance(result, Tensor) else copied(result, lambda value: value, {})
        except FAULTS as fault:
            raise as_error(fault) from None
        finally:
            graph.set_grad_enabled(was_recording)

    def _bound(self, method: Any, arguments: Sequence[Any], options: Mapping[str, Any]) -> list[Any]:
        _, *names = method.types or [""]
        if len(arguments) == len(names) and not options:
            program, types = self._program, method.types
            return [
                self.object,
                *[checked(program, name, x, types[name]) for name, x in zip(names, arguments)],
            ]
        if len(arguments) > len(names):
            raise ArgumentTypeError(
                "{method} takes ({names}), but got {count} arguments",
                method=method.name,
                names=", ".join(names),
                count=len(arguments),
            )
        for name in options:
            if name not in names[len(arguments) :]:
                raise ArgumentTypeError("unknown or repeated keyword: {name}", name=name)
        given, values = dict(zip(names, arguments), **options), [self.object]
        for name in names:
            if name in given:
                values.append(checked(self._program, name, given[name], method.types[name]))
            else:
                values.append(default_of(method, name))
        return values

    def call_with_hooks(self, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
        """`forward`, between the hooks that were saved with this module, as calling it in Python does."""
        cls = self.object.cls
        for hook in cls.listed("forward_pre_hooks"):
            if (changed := self.call(hook, [tuple(arguments)])) is not None:
                arguments = changed if type(changed) is tuple else [changed]
        result = self.call("forward", arguments, options)
        for hook in cls.listed("forward_hooks"):
            if (changed := self.call(hook, [tuple(arguments), result])) is not None:
                result = changed
        return result

    def attribute(self, name: str) -> Any:
        """An attribute: a `Module` for a child, and a copy of a list or a dict."""
        value = self.object.attributes[name]
        with _as_errors():
            return self._view(value) if _is_module(value) else copied(value, lambda each: each, {})

    def set_attribute(self, name: str, value: Any) -> None:
        """Give an attribute another value of its declared type."""
        with _as_errors():
            declared = self.object.cls.types.get(name, ANY)
            steps.set_attribute(self.object, name, checked(self._program, name, value, declared))

    def _view(self, target: Object) -> "Module":
        return Module(self._program, target, self._waiting)

    def children(self) -> dict[str, "Module"]:
        """The modules directly under this one."""
        return {name: self._view(each) for name, each in self.object.attributes.items() if _is_module(each)}

    def modules(self) -> dict[str, "Module"]:
        """This module, named "", and those under it by their dotted names, parents first."""
        waiting: list[tuple[str, Module, int]] = [("", self, 0)]
        found, text = {}, 0
        for _ in range(MOST_MODULES):
            path, module, depth = waiting.pop()
            if depth > MOST_DEPTH:
                raise ScriptError("its modules are nested more than {most} deep", most=MOST_DEPTH)
            found[path] = module
            for name, child in reversed(module.children().items()):
                waiting.append((f"{path}.{name}" if path else name, child, depth + 1))
                text += len(path) + len(name)
            if not waiting:
                return found
            if text > 200 * MOST_MODULES:
                break
        raise ScriptError("it has more than {most:,} modules, or their names are endless", most=MOST_MODULES)

    def own(self, what: str) -> dict[str, Any]:
        """This module's own "parameters" or "buffers"."""
        attributes = self.object.attributes
        names = self.object.cls.listed(what)
        return {name: x for name in names if isinstance(x := attributes.get(name), Tensor)}

    def named(self, what: str) -> dict[str, Any]:
        """The "parameters" or "buffers" here and below, by their dotted names."""
        return {
            f"{path}.{name}" if path else name: x
            for path, module in self.modules().items()
            for name, x in module.own(what).items()
        }

    def train(self, mode: bool) -> None:
        """Set `training` here and below. A traced or frozen model keeps the mode that it was saved in."""
        for module in self.modules().values():
            if "training" in module.object.attributes:
                module.object.attributes["training"] = mode

    def copy(self, change: Callable[[Any], Any]) -> "Module":
        """A module with the same code and its own attributes, in which each tensor has been changed."""
        copies: dict[int, Any] = {}

        def copy_of(value: Any) -> Any:
            if type(value) is not Object:
                return change(value) if isinstance(value, Tensor) else value
            made = copies[id(value)] = Object(value.cls)
            made.attributes = copied(value.attributes, copy_of, copies)
            made.saved_state = copied(value.saved_state, copy_of, copies)
            waiting.extend([made] if made.saved_state else [])
            return made

        waiting: list[Object] = []
        with _as_errors():
            return Module(self._program, copy_of(self.object), waiting)

    def clone(self, replacements: Mapping[int, Any] = {}) -> "Module":
        """A copy that shares no tensor with this one. Tensors whose ids are given are replaced instead."""

        def cloned(x: Tensor) -> Tensor:
            if id(x) in replacements:
                return replacements[id(x)]
            return graph.set_requires_grad(
                ops.detach(ops.clone(ops.detach(x)), type(x)), graph.requires_grad(x)
            )

        return self.copy(cloned)

    def save(self, path: PathOrFile) -> None:
        """Write an archive with the same code, and the attributes as they are now."""
        program = self._program
        with _as_errors(), graph.grad_mode(False):
            saver = Saver(program)
            root, constants = saver.data(self.object), [saver.data(each) for each in program.constants]
        with file_errors():
            script.save(script.Archive(program.code, program.version, root, constants), path)


def load(cls: type[Tensor], source: PathOrFile) -> Module:
    """The model in an archive, with tensors of the class `cls`. None of its code is run."""
    with file_errors():
        archive = script.load(cls, source)
    try:
        program = Program(archive.code, archive.version, cls)
        restorer = Restorer(program)
        root, program.constants = restorer.value(archive.root), restorer.value(archive.constants)
        if type(root) is not Object:
            raise ScriptError("it holds no module")
        module = Module(program, root, restorer.waiting)
        module.modules()
    except FAULTS as fault:
        name = "the data" if hasattr(source, "read") else source
        reason = as_error(fault).describe()
        raise FormatError("cannot load {path} as a model: {reason}", path=name, reason=reason) from None
    return module
