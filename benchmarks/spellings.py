"""From a line of the phrase book to the statements that are timed, in a dialect and in PyTorch."""

import ast
import re

# torch.rb is generated from PyTorch's list of ops, so a few rules turn any of its lines into PyTorch's.
_TO_PYTORCH = (
    (r"Torch\.NN\.F\.", "torch.nn.functional."),
    (r"Torch\.NN\.Init\.", "torch.nn.init."),
    (r"Torch\.NN\.", "torch._C._nn."),
    (r"Torch\.Range\((\d+), (\d+)\)", lambda found: f"{found[1]}:{int(found[2]) + 1}"),
    (r"Torch\.((?:[A-Z]\w*\.)?)", lambda found: f"torch.{found[1].lower()}"),
    (r'"((?:u?int|b?float|complex)\d+|bool)"', r"torch.\1"),
    (r"\.(real|imag)\(\)", r".\1"),
    (r"\.(block_diag|broadcast_tensors|cartesian_prod)\(\[(.*)\]\)", r".\1(\2)"),
    (r"(\.tensordot\(\w+, \w+), (.*)\)", r"\1, (\2))"),
    (r"\.to_a\(", ".tolist("),
    (r"\.log_sigmoid\(", ".logsigmoid("),
)


def in_pytorch(ruby: str) -> str:
    """PyTorch's spelling of a line of torch.rb."""
    for pattern, replacement in _TO_PYTORCH:
        ruby = re.sub(pattern, replacement, ruby)
    return ruby


def counterpart(spelling: str, ruby: str) -> str:
    """The line of PyTorch that does the work of `spelling`, given the same phrase in torch.rb.

    Where a dialect has an op only in place, its line clones first, and then so does PyTorch's.
    """
    if not re.match(r"\w+\.clone\(\)\.", spelling) or ".clone()" in ruby:
        return in_pytorch(ruby)
    if like := re.fullmatch(r"Torch\.(\w+)_like\((\w+)(?:, )?(.*)\)", ruby):
        fill = {"zeros": "zero", "full": "fill", "rand": "uniform", "randn": "normal"}.get(like[1], like[1])
        ruby = f"{like[2]}.{fill}({like[3]})"
    return in_pytorch(re.sub(r"^(\w+)\.(\w+)\(", r"\1.clone().\2_(", ruby))


def split_setup(line: str) -> tuple[str, str]:
    """What a program would do once, which is to make a layer, and the statement that it would repeat."""
    *setup, last = ast.parse(line).body
    if setup and not line.startswith("m = "):  # the earlier statements are work, and make no layer
        return "", line
    call = last.value if isinstance(last, ast.Expr) else None
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        if call.func.attr in ("forward", "linear") and isinstance(call.args[0], ast.Call):
            layer, call.args[0] = call.args[0], ast.Name("layer")  # hasktorch passes its layer first
            setup.append(ast.parse(f"layer = {ast.unparse(layer)}"))
        elif call.func.attr == "forward":
            layer, call.func.value = call.func.value, ast.Name("layer")
            setup.append(ast.parse(f"layer = {ast.unparse(layer)}"))
    return "\n".join(map(ast.unparse, setup)), ast.unparse(last)


def written_by(ruby: str) -> str:
    """The variable that a line of torch.rb overwrites, or ""."""
    found = re.match(r"([a-z]\w*)(?:\.\w+_\(|\[.*\] = )", ruby) or re.search(
        r"(?:_\(|out=)([a-z]\w*)[,)]", ruby
    )
    return found[1] if found else ""
