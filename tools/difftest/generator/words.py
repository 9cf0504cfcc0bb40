"""Arrays of i32, for recipes that work on pointers and on views alike."""

from __future__ import annotations

from dataclasses import dataclass

from . import elements, pointers, runtime, scalars, views
from .builder import Builder
from .items import Int, Pointer, View


@dataclass(frozen=True)
class Words:
    g: Builder
    # A view is indexed along its last axis, after the indices `outer`.
    array: Pointer | View
    outer: tuple[Int, ...] = ()

    def load(self, index: Int) -> str:
        g, array = self.g, self.array
        if isinstance(array, View):
            return elements.read(g, array, (*self.outer, index))
        return pointers.dialect(g).load(pointers.advance(g, array, index, 4), "i32")

    def show(self, index: Int) -> None:
        runtime.observe(self.g, self.load(index), "i32")

    def store(self, index: Int) -> None:
        """Stores any value."""
        g, array, value = self.g, self.array, scalars.data(self.g)
        if isinstance(array, View):
            elements.write(g, value, array, (*self.outer, index))
        else:
            pointers.dialect(g).store(value, pointers.advance(g, array, index, 4),
                                      "i32")


def pick(g: Builder, count: int) -> Words:
    """At least `count` words that are in scope."""
    if g.has_pointers and (not g.has_views or g.chance(0.5)):
        return Words(g, pointers.pick(g, 4 * count))
    view = g.pick(View, lambda v: views.is_inhabited(v) and v.shape[-1].low >= count)
    return Words(g, view, elements.any_indices(g, view)[:-1])
