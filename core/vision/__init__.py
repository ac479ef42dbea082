"""Pictures: their files, geometry and colours, and drawing on them.

A picture is a tensor whose last dimensions are its height and width, after any channels. Full intensity
is 255 in bytes and 1 in other types. Places count from 0, and a pixel's centre is at a whole number.
A result has its input's dtype. Torch7's own conventions are in `core.torch7`.
"""
