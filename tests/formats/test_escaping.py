"""Text from a file never reaches a terminal with its control characters."""

import contextlib
import json
import struct

import pytest
from click.testing import CliRunner
from format_samples import sequential_checkpoint
from tensorglot.core import TensorError
from tensorglot.core.formats import checkpoint, npy, safetensors, t7
from tensorglot.core.formats.t7.values import Record
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.lua_style import _classes, nn
from tensorglot.repl import lua
from tensorglot.repl.cli import main
from tensorglot.repl.errors import describe_error
from tensorglot.repl.session import Session

CONTROLS = "\x1b\x07\r\x9b\u202e\u2066\udc9b"
TEXT = f"colour{CONTROLS}é"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def is_safe(text):
    return not set(text) & set(CONTROLS)


def shown(session, statement):
    try:
        return session.evaluate(statement) or ""
    except Exception as error:
        return describe_error(error, session)


def test_errors_that_quote_a_file(tmp_path):
    header = json.dumps({"w": {"dtype": TEXT, "shape": [], "data_offsets": [0, 0]}}).encode()
    (tmp_path / "file").write_bytes(struct.pack("<Q", len(header)) + header)
    t7.save(Record(f"nn.{TEXT}", 1), "layer.t7")
    for fail in (
        lambda: safetensors.load(Torch.Tensor, "file"),
        lambda: Torch.NN.Linear(1, 1).load_state_dict({TEXT: Torch.ones(1)}),
        lambda: torch.load("layer.t7").forward(torch.ones(1)),
    ):
        with pytest.raises(TensorError, match=r"colour\\x1b.*é") as caught:
            fail()
        assert is_safe(f"{caught.value} {caught.value!r}")


def test_no_class_prints_a_files_text_raw():
    """Each field that a class's description reads is given the text, as is every name in an unknown one."""
    printed = 0
    classes = {
        name: cls for name, cls in _classes._REGISTRY.items() if cls.__module__.startswith(nn.__name__)
    }
    fields = "index size pos pooling nInputPlane nOutputPlane pad_l pad_r pad_t pad_b scale_factor"
    inner = Record(f"nn.{TEXT}", 1, {TEXT: TEXT})
    for name in [*classes, TEXT]:
        t7.save(Record(name, 1, dict.fromkeys([*fields.split(), TEXT], TEXT) | {"modules": [inner]}), "file")
        with contextlib.suppress(TensorError, TypeError, AttributeError, ValueError):  # it lacks its fields
            value = torch.load("file")
            text = f"{value} {value!r}"
            assert is_safe(text), name
            printed += "colour" in text
    assert printed > 15


@pytest.mark.parametrize(
    ("load", "contents"),
    [
        (npy.load, b"\x93NUMPY\x01\x00\x09\x00{'\\\x1b':1}\n"),
        (checkpoint.load, sequential_checkpoint()[:15] + b"S'\\\x1b'\n."),
    ],
)
def test_pythons_parsers_do_not_quote_a_file_in_a_warning(load, contents, tmp_path, recwarn):
    (tmp_path / "file").write_bytes(contents)
    with pytest.raises(TensorError, match=r"garbled|truncated"):
        load(Torch.Tensor, "file")
    assert not recwarn


def test_the_commands_and_the_repl():
    fields = {TEXT: torch.ones(2), "name": TEXT, "inner": Record(TEXT, 1, {TEXT: TEXT})}
    t7.save(
        {TEXT: TEXT, "layer": Record(f"nn.{TEXT}", 1, fields), "node": Record("nngraph.Node", 1, fields)},
        "a.t7",
    )
    checkpoint.save({TEXT[:-2]: [Torch.ones(1), TEXT[:-2]]}, "a.pt")
    texts, session = [], Session()
    for file in ("a.t7", "a.pt"):
        for command in (["show"], ["show", "--all"], ["convert", "-f"], ["convert", "--only", "x", "-f"]):
            texts.append(
                CliRunner().invoke(main, [*command, file, *["b.npz"] * ("-f" in command)], color=True).output
            )
        statements = (
            f":load {file}",
            "v = _",
            "v",
            ":who",
            "v?",
            ":save c.npz v",
            "v.colour" + "x" * 2,
            "v.layer?",
        )
        texts += [shown(session, each) for each in (*statements, "v.layer", "raise ValueError(*v)")]
    assert sum("colour\\x1b" in text for text in texts) > 12
    assert [text for text in texts if not is_safe(text)] == []


def test_lua_prints_and_reports_a_files_values(capfd):
    t7.save({TEXT: [TEXT], "name": TEXT, "layer": Record("nn.SelectTable", 1, {"index": TEXT})}, "a.t7")
    t7.save(Record(TEXT, 1), "unknown.t7")
    session = lua.Session(interruptible=False)
    session.evaluate("v = torch.load 'a.t7'; print(v, v.layer)")
    texts = [capfd.readouterr().out]
    for statement in ("torch.load 'unknown.t7'", "error(v.name)"):
        with pytest.raises(lua.LuaError) as caught:
            session.evaluate(statement)
        texts.append(str(caught.value))
    assert all(is_safe(text) and "colour\\x1b" in text for text in texts), texts
