"""`Hub`, against a server of the test's own."""

import io
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from tensorglot.frontends import ruby_style as Torch


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        name, body = self.path.partition("?")[0], self.server.checkpoint
        places = {
            "/moved.pth": "/w.pth",
            "/loop.pth": "/loop.pth",
            "/ftp.pth": f"ftp://127.0.0.1:{self.server.server_port}/w.pth",
        }
        body = b"<html>Sign in</html>" if name == "/page.pth" else body
        self.send_response(302 if name in places else 404 if name == "/absent.pth" else 200)
        self.send_header("Location", places.get(name, ""))
        self.send_header("Content-Length", str(0 if name in places else len(body)))
        self.end_headers()
        self.wfile.write(b"" if name in places else body[:10] if name == "/cut.pth" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Torch.save({"w": Torch.arange(3)}, file := io.BytesIO())
        server.checkpoint, server.url = file.getvalue(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def _isolated(server, monkeypatch, tmp_path):
    server.requests = []
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))


def test_a_download_follows_redirects(server, tmp_path, capsys):
    assert Torch.Hub.download_url_to_file(f"{server.url}/moved.pth", tmp_path / "w") is None
    assert (tmp_path / "w").read_bytes() == server.checkpoint
    assert capsys.readouterr().out == f"Downloading {server.url}/moved.pth...\n"


def test_a_checkpoint_is_fetched_once(server, tmp_path):
    for _ in range(2):
        assert Torch.Hub.load_state_dict_from_url(f"{server.url}/a b.pth?raw=1")["w"].to_a() == [0, 1, 2]
    assert server.requests == ["/a%20b.pth?raw=1"]
    assert (tmp_path / "checkpoints" / "a b.pth").is_file()
    Torch.Hub.load_state_dict_from_url(f"{server.url}/w.pth", model_dir=tmp_path / "new" / "models")
    assert (tmp_path / "new" / "models" / "w.pth").is_file()


@pytest.mark.parametrize(
    ("name", "reason"),
    [("absent", "404"), ("cut", "bytes before the end"), ("loop", "302"), ("ftp", "not on the web")],
)
def test_a_failed_download_leaves_the_old_file(server, tmp_path, name, reason):
    (tmp_path / "w").write_text("old")
    with pytest.raises(Torch.Error, match=f"cannot download .*/{name}.pth: .*{reason}") as raised:
        Torch.Hub.download_url_to_file(f"{server.url}/{name}.pth", tmp_path / "w")
    assert isinstance(raised.value, ConnectionError)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"w": "old"}


def test_what_is_no_checkpoint_is_not_cached(server, tmp_path):
    with pytest.raises(Torch.Error, match=r"page\.pth"):
        Torch.Hub.load_state_dict_from_url(f"{server.url}/page.pth")
    assert not [*(tmp_path / "checkpoints").iterdir()]


def test_bad_urls_are_refused_before_any_request(server, tmp_path):
    for url in (tmp_path.as_uri(), "w.pth", "http:///w.pth"):
        with pytest.raises(Torch.ArgumentError, match="Invalid URL"):
            Torch.Hub.download_url_to_file(url, tmp_path / "w")
    for url in (server.url, f"{server.url}/a/.."):
        with pytest.raises(Torch.Error, match="names no file"):
            Torch.Hub.load_state_dict_from_url(url)
    with pytest.raises(Torch.NotImplementedYet):
        Torch.Hub.list("owner/models")
    assert not server.requests
