"""The directed graphs of Torch7's `graph` package, and drawing them with Graphviz."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .._dialect import Error, file_guard
from ._arguments import _Checked, checked, given_or, require
from ._buffers import is_table


def array_part(table: Any) -> list[Any]:
    """The items at 1, 2, ... of a table. Torch7's graphs also map each item back to its index."""
    if not isinstance(table, dict) and (type(table) is list or not isinstance(table, Mapping)):
        return list(table or ())
    items = []
    while (item := table.get(len(items) + 1)) is not None:
        items.append(item)
    return items


def children_first(roots: Sequence[Any]) -> list[Any]:
    """All that the roots lead to, each after its children. Depth costs no stack."""
    order, seen, path = [], set(), [(None, iter(roots))]
    while path:
        child = next(path[-1][1], None)
        if child is None:
            order.append(path.pop()[0])
        elif id(child) not in seen:
            seen.add(id(child))
            path.append((child, iter(_children(child))))
    return order[:-1]


def _children(node: Any) -> list[Any]:
    return array_part(node.children)


def _is_among(item: Any, items: Sequence[Any]) -> bool:
    return any(each is item for each in items)


def _has_cycle(roots: Sequence["Node"]) -> bool:
    places = {node: place for place, node in enumerate(children_first(roots))}
    return any(places[child] >= place for node, place in places.items() for child in _children(node))


class Node(_Checked, typename="graph.Node"):
    """Any `data`, with a list of `children`."""

    def __init__(self, data: Any = None) -> None:
        self.data, self.children, self.id, self.visited, self.marked = data, [], 0, False, False

    def add(self, child: Any) -> None:
        """Append a child, or a list of them, unless it is one already."""
        for each in array_part(child) if is_table(child) else [child]:
            if not _is_among(each, children := _children(self)):
                self.children = [*children, each]

    def _breadth_first(self) -> Iterator["Node"]:
        queue, seen = [self], {id(self)}
        for node in queue:  # which grows
            yield node
            for child in _children(node):
                if id(child) not in seen:
                    seen.add(id(child))
                    queue.append(child)

    def bfs(self, func: Callable[[Any], Any]) -> None:
        """Call a function with this node and with all that it leads to, nearest first."""
        for node in self._breadth_first():
            func(node)

    def dfs(self, func: Callable[[Any], Any]) -> None:
        """Call a function with all that this node leads to, each after its children, and last with itself."""
        for node in children_first([self]):
            func(node)

    def visit(self, pre_func: Any = None, post_func: Any = None) -> None:
        """Walk depth first, calling a function before and after the children of each node not `visited`."""
        if not self.visited:
            if pre_func:
                pre_func(self)
            for child in _children(self):
                child.visit(pre_func, post_func)
            if post_func:
                post_func(self)

    def hasCycle(self) -> bool:
        """Whether any node that this one leads to leads back to itself."""
        return _has_cycle([self])

    def graph(self) -> "Graph":
        """The graph of this node and all that it leads to."""
        return linked([(node, child) for node in self._breadth_first() for child in _children(node)])

    def label(self) -> str:
        """The text in a drawing."""
        return str(self.data)

    def graphNodeName(self) -> str:
        """The heading in a drawing."""
        return f"Node{self.id}"

    def graphNodeAttributes(self) -> Mapping[str, Any]:
        """Graphviz's attributes for the node."""
        return {}


class Edge(_Checked, typename="graph.Edge"):
    """An arrow between two nodes, which are its fields `from` and `to`."""

    def __init__(self, source: Node, target: Node, weight: Any = None) -> None:
        setattr(self, "from", source)
        self.to, self.weight = target, weight


def _quoted(value: Any) -> str:
    text = str(value)
    return (
        text
        if text.isascii() and text.isalpha()
        else '"' + text.replace("\n", "\\n").replace('"', '\\"') + '"'
    )


