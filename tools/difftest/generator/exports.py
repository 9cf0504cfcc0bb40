"""Functions that code outside the module calls.

The program plays that code itself. To LLVM, a name that starts with the byte 1 is
the rest of that name, but to the passes it is another, unknown function.
"""

from __future__ import annotations

from dataclasses import replace

from . import allocations, buffers, calls, scalars
from .builder import Builder, Function, recipe, require
from .functions import SCALARS, Definition, type_of
from .items import Callee, Item, Pointer, View
from .views import static_shape
from .words import Words


def seen_from_outside(g: Builder, callee: Callee, first: str = "",
                      traits: str = "") -> Callee:
    """Declares a function of the module again. `first` are the attributes of its
    first parameter, and `traits` its own."""
    symbol = f'@"\\01{callee.name[1:]}"'
    types = [type_of(g, parameter) for parameter in callee.parameters]
    types[0] += f" {{{first}}}"
    g.define(f"{'llvm.func' if callee.is_llvm else 'func.func private'} {symbol}"
             f"({', '.join(types)}) -> {type_of(g, callee.result)} "
             f"attributes {{{traits}}}")
    return replace(callee, name=symbol)


def new_array(g: Builder, is_view: bool) -> Pointer | View:
    if is_view:
        view = buffers.uninitialized(g, static_shape(4))
        buffers.fill(g, view)
        return view
    pointer = allocations.uninitialized(g, 16)
    allocations.initialize(g, pointer)
    return pointer


@recipe(0.8)
def exported_private_function(g: Builder) -> None:
    """All calls in the module pass two objects, but one from outside does not."""
    require(g.block.depth < 2)
    is_llvm = calls.may_be_llvm(g)
    left, right = (new_array(g, g.has_views and not is_llvm) for _ in range(2))
    either = replace(left, objects=left.objects | right.objects)
    definition = Definition(g.fresh_symbol("f"), Function(is_llvm),
                            [either, either, *SCALARS], [""] * (2 + len(SCALARS)), [])
    if is_llvm:
        definition.traits.append('sym_visibility = "private"')
    else:
        definition.linkage = "private"
        definition.traits.append("llvm.emit_c_interface")

    def body(parameters: list[Item]) -> None:
        first, second = (Words(g, item) for item in parameters
                         if isinstance(item, (Pointer, View)))
        at = scalars.bounded(g, 3)
        for access in first.store, g.choose((second.store, second.show)):
            access(at)
        g.choose((first.store, first.show))(at)
        g.statements(0, 2)

    callee = definition.emit(g, body)
    for target, second in (callee, right), (seen_from_outside(g, callee), left):
        calls.emit_call(g, target, [left.name, second.name,
                                    *(calls.argument_for(g, p) for p in SCALARS)])
