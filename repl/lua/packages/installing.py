"""Copying a package's Lua files to where `require` looks. Its rockspec and build files are only read."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import rocks

_GIT_URL = re.compile(r"[a-z][a-z+]*://.+|[\w.-]+@[\w.-]+:.+")
_MODULE = re.compile(r"[\w-]+(\.[\w-]+)*")
_COMPILED = (".c", ".cc", ".cpp", ".cu")
_NOT_THE_PACKAGE = {"doc", "docs", "example", "examples", "rocks", "rockspec", "rockspecs", "tutorials"}

_Files = dict[Path, Path]
"""Where each file goes, relative to our folder, and where it comes from."""


class InstallError(Exception):
    """Why nothing was installed."""


def install(sources: list[str], name: str | None = None, revision: str | None = None) -> list[str]:
    """Install every package or none, and return the top-level modules that they have.

    A source is a well-known name, which brings what it requires, or else a git URL or a folder.
    """
    home = Path(rocks.home())
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".installing-", dir=home) as scratch:
        staged, replaced = Path(scratch, "new"), Path(scratch, "old")
        wanted = list(dict.fromkeys(sources))
        for at, source in enumerate(wanted):  # which grows
            chosen = (name, revision) if source in sources else (None, None)
            files, needs = _package(source, Path(scratch, str(at)), *chosen)
            for target, origin in files.items():
                (staged / target).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(origin, staged / target)
            wanted += [each for each in needs if each not in wanted and not _entries(home, _module_of(each))]
        modules = sorted({entry.name.removesuffix(".lua") for entry in staged.iterdir()})
        replaced.mkdir()
        moves = [(old, replaced / old.name) for module in modules for old in _entries(home, module)]
        _move_all(moves + [(new, home / new.name) for new in staged.iterdir()])
    return modules


def _module_of(name: str) -> str:
    return "pl" if name == "penlight" else name


def _entries(home: Path, module: str) -> list[Path]:
    return [path for path in (home / module, home / f"{module}.lua") if os.path.lexists(path)]


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for origin, target in moves:
            done.append((origin.rename(target), origin))
    except BaseException:
        for target, origin in reversed(done):
            target.rename(origin)
        raise


def _package(
    source: str, clone: Path, name: str | None, revision: str | None
) -> tuple[_Files, tuple[str, ...]]:
    """A source's files, and the well-known packages that it requires. A repository is cloned to `clone`."""
    known, needs = None if re.search(r"[/\\.]", source) else rocks.providing(source), ()
    if known:
        repository, pinned, needs = rocks.WELL_KNOWN[known]
        folder = _cloned(f"https://github.com/{repository}", revision or pinned, clone)
    elif _GIT_URL.fullmatch(source):  # old rockspecs give a protocol that GitHub has dropped
        folder = _cloned(re.sub("^git://github.com/", "https://github.com/", source), revision, clone)
    elif os.path.isdir(source):
        folder = Path(source).resolve()
        is_bare = (folder / "HEAD").is_file() and (folder / "objects").is_dir()
        folder = _cloned(str(folder), revision, clone) if revision or is_bare else folder
    else:
        names = ", ".join(rocks.WELL_KNOWN)
        raise InstallError(
            f"{source} is not a folder, a git URL or a well-known name. The names are: {names}"
        )
    last = re.split(r"[/\\:]", (os.path.abspath(source) if os.path.isdir(source) else source).rstrip("/"))[-1]
    guess = re.sub(r"^(lua|torch)-+|([.-](git|lua|torch|master))+$", "", last)
    try:
        return _layout(folder, name, guess, is_known=bool(known)), needs
    except InstallError as error:
        raise InstallError(f"cannot install {source}: {error}") from None


