"""Networks that mix the facade's layers with a script's own, and saving them."""

import gc
import pickle
from pathlib import Path

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.repl import lua

SCALE = """
    require 'nn'
    local Scale, parent = torch.class('nn.Scale', 'nn.Module')
    function Scale:__init(n)
       parent.__init(self)
       self.weight, self.gradWeight = torch.rand(n), torch.zeros(n)
    end
    function Scale:updateOutput(x) return self.output:cmul(x, self.weight) end
    function Scale:updateGradInput(x, g) return self.gradInput:cmul(g, self.weight) end
    function Scale:accGradParameters(x, g, scale) self.gradWeight:addcmul(scale or 1, x, g) end
    net = nn.Sequential():add(nn.Linear(3, 4)):add(nn.Scale(4)):add(nn.Tanh()):add(nn.Linear(4, 2))
    x = torch.rand(3)
"""


def test_a_scripts_layer_has_right_gradients_in_a_container(run):
    run(SCALE)
    errors = run("""
        local flat, gradient = net:getParameters()
        local output_gap, gradient_gap = nn.Jacobian.testIO(net, x)
        local updates = nn.Jacobian.testAllUpdate(net:get(2), torch.rand(4), 'weight', 'gradWeight')
        return nn.Jacobian.testJacobian(net, x), nn.Jacobian.testJacobianParameters(net, x, flat, gradient),
           nn.Jacobian.testJacobianUpdateParameters(net, x, flat), output_gap, gradient_gap,
           updates['accGradParameters [shared]']
    """)
    assert max(errors) < 1e-7
    run("function nn.Scale:updateGradInput(x, g) return self.gradInput:mul(g, 9) end")
    assert run("return nn.Jacobian.testJacobian(net, x)") > 1e-4


def test_the_diagonal_hessian_of_linear_layers(run):
    errors = run("""
        require 'nn'
        nn.hessian.enable()
        local layer, x, check = nn.SpatialConvolution(2, 2, 2, 2), torch.rand(2, 3, 3), nn.Jacobian
        return check.testDiagHessianWeight(layer, x), check.testDiagHessianBias(layer, x),
           check.testDiagHessianInput(nn.Sequential():add(nn.Tanh()):add(nn.Linear(3, 2)), torch.rand(3))
    """)
    assert max(errors) < 1e-10


def test_a_module_is_a_plain_table(run):
    run(SCALE)
    assert run("""
        local fields = {}
        for name in pairs(net.modules[1]) do fields[name] = true end
        table.remove(net.modules)
        net.modules[1].bias = nil
        return type(net), fields.weight, net:forward(x):size(1), net.output == net.modules[3].output,
           #net:parameters(), net:findModules('nn.Scale')[1] == net:get(2), net:float():get(2).weight:type()
    """) == ["table", True, 4, True, 2, True, "torch.FloatTensor"]
    assert "(2): nn.Scale" in run("return tostring(net)")


def test_python_calls_patched_and_overridden_methods(run):
    run(SCALE)
    assert run("""
        local calls = {}
        local Noisy, parent = torch.class('nn.Noisy', 'nn.Linear')
        function Noisy:reset() parent.reset(self) self.bias:fill(7) end
        local plain = nn.Tanh.updateOutput
        function nn.Tanh:updateOutput(x) calls[#calls + 1] = 'class' return plain(self, x) end
        net:get(1).updateOutput = function(...) calls[1] = 'own' return nn.Linear.updateOutput(...) end
        net:forward(x)
        return calls, nn.Noisy(2, 2).bias[1], torch.isTypeOf(nn.Noisy(1, 1), 'nn.Module')
    """) == [["own", "class"], 7, True]


def test_a_layer_sees_every_change_to_its_table(run):
    assert run("""
        require 'nn'
        local layer, x, seen = nn.Linear(1, 1), torch.ones(1), {}
        local function note(module, input) seen[#seen + 1] = module:forward(input):sum() end
        layer.weight:fill(2) layer.bias:fill(1) note(layer, x)
        layer.weight = torch.Tensor {{5}} note(layer, x)
        layer.bias = nil note(layer, x)
        layer.output = torch.Tensor() note(layer, x)
        layer.owner = nn.Tanh() layer.weight = torch.Tensor {{7}} note(layer, x)
        layer.owner = nil note(layer:float(), x:float())
        local turn = nn.Transpose {1, 1}
        turn:forward(torch.ones(2, 3))
        turn.permutations[1][2] = 2
        local add = nn.CAddTable()
        local gradients = add:backward({x, x}, x)
        local is_kept = add:backward({x, x}, x) == gradients
        gradients[2] = x:clone():zero()
        return seen, turn:forward(torch.ones(2, 3)):size(1), is_kept, add:backward({x, x}, x)[2][1]
    """) == [[3, 6, 5, 5, 7, 7], 3, True, 1]


