"""Each op's spelling in every dialect that has it. The tests run every line, and write the docs from it."""

from .lookup import lookup, translations
from .operands import OPERANDS
from .phrase import DIALECTS, Dialect, Phrase
from .sections import PHRASES, SECTIONS

__all__ = ["DIALECTS", "OPERANDS", "PHRASES", "SECTIONS", "Dialect", "Phrase", "lookup", "translations"]
