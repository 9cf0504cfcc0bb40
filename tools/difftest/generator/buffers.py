"""Statements on whole views: allocation, copies and `linalg`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from . import elements, runtime, scalars, views
from .builder import Builder, Feature, recipe, require
from .items import Int, View, exactly
from .views import VIEWS, static_shape

SHAPES = (4,), (4,), (8,), (2, 4), (4, 4), (3, 3)


def fill(g: Builder, view: View) -> None:
    g.emit(f"linalg.fill ins({scalars.data(g)} : i32) "
           f"outs({view.name} : {view.type})")


def copy(g: Builder, source: View, target: View) -> None:
    """The two must not overlap."""
    if g.chance(0.7):
        g.emit(f"memref.copy {source.name}, {target.name} : "
               f"{source.type} to {target.type}")
    else:
        g.emit(f"linalg.copy ins({source.name} : {source.type}) "
               f"outs({target.name} : {target.type})")


def generic(g: Builder, loops: str, source: View, source_map: str,
            target: View, target_map: str, is_overwriting: bool) -> None:
    """Loops that the target's map lacks are reductions."""
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(axes)})>"
                     for axes in (source_map, target_map))
    kinds = ", ".join('"parallel"' if loop in target_map else '"reduction"'
                      for loop in loops)
    invariant, new, old = scalars.data(g), g.fresh(), g.fresh()
    g.emit(f"linalg.generic {{indexing_maps = [{maps}], "
           f"iterator_types = [{kinds}]}} ins({source.name} : {source.type}) "
           f"outs({target.name} : {target.type}) {{",
           f"^bb0({new}: i32, {old}: i32):")
    if not is_overwriting:
        result = scalars.binary(g, "add", new, old, "i32")
    elif set(loops) == set(target_map):
        result = scalars.binary(g, "add", new, invariant, "i32")
    else:
        result = invariant
    g.emit(f"linalg.yield {result} : i32", "}")


def named_map(g: Builder, source: View, target: View, is_overwriting: bool) -> None:
    invariant, new, old = scalars.data(g), g.fresh(), g.fresh()
    g.emit(f"linalg.map ins({source.name} : {source.type}) "
           f"outs({target.name} : {target.type}) ({new}: i32, {old}: i32) {{")
    result = scalars.binary(g, "add", new, invariant if is_overwriting else old, "i32")
    g.emit(f"linalg.yield {result} : i32", "}")


def map_from(g: Builder, target: View, is_overwriting: bool) -> None:
    loops = "ij"[:len(target.shape)]
    order = g.choose((1, -1))
    source = views.pick_shaped(g, target.shape[::order], target.objects)
    if order == 1 and g.chance(0.6):
        named_map(g, source, target, is_overwriting)
    else:
        generic(g, loops, source, loops[::order], target, loops, is_overwriting)


def overwrite(g: Builder, view: View) -> None:
    """Writes every element."""
    way = g.choose(("fill", "fill", "loops", "copy", "map"))
    if way == "fill":
        fill(g, view)
    elif way == "loops":
        elements.fill_by_loops(g, view, is_exact=True)
    elif way == "copy":
        copy(g, views.pick_shaped(g, view.shape, view.objects), view)
    else:
        map_from(g, view, is_overwriting=True)


def show(g: Builder, view: View) -> None:
    """Makes some of the contents observable."""
    if views.is_inhabited(view) and g.chance(0.5):
        view = views.part(g, view)
    if views.is_inhabited(view) and g.chance(0.4):
        indices = elements.any_indices(g, view)
        runtime.keep(g, elements.read(g, view, indices), "i32")
    else:
        copy(g, view, views.pick_shaped(g, view.shape, view.objects))


def free_later(g: Builder, name: str, type: str) -> None:
    if g.has(Feature.MANUAL_FREES):
        g.at_end(lambda: g.emit(f"memref.dealloc {name} : {type}"))


def uninitialized(g: Builder, shape: Sequence[Int]) -> View:
    sizes = elements.index_list(g, [size for size in shape if size.name])
    view = View(shape=tuple(shape), objects=g.new_object(),
                capacity=math.prod(size.low for size in shape))
    g.block.function.stack_objects |= view.objects
    if g.chance(0.5):
        return views.derive(g, f"memref.alloca({sizes}) :", view)
    view = views.derive(g, f"memref.alloc({sizes}) :", view)
    free_later(g, view.name, view.type)
    return view


def bring_into_scope(g: Builder, view: View) -> None:
    g.add(view)
    if g.chance(0.8):
        g.at_end(lambda: show(g, view))


@recipe(7, VIEWS, is_local=True)
def local_buffer(g: Builder) -> None:
    shape = list(static_shape(*g.choose(SHAPES)))
    if g.chance(0.25):
        least = g.up_to(2)
        shape[g.up_to(len(shape) - 1)] = scalars.scale(
            g, scalars.variable(g, 4 - least), 1, least)
    view = uninitialized(g, shape)
    overwrite(g, view)
    bring_into_scope(g, view)


@recipe(3, VIEWS, is_local=True)
def temporary(g: Builder) -> None:
    """Produces elements in a new buffer and then copies them to their place.
    """
    target = g.pick(View)
    buffer = uninitialized(g, target.shape)
    overwrite(g, buffer)
    g.add(buffer)
    g.statements(0, 2)
    copy(g, buffer, target)


