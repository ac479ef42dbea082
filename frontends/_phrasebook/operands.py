"""The variables of the phrase book. In Torch7, positions and labels count from 1 and a mask holds bytes."""

OPERANDS = {
    "x": "a 3 x 4 matrix",
    "y": "a 3 x 4 matrix",
    "p": "a 3 x 4 matrix of probabilities",
}
