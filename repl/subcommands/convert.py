"""`tensorglot convert`: a file's tensors, in another format."""

import os

import click

from ._common import SUFFIXES, counted, escaped, in_units, progress, reporting_failures, reporting_losses

_FORMATS = SUFFIXES | {"onnx": (".onnx",)}
_SUFFIX_TABLE = "\n".join(f"  {name:12} {' '.join(suffixes)}" for name, suffixes in _FORMATS.items())
_FLOATS = ("float16", "bfloat16", "float32", "float64")


@click.command(epilog=f"\b\nThe formats and their suffixes:\n{_SUFFIX_TABLE}")
@click.argument("source", metavar="SRC", type=click.Path())
@click.argument("destination", metavar="DST", type=click.Path(dir_okay=False, readable=False))
@click.option(
    "--to", "target", type=click.Choice(list(_FORMATS)), help="The format, in place of DST's suffix."
)
@click.option(
    "--only", metavar="NAME", help="Take just this tensor or model, or those under it without the prefix."
)
@click.option(
    "--input",
    "inputs",
    metavar="SIZE",
    multiple=True,
    help="For ONNX, each input's size: 1x3x224x224 or 1x20:int64.",
)
@click.option("--dtype", type=click.Choice(_FLOATS), help="Cast the floating tensors to this.")
@click.option("--all", "everything", is_flag=True, help="Keep the layers' gradients and workspace too.")
@click.option("-f", "--force", is_flag=True, help="Overwrite DST if it exists.")
def convert(
    source: str,
    destination: str,
    target: str | None,
    only: str | None,
    inputs: tuple[str, ...],
    dtype: str | None,
    everything: bool,
    force: bool,
) -> None:
    """Write the tensors in SRC to DST, in another format.

    Each is named by the keys that lead to it, as `show` lists them. Whatever is left out or changed is
    reported on stderr. To ONNX, a model goes whole, and is checked against the original.
    """
    from ...core.formats.stored import header_of
    from ._any_file import browsing, format_for, losses, save_tensors
    from ._parts import as_tensor, flattened

    if os.path.lexists(destination) and not force:
        raise click.ClickException(f"{escaped(destination)} exists; add --force to overwrite it")
    if target == "onnx" or (target is None and destination.lower().endswith(".onnx")):
        from ._onnx import convert_to_onnx

        if everything or dtype:
            raise click.UsageError(f"{'--all' if everything else '--dtype'} does not apply to ONNX")
        return convert_to_onnx(source, destination, inputs, only)
    if inputs:
        raise click.UsageError("--input applies only to ONNX")
    with reporting_failures():
        target = target or format_for(destination)
        with reporting_losses(), browsing(source) as file:
            contents, is_bare = flattened(file.value, everything), as_tensor(file.value) is not None
            if only is not None:
                contents = contents.under(only)
            notes, tensors = losses(contents), contents.tensors
            if notes and not tensors:
                raise click.ClickException(". ".join(["there is no tensor to write", *notes]))
            with progress("Writing", sum(header_of(x).nbytes for x in tensors.values())):
                written, changes = save_tensors(tensors, destination, target, is_bare, dtype, file.metadata)
        size = in_units(os.path.getsize(destination))
    for note in notes + changes:
        click.echo(note, err=True)
    click.echo(f"Wrote {counted(len(written), 'tensor')} to {escaped(destination)} ({size})")
