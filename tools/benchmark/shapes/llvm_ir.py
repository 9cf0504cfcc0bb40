"""Shapes in LLVM IR, which both optimisers can be given."""

from collections.abc import Iterable
from functools import partial

from . import registry
from .registry import Lines

shape = partial(registry.shape, is_llvm_ir=True)

MEMCPY = "declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)"
MEMSET = "declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)"


def element(name: str, base: str, index: str) -> str:
    """The address of an i32 element. The index comes with its type."""
    return f"  {name} = getelementptr inbounds i32, ptr {base}, {index}"


def slots(count: int, base: str = "p") -> Lines:
    """Define %<base>0, %<base>1, ... as consecutive i32 slots at %<base>."""
    for i in range(count):
        yield element(f"%{base}{i}", f"%{base}", f"i64 {i}")


def store(value: int | str, pointer: str) -> str:
    """An i32 store."""
    return f"  store i32 {value}, ptr {pointer}"


def copy(target: str, source: str, size: int) -> str:
    return (f"  call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, "
            f"i64 {size}, i1 0)")


def fill(target: str, byte: str, size: int) -> str:
    return f"  call void @llvm.memset.p0.i64(ptr {target}, i8 {byte}, i64 {size}, i1 0)"


def loop_head(name: str) -> Lines:
    yield f"  br label %{name}.entry"
    yield f"{name}.entry:"
    yield f"  br label %{name}.head"
    yield f"{name}.head:"
    yield f"  %{name} = phi i64 [0, %{name}.entry], [%{name}.next, %{name}.latch]"


def loop_latch(name: str, trips: str) -> Lines:
    yield f"  br label %{name}.latch"
    yield f"{name}.latch:"
    yield f"  %{name}.next = add nsw i64 %{name}, 1"
    yield f"  %{name}.more = icmp slt i64 %{name}.next, {trips}"
    yield f"  br i1 %{name}.more, label %{name}.head, label %{name}.exit"
    yield f"{name}.exit:"


def counted_loop(name: str, body: Iterable[str], trips: str = "%trips") -> Lines:
    """A do-while loop over %<name>."""
    yield from loop_head(name)
    yield from body
    yield from loop_latch(name, trips)


