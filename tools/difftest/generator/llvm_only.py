"""Statements that only the `llvm` dialect can express."""

from __future__ import annotations

from dataclasses import replace

from . import control, flow, pointers, runtime, scalars
from .builder import Builder, recipe, require
from .items import Int, exactly
from .llvm_pointers import scope
from .pointers import LLVM
from .runtime import PTR
from .scalars import MASK, VECTOR


@recipe(2, LLVM)
def masked_accesses(g: Builder) -> None:
    place = pointers.address(g, 16).name
    for _ in range(g.choose((1, 2, 3))):
        value, mask = scalars.data(g, VECTOR), scalars.mask(g)
        if g.chance(0.2):
            runtime.keep(g, g.value(
                f"llvm.intr.masked.load {place}, {mask}, {value} "
                f"{{alignment = 1 : i32}} : ({PTR}, {MASK}, {VECTOR}) -> "
                f"{VECTOR}"), VECTOR)
        else:
            g.emit(f"llvm.intr.masked.store {value}, {place}, {mask} "
                   f"{{alignment = 1 : i32}} : {VECTOR}, {MASK} into {PTR}")
        g.statements(0, g.chance(0.3))


@recipe(0.7, LLVM)
def read_modify_write(g: Builder) -> None:
    place = pointers.address(g, 4)
    require(place.alignment == 4)
    runtime.keep(g, g.value(
        f"llvm.atomicrmw {g.choose(('add', 'xchg'))} {place.name}, "
        f"{scalars.data(g)} monotonic : {PTR}, i32"), "i32")


@recipe(0.7, LLVM)
def scope_per_iteration(g: Builder) -> None:
    """A store and a load are disjoint in one iteration, but not across two."""
    base, name = pointers.pick(g, 16), g.fresh(g.name + "_")
    promise, invariant = scope(name, name), g.chance(0.5)

    def visit(index: Int) -> None:
        g.emit(f"llvm.intr.experimental.noalias.scope.decl {promise}")
        source = pointers.advance(g, base, index, 4)
        target = pointers.advance(g, base, scalars.scale(g, index, 1, 1), 4)
        if invariant:
            target = pointers.advance(g, base, exactly(3), 4)
        g.emit(f"llvm.store {scalars.data(g)}, {target.name} {{alignment = 1, "
               f"alias_scopes = [{promise}]}} : i32, {PTR}")
        runtime.keep(g, g.value(
            f"llvm.load {source.name} {{alignment = 1, "
            f"noalias_scopes = [{promise}]}} : {PTR} -> i32"), "i32")

    control.sweep(g, exactly(3), visit, is_exact=True)
    pointers.dialect(g).fill(scalars.constant(g, "i8"), base.name,
                             exactly(16), 1)


@recipe(1.5, LLVM)
def pointer_induction(g: Builder) -> None:
    """`for (p = begin; p != end; ++p) *p = ...`, after a fill."""
    require(flow.allows_blocks(g))
    dialect = pointers.dialect(g)
    begin = pointers.pick(g, 16)
    count = scalars.bounded(g, 4, 0.5)
    dialect.fill(scalars.constant(g, "i8"), begin.name,
                 g.choose((count, count, exactly(4))), 4)
    end = dialect.offset(begin.name, count, 4)
    body, exit = g.fresh("^bb"), g.fresh("^bb")

    def continue_at(pointer: str) -> None:
        test = g.value(f'llvm.icmp "{g.choose(("ne", "ult"))}" {pointer}, '
                       f"{end} : {PTR}")
        flow.jump_if(g, test, flow.passing(body, (pointer, PTR)), exit)

    continue_at(begin.name)
    [current] = flow.start_block(g, body, PTR)
    with g.nested():
        type = g.choose(("i32", "i32", "i32", "i16"))
        dialect.store(scalars.data(g, type),
                      g.add(replace(begin, name=current, size=4)), type)
        g.statements(0, g.chance(0.3))
    continue_at(dialect.offset(current, exactly(1), 4))
    flow.start_block(g, exit)
