"""Statements that access the elements of a view, singly or in loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from . import control, flow, runtime, scalars, views
from .builder import Builder, Region, recipe, require
from .items import Data, Element, Int, View, exactly
from .views import VIEWS


def index_list(g: Builder, indices: Sequence[Int]) -> str:
    return ", ".join(scalars.use(g, index, "index") for index in indices)


def access(g: Builder, view: View, indices: Sequence[Int]) -> tuple[str, str]:
    """The dialect of an access, and the text that ends it."""
    is_affine = all(index.is_affine for index in indices) and g.chance(0.6)
    subscripts = (views.mixed_list if is_affine else index_list)(g, indices)
    return ("affine" if is_affine else "memref",
            f"{view.name}[{subscripts}] : {view.type}")


def write(g: Builder, value: str, view: View, indices: Sequence[Int]) -> None:
    dialect, tail = access(g, view, indices)
    g.emit(f"{dialect}.store {value}, {tail}")


def read(g: Builder, view: View, indices: Sequence[Int]) -> str:
    dialect, tail = access(g, view, indices)
    return g.value(f"{dialect}.load {tail}")


def any_indices(g: Builder, view: View) -> tuple[Int, ...]:
    return tuple(scalars.bounded(g, size.low - 1, 0.35) for size in view.shape)


def element(g: Builder) -> Element:
    if g.chance(0.4) and any(isinstance(i, Element) for i in g.block.items):
        return g.pick(Element)
    view = g.pick(View, views.is_inhabited)
    return g.add(Element(view=view, indices=any_indices(g, view),
                         objects=view.objects))


@recipe(20, VIEWS, is_local=True)
def store(g: Builder) -> None:
    target = element(g)
    write(g, scalars.data(g), target.view, target.indices)


@recipe(11, VIEWS, is_local=True)
def load(g: Builder) -> None:
    source = element(g)
    runtime.keep(g, read(g, source.view, source.indices), "i32")


@recipe(6, VIEWS, is_local=True)
def store_twice(g: Builder) -> None:
    target, value = element(g), scalars.data(g)
    write(g, value, target.view, target.indices)
    g.statements(0, 2)
    write(g, value if g.chance(0.4) else scalars.data(g), target.view,
          target.indices)


@recipe(4, VIEWS, is_local=True)
def write_back(g: Builder) -> None:
    place = element(g)
    value = read(g, place.view, place.indices)
    g.statements(0, 2)
    if g.chance(0.5):
        value = scalars.binary(g, "add", value, scalars.data(g), "i32")
    write(g, value, place.view, place.indices)


@recipe(1, VIEWS, is_local=True)
def implied_value(g: Builder) -> None:
    place, expected = element(g), scalars.literal(g, g.up_to(1), "i32")
    test = scalars.compare(g, g.choose(("eq", "ne")),
                           read(g, place.view, place.indices), expected, "i32")

    def arm() -> None:
        g.statements(0, 1)
        write(g, expected, place.view, place.indices)

    flow.branch(g, test, arm, g.choose((arm, lambda: None)))


@recipe(0.5, VIEWS)
def read_modify_write(g: Builder) -> None:
    place = element(g)
    runtime.keep(g, g.value(
        f"memref.atomic_rmw {g.choose(('addi', 'assign'))} {scalars.data(g)}, "
        f"{place.view.name}[{index_list(g, place.indices)}] : "
        f"(i32, {place.view.type}) -> i32"), "i32")


def in_parallel(g: Builder, sizes: Sequence[Int],
                body: Callable[[list[Int]], object]) -> None:
    """The iterations of `body` must be independent."""
    forms = ["scf.parallel", "scf.forall"]
    if not any(size.name for size in sizes):
        forms.append("affine.parallel")
    form = g.choose(forms)
    indices = [Int(name=g.fresh(), type="index", low=0,
                   high=max(size.high - 1, 0),
                   is_affine=form == "affine.parallel") for size in sizes]
    zeros, ones = ([exactly(value)] * len(sizes) for value in (0, 1))
    text = index_list if form == "scf.parallel" else views.mixed_list
    g.emit(f"{form} ({', '.join(index.name for index in indices)}) = "
           f"({text(g, zeros)}) to ({text(g, sizes)}) "
           f"step ({text(g, ones)}) {{")
    with g.nested(Region.ONE_BLOCK, hiding=-1):
        g.block.is_parallel = True
        g.block.items += indices
        body(indices)
    g.emit("}")


def for_each(g: Builder, shape: Sequence[Int],
             visit: Callable[[Sequence[Int]], object], is_exact: bool) -> None:
    """A nest of sequential loops, in either order."""
    axes = g.rng.sample(range(len(shape)), len(shape))

    def nest(indices: dict[int, Int]) -> None:
        if len(indices) == len(shape):
            visit([indices[axis] for axis in sorted(axes)])
            return
        axis = axes[len(indices)]
        control.sweep(g, shape[axis],
                      lambda index: nest({**indices, axis: index}), is_exact)

    nest({})


def fill_by_loops(g: Builder, view: View, is_exact: bool) -> None:
    def visit(indices: Sequence[Int]) -> None:
        write(g, scalars.data(g), view, indices)

    if g.chance(0.25):
        in_parallel(g, view.shape, visit)
    else:
        for_each(g, view.shape, visit, is_exact)


@recipe(6, VIEWS, is_local=True)
def filling_loops(g: Builder) -> None:
    fill_by_loops(g, g.pick(View), is_exact=False)


@recipe(2, VIEWS, is_local=True)
def copying_loops(g: Builder) -> None:
    """The two views may overlap, which makes a recurrence."""
    target = g.pick(View)
    source = views.pick_shaped(g, target.shape)
    for_each(g, target.shape,
             lambda at: write(g, read(g, source, at), target, at), False)


@recipe(1.5, VIEWS, is_local=True)
def stencil(g: Builder) -> None:
    view = g.pick(View, lambda v: views.is_inhabited(v) and v.shape[-1].low > 2)
    outer = any_indices(g, view)[:-1]

    def visit(index: Int) -> None:
        for _ in range(3):
            at = *outer, scalars.scale(g, index, 1, g.up_to(1))
            if g.chance(0.5):
                write(g, scalars.data(g), view, at)
            else:
                runtime.keep(g, read(g, view, at), "i32")

    control.sweep(g, exactly(view.shape[-1].low - 1), visit, is_exact=False)


@recipe(1, VIEWS)
def triangle(g: Builder) -> None:
    view = g.pick(View, lambda v: len(v.shape) == 2 and views.is_inhabited(v))
    side = exactly(min(size.low for size in view.shape))

    def visit(i: Int) -> None:
        if g.chance(0.4):
            write(g, scalars.data(g), view, (i, i))
        else:
            control.sweep(g, i, lambda j: write(g, scalars.data(g), view,
                                                (i, j)), is_exact=True)

    control.sweep(g, side, visit, is_exact=True)


@recipe(1, VIEWS)
def carried_index(g: Builder) -> None:
    """The same SSA index is another element in each iteration."""
    view = g.pick(View, lambda v: len(v.shape) == 1 and v.shape[0].low > 1)
    limit = view.shape[0].low - 1

    def body(_: Int, carried: str) -> str:
        index = g.add(Int(name=carried, type="index", low=0, high=limit))
        g.add(Element(view=view, indices=(index,), objects=view.objects))
        g.statements(2, 3)
        return scalars.use(g, scalars.variable(g, limit), "index")

    flow.Loop(g, exactly(0), scalars.bounded(g, 4, 0.5), body, carried=Data(
        name=scalars.literal(g, 0, "index"), type="index")).emit()


@recipe(2.5, VIEWS)
def parallel_rows(g: Builder) -> None:
    """Each thread can reach only its own row."""
    view = g.pick(View)
    require(all(size.low for size in view.shape[1:]))

    def body(indices: list[Int]) -> None:
        g.add(views.row(g, view, indices[0]))
        g.statements(2, 4)

    in_parallel(g, view.shape[:1], body)
