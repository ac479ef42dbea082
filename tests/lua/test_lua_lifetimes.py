"""Identity and lifetime across the bridge, while Lua's collector is busy."""

import gc

import pytest
from tensorglot.frontends import lua_style as torch

COLLECTORS = {
    "default": "",
    "eager": "collectgarbage('setpause', 100) collectgarbage('setstepmul', 400)",
    "slow": "collectgarbage('setpause', 100) collectgarbage('setstepmul', 110)",
    "whole cycles": "collectgarbage('setstepmul', 0)",
    "stopped": "collectgarbage 'stop'",
}

STRESS = """
require 'nn'
local seed = 7
local function random(n) seed = seed * 16807 % 2147483647 return seed % n + 1 end

local x, kept, revived = torch.range(1, 4), {}, {}
local net = nn.Sequential():add(nn.Module())
net:get(1).updateOutput = function(_, input) return {input[1], input[2]} end

local file = torch.MemoryFile()
file:writeString 'a'

local actions = {
   function(entry) -- results that Lua already holds
      local values, places = torch.max(entry.values, entry.places, x, 1)
      assert(rawequal(values, entry.values) and rawequal(places, entry.places))
   end,
   function(entry) assert(rawequal(entry.own:mul(1), entry.own)) end,
   function(entry) assert(rawequal(net:forward({x, entry.own})[2], entry.own)) end,
   function(entry) assert(entry.own:storage()[1] == entry.number) end,
   function() -- an object that Python holds, and Lua holds only now and then
      assert(file:storage():string():sub(1, 1) == 'a')
   end,
   function(entry) -- a finaliser that calls Python, and revives a tensor
      local proxy, own, number = newproxy(true), entry.own:clone(), entry.number
      getmetatable(proxy).__gc = function()
         for _ = 1, 3 do own:narrow(1, 1, 1) end
         revived[#revived + 1] = {own, number}
      end
   end,
   function() if random(40) == 1 then collectgarbage('step', 50) end end,
   function() if random(200) == 1 then collectgarbage() end end,
}

for number = 1, 1500 do
   kept[random(300)] = {
      number = number, own = torch.Tensor {number}, values = x.new(), places = torch.LongTensor(),
   }
   for _ = 1, 3 do
      x:narrow(1, 1, 1)
      local entry = kept[random(300)]
      if entry then actions[random(#actions)](entry) end
   end
end
collectgarbage()
for _, entry in pairs(kept) do assert(entry.own[1] == entry.number) end
assert(#revived > 100)
for _, each in ipairs(revived) do assert(each[1][1] == each[2]) end
"""


def tensors_alive():
    return sum(type(each) is torch.Tensor for each in gc.get_objects())


@pytest.mark.parametrize("collector", COLLECTORS)
def test_objects_keep_their_identity_and_are_freed(session, collector):
    before = tensors_alive()
    session.evaluate(COLLECTORS[collector] + STRESS)
    session.evaluate("collectgarbage() collectgarbage() collectgarbage()")
    assert tensors_alive() <= before


def test_a_number_is_never_taken_for_a_handle(session, run):
    x = torch.zeros(1)
    session.put({"x": x, "number": 2**52 + id(x)})
    assert run("return x:fill(number)[1] == number, torch.Tensor {number}[1] == number") == [True, True]
    assert run("return 1 / x:fill(-1 / math.huge)[1]") == float("-inf")
