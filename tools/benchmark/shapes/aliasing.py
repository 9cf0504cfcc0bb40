"""Shapes in LLVM IR with N of something that an alias query has to tell apart."""

from .llvm_ir import (MEMCPY, MEMSET, copy, counted_loop, element, fill, shape, slots,
                      store)
from .registry import Lines


def load_and_add(count: int, pointer: str) -> Lines:
    """Add the i32 at each `pointer.format(i)` to %x, giving %sum<count>."""
    for i in range(count):
        yield f"  %term{i} = load i32, ptr {pointer.format(i)}"
        yield f"  %sum{i + 1} = add i32 {f'%sum{i}' if i else '%x'}, %term{i}"


def unknown_indices(count: int) -> Lines:
    """Define %p0, %p1, ... as elements of %p at indices read from %q."""
    yield from slots(count, "q")
    for i in range(count):
        yield f"  %k{i} = load i32, ptr %q{i}"
        yield element(f"%p{i}", "%p", f"i32 %k{i}")


@shape(live=lambda n: n)
def symbolic_bases(n: int) -> Lines:
    """One loop that writes N elements at unrelated indices twice, then reads them.

    Dead: the first round. Live: the second.
    """
    yield "define void @f(ptr noalias %p, ptr noalias %q, i32 %x, i64 %trips) {"
    yield from unknown_indices(n)
    yield from counted_loop("i", [
        *(store(i, f"%p{i}") for i in range(n)),
        *(store("%x", f"%p{i}") for i in range(n)),
        *load_and_add(n, "%p{}"), f"  call void @use(i32 %sum{n})"])
    yield "  ret void"
    yield "}"
    yield "declare void @use(i32)"


def tagged_rounds(n: int, tag: str) -> Lines:
    """A loop that reads %q and writes %p, twice, under N tags each."""
    yield "define void @f(ptr %p, ptr %q, i32 %x, i64 %trips) {"
    yield from slots(n)
    yield from slots(n, "q")
    yield from counted_loop("i", [
        *(store(i, f"%p{i}") + tag.format(i) for i in range(n)),
        *(f"  %v{i} = load i32, ptr %q{i}" + tag.format(n + i) for i in range(n)),
        *(store(f"%v{i}", f"%p{i}") + tag.format(i) for i in range(n))])
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def type_tags(n: int) -> Lines:
    """2N scalar types. Dead: the stores before the loads of other types."""
    yield from tagged_rounds(n, ", !tbaa !1{}")
    yield '!0 = !{!"root"}'
    yield '!2 = !{!"char", !0, i64 0}'
    for i in range(2 * n):
        yield f'!2{i} = !{{!"type{i}", !2, i64 0}}'
        yield f"!1{i} = !{{!2{i}, !2{i}, i64 0}}"


