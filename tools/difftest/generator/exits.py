"""Statements after which a function need not go on, and writes around them."""

from __future__ import annotations

from . import allocations, control, flow, pointers, runtime, scalars, words
from .builder import Builder, Feature, Region, recipe
from .calls import call_with_any_arguments, plan
from .items import Item, Pointer, exactly
from .pointers import LLVM, POINTERS, dialect
from .runtime import PTR


def halt_if(g: Builder, flag: str) -> None:
    """A volatile store to a device."""
    symbol = g.fresh_symbol("halt")
    g.define(f"llvm.mlir.global external {symbol}(0 : i64) : i64")
    device = g.hoist(f"llvm.mlir.addressof {symbol} : {PTR}")
    g.emit(f"llvm.store volatile {flag}, {device} : i64, {PTR}" if g.has_llvm_pointers
           else f"memfx.store volatile {flag}, {dialect(g).from_llvm(device)} : i64")


def exit_if(g: Builder, flag: str) -> None:
    # LLVM keeps the stores before an exit only if that unwinds.
    way = g.choose(("throw_if", "bail_if", "halt")
                   if g.has(Feature.UNOPTIMIZED) else ("throw_if",))
    if way == "halt":
        halt_if(g, flag)
    else:
        runtime.call(g, way, flag)


@recipe(2)
def abrupt_exit(g: Builder) -> None:
    exit_if(g, scalars.flag(g))


@recipe(1.2, POINTERS)
def interrupted_temporary(g: Builder) -> None:
    """The target of the copy must not be written before the exit."""
    target, buffer = pointers.pick(g, 8), allocations.uninitialized(g, 8)
    allocations.initialize(g, buffer)
    abrupt_exit(g)
    pointers.copy_between(g, buffer, target, exactly(8), 1)


@recipe(0.7, LLVM)
def lifetime_on_one_path(g: Builder) -> None:
    """A local lives only on the path that gets as far as using it."""
    host, buffer = (Pointer(name=dialect(g).on_stack(8), size=8,
                            objects=g.new_object()) for _ in range(2))
    g.block.function.stack_objects |= host.objects | buffer.objects
    leaves = scalars.condition(g)
    flow.branch(g, leaves, lambda: None,
                lambda: allocations.mark_lifetime(g, "start", host))
    allocations.initialize(g, buffer)
    exit_if(g, scalars.convert(g, leaves, "i1", "i64"))
    pointers.copy_between(g, buffer, host, exactly(8), 1)
    pointers.hand_over(g, "inspect", host, is_whole=True)
    if g.chance(0.5):
        allocations.mark_lifetime(g, "end", host)


@recipe(1, LLVM | Feature.STANDARD)
def return_from_region(g: Builder) -> None:
    """What follows a region overwrites nothing on a path that returns in it."""
    def body(_: list[Item]) -> None:
        array, at = words.pick(g, 2), scalars.bounded(g, 1)
        g.emit("scf.execute_region {")
        with g.nested(Region.MANY_BLOCKS):
            array.store(at)
            g.attempt(lambda: control.early_return(g))
            g.statements(0, 1)
        g.emit("scf.yield", "}")
        array.store(at)

    call_with_any_arguments(g, plan(g, is_llvm=True).emit(g, body))
