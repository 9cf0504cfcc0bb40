"""Pointers in the `llvm` dialect."""

from __future__ import annotations

from . import runtime, scalars
from .builder import Builder
from .items import Int, Objects, Pointer, exactly
from .pointer_dialect import PointerDialect
from .runtime import PTR

EVEN_OBJECTS: Objects = int("01" * 512, 2)
CHAR = ('#llvm.tbaa_type_desc<id = "char", '
        'members = {<#llvm.tbaa_root<id = "root">, 0>}>')


def scope(name: str, domain: str) -> str:
    return (f'#llvm.alias_scope<id = "{name}", '
            f'domain = #llvm.alias_scope_domain<id = "{domain}">>')


def type_tag(name: str) -> str:
    type = (CHAR if name == "char" else
            f'#llvm.tbaa_type_desc<id = "{name}", members = {{<{CHAR}, 0>}}>')
    return (f"#llvm.tbaa_tag<base_type = {type}, access_type = {type}, "
            "offset = 0>")


def tags(g: Builder, objects: Objects) -> list[str]:
    """Even objects have one type and one alias scope, odd ones another."""
    if not g.has_alias_tags or not objects or g.chance(0.2):
        return []
    if objects & EVEN_OBJECTS not in (0, objects) or g.chance(0.1):
        return [f"tbaa = [{type_tag('char')}]"]
    own, other = ("even", "odd") if objects & EVEN_OBJECTS else ("odd", "even")
    if g.chance(0.6):
        return [f"tbaa = [{type_tag(own)}]"]
    return [f"alias_scopes = [{scope(own, 'parity')}]",
            f"noalias_scopes = [{scope(other, 'parity')}]"]


class LLVMPointers(PointerDialect):
    type = PTR

    def offset(self, base: str, count: Int, unit: int) -> str:
        g = self.g
        flags = g.choose(("", "inbounds ", "inbounds|nuw "))
        element = scalars.INTEGER_TYPES.get(unit, f"!llvm.array<{unit} x i8>")
        index, types = str(count.low), PTR
        if count.name:
            type = "i32" if count.type == "i32" else "i64"
            index, types = scalars.use(g, count, type), f"{PTR}, {type}"
        if g.chance(0.2):
            index, element = f"0, {index}", f"!llvm.array<32 x {element}>"
        elif not count.name and unit == 4 and count.low < 4 and g.chance(0.3):
            index, element = f"0, {index}", "!llvm.struct<(i32, f32, i32, i8)>"
        return g.value(f"llvm.getelementptr {flags}{base}[{index}] : "
                       f"({types}) -> {PTR}, {element}")

    def access(self, operands: str, address: Pointer, type: str,
               ordering: str) -> str:
        qualifier = self.qualifier(address, type, ordering)
        words = ((qualifier, operands) if qualifier == "volatile"
                 else (operands, qualifier))
        attributes = [f"alignment = {address.alignment}",
                      *tags(self.g, address.objects)]
        return f"{' '.join(words)} {{{', '.join(attributes)}}}"

    def load(self, source: Pointer, type: str, ordering: str = "") -> str:
        access = self.access(source.name, source, type, ordering)
        return self.g.value(f"llvm.load {access} : {PTR} -> {type}")

    def store(self, value: str, target: Pointer, type: str,
              ordering: str = "") -> None:
        access = self.access(f"{value}, {target.name}", target, type, ordering)
        self.g.emit(f"llvm.store {access} : {type}, {PTR}")

    def fence(self, ordering: str) -> None:
        self.g.emit(f"llvm.fence {ordering}")

    def intrinsic(self, name: str, target: str, source: str, source_type: str,
                  count: Int, unit: int) -> None:
        g = self.g
        length = scalars.use(g, scalars.scale(g, count, unit))
        g.emit(f'"llvm.intr.{name}"({target}, {source}, {length}) '
               f"<{{isVolatile = {'true' if g.chance(0.02) else 'false'}}}> : "
               f"({PTR}, {source_type}, i64) -> ()")

    def fill(self, byte: str, target: str, count: Int, unit: int) -> None:
        self.intrinsic("memset", target, byte, "i8", count, unit)

    def copy(self, source: str, target: str, count: Int, unit: int,
             is_disjoint: bool) -> None:
        self.intrinsic("memcpy" if is_disjoint else "memmove", target, source,
                       PTR, count, unit)

    def on_stack(self, size: int) -> str:
        g = self.g
        op = (f"llvm.alloca {scalars.literal(g, 1, 'i64')} x "
              f"!llvm.array<{size} x i8> {{alignment = 8}} : (i64) -> {PTR}")
        if g.chance(0.4):
            return g.value(op)
        # The comment tells this object from others of its size.
        return g.hoist(f"{op} {g.fresh('// object ')}")

    def on_heap(self, size: Int, is_zeroed: bool) -> str:
        g = self.g
        count = scalars.use(g, size, g.size_type)
        if is_zeroed:
            return runtime.call(g, "calloc", count,
                                scalars.use(g, exactly(1), g.size_type))
        return runtime.call(g, "malloc", count)

    def free(self, pointer: str) -> None:
        runtime.call(self.g, "free", pointer)

    def define_global(self, symbol: str, size: int, is_private: bool,
                      is_constant: bool = False) -> str:
        linkage = "internal" if is_private else "external"
        self.g.define(
            f"llvm.mlir.global {linkage} {'constant ' * is_constant}{symbol}"
            f"(dense<{list(range(size))}> : tensor<{size}xi8>) "
            f"{{alignment = 8}} : !llvm.array<{size} x i8>")
        return f"llvm.mlir.addressof {symbol} : {PTR}"

    def declare_global(self, name: str, size: int) -> str:
        self.g.define(f"llvm.mlir.global external @{name}() "
                      f"{{alignment = 4}} : !llvm.array<{size} x i8>")
        return f"llvm.mlir.addressof @{name} : {PTR}"

    def hand_over(self, function: str, pointer: str, size: Int) -> None:
        runtime.call(self.g, function, pointer, scalars.use(self.g, size))

    def to_llvm(self, pointer: str) -> str:
        return pointer

    def from_llvm(self, pointer: str) -> str:
        return pointer
