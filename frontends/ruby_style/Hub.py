"""`Torch::Hub`: files from the web, and a cache of checkpoints."""

import builtins
import os
import urllib.parse
from pathlib import Path
from typing import Any, NoReturn

from ...core.errors import escaped
from ...core.formats import downloads
from ...core.formats.files import FilePath, as_path
from ._dialect import BOUNDARY, Error, NotImplementedYet
from ._files import load
from ._native import native

__all__ = ["download_url_to_file", "list", "load_state_dict_from_url"]


@native
def list(github: str, *, force_reload: bool = False) -> NoReturn:
    """An error, as in torch.rb: listing a repository's models would run its code."""
    raise NotImplementedYet


@BOUNDARY.file_guard
def download_url_to_file(url: str, dst: FilePath) -> None:
    """Fetch an http or https URL. If that fails, a file that was already at `dst` stays whole."""
    downloads.check_url(url)
    print(f"Downloading {escaped(url)}...")
    downloads.download(url, dst)


@BOUNDARY.file_guard
def load_state_dict_from_url(url: str, *, model_dir: FilePath | None = None) -> Any:
    """`Torch.load` of a URL, whose file is kept in `model_dir` and fetched only if it is not there.

    The default folder is `checkpoints` in `$TORCH_HOME`, `$XDG_CACHE_HOME/torch` or `~/.cache/torch`.
    """
    downloads.check_url(url)
    name = Path(urllib.parse.urlsplit(url).path).name
    if name in ("", ".."):
        raise Error(f"the URL {url!r} names no file")
    path = (_home() / "checkpoints" if model_dir is None else as_path(model_dir)) / name
    if path.exists():
        return load(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    download_url_to_file(url, path)
    try:
        return load(path)
    except Error:  # such as a proxy's sign-in page, which must not be served from the cache
        path.unlink(missing_ok=True)
        raise


def _home() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.environ.get("TORCH_HOME") or Path(cache, "torch")).expanduser()


def __dir__() -> builtins.list[str]:
    return __all__
