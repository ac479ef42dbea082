"""LLVM code for the scalar, memory and thread primitives. Imported only when compiling."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from . import halves, primitives

Emit = Callable[[Any, Any, Any, Any], Any]
"""numba's code generator: (context, builder, signature, values) to an LLVM value."""

I32: Any = ir.IntType(32)
I64: Any = ir.IntType(64)


def lowers(function: Any, result_type: Callable[..., Any], *accepts: Any) -> Callable[[Emit], Emit]:
    """Teach numba a function. `result_type` maps argument types to the result's, or to None."""

    def register(emit: Emit) -> Emit:
        extending.type_callable(function)(lambda context: result_type)
        extending.lower_builtin(function, *(accepts or [types.VarArg(types.Any)]))(emit)
        return emit

    return register


def element(model: Any) -> Any:
    """The number type of a pointer, vector, scalar class or number."""
    return types.unliteral(getattr(model, "dtype", model))


def call_llvm(builder: Any, name: str, result: Any, values: list[Any]) -> Any:
    """Call an external function or an LLVM intrinsic, declaring it if need be."""
    prototype = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), values)


def call_intrinsic(builder: Any, name: str, *values: Any) -> Any:
    """An LLVM intrinsic whose operands and result are scalars or vectors of one type."""
    kind = values[0].type
    suffix = f"v{kind.count}{kind.element.intrinsic_name}" if hasattr(kind, "count") else kind.intrinsic_name
    return call_llvm(builder, f"llvm.{name}.{suffix}", kind, [*values])


def _convert(context: Any, builder: Any, value: Any, source: Any, target: Any) -> Any:
    if isinstance(source, types.Float) and isinstance(target, types.Integer):
        # Through int64, so that narrow integers wrap; out of range is the x86 result everywhere.
        magnitude = call_intrinsic(builder, "fabs", value)
        fits = builder.fcmp_ordered("<", magnitude, value.type(2.0**63))
        value, source = builder.select(fits, builder.fptosi(value, I64), I64(-(2**63))), types.int64
    return context.cast(builder, value, source, target)


