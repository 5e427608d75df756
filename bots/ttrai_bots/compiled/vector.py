"""The few inner loops that must run as vector instructions, written in LLVM's portable vector IR.

Numba's plain loops do not get there: these rows are too short for its loop vectoriser, and a
layer's sums would go back to memory after every input. Nothing here checks bounds. Every array
must be contiguous, and a record stands for the array of its fields.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba.core import cgutils, types

if TYPE_CHECKING:

    def intrinsic(definition: Any) -> Any: ...

else:
    from numba.extending import intrinsic

BLOCK = 32
"""Rows of bytes are padded to a multiple of this."""

_FLOAT = ir.FloatType()
_MASK = ir.IntType(64)
_BYTES = ir.VectorType(ir.IntType(8), BLOCK)
# As many sums as fit in the registers, with some to spare.
_AVX2_SUMS, _AVX512_SUMS = 96, 384


def _bytes(kind: Any) -> int:
    return int(kind.size if isinstance(kind, types.Record) else kind.size * kind.nitems)


def _address(context: Any, builder: Any, kind: Any, value: Any, element: Any) -> Any:
    data = value if isinstance(kind, types.Record) else context.make_array(kind)(context, builder, value).data
    return builder.bitcast(data, element.as_pointer())


def _vector_at(builder: Any, start: Any, offset: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(start, [offset]), vector.as_pointer())


def _broadcast(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    kind = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def clear(_: Any, target: Any) -> Any:
    """Zero a record, or an array that is a field of one."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = _address(context, builder, target, arguments[0], ir.IntType(8))
        cgutils.memset(builder, start, cgutils.intp_t(_bytes(target)), 0)

    return types.void(target), generate


@intrinsic
def copy(_: Any, target: Any, source: Any) -> Any:
    """Copy a record, or an array that is a field of one, onto another of the same size."""
    if _bytes(target) != _bytes(source):
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to = _address(context, builder, target, arguments[0], ir.IntType(8))
        start = _address(context, builder, source, arguments[1], ir.IntType(8))
        cgutils.raw_memcpy(builder, to, start, cgutils.intp_t(_bytes(target)), 1)

    return types.void(target, source), generate


@intrinsic
def relax(_: Any, row: Any, at: Any, through: Any, start: Any, extra: Any, width: Any) -> Any:
    """`row[at + i] = min(row[at + i], through[start + i] + extra)` for i below `width`.

    The arrays hold signed bytes, and the sum stops at 127.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to = builder.gep(_address(context, builder, row, arguments[0], _BYTES.element), [arguments[1]])
        via = builder.gep(_address(context, builder, through, arguments[2], _BYTES.element), [arguments[3]])
        step = _broadcast(builder, arguments[4], _BYTES)
        zero, block = cgutils.intp_t(0), cgutils.intp_t(BLOCK)
        with cgutils.for_range_slice(builder, zero, arguments[5], block) as (offset, _count):
            target = _vector_at(builder, to, offset, _BYTES)
            leg = builder.load(_vector_at(builder, via, offset, _BYTES), align=1)
            longer = _call(builder, f"llvm.sadd.sat.v{BLOCK}i8", leg, step)
            best = _call(builder, f"llvm.smin.v{BLOCK}i8", builder.load(target, align=1), longer)
            latch = builder.store(best, target, align=1)
        _forbid_unrolling(builder, latch)

    return types.void(row, types.intp, through, types.intp, types.int8, types.intp), generate


def _forbid_unrolling(builder: Any, inside: Any) -> None:
    """A row is one or two blocks on a published map, so an unrolled loop would be all overhead."""
    module = builder.module
    option = module.add_metadata([ir.MetaDataString(module, "llvm.loop.unroll.disable")])
    loop = ir.values.MDValue(module, [], name=str(len(module.metadata)))
    loop.operands = (loop, option)
    inside.parent.terminator.set_metadata("llvm.loop", loop)


def _load(builder: Any, start: Any, offset: Any, count: int) -> Any:
    return builder.load(_vector_at(builder, start, offset, ir.VectorType(_FLOAT, count)), align=4)


@contextmanager
def _each_input(builder: Any, inputs: Any, first: int, count: int, test: str) -> Iterator[Any]:
    """Loop over the places of those inputs that pass `test` against zero, by the bits of a mask."""
    values = _load(builder, inputs, cgutils.intp_t(first), count)
    mask = builder.bitcast(builder.fcmp_ordered(test, values, values.type(None)), ir.IntType(count))
    left = cgutils.alloca_once_value(builder, builder.zext(mask, _MASK))
    check, body, done = (builder.append_basic_block(name) for name in ("check", "input", "done"))
    builder.branch(check)
    builder.position_at_end(check)
    bits = builder.load(left)
    builder.cbranch(builder.icmp_unsigned("!=", bits, _MASK(0)), body, done)
    builder.position_at_end(body)
    builder.store(builder.and_(bits, builder.sub(bits, _MASK(1))), left)
    yield builder.add(builder.cttz(bits, cgutils.true_bit), _MASK(first))
    builder.branch(check)
    builder.position_at_end(done)


def _dot(builder: Any, test: str, to: Any, bias: Any, weights: Any, inputs: Any, size: int) -> None:
    """A layer with one output."""
    values, row = (_load(builder, start, cgutils.intp_t(0), size) for start in (inputs, weights))
    zeros = values.type(None)
    products = builder.fmul(builder.select(builder.fcmp_ordered(test, values, zeros), values, zeros), row)
    kind = ir.FunctionType(_FLOAT, [_FLOAT, products.type])
    add_up = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{size}f32")
    builder.store(builder.call(add_up, [builder.load(bias), products], fastmath=("reassoc",)), to)


def _add_row(builder: Any, sums: list[tuple[Any, Any]], weight: Any, row: Any) -> None:
    """Add a weighted row to running sums, each given with the column where it starts."""
    for column, total in sums:
        before = builder.load(total)
        lanes = before.type.count
        terms = _broadcast(builder, weight, before.type), _load(builder, row, column, lanes), before
        builder.store(_call(builder, f"llvm.fmuladd.v{lanes}f32", *terms), total)


def _widest_span(context: Any, width: int) -> int:
    """How many of a layer's outputs to sum in one pass over its inputs."""
    *_, features = context.codegen().magic_tuple()
    most = _AVX512_SUMS if "+avx512f" in features else _AVX2_SUMS
    return next(span for span in range(min(width, most), 0, -1) if width % span == 0)


