"""The one operation that the network spends its time in, as vector instructions.

Numba cannot tell that a sum and the rows added to it do not overlap, so a plain loop stores and
reloads the sum for each row. This keeps it in registers.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic


def _type_add_rows(
    _: Any, total: Any, start: Any, matrix: Any, rows: Any, weights: Any, count: Any
) -> tuple[Any, Any]:
    vector = ir.VectorType(ir.FloatType(), matrix.shape[1])

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(argument: int, index: Any = None, kind: Any = vector) -> Any:
            data = context.make_array(signature.args[argument])(context, builder, arguments[argument]).data
            first = builder.bitcast(data, kind.as_pointer())
            return first if index is None else builder.gep(first, [index])

        running = cgutils.alloca_once_value(builder, builder.load(address(1), align=4))
        with cgutils.for_range(builder, arguments[5]) as loop:
            row = builder.load(address(2, builder.load(address(3, loop.index, ir.IntType(32)))), align=4)
            weight = builder.load(address(4, loop.index, ir.FloatType()))
            lane = builder.insert_element(vector(None), weight, ir.IntType(32)(0))
            spread = builder.shuffle_vector(lane, lane, ir.VectorType(ir.IntType(32), vector.count)(None))
            term = builder.fmul(row, spread, flags=["contract"])
            builder.store(builder.fadd(builder.load(running), term, flags=["contract"]), running)
        builder.store(builder.load(running), address(0), align=4)

    return types.void(total, start, matrix, rows, weights, types.int64), generate


add_rows: Any = intrinsic(_type_add_rows)
"""`add_rows(total, start, matrix, rows, weights, count)`: total = start + weights @ matrix[rows].

The arrays are fields of records: `rows` is int32 and the rest float32. The width is a power of two.
"""
