"""gModule: a graph of modules, run in a stored order so that its depth costs no stack."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

from ....core.errors import ArgumentError
from ....core.formats.t7.values import Table
from .._classes import name_of
from .._dialect import Error
from ._arguments import checked, require
from ._buffers import add_to, as_list, as_tensor, new_tensor, summed, zeroed
from ._containers import _Routing
from ._digraph import array_part, children_first
from ._module import Criterion, Module, cast_cache, converted_to
from ._nodes import Node, as_nodes, origin_of, users_of
from ._reporting import reported
from ._unlinking import Unlinked, relinked, unlinked

_NODE_BUFFERS = "input", "gradOutput", "gradOutputBuffer"


def _refuse_strays(nodes: Sequence[Node]) -> None:
    for node in nodes:
        raise ArgumentError(
            "node declared on {origin} does not connect to gmodule output", origin=origin_of(node)
        )


def _unwrapped(items: Sequence[Any]) -> Any:
    return items[0] if len(items) == 1 else list(items)


class gModule(_Routing):
    """A module made of a graph, from lists of its input nodes and its output nodes.

    With several of either, its input or its output is a list.
    """

    name: str | None = None
    nInputs = 1
    forwardnodes: Any = ()
    backwardnodes: Any = ()

    def __init__(self, inputs: Sequence[Node], outputs: Sequence[Node]) -> None:
        super().__init__()
        inputs, outputs = as_nodes(self, inputs, "inputs"), as_nodes(self, outputs, "outputs")
        require(inputs and outputs, "it needs at least one input and one output")
        require(not any(array_part(node.children) for node in inputs), "an input node cannot have inputs")
        self._check_connected(inputs, outputs)
        start, self.outnode = Node(Table()), Node(Table())._take_from(outputs)
        for node, source in zip(inputs, [start] if len(inputs) == 1 else start.split(len(inputs))):
            node._take_from([source])
        self.bg = self.outnode.graph()
        # A forward node shares its data with the node that was written, and has its users as children.
        self.fg, twins = self.bg.reverse()
        originals = {twin: node for node, twin in twins.items()}
        self.innode, self.nInputs, self.verbose = twins[start], len(inputs), False
        # nngraph's order fixes that of the parameters, and what in-place layers alter.
        self.forwardnodes = [twins[node] for node in children_first([self.outnode])]
        self.backwardnodes = [originals[twin] for twin in children_first([self.innode])]
        for node in self.forwardnodes:
            node.data["forwardNodeId"] = node.id
        self.modules = self._modules_of_nodes()

    def _check_connected(self, inputs: Sequence[Node], outputs: Sequence[Node]) -> None:
        nodes = children_first(outputs)
        inside = set(nodes)
        for node in nodes:
            unused = [user for user in users_of(node) if user not in inside]
            if unused and (count := node.data.get("nSplitOutputs")):
                template = "{unused} of split({count}) outputs from the node declared at {origin} are unused"
                raise ArgumentError(template, unused=len(unused), count=count, origin=origin_of(node))
            _refuse_strays(unused)
            require(len(node.children) or node in inputs, "{node} has no input, and is not one", node=node)
        _refuse_strays([node for node in inputs if node not in inside])

    def _modules_of_nodes(self) -> list[Any]:
        return [node.data["module"] for node in self.forwardnodes if node.data.get("module") is not None]

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        nodes = self.forwardnodes if isinstance(self.forwardnodes, list) else []
        if not self.modules and all(isinstance(getattr(node, "data", None), dict) for node in nodes):
            self.modules = self._modules_of_nodes() if nodes else []

    def _call_at(self, data: Any, method: str, *arguments: Any) -> Any:
        try:
            return getattr(data["module"], method)(*arguments)
        except Error as error:
            label = (data.get("annotations") or {}).get("name") or data.get("forwardNodeId", "")
            error.args = (f"In node {label} of {name_of(self)}:\n{error}",)
            raise

    @reported
    def updateOutput(self, input: Any) -> Any:
        """Run each node after its inputs, and return the output nodes' results."""
        nodes = [node.data for node in self.forwardnodes]  # held, so that their ids last
        start, results = self.innode.data, {}
        for data in nodes:
            if data is start:
                inputs = as_list(input, self.nInputs) if self.nInputs > 1 else [input]
            else:
                inputs = [results[id(source)] for source in array_part(data.get("mapindex"))]
            data["input"], value = inputs, _unwrapped(inputs)
            if data.get("module") is not None:
                value = self._call_at(data, "updateOutput", value)
            elif (index := data.get("selectindex")) is not None:
                value = value[index - 1]
            elif (count := data.get("nSplitOutputs")) is not None:
                value = as_list(value, count)
            results[id(data)] = value
        self.output = results[id(self.outnode.data)]
        return self.output

    def _send_back(self, method: str, input: Any, gradOutput: Any, *rest: Any) -> Iterator[Any]:
        if method == "updateGradInput":
            yield self._propagated(gradOutput)
            return
        for node in self.backwardnodes:
            if (data := node.data).get("module") is not None and (terms := data.get("gradOutput")):
                gradient = terms[0] if len(terms) == 1 else data["gradOutputBuffer"]
                self._call_at(data, method, _unwrapped(data["input"]), gradient, *rest)

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return next(gradients)

    def _propagated(self, gradOutput: Any) -> Any:
        nodes = [node.data for node in self.backwardnodes]
        arriving: dict[int, list[Any]] = defaultdict(list, {id(self.outnode.data): [gradOutput]})
        for data in nodes:
            terms, sources = arriving[id(data)], array_part(data.get("mapindex"))
            data["gradOutput"] = terms
            if not terms:
                continue
            gradient = terms[0]
            if len(terms) > 1:
                gradient = data["gradOutputBuffer"] = summed(iter(terms), data.get("gradOutputBuffer"))
            if data.get("module") is not None:
                require(data.get("input") is not None, "call forward before backward")
                gradient = self._call_at(data, "updateGradInput", _unwrapped(data["input"]), gradient)
            if (index := data.get("selectindex")) is not None:
                whole = arriving[id(sources[0])]
                if not whole:
                    whole.append([None] * sources[0]["nSplitOutputs"])
                whole[0][index - 1] = gradient
            elif gradient is not None and sources:
                for source, part in zip(
                    sources, [gradient] if len(sources) == 1 else as_list(gradient, len(sources))
                ):
                    if part is not None:
                        arriving[id(source)].append(part)
        return next(iter(arriving[id(self.innode.data)]), None)

    def clearState(self) -> Self:
        """Empty the buffers of every node, as before saving."""
        for node in self.forwardnodes:
            for name in _NODE_BUFFERS:
                if node.data.get(name) is not None:
                    del node.data[name]
        return super().clearState()

    def type(self, type: str | None = None, tensorCache: Any = None) -> Any:
        """Cast every tensor to a type such as "torch.FloatTensor". With no argument, that type's name."""
        with cast_cache(tensorCache) as cache:
            result = super().type(type, cache)
            for data in [node.data for node in self.forwardnodes] if type else ():
                for name in _NODE_BUFFERS:
                    if data.get(name) is not None:
                        data[name] = converted_to(type or "", data[name], cache)
        return result

    def replace(self, callback: Callable[[Module], Module]) -> Module:
        """Put a function's result in the place of every module inside this one, and return this one's."""
        replacement = callback(self)
        for node in self.forwardnodes:
            if node.data.get("module") is not None:
                node.data["module"] = node.data["module"].replace(callback)
        self.modules = self._modules_of_nodes()
        return replacement

    @checked
    def map(self, gm: Module, func: Callable[[Any, Any], Any]) -> None:
        """Call a function with each module and its counterpart in a graph of the same structure."""
        require(len(gm._children()) == len(self.modules), "the graphs differ in structure")
        for own, theirs in zip(self._children(), gm._children()):
            func(own, theirs)

    def __getstate__(self) -> Unlinked:
        return unlinked(vars(self))

    def __setstate__(self, flat: Unlinked) -> None:
        vars(self).update(relinked(flat))

    def __str__(self) -> str:
        return self.name or name_of(self)


class ModuleFromCriterion(Module):
    """A criterion as a module, from a list of an input and a target to a tensor of one element."""

    def __init__(self, criterion: Criterion) -> None:
        super().__init__()
        self.criterion, self.output, self.gradInput = criterion, new_tensor(1), [new_tensor(), new_tensor()]

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The loss."""
        loss = self.criterion.updateOutput(*as_list(input, 2))
        self.output = self.output.resize(1).fill(loss[0] if isinstance(loss, tuple) else loss)
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The criterion's gradient times `gradOutput`, and zeros for the target."""
        gradients = zeroed(as_list(input, 2), self.gradInput)
        add_to(gradients[0], self.criterion.updateGradInput(*input), as_tensor(gradOutput).sum())
        self.gradInput = gradients
        return self.gradInput
