"""Fetching a file over HTTP, all of it or none."""

import http.client
import urllib.error
import urllib.parse
import urllib.request

from ..errors import ArgumentError, ArgumentTypeError
from .files import FilePath, replacing

_PATIENCE = 60  # seconds of silence from a server
_STEP = 1 << 20


def check_url(url: str) -> None:
    """Refuse anything but an http or https URL."""
    if not isinstance(url, str):
        raise ArgumentTypeError("expected a URL, but got {kind}", kind=type(url).__name__)
    try:
        parts = urllib.parse.urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ArgumentError("Invalid URL: {url!r} is not an http or https address", url=url)


class _WebRedirects(urllib.request.HTTPRedirectHandler):
    """Follows up to 10 redirects, as its base does, but not to FTP, nor from https down to http."""

    def redirect_request(self, req, fp, code, msg, headers, newurl):  # noqa: ANN001, ANN202
        if urllib.parse.urlsplit(newurl).scheme not in ("https", req.type):
            fp.close()
            raise urllib.error.URLError(f"it redirects to {newurl!r}, which is less secure or not on the web")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def download(url: str, path: FilePath) -> None:
    """Put a URL's contents at `path`. A failure of the network or the server is a `ConnectionError`."""
    check_url(url)
    quoted = urllib.parse.quote(url, safe="%/:=&?~#+!$,;'@()*[]")
    with replacing(path) as file:
        try:
            with urllib.request.build_opener(_WebRedirects).open(quoted, timeout=_PATIENCE) as response:
                while block := response.read(_STEP):
                    file.write(block)
                if not response.length:  # what remains of the promised size
                    return
                reason = f"the connection closed {response.length} bytes before the end"
        except urllib.error.HTTPError as error:
            error.close()
            reason = (
                f"the server answered {error.code} {error.reason.splitlines()[0] if error.reason else ''}"
            )
        except (
            urllib.error.URLError,
            http.client.HTTPException,
            ConnectionError,
            TimeoutError,
            ValueError,
        ) as error:
            reason = getattr(error, "reason", error)
        raise ConnectionError(f"cannot download {url}: {reason}")
