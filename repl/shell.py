"""The read-evaluate-print loop, on a terminal or a pipe."""

import io
import select
import signal
import sys
from collections.abc import Iterator

import click

from .errors import describe_error
from .session import Session
from .settings import styled

_BANNER = (
    "torch (Torch7)  Torch (torch.rb)  F (hasktorch)  ts (gotch)  nd4j  xp  convert",
    ":help lists the commands, name? explains a name, Ctrl-D leaves.",
)


def is_reader_gone() -> bool:
    """Whether a broken pipe is standard output, and not one of the user's own."""
    if not hasattr(select, "poll"):
        return True
    watch = select.poll()
    watch.register(1, select.POLLERR | select.POLLHUP)
    return bool(watch.poll(0))


def new_main_session() -> Session:
    """A session that is this process's `__main__`, so that what it defines can be pickled."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # input is UTF-8 in any locale, and plots need it
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    session = Session()
    sys.modules["__main__"] = session.module
    return session


def report(session: Session, error: BaseException) -> None:
    """Print an error, and keep it for `:trace`. A reader that has left ends the program instead."""
    if isinstance(error, BrokenPipeError) and is_reader_gone():
        raise error
    session.last_error = error
    sys.__dict__.update(last_exc=error, last_traceback=error.__traceback__)  # for `pdb.pm()`
    sys.stdout.flush()
    print(describe_error(error, session), file=sys.stderr, flush=True)


def _succeeds(session: Session, statement: str) -> bool:
    try:
        text = session.evaluate(statement)
        print(end="" if text is None else text + "\n", flush=True)
    except Exception as error:
        report(session, error)
        return False
    return True


def _ignore(*_: object) -> None:
    """Unlike `SIG_IGN`, this is not inherited by programs that we start."""


def _interact(session: Session) -> int:
    from .terminal import entries

    # Ctrl-C is heard only while statements run, so that pressing it again and again cannot end the session.
    handler = signal.signal(signal.SIGINT, _ignore)
    for entry in entries(session):
        try:
            try:
                signal.signal(signal.SIGINT, handler)
                all(_succeeds(session, statement) for statement in session.split(entry))
            finally:
                handler = signal.signal(signal.SIGINT, _ignore)
        except KeyboardInterrupt as interrupt:
            signal.signal(signal.SIGINT, _ignore)  # a second press may have cut the `finally` short
            print(end="\r", file=sys.stderr)  # over the terminal's ^C
            report(session, interrupt)
    signal.signal(signal.SIGINT, handler)
    return 0


def _piped_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Bad bytes are let through here, so that the lines before them run whatever the buffer's size.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    for number, line in enumerate(sys.stdin, 1):
        if any(character == "\0" or "\udc80" <= character <= "\udcff" for character in line):
            raise click.ClickException(f"line {number} of the input is not UTF-8 text; save it as UTF-8")
        yield line


def run(session: Session, has_banner: bool = True) -> int:
    """Run statements from standard input, and return the exit code: 1 if a piped one failed."""
    if not sys.stdin.isatty():
        failures = sum(not _succeeds(session, each) for each in session.statements(_piped_lines()))
        return min(failures, 1)
    if has_banner:
        print(styled("tensorglot", sys.stdout, bold=True), *_BANNER, sep="\n", flush=True)
    return _interact(session)