@shape(live=lambda n: n)
def noreturn_exits(n: int) -> Lines:
    """N allocas and 5N/13 noreturn exits.

    Dead: the store in each exit, and the first store to each odd alloca.
    Live: the last store to each alloca on the path that returns.
    """
    exits = max(1, 5 * n // 13)
    yield "declare void @fail(i32) noreturn nounwind"
    yield "define i32 @f(i32 %x) {"
    yield from (f"  %a{i} = alloca i32" for i in range(n))
    yield from (store(i, f"%a{i}") for i in range(n))
    for i in range(exits):
        yield f"  %c{i} = icmp eq i32 %x, {i}"
        yield f"  br i1 %c{i}, label %fail{i}, label %ok{i}"
        yield f"fail{i}:"
        yield store(-1, f"%a{i}")
        yield f"  call void @fail(i32 {i})"
        yield "  unreachable"
        yield f"ok{i}:"
    yield from (store("%x", f"%a{i}") for i in range(1, n, 2))
    yield "  %sum0 = add i32 %x, 1"
    for i in range(n):
        yield f"  %v{i} = load i32, ptr %a{i}"
        yield f"  %sum{i + 1} = add i32 %sum{i}, %v{i}"
    yield f"  ret i32 %sum{n}"
    yield "}"


@shape(live=lambda n: 2 * n)
def late_captures(n: int) -> Lines:
    """One block of 7N instructions: allocas, calls, copies, then captures.

    Dead: the store to each %a, which the next call cannot see yet.
    Live: the store to each temporary and its copy into %a.
    """
    yield "declare void @opaque()"
    yield "declare void @capture(ptr)"
    yield MEMCPY
    yield "define void @f(i32 %x) {"
    for i in range(n):
        yield f"  %a{i} = alloca i32"
        yield f"  %t{i} = alloca i32"
    for i in range(n):
        yield store(i, f"%a{i}")
        yield store("%x", f"%t{i}")
        yield "  call void @opaque()"
        yield copy(f"%a{i}", f"%t{i}", 4)
    yield from (f"  call void @capture(ptr %a{i})" for i in range(n))
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def call_slots(n: int) -> Lines:
    """One block of N calls that fill a temporary, copied out and captured late.

    Dead: the store to each %a. Live: the copy over it, which copy optimisation
    can remove after a captured-before query.
    """
    yield "declare void @produce(ptr captures(none) writeonly) nounwind"
    yield "declare void @capture(ptr)"
    yield MEMCPY
    yield "define void @f() {"
    for i in range(n):
        yield f"  %a{i} = alloca [8 x i32]"
        yield f"  %t{i} = alloca [8 x i32]"
    for i in range(n):
        yield store(i, f"%a{i}")
        yield f"  call void @produce(ptr %t{i})"
        yield copy(f"%a{i}", f"%t{i}", 32)
    yield from (f"  call void @capture(ptr %a{i})" for i in range(n))
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def far_overwrite(n: int) -> Lines:
    """N stores to distinct offsets, each overwritten N stores later.

    Dead: the first round. Live: the second.
    """
    yield "define void @f(ptr %p, i32 %x) {"
    yield from slots(n)
    yield from (store(i, f"%p{i}") for i in range(n))
    yield from (store("%x", f"%p{i}") for i in range(n))
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 2 * n + 1)
def diamonds(n: int) -> Lines:
    """A chain of N diamonds.

    Dead: each head's store, which both arms overwrite, and the left arms'
    stores to slot N, which the exit overwrites. Live: those overwrites.
    """
    yield "define void @f(ptr %p, i32 %x) {"
    yield from slots(n + 1)
    for i in range(n):
        yield store(1, f"%p{i}")
        yield f"  %c{i} = icmp ugt i32 %x, {i}"
        yield f"  br i1 %c{i}, label %left{i}, label %right{i}"
        yield f"left{i}:"
        yield store(2, f"%p{i}")
        yield store(i, f"%p{n}")
        yield f"  br label %join{i}"
        yield f"right{i}:"
        yield store(3, f"%p{i}")
        yield f"  br label %join{i}"
        yield f"join{i}:"
    yield store("%x", f"%p{n}")
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n + 2)
def wide_switch(n: int) -> Lines:
    """A switch with N cases and a default.

    Dead: the entry's store, which every arm overwrites, and each arm's store
    to slot 1, which the join overwrites. Live: those overwrites.
    """
    yield "define void @f(ptr %p, i32 %x) {"
    yield from slots(2)
    yield store(-1, "%p0")
    yield f"  switch i32 %x, label %case{n} ["
    yield from (f"    i32 {i}, label %case{i}" for i in range(n))
    yield "  ]"
    for i in range(n + 1):
        yield f"case{i}:"
        yield store(i, "%p0")
        yield store(-2 - i, "%p1")
        yield "  br label %join"
    yield "join:"
    yield store("%x", "%p1")
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n + 1)
def loop_chain(n: int) -> Lines:
    """N sequential do-while loops, each with an invariant load.

    Dead: each preheader's store, which the body overwrites, and the bodies'
    stores to slot N, which the exit overwrites. Live: those overwrites.
    """
    yield "define void @f(ptr noalias %p, ptr noalias %q, i32 %trips) {"
    yield "pre0:"
    yield from slots(n + 1)
    yield from slots(n, "q")
    for i in range(n):
        yield store(-1, f"%p{i}")
        yield f"  br label %loop{i}"
        yield f"loop{i}:"
        yield f"  %i{i} = phi i32 [0, %pre{i}], [%next{i}, %loop{i}]"
        yield f"  %v{i} = load i32, ptr %q{i}"
        yield f"  %w{i} = add i32 %v{i}, %i{i}"
        yield store(f"%w{i}", f"%p{i}")
        yield store(f"%i{i}", f"%p{n}")
        yield f"  %next{i} = add i32 %i{i}, 1"
        yield f"  %c{i} = icmp ult i32 %next{i}, %trips"
        yield f"  br i1 %c{i}, label %loop{i}, label %pre{i + 1}"
        yield f"pre{i + 1}:"
    yield store(-1, f"%p{n}")
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def fat_loop(n: int) -> Lines:
    """One loop with N invariant loads and N promotable accumulators.

    Dead: the first of the two stores to each accumulator. Live: the second.
    """
    yield "define void @f(ptr noalias %p, ptr noalias %q, i32 %trips) {"
    yield "entry:"
    yield from slots(n)
    yield from slots(n, "q")
    yield "  br label %loop"
    yield "loop:"
    yield "  %i = phi i32 [0, %entry], [%next, %loop]"
    for i in range(n):
        yield f"  %v{i} = load i32, ptr %q{i}"
        yield f"  %old{i} = load i32, ptr %p{i}"
        yield store("%i", f"%p{i}")
        yield f"  %new{i} = add i32 %old{i}, %v{i}"
        yield store(f"%new{i}", f"%p{i}")
    yield "  %next = add i32 %i, 1"
    yield "  %c = icmp ult i32 %next, %trips"
    yield "  br i1 %c, label %loop, label %exit"
    yield "exit:"
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 2 * n + 1)
def interpreter(n: int) -> Lines:
    """A dispatch loop with N handlers over a state struct.

    Dead: each handler's status store, overwritten across the back edge.
    Live: the dispatcher's status store, each handler's register and pc stores.
    """
    field = "getelementptr inbounds %State, ptr %state, i64 0, i32"
    yield f"%State = type {{ i32, i32, [{n} x i32] }}"
    yield "define void @f(ptr noalias %state, ptr noalias %code) mustprogress {"
    yield f"  %pc.addr = {field} 0"
    yield f"  %status = {field} 1"
    yield from (f"  %reg{i} = {field} 2, i64 {i}" for i in range(n))
    yield "  br label %dispatch"
    yield "dispatch:"
    yield "  %pc = load i32, ptr %pc.addr"
    yield "  %op.addr = getelementptr inbounds i32, ptr %code, i32 %pc"
    yield "  %op = load i32, ptr %op.addr"
    yield "  %next = add i32 %pc, 1"
    yield store("%op", "%status")
    yield "  switch i32 %op, label %halt ["
    yield from (f"    i32 {i}, label %op{i}" for i in range(n))
    yield "  ]"
    for i in range(n):
        # Reading the status keeps the dispatcher's store live on every path.
        yield f"op{i}:"
        yield f"  %s{i} = load i32, ptr %status"
        yield f"  %v{i} = load i32, ptr %reg{(i + 1) % n}"
        yield f"  %w{i} = add i32 %v{i}, %s{i}"
        yield store(f"%w{i}", f"%reg{i}")
        yield store(-1 - i, "%status")
        yield store("%next", "%pc.addr")
        yield "  br label %dispatch"
    yield "halt:"
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n + 1)
def irreducible(n: int) -> Lines:
    """A two-way ladder of N blocks that can be entered at any rung.

    Dead: each rung's store to slot N, which the exit overwrites.
    Live: that overwrite, and each rung's store to its own slot.
    """
    yield "define void @f(ptr %p, i32 %start, i32 %bits) mustprogress {"
    yield "entry:"
    yield from slots(n + 1)
    yield f"  switch i32 %start, label %rung{n} ["
    yield from (f"    i32 {i}, label %rung{i}" for i in range(n))
    yield "  ]"
    for i in range(n):
        below = max(i - 1, 0)
        sources = [j for j in (below, i + 1) if j < n]
        incoming = "".join(f", [%rest{j}, %rung{j}]" for j in sources)
        yield f"rung{i}:"
        yield f"  %bits{i} = phi i32 [%bits, %entry]{incoming}"
        yield store(f"%bits{i}", f"%p{i}")
        yield store(i, f"%p{n}")
        yield f"  %rest{i} = lshr i32 %bits{i}, 1"
        yield f"  %c{i} = trunc i32 %bits{i} to i1"
        yield f"  br i1 %c{i}, label %rung{below}, label %rung{i + 1}"
    yield f"rung{n}:"
    yield store(-1, f"%p{n}")
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n + 1)
def call_chain(n: int) -> Lines:
    """A call chain N deep. Without callee summaries, 2N+1 stores remain.

    Dead: each caller's first store to its own slot, and its store to slot 0,
    which the callee overwrites. Live: those overwrites that come last.
    """
    for i in range(n):
        yield f"define {'internal ' if i else ''}void @f{i}(ptr %p) nounwind {{"
        yield f"  %own = getelementptr inbounds i32, ptr %p, i64 {i + 1}"
        yield store(1, "%own")
        yield store(i, "%p")
        yield store(2, "%own")
        yield f"  call void @f{i + 1}(ptr %p)"
        yield "  ret void"
        yield "}"
    yield f"define internal void @f{n}(ptr %p) nounwind {{"
    yield store(-1, "%p")
    yield "  ret void"
    yield "}"
