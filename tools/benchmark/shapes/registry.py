"""The table of shapes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

Lines = Iterator[str]
Emitter = Callable[[int], Lines]


@dataclass(frozen=True)
class Shape:
    emit: Emitter
    live_writes: Callable[[int], int]  # What perfect dead store elimination leaves.
    size: int  # The N to measure at.
    is_llvm_ir: bool

    def text(self, size: int) -> str:
        return "\n".join(self.emit(size)) + "\n"


SHAPES: dict[str, Shape] = {}


def shape(live: Callable[[int], int], size: int = 13000,
          is_llvm_ir: bool = False) -> Callable[[Emitter], Emitter]:
    """Register an emitter under its own name, with dashes for underscores."""

    def register(emit: Emitter) -> Emitter:
        SHAPES[emit.__name__.replace("_", "-")] = Shape(emit, live, size, is_llvm_ir)
        return emit

    return register
