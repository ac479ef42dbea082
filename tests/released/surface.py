"""The public names and their parameters, and the text in which a release's are recorded.

A line `[path]` opens a module or class, and `[path] like other` one that also has the members of `other`.
Each line under it lists the members that take the same parameters. `?` marks a parameter with a default,
and `-` stands for parameters that are unknown, or for a member that is not called.
"""

import importlib
import inspect
from collections import defaultdict

import click
from tensorglot.repl.cli import main

_FACADES = ("lua_style", "functional", "indexer", "ruby_style", "nd4j_style")
_MODULES = ("core", "core.datasets", "frontends", "repl.lua", *[f"frontends.{each}" for each in _FACADES])
_FORMATS = [f"core.formats.{each}" for each in ("t7", "checkpoint", "archive", "safetensors", "npy")]


def find(path):
    """The module or class that a recorded path names."""
    module = max((each for each in (*_MODULES, *_FORMATS) if f"{path}.".startswith(f"{each}.")), key=len)
    value = importlib.import_module(f"tensorglot.{module}")
    for name in path.removeprefix(module).split(".")[1:]:
        value = getattr(value, name)
    return value


def signature_of(value):
    try:
        return inspect.signature(value)
    except (TypeError, ValueError):
        return None


def _parameters(value):
    signature = signature_of(value)
    if signature is None or any("VAR" in each.kind.name for each in signature.parameters.values()):
        return "-"
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=0", "?").replace(" ", "")


def _is_ours(value):
    home = value.__name__ if inspect.ismodule(value) else inspect.isclass(value) and value.__module__
    return bool(home) and home.startswith("tensorglot")


def _public_names(owner):
    if inspect.ismodule(owner):
        return getattr(owner, "__all__", [])
    inherited = {name for base in owner.__mro__ if not _is_ours(base) for name in vars(base)}
    return [name for name in dir(owner) if name[0] != "_" and (name in vars(owner) or name not in inherited)]


def _owners(path, owner, above=()):
    members = {name: getattr(owner, name, None) for name in _public_names(owner)}
    yield path, {name: _parameters(value) for name, value in members.items()}
    for name, value in members.items():
        if _is_ours(value) and value not in (owner, *above):
            yield from _owners(f"{path}.{name}", value, (owner, *above))


def as_text():
    """The record of the importable tensorglot."""
    owners = {path: members for each in _MODULES for path, members in _owners(each, find(each))}
    for path in _FORMATS:
        names = sorted({"load", "save", "load_npz", "save_npz"} & set(dir(find(path))))
        owners[path] = {name: _parameters(getattr(find(path), name)) for name in names}
    lines, written = [], {"": {}}
    for path, members in sorted(owners.items(), key=lambda item: (len(item[1]), item[0])):
        smaller = [each for each in written if written[each].keys() <= members.keys()]
        like = max(smaller, key=lambda each: len(written[each].items() & members.items()))
        alike = defaultdict(list)
        for name, parameters in sorted(members.items() - written[like].items()):
            alike[parameters].append(name)
        if members:
            lines.append(f"[{path}] like {like}" if like else f"[{path}]")
            lines += [" ".join([parameters, *names]) for parameters, names in alike.items()]
            written[path] = members
    return "\n".join([*lines, ""])


def from_text(text):
    """For each module and class, the parameters of each member."""
    owners = {}
    for line in text.splitlines():
        first, *rest = line.split()
        if first.startswith("["):
            members = owners[first.strip("[]")] = dict(owners[rest[1]]) if rest else {}
        else:
            members.update(dict.fromkeys(rest, first))
    return owners


def flags():
    """Every way to spell an option of the command, as "show --all"."""
    return sorted(
        f"{name} {flag}"
        for name in main.list_commands(click.Context(main))
        for command in [main.get_command(click.Context(main), name)]
        for option in command.get_params(click.Context(command, **main.context_settings))
        for flag in option.opts + option.secondary_opts
        if flag.startswith("-")
    )
