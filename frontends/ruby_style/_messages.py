"""torch.rb's own messages: those of its argument parser, and those that its tests hold it to."""

import errno
from collections.abc import Sequence
from types import NoneType
from typing import Any

from ...core.errors import ArgumentTypeError, DimensionError, EngineError
from .._boundary import ANYTHING, UNFIT, Overloads, Signature

_RUBY_CLASSES = {
    NoneType: "NilClass", int: "Integer", float: "Float", complex: "Complex", str: "String", list: "Array",
    tuple: "Array", dict: "Hash", object: "Object",
}  # fmt: skip

TOO_BIG = "bignum too big to convert into 'long'"


def ruby_class(value: object) -> str:
    """What Ruby calls the class of the value that this one stands for."""
    if isinstance(value, bool):
        return f"{value}Class"
    return _RUBY_CLASSES.get(type(value), type(value).__name__)


def own_message(name: str, failure: BaseException) -> str | None:
    """What torch.rb says of a failure in a call of `name`, if that is known."""
    if not isinstance(failure, EngineError):
        return None
    template, facts, cause = failure.template, failure.facts, failure.__cause__
    if isinstance(failure, DimensionError) and template.startswith("dimension {dim} is out of range"):
        rank, dim = max(facts["rank"], 1), facts["dim"]
        return f"Dimension out of range (expected to be in range of [{-rank}, {rank - 1}], but got {dim})"
    if template.startswith("only one element tensors"):
        return "only one element tensors can be converted to Ruby scalars"
    if template.startswith("Inconsistent dimensions"):
        return "Inconsistent dimensions"
    if template == "Unsupported index type: {kind}":
        return f"Unsupported index type: {facts['kind'].replace('object', 'Object')}"
    if name in ("[]", "[]=") and not -(2**63) <= facts.get("index", 0) < 2**63:
        return TOO_BIG
    if name == "exponential_" and facts.get("name") == "rate":
        return f"exponential_ expects lambda > 0.0, but found lambda={facts['value']}"
    if name in ("load", "save") and isinstance(cause, OSError) and cause.errno == errno.ENOENT:
        return f"No such file or directory @ rb_sysopen - {cause.filename}"
    return None


class Parser(Overloads):
    """The overloads of a function that torch.rb generates, whose bad calls libtorch's parser describes."""

    def _mismatch(self, arguments: Sequence[Any], options: dict[str, Any]) -> ArgumentTypeError:
        error = super()._mismatch(arguments, options)
        forms = [form for each in self.signatures if not each.gathers for form in _forms(each)]
        count = len(arguments) + len(options)
        plausible = [each for each, most in forms if len(forms) == 1 or len(each.required) <= count <= most]
        complaint = self._complaint(plausible[0], arguments, options) if len(plausible) == 1 else None
        error.facts["complaint"] = complaint
        return error

    def _complaint(
        self, signature: Signature, arguments: Sequence[Any], options: dict[str, Any]
    ) -> str | None:
        """What follows "name()" in the parser's message."""
        names, given = signature.positional[self.receivers :], arguments[self.receivers :]
        if signature.spreads_last and len(names) == 1 and given[1:] and isinstance(given[0], int):
            given = [given]
        if len(given) > len(names) and not signature.rest:
            return _too_many(sum(name in signature.required for name in names), len(names), len(given))
        values = dict(zip(names, given))
        for name in options.keys() & values.keys():
            return f" got multiple values for argument '{name}'"
        for name, value in (values | options).items():
            rule = signature.rules.get(name, ANYTHING)
            if self.rules.coerced(rule, value) is not UNFIT:
                continue
            wanted = "Tensor" if name == "out" else rule.wanted
            if rule.element and name != "out" and isinstance(value, list | tuple):
                for place, item in enumerate(value, 1):
                    if self.rules.coerced(rule.element, item) is UNFIT:
                        found = f"but found element of type {ruby_class(item)} at pos {place}"
                        return f": argument '{name}' must be {wanted}, {found}"
            place = f" (position {names.index(name) + 1})" if name in values else ""
            shown = repr(value) if rule.is_choice and isinstance(value, str) else ruby_class(value)
            return f": argument '{name}'{place} must be {wanted}, not {shown}"
        if missing := [f'"{name}"' for name in signature.required[len(arguments) :] if name not in options]:
            plural = "s" * (len(missing) == 1)  # the parser has it the wrong way round
            return f" missing {len(missing)} required positional argument{plural}: {', '.join(missing)}"
        unknown = [name for name in options if name not in signature.rules]
        return f" got an unexpected keyword argument '{unknown[0]}'" if unknown else None


def _forms(signature: Signature) -> list[tuple[Signature, int]]:
    """ATen's overloads behind a signature, and the most arguments of each. That for a Scalar has no `out`."""
    most = len(signature.rules)
    takes_both = any(rule.wanted == "Tensor or Scalar" for rule in signature.rules.values())
    return [(signature, most), *[(signature, most - ("out" in signature.rules))] * takes_both]


def _too_many(fewest: int, most: int, given: int) -> str:
    if fewest != most:
        return f" takes from {fewest} to {most} positional arguments but {given} were given"
    verb = "was" if given == 1 else "were"
    return f" takes {most} positional argument{'s' * (most != 1)} but {given} {verb} given"
