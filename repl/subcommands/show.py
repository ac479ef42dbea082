"""`tensorglot show`: what a file holds."""

import os

import click

from ...core.errors import EngineError
from ._common import escaped, in_units, progress, reporting_failures


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("--all", "everything", is_flag=True, help="Also list workspace, and long tables in full.")
def show(file: str, everything: bool) -> None:
    """Print a tree of the layers, tensors and values in FILE.

    FILE is a Torch7 file, a PyTorch checkpoint, a libtorch archive, or a safetensors, .npy or .npz file,
    whatever its name. Nothing in it is run.
    """
    from ...core.formats.identify import Kind
    from ._any_file import kind_of, load_file
    from ._tree import tree

    with reporting_failures():
        size = os.path.getsize(file)
        with progress("Reading", size):
            value = load_file(file)
        click.echo(f"{escaped(file)}: {kind_of(file).value}, {in_units(size)}")
        for line in tree(value, everything):
            click.echo(line)
        if kind_of(file) is Kind.ARCHIVE:
            click.echo(_missing_ops(file), nl=False)


def _missing_ops(file: str) -> str:
    """A line about what would stop a TorchScript model from running, if anything might."""
    from ...core.formats.pytorch.script import load_code
    from ...frontends._script import missing_ops

    try:
        names = ", ".join(missing_ops(load_code(file)))
    except EngineError as error:
        return f"Its code cannot be run: {error.describe()}\n"
    return names and f"Its code names ops that are not supported: {escaped(names)}\n"
