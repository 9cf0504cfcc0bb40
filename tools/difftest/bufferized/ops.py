"""Views, and single ops that read and write buffers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from .builder import LEAST_SIDE, SQUARE, Buffer, Builder, Extent, Shape, spell, typed

ANY_LAYOUT = "memref<?x?x{}, strided<[?, ?], offset: ?>>"
ARITHMETIC = {"i32": ["addi", "subi", "muli", "xori"], "f32": ["addf", "subf", "mulf"]}
CONSTANTS = {"i32": ["0", "0", "1", "7"], "f32": ["0.0", "0.0", "-0.0", "1.0", "2.5"]}

# A number, or an index value.
Offset = int | str


def constant(g: Builder) -> str:
    number = g.rng.choice(CONSTANTS[g.element])
    return g.invariant(f"arith.constant {number} : {g.element}")


def from_index(g: Builder, index: str) -> str:
    word = g.value(f"arith.index_cast {index} : index to i32")
    return word if g.element == "i32" else g.value(f"arith.sitofp {word} : i32 to f32")


def scalar(g: Builder) -> str:
    return from_index(g, "%trips") if g.chance(0.15) else constant(g)


def combine(g: Builder, values: Sequence[str]) -> str:
    result, *others = values if len(values) > 1 else [*values, constant(g)]
    for other in others:
        name = g.rng.choice(ARITHMETIC[g.element])
        result = g.value(f"arith.{name} {result}, {other} : {g.element}")
    return result


def subview(g: Builder, base: Buffer, offsets: Sequence[Offset],
            shape: Shape) -> Buffer:
    start = base.offset
    for offset, stride in zip(offsets, base.strides):
        if offset != 0:
            start = (None if start is None or stride is None or isinstance(offset, str)
                     else start + offset * stride)
    strides = ", ".join(map(spell, base.strides))
    result = g.type_of(shape, f", strided<[{strides}], offset: {spell(start)}>")
    sizes = ", ".join(str(g.static(extent) or g.size(extent)) for extent in shape)
    name = g.value(f"memref.subview {base}[{', '.join(map(str, offsets))}] [{sizes}] "
                   f"[1, 1] : {base.type} to {result}")
    return replace(base, name=name, type=result, shape=shape, offset=start, alignment=4)


def part_shape(g: Builder) -> Shape:
    extents = [Extent(0), Extent(-1), Extent(-2), Extent(1, False), Extent(2, False)]
    return g.rng.choice(extents[1:]), g.rng.choice([Extent(0), *extents])


def part_offsets(g: Builder, shape: Shape) -> list[Offset]:
    """Where a part of this shape may lie in a square."""
    slacks = [-extent.constant if extent.is_relative else LEAST_SIDE - extent.constant
              for extent in shape]
    return ["%shift" if slack and g.chance(0.2) else g.rng.randint(0, slack)
            for slack in slacks]


def part(g: Builder, square: Buffer, shape: Shape) -> Buffer:
    if shape == SQUARE:
        return square
    return subview(g, square, part_offsets(g, shape), shape)


@contextmanager
def loops(g: Builder, shape: Shape, kind: str = "scf") -> Iterator[list[str]]:
    """The loops of `scf.parallel` need iterations that are independent."""
    indices = [g.fresh("%i") for _ in shape]
    zero, one, sizes = g.index(0), g.index(1), [g.size(extent) for extent in shape]
    if kind == "parallel":
        g.emit(f"scf.parallel ({', '.join(indices)}) = ({zero}, {zero}) to "
               f"({', '.join(sizes)}) step ({one}, {one}) {{")
    else:
        for index, size in zip(indices, sizes):
            g.emit(f"affine.for {index} = 0 to {size} {{" if kind == "affine"
                   else f"scf.for {index} = {zero} to {size} step {one} {{")
    yield indices
    g.emit(*"}" * (1 if kind == "parallel" else len(shape)))


def loop_over(g: Builder, source: Buffer, target: Buffer, is_copy: bool) -> None:
    """The two may overlap in any way."""
    kind = g.rng.choice(["scf", "scf", "affine"]
                        + ["parallel"] * (not source.may_overlap(target)))
    dialect = "affine" if kind == "affine" else "memref"
    shape = target.shape
    # Near misses of a copy: the last row is left out, or the source is transposed.
    if not is_copy and target in g.scope.visible and g.chance(0.3):
        shape, is_copy = (Extent(-1), Extent(0)), True
    with loops(g, shape, kind) as (i, j):
        flips = not is_copy and shape == SQUARE and g.chance(0.3)
        at = f"{j}, {i}" if flips else f"{i}, {j}"
        value = g.value(f"{dialect}.load {source}[{at}] : {source.type}")
        value = value if is_copy or flips else combine(g, [value])
        g.emit(f"{dialect}.store {value}, {target}[{i}, {j}] : {target.type}")


@contextmanager
def generic(g: Builder, inputs: Sequence[Buffer], outputs: Sequence[Buffer],
            maps: Sequence[str], iterators: str = "pp") -> Iterator[list[str]]:
    """Yields the elements. The caller ends the body."""
    domain = ", ".join("ijk"[:len(iterators)])
    indexing = ", ".join(f"affine_map<({domain}) -> ({each})>" for each in maps)
    kinds = ", ".join('"parallel"' if kind == "p" else '"reduction"'
                      for kind in iterators)
    elements = [g.fresh("%e") for _ in maps]
    ins = f"ins({typed(inputs)})" if inputs else ""
    g.emit(f"linalg.generic {{indexing_maps = [{indexing}], iterator_types = "
           f"[{kinds}]}} {ins} outs({typed(outputs)}) {{",
           f"^bb0({', '.join(f'{each}: {g.element}' for each in elements)}):")
    yield elements
    g.emit("}")


def named(g: Builder, name: str, inputs: Sequence[Buffer], output: Buffer,
          suffix: str = "") -> None:
    g.emit(f"linalg.{name} ins({typed(inputs)}) outs({output.typed}) {suffix}")


def fill(g: Builder, target: Buffer) -> None:
    g.emit(f"linalg.fill ins({scalar(g)} : {g.element}) outs({target.typed})")


def copy(g: Builder, source: Buffer, target: Buffer) -> None:
    roll = g.rng.random()
    if roll < 0.15 or source.may_overlap(target):
        loop_over(g, source, target, is_copy=True)
    elif roll < 0.3:
        named(g, "copy", [source], target)
    elif roll < 0.35:
        with generic(g, [source], [target], ["i, j"] * 2) as (element, _):
            g.emit(f"linalg.yield {element} : {g.element}")
    else:
        g.emit(f"memref.copy {source}, {target} : {source.type} to {target.type}")


def elementwise(g: Builder, inputs: Sequence[Buffer], target: Buffer,
                reads_target: bool = False) -> None:
    """Each input is apart from the target, or is the target."""
    if len(inputs) == 2 and not reads_target and g.chance(0.4):
        named(g, g.rng.choice(["add", "sub", "mul"]), inputs, target)
        return
    is_square = target.shape[0] == target.shape[1]
    odd_maps = ["0, j", "i, 0"] + ["j, i", "j, i", "i, i"] * is_square
    maps = [g.rng.choice(odd_maps) if source != target and g.chance(0.2) else "i, j"
            for source in inputs]
    flips = is_square and target not in inputs and g.chance(0.07)
    maps.append("j, i" if flips else "i, j")
    with generic(g, inputs, [target], maps) as elements:
        values = elements if reads_target else elements[:-1]
        if not values or g.chance(0.1):
            index = g.value(f"linalg.index {g.rng.randrange(2)} : index")
            values.append(from_index(g, index))
        # A read that the operands do not show.
        if inputs and inputs[0] != target and g.chance(0.07):
            values.append(load(g, inputs[0]))
        g.emit(f"linalg.yield {combine(g, values)} : {g.element}")


def sources(g: Builder, target: Buffer, count: int) -> list[Buffer]:
    """Up to so many defined buffers of the target's shape, apart from it."""
    found = [g.readable(target) for _ in range(count)]
    return [part(g, square, target.shape) for square in found if square]


