"""Shapes in LLVM IR with N loops, or with one that does N things."""

from .llvm_ir import counted_loop, element, loop_head, loop_latch, shape, slots, store
from .registry import Lines


def cfg_nest(n: int, before: list[str], after: list[str]) -> Lines:
    """Loops of two trips, N deep. Lines are formatted with the number of the level."""
    for i in range(n):
        yield from loop_head(f"i{i}")
        yield from (line.format(i) for line in before)
    for i in reversed(range(n)):
        yield from (line.format(i) for line in after)
        yield from loop_latch(f"i{i}", "2")


@shape(live=lambda n: 0)
def shift_register(n: int) -> Lines:
    """A loop that moves N values one alloca on. Nothing reads the last."""
    yield "define void @f(i64 %trips) {"
    yield from (f"  %a{i} = alloca i32" for i in range(n + 1))
    body = []
    for i in reversed(range(n)):
        body += [f"  %v{i} = load i32, ptr %a{i}", store(f"%v{i}", f"%a{i + 1}")]
    yield from counted_loop("i", body)
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 0)
def loop_pipeline(n: int) -> Lines:
    """N loops that copy one array to another and back. Nothing reads the end."""
    yield "define void @f(i64 %trips) {"
    yield from (f"  %a{i} = alloca [64 x i32]" for i in range(2))
    for i in range(n):
        yield from counted_loop(f"i{i}", [
            element(f"%from{i}", f"%a{i % 2}", f"i64 %i{i}"),
            element(f"%to{i}", f"%a{1 - i % 2}", f"i64 %i{i}"),
            f"  %v{i} = load i32, ptr %from{i}", store(f"%v{i}", f"%to{i}")], "64")
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def loop_exits(n: int) -> Lines:
    """One loop with N exits and N accumulators."""
    yield "define void @f(ptr noalias %p, i32 %x, i64 %trips) {"
    yield from slots(n)
    body = []
    for i in range(n):
        body += [f"  %v{i} = load i32, ptr %p{i}", f"  %w{i} = add i32 %v{i}, %x",
                 store(f"%w{i}", f"%p{i}"), f"  %c{i} = icmp eq i32 %w{i}, 0",
                 f"  br i1 %c{i}, label %exit, label %next{i}", f"next{i}:"]
    yield from counted_loop("i", body)
    yield "  br label %exit"
    yield "exit:"
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 1)
def invariant_chase(n: int) -> Lines:
    """A loop that follows the same N pointers in each iteration."""
    yield "define void @f(ptr noalias %out, ptr %p0, i64 %trips) {"
    body = [f"  %p{i + 1} = load ptr, ptr %p{i}" for i in range(n)]
    body += [element("%to", "%out", "i64 %i"), f"  %v = load i32, ptr %p{n}",
             store("%v", "%to")]
    yield from counted_loop("i", body)
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def deep_accumulators(n: int) -> Lines:
    """Counted loops N deep, each with an accumulator of its own."""
    yield "define void @f(ptr noalias %p) {"
    yield from slots(n)
    yield from cfg_nest(n, ["  %v{0} = load i32, ptr %p{0}",
                            "  %w{0} = add i32 %v{0}, 1"],
                        [store("%w{0}", "%p{0}")])
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 0)
def idle_loops(n: int) -> Lines:
    """Counted loops N deep, which do nothing once their stores are gone."""
    yield "define void @f(i64 %trips) {"
    yield "  %a = alloca i32"
    yield from cfg_nest(n, [store("{0}", "%a")], [])
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def deep_arrays(n: int) -> Lines:
    """Loops N deep, each of which fills an array with an invariant load."""
    yield "declare void @use(ptr)"
    yield "define void @f(ptr noalias %q) {"
    yield from slots(n, "q")
    yield from (f"  %a{i} = alloca [2 x i32]" for i in range(n))
    yield from cfg_nest(n, ["  %v{0} = load i32, ptr %q{0}",
                            element("%p{0}", "%a{0}", "i64 %i{0}"),
                            store("%v{0}", "%p{0}")], [])
    yield from (f"  call void @use(ptr %a{i})" for i in range(n))
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 2 * n)
def irreducible_reads(n: int) -> Lines:
    """N slots are written, and then read on the N rungs of a two-way ladder."""
    yield "define void @f(ptr %p, i32 %x) {"
    yield from slots(2 * n)
    yield from (store(i, f"%p{i}") for i in range(n))
    yield f"  switch i32 %x, label %rung{n} ["
    yield from (f"    i32 {i}, label %rung{i}" for i in range(n))
    yield "  ]"
    for i in range(n):
        yield f"rung{i}:"
        yield f"  %v{i} = load i32, ptr %p{i}"
        yield store(f"%v{i}", f"%p{n + i}")
        yield f"  %c{i} = icmp eq i32 %v{i}, %x"
        yield f"  br i1 %c{i}, label %rung{max(i - 1, 0)}, label %rung{i + 1}"
    yield f"rung{n}:"
    yield "  ret void"
    yield "}"