@recipe(1, VIEWS)
def byte_buffer(g: Builder) -> None:
    """Two views of the same bytes."""
    type, objects = "memref<32xi8>", g.new_object()
    g.block.function.stack_objects |= objects
    name = g.value(f"memref.alloca() {{alignment = 16}} : {type}")
    g.emit(f"linalg.fill ins({scalars.constant(g, 'i8')} : i8) "
           f"outs({name} : {type})")
    for shape in (4,), g.choose(((4,), (2, 2))):
        shift = scalars.use(g, scalars.scale(g, scalars.bounded(g, 4), 4),
                            "index")
        bring_into_scope(g, views.derive(
            g, f"memref.view {name}[{shift}][] : {type} to",
            View(shape=static_shape(*shape), objects=objects)))


@recipe(0.7, VIEWS | Feature.MANUAL_FREES)
def reallocation(g: Builder) -> None:
    old = views.derive(g, "memref.alloc() :",
                       View(shape=static_shape(4), objects=g.new_object()))
    g.block.function.stack_objects |= old.objects
    overwrite(g, old)
    new = views.derive(g, f"memref.realloc {old.name} : {old.type} to",
                       replace(old, shape=static_shape(8)))
    free_later(g, new.name, new.type)
    bring_into_scope(g, views.subview(g, new, [exactly(0)], old.shape, [1]))


@recipe(10, VIEWS, is_local=True)
def whole_view(g: Builder) -> None:
    overwrite(g, g.pick(View))


@recipe(3, VIEWS, is_local=True)
def padding(g: Builder) -> None:
    """Fills a view and then overwrites parts of it, at times all of them."""
    view = g.pick(View, views.is_inhabited)
    fill(g, view)
    first, *rest = view.shape
    if first.name or first.low < 2 or g.chance(0.5):
        g.attempt(lambda: overwrite(g, views.part(g, view)))
        return
    cut = 1 + g.up_to(first.low - 2)
    gap = int(cut + 1 < first.low and g.chance(0.3))
    for start, end in (0, cut), (cut + gap, first.low):
        overwrite(g, views.subview(
            g, view, static_shape(start, *[0] * len(rest)),
            [exactly(end - start), *rest], [1] * len(view.shape)))
        g.statements(0, g.chance(0.3))


@recipe(1.5, VIEWS, is_local=True)
def accumulation(g: Builder) -> None:
    target = g.pick(View)
    if g.chance(0.5):
        fill(g, target)
    map_from(g, target, is_overwriting=False)


@recipe(1, VIEWS, is_local=True)
def overlapping_copy(g: Builder) -> None:
    """A `linalg` op is a loop, so it reads what it has just written."""
    view = g.pick(View, lambda v: views.is_inhabited(v) and v.shape[-1].low > 2)
    *outer, _ = elements.any_indices(g, view)
    if g.chance(0.8):
        fill(g, view)
        elements.write(g, scalars.data(g), view, (*outer, exactly(0)))
    shape = *view.shape[:-1], exactly(view.shape[-1].low - 1)
    source, target = (
        views.subview(g, view, static_shape(*[0] * (len(shape) - 1), start), shape,
                      [1] * len(shape)) for start in g.rng.sample((0, 1), 2))
    if g.chance(0.7):
        g.emit(f"linalg.copy ins({source.name} : {source.type}) "
               f"outs({target.name} : {target.type})")
    else:
        named_map(g, source, target, is_overwriting=True)
    for _ in range(2):
        at = *outer, exactly(g.up_to(view.shape[-1].low - 1))
        runtime.keep(g, elements.read(g, view, at), "i32")


@recipe(2.5, VIEWS)
def reduction(g: Builder) -> None:
    """The reduced loop may be empty, and then nothing is written."""
    target = g.pick(View, lambda view: len(view.shape) == 1)
    source = views.pick_shaped(g, (*target.shape, scalars.variable(g, 3)),
                               target.objects)
    generic(g, "ij", source, "ij", target, "i", is_overwriting=g.chance(0.6))


@recipe(1.5, VIEWS)
def diagonal(g: Builder) -> None:
    source = g.pick(View, lambda view: len(view.shape) == 1)
    target = views.pick_shaped(g, source.shape * 2, source.objects)
    generic(g, "i", source, "i", target, "ii", is_overwriting=True)


@recipe(0.7, VIEWS)
def matrix_product(g: Builder) -> None:
    target = g.pick(View, lambda view: len(view.shape) == 2)
    rows, columns = target.shape
    left, right = (views.pick_shaped(g, shape, target.objects)
                   for shape in ((rows, exactly(2)), (exactly(2), columns)))
    g.emit(f"linalg.matmul ins({left.name}, {right.name} : {left.type}, "
           f"{right.type}) outs({target.name} : {target.type})")


@recipe(1, VIEWS)
def copy_between_rows(g: Builder) -> None:
    view = g.pick(View, lambda v: len(v.shape) == 2 and views.is_inhabited(v))
    require(view.shape[0].low > 1)
    source, target = g.rng.sample(range(view.shape[0].low), 2)
    copy(g, views.row(g, view, exactly(source)),
         views.row(g, view, exactly(target)))
