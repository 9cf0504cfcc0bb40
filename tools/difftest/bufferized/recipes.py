"""Statements without control flow of their own."""

from __future__ import annotations

from dataclasses import replace

from . import ops
from .builder import INTERIOR, PADDED, SQUARE, Buffer, Builder, Extent, recipe, spell


def finish(g: Builder, buffer: Buffer) -> None:
    """Copies a new square out, or leaves it to later statements."""
    if g.chance(0.5):
        g.publish(buffer)
        return
    ops.copy(g, buffer, ops.destination(g))
    ops.disturb(g, buffer, 0.15)
    g.done_with(buffer)


@recipe(4)
def round_trip(g: Builder) -> None:
    whole = ops.destination(g)
    shape = SQUARE if g.chance(0.6) else ops.part_shape(g)
    original = ops.part(g, whole, shape)
    aside = ops.duplicate(g, original)
    ops.disturb(g, whole)
    ops.update(g, aside)
    ops.disturb(g, whole)
    if g.chance(0.25):
        original = ops.part(g, whole if g.chance(0.5) else ops.destination(g), shape)
    if shape == SQUARE and g.chance(0.2):
        inner = ops.part_shape(g)
        at = ops.part_offsets(g, inner)
        ops.copy(g, ops.subview(g, aside, at, inner),
                 ops.subview(g, original, at, inner))
    elif g.chance(0.1):
        g.emit("scf.if %flag {")
        ops.copy(g, aside, original)
        g.emit("}")
    else:
        ops.copy(g, aside, original)
    ops.disturb(g, whole, 0.15)
    ops.disturb(g, aside, 0.2)
    g.done_with(aside)


@recipe(3)
def copy_parts_out(g: Builder) -> None:
    target = ops.destination(g)
    aside = ops.temporary(g, SQUARE if g.chance(0.6) else ops.part_shape(g))
    ops.disturb(g, target)
    for _ in range(g.rng.choice([1, 1, 2])):
        source = aside
        if aside.shape == SQUARE and g.chance(0.7):
            source = ops.part(g, aside, ops.part_shape(g))
        ops.copy(g, source, ops.part(g, target, source.shape))
        target = ops.destination(g)
    ops.disturb(g, aside)
    g.done_with(aside)


@recipe(1)
def concatenate(g: Builder) -> None:
    """The pieces cover the result, and may share a row."""
    shapes = (Extent(g.rng.choice([1, 2]), False), Extent(0)), (Extent(-1), Extent(0))
    pieces = [ops.temporary(g, shape) for shape in shapes]
    result = g.allocate()
    for row, piece in g.rng.sample(list(enumerate(pieces)), 2):
        ops.copy(g, piece, ops.subview(g, result, (row, 0), piece.shape))
    g.done_with(*pieces)
    finish(g, result)


@recipe(1)
def read_a_copy(g: Builder) -> None:
    original = ops.destination(g)
    aside = ops.duplicate(g, original)
    ops.disturb(g, original, 0.5)
    g.publish(ops.temporary(g, source=aside))
    g.done_with(aside)


@recipe(1)
def move_between_visible(g: Builder) -> None:
    target, source, shape = ops.destination(g), g.readable(), ops.part_shape(g)
    assert source
    ops.copy(g, ops.part(g, source, shape), ops.part(g, target, shape))


@recipe(2)
def clone(g: Builder) -> None:
    source = ops.temporary(g)
    name = g.value(f"bufferization.clone {source.typed} to {source.type}")
    result = g.own(replace(g.buffer(name), is_writable=False))
    if g.chance(0.4):
        ops.read(g, source)
    g.done_with(source)
    finish(g, result)


def consume(g: Builder, source: Buffer) -> Buffer:
    """Makes a new square from a square."""
    roll = g.rng.random()
    if roll < 0.3:
        result = g.allocate()
        ops.fill(g, result)
        ops.stencil(g, source, ops.subview(g, result, (1, 1), INTERIOR))
    elif roll < 0.45:
        sums = reduce_lines(g, source)
        result = g.allocate()
        maps = ["i, j", g.rng.choice("ij"), "i, j"]
        with ops.generic(g, [source, sums], [result], maps) as elements:
            g.emit(f"linalg.yield {ops.combine(g, elements[:2])} : {g.element}")
        g.done_with(sums)
    elif roll < 0.52:
        result, other = g.allocate(), g.allocate()
        with ops.generic(g, [source], [result, other], ["i, j"] * 3) as elements:
            first, second = (ops.combine(g, elements[:1]) for _ in range(2))
            g.emit(f"linalg.yield {first}, {second} : {g.element}, {g.element}")
        g.publish(other)
    else:
        result = ops.temporary(g, source=source)
    return result


@recipe(4, large=2)
def chain(g: Builder) -> None:
    """Each link dies at the next, unless something reads it later."""
    links = [ops.temporary(g)]
    for _ in range(g.rng.randint(1, 2)):
        if links[0] != links[-1] or g.chance(0.3):
            ops.disturb(g, g.readable() or links[0], 0.3)
        links.append(consume(g, links[-1]))
        ops.disturb(g, g.rng.choice(links[:-1]))
    g.done_with(*links[:-1])
    finish(g, links[-1])


