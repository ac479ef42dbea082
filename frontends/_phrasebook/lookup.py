"""Finding phrases by a name from any dialect."""

import functools

from .phrase import Phrase
from .sections import PHRASES


def _plain(name: str) -> str:
    """A name without its dialect's habits: `ts.MustLogSoftmax` and `log_softmax` are both "logsoftmax"."""
    word = name.strip().removesuffix("()").rpartition(".")[2].removeprefix("Must").lower()
    return word.replace("_", "").replace(" ", "") + "_" * word.endswith("_")


@functools.cache
def _index() -> dict[str, list[Phrase]]:
    """Phrases by their own names, and after those by their words in each dialect."""
    titles = [(phrase.name, phrase) for phrase in PHRASES]
    titles += [(phrase.name.partition(",")[0], phrase) for phrase in PHRASES]
    words = [(phrase.word(facade), phrase) for phrase in PHRASES for facade in phrase.spellings()]
    index: dict[str, list[Phrase]] = {}
    for name, phrase in titles + words:
        if name and phrase not in index.setdefault(_plain(name), []):
            index[_plain(name)].append(phrase)
    return index


def lookup(name: str) -> list[Phrase]:
    """The phrases for an op, given its name in any dialect. The closest come first."""
    return list(_index().get(_plain(name), ()))


def translations(name: str, facade: str) -> list[tuple[str, Phrase]]:
    """For a name that `facade` lacks: each phrase that has it, after the facade whose name it is.

    Phrases that `facade` can say come first.
    """
    found = []
    for phrase in lookup(name):
        owners = [
            each
            for each in phrase.spellings()
            if phrase.word(each) in (name, f"Must{name}") and each != facade
        ]
        if owners:
            found.append((owners[0], phrase))
    return sorted(found, key=lambda pair: not getattr(pair[1], facade))