def compute(g: Builder, target: Buffer, source: Buffer | None = None) -> None:
    """Writes all of the target, from `source` among others, without reading it."""
    inputs = ([source] if source else []) + sources(
        g, target, g.rng.randint(0, 1) + (not source))
    roll = g.rng.random()
    if inputs and roll < 0.12:
        loop_over(g, inputs[0], target, is_copy=False)
    elif inputs and roll < 0.18 and target.shape == SQUARE:
        named(g, "transpose", inputs[:1], target, "permutation = [1, 0]")
    elif inputs and roll < 0.28 and target.shape == SQUARE and not g.is_large:
        fill(g, target)
        named(g, "matmul", [inputs[0], inputs[-1]], target)
    else:
        elementwise(g, inputs, target)


def position(g: Builder, buffer: Buffer) -> str:
    return ", ".join(
        g.rng.choice([g.index(0), "%shift"])
        if extent.constant >= (-1 if extent.is_relative else 2) else g.index(0)
        for extent in buffer.shape)


def load(g: Builder, buffer: Buffer) -> str:
    return g.value(f"memref.load {buffer}[{position(g, buffer)}] : {buffer.type}")


def store(g: Builder, value: str, buffer: Buffer) -> None:
    g.emit(f"memref.store {value}, {buffer}[{position(g, buffer)}] : {buffer.type}")


