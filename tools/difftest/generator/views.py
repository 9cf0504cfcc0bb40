"""Statements that make memrefs and views of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from . import flow, pointers, scalars
from .builder import Builder, Feature, recipe, require
from .items import Int, Objects, Pointer, View, exactly
from .runtime import PTR

VIEWS = Feature.VIEWS


def static_shape(*sizes: int) -> tuple[Int, ...]:
    return tuple(map(exactly, sizes))


def is_dense(view: View) -> bool:
    return not view.strides and not any(size.name for size in view.shape)


def mixed_list(g: Builder, numbers: Sequence[Int]) -> str:
    """Constants appear as such, as `memref.subview` wants them."""
    return ", ".join(scalars.use(g, number, "index") if number.name
                     else str(number.low) for number in numbers)


def derive(g: Builder, op: str, result: View) -> View:
    return replace(result, name=g.value(f"{op} {result.type}"))


def times(left: int | None, right: int | None) -> int | None:
    if 0 in (left, right):
        return 0
    return None if left is None or right is None else left * right


def subview(g: Builder, source: View, offsets: Sequence[Int],
            sizes: Sequence[Int], steps: Sequence[int],
            dropped: int | None = None) -> View:
    offset = source.offset
    for start, stride in zip(offsets, source.steps):
        term = times(None if start.name else start.low, stride)
        offset = None if offset is None or term is None else offset + term
    kept = [axis for axis in range(len(sizes)) if axis != dropped]
    result = replace(
        source, shape=tuple(sizes[axis] for axis in kept), offset=offset,
        strides=tuple(times(source.steps[axis], steps[axis]) for axis in kept))
    return derive(g, f"memref.subview {source.name}[{mixed_list(g, offsets)}] "
                     f"[{mixed_list(g, sizes)}] {list(steps)} : "
                     f"{source.type} to", result)


def row(g: Builder, source: View, index: Int, axis: int = 0) -> View:
    """The slice at `index`, of rank one."""
    rank = len(source.shape)
    offsets = [index if a == axis else exactly(0) for a in range(rank)]
    sizes = [exactly(1) if a == axis else size
             for a, size in enumerate(source.shape)]
    # With two unit dimensions it is ambiguous which one is dropped.
    require(rank == 1 or sizes[1 - axis] != exactly(1))
    return subview(g, source, offsets, sizes, [1] * rank,
                   axis if rank == 2 else None)


def fits_within(size: Int, room: Int) -> bool:
    return size.high <= room.low or bool(size.name) and size.name == room.name


def window(g: Builder, source: View, shape: Sequence[Int]) -> View:
    """A part of `source` with the given shape."""
    if tuple(shape) == source.shape and g.chance(0.9):
        return source
    offsets, steps = [], []
    for size, room in zip(shape, source.shape):
        step = 2 if 2 * size.high - 1 <= room.low and g.chance(0.25) else 1
        span = max(size.high - 1, 0) * step + 1
        offsets.append(scalars.bounded(g, max(room.low - span, 0), 0.15))
        steps.append(step)
    return subview(g, source, offsets, shape, steps)


def pick_shaped(g: Builder, shape: Sequence[Int],
                avoiding: Objects = 0) -> View:
    source = g.pick(View, lambda view: len(view.shape) == len(shape)
                    and not view.objects & avoiding and is_inhabited(view)
                    and all(map(fits_within, shape, view.shape)))
    return window(g, source, shape)


def is_inhabited(view: View) -> bool:
    return all(size.low for size in view.shape)


def with_own_sizes(g: Builder, view: View, is_argument: bool = False) -> View:
    """Names each dynamic size by `memref.dim`."""
    def own(axis: int, size: Int) -> Int:
        index = scalars.literal(g, axis, "index")
        op = f"memref.dim {view.name}, {index} : {view.type}"
        return Int(name=g.hoist(op) if is_argument else g.value(op),
                   low=size.low, high=size.high, type="index",
                   is_affine=is_argument)

    return replace(view, shape=tuple(own(axis, size) if size.name else size
                                     for axis, size in enumerate(view.shape)))


def part(g: Builder, source: View) -> View:
    require(is_inhabited(source))

    def size_within(room: Int) -> Int:
        if g.chance(0.4):
            return room
        if g.chance(0.3):
            least = g.up_to(1)
            return scalars.scale(g, scalars.variable(g, room.low - least), 1,
                                 least)
        return exactly(1 + g.up_to(room.low - 1))

    shape = [size_within(room) for room in source.shape]
    require(all(size.high for size in shape))
    return window(g, source, shape)


@recipe(7, VIEWS, is_local=True)
def partial_view(g: Builder) -> None:
    g.add(part(g, g.pick(View)))


@recipe(3, VIEWS)
def row_or_column(g: Builder) -> None:
    source = g.pick(View, lambda v: len(v.shape) == 2 and is_inhabited(v))
    axis = g.up_to(1)
    g.add(row(g, source, scalars.bounded(g, source.shape[axis].low - 1), axis))


@recipe(1.5, VIEWS)
def transposed_view(g: Builder) -> None:
    source = g.pick(View, lambda view: len(view.shape) == 2)
    g.add(derive(g, f"memref.transpose {source.name} (i, j) -> (j, i) : "
                    f"{source.type} to",
                 replace(source, shape=source.shape[::-1],
                         strides=source.steps[::-1])))


@recipe(1.5, VIEWS, is_local=True)
def dynamic_view(g: Builder) -> None:
    """A cast forgets the shape, the layout or both."""
    source = result = g.pick(View)
    if g.chance(0.7):
        result = replace(result, shape=tuple(replace(size, name="%unnamed")
                                             for size in source.shape))
    if g.chance(0.5):
        result = replace(result, strides=(None,) * len(source.shape),
                         offset=None)
    g.add(with_own_sizes(g, derive(
        g, f"memref.cast {source.name} : {source.type} to", result)))


@recipe(1.5, VIEWS)
def reshaped_view(g: Builder) -> None:
    source = g.pick(View, is_dense)
    first, *rest = (size.low for size in source.shape)
    if rest:
        g.add(derive(g, f"memref.collapse_shape {source.name} [[0, 1]] : "
                        f"{source.type} into",
                     replace(source, shape=static_shape(first * rest[0]))))
        return
    require(first % 2 == 0)
    g.add(derive(g, f"memref.expand_shape {source.name} [[0, 1]] "
                    f"output_shape [2, {first // 2}] : {source.type} into",
                 replace(source, shape=static_shape(2, first // 2))))


@recipe(1, VIEWS)
def reinterpreted_view(g: Builder) -> None:
    """It may reach outside its source."""
    source = g.pick(View, lambda view: view.capacity >= 8)
    stride = g.choose((1, 2))
    offset = g.up_to(source.capacity - 3 * stride - 1)
    g.add(derive(g, f"memref.reinterpret_cast {source.name} to offset: "
                    f"[{offset}], sizes: [4], strides: [{stride}] : "
                    f"{source.type} to",
                 replace(source, shape=static_shape(4), strides=(stride,),
                         offset=offset)))


@recipe(1, VIEWS)
def annotated_views(g: Builder) -> None:
    left = g.pick(View)
    if g.chance(0.4):
        g.add(derive(g, f"memref.assume_alignment {left.name}, 4 :", left))
        return
    right = g.pick(View, lambda view: not view.objects & left.objects)
    names = g.fresh(), g.fresh()
    g.emit(f"{', '.join(names)} = memref.distinct_objects {left.name}, "
           f"{right.name} : {left.type}, {right.type}")
    g.add(replace(left, name=names[0]))
    g.add(replace(right, name=names[1]))


@recipe(2, VIEWS)
def chosen_view(g: Builder) -> None:
    left = g.pick(View, lambda view: not any(size.name for size in view.shape))
    right = pick_shaped(g, left.shape)
    result = View(shape=left.shape, strides=(None,) * len(left.shape),
                  offset=None, objects=left.objects | right.objects)
    first, second = (
        derive(g, f"memref.cast {view.name} : {view.type} to", result).name
        for view in (left, right))
    test = scalars.condition(g)
    g.add(replace(result, name=(
        scalars.select(g, test, first, second, result.type) if g.chance(0.5)
        else flow.branch(g, test, lambda: first, lambda: second, result.type)
    )))


@recipe(1, VIEWS | Feature.MANUAL_FREES)
def stored_view(g: Builder) -> None:
    """A view escapes into memory and comes back under another name."""
    view = g.pick(View)
    type = f"memref<{view.type}>"
    box = g.value(f"memref.alloca() : {type}")
    g.emit(f"memref.store {view.name}, {box}[] : {type}")
    g.statements(0, 2)
    g.add(replace(view, name=g.value(f"memref.load {box}[] : {type}")))


@recipe(2, VIEWS | Feature.POINTERS)
def pointer_from_view(g: Builder) -> None:
    if not g.has_llvm_pointers:
        view = g.pick(View, lambda v: is_inhabited(v) and v.steps[-1] == 1)
        name = g.value(f"memfx.from_memref {view.name} : {view.type}")
        words = view.shape[-1].low
    else:
        view = g.pick(View, lambda view: view.capacity)
        index = g.value(f"memref.extract_aligned_pointer_as_index {view.name} "
                        f": {view.type} -> index")
        integer = scalars.convert(g, index, "index", "i64")
        name = g.value(f"llvm.inttoptr {integer} : i64 to {PTR}")
        words = view.capacity
    g.add(Pointer(name=name, size=min(4 * words, 32), objects=view.objects))


@recipe(2, VIEWS | Feature.POINTERS)
def view_from_pointer(g: Builder) -> None:
    require(not g.has_llvm_pointers)
    pointer = pointers.address(g, 16)
    require(pointer.alignment == 4)
    g.add(derive(g, f"memfx.to_memref {pointer.name} :",
                 View(shape=g.choose((static_shape(4), static_shape(2, 2))),
                      objects=pointer.objects)))
