"""The package `pickle`, and the cache that its files come from."""

import functools
import http.server
import pickle
import threading
from pathlib import Path

import pytest
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import ruby_style as Torch


@pytest.fixture
def checkpoint(tmp_path):
    Torch.save({"fc.weight": Torch.ones(3, 2), "count": Torch.tensor(7)}, tmp_path / "model.pth")
    return tmp_path / "model.pth"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(ts, "CachedDir", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_decoding_and_describing(checkpoint):
    tensors = ts.pickle.MustDecode(checkpoint)
    assert {name: x.MustSize() for name, x in tensors.items()} == {"fc.weight": [3, 2], "count": [1]}
    info = ts.pickle.MustLoadModelInfo(checkpoint)
    assert str(info) == "count - [1]\nfc.weight - [3 2]\nNum of variables: 2\nTensor DType: Float\n"
    assert (info.Parameters(), info.DType()) == (2, ts.Float)


@pytest.mark.parametrize("shape", [[], [1]])
def test_loading_a_store(checkpoint, shape):
    vs = ts.nn.NewVarStore(ts.CPU)
    layer = ts.nn.NewLinear(vs.Root().Sub("fc"), 2, 3, ts.nn.DefaultLinearConfig())
    count = vs.Root().MustZerosNoTrain("count", shape)
    assert "no variable 'fc.bias'" in str(ts.pickle.LoadAll(vs, checkpoint)) and count.Vals() == [0]
    assert ts.pickle.MustLoadPartial(vs, checkpoint) == ["fc.bias"]
    assert (layer.Ws.Vals(), count.Vals()) == ([1] * 6, [7])


def test_nothing_in_a_file_is_run(tmp_path):
    class Touching:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    (tmp_path / "bad.pth").write_bytes(pickle.dumps(Touching(), 2))
    assert "bad.pth" in str(ts.pickle.Decode(tmp_path / "bad.pth")[1])
    assert not (tmp_path / "touched").exists()


def test_a_local_file_is_cached_and_refreshed(checkpoint, cache):
    assert ts.MustCachedPath(checkpoint, "a/b") == str(cache / "a/b/model.pth")
    checkpoint.write_bytes(b"newer")
    assert Path(ts.MustCachedPath(checkpoint, "a/b")).read_bytes() == b"newer"
    assert ts.MustCachedPath("model.pth", "a/b") == str(cache / "a/b/model.pth")
    ts.MustCleanCache()
    assert "No such file" in str(ts.CachedPath("model.pth")[1]) and not cache.exists()


def test_a_url_is_downloaded_once(checkpoint, cache, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=checkpoint.parent)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}"
        try:
            path = ts.MustCachedPath(f"{home}/model.pth?download=true")
            assert Path(path).read_bytes() == checkpoint.read_bytes()
            checkpoint.unlink()
            assert ts.MustCachedPath(f"{home}/model.pth") == path
            assert "404" in str(ts.CachedPath(f"{home}/absent.pth")[1])
        finally:
            server.shutdown()
    assert [each.name for each in cache.iterdir()] == ["model.pth"]
