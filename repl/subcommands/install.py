"""`tensorglot install`: a package in pure Lua, put where `require` looks."""

import click

from ._common import escaped, reporting_failures


@click.command()
@click.argument("sources", metavar="PACKAGE...", nargs=-1, required=True)
@click.option("--revision", metavar="TAG", help="Take this branch, tag or commit of the repository.")
@click.option("--as", "name", metavar="NAME", help="The name to require it by, if that is not its own.")
def install(sources: tuple[str, ...], revision: str | None, name: str | None) -> None:
    """Install a Lua package for Torch7 programs.

    PACKAGE is a well-known name, such as penlight, argcheck, moses, rnn or dpnn, or a git URL, or a folder.
    It has to be in pure Lua. Its files are copied to TENSORGLOT_LUA_DIR, or else to your own data folder,
    and nothing in it is run.
    """
    from ..lua.packages import installing, rocks

    if len(sources) > 1 and (revision or name):
        raise click.UsageError("--revision and --as are for one package at a time")
    try:
        with reporting_failures():
            modules = installing.install(list(sources), name, revision)
    except installing.InstallError as error:
        raise click.ClickException(escaped(str(error))) from None
    click.echo(escaped(f"Installed {', '.join(modules)} in {rocks.home()}"))
