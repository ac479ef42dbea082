"""The nodes that graphs are written with. They keep nngraph's fields, so that Torch7 can read a saved one."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from ....core.formats.t7_values import Table
from .._base import described
from .._classes import Object, name_of
from .._errors import InvalidArguments
from ._arguments import _Checked, checked, require
from ._buffers import as_list, is_table
from ._module import Module
from ._reporting import reported


def array_part(table: Any) -> list[Any]:
    """The items at 1, 2, ... of a table. nngraph's also map each item back to its index."""
    if not isinstance(table, Mapping):
        return list(table or ())
    items = []
    while len(items) + 1 in table:
        items.append(table[len(items) + 1])
    return items


def indexed(items: Sequence[Any]) -> Table:
    """The inverse of `array_part`."""
    return Table({**dict(enumerate(items, 1)), **{item: index for index, item in enumerate(items, 1)}})


class _PlainNode(Object, typename="graph.Node"):
    pass


class _Edge(Object, typename="graph.Edge"):
    def __init__(self, source: "Node", target: "Node") -> None:
        setattr(self, "from", source)
        self.to = target


class _Graph(Object, typename="graph.Graph"):
    def __init__(self, links: Sequence[tuple["Node", "Node"]]) -> None:
        nodes = list({id(node): node for link in links for node in link}.values())
        for number, node in enumerate(nodes, 1):
            node.id = number
        self.nodes, self.edges = nodes, [_Edge(*link) for link in links]


class Node(_Checked, typename="nngraph.Node"):
    """A place in a graph, made by calling a module with nodes. Its module is `data.module`."""

    data: Any

    def __init__(self, data: Any) -> None:
        self.data, self.children = Table(data) if type(data) is dict else data, []
        self.id, self.visited, self.marked = 0, False, False
        for name in ("annotations", "mapindex", "reverseMap"):
            if self.data.get(name) is None:
                self.data[name] = Table()

    def _take_from(self, sources: Sequence["Node"]) -> Self:
        inputs = [*array_part(self.data["mapindex"]), *[source.data for source in sources]]
        require(len(set(map(id, inputs))) == len(inputs), "a node cannot take the same input twice")
        self.children, self.data["mapindex"] = [*array_part(self.children), *sources], indexed(inputs)
        for source in sources:
            source.data["reverseMap"] = Table.fromkeys([*users_of(source), self], True)
        return self

    @checked
    def split(self, noutput: int) -> Any:
        """A node for each item of this one's output, which is a list: a tuple of them, or the only one."""
        require(noutput > 0, "cannot split into {count}", count=noutput)
        if noutput == 1:
            return JustElement()(self)
        whole = Node(Table(nSplitOutputs=noutput))._take_from([self])
        return tuple(Node(Table(selectindex=index + 1))._take_from([whole]) for index in range(noutput))

    def annotate(self, annotations: Mapping[str, Any] | None = None, **more: Any) -> Self:
        """Add to `data.annotations`, as in `annotate(name="decoder")`."""
        for key, value in [*(annotations or {}).items(), *more.items()]:
            self.data["annotations"][key] = value
        return self

    def __sub__(self, module: Any) -> Any:
        return module(self)

    def __str__(self) -> str:
        data = getattr(self, "data", None) or {}
        label = (data.get("annotations") or {}).get("name") or data.get("module")
        return name_of(self) if label is None else f"{name_of(self)} ({str(label).splitlines()[0]})"


def users_of(node: Node) -> list[Node]:
    """The nodes that have been given this one as an input."""
    return [user for user, _ in (node.data.get("reverseMap") or {}).items()]


def as_nodes(owner: Object, given: Any, what: str) -> list[Node]:
    nodes = array_part(given) if is_table(given) else [given]
    for index, node in enumerate(nodes, 1):
        if not isinstance(node, Node):
            hint = "; call it to make one, as in nn.Tanh()(x)" if isinstance(node, Module) else ""
            kind = name_of(node) if isinstance(node, Object) else described(node)
            raise InvalidArguments(f"{name_of(owner)}: {what} {index} is a {kind}, not a node{hint}")
    return nodes


@reported
def node_for(module: Module, *arguments: Any) -> Node:
    require(len(arguments) <= 1, "give several inputs as one list")
    return Node(Table(module=module))._take_from(as_nodes(module, arguments[0], "input") if arguments else [])


class JustElement(Module, typename="nngraph.JustElement"):
    """The only item of a list."""

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The item itself."""
        [self.output] = as_list(input, 1)
        return self.output

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradient, in a list."""
        self.gradInput = [gradOutput]
        return self.gradInput


class JustTable(Module, typename="nngraph.JustTable"):
    """A list of just the input."""

    def updateOutput(self, input: Any) -> Any:
        """The input, in a list."""
        self.output = [input]
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The only item of the gradient."""
        [self.gradInput] = as_list(gradOutput, 1)
        return self.gradInput
