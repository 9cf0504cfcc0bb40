"""Statements that are valid only under a test, and so must stay under it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from . import control, elements, flow, runtime, scalars, views, words
from .builder import Builder, Feature, recipe
from .calls import call_with_any_arguments, plan
from .items import Int, Item, View, exactly
from .pointers import LLVM
from .runtime import PTR


@dataclass(frozen=True)
class GuardedIndex:
    """An i64 from 0 to 3 where `test` holds, and poison where it does not."""

    test: str
    emit: Callable[[], str]
    # It equals the index where `test` holds, and is from 0 to 3 everywhere.
    twin: Int


def add(g: Builder, name: str, addend: int, type: str, flag: str = "") -> str:
    op = "arith.addi" if g.is_standard else "llvm.add"
    return g.value(f"{op} {name}, {scalars.literal(g, addend, type)} "
                   f"{flag and f'overflow<{flag}> '}: {type}")


def near(g: Builder, first: int, type: str) -> str:
    """One of the four integers from `first` on."""
    return runtime.opaque(
        g, add(g, scalars.use(g, scalars.variable(g, 3), type), first, type), type)


def sum_that_may_wrap(g: Builder) -> GuardedIndex:
    """`(x + step) - x`, with the sum in 32 bits and the difference in 64."""
    flag, extension, predicate, greatest = g.choose(
        (("nsw", "sext", "sle", 2**31 - 1), ("nuw", "zext", "ule", -1)))
    x, step = near(g, greatest - 3, "i32"), 1 + g.up_to(2)

    def emit() -> str:
        high, low = (g.value(f"llvm.{extension} {name} : i32 to i64")
                     for name in (add(g, x, step, "i32", flag), x))
        return g.value(f"llvm.sub {high}, {low} overflow<nsw> : i64")

    limit = scalars.literal(g, greatest - step, "i32")
    return GuardedIndex(scalars.compare(g, predicate, x, limit, "i32"), emit,
                        exactly(step))


def extension_that_may_be_negative(g: Builder) -> GuardedIndex:
    x = near(g, -1, "i32")

    def index(extension: str) -> str:
        return add(g, g.value(f"llvm.{extension} {x} : i32 to i64"), 1, "i64", "nsw")

    test = scalars.compare(g, "sge", x, scalars.literal(g, 0, "i32"), "i32")
    return GuardedIndex(test, lambda: index("zext nneg"),
                        Int(name=index("sext"), low=0, high=3))


def bits_that_may_overlap(g: Builder) -> GuardedIndex:
    """`x | 1` is `x + 1` only if x is even."""
    x = runtime.opaque(g, scalars.use(g, scalars.variable(g, 2)), "i64")
    one = scalars.literal(g, 1, "i64")
    test = scalars.compare(g, "ne", x, one, "i64")
    return GuardedIndex(test, lambda: g.value(f"llvm.or disjoint {x}, {one} : i64"),
                        Int(name=add(g, x, 1, "i64", "nsw"), low=0, high=3))


@recipe(2)
def poison_unless_tested(g: Builder) -> None:
    array = words.pick(g, 4)
    index = g.choose((sum_that_may_wrap, extension_that_may_be_negative,
                      bits_that_may_overlap))(g)
    if g.chance(0.7):
        g.choose((array.show, array.show, array.store))(index.twin)
        # It may alias, and then the access above does not supply the value.
        g.attempt(lambda: words.pick(g, 4).store(scalars.variable(g, 3)))
    access = g.choose((array.show, array.show, array.store))
    control.repeat(g, lambda: flow.branch(
        g, index.test, lambda: access(Int(name=index.emit(), low=0, high=3))))
    if g.chance(0.4):
        g.choose((array.show, array.store))(index.twin)


@recipe(12, Feature.VERIFIED)
def index_beyond_row(g: Builder) -> None:
    """An access that never runs has an element's address, but an invalid index."""
    view = g.pick(View, lambda v: len(v.shape) == 2 and views.is_inhabited(v)
                  and v.shape[0].low > 1)
    row, column = g.choose(((1, -1), (0, view.shape[1].low)))
    at = exactly(row), Int(name=scalars.literal(g, column, "index"), low=0, high=0,
                           type="index")
    if g.chance(0.5):
        runtime.keep(g, elements.read(g, view, elements.any_indices(g, view)), "i32")
    test = scalars.never(g)
    control.repeat(g, lambda: flow.branch(
        g, test, lambda: runtime.observe(g, elements.read(g, view, at), "i32")))


@recipe(0.5, LLVM)
def foreign_global(g: Builder) -> None:
    """Another thread is writing a global, which this one therefore leaves alone.
    A speculative load is harmless, unless a sanitizer sees it."""
    symbol = g.fresh_symbol("foreign")
    g.define(f"llvm.mlir.global external {symbol}(0 : i32) {{dso_local}} : i32")
    definition = plan(g, is_llvm=True)
    # LLVM's -O2 speculates the load even then.
    if g.chance(0.6) and g.has(Feature.UNOPTIMIZED):
        definition.traits.append('passthrough = ["sanitize_thread"]')

    def access() -> None:
        address = g.hoist(f"llvm.mlir.addressof {symbol} : {PTR}")
        runtime.keep(g, g.value(f"llvm.load {address} : {PTR} -> i32"), "i32")
        if g.chance(0.4):
            g.emit(f"llvm.store {scalars.data(g)}, {address} : i32, {PTR}")

    def body(_: list[Item]) -> None:
        test = scalars.never(g)
        control.repeat(g, lambda: flow.branch(g, test, access))

    call_with_any_arguments(g, definition.emit(g, body))


@recipe(0.4, Feature.VIEWS)
def division_by_zero_in_unused_function(g: Builder) -> None:
    """Upstream cannot lower it, so the passes need only keep it valid."""
    definition = plan(g, is_llvm=False)
    definition.traits.append("difftest.unused")

    def iteration() -> None:
        dividend = scalars.use(g, g.pick(Int, lambda n: n.is_argument), "index")
        op = g.choose(("floordiv", "ceildiv", "mod"))
        name = g.value(f"affine.apply affine_map<()[s0] -> (s0 {op} "
                       f"{g.choose((0, 0, -1))})>()[{dividend}]")
        if g.chance(0.6):
            name = g.value(f"arith.{g.choose(('divsi', 'remui'))} {dividend}, {name} "
                           ": index")
        words.pick(g, 4).show(g.add(Int(name=name, low=0, high=3, type="index")))
        g.statements(0, 1)

    definition.emit(g, lambda _: control.repeat(g, iteration))
