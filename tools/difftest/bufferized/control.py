"""Buffers that pass through branches, loops and calls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from generator.tree import Node

from . import ops
from .builder import (INTERIOR, PADDED, SCALARS, SQUARE, Buffer, Builder, recipe,
                      typed)
from .recipes import finish, pad


def nested(g: Builder, probability: float) -> None:
    if g.scope.depth < 3 and g.chance(probability):
        g.statement()


def condition(g: Builder) -> str:
    if g.chance(0.5):
        return "%flag"
    return g.value(f"arith.cmpi eq, {g.scope.step}, {g.index(1)} : index")


@contextmanager
def time_loop(g: Builder, results: str = "", carried: str = "") -> Iterator[None]:
    step = g.fresh("%t")
    trips = "%trips" if g.chance(0.6) else g.index(g.rng.choice([0, 1, 2, 3, 4]))
    g.emit(f"{results} scf.for {step} = {g.index(0)} to {trips} step {g.index(1)} "
           f"{carried} {{")
    with g.block():
        g.scope.step = step
        yield
    g.emit("}")


@recipe(1)
def plain_region(g: Builder) -> None:
    if g.chance(0.6):
        with time_loop(g):
            nested(g, 1)
            g.free_all()
        return
    g.emit(f"scf.if {condition(g)} {{")
    with g.block():
        nested(g, 1)
        g.free_all()
    g.emit("}")


def end_region(g: Builder, buffer: Buffer, has_flag: bool) -> None:
    """Yields a buffer, and perhaps whether the receiver owns it."""
    is_owned = buffer in g.scope.owned
    flag = (g.give_up(buffer) if is_owned else "") or g.truth(is_owned)
    g.free_all()
    g.emit(f"scf.yield {buffer}, {flag} : {buffer.type}, i1" if has_flag
           else f"scf.yield {buffer.typed}")


@recipe(3)
def branch(g: Builder) -> None:
    """Each side yields a new buffer, a borrowed one, or one that it was given."""
    given = ops.temporary(g) if g.chance(0.4) else None
    lent = [ops.destination(g) if g.chance(0.25) else None for _ in range(2)]
    aliases = [buffer for buffer in lent if buffer]
    if given:
        g.give_up(given)
    has_flag = g.frees_by_hand and bool(aliases)
    result, flag = g.buffer(g.fresh(), aliases=aliases), g.fresh() * has_flag
    g.emit(f"{result}{f', {flag}' * has_flag} = scf.if {condition(g)} -> "
           f"({result.type}{', i1' * has_flag}) {{")
    for borrowed, end in zip(lent, ["} else {", "}"]):
        with g.block():
            nested(g, 0.15)
            if given:
                g.own(given)
            yielded = borrowed or (given if given and g.chance(0.5)
                                   else ops.temporary(g, source=given))
            ops.disturb(g, yielded, 0.3)
            end_region(g, yielded, has_flag)
        g.emit(end)
    g.own(result, flag)
    for buffer in aliases:
        ops.disturb(g, buffer)
    finish(g, result)


def advance(g: Builder, old: Buffer, new: Buffer, padded: Buffer | None) -> None:
    """One time step, which writes all of `new`."""
    if padded:
        pad(g, old, padded)
        ops.stencil(g, padded, new)
        if g.chance(0.25):
            with g.optional():
                ops.store(g, ops.load(g, new), padded)
    elif g.chance(0.3):
        if g.chance(0.5):
            ops.fill(g, new)
        else:
            ops.copy(g, old, new)
        ops.stencil(g, old, ops.subview(g, new, (1, 1), INTERIOR))
    else:
        ops.compute(g, new, old)


@recipe(4)
def carry(g: Builder) -> None:
    """A loop that yields a new buffer in each step, or in some."""
    lent = ops.destination(g)
    is_borrowed = g.chance(0.4)
    first = lent if is_borrowed else (ops.duplicate(g, lent) if g.chance(0.5)
                                      else ops.temporary(g))
    if not is_borrowed:
        g.give_up(first)
    padded = g.allocate(PADDED) if g.chance(0.2) else None
    has_flag = g.frees_by_hand and is_borrowed
    old, result = (g.buffer(g.fresh(), aliases=[lent] * is_borrowed) for _ in range(2))
    old_flag, flag = g.fresh() * has_flag, g.fresh() * has_flag
    with time_loop(g, f"{result}{f', {flag}' * has_flag} =",
                   f"iter_args({old} = {first}"
                   f"{f', {old_flag} = {g.truth(False)}' * has_flag}) -> "
                   f"({old.type}{', i1' * has_flag})"):
        nested(g, 0.1)
        g.own(old, old_flag)
        ops.disturb(g, lent, 0.15)
        if g.chance(0.1):
            ops.update(g, new := old)
        else:
            advance(g, old, new := g.allocate(), padded)
            ops.disturb(g, old)
            if not has_flag and not is_borrowed and g.chance(0.15):
                new = keep_either(g, old, new)
        end_region(g, new, has_flag)
    g.own(result, flag)
    ops.disturb(g, lent)
    finish(g, result)


@recipe(2)
def iterate(g: Builder) -> None:
    """A `while` loop, either half of which may make the next buffer."""
    g.give_up(first := ops.temporary(g))
    old, passed, result = (g.buffer(g.fresh()) for _ in range(3))
    count, counted = g.fresh("%t"), g.fresh("%t")
    types = f"({old.type}, index)"

    def step(buffer: Buffer, probability: float) -> Buffer:
        g.own(buffer)
        if g.chance(probability):
            advance(g, buffer, new := g.allocate(), None)
            ops.disturb(g, buffer)
            buffer = new
        g.give_up(buffer)
        g.free_all()
        return buffer

    g.emit(f"{result}, {g.fresh()} = scf.while ({old} = {first}, "
           f"{count} = {g.index(0)}) : {types} -> {types} {{")
    with g.block():
        again = g.value(f"arith.cmpi ult, {count}, %trips : index")
        g.emit(f"scf.condition({again}) {step(old, 0.4)}, {count} : {old.type}, index")
    g.emit(f"}} do {{ ^body({passed}: {old.type}, {counted}: index):")
    with g.block():
        after = g.value(f"arith.addi {counted}, {g.index(1)} : index")
        g.emit(f"scf.yield {step(passed, 0.8)}, {after} : {old.type}, index")
    g.emit("}")
    finish(g, g.own(result))


def keep_either(g: Builder, *buffers: Buffer) -> Buffer:
    """Frees one of two buffers, and returns the other."""
    result = g.buffer(g.fresh())
    for buffer in buffers:
        g.give_up(buffer)
    g.emit(f"{result} = scf.if {condition(g)} -> ({result.type}) {{")
    for kept, end in zip(buffers, ["} else {", "}"]):
        with g.block():
            for buffer in buffers:
                g.own(buffer)
            end_region(g, kept, has_flag=False)
        g.emit(end)
    return g.own(result)


@recipe(1)
def carry_two(g: Builder) -> None:
    """Two buffers swap roles, or a step also reads the last but one."""
    firsts = [ops.temporary(g) for _ in range(2)]
    for buffer in firsts:
        g.give_up(buffer)
    older, old, *results = (g.buffer(g.fresh()) for _ in range(4))
    with time_loop(g, f"{results[0]}, {results[1]} =",
                   f"iter_args({older} = {firsts[0]}, {old} = {firsts[1]}) -> "
                   f"({old.type}, {old.type})"):
        if g.chance(0.5):
            advance(g, old, new := older, None)
        else:
            g.own(older)
            ops.elementwise(g, [older, old], new := g.allocate())
            g.give_up(new)
        g.free_all()
        g.emit(f"scf.yield {typed([old, new])}")
    for buffer in results:
        finish(g, g.own(buffer))


@recipe(4)
def step_and_copy_back(g: Builder) -> None:
    is_new = g.chance(0.5)
    state = ops.temporary(g) if is_new else ops.destination(g)
    padded = g.allocate(PADDED) if g.chance(0.2) else None
    # With a halo, each step writes only the interior of the scratch buffer.
    has_halo = not padded and g.chance(0.5)
    outer = g.allocate() if has_halo or g.chance(0.5) else None
    if outer and g.chance(0.5):
        ops.copy(g, state, outer)
    elif outer:
        ops.fill(g, outer)
    with time_loop(g):
        scratch = outer or g.allocate()
        if outer:
            ops.disturb(g, outer, 0.1)
        if has_halo:
            ops.stencil(g, state, ops.subview(g, scratch, (1, 1), INTERIOR))
        else:
            advance(g, state, scratch, padded)
        ops.disturb(g, state, 0.15)
        is_conditional = g.chance(0.1)
        if is_conditional:
            g.emit(f"scf.if {condition(g)} {{")
        if g.chance(0.4 if has_halo else 0.1):
            ops.copy(g, ops.subview(g, scratch, (1, 1), INTERIOR),
                     ops.subview(g, state, (1, 1), INTERIOR))
        else:
            ops.copy(g, scratch, state)
        g.emit(*"}" * is_conditional)
        ops.disturb(g, g.rng.choice([state, scratch]))
        g.free_all()
    if outer:
        ops.disturb(g, outer, 0.2)
    if is_new:
        finish(g, state)


def define(g: Builder, name: str, visibility: str, parameters: Sequence[str],
           results: Sequence[Buffer], body: Node) -> None:
    scalars = [f"{scalar}: {kind}" for scalar, kind in SCALARS.items()]
    g.functions.parts.append(Node(
        f"func.func {visibility} {name}({', '.join([*parameters, *scalars])}) -> "
        f"({', '.join(result.type for result in results)}) {{",
        *body.parts, f"return {typed(results)}" if results else "return", "}"))


def call(g: Builder, name: str, arguments: Sequence[Buffer],
         results: Sequence[Buffer]) -> list[Buffer]:
    """Returns what the caller now owns."""
    owned = [g.own(replace(g.buffer(g.fresh(), result.shape),
                           is_writable=result.is_writable)) for result in results]
    names = ", ".join([*map(str, arguments), *SCALARS])
    types = ", ".join([*(each.type for each in arguments), *SCALARS.values()])
    g.emit(f"{', '.join(map(str, owned))} {'=' * bool(owned)} func.call {name}({names})"
           f" : ({types}) -> ({', '.join(result.type for result in results)})")
    return owned


@recipe(3)
def returning_callee(g: Builder) -> None:
    name, parameter = g.fresh(f"@{g.name}_f"), g.buffer(g.fresh("%a"))
    shape = SQUARE if g.chance(0.6) else ops.part_shape(g)
    with g.function([parameter], g.scope.depth + 1) as body:
        nested(g, 0.15)
        results = [ops.temporary(g, shape) for _ in range(g.rng.choice([1, 1, 1, 2]))]
        ops.disturb(g, parameter)
        if len(results) == 2 and g.chance(0.4):
            results = [keep_either(g, *results)] if shape == SQUARE else results
        for result in results:
            g.give_up(result)
        g.free_all()
    define(g, name, "private" if g.chance(0.9) else "",
           [f"{parameter}: {parameter.type}"], results, body)
    for _ in range(g.rng.choice([1, 1, 2])):
        target = ops.destination(g)
        for result in call(g, name, [ops.destination(g)], results):
            ops.disturb(g, target, 0.2)
            if shape == SQUARE and g.chance(0.25):
                g.publish(result)
                continue
            ops.copy(g, result, ops.part(g, target, shape))
            ops.disturb(g, result, 0.15)
            g.done_with(result)


@recipe(3)
def callee_with_out_parameter(g: Builder) -> None:
    name, source = g.fresh(f"@{g.name}_f"), g.buffer(g.fresh("%a"))
    shape = SQUARE if g.chance(0.6) else ops.part_shape(g)
    # A callee that computes aside may get the same buffer twice.
    is_aside, reads = g.chance(0.35), g.chance(0.25)
    out = g.buffer(g.fresh("%a"), shape, [source] * is_aside)
    with g.function([source], g.scope.depth + 1) as body:
        nested(g, 0.1)
        if is_aside:
            ops.copy(g, ops.temporary(g, shape), out)
        elif reads:
            ops.update(g, out)
        else:
            ops.compute(g, out)
        ops.disturb(g, source, 0.2)
        g.free_all()
    define(g, name, "private" if g.chance(0.9) else "",
           [f"{each}: {each.type}" for each in (source, out)], [], body)
    for _ in range(g.rng.choice([1, 1, 2])):
        target, argument = ops.destination(g), ops.destination(g)
        if shape == SQUARE and (is_aside or not target.may_overlap(argument)) and (
                g.chance(0.7 if is_aside else 0.2)):
            call(g, name, [argument, target], [])
            continue
        aside = ops.temporary(g, shape) if reads else g.allocate(shape)
        call(g, name, [argument, aside], [])
        ops.disturb(g, target, 0.2)
        ops.copy(g, aside, ops.part(g, target, shape))
        g.done_with(aside)