def test_a_layer_that_leads_back_to_itself_is_freed(run):
    assert run("""
        require 'nn'
        local alive = setmetatable({}, {__mode = 'k'})
        ;(function()
           local layer = nn.Tanh()
           function layer.hook() return layer end
           alive[layer] = layer:forward(torch.ones(1)) ~= nil
        end)()
        collectgarbage() collectgarbage()
        return next(alive) == nil
    """)


NETWORK = """
    require 'nngraph'
    local x = nn.Identity()()
    local first, second = nn.SplitTable(2)(nn.Reshape(2, 2)(x)):split(2)
    local cell = nn.gModule({x}, {nn.CMulTable() {first, nn.Tanh()(second), nn.Linear(4, 2)(x)}, first})
    net = nn.Sequential():add(nn.ConcatTable():add(cell):add(nn.Decorator(nn.Linear(4, 2))))
    net:add(nn.FlattenTable())
    net:add(nn.ParallelTable():add(nn.Linear(2, 2)):add(nn.Identity()):add(nn.CReLU(1)))
    net:add(nn.JoinTable(2)):add(nn.Bottle(nn.Maxout(8, 2, 2))):add(nn.BatchNormalization(2))
"""


def test_containers_do_in_lua_what_they_do_in_python(session, run):
    run(NETWORK + "torch.save('net.t7', net) input, seed = torch.randn(3, 4), torch.randn(3, 2)")
    twin, (x, seed) = torch.load("net.t7"), run("return input, seed")
    for _ in range(2):
        wanted = twin.forward(x), twin.backward(x, seed, 0.5), twin.getParameters()[1]
        got = run("return net:forward(input), net:backward(input, seed, 0.5), select(2, net:getParameters())")
        for ours, theirs in zip(got, wanted, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-12)
        twin.updateParameters(0.1), run("net:updateParameters(0.1)")
        twin.backwardUpdate(x, seed, 0.1), run("net:backwardUpdate(input, seed, 0.1)")
    with pytest.raises(
        lua.LuaError, match=r"In 1 module of nn.ConcatTable:\nIn node \d+ of nn.gModule:\nnn.Res"
    ):
        run("net:forward(torch.ones(3, 5))")


def test_casting_frees_the_old_tensors(run):
    def count_weights():
        run("collectgarbage() collectgarbage()")
        gc.collect()
        return sum(type(x) is torch.Tensor and x.nElement() == 37 * 41 for x in gc.get_objects())

    run("require 'nn' net = nn.Concat(1):add(nn.Linear(37, 41)) net:forward(torch.ones(37))")
    before = count_weights()
    run("net:float()")
    assert count_weights() == before >= 2


def test_a_clone_keeps_the_links_within_it(run):
    assert run("""
        require 'nn'
        local layer = nn.Linear(2, 2)
        layer.row, layer.links = layer.weight[2], {[layer] = layer.bias, text = 'é'}
        local copy = layer:clone()
        copy.row:fill(9)
        layer.hook = function() return 1 end
        return copy.weight[2][1], layer.weight[2][1] == 9, copy.links[copy] == copy.bias, copy.links.text,
           layer:clone().hook()
    """) == [9, False, True, "é", 1]


def test_a_script_may_bring_its_own_version_of_a_layer(run):
    assert (
        run("""
        require 'nn'
        local Maxout = torch.class('nn.Maxout', 'nn.Module')
        function Maxout:updateOutput(x) return x * 3 end
        return torch.deserialize(torch.serialize(nn.Sequential():add(nn.Maxout()))):forward(torch.ones(1))[1]
    """)
        == 3
    )


