"""Statements on tensors, and on the buffers that they come from or become.

A tensor is used only in the region that makes it. Upstream's bufferization does
not know that every kind of loop repeats.
"""

from __future__ import annotations

from dataclasses import replace

from . import buffers, calls, control, elements, functions, runtime, scalars, views
from .builder import MAX_NESTING, Builder, Feature, recipe, require
from .items import Callee, Data, Int, View, exactly
from .views import static_shape

TENSORS = Feature.TENSORS
TENSOR = "tensor<4xi32>"
BUFFER = "memref<4xi32>"


def filled(g: Builder, tensor: str, type: str = TENSOR) -> str:
    return g.value(f"linalg.fill ins({scalars.data(g)} : i32) "
                   f"outs({tensor} : {type}) -> {type}")


def extract(g: Builder, tensor: str, index: Int) -> str:
    return g.value(f"tensor.extract {tensor}[{scalars.use(g, index, 'index')}] : "
                   f"{TENSOR}")


def may_call(g: Builder) -> bool:
    return g.block.depth < MAX_NESTING and g.chance(0.35)


def new_tensor(g: Builder, may_be_constant: bool = True) -> str:
    if may_call(g):
        # Bufferization lets a caller write even a constant result in place.
        maker = functions.helper(g).emit(
            g, lambda _: Data(name=new_tensor(g, False), type=TENSOR))
        return calls.call_helper(g, maker)
    if may_be_constant and g.chance(0.2):
        return scalars.literal(g, f"dense<{g.rng.sample(range(99), 4)}>", TENSOR)
    if g.chance(0.3):
        lanes = ", ".join(scalars.data(g) for _ in range(4))
        return g.value(f"tensor.from_elements {lanes} : {TENSOR}")
    return filled(g, g.value(f"tensor.empty() : {TENSOR}"))


def updated(g: Builder, tensor: str) -> str:
    """A tensor that bufferization may compute in the buffer of the given one."""
    if may_call(g):
        callee = functions.helper(g, Data(type=TENSOR)).emit(
            g, lambda named: Data(name=updated(g, named[0].name), type=TENSOR))
        return calls.call_helper(g, callee, tensor)
    if g.chance(0.5):
        return g.value(f"linalg.add ins({tensor}, {tensor} : {TENSOR}, {TENSOR}) "
                       f"outs({tensor} : {TENSOR}) -> {TENSOR}")
    index = scalars.use(g, scalars.bounded(g, 3), "index")
    return g.value(f"tensor.insert {scalars.data(g)} into {tensor}[{index}] : {TENSOR}")


def show(g: Builder, tensor: str) -> None:
    runtime.keep(g, extract(g, tensor, scalars.bounded(g, 3, 0.5)), "i32")


def reader(g: Builder) -> Callee:
    definition = functions.helper(g, Data(type=TENSOR))
    definition.traits.append('passthrough = ["noinline"]')
    return definition.emit(g, lambda named: Data(
        name=extract(g, named[0].name, scalars.bounded(g, 3, 0.5)), type="i32"))


def copy_of(g: Builder, source: View) -> View:
    result = buffers.uninitialized(g, source.shape)
    buffers.copy(g, source, result)
    return result


def show_buffer(g: Builder, view: View) -> None:
    runtime.keep(g, elements.read(g, view, elements.any_indices(g, view)), "i32")


@recipe(8, TENSORS)
def tensor_updates(g: Builder) -> None:
    """A tensor is read between updates, perhaps by one function each time."""
    callee = reader(g) if g.chance(0.5) else None

    def chain() -> None:
        tensor = new_tensor(g)
        for step in range(g.choose((2, 2, 3))):
            if step:
                g.statements(0, g.chance(0.3))
                tensor = updated(g, tensor)
            if callee:
                runtime.keep(g, calls.call_helper(g, callee, tensor), "i32")
            else:
                show(g, tensor)

    if g.chance(0.4):
        control.repeat(g, chain)
    else:
        chain()


