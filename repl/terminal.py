"""The line editor: keys, colours, history and menus. It asks the session for everything else."""

import os
import sys
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_completions, has_focus, has_selection, is_done, to_filter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.containers import VerticalAlign
from prompt_toolkit.layout.processors import HighlightMatchingBracketProcessor
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.styles import Style
from prompt_toolkit.utils import is_dumb_terminal
from pygments.lexers import find_lexer_class_by_name

from . import reading
from .completion import call_help, complete
from .session import Session
from .settings import user_folder

# The terminal's own sixteen colours suit its background, whether that is dark or light.
_STYLE = {
    "prompt": "ansigreen bold",
    "auto-suggestion": "ansibrightblack",
    "summary": "ansibrightblack",
    "signature": "ansicyan",
    "pygments.keyword": "ansimagenta",
    "pygments.operator.word": "ansimagenta",
    "pygments.name.builtin": "ansicyan",
    "pygments.name.function": "bold",
    "pygments.name.class": "bold",
    "pygments.literal.number": "ansiyellow",
    "pygments.literal.string": "ansigreen",
    "pygments.comment": "ansibrightblack",
}


def _history(language: str) -> History:
    """The history in `TENSORGLOT_HISTORY_DIR` or the user's state folder, if that can be written."""
    try:
        folder = Path(os.environ.get("TENSORGLOT_HISTORY_DIR") or user_folder(platformdirs.user_state_dir))
        path = folder / f"{language}_history"
        folder.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    except OSError as error:
        print(f"History will not be kept: {error}", file=sys.stderr)
        return InMemoryHistory()
    return FileHistory(path)


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        for each in complete(self._session, document.text_before_cursor):
            yield Completion(each.text, -each.replaces, display_meta=each.detail)


def _keys(session: Session) -> KeyBindings:
    keys, editing = KeyBindings(), has_focus(DEFAULT_BUFFER) & ~has_selection
    just_indented: Document | None = None

    def bind(*key: str, when: Callable[[Buffer], bool] = lambda _: True) -> Callable[..., Any]:
        return keys.add(*key, filter=editing & Condition(lambda: when(get_app().current_buffer)))

    def is_in_margin(buffer: Buffer) -> bool:
        return not buffer.document.current_line_before_cursor.strip(" ")

    @bind("enter")
    @bind("c-j")
    def _(event: KeyPressEvent) -> None:
        nonlocal just_indented
        buffer, document = event.current_buffer, event.current_buffer.document
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
            return
        # Keys that are already waiting were pasted by a terminal that does not mark its pastes.
        ahead = "".join(key.data for key in event.key_processor.input_queue)
        is_mid_block = "\n" in document.text and (
            document.text_after_cursor.strip() or ahead.lstrip("\r\n").startswith((" ", "\t"))
        )
        if not is_mid_block and session.is_ready(document.text):
            buffer.text = document.text.rstrip()
            buffer.validate_and_handle()
        else:
            buffer.insert_text("\n" + ("" if ahead else reading.next_indent(document.text_before_cursor)))
            just_indented = buffer.document

    @bind(" ", when=lambda buffer: buffer.document == just_indented)
    def _(event: KeyPressEvent) -> None:
        """Indentation that is typed out replaces the automatic one, so nobody gets both."""
        nonlocal just_indented
        just_indented, buffer = None, event.current_buffer
        buffer.delete_before_cursor(buffer.document.cursor_position_col)
        buffer.insert_text(" ")

    @bind(":")
    def _(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        buffer.insert_text(":")
        if not session.speaks_lua and reading.is_overindented(buffer.document.text_before_cursor):
            line = buffer.delete_before_cursor(buffer.document.cursor_position_col)
            buffer.insert_text(line.removeprefix(reading.INDENT))

    @bind("tab", when=lambda buffer: is_in_margin(buffer) and "\n" in buffer.document.text_before_cursor)
    def _(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text(reading.INDENT)

    @bind("backspace", when=lambda buffer: is_in_margin(buffer) and buffer.document.cursor_position_col > 0)
    def _(event: KeyPressEvent) -> None:
        buffer, step = event.current_buffer, len(reading.INDENT)
        buffer.delete_before_cursor(buffer.document.cursor_position_col % step or step)

    @bind(Keys.BracketedPaste)
    def _(event: KeyPressEvent) -> None:
        buffer, text = event.current_buffer, event.data.replace("\r\n", "\n").replace("\r", "\n")
        is_quoted = not buffer.text and text.lstrip().startswith((">>>", "In ["))
        buffer.insert_text("".join(reading.unquoted(text.splitlines(keepends=True))) if is_quoted else text)

    return keys


def _show_call_help(prompt: PromptSession[str], session: Session) -> None:
    """Put the signature of the call being typed right under it."""

    def lines() -> StyleAndTextTuples:
        found = call_help(session, prompt.default_buffer.document.text_before_cursor)
        if found is None:
            return []
        fill = partial(textwrap.fill, width=prompt.output.get_size().columns - 1, placeholder=" ...")
        return [
            ("class:signature", fill(found[0], max_lines=3, subsequent_indent=reading.INDENT)),
            ("class:summary", f"\n{fill(found[1], max_lines=2)}".rstrip()),
        ]

    window = Window(FormattedTextControl(lines), dont_extend_height=True)
    is_shown = ~is_done & ~has_completions & Condition(lambda: bool(lines()))
    editor = prompt.layout.current_window
    editor.dont_extend_height = to_filter(True)
    rows = HSplit([prompt.layout.container, ConditionalContainer(window, is_shown)], align=VerticalAlign.TOP)
    prompt.app.layout = Layout(rows, editor)


def _prompt(session: Session, language: str) -> PromptSession[str]:
    output: Any = create_output(always_prefer_tty=True)
    output.enable_cpr = False  # nothing here needs the cursor's row, and some terminals never answer
    first = "lua> " if language == "lua" else ">>> "
    prompt = PromptSession[str](
        [("class:prompt", first)],
        prompt_continuation=[("class:prompt", "... ".rjust(len(first)))],
        multiline=True,
        lexer=PygmentsLexer(find_lexer_class_by_name(language)),
        style=Style.from_dict(_STYLE),
        include_default_pygments_style=False,
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        input_processors=[HighlightMatchingBracketProcessor()],
        history=_history(language),
        enable_history_search=True,
        auto_suggest=AutoSuggestFromHistory(),
        completer=_Completer(session),
        complete_while_typing=False,
        key_bindings=_keys(session),
        enable_open_in_editor=True,
        tempfile_suffix=".lua" if language == "lua" else ".py",
        enable_suspend=True,
        output=None if is_dumb_terminal() else output,  # None lets it fall back to a plain prompt
    )
    _show_call_help(prompt, session)
    return prompt


def entries(session: Session) -> Iterator[str]:
    """What the user enters, until Ctrl-D."""
    prompts: dict[str, PromptSession[str]] = {}
    while True:
        language = "lua" if session.speaks_lua else "python"
        if language not in prompts:
            prompts[language] = _prompt(session, language)
        output = prompts[language].output
        # This wraps only if the last output left its line unfinished, which the prompt would overwrite.
        output.write_raw("" if is_dumb_terminal() else " " * output.get_size().columns + "\r")
        output.flush()
        try:
            entry = prompts[language].prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        yield entry
