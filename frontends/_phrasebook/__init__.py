"""Each op's spelling in every dialect that has it. The tests run every line, and write the docs from it."""

from .._boundary import FACADES as DIALECTS
from .lookup import lookup, translations
from .operands import OPERANDS
from .phrase import Phrase
from .sections import PHRASES, SECTIONS

__all__ = ["DIALECTS", "OPERANDS", "PHRASES", "SECTIONS", "Phrase", "lookup", "translations"]
