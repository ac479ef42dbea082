"""`cutorch`, `cunn` and `cudnn` on the CPU."""

import pytest
from click.testing import CliRunner
from tensorglot.repl import lua
from tensorglot.repl.cli import main


@pytest.fixture
def run_on_cpu(run, monkeypatch):
    monkeypatch.setenv("TENSORGLOT_CUDA_ON_CPU", "1")
    run("require 'cudnn'")
    return run


@pytest.mark.parametrize("name", ["cutorch", "cunn", "cudnn"])
def test_it_has_to_be_asked_for(run, name, monkeypatch):
    monkeypatch.delenv("TENSORGLOT_CUDA_ON_CPU", raising=False)
    assert run(f"return (pcall(require, '{name}')), {name}, torch.CudaTensor") == [False, None, None]
    with pytest.raises(lua.LuaError, match=r"--cuda-on-cpu.*TENSORGLOT_CUDA_ON_CPU=1"):
        run(f"require '{name}'")


def test_the_flag(monkeypatch):
    monkeypatch.setenv("TENSORGLOT_CUDA_ON_CPU", "0")
    result = CliRunner().invoke(
        main, ["run", "--cuda-on-cpu", "-l", "cutorch", "-e", "print(cutorch.getDeviceCount())"]
    )
    assert result.output == "1\n"


def test_a_transfer_is_a_copy(run_on_cpu):
    assert run_on_cpu("""
        local host = torch.FloatTensor {1, 2}
        local x = host:cuda()
        local back = x:float()
        x:cuda():mul(10)
        return host[1], back[1], x[1], x:index(1, torch.CudaTensor {2})[1],
           torch.isTypeOf(x, 'torch.CudaTensor'),
           torch.ones(1):type('torch.CudaLongTensor'):type(), torch.CudaStorage(3):size()
    """) == [1, 1, 10, 20, True, "torch.LongTensor", 3]


def test_a_network_gives_what_nns_does(run_on_cpu):
    assert run_on_cpu("""
        local net = nn.Sequential():add(cudnn.SpatialConvolution(1, 2, 2, 2):fastest()):add(cudnn.ReLU(true))
        local wrapped = nn.DataParallelTable(1):add(net, {1}):threads(function() end):cuda()
        local x, target = torch.rand(2, 1, 3, 3):cuda(), torch.ones(2, 2, 2):cuda()
        local loss = cudnn.SpatialCrossEntropyCriterion():cuda():forward(wrapped:forward(x), target)
        local plain = cudnn.convert(net:clone(), nn)
        local rows = plain:forward(x):permute(1, 3, 4, 2):contiguous():view(-1, 2)
        return torch.type(plain:get(1)), wrapped:type(), net.output:type(),
           math.abs(nn.CrossEntropyCriterion():cuda():forward(rows, target:view(-1)) - loss) < 1e-6
    """) == ["nn.SpatialConvolution", "torch.CudaTensor", "torch.FloatTensor", True]
