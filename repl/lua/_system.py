"""What Lua's own library cannot ask of the system: the basis of `paths`, `lfs`, `sys` and `Timer`."""

import functools
import operator
import os
import platform
import shutil
import stat
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from typing import Any

from ...core.errors import LAYOUT, escaped

_MODES = {
    stat.S_IFREG: "file",
    stat.S_IFDIR: "directory",
    stat.S_IFLNK: "link",
    stat.S_IFSOCK: "socket",
    stat.S_IFIFO: "named pipe",
    stat.S_IFCHR: "char device",
    stat.S_IFBLK: "block device",
}


def write(stream_name: str, text: str) -> None:
    """Write a Lua string to Python's "stdout" or "stderr", in order with all else that writes there."""
    stream = getattr(sys, stream_name)
    try:
        if hasattr(stream, "buffer"):
            stream.flush()
            stream.buffer.write(text.encode("utf-8", "surrogateescape"))
        else:
            stream.write(text)
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes once more as it exits
        raise SystemExit(141) from None


def _attributes(path: str, follows_links: bool = True) -> dict[str, Any]:
    facts = os.stat(path, follow_symlinks=follows_links)
    return {
        "mode": _MODES.get(stat.S_IFMT(facts.st_mode), "other"),
        "permissions": stat.filemode(facts.st_mode)[1:],
        "access": int(facts.st_atime),
        "modification": int(facts.st_mtime),
        "change": int(facts.st_ctime),
        **{name: getattr(facts, f"st_{name}") for name in ("dev", "ino", "nlink", "uid", "gid", "size")},
    }


def _remove_all(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    else:
        os.remove(path)


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """A folder that is removed when the process ends."""
    return tempfile.TemporaryDirectory(prefix="tensorglot-")


def _temporary_name() -> str:
    return os.path.join(_scratch().name, uuid.uuid4().hex)


class _Command:
    """A shell command, with a named pipe as its output for the mode "r", or else as its input."""

    def __init__(self, command: str, mode: str) -> None:
        self.command, self.mode, self.name = command, mode, _temporary_name()
        os.mkfifo(self.name)
        self._held = os.open(self.name, os.O_RDWR)  # so that neither end waits for the other to be opened

    def connect(self) -> None:
        """Start the command, now that Lua has its end."""
        with open(self.name, "wb" if self.mode == "r" else "rb") as end:
            os.close(self._held)
            os.remove(self.name)
            stream: dict[str, Any] = {"stdout" if self.mode == "r" else "stdin": end}
            self.process = subprocess.Popen(self.command, shell=True, **stream)


def _on_paths(function: Callable[..., Any]) -> Callable[..., Any]:
    """Follow Lua's convention: true or a result on success, and nil, a message and a code on failure."""

    def call(*arguments: Any) -> Any:
        try:
            result = function(*arguments)
        except OSError as error:
            return None, error.strerror or str(error), error.errno
        return True if result is None else result

    return call


_ON_PATHS = {
    "attributes": _attributes,
    "absolute": lambda *parts: os.path.abspath(os.path.join("", *parts)),
    "chdir": os.chdir,
    "entries": lambda path: [".", "..", *sorted(os.listdir(path))],
    "expanduser": os.path.expanduser,
    "link": lambda old, new, is_symbolic=False: (os.symlink if is_symbolic else os.link)(old, new),
    "mkdir": os.mkdir,
    "mkdirs": lambda path: os.makedirs(path, exist_ok=True),
    "normalised": os.path.normpath,
    "remove_all": _remove_all,
    "rmdir": os.rmdir,
    "temporary_name": _temporary_name,
    "touch": lambda path, *times: os.utime(path, (times[0], times[-1]) if times else None),
    "which": lambda name: shutil.which(name) or False,
}

FUNCTIONS: dict[str, Callable[..., Any]] = {name: _on_paths(each) for name, each in _ON_PATHS.items()} | {
    "write": write,
    "escaped": lambda text: escaped(text, keep=LAYOUT),
    "execute": lambda command: subprocess.call(command, shell=True),
    "start_command": lambda command, mode: (running := _Command(command, mode), running.name),
    "connect_command": _Command.connect,
    "finish_command": lambda running: running.process.wait(),
    "clock": time.time,
    "times": lambda: (time.perf_counter(), *os.times()[:2]),
    "sleep": time.sleep,
    "isatty": os.isatty,
    "uname": lambda: (platform.system(), platform.node(), platform.machine()),
    "band": operator.and_,
    "bor": operator.or_,
    "bxor": operator.xor,
}
