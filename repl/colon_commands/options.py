"""`:set`: how results are shown."""

import math

from ..session import CommandError, Session

_RANGES = {"precision": (0, 17), "abridge": (0, 10**9), "edge": (1, 1000), "width": (20, 10_000)}
_MEANINGS = {
    "precision": "digits after the point",
    "abridge": "the most elements to print in full, or off",
    "edge": "how many an abridged dimension keeps at each end",
    "width": "the longest line",
    "colour": "on or off",
}
NAMES = tuple(_MEANINGS)


def _parsed(name: str, word: str) -> float | None:
    if word in ("auto", "default") or (name, word) == ("abridge", "on"):
        return None
    if (name, word) == ("abridge", "off"):
        return math.inf
    if name == "colour":
        if word not in ("on", "off"):
            raise CommandError(f"colour is on, off or auto, not {word}")
        return word == "on"
    least, most = _RANGES[name]
    if not word.isdecimal() or len(word) > 10 or not least <= int(word) <= most:
        others = "off, auto" if name == "abridge" else "auto"
        raise CommandError(f"{name} is {others} or a whole number from {least} to {most:,}, not {word}")
    return int(word)


def _row(session: Session, name: str) -> str:
    value = getattr(session.settings, name)
    word = "auto" if value is None else "on" if value is True else str(value)
    return f"{name:<11}{'off' if value is False or value == math.inf else word:<7} {_MEANINGS[name]}"


def set_option(session: Session, argument: str) -> str | None:
    """Change an option, or show one or all of them."""
    match argument.lower().replace("color", "colour").replace("=", " ").split():
        case []:
            return "\n".join(_row(session, name) for name in NAMES)
        case [name, *_] if name not in NAMES:
            raise CommandError(f"{name} is not an option. They are {', '.join(NAMES)}.")
        case [name]:
            return _row(session, name)
        case [name, word]:
            return setattr(session.settings, name, _parsed(name, word))
        case _:
            raise CommandError("give one option and one value")