@lowers(primitives.like, lambda model, value: element(model))
def _like(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _convert(context, builder, values[1], signature.args[1], signature.return_type)


def _is_single(model: Any) -> bool:
    return element(model).bitwidth == 32


@lowers(primitives.by_precision, lambda model, single, double: single if _is_single(model) else double)
def _by_precision(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return values[1 if _is_single(signature.args[0]) else 2]


@lowers(primitives.is_float, lambda model: types.boolean)
def _is_float(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.get_constant(types.boolean, isinstance(element(signature.args[0]), types.Float))


@lowers(primitives.modular, lambda value: types.uint64 if isinstance(value, types.Integer) else value)
def _modular(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.cast(builder, values[0], signature.args[0], signature.return_type)


def _named_result_type(name: Any, value: Any, other: Any = None) -> Any:
    return value if isinstance(name, types.StringLiteral) else None


@lowers(primitives.rounded_to, _named_result_type)
def _rounded_to(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    name = signature.args[0].literal_value
    return halves.widened(builder, name, halves.narrowed(builder, name, values[1]))


@lowers(primitives.intrinsic, _named_result_type)
def _intrinsic(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return call_intrinsic(builder, signature.args[0].literal_value, *values[1:])


@lowers(primitives.select, lambda condition, chosen, otherwise: chosen)
def _select(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    otherwise = context.cast(builder, values[2], signature.args[2], signature.return_type)
    return builder.select(values[0], values[1], otherwise)


@lowers(primitives.fma, lambda a, b, c: a)
def _fma(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    typed = [context.cast(builder, v, t, signature.return_type) for v, t in zip(values, signature.args)]
    return call_intrinsic(builder, "fma", *typed)


@lowers(primitives.polynomial, lambda x, coefficients: x)
def _polynomial(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    terms = zip(cgutils.unpack_tuple(builder, values[1]), signature.args[1])
    *lower, result = (context.cast(builder, term, kind, signature.return_type) for term, kind in terms)
    for coefficient in reversed(lower):
        result = call_intrinsic(builder, "fma", result, values[0], coefficient)
    return result


@lowers(primitives.to_bits, lambda value: types.int32 if _is_single(value) else types.int64)
def _to_bits(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.bitcast(values[0], context.get_value_type(signature.return_type))


@lowers(primitives.from_bits, lambda model, bits: element(model))
def _from_bits(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    integer = types.int32 if _is_single(signature.return_type) else types.int64
    bits = context.cast(builder, values[1], signature.args[1], integer)
    return builder.bitcast(bits, context.get_value_type(signature.return_type))


class _BoolPointer(types.CPointer):
    """numba's own pointer to bools reads the raw byte, which may be any but 0 for true, and cannot write."""


extending.register_model(_BoolPointer)(extending.models.PointerModel)


def pointer_type(dtype: Any) -> Any:
    """The type of a kernel's pointer to these elements."""
    return (_BoolPointer if dtype == types.boolean else types.CPointer)(dtype)


@extending.lower_builtin(operator.getitem, _BoolPointer, types.Integer)
def _read_bool(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.is_not_null(builder, builder.load(builder.gep(values[0], [values[1]])))


@extending.lower_builtin(operator.setitem, _BoolPointer, types.Integer, types.Boolean)
def _write_bool(context: Any, builder: Any, signature: Any, values: Any) -> None:
    builder.store(builder.zext(values[2], ir.IntType(8)), builder.gep(values[0], [values[1]]))


class HalfPointer(types.CPointer):
    """A pointer to the 16 bits of each "float16" or "bfloat16". numba takes them for float32."""

    def __init__(self, stored: str) -> None:
        super().__init__(types.float32)
        self.stored, self.name = stored, f"{stored}*"

    @property
    def key(self) -> Any:
        return self.stored


@extending.register_model(HalfPointer)
class _HalfPointerModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: HalfPointer) -> None:
        super().__init__(manager, kind, ir.IntType(16).as_pointer())


def from_memory(builder: Any, pointer: Any, data: Any) -> Any:
    """The number or vector for what was loaded through a pointer of some type."""
    return halves.widened(builder, pointer.stored, data) if isinstance(pointer, HalfPointer) else data


def to_memory(builder: Any, pointer: Any, value: Any) -> Any:
    """What to store through a pointer of some type, for a number or vector."""
    return halves.narrowed(builder, pointer.stored, value) if isinstance(pointer, HalfPointer) else value


@extending.lower_builtin(operator.getitem, HalfPointer, types.Integer)
def _read_half(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return from_memory(builder, signature.args[0], builder.load(builder.gep(values[0], [values[1]])))


@extending.lower_builtin(operator.setitem, HalfPointer, types.Integer, types.Any)
def _write_half(context: Any, builder: Any, signature: Any, values: Any) -> None:
    builder.store(to_memory(builder, signature.args[0], values[2]), builder.gep(values[0], [values[1]]))


def _stack_type(model: Any, count: Any) -> Any:
    return pointer_type(element(model)) if isinstance(count, types.IntegerLiteral) else None


@lowers(primitives.stack, _stack_type)
def _stack(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    item = context.get_data_type(signature.return_type.dtype)
    count = signature.args[1].literal_value
    if count * context.get_abi_sizeof(item) > primitives.MOST_STACK_BYTES:
        raise TypeError(f"{count} elements are too many for the stack; use scratch memory")
    memory: Any = cgutils.alloca_once(builder, item, size=count)
    memory.align = 64
    return memory


@lowers(primitives.pointer_to, lambda model, address: pointer_type(element(model)))
def _pointer_to(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    convert = builder.bitcast if isinstance(signature.args[1], types.CPointer) else builder.inttoptr
    return convert(values[1], context.get_value_type(signature.return_type))


@lowers(primitives.address_of, lambda pointer: types.int64)
def _address_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ptrtoint(values[0], I64)


@lowers(primitives.prefetch, lambda pointer: types.none)
def _prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = builder.bitcast(values[0], cgutils.voidptr_t)
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), [address, I32(0), I32(3), I32(1)])
    return context.get_dummy_value()


def _operand_scope(module: Any) -> Any:
    """The alias scope that `read_each` reads in and `write_result` stays out of."""
    domain = module.add_metadata([ir.MetaDataString(module, "elementwise")])
    return module.add_metadata([module.add_metadata([ir.MetaDataString(module, "operands"), domain])])


@lowers(primitives.read_each, lambda operands, position: types.Tuple([element(each) for each in operands]))
def _read_each(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    items = []
    for operand, kind in zip(cgutils.unpack_tuple(builder, values[0]), signature.args[0]):
        if isinstance(kind, types.CPointer):
            data = builder.load(builder.gep(operand, [values[1]], inbounds=True))
            data.set_metadata("alias.scope", _operand_scope(builder.module))
            operand = context.data_model_manager[kind.dtype].from_data(
                builder, from_memory(builder, kind, data)
            )
        items.append(operand)
    return context.make_tuple(builder, signature.return_type, items)


@lowers(primitives.write_result, lambda target, position, value: types.none)
def _write_result(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0].dtype
    value = _convert(context, builder, values[2], signature.args[2], kind)
    data = to_memory(builder, signature.args[0], context.data_model_manager[kind].as_data(builder, value))
    written = builder.store(data, builder.gep(values[0], [values[1]], inbounds=True))
    written.set_metadata("noalias", _operand_scope(builder.module))
    return context.get_dummy_value()


def _unpacked_type(words: Any, models: Any) -> Any:
    return models.instance_type


@lowers(primitives.unpack, _unpacked_type)
def _unpack(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    items = []
    for position, kind in enumerate(signature.return_type):
        word = builder.load(builder.gep(values[0], [I64(position)]))
        if isinstance(kind, types.CPointer):
            items.append(builder.inttoptr(word, context.get_value_type(kind)))
        elif isinstance(kind, types.Float):
            items.append(context.cast(builder, builder.bitcast(word, ir.DoubleType()), types.float64, kind))
        else:
            items.append(context.cast(builder, word, types.int64, kind))
    return context.make_tuple(builder, signature.return_type, items)


@lowers(primitives.atomic_load, lambda cell: types.int64)
def _atomic_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load_atomic(values[0], "seq_cst", 8)


@lowers(primitives.atomic_add, lambda cell, amount: types.int64)
def _atomic_add(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.atomic_rmw("add", values[0], values[1], "seq_cst")


@lowers(primitives.atomic_replace, lambda cell, expected, value: types.boolean)
def _atomic_replace(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(builder.cmpxchg(*values, "seq_cst", "seq_cst"), 1)


@lowers(primitives.call_entry, lambda entry, words, start, stop: types.none)
def _call_entry(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    prototype = ir.FunctionType(ir.VoidType(), [value.type for value in values[1:]])
    builder.call(builder.inttoptr(values[0], prototype.as_pointer()), values[1:])
    return context.get_dummy_value()


def _c_result_type(name: Any, model: Any, arguments: Any) -> Any:
    return element(model) if isinstance(name, types.StringLiteral) else None


@lowers(primitives.call_c, _c_result_type)
def _call_c(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    arguments = cgutils.unpack_tuple(builder, values[2], len(signature.args[2]))
    result = context.get_value_type(signature.return_type)
    return call_llvm(builder, signature.args[0].literal_value, result, arguments)
