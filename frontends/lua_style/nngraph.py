"""Networks written as graphs: calling a module with nodes makes a node, and `gModule` closes the graph."""

from .._boundary import publish as _publish
from .nn._graph import ModuleFromCriterion, gModule
from .nn._nodes import JustElement, JustTable, Node, nest

__all__ = ["JustElement", "JustTable", "ModuleFromCriterion", "Node", "gModule", "nest"]
_publish(__name__)