def test_decorate_and_nnx(run):
    assert run("""
        require 'nnx'
        nn.Decorator.decorate((torch.class('nn.Wrapper', 'nn.Container')))
        local wrapper = nn.Wrapper():add(nil):add(nn.Minus())
        local resized = nn.SpatialReSampling {owidth = 3, oheight = 2}:forward(torch.ones(1, 4, 4))
        return wrapper:forward(torch.ones(1))[1], tostring(wrapper), resized:size(3)
    """) == [-1, "nn.Wrapper @ nn.Minus", 3]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nn.Tanh()(misspelt)", r"inputs\[1\] is nil"),
        ("nn.CAddTable() {misspelt}", "empty table"),
        ("nn.gModule({x}, {x, nil, x})", r"outputs\[2\] is nil"),
        ("\nnn.Tanh()(x) nn.gModule({x}, {x})", r"node declared on \[stdin\]:2_ does not connect"),
    ],
)
def test_a_graphs_faults_are_named(run, line, message):
    with pytest.raises(lua.LuaError, match=message):
        run(f"require 'nngraph' local x = nn.Identity()() {line}")


def test_a_scripts_private_fields_are_its_own(run):
    run("require 'nn' layer = nn.Tanh() layer._scratch, layer._compute, layer._version = 1, 2, 3")
    assert run("return layer:clearState():clone():forward(torch.zeros(1))[1], layer._scratch") == [0, 1]


@pytest.mark.parametrize(
    "examples",
    [
        "{example(1), example(2), example(3), example(4), size = size}",
        "setmetatable({size = size}, {__index = function(_, i) return example(i) end})",
        "Examples()",
    ],
)
def test_stochastic_gradient_takes_any_data_set(run, examples):
    run("""
        require 'nn'
        function size() return 4 end
        function example(i) return tonumber(i) and {torch.Tensor {i}, torch.Tensor {2 * i}} end
        local class = torch.class 'Examples'
        class.size, class.__index__ = size, function(_, i) return example(i), tonumber(i) end
    """)
    source = f"""
        local examples = {examples}
        local trainer = nn.StochasticGradient(nn.Linear(1, 1):noBias(), nn.MSECriterion())
        trainer.verbose, trainer.maxIteration = false, 20
        function trainer:hookIteration(iteration) self.last = iteration end
        trainer:train(examples)
        return trainer.module.weight[1][1], trainer.last
    """
    assert run(source) == [pytest.approx(2, abs=1e-3), 20]


def test_arguments_follow_luas_rules(run):
    assert run("""
        require 'nn'
        return nn.ReLU(0, 'spare').inplace, nn.SpatialConvolution(1, 1, 3, 3, nil, nil, 1).dW,
           nn.Linear(7 / 2, 1).weight:size(2)
    """) == [True, 1, 3]


def test_a_constructor_takes_what_torch7s_would(run):
    assert run("""
        require 'nn'
        local holder, view = nn.Parallel():add(nn.Linear(2, 3)), nn.View():resetSize(2, 2)
        return holder:getParameters():nElement(), view:forward(torch.ones(4)):dim(), nn.Dropout(false).p,
           (pcall(nn.Linear, 2)), (pcall(nn.JoinTable, {}))
    """) == [9, 2, 0.5, False, False]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("nn.CAddTable():forward(table.pack(x, x)):sum()", 6),
        ("nn.CSubTable():forward {x * 2, x, 'spare'}:sum()", 3),
        ("nn.SelectTable(-1):forward {x, x * 2, name = 'a'}:sum()", 6),
        ("nn.ParallelTable():add(nn.Identity()):add(nn.Abs()):forward {nil, x}[2]:sum()", 3),
        ("nn.ParallelCriterion():add(nn.L1Cost()):add(nn.MSECriterion()):forward({x, x}, {nil, x})", 3),
        ("#nn.ConcatTable():forward(x)", 0),
        ("nn.MulConstant(2):backward(nil, x):sum()", 6),
        ("optim.sgd(function() return 0, x:clone() end, x, {learningRate = '0.5', momentum = false})[2]", 1),
        ("(pcall(function() nn.CSubTable():forward {x} end))", False),
    ],
)
def test_a_table_is_read_as_lua_reads_it(run, expression, expected):
    """The expected values are Torch7's."""
    assert (
        run(f"require 'nn' require 'optim' local x = torch.Tensor {{1, 2}} return {expression}") == expected
    )


