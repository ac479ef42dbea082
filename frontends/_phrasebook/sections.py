"""The phrase book's table of contents."""

from . import maths

SECTIONS = {
    "Elementwise maths": maths.ELEMENTWISE,
}

PHRASES = tuple(phrase for section in SECTIONS.values() for phrase in section)
