"""Index arrays as C does: an index computed in a kernel never counts from the end.

Numba tests every index for a negative value, which costs these kernels a twentieth of their time, and
would let a stray -1 pass the bounds check.
"""

from typing import Any

from numba.core import cgutils, types
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.core.types.containers import BaseTuple
from numba.np.arrayobj import load_item, store_item


def _is_plain(index: Any) -> bool:
    return isinstance(index, types.Integer) and getattr(index, "literal_value", 0) >= 0


class _Lower(Lower):  # type: ignore[misc]
    def _element(self, array: Any, index: Any) -> Any:
        """A pointer to one element, or None if this is any other kind of indexing."""
        context, builder = self.context, self.builder
        kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        is_tuple = isinstance(index_kind, BaseTuple)
        kinds = tuple(index_kind) if is_tuple else (index_kind,)
        if not isinstance(kind, types.Array) or len(kinds) != kind.ndim or not all(map(_is_plain, kinds)):
            return None
        value = self.loadvar(index.name)
        places = cgutils.unpack_tuple(builder, value) if is_tuple else (value,)
        places = [context.cast(builder, *pair, types.intp) for pair in zip(places, kinds, strict=True)]
        fields = context.make_array(kind)(context, builder, self.loadvar(array.name))
        return cgutils.get_item_pointer(
            context, builder, kind, fields, places, False, context.enable_boundscheck
        )

    def lower_getitem(self, wanted: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        element = self._element(array, index)
        if element is None:
            return super().lower_getitem(wanted, expression, array, index, signature)
        kind = self.typeof(array.name)
        return self.context.cast(
            self.builder, load_item(self.context, self.builder, kind, element), kind.dtype, wanted
        )

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        element = self._element(array, index)
        if element is None:
            return super().lower_setitem(array, index, value, signature)
        kind = self.typeof(array.name)
        item = self.context.cast(self.builder, self.loadvar(value.name), self.typeof(value.name), kind.dtype)
        return store_item(self.context, self.builder, kind, item, element)


class PlainIndexLowering(NativeLowering):  # type: ignore[misc]
    _name = "ttrai_lowering"
    lowering_class = _Lower


register_pass(mutates_CFG=True, analysis_only=False)(PlainIndexLowering)