def test_a_default_of_pythons_is_no_field(run):
    assert run("""
        require 'nn'
        return nn.Linear(1, 1).inplace, nn.Dropout().inplace, nn.CAddTable().inplace, nn.ReLU().inplace,
           nn.Tanh().train, nn.SpatialBatchNormalization.nDim
    """) == [None, None, None, False, None, 4]


def test_an_error_in_a_layer_shows_both_lines(run):
    run(SCALE)
    with pytest.raises(lua.LuaError, match=r"(?s)stdin:2: .*snapped.*stdin:3:"):
        run("\nfunction nn.Scale:updateOutput() error 'snapped' end\nnet:forward(x)")
    with pytest.raises(lua.LuaError, match=r"^stdin:1: In 1 module of nn.Sequential"):
        run("net:forward(torch.ones(9))")


def test_a_clone_shares_what_it_is_told_to(run):
    run(SCALE)
    assert run("""
        local twin = net:clone('weight')
        net:get(2).weight:fill(5)
        net:get(1).bias:fill(5)
        return torch.type(twin:get(2)), twin:get(2).weight[1], twin:get(1).bias[1] == 5
    """) == ["nn.Scale", 5, False]


def test_a_graph_trains_with_optim(run):
    run(SCALE)
    first, last, name, steps = run("""
        require 'nngraph' require 'optim'
        torch.manualSeed(1)
        local input = nn.Identity()()
        local a, b = nn.SplitTable(1)(nn.Reshape(2, 2)(input - nn.Linear(3, 4) - nn.Scale(4))):split(2)
        local sum = nn.CAddTable()({a, nn.Tanh()(b)})
        nngraph.annotateNodes()
        local graph = nn.gModule({input}, {sum}):clone()
        local flat, gradient = graph:getParameters()
        local criterion, target, state, losses, name = nn.MSECriterion(), torch.Tensor {1, -1}, {}, {}
        local function feval()
           gradient:zero()
           local loss = criterion:forward(graph:forward(x), target)
           graph:backward(x, criterion:backward(graph.output, target))
           return loss, gradient
        end
        for i = 1, 20 do losses[i] = select(2, optim.sgd(feval, flat, {learningRate = 0.2}, state))[1] end
        for _, node in ipairs(graph.forwardnodes) do name = node.data.annotations.name or name end
        return losses[1], losses[20], name, state.evalCounter
    """)
    assert last < first / 20 and (name, steps) == ("sum", 20)


def test_optims_logger_and_confusion_matrix(run):
    assert run("""
        require 'optim'
        local matrix, logger = optim.ConfusionMatrix {'a', 'b'}, optim.Logger 'é.log'
        matrix:batchAdd(torch.Tensor {{1, 0}, {1, 0}}, torch.Tensor {1, 2})
        matrix:updateValids()
        logger:add {['% right'] = matrix.totalValid * 100}
        return matrix.mat[2][1], tostring(matrix):find 'global correct: 50' ~= nil
    """) == [1, True]
    assert Path("é.log").read_text().split() == ["%", "right", "5.0000e+01"]


def test_a_module_is_shared_with_python(session, run):
    net = torch.nn.Sequential().add(torch.nn.Linear(2, 2))
    session.put({"net": net})
    run("net:add(nn and nn.Tanh() or require('nn').Tanh()) net:get(1).weight:zero() net:get(1).bias:fill(1)")
    for each in (net, pickle.loads(pickle.dumps(net)), torch.deserialize(torch.serialize(net)), net.clone()):
        np.testing.assert_allclose(each.forward(torch.ones(2)), np.tanh([1, 1]))


@pytest.mark.parametrize("mode", ["binary", "ascii"])
def test_tables_keep_their_keys_cycles_and_sharing(run, mode):
    assert run(f"""
        local x, key = torch.ones(2, 2), {{}}
        local saved = {{x, x[1], [4] = false, [0] = 'zero', [true] = 1, [1.5] = key, [key] = x, empty = {{}}}}
        saved.self = saved
        torch.save('é.t7', saved, '{mode}')
        local t = torch.load('é.t7', '{mode}')
        t[1]:fill(3)
        return t.self == t, t[2][1], t[3], t[4], t[0], t[true], t[t[1.5]] == t[1], next(t.empty)
    """) == [True, 3, None, False, "zero", 1, True, None]
    assert torch.load("é.t7")[0] == "zero"


