"""Loops whose counters and bounds are at the limits of their types."""

from __future__ import annotations

from dataclasses import dataclass

from . import flow, runtime, scalars, words
from .builder import Builder, Feature, Region, recipe, require
from .guards import add
from .items import Int

MAX_TRIPS = 4


def wrap(value: int, bits: int) -> int:
    """The signed integer with the same low bits."""
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


@dataclass(frozen=True)
class ExitTest:
    """A loop runs while `counter + ahead < end + slack`, with sums that wrap."""

    predicate: str
    ahead: int
    slack: int

    def stops_in_time(self, start: int, end: int, bits: int) -> bool:
        bound = wrap(end + self.slack, bits)

        def holds(value: int) -> bool:
            return {"slt": value < bound, "ne": value != bound,
                    "ult": value % (1 << bits) < bound % (1 << bits)}[self.predicate]

        return not all(holds(wrap(start + trip + self.ahead, bits))
                       for trip in range(MAX_TRIPS + 1))


def counted_loop(g: Builder, array: words.Words, test: ExitTest, start: str, bound: str,
                 type: str) -> None:
    """Stores to `array[counter - start]`."""
    header, body, exit = (g.fresh("^bb") for _ in range(3))
    flow.jump(g, flow.passing(header, (start, type)))
    [counter] = flow.start_block(g, header, type)
    following = add(g, counter, 1, type)
    flow.jump_if(g, scalars.compare(g, test.predicate,
                                    following if test.ahead else counter, bound, type),
                 body, exit)
    flow.start_block(g, body)
    with g.nested():
        array.store(Int(name=scalars.binary(g, "sub", counter, start, type), low=0,
                        high=MAX_TRIPS - 1, type=type))
    flow.jump(g, flow.passing(header, (following, type)))
    flow.start_block(g, exit)


@recipe(1.2)
def wrapping_counters(g: Builder) -> None:
    """Two loops fill an array. They run equally often unless something wraps."""
    require(flow.allows_blocks(g))
    array, bits = words.pick(g, MAX_TRIPS), g.choose((64, 64, 64, 32, 8))
    predicate, type = g.choose(("slt", "slt", "ult", "ne")), f"i{bits}"
    tests = [ExitTest(predicate, ahead, ahead - 1)
             for ahead in g.choose(((1, 0), (1, 0), (0, 1), (1, 1), (0, 0)))]
    greatest = -1 if predicate == "ult" else (1 << bits - 1) - 1
    first = greatest - g.choose((0, 0, 1, 2))
    # An ordinary range, and one that crosses the limit.
    ranges = [(1, 2 + g.up_to(MAX_TRIPS)),
              (first, wrap(first + 1 + g.up_to(MAX_TRIPS), bits))]
    require(all(test.stops_in_time(*pair, bits) for test in tests for pair in ranges))
    is_ordinary = scalars.condition(g)
    start, end = (runtime.opaque(g, scalars.select(
        g, is_ordinary, scalars.literal(g, usual, type),
        scalars.literal(g, extreme, type), type), type)
        for usual, extreme in zip(*ranges))
    is_exact = all(wrap(last - 1, bits) == last - 1 for _, last in ranges)
    before_end = add(g, end, -1, type, "nsw" * is_exact)
    for test in tests:
        counted_loop(g, array, test, start, before_end if test.slack else end, type)


@recipe(0.8, Feature.VIEWS)
def huge_steps(g: Builder) -> None:
    """The counter never overflows, but the distance between the bounds may."""
    require(not g.block.function.is_llvm)
    array, half = words.pick(g, 4), 1 << 8 * g.pointer_size - 1
    at = scalars.variable(g, 3)

    def bound(least: int) -> str:
        argument = g.pick(Int, lambda n: n.is_argument and n.type == "i64")
        return g.hoist(f"arith.addi {scalars.use(g, argument, 'index')}, "
                       f"{scalars.literal(g, least, 'index')} : index")

    low, high = bound(-half), bound(g.choose((100, 100, -half)))
    if g.chance(0.25):
        low, high = high, low
    g.emit(f"affine.for {g.fresh()} = {low} to {high} step {half // 2} {{"
           if g.chance(0.7) else
           f"scf.for {g.fresh()} = {low} to {high} "
           f"step {scalars.literal(g, half // 2, 'index')} {{")
    with g.nested(Region.ONE_BLOCK):
        g.choose((array.show, array.show, array.store))(at)
        g.statements(0, g.chance(0.3))
    g.emit("}")
