"""A Lua session with Torch7's packages, with no terminal: running files, evaluating and completing."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ...frontends.lua_style.internal import in_lua
from . import _exports, _pointers, _syntax, _system
from ._bridge import LIBRARY, Bridge
from ._errors import LuaError
from ._files import Files
from ._interrupts import INTERRUPTED, uncatchable_interrupts, watchdog
from ._memory import patient_collector
from ._mirrors import mirror_library
from ._runtime import find_runtime, from_lua, share_symbols, to_lua
from ._variables import Variables
from .packages import python_half

_NAME_BEING_TYPED = re.compile(r"((?:[A-Za-z_]\w*[.:])*)([A-Za-z_]\w*)?$")


def _start(bridge: Bridge, files: Files, runtime: str) -> None:
    """Give Lua what it needs of Python, and load the packages that `th` starts with."""
    functions = _system.FUNCTIONS | _syntax.FUNCTIONS | _pointers.FUNCTIONS
    functions |= {
        "source": lambda name: (LIBRARY / f"{name}.lua").read_bytes(),
        "tensor_library": partial(_exports.tensor_library, bridge),
        "file_library": files.library,
        "package": partial(_exports.package, bridge),
        "mirror_library": partial(mirror_library, bridge),
        "python_half": partial(python_half, bridge),
        "share_symbols": partial(share_symbols, runtime),
        "exit": sys.exit,
        "is_aborting": lambda: bridge.abort is not None,
    }
    bridge.define = partial(_exports.define_class, bridge)
    host = {name: bridge.function(function) for name, function in functions.items()}
    bridge.call(bridge.module.start, host)


class Session:
    """One Lua state, as `th` starts it. Its code runs with the user's full rights.

    `runtime` is "LuaJIT 2.1" or "Lua 5.1", by default the first that is installed. So that Ctrl-C can stop
    any loop, LuaJIT compiles nothing unless `interruptible` is false.
    """

    def __init__(self, runtime: str | None = None, interruptible: bool = True) -> None:
        self.runtime, lupa = find_runtime(runtime)
        self._bridge = Bridge(lupa)
        self._files = Files(self._bridge)
        _start(self._bridge, self._files, self.runtime)
        self._prompt = self._bridge.module.load("prompt")
        self._variables = Variables(self._bridge)
        if interruptible:
            self._prompt.poll_for_interrupts()

    def _run(self, function: Any, *arguments: str) -> None:
        bridge, failure = self._bridge, None
        outside = in_lua.set(True)
        try:
            with uncatchable_interrupts(bridge), patient_collector():
                failure = self._prompt.run(function, *map(to_lua, arguments))
        except Exception:
            if bridge.abort is None:
                raise
        finally:
            in_lua.reset(outside)
            self._files.flush()
            abort, bridge.abort = bridge.abort, None
        if abort is not None:
            raise abort from None
        if failure is not None:
            raise LuaError(from_lua(failure))

    def evaluate(self, source: str) -> None:
        """Run Lua code. The values of an expression are printed, unless it ends with a semicolon."""
        self._run(self._prompt.evaluate, source)

    def run_file(
        self, path: str | os.PathLike[str] | None, arguments: Sequence[str] = (), before: Sequence[str] = ()
    ) -> int:
        """Run a script, and return its exit code. An error is reported on `sys.stderr`.

        The statements `before` run first, as those of `th -e` do. There need be no script after them.
        """
        try:
            self._run(self._prompt.enter, "" if path is None else os.fspath(path), *arguments)
            for statement in before:
                self._run(self._prompt.run_statement, statement)
            if path is not None:
                self._run(self._prompt.run_file, os.fspath(path), *arguments)
        except LuaError as error:
            _system.write("stderr", f"{error}\n")
            return 1
        except KeyboardInterrupt:
            print("interrupted", file=sys.stderr)
            return INTERRUPTED
        except SystemExit as exit:
            return int(exit.code or 0)
        return 0

    def is_complete(self, source: str) -> bool:
        """Whether code can be run as it is, rather than waiting for more lines."""
        return self._prompt.is_complete(to_lua(source))

    def complete(self, text: str) -> list[str]:
        """The names that could finish the text's last one, as "narrow" finishes "x:na"."""
        match = _NAME_BEING_TYPED.search(text)
        assert match is not None
        if text[: match.start()].endswith((".", ":")) and not text[: match.start()].endswith(".."):
            return []  # a member of something that would have to be evaluated
        start = match[2] or ""
        names = set(self._prompt.names_in(to_lua(match[1])).values())
        return sorted(n for n in names if n.startswith(start) and (start or not n.startswith("_")))

    def put(self, namespace: Mapping[str, object]) -> None:
        """Make Python's variables Lua's globals. Tensors of any dialect and modules are shared, not copied.

        Values that Lua has no form for are skipped, as are the names of its own functions and packages.
        """
        self._variables.put(namespace)

    def variables(self) -> dict[str, object]:
        """The globals that Lua code has set or changed since they last crossed, as Python values."""
        return self._variables.changed()


def run_script(
    path: str | os.PathLike[str] | None,
    arguments: Sequence[str] = (),
    runtime: str | None = None,
    before: Sequence[str] = (),
) -> int:
    """Run a script as `th` does, after the statements `before`, and return its exit code.

    This is for a program's main thread: if Lua has not stopped a second after Ctrl-C, the process ends.
    """
    session = Session(runtime, interruptible=False)
    with watchdog():
        return session.run_file(path, arguments, before)
