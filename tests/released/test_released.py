"""Programs written for a release still run, and what users stored with it still opens whole."""

import inspect
import json
import lzma
import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from released import surface
from released.stored import READERS, seeded

RELEASES = sorted(each for each in (Path(__file__).parents[1] / "data/released").iterdir() if each.is_dir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def still_takes(recorded, signature):
    """Whether the shortest and longest calls that fitted still do, by position and by name."""
    listed = recorded.strip("()").split(",")
    words = [word for word in listed if word not in ("", "/", "*")]
    by_place = listed.index("/") if "/" in listed else int(words[:1] == ["self"])
    may_be_placed = len([word for word in listed[: [*listed, "*"].index("*")] if word in words])
    for given in (words, [word for word in words if not word.endswith("?")]):
        for placed in (words[:by_place], words[:may_be_placed]):
            positional = [word.rstrip("?") for word in given if word in placed]
            named = {word.rstrip("?"): None for word in given if word not in placed}
            try:
                bound = signature.bind(*positional, **named).arguments
            except TypeError:
                return False
            if any(value in positional[by_place:] and value != name for name, value in bound.items()):
                return False
    return True


@pytest.mark.parametrize(
    ("function", "fits"),
    [
        (lambda x, dim=0, *, out=None: 0, True),
        (lambda x, dim=0, more=0, out=None: 0, True),
        (lambda *arguments, **options: 0, True),
        (lambda x, dim, *, out=None: 0, False),
        (lambda x, axis=0, *, out=None: 0, False),
        (lambda x, more=0, dim=0, *, out=None: 0, False),
        (lambda x, *, dim=0, out=None: 0, False),
        (lambda x, /, dim=0, *, out=None: 0, False),
        (lambda x, dim=0: 0, False),
    ],
)
def test_what_counts_as_a_break(function, fits):
    assert still_takes("(x,dim?,*,out?)", inspect.signature(function)) == fits


@each_release
def test_names_and_parameters(release):
    breaks = []
    for path, members in surface.from_text((release / "surface.txt").read_text()).items():
        owner = surface.find(path)
        offered = getattr(owner, "__all__", None) if inspect.ismodule(owner) else None
        for name in members.keys() - set(offered or dir(owner)):
            breaks.append(f"{path}.{name} is gone")
        for name, recorded in members.items():
            signature = recorded != "-" and surface.signature_of(getattr(owner, name, None))
            if signature and not still_takes(recorded, signature):
                breaks.append(f"{path}.{name} took {recorded}")
    assert not breaks, "\n".join(breaks)


@each_release
def test_flags(release):
    assert set((release / "flags.txt").read_text().splitlines()) <= set(surface.flags())


@each_release
def test_files(release):
    for name, wanted in json.loads((release / "contents.json").read_text()).items():
        got = seeded(partial(READERS[name], release / name))
        assert wanted and got == pytest.approx(wanted), name


@each_release
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pickles(release):
    breaks = []
    for name, (stream, wanted) in pickle.loads(
        lzma.decompress((release / "pickles.xz").read_bytes())
    ).items():
        try:
            np.testing.assert_allclose(seeded(pickle.loads(stream)), wanted, rtol=1e-4, atol=1e-5)
        except Exception as error:
            breaks.append(f"{name}: {error!r:.300}")
    assert not breaks, "\n".join(breaks)
