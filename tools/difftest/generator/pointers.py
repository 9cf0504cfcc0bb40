"""Statements that access memory through pointers, in any dialect."""

from __future__ import annotations

from dataclasses import replace

from . import control, flow, runtime, scalars
from .builder import Builder, Feature, recipe
from .items import Cell, Data, Int, Objects, Pointer, exactly
from .llvm_pointers import LLVMPointers
from .memfx_pointers import MemFXPointers
from .pointer_dialect import PointerDialect
from .scalars import INTEGER_TYPES, SIZES

POINTERS = Feature.POINTERS
LLVM = POINTERS | Feature.LLVM_POINTERS
ACCESS_TYPES = [*SIZES, "i8", "i64", *["i32"] * 8]


def dialect(g: Builder) -> PointerDialect:
    return LLVMPointers(g) if g.has_llvm_pointers else MemFXPointers(g)


def advance(g: Builder, base: Pointer, count: Int, unit: int) -> Pointer:
    if not count.name and not count.low and g.chance(0.9):
        return base
    is_aligned = (unit if count.name else unit * count.low) % 4 == 0
    return replace(base, name=dialect(g).offset(base.name, count, unit),
                   size=base.size - count.high * unit,
                   alignment=base.alignment if is_aligned else 1)


def somewhere_in(g: Builder, base: Pointer, size: int) -> Pointer:
    unit = g.choose((4, 4, 4, 4, 4, 4, 8, 2, 1))
    return advance(g, base, scalars.bounded(g, (base.size - size) // unit),
                   unit)


def pick(g: Builder, size: int, avoiding: Objects = 0) -> Pointer:
    return g.pick(Pointer, lambda pointer: pointer.size >= size
                  and not pointer.objects & avoiding)


def address(g: Builder, size: int, avoiding: Objects = 0) -> Pointer:
    return somewhere_in(g, pick(g, size, avoiding), size)


def cell(g: Builder) -> Cell:
    """A place to access: one used before, one next to that, or a new one."""
    type = g.choose(ACCESS_TYPES)
    if g.chance(0.45) and any(isinstance(i, Cell) for i in g.block.items):
        old = g.pick(Cell)
        if g.chance(0.6) or old.pointer.size < SIZES[type]:
            return old
        slack = min(old.pointer.size - SIZES[type], SIZES[old.type])
        pointer = advance(g, old.pointer, exactly(g.up_to(slack)), 1)
    else:
        pointer = address(g, SIZES[type])
    return g.add(Cell(pointer=pointer, type=type, objects=pointer.objects))


def length(g: Builder, size: int) -> tuple[Int, int]:
    """A count and a unit whose product is at most `size`."""
    unit = g.choose((4, 4, 4, 1))
    if g.chance(0.3):
        return scalars.variable(g, size // unit), unit
    limit = size // unit
    return exactly(limit if g.chance(0.5) else g.up_to(limit)), unit


@recipe(22, POINTERS)
def store(g: Builder) -> None:
    target = cell(g)
    dialect(g).store(scalars.data(g, target.type), target.pointer, target.type)


@recipe(11, POINTERS)
def load(g: Builder) -> None:
    source = cell(g)
    runtime.keep(g, dialect(g).load(source.pointer, source.type), source.type)


@recipe(6, POINTERS)
def store_twice(g: Builder) -> None:
    target = cell(g)
    value = scalars.data(g, target.type)
    dialect(g).store(value, target.pointer, target.type)
    g.statements(0, 2)
    if g.chance(0.5):
        value = scalars.data(g, target.type)
    dialect(g).store(value, target.pointer, target.type)


@recipe(4, POINTERS)
def write_back(g: Builder) -> None:
    """Stores what was loaded, perhaps changed, as an accumulator is."""
    place = cell(g)
    value = dialect(g).load(place.pointer, place.type)
    g.statements(0, 2)
    if place.type != "f32" and g.chance(0.4):
        value = scalars.binary(g, "add", value, scalars.data(g, place.type),
                               place.type)
    dialect(g).store(value, place.pointer, place.type)


@recipe(2, POINTERS)
def implied_value(g: Builder) -> None:
    place = address(g, 4)
    expected = scalars.literal(g, g.up_to(1), "i32")
    loaded = dialect(g).load(place, "i32")
    g.statements(0, 1)

    def arm() -> None:
        g.statements(0, 1)
        if g.chance(0.7):
            dialect(g).store(expected, place, "i32")

    flow.branch(g, scalars.compare(g, g.choose(("eq", "ne")), loaded, expected,
                                   "i32"), arm, arm)


@recipe(2, POINTERS)
def mixed_constants(g: Builder) -> None:
    wide = g.choose((4, 8))
    whole = address(g, wide)
    for size in wide, *(g.choose((1, 2, 4)) for _ in range(1 + g.up_to(1))):
        part = advance(g, whole, exactly(g.up_to(wide - size)), 1)
        type = INTEGER_TYPES[size]
        dialect(g).store(scalars.constant(g, type), part, type)
        g.statements(0, g.chance(0.4))


@recipe(6, POINTERS)
def fill(g: Builder) -> None:
    target = address(g, 8)
    count, unit = length(g, target.size)
    for _ in range(g.choose((1, 1, 1, 2))):
        dialect(g).fill(scalars.data(g, "i8"), target.name, count, unit)
        g.statements(0, 1)


def copy_between(g: Builder, source: Pointer, target: Pointer, count: Int,
                 unit: int) -> None:
    is_disjoint = not source.objects & target.objects and g.chance(0.8)
    dialect(g).copy(source.name, target.name, count, unit, is_disjoint)


@recipe(7, POINTERS)
def copy(g: Builder) -> None:
    source, target = address(g, 8), address(g, 8)
    copy_between(g, source, target, *length(g, min(source.size, target.size)))


def fill_by_loop(g: Builder, target: Pointer, count: Int, unit: int,
                 is_exact: bool) -> None:
    type = INTEGER_TYPES[unit]
    invariant = scalars.data(g, type) if g.chance(0.6) else ""

    def visit(index: Int) -> None:
        dialect(g).store(invariant or scalars.data(g, type),
                         advance(g, target, index, unit), type)

    control.sweep(g, count, visit, is_exact)


@recipe(4, POINTERS)
def filling_loop(g: Builder) -> None:
    """A loop that fills a range, around a fill of the same range."""
    target = pick(g, 8)
    count, unit = length(g, min(target.size, 16))
    is_first = g.chance(0.7)
    if not is_first:
        fill_by_loop(g, target, count, unit, is_exact=False)
    dialect(g).fill(scalars.constant(g, "i8"), target.name, count, unit)
    g.statements(0, 1)
    if is_first:
        fill_by_loop(g, target, count, unit, is_exact=False)


@recipe(1.5, POINTERS)
def stencil(g: Builder) -> None:
    """Each iteration accesses what its neighbours do."""
    base = pick(g, 16)

    def visit(index: Int) -> None:
        for _ in range(3):
            place = advance(g, base, scalars.scale(g, index, 1, g.up_to(1)), 4)
            if g.chance(0.6):
                dialect(g).store(scalars.data(g), place, "i32")
            else:
                runtime.keep(g, dialect(g).load(place, "i32"), "i32")

    control.sweep(g, exactly(3), visit, is_exact=False)


@recipe(2.5, POINTERS)
def walking_pointer(g: Builder) -> None:
    """A loop carries a pointer that advances, or that jumps elsewhere."""
    start = pick(g, 16)
    other = pick(g, 4) if g.chance(0.3) else None
    objects = start.objects | (other.objects if other else 0)
    here = Pointer(size=4, objects=objects,
                   alignment=min(start.alignment, (other or start).alignment))

    def body(_: Int, carried: str) -> str:
        current = g.add(replace(here, name=carried))
        dialect(g).store(scalars.data(g), current, "i32")
        g.statements(0, 2)
        if other:
            return other.name
        return dialect(g).offset(carried, exactly(1), 4)

    last = flow.Loop(g, exactly(0), scalars.bounded(g, 3, 0.5), body,
                     carried=Data(name=start.name, type=dialect(g).type),
                     may_break=g.chance(0.2)).emit()
    g.add(replace(here, name=last))


@recipe(2, POINTERS)
def derived_pointer(g: Builder) -> None:
    g.add(address(g, 8))


@recipe(3, POINTERS)
def chosen_pointer(g: Builder) -> None:
    left, right = address(g, 8), address(g, 8)
    test, type = scalars.condition(g), dialect(g).type

    def arm(pointer: Pointer) -> str:
        g.statements(0, 1)
        return pointer.name

    name = (scalars.select(g, test, left.name, right.name, type)
            if g.chance(0.5) else
            flow.branch(g, test, lambda: arm(left), lambda: arm(right), type))
    g.add(Pointer(name=name, size=min(left.size, right.size),
                  alignment=min(left.alignment, right.alignment),
                  objects=left.objects | right.objects))


def hand_over(g: Builder, function: str, pointer: Pointer,
              is_whole: bool = False) -> None:
    """Has the runtime `inspect` or `scribble` some of the bytes."""
    count, unit = ((exactly(pointer.size), 1) if is_whole
                   else length(g, pointer.size))
    dialect(g).hand_over(function, pointer.name, scalars.scale(g, count, unit))


@recipe(3, POINTERS)
def external_access(g: Builder) -> None:
    hand_over(g, g.choose(("inspect", "scribble")), address(g, 4))
