"""Statements that access several elements of a view at once."""

from __future__ import annotations

from . import elements, runtime, scalars, views
from .builder import Builder, Feature, recipe, require
from .items import View
from .scalars import MASK, VECTOR

VECTORS = Feature.VIEWS | Feature.HOST


def subscripted(g: Builder, view: View, lanes: int, axis: int = -1) -> str:
    """An element from which `lanes` along `axis` are in bounds."""
    indices = list(elements.any_indices(g, view))
    indices[axis] = scalars.bounded(g, view.shape[axis].low - lanes)
    return f"{view.name}[{elements.index_list(g, indices)}]"


def contiguous(g: Builder, lanes: int) -> View:
    return g.pick(View, lambda view: views.is_inhabited(view)
                  and view.steps[-1] == 1 and view.shape[-1].low >= lanes)


@recipe(4, VECTORS, is_local=True)
def plain_access(g: Builder) -> None:
    lanes = g.choose((2, 3, 4))
    view, type = contiguous(g, lanes), f"vector<{lanes}xi32>"
    tail = f"{subscripted(g, view, lanes)} : {view.type}, {type}"
    if g.chance(0.35):
        runtime.keep(g, g.value(f"vector.load {tail}"), type)
    else:
        g.emit(f"vector.store {scalars.data(g, type)}, {tail}")


@recipe(0.7, VECTORS, is_local=True)
def affine_access(g: Builder) -> None:
    view, type = contiguous(g, 2), "vector<2xi32>"
    indices = [0] * (len(view.shape) - 1) + [g.up_to(view.shape[-1].low - 2)]
    tail = f"{view.name}{indices} : {view.type}, {type}"
    if g.chance(0.4):
        runtime.keep(g, g.value(f"affine.vector_load {tail}"), type)
    else:
        g.emit(f"affine.vector_store {scalars.data(g, type)}, {tail}")


@recipe(3, VECTORS, is_local=True)
def masked_accesses(g: Builder) -> None:
    view = contiguous(g, 4)
    place = subscripted(g, view, 4)
    for _ in range(g.choose((1, 2, 3))):
        operands = f"{scalars.mask(g)}, {scalars.data(g, VECTOR)}"
        types = f"{MASK}, {VECTOR}"
        op = g.choose(("maskedstore", "maskedstore", "compressstore",
                       "maskedload", "expandload", "scatter"))
        if op == "scatter" and len(view.shape) == 1:
            lanes = g.rng.sample(range(4), 4)
            offsets = scalars.literal(g, f"dense<{lanes}>", VECTOR)
            g.emit(f"vector.scatter {place} [{offsets}], {operands} : "
                   f"{view.type}, {VECTOR}, {types}")
        elif op.endswith("store"):
            g.emit(f"vector.{op} {place}, {operands} : {view.type}, {types}")
        elif op.endswith("load"):
            runtime.keep(g, g.value(f"vector.{op} {place}, {operands} : "
                                    f"{view.type}, {types} into {VECTOR}"),
                         VECTOR)


def transfer(g: Builder, view: View, place: str, attributes: str) -> None:
    """Reads or writes four lanes: all, under a mask, or in `vector.mask`."""
    masking = g.choose(("", "", "operand", "region"))
    # Upstream lowers `vector.mask` only in a `func.func`.
    require(masking != "region" or not g.block.function.is_llvm)
    mask = scalars.mask(g) if masking else ""
    tail = f", {mask} {attributes}" if masking == "operand" else attributes
    if g.chance(0.3):
        op = (f"vector.transfer_read {place}, {scalars.data(g)}{tail} : "
              f"{view.type}, {VECTOR}")
        if masking == "region":
            op = f"vector.mask {mask} {{ {op} }} : {MASK} -> {VECTOR}"
        runtime.keep(g, g.value(op), VECTOR)
        return
    # A pinned write may go if it cannot run, so it stays out of loops and branches.
    if not g.block.depth and g.chance(0.3):
        tail = tail.replace("{", "{memfx.keep, ", 1)
    op = (f"vector.transfer_write {scalars.data(g, VECTOR)}, {place}{tail} : "
          f"{VECTOR}, {view.type}")
    g.emit(f"vector.mask {mask} {{ {op} }} : {MASK}" if masking == "region"
           else op)


@recipe(5, VECTORS, is_local=True)
def transfers(g: Builder) -> None:
    """Along either axis, and perhaps clipped by the view."""
    view = g.pick(View, views.is_inhabited)
    rank = len(view.shape)
    axis = g.up_to(rank - 1)
    is_within = view.shape[axis].low >= 4 and g.chance(0.6)
    place = subscripted(g, view, 4 if is_within else 1, axis)
    for _ in range(g.choose((1, 1, 2))):
        in_bounds = "true" if is_within and g.chance(0.8) else "false"
        transfer(g, view, place,
                 f" {{in_bounds = [{in_bounds}], permutation_map = affine_map<"
                 f"({', '.join('ij'[:rank])}) -> ({'ij'[axis]})>}}")
        g.statements(0, g.chance(0.3))


@recipe(1, VECTORS)
def tile_transfer(g: Builder) -> None:
    view = g.pick(View, lambda v: len(v.shape) == 2 and v.shape[0].low >= 3
                  and v.shape[1].low >= 3)
    type = "vector<2x3xi32>"
    tile = scalars.literal(g, "dense<[[1, 2, 3], [4, 5, 6]]>", type)
    corner = elements.index_list(g, views.static_shape(0, 0))
    g.emit(f"vector.transfer_write {tile}, {view.name}[{corner}] "
           "{in_bounds = [true, true], permutation_map = affine_map<(i, j) -> "
           f"({g.choose(('i, j', 'j, i'))})>}} : {type}, {view.type}")
