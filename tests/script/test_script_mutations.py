"""Randomly changed archives and code give a result or the dialect's error, under a cap on memory and time."""

import contextlib
import io
import os
import random
import re
import signal
import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import pytest

TOKENS = re.compile(r'"[^"\n]*"|[\w.]+|\s+|.')
VALUES = [
    "0", "1", "-1", "3", "2.5", "nan", "True", "None", '""', '"a"', "[]", "[1, 2]", "[[1], 2.]",
    '["a", None]', "(1, 2)", '{"a": 1}', "self", "__torch__.M.forward", "9223372036854775807", "x",
    "[x, x]",
]  # fmt: skip


class OutOfTime(BaseException):
    pass


def changed_code(code, draw):
    tokens = TOKENS.findall(code)
    words = [place for place, token in enumerate(tokens) if re.match(r'[\w"]', token)]
    for place in draw.sample(words, draw.randint(1, 2)):
        tokens[place] = draw.choice(VALUES) if draw.random() < 0.5 else tokens[draw.choice(words)]
    return "".join(tokens)


def changed_record(path, draw):
    """One record has a few bytes changed, and its checksum is right."""
    result = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(result, "w") as new:
        victim = draw.choice(old.namelist() + ["archive/data.pkl"] * 10)
        for name in old.namelist():
            data = bytearray(old.read(name))
            for _ in range(draw.randint(1, 2) * (name == victim)):
                place, other = draw.randrange(len(data)), draw.randrange(len(data))
                data[place : place + draw.randint(0, 1)] = data[other : other + draw.randint(1, 3)]
            new.writestr(name, data)
    return io.BytesIO(result.getvalue())


def random_call(names, values, draw):
    namespace, _, name = draw.choice(names).partition("::")
    return f"return ops.{namespace}.{name}({', '.join(draw.choices(values, k=draw.randint(0, 3)))})"


def mutate(kind, count):
    """Print how many attempts ran to their end. Any other error than the dialect's ends the process."""
    import resource

    import script_samples as samples
    from tensorglot.frontends import ruby_style as Torch
    from tensorglot.frontends._script import containers, numbers, texts

    def stop(*_):
        raise OutOfTime

    names, finished = sorted({*containers.OPS, *numbers.OPS, *texts.OPS}), 0
    Torch.JIT.load(samples.stateful_model("whole.pt"))(Torch.ones(1, 3))
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    signal.signal(signal.SIGVTALRM, stop)
    warnings.simplefilter("ignore", UserWarning)
    os.fsync = lambda descriptor: None
    for seed in range(count):
        draw = random.Random(seed)
        if kind == "code":
            source = samples.stateful_model("m.pt", changed_code(samples.STATEFUL, draw))
        elif kind == "calls":
            source = samples.forward("m.pt", random_call(names, VALUES[:-2], draw))
        else:
            source = changed_record("whole.pt", draw)
        signal.setitimer(signal.ITIMER_VIRTUAL, 20)
        model = None
        try:
            with contextlib.suppress(Torch.Error), contextlib.redirect_stdout(io.StringIO()):
                model = Torch.JIT.load(source)
                repr(model), model.state_dict(), model.train()
                signal.setitimer(signal.ITIMER_VIRTUAL, 1)
                with contextlib.suppress(OutOfTime):  # a loop may be endless, but must stop when told to
                    model(Torch.ones(1, 3))
                    finished += 1
                model.save("saved.pt")
        except BaseException as error:
            error.add_note(f"seed {seed}")
            raise
    print(finished)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")
@pytest.mark.parametrize(("kind", "count"), [("code", 200), ("records", 200), ("calls", 600)])
def test_only_clear_errors(kind, count, tmp_path):
    paths = [str(Path(__file__).parents[1]), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
    command = [sys.executable, __file__, kind, str(count)]
    result = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    assert 0 < int(result.stdout) < count


if __name__ == "__main__":
    mutate(sys.argv[1], int(sys.argv[2]))
