"""Compiled kernels on disk. Every failure here only costs a recompilation."""

import contextlib
import hashlib
import os
from pathlib import Path

import platformdirs

_DIGEST_BYTES = 32


def folder() -> Path:
    """`TENSORGLOT_CACHE_DIR`, or the user's cache folder."""
    return Path(os.environ.get("TENSORGLOT_CACHE_DIR") or platformdirs.user_cache_dir("tensorglot"))


def _seal(key: str, object_code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + object_code).digest()


def read(key: str) -> bytes | None:
    """The object code stored under `key`, or None if it is absent or damaged."""
    try:
        entry = (folder() / key).read_bytes()
    except OSError:
        return None
    object_code = entry[_DIGEST_BYTES:]
    return object_code if entry[:_DIGEST_BYTES] == _seal(key, object_code) else None


def write(key: str, object_code: bytes) -> None:
    """Store object code, if the folder is writable. Other processes see all of it or none."""
    draft = folder() / f"{key}.{os.getpid()}.part"
    with contextlib.suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(_seal(key, object_code) + object_code)
            draft.replace(folder() / key)
        finally:
            draft.unlink(missing_ok=True)
