"""Definitions of functions, each made to measure for its first call."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from . import control, pointers, runtime, scalars, views
from .builder import Block, Builder, Feature, Function, Region
from .items import Callee, Data, Int, Item, Objects, Pointer, Slot, View
from .tree import Node

# Every function has these parameters. The runtime passes all pairs of the two
# integers to the entry function.
SCALARS = (Int(low=0, high=3, is_argument=True, is_affine=True),
           Int(low=0, high=4, is_argument=True, is_affine=True),
           Data(type="i32"))


def objects_of(items: Iterable[Item]) -> Objects:
    return functools.reduce(operator.or_, (item.objects for item in items), 0)


def type_of(g: Builder, item: Item | None) -> str:
    if isinstance(item, (Pointer, Slot)):
        return pointers.dialect(g).type
    return item.type if isinstance(item, (Int, Data, View)) else "()"


@dataclass
class Definition:
    """All that is known of a function before it has a body."""

    symbol: str
    function: Function
    parameters: Sequence[Item]
    # The attribute of each parameter, or "".
    attributes: Sequence[str]
    globals: Sequence[Item]
    linkage: str = ""
    # The attributes of the function itself.
    traits: list[str] = field(default_factory=list)

    def emit(self, g: Builder, body: Callable[[list[Item]], Item | None]) -> Callee:
        """`body` emits the statements, given the named parameters. It may choose
        the result."""
        named = [replace(item, name=g.fresh(), is_global=False, address_op="")
                 for item in self.parameters]
        if "byval" in self.attributes[0]:
            named[0] = replace(named[0], objects=g.new_object())
            self.function.stack_objects |= named[0].objects
        statements = Node()
        region = (Region.FUNCTION_BODY if g.has(Feature.MANUAL_FREES)
                  else Region.ONE_BLOCK)
        block = Block(self.function, list(self.globals), region,
                      depth=g.block.depth + (g.node is not g.module))
        with g.writing_to(statements):
            with g.entering(block):
                # The first parameters come last, and so are picked most.
                block.items += (views.with_own_sizes(g, item, is_argument=True)
                                if isinstance(item, View) else item
                                for item in reversed(named))
                result = body(named) or self.result(g)
                end = control.return_op(
                    g, f"{result.name} : {type_of(g, result)}" if result else "")
        g.define(self.header(g, named, result), *self.function.prologue.parts,
                 *statements.parts, end, "}")
        return self.callee(result)

    def callee(self, result: Item | None = None) -> Callee:
        return Callee(
            name=self.symbol, parameters=tuple(self.parameters), result=result,
            call_attributes=tuple(text if "byval" in text else ""
                                  for text in self.attributes),
            objects=objects_of(self.globals), is_global=True,
            is_llvm=self.function.is_llvm)

    def result(self, g: Builder) -> Item | None:
        function = self.function
        if not function.has_result:
            return None
        ended = function.stack_objects | function.freed_objects
        lasting = [item for item in g.block.items if isinstance(item, Pointer)
                   and item.name and not item.objects & ended]
        if lasting and g.chance(0.6):
            return g.choose(lasting)
        return Data(name=scalars.data(g), type="i32")

    def header(self, g: Builder, named: Sequence[Item],
               result: Item | None) -> str:
        parameters = ", ".join(
            f"{item.name}: {type_of(g, item)}" + (text and f" {{{text}}}")
            for item, text in zip(named, self.attributes))
        traits = list(self.traits)
        if self.function.has_landing_pad:
            runtime.declare(g, "__gxx_personality_v0")
            traits.append("personality = @__gxx_personality_v0")
        attributes = f"attributes {{{', '.join(traits)}}} " if traits else ""
        op = "llvm.func" if self.function.is_llvm else "func.func"
        return (f"{op} {self.linkage} {self.symbol}({parameters}) -> "
                f"{type_of(g, result)} {attributes}{{")


def helper(g: Builder, *parameters: Item) -> Definition:
    """A `func.func` of these parameters and `SCALARS`, which uses no globals."""
    count = len(parameters) + len(SCALARS)
    return Definition(g.fresh_symbol("f"), Function(is_llvm=False),
                      [*parameters, *SCALARS], [""] * count, [],
                      g.choose(("private", "")))
