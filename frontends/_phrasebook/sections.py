"""The phrase book's table of contents."""

from . import indexing, losses, maths, matrices, networks, reductions, sampling, tensors
from .array_api import SPELLINGS

_SECTIONS = {
    "Making tensors": tensors.MAKING,
    "Describing": tensors.DESCRIBING,
    "Views": tensors.VIEWS,
    "Joining and rearranging": tensors.JOINING,
    "Indexing": indexing.INDEXING,
    "Arithmetic": maths.ARITHMETIC,
    "Elementwise functions": maths.FUNCTIONS,
    "Comparisons and logic": maths.LOGIC,
    "Special functions": maths.SPECIAL,
    "Reductions": reductions.REDUCTIONS,
    "Scans": reductions.SCANS,
    "Ordering and counting": reductions.ORDERING,
    "Products": matrices.PRODUCTS,
    "Linear algebra": matrices.LINEAR_ALGEBRA,
    "Signals": matrices.SIGNALS,
    "Writing in place": indexing.WRITING,
    "Random numbers": sampling.RANDOM,
    "Activations": networks.ACTIVATIONS,
    "Convolution, pooling and images": networks.SPATIAL,
    "Layers": networks.LAYERS,
    "Losses and distances": losses.LOSSES,
}

SECTIONS = {
    title: tuple(phrase._replace(array_api=SPELLINGS.get(phrase.name, "")) for phrase in section)
    for title, section in _SECTIONS.items()
}

PHRASES = tuple(phrase for section in SECTIONS.values() for phrase in section)
