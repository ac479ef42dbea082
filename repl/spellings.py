"""What people type out of habit from NumPy, PyTorch and Ruby, and what it is here."""

import re

PHRASES = {
    "NumPy": {
        "absolute": "abs", "append": "cat", "arccos": "acos", "arccosh": "acosh", "arcsin": "asin",
        "arcsinh": "asinh", "arctan": "atan", "arctan2": "atan2", "arctanh": "atanh", "argwhere": "nonzero",
        "array": "tensor", "array_equal": "equal", "asarray": "tensor", "ascontiguousarray": "contiguous",
        "astype": "to", "average": "mean", "broadcast_to": "expand", "clip": "clamp", "concatenate": "cat",
        "copy": "clone", "divide": "div", "expand_dims": "unsqueeze", "greater": "gt", "identity": "eye",
        "inv": "inverse", "less": "lt", "mod": "remainder", "moveaxis": "movedim", "multiply": "mul",
        "ndim": "dim", "negative": "neg", "pinv": "pinverse", "power": "pow", "ravel": "flatten",
        "strides": "stride", "subtract": "sub", "swapaxes": "transpose", "take_along_axis": "take_along_dim",
        "tolist": "to_a", "T": "t",
    },
    "PyTorch": {
        "as_tensor": "tensor", "concat": "cat", "double": "to, double", "float": "to", "long": "to",
        "matmul": "mm", "mT": "transpose", "ndimension": "dim", "nelement": "numel", "swapdims": "transpose",
    },
}  # fmt: skip
"""Names that no dialect need have, each with its row in the phrase book."""

ADVICE = {
    "numpy": "np.asarray(x) gives a tensor's memory as a NumPy array.",
    "from_numpy": "convert(array, {alias}) gives a NumPy array's memory as a tensor.",
    "cuda": "The only device is the CPU.",
    "cpu": "Every tensor is on the CPU already.",
}

KEYWORDS = {"axis": "dim", "axes": "dims", "keepdims": "keepdim", "ddof": "correction"}
"""NumPy's, and those that the dialects have in their place."""

CONSTANTS = {"nil": "None", "true": "True", "false": "False", "puts": "print", "null": "None"}

_RUBY = (
    (r"(?<=[\w)])::(?=[A-Za-z])", "."),
    (r"\.new\b(?=\()", ""),
    (r"\.new\b", "()"),
    (r"(?<=\w)!(?=\()", "_"),
    (r"(?<=\w)!(?!=)", "_()"),
    (r"(?<=[(, =]):([A-Za-z_]\w*)(?![^\[]*\])", r'"\1"'),
    (r"(?<=[(,])( ?[a-z_]\w*): (?![^{]*\})", r"\1="),
    *((rf"\b{word}\b", CONSTANTS[word]) for word in ("nil", "true", "false")),
)
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")


def from_ruby(line: str) -> str | None:
    """A line of Ruby as Python, if respelling is all that it needs."""
    texts = iter(_QUOTED.findall(line))
    code = _QUOTED.sub("\0", line.strip())
    for pattern, replacement in _RUBY:
        code = re.sub(pattern, replacement, code)
    code = re.sub("\0", lambda _: next(texts, ""), code)
    try:
        compile(code, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return None
    return code if code != line.strip() else None
