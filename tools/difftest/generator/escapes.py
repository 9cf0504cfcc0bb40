"""Statements that put pointers into memory or into integers."""

from __future__ import annotations

from dataclasses import replace

from . import allocations, pointers, scalars
from .builder import Builder, recipe, require
from .items import Pointer, Slot, exactly
from .pointers import POINTERS, dialect
from .runtime import PTR

POINTEE_SIZE = 8


def location(slot: Slot) -> Pointer:
    return Pointer(name=slot.name, size=8)


def to_integer(g: Builder, pointer: str) -> str:
    return g.value(
        f"llvm.ptrtoint {dialect(g).to_llvm(pointer)} : {PTR} to {g.size_type}")


def from_integer(g: Builder, integer: str) -> str:
    return dialect(g).from_llvm(
        g.value(f"llvm.inttoptr {integer} : {g.size_type} to {PTR}"))


def put(g: Builder, pointer: Pointer, slot: Slot) -> None:
    if g.chance(0.15):
        dialect(g).store(to_integer(g, pointer.name), location(slot), g.size_type)
    else:
        dialect(g).store(pointer.name, location(slot), dialect(g).type)


def fits(pointer: Pointer, slot: Slot) -> bool:
    """Pointees were made before the slot, and so they outlive it."""
    return (pointer.size >= slot.size and pointer.alignment == 4
            and not pointer.objects & ~slot.pointees)


def new_slot(g: Builder, storage: Pointer, first: Pointer) -> Slot:
    """Makes `storage` a slot that holds `first`."""
    pointees = first.objects | pointers.pick(g, POINTEE_SIZE).objects
    slot = Slot(name=storage.name, size=POINTEE_SIZE, pointees=pointees,
                objects=pointees | storage.objects)
    require(fits(first, slot))
    put(g, first, slot)
    return slot


def use_slot(g: Builder, slot: Slot) -> None:
    g.add(slot)
    g.statements(0, 2)
    g.attempt(lambda: load_pointer(g))
    g.statements(1, 2)


@recipe(2, POINTERS)
def local_slot(g: Builder) -> None:
    first = pointers.pick(g, POINTEE_SIZE)
    use_slot(g, new_slot(g, allocations.uninitialized(g, 8), first))


@recipe(2, POINTERS)
def global_slot(g: Builder) -> None:
    # A deeper call would leave a dangling pointer there.
    require(not g.block.function.is_recursive)
    first = pointers.pick(g, POINTEE_SIZE)
    address_op = dialect(g).define_global(g.fresh_symbol("slot"), 8,
                                          is_private=g.chance(0.6))
    storage = Pointer(name=g.hoist(address_op), size=8, objects=g.new_object())
    slot = new_slot(g, storage, first)
    # Nested, so that no use outlives the initialisation in a reduction.
    with g.nested():
        use_slot(g, replace(slot, is_global=True, address_op=address_op))


@recipe(2, POINTERS)
def self_reference(g: Builder) -> None:
    """An object that holds a pointer to its own buffer, as short strings do.
    """
    whole = allocations.uninitialized(g, 24)
    buffer = replace(whole, size=16)
    allocations.initialize(g, buffer)
    slot = new_slot(g, pointers.advance(g, whole, exactly(16), 1), buffer)
    allocations.bring_into_scope(g, buffer)
    if g.chance(0.3):
        # The copy still points into the original.
        copy = allocations.uninitialized(g, 24)
        pointers.copy_between(g, whole, copy, exactly(24), 1)
        g.add(replace(copy, size=16))
        slot = replace(slot, objects=slot.objects | copy.objects,
                       name=pointers.advance(g, copy, exactly(16), 1).name)
    use_slot(g, slot)


@recipe(3, POINTERS)
def copied_slot(g: Builder) -> None:
    source, storage = g.pick(Slot), allocations.uninitialized(g, 8)
    if g.chance(0.7):
        dialect(g).copy(source.name, storage.name, exactly(8), 1,
                        is_disjoint=g.chance(0.7))
    else:
        dialect(g).store(dialect(g).load(location(source), g.size_type),
                         replace(storage, objects=0), g.size_type)
    use_slot(g, Slot(name=storage.name, size=source.size,
                     pointees=source.pointees,
                     objects=source.pointees | storage.objects))


@recipe(4, POINTERS)
def store_pointer(g: Builder) -> None:
    slot = g.pick(Slot)
    put(g, g.pick(Pointer, lambda pointer: fits(pointer, slot)), slot)


@recipe(8, POINTERS)
def load_pointer(g: Builder) -> None:
    slot = g.pick(Slot)
    name = (from_integer(g, dialect(g).load(location(slot), g.size_type))
            if g.chance(0.15)
            else dialect(g).load(location(slot), dialect(g).type))
    pointer = g.add(Pointer(name=name, size=slot.size, objects=slot.pointees))
    if g.chance(0.6):
        g.attempt(lambda: allocations.show(g, pointer))


@recipe(1, POINTERS)
def through_integer(g: Builder) -> None:
    pointer = pointers.pick(g, 12)
    moved = scalars.binary(g, "add", to_integer(g, pointer.name),
                           scalars.literal(g, 4, g.size_type), g.size_type)
    g.add(replace(pointer, name=from_integer(g, moved), size=pointer.size - 4))
