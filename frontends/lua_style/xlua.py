"""Torch7's `xlua`: a progress bar, timers, and a script's options. What is about Lua itself is in Lua."""

import importlib.util
import math
import os
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from ...core.errors import ArgumentError
from ...core.formats.files import FilePath, as_path
from ._base import is_number, unexpected
from ._classes import Object
from ._dialect import file_guard, guarded

__all__ = [
    "OptionParser",
    "Profiler",
    "envparams",
    "formatTime",
    "installed",
    "log",
    "progress",
    "table2string",
]

_UNITS = {"D": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}


def formatTime(seconds: float) -> str:
    """A duration in its two largest units, such as "1h5m"."""
    parts, left = [], int(seconds * 1000) if 0 < seconds < math.inf else 0
    for unit, size in _UNITS.items():
        count, left = divmod(left, size)
        parts += [f"{count}{unit}"] * bool(count)
    return "".join(parts[:2]) or "0ms"


class _Bar:
    """The progress bar that is under way."""

    started = first = drawn = 0.0
    done = total = math.inf


@guarded
def progress(current: float, goal: float) -> None:
    """Show how far a loop is. A terminal gets the bar ten times a second, and anything else its last line."""
    for each in (current, goal):
        if not is_number(each):
            raise unexpected(each, "a number")
    now, is_finished, is_terminal = time.monotonic(), current >= goal, sys.stdout.isatty()
    if current < _Bar.done or goal != _Bar.total:
        _Bar.started, _Bar.first, _Bar.total, _Bar.drawn = now, current, goal, -math.inf
    elif _Bar.done >= goal:
        return
    _Bar.done = current
    if is_finished or (is_terminal and now - _Bar.drawn >= 0.1):
        _Bar.drawn, spent = now, now - _Bar.started
        step = spent / (current - _Bar.first) if current > _Bar.first else 0
        left = f"Tot: {formatTime(spent)}" if is_finished else f"ETA: {formatTime(step * (goal - current))}"
        width = min(shutil.get_terminal_size().columns, 120) - 1
        room = max(width - 48, 10)
        filled = "=" * (room if is_finished else int(room * current / goal) if goal else 0)
        line = f" [{filled:.<{room}}] {current:.14g}/{goal:.14g}  {left} | Step: {formatTime(step)}"
        print(f"\r{line:{width}}" if is_terminal else line, end="\n" * is_finished, flush=True)


def _shown(value: Any) -> str:
    """A value as Lua's `tostring` gives it."""
    if value is None or isinstance(value, bool):
        return "nil" if value is None else str(value).lower()
    return f"{value:.14g}" if is_number(value) else str(value)


def _quoted(value: Any) -> str:
    if isinstance(value, Mapping | list | tuple):
        return table2string(value)
    return (
        '"' + value.replace('"', '\\"').replace("\n", "\\n") + '"'
        if isinstance(value, str)
        else _shown(value)
    )


def table2string(tbl: Mapping[Any, Any] | Sequence[Any], newline: bool = False) -> str:
    """A table as Lua would write it, or with a line for each item."""
    keyed = dict(tbl.items() if isinstance(tbl, Mapping) else enumerate(tbl, 1))
    items = []
    while len(items) + 1 in keyed:
        items.append(_quoted(keyed.pop(len(items) + 1)))
    for key, value in keyed.items():
        name = key if isinstance(key, str) and key.isidentifier() else f"[{_quoted(key)}]"
        items.append(f"{name}{' : ' if newline else '='}{_quoted(value)}")
    return "{\n   " + "\n   ".join(items) + "\n}" if newline else "{" + ",".join(items) + "}"


