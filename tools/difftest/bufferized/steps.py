"""Time steps that rotate, pad or tile their buffers."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import replace

from . import ops
from .builder import INTERIOR, SQUARE, Buffer, Builder, Extent, recipe
from .control import advance, condition, time_loop
from .recipes import finish


@recipe(3)
def rotate(g: Builder) -> None:
    """Each step computes a new grid from some older ones, and shifts them."""
    grids = [ops.temporary(g) for _ in range(g.rng.randint(1, 3))]
    outer = ops.temporary(g) if g.chance(0.5) else None
    with time_loop(g) if g.chance(0.3) else nullcontext():
        ops.disturb(g, g.rng.choice(grids), 0.2)
        with time_loop(g):
            new = outer or g.allocate()
            if outer:
                ops.disturb(g, outer, 0.1)
            advance(g, grids[0], new, None)
            ops.elementwise(g, grids, new, reads_target=True)
            for source, target in reversed(list(zip([new, *grids], grids))):
                ops.copy(g, source, target)
                ops.disturb(g, source, 0.1)
            g.free_all()
    if outer:
        ops.disturb(g, outer, 0.2)
    for grid in grids:
        finish(g, grid)


@recipe(2)
def carry_cast(g: Builder) -> None:
    """Nested loops pass their buffers on with a dynamic layout."""
    def cast(buffer: Buffer) -> Buffer:
        g.give_up(buffer)
        return loose(g.value(f"memref.cast {buffer.typed} to {loose('').type}"))

    def loose(name: str) -> Buffer:
        kind = g.type_of(SQUARE, ", strided<[?, ?], offset: ?>")
        return replace(g.buffer(name), type=kind, strides=(None, None), offset=None)

    def iterate_from(first: Buffer, depth: int) -> Buffer:
        old, result = loose(g.fresh()), loose(g.fresh())
        with time_loop(g, f"{result} =", f"iter_args({old} = {first}) -> ({old.type})"):
            last = g.own(iterate_from(old, depth - 1) if depth else old)
            if not depth or g.chance(0.6):
                ops.compute(g, new := g.allocate(), last)
                ops.disturb(g, last)
                last = cast(new)
            else:
                g.give_up(last)
            g.free_all()
            g.emit(f"scf.yield {last.typed}")
        return result

    result = g.own(iterate_from(cast(ops.temporary(g)), g.rng.randint(0, 1)))
    ops.copy(g, result, ops.destination(g))
    g.done_with(result)


@recipe(2)
def pad_each_step(g: Builder) -> None:
    """The border is one row, so that the grid is most of the padded buffer."""
    rows, columns = Extent(16, False), Extent(4, False)
    grid, padded = g.allocate((rows, columns)), g.allocate((Extent(18, False), columns))
    for buffer in grid, padded:
        ops.call_runtime(g, "randomize", buffer)
    filler = ops.scalar(g)
    with time_loop(g):
        if g.chance(0.7):
            g.emit(f"linalg.fill ins({filler if g.chance(0.8) else ops.scalar(g)} : "
                   f"{g.element}) outs({padded.typed})")
        above, middle, below = (ops.subview(g, padded, (row, 0), grid.shape)
                                for row in range(3))
        touch(g, g.rng.choice([grid, padded]), 0.15)
        ops.copy(g, grid, middle)
        touch(g, g.rng.choice([grid, padded]), 0.3)
        ops.elementwise(g, [above, below, *[grid] * g.chance(0.5)], grid,
                        reads_target=g.chance(0.15))
        touch(g, g.rng.choice([grid, padded]), 0.4)
    touch(g, padded, 0.15)
    ops.call_runtime(g, "inspect", grid)
    g.done_with(grid, padded)


@recipe(2)
def copy_neighbours(g: Builder) -> None:
    """An op overwrites a part of a grid, from copies of other parts."""
    grid = ops.destination(g)
    parts = [ops.part(g, grid, INTERIOR) for _ in range(g.rng.randint(1, 3))]
    inputs = [ops.duplicate(g, part) for part in parts]
    ops.disturb(g, grid, 0.15)
    target = parts[0] if g.chance(0.3) else ops.part(g, grid, INTERIOR)
    ops.elementwise(g, inputs, target, reads_target=g.chance(0.15))
    ops.disturb(g, inputs[0], 0.15)
    g.done_with(*inputs)


def touch(g: Builder, buffer: Buffer, probability: float) -> None:
    """Like `ops.disturb`, for a buffer that need not fit in a square."""
    if g.chance(probability / 2):
        ops.store(g, ops.scalar(g), buffer)
    if g.chance(probability / 2):
        ops.read(g, buffer)


@recipe(2)
def update_tile(g: Builder) -> None:
    """Each step copies some rows into a tile, which it may pad, and back."""
    side = Extent(16, False)
    home, tile = g.allocate((side, side)), g.allocate((side, side))
    for buffer in home, tile:
        ops.call_runtime(g, "randomize", buffer)
    kind = g.type_of((side, side), ", strided<[16, 1]>").replace("<16x", "<?x")

    def count_rows() -> str:
        return g.value(
            f"arith.select {condition(g)}, {g.index(16)}, {g.index(5)} : index")

    rows = count_rows()
    with time_loop(g):
        touch(g, g.rng.choice([home, tile]), 0.15)
        if g.chance(0.6):
            ops.fill(g, tile)
            touch(g, tile, 0.1)
        rows = count_rows() if g.chance(0.15) else rows
        far, near = (g.value(f"memref.subview {buffer}[0, 0] [{rows}, 16] [1, 1] : "
                             f"{buffer.type} to {kind}") for buffer in (home, tile))
        g.emit(f"memref.copy {far}, {near} : {kind} to {kind}")
        touch(g, home, 0.1)
        ops.elementwise(g, [], tile, reads_target=True)
        touch(g, tile, 0.6)
        g.emit(f"memref.copy {near}, {far} : {kind} to {kind}")
        touch(g, g.rng.choice([home, tile]), 0.15)
    for buffer in home, tile:
        ops.call_runtime(g, "inspect", buffer)
    g.done_with(home, tile)
