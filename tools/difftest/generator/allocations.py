"""Statements that make objects for pointers to point to."""

from __future__ import annotations

from dataclasses import replace

from . import flow, pointers, runtime, scalars
from .builder import Builder, Feature, recipe
from .items import Data, Int, Pointer, exactly
from .pointers import POINTERS, dialect


def initialize(g: Builder, target: Pointer) -> None:
    """Writes every byte."""
    words = exactly(target.size // 4)
    way = g.choose(("fill", "fill", "loop", "stores", "copy", "call"))
    if way == "loop":
        pointers.fill_by_loop(g, target, words, 4, is_exact=True)
    elif way == "stores" and target.size <= 16:
        for word in g.rng.sample(range(words.low), words.low):
            part = pointers.advance(g, target, exactly(word), 4)
            dialect(g).store(scalars.data(g), part, "i32")
    elif way == "copy":
        pointers.copy_between(g, pointers.address(g, target.size), target,
                              words, 4)
    elif way == "call":
        pointers.hand_over(g, "scribble", target, is_whole=True)
    else:
        dialect(g).fill(scalars.constant(g, "i8"), target.name, words, 4)


def show(g: Builder, pointer: Pointer) -> None:
    """Makes some of the contents observable."""
    way = g.choose(("call", "copy", "load", "load"))
    if way == "call":
        pointers.hand_over(g, "inspect", pointers.somewhere_in(g, pointer, 4))
    elif way == "copy":
        target = pointers.pick(g, 8, avoiding=pointer.objects)
        pointers.copy_between(
            g, pointer, target,
            *pointers.length(g, min(pointer.size, target.size)))
    else:
        type = g.choose(("i32", "i64"))
        source = pointers.somewhere_in(g, pointer, scalars.SIZES[type])
        runtime.observe(g, dialect(g).load(source, type), type)


def mark_lifetime(g: Builder, event: str, pointer: Pointer) -> None:
    g.emit(f"llvm.intr.lifetime.{event} {pointer.name} : {runtime.PTR}")


def on_stack(g: Builder, size: int) -> Pointer:
    """A new object, which the caller must initialise."""
    pointer = Pointer(name=dialect(g).on_stack(size), size=size,
                      objects=g.new_object())
    g.block.function.stack_objects |= pointer.objects
    if g.has_llvm_pointers and g.chance(0.5):
        mark_lifetime(g, "start", pointer)
        g.at_end(lambda: mark_lifetime(g, "end", pointer))
    return pointer


def on_heap(g: Builder, size: Int, is_zeroed: bool) -> Pointer:
    pointer = Pointer(name=dialect(g).on_heap(size, is_zeroed), size=size.low,
                      objects=g.new_object())
    if g.chance(0.8):
        g.block.function.freed_objects |= pointer.objects
        g.at_end(lambda: dialect(g).free(pointer.name))
    return pointer


def uninitialized(g: Builder, size: int) -> Pointer:
    if g.chance(0.65):
        return on_stack(g, size)
    return on_heap(g, exactly(size), is_zeroed=False)


def bring_into_scope(g: Builder, pointer: Pointer) -> None:
    g.add(pointer)
    if g.chance(0.8):
        g.at_end(lambda: show(g, pointer))


@recipe(7, POINTERS)
def local_object(g: Builder) -> None:
    pointer = uninitialized(g, g.choose((8, 16, 16, 32)))
    initialize(g, pointer)
    bring_into_scope(g, pointer)


@recipe(3, POINTERS)
def zeroed_object(g: Builder) -> None:
    """`calloc`, or `malloc` and a fill that is or is nearly the same."""
    size = scalars.scale(g, scalars.bounded(g, 4, 0.4), 4, 16)
    is_zeroed = g.has(Feature.CALLOC) and g.chance(0.4)
    pointer = on_heap(g, size, is_zeroed)
    if not is_zeroed:
        g.statements(0, g.chance(0.3))
        if g.chance(0.2):
            dialect(g).store(scalars.data(g), pointer, "i32")
        byte = scalars.literal(g, int(g.chance(0.1)), "i8")
        dialect(g).fill(byte, pointer.name,
                        g.choose((size, size, exactly(size.low))), 1)
    bring_into_scope(g, pointer)


@recipe(3, POINTERS)
def temporary(g: Builder) -> None:
    """Produces bytes in a new object and then copies them to their place."""
    size = g.choose((8, 16))
    target, buffer = pointers.address(g, size), uninitialized(g, size)
    initialize(g, buffer)
    g.add(buffer)
    g.statements(0, 2)
    pointers.copy_between(g, buffer, target, exactly(size), 1)


@recipe(1, POINTERS | Feature.LLVM_POINTERS)
def second_life(g: Builder) -> None:
    pointer = Pointer(name=dialect(g).on_stack(16), size=16,
                      objects=g.new_object())
    g.block.function.stack_objects |= pointer.objects
    # Both lives often hold the same bytes.
    byte = scalars.constant(g, "i8")
    for _ in range(2):
        mark_lifetime(g, "start", pointer)
        dialect(g).fill(byte, pointer.name, exactly(16), 1)
        with g.nested():
            bring_into_scope(g, pointer)
            g.statements()
        mark_lifetime(g, "end", pointer)


@recipe(1.5, POINTERS)
def object_per_iteration(g: Builder) -> None:
    """One op makes many live objects: each iteration sees the previous one."""
    first, made = pointers.pick(g, 8), g.new_object()
    either = Pointer(size=8, objects=first.objects | made,
                     alignment=first.alignment)

    def body(_: Int, previous: str) -> str:
        current = Pointer(name=dialect(g).on_heap(exactly(8), False), size=8,
                          objects=made)
        initialize(g, current)
        bring_into_scope(g, g.add(replace(either, name=previous)))
        g.add(current)
        g.statements(1, 3)
        return current.name

    last = flow.Loop(g, exactly(0), scalars.bounded(g, 3, 0.7), body,
                     carried=Data(name=first.name,
                                  type=dialect(g).type)).emit()
    bring_into_scope(g, replace(either, name=last))


@recipe(0.7, POINTERS)
def constant_global(g: Builder) -> None:
    address_op = dialect(g).define_global(g.fresh_symbol("constant"), 16,
                                          is_private=True, is_constant=True)
    source = Pointer(name=g.hoist(address_op), size=16, objects=g.new_object())
    for _ in range(2):
        show(g, source)
