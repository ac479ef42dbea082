"""Completion, help, errors and hints."""

import pytest
from tensorglot.frontends import _phrasebook as book
from tensorglot.repl import completion, spellings
from tensorglot.repl.completion import call_help, complete
from tensorglot.repl.errors import describe_error
from tensorglot.repl.session import Session


@pytest.fixture(autouse=True)
def _tensors(enter):
    enter(
        "x = Torch.ones(2, 3); t = convert(x, torch); h = convert(x, F); g = convert(x, ts); d = {'key': x}"
    )


@pytest.fixture
def failure(session):
    def describe(source):
        with pytest.raises(Exception) as caught:
            session.evaluate(source)
        session.last_error = caught.value.with_traceback(caught.tb.tb_next)  # less this frame
        return describe_error(caught.value, session)

    return describe


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("nd", "nd4j"),
        ("nd4j.Nd4j.linsp", "nd4j.Nd4j.linspace"),
        ("print(')', x.transp", "print(')', x.transpose"),
        ("x.t().exp().cums", "x.t().exp().cumsum"),
        ("torch.ones(2).narr", "torch.ones(2).narrow"),
        ("d['key'][0].cums", "d['key'][0].cumsum"),
        ("g.MustT().matm", "g.MustT().MustMatmul"),
        ("x.sum(0, keep", "x.sum(0, keepdim="),
        ("import itert", "import itertools"),
        ("d['k", "d['key'"),
        (":pl", ":plot"),
        (":as nd", ":as nd4j"),
        (":as F x.cums", ":as F x.cumsum"),
        (":set prec", ":set precision"),
        (":how MustLogSoft", ":how MustLogSoftmax"),
    ],
)
def test_completion(session, typed, completed):
    assert completed in [typed[: len(typed) - each.replaces] + each.text for each in complete(session, typed)]


def test_completions_carry_signatures_and_hide_private_names(session):
    found = {each.text: each for each in complete(session, "x.")}
    assert found["transpose"].detail() == "(dim0: int, dim1: int) -> Tensor"
    assert not any(name.startswith("_") for name in found)


def test_typing_runs_none_of_the_users_code(session, enter):
    enter(
        "calls = []",
        "class A:\n    @property\n    def p(self): calls.append(1)\n    def f(self): calls.append(2)",
    )
    enter("a = A()")
    assert [each.detail() for each in complete(session, "a.")] == ["()", ""]
    assert call_help(session, "a.p(") is call_help(session, "a.f().g(") is None
    assert session.namespace["calls"] == []


def test_the_signature_is_that_of_the_innermost_open_call(session):
    assert call_help(session, "print(x.transpose(len('('), [")[0].startswith("transpose(dim0")
    assert call_help(session, "torch.add(")[0] == "add([res], x, value) or ([res], x, [value], y)"
    assert call_help(session, "t.add(")[0] == "add([x], value) or ([x], [value], y)"
    assert call_help(session, "x.t() + (") is None


def test_questions(enter):
    assert enter("x.transpose?").startswith("x.transpose(dim0: int, dim1: int) -> Tensor\n\n")
    assert enter("?x.transpose").endswith(":how transpose`")
    assert "return a + 1" in enter("def f(a):\n    return a + 1\n", "f??")
    assert "class Linear(" in enter("torch.nn.Linear??")
    assert enter("F.*softmax*?").split()[:1] == ["logSoftmax"]


def test_an_error_is_one_line_in_its_dialect(failure, enter):
    assert failure("t.select(3, 1)").startswith("Error: select: dimension 3")
    assert "core" in enter(":trace")
    assert "\n" not in failure("x.mm(x)")


def test_the_users_frames_stay_and_the_engines_go(failure, enter):
    enter("def f(v):\n    return 1 / 0\n")
    text = failure("t.clone().apply(f)")
    assert "return 1 / 0" in text and "t.clone().apply(f)" in text
    assert text.count("File ") == 2


def test_the_users_causes_stay(failure):
    text = failure("try:\n    x.mm(x)\nexcept Exception as error:\n    raise KeyError(1) from error\n")
    assert "mm():" in text and text.endswith("KeyError: 1") and ".py" not in text


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("g.size", "MustSize"),
        ("x.MustExp()", "x.exp()"),
        ("h.exp()", "F.exp(x)"),
        ("t.matmul(t)", "torch.mm"),
        ("Torch.cmul", "Torch7's name"),
        ("torch.no_grad", "Torch.no_grad"),
        ("x.transpos", "Did you mean transpose?"),
        ("ts.Ones([1]).MustExp()", "(value, err)"),
        ("Nd4j.ones(2)", "nd4j.Nd4j"),
        ("randperm(3)", "Torch.randperm"),
        ("np.ones(2)", "import numpy as np"),
        ("torch.narrow", "Torch7 writes: x.narrow("),
        ("%timeit x", ":help"),
        ("t:zero()", "t.zero()"),
        ("x.numpy()", "np.asarray(x)"),
        ("torch.from_numpy", "convert(array, torch)"),
        ("x.tolist()", ".to_a()"),
        ("t.astype", "NumPy's name. Torch7 writes"),
        ("F.concatenate", "F.cat("),
        ("g.ndim", "x.Dim()"),
        ("x.nelement()", "x.numel()"),
        ("x.sum(axis=0)", "`dim`"),
        ("t.sum(axis=1)", "`dim`"),
        ("x.add!(1)", "x.add_(1)"),
        ("x.zero!", "x.zero_()"),
        ("Torch::NN::Linear.new(2, 3, bias: false)", "Torch.NN.Linear(2, 3, bias=False)"),
        ("Torch.load('a::b!', dtype: :long)[1:n]", """Torch.load('a::b!', dtype="long")[1:n]"""),
        ("Torch.NN.Linear.new(2, 3)", "Linear(...)"),
        ("x.sum(nil)", "None"),
    ],
)
def test_hints(failure, source, hint):
    assert hint in failure(source).split("\n")[-1]


def test_every_habit_leads_to_a_phrase():
    for phrases in spellings.PHRASES.values():
        assert [name for name in phrases.values() if book.lookup(name)[0].name != name] == []


def test_imports_are_completed_when_the_cache_folder_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("jedi.settings.cache_directory", str(tmp_path / "file" / "jedi"))
    completion._jedi.cache_clear()
    assert completion.complete_python(Session(), "from colorsys import rgb_to_y")[0].text == "rgb_to_yiq"
