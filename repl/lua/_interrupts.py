"""Ctrl-C. Python acts on a signal only when it runs, which it may never do during a loop in Lua."""

import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ._bridge import Bridge

INTERRUPTED = 130
_PATIENCE = 1.0  # seconds


def _is_ours_to_handle() -> bool:
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler


@contextmanager
def uncatchable_interrupts(bridge: Bridge) -> Iterator[None]:
    """Note Ctrl-C as the bridge's `abort`, wherever its exception may land."""

    def interrupt(*_: Any) -> None:
        bridge.abort = KeyboardInterrupt()
        raise bridge.abort

    previous = signal.signal(signal.SIGINT, interrupt) if _is_ours_to_handle() else None
    try:
        yield
    finally:
        if previous is not None:
            signal.signal(signal.SIGINT, previous)


@contextmanager
def watchdog() -> Iterator[None]:
    """End the process if the block goes on after Ctrl-C, as a loop that LuaJIT has compiled would."""
    if not _is_ours_to_handle():
        yield
        return
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    finished = threading.Event()

    def watch() -> None:
        with receiver:
            while numbers := receiver.recv(64):
                if signal.SIGINT in numbers and not finished.wait(_PATIENCE):
                    os.write(2, b"interrupted\n")
                    os._exit(INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()
    previous = signal.set_wakeup_fd(sender.fileno())
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(previous)
        sender.close()
