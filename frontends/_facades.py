"""The list of facades. It imports no NumPy, so that the REPL can read it as it starts."""

from typing import NamedTuple


class Facade(NamedTuple):
    """A facade's module, the name that the manual and the REPL call it by, and its original's name."""

    facade: str
    alias: str
    title: str


FACADES = (
    Facade("ruby_style", "Torch", "torch.rb"),
    Facade("lua_style", "torch", "Torch7"),
    Facade("functional", "F", "hasktorch"),
    Facade("indexer", "ts", "gotch"),
    Facade("nd4j_style", "nd4j", "ND4J"),
    Facade("array_api", "xp", "Array API"),
)
