"""Statements whose addresses or types are not what they first appear to be."""

from __future__ import annotations

from dataclasses import replace

from . import (allocations, buffers, calls, control, elements, flow, functions,
               pointers, runtime, scalars, views)
from .builder import Builder, Feature, recipe
from .items import Int, Item, Pointer, View, exactly
from .llvm_pointers import type_tag
from .pointers import LLVM, POINTERS, dialect
from .runtime import PTR
from .views import VIEWS, static_shape

# The second field of a struct that starts with an i32, and its offset if pointers
# have 4 bytes and if they have 8. The 32-bit machine aligns vectors to 4 bytes.
FIELDS = {"i64": (4, 8), PTR: (4, 8), "vector<2xi32>": (4, 8),
          "vector<4xi32>": (4, 16)}


def loose_corner(g: Builder, matrix: View) -> View:
    """The first rows and columns, under an identity layout that is not true."""
    shape = tuple(Int(name=scalars.literal(g, size, "index"), low=size, high=size,
                      type="index") for size in (2 + g.up_to(1), 2 + g.up_to(1)))
    corner = View(shape=shape, objects=matrix.objects)
    if g.chance(0.5):
        part = views.subview(g, matrix, static_shape(0, 0), shape, (1, 1))
        return views.derive(g, f"memref.cast {part.name} : {part.type} to", corner)
    return views.derive(
        g, f"memref.reinterpret_cast {matrix.name} to offset: [0], sizes: "
           f"[{views.mixed_list(g, shape)}], strides: "
           f"[{scalars.literal(g, 4, 'index')}, 1] : {matrix.type} to", corner)


@recipe(1.5, VIEWS)
def loose_identity_layout(g: Builder) -> None:
    """The view stays out of scope, as upstream lowers a copy of it to `memcpy`."""
    matrix = g.pick(View, lambda v: views.is_dense(v) and v.capacity >= 16
                    and v.shape == static_shape(4, 4))
    corner = loose_corner(g, matrix)

    def write(view: Item) -> None:
        assert isinstance(view, View)
        if g.chance(0.5):
            buffers.fill(g, view)
        else:
            elements.write(g, scalars.data(g), view, elements.any_indices(g, view))

    buffers.fill(g, matrix)
    if g.chance(0.4):
        unnamed = replace(corner, shape=tuple(replace(size, name="%unnamed")
                                              for size in corner.shape))
        callee = functions.helper(g, unnamed).emit(g, lambda named: write(named[0]))
        calls.call_helper(g, callee, corner.name)
    else:
        write(corner)
    for _ in range(3):
        at = static_shape(g.up_to(1), g.up_to(3))
        runtime.keep(g, elements.read(g, matrix, at), "i32")


def touch_word(g: Builder, pointer: Pointer) -> None:
    if g.chance(0.6):
        dialect(g).store(scalars.data(g), pointer, "i32")
    else:
        runtime.keep(g, dialect(g).load(pointer, "i32"), "i32")


@recipe(1.5, POINTERS)
def pointer_beside_data(g: Builder) -> None:
    """A pointer overwrites the word after it only if it has 8 bytes."""
    pair = replace(allocations.uninitialized(g, 12), objects=0)
    word = pointers.advance(g, pair, exactly(g.pointer_size // 4), 4)
    dialect(g).store(scalars.data(g), word, "i32")
    dialect(g).store(pointers.pick(g, 4).name, pair, dialect(g).type)
    pointers.hand_over(g, "inspect", replace(word, size=4), is_whole=True)


def touch_field(g: Builder, base: Pointer, type: str) -> None:
    field = replace(base, size=4, name=g.value(
        f"llvm.getelementptr inbounds {base.name}[0, 1] : ({PTR}) -> {PTR}, "
        f"!llvm.struct<(i32, {type})>"))
    by_offset = [pointers.advance(g, base, exactly(offset), 1)
                 for offset in FIELDS[type]]
    for pointer in *by_offset, field, *by_offset:
        touch_word(g, pointer)


@recipe(2, LLVM)
def padded_field(g: Builder) -> None:
    """A field is reached by its number, and by the offsets that it may have."""
    base = pointers.pick(g, 32)
    for type in g.rng.sample(list(FIELDS), 1 if g.has(Feature.HOST) else 3):
        if g.has(Feature.ANY_TARGET) or not type.startswith("vector"):
            touch_field(g, base, type)


@recipe(1, LLVM | Feature.UNOPTIMIZED)
def changing_type(g: Builder) -> None:
    """Each store to the heap gives its bytes a new type, so type tags do not let
    two stores change places."""
    # It has no objects, so that no other access to it gets a tag.
    memory = Pointer(name=dialect(g).on_heap(exactly(8), False), size=8)
    allocations.initialize(g, memory)
    other = pointers.advance(g, memory, scalars.variable(g, 1), 4)

    def store(pointer: Pointer, type: str) -> None:
        tag = f"{{tbaa = [{type_tag(type)}]}}"
        g.emit(f"llvm.store {scalars.data(g, type)}, {pointer.name} {tag} : "
               f"{type}, {PTR}")
        if g.chance(0.2):
            runtime.keep(g, g.value(
                f"llvm.load {pointer.name} {tag} : {PTR} -> {type}"), type)

    def stores() -> None:
        store(memory, "i32")
        store(other, "f32")
        if g.chance(0.7):
            flow.branch(g, scalars.condition(g), lambda: store(memory, "i32"))

    if g.chance(0.4):
        control.repeat(g, stores)
    else:
        stores()
    pointers.hand_over(g, "inspect", memory, is_whole=True)