@shape(live=lambda n: n)
def field_tags(n: int) -> Lines:
    """The same, with the int fields of 2N/4 struct types."""
    yield from tagged_rounds(n, ", !tbaa !1{}")
    yield '!0 = !{!"root"}'
    yield '!2 = !{!"int", !0, i64 0}'
    fields = ", ".join(f"!2, i64 {4 * i}" for i in range(4))
    yield from (f'!2{i} = !{{!"struct{i}", {fields}}}' for i in range(n // 2 + 1))
    yield from (f"!1{i} = !{{!2{i // 4}, !2, i64 {i % 4 * 4}}}" for i in range(2 * n))


@shape(live=lambda n: n)
def alias_scopes(n: int) -> Lines:
    """N inlined calls with two noalias arguments, so N domains of two scopes.

    Dead: the first store of each, which the load between cannot see.
    """
    yield "define void @f(ptr %p, ptr %q, i64 %trips) {"
    yield from slots(n)
    yield from slots(n, "q")
    body = []
    for i in range(n):
        own = f", !alias.scope !1{i}, !noalias !2{i}"
        body += [store(i, f"%p{i}") + own,
                 f"  %v{i} = load i32, ptr %q{i}, !alias.scope !2{i}, !noalias !1{i}",
                 store(f"%v{i}", f"%p{i}") + own]
    yield from counted_loop("i", body)
    yield "  ret void"
    yield "}"
    for i in range(n):
        yield f"!5{i} = distinct !{{!5{i}}}"
        for scopes, scope in ((f"!1{i}", f"!3{i}"), (f"!2{i}", f"!4{i}")):
            yield f"{scope} = distinct !{{{scope}, !5{i}}}"
            yield f"{scopes} = !{{{scope}}}"


@shape(live=lambda n: 3 * n)
def objects_x_calls(n: int) -> Lines:
    """One loop with N calls, N escaped allocas and N private ones.

    Dead: the store to a private alloca before each call.
    """
    yield "declare void @opaque()"
    yield "declare void @capture(ptr)"
    yield "define i32 @f(i32 %x, i64 %trips) {"
    for i in range(n):
        yield f"  %a{i} = alloca i32"
        yield f"  %b{i} = alloca i32"
        yield store(i, f"%a{i}")
        yield f"  call void @capture(ptr %b{i})"
    body = []
    for i in range(n):
        body += [f"  %old{i} = load i32, ptr %a{i}", store(i, f"%a{i}"),
                 store(f"%old{i}", f"%b{i}"), "  call void @opaque()",
                 f"  %new{i} = load i32, ptr %b{i}", store(f"%new{i}", f"%a{i}")]
    yield from counted_loop("i", body)
    yield from load_and_add(n, "%a{}")
    yield f"  ret i32 %sum{n}"
    yield "}"


@shape(live=lambda n: n)
def wide_fills(n: int) -> Lines:
    """N rows of 1 KiB in one object, filled twice and then read in a loop.

    Dead: the first round of fills.
    """
    yield MEMSET
    yield "declare void @use(i32) memory(inaccessiblemem: readwrite)"
    yield "define void @f(ptr noalias %p, i32 %x, i8 %y, i64 %trips) {"
    yield from (element(f"%p{i}", "%p", f"i64 {512 * i}") for i in range(n))
    yield from (element(f"%r{i}", "%p", f"i64 {512 * i + 256}") for i in range(n))
    yield from counted_loop("i", [
        *(fill(f"%p{i}", value, 1024) for value in ("1", "%y") for i in range(n)),
        *load_and_add(n, "%r{}"), f"  call void @use(i32 %sum{n})"])
    yield "  ret void"
    yield "}"


@shape(live=lambda n: n)
def many_arguments(n: int) -> Lines:
    """An internal function with N pointer arguments that point to N allocas.

    Dead: the callee's first round of stores.
    """
    yield "declare void @capture(ptr)"
    arguments = ", ".join(f"ptr %a{i}" for i in range(n))
    yield f"define internal i32 @g({arguments}, i32 %x) {{"
    for value in ("0", "%x"):
        yield from (store(value, f"%a{i}") for i in range(n))
    yield from load_and_add(n, "%a{}")
    yield f"  ret i32 %sum{n}"
    yield "}"
    yield "define i32 @f(i32 %x) {"
    yield from (f"  %a{i} = alloca i32" for i in range(n))
    yield f"  %result = call i32 @g({arguments}, i32 %x)"
    yield "  ret i32 %result"
    yield "}"


@shape(live=lambda n: n)
def select_chain(n: int) -> Lines:
    """N allocas, and a chain of selects of which each may be any earlier one.

    Dead: the first store through each select.
    """
    yield "define i32 @f(i32 %x) {"
    yield "  %s0 = alloca i32"
    for i in range(n):
        yield f"  %a{i} = alloca i32"
        yield f"  %c{i} = icmp ugt i32 %x, {i}"
        yield f"  %s{i + 1} = select i1 %c{i}, ptr %a{i}, ptr %s{i}"
        yield store(i, f"%s{i + 1}")
        yield store(-1 - i, f"%s{i + 1}")
    yield from load_and_add(n, "%a{}")
    yield f"  ret i32 %sum{n}"
    yield "}"


@shape(live=lambda n: 2 * n)
def early_pointers(n: int) -> Lines:
    """Stores through N pointers that were loaded before N allocas escaped.

    All are live, but none of those stores can change an alloca.
    """
    yield "declare void @capture(ptr) memory(inaccessiblemem: write) nounwind"
    yield "define i32 @f(ptr %q, i32 %x, i64 %trips) {"
    for i in range(n):
        yield element(f"%q{i}", "%q", f"i64 {2 * i}")
        yield f"  %p{i} = load ptr, ptr %q{i}"
    for i in range(n):
        yield f"  %a{i} = alloca i32"
        yield f"  call void @capture(ptr %a{i})"
        yield store(i, f"%a{i}")
    yield from counted_loop("i", [*(store(i, f"%p{i}") for i in range(n)),
                                  *load_and_add(n, "%a{}")])
    yield f"  ret i32 %sum{n}"
    yield "}"


@shape(live=lambda n: 2 * n)
def distant_copies(n: int) -> Lines:
    """N temporaries, all filled from %q before any is copied to %p."""
    yield MEMCPY
    yield "define void @f(ptr noalias %p, ptr %q) {"
    for i in range(n):
        yield f"  %t{i} = alloca [128 x i32]"
        yield element(f"%p{i}", "%p", f"i64 {128 * i}")
        yield element(f"%q{i}", "%q", f"i64 {128 * i}")
    yield from (copy(f"%t{i}", f"%q{i}", 512) for i in range(n))
    yield from (copy(f"%p{i}", f"%t{i}", 512) for i in range(n))
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 3 * n)
def distant_results(n: int) -> Lines:
    """N temporaries, all produced before any is copied to a global of its own."""
    yield MEMCPY
    yield from (f"@g{i} = global [2 x i32] zeroinitializer" for i in range(n))
    yield "define void @f(i32 %x, i32 %y) {"
    yield from (f"  %t{i} = alloca [2 x i32]" for i in range(n))
    for i in range(n):
        yield element(f"%u{i}", f"%t{i}", "i64 1")
        yield store("%x", f"%t{i}")
        yield store("%y", f"%u{i}")
    yield from (copy(f"@g{i}", f"%t{i}", 8) for i in range(n))
    yield "  ret void"
    yield "}"


@shape(live=lambda n: 2 * n + 1)
def equal_stores(n: int) -> Lines:
    """One value is stored at N unrelated indices, twice, with reads between.

    All are live, as the store between the rounds may hit any of them.
    """
    yield "define void @f(ptr %p, ptr noalias %q, ptr %out, i32 %x) {"
    yield from unknown_indices(n)
    yield from (store("%x", f"%p{i}") for i in range(n))
    yield from load_and_add(n, "%p{}")
    yield store(f"%sum{n}", "%out")
    yield from (store("%x", f"%p{i}") for i in range(n))
    yield "  ret void"
    yield "}"