@guarded
def envparams(default: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults, each replaced by the environment variable of its name, read as the same type."""
    settings = dict(default)
    for name in settings.keys() & os.environ.keys():
        text, usual = os.environ[name], settings[name]
        try:
            truth = (
                {"true": True, "false": False}.get(text.lower(), text) if isinstance(usual, bool) else text
            )
            settings[name] = (int if text.isdigit() else float)(text) if is_number(usual) else truth
        except ValueError:
            raise ArgumentError("{name} has to be a number, not {text!r}", name=name, text=text) from None
    return settings


def installed(package: str) -> bool:
    """Whether a package can be imported."""
    return importlib.util.find_spec(package.partition(".")[0]) is not None


class _Tee:
    def __init__(self, stream: TextIO, path: Path) -> None:
        self._stream, self._path = stream, path

    def write(self, text: str) -> int:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@file_guard
def log(file: FilePath, append: bool = False) -> None:
    """From now on, copy what is printed to a file."""
    path = as_path(file).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.open("ab" if append else "wb").close()
    sys.stdout = _Tee(sys.stdout, path)


class Profiler(Object):
    """Timers by name. With the mode "off" it prints nothing, and with `verbose` it prints each lap."""

    def __init__(self, mode: str | None = None, verbose: bool = False) -> None:
        self.off, self.verbose = mode == "off", verbose
        self.events: Any = {}
        self.list: Any = []

    def start(self, name: str, fps: str | None = None) -> None:
        """Start a timer, or start it again. With "fps", its report also gives a rate."""
        if name not in self.events:
            self.events[name] = {"name": name}
            self.list.append(self.events[name])
        self.events[name].update(
            {"cpu": time.process_time(), "real": time.time()}, **({"fps": True} if fps else {})
        )

    def _event(self, name: str) -> Any:
        if name not in self.events:
            raise ArgumentError("there is no timer {name!r}; start it first", name=name)
        return self.events[name]

    @guarded
    def setColor(self, name: str, color: str) -> None:
        """Keep a colour with a timer."""
        self._event(name)["color"] = color

    @guarded
    def cpu(self, name: str, divider: float = 1) -> float:
        """Note and return the processor's seconds since the start."""
        self.events[name]["cpud"] = spent = (time.process_time() - self._event(name)["cpu"]) / divider
        return spent

    @guarded
    def real(self, name: str, divider: float = 1) -> float:
        """Note and return the seconds since the start."""
        self.events[name]["reald"] = spent = (time.time() - self._event(name)["real"]) / divider
        return spent

    def lap(self, name: str, divider: float = 1) -> tuple[float, float]:
        """`real` and `cpu`."""
        spent = self.real(name, divider), self.cpu(name, divider)
        if self.verbose:
            self.print(name)
        return spent

    @guarded
    def format(self, name: str) -> str:
        """A timer's last lap."""
        event = self._event(name)
        return f"$ real | cpu: {event.get('reald', -1):f} | {event.get('cpud', -1):f} <{name}>"

    def formatAll(self) -> str:
        """Each timer's last lap."""
        lines = ["$ profiler report:"]
        for event in self.list:
            real = event.get("reald", -1)
            rate = f" = {1 / real if real else math.inf:f} fps" if event.get("fps") else ""
            lines.append(f"$ real {real:f} | cpu {event.get('cpud', -1):f} <{event['name']}>{rate}")
        return "\n".join(lines)

    def print(self, name: str) -> None:
        """Print `format`."""
        if not self.off:
            print(self.format(name), flush=True)

    def printAll(self) -> None:
        """Print `formatAll`."""
        if not self.off:
            print(self.formatAll(), flush=True)


class OptionParser(Object):
    """A script's options, as in `optparse`. Values stay strings. "%prog" in `usage` is its name."""

    def __init__(self, usage: str = "%prog [options]") -> None:
        self.usage, self.program = usage, sys.argv[0]
        self.described: Any = []
        self.options: Any = {}
        self.option("-h", "--help", action="store_true", dest="help", help="show this help message and exit")

    def option(self, *flags: Any, **facts: Any) -> None:
        """Add an option: its flags, its `dest`, and any of `action`, `default`, `req`, `metavar` and `help`.

        The actions are "store", "store_true" and "store_false". Lua gives all of this in one table.
        """
        if len(flags) == 1 and isinstance(flags[0], Mapping):
            facts = {key: value for key, value in flags[0].items() if isinstance(key, str)}
            flags = tuple(flags[0][at] for at in range(1, len(flags[0]) - len(facts) + 1))
        self.described.append(
            {"action": "store", "dest": flags[-1].lstrip("-"), **facts, "flags": list(flags)}
        )

    def parse(
        self, options: dict[str, Any] | None = None, arguments: Sequence[str] | None = None
    ) -> tuple[dict[str, Any], list[str]]:
        """The options by `dest`, over those given, and the other arguments. It reads the command line."""
        by_flag = {flag: each for each in self.described for flag in each["flags"]}
        values = {each["dest"]: each["default"] for each in self.described if "default" in each}
        values |= dict(options or {}) | {"__main__": True}
        words, rest = list(sys.argv[1:] if arguments is None else arguments), []
        while words:
            flag, sign, value = words[0].partition("=") if words[0].startswith("--") else (words[0], "", "")
            words[:1] = [value] * bool(sign)
            if not flag.startswith("-"):
                rest.append(flag)
            elif (option := by_flag.get(flag)) is None:
                self.fail(f"invalid option {flag}")
            elif option["action"] != "store":
                values[option["dest"]] = option["action"] == "store_true"
            elif words or "default" in option:
                values[option["dest"]] = words.pop(0) if words else option["default"]
            else:
                self.fail(f"option requires an argument {flag}")
        if values.get("help"):
            self.help()
            sys.exit(0)
        for each in self.described:
            if each.get("req") and each["dest"] not in values:
                self.fail(f"option {each['flags'][0]} requires an argument")
        self.options = values if options is None else options
        self.options.update(values)
        return self.options, rest

    def fail(self, message: str) -> None:
        """Report a mistake, print the help and exit."""
        print(message, file=sys.stderr)
        self.help()
        sys.exit(1)

    def flags(self, option: Mapping[str, Any]) -> str:
        """How an option is written."""
        value = option.get("metavar", option["dest"].upper()) if option["action"] == "store" else ""
        return ", ".join(flag + ("= "[len(flag) == 2] + value if value else "") for flag in option["flags"])

    def help(self) -> None:
        """Print the usage and the options."""
        width = max(len(self.flags(each)) for each in self.described)
        print(f"Usage: {self.usage.replace('%prog', self.program)}\n\nOptions:")
        for each in self.described:
            default = f" [default = {_shown(each['default'])}]" if each.get("default") else ""
            note = " [REQUIRED]" if each.get("req") else default
            print(f"  {self.flags(each):{width}}  {each.get('help', '')}{note}", flush=True)

    def tostring(self, generatefilename: bool = False, params: Sequence[str] = ()) -> str:
        """The options as a list, or as a file name from those whose first flags are in `params`, or all."""
        if not generatefilename:
            lines = [f" + {name} = {_shown(value)}\n" for name, value in sorted(self.options.items())]
            return f"<{self.program.removesuffix('.lua')}> configuration:\n{''.join(lines)}"
        pairs = [(each["flags"][0], self.options.get(each["dest"], False)) for each in self.described]
        chosen = [
            f"{flag}={_shown(value)}"
            for flag, value in pairs
            if value is not False and flag in (params or [flag])
        ]
        return ",".join(chosen).replace("/", "|").replace(" ", "_")

    def summarize(self, compact: bool = False) -> None:
        """Print `tostring`."""
        print(self.tostring(compact), end="", flush=True)


def __dir__() -> list[str]:
    return __all__
