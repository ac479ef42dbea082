"""How results are shown: what `:set` changes, and what the terminal allows."""

import errno
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import click


def user_folder(kind: Callable[[str], str]) -> Path:
    """Our folder of one of platformdirs' kinds. An OSError for a user who has no home."""
    with suppress(RuntimeError):  # older releases give a folder named "~" instead
        if (folder := Path(kind("tensorglot"))).is_absolute():
            return folder
    raise FileNotFoundError(errno.ENOENT, "there is no home folder")


def takes_colour(stream: TextIO) -> bool:
    """Whether a stream is a terminal whose user has not declined colour."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def styled(text: str, stream: TextIO, **style: Any) -> str:
    """`click.style`, if the stream takes colour."""
    return click.style(text, **style) if takes_colour(stream) else text


@dataclass
class Settings:
    """None leaves a choice to the dialect or the terminal."""

    precision: int | None = None
    abridge: float | None = None
    edge: int | None = None
    width: int | None = None
    colour: bool | None = None

    def line_width(self) -> int | None:
        """The width to fit now. A pipe has none, unless `COLUMNS` gives it one."""
        return self.width or shutil.get_terminal_size((0, 0)).columns or None

    def room(self) -> int:
        """The width for text that has no layout of its own."""
        return self.line_width() or 80

    def is_coloured(self) -> bool:
        """Whether results are in colour."""
        return takes_colour(sys.stdout) if self.colour is None else self.colour

    def paint(self, text: str, **style: Any) -> str:
        """`click.style`, if results are in colour."""
        return click.style(text, **style) if self.is_coloured() else text
