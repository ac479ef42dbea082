"""Directed graphs. A gModule has two: `fg` runs from its input to its output, and `bg` back."""

from .._boundary import publish as _publish
from .nn._digraph import Edge, Graph, Node, dot, graphvizFile

__all__ = ["Edge", "Graph", "Node", "dot", "graphvizFile"]
_publish(__name__)