@recipe(2, TENSORS | Feature.MANUAL_FREES)
def slice_through_call(g: Builder) -> None:
    """Bufferization casts the slice to a type whose identity layout is not true."""
    whole, part = "tensor<4x4xi32>", "tensor<?x?xi32>"
    callee = functions.helper(g, Data(type=part)).emit(
        g, lambda named: Data(name=filled(g, named[0].name, part), type=part))
    matrix = filled(g, g.value(f"tensor.empty() : {whole}"), whole)
    sizes = elements.index_list(g, static_shape(2 + g.up_to(1), 2 + g.up_to(1)))
    place = f"{matrix}[0, 0] [{sizes}] [1, 1]"
    corner = calls.call_helper(
        g, callee, g.value(f"tensor.extract_slice {place} : {whole} to {part}"))
    matrix = g.value(f"tensor.insert_slice {corner} into {place} : {part} into {whole}")
    for _ in range(2):
        at = elements.index_list(g, static_shape(g.up_to(1), g.up_to(3)))
        runtime.keep(g, g.value(f"tensor.extract {matrix}[{at}] : {whole}"), "i32")


def exclusive_buffer(g: Builder) -> View:
    """One that no other `to_tensor` gets, as `restrict` demands."""
    if g.chance(0.4):
        view = g.pick(View, lambda v: v.type == BUFFER
                      and not v.objects & g.tensor_objects)
    else:
        view = buffers.uninitialized(g, static_shape(4))
        buffers.overwrite(g, view)
    # Elements that differ show the order in which they are read.
    elements.write(g, scalars.data(g), view, static_shape(g.up_to(1)))
    g.tensor_objects |= view.objects
    return view


def to_tensor(g: Builder, view: View, is_writable: bool) -> str:
    return g.value(f"bufferization.to_tensor {view.name} restrict "
                   f"{'writable ' * is_writable}: {BUFFER} to {TENSOR}")


@recipe(3, TENSORS)
def buffer_read_as_tensor(g: Builder) -> None:
    """The buffer is overwritten only after the last use of its tensor."""
    view = exclusive_buffer(g)
    tensor = to_tensor(g, view, is_writable=False)
    result = buffers.uninitialized(g, view.shape)
    with g.nested(hiding=view.objects):
        control.sweep(g, exactly(4), lambda index: elements.write(
            g, extract(g, tensor, scalars.scale(g, index, -1, 3)), result, (index,)),
            is_exact=True)
        g.statements(0, g.chance(0.3))
    buffers.copy(g, result, view)
    for index in static_shape(2, 3):
        runtime.keep(g, elements.read(g, view, (index,)), "i32")


@recipe(5, TENSORS)
def buffer_written_as_tensor(g: Builder) -> None:
    view = exclusive_buffer(g)
    backup = copy_of(g, view) if g.chance(0.6) else None
    tensor, is_materialized = to_tensor(g, view, is_writable=True), g.chance(0.5)
    with g.nested(hiding=view.objects):
        g.statements(0, g.chance(0.3))
        if is_materialized:
            g.value(f"bufferization.materialize_in_destination {new_tensor(g)} in "
                    f"{tensor} : ({TENSOR}, {TENSOR}) -> {TENSOR}")
        else:
            show(g, updated(g, tensor))
    if backup:
        at = (scalars.variable(g, 3),)
        runtime.keep(g, elements.read(g, backup, at), "i32")
    if not is_materialized:
        # Bufferization may or may not have updated it.
        buffers.fill(g, view)
    show_buffer(g, view)


@recipe(2, TENSORS)
def tensor_stored_in_buffer(g: Builder) -> None:
    view = views.pick_shaped(g, static_shape(4))
    g.emit(f"bufferization.materialize_in_destination {new_tensor(g)} in writable "
           f"{view.name} : ({TENSOR}, {view.type}) -> ()")


@recipe(3, TENSORS)
def snapshot_of_tensor(g: Builder) -> None:
    """Bufferization may reuse the buffer that it has given out."""
    tensor = new_tensor(g)
    snapshot = copy_of(g, views.derive(
        g, f"bufferization.to_buffer {tensor} read_only : {TENSOR} to",
        View(shape=static_shape(4))))
    show(g, updated(g, tensor))
    show_buffer(g, snapshot)


@recipe(1, Feature.VIEWS)
def returned_buffer(g: Builder) -> None:
    """A function returns its argument, which the deallocation pipeline clones.
    Neither may be written after that."""
    require(g.block.depth < MAX_NESTING)
    view = buffers.uninitialized(g, static_shape(4))
    buffers.overwrite(g, view)
    callee = functions.helper(g, view).emit(g, lambda named: named[0])
    control.repeat(g, lambda: show_buffer(
        g, replace(view, name=calls.call_helper(g, callee, view.name))))
