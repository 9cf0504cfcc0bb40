"""Calls that show whether LLVM has been promised more about aliasing than is true."""

from __future__ import annotations

from dataclasses import replace

from . import buffers, calls, scalars, views
from .builder import Builder, Feature, recipe, require
from .functions import SCALARS, helper
from .items import Item, View, exactly
from .views import static_shape
from .words import Words

LOWERED = Feature.VIEWS | Feature.LOWERING


def new_buffer(g: Builder, size: int) -> View:
    view = buffers.uninitialized(g, static_shape(size))
    buffers.fill(g, view)
    return view


def quarter(g: Builder, whole: View, index: int) -> View:
    part = views.subview(g, whole, [exactly(4 * index)], static_shape(4), [1])
    return views.derive(g, f"memref.cast {part.name} : {part.type} to",
                        replace(part, offset=None, capacity=0))


def interleave(g: Builder, first: View, second: View) -> None:
    """Its result depends on whether the two overlap."""
    one, other = Words(g, first), Words(g, second)
    at, elsewhere = scalars.bounded(g, 3), scalars.bounded(g, 3)
    one.store(at)
    other.store(elsewhere)
    one.show(at)


def call(g: Builder, arguments: list[View], noalias: bool) -> None:
    """Calls a new function. With `noalias`, the arguments must be disjoint."""
    parameters = [replace(view, objects=g.new_object()) if noalias else view
                  for view in arguments]
    definition = helper(g, *parameters)
    definition.attributes = [
        *("llvm.noalias" * (noalias and g.chance(0.8)) for _ in arguments),
        *[""] * len(SCALARS)]

    def body(named: list[Item]) -> None:
        own = [item for item in named if isinstance(item, View)]
        interleave(g, own[0], own[-1])
        g.statements(0, 3)
        if g.chance(0.3) and g.block.depth < 2:
            call(g, own, noalias=False)

    callee = definition.emit(g, body)
    calls.call_helper(g, callee, *(view.name for view in arguments))


@recipe(8, LOWERED)
def call_with_parts(g: Builder) -> None:
    """The arguments are `noalias`, but share an allocation."""
    require(g.block.depth < 2)
    whole = new_buffer(g, 16)
    call(g, [quarter(g, whole, index) for index in g.rng.sample(range(4), 3)], True)
    interleave(g, whole, whole)


@recipe(8, LOWERED)
def call_with_buffers(g: Builder) -> None:
    """Two arguments may be one buffer."""
    require(g.block.depth < 2)
    made = [new_buffer(g, 4) for _ in range(3)]
    call(g, [g.choose(made) for _ in range(3)], noalias=False)