def test_a_long_chain_is_saved_without_recursion(run):
    source = """
        local chain, length = {}, 0
        for i = 1, 3000 do chain = {rest = chain} end
        chain = torch.deserialize(torch.serialize(chain))
        while chain.rest do chain, length = chain.rest, length + 1 end
        return length
    """
    assert run(source) == 3000


def test_functions_keep_their_upvalues(run, runtime):
    results = run("""
        local count, x = 10, torch.ones(2)
        local function factorial(n) return n < 2 and x[1] or n * factorial(n - 1) end
        local t = torch.deserialize(torch.serialize {
           factorial, function() count = count + 1 end, function() return count end,
        })
        t[2]()
        return t[1](4), t[3](), count
    """)
    assert results == [24, 10 if runtime == "Lua 5.1" else 11, 10]  # only LuaJIT can tell shared upvalues


def test_another_luas_function_is_inert_but_is_saved_again(run):
    saved = run("return torch.serializeToStorage(function() end)")
    raw = np.asarray(saved).tobytes().replace(b"\x1bL", b"\x1bX")
    Path("old.t7").write_bytes(raw)
    run("f = torch.load 'old.t7' torch.save('new.t7', f)")
    assert Path("new.t7").read_bytes() == raw
    with pytest.raises(lua.LuaError, match="saved by another Lua"):
        run("f()")


def test_a_class_reads_and_writes_itself(run):
    assert run("""
        local Packed = torch.class 'Packed'
        Packed.__version = 3
        function Packed:write(file) file:writeInt(self.n) file:writeObject(self.owner) end
        function Packed:read(file, version)
           self.n, self.owner, self.was = file:readInt(), file:readObject(), version
        end
        local outer = {packed = _G.Packed(), 'first'}
        outer.packed.n, outer.packed.owner, outer.packed.lost = 5, outer, true
        local t = torch.deserializeFromStorage(torch.serializeToStorage(outer))
        return t.packed.n, t.packed.owner == t, t[1], t.packed.was, t.packed.lost
    """) == [5, True, "first", 3, None]


def test_a_file_remembers_objects_and_takes_a_hook(run):
    assert run("""
        local file, shared = torch.MemoryFile():binary(), {}
        file:writeObject {shared}
        local function hook(value) return torch.isTensor(value) and value:float() or value end
        file:writeObject({shared, torch.ones(1)}, nil, hook)
        local first, second = file:seek(1):readObject(), file:readObject()
        return first[1] == second[1], second[2]:type(), torch.type(file)
    """) == [True, "torch.FloatTensor", "torch.MemoryFile"]


def test_what_cannot_be_saved_or_loaded_is_named(run, capsys):
    run("torch.class 'Thing' thing = Thing() thing.log = io.stdout torch.save('kept.t7', thing)")
    assert "the field log of Thing cannot be saved" in capsys.readouterr().err
    kept = Path("kept.t7").read_bytes()
    for value in (
        "{a = {b = io.stdout}}",
        "{a = {b = torch.add}}",
        "{a = {b = coroutine.create(function() end)}}",
    ):
        with pytest.raises(lua.LuaError, match=r"stdin:1: save: at 'a\.b': cannot save"):
            run(f"torch.save('kept.t7', {value})")
    assert Path("kept.t7").read_bytes() == kept
    with pytest.raises(lua.LuaError, match="unknown Torch class <Thing>"):
        run("debug.getregistry().Thing = nil torch.load 'kept.t7'")


def test_loading_runs_no_function_from_the_file(run):
    run("""
        require 'nn'
        local layer = nn.Identity()
        for name in pairs(torch.getmetatable 'nn.Module') do layer[name] = function() has_run = true end end
        layer._upgrade = layer.type
        torch.deserialize(torch.serialize(layer))
    """)
    assert run("return has_run") is None


def test_files_are_flushed_though_left_open(run):
    run("a = torch.DiskFile('a.txt', 'w') a:writeString 'é' b = io.open('b.txt', 'w') b:write 'b'")
    assert (Path("a.txt").read_bytes(), Path("b.txt").read_text()) == ("é".encode(), "b")
