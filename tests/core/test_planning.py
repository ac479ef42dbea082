"""Plans are remembered by layout, within a bound, and never outlive the layout that they were made for."""

import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import ops, planning
from tensorglot.core.errors import ShapeError
from tensorglot.core.tensor import become, resize


def test_a_plan_is_made_once_and_a_failed_check_every_time():
    made = []

    @planning.planned
    def plans(size):
        made.append(size)
        if size < 0:
            raise ShapeError("negative")
        return size

    for _ in range(2):
        assert plans[3] == 3
        with pytest.raises(ShapeError):
            plans[-1]
    assert made == [3, -1, -1]


def test_all_ops_share_one_bound():
    first, second = planning.planned(str), planning.planned(str)
    for key in range(planning.MOST_PLANS):
        assert first[key] == second[key] == str(key)
        assert len(first) + len(second) <= planning.MOST_PLANS


@pytest.mark.parametrize(
    "change",
    [
        lambda x: resize(x, (2, 2)),
        lambda x: resize(x, (3, 2), (1, 3)),
        lambda x: become(x, tensor(np.arange(5.0))),
        lambda x: ops.restride_in_place(x, ops.t(x)),
    ],
)
def test_a_tensor_whose_header_changes_gets_another_plan(change):
    x = ops.exp(tensor(np.arange(6.0).reshape(2, 3) / 4))
    ops.exp(x)
    change(x)
    np.testing.assert_allclose(np.asarray(ops.exp(x)), np.exp(np.asarray(x)), strict=True)
