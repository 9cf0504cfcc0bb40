"""The things in scope, with what is known about them."""

from __future__ import annotations

from dataclasses import dataclass

# A set of memory objects, one bit for each.
Objects = int


@dataclass(frozen=True, kw_only=True)
class Item:
    name: str = ""
    # All that using the item may access.
    objects: Objects = 0
    # Whether callees can use the item without being given it.
    is_global: bool = False
    # For a global: the op that gives a function its address.
    address_op: str = ""


@dataclass(frozen=True, kw_only=True)
class Data(Item):
    """A value about which nothing is known."""

    type: str


@dataclass(frozen=True, kw_only=True)
class Int(Item):
    """An integer from `low` to `high` inclusive. A constant has no name."""

    low: int
    high: int
    type: str = "i64"
    is_argument: bool = False
    is_affine: bool = False


def exactly(value: int) -> Int:
    return Int(low=value, high=value, is_affine=True)


@dataclass(frozen=True, kw_only=True)
class Pointer(Item):
    """Points to at least `size` initialised bytes."""

    size: int
    alignment: int = 4


@dataclass(frozen=True, kw_only=True)
class Cell(Item):
    """An address that has been accessed as `type`."""

    pointer: Pointer
    type: str


@dataclass(frozen=True, kw_only=True)
class Slot(Item):
    """Points to a pointer to `size` bytes of one of `pointees`."""

    size: int
    pointees: Objects


@dataclass(frozen=True, kw_only=True)
class View(Item):
    """A memref of initialised i32. A dynamic stride or offset is None."""

    shape: tuple[Int, ...]
    # Empty for the identity layout.
    strides: tuple[int | None, ...] = ()
    offset: int | None = 0
    # How many elements are known to follow the aligned pointer.
    capacity: int = 0

    @property
    def type(self) -> str:
        shape = "x".join("?" if size.name else str(size.low)
                         for size in self.shape)
        if not self.strides:
            return f"memref<{shape}xi32>"
        *strides, offset = ("?" if number is None else str(number)
                            for number in (*self.strides, self.offset))
        layout = f"strided<[{', '.join(strides)}], offset: {offset}>"
        return f"memref<{shape}xi32, {layout}>"

    @property
    def steps(self) -> tuple[int | None, ...]:
        """The strides, whatever the layout."""
        if self.strides:
            return self.strides
        inner = [None if size.name else size.low for size in self.shape[1:]]
        return (*inner, 1)


@dataclass(frozen=True, kw_only=True)
class Element(Item):
    """An element that has been accessed."""

    view: View
    indices: tuple[Int, ...]


@dataclass(frozen=True, kw_only=True)
class Callee(Item):
    """A function. Arguments must fit the items that describe its parameters.
    """

    parameters: tuple[Item, ...] = ()
    # The attribute that a call must repeat, or "", for each parameter.
    call_attributes: tuple[str, ...] = ()
    result: Item | None = None
    is_llvm: bool = True


@dataclass(frozen=True, kw_only=True)
class JumpBuffer(Item):
    """Has been passed to a `setjmp` whose caller is still running."""


@dataclass(frozen=True, kw_only=True)
class SharedMemory(Item):
    """The licence to call an unknown function, which accesses `objects`."""
