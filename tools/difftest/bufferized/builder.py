"""Buffers, who owns them, and the text so far."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from generator.tree import Node

# The side `%n` of the matrices is at least this.
LEAST_SIDE = 3
# Every function takes these. `%trips` is 0 to 3, and `%shift` is 0 or 1.
SCALARS = {"%n": "index", "%trips": "index", "%shift": "index", "%flag": "i1"}


@dataclass(frozen=True)
class Extent:
    """A constant, which is added to the side if it is relative."""

    constant: int
    is_relative: bool = True


Shape = tuple[Extent, ...]
SQUARE: Shape = (Extent(0), Extent(0))
PADDED: Shape = (Extent(2), Extent(2))
INTERIOR: Shape = (Extent(-2), Extent(-2))


@dataclass(frozen=True)
class Buffer:
    name: str
    type: str
    shape: Shape
    # Names of the objects that it may lie in.
    objects: frozenset[str]
    # None stands for a dynamic value.
    strides: tuple[int | None, ...]
    offset: int | None = 0
    is_writable: bool = True
    alignment: int = 4

    def __str__(self) -> str:
        return self.name

    @property
    def typed(self) -> str:
        return f"{self.name} : {self.type}"

    def may_overlap(self, other: Buffer) -> bool:
        return bool(self.objects & other.objects)


@dataclass
class Scope:
    # Square matrices with the identity layout, all of whose elements are defined.
    visible: list[Buffer]
    # What this block must free, and on which condition.
    owned: dict[Buffer, str] = field(default_factory=dict)
    depth: int = 0
    # An index that changes in each iteration of the innermost loop.
    step: str = "%trips"


Recipe = Callable[["Builder"], None]
RECIPES: list[Recipe] = []
# Those that are cheap enough for matrices of a megabyte.
LARGE_RECIPES: list[Recipe] = []


def recipe(weight: int, large: int = 0) -> Callable[[Recipe], Recipe]:
    def register(function: Recipe) -> Recipe:
        RECIPES.extend([function] * weight)
        LARGE_RECIPES.extend([function] * large)
        return function
    return register


def spell(value: int | None) -> str:
    return "?" if value is None else str(value)


def typed(buffers: Sequence[Buffer]) -> str:
    return (f"{', '.join(buffer.name for buffer in buffers)} : "
            f"{', '.join(buffer.type for buffer in buffers)}")


class Builder:
    def __init__(self, name: str, rng: random.Random, frees_by_hand: bool) -> None:
        self.name, self.rng, self.frees_by_hand = name, rng, frees_by_hand
        self.is_large = self.chance(0.015)
        # If it is dynamic, `%n` is this or one more.
        self.side = rng.choice([512, 521] if self.is_large else [LEAST_SIDE, 4, 4, 5])
        self.is_dynamic = self.chance(0.25)
        self.element = rng.choice(["i32", "f32"])
        self.functions = Node()
        self.node = self.header = Node()
        self.constants: dict[str, str] = {}
        self.scope = Scope([])
        self.count = 0

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fresh(self, prefix: str = "%v") -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def emit(self, *lines: str) -> None:
        self.node.parts += lines

    def value(self, op: str) -> str:
        name = self.fresh()
        self.emit(f"{name} = {op}")
        return name

    def invariant(self, op: str) -> str:
        """Puts an op at the start of the function, once."""
        if op not in self.constants:
            self.constants[op] = self.fresh("%c")
            self.header.parts.append(Node(f"{self.constants[op]} = {op}"))
        return self.constants[op]

    def index(self, number: int) -> str:
        return self.invariant(f"arith.constant {number} : index")

    def truth(self, value: bool) -> str:
        return self.invariant(f"arith.constant {str(value).lower()}")

    def static(self, extent: Extent) -> int | None:
        if not extent.is_relative:
            return extent.constant
        return None if self.is_dynamic else self.side + extent.constant

    def size(self, extent: Extent) -> str:
        if (number := self.static(extent)) is not None:
            return self.index(number)
        if extent.constant == 0:
            return "%n"
        return self.invariant(f"arith.addi %n, {self.index(extent.constant)} : index")

    def dynamic_sizes(self, shape: Shape) -> str:
        return ", ".join(self.size(extent) for extent in shape
                         if self.static(extent) is None)

    def type_of(self, shape: Shape, layout: str = "") -> str:
        sizes = "".join(f"{spell(self.static(extent))}x" for extent in shape)
        return f"memref<{sizes}{self.element}{layout}>"

    def buffer(self, name: str, shape: Shape = SQUARE,
               aliases: Sequence[Buffer] = ()) -> Buffer:
        """Describes a value that is a new object, or else one of `aliases`."""
        objects = frozenset([name]).union(*(alias.objects for alias in aliases))
        return Buffer(name, self.type_of(shape), shape, objects,
                      (*map(self.static, shape[1:]), 1),
                      is_writable=all(alias.is_writable for alias in aliases))

    def allocate(self, shape: Shape = SQUARE) -> Buffer:
        alignment = self.rng.choice([0, 0, 16, 64, 64])
        attribute = f"{{alignment = {alignment}}}" if alignment else ""
        name = self.value(f"memref.alloc({self.dynamic_sizes(shape)}) {attribute} : "
                          f"{self.type_of(shape)}")
        return self.own(replace(self.buffer(name, shape), alignment=alignment or 4))

    def own(self, buffer: Buffer, condition: str = "") -> Buffer:
        self.scope.owned[buffer] = condition
        return buffer

    def publish(self, buffer: Buffer) -> None:
        self.scope.visible.append(buffer)

    def give_up(self, buffer: Buffer) -> str:
        """Someone else frees the buffer, on the condition that this returns."""
        self.scope.visible = [other for other in self.scope.visible
                              if buffer.name not in other.objects]
        return self.scope.owned.pop(buffer)

    def free(self, buffer: Buffer) -> None:
        condition = self.give_up(buffer)
        if not self.frees_by_hand:
            return
        if self.chance(0.5 if condition else 0.1):
            self.emit(f"bufferization.dealloc ({buffer.typed}) "
                      f"if ({condition or self.truth(True)})")
        elif condition:
            self.emit(f"scf.if {condition} {{", f"memref.dealloc {buffer.typed}", "}")
        else:
            self.emit(f"memref.dealloc {buffer.typed}")

    def done_with(self, *buffers: Buffer) -> None:
        """Frees each now, or leaves that to the end of the block."""
        for buffer in buffers:
            if self.chance(0.6):
                self.free(buffer)

    def free_all(self) -> None:
        for buffer in list(self.scope.owned):
            self.free(buffer)

    def readable(self, apart_from: Buffer | None = None) -> Buffer | None:
        return self.pick([buffer for buffer in self.scope.visible
                          if not (apart_from and buffer.may_overlap(apart_from))])

    def writable(self) -> Buffer | None:
        return self.pick([buffer for buffer in self.scope.visible
                          if buffer.is_writable])

    def pick(self, buffers: Sequence[Buffer]) -> Buffer | None:
        """The newest is likeliest, which makes chains."""
        if not buffers:
            return None
        return buffers[-1] if self.chance(0.5) else self.rng.choice(buffers)

    @contextmanager
    def optional(self) -> Iterator[None]:
        """A reduction may leave out what is emitted within."""
        outer, self.node = self.node, Node()
        outer.parts.append(self.node)
        yield
        self.node = outer

    @contextmanager
    def block(self) -> Iterator[None]:
        outer = self.scope
        self.scope = Scope(list(outer.visible), {}, outer.depth + 1, outer.step)
        yield
        assert not self.scope.owned
        self.scope = outer

    @contextmanager
    def function(self, visible: Sequence[Buffer], depth: int) -> Iterator[Node]:
        """Yields the body, which the caller puts into a function."""
        saved = self.node, self.header, self.constants, self.scope
        self.header, self.constants = Node(), {}
        self.node, self.scope = Node(self.header), Scope(list(visible), depth=depth)
        yield self.node
        self.node, self.header, self.constants, self.scope = saved

    def statement(self) -> None:
        with self.optional():
            self.rng.choice(LARGE_RECIPES if self.is_large else RECIPES)(self)
        for buffer in list(self.scope.owned):
            if self.chance(0.1):
                with self.optional():
                    self.free(buffer)
