"""Statements that hand memory to the second thread, and wait for its answer.

../runtime/Thread.cpp says what that thread does with each mailbox.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from . import allocations, flow, runtime, scalars, words
from .builder import Builder, Feature, recipe
from .items import Pointer, SharedMemory, exactly
from .pointers import POINTERS, dialect
from .runtime import PTR


def wait_while(g: Builder, test: Callable[[], str]) -> None:
    if g.is_standard:
        g.emit("scf.while : () -> () {")
        g.emit(f"scf.condition({test()})", "} do {", "scf.yield", "}")
        return
    again, exit = g.fresh("^bb"), g.fresh("^bb")
    flow.jump(g, again)
    flow.start_block(g, again)
    flow.jump_if(g, test(), again, exit)
    flow.start_block(g, exit)


def is_set(g: Builder, value: str, type: str) -> str:
    return scalars.compare(g, "ne", value, scalars.literal(g, 0, type), type)


def mailbox(g: Builder, name: str, type: str) -> Pointer:
    size = g.pointer_size if type == PTR else 4
    return Pointer(name=dialect(g).from_llvm(runtime.address_of(g, name, type)),
                   size=size, alignment=8 if type == PTR else 4)


def release_fence(g: Builder) -> None:
    dialect(g).fence(g.choose(("release", "release", "acq_rel", "seq_cst")))


def post(g: Builder, box: Pointer, value: str, type: str, is_released: bool) -> None:
    """`is_released` says that a fence has already done so."""
    ordering = "monotonic" if is_released else g.choose(("release", "seq_cst"))
    if g.has_llvm_pointers and g.chance(0.3):
        g.value(f"llvm.atomicrmw xchg {box.name}, {value} {ordering} : {PTR}, {type}")
    else:
        dialect(g).store(value, box, type, ordering)


def await_answer(g: Builder, box: Pointer, acquires: bool) -> None:
    type, by_fence = scalars.INTEGER_TYPES[box.size], acquires and g.chance(0.5)
    ordering = "acquire" if acquires and not by_fence else "monotonic"
    wait_while(g, lambda: is_set(g, dialect(g).load(box, type, ordering), type))
    if by_fence:
        dialect(g).fence("acquire")


def take_turns_by_pointer(g: Builder) -> None:
    box, by_fence = mailbox(g, "turn", "i32"), g.chance(0.5)
    if by_fence:
        release_fence(g)
    post(g, box, scalars.literal(g, 1, "i32"), "i32", by_fence)
    await_answer(g, box, acquires=True)


def take_turns_by_view(g: Builder) -> None:
    type = "memref<i32>"
    if "memref_turn" not in g.declared:
        g.declared.add("memref_turn")
        g.define(f"memref.global @memref_turn : {type}")
    box = g.hoist(f"memref.get_global @memref_turn : {type}")
    # Upstream can neither deallocate around it, nor lower it for a 32-bit index.
    is_generic = g.has(Feature.HOST | Feature.MANUAL_FREES) and g.chance(0.5)

    def add(number: int) -> str:
        addend = scalars.literal(g, number, "i32")
        if not is_generic:
            return g.value(
                f"memref.atomic_rmw addi {addend}, {box}[] : (i32, {type}) -> i32")
        result = g.value(f"memref.generic_atomic_rmw {box}[] : {type} {{")
        [old] = flow.start_block(g, "^bb0", "i32")
        new = scalars.binary(g, "add", old, addend, "i32")
        g.emit(f"memref.atomic_yield {new} : i32", "}")
        return result

    add(1)
    wait_while(g, lambda: is_set(g, add(0), "i32"))


@recipe(1.2)
def other_thread_takes_a_turn(g: Builder) -> None:
    """It reads and writes all shared memory."""
    g.pick(SharedMemory)
    array, at = words.pick(g, 2), scalars.bounded(g, 1)
    g.choose((array.store, array.store, array.show))(at)
    if g.has_pointers and (not g.has_views or g.chance(0.5)):
        take_turns_by_pointer(g)
    else:
        take_turns_by_view(g)
    g.choose((array.store, array.show))(at)


@recipe(1.2, POINTERS)
def published_object(g: Builder) -> None:
    """A release orders the stores to an object that escapes only after it."""
    message = Pointer(size=16, objects=g.new_object(), name=dialect(g).on_heap(
        exactly(16), g.has(Feature.CALLOC) and g.chance(0.3)))
    allocations.initialize(g, message)
    array, at = words.Words(g, message), exactly(g.up_to(3))
    by_fence, is_lent = g.chance(0.7), g.chance(0.5)

    def write() -> None:
        array.store(at)
        if by_fence:
            release_fence(g)

    if g.chance(0.5):
        count = scalars.scale(g, scalars.bounded(g, 3, 0.5), 1, 1)
        flow.Loop(g, exactly(0), count, lambda index, _: write()).emit()
    else:
        write()
    box = mailbox(g, "lent" if is_lent else "shown", PTR)
    post(g, box, message.name, dialect(g).type, by_fence)
    await_answer(g, box, acquires=is_lent)
    if is_lent:
        g.choose((array.store, array.show))(at)
        allocations.bring_into_scope(g, message)
    else:
        # Nothing orders this after the other thread's reads, so it is atomic.
        word = replace(message, name=dialect(g).offset(message.name, at, 4))
        dialect(g).store(scalars.data(g), word, "i32", "monotonic")


@recipe(0.5, POINTERS)
def fence(g: Builder) -> None:
    dialect(g).fence(g.choose(("acquire", "release", "acq_rel", "seq_cst")))
