"""Compiled kernels on disk. Every failure here only costs a recompilation."""

import contextlib
import errno
import hashlib
import os
from pathlib import Path

import platformdirs

_DIGEST_BYTES = 32


def folder() -> Path:
    """`TENSORGLOT_CACHE_DIR`, or the user's cache folder. An OSError if there is neither."""
    if chosen := os.environ.get("TENSORGLOT_CACHE_DIR"):
        return Path(chosen)
    with contextlib.suppress(RuntimeError):  # with no home, older releases give a folder named "~" instead
        if (usual := platformdirs.user_cache_path("tensorglot")).is_absolute():
            return usual
    raise FileNotFoundError(errno.ENOENT, "there is no home folder")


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
    with contextlib.suppress(OSError):
        draft = folder() / f"{key}.{os.getpid()}.part"
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            draft.write_bytes(_seal(key, object_code) + object_code)
            draft.replace(folder() / key)
        finally:
            draft.unlink(missing_ok=True)
