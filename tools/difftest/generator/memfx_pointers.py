"""Pointers in the `memfx` dialect."""

from __future__ import annotations

from . import scalars
from .items import Int, Pointer
from .pointer_dialect import PointerDialect

# For each runtime function: what may be said of its pointer, and of the rest.
TRUE_EFFECTS = {
    "inspect": (('reads("n" bytes)', 'reads("n" bytes)', "reads(from 0)"),
                "observable"),
    "scribble": (('writes("n" bytes)', 'writes("n" bytes)', 'may_write("n" bytes)',
                  "may_write(anywhere)"), ""),
}


class MemFXPointers(PointerDialect):
    type = "!memfx.ptr"

    def bytes(self, count: Int, unit: int) -> str:
        if not count.name:
            return str(count.low * unit)
        return f"{scalars.use(self.g, count, 'index')} * {unit}"

    def offset(self, base: str, count: Int, unit: int) -> str:
        return self.g.value(f"memfx.offset {base}, {self.bytes(count, unit)}")

    def load(self, source: Pointer, type: str, ordering: str = "") -> str:
        return self.g.value(
            f"memfx.load {self.qualifier(source, type, ordering)} {source.name} "
            f"align {source.alignment} : {type}")

    def store(self, value: str, target: Pointer, type: str,
              ordering: str = "") -> None:
        self.g.emit(f"memfx.store {self.qualifier(target, type, ordering)} {value}, "
                    f"{target.name} align {target.alignment} : {type}")

    def fence(self, ordering: str) -> None:
        self.g.emit(f"memfx.fence {ordering}")

    def fill(self, byte: str, target: str, count: Int, unit: int) -> None:
        self.g.emit(f"memfx.fill {byte}, {target}, {self.bytes(count, unit)}")

    def copy(self, source: str, target: str, count: Int, unit: int,
             is_disjoint: bool) -> None:
        self.g.emit(f"memfx.copy {'disjoint ' * is_disjoint}{source} to "
                    f"{target}, {self.bytes(count, unit)}")

    def on_stack(self, size: int) -> str:
        return self.g.value(f"memfx.alloca {size}")

    def on_heap(self, size: Int, is_zeroed: bool) -> str:
        return self.g.value(
            f"memfx.alloc {'zeroed ' * is_zeroed}{self.bytes(size, 1)}")

    def free(self, pointer: str) -> None:
        self.g.emit(f"memfx.free {pointer}")

    def define_global(self, symbol: str, size: int, is_private: bool,
                      is_constant: bool = False) -> str:
        visibility = '"private" ' * is_private
        self.g.define(
            f"memfx.global {visibility}{'constant ' * is_constant}{symbol} "
            f"{size} init(dense<{list(range(size))}> : tensor<{size}xi8>)")
        return f"memfx.address_of {symbol}"

    def declare_global(self, name: str, size: int) -> str:
        self.g.define(f'memfx.global "private" external @memfx_{name} {size}')
        return f"memfx.address_of @memfx_{name}"

    def hand_over(self, function: str, pointer: str, size: Int) -> None:
        """The effects are declared on the function, on the call, or not."""
        g, symbol = self.g, f"@memfx_{function}"
        access, behavior = TRUE_EFFECTS[function]

        def parameters() -> str:
            return (f"({self.type} {{memfx.pointer = #memfx.access<"
                    f'{g.choose(access)}>}}, index {{memfx.size = "n"}})')

        plain = f"({self.type}, index)"
        effects = f"{{memfx.effects = #memfx.effects<{behavior}>}}"
        if symbol not in g.declared:
            g.declared.add(symbol)
            g.define(f"func.func private {symbol}" + (
                f"{parameters()} attributes {effects}" if g.chance(0.7) else plain))
        call = f"{symbol}({pointer}, {scalars.use(g, size, 'index')})"
        g.emit(f"memfx.call {call} {effects} : {parameters()} -> ()"
               if g.chance(0.5) else f"func.call {call} : {plain} -> ()")

    def to_llvm(self, pointer: str) -> str:
        return self.g.value(f"memfx.to_llvm {pointer}")

    def from_llvm(self, pointer: str) -> str:
        return self.g.value(f"memfx.from_llvm {pointer}")
