"""Statements that call functions, and that leave them abruptly."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from . import flow, pointers, runtime, scalars
from .builder import (MAX_NESTING, RECURSIVE_LOCALS, Builder, Feature,
                      Function, Region, recipe, require)
from .functions import SCALARS, Definition, objects_of, type_of
from .items import (Callee, Int, Item, JumpBuffer, Pointer, SharedMemory, Slot,
                    View, exactly)
from .pointers import LLVM
from .runtime import PTR


def argument_for(g: Builder, parameter: Item) -> str:
    def is_among(item: Item) -> bool:
        return not item.objects & ~parameter.objects

    if isinstance(parameter, Pointer):
        size, alignment = parameter.size, parameter.alignment
        base = g.pick(Pointer, lambda p: is_among(p) and p.size >= size
                      and p.alignment >= alignment)
        offset = scalars.bounded(g, (base.size - size) // 4, 0.1)
        return pointers.advance(g, base, offset, 4).name
    if isinstance(parameter, Slot):
        pointees = parameter.pointees
        return g.pick(Slot,
                      lambda s: is_among(s) and s.pointees == pointees).name
    if isinstance(parameter, View):
        like = parameter
        return g.pick(View, lambda v: is_among(v) and v.type == like.type
                      and v.shape == like.shape
                      and v.capacity >= like.capacity).name
    if isinstance(parameter, Int):
        return scalars.use(g, scalars.bounded(g, parameter.high, 0.8))
    return scalars.data(g)


def signature(g: Builder, callee: Callee) -> str:
    types = (type_of(g, item) + (text and f" {{{text}}}")
             for item, text in zip(callee.parameters, callee.call_attributes))
    return f"({', '.join(types)}) -> {type_of(g, callee.result)}"


def emit_call(g: Builder, callee: Callee, arguments: Sequence[str]) -> None:
    op = "llvm.call" if callee.is_llvm else "func.call"
    target, types = callee.name, signature(g, callee)
    if callee.is_llvm and g.chance(0.1):
        target = g.hoist(f"llvm.mlir.addressof {target} : {PTR}")
        types = f"{PTR}, {types}"
    elif not g.has_llvm_pointers and g.chance(0.4):
        op = "memfx.call"
    text = f"{op} {target}({', '.join(arguments)}) : {types}"
    if callee.result is None:
        g.emit(text)
    elif isinstance(callee.result, Pointer):
        g.add(replace(callee.result, name=g.value(text)))
    else:
        runtime.keep(g, g.value(text), "i32")


def arguments_for(g: Builder, callee: Callee) -> list[str]:
    return [argument_for(g, parameter) for parameter in callee.parameters]


def call_with_any_arguments(g: Builder, callee: Callee) -> None:
    emit_call(g, callee, arguments_for(g, callee))


def call_helper(g: Builder, callee: Callee, *arguments: str) -> str:
    """Calls a `functions.helper`, and returns its result if it has one."""
    if g.chance(0.5):
        scalar_arguments = [argument_for(g, parameter) for parameter in SCALARS]
    else:
        # With constants, the call can leave a loop.
        scalar_arguments = [scalars.literal(g, 1 + g.up_to(2), type_of(g, parameter))
                            for parameter in SCALARS]
    op = (f"func.call {callee.name}({', '.join([*arguments, *scalar_arguments])}) : "
          f"{signature(g, callee)}")
    if callee.result:
        return g.value(op)
    g.emit(op)
    return ""


def memory_parameter(g: Builder, is_llvm: bool) -> Item:
    if not is_llvm and g.has_views and (not g.has_pointers or g.chance(0.5)):
        return g.pick(View)
    if any(isinstance(item, Slot) for item in g.block.items) and g.chance(0.4):
        return g.pick(Slot)
    size = g.choose((8, 16, 16))
    first = pointers.pick(g, size)
    # Later calls may pass these objects too.
    other = pointers.pick(g, size) if g.chance(0.4) else first
    return Pointer(size=size, objects=first.objects | other.objects,
                   alignment=first.alignment)


def plan(g: Builder, is_llvm: bool) -> Definition:
    require(g.block.depth < MAX_NESTING)
    count = g.choose((1, 2, 2))
    parameters = [*(memory_parameter(g, is_llvm) for _ in range(count)),
                  *SCALARS]
    linkage = g.choose(("internal", "internal", "", "weak", "linkonce_odr")
                       if is_llvm else ("private", "private", ""))
    return Definition(g.fresh_symbol("f"), Function(is_llvm), parameters,
                      [""] * len(parameters),
                      [item for item in g.block.items if item.is_global],
                      linkage)


def may_be_llvm(g: Builder) -> bool:
    return (g.has_pointers and g.has_llvm_pointers
            and (not g.is_standard or g.chance(0.4)))


def define(g: Builder, is_llvm: bool,
           middle: Callable[[], object] = lambda: None) -> Callee:
    definition = plan(g, is_llvm)
    definition.function.has_result = g.chance(0.35)
    first, *others = definition.parameters
    promise = ""
    if isinstance(first, Pointer) and g.has_llvm_pointers:
        if is_llvm and first.alignment == 4 and g.chance(0.1):
            promise = f"llvm.byval = !llvm.array<{first.size // 4} x i32>"
        elif not first.objects & objects_of(others) and g.chance(0.4):
            promise = "llvm.noalias"
            definition.globals = [item for item in definition.globals
                                  if not item.objects & first.objects]
    definition.attributes = [promise, *definition.attributes[1:]]

    def body(_: list[Item]) -> None:
        g.statements(1, 3)
        middle()
        g.statements(0, 2)

    return g.add(definition.emit(g, body))


@recipe(8)
def call_new_function(g: Builder) -> None:
    call_with_any_arguments(g, define(g, may_be_llvm(g)))


@recipe(5)
def call_again(g: Builder) -> None:
    call_with_any_arguments(g, g.pick(Callee))


@recipe(1.2, Feature.POINTERS)
def recursion(g: Builder) -> None:
    """A function passes its parameters or its own locals on to itself."""
    definition = plan(g, may_be_llvm(g))
    definition.function.is_recursive = True
    memory = definition.parameters[:-len(SCALARS)]
    reach = objects_of([*memory, *definition.globals]) | RECURSIVE_LOCALS
    pointer = Pointer(size=8, objects=reach, alignment=1)
    definition.parameters = [*[pointer] * len(memory), *SCALARS]
    itself = definition.callee()

    def recurse(depth: str) -> None:
        arguments = [pointers.address(g, 8).name for _ in memory]
        lower = scalars.binary(g, "sub", depth, scalars.use(g, exactly(1)),
                               "i64")
        emit_call(g, itself, [*arguments, lower,
                              *(argument_for(g, p) for p in SCALARS[1:])])

    def body(parameters: list[Item]) -> None:
        depth = parameters[len(memory)].name
        g.statements(1, 3)
        test = scalars.compare(g, "ne", depth, scalars.use(g, exactly(0)),
                               "i64")
        flow.branch(g, test, lambda: recurse(depth))
        g.statements(1, 2)

    call_with_any_arguments(g, definition.emit(g, body))


@recipe(2)
def unknown_call(g: Builder) -> None:
    g.pick(SharedMemory)
    runtime.call(g, "meddle")


def landing_pad(g: Builder, join: str) -> None:
    """Catches the exception, or cleans up and throws it on."""
    type, is_catching = f"!llvm.struct<({PTR}, i32)>", g.chance(0.7)
    anything = g.hoist(f"llvm.mlir.zero : {PTR}")
    clause = f"(catch {anything} : {PTR})" if is_catching else "cleanup"
    exception = g.value(f"llvm.landingpad {clause} : {type}")
    if is_catching:
        runtime.call(g, "__cxa_begin_catch",
                     g.value(f"llvm.extractvalue {exception}[0] : {type}"))
        runtime.call(g, "__cxa_end_catch")
    with g.nested():
        g.statements(0, 2)
    if is_catching:
        flow.jump(g, join)
    else:
        g.emit(f"llvm.resume {exception} : {type}")


@recipe(3, LLVM | Feature.HOST)
def invoke(g: Builder) -> None:
    function = g.block.function
    require(function.is_llvm and g.block.region == Region.FUNCTION_BODY)
    function.has_landing_pad = True
    callee = define(g, True, lambda: g.attempt(
        lambda: runtime.call(g, "throw_if", scalars.flag(g))))
    normal, pad, join = (g.fresh("^bb") for _ in range(3))
    g.emit(f"llvm.invoke {callee.name}({', '.join(arguments_for(g, callee))}) "
           f"to {normal} unwind {pad} : {signature(g, callee)}")
    flow.start_block(g, pad)
    landing_pad(g, join)
    flow.start_block(g, normal)
    with g.nested():
        g.statements(0, 2)
    flow.jump(g, join)
    flow.start_block(g, join)


@recipe(0.7, LLVM | Feature.HOST | Feature.UNOPTIMIZED)
def set_jump(g: Builder) -> None:
    function = g.block.function
    require(not function.is_recursive
            and g.block.region == Region.FUNCTION_BODY)
    symbol, type = g.fresh_symbol("buffer"), "!llvm.array<64 x i64>"
    g.define(f"llvm.mlir.global internal {symbol}(#llvm.zero) : {type}")
    buffer = JumpBuffer(is_global=True,
                        address_op=f"llvm.mlir.addressof {symbol} : {PTR}")
    status = runtime.call(g, "_setjmp", g.hoist(buffer.address_op))

    def first_time() -> None:
        # Locals that change before the jump would be indeterminate after it.
        with g.nested(hiding=function.stack_objects):
            g.add(buffer)
            g.statements(1, 3)
            g.attempt(lambda: long_jump(g))
            g.statements(1, 2)

    test = scalars.compare(g, "eq", status, scalars.literal(g, 0, "i32"),
                           "i32")
    flow.branch(g, test, first_time, g.statements)


@recipe(3, LLVM)
def long_jump(g: Builder) -> None:
    buffer = g.pick(JumpBuffer)
    flow.branch(g, scalars.condition(g), lambda: runtime.call(
        g, "_longjmp", buffer.name, scalars.literal(g, 1, "i32")))
