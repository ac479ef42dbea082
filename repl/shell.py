"""The read-evaluate-print loop, on a terminal or a pipe."""

import sys
from collections.abc import Iterator

import click

from .session import Session, describe_error, is_complete, statements

_BANNER = "tensorglot: torch (Torch7), Torch (torch.rb), F (hasktorch), ts (gotch), nd4j. Ctrl-D leaves."


def _typed_statements() -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.lexers import PygmentsLexer
    from pygments.lexers.python import PythonLexer

    prompt: PromptSession[str] = PromptSession(lexer=PygmentsLexer(PythonLexer))
    click.echo(_BANNER)
    while True:
        try:
            source = prompt.prompt(">>> ")
            while not is_complete(source):
                source += "\n" + prompt.prompt("... ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        yield source


def run() -> int:
    """Run statements from standard input, and return the exit code: 1 if a piped one failed."""
    session, on_terminal, failed = Session(), sys.stdin.isatty(), False
    for source in (
        _typed_statements() if on_terminal else statements(click.open_file("-", encoding="utf-8-sig"))
    ):
        try:
            text = session.evaluate(source)
        except (Exception, KeyboardInterrupt) as error:
            if isinstance(error, KeyboardInterrupt) and not on_terminal:
                raise
            click.echo(describe_error(error), err=True)
            failed = True
        else:
            if text is not None:
                click.echo(text.rstrip("\n"))
    return int(failed and not on_terminal)
