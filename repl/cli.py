"""The `tensorglot` command."""

import click


@click.group(invoke_without_command=True)
@click.version_option(package_name="tensorglot")
@click.pass_context
def main(context: click.Context) -> None:
    """One tensor engine in five dialects. With no command, opens the REPL."""
    if context.invoked_subcommand is None:
        from . import shell

        context.exit(shell.run())


@main.command()
def tour() -> None:
    """Train one classifier on handwritten digits in every dialect."""
    from .tour import show

    show()