def _cloned(url: str, revision: str | None, folder: Path) -> Path:
    git = ["git", "-c", f"core.hooksPath={os.devnull}", "-c", "protocol.ext.allow=never"]
    commands = [[*git, "clone", "--quiet", *([] if revision else ["--depth=1"]), "--", url, str(folder)]]
    if revision:
        if revision.startswith("-"):
            raise InstallError(f"{revision} is not a branch, a tag or a commit")
        commands.append([*git, "-C", str(folder), "checkout", "--quiet", revision, "--"])
    if not shutil.which("git"):
        raise InstallError(
            f"fetching {url} needs git. Install git, or download the package and give its folder"
        )
    for command in commands:
        environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}  # GitHub asks who you are if a name is wrong
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=environment)
        if done.returncode:
            raise InstallError(f"git could not fetch {url}: {' '.join(done.stderr.split())}")
    return folder


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace")


def _files_under(folder: Path) -> list[Path]:
    """Links are left out, since they could lead anywhere, and so are hidden files."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.is_file() and not path.is_symlink())


def _rockspec(folder: Path, files: list[Path]) -> str:
    """The text of the rockspec for work in progress, or else of the newest, without its comments."""

    def age(path: Path) -> tuple[bool, list[int]]:
        return bool(re.search("-(scm|dev|git)-", path.name)), list(map(int, re.findall(r"\d+", path.name)))

    found = [path for path in files if path.suffix == ".rockspec" and folder in path.parents[:2]]
    return re.sub(r"(?m)(^|\s)--.*$", "", _text(max(found, key=age))) if found else ""


def _layout(folder: Path, name: str | None, guess: str, is_known: bool) -> _Files:
    """The modules that the rockspec lists, or else those where Torch7's packages kept them."""
    files = _files_under(folder)
    rockspec = _rockspec(folder, files)
    if re.search(r"""\.(c|cc|cpp|cu)["']""", rockspec):
        raise InstallError("its rockspec builds C code, and only packages in pure Lua can be installed")
    listed = re.findall(r"""(?:\[\s*["']([^"']+)["']\s*\]|(\w+))\s*=\s*["']([^"']+\.lua)["']""", rockspec)
    if listed and not name:
        return dict(_listed(folder, files, quoted or bare, file) for quoted, bare, file in listed)

    build = _text(folder / "CMakeLists.txt") if folder / "CMakeLists.txt" in files else ""
    files = [path for path in files if path.relative_to(folder).parts[0] not in _NOT_THE_PACKAGE]
    has_c = folder / "CMakeLists.txt" in files and any(path.suffix in _COMPILED for path in files)
    if has_c and not is_known:  # the well-known ones are of use without it
        raise InstallError("it has C code to build, and only packages in pure Lua can be installed")
    declared = re.search(r"(?i)add_torch_package\(\s*([\w-]+)", build)
    declared = declared or re.search(r"""(?m)^\s*package\s*=\s*["']([\w-]+)["']""", rockspec)
    name = name or str(declared[1] if declared else guess)
    if not re.fullmatch(r"[\w-]+", name):
        raise InstallError(f"{name!r} cannot be the name of a package; give one with --as")

    for root in (folder, folder / "lua", folder / "src"):
        for top in (root, root / name):
            if top / "init.lua" in files:
                layout = {name / path.relative_to(top): path for path in files if top in path.parents}
                beside = {folder / file for file in re.findall(r"[\w./-]+\.lua", build)} & set(files)
                return {Path(name, path.name): path for path in sorted(beside)} | layout  # as CMake has them
        modules = [path for path in files if path.parent == root and path.suffix == ".lua"]
        if main := [path for path in modules if path.stem.lower() == name.lower() or len(modules) == 1]:
            inner = {path.relative_to(root): path for path in files if root / name in path.parents}
            return inner | {
                Path(f"{name if len(modules) == 1 and name != guess else main[0].stem}.lua"): main[0]
            }
    raise InstallError(f"it has no rockspec that lists modules, no init.lua and no {name}.lua")


def _listed(folder: Path, files: list[Path], module: str, file: str) -> tuple[Path, Path]:
    origin = Path(os.path.normpath(folder / file))
    if not _MODULE.fullmatch(module) or origin not in files:
        raise InstallError(f"its rockspec lists {file} as {module}, which is not a module inside the package")
    *folders, last = module.split(".")
    is_package = origin.name == "init.lua" and last != "init"
    return Path(*folders, f"{last}/init.lua" if is_package else f"{last}.lua"), origin
