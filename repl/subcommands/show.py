"""`tensorglot show`: what a file holds."""

import click

from ._common import escaped, in_units, reporting_failures, reporting_losses


@click.command()
@click.argument("file", type=click.Path())
@click.option("--all", "everything", is_flag=True, help="Also list workspace, and long tables in full.")
def show(file: str, everything: bool) -> None:
    """Print a tree of the layers, tensors and values in FILE.

    FILE is a Torch7 file, a PyTorch checkpoint, a libtorch archive, a pickle, or a safetensors, .npy or .npz
    file, whatever its name; or an index of shards, or a model's folder. Nothing in it is run.
    """
    from ...core.formats.identify import Kind
    from ...core.formats.weights import located
    from ._any_file import browsing
    from ._tree import tree

    with reporting_failures(), reporting_losses(), browsing(path := str(located(file))) as contents:
        click.echo(f"{escaped(path)}: {contents.kind.value}, {in_units(contents.size)}")
        for line in list(tree(contents.metadata, everything))[1:-1]:
            click.echo(f"metadata {line.lstrip()}")
        for line in tree(contents.value, everything):
            click.echo(line)
        if contents.kind is Kind.ARCHIVE:
            click.echo(_missing_ops(path), nl=False)


def _missing_ops(file: str) -> str:
    """A line about what would stop a TorchScript model from running, if anything might."""
    from ...core.errors import EngineError
    from ...core.formats.pytorch.script import load_code
    from ...frontends._script import missing_ops

    try:
        names = ", ".join(missing_ops(load_code(file)))
    except EngineError as error:
        return f"Its code cannot be run: {error.describe()}\n"
    return names and f"Its code names ops that are not supported: {escaped(names)}\n"