class Graph(_Checked, typename="graph.Graph"):
    """Lists of `nodes` and `edges`. Each node's `id` is its place, counting from 1."""

    def __init__(self) -> None:
        self.nodes: Any = []
        self.edges: Any = []

    def _links(self) -> list[tuple[Node, Node]]:
        return [(getattr(edge, "from"), edge.to) for edge in array_part(self.edges)]

    @checked
    def add(self, edge: Any) -> None:
        """Add an edge, or a list of them. Its end becomes a child of its start."""
        nodes, edges = array_part(self.nodes), array_part(self.edges)
        for each in array_part(edge) if is_table(edge) else [edge]:
            require(isinstance(each, Edge), "expected an edge or a list of edges")
            edges += [each] * (not _is_among(each, edges))
            for node in (getattr(each, "from"), each.to):
                nodes += [node] * (not _is_among(node, nodes))
                node.id = next(place for place, other in enumerate(nodes, 1) if other is node)
            Node.add(getattr(each, "from"), each.to)
        self.nodes, self.edges = nodes, edges

    def _copy(self, is_reversed: bool) -> tuple["Graph", dict[Any, Any]]:
        twins = {node: type(node)(node.data) for node in array_part(self.nodes)}
        links = [
            (twins[source], twins[target])[:: -1 if is_reversed else 1] for source, target in self._links()
        ]
        for source, target in links:
            source.children.append(target)
        return linked(links), twins

    def clone(self) -> "Graph":
        """A graph of new nodes, which share their data with these."""
        return self._copy(False)[0]

    def reverse(self) -> tuple["Graph", dict[Any, Any]]:
        """Such a graph with every edge turned round, and a dict from each node to its new one."""
        return self._copy(True)

    def _never(self, end: int) -> list[Node]:
        ends = {link[end] for link in self._links()}
        return [node for node in array_part(self.nodes) if node not in ends]

    def roots(self) -> list[Node]:
        """The nodes that no edge leads to."""
        return self._never(1)

    def leaves(self) -> list[Node]:
        """The nodes that no edge leaves."""
        return self._never(0)

    def hasCycle(self) -> bool:
        """Whether any node leads back to itself."""
        return _has_cycle(array_part(self.nodes))

    @checked
    def topsort(self) -> tuple[list[Node], "Graph", list[Node]]:
        """The nodes, each after all that lead to it; the reversed graph; and its roots."""
        require(not self.hasCycle(), "the graph has cycles")
        turned, twins = self.reverse()
        originals, ends = {twin: node for node, twin in twins.items()}, turned.roots()
        return [originals[twin] for twin in children_first(ends)], turned, ends

    def todot(self, title: str | None = None) -> str:
        """The graph in Graphviz's language."""
        lines = ["digraph G {", *['labelloc="t";', f"label={_quoted(title)};"] * (title is not None)]
        lines.append("node [shape = oval];")
        places = {node: place for place, node in enumerate(array_part(self.nodes), 1)}
        for node, place in places.items():
            given = node.graphNodeAttributes()
            attributes = {"label": f"{node.graphNodeName()}\n{node.label()}"} | dict(
                given.items() if given else ()
            )
            lines.append(
                f"n{place}[{' '.join(f'{key}={_quoted(attributes[key])}' for key in sorted(attributes))}];"
            )
        return "\n".join([*lines, *[f"n{places[a]} -> n{places[b]};" for a, b in self._links()], "}"])


def linked(links: Sequence[Sequence[Any]]) -> Graph:
    """The graph of some pairs of a node and one of its children."""
    graph, nodes = Graph(), list({id(node): node for link in links for node in link}.values())
    for place, node in enumerate(nodes, 1):
        node.id = place
    graph.nodes, graph.edges = nodes, [Edge(*link) for link in links]
    return graph


def _render(source: str, algorithm: str, path: str) -> None:
    command = ["dot", f"-K{algorithm}", f"-T{Path(path).suffix[1:]}"]
    done = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    if done.returncode:
        raise Error(f"Graphviz could not draw {path}: {done.stderr.decode(errors='replace').strip()}")
    Path(path).write_bytes(done.stdout)


@file_guard
def graphvizFile(g: Graph, algorithm: str | None, fname: str) -> None:
    """Draw a graph with a layout of Graphviz's, by default "dot", in the format that the name ends with."""
    if shutil.which("dot") is None:
        raise Error("graphvizFile: Graphviz's program dot is not installed")
    _render(g.todot(), given_or(algorithm, "dot"), fname)


@file_guard
def dot(g: Graph, title: str | None = None, fname: str | None = None) -> None:
    """Write `fname`.dot and, if Graphviz is installed, `fname`.svg. With no name, say where they went."""
    stem, source = fname or os.path.join(tempfile.mkdtemp(), "graph"), g.todot(title)
    Path(f"{stem}.dot").write_text(source, "utf-8")
    if shutil.which("dot") is None:
        print(f"graph.dot: wrote {stem}.dot; install Graphviz to get a picture too")
        return
    _render(source, "dot", f"{stem}.svg")
    if fname is None:
        print(f"graph.dot: wrote {stem}.svg")
