"""A row of the phrase book, and the dialects that are its columns."""

import re
from typing import NamedTuple

from .._boundary import FACADES
from .operands import OPERANDS


class Phrase(NamedTuple):
    """One op as a line of Python in each dialect that has it. Its variables are those of `OPERANDS`.

    `positions` says that the integers in the result are indices, which Torch7 counts from 1.
    `draws` says that the result is random, and so differs in Torch7 and ND4J, which have their own streams.
    """

    name: str
    ruby_style: str = ""
    lua_style: str = ""
    functional: str = ""
    indexer: str = ""
    nd4j_style: str = ""
    array_api: str = ""  # filled in from array_api.py
    positions: bool = False
    draws: bool = False

    def spellings(self) -> dict[str, str]:
        """The code under each facade's name, in the order of `FACADES`."""
        return {each.facade: code for each in FACADES if (code := getattr(self, each.facade))}

    def operands(self) -> dict[str, str]:
        """What each variable stands for, in order of appearance."""
        words = re.findall(r"""(?<![\w."])[a-z]\w*\b(?![="])""", " ".join(self.spellings().values()))
        return {word: OPERANDS[word] for word in words if word in OPERANDS}

    def word(self, facade: str) -> str:
        """The name that does the work in one dialect, or "" if an operator does."""
        called = re.findall(r"\.(\w+)\(", getattr(self, facade))
        return next((name for name in called if name != "clone"), "")


def alike(name: str, arguments: str, torch7: str = "", hasktorch: str = "", nd4j: str = "") -> Phrase:
    """A phrase whose arguments are in the same order everywhere, from its name in each dialect that has it.

    torch.rb has `name` itself, and gotch has it in camel case. For ND4J, a whole line may stand for the name.
    """
    first, _, rest = arguments.partition(", ")
    return Phrase(
        name,
        f"{first}.{name}({rest})",
        torch7 and f"torch.{torch7}({arguments})",
        hasktorch and f"F.{hasktorch}({arguments})",
        f"{first}.Must{camel(name)}({rest})",
        nd4j if "(" in nd4j else nd4j and f"nd4j.Transforms.{nd4j}({arguments})",
    )


def camel(name: str) -> str:
    """An ATen name as gotch writes it."""
    return "".join(map(str.capitalize, name.split("_")))


def forward(layer: str, arguments: str, weight: str = "", bias: str = "") -> str:
    """A line that runs one of Torch7's layers or criterions, with these parameters if it has any."""
    if not weight:
        return f"torch.nn.{layer}.forward({arguments})"
    setting = f"m.weight, m.bias = {weight}, {bias}" if bias else f"m.weight = {weight}"
    return f"m = torch.nn.{layer}; {setting}; m.forward({arguments})"
