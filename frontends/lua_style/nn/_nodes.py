"""The nodes that graphs are written with. They keep nngraph's fields, so that Torch7 can read a saved one."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from ....core.formats.t7.values import Table
from .._base import Tensor, described, sizes_of
from .._classes import Object, name_of
from .._dialect import InvalidArguments
from . import _digraph
from ._arguments import checked, require
from ._buffers import as_list, is_table
from ._digraph import array_part
from ._module import Module
from ._reporting import reported
from ._shapes import Identity


def indexed(items: Sequence[Any]) -> Table:
    """Items at 1, 2, ..., each of which also maps back to its index."""
    return Table({**dict(enumerate(items, 1)), **{item: index for index, item in enumerate(items, 1)}})


# Stored pickles name these.
_PlainNode, _Edge, _Graph = _digraph.Node, _digraph.Edge, _digraph.Graph


def _summary(value: Any) -> str:
    if isinstance(value, Tensor):
        return f"{described(value)}[{'x'.join(map(str, sizes_of(value)))}]"
    return f"{{{','.join(map(_summary, array_part(value)))}}}" if is_table(value) else str(value)


class Node(_digraph.Node, typename="nngraph.Node"):
    """A place in a graph, made by calling a module with nodes. Its module is `data.module`."""

    def __init__(self, data: Any) -> None:
        super().__init__(Table(data) if type(data) is dict else data)
        for name in ("annotations", "mapindex", "reverseMap"):
            if self.data.get(name) is None:
                self.data[name] = Table()

    def add(self, child: Any, domap: bool | None = None) -> None:
        """Append a child, and with `domap` make it the module's next input."""
        if domap:
            self._take_from([child])
        else:
            super().add(child)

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

    def label(self) -> str:
        """The text in a drawing: the description, the module, and the sizes that it last met."""
        data, description = self.data, self.data["annotations"].get("description")
        shown = [
            name for name in ("module", "selectindex", "nSplitOutputs", "input", "gradOutput") if name in data
        ]
        lines = [f"desc = {description}"] * bool(description) + [
            f"{name} = {_summary(data[name])}" for name in shown
        ]
        return "\n".join([*lines, ""]).replace("\n", "\\l")

    def graphNodeName(self) -> str:
        """The heading in a drawing."""
        name = self.data["annotations"].get("name")
        return super().graphNodeName() if name is None else f"{name} ({self.id})"

    def graphNodeAttributes(self) -> Mapping[str, Any]:
        """The annotation `graphAttributes`. By default, the tooltip says where the node was made."""
        annotations = self.data["annotations"]
        given = annotations.get("graphAttributes")
        return {"tooltip": origin_of(self)} | dict(given.items() if given else ())

    def __sub__(self, module: Any) -> Any:
        return module(self)

    def __str__(self) -> str:
        data = getattr(self, "data", None) or {}
        label = (data.get("annotations") or {}).get("name") or data.get("module")
        return name_of(self) if label is None else f"{name_of(self)} ({str(label).splitlines()[0]})"


def origin_of(node: Node) -> str:
    """The line of Lua that made a node, or else its description."""
    return node.data["annotations"].get("_debugLabel") or str(node)


def users_of(node: Node) -> list[Node]:
    """The nodes that have been given this one as an input."""
    return [user for user, _ in (node.data.get("reverseMap") or {}).items()]


def as_nodes(owner: Object, given: Any, what: str) -> list[Node]:
    if isinstance(given, Mapping):  # a Lua list with a nil in it
        last = max([key for key in given if isinstance(key, int)], default=0)
        given = [given.get(index + 1) for index in range(last)]
    nodes = list(given) if is_table(given) else [given]
    for index, node in enumerate(nodes, 1):
        if isinstance(node, Node):
            continue
        if isinstance(node, Module):
            fault = (
                f"is an nn.Module, specifically a {name_of(node)}, but the only valid thing to pass is an "
                "instance of nngraph.Node; call it to make one, as in nn.Tanh()(x)"
            )
        else:
            kind = name_of(node) if isinstance(node, Object) else described(node)
            fault = "is nil (typo / bad index?)" if node is None else f"is a {kind}, not a node"
        raise InvalidArguments(f"{name_of(owner)}: {what}[{index}] {fault}")
    return nodes


@reported
def node_for(module: Module, *arguments: Any) -> Node:
    require(len(arguments) <= 1, "give several inputs as one list")
    sources = as_nodes(module, arguments[0], "inputs") if arguments else []
    return Node(Table(module=module))._take_from(sources)


def nest(input: Any) -> Node:
    """One node whose output is nested as these lists of nodes are."""
    if isinstance(input, Node):
        return input
    if not (is_table(input) and len(input)):
        raise InvalidArguments(f"nest: expected a node or a list of them, got {described(input)}")
    parts = [nest(each) for each in array_part(input)]
    return (JustTable() if len(parts) == 1 else Identity())(parts)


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
