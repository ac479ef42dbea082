"""What `show` and `convert` both print with. It imports no engine, so that `--help` stays quick."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

SUFFIXES = {
    "t7": (".t7", ".net", ".th", ".t7b"),
    "checkpoint": (".pt", ".pth", ".ckpt", ".bin"),
    "archive": (".ot", ".gt", ".ts"),
    "safetensors": (".safetensors",),
    "npy": (".npy",),
    "npz": (".npz",),
}
"""The formats that can be written, and the suffixes that stand for each."""

_LARGE = 64 << 20


def escaped(text: str) -> str:
    """The core's `escaped`, which is imported only when something is printed."""
    from ...core import errors

    return errors.escaped(text)


def counted(count: int, noun: str) -> str:
    """A number of things, such as "1 layer" or "2,048 layers"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_units(size: int) -> str:
    """A number of bytes, such as "96 B" or "1.5 MiB"."""
    power = min(max(size.bit_length() - 1, 0) // 10, 4)
    return f"{size / 1024**power:.1f} {' KMGT'[power]}iB" if power else f"{size} B"


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Turn what a bad file or path raises into one line and the exit status 1."""
    from ...core.errors import TensorError

    try:
        yield
    except TensorError as error:
        raise click.ClickException(escaped(str(error))) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(escaped(f"{place}{error.strerror or error}")) from None
    except MemoryError:
        raise click.ClickException("not enough memory") from None


@contextmanager
def reporting_losses() -> Iterator[None]:
    """Print on stderr what the block's loaders say they leave out."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    for text in dict.fromkeys(str(each.message) for each in caught):
        click.echo(escaped(text), err=True)


def _is_terminal() -> bool:
    return sys.stderr.isatty()


@contextmanager
def progress(action: str, size: int) -> Iterator[None]:
    """Show a bar on stderr while the block reads or writes `size` bytes, if many, on a terminal."""
    if size < _LARGE or not _is_terminal():
        yield
        return
    from tqdm import tqdm

    from ...core.formats.files import watching

    bar = tqdm(desc=action, total=size, unit="B", unit_scale=True, unit_divisor=1024)
    with bar, watching(lambda count: bar.update(min(count, size - bar.n))):
        yield
        bar.update(size - bar.n)
