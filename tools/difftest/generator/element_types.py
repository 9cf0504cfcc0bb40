"""Statements on buffers whose elements are not i32."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from . import buffers, calls, control, exports, functions, runtime, scalars
from .builder import MAX_NESTING, Builder, Feature, recipe, require
from .items import Data, Int, Item, exactly
from .views import VIEWS

LENGTH = 4
# The bytes from each element to the next.
STRIDES = {"ui8": 1, "si16": 2, "ui32": 4, "i1": 1, "i4": 1, "i24": 4, "f64": 8,
           "complex<f32>": 8, "complex<f64>": 16, "vector<4xf32>": 16,
           "vector<2xi16>": 4, "vector<3xi32>": 16}


def cast(g: Builder, name: str, source: str, target: str) -> str:
    return g.value(f"builtin.unrealized_conversion_cast {name} : {source} to {target}")


def any_value(g: Builder, type: str) -> str:
    if type.startswith(("ui", "si")):
        return cast(g, any_value(g, type[1:]), type[1:], type)
    if type.startswith("i"):
        return scalars.convert(g, scalars.data(g), "i32", type)
    number = 0 if g.chance(0.25) else 1 + g.up_to(98)
    if type.startswith("complex"):
        return g.hoist(f"complex.constant [{number}.0 : {type[8:-1]}, "
                       f"{g.up_to(1)}.0 : {type[8:-1]}] : {type}")
    text = f"{number}.0" if "f" in type else number
    return scalars.literal(g, f"dense<{text}>" if "vector" in type else text, type)


def observe(g: Builder, name: str, type: str) -> None:
    """Of a vector, this shows one lane."""
    if type.startswith(("ui", "si")):
        observe(g, cast(g, name, type, type[1:]), type[1:])
    elif type.startswith("complex"):
        for part in "re", "im":
            observe(g, g.value(f"complex.{part} {name} : {type}"), type[8:-1])
    elif type.startswith("vector"):
        lane = scalars.literal(g, g.up_to(1), "i32")
        observe(g, g.value(f"llvm.extractelement {name}[{lane} : i32] : {type}"),
                type[9:-1])
    elif type == "f64":
        observe(g, g.value(f"arith.bitcast {name} : f64 to i64"), "i64")
    else:
        runtime.observe(g, name, type)


@dataclass(frozen=True)
class Array:
    """A memref of `LENGTH` elements."""

    g: Builder
    element: str
    name: str

    @property
    def type(self) -> str:
        return f"memref<{LENGTH}x{self.element}>"

    def at(self, index: Int | None) -> str:
        index = index or scalars.bounded(self.g, LENGTH - 1)
        return f"{self.name}[{scalars.use(self.g, index, 'index')}] : {self.type}"

    def store(self, index: Int | None = None) -> None:
        self.g.emit(f"memref.store {any_value(self.g, self.element)}, {self.at(index)}")

    def show(self, index: Int | None = None) -> None:
        observe(self.g, self.g.value(f"memref.load {self.at(index)}"), self.element)

    def store_all(self) -> None:
        for index in range(LENGTH):
            self.store(exactly(index))

    def fill(self) -> None:
        self.g.emit(f"linalg.fill ins({any_value(self.g, self.element)} : "
                    f"{self.element}) outs({self.name} : {self.type})")

    def copy_to(self, target: Array) -> None:
        self.g.emit(f"memref.copy {self.name}, {target.name} : "
                    f"{self.type} to {target.type}")


def uninitialized(g: Builder, element: str) -> Array:
    type = f"memref<{LENGTH}x{element}>"
    if g.chance(0.5):
        return Array(g, element, g.value(f"memref.alloca() : {type}"))
    array = Array(g, element, g.value(f"memref.alloc() : {type}"))
    buffers.free_later(g, array.name, type)
    return array


@recipe(0.8, VIEWS)
def declared_bytes(g: Builder) -> None:
    """Calls a function that is known only by the bytes that it writes."""
    require(g.block.depth < MAX_NESTING)
    array, count = uninitialized(g, g.choose(list(STRIDES))), 1 + g.up_to(1)
    definition = functions.helper(g, Data(type=array.type))
    definition.linkage = ""

    def body(named: list[Item]) -> None:
        for index in range(count):
            Array(g, array.element, named[0].name).store(exactly(index))

    # Some stores leave padding alone.
    is_padded = array.element in ("i24", "vector<3xi32>")
    access = (f"{'may_write' if is_padded else 'writes'}"
              f"({count * STRIDES[array.element]} bytes)")
    array.store_all()
    calls.call_helper(g, exports.seen_from_outside(
        g, definition.emit(g, body), f"memfx.memref = #memfx.access<{access}>",
        "memfx.effects = #memfx.effects<>"), array.name)
    array.show(scalars.variable(g, LENGTH - 1))


def rotate_in_loop(g: Builder, array: Array) -> None:
    """Reads and writes all elements as a vector."""
    require(g.has(Feature.HOST) and array.element in ("ui8", "si16", "ui32", "f64"))
    vector = f"vector<{LENGTH}x{array.element}>"
    place = f"{array.name}[{scalars.literal(g, 0, 'index')}]"
    padding = any_value(g, array.element)

    def iteration() -> None:
        old = g.value(f"vector.transfer_read {place}, {padding} "
                      f"{{in_bounds = [true]}} : {array.type}, {vector}")
        new = g.value(f"vector.shuffle {old}, {old} [1, 2, 3, 0] : {vector}, {vector}")
        g.emit(f"vector.transfer_write {new}, {place} {{in_bounds = [true]}} : "
               f"{vector}, {array.type}")

    control.repeat(g, iteration)


def exercise(g: Builder, element: str, is_packed: bool) -> None:
    """Makes two arrays, and accesses them in several ways."""
    source, target = uninitialized(g, element), uninitialized(g, element)
    source.store_all()
    source.copy_to(target)
    steps: list[Callable[[], object]] = [
        source.store, target.store, target.store, source.show,
        lambda: target.store(exactly(g.choose((0, LENGTH - 1)))),
        lambda: control.repeat(g, g.choose((target.store, target.show))),
        lambda: target.copy_to(source)]
    if not is_packed:
        steps += [target.fill, *[lambda: rotate_in_loop(g, target)] * 3]
    for _ in range(1 + g.up_to(2)):
        g.attempt(g.choose(steps))
    target.show()
    target.show(scalars.variable(g, LENGTH - 1))


@recipe(2, VIEWS)
def other_elements(g: Builder) -> None:
    exercise(g, g.choose(list(STRIDES)), is_packed=False)


@recipe(0.7, VIEWS | Feature.UNOPTIMIZED | Feature.MANUAL_FREES)
def packed_elements(g: Builder) -> None:
    """Narrow-type emulation later puts two elements in each byte."""
    definition = functions.helper(g)
    definition.traits.append("difftest.packed")
    calls.call_helper(g, definition.emit(g, lambda _: exercise(g, "i4", True)))


@recipe(0.4, VIEWS)
def misaligned_view(g: Builder) -> None:
    """Elements may be copied to and from a place where they cannot be accessed."""
    element = g.choose(("vector<4xf32>", "vector<4xf32>", "complex<f64>", "f64"))
    type = "memref<80xi8>"
    storage = g.value(f"memref.alloca() {{alignment = 16}} : {type}")
    shift = scalars.use(g, scalars.scale(g, scalars.bounded(g, 4, 0.7), 4), "index")
    source = uninitialized(g, element)
    source.store_all()
    field = Array(g, element, g.value(
        f"memref.view {storage}[{shift}][] : {type} to {source.type}"))
    source.copy_to(field)
    if g.chance(0.5):
        target = uninitialized(g, element)
        field.copy_to(target)
        target.show()
    words = g.value(f"memref.view {storage}[{shift}][] : {type} to memref<8xi32>")
    at = scalars.use(g, scalars.variable(g, 7), "index")
    runtime.keep(g, g.value(f"memref.load {words}[{at}] : memref<8xi32>"), "i32")
