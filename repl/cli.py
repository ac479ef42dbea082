"""The `tensorglot` command. Each subcommand imports what it needs when it runs, so starting is quick."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .subcommands.convert import convert
from .subcommands.install import install
from .subcommands.show import show

_INTERRUPTED = 130  # as a shell reports SIGINT
_READER_GONE = 141  # and SIGPIPE

_version = click.version_option(package_name="tensorglot", prog_name="tensorglot")


class _Commands(click.Group):
    """A group whose commands all end as Unix tools do on Ctrl-C or a closed pipe."""

    def invoke(self, ctx: click.Context) -> Any:
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            if getattr(sys, name) is None:  # closed by whoever started us
                setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            click.echo("\nInterrupted" if sys.stderr.isatty() else "Interrupted", err=True)
            sys.exit(_INTERRUPTED)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it exits
            sys.exit(_READER_GONE)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@_version
@click.pass_context
def main(context: click.Context) -> None:
    """One tensor engine in six dialects.

    With no command, opens the REPL. With piped input, prints the same results without prompts, and exits
    with 1 if a statement failed.
    """
    if context.invoked_subcommand is None:
        from . import shell

        sys.argv = [""]
        sys.path.append("")  # last, so that a stray file here cannot hide a module that we load late
        context.exit(shell.run(shell.new_main_session()))


@main.command(context_settings={"allow_interspersed_args": False})
@click.option("-i", "--interactive", is_flag=True, help="Stay in the REPL afterwards, with its variables.")
@click.option("-l", "libraries", metavar="NAME", multiple=True, help="First require this Lua package.")
@click.option("-e", "statements", metavar="LUA", multiple=True, help="Then run this Lua statement.")
@click.option("--cuda-on-cpu", is_flag=True, help="Let cutorch, cunn and cudnn compute on the CPU.")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.argument("arguments", metavar="[ARGS]...", nargs=-1, type=click.UNPROCESSED)
@_version
def run(
    file: Path | None,
    arguments: Sequence[str],
    interactive: bool,
    libraries: list[str],
    statements: list[str],
    cuda_on_cpu: bool,
) -> None:
    """Run a Python script, or a Torch7 .lua one.

    A Python script starts with torch, Torch, F, ts, nd4j, xp and convert defined. Everything after FILE is
    passed to the script. With -l or -e, as with th, FILE is Lua and may be left out.
    """
    from . import scripts, shell

    if cuda_on_cpu:
        os.environ["TENSORGLOT_CUDA_ON_CPU"] = "1"
    lua_first = [*(f"require [==[{name}]==]" for name in libraries), *statements]
    if file is None and not lua_first:
        raise click.MissingParameter(param_hint="'FILE'", param_type="argument")
    if lua_first and file is not None and file.suffix.lower() == ".py":
        raise click.UsageError("-l and -e are for Lua, and cannot go with a Python script")
    interactive |= file is None and not statements
    session = shell.new_main_session()
    try:
        code = scripts.run_main(session, file, arguments, interactive, lua_first)
    except (Exception, KeyboardInterrupt) as error:
        shell.report(session, error)
        code = _INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    except SystemExit as leaving:
        if not interactive:
            raise
        if isinstance(leaving.code, str):
            click.echo(leaving.code, err=True)
        code = 1 if leaving.code else 0
    if interactive:
        last = shell.run(session, has_banner=False)
        code = last if sys.stdin.isatty() else last or code
    sys.exit(code)


@main.command()
@_version
def tour() -> None:
    """Train one digit classifier in every dialect."""
    from . import tour

    tour.show()


@main.command()
@_version
def warmup() -> None:
    """Compile the common kernels now, and cache them."""
    from .warmup import fill_cache

    fill_cache()


main.add_command(_version(show))
main.add_command(_version(convert))
main.add_command(_version(install))
