"""Other people's packages in pure Lua: where they are looked for, and where the well-known ones come from."""

import os
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ...settings import user_folder

PREFIXES = (
    "~/.luarocks",
    sys.prefix,
    "/opt/homebrew",
    "/home/linuxbrew/.linuxbrew",
    "/usr/local",
    "/usr",
    "~/torch/install",
)
"""Under each, LuaRocks or the system's package manager fills share/lua/VERSION."""

_VERSIONS = ("5.1", "5.2", "5.3", "5.4", "5.5")  # Homebrew's LuaRocks installs for the newest Lua


class Rock(NamedTuple):
    """A repository on GitHub, the release that Torch7's programs were written for, and what it requires."""

    repository: str
    revision: str | None = None
    needs: tuple[str, ...] = ()


WELL_KNOWN = {
    "argcheck": Rock("torch/argcheck"),
    "class": Rock("torch/class", needs=("argcheck",)),
    "classic": Rock("deepmind/classic"),
    "csvigo": Rock("clementfarabet/lua---csv"),
    "dataload": Rock("Element-Research/dataload", needs=("torchx", "moses")),
    "dpnn": Rock("Element-Research/dpnn", needs=("moses",)),
    "moses": Rock("Yonaba/Moses", "Moses-1.6.1-1"),  # version 2 changed the order of callbacks' arguments
    "nninit": Rock("Kaixhin/nninit"),
    "optnet": Rock("fmassa/optimize-net"),
    "penlight": Rock("lunarmodules/Penlight", "1.5.4"),
    "rnn": Rock("Element-Research/rnn", needs=("dpnn", "torchx")),
    "torchnet": Rock("torchnet/torchnet", needs=("argcheck",)),
    "torchx": Rock("nicholas-leonard/torchx"),
    "totem": Rock("deepmind/torch-totem", needs=("penlight",)),
}


def home() -> str:
    """The folder that `tensorglot install` fills."""
    chosen = os.environ.get("TENSORGLOT_LUA_DIR")
    return os.path.abspath(chosen or user_folder(platformdirs.user_data_dir) / "lua")


def search_path() -> str:
    """Lua's `package.path`: LUA_PATH or the working folder, then our own folder, then the system's."""
    shared = (Path(os.path.expanduser(at), "share", "lua", lua) for lua in _VERSIONS for at in PREFIXES)
    folders: list[Path | str] = [*filter(os.path.isdir, shared)]
    with suppress(OSError):
        folders.insert(0, home())
    templates = os.environ.get("LUA_PATH", ";;").replace(";;", ";./?.lua;").split(";")
    templates += [f"{folder}/{module}" for folder in folders for module in ("?.lua", "?/init.lua")]
    return ";".join(dict.fromkeys(filter(None, templates)))


def c_search_path() -> str:
    """What to add to `package.cpath`: the folders of C modules that were built for Lua 5.1."""
    libraries = ("lib", f"lib/{sysconfig.get_config_var('MULTIARCH')}")
    folders = (
        Path(os.path.expanduser(at), library, "lua", "5.1") for at in PREFIXES for library in libraries
    )
    return "".join(f";{folder}/?.so" for folder in folders if os.path.isdir(folder))


def providing(module: str) -> str | None:
    """The name of the well-known package that has a module, such as "penlight" for "pl.utils"."""
    name = module.replace("/", ".").partition(".")[0].lower()
    return "penlight" if name == "pl" else name if name in WELL_KNOWN else None