def _layer(test: str, outputs: Any, bias: Any, weights: Any, inputs: Any) -> Any:
    size, width = weights.shape
    if (_bytes(outputs), _bytes(bias), _bytes(inputs)) != (4 * width, 4 * width, 4 * size):
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, start, matrix, values = (
            _address(context, builder, kind, value, _FLOAT)
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        if width == 1:
            _dot(builder, test, to, start, matrix, values, size)
            return
        span = _widest_span(context, width)
        # LLVM carries a vector through a loop one float at a time unless its size is a power of two.
        lanes = math.gcd(span, _MASK.width)
        for left_edge in range(0, width, span):
            columns = map(cgutils.intp_t, range(left_edge, left_edge + span, lanes))
            sums = [
                (at, cgutils.alloca_once_value(builder, _load(builder, start, at, lanes))) for at in columns
            ]
            for first in range(0, size, _MASK.width):
                with _each_input(builder, values, first, min(_MASK.width, size - first), test) as place:
                    row = builder.gep(matrix, [builder.mul(place, _MASK(width))])
                    _add_row(builder, sums, builder.load(builder.gep(values, [place])), row)
            for column, total in sums:
                builder.store(
                    builder.load(total), _vector_at(builder, to, column, total.type.pointee), align=4
                )

    return types.void(outputs, bias, weights, inputs), generate


@intrinsic
def dense(_: Any, outputs: Any, bias: Any, weights: Any, inputs: Any) -> Any:
    """`outputs = bias + inputs @ weights`, in float32. All four are records or fields of records."""
    return _layer("!=", outputs, bias, weights, inputs)


@intrinsic
def dense_after_relu(_: Any, outputs: Any, bias: Any, weights: Any, inputs: Any) -> Any:
    """`outputs = bias + maximum(inputs, 0) @ weights`. It skips the inputs that count as zero."""
    return _layer(">", outputs, bias, weights, inputs)


@intrinsic
def add_rows(_: Any, total: Any, start: Any, matrix: Any, rows: Any, weights: Any, count: Any) -> Any:
    """`total = start + weights[:count] @ matrix[rows[:count]]`, for a width that is a power of two.

    The arrays are fields of records: `rows` is int32 and the rest float32.
    """
    width, zero = matrix.shape[1], cgutils.intp_t(0)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, before, cells, places, factors = (
            _address(context, builder, kind, value, context.get_data_type(kind.dtype))
            for kind, value in zip(signature.args[:-1], arguments[:-1], strict=True)
        )
        running = cgutils.alloca_once_value(builder, _load(builder, before, zero, width))
        with cgutils.for_range(builder, arguments[-1]) as loop:
            place = builder.zext(builder.load(builder.gep(places, [loop.index])), _MASK)
            row = builder.gep(cells, [builder.mul(place, _MASK(width))])
            _add_row(builder, [(zero, running)], builder.load(builder.gep(factors, [loop.index])), row)
        builder.store(builder.load(running), _vector_at(builder, to, zero, running.type.pointee), align=4)

    return types.void(total, start, matrix, rows, weights, types.int64), generate


@intrinsic
def add_product(_: Any, total: Any, factors: Any, matrix: Any, row: Any) -> Any:
    """`total += factors * matrix[row]`, for fields of records that hold float32."""
    width = matrix.shape[1]

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, by, cells = (
            _address(context, builder, kind, value, _FLOAT)
            for kind, value in zip(signature.args[:-1], arguments[:-1], strict=True)
        )
        zero, offset = cgutils.intp_t(0), builder.mul(arguments[-1], _MASK(width))
        terms = (_load(builder, start, at, width) for start, at in ((by, zero), (cells, offset), (to, zero)))
        result = _call(builder, f"llvm.fmuladd.v{width}f32", *terms)
        builder.store(result, _vector_at(builder, to, zero, result.type), align=4)

    return types.void(total, factors, matrix, types.int64), generate
