"""The edge of every facade: one checker of arguments and one translator of errors.

A facade states its differences as a `Dialect`, and makes its public functions with that dialect's `Boundary`.
"""

from .._facades import FACADES, Facade
from .calls import Boundary, overloads_of
from .dialect import Dialect, Wording
from .errors import FAILURES, file_errors, foreign_operand
from .overloads import Overloads
from .publishing import publish
from .rules import ANYTHING, UNFIT, Rule, Rules, as_is, instance_of, is_plain_index
from .signatures import Gathered, Signature, shown_as

__all__ = [
    "ANYTHING",
    "FACADES",
    "FAILURES",
    "UNFIT",
    "Boundary",
    "Dialect",
    "Facade",
    "Gathered",
    "Overloads",
    "Rule",
    "Rules",
    "Signature",
    "Wording",
    "as_is",
    "file_errors",
    "foreign_operand",
    "instance_of",
    "is_plain_index",
    "overloads_of",
    "publish",
    "shown_as",
]
