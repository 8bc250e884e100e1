"""Teaches Numba to treat the memory that `layout` describes as Python treats the dataclasses."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from shipctl.portable import Declaration
from shipctl.trials.native.layout import Record, Row, Shape

_WORD = ir.IntType(64)
_NUMBERS: dict[type, Any] = {
    Declaration: types.int64,
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
}


def native_type(shape: Shape) -> Any:
    if isinstance(shape, Record):
        return RecordType(shape)
    return RowType(shape) if isinstance(shape, Row) else _NUMBERS[shape]


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, shape: Record) -> None:
        self.shape = shape
        super().__init__(f"{shape.game.name}.{shape.cls.__module__}.{shape.cls.__name__}")


class RowType(types.IterableType):  # type: ignore[misc]
    def __init__(self, shape: Row) -> None:
        self.shape, self.item = shape, native_type(shape.item)
        super().__init__(f"{'tuple' if shape.constant else 'list'}[{self.item}]")

    @property
    def iterator_type(self) -> Any:
        return RowIterator(self)


class RowIterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, row: RowType) -> None:
        self.row = row
        super().__init__(f"iterator[{row}]", row.item)


class _PointerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, of: Any) -> None:
        super().__init__(manager, of, _WORD.as_pointer())


class _IteratorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, of: RowIterator) -> None:
        super().__init__(manager, of, [("row", of.row), ("at", types.EphemeralPointer(types.intp))])


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        shape = record.shape.fields.get(name)
        return None if shape is None else native_type(shape)


def _alias_class(builder: Any, name: str) -> Any:
    """Tells LLVM that fields of different names never overlap, so it can keep them in registers."""
    module = builder.module
    kind = module.add_metadata([name, module.add_metadata(["shipctl"]), _WORD(0)])
    return module.add_metadata([kind, kind, _WORD(0)])


def _slot(context: Any, builder: Any, base: Any, index: Any, of: Any) -> Any:
    held = _WORD if of == types.boolean else context.get_value_type(of)
    return builder.bitcast(builder.gep(base, [index], inbounds=True), held.as_pointer())


def _load(context: Any, builder: Any, base: Any, index: Any, of: Any, changing: str | None) -> Any:
    word = builder.load(_slot(context, builder, base, index, of))
    if changing is None:
        word.set_metadata("invariant.load", builder.module.add_metadata([]))
    else:
        word.set_metadata("tbaa", _alias_class(builder, changing))
    return builder.icmp_signed("!=", word, _WORD(0)) if of == types.boolean else word


def _store(context: Any, builder: Any, base: Any, index: Any, of: Any, name: str, new: Any) -> None:
    word = builder.zext(new, _WORD) if of == types.boolean else new
    stored = builder.store(word, _slot(context, builder, base, index, of))
    stored.set_metadata("tbaa", _alias_class(builder, name))


def _field(record: RecordType, name: str) -> tuple[Any, Any]:
    fields = record.shape.fields
    return _WORD(list(fields).index(name)), native_type(fields[name])


def _get_field(context: Any, builder: Any, record: RecordType, base: Any, name: str) -> Any:
    changing = None if record.shape.constant else name
    return _load(context, builder, base, *_field(record, name), changing)


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    record, given = signature.args
    if record.shape.constant:
        raise TypeError(f"{record} is frozen")
    index, of = _field(record, name)
    new = context.cast(builder, arguments[1], given, of)
    _store(context, builder, arguments[0], index, of, name, new)


def _length(context: Any, builder: Any, base: Any) -> Any:
    return _load(context, builder, base, _WORD(0), types.int64, None)


def _item(context: Any, builder: Any, row: RowType, base: Any, index: Any) -> Any:
    changing = None if row.shape.constant else row.name
    return _load(context, builder, base, builder.add(index, _WORD(1)), row.item, changing)


def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Checking every index would cost a twentieth of a fight, and plain Python checks the same
    rules. Only a list of records is checked, since it may be room set aside in advance."""
    row, (base, index) = signature.args[0], arguments
    if not row.shape.constant and isinstance(row.shape.item, Record):
        outside = builder.icmp_unsigned(">=", index, _length(context, builder, base))
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_user_exc(builder, IndexError, ("index out of range",))
    return _item(context, builder, row, base, index)


def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row, (base, index, new) = signature.args[0], arguments
    _store(context, builder, base, builder.add(index, _WORD(1)), row.item, row.name, new)
    return context.get_dummy_value()


def _for_rows(function: Any, signature_of: Any) -> None:
    """Give a built-in function a signature wherever its first argument is a row."""

    def generic(_: Any, arguments: Any, keywords: Any) -> Any:
        return signature_of(arguments[0]) if isinstance(arguments[0], RowType) else None

    infer_global(function)(type("RowTemplate", (AbstractTemplate,), {"generic": generic}))


def _start_iterating(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.row, iterator.at = arguments[0], cgutils.alloca_once_value(builder, _WORD(0))
    return iterator._getvalue()


def _iterate(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    at = builder.load(iterator.at)
    more = builder.icmp_signed("<", at, _length(context, builder, iterator.row))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_item(context, builder, signature.args[0].row, iterator.row, at))
        builder.store(builder.add(at, _WORD(1)), iterator.at)


def _typed_rewind(_: Any, series: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        end = builder.gep(given[0], [_WORD(-1)])
        size = builder.load(end)
        live = cgutils.pointer_add(builder, end, builder.neg(size))
        cgutils.raw_memcpy(
            builder, live, cgutils.pointer_add(builder, live, builder.neg(size)), size, 1
        )
        return context.get_dummy_value()

    return types.none(series), emit


def record_at(shape: Record) -> Any:
    """A compiled function from an address to the record that is there."""

    def typed(_: Any, address: Any) -> Any:
        return RecordType(shape)(types.int64), lambda _, builder, __, given: builder.inttoptr(
            given[0], _WORD.as_pointer()
        )

    return intrinsic(typed)


rewind = intrinsic(_typed_rewind)

register_model(RecordType)(_PointerModel)
register_model(RowType)(_PointerModel)
register_model(RowIterator)(_IteratorModel)
infer_getattr(_Fields)
lower_getattr_generic(RecordType)(_get_field)
lower_setattr_generic(RecordType)(_set_field)
lower_builtin("getiter", RowType)(_start_iterating)
lower_builtin("iternext", RowIterator)(iternext_impl(RefType.UNTRACKED)(_iterate))
lower_builtin(operator.is_, RecordType, RecordType)(
    lambda _, builder, __, given: builder.icmp_unsigned("==", *given)
)
_for_rows(len, lambda row: types.int64(row))
lower_builtin(len, RowType)(lambda context, builder, _, given: _length(context, builder, given[0]))
_for_rows(operator.getitem, lambda row: row.item(row, types.int64))
lower_builtin(operator.getitem, RowType, types.int64)(_get_item)
_for_rows(
    operator.setitem,
    lambda row: None if row.shape.constant else types.none(row, types.int64, row.item),
)
lower_builtin(operator.setitem, RowType, types.int64, types.Any)(_set_item)
