"""Finding phrases by a name from any dialect."""

from .phrase import Phrase
from .sections import PHRASES


def _plain(name: str) -> str:
    """A name without its dialect's habits: `ts.MustLogSoftmax` and `log_softmax` are both "logsoftmax"."""
    word = name.strip().removesuffix("()").rpartition(".")[2].removeprefix("Must").lower()
    return word.replace("_", "").replace(" ", "") + "_" * word.endswith("_")


def lookup(name: str) -> list[Phrase]:
    """The phrases for an op, given its name in any dialect. The closest come first."""
    wanted = _plain(name)
    if not wanted:
        return []
    titled = [phrase for phrase in PHRASES if _plain(phrase.name.partition(",")[0]) == wanted]
    spelled = [
        phrase
        for phrase in PHRASES
        if phrase not in titled and any(_plain(phrase.word(each)) == wanted for each in phrase.spellings())
    ]
    return titled + spelled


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