@recipe(1, large=3)
def produce_and_consume(g: Builder) -> None:
    """The consumer may overwrite what the producer reads."""
    target, source = ops.destination(g), g.readable()
    assert source
    middle = ops.temporary(g, source=source)
    ops.disturb(g, source, 0.15)
    if g.chance(0.6):
        ops.stencil(g, middle, ops.part(g, target, INTERIOR))
    else:
        ops.compute(g, target, middle)
    ops.disturb(g, middle, 0.15)
    g.done_with(middle)


def accumulate(g: Builder, source: Buffer, target: Buffer, maps: list[str],
               iterators: str) -> None:
    with ops.generic(g, [source], [target], maps, iterators) as (element, total):
        add = ops.ARITHMETIC[g.element][0]
        result = (g.value(f"arith.{add} {total}, {element} : {g.element}")
                  if g.chance(0.7) else ops.combine(g, [element, total]))
        g.emit(f"linalg.yield {result} : {g.element}")


def reduce_lines(g: Builder, source: Buffer) -> Buffer:
    sums = g.allocate(SQUARE[:1])
    ops.fill(g, sums)
    if g.chance(0.15):
        ops.store(g, ops.scalar(g), sums)
    kept = g.rng.randrange(2)
    if g.chance(0.3):
        g.emit(f"linalg.reduce {{arith.{ops.ARITHMETIC[g.element][0]}}} ins("
               f"{source.typed}) outs({sums.typed}) dimensions = [{1 - kept}]")
    elif g.chance(0.2):
        # This reduction may have no iterations.
        columns = g.static(SQUARE[1])
        lines = (f"memref<?x{spell(columns)}x{g.element}, "
                 f"strided<[{spell(columns)}, 1]>>")
        name = g.value(f"memref.subview {source}[0, 0] [%trips, {columns or '%n'}] "
                       f"[1, 1] : {source.type} to {lines}")
        accumulate(g, replace(source, name=name, type=lines), sums, ["i, j", "j"], "rp")
    else:
        accumulate(g, source, sums, ["i, j", "ij"[kept]], ["pr", "rp"][kept])
    return sums


@recipe(4)
def fill_and_add(g: Builder) -> None:
    is_new = g.chance(0.7)
    target = g.allocate() if is_new else ops.destination(g)
    ops.fill(g, target if is_new or g.chance(0.7)
             else ops.part(g, target, ops.part_shape(g)))
    ops.disturb(g, target)
    repeats = g.chance(0.15)
    if repeats:
        g.emit(f"scf.for {g.fresh()} = {g.index(0)} to %trips step {g.index(1)} {{")
    written = target if g.chance(0.75) else ops.part(g, target, ops.part_shape(g))
    inputs, roll = ops.sources(g, written, 2), g.rng.random()
    if inputs and roll < 0.2 and written == target:
        ops.named(g, "matmul", inputs, target)
    elif inputs and roll < 0.3 and written == target:
        # Only the diagonal, or only one row and that many times.
        accumulate(g, inputs[0], target, ["i, j", g.rng.choice(["i, i", "0, j"])],
                   "rr")
    elif inputs and roll < 0.7:
        accumulate(g, inputs[0], written, ["i, j"] * 2, "pp")
    elif roll < 0.85:
        ops.elementwise(g, inputs, written, reads_target=True)
    else:
        ops.read(g, target)
    g.emit(*"}" * repeats)
    if is_new:
        finish(g, target)


@recipe(2)
def neighbouring_lives(g: Builder) -> None:
    """Temporaries of several sizes, whose lives meet or do not."""
    pending: list[Buffer] = []
    early = [g.allocate() for _ in range(g.rng.choice([0, 0, 2]))]
    for remaining in reversed(range(g.rng.randint(2, 3))):
        buffer = early.pop() if early else g.allocate(
            SQUARE if g.chance(0.6) else ops.part_shape(g))
        ops.compute(g, ops.aligned(g, buffer))
        pending.append(buffer)
        while pending and (not remaining or g.chance(0.6)):
            oldest = pending.pop(0)
            target = ops.part(g, ops.destination(g), oldest.shape)
            ops.elementwise(g, [oldest], target, reads_target=True)
            g.done_with(oldest)


def pad(g: Builder, source: Buffer, padded: Buffer) -> None:
    """The contents may move or shrink from one use to the next."""
    ops.fill(g, padded)
    at: list[ops.Offset] = [1, 1]
    if g.chance(0.3):
        at[0] = g.value(f"arith.remui {g.scope.step}, {g.index(3)} : index")
    if g.chance(0.15):
        source = ops.part(g, source, ops.part_shape(g))
    ops.copy(g, source, ops.subview(g, padded, at, source.shape))


@recipe(1, large=1)
def pad_and_filter(g: Builder) -> None:
    source, padded = ops.destination(g), g.allocate(PADDED)
    pad(g, source, padded)
    ops.stencil(g, padded, ops.destination(g))
    g.done_with(padded)
