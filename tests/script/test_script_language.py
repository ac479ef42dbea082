"""The interpreter: what code means, what it cannot reach, and its limits."""

import _thread
import math
import threading
import weakref

import pytest
import script_samples as samples
from tensorglot.core.tensor import array_of
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends._script import tensors


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(body, *arguments, **options):
    return Torch.JIT.load(samples.forward("m.pt", body, **options))(*arguments)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("torch.add(9223372036854775807, 1)", -(2**63)),
        ("torch.__lshift__(1, 9223372036854775807)", 0),
        ("torch.floordiv(-7, 2)", -4),
        ("torch.div(1, 0)", math.inf),
        ("torch.pow(2, 3)", 8.0),
        ("torch.pow(10, 400)", math.inf),
        ("torch.log(0)", -math.inf),
        ("ops.prim.max(3, 2.)", 3.0),
        (r'"caf\303\251"', "café"),
        ('torch.format("{0.__class__} {}", [1., 2.5])', "{0.__class__} [1., 2.5]"),
        ('torch.percentFormat("%d%% %s", 3, (1,))', "3% (1,)"),
        ("torch.eq([[1], [2]], [[1], [2]])", True),
        ("torch.list_with_default([1, 2], [5, 6, 7])", [1, 2]),
        ("ops.prim.dtype(torch._cast_Long(torch.ones([1]), False))", 4),
        ("isinstance([1], List[int])", True),
        ("isinstance(1, (float, str))", False),
        ("ops.prim.dtype(torch.zeros([1], dtype=4, device=torch.device('cuda:0'), pin_memory=False))", 4),
        ("annotate(number, torch.add(torch.ones([]), 2, 3))", 7.0),
    ],
)
def test_expressions(expression, expected):
    result = run(f"return {expression}")
    assert result == expected and type(result) is type(expected)


def test_assignments_happen_at_once():
    assert run("a, b = 1, 2\nfor _0 in range(3):\n  a, b = b, torch.add(a, b)\nreturn (a, b)") == (5, 8)


def test_a_list_literal_is_new_on_each_call():
    model = Torch.JIT.load(samples.forward("m.pt", "return torch.append([1], 2)"))
    assert model() == model() == [1, 2]


def test_dead_variables_free_their_tensors(monkeypatch):
    arrays = []

    def probe(x: Torch.Tensor) -> int:
        arrays.append(weakref.ref(array_of(x)))
        return sum(each() is not None for each in arrays)

    monkeypatch.setitem(tensors.OPS, "test::probe", [probe])
    lines = [f"x{n + 1} = torch.clone(x{n})\nalive = ops.test.probe(x{n + 1})" for n in range(20)]
    assert run("\n".join(["x0 = torch.ones([3])", *lines, "return alive"])) <= 3


@pytest.mark.parametrize(("version", "expected"), [(3, 3), (4, 3.5)])
def test_old_archives_divide_integers_as_they_did(version, expected):
    assert run("return torch.div(torch.tensor(7), 2)", version=version).item() == expected


@pytest.mark.parametrize(
    "body",
    [
        "import os",
        "return __import__('os')",
        "return open('made', 'w')",
        "return eval('1')",
        "return x.__class__",
        "return x._array",
        "return getattr(x, 'numpy')",
        "return x.numpy()",
        "return self.cls",
        "return self.__dict__",
        "return __torch__.M.forward.program",
        "f = __torch__.M.forward\nreturn f.program",
        "f = torch.add\nreturn f",
        "return torch.save(x, 'made')",
        "return torch.from_file('made')",
        "return torch.named(x)",
        "return torch.ops(x)",
        "return torch.__class__()",
        "return (lambda: 1)()",
        "return [a for a in [1]]",
        "return f'{x}'",
        "return x[0]",
        "x.requires_grad = True",
        "self.cls = 1",
        "return {(1, 2): 3}",
    ],
)
def test_code_reaches_nothing_of_python(body, tmp_path):
    with pytest.raises(Torch.Error, match=r"in M\.forward, line \d"):
        run(body, Torch.ones(1))
    assert [each.name for each in tmp_path.iterdir()] == ["m.pt"]


def test_a_missing_op_is_named_when_it_is_reached():
    body = "if x:\n  y = ops.torchvision.nms(x)\nelse:\n  y = 1\nreturn y"
    assert run(body, False) == 1
    with pytest.raises(Torch.Error, match=r"torchvision::nms is not supported \(in M.forward, line 4\)"):
        run(body, True)


def test_an_op_error_keeps_its_kind_and_says_where():
    with pytest.raises(IndexError, match=r"aten::select: .*5.* \(in M.forward, line 3\)"):
        run("return torch.select(x, 0, 5)", Torch.ones(2))


def test_what_a_model_says_is_escaped(capsys):
    with pytest.warns(UserWarning, match=r"\\x1b"), pytest.raises(Torch.Error, match=r"Exception: {a}\\x1b"):
        run('print("\\033", 1)\ntorch.warn("\\033")\nops.prim.RaiseException("{a}\\033")')
    assert capsys.readouterr().out == "\\x1b 1\n"


def test_a_model_cannot_leave_recording_off():
    run("torch.set_grad_enabled(False)")
    assert Torch.is_grad_enabled()


def test_loading_runs_nothing(capsys):
    code = """
    print("top")
    class M(Module):
      print("class")
      size : int
      def __setstate__(self, state: Tuple[int]) -> NoneType:
        print("restored")
        self.size = (state)[0]
      def forward(self, x: int=print("default")) -> int:
        return self.size
    """
    model = Torch.JIT.load(samples.write("m.pt", code, samples.script.Instance("__torch__.M", (7,))))
    assert not capsys.readouterr().out
    assert model(0) == model(0) == 7
    assert capsys.readouterr().out == "restored\n"


SHARED = "a = [1]\nb = [1]\nfor _0 in range(30):\n  a, b = [a, a, a, a], [b, b, b, b]\n"


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n  pass",
        "for _0 in range(9223372036854775807):\n  pass",
        SHARED + "return torch.eq(a, b)",
        SHARED + "return torch.tensor(a)",
    ],
)
def test_ctrl_c_stops_any_loop(body):
    model, timer = Torch.JIT.load(samples.forward("m.pt", body)), threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        model()
    timer.join()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return " + "-" * 50_000 + "1", "nested more than 150 deep"),
        ("return x" + ".a" * 50_000, "nested more than 150 deep"),
        ("return " + "[" * 160 + "]" * 160, "nested more than 150 deep"),
        ("#" * 5_000_000, "its code takes .* the limit is 4,194,304"),
        ("return (self).forward(x)", "nested too deeply"),
        ("a = [1]\nfor _0 in range(100000):\n  a = [a]\nreturn a", "nested too deeply"),
        ("return torch.mul([1], 4611686018427387904)", "not enough memory"),
        ("return (", "cannot parse code/__torch__.py"),
    ],
    ids=lambda text: text[:24],
)
def test_limits(body, message):
    with pytest.raises(Torch.Error, match=message):
        run(body)


def test_modules_that_multiply_are_refused():
    root = samples.instance("M")
    for _ in range(40):
        root = samples.instance("M", a=root, b=root)
    with pytest.raises(Torch.Error, match="more than 100,000 modules"):
        Torch.JIT.load(samples.write("m.pt", "class M(Module):\n  pass", root))


def test_a_dtype_is_not_taken_for_a_size():
    assert run("return torch.view(x, 3)", Torch.ones(3)).to_a() == [0x3F800000] * 3
