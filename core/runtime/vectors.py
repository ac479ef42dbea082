"""A SIMD vector type for numba, and LLVM code for its primitives. Imported only when compiling.

Explicit vectors fix the order of a reduction in the source. Letting LLVM reassociate instead
would make results depend on the CPU, and would delete the rounding tricks in `kernels.scalars`.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import extending, types

from . import primitives
from .lowering import I32, I64, call_intrinsic, call_llvm, element, from_memory, lowers, to_memory


class Vector(types.Type):
    """`lanes` numbers of one type."""

    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"Vector({dtype}, {lanes})")


@extending.register_model(Vector)
class _VectorModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(
            manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.lanes)
        )


def _shuffle(builder: Any, a: Any, b: Any, order: Iterable[int]) -> Any:
    lanes = [I32(lane) for lane in order]
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(I32, len(lanes)), lanes))


def _stored_type(pointer: Any, lanes: int) -> Any:
    return ir.VectorType(pointer.type.pointee, lanes)


def _load(builder: Any, pointer: Any, lanes: int) -> Any:
    return builder.load(builder.bitcast(pointer, _stored_type(pointer, lanes).as_pointer()), align=1)


def _store(builder: Any, pointer: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(pointer, vector.type.as_pointer()), align=1)


def _compare(builder: Any, symbol: str, dtype: Any, a: Any, b: Any) -> Any:
    if isinstance(dtype, types.Float):
        return (builder.fcmp_unordered if symbol == "!=" else builder.fcmp_ordered)(symbol, a, b)
    return (builder.icmp_signed if dtype.signed else builder.icmp_unsigned)(symbol, a, b)


def _vector_of(model: Any, lanes: Any) -> Any:
    return Vector(element(model), lanes.literal_value) if isinstance(lanes, types.IntegerLiteral) else None


def _unforeseen(builder: Any, number: int) -> Any:
    """An int64 that LLVM cannot see through."""
    with builder.goto_entry_block():
        return builder.asm(ir.FunctionType(I64, [I64]), "", "=r,0", [I64(number)], side_effect=False)


def _loaded_type(source: Any, lanes: Any) -> Any:
    return _vector_of(types.uint8 if source.dtype == types.boolean else source, lanes)


def _as_numbers(builder: Any, data: Any, source: Any) -> Any:
    """Loaded lanes, with bools as bytes of 0 or 1. Other libraries write any byte but 0 for true."""
    if source.dtype != types.boolean:
        return from_memory(builder, source, data)
    # LLVM would turn a minimum with 1 into a mask, which widens at half the speed.
    ones = _broadcast(builder, builder.trunc(_unforeseen(builder, 1), data.type.element), data.type.count)
    return builder.select(builder.icmp_unsigned("<", data, ones), data, ones)


@lowers(primitives.load, _loaded_type)
def _load_vector(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = _load(builder, values[0], signature.return_type.lanes)
    return _as_numbers(builder, data, signature.args[0])


@lowers(primitives.load_every, lambda source, step, lanes: _loaded_type(source, lanes))
def _load_every(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    vector = _stored_type(values[0], signature.return_type.lanes)(ir.Undefined)
    for lane in range(signature.return_type.lanes):
        item = builder.load(builder.gep(values[0], [builder.mul(values[1], I64(lane))]))
        vector = builder.insert_element(vector, item, I32(lane))
    return _as_numbers(builder, vector, signature.args[0])


@lowers(primitives.store, lambda target, vector: types.none if target.dtype == vector.dtype else None)
def _store_vector(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    _store(builder, values[0], to_memory(builder, signature.args[0], values[1]))
    return context.get_dummy_value()


@lowers(primitives.splat, _vector_of)
def _splat(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _broadcast(builder, values[0], signature.return_type.lanes)


def _widened_type(value: Any) -> Any:
    wide = types.float64 if isinstance(element(value), types.Float) else types.int64
    return Vector(wide, value.lanes) if isinstance(value, Vector) else wide


@lowers(primitives.widen, _widened_type)
def _widen(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    source = element(signature.args[0])
    if source == element(signature.return_type):
        return values[0]
    integer_extension = builder.sext if getattr(source, "signed", False) else builder.zext
    extend = builder.fpext if isinstance(source, types.Float) else integer_extension
    return extend(values[0], context.get_value_type(signature.return_type))


@lowers(primitives.narrowed, lambda model, vector: Vector(element(model), vector.lanes))
def _narrowed(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.fptrunc(values[1], context.get_value_type(signature.return_type))


@lowers(primitives.add_widened, lambda total, vector: total if total == _widened_type(vector) else None)
def _add_widened(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    wide = _widen(context, builder, signature.replace(args=signature.args[1:]), values[1:])
    if not isinstance(signature.return_type.dtype, types.Float):
        return builder.add(values[0], wide)
    # Conversions occupy the CPU's adders, so add on its multipliers, by a 1 that LLVM cannot see through.
    one = builder.bitcast(_unforeseen(builder, 0x3FF << 52), ir.DoubleType())
    ones = _broadcast(builder, one, signature.return_type.lanes)
    return call_intrinsic(builder, "fma", wide, ones, values[0])


@lowers(primitives.add_pair_products, lambda a, b, total: total)
def _add_pair_products(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    register, result = ir.VectorType(ir.FloatType(), 16), values[2]
    prototype, lanes = ir.FunctionType(register, [register] * 3), result.type.count
    for first in range(0, lanes, 16):  # llvmlite has no bfloat type, which LLVM's own intrinsic takes
        parts = [_shuffle(builder, each, each, range(first, first + 16)) for each in values]
        part = builder.asm(prototype, "vdpbf16ps $2, $1, $0", "=v,v,v,0", parts, side_effect=False)
        spread = _shuffle(builder, part, part, [lane % 16 for lane in range(lanes)])
        result = _shuffle(builder, result, spread, [i + lanes * (0 <= i - first < 16) for i in range(lanes)])
    return result


@lowers(primitives.keep_compact, lambda: types.none)
def _keep_compact(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.function.attributes.discard("alwaysinline")
    builder.function.attributes.update(("noinline", "optsize"))
    return context.get_dummy_value()


def _fold_lanes(builder: Any, vector: Any, combine: Callable[[Any, Any], Any]) -> Any:
    while (half := vector.type.count // 2) >= 1:
        low, high = (_shuffle(builder, vector, vector, range(at, at + half)) for at in (0, half))
        vector = combine(low, high)
    return builder.extract_element(vector, I32(0))


@lowers(primitives.lane_sum, lambda vector: vector.dtype)
def _lane_sum(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    floating = isinstance(signature.return_type, types.Float)
    return _fold_lanes(builder, values[0], builder.fadd if floating else builder.add)


@lowers(primitives.lane_max, lambda vector: vector.dtype)
def _lane_max(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    def larger(a: Any, b: Any) -> Any:
        return builder.select(_compare(builder, ">", signature.return_type, a, b), a, b)

    return _fold_lanes(builder, values[0], larger)


@lowers(primitives.any_lane, lambda mask: types.boolean)
def _any_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    bits: Any = ir.IntType(signature.args[0].lanes)
    return builder.icmp_unsigned("!=", builder.bitcast(values[0], bits), bits(0))


@lowers(primitives.transpose_4x4, lambda source, source_pitch, target, target_pitch: types.none)
def _transpose_4x4(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    source, source_pitch, target, target_pitch = values
    rows = [_load(builder, builder.gep(source, [builder.mul(source_pitch, I64(i))]), 4) for i in range(4)]
    if signature.args[0] != signature.args[2]:
        rows = [
            to_memory(builder, signature.args[2], from_memory(builder, signature.args[0], row))
            for row in rows
        ]
    for _ in range(2):  # two perfect shuffles of four rows transpose them
        halves = ((0, 4, 1, 5), (2, 6, 3, 7))
        rows = [_shuffle(builder, rows[i], rows[i + 2], half) for i in range(2) for half in halves]
    for i, row in enumerate(rows):
        _store(builder, builder.gep(target, [builder.mul(target_pitch, I64(i))]), row)
    return context.get_dummy_value()


def _broadcast(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(ir.Undefined)
    return _shuffle(builder, builder.insert_element(empty, value, I32(0)), empty, [0] * lanes)


@lowers(primitives.lanes_between, lambda first, stop, lanes: _vector_of(types.boolean, lanes))
def _lanes_between(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    lanes = signature.return_type.lanes
    numbers = ir.Constant(ir.VectorType(I32, lanes), [I32(lane) for lane in range(lanes)])

    def from_lane(bound: Any) -> Any:
        bound = call_llvm(builder, "llvm.smax.i64", I64, [bound, I64(0)])
        bound = call_llvm(builder, "llvm.smin.i64", I64, [bound, I64(lanes)])
        return builder.icmp_signed(">=", numbers, _broadcast(builder, builder.trunc(bound, I32), lanes))

    return builder.and_(from_lane(values[0]), builder.not_(from_lane(values[1])))


def _masked(action: str, kind: Any) -> str:
    return f"llvm.masked.{action}.v{kind.count}{kind.element.intrinsic_name}.p0"


@lowers(
    primitives.load_where, lambda source, mask, otherwise: _loaded_type(source, types.literal(mask.lanes))
)
def _load_where(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    vector = signature.return_type
    kind = _stored_type(values[0], vector.lanes)
    otherwise = context.cast(builder, values[2], signature.args[2], vector.dtype)
    rest = _broadcast(builder, to_memory(builder, signature.args[0], otherwise), vector.lanes)
    data = call_llvm(builder, _masked("load", kind), kind, [values[0], I32(1), values[1], rest])
    return _as_numbers(builder, data, signature.args[0])


@lowers(
    primitives.store_where, lambda target, mask, vector: types.none if target.dtype == vector.dtype else None
)
def _store_where(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    target, mask, vector = *values[:2], to_memory(builder, signature.args[0], values[2])
    call_llvm(builder, _masked("store", vector.type), ir.VoidType(), [vector, target, I32(1), mask])
    return context.get_dummy_value()


@lowers(primitives.even_lanes, lambda vector: Vector(vector.dtype, vector.lanes // 2))
def _even_lanes(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _shuffle(builder, values[0], values[0], range(0, signature.args[0].lanes, 2))


@lowers(primitives.thirds, lambda first, second, third: types.UniTuple(first, 3))
def _thirds(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (first, second, third), lanes = values, signature.args[0].lanes
    front, back = (_shuffle(builder, *pair, range(2 * lanes)) for pair in ((first, second), (third, third)))
    hands = [_shuffle(builder, front, back, range(start, 3 * lanes, 3)) for start in range(3)]
    return context.make_tuple(builder, signature.return_type, hands)


@lowers(primitives.interleave, lambda even, odd: Vector(even.dtype, 2 * even.lanes) if even == odd else None)
def _interleave(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    lanes = signature.args[0].lanes
    return _shuffle(
        builder, values[0], values[1], [lane + half for lane in range(lanes) for half in (0, lanes)]
    )


def _lower_arithmetic(functions: Iterable[Any], floating: str, integral: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        is_floating = isinstance(signature.return_type.dtype, types.Float)
        return getattr(builder, floating if is_floating else integral)(*values)

    for function in functions:
        lowers(function, lambda a, b: a if isinstance(a, Vector) and a == b else None, Vector, Vector)(emit)


def _lower_comparison(function: Any, symbol: str) -> None:
    def mask_type(a: Any, b: Any) -> Any:
        return Vector(types.boolean, a.lanes) if isinstance(a, Vector) and a == b else None

    @lowers(function, mask_type, Vector, Vector)
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _compare(builder, symbol, signature.args[0].dtype, *values)


_lower_arithmetic((operator.add, operator.iadd), "fadd", "add")
_lower_arithmetic((operator.sub, operator.isub), "fsub", "sub")
_lower_arithmetic((operator.mul, operator.imul), "fmul", "mul")
_lower_arithmetic((operator.truediv,), "fdiv", "sdiv")
_lower_arithmetic((operator.or_, operator.ior), "or_", "or_")
_lower_arithmetic((operator.and_, operator.iand), "and_", "and_")
_lower_comparison(operator.ge, ">=")
_lower_comparison(operator.le, "<=")
_lower_comparison(operator.gt, ">")
_lower_comparison(operator.lt, "<")
_lower_comparison(operator.eq, "==")
_lower_comparison(operator.ne, "!=")


def _advanced_type(pointer: Any, elements: Any) -> Any:
    return pointer if isinstance(pointer, types.CPointer) and isinstance(elements, types.Integer) else None


@lowers(operator.add, _advanced_type, types.CPointer, types.Integer)
@lowers(operator.iadd, _advanced_type, types.CPointer, types.Integer)
def _advance(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.gep(values[0], [context.cast(builder, values[1], signature.args[1], types.int64)])
