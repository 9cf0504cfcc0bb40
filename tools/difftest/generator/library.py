"""Calls whose declarations promise less than they seem to."""

from __future__ import annotations

from . import allocations, control, pointers, runtime, scalars
from .builder import Builder, Feature, recipe, require
from .calls import call_with_any_arguments, plan
from .items import Item, Pointer, exactly
from .pointers import LLVM, dialect
from .words import Words


@recipe(0.5, LLVM | Feature.UNOPTIMIZED)
def generous_allocation(g: Builder) -> None:
    """The object is larger than `allocsize` says."""
    asked = scalars.literal(g, g.choose((1, 4, 8, 16)), g.size_type)
    pointer = Pointer(name=runtime.call(g, "allocate_32_more", asked), size=32,
                      objects=g.new_object())
    allocations.initialize(g, pointer)
    array, fixed = Words(g, pointer), exactly(g.up_to(7))
    array.store(fixed)
    g.choose((array.store, array.show))(scalars.variable(g, 7))
    g.choose((array.store, array.show))(fixed)
    allocations.bring_into_scope(g, pointer)


@recipe(1.5, LLVM)
def checked_write(g: Builder) -> None:
    """A `_FORTIFY_SOURCE` call, which aborts if its length exceeds its limit."""
    if g.chance(0.5):
        # Nothing reads this one.
        target = allocations.on_stack(g, 16)
    else:
        target = pointers.address(g, 16)
    length = scalars.use(g, scalars.scale(g, scalars.bounded(g, 4, 0.7), 4),
                         g.size_type)
    limit = scalars.literal(g, g.choose((12, 16)), g.size_type)
    if g.chance(0.5):
        runtime.call(g, "__memset_chk", target.name, scalars.data(g), length, limit)
    else:
        runtime.call(g, "__memmove_chk", target.name, pointers.address(g, 16).name,
                     length, limit)
    if g.chance(0.3):
        dialect(g).fill(scalars.constant(g, "i8"), target.name, exactly(16), 1)


@recipe(0.7)
def get_mode(g: Builder) -> None:
    runtime.keep(g, runtime.call(g, "get_mode"), "i64")


@recipe(0.7)
def set_mode(g: Builder) -> None:
    runtime.call(g, "set_mode", scalars.data(g, "i64"))


@recipe(0.5)
def changing_mode(g: Builder) -> None:
    """A loop reads and writes inaccessible memory."""
    def iteration() -> None:
        for step in g.rng.sample((get_mode, set_mode), 2):
            step(g)
            g.statements(0, g.chance(0.3))

    control.repeat(g, iteration)


@recipe(0.5, LLVM | Feature.HOST)
def floating_point_exception(g: Builder) -> None:
    """A strict conversion raises a flag, even if its result is only stored."""
    # Upstream's lowerings erase the conversion once it is unused.
    require(not g.is_standard)
    definition = plan(g, is_llvm=True)
    definition.traits.append('passthrough = ["strictfp"]')

    def convert(wide: str) -> None:
        target = (allocations.on_stack(g, 8) if g.chance(0.5)
                  else pointers.address(g, 4))
        narrow = g.value("llvm.intr.experimental.constrained.fptrunc "
                         f"{wide} tonearest strict : f64 to f32")
        dialect(g).store(narrow, target, "f32")
        if g.chance(0.5):
            dialect(g).store(scalars.data(g), target, "i32")
        runtime.observe(g, runtime.call(g, "take_float_flags"), "i64")

    def body(_: list[Item]) -> None:
        bits = runtime.opaque(g, scalars.data(g, "i64"), "i64")
        wide = g.value(f"llvm.bitcast {bits} : i64 to f64")
        runtime.call(g, "take_float_flags")
        if g.chance(0.4):
            control.repeat(g, lambda: convert(wide))
        else:
            convert(wide)

    call_with_any_arguments(g, definition.emit(g, body))