def call_runtime(g: Builder, function: str, buffer: Buffer) -> None:
    general = ANY_LAYOUT.format(g.element)
    cast = g.value(f"memref.cast {buffer.typed} to {general}")
    g.emit(f"func.call @{function}_{g.element}({cast}) : ({general}) -> ()")


def read(g: Builder, buffer: Buffer) -> None:
    """Makes some of the contents matter, mostly without an escape."""
    target, roll = g.writable(), g.rng.random()
    if roll < 0.15 and len(buffer.shape) == 2:
        call_runtime(g, "inspect", buffer)
    elif roll < 0.6 and target and buffer.shape == SQUARE and (
            not target.may_overlap(buffer)):
        elementwise(g, [buffer], target, reads_target=True)
    else:
        value = load(g, buffer)
        if g.element == "f32":
            value = g.value(f"arith.bitcast {value} : f32 to i32")
        wide = g.value(f"arith.extui {value} : i32 to i64")
        g.emit(f"func.call @observe({wide}) : (i64) -> ()")


def update(g: Builder, buffer: Buffer) -> None:
    """Changes some or all of a defined buffer."""
    roll = g.rng.random()
    if roll < 0.25:
        store(g, combine(g, [load(g, buffer)]) if g.chance(0.5) else scalar(g), buffer)
    elif roll < 0.5 and buffer.shape == SQUARE:
        target = part(g, buffer, part_shape(g))
        if g.chance(0.5) and (inputs := sources(g, target, 1)):
            copy(g, inputs[0], target)
        else:
            compute(g, target)
    elif roll < 0.55:
        call_runtime(g, "randomize", buffer)
    elif roll < 0.62 and buffer.shape == SQUARE and not g.is_large and (
            inputs := sources(g, buffer, 2)):
        named(g, "matmul", inputs, buffer)
    elif roll < 0.75:
        elementwise(g, [buffer, *sources(g, buffer, 1)], buffer)
    else:
        elementwise(g, sources(g, buffer, g.rng.randint(0, 1)), buffer, True)


def disturb(g: Builder, buffer: Buffer, probability: float = 0.25) -> None:
    """May access a defined buffer, or an alias, which spoils many a rewrite."""
    if not g.chance(probability):
        return
    if g.chance(0.4):
        buffer = g.rng.choice([buffer, *filter(buffer.may_overlap, g.scope.visible)])
    with g.optional():
        is_conditional = g.chance(0.2)
        g.emit(*["scf.if %flag {"] * is_conditional)
        (update if buffer.is_writable and g.chance(0.5) else read)(g, buffer)
        g.emit(*"}" * is_conditional)


def aligned(g: Builder, buffer: Buffer) -> Buffer:
    """May state the alignment, which the run checks."""
    if not g.chance(0.1):
        return buffer
    return replace(buffer, name=g.value(
        f"memref.assume_alignment {buffer}, {buffer.alignment} : {buffer.type}"))


def temporary(g: Builder, shape: Shape = SQUARE,
              source: Buffer | None = None) -> Buffer:
    buffer = g.allocate(shape)
    compute(g, aligned(g, buffer), source)
    return buffer


def duplicate(g: Builder, source: Buffer) -> Buffer:
    buffer = g.allocate(source.shape)
    copy(g, source, aligned(g, buffer))
    return buffer


def destination(g: Builder) -> Buffer:
    """A visible buffer that may be written."""
    if buffer := g.writable():
        return buffer
    g.publish(buffer := temporary(g))
    return buffer


def stencil(g: Builder, source: Buffer, target: Buffer) -> None:
    """The source has two more rows and columns than the target."""
    shifts = g.rng.sample([(0, 1), (2, 1), (1, 0), (1, 2), (1, 1), (2, 2)],
                          g.rng.randint(1, 3))
    # A bare loop index would take its range from the source.
    if all(map(all, shifts)) and g.chance(0.7):
        maps = [f"i + {rows}, j + {columns}" for rows, columns in shifts]
        with generic(g, [source] * len(maps), [target], [*maps, "i, j"]) as elements:
            g.emit(f"linalg.yield {combine(g, elements[:-1])} : {g.element}")
    else:
        elementwise(g, [subview(g, source, shift, target.shape) for shift in shifts],
                    target)
