"""What the recipes for pointers need from a dialect."""

from __future__ import annotations

import abc

from .builder import Builder
from .items import Int, Pointer


class PointerDialect(abc.ABC):
    """A length or an offset is `count` times `unit` bytes."""

    type: str

    def __init__(self, g: Builder) -> None:
        self.g = g

    @abc.abstractmethod
    def offset(self, base: str, count: Int, unit: int) -> str: ...

    @abc.abstractmethod
    def load(self, source: Pointer, type: str, ordering: str = "") -> str: ...

    @abc.abstractmethod
    def store(self, value: str, target: Pointer, type: str,
              ordering: str = "") -> None: ...

    @abc.abstractmethod
    def fence(self, ordering: str) -> None: ...

    @abc.abstractmethod
    def fill(self, byte: str, target: str, count: Int, unit: int) -> None: ...

    @abc.abstractmethod
    def copy(self, source: str, target: str, count: Int, unit: int,
             is_disjoint: bool) -> None: ...

    @abc.abstractmethod
    def on_stack(self, size: int) -> str: ...

    @abc.abstractmethod
    def on_heap(self, size: Int, is_zeroed: bool) -> str: ...

    @abc.abstractmethod
    def free(self, pointer: str) -> None: ...

    @abc.abstractmethod
    def define_global(self, symbol: str, size: int, is_private: bool,
                      is_constant: bool = False) -> str:
        """Returns the op that takes its address, as `declare_global` does."""

    @abc.abstractmethod
    def declare_global(self, name: str, size: int) -> str: ...

    @abc.abstractmethod
    def hand_over(self, function: str, pointer: str, size: Int) -> None:
        """Has the runtime `inspect` or `scribble` so many bytes."""

    @abc.abstractmethod
    def to_llvm(self, pointer: str) -> str: ...

    @abc.abstractmethod
    def from_llvm(self, pointer: str) -> str: ...

    def qualifier(self, address: Pointer, type: str, ordering: str) -> str:
        """Now and then, makes even a plain access volatile or atomic."""
        g = self.g
        if ordering:
            return f"atomic {ordering}"
        if g.chance(0.96):
            return ""
        if type != "i32" or address.alignment < 4 or g.chance(0.3):
            return "volatile"
        return f"atomic {g.choose(('unordered', 'monotonic', 'seq_cst'))}"
