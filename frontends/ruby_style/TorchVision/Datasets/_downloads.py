"""Fetching a data set's files. One takes its name only when it is whole and has the right digest."""

import hashlib
import shutil
import tarfile
import tempfile
from pathlib import Path

from .....core.formats.files import replacing
from ...._boundary import file_errors
from ..._dialect import Error


def _has_digest(path: Path, sha256: str) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


@file_errors()
def fetch(mirror: str, path: Path, sha256: str) -> None:
    """Download the mirror's file of this name, unless it is here and sound."""
    from ...Hub import download_url_to_file

    if path.is_file() and _has_digest(path, sha256):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as folder:
        download_url_to_file(mirror + path.name, str(draft := Path(folder, path.name)))
        if not _has_digest(draft, sha256):
            raise Error(f"Bad hash: {mirror}{path.name} is not the published file")
        draft.replace(path)


@file_errors()
def unpack(archive: Path) -> None:
    """Put the files of a checked archive, each in its own folder's name, beside it."""
    with tarfile.open(archive) as members:
        for member in members:
            if member.isfile() and (contents := members.extractfile(member)):
                target = archive.parent.joinpath(*Path(member.name).parts[-2:])
                target.parent.mkdir(exist_ok=True)
                with replacing(target) as file:
                    shutil.copyfileobj(contents, file)
