"""Statements that put control flow around other statements."""

from __future__ import annotations

from collections.abc import Callable

from . import flow, scalars
from .builder import Builder, Feature, Region, recipe, require
from .items import Int, exactly


@recipe(7, is_local=True)
def conditional(g: Builder) -> None:
    flow.branch(g, scalars.condition(g), g.statements,
                lambda: g.statements(0, 2))


@recipe(5, is_local=True)
def loop(g: Builder) -> None:
    flow.Loop(g, exactly(g.choose((0, 0, 1))), scalars.bounded(g, 4, 0.6),
              lambda index, _: g.statements(2, 4), step=g.choose((1, 1, 2)),
              may_break=g.chance(0.2)).emit()


def sweep(g: Builder, count: Int, visit: Callable[[Int], object],
          is_exact: bool) -> None:
    """Visits each index below `count` or, unless exact, perhaps nearly so."""
    flaw = "" if is_exact or g.chance(0.5) else g.choose(
        ("start", "end", "step", "break", "guard", "company", "company"))
    is_reversed = not count.name and count.low and g.chance(0.15)

    def body(index: Int, _: str) -> None:
        if is_reversed and index.high < count.low:
            index = scalars.scale(g, index, -1, count.low - 1)
        if flaw == "guard":
            flow.branch(g, scalars.condition(g), lambda: visit(index))
            return
        g.statements(0, flaw == "company")
        visit(index)
        g.statements(0, flaw == "company")

    end = count
    if flaw == "end" and count.low:
        end = g.choose((exactly(count.low - 1),
                        scalars.variable(g, count.low)))
    flow.Loop(g, exactly(int(flaw == "start")), end, body,
              step=1 + (flaw == "step"), may_break=flaw == "break").emit()


@recipe(1)
def switch(g: Builder) -> None:
    """One arm falls through into the next."""
    require(flow.allows_blocks(g))
    key = scalars.use(g, g.pick(Int), "i32")
    first, second, default, join = (g.fresh("^bb") for _ in range(4))
    cases = f"0: {first}, 2: {second}"
    g.emit(f"cf.switch {key} : i32, [default: {default}, {cases}]"
           if g.is_standard
           else f"llvm.switch {key} : i32, {default} [{cases}]")
    for label, successor in (first, second), (second, join), (default, join):
        flow.start_block(g, label)
        with g.nested():
            g.statements(1, 2)
        flow.jump(g, successor)
    flow.start_block(g, join)


@recipe(0.7, Feature.STANDARD, is_local=True)
def index_switch(g: Builder) -> None:
    g.emit(f"scf.index_switch {scalars.use(g, g.pick(Int), 'index')}")
    for case in "case 1", "default":
        g.emit(f"{case} {{")
        with g.nested(Region.ONE_BLOCK):
            g.statements(1, 2)
        g.emit("scf.yield", "}")


@recipe(1.5)
def irreducible_cycle(g: Builder) -> None:
    """Two blocks that are both entries, and count up to four together."""
    require(flow.allows_blocks(g))
    left, right, exit = (g.fresh("^bb") for _ in range(3))
    zero = scalars.literal(g, 0, "i64"), "i64"
    end = scalars.use(g, scalars.bounded(g, 4, 0.5))
    flow.jump_if(g, scalars.condition(g), flow.passing(left, zero),
                 flow.passing(right, zero))
    for label, other in (left, right), (right, left):
        [counter] = flow.start_block(g, label, "i64")
        with g.nested():
            g.add(Int(name=counter, low=0, high=3))
            g.statements()
        counter = scalars.binary(g, "add", counter,
                                 scalars.literal(g, 1, "i64"), "i64")
        flow.jump_if(g, scalars.compare(g, "slt", counter, end, "i64"),
                     flow.passing(other, (counter, "i64")), exit)
    flow.start_block(g, exit)


@recipe(1, Feature.STANDARD | Feature.MANUAL_FREES)
def execute_region(g: Builder) -> None:
    g.emit("scf.execute_region {")
    with g.nested(Region.MANY_BLOCKS):
        g.statements(2, 3)
    g.emit("scf.yield", "}")


def return_op(g: Builder, operand: str = "") -> str:
    dialect = "llvm" if g.block.function.is_llvm else "func"
    return f"{dialect}.return {operand}"


@recipe(1.5)
def early_return(g: Builder) -> None:
    """An `llvm.return` may also leave from within a region."""
    function = g.block.function
    require(not function.has_result and (
        flow.allows_blocks(g) if function.is_llvm
        else g.block.region == Region.FUNCTION_BODY))
    leave, stay = g.fresh("^bb"), g.fresh("^bb")
    flow.jump_if(g, scalars.condition(g), leave, stay)
    flow.start_block(g, leave)
    with g.nested():
        g.statements(0, 1)
    g.emit(return_op(g))
    flow.start_block(g, stay)


@recipe(1)
def loop_with_two_entries(g: Builder) -> None:
    """One of the paths into a loop may hold a region that never ends."""
    require(flow.allows_blocks(g))
    # Bufferization needs each region to yield.
    is_stuck = g.is_standard and not g.has(Feature.TENSORS) and g.chance(0.6)
    rare, usual, body, exit = (g.fresh("^bb") for _ in range(4))
    zero = scalars.literal(g, 0, "i64"), "i64"
    end = scalars.use(g, scalars.bounded(g, 4, 0.5))
    flow.jump_if(g, scalars.never(g) if is_stuck else scalars.condition(g),
                 rare, usual)
    for label in g.rng.sample((rare, usual), 2):
        flow.start_block(g, label)
        with g.nested():
            g.statements(0, 1)
        if is_stuck and label == rare:
            spin = g.fresh("^bb")
            g.emit("scf.execute_region {", f"cf.br {spin}", f"{spin}:",
                   f"cf.br {spin}", "}")
        flow.jump(g, flow.passing(body, zero))
    [counter] = flow.start_block(g, body, "i64")
    with g.nested():
        g.add(Int(name=counter, low=0, high=3))
        g.statements(1, 2)
    counter = scalars.binary(g, "add", counter, scalars.literal(g, 1, "i64"), "i64")
    flow.jump_if(g, scalars.compare(g, "slt", counter, end, "i64"),
                 flow.passing(body, (counter, "i64")), exit)
    flow.start_block(g, exit)


def repeat(g: Builder, body: Callable[[], object]) -> None:
    """A loop of up to four iterations, whose index does not matter."""
    def run(index: Int, _: str) -> None:
        body()

    count = scalars.scale(g, scalars.bounded(g, 3, 0.6), 1, g.up_to(1))
    flow.Loop(g, exactly(0), count, run).emit()
